// Small grids for the navigation tests, and geometry on them that is worked out without the library.
#pragma once

#include "support/support.h"

#include "nav/level/level.h"
#include "nav/query/locate.h"

#define GRID_MOST 24

typedef struct test_grid {
    int width, depth;
    bool walls[GRID_MOST * GRID_MOST];
} test_grid;

/// Of a random size, with noise and bars of a random density.
test_grid random_grid(wits_random* random);

/// Half of the time with tiles only a few cells wide, which need not be a whole number of cells.
wits_level* level_with_random_tiles(const test_grid* grid, wits_random* random);

/// Outside the grid is all wall.
bool is_wall_at(const test_grid* grid, int x, int z);

/// Whether two walls touch at this corner, with floor between them on both sides.
bool is_pinch_at(const test_grid* grid, int x, int z);

/// The distance from a segment, or a point, to the nearest wall.
double clearance_between(const test_grid* grid, wits_vec2 a, wits_vec2 b);

double distance_to_segment(wits_vec2 point, wits_vec2 a, wits_vec2 b);

/// Rows that end with NULL.
wits_level* level_of_rows(const char* const* rows);
#define LEVEL_OF(...) level_of_rows((const char*[]){__VA_ARGS__, NULL})

/// Anywhere on the mesh, but often exactly on a vertex or an edge. False if the mesh is empty.
bool awkward_location(const wits_mesh* mesh, wits_random* random, wits_location* found);

/// The polygons in use, one after another: for (int p = -1; next_polygon(mesh, &p);)
bool next_polygon(const wits_mesh* mesh, int* polygon);

double area_of(const wits_mesh* mesh);

/// Asserts that the whole mesh is valid, in any type of build.
void check_mesh(const wits_mesh* mesh);

static inline wits_vec3 at(float x, float z) {
    return (wits_vec3){x, 0, z};
}

static inline float random_between(wits_random* random, float low, float high) {
    return low + (high - low) * wits_random_unit(random);
}

static inline int random_int(wits_random* random, int low, int high) {
    return low + (int)wits_random_below(random, (uint64_t)high - (uint64_t)low + 1);
}

/// How many random cases a property test tries: `usual`, times WITS_TEST_EFFORT if that is set.
int case_count(int usual);

bool has_index(const wits_level* level, float radius);
