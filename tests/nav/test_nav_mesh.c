// Levels, and the meshes that are made from them.
#include "support/nav/grids.h"

#include "base/sort.h"

static bool is_on_mesh(const wits_mesh* mesh, float x, float z) {
    wits_vec3 nearest;
    return wits_mesh_nearest_point(mesh, at(x, z), 0, &nearest);
}

TEST(a_mesh_for_a_point_covers_just_the_floor) {
    for (int seed = 0; seed < case_count(400); seed++) {
        wits_random random = wits_random_stream(1, (uint64_t)seed);
        test_grid grid = random_grid(&random);
        wits_level* level = level_with_random_tiles(&grid, &random);
        const wits_mesh* mesh = wits_level_mesh(level, 0, NULL);
        check_mesh(mesh);
        int floor_cells = 0;
        for (int z = 0; z < grid.depth; z++) {
            for (int x = 0; x < grid.width; x++) {
                floor_cells += !is_wall_at(&grid, x, z);
                assert_int_equal(is_on_mesh(mesh, (float)x + 0.5f, (float)z + 0.5f), !is_wall_at(&grid, x, z));
            }
        }
        assert_near(area_of(mesh), floor_cells, 1e-9);
        wits_level_destroy(level);
    }
}

static void check_clearance_of_edges(const wits_mesh* mesh, const test_grid* grid) {
    for (int polygon = -1; next_polygon(mesh, &polygon);) {
        wits_polygon shape = mesh->polygons.items[polygon];
        for (int i = shape.first_edge; i < shape.first_edge + shape.edge_count; i++) {
            wits_edge edge = mesh->edges.items[i];
            wits_vec2 end = wits_edge_end(mesh, polygon, i);
            assert_true(clearance_between(grid, edge.start, end) >= mesh->radius - 2 * mesh->step);
            // A wall in the open would be a tile border that was left unstitched.
            wits_vec2 middle = wits_scale(wits_add(edge.start, end), 0.5f);
            assert_true(edge.neighbour != WITS_NO_POLYGON ||
                        clearance_between(grid, middle, middle) < 1.09 * mesh->radius);
        }
    }
}

TEST(a_mesh_keeps_the_radius_and_gives_up_under_nine_percent_more) {
    static const float round_radii[] = {0.25f, 0.5f, 1, 1.5f, 2};
    for (int seed = 0; seed < case_count(150); seed++) {
        wits_random random = wits_random_stream(2, (uint64_t)seed);
        test_grid grid = random_grid(&random);
        wits_level* level = level_with_random_tiles(&grid, &random);
        float radius = seed % 3 ? random_between(&random, 0.02f, seed % 2 ? 1 : 4) : round_radii[seed % 5];
        const wits_mesh* mesh = wits_level_mesh(level, radius, NULL);
        check_mesh(mesh);
        check_clearance_of_edges(mesh, &grid);
        for (int i = 0; i < 100; i++) {
            wits_vec2 point = {random_between(&random, 0, (float)grid.width),
                               random_between(&random, 0, (float)grid.depth)};
            double clearance = clearance_between(&grid, point, point);
            assert_true(is_on_mesh(mesh, point.x, point.z) ? clearance > 0.999 * radius : clearance < 1.09 * radius);
        }
        wits_level_destroy(level);
    }
}

// Two blocks reach in from opposite corners of a room, and leave a gap of `dx` by `dz` between their corners.
static bool passes_gap(int dx, int dz, float radius) {
    static bool walls[60][60];
    for (int z = 0; z < 60; z++) {
        for (int x = 0; x < 60; x++) {
            walls[z][x] = (x < 27 && z < 27) || (x >= 27 + dx && z >= 27 + dz);
        }
    }
    wits_level* level = wits_level_from_tiles(walls, sizeof(bool), 60, 60, NULL, NULL);
    wits_path_finder* finder = wits_path_finder_create(NULL, NULL);
    wits_path_status status =
        wits_find_path(finder, wits_level_mesh(level, radius, NULL), at(50, 10), at(10, 50), NULL)->status;
    wits_path_finder_destroy(finder);
    wits_level_destroy(level);
    return status == WITS_PATH_COMPLETE;
}

TEST(a_gap_a_tenth_wider_than_the_agent_passes_at_any_angle) {
    for (int dx = 0; dx <= 7; dx++) {
        for (int dz = !dx; dz <= 7; dz++) {
            float half_gap = hypotf((float)dx, (float)dz) / 2;
            assert_true(passes_gap(dx, dz, half_gap / 1.1f));
            assert_false(passes_gap(dx, dz, half_gap * 1.001f));
        }
    }
    assert_false(passes_gap(0, 0, 0));
}

// Clockwise, so that it is a hole. It may overlap others, and the edge of the level.
static void add_random_triangle(wits_level* level, wits_random* random, int side, wits_vec2 corners[3]) {
    wits_lattice_point points[3];
    do {
        for (int i = 0; i < 3; i++) {
            points[i] = (wits_lattice_point){random_int(random, 0, side), random_int(random, 0, side)};
            corners[i] = wits_from_lattice(points[i], level->step);
        }
    } while (wits_lattice_side(points[0], points[1], points[2]) >= 0);
    for (int i = 0; i < 3; i++) {
        assert_true(WITS_PUSH(&level->allocator, level->outlines.points, points[i]));
    }
    assert_true(WITS_PUSH(&level->allocator, level->outlines.ends, level->outlines.points.count));
}

// Negative inside it.
static double distance_to_triangle(const wits_vec2 corners[3], wits_vec2 point) {
    double least = INFINITY;
    bool is_inside = true;
    for (int i = 0; i < 3; i++) {
        least = fmin(least, distance_to_segment(point, corners[i], corners[(i + 1) % 3]));
        is_inside &= wits_side(corners[i], corners[(i + 1) % 3], point) < 0;
    }
    return is_inside ? -least : least;
}

// On a level only a few steps wide, rounding bends nearly every segment.
TEST(outlines_may_cross_at_any_angle) {
    for (int seed = 0; seed < case_count(400); seed++) {
        wits_random random = wits_random_stream(3, (uint64_t)seed);
        wits_level* level = LEVEL_OF(".");
        int side = seed % 2 ? WITS_LATTICE_LIMIT : random_int(&random, 8, 400);
        level->patch_size = level->step * (float)side / (float)random_int(&random, 1, 5);
        level->box.high = (wits_lattice_point){side, side};
        for (int i = 0; i < 4; i++) {
            wits_lattice_point* corner = &level->outlines.points.items[i];
            *corner = (wits_lattice_point){corner->x ? side : 0, corner->z ? side : 0};
        }
        wits_vec2 holes[8][3];
        int hole_count = random_int(&random, 1, 8);
        for (int i = 0; i < hole_count; i++) {
            add_random_triangle(level, &random, side, holes[i]);
        }
        float size = (float)side * level->step;
        const wits_mesh* mesh = wits_level_mesh(level, seed % 3 ? random_between(&random, 0, size / 10) : 0, NULL);
        check_mesh(mesh);
        for (int i = 0; i < 200; i++) {
            wits_vec2 point = {random_between(&random, 0, size), random_between(&random, 0, size)};
            double clearance = fminf(fminf(point.x, size - point.x), fminf(point.z, size - point.z));
            for (int hole = 0; hole < hole_count; hole++) {
                clearance = fmin(clearance, distance_to_triangle(holes[hole], point));
            }
            assert_true(is_on_mesh(mesh, point.x, point.z) ? clearance > mesh->radius - 2 * mesh->step
                                                           : clearance < 1.09 * mesh->radius + 3 * mesh->step);
        }
        wits_level_destroy(level);
    }
}

TEST(each_radius_is_built_once_and_one_too_large_gives_an_empty_mesh) {
    wits_level* level = LEVEL_OF("....", "....");
    const wits_mesh* mesh = wits_level_mesh(level, 0.5f, NULL);
    assert_near(area_of(mesh), 3, 1e-9);
    assert_ptr_not_equal(wits_level_mesh(level, 0.25f, NULL), mesh);
    assert_ptr_equal(wits_level_mesh(level, 0.5f, NULL), mesh);
    assert_int_equal(wits_level_mesh(level, 1, NULL)->base_count, 0);
    assert_false(is_on_mesh(wits_level_mesh(level, WITS_MAX_RADIUS_CELLS, NULL), 2, 1));
    wits_error error;
    assert_null(wits_level_mesh(level, 3e38f, &error));
    assert_int_equal(error.status, WITS_TOO_LARGE);
    assert_null(wits_level_mesh(level, NAN, &error));
    assert_null(wits_level_mesh(level, INFINITY, &error));
    assert_null(wits_level_mesh(NULL, 1, &error));
    assert_null(wits_level_mesh(level, -1, &error));
    assert_contains(error.message, "radius");
    wits_level_destroy(level);
}

typedef struct game_tile {
    short picture;
    char kind;
} game_tile;

static bool is_of_kind(const void* tile, void* kind) {
    return ((const game_tile*)tile)->kind == *(char*)kind;
}

TEST(a_games_own_tiles_make_the_same_level_as_rows) {
    wits_level* rows = LEVEL_OF(".#G", "S.T");
    wits_level* numbers = wits_level_from_tiles((int[]){0, 256, 0, 0, 0, -1}, sizeof(int), 3, 2, NULL, NULL);
    wits_level_options options;
    wits_level_options_init(&options);
    options.is_wall = is_of_kind;
    options.context = &(char){'w'};
    game_tile tiles[] = {{1, 'f'}, {0, 'w'}, {2, 'f'}, {3, 'f'}, {4, 'f'}, {5, 'w'}};
    wits_level* structs = wits_level_from_tiles(tiles, sizeof *tiles, 3, 2, &options, NULL);
    wits_level* other = LEVEL_OF(".#.", "...");
    assert_true(wits_level_hash(rows) == wits_level_hash(numbers));
    assert_true(wits_level_hash(rows) == wits_level_hash(structs));
    assert_true(wits_level_hash(rows) != wits_level_hash(other));
    wits_level* all[] = {rows, numbers, structs, other};
    for (int i = 0; i < WITS_COUNT_OF(all); i++) {
        wits_level_destroy(all[i]);
    }
}

static void check_refused(int width, float cell_size, float origin, wits_status status, const char* words) {
    wits_level_options options;
    wits_level_options_init(&options);
    options.cell_size = cell_size;
    options.origin.z = origin;
    wits_error error;
    assert_null(wits_level_from_tiles("", 1, width, 1, &options, &error));
    assert_int_equal(error.status, status);
    assert_contains(error.message, words);
}

TEST(bad_grids_are_refused_with_the_reason) {
    check_refused(0, 1, 0, WITS_INVALID, "at least one cell");
    check_refused(WITS_MAX_GRID_SIDE + 1, 1, 0, WITS_TOO_LARGE, "at most 4096");
    check_refused(1, 0, 0, WITS_INVALID, "cell_size");
    check_refused(1, NAN, 0, WITS_INVALID, "cell_size");
    check_refused(1, 1, NAN, WITS_INVALID, "origin");
    check_refused(1, 1, -3e38f, WITS_TOO_LARGE, "nearer 0");
    wits_error error;
    assert_null(wits_level_from_tiles(NULL, 1, 1, 1, NULL, &error));
    assert_null(wits_level_from_tiles("", 1, 1, 1, &(wits_level_options){0}, &error));
    assert_contains(error.message, "wits_level_options_init");
    assert_null(wits_level_from_rows(NULL, 1, NULL, &error));
    assert_null(wits_level_from_rows((const char*[]){"..", NULL}, 2, NULL, &error));
    assert_null(wits_level_from_rows((const char*[]){"...", "..?"}, 2, NULL, &error));
    assert_true(error.line == 2 && error.column == 3 && !error.file[0]);
}

typedef struct drawing {
    double area, wall_length;
    int portal_count;
} drawing;

static void add_drawn_line(wits_vec3 from, wits_vec3 to, wits_draw_role role, void* context) {
    drawing* drawn = context;
    drawn->wall_length += role == WITS_DRAW_WALL ? hypotf(to.x - from.x, to.z - from.z) : 0;
    drawn->portal_count += role == WITS_DRAW_PORTAL;
}

static void add_drawn_polygon(const wits_vec3* corners, int count, wits_draw_role role, void* context) {
    assert_int_equal(role, WITS_DRAW_FLOOR);
    for (int i = 2; i < count; i++) {
        ((drawing*)context)->area +=
            wits_side(wits_ground(corners[0]), wits_ground(corners[i - 1]), wits_ground(corners[i])) / 2;
    }
}

TEST(drawing_gives_the_floor_and_each_edge_once) {
    // A corridor with a hundred alcoves, each of which adds two corners to it.
    char alcoves[202] = "";
    char corridor[202] = "";
    for (int x = 0; x < 201; x++) {
        alcoves[x] = x % 2 ? '.' : '#';
        corridor[x] = '.';
    }
    wits_level* level = LEVEL_OF(alcoves, corridor);
    const wits_mesh* mesh = wits_level_mesh(level, 0, NULL);
    drawing drawn = {0};
    wits_draw draw;
    wits_draw_init(&draw);
    draw.context = &drawn;
    assert_int_equal(wits_mesh_draw(mesh, &draw), WITS_OK);
    draw.line = add_drawn_line;
    draw.polygon = add_drawn_polygon;
    assert_int_equal(wits_mesh_draw(mesh, &draw), WITS_OK);
    assert_near(drawn.area, 301, 1e-9);
    assert_near(drawn.wall_length, 404 + 200, 1e-9);
    assert_int_equal(drawn.portal_count, mesh->base_count - 1);
    assert_int_equal(wits_mesh_draw(mesh, &(wits_draw){0}), WITS_INVALID);
    assert_int_equal(wits_mesh_draw(NULL, &draw), WITS_INVALID);
    wits_level_destroy(level);
}

TEST(sorting_keeps_the_order_of_equal_keys) {
    wits_allocator allocator = wits_allocator_or_default(NULL);
    wits_sorter sorter = {0};
    assert_true(wits_sort(&sorter, &allocator));
    wits_random random = {1};
    for (int i = 0; i < 5000; i++) {
        assert_true(
            WITS_PUSH(&allocator, sorter.list, (wits_keyed){wits_random_next(&random) & 0xC000000300000101U, i}));
    }
    assert_true(wits_sort(&sorter, &allocator));
    for (int i = 1; i < sorter.list.count; i++) {
        wits_keyed before = sorter.list.items[i - 1];
        wits_keyed after = sorter.list.items[i];
        assert_true(before.key < after.key || (before.key == after.key && before.value < after.value));
    }
    wits_sorter_release(&sorter, &allocator);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mesh_for_a_point_covers_just_the_floor),
        cmocka_unit_test(a_mesh_keeps_the_radius_and_gives_up_under_nine_percent_more),
        cmocka_unit_test(a_gap_a_tenth_wider_than_the_agent_passes_at_any_angle),
        cmocka_unit_test(outlines_may_cross_at_any_angle),
        cmocka_unit_test(each_radius_is_built_once_and_one_too_large_gives_an_empty_mesh),
        cmocka_unit_test(a_games_own_tiles_make_the_same_level_as_rows),
        cmocka_unit_test(bad_grids_are_refused_with_the_reason),
        cmocka_unit_test(drawing_gives_the_floor_and_each_edge_once),
        cmocka_unit_test(sorting_keeps_the_order_of_equal_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
