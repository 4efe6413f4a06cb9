// Which weapon an agent holds, and the rounds in its magazines.
//
// No step visits an agent to end its reload. The magazine counts as full from `loaded_at` on.
#include "world/weapons/weapons.h"

static wits_time time_for_agent(const wits_world* world, const wits_world_agent* agent, wits_time time) {
    return wits_agent_is_paused(world, agent) ? 0 : time;
}

static void end_reload(wits_loadout* loadout, bool is_filled) {
    if (loadout->is_reloading && is_filled) {
        loadout->spent[loadout->held] = 0;
    }
    loadout->is_reloading = false;
    loadout->loaded_at = 0;
}

static void begin_reload(wits_world* world, wits_world_agent* agent, wits_time time) {
    wits_loadout* loadout = wits_agent_loadout(world, agent);
    loadout->is_reloading = true;
    loadout->loaded_at = time_for_agent(world, agent, time) + wits_agent_weapon(world, agent)->reload;
    wits_world_emit(world, (wits_world_event){.kind = WITS_WORLD_REFILL, .agent = agent->id});
}

static void reload_if_empty(wits_world* world, wits_world_agent* agent, wits_time time) {
    const wits_loadout* loadout = wits_agent_loadout(world, agent);
    int magazine = wits_agent_weapon(world, agent)->given.magazine;
    if (magazine > 0 && loadout->spent[loadout->held] >= magazine) {
        begin_reload(world, agent, time);
    }
}

// Of those that reach, it is the one of the shortest range, and if none does, the one of the longest.
int wits_agent_best_weapon(const wits_world* world, const wits_world_agent* agent) {
    const wits_armoury* armoury = wits_agent_armoury(world, agent);
    int target = armoury->count > 1 && !wits_agent_loadout(world, agent)->is_chosen
                     ? wits_senses_target_at(world->senses, (int)agent->id.index)
                     : -1;
    if (target < 0) {
        return wits_agent_held(world, agent);
    }
    float distance = wits_weapon_distance(world, agent, target);
    int best = 0;
    float best_reach = wits_weapon_reach(world, agent, &armoury->weapons[0], target);
    for (int i = 1; i < armoury->count; i++) {
        float reach = wits_weapon_reach(world, agent, &armoury->weapons[i], target);
        if (best_reach < distance ? reach > best_reach : reach >= distance && reach < best_reach) {
            best = i;
            best_reach = reach;
        }
    }
    return best;
}

void wits_agent_hold(wits_world* world, wits_world_agent* agent, int number, wits_time time) {
    wits_loadout* loadout = wits_agent_loadout(world, agent);
    if (loadout && loadout->held != number) {
        wits_agent_end_swing(world, agent);
        end_reload(loadout, loadout->loaded_at <= time_for_agent(world, agent, time));
        loadout->held = (uint8_t)number;
        reload_if_empty(world, agent, time);
    }
}

void wits_agent_equip(wits_world* world, wits_world_agent* agent, int number, wits_time time) {
    wits_loadout* loadout = wits_agent_loadout(world, agent);
    if (loadout && wits_agent_is_alive(world, agent)) {
        loadout->is_chosen = number >= 0;
        wits_agent_hold(world, agent, number >= 0 ? number : loadout->held, time);
    }
}

void wits_agent_reload(wits_world* world, wits_world_agent* agent, wits_time time) {
    const wits_loadout* loadout = wits_agent_loadout(world, agent);
    if (loadout && !loadout->is_reloading && loadout->spent[loadout->held] > 0 && wits_agent_is_alive(world, agent)) {
        wits_agent_end_swing(world, agent);
        begin_reload(world, agent, time);
    }
}

void wits_agent_spend_round(wits_world* world, wits_world_agent* agent, wits_time time) {
    if (wits_agent_weapon(world, agent)->given.magazine > 0) {
        wits_loadout* loadout = wits_agent_loadout(world, agent);
        end_reload(loadout, true);
        loadout->spent[loadout->held]++;
        reload_if_empty(world, agent, time);
    }
}

wits_time wits_agent_next_swing(const wits_world* world, const wits_world_agent* agent) {
    const wits_loadout* loadout = wits_agent_loadout(world, agent);
    return wits_later(wits_later(agent->ready_at, world->time), loadout ? loadout->loaded_at : 0);
}

bool wits_agent_is_reloading(const wits_world* world, const wits_world_agent* agent) {
    const wits_loadout* loadout = wits_agent_loadout(world, agent);
    return loadout && loadout->is_reloading && loadout->loaded_at > time_for_agent(world, agent, world->time);
}

int wits_agent_rounds(const wits_world* world, const wits_world_agent* agent) {
    int magazine = wits_agent_weapon(world, agent)->given.magazine;
    if (magazine == 0) {
        return -1;
    }
    const wits_loadout* loadout = wits_agent_loadout(world, agent);
    bool is_filled = loadout->is_reloading && !wits_agent_is_reloading(world, agent);
    return is_filled ? magazine : magazine - loadout->spent[loadout->held];
}

wits_status wits_world_equip(wits_world* world, wits_agent_id agent_id, int weapon) {
    wits_world_agent* agent = wits_world_find_agent(world, agent_id);
    if (!agent || weapon < -1 || weapon >= wits_agent_armoury(world, agent)->count) {
        return agent ? WITS_INVALID : WITS_STALE_ID;
    }
    wits_agent_equip(world, agent, weapon, world->time);
    return WITS_OK;
}

int wits_world_weapon(const wits_world* world, wits_agent_id agent_id) {
    const wits_world_agent* agent = wits_world_find_agent(world, agent_id);
    return agent && wits_agent_armoury(world, agent)->count > 0 ? wits_agent_held(world, agent) : -1;
}

int wits_world_rounds(const wits_world* world, wits_agent_id agent_id) {
    const wits_world_agent* agent = wits_world_find_agent(world, agent_id);
    return agent ? wits_agent_rounds(world, agent) : -1;
}
