#include "support/nav/grids.h"

#include "nav/polygon.h"
#include "nav/validate.h"

#include <stdlib.h>

test_grid random_grid(wits_random* random) {
    test_grid grid = {.width = random_int(random, 1, GRID_MOST), .depth = random_int(random, 1, GRID_MOST)};
    float density = wits_random_unit(random) * random_between(random, 0, 0.7f);
    for (int i = 0; i < grid.width * grid.depth; i++) {
        grid.walls[i] = wits_random_unit(random) < density;
    }
    for (int bars = random_int(random, 0, 5); bars > 0; bars--) {
        int x = random_int(random, 0, grid.width - 1);
        int z = random_int(random, 0, grid.depth - 1);
        int dx = random_int(random, -1, 1);
        int dz = random_int(random, 0, 1);
        for (int left = random_int(random, 2, 12); left > 0 && x >= 0 && x < grid.width && z < grid.depth; left--) {
            grid.walls[z * grid.width + x] = true;
            x += dx;
            z += dz;
        }
    }
    return grid;
}

wits_level* level_with_random_tiles(const test_grid* grid, wits_random* random) {
    wits_level* level = wits_level_from_tiles(grid->walls, sizeof(bool), grid->width, grid->depth, NULL, NULL);
    assert_non_null(level);
    int kind = random_int(random, 0, 3);
    if (kind < 2) {
        float cells = kind ? (float)random_int(random, 2, 12) / 2 : random_between(random, 1, 8);
        level->patch_size = cells;
    }
    return level;
}

bool is_wall_at(const test_grid* grid, int x, int z) {
    return x < 0 || z < 0 || x >= grid->width || z >= grid->depth || grid->walls[z * grid->width + x];
}

bool is_pinch_at(const test_grid* grid, int x, int z) {
    bool here = is_wall_at(grid, x, z);
    return here == is_wall_at(grid, x - 1, z - 1) && here != is_wall_at(grid, x - 1, z) &&
           here != is_wall_at(grid, x, z - 1);
}

double distance_to_segment(wits_vec2 point, wits_vec2 a, wits_vec2 b) {
    wits_offset along = wits_offset_to(a, b);
    wits_offset to_point = wits_offset_to(a, point);
    double share = wits_same_point(a, b) ? 0 : wits_offset_dot(along, to_point) / wits_offset_dot(along, along);
    share = fmin(fmax(share, 0), 1);
    return hypot(to_point.x - along.x * share, to_point.z - along.z * share);
}

static double distance_to_cell(wits_vec2 low, wits_vec2 a, wits_vec2 b) {
    wits_vec2 corners[] = {low, {low.x + 1, low.z}, {low.x + 1, low.z + 1}, {low.x, low.z + 1}, low};
    double least = fabs(a.x - low.x - 0.5) < 0.5 && fabs(a.z - low.z - 0.5) < 0.5 ? 0 : INFINITY;
    for (int i = 0; i < 4; i++) {
        wits_vec2 c = corners[i];
        wits_vec2 d = corners[i + 1];
        if (wits_side(a, b, c) * wits_side(a, b, d) < 0 && wits_side(c, d, a) * wits_side(c, d, b) < 0) {
            return 0;
        }
        least = fmin(least, distance_to_segment(c, a, b));
        least = fmin(least, fmin(distance_to_segment(a, c, d), distance_to_segment(b, c, d)));
    }
    return least;
}

double clearance_between(const test_grid* grid, wits_vec2 a, wits_vec2 b) {
    double least = INFINITY;
    for (int z = -1; z <= grid->depth; z++) {
        for (int x = -1; x <= grid->width; x++) {
            wits_vec2 low = {(float)x, (float)z};
            if (is_wall_at(grid, x, z) && distance_to_segment(low, a, b) < least + 1.5) {
                least = fmin(least, distance_to_cell(low, a, b));
            }
        }
    }
    return least;
}

wits_level* level_of_rows(const char* const* rows) {
    int count = 0;
    while (rows[count]) {
        count++;
    }
    wits_level* level = wits_level_from_rows(rows, count, NULL, NULL);
    assert_non_null(level);
    return level;
}

bool awkward_location(const wits_mesh* mesh, wits_random* random, wits_location* found) {
    if (!wits_mesh_random_location(mesh, at(-INFINITY, -INFINITY), at(INFINITY, INFINITY), WITS_ANY_ISLAND, random,
                                   found)) {
        return false;
    }
    wits_polygon polygon = mesh->polygons.items[found->polygon];
    int edge = polygon.first_edge + random_int(random, 0, polygon.edge_count - 1);
    int kind = random_int(random, 0, 3);
    if (kind < 3) {
        double shares[] = {0, 0.5, wits_random_unit_double(random)};
        *found = wits_location_on_edge(mesh, found->polygon, edge, shares[kind]);
    }
    assert_true(wits_polygon_holds(mesh, found->polygon, found->point));
    return true;
}

bool next_polygon(const wits_mesh* mesh, int* polygon) {
    int next = INT32_MAX;
    for (int tile = 0; tile < mesh->eroded->tile_count && next > *polygon + 1; tile++) {
        WITS_EACH_PATCH (patch, &mesh->tiles[tile]) {
            int found = wits_maxi(patch->polygons.first, *polygon + 1);
            while (found < wits_span_end(patch->polygons) && !wits_is_in_use(mesh, found)) {
                found++;
            }
            next = found < wits_span_end(patch->polygons) ? wits_mini(next, found) : next;
        }
    }
    *polygon = next;
    return next < INT32_MAX;
}

double area_of(const wits_mesh* mesh) {
    double area = 0;
    for (int polygon = -1; next_polygon(mesh, &polygon);) {
        area += wits_polygon_area(mesh, polygon);
    }
    return area;
}

void check_mesh(const wits_mesh* mesh) {
    assert_int_equal(wits_mesh_validate(mesh).kind, WITS_MESH_VALID);
}

int case_count(int usual) {
    const char* effort = getenv("WITS_TEST_EFFORT");
    return effort ? usual * (int)strtol(effort, NULL, 10) : usual;
}

bool has_index(const wits_level* level, float radius) {
    wits_buffer* saved = wits_buffer_create(NULL, NULL);
    bool is_saved = !wits_level_save_index(level, radius, saved, NULL);
    wits_buffer_destroy(saved);
    return is_saved;
}
