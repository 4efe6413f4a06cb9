// Agents get past each other in tight places, where pushing alone would wedge them or go on for ever.
#include "support/crowd/crowd_trial.h"
#include "support/support.h"

#include "base/maths.h"
#include "base/random.h"
#include "crowd/crowd.h"

static trial trial_in(const char* const* rows, int depth) {
    return (trial){.width = (int)strlen(rows[0]), .depth = depth, .rows = rows, .radius = 0.4f, .speed = 3.5f};
}

TEST(an_agent_that_swerves_behind_a_corner_does_not_go_back_to_the_last_corner) {
    const char* const rows[] = {
        "..........", //
        "..........", //
        "..........", //
        "###.......", //
        "....#.....", //
        "..........",
    };
    for (int hz = 30; hz <= 120; hz *= 2) {
        trial setup = trial_in(rows, WITS_COUNT_OF(rows));
        setup.hz = hz;
        add_idler(&setup, 3.5, 2.5);
        add_trip(&setup, 9.5, 5.5, 1.5, 1.5);
        outcome result = run_trial(&setup, 20);
        assert_all_arrive(result, 5, 0.15);
    }
}

TEST(an_agent_at_rest_in_a_narrow_corner_walks_out_of_it_and_back) {
    const char* const rows[] = {
        "....####", //
        "......##", //
        "....#.##", //
        "#####.##", //
        "###.....", //
        "###.....",
    };
    trial setup = trial_in(rows, WITS_COUNT_OF(rows));
    add_idler(&setup, 5.5, 1.5);
    add_trip(&setup, 0.5, 1.5, 7.5, 5.5);
    outcome result = run_trial(&setup, 30);
    assert_all_arrive(result, 8, 0.15);
    assert_int_equal(result.stuck_count, 0);
}

TEST(a_large_and_a_small_one_do_not_wedge_in_a_corner) {
    const char* const rows[] = {
        "......#...", //
        "..........", //
        "..#.......", //
        "......#...", //
        "..........", //
        ".......#..", //
        "...#......", //
        "..........", //
        "..........", //
        "...##.....",
    };
    trial setup = trial_in(rows, WITS_COUNT_OF(rows));
    add_trip(&setup, 8.5, 1.5, 4.5, 4.5);
    add_trip(&setup, 5.5, 4.5, 8.5, 1.5);
    setup.trips[0].radius = 0.9f;
    outcome result = run_trial(&setup, 30);
    assert_all_arrive(result, 12, 0.3);
}

static const char* const dead_end[] = {
    "...#########", //
    "............", //
    "...#########",
};

TEST(two_in_the_wrong_order_in_a_dead_end_come_out_and_change_places) {
    trial setup = trial_in(dead_end, WITS_COUNT_OF(dead_end));
    add_idler(&setup, 6.5, 1.5);
    add_trip(&setup, 0.5, 1.5, 9.5, 1.5);
    outcome metres = run_trial(&setup, 60);
    assert_all_arrive(metres, 10, 0.15);
    assert_between(metres.walked, 9, 45);
    assert_int_equal(metres.arrivals, 1);
    setup.unit = 32;
    assert_near(run_trial(&setup, 60).walked, metres.walked, 0);
}

TEST(an_agent_at_rest_is_not_pushed_the_length_of_a_corridor) {
    const char* const rows[] = {
        "##########.###################", //
        "..............................", //
        "##############################",
    };
    trial setup = trial_in(rows, WITS_COUNT_OF(rows));
    add_idler(&setup, 5.5, 1.5);
    add_trip(&setup, 0.5, 1.5, 29.5, 1.5);
    outcome result = run_trial(&setup, 60);
    assert_all_arrive(result, 12, 0.15);
    assert_between(result.walked, 29, 45);
}

TEST(where_two_cannot_pass_they_say_that_they_are_stuck) {
    const char* const rows[] = {"........"};
    trial setup = trial_in(rows, WITS_COUNT_OF(rows));
    add_trip(&setup, 0.5, 0.5, 7.5, 0.5);
    add_trip(&setup, 6.5, 0.5, 0.5, 0.5);
    outcome result = run_trial(&setup, 30);
    assert_true(result.seconds == INFINITY);
    assert_true(result.stuck_count >= 2);
    assert_between(result.overlap, 0, 0.08);
}

TEST(agents_circling_a_cluster_stop_when_their_goals_are_cleared) {
    wits_level* level = make_level(40, 20, NULL, 1);
    wits_crowd* crowd = wits_crowd_create(level, NULL, NULL);
    wits_agent_id agents[30];
    for (int i = 0; i < WITS_COUNT_OF(agents); i++) {
        int row = i / 6;
        agents[i] = wits_crowd_add(crowd, (wits_vec3){(float)(3 + 2 * (i % 6)), 0, (float)(6 + 2 * row)}, NULL, NULL);
        wits_crowd_set_goal(crowd, agents[i], (wits_vec3){25, 0, 10});
    }
    int rounding_count = 0;
    for (int tick = 0; tick < 600 && rounding_count < 4; tick++) {
        assert_int_equal(wits_crowd_step(crowd, WITS_SECOND / 30, NULL), WITS_OK);
        rounding_count = 0;
        for (int i = 0; i < WITS_COUNT_OF(agents); i++) {
            rounding_count += crowd->agents[i].detour == WITS_DETOUR_CIRCLES;
        }
    }
    assert_true(rounding_count >= 4);
    wits_vec2 before[WITS_COUNT_OF(agents)];
    for (int i = 0; i < WITS_COUNT_OF(agents); i++) {
        wits_crowd_clear_goal(crowd, agents[i]);
        before[i] = wits_ground(wits_crowd_position(crowd, agents[i]));
    }
    for (int tick = 0; tick < 300; tick++) {
        assert_int_equal(wits_crowd_step(crowd, WITS_SECOND / 30, NULL), WITS_OK);
    }
    for (int i = 0; i < WITS_COUNT_OF(agents); i++) {
        assert_between(wits_distance(wits_ground(wits_crowd_position(crowd, agents[i])), before[i]), 0, 0.8);
    }
    wits_crowd_destroy(crowd);
    wits_level_destroy(level);
}

enum {
    SIDE = 10,
};

// The middle of a cell that is not yet taken, and that can be reached from the middle of the level.
static wits_vec3 take_cell(const wits_mesh* mesh, wits_path_finder* finder, bool* taken, wits_random* random) {
    for (;;) {
        int cell = (int)wits_random_below(random, SIDE * SIDE);
        int row = cell / SIDE;
        wits_vec3 point = {(float)(cell % SIDE) + 0.5f, 0, (float)row + 0.5f};
        wits_vec3 nearest;
        if (!taken[cell] && wits_mesh_nearest_point(mesh, point, 0, &nearest) &&
            wits_find_path(finder, mesh, (wits_vec3){0.5f * SIDE, 0, 0.5f * SIDE}, point, NULL)->status ==
                WITS_PATH_COMPLETE) {
            taken[cell] = true;
            return point;
        }
    }
}

// A fifth of the cells are walls, but for a room in the middle where any two can pass.
static outcome run_random_scene(uint64_t seed, int agent_count) {
    wits_random random = wits_random_stream(seed, (uint64_t)agent_count);
    char cells[SIDE][SIDE + 1] = {{0}};
    const char* rows[SIDE];
    for (int z = 0; z < SIDE; z++) {
        rows[z] = cells[z];
        for (int x = 0; x < SIDE; x++) {
            bool is_in_room = x >= 4 && x <= 6 && z >= 4 && z <= 6;
            cells[z][x] = !is_in_room && wits_random_below(&random, 5) == 0 ? '#' : '.';
        }
    }
    trial setup = trial_in(rows, SIDE);
    wits_level* level = make_trial_level(&setup);
    const wits_mesh* mesh = wits_level_mesh(level, setup.radius, NULL);
    wits_path_finder* finder = wits_path_finder_create(NULL, NULL);
    bool starts[SIDE * SIDE] = {false};
    bool goals[SIDE * SIDE] = {false};
    for (int i = 0; i < agent_count; i++) {
        wits_vec3 start = take_cell(mesh, finder, starts, &random);
        wits_vec3 goal = take_cell(mesh, finder, goals, &random);
        add_trip(&setup, start.x, start.z, goal.x, goal.z);
    }
    wits_path_finder_destroy(finder);
    wits_level_destroy(level);
    return run_trial(&setup, 90);
}

TEST(all_arrive_in_random_small_scenes) {
    for (uint64_t seed = 0; seed < 900; seed++) {
        outcome result = run_random_scene(seed, 2 << seed % 3);
        if (!result.is_at_rest || result.miss > 0.2) {
            print_error("in scene %d\n", (int)seed);
        }
        assert_all_arrive(result, 60, 0.2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_agent_that_swerves_behind_a_corner_does_not_go_back_to_the_last_corner),
        cmocka_unit_test(an_agent_at_rest_in_a_narrow_corner_walks_out_of_it_and_back),
        cmocka_unit_test(a_large_and_a_small_one_do_not_wedge_in_a_corner),
        cmocka_unit_test(two_in_the_wrong_order_in_a_dead_end_come_out_and_change_places),
        cmocka_unit_test(an_agent_at_rest_is_not_pushed_the_length_of_a_corridor),
        cmocka_unit_test(where_two_cannot_pass_they_say_that_they_are_stuck),
        cmocka_unit_test(agents_circling_a_cluster_stop_when_their_goals_are_cleared),
        cmocka_unit_test(all_arrive_in_random_small_scenes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
