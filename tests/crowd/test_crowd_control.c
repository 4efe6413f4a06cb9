// What a game can tell an agent, and ask of it.
#include "support/crowd/crowd_trial.h"
#include "support/crowd/one_agent.h"
#include "support/nav/grids.h"
#include "support/nav/solids.h"

#include "crowd/crowd.h"

// From (0.5, 0.5), the way to (0.5, 4.5) goes round the end of the wall.
static wits_level* hairpin(void) {
    return LEVEL_OF("............", "............", "#########...", "............", "............");
}

static wits_level* corridor(void) {
    return LEVEL_OF("....................");
}

static wits_agent_options usual_body(void) {
    wits_agent_options body;
    wits_agent_options_init(&body);
    return body;
}

static const char* reason_of(const walk* self) {
    return wits_reason_text(wits_crowd_reason(self->crowd, self->agent));
}

static double length_of_corners(const walk* self) {
    wits_vec3 corners[16];
    int count = wits_crowd_corners(self->crowd, self->agent, corners, WITS_COUNT_OF(corners));
    wits_vec3 last = wits_crowd_position(self->crowd, self->agent);
    double length = 0;
    for (int i = 0; i < count; last = corners[i++]) {
        length += wits_distance(wits_ground(last), wits_ground(corners[i]));
    }
    return length;
}

TEST(the_remaining_distance_is_pending_or_right_and_never_zero_on_the_way) {
    walk self = start_walk(hairpin(), 0.5f, 0.5f, NULL);
    wits_path_finder* finder = wits_path_finder_create(NULL, NULL);
    assert_near(wits_crowd_remaining(self.crowd, self.agent), 0, 0);
    send_to(&self, 0.5f, 4.5f);
    assert_true(isinf(wits_crowd_remaining(self.crowd, self.agent)));
    assert_int_equal(wits_crowd_path_status(self.crowd, self.agent), WITS_PATH_PENDING);
    for (run_ticks(&self, 1); move_of(&self) == WITS_MOVE_MOVING; run_ticks(&self, 1)) {
        const wits_path* path = wits_find_path(finder, wits_level_mesh(self.level, 0.4f, NULL),
                                               wits_crowd_position(self.crowd, self.agent), at(0.5f, 4.5f), NULL);
        assert_near(wits_crowd_remaining(self.crowd, self.agent), path->length, 0.1);
        assert_near(length_of_corners(&self), path->length, 0.1);
        assert_int_equal(wits_crowd_path_status(self.crowd, self.agent), WITS_PATH_COMPLETE);
    }
    assert_int_equal(move_of(&self), WITS_MOVE_ARRIVED);
    assert_near(wits_crowd_remaining(self.crowd, self.agent), 0, 0.03);
    send_to(&self, 3, 4);
    assert_true(isinf(wits_crowd_remaining(self.crowd, self.agent)));
    run_ticks(&self, 10);
    assert_near(wits_crowd_next_corner(self.crowd, self.agent).x, 3, 0);
    assert_true(wits_crowd_desired_velocity(self.crowd, self.agent).x > 3);
    wits_path_finder_destroy(finder);
    end_walk(&self);
}

TEST(an_agent_that_the_game_holds_still_is_stuck_once) {
    wits_agent_options body = usual_body();
    body.is_moved_by_game = true;
    walk self = start_walk(corridor(), 1, 0.5f, &body);
    send_to(&self, 18, 0.5f);
    for (int tick = 0; tick < 900; tick++) {
        run_ticks(&self, 1);
        wits_crowd_set_position(self.crowd, self.agent, at(1, 0.5f));
    }
    assert_int_equal(self.event_counts[WITS_MOVE_STUCK], 1);
    assert_string_equal(reason_of(&self), "waiting_for_game");
    assert_near(speed_of(&self), 0, 0);
    end_walk(&self);
}

TEST(an_agent_that_gets_half_its_velocity_and_knock_backs_still_arrives) {
    wits_agent_options body = usual_body();
    body.is_moved_by_game = true;
    walk self = start_walk(hairpin(), 0.5f, 0.5f, &body);
    send_to(&self, 0.5f, 4.5f);
    int tick = 1;
    for (; tick < 900 && move_of(&self) != WITS_MOVE_ARRIVED; tick++) {
        wits_vec3 before = wits_crowd_position(self.crowd, self.agent);
        run_ticks(&self, 1);
        assert_near(distance_to(&self, before.x, before.z), 0, 0);
        wits_vec3 desired = wits_crowd_desired_velocity(self.crowd, self.agent);
        wits_vec2 knock = tick % 70 ? (wits_vec2){0, 0} : (wits_vec2){before.z > 2 ? 1.2f : -1.2f, -0.7f};
        wits_vec2 next = wits_add(wits_add_scaled(wits_ground(before), wits_ground(desired), 0.5f / 30), knock);
        assert_int_equal(wits_crowd_set_position(self.crowd, self.agent, wits_lift(next, 0)), WITS_OK);
        if (tick == 60) {
            assert_near(speed_of(&self), 1.75, 0.01);
        }
    }
    assert_int_equal(self.event_counts[WITS_MOVE_ARRIVED], 1);
    assert_int_equal(self.event_counts[WITS_MOVE_STUCK], 0);
    assert_near(distance_to(&self, 0.5f, 4.5f), 0, 0.05);
    assert_between(tick, 350, 650);
    end_walk(&self);
}

TEST(two_agents_that_the_game_moves_pass_each_other) {
    wits_agent_options body = usual_body();
    body.is_moved_by_game = true;
    walk self = start_walk(LEVEL_OF("............", "............", "............"), 1, 1.5f, &body);
    wits_agent_id agents[] = {self.agent, wits_crowd_add(self.crowd, at(11, 1.5f), &body, NULL)};
    send_to(&self, 11, 1.5f);
    wits_crowd_set_goal(self.crowd, agents[1], at(1, 1.5f));
    for (int tick = 0; tick < 150; tick++) {
        run_ticks(&self, 1);
        for (int i = 0; i < 2; i++) {
            wits_vec2 velocity = wits_ground(wits_crowd_desired_velocity(self.crowd, agents[i]));
            wits_crowd_nudge(self.crowd, agents[i], wits_lift(wits_scale(velocity, 1.0f / 30), 0));
        }
        wits_vec3 other = wits_crowd_position(self.crowd, agents[1]);
        assert_true(distance_to(&self, other.x, other.z) > 0.74f);
    }
    assert_int_equal(move_of(&self), WITS_MOVE_ARRIVED);
    assert_int_equal(wits_crowd_move_state(self.crowd, agents[1]), WITS_MOVE_ARRIVED);
    end_walk(&self);
}

TEST(spawned_in_a_wall_it_works_and_spawned_far_off_a_warp_recovers_it) {
    walk self = start_walk(hairpin(), 3, 2.3f, NULL);
    assert_near(distance_to(&self, 3, 1.6f), 0, 0.01);
    self.agent = wits_crowd_add(self.crowd, at(60, 2), NULL, NULL);
    send_to(&self, 1, 4);
    run_ticks(&self, 5);
    assert_int_equal(move_of(&self), WITS_MOVE_OFF_MESH);
    assert_int_equal(wits_crowd_path_status(self.crowd, self.agent), WITS_PATH_START_OFF_MESH);
    assert_int_equal(wits_crowd_warp(self.crowd, self.agent, at(10, 1)), WITS_OK);
    run_ticks(&self, 200);
    assert_int_equal(move_of(&self), WITS_MOVE_ARRIVED);
    assert_near(distance_to(&self, 1, 4), 0, 0.05);
    assert_int_equal(wits_crowd_warp(self.crowd, self.agent, at(NAN, 1)), WITS_INVALID);
    end_walk(&self);
}

TEST(a_warp_takes_the_floor_that_it_is_on_and_floors_ignore_each_other) {
    solids house = two_storeys();
    wits_triangles triangles = triangles_of(&house);
    walk self = start_walk(wits_bake_level(&triangles, NULL, NULL, NULL), 15, 8, NULL);
    wits_agent_id below = wits_crowd_add(self.crowd, at(5, 6), NULL, NULL);
    wits_crowd_warp(self.crowd, self.agent, xyz(5, 3.1f, 6));
    run_ticks(&self, 30);
    assert_near(wits_crowd_position(self.crowd, self.agent).y, 3, 0.01);
    assert_near(distance_to(&self, 5, 6), 0, 0);
    assert_near(wits_crowd_position(self.crowd, below).x, 5, 0);
    wits_crowd_set_position(self.crowd, self.agent, xyz(8, 0.1f, 6));
    assert_near(wits_crowd_position(self.crowd, self.agent).y, 0, 0.01);
    solids_release(&house);
    end_walk(&self);
}

TEST(a_nudge_slides_along_walls_and_an_idler_stays_where_it_is_put) {
    walk self = start_walk(hairpin(), 2, 1, NULL);
    wits_crowd_nudge(self.crowd, self.agent, at(3, 5));
    run_ticks(&self, 60);
    assert_near(distance_to(&self, 5, 1.6f), 0, 0.01);
    send_to(&self, 5, 1);
    run_ticks(&self, 60);
    wits_crowd_nudge(self.crowd, self.agent, at(2, 0));
    run_ticks(&self, 90);
    assert_near(distance_to(&self, 5, 1), 0, 0.1);
    assert_int_equal(self.event_counts[WITS_MOVE_ARRIVED], 1);
    end_walk(&self);
}

TEST(an_agent_says_why_it_is_not_moving) {
    walk self = start_walk(corridor(), 1, 0.5f, NULL);
    assert_string_equal(reason_of(&self), "no_goal");
    send_to(&self, 10, 0.5f);
    assert_string_equal(reason_of(&self), "waiting_for_path");
    run_ticks(&self, 15);
    assert_string_equal(reason_of(&self), "none");
    wits_crowd_set_pace(self.crowd, self.agent, 0);
    assert_string_equal(reason_of(&self), "no_speed");
    wits_crowd_set_pace(self.crowd, self.agent, 1);
    wits_agent_id other = wits_crowd_add(self.crowd, at(6, 0.5f), NULL, NULL);
    wits_crowd_pause(self.crowd, other, true);
    run_ticks(&self, 70);
    assert_string_equal(reason_of(&self), "blocked");
    assert_int_equal(wits_crowd_reason(self.crowd, other), WITS_REASON_PAUSED);
    assert_near(wits_crowd_position(self.crowd, other).x, 6, 0);
    wits_crowd_remove(self.crowd, other);
    run_ticks(&self, 90);
    assert_string_equal(reason_of(&self), "arrived");
    send_to(&self, 90, 0.5f);
    run_ticks(&self, 150);
    assert_string_equal(reason_of(&self), "no_path");
    assert_int_equal(wits_crowd_path_status(self.crowd, self.agent), WITS_PATH_PARTIAL);
    wits_crowd_warp(self.crowd, self.agent, at(90, 0.5f));
    assert_string_equal(reason_of(&self), "off_mesh");
    end_walk(&self);
}

TEST(a_pause_stops_it_dead_for_any_time_and_it_then_goes_on) {
    walk self = start_walk(corridor(), 1, 0.5f, NULL);
    send_to(&self, 18, 0.5f);
    run_ticks(&self, 30);
    float x = wits_crowd_position(self.crowd, self.agent).x;
    wits_crowd_pause(self.crowd, self.agent, true);
    run_ticks(&self, 900);
    assert_near(distance_to(&self, x, 0.5f) + speed_of(&self), 0, 1e-6);
    wits_crowd_pause(self.crowd, self.agent, false);
    run_ticks(&self, 180);
    assert_int_equal(self.event_counts[WITS_MOVE_ARRIVED], 1);
    assert_int_equal(self.event_counts[WITS_MOVE_STUCK], 0);
    end_walk(&self);
}

TEST(a_follower_keeps_up_with_few_searches_until_its_leader_is_gone) {
    walk self = start_walk(hairpin(), 0.5f, 0.5f, NULL);
    wits_agent_id leader = wits_crowd_add(self.crowd, at(8, 4), NULL, NULL);
    wits_crowd_set_pace(self.crowd, leader, 0.4f);
    wits_crowd_set_goal(self.crowd, leader, at(1, 4));
    assert_int_equal(wits_crowd_follow(self.crowd, self.agent, self.agent), WITS_INVALID);
    assert_int_equal(wits_crowd_follow(self.crowd, self.agent, leader), WITS_OK);
    int searches = 0;
    for (int tick = 0; tick < 300; tick++) {
        int stored = self.crowd->corners.count;
        run_ticks(&self, 1);
        searches += self.crowd->corners.count != stored;
    }
    assert_between(searches, 1, 12);
    assert_int_equal(move_of(&self), WITS_MOVE_ARRIVED);
    assert_between(distance_to(&self, 1, 4), 0.5, 1.2);
    wits_crowd_remove(self.crowd, leader);
    run_ticks(&self, 1);
    assert_false(wits_crowd_goal(self.crowd, self.agent, NULL));
    end_walk(&self);
}

// How far the first of two that meet head-on strays from its line.
static double straying_with(const wits_agent_options* body) {
    walk self = start_walk(LEVEL_OF("................", "................", "................", "................"), 1,
                           2, body);
    wits_crowd_set_goal(self.crowd, wits_crowd_add(self.crowd, at(15, 2), NULL, NULL), at(1, 2));
    send_to(&self, 15, 2);
    double straying = 0;
    for (int tick = 0; tick < 180; tick++) {
        run_ticks(&self, 1);
        straying = fmax(straying, fabsf(wits_crowd_position(self.crowd, self.agent).z - 2));
    }
    assert_int_equal(move_of(&self), WITS_MOVE_ARRIVED);
    end_walk(&self);
    return straying;
}

TEST(a_higher_priority_or_a_body_that_is_not_solid_keeps_its_line) {
    wits_agent_options body = usual_body();
    assert_true(straying_with(&body) > 0.3);
    body.priority = 60;
    assert_true(straying_with(&body) < 0.02);
    body.priority = 0;
    assert_true(straying_with(&body) > 0.7);
    body.is_solid = false;
    assert_true(straying_with(&body) < 0.001);
}

TEST(options_can_be_read_and_changed_on_the_way) {
    walk self = start_walk(LEVEL_OF("...#...", ".......", "...#...", "...#...", ".......", ".......", "......."), 1,
                           1.5f, NULL);
    send_to(&self, 6, 1.5f);
    run_ticks(&self, 2);
    wits_agent_options body = usual_body();
    body.speed = 9;
    assert_int_equal(wits_crowd_get_options(self.crowd, self.agent, &body), WITS_OK);
    assert_true(body.speed == 3.5f && body.acceleration == WITS_AUTO);
    body.radius = 0.7f;
    assert_int_equal(wits_crowd_set_options(self.crowd, self.agent, &body, NULL), WITS_OK);
    run_ticks(&self, 2);
    assert_true(wits_crowd_remaining(self.crowd, self.agent) > 8);
    run_ticks(&self, 150);
    assert_int_equal(move_of(&self), WITS_MOVE_ARRIVED);
    body.priority = 100;
    wits_error error;
    assert_int_equal(wits_crowd_set_options(self.crowd, self.agent, &body, &error), WITS_INVALID);
    assert_contains(error.message, "priority");
    end_walk(&self);
}

TEST(an_agent_that_does_not_brake_runs_through_its_goals) {
    wits_agent_options body = usual_body();
    body.brakes_for_goal = false;
    walk self = start_walk(corridor(), 1, 0.5f, &body);
    wits_crowd_set_facing(self.crowd, self.agent, at(5, 0));
    assert_near(wits_crowd_facing(self.crowd, self.agent).x, 1, 1e-6);
    int ticks = 0;
    for (int x = 3; x < 18; x += 2) {
        for (send_to(&self, (float)x, 0.5f); move_of(&self) != WITS_MOVE_ARRIVED; ticks++) {
            run_ticks(&self, 1);
        }
    }
    assert_between(ticks, 16 / 3.5 * 30, 1.25 * 16 / 3.5 * 30);
    run_ticks(&self, 10);
    assert_near(distance_to(&self, 17, 0.5f), 0, 0.12);
    end_walk(&self);
}

TEST(a_goal_that_is_set_on_a_link_is_pending_until_it_has_landed) {
    wits_level* level = LEVEL_OF("...####.............");
    wits_level_add_link(level, (wits_vec3){2.5f, 0, 0.5f}, (wits_vec3){7.5f, 0, 0.5f}, NULL, NULL);
    walk self = start_walk(level, 0.5f, 0.5f, NULL);
    send_to(&self, 7.5f, 0.5f);
    run_ticks(&self, 45);
    assert_int_equal(move_of(&self), WITS_MOVE_ON_LINK);
    assert_near(wits_crowd_remaining(self.crowd, self.agent), distance_to(&self, 7.5f, 0.5f), 0.25);
    send_to(&self, 19, 0.5f);
    assert_int_equal(wits_crowd_path_status(self.crowd, self.agent), WITS_PATH_PENDING);
    assert_true(isinf(wits_crowd_remaining(self.crowd, self.agent)));
    run_ticks(&self, 60);
    assert_near(wits_crowd_remaining(self.crowd, self.agent), distance_to(&self, 19, 0.5f), 0.01);
    end_walk(&self);
}

TEST(a_fast_follower_keeps_the_even_pace_of_its_leader) {
    wits_agent_options body = usual_body();
    body.speed = 5;
    body.stopping_distance = 2;
    walk self = start_walk(corridor(), 0.5f, 0.5f, &body);
    wits_agent_id leader = wits_crowd_add(self.crowd, (wits_vec3){3, 0, 0.5f}, NULL, NULL);
    wits_crowd_set_pace(self.crowd, leader, 0.5f);
    wits_crowd_set_goal(self.crowd, leader, (wits_vec3){19, 0, 0.5f});
    wits_crowd_follow(self.crowd, self.agent, leader);
    run_ticks(&self, 90);
    for (int tick = 0; tick < 90; tick++) {
        run_ticks(&self, 1);
        assert_near(speed_of(&self), 1.75, 0.05);
    }
    end_walk(&self);
}

TEST(followers_come_to_rest_round_their_leader_and_two_that_follow_each_other_meet) {
    for (int count = 1; count <= 12; count += 11) {
        walk self = start_walk(make_level(40, 40, NULL, 1), 20, 20, NULL);
        wits_agent_id last = {0};
        for (int i = 0; i < count; i++) {
            int rank = i / 3;
            last =
                wits_crowd_add(self.crowd, (wits_vec3){(float)(10 - rank), 0, 20 + 0.9f * (float)(i % 3)}, NULL, NULL);
            wits_crowd_follow(self.crowd, last, self.agent);
        }
        if (count == 1) {
            wits_crowd_follow(self.crowd, self.agent, last);
        }
        run_ticks(&self, 900);
        assert_int_equal(wits_crowd_move_state(self.crowd, last), WITS_MOVE_ARRIVED);
        assert_near(speed_of(&self), 0, 0);
        assert_near(distance_to(&self, count == 1 ? 15 : 20, 20), 0, count == 1 ? 2 : 0.5);
        end_walk(&self);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_remaining_distance_is_pending_or_right_and_never_zero_on_the_way),
        cmocka_unit_test(an_agent_that_the_game_holds_still_is_stuck_once),
        cmocka_unit_test(an_agent_that_gets_half_its_velocity_and_knock_backs_still_arrives),
        cmocka_unit_test(two_agents_that_the_game_moves_pass_each_other),
        cmocka_unit_test(spawned_in_a_wall_it_works_and_spawned_far_off_a_warp_recovers_it),
        cmocka_unit_test(a_warp_takes_the_floor_that_it_is_on_and_floors_ignore_each_other),
        cmocka_unit_test(a_nudge_slides_along_walls_and_an_idler_stays_where_it_is_put),
        cmocka_unit_test(an_agent_says_why_it_is_not_moving),
        cmocka_unit_test(a_pause_stops_it_dead_for_any_time_and_it_then_goes_on),
        cmocka_unit_test(a_follower_keeps_up_with_few_searches_until_its_leader_is_gone),
        cmocka_unit_test(a_higher_priority_or_a_body_that_is_not_solid_keeps_its_line),
        cmocka_unit_test(options_can_be_read_and_changed_on_the_way),
        cmocka_unit_test(an_agent_that_does_not_brake_runs_through_its_goals),
        cmocka_unit_test(a_goal_that_is_set_on_a_link_is_pending_until_it_has_landed),
        cmocka_unit_test(a_fast_follower_keeps_the_even_pace_of_its_leader),
        cmocka_unit_test(followers_come_to_rest_round_their_leader_and_two_that_follow_each_other_meet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
