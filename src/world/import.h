// What scenes need of a world beyond its public calls. They see none of its fields.
#pragma once

#include <wits/world.h>

uint64_t wits_world_step_count(const wits_world* world);

/// Records the prey that a kind's scene names. A save can then tell an edited scene from a prey that the game changed.
void wits_world_note_scene_prey(wits_world* world, int kind, const char* name);
