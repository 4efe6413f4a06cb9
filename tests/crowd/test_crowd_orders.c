// More orders than a step can search for: leads, shared searches, and searches in slices. And teleporters.
#include "support/crowd/crowd_trial.h"
#include "support/crowd/one_agent.h"
#include "support/nav/town.h"

#include "crowd/crowd.h"

#include <wits/save.h>

enum {
    ARMY = 1200,
    NOISE_SIDE = 300,
};

static wits_agent_id agents[ARMY];

static walk start_army(wits_level* level, int budget, wits_workers* workers) {
    wits_crowd_options options;
    wits_crowd_options_init(&options);
    options.search_budget = budget;
    options.workers = workers;
    return (walk){.level = level, .crowd = wits_crowd_create(level, &options, NULL)};
}

// They are not solid, so that only their paths hold them up.
static void send_army(walk* self, int count, wits_vec3 (*place)(wits_random* random, bool is_goal)) {
    wits_random random = wits_random_stream(1, 0);
    wits_agent_options body;
    wits_agent_options_init(&body);
    body.is_solid = false;
    const wits_mesh* mesh = wits_level_mesh(self->level, body.radius, NULL);
    for (int i = 0; i < count;) {
        wits_vec3 start = place(&random, false);
        wits_vec3 goal = place(&random, true);
        if (wits_mesh_can_reach(mesh, start, goal)) {
            agents[i] = wits_crowd_add(self->crowd, start, &body, NULL);
            wits_crowd_set_goal(self->crowd, agents[i++], goal);
        }
    }
}

static wits_vec3 anywhere_in_town(wits_random* random, bool is_goal) {
    (void)is_goal;
    return place_in_town(random);
}

static int count_in_state(const walk* self, int count, wits_move move) {
    int found = 0;
    for (int i = 0; i < count; i++) {
        found += wits_crowd_move_state(self->crowd, agents[i]) == move;
    }
    return found;
}

static int count_without_path(const walk* self, int count) {
    int found = 0;
    for (int i = 0; i < count; i++) {
        found += wits_crowd_path_status(self->crowd, agents[i]) == WITS_PATH_PENDING;
    }
    return found;
}

// `other` goes on from saves, with threads. Returns in how many steps a search was being sliced.
static int run_twins(walk* self, walk* other, int ticks) {
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    int sliced = 0;
    for (int tick = 0; tick < ticks; tick++) {
        if (tick % 3 == 0) {
            assert_int_equal(wits_crowd_save(self->crowd, save, NULL), WITS_OK);
            assert_int_equal(wits_crowd_load(other->crowd, wits_buffer_bytes(save), wits_buffer_size(save), NULL),
                             WITS_OK);
        }
        run_ticks(self, 1);
        run_ticks(other, 1);
        assert_true(wits_crowd_hash(self->crowd) == wits_crowd_hash(other->crowd));
        sliced += self->crowd->path_queue.long_search.work > 0;
    }
    wits_buffer_destroy(save);
    return sliced;
}

static wits_workers* two_workers(void) {
    wits_workers_options threads;
    wits_workers_options_init(&threads);
    threads.count = 2;
    return wits_workers_create(&threads, NULL);
}

TEST(an_army_sets_off_long_before_it_has_its_paths_and_all_arrive) {
    wits_workers* workers = two_workers();
    walk self = start_army(make_town(1, NULL), 2000, NULL);
    walk other = start_army(make_town(1, NULL), 2000, workers);
    send_army(&self, ARMY, anywhere_in_town);
    run_twins(&self, &other, 45);
    assert_between(count_in_state(&self, ARMY, WITS_MOVE_PENDING), 0, ARMY / 20.0);
    assert_between(count_without_path(&self, ARMY), ARMY / 2.0, ARMY);
    run_ticks(&self, 30 * 100);
    assert_int_equal(count_in_state(&self, ARMY, WITS_MOVE_ARRIVED), ARMY);
    assert_int_equal(self.event_counts[WITS_MOVE_STUCK], 0);
    end_walk(&self);
    end_walk(&other);
    wits_workers_destroy(workers);
}

static bool is_noise(int x, int z) {
    return wits_mix((uint64_t)x * 1000 + (uint64_t)z) % 14 == 0 && x > 20 && x < NOISE_SIDE - 20;
}

static wits_vec3 across_noise(wits_random* random, bool is_goal) {
    float x = random_between(random, 2, 17) + (is_goal ? NOISE_SIDE - 20.0f : 0);
    return at(x, random_between(random, 2, 17) + (is_goal ? 250.0f : 0));
}

TEST(a_long_search_is_spread_over_steps_and_a_load_goes_on_with_it) {
    wits_workers* workers = two_workers();
    walk self = start_army(make_level(NOISE_SIDE, NOISE_SIDE, is_noise, 1), WITS_AUTO, NULL);
    walk other = start_army(make_level(NOISE_SIDE, NOISE_SIDE, is_noise, 1), WITS_AUTO, workers);
    wits_level_add_area(self.level, wits_disc_shape(at(150, 20), 100), 1, 0.9f, NULL);
    send_army(&self, 1, across_noise);
    int sliced = run_twins(&self, &other, 40);
    assert_between(sliced, 3, 39);
    assert_int_equal(count_without_path(&self, 1), 0);
    assert_between((double)self.crowd->path_queue.debt, 0, 5000);

    wits_fixture_id crate = wits_level_add_obstacle(self.level, wits_box_shape(at(5, 200), 1, 1), NULL);
    wits_crowd_set_goal(self.crowd, agents[0], at(290, 150));
    for (int tick = 0; tick < 12; tick++) {
        wits_level_move(self.level, crate, at(5, (float)(100 + tick)), 0, NULL);
        run_twins(&self, &other, 1);
    }
    run_ticks(&self, 40);
    assert_int_equal(count_without_path(&self, 1), 0);
    end_walk(&self);
    end_walk(&other);
    wits_workers_destroy(workers);
}

TEST(a_formation_shares_searches_for_its_near_goals) {
    walk self = start_army(make_level(NOISE_SIDE, NOISE_SIDE, is_noise, 1), WITS_AUTO, NULL);
    send_army(&self, 400, across_noise);
    run_ticks(&self, 100);
    assert_between(count_without_path(&self, 400), 0, 80); // A search for each would leave about 300.
    run_ticks(&self, 30 * 130);
    assert_int_equal(count_in_state(&self, 400, WITS_MOVE_ARRIVED), 400);
    end_walk(&self);
}

TEST(agents_leave_the_straight_way_for_a_teleporter_and_cross_it_at_once) {
    walk self = start_walk(make_level(200, 20, NULL, 1), 10, 5, NULL);
    wits_link_options link;
    wits_link_options_init(&link);
    link.cost = 0;
    assert_true(wits_level_add_link(self.level, at(5, 10), at(190, 10), &link, NULL).generation);
    send_to(&self, 180, 5);
    for (int i = 0; i < 8; i++) {
        agents[i] = wits_crowd_add(self.crowd, at(12 + (float)i, 12), NULL, NULL);
        wits_crowd_set_goal(self.crowd, agents[i], at(170 + (float)i, 12));
    }
    for (int tick = 0; tick < 30 * 15; tick++) {
        run_ticks(&self, 1);
        assert_true(move_of(&self) == WITS_MOVE_ON_LINK || speed_of(&self) < 1.3f * 3.5f);
    }
    assert_int_equal(move_of(&self), WITS_MOVE_ARRIVED);
    assert_int_equal(count_in_state(&self, 8, WITS_MOVE_ARRIVED), 8);
    end_walk(&self);
}

TEST(an_army_sets_off_though_there_is_a_teleporter) {
    walk self = start_army(make_town(1, NULL), 2000, NULL);
    wits_random random = wits_random_stream(2, 0);
    wits_link_options link;
    wits_link_options_init(&link);
    link.cost = 0;
    wits_vec3 ends[2];
    for (int i = 0; i < 2; i++) {
        wits_mesh_nearest_point(wits_level_mesh(self.level, 0.4f, NULL), place_in_town(&random), INFINITY, &ends[i]);
    }
    assert_true(wits_level_add_link(self.level, ends[0], ends[1], &link, NULL).generation);
    send_army(&self, ARMY, anywhere_in_town);
    run_ticks(&self, 60);
    assert_between(count_in_state(&self, ARMY, WITS_MOVE_PENDING), 0, ARMY / 10.0);
    assert_between(count_without_path(&self, ARMY), ARMY / 2.0, ARMY);
    end_walk(&self);
}

TEST(an_agent_that_keeps_changing_its_far_goal_does_not_hold_up_the_queue) {
    walk self = start_army(make_level(NOISE_SIDE, NOISE_SIDE, is_noise, 1), 2000, NULL);
    wits_level_add_area(self.level, wits_disc_shape(at(150, 20), 100), 1, 0.9f, NULL);
    send_army(&self, 1, across_noise);
    wits_agent_id other = wits_crowd_add(self.crowd, at(10, 200), NULL, NULL);
    run_ticks(&self, 1);
    wits_crowd_set_goal(self.crowd, other, at(60, 210));
    int tick = 0;
    for (; tick < 100 && wits_crowd_path_status(self.crowd, other) == WITS_PATH_PENDING; tick++) {
        wits_crowd_set_goal(self.crowd, agents[0], at(290, tick % 2 ? 150 : 290));
        run_ticks(&self, 1);
    }
    assert_between(tick, 2, 99);
    end_walk(&self);
}

TEST(a_load_goes_on_with_a_long_search_though_an_index_has_come) {
    walk pair[2];
    for (int i = 0; i < 2; i++) {
        pair[i] = start_army(make_level(NOISE_SIDE, 40, is_noise, 1), 500, NULL);
    }
    wits_level_add_area(pair[0].level, wits_disc_shape(at(150, 0), 15), 1, 3, NULL);
    agents[0] = wits_crowd_add(pair[0].crowd, at(5, 35), NULL, NULL);
    wits_crowd_set_goal(pair[0].crowd, agents[0], at(295, 20));
    assert_int_equal(run_twins(&pair[0], &pair[1], 1), 1);
    for (int i = 0; i < 2; i++) {
        assert_int_equal(wits_level_build_index(pair[i].level, 0.4f, NULL), WITS_OK);
    }
    run_twins(&pair[0], &pair[1], 40);
    assert_int_equal(count_without_path(&pair[0], 1), 0);
    end_walk(&pair[0]);
    end_walk(&pair[1]);
}

TEST(the_options_of_an_agent_outlive_its_mesh) {
    walk self = start_army(make_level(20, 20, NULL, 1), WITS_AUTO, NULL);
    wits_area_rules rules;
    wits_area_rules_init(&rules);
    rules.costs[1] = 7;
    wits_agent_options body;
    wits_agent_options_init(&body);
    body.areas = &rules;
    wits_agent_id agent = wits_crowd_add(self.crowd, at(5, 5), &body, NULL);
    wits_crowd_get_options(self.crowd, agent, &body);
    wits_crowd_remove(self.crowd, agent);
    const wits_mesh* mesh = wits_level_mesh_for(self.level, body.radius, &rules, NULL);
    assert_true(body.areas != &mesh->rules);
    assert_int_equal(wits_level_release_mesh(self.level, mesh, NULL), WITS_OK);
    assert_near(body.areas->costs[1], 7, 0);
    end_walk(&self);
}

TEST(the_last_of_an_army_that_is_sent_to_one_point_do_not_dither_at_its_rim) {
    walk self = start_army(make_level(300, 200, NULL, 1), WITS_AUTO, NULL);
    static wits_agent_id army[2300];
    for (int i = 0; i < WITS_COUNT_OF(army); i++) {
        int row = i / 45;
        army[i] = wits_crowd_add(self.crowd, at(10 + 1.2f * (float)row, 73 + 1.2f * (float)(i % 45)), NULL, NULL);
        wits_crowd_set_goal(self.crowd, army[i], at(200, 100));
    }
    run_ticks(&self, 30 * 160);
    for (int i = 0; i < WITS_COUNT_OF(army); i++) {
        assert_int_equal(wits_crowd_move_state(self.crowd, army[i]), WITS_MOVE_ARRIVED);
        assert_between(wits_distance_squared_3d(wits_crowd_position(self.crowd, army[i]), at(200, 100)), 0, 30 * 30);
    }
    end_walk(&self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_army_sets_off_long_before_it_has_its_paths_and_all_arrive),
        cmocka_unit_test(a_long_search_is_spread_over_steps_and_a_load_goes_on_with_it),
        cmocka_unit_test(a_formation_shares_searches_for_its_near_goals),
        cmocka_unit_test(agents_leave_the_straight_way_for_a_teleporter_and_cross_it_at_once),
        cmocka_unit_test(an_army_sets_off_though_there_is_a_teleporter),
        cmocka_unit_test(an_agent_that_keeps_changing_its_far_goal_does_not_hold_up_the_queue),
        cmocka_unit_test(a_load_goes_on_with_a_long_search_though_an_index_has_come),
        cmocka_unit_test(the_options_of_an_agent_outlive_its_mesh),
        cmocka_unit_test(the_last_of_an_army_that_is_sent_to_one_point_do_not_dither_at_its_rim),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
