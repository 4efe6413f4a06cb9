// Chooses the floors in a box that agents are spawned on, and draws locations from those.
#pragma once

#include "base/random.h"
#include "nav/query/floors.h"
#include "world/import.h"

typedef struct wits_spawn_area {
    const wits_mesh* mesh;
    wits_vec3 low, high;       // Heights count only if `low.y` is under `high.y`.
    const wits_floors* floors; // NULL if every floor will do.
    int floor;                 // The one to use, or -1 for any but the main one.
    int main;
    bool takes_roofs;
} wits_spawn_area;

/// False if there is no memory.
bool wits_spawn_area_choose(wits_spawn_area* area, wits_world* world, const wits_mesh* mesh, const wits_room* room);

/// False if the area has no floor.
bool wits_spawn_area_draw(const wits_spawn_area* area, wits_random* random, wits_location* found);
