// Finds, on a fine grid, where an agent that is a little larger than a trial's can surely go. It gives the mesh the
// benefit of each doubt, so a mesh must cover all that it finds, and join all that it joins.
#pragma once

#include "support/bake/trial.h"

typedef struct flooded_point {
    wits_vec3 point;
    int source; // The index of the first point that it is joined to.
} flooded_point;

/// Free the points. Those that are joined are listed together.
flooded_point* flood_trial(const bake_trial* trial, int* count);
