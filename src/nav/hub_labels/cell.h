// The shape of an index cell, and what a corner sees of it. Nothing here is exact, so each result is conservative.
#pragma once

#include "nav/hub_labels/index.h"

/// Convex and anticlockwise. Where the cell ends inside its polygon, the outline is a little larger. Empty when zeroed.
typedef struct wits_cell_outline {
    WITS_ARRAY(wits_offset) points; // Relative to the level's origin. There are none if the polygon misses the cell.
    WITS_ARRAY(wits_offset) spare;
    double margin; // More than any rounding.
} wits_cell_outline;

/// `number` counts along the rows of the polygon's grid. False if there is no memory.
bool wits_outline_cell(wits_cell_outline* cell, const wits_allocator* allocator, const wits_index* index, int polygon,
                       int number);

void wits_cell_outline_release(wits_cell_outline* cell, const wits_allocator* allocator);

typedef struct wits_cell_sight {
    wits_arc arc; // Holds all that is seen of the cell.
    double least; // Nothing that is seen is nearer.
    double most;  // No point of the cell, seen or not, is a longer walk. It may be INFINITY.
} wits_cell_sight;

/// Looks at a cell from a point that sees its polygon within `arc`. False if it sees none of the cell.
bool wits_see_cell(const wits_cell_outline* cell, wits_vec2 from, wits_arc arc, wits_cell_sight* sight);
