// The guards in Lua 5.4: arrays, locals, and one call a tick with the loop inside it.
#include "guards.h"

#include <lauxlib.h>
#include <lua.h>

// States are numbered as guard_state is. The tables are made at full size, so a tick allocates nothing.
static const char guard_script[] =
    "local states, distances, changes, count, attack_radius, chase_radius, slack = ...\n"
    "for i = 1, count do states[i] = 0 end\n"
    "return function()\n"
    "  local states, distances, changes = states, distances, changes\n"
    "  local attack, chase = attack_radius, chase_radius\n"
    "  local stop_attack, stop_chase = attack + slack, chase + slack\n"
    "  local n = 0\n"
    "  for i = 1, count do\n"
    "    local state, distance = states[i], distances[i]\n"
    "    if state == 1 then\n"
    "      if distance <= attack then states[i] = 2; n = n + 1; changes[n] = i\n"
    "      elseif distance > stop_chase then states[i] = 0; n = n + 1; changes[n] = i end\n"
    "    elseif state == 0 then\n"
    "      if distance <= chase then states[i] = 1; n = n + 1; changes[n] = i end\n"
    "    elseif distance > stop_attack then states[i] = 1; n = n + 1; changes[n] = i end\n"
    "  end\n"
    "  return n\n"
    "end\n";

// What lies on Lua's stack.
enum {
    STATES = 1,
    DISTANCES,
    CHANGES,
    TICK_FUNCTION,
    CHANGE_COUNT,
};

static void* create_lua_guards(void) {
    lua_State* lua = luaL_newstate();
    if (!lua) {
        return NULL;
    }
    for (int table = STATES; table <= CHANGES; table++) {
        lua_createtable(lua, GUARD_COUNT, 0);
    }
    int status = luaL_loadstring(lua, guard_script);
    for (int table = STATES; table <= CHANGES; table++) {
        lua_pushvalue(lua, table);
    }
    lua_pushinteger(lua, GUARD_COUNT);
    lua_pushnumber(lua, GUARD_ATTACK_RADIUS);
    lua_pushnumber(lua, GUARD_CHASE_RADIUS);
    lua_pushnumber(lua, GUARD_SLACK);
    if (status != LUA_OK || lua_pcall(lua, lua_gettop(lua) - TICK_FUNCTION, 1, 0) != LUA_OK) {
        lua_close(lua);
        return NULL;
    }
    return lua;
}

static void destroy_lua_guards(void* lua) {
    lua_close(lua);
}

static void write_lua_guards(void* lua, const float* distances) {
    for (int i = 0; i < GUARD_COUNT; i++) {
        lua_pushnumber(lua, distances[i]);
        lua_rawseti(lua, DISTANCES, i + 1);
    }
}

static bool tick_lua_guards(void* lua) {
    lua_pushvalue(lua, TICK_FUNCTION);
    return lua_pcall(lua, 0, 1, 0) == LUA_OK;
}

static lua_Integer read_item(lua_State* lua, int table, lua_Integer index) {
    lua_rawgeti(lua, table, index);
    lua_Integer item = lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    return item;
}

static void read_lua_guards(void* lua, guard_tally* tally) {
    lua_Integer count = lua_tointeger(lua, CHANGE_COUNT);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_Integer guard = read_item(lua, CHANGES, i);
        tally_change(tally, (int)guard - 1, (int)read_item(lua, STATES, guard));
    }
    lua_settop(lua, TICK_FUNCTION);
}

const guard_side lua_guards = {"Lua 5.4",        create_lua_guards, destroy_lua_guards,
                               write_lua_guards, tick_lua_guards,   read_lua_guards};
