// The uniform grid and nearest-neighbour queries, against brute force.
#include "support/support.h"

#include "base/random.h"
#include "spatial/cells.h"
#include "spatial/tree.h"

enum {
    POINT_COUNT = 300
};

// Square, thin, all on one point, or two groups far apart. Whole coordinates make ties.
static wits_vec2 scatter(wits_random* random, int shape) {
    wits_vec2 point = {(float)wits_random_below(random, 40), (float)wits_random_below(random, 40)};
    float far = 90000 * (float)wits_random_below(random, 2);
    const wits_vec2 shapes[] = {point, {point.x * 30, 0}, {5, 5}, {point.x - far, point.z + far}};
    return shapes[shape % WITS_COUNT_OF(shapes)];
}

TEST(runs_hold_every_near_point_once) {
    wits_allocator allocator = wits_allocator_or_default(NULL);
    wits_cells cells = {0};
    for (int seed = 0; seed < 200; seed++) {
        wits_random random = wits_random_stream(1, (uint64_t)seed);
        wits_vec2 points[POINT_COUNT];
        for (int i = 0; i < POINT_COUNT; i++) {
            points[i] = i % 7 ? scatter(&random, seed) : WITS_NOWHERE;
        }
        assert_true(wits_cells_sort(&cells, &allocator, NULL, points, POINT_COUNT, (wits_vec2){0.4f, 1.5f}));
        wits_vec2 centre = scatter(&random, seed);
        float reach = 50 * wits_random_unit(&random) * wits_random_unit(&random);
        int times_seen[POINT_COUNT] = {0};
        for (wits_runs runs = wits_cells_around(&cells, centre, reach); wits_runs_next(&cells, &runs);) {
            for (int i = runs.begin; i < runs.end; i++) {
                times_seen[cells.order.items[i]]++;
            }
        }
        for (int i = 0; i < POINT_COUNT; i++) {
            assert_in_range(times_seen[i], wits_distance(points[i], centre) < reach, i % 7 != 0);
        }
    }
    wits_cells_release(&cells, &allocator);
}

TEST(threads_give_the_same_order) {
    static wits_vec2 points[50000];
    wits_allocator allocator = wits_allocator_or_default(NULL);
    wits_workers* workers = make_workers(5);
    wits_cells alone = {0};
    wits_cells spread = {0};
    for (int seed = 0; seed < 8; seed++) {
        wits_random random = wits_random_stream(3, (uint64_t)seed);
        for (int i = 0; i < WITS_COUNT_OF(points); i++) {
            points[i] = i % 7 ? scatter(&random, seed) : WITS_NOWHERE;
        }
        wits_vec2 cell = {seed < 4 ? 0.4f : 0, 1.5f};
        assert_true(wits_cells_sort(&alone, &allocator, NULL, points, WITS_COUNT_OF(points), cell));
        assert_true(wits_cells_sort(&spread, &allocator, workers, points, WITS_COUNT_OF(points), cell));
        assert_memory_equal(alone.order.items, spread.order.items, sizeof(int) * WITS_COUNT_OF(points));
        assert_memory_equal(alone.starts.items, spread.starts.items,
                            sizeof(int) * (size_t)(alone.columns * alone.rows + 1));
    }
    wits_cells_release(&alone, &allocator);
    wits_cells_release(&spread, &allocator);
    wits_workers_destroy(workers);
}

static wits_nearest nearest_by_trying_all(const wits_vec3* points, int count, wits_vec3 place, int except) {
    wits_nearest best = {-1, INFINITY, INFINITY};
    for (int i = 0; i < count; i++) {
        float squared = i != except ? wits_distance_squared_3d(points[i], place) : INFINITY;
        best.next_squared = wits_minf(best.next_squared, squared);
        best = squared < best.distance_squared ? (wits_nearest){i, squared, best.distance_squared} : best;
    }
    return best;
}

TEST(the_nearest_point_is_the_one_that_trying_all_finds) {
    wits_allocator allocator = wits_allocator_or_default(NULL);
    wits_point_tree tree = {0};
    for (int seed = 0; seed < 400; seed++) {
        wits_random random = wits_random_stream(2, (uint64_t)seed);
        int count = (int)wits_random_below(&random, seed % 3 ? POINT_COUNT : 4);
        wits_vec3 points[POINT_COUNT];
        wits_point_tree_clear(&tree);
        for (int i = 0; i < count; i++) {
            points[i] = wits_lift(scatter(&random, seed), (float)(i % 3));
            assert_true(WITS_PUSH(&allocator, tree.members, (wits_member){points[i], i}));
        }
        assert_true(wits_point_tree_build(&tree, &allocator));
        for (int query = 0; query < 40; query++) {
            wits_vec3 place = wits_lift(scatter(&random, query), (float)(query % 4));
            wits_nearest wanted = nearest_by_trying_all(points, count, place, query);
            wits_nearest found = WITS_NO_NEAREST;
            wits_point_tree_nearest(&tree, place, query, &found);
            assert_memory_equal(&found, &wanted, sizeof found);
        }
    }
    wits_point_tree_release(&tree, &allocator);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(runs_hold_every_near_point_once),
        cmocka_unit_test(threads_give_the_same_order),
        cmocka_unit_test(the_nearest_point_is_the_one_that_trying_all_finds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
