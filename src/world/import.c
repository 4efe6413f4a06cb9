// The world's private calls for scenes.
#include "world/import.h"

#include "base/hash.h"
#include "world/weapons/weapons.h"

#include <string.h>

uint64_t wits_world_step_count(const wits_world* world) {
    return world->step_count;
}

int wits_world_name_team(wits_world* world, const char* name, int number) {
    int found = wits_names_find(&world->team_names, name, strlen(name));
    if (found >= 0) {
        return world->teams.items[found].number;
    }
    if (!WITS_RESERVE(&world->allocator, world->teams, world->teams.count + 1) ||
        wits_names_add(&world->team_names, &world->allocator, name, strlen(name)) < 0) {
        return -1;
    }
    world->teams.items[world->teams.count++] = (wits_named_team){number, 0};
    return number;
}

void wits_world_note_scene_team(wits_world* world, const char* name, uint64_t digest) {
    world->teams.items[wits_names_find(&world->team_names, name, strlen(name))].digest = digest;
    world->has_team_table = true;
}

void wits_world_note_scene_prey(wits_world* world, int kind, uint64_t digest) {
    world->kinds.items[kind].prey_digest = digest;
}

wits_kind_means wits_world_kind_means(const wits_world* world, int kind) {
    const wits_sense_kind* senses = &world->senses->kinds.items[kind];
    wits_weapon weapon;
    wits_weapon_init(&weapon);
    return (wits_kind_means){.team = senses->team,
                             .sees = senses->sight_range > 0,
                             .glimpses = senses->given.notice_time > 0,
                             .hears = senses->given.hearing > 0,
                             .remembers = senses->memory > 0,
                             .moves = world->kinds.items[kind].body.speed > 0,
                             .retaliates = world->kinds.items[kind].retaliates,
                             .is_armed = wits_world_kind_weapon(world, kind, &weapon)};
}

bool wits_world_is_kind_hostile(const wits_world* world, int kind, int other) {
    const wits_senses* senses = world->senses;
    return wits_parties_are_hostile(&senses->hunters, kind, other) ||
           wits_parties_are_hostile(&senses->teams, senses->kinds.items[kind].team, senses->kinds.items[other].team);
}

bool wits_world_is_reloading(const wits_world* world, wits_agent_id agent) {
    return wits_world_is_alive(world, agent) && wits_agent_is_reloading(world, wits_world_find_agent(world, agent));
}
