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
