// Landmarks (Goldberg and Harrelson 2005, "Computing the shortest path: A* search meets graph theory").
//
// Each vertex of a flat level keeps its walking distance from a few far-flung points of its island. Two places are at
// least as far apart as their distances from any landmark differ. Fixtures only lengthen walks, so the table is made
// once, for the base patches.
#pragma once

#include "nav/mesh.h"

/// Bounds on the row that a point would have.
typedef struct wits_landmark_bounds {
    wits_landmark_row low, high;
} wits_landmark_bounds;

/// For a mesh that has no overlays yet. One that would gain little gets none. False if there is no memory.
bool wits_place_landmarks(wits_mesh* mesh);

/// The bounds are as wide as they can be if nothing is known.
wits_landmark_bounds wits_landmark_bounds_at(const wits_mesh* mesh, wits_location location);

/// The same for a point of a tile's base patch, or near one.
wits_landmark_bounds wits_landmark_bounds_in(const wits_mesh* mesh, int tile, wits_vec2 point);

/// The most that any row between `low` and `high` must differ from one within `bounds`, in landmark units.
WITS_INLINE int wits_landmark_gap(const wits_landmark_row* low, const wits_landmark_row* high,
                                  const wits_landmark_bounds* bounds) {
    int16_t most = 0;
    for (int i = 0; i < WITS_LANDMARKS; i++) {
        int16_t over = (int16_t)(low->units[i] - bounds->high.units[i]);
        int16_t under = (int16_t)(bounds->low.units[i] - high->units[i]);
        most = (int16_t)(over > most ? over : most);
        most = (int16_t)(under > most ? under : most);
    }
    return most;
}

/// A lower bound on the walking distance from a vertex to a point of the same island. `number` is from `edge_rows`.
WITS_INLINE float wits_landmark_distance(const wits_mesh* mesh, int number, const wits_landmark_bounds* bounds) {
    const wits_landmark_row* low = &mesh->landmark_rows.items[number < 0 ? -number : number];
    return (float)(wits_landmark_gap(low, low + (number < 0), bounds) * (number != 0)) * mesh->landmark_unit;
}
