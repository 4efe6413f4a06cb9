// The meshes of Hit UFO: a mountain lake at sunset, and the discs.
#pragma once

#include "engine/renderer.h"

#define UFO_SPIN_FRAMES 4
#define UFO_ISLAND_TOP 0.5f
#define UFO_ISLAND_Z 5.0f

typedef struct ufo_scenery {
    int lake, shore, island, towers[2], clouds;
    int barrel;                   ///< It stands along y from its pivot, and is 2 long.
    int saucers[UFO_SPIN_FRAMES]; ///< Of radius 1, each with its lamps a little further round.
} ufo_scenery;

ufo_scenery ufo_scenery_make(renderer* into);
daylight ufo_daylight(void);
colour ufo_kind_colour(const char* kind);
