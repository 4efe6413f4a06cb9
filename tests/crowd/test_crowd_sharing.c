// Agents with one goal share a search.
#include "support/crowd/crowd_trial.h"
#include "support/nav/grids.h"

#include "crowd/crowd.h"
#include "nav/path/path_finder.h"

#include <stdlib.h>

enum {
    STARTS = 40
};

static int check_rally(wits_multi_start* rally, wits_path_finder* finder, const wits_mesh* mesh, wits_random* random) {
    wits_location goal;
    if (!awkward_location(mesh, random, &goal)) {
        return 0;
    }
    rally->starts.count = 0;
    for (int i = 0; i < STARTS; i++) {
        wits_location start;
        awkward_location(mesh, random, &start);
        start = wits_location_island(mesh, start) == wits_location_island(mesh, goal) ? start : goal;
        assert_true(WITS_PUSH(rally->search.allocator, rally->starts, (wits_search_start){.at = start}));
    }
    assert_true(wits_multi_start_run(rally, mesh, goal, random_int(random, 0, 2000)));
    int count = 0;
    for (int i = 0; i < STARTS; i++) {
        wits_mesh_path shared;
        wits_mesh_path alone;
        if (wits_multi_start_has_path(rally, i)) {
            assert_int_equal(wits_find_mesh_path_from_multi_start(finder, rally, i, WITS_ANY_WORK, &shared), WITS_OK);
            assert_int_equal(wits_find_mesh_path(finder, mesh, rally->starts.items[i].at, goal, WITS_ANY_WORK, &alone),
                             WITS_OK);
            assert_near(shared.length, alone.length, 1e-4);
            count++;
        }
    }
    return count;
}

TEST(a_shared_search_gives_each_start_its_shortest_way) {
    wits_allocator allocator = wits_allocator_or_default(NULL);
    wits_multi_start rally = {.search.allocator = &allocator};
    wits_path_finder* finder = wits_path_finder_create(NULL, NULL);
    int count = 0;
    for (int seed = 0; seed < case_count(600); seed++) {
        wits_random random = wits_random_stream(7, (uint64_t)seed);
        test_grid grid = random_grid(&random);
        wits_level* level = level_with_random_tiles(&grid, &random);
        for (int i = 0; i < seed % 4; i++) {
            wits_vec3 middle =
                at(random_between(&random, 0, (float)grid.width), random_between(&random, 0, (float)grid.depth));
            wits_level_add_obstacle(level, wits_disc_shape(middle, 0.7f), NULL);
        }
        count += check_rally(&rally, finder, wits_level_mesh(level, seed % 3 ? 0.3f : 0, NULL), &random);
        wits_level_destroy(level);
    }
    assert_true(count > case_count(600) * STARTS / 2);
    wits_path_finder_destroy(finder);
    wits_multi_start_release(&rally);
}

// Pillars all over, and a cell in the far corner that is sealed off.
static bool pillars_and_a_cell(int x, int z) {
    bool is_round_cell = abs(x - 120) <= 2 && abs(z - 120) <= 2;
    return is_round_cell ? abs(x - 120) == 2 || abs(z - 120) == 2 : (x * 7 + z * 3) % 9 < 2 && z % 5 == 4 && x > 40;
}

static wits_crowd* gather_two_hundred(wits_level* level, int budget) {
    wits_crowd_options options;
    wits_crowd_options_init(&options);
    options.search_budget = budget;
    wits_crowd* crowd = wits_crowd_create(level, &options, NULL);
    for (int i = 0; i < 200; i++) {
        int row = i / 20;
        wits_crowd_add(crowd, at(2 + 1.5f * (float)(i % 20), 2 + 1.5f * (float)row), NULL, NULL);
    }
    return crowd;
}

static wits_agent_id nth(int index) {
    return (wits_agent_id){(uint32_t)index, 1};
}

static int ticks_until_all_have_paths(wits_crowd* crowd) {
    for (int ticks = 1; ticks < 5000; ticks++) {
        wits_crowd_step(crowd, WITS_SECOND / 30, NULL);
        int walking = 0;
        for (int i = 0; i < 200; i++) {
            walking += wits_crowd_path_status(crowd, nth(i)) != WITS_PATH_PENDING;
        }
        if (walking == 200) {
            return ticks;
        }
    }
    return INT32_MAX;
}

TEST(one_goal_for_all_takes_a_fraction_of_the_work_of_a_search_each) {
    enum {
        BUDGET = 5000
    };
    wits_level* level = make_level(128, 128, pillars_and_a_cell, 1);
    wits_path_finder* finder = wits_path_finder_create(NULL, NULL);
    wits_crowd* crowd = gather_two_hundred(level, BUDGET);
    wits_vec3 goal = at(110.5f, 121.5f);
    double work = 0;
    for (int i = 0; i < 200; i++) {
        wits_crowd_set_goal(crowd, nth(i), goal);
        wits_find_path(finder, wits_level_mesh(level, 0.4f, NULL), wits_crowd_position(crowd, nth(i)), goal, NULL);
        work += finder->best.work;
    }
    assert_between(ticks_until_all_have_paths(crowd), 1, work / BUDGET / 2);
    wits_crowd_destroy(crowd);
    wits_path_finder_destroy(finder);
    wits_level_destroy(level);
}

TEST(two_hundred_after_a_sealed_off_target_keep_to_the_budget_and_none_starves) {
    enum {
        BUDGET = 3000
    };
    wits_level* level = make_level(128, 128, pillars_and_a_cell, 1);
    wits_crowd* crowd = gather_two_hundred(level, BUDGET);
    wits_agent_id target = wits_crowd_add(crowd, at(120.5f, 120.5f), NULL, NULL);
    for (int i = 0; i < 200; i++) {
        wits_crowd_follow(crowd, nth(i), target);
    }
    for (int tick = 0; tick < 900; tick++) {
        wits_vec2 turn = wits_rotation((float)(tick % 60 - 30) / 10);
        wits_crowd_warp(crowd, target, at(120.5f + turn.x, 120.5f + turn.z));
        wits_crowd_step(crowd, WITS_SECOND / 30, NULL);
        assert_true(crowd->path_queue.debt < 4 * BUDGET);
    }
    for (int i = 0; i < 200; i++) {
        assert_true(wits_length(wits_ground(wits_crowd_position(crowd, nth(i)))) > 60);
    }
    wits_crowd_destroy(crowd);
    wits_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shared_search_gives_each_start_its_shortest_way),
        cmocka_unit_test(one_goal_for_all_takes_a_fraction_of_the_work_of_a_search_each),
        cmocka_unit_test(two_hundred_after_a_sealed_off_target_keep_to_the_budget_and_none_starves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
