#include "support/support.h"

#include "base/random.h"
#include "spatial/nearest.h"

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
        assert_true(wits_cells_sort(&cells, &allocator, points, POINT_COUNT, (wits_vec2){0.4f, 1.5f}));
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

static int nearest_by_trying_all(const wits_point_set* set, wits_vec2 place, int except) {
    wits_nearest best = WITS_NONE_NEAREST;
    for (int i = 0; i < set->points.count; i++) {
        float squared = wits_distance_squared(set->points.items[i], place);
        best = i != except && squared < best.distance_squared ? (wits_nearest){i, squared} : best;
    }
    return best.label;
}

TEST(the_nearest_point_is_the_one_that_trying_all_finds) {
    wits_allocator allocator = wits_allocator_or_default(NULL);
    wits_point_set set = {0};
    for (int seed = 0; seed < 400; seed++) {
        wits_random random = wits_random_stream(2, (uint64_t)seed);
        int count = (int)wits_random_below(&random, seed % 3 ? POINT_COUNT : 4);
        wits_point_set_clear(&set);
        for (int i = 0; i < count; i++) {
            assert_true(wits_point_set_add(&set, &allocator, scatter(&random, seed), i));
        }
        assert_true(wits_point_set_sort(&set, &allocator));
        for (int query = 0; query < 40; query++) {
            wits_vec2 place = scatter(&random, query);
            int wanted = nearest_by_trying_all(&set, place, query);
            assert_int_equal(wits_point_set_nearest(&set, place, query, WITS_NONE_NEAREST).label, wanted);
            if (count > 0 && count - 1 != query) {
                wits_nearest known = {count - 1, wits_distance_squared(set.points.items[count - 1], place)};
                assert_int_equal(wits_point_set_nearest(&set, place, query, known).label, wanted);
            }
        }
    }
    wits_point_set_release(&set, &allocator);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(runs_hold_every_near_point_once),
        cmocka_unit_test(the_nearest_point_is_the_one_that_trying_all_finds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
