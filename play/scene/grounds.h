// A level as a place: a floor, low walls along its edges, and a garden on an island around it.
#pragma once

#include <wits/nav.h>

#include "engine/renderer.h"

typedef struct grounds {
    int flat, standing, sea; ///< Meshes.
    wits_vec3 centre;
    float unit;
    float size; ///< Its longer side.
} grounds;

/// `unit` is the length in the level that is drawn as a metre.
bool grounds_make(grounds* self, wits_level* level, float unit, renderer* into, wits_error* error);
void grounds_draw(const grounds* self, renderer* into);
