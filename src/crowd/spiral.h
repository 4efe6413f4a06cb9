// Spots round a location, nearest first, on a sunflower spiral (Vogel 1979).
#pragma once

#include "nav/query/raycast.h"

typedef struct wits_spiral {
    int count;
    float radii; // From the middle to the present spot.
    wits_vec2 direction;
} wits_spiral;

#define WITS_SPIRAL ((wits_spiral){.direction = {1, 0}})

/// The spiral thins out as it goes, so that it reaches the edge of a large crowd.
static inline void wits_spiral_next(wits_spiral* spiral) {
    float count = (float)++spiral->count;
    spiral->radii = 0.5f * sqrtf(count) + count * count / 32768;
    spiral->direction = wits_rotate(spiral->direction, wits_rotation(2.39996323f)); // The golden angle.
}

/// Sliding to the spot keeps to one floor and one side of a wall.
static inline wits_location wits_spiral_spot(const wits_spiral* spiral, const wits_mesh* mesh, wits_location middle) {
    return wits_mesh_slide(mesh, middle, wits_scale(spiral->direction, spiral->radii * mesh->radius));
}
