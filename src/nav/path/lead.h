// A lead is a guess at the first stretch of a path, for an agent to walk while it waits for the path itself.
#pragma once

#include "nav/path/find_path.h"

enum {
    WITS_MOST_LEAD_PORTALS = 12
};

typedef struct wits_path_lead {
    wits_mesh_path path; // It has no corners if there is no good guess, and never a length or a cost.
    wits_corner corners[WITS_MOST_LEAD_PORTALS + 1];
} wits_path_lead;

/// For a mesh with landmarks. It heads for a teleporter if that looks like the better way.
void wits_find_lead(const wits_mesh* mesh, wits_location start, wits_location goal, wits_path_lead* lead);
