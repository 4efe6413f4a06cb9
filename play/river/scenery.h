// The valley and the boat. The river runs along z, and the right bank is at +x.
#pragma once

#include "engine/renderer.h"

#define SHORE 4.5f ///< From the middle of the river.
#define BANK_HEIGHT 0.5f
#define SEAT_WIDTH 1.05f

typedef struct river_scenery {
    int land, far_land, water, clouds, marker, oar;
    int boats[4]; ///< By seats, from 1.
} river_scenery;

river_scenery river_scenery_make(renderer* into);
void river_scenery_draw(const river_scenery* self, renderer* into, float clock);

float river_boat_length(int seats);
