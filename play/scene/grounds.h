// A level as a place, in a garden on an island. A flat one has low walls along the edges of its floor. A baked one is
// its own triangles, with the floor that can be walked on laid over them.
#pragma once

#include <wits/nav.h>

#include "engine/renderer.h"

/// An agent of this radius is drawn at the size of a person.
#define USUAL_RADIUS 0.4f

typedef struct grounds {
    int first_mesh;
    int flat, standing, sea; ///< Meshes.
    wits_vec3 low, high;     ///< Of the level and its garden.
    float unit;              ///< The length in the level that is drawn as a metre.
    bool is_baked;
} grounds;

/// `radius` is that of the agents whose size the scenery suits, and whose floor a baked level shows.
bool grounds_make(grounds* self, wits_level* level, float radius, renderer* into, wits_error* error);
void grounds_draw(const grounds* self, renderer* into);
