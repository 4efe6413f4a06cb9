// Searches for the nearest location to a point, among those on a wanted floor and side of the walls.
#pragma once

#include "nav/polygon.h"
#include "nav/query/footing.h"
#include "nav/query/nearest_polygon.h"

/// In reaches of a mesh. No location is kept to its side of the walls from farther away.
#define WITS_FARTHEST_LOOK 16

/// What heights mean to a search, where floors are stacked.
typedef enum wits_floor_rule {
    WITS_FLOOR_NEAREST, // The gap between the point and the floor counts as distance.
    WITS_FLOOR_ANY,     // The gap only settles a tie.
    WITS_FLOOR_SAME,    // Only the point's layer will do, or one that meets it there.
} wits_floor_rule;

/// What may lie between a search's footing and the location that it finds.
typedef enum wits_side_rule {
    WITS_SIDE_ANY,
    WITS_SIDE_JOINED,         // Only floor. See wits_floor_joins.
    WITS_SIDE_IN_VIEW,        // A drop or a gap too, but nothing solid. See wits_footing_sees.
    WITS_SIDE_WITHIN_OUTLINE, // Only a flat level's eroded outline, so no gap that is too narrow either.
} wits_side_rule;

typedef struct wits_locator {
    wits_ring_search rings;
    wits_floor_rule rule;
    float height;
    int layer;
    wits_side_rule side;
    wits_footing footing; // For a side rule.
    bool passes_obstacles;
    int known_polygon; // One that is known to keep the side rule, or WITS_NO_POLYGON.
    wits_closest best;
    double best_gap;
} wits_locator;

/// With no side rule.
wits_locator wits_locator_for(const wits_mesh* mesh, wits_vec3 point, double within, int island, wits_floor_rule rule);

/// False if it finds nothing, and `found` is then left as it is.
bool wits_locator_run(wits_locator self, wits_location* found);
