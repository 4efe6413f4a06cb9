// The world's private calls for scenes.
#include "world/import.h"

#include "base/hash.h"
#include "world/world.h"

#include <string.h>

uint64_t wits_world_step_count(const wits_world* world) {
    return world->step_count;
}

void wits_world_note_scene_prey(wits_world* world, int kind, const char* name) {
    world->kinds.items[kind].prey_digest = wits_hash_text(0, name, strlen(name));
}

wits_kind_means wits_world_kind_means(const wits_world* world, int kind) {
    const wits_sense_kind* senses = &world->senses->kinds.items[kind];
    wits_weapon weapon;
    wits_weapon_init(&weapon);
    return (wits_kind_means){.team = senses->team,
                             .sees = senses->sight_range > 0,
                             .hears = senses->given.hearing > 0,
                             .remembers = senses->memory > 0,
                             .moves = world->kinds.items[kind].body.speed > 0,
                             .is_armed = wits_world_kind_weapon(world, kind, &weapon)};
}

bool wits_world_is_kind_hostile(const wits_world* world, int kind, int other) {
    return world->senses->kinds.items[kind].prey == other;
}
