// Areas with costs and masks.
#include "support/nav/visibility_graph.h"

#include "base/heap.h"

#include <stdlib.h>

enum {
    GAPS = 8, // Between the reference's points on each side of a cell.
    FINE_SIDE = GRID_MOST * GAPS + 1,
};

typedef struct marsh {
    test_grid grid;
    float costs[GRID_MOST * GRID_MOST];
    wits_level* level;
} marsh;

static void add_random_area(marsh* self, wits_random* random) {
    static const float costs[] = {0.25f, 0.5f, 1, 1.5f, 2, 3, 5, 20};
    int x = random_int(random, 0, self->grid.width - 1);
    int z = random_int(random, 0, self->grid.depth - 1);
    int width = random_int(random, 1, 12);
    int depth = random_int(random, 1, 12);
    float cost = costs[random_int(random, 0, WITS_COUNT_OF(costs) - 1)];
    for (int row = z; row < wits_mini(z + depth, self->grid.depth); row++) {
        for (int column = x; column < wits_mini(x + width, self->grid.width); column++) {
            self->costs[row * GRID_MOST + column] = cost;
        }
    }
    wits_shape shape =
        wits_box_shape(at((float)x + (float)width / 2, (float)z + (float)depth / 2), (float)width, (float)depth);
    assert_int_not_equal(wits_level_add_area(self->level, shape, random_int(random, 0, 31), cost, NULL).generation, 0);
}

static double cost_of_cell(const marsh* self, int x, int z) {
    return is_wall_at(&self->grid, x, z) ? INFINITY : self->costs[z * GRID_MOST + x];
}

typedef struct fine_search {
    float costs[FINE_SIDE * FINE_SIDE];
    uint64_t heap[64 * FINE_SIDE * FINE_SIDE];
    int count;
} fine_search;

static void reach_round_cell(fine_search* search, const marsh* self, int from, int x, int z) {
    for (int i = 0; i < (GAPS + 1) * (GAPS + 1); i++) {
        int across = x * GAPS + i % (GAPS + 1);
        int down = z * GAPS + i / (GAPS + 1);
        bool is_node = across % GAPS == 0 || down % GAPS == 0 || (across % GAPS == GAPS / 2 && down % GAPS == GAPS / 2);
        bool is_pinch = across % GAPS == 0 && down % GAPS == 0 && is_pinch_at(&self->grid, across / GAPS, down / GAPS);
        int from_row = from / FINE_SIDE;
        float cost = search->costs[from] +
                     (float)(cost_of_cell(self, x, z) * hypot(across - from % FINE_SIDE, down - from_row) / GAPS);
        if (is_node && !is_pinch && cost < search->costs[down * FINE_SIDE + across]) {
            search->costs[down * FINE_SIDE + across] = cost;
            uint32_t bits = 0;
            memcpy(&bits, &cost, sizeof bits);
            wits_heap_push(search->heap, search->count++, (uint64_t)bits << 32 | (uint64_t)(down * FINE_SIDE + across));
        }
    }
}

static int node_at(wits_vec3 point) {
    return (int)(point.z * GAPS) * FINE_SIDE + (int)(point.x * GAPS);
}

// Dijkstra's search over points on the sides of every cell. It comes within about 0.2% of the cheapest.
static void spread_costs(fine_search* search, const marsh* self, wits_vec3 start) {
    for (int i = 0; i < FINE_SIDE * FINE_SIDE; i++) {
        search->costs[i] = INFINITY;
    }
    search->costs[node_at(start)] = 0;
    search->heap[0] = (uint64_t)node_at(start);
    for (search->count = 1; search->count > 0;) {
        uint64_t key = wits_heap_pop(search->heap, --search->count);
        int node = (int)(uint32_t)key;
        uint32_t bits = 0;
        memcpy(&bits, &search->costs[node], sizeof bits);
        int x = node % FINE_SIDE;
        int z = node / FINE_SIDE;
        for (int i = 0; bits == key >> 32 && i < 4; i++) {
            bool touches = (!(i & 1) || x % GAPS == 0) && (!(i & 2) || z % GAPS == 0);
            if (touches && !is_wall_at(&self->grid, x / GAPS - (i & 1), z / GAPS - i / 2)) {
                reach_round_cell(search, self, node, x / GAPS - (i & 1), z / GAPS - i / 2);
            }
        }
    }
}

// Along the side of two cells, the cheaper counts.
static double cost_by_sampling(const marsh* self, const wits_path* path) {
    double cost = 0;
    for (int i = 1; i < path->point_count; i++) {
        wits_vec2 from = wits_ground(path->points[i - 1]);
        wits_vec2 to = wits_ground(path->points[i]);
        for (int sample = 0; sample < 1000; sample++) {
            wits_vec2 point = wits_point_along(from, to, (sample + 0.5) / 1000);
            double least = INFINITY;
            for (int side = 0; side < 4; side++) {
                least = fmin(least, cost_of_cell(self, (int)floor(point.x + (side & 1 ? 1e-5 : -1e-5)),
                                                 (int)floor(point.z + (side & 2 ? 1e-5 : -1e-5))));
            }
            cost += least * wits_exact_distance(from, to) / 1000;
        }
    }
    return cost;
}

static wits_vec3 random_cell(const marsh* self, wits_random* random) {
    return at((float)random_int(random, 0, self->grid.width - 1) + 0.5f,
              (float)random_int(random, 0, self->grid.depth - 1) + 0.5f);
}

typedef struct excess {
    double total, worst;
    int count;
} excess;

static void compare_from(wits_path_finder* finder, const marsh* self, fine_search* search, wits_random* random,
                         excess* tally) {
    wits_vec3 start = random_cell(self, random);
    if (is_wall_at(&self->grid, (int)start.x, (int)start.z)) {
        return;
    }
    spread_costs(search, self, start);
    for (int i = 0; i < 20; i++) {
        wits_vec3 goal = random_cell(self, random);
        double cheapest = search->costs[node_at(goal)];
        const wits_path* path = wits_find_path(finder, wits_level_mesh(self->level, 0, NULL), start, goal, NULL);
        assert_int_equal(path->status == WITS_PATH_COMPLETE, cheapest < INFINITY);
        if (cheapest > 0 && cheapest < INFINITY) {
            assert_near(cost_by_sampling(self, path) / path->cost, 1, 0.01);
            tally->total += path->cost / cheapest - 1;
            tally->worst = fmax(tally->worst, path->cost / cheapest - 1);
            tally->count++;
        }
    }
}

TEST(paths_across_areas_are_nearly_the_cheapest) {
    wits_path_finder* finder = wits_path_finder_create(NULL, NULL);
    fine_search* search = malloc(sizeof *search);
    excess tally = {0};
    for (int seed = 0; seed < case_count(100); seed++) {
        wits_random random = wits_random_stream(1, (uint64_t)seed);
        marsh self = {.grid = random_grid(&random)};
        self.level = level_with_random_tiles(&self.grid, &random);
        for (int i = 0; i < WITS_COUNT_OF(self.costs); i++) {
            self.costs[i] = 1;
        }
        for (int i = random_int(&random, 1, 8); i > 0; i--) {
            add_random_area(&self, &random);
        }
        check_mesh(wits_level_mesh(self.level, 0, NULL));
        compare_from(finder, &self, search, &random, &tally);
        wits_level_destroy(self.level);
    }
    print_message("%d paths cost %.3f%% more than the reference on average, and %.2f%% at worst\n", tally.count,
                  100 * tally.total / tally.count, 100 * tally.worst);
    assert_true(tally.count > 500);
    assert_between(tally.total / tally.count, -0.005, 0.002);
    assert_between(tally.worst, 0, 0.04);
    free(search);
    wits_path_finder_destroy(finder);
}

typedef struct ford {
    wits_level* level;
    wits_path_finder* finder;
    wits_fixture_id river;
} ford;

// A field 20 by 10, with a river of area 1 from x = 8 to 12 that leaves a dry strip above z = 9.
static ford open_ford(float cost) {
    wits_shape field = wits_box_shape(at(10, 5), 20, 10);
    ford self = {wits_level_from_shapes(&field, 1, NULL, NULL), wits_path_finder_create(NULL, NULL), {0}};
    self.river = wits_level_add_area(self.level, wits_box_shape(at(10, 0), 4, 18), 1, cost, NULL);
    return self;
}

static void close_ford(ford self) {
    wits_path_finder_destroy(self.finder);
    wits_level_destroy(self.level);
}

static const wits_path* cross(ford self, const wits_area_rules* rules, wits_vec3 start, wits_vec3 goal) {
    return wits_find_path(self.finder, wits_level_mesh_for(self.level, 0.4f, rules, NULL), start, goal, NULL);
}

TEST(a_path_bends_at_a_border_as_light_does) {
    ford self = open_ford(1.5f);
    const wits_path* path = cross(self, NULL, at(1, 1), at(19, 7));
    assert_int_equal(path->point_count, 4);
    double sines[3];
    for (int i = 0; i < 3; i++) {
        wits_offset leg = wits_offset_to(wits_ground(path->points[i]), wits_ground(path->points[i + 1]));
        sines[i] = leg.z / wits_offset_length(leg);
    }
    assert_near(sines[0], 1.5 * sines[1], 0.005);
    assert_near(sines[2], 1.5 * sines[1], 0.005);
    path = cross(self, NULL, at(1, 2.3f), at(19, 2.3f));
    assert_int_equal(path->point_count, 2);
    assert_near(path->cost, 20, 1e-4);
    close_ford(self);
}

TEST(each_kind_of_agent_has_its_own_costs_and_mask) {
    ford self = open_ford(10);
    double round = 2 * hypot(7, 8) + 4;
    assert_near(cross(self, NULL, at(1, 1), at(19, 1))->length, round, 1e-3);
    wits_area_rules rules;
    wits_area_rules_init(&rules);
    rules.costs[1] = 0.1f;
    assert_near(cross(self, &rules, at(1, 1), at(19, 1))->length, 18, 1e-3);
    rules.mask = 1;
    assert_near(cross(self, &rules, at(1, 1), at(19, 1))->length, round, 1e-3);
    assert_int_equal(wits_level_move(self.level, self.river, at(10, 5), 0, NULL), WITS_OK);
    const wits_path* path = cross(self, &rules, at(1, 1), at(19, 1));
    assert_int_equal(path->status, WITS_PATH_PARTIAL);
    assert_near(path->points[path->point_count - 1].x, 8, 1e-4);
    assert_false(wits_mesh_can_reach(wits_level_mesh_for(self.level, 0.4f, &rules, NULL), at(1, 1), at(19, 1)));
    assert_true(wits_mesh_can_reach(wits_level_mesh(self.level, 0.4f, NULL), at(1, 1), at(19, 1)));
    close_ford(self);
}

TEST(a_boat_keeps_to_the_water) {
    ford self = open_ford(1);
    wits_area_rules boat;
    wits_area_rules_init(&boat);
    boat.mask = 1U << 1;
    assert_int_equal(cross(self, &boat, at(9, 1), at(11, 8))->status, WITS_PATH_COMPLETE);
    assert_int_equal(cross(self, &boat, at(1, 1), at(11, 8))->status, WITS_PATH_START_OFF_MESH);
    assert_int_equal(wits_level_remove(self.level, self.river, NULL), WITS_OK);
    assert_near(area_of(wits_level_mesh_for(self.level, 0.4f, &boat, NULL)), 0, 0);
    close_ford(self);
}

TEST(bad_areas_and_rules_are_refused) {
    ford self = open_ford(1);
    wits_error error;
    wits_shape disc = wits_disc_shape(at(3, 3), 1);
    assert_int_equal(wits_level_add_area(self.level, disc, WITS_MAX_AREAS, 1, &error).generation, 0);
    assert_contains(error.message, "from 0 to 31");
    assert_int_equal(wits_level_add_area(self.level, disc, 1, NAN, &error).generation, 0);
    assert_contains(error.message, "cost");
    wits_area_rules rules;
    wits_area_rules_init(&rules);
    rules.costs[7] = 0;
    assert_null(wits_level_mesh_for(self.level, 0.4f, &rules, &error));
    assert_contains(error.message, "cost");
    assert_null(wits_level_mesh_for(self.level, 0.4f, &(wits_area_rules){0}, &error));
    assert_contains(error.message, "wits_area_rules_init");
    close_ford(self);
}

static wits_shape random_bar(wits_random* random) {
    float x = random_between(random, 0, 20);
    wits_shape bar = wits_box_shape(at(x, random_between(random, 0, 10)), 5, 1);
    bar.angle = random_between(random, 0, 3);
    return bar;
}

static void check_legs_are_clear(const wits_mesh* mesh, const wits_path* path) {
    for (const wits_vec3* point = path->points; point + 1 < path->points + path->point_count; point++) {
        wits_mesh_hit hit;
        assert_true(wits_mesh_raycast(mesh, point[0], point[1], &hit));
        assert_near(hit.distance, wits_distance(wits_ground(point[0]), wits_ground(point[1])), 1e-3);
    }
}

TEST(a_path_along_a_wall_that_borders_cross_stays_clear_of_it) {
    for (int seed = 0; seed < case_count(100); seed++) {
        wits_random random = wits_random_stream(2, (uint64_t)seed);
        ford self = open_ford(1.5f);
        for (int i = 0; i < 5; i++) {
            wits_level_add_obstacle(self.level, random_bar(&random), NULL);
            wits_level_add_area(self.level, random_bar(&random), 1, 2, NULL);
        }
        for (int z = 1; z < 10; z++) {
            check_legs_are_clear(wits_level_mesh(self.level, 0.4f, NULL),
                                 cross(self, NULL, at(1, (float)z), at(19, 5)));
        }
        close_ford(self);
    }
}

static wits_vec3 in_field(wits_random* random) {
    float x = random_between(random, 1, 99);
    return at(x, random_between(random, 1, 99));
}

// The best way across a strip is nearly square with it, wherever along it the ends are.
TEST(a_path_across_strips_of_very_dear_ground_costs_the_same_both_ways) {
    wits_path_finder* finder = wits_path_finder_create(NULL, NULL);
    wits_shape field = wits_box_shape(at(50, 50), 100, 100);
    int far_count = 0;
    for (int seed = 0; seed < case_count(60); seed++) {
        wits_random random = wits_random_stream(7, (uint64_t)seed);
        wits_level* level = wits_level_from_shapes(&field, 1, NULL, NULL);
        for (int i = 0; i < 3; i++) {
            wits_shape strip =
                wits_box_shape(in_field(&random), random_between(&random, 20, 90), random_between(&random, 2, 5));
            strip.angle = random_between(&random, 0, 3);
            wits_level_add_area(level, strip, 1, seed % 2 ? 10 : 50, NULL);
        }
        const wits_mesh* mesh = wits_level_mesh(level, 0.4f, NULL);
        for (int i = 0; i < 20; i++) {
            wits_vec3 ends[2];
            ends[0] = in_field(&random);
            ends[1] = in_field(&random);
            double there = wits_find_path(finder, mesh, ends[0], ends[1], NULL)->cost;
            double back = wits_find_path(finder, mesh, ends[1], ends[0], NULL)->cost;
            assert_near(there / back, 1, 0.1);
            far_count += fabs(there / back - 1) > 0.04;
        }
        wits_level_destroy(level);
    }
    assert_between(far_count, 0, case_count(60) * 20 / 5000.0);
    wits_path_finder_destroy(finder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_across_areas_are_nearly_the_cheapest),
        cmocka_unit_test(a_path_bends_at_a_border_as_light_does),
        cmocka_unit_test(each_kind_of_agent_has_its_own_costs_and_mask),
        cmocka_unit_test(a_boat_keeps_to_the_water),
        cmocka_unit_test(bad_areas_and_rules_are_refused),
        cmocka_unit_test(a_path_along_a_wall_that_borders_cross_stays_clear_of_it),
        cmocka_unit_test(a_path_across_strips_of_very_dear_ground_costs_the_same_both_ways),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
