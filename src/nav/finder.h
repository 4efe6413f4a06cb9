// What a search works in. It is apart from the mesh, which threads share.
#pragma once

#include "nav/search.h"
#include "nav/view.h"

/// A point that a path starts or turns at, and the way there.
typedef struct wits_root {
    wits_vec2 point;
    double length; // Of the way from the start.
    int parent;    // The root before it. The start is root 0.
    int corner;    // Or WITS_NO_CORNER for the start, and once a shorter way to the corner is found.
} wits_root;

struct wits_path_finder {
    wits_allocator allocator;
    WITS_ARRAY(wits_root) roots;
    WITS_ARRAY(int) root_at_corner; // Never cleared: an entry counts only if its root names the same corner.
    WITS_ARRAY(wits_view) views;
    WITS_ARRAY(uint64_t) open; // A heap of views.
    WITS_ARRAY(wits_corner) corners;
    WITS_ARRAY(wits_vec3) points;
    wits_path path;
};

/// Searches between two locations of one island. Returns the last root of the shortest path, or -1 if there is no
/// memory. Adds to `work`.
int wits_search_roots(wits_path_finder* finder, const wits_mesh* mesh, wits_location start, wits_location goal,
                      int* work);
