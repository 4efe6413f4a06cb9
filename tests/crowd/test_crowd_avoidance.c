// Agents get past each other: all arrive, come to rest, and keep clear of walls and of each other.
#include "support/crowd/crowd_trial.h"
#include "support/support.h"

#include "base/maths.h"
#include "base/random.h"

static void add_circle(trial* setup, int count, double radius, double centre) {
    for (int i = 0; i < count; i++) {
        double x = radius * cos(2.0 * WITS_PI * i / count);
        double z = radius * sin(2.0 * WITS_PI * i / count);
        add_trip(setup, centre + x, centre + z, centre - x, centre - z);
    }
}

// Two blocks of agents change sides.
static void add_two_sides(trial* setup, int columns, int rows) {
    for (int i = 0; i < 2 * columns * rows; i++) {
        int side = i % 2 ? 1 : -1;
        int column = i / 2 % columns;
        int row = i / 2 / columns;
        double z = setup->depth / 2.0 - rows + 1 + 2 * row;
        double middle = setup->width / 2.0;
        add_trip(setup, middle + side * (8 + 2 * column), z, middle - side * (middle - 3 - 2 * column), z);
    }
}

TEST(two_exactly_head_on_pass_without_touching) {
    trial setup = {.width = 20, .depth = 20, .radius = 0.5f, .speed = 3.5f};
    add_trip(&setup, 5, 10, 15, 10);
    add_trip(&setup, 15, 10, 5, 10);
    outcome result = run_trial(&setup, 10);
    assert_all_arrive(result, 4, 0.1);
    assert_between(result.overlap, 0, 0.01);
    assert_between(result.walked, 20, 21);
}

TEST(eight_on_a_circle_pass) {
    trial setup = {.width = 20, .depth = 20, .radius = 0.5f, .speed = 2};
    add_circle(&setup, 8, 6, 10);
    outcome result = run_trial(&setup, 20);
    assert_all_arrive(result, 10, 0.2);
    assert_int_equal(result.arrivals, 8);
    assert_between(result.shaking, 0, 0.01);
}

TEST(mixed_sizes_pass) {
    trial setup = {.width = 60, .depth = 60, .speed = 2};
    add_circle(&setup, 40, 25, 30);
    for (int i = 0; i < setup.trip_count; i++) {
        setup.trips[i].radius = (const float[]){0.25f, 0.5f, 1.5f}[i % 3];
    }
    outcome result = run_trial(&setup, 80);
    assert_all_arrive(result, 60, 0.4);
}

static bool bridge_of_three(int x, int z) {
    return x >= 20 && x < 30 && (z < 6 || z > 8);
}

static bool bridge_of_one(int x, int z) {
    return x >= 20 && x < 30 && z != 7;
}

TEST(twenty_against_twenty_cross_a_bridge_in_any_unit) {
    trial setup = {.width = 50, .depth = 15, .is_wall = bridge_of_three, .radius = 0.5f, .speed = 2};
    add_two_sides(&setup, 4, 5);
    outcome metres = run_trial(&setup, 80);
    assert_all_arrive(metres, 55, 0.2);
    setup.unit = 32;
    outcome pixels = run_trial(&setup, 80);
    assert_near(pixels.seconds, metres.seconds, 0);
    assert_near(pixels.walked, metres.walked, 0);
}

static bool door_of_three(int x, int z) {
    return x == 40 && (z < 39 || z >= 42);
}

static trial hundred_each_way(void) {
    trial setup = {.width = 81, .depth = 81, .is_wall = door_of_three, .radius = 0.5f, .speed = 2};
    for (int i = 0; i < 200; i++) {
        int way = i < 100 ? -1 : 1;
        int row = i % 100 / 10;
        add_trip(&setup, 40.5 + way * (6 + 2 * row), 31.5 + 2 * (i % 10), 40.5 - way * (24 - 2 * row),
                 31.5 + 2 * (i % 10));
    }
    return setup;
}

TEST(a_hundred_each_way_clear_a_doorway_calmly_at_any_rate) {
    trial setup = hundred_each_way();
    for (setup.hz = 10; setup.hz <= 30; setup.hz += 20) {
        outcome result = run_trial(&setup, 200);
        assert_all_arrive(result, 150, 0.3);
        assert_between(result.spinning, 0, 5);
        assert_between(result.shaking, 0, 0.06);
    }
}

TEST(a_doorway_clears_with_sizes_speeds_and_priorities_mixed) {
    trial setup = hundred_each_way();
    for (int i = 0; i < setup.trip_count; i++) {
        setup.trips[i].radius = (float[]){0.25f, 0.4f, 0.5f, 0.75f}[i * 7 % 4];
        setup.trips[i].speed = 1 + 0.25f * (float)(i * 5 % 13);
        setup.trips[i].priority = 1 + i * 37 % 99;
    }
    outcome result = run_trial(&setup, 300);
    assert_all_arrive(result, 240, 0.3);
}

TEST(agents_take_turns_where_only_one_fits) {
    trial setup = {.width = 50, .depth = 15, .is_wall = bridge_of_one, .radius = 0.4f, .speed = 2};
    add_two_sides(&setup, 4, 5);
    outcome result = run_trial(&setup, 120);
    assert_all_arrive(result, 90, 0.2);
}

static bool door_of_two(int x, int z) {
    return x == 10 && z != 5 && z != 6;
}

TEST(idlers_in_a_door_step_aside_and_go_back) {
    trial setup = {.width = 21, .depth = 12, .is_wall = door_of_two, .radius = 0.45f, .speed = 2};
    add_trip(&setup, 3, 6, 18, 6);
    add_idler(&setup, 10.5, 5.5);
    add_idler(&setup, 10.5, 6.5);
    outcome result = run_trial(&setup, 30);
    assert_all_arrive(result, 12, 0.15);
    assert_int_equal(result.arrivals, 1);
}

static bool dead_end(int x, int z) {
    return x >= 10 && z != 5;
}

TEST(an_agent_with_the_right_of_way_lets_a_cornered_one_out) {
    trial setup = {.width = 15, .depth = 11, .is_wall = dead_end, .radius = 0.4f, .speed = 2};
    add_trip(&setup, 12, 5.5, 14.5, 5.5);
    add_trip(&setup, 14, 5.5, 1, 1);
    outcome result = run_trial(&setup, 40);
    assert_all_arrive(result, 20, 0.15);
}

TEST(thirty_sent_to_one_point_come_to_rest_around_it) {
    trial setup = {.width = 34, .depth = 20, .radius = 0.5f, .speed = 2};
    for (int z = 5; z < 17; z += 2) {
        for (int x = 3; x < 13; x += 2) {
            add_trip(&setup, x, z, 24, 10);
        }
    }
    outcome result = run_trial(&setup, 40);
    assert_all_arrive(result, 25, 4.5);
    assert_int_equal(result.arrivals, 30);
}

TEST(ten_placed_on_one_point_separate) {
    trial setup = {.width = 20, .depth = 20, .radius = 0.5f, .speed = 2, .grace = 3};
    for (int i = 0; i < 10; i++) {
        add_idler(&setup, 10, 10);
    }
    outcome result = run_trial(&setup, 40);
    assert_all_arrive(result, 1, 4);
}

static bool posts(int x, int z) {
    return x % 6 >= 4 && z % 6 >= 3;
}

// Every other cell, so that each goal has room whoever is there first.
static int shuffled_floor(wits_vec2* cells, int side, wits_random* random) {
    int count = 0;
    for (int z = 0; z < side; z += 2) {
        for (int x = 0; x < side; x += 2) {
            if (!posts(x, z)) {
                int other = (int)wits_random_below(random, (uint64_t)count + 1);
                cells[count++] = cells[other];
                cells[other] = (wits_vec2){(float)x + 0.5f, (float)z + 0.5f};
            }
        }
    }
    return count;
}

TEST(random_trips_among_posts_all_end) {
    for (uint64_t seed = 0; seed < 6; seed++) {
        trial setup = {
            .width = 36, .depth = 36, .is_wall = posts, .radius = 0.4f, .speed = 4, .hz = seed % 2 ? 60 : 20};
        wits_random random = wits_random_stream(3, seed);
        wits_vec2 starts[18 * 18] = {{0}};
        wits_vec2 goals[18 * 18] = {{0}};
        assert_true(shuffled_floor(starts, 36, &random) >= 150 && shuffled_floor(goals, 36, &random) >= 150);
        for (int i = 0; i < 150; i++) {
            add_trip(&setup, starts[i].x, starts[i].z, goals[i].x, goals[i].z);
        }
        outcome result = run_trial(&setup, 60);
        assert_all_arrive(result, 35, 0.2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_exactly_head_on_pass_without_touching),
        cmocka_unit_test(eight_on_a_circle_pass),
        cmocka_unit_test(mixed_sizes_pass),
        cmocka_unit_test(twenty_against_twenty_cross_a_bridge_in_any_unit),
        cmocka_unit_test(a_hundred_each_way_clear_a_doorway_calmly_at_any_rate),
        cmocka_unit_test(a_doorway_clears_with_sizes_speeds_and_priorities_mixed),
        cmocka_unit_test(agents_take_turns_where_only_one_fits),
        cmocka_unit_test(idlers_in_a_door_step_aside_and_go_back),
        cmocka_unit_test(an_agent_with_the_right_of_way_lets_a_cornered_one_out),
        cmocka_unit_test(thirty_sent_to_one_point_come_to_rest_around_it),
        cmocka_unit_test(ten_placed_on_one_point_separate),
        cmocka_unit_test(random_trips_among_posts_all_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
