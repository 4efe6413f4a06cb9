// Random levels with random obstacles, before and after each change, against geometry worked out without the library.
#include "support/nav/visibility_graph.h"

#include "base/hash.h"

enum {
    MOST_BLOCKS = 8,
    CHANGES = 6,
};

// A convex obstacle, by its corners anticlockwise.
typedef struct block {
    wits_fixture_id id;
    bool is_on;
    int count;
    wits_vec3 own[5]; // From its position.
    wits_vec3 position;
    float angle;
    wits_vec2 corners[5];
} block;

typedef struct yard {
    test_grid grid;
    wits_level* level;
    block blocks[MOST_BLOCKS];
} yard;

static void place_block(const yard* self, block* one, wits_random* random) {
    one->position = at(random_between(random, -1, (float)self->grid.width + 1),
                       random_between(random, -1, (float)self->grid.depth + 1));
    one->angle = random_between(random, -7, 7);
    for (int i = 0; i < one->count; i++) {
        wits_vec2 turned = wits_rotate(wits_ground(one->own[i]), (wits_vec2){cosf(one->angle), sinf(one->angle)});
        one->corners[i] = wits_add(wits_ground(one->position), turned);
    }
}

static wits_fixture_id add_block(wits_level* level, const block* one) {
    wits_shape shape = wits_polygon_shape(one->own, one->count);
    shape.position = one->position;
    shape.angle = one->angle;
    wits_fixture_id id = wits_level_add_obstacle(level, shape, NULL);
    assert_int_not_equal(id.generation, 0);
    return id;
}

static void change_a_block(yard* self, wits_random* random) {
    block* one = &self->blocks[random_int(random, 0, MOST_BLOCKS - 1)];
    int kind = random_int(random, 0, 2);
    if (!one->id.generation) {
        *one = (block){.is_on = true, .count = random_int(random, 3, 5)};
        wits_vec2 size = {random_between(random, 0.1f, 6), random_between(random, 0.1f, 2)};
        for (int i = 0; i < one->count; i++) {
            float angle = 2 * WITS_PI * ((float)i + random_between(random, 0, 0.4f)) / (float)one->count;
            one->own[i] = at(size.x * cosf(angle), size.z * sinf(angle));
        }
        place_block(self, one, random);
        one->id = add_block(self->level, one);
    } else if (kind == 0) {
        place_block(self, one, random);
        assert_int_equal(wits_level_move(self->level, one->id, one->position, one->angle, NULL), WITS_OK);
    } else if (kind == 1) {
        one->is_on = !one->is_on;
        assert_int_equal(wits_level_switch(self->level, one->id, one->is_on, NULL), WITS_OK);
    } else {
        assert_int_equal(wits_level_remove(self->level, one->id, NULL), WITS_OK);
        *one = (block){0};
    }
}

static void change_some_blocks(yard* self, wits_random* random) {
    bool is_batch = random_int(random, 0, 1);
    if (is_batch) {
        wits_level_begin_changes(self->level);
    }
    for (int i = random_int(random, 1, 4); i > 0; i--) {
        change_a_block(self, random);
    }
    if (is_batch) {
        assert_int_equal(wits_level_end_changes(self->level, NULL), WITS_OK);
    }
}

// Whether part of a line is more than a hair inside a block.
static bool cuts_block(const block* one, wits_vec2 a, wits_vec2 b) {
    double enters = 0;
    double leaves = 1;
    for (int i = 0; one->is_on && i < one->count; i++) {
        wits_vec2 from = one->corners[i];
        wits_vec2 to = one->corners[(i + 1) % one->count];
        double before = wits_side(from, to, a) / wits_exact_distance(from, to) - 1e-9;
        double after = wits_side(from, to, b) / wits_exact_distance(from, to) - 1e-9;
        if (before <= 0 && after <= 0) {
            return false;
        }
        enters = before < 0 ? fmax(enters, before / (before - after)) : enters;
        leaves = after < 0 ? fmin(leaves, before / (before - after)) : leaves;
    }
    return one->is_on && enters < leaves;
}

static bool sees_in_yard(const void* world, wits_location from, wits_location to) {
    const yard* self = world;
    for (int i = 0; i < MOST_BLOCKS; i++) {
        if (cuts_block(&self->blocks[i], from.point, to.point)) {
            return false;
        }
    }
    return sees_on_grid(&self->grid, from, to);
}

static bool pick_open_point(const yard* self, wits_random* random, wits_location* found) {
    return pick_grid_point(&self->grid, random, &found->point) && sees_in_yard(self, *found, *found);
}

static void check_point_paths(wits_path_finder* finder, const yard* self, wits_random* random) {
    sight_graph graph = {.sees = sees_in_yard, .world = self, .count = 2};
    add_grid_corners(&graph, &self->grid);
    for (const block* one = self->blocks; one < self->blocks + MOST_BLOCKS; one++) {
        for (int i = 0; one->is_on && i < one->count; i++) {
            graph.nodes[graph.count++].point = one->corners[i];
        }
    }
    const wits_mesh* mesh = wits_level_mesh(self->level, 0, NULL);
    check_mesh(mesh);
    for (int i = 0; i < 8; i++) {
        if (pick_open_point(self, random, &graph.nodes[0]) && pick_open_point(self, random, &graph.nodes[1])) {
            check_against_graph(finder, mesh, &graph, 1e-4);
        }
    }
}

static double clearance_in_yard(const yard* self, wits_vec2 point) {
    double least = clearance_between(&self->grid, point, point);
    for (const block* one = self->blocks; one < self->blocks + MOST_BLOCKS; one++) {
        least = cuts_block(one, point, point) ? 0 : least;
        for (int i = 0; one->is_on && i < one->count; i++) {
            least = fmin(least, distance_to_segment(point, one->corners[i], one->corners[(i + 1) % one->count]));
        }
    }
    return least;
}

static void check_agent_paths(wits_path_finder* finder, const yard* self, float radius, wits_random* random) {
    const wits_mesh* mesh = wits_level_mesh(self->level, radius, NULL);
    check_mesh(mesh);
    check_paths_on_mesh(finder, mesh, random, 3);
    for (int i = 0; i < 20; i++) {
        wits_vec3 point =
            at(random_between(random, 0, (float)self->grid.width), random_between(random, 0, (float)self->grid.depth));
        double clearance = clearance_in_yard(self, wits_ground(point));
        assert_true(wits_mesh_nearest_point(mesh, point, 0, &point) ? clearance > radius - 1e-4
                                                                    : clearance < 1.09 * radius + 1e-4);
    }
}

static void try_changing_yards(uint64_t stream, bool has_index) {
    wits_path_finder* finder = wits_path_finder_create(NULL, NULL);
    for (int seed = 0; seed < case_count(120); seed++) {
        wits_random random = wits_random_stream(stream, (uint64_t)seed);
        yard self = {.grid = random_grid(&random)};
        self.level = level_with_random_tiles(&self.grid, &random);
        float radius = random_between(&random, 0.01f, 0.8f);
        for (int change = 0; change <= CHANGES; change++) {
            if (has_index && change == seed % 2) {
                assert_int_equal(wits_level_build_index(self.level, 0, NULL), WITS_OK);
                assert_int_equal(wits_level_build_index(self.level, radius, NULL), WITS_OK);
            }
            check_point_paths(finder, &self, &random);
            check_agent_paths(finder, &self, radius, &random);
            change_some_blocks(&self, &random);
        }
        wits_level_destroy(self.level);
    }
    wits_path_finder_destroy(finder);
}

TEST(paths_are_shortest_before_and_after_every_change) {
    try_changing_yards(1, false);
}

TEST(they_are_with_an_index_too) {
    try_changing_yards(2, true);
}

// Whole cells, as a box, as a turned box, or as a polygon in either winding.
static void add_cell_block(wits_level* level, test_grid* grid, wits_random* random) {
    int x = random_int(random, -2, grid->width);
    int z = random_int(random, -2, grid->depth);
    int width = random_int(random, 1, 5);
    int depth = random_int(random, 1, 3);
    for (int row = wits_maxi(z, 0); row < wits_mini(z + depth, grid->depth); row++) {
        for (int column = wits_maxi(x, 0); column < wits_mini(x + width, grid->width); column++) {
            grid->walls[row * grid->width + column] = true;
        }
    }
    wits_vec2 low = {(float)x, (float)z};
    wits_vec2 high = {(float)(x + width), (float)(z + depth)};
    wits_vec3 middle = wits_lift(wits_scale(wits_add(low, high), 0.5f), 0);
    wits_vec3 left[] = {at(low.x, low.z), at(high.x, low.z), at(high.x, high.z), at(low.x, high.z)};
    wits_vec3 right[] = {left[3], left[2], left[2], left[1], left[0], left[3]};
    wits_shape shapes[] = {wits_box_shape(middle, (float)width, (float)depth),
                           wits_box_shape(middle, (float)depth, (float)width), wits_polygon_shape(left, 4),
                           wits_polygon_shape(right, 6)};
    shapes[1].angle = WITS_PI / 2 * (float)(2 * random_int(random, -2, 2) + 1);
    for (int copies = random_int(random, 1, 2); copies > 0; copies--) {
        assert_int_not_equal(wits_level_add_obstacle(level, shapes[random_int(random, 0, 3)], NULL).generation, 0);
    }
}

TEST(obstacles_that_touch_repeat_overlap_or_stick_out_act_as_the_cells_that_they_cover) {
    wits_path_finder* finder = wits_path_finder_create(NULL, NULL);
    for (int seed = 0; seed < case_count(200); seed++) {
        wits_random random = wits_random_stream(3, (uint64_t)seed);
        test_grid grid = random_grid(&random);
        wits_level* level = level_with_random_tiles(&grid, &random);
        const wits_mesh* mesh = wits_level_mesh(level, 0, NULL);
        for (int i = random_int(&random, 1, 25); i > 0; i--) {
            add_cell_block(level, &grid, &random);
        }
        check_mesh(mesh);
        sight_graph graph = {.sees = sees_on_grid, .world = &grid, .count = 2};
        add_grid_corners(&graph, &grid);
        for (int i = 0; i < 40; i++) {
            if (pick_grid_point(&grid, &random, &graph.nodes[0].point) &&
                pick_grid_point(&grid, &random, &graph.nodes[1].point)) {
                check_against_graph(finder, mesh, &graph, 1e-9);
            }
        }
        wits_level* tiled = wits_level_from_tiles(grid.walls, sizeof(bool), grid.width, grid.depth, NULL, NULL);
        assert_near(area_of(wits_level_mesh(level, 0.3f, NULL)), area_of(wits_level_mesh(tiled, 0.3f, NULL)), 1e-2);
        wits_level_destroy(tiled);
        wits_level_destroy(level);
    }
    wits_path_finder_destroy(finder);
}

static void hash_floor(const wits_vec3* corners, int count, wits_draw_role role, void* context) {
    uint64_t* hash = context;
    *hash = wits_hash_int(*hash, role);
    for (int i = 0; i < count; i++) {
        *hash = wits_hash_float(wits_hash_float(*hash, corners[i].x), corners[i].z);
    }
}

static uint64_t hash_of_mesh(const wits_mesh* mesh) {
    uint64_t hash = 0;
    assert_int_equal(wits_mesh_draw(mesh, &(wits_draw){sizeof(wits_draw), &hash, .polygon = hash_floor}), WITS_OK);
    return hash;
}

TEST(a_mesh_is_the_same_however_its_obstacles_came_to_be_there) {
    for (int seed = 0; seed < case_count(100); seed++) {
        wits_random random = wits_random_stream(4, (uint64_t)seed);
        yard self = {.grid = random_grid(&random)};
        wits_random same = random;
        self.level = level_with_random_tiles(&self.grid, &random);
        wits_level* fresh = level_with_random_tiles(&self.grid, &same);
        const wits_mesh* mesh = wits_level_mesh(self.level, 0.3f, NULL);
        for (int change = 0; change < 2 * CHANGES; change++) {
            change_some_blocks(&self, &random);
        }
        for (uint64_t serial = 1; serial <= self.level->fixtures.added_count; serial++) {
            for (const block* one = self.blocks; one < self.blocks + MOST_BLOCKS; one++) {
                if (one->is_on && self.level->fixtures.by_slot.items[one->id.index].serial == serial) {
                    add_block(fresh, one);
                }
            }
        }
        assert_true(hash_of_mesh(mesh) == hash_of_mesh(wits_level_mesh(fresh, 0.3f, NULL)));
        wits_level_destroy(fresh);
        wits_level_destroy(self.level);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_are_shortest_before_and_after_every_change),
        cmocka_unit_test(they_are_with_an_index_too),
        cmocka_unit_test(obstacles_that_touch_repeat_overlap_or_stick_out_act_as_the_cells_that_they_cover),
        cmocka_unit_test(a_mesh_is_the_same_however_its_obstacles_came_to_be_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
