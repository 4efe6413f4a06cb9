// An agent's life: spawning, pausing, death and removal.
#include "world/weapons/weapons.h"

#include "base/error.h"
#include "base/options.h"

static const wits_spawn_options default_spawn = {.route = -1, .facing = {0, 0, 1}};

void wits_spawn_options_fill(wits_spawn_options* options, size_t size) {
    wits_options_give(options, size, &default_spawn, sizeof default_spawn);
}

static bool make_room_for_agent(wits_world* world) {
    int count = wits_slots_next(&world->crowd->slots) + 1;
    if (!wits_senses_make_room(world->senses, count - 1) || !WITS_RESERVE(&world->allocator, world->flags, count) ||
        !WITS_RESERVE_EXACTLY(&world->allocator, world->agents, world->senses->capacity)) {
        return false;
    }
    world->agents.count = wits_maxi(world->agents.count, count);
    return true;
}

// An agent that is spawned on a waypoint patrols on from there.
static int first_waypoint(const wits_world* world, const wits_world_agent* agent) {
    for (int i = 0; agent->route >= 0 && i < world->routes.items[agent->route].count; i++) {
        wits_vec3 point = world->routes.items[agent->route].points[i];
        if (wits_distance(wits_ground(point), wits_ground(agent->home)) <=
            world->kinds.items[agent->kind].waypoint_tolerance) {
            return i;
        }
    }
    return 0;
}

static wits_status join_binding(wits_world* world, wits_world_agent* agent, wits_error* error) {
    wits_chart_binding* binding = &world->bindings.items[agent->binding];
    if (!WITS_RESERVE(&world->allocator, binding->members, binding->members.count + 1)) {
        return wits_fail_memory(error);
    }
    agent->instance = wits_instances_add(binding->instances, 2 * world->spawn_count, error);
    if (!agent->instance.generation) {
        return WITS_NO_MEMORY;
    }
    if (agent->instance.index > (uint32_t)binding->members.count) {
        wits_instances_remove(binding->instances, agent->instance, NULL);
        return wits_fail(error, WITS_INVALID, "only the world may add to its chart instances");
    }
    binding->members.count += agent->instance.index == (uint32_t)binding->members.count;
    binding->members.items[agent->instance.index] = (int)agent->id.index;
    wits_agent_write_health(world, agent);
    return WITS_OK;
}

static wits_status init_agent(wits_world* world, wits_world_agent* agent, const wits_spawn_options* options,
                              wits_error* error) {
    wits_spawn_options given = default_spawn;
    if (wits_options_take(&given, sizeof given, options, "wits_spawn_options", error)) {
        return WITS_INVALID;
    }
    if (given.route < -1 || given.route >= world->routes.count) {
        return wits_fail(error, WITS_INVALID, "there is no route %d", given.route);
    }
    float length = wits_length(wits_ground(given.facing));
    if (!isnormal(length) || !wits_is_finite(given.facing)) {
        return wits_fail(error, WITS_INVALID, "an agent must face some way on the ground plane");
    }
    const wits_kind* kind = &world->kinds.items[agent->kind];
    agent->home_facing = wits_scale(wits_ground(given.facing), 1 / length);
    agent->binding = kind->binding;
    agent->route = given.route;
    agent->health = kind->health;
    agent->random = wits_random_stream(world->seed, 2 * world->spawn_count + 1);
    bool has_room =
        make_room_for_agent(world) &&
        (!kind->armoury.needs_loadout || WITS_RESERVE(&world->allocator, world->loadouts, world->agents.count));
    return has_room ? WITS_OK : wits_fail_memory(error);
}

wits_agent_id wits_world_spawn(wits_world* world, int kind, wits_vec3 position, const wits_spawn_options* options,
                               wits_error* error) {
    if (!wits_world_kind_name(world, kind)) {
        wits_fail(error, WITS_INVALID, "there is no kind %d", kind);
        return (wits_agent_id){0};
    }
    wits_world_agent agent = {.kind = kind};
    if (init_agent(world, &agent, options, error)) {
        return agent.id;
    }
    wits_agent_options body = world->kinds.items[kind].body;
    body.areas = &world->kinds.items[kind].areas;
    agent.id = wits_crowd_admit(world->crowd, position, &body, error);
    if (!agent.id.generation) {
        return agent.id;
    }
    if (agent.binding >= 0 && join_binding(world, &agent, error)) {
        wits_crowd_dismiss(world->crowd, agent.id);
        return (wits_agent_id){0};
    }
    agent.home = wits_crowd_position(world->crowd, agent.id);
    agent.waypoint = first_waypoint(world, &agent);
    world->agents.items[agent.id.index] = agent;
    wits_crowd_set_facing_at(world->crowd, (int)agent.id.index, agent.home_facing);
    wits_senses_admit(world->senses, agent.id, kind, agent.home);
    world->spawn_count++;
    world->pending.spawn_count++;
    return agent.id;
}

static void deactivate_agent(wits_world* world, wits_world_agent* agent) {
    wits_agent_end_swing(world, agent);
    wits_agent_stop_all_activities(world, agent);
    wits_senses_dismiss(world->senses, (int)agent->id.index);
    world->flags.items[agent->id.index] &= WITS_FLAG_PAUSED;
}

wits_status wits_world_remove(wits_world* world, wits_agent_id agent_id) {
    wits_world_agent* agent = wits_world_find_agent(world, agent_id);
    if (!agent) {
        return WITS_STALE_ID;
    }
    if (agent->binding >= 0) {
        wits_chart_binding* binding = &world->bindings.items[agent->binding];
        wits_world_had_memory(world,
                              wits_instances_remove(binding->instances, agent->instance, NULL) != WITS_NO_MEMORY);
        wits_world_handle_reports(world, agent->binding);
    }
    deactivate_agent(world, agent);
    wits_list_clear(&world->lists, &agent->places);
    wits_loadout* loadout = wits_agent_loadout(world, agent);
    if (loadout) {
        *loadout = (wits_loadout){0};
    }
    wits_crowd_dismiss(world->crowd, agent_id);
    world->flags.items[agent_id.index] = 0;
    *agent = (wits_world_agent){0};
    return WITS_OK;
}

wits_status wits_world_pause(wits_world* world, wits_agent_id agent_id, bool is_paused) {
    wits_world_agent* agent = wits_world_find_agent(world, agent_id);
    if (!agent || wits_agent_is_paused(world, agent) == is_paused) {
        return agent ? WITS_OK : WITS_STALE_ID;
    }
    wits_time shift = is_paused ? -world->time : world->time;
    agent->swing_start += shift;
    agent->ready_at += shift;
    agent->replan_at += shift;
    wits_loadout* loadout = wits_agent_loadout(world, agent);
    if (loadout && loadout->is_reloading) {
        loadout->loaded_at += shift;
    }
    world->flags.items[agent_id.index] ^= WITS_FLAG_PAUSED;
    if (agent->binding >= 0) {
        wits_instances_pause(world->bindings.items[agent->binding].instances, agent->instance, is_paused);
    }
    wits_senses_pause(world->senses, agent_id, is_paused);
    return wits_crowd_pause(world->crowd, agent_id, is_paused);
}

void wits_agent_die(wits_world* world, wits_world_agent* agent) {
    if (wits_agent_is_alive(world, agent)) {
        deactivate_agent(world, agent);
        wits_crowd_kill(world->crowd, (int)agent->id.index);
        wits_world_emit(world, (wits_world_event){.kind = WITS_WORLD_DIED, .agent = agent->id});
    }
}
