// The castle, built from the level's plan.
#pragma once

#include "arena/plan.h"
#include "engine/stage.h"

/// A few metres square of it, so that what is far from the camera need not be drawn.
typedef struct patch {
    wits_vec3 middle;
    int flat, standing;
} patch;

typedef struct arena_scenery {
    patch* patches;    ///< An stb_ds array.
    wits_vec3* flames; ///< The same.
    wits_vec3 middle;
    float radius;
    wits_vec3 hinges[2]; ///< Of the door's leaves.
    int meadow, leaf, flame, key;
} arena_scenery;

/// `spare` is as for plan_of.
arena_scenery arena_scenery_make(const arena_model* spare, const costume* cast, renderer* into);
void arena_scenery_release(arena_scenery* self);

/// `openness` is the door's, from 0 to 1. It needs the camera to have been set, and sets the light.
void arena_scenery_draw(const arena_scenery* self, stage* on, float openness);
