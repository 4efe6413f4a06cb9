// Meshes with drops and jumps, and a brute-force check of their arcs.
#pragma once

#include "support/nav/solids.h"

#include <wits/nav.h>

typedef struct test_arc {
    wits_vec3 points[WITS_MAX_ARC_POINTS];
    int count;
} test_arc;

/// Free its items.
typedef struct test_arcs {
    test_arc* items;
    int count;
} test_arcs;

/// With the default height of 2 and climb of 0.9. It releases the solids.
wits_level* level_of_solids(solids* made, float patch_size, const wits_allocator* allocator);

wits_area_rules jumping_rules(float drop, float height, float distance);

/// For a radius of 0.4.
const wits_mesh* jumping_mesh(wits_level* level, float drop, float height, float distance);

/// Those that the mesh draws.
test_arcs list_arcs(const wits_mesh* mesh);
int count_arcs(const wits_mesh* mesh);

float top_of_arc(const test_arc* arc);

/// Whether no ray along the arc, within a body of this radius and a height of 2, meets any of the level's triangles.
/// Under the height of `ankles`, only the body's axis counts.
bool is_arc_clear(const wits_level* level, const test_arc* arc, float radius, float ankles);
