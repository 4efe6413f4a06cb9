// Wrong arguments for crowds and senses.
#include "support/misuse.h"

static const wits_vec3 here = {5, 0, 5}, there = {15, 0, 5};

static void order_no_agent(wits_crowd* crowd, wits_agent_id agent, wits_agent_id sound) {
    wits_agent_options options;
    wits_agent_options_init(&options);
    assert_refused(WITS_STALE_ID, wits_crowd_remove(crowd, agent));
    assert_refused(WITS_STALE_ID, wits_crowd_get_options(crowd, agent, &options));
    assert_refused(WITS_STALE_ID, wits_crowd_set_options(crowd, agent, &options, &complaint));
    assert_refused(WITS_STALE_ID, wits_crowd_set_goal(crowd, agent, there));
    assert_refused(WITS_STALE_ID, wits_crowd_follow(crowd, agent, sound));
    assert_refused(WITS_STALE_ID, wits_crowd_follow(crowd, sound, agent));
    assert_refused(WITS_STALE_ID, wits_crowd_clear_goal(crowd, agent));
    assert_refused(WITS_STALE_ID, wits_crowd_set_pace(crowd, agent, 1));
    assert_refused(WITS_STALE_ID, wits_crowd_pause(crowd, agent, true));
    assert_refused(WITS_STALE_ID, wits_crowd_face(crowd, agent, there));
    assert_refused(WITS_STALE_ID, wits_crowd_set_facing(crowd, agent, there));
    assert_refused(WITS_STALE_ID, wits_crowd_warp(crowd, agent, there));
    assert_refused(WITS_STALE_ID, wits_crowd_nudge(crowd, agent, there));
    assert_refused(WITS_STALE_ID, wits_crowd_set_position(crowd, agent, there));
    assert_refused(WITS_STALE_ID, wits_crowd_set_detail(crowd, agent, WITS_DETAIL_5_HZ));
    assert_refused(WITS_STALE_ID, wits_crowd_set_details(crowd, &agent, &(wits_detail){WITS_DETAIL_5_HZ}, 1));
    assert_refused(WITS_STALE_ID, wits_crowd_set_goals(crowd, &agent, &there, 1));
    assert_refused(WITS_STALE_ID, wits_crowd_finish_link(crowd, agent));
    assert_refused(WITS_STALE_ID, wits_crowd_cancel_link(crowd, agent));
}

static void ask_about_no_agent(const wits_crowd* crowd, wits_agent_id agent) {
    wits_vec3 point;
    wits_draw draw;
    wits_draw_init(&draw);
    assert_int_equal(wits_crowd_move_state(crowd, agent), WITS_MOVE_OFF_MESH);
    assert_int_equal(wits_crowd_reason(crowd, agent), WITS_REASON_OFF_MESH);
    assert_int_equal(wits_crowd_path_status(crowd, agent), WITS_PATH_START_OFF_MESH);
    assert_nothing(wits_crowd_holds(crowd, agent) || wits_crowd_is_paused(crowd, agent));
    assert_nothing(wits_crowd_radius(crowd, agent) != 0 || wits_crowd_remaining(crowd, agent) != 0);
    assert_nothing(wits_crowd_link(crowd, agent, &point, &point).generation);
    assert_nothing(wits_crowd_link_arc(crowd, agent, &point, 1));
    assert_nothing(wits_crowd_goal(crowd, agent, &point) || wits_crowd_corners(crowd, agent, &point, 1));
    assert_nothing(wits_crowd_detail(crowd, agent) || wits_crowd_agents(NULL, &agent, 1));
    assert_refused(WITS_STALE_ID, wits_crowd_positions(crowd, &agent, &point, 1));
    assert_refused(WITS_STALE_ID, wits_crowd_facings(crowd, &agent, &point, 1));
    assert_refused(WITS_INVALID, wits_crowd_velocities(crowd, &agent, NULL, 1));
    assert_refused(WITS_INVALID, wits_crowd_move_states(crowd, NULL, &(wits_move){0}, 1));
    assert_zero_point(wits_crowd_position(crowd, agent));
    assert_zero_point(wits_crowd_velocity(crowd, agent));
    assert_zero_point(wits_crowd_facing(crowd, agent));
    assert_zero_point(wits_crowd_desired_velocity(crowd, agent));
    assert_zero_point(wits_crowd_next_corner(crowd, agent));
    assert_refused(WITS_STALE_ID, wits_crowd_draw_path(crowd, agent, &draw));
}

TEST(no_crowd) {
    wits_agent_id agent = {0, 1};
    int count = 7;
    order_no_agent(NULL, agent, agent);
    ask_about_no_agent(NULL, agent);
    assert_nothing(wits_crowd_create(NULL, NULL, &complaint));
    assert_nothing(wits_crowd_add(NULL, here, NULL, &complaint).generation);
    assert_nothing(wits_crowd_events(NULL, &count) || count || wits_crowd_hash(NULL));
    assert_refused(WITS_INVALID, wits_crowd_step(NULL, 1, &complaint));
    assert_refused(WITS_INVALID, wits_crowd_save(NULL, NULL, &complaint));
    assert_refused(WITS_INVALID, wits_crowd_load(NULL, "", 0, &complaint));
    assert_nothing(wits_crowd_displacements(NULL, &count) || count || wits_crowd_displacements(NULL, NULL));
    wits_crowd_destroy(NULL);
}

static void give_no_body(wits_crowd* crowd, wits_agent_id agent, const wits_agent_options* options) {
    assert_nothing(wits_crowd_add(crowd, here, options, &complaint).generation);
    assert_refused(WITS_INVALID, wits_crowd_set_options(crowd, agent, options, &complaint));
}

static void give_wrong_settings(wits_crowd* crowd, wits_agent_id agent) {
    wits_agent_options body;
    float* fields[] = {&body.radius, &body.speed, &body.acceleration, &body.turn_rate, &body.stopping_distance};
    EACH_OF (float, x, NAN, INFINITY, -2, 3e38f) {
        EACH_OF (int, field, 0, 1, 2, 3, 4) {
            wits_agent_options_init(&body);
            *fields[field] = x;
            give_no_body(crowd, agent, &body);
        }
        assert_refused(WITS_INVALID, wits_crowd_set_pace(crowd, agent, x));
    }
    EACH_BAD_NUMBER (n) {
        wits_agent_options_init(&body);
        body.priority = n;
        give_no_body(crowd, agent, &body);
    }
    wits_agent_options_init(&body);
    body.areas = BLANK_OPTIONS;
    give_no_body(crowd, agent, &body);
    give_no_body(crowd, agent, BLANK_OPTIONS);
    assert_refused(WITS_INVALID, wits_crowd_get_options(crowd, agent, NULL));
    assert_refused(WITS_INVALID, wits_crowd_get_options(crowd, agent, BLANK_OPTIONS));
}

static wits_status (*const orders_with_a_point[])(wits_crowd*, wits_agent_id, wits_vec3) = {
    wits_crowd_set_goal, wits_crowd_face,  wits_crowd_set_facing,
    wits_crowd_warp,     wits_crowd_nudge, wits_crowd_set_position};

static void walk_there(wits_crowd* crowd, wits_agent_id agent) {
    assert_int_equal(wits_crowd_warp(crowd, agent, here), WITS_OK);
    assert_int_equal(wits_crowd_set_goal(crowd, agent, there), WITS_OK);
    for (int tick = 0; tick < 150; tick++) {
        assert_int_equal(wits_crowd_step(crowd, WITS_SECOND / 30, NULL), WITS_OK);
    }
    assert_near(wits_crowd_position(crowd, agent).x, there.x, 0.1);
}

TEST(a_crowd_is_as_it_was) {
    wits_level* level = make_open_floor();
    assert_nothing(wits_crowd_create(level, BLANK_OPTIONS, &complaint));
    wits_crowd_options options;
    wits_crowd_options_init(&options);
    options.search_budget = INT_MIN;
    assert_nothing(wits_crowd_create(level, &options, &complaint));
    wits_crowd* crowd = wits_crowd_create(level, NULL, NULL);
    wits_agent_id stale = wits_crowd_add(crowd, here, NULL, NULL);
    wits_crowd_remove(crowd, stale);
    wits_agent_id agent = wits_crowd_add(crowd, here, NULL, NULL);
    wits_crowd_set_goal(crowd, agent, there);
    wits_crowd_step(crowd, WITS_SECOND / 30, NULL);
    uint64_t hash = wits_crowd_hash(crowd);

    EACH_OF (wits_agent_id, none, {0, 0}, stale, {UINT32_MAX, 1}) {
        order_no_agent(crowd, none, agent);
        ask_about_no_agent(crowd, none);
    }
    give_wrong_settings(crowd, agent);
    EACH_BAD_POINT (point) {
        assert_nothing(wits_crowd_add(crowd, point, NULL, &complaint).generation);
        EACH_OF (int, order, 0, 1, 2, 3, 4, 5) {
            assert_refused(WITS_INVALID, orders_with_a_point[order](crowd, agent, point));
        }
    }
    assert_refused(WITS_INVALID, wits_crowd_follow(crowd, agent, agent));
    assert_refused(WITS_INVALID, wits_crowd_step(crowd, -1, &complaint));
    assert_refused(WITS_INVALID, wits_crowd_draw_path(crowd, agent, NULL));
    assert_refused(WITS_INVALID, wits_crowd_save(crowd, NULL, &complaint));
    assert_refused(WITS_INVALID, wits_crowd_load(crowd, NULL, 100, &complaint));
    assert_refused(WITS_INVALID, wits_crowd_load_with_fit(crowd, NULL, 100, (wits_fit)7, &complaint));
    assert_refused(WITS_INVALID, wits_crowd_set_detail(crowd, agent, (wits_detail)3));
    wits_crowd_events(crowd, NULL);
    assert_true(wits_crowd_corners(crowd, agent, NULL, 9) == 1 &&
                wits_crowd_corners(crowd, agent, &(wits_vec3){0}, -1) == 1);
    assert_true(wits_crowd_hash(crowd) == hash);
    walk_there(crowd, agent);
    wits_crowd_destroy(crowd);
    wits_level_destroy(level);
}

TEST(a_crowd_outlasts_huge_points_and_steps) {
    wits_level* level = make_open_floor();
    wits_crowd* crowd = wits_crowd_create(level, NULL, NULL);
    wits_agent_id agent = wits_crowd_add(crowd, here, NULL, NULL);
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    EACH_HUGE_FLOAT (x) {
        wits_agent_id far = wits_crowd_add(crowd, (wits_vec3){x, x, -x}, NULL, NULL);
        EACH_OF (int, order, 0, 1, 2, 3, 4, 5) {
            orders_with_a_point[order](crowd, agent, (wits_vec3){x, x, -x});
            EACH_OF (wits_time, elapsed, 1, WITS_SECOND, INT64_MAX) {
                wits_crowd_step(crowd, elapsed, NULL);
            }
            assert_true(isfinite(wits_crowd_position(crowd, agent).x + wits_crowd_facing(crowd, agent).x));
            assert_int_equal(wits_crowd_save(crowd, save, NULL), WITS_OK);
            assert_int_equal(wits_crowd_load(crowd, wits_buffer_bytes(save), wits_buffer_size(save), NULL), WITS_OK);
            wits_crowd_warp(crowd, agent, here);
        }
        wits_crowd_remove(crowd, far);
    }
    walk_there(crowd, agent);
    wits_buffer_destroy(save);
    wits_crowd_destroy(crowd);
    wits_level_destroy(level);
}

static void sense_with_no_agent(wits_senses* senses, wits_agent_id agent) {
    wits_draw draw;
    wits_draw_init(&draw);
    assert_refused(WITS_STALE_ID, wits_senses_remove(senses, agent));
    assert_refused(WITS_STALE_ID, wits_senses_place(senses, agent, here, there, 0));
    assert_refused(WITS_STALE_ID, wits_senses_pause(senses, agent, true));
    assert_refused(WITS_STALE_ID, wits_senses_crouch(senses, agent, 0.5f));
    assert_false(wits_senses_posture(senses, agent, NULL) || wits_senses_exposure(senses, agent, agent) > 0);
    assert_refused(WITS_INVALID, wits_senses_set_sight_test(NULL, NULL, NULL, false));
    assert_refused(WITS_STALE_ID, wits_senses_set_team(senses, agent, 0));
    assert_refused(WITS_STALE_ID, wits_senses_set_grudge(senses, (wits_agent_id){0, 2}, agent, true));
    assert_refused(WITS_STALE_ID, wits_senses_set_target(senses, agent, (wits_agent_id){0, 2}));
    assert_nothing(wits_senses_target(senses, agent, NULL).generation || wits_senses_is_hostile(senses, agent, agent));
    assert_minus_one(wits_senses_team(senses, agent));
    assert_refused(WITS_STALE_ID, wits_senses_shout(senses, agent, 5));
    assert_refused(WITS_STALE_ID, wits_senses_draw(senses, agent, &draw));
    assert_refused(WITS_STALE_ID, wits_senses_plant_memory(senses, agent, &(wits_memory){0}));
    assert_refused(WITS_STALE_ID, wits_senses_forget(senses, agent, agent));
    assert_nothing(wits_senses_memories(senses, agent, NULL, 0) || wits_senses_awareness(senses, agent) != 0);
    assert_nothing(wits_senses_seen(senses, agent).generation || wits_senses_nearest(senses, agent, NULL).generation);
    assert_nothing(wits_senses_recall(senses, agent, NULL) || wits_senses_can_see(senses, agent, here));
}

static void sense_with_no_kind(wits_senses* senses, int kind) {
    assert_refused(WITS_INVALID, wits_senses_set_kind(senses, kind, NULL, &complaint));
    assert_refused(WITS_INVALID, wits_senses_set_prey(senses, kind, 0));
    assert_refused(WITS_INVALID, wits_senses_set_prey(senses, 0, kind));
    assert_refused(WITS_INVALID, wits_senses_set_hunts(senses, 0, kind, true));
    assert_refused(WITS_INVALID, wits_senses_set_hostile(senses, 0, kind < 0 ? kind : WITS_MAX_TEAMS, true));
    assert_refused(WITS_INVALID, wits_senses_add(senses, (wits_agent_id){9, 1}, kind, here, &complaint));
}

TEST(no_senses) {
    int count = 7;
    sense_with_no_agent(NULL, (wits_agent_id){0, 1});
    sense_with_no_kind(NULL, 0);
    assert_minus_one(wits_senses_add_kind(NULL, NULL, &complaint));
    assert_refused(WITS_INVALID, wits_senses_make_noise(NULL, here, 1, (wits_agent_id){0}));
    assert_refused(WITS_INVALID, wits_senses_step(NULL, 1, &complaint));
    assert_refused(WITS_INVALID, wits_senses_save(NULL, NULL, &complaint));
    assert_refused(WITS_INVALID, wits_senses_load(NULL, "", 0, &complaint));
    assert_nothing(wits_senses_events(NULL, &count) || count || wits_senses_hash(NULL));
    assert_nothing(wits_senses_create(NULL, BLANK_OPTIONS, &complaint));
    EACH_BAD_FLOAT (x) {
        wits_senses_options options;
        wits_senses_options_init(&options);
        options.interval = x;
        assert_nothing(wits_senses_create(NULL, &options, &complaint));
    }
    wits_senses_destroy(NULL);
}

static void give_the_senses_no_number(wits_senses* senses, wits_agent_id agent, float x) {
    EACH_OF (int, field, 0, 1, 2, 3, 4) {
        wits_perception perception;
        wits_perception_init(&perception);
        float* fields[] = {&perception.sight_range, &perception.lose_range, &perception.sight_angle,
                           &perception.hearing};
        if (field < 4) {
            *fields[field] = x;
        } else {
            perception.memory = x;
        }
        assert_minus_one(wits_senses_add_kind(senses, &perception, &complaint));
        assert_refused(WITS_INVALID, wits_senses_set_kind(senses, 0, &perception, &complaint));
    }
    assert_refused(WITS_INVALID, wits_senses_place(senses, agent, here, there, x));
    assert_refused(WITS_INVALID, wits_senses_make_noise(senses, here, x, agent));
    assert_refused(WITS_INVALID, wits_senses_shout(senses, agent, x));
    assert_refused(WITS_INVALID, wits_senses_plant_memory(senses, agent, &(wits_memory){.age = x}));
}

static wits_senses* make_two_who_hunt_each_other(wits_level* level) {
    wits_senses* senses = wits_senses_create(level, NULL, NULL);
    wits_senses_set_prey(senses, wits_senses_add_kind(senses, NULL, NULL), 0);
    wits_senses_add(senses, (wits_agent_id){0, 2}, 0, here, NULL);
    wits_senses_add(senses, (wits_agent_id){1, 2}, 0, there, NULL);
    return senses;
}

TEST(senses_are_as_they_were) {
    wits_level* level = make_open_floor();
    wits_senses* senses = make_two_who_hunt_each_other(level);
    wits_agent_id agent = {0, 2};
    uint64_t hash = wits_senses_hash(senses);
    EACH_OF (wits_agent_id, none, {0, 0}, {0, 1}, {UINT32_MAX, 1}) {
        sense_with_no_agent(senses, none);
        assert_refused(none.index == UINT32_MAX ? WITS_TOO_LARGE : WITS_INVALID,
                       wits_senses_add(senses, none, 0, here, &complaint));
    }
    EACH_BAD_NUMBER (n) {
        sense_with_no_kind(senses, n);
    }
    EACH_OF (float, x, NAN, INFINITY, -2) {
        give_the_senses_no_number(senses, agent, x);
    }
    EACH_BAD_POINT (point) {
        assert_refused(WITS_INVALID, wits_senses_add(senses, (wits_agent_id){9, 1}, 0, point, &complaint));
        assert_refused(WITS_INVALID, wits_senses_place(senses, agent, point, there, 0));
        assert_refused(WITS_INVALID, wits_senses_place(senses, agent, here, point, 0));
        assert_refused(WITS_INVALID, wits_senses_make_noise(senses, point, 1, agent));
        assert_nothing(wits_senses_can_see(senses, agent, point));
        assert_refused(WITS_INVALID, wits_senses_plant_memory(senses, agent, &(wits_memory){.position = point}));
    }
    assert_minus_one(wits_senses_add_kind(senses, BLANK_OPTIONS, &complaint));
    assert_refused(WITS_INVALID, wits_senses_step(senses, -1, &complaint));
    assert_refused(WITS_INVALID, wits_senses_draw(senses, agent, NULL));
    assert_refused(WITS_INVALID, wits_senses_plant_memory(senses, agent, NULL));
    assert_refused(WITS_INVALID, wits_senses_plant_memory(senses, agent, &(wits_memory){.source = WITS_SENSE_LOST}));
    assert_refused(WITS_INVALID, wits_senses_save(senses, NULL, &complaint));
    assert_refused(WITS_INVALID, wits_senses_load(senses, NULL, 100, &complaint));
    wits_senses_events(senses, NULL);
    assert_true(wits_senses_hash(senses) == hash);
    wits_senses_step(senses, WITS_SECOND, NULL);
    assert_int_equal(wits_senses_seen(senses, agent).index, 1);
    wits_senses_destroy(senses);
    wits_level_destroy(level);
}

TEST(senses_outlast_huge_points_and_steps) {
    wits_level* level = make_open_floor();
    wits_senses* senses = make_two_who_hunt_each_other(level);
    wits_agent_id agent = {0, 2};
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    EACH_HUGE_FLOAT (x) {
        wits_vec3 far = {x, x, -x};
        EACH_OF (wits_time, elapsed, 1, WITS_SECOND, INT64_MAX) {
            wits_senses_place(senses, agent, far, far, 1);
            wits_senses_make_noise(senses, far, fabsf(x), agent);
            wits_senses_shout(senses, agent, fabsf(x));
            wits_senses_can_see(senses, (wits_agent_id){1, 2}, far);
            wits_senses_step(senses, elapsed, NULL);
            assert_int_equal(wits_senses_save(senses, save, NULL), WITS_OK);
            assert_int_equal(wits_senses_load(senses, wits_buffer_bytes(save), wits_buffer_size(save), NULL), WITS_OK);
        }
    }
    wits_senses_place(senses, agent, here, there, 0);
    assert_int_equal(wits_senses_step(senses, WITS_SECOND, NULL), WITS_OK);
    assert_int_equal(wits_senses_seen(senses, agent).index, 1);
    wits_buffer_destroy(save);
    wits_senses_destroy(senses);
    wits_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_crowd),
        cmocka_unit_test(a_crowd_is_as_it_was),
        cmocka_unit_test(a_crowd_outlasts_huge_points_and_steps),
        cmocka_unit_test(no_senses),
        cmocka_unit_test(senses_are_as_they_were),
        cmocka_unit_test(senses_outlast_huge_points_and_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
