// One agent, and how it gets where it is sent.
#include "support/crowd/crowd_trial.h"
#include "support/crowd/one_agent.h"
#include "support/nav/grids.h"
#include "support/support.h"

#include "base/maths.h"
#include "crowd/crowd.h"

static bool corner(int x, int z) {
    return x < 37 && z > 2;
}

TEST(at_speed_50_round_a_corner_it_arrives_once_at_any_rate) {
    const int rates[] = {10, 60, 240};
    for (int i = 0; i < WITS_COUNT_OF(rates); i++) {
        trial setup = {.width = 40, .depth = 40, .is_wall = corner, .radius = 0.5f, .speed = 50, .hz = rates[i]};
        add_trip(&setup, 1.5, 1.5, 38.5, 38.5);
        outcome result = run_trial(&setup, 10);
        assert_all_arrive(result, 2.5, 0.05);
        assert_int_equal(result.arrivals, 1);
        assert_between(result.walked, 71.5, 74.5);
        assert_near(result.shaking, 0, 0);
    }
}

// The path passes the wall's corners at x = 8 and 14. From the dent between them, the one at 11 hides the second.
TEST(an_agent_that_strays_into_a_dent_past_a_corner_does_not_turn_back) {
    const wits_vec3 outline[] = {{0, 0, 0},     {20, 0, 0},      {20, 0, 9}, {14, 0, 9}, {14, 0, 5.1f},
                                 {11, 0, 5.1f}, {8.6f, 0, 5.3f}, {8, 0, 5},  {8, 0, 9},  {0, 0, 9}};
    wits_shape floor = wits_polygon_shape(outline, WITS_COUNT_OF(outline));
    walk self = start_walk(wits_level_from_shapes(&floor, 1, NULL, NULL), 2, 6, NULL);
    send_to(&self, 19, 6);
    wits_crowd_agent* agent = &self.crowd->agents[0];
    for (int tick = 0; tick < 300 && agent->at.point.x < 12; tick++) {
        float x = agent->at.point.x;
        agent->velocity.z = x > 8.2f && x < 8.8f ? 3 : agent->velocity.z;
        run_ticks(&self, 1);
        assert_true(agent->at.point.x >= x);
    }
    run_ticks(&self, 150);
    assert_int_equal(move_of(&self), WITS_MOVE_ARRIVED);
    end_walk(&self);
}

static bool moat(int x, int z) {
    (void)z;
    return x == 12;
}

TEST(a_goal_on_an_island_set_each_tick_ends_at_the_nearest_shore) {
    walk self = start_walk(make_level(20, 10, moat, 1), 2, 2, NULL);
    for (int tick = 0; tick < 200; tick++) {
        send_to(&self, 17, 7);
        run_ticks(&self, 1);
    }
    assert_int_equal(move_of(&self), WITS_MOVE_PARTIAL_END);
    assert_int_equal(self.event_counts[WITS_MOVE_PARTIAL_END], 1);
    assert_between(distance_to(&self, 11.6f, 7), 0, 0.05);
    send_to(&self, -500, 3);
    run_ticks(&self, 150);
    assert_int_equal(self.event_counts[WITS_MOVE_PARTIAL_END], 2);
    assert_between(distance_to(&self, 0.4f, 3), 0, 0.05);
    end_walk(&self);
}

// A thousand baffles, each with two corners to go round.
static bool baffles(int x, int z) {
    return x % 2 == 1 && z != (x % 4 == 1 ? 2 : 0);
}

TEST(a_maze_of_2000_corners_is_walked_to_its_end) {
    walk self = start_walk(make_level(2001, 3, baffles, 1), 0.5f, 0.5f, NULL);
    send_to(&self, 2000.5f, 2.5f);
    run_ticks(&self, 30 * 1500);
    assert_int_equal(move_of(&self), WITS_MOVE_ARRIVED);
    assert_int_equal(self.event_counts[WITS_MOVE_STUCK], 0);
    assert_between(distance_to(&self, 2000.5f, 2.5f), 0, 0.05);
    end_walk(&self);
}

TEST(a_goal_a_unit_above_the_floor_is_reached) {
    wits_level* level = LEVEL_OF("........", "........");
    wits_crowd* crowd = wits_crowd_create(level, NULL, NULL);
    wits_agent_options body;
    wits_agent_options_init(&body);
    body.stopping_distance = 0.1f;
    wits_agent_id agent = wits_crowd_add(crowd, at(1, 1), &body, NULL);
    wits_crowd_set_goal(crowd, agent, (wits_vec3){7, 1, 1});
    for (int tick = 0; tick < 120; tick++) {
        wits_crowd_step(crowd, WITS_SECOND / 30, NULL);
    }
    assert_int_equal(wits_crowd_move_state(crowd, agent), WITS_MOVE_ARRIVED);
    assert_near(wits_crowd_position(crowd, agent).x, 6.9, 0.05);
    wits_crowd_destroy(crowd);
    wits_level_destroy(level);
}

TEST(with_no_goal_it_never_moves) {
    walk self = start_walk(make_level(10, 10, NULL, 1), 0.4f, 3.3f, NULL);
    wits_vec3 start = wits_crowd_position(self.crowd, self.agent);
    run_ticks(&self, 300);
    assert_int_equal(move_of(&self), WITS_MOVE_IDLE);
    assert_near(distance_to(&self, start.x, start.z), 0, 0);
    end_walk(&self);
}

TEST(an_agent_keeps_to_its_acceleration_speed_and_stopping_distance) {
    wits_agent_options body;
    wits_agent_options_init(&body);
    body.speed = 4;
    body.acceleration = 2;
    body.stopping_distance = 3;
    walk self = start_walk(make_level(10, 40, NULL, 1), 5, 1, &body);
    send_to(&self, 5, 39);
    assert_int_equal(move_of(&self), WITS_MOVE_PENDING);
    float fastest = 0;
    for (int tick = 0; tick < 450 && move_of(&self) != WITS_MOVE_ARRIVED; tick++) {
        float before = speed_of(&self);
        run_ticks(&self, 1);
        fastest = wits_maxf(fastest, speed_of(&self));
        assert_near(speed_of(&self), before, move_of(&self) == WITS_MOVE_ARRIVED ? 0.4 : 2.01 / 30);
    }
    assert_near(fastest, 4, 1e-4);
    assert_near(distance_to(&self, 5, 39), 3, 0.03);
    end_walk(&self);
}

TEST(an_agent_turns_at_its_rate_before_it_walks_off) {
    wits_agent_options body;
    wits_agent_options_init(&body);
    body.turn_rate = WITS_PI / 2;
    walk self = start_walk(make_level(20, 20, NULL, 1), 10, 18, &body);
    send_to(&self, 10, 2);
    run_ticks(&self, 15);
    assert_near(wits_crowd_facing(self.crowd, self.agent).z, sqrt(0.5), 1e-3);
    assert_near(distance_to(&self, 10, 18), 0, 0);
    run_ticks(&self, 240);
    assert_near(wits_crowd_facing(self.crowd, self.agent).z, -1, 1e-3);
    wits_crowd_face(self.crowd, self.agent, (wits_vec3){1000, 0, 2});
    run_ticks(&self, 31);
    assert_near(wits_crowd_facing(self.crowd, self.agent).x, 1, 1e-3);
    end_walk(&self);
}

TEST(pace_scales_its_speed_and_clearing_the_goal_stops_it) {
    walk self = start_walk(make_level(10, 40, NULL, 1), 5, 1, NULL);
    wits_crowd_set_pace(self.crowd, self.agent, 0.5f);
    send_to(&self, 5, 39);
    run_ticks(&self, 60);
    assert_near(speed_of(&self), 1.75, 1e-4);
    wits_vec3 before = wits_crowd_position(self.crowd, self.agent);
    wits_crowd_clear_goal(self.crowd, self.agent);
    run_ticks(&self, 60);
    assert_int_equal(move_of(&self), WITS_MOVE_IDLE);
    assert_between(distance_to(&self, before.x, before.z), 0.01, 0.15);
    assert_near(speed_of(&self), 0, 0);
    end_walk(&self);
}

static bool corridor(int x, int z) {
    (void)x;
    return z != 1;
}

TEST(blocked_by_one_that_cannot_move_it_is_stuck_once_and_goes_on_later) {
    walk self = start_walk(make_level(20, 3, corridor, 1), 1, 1.5f, NULL);
    wits_agent_options statue;
    wits_agent_options_init(&statue);
    statue.speed = 0;
    wits_agent_id blocker = wits_crowd_add(self.crowd, (wits_vec3){8, 0, 1.5f}, &statue, NULL);
    send_to(&self, 19, 1.5f);
    run_ticks(&self, 450);
    assert_int_equal(move_of(&self), WITS_MOVE_STUCK);
    assert_int_equal(self.event_counts[WITS_MOVE_STUCK], 1);
    assert_near(wits_crowd_position(self.crowd, blocker).x, 8, 0);
    wits_crowd_remove(self.crowd, blocker);
    run_ticks(&self, 150);
    assert_int_equal(move_of(&self), WITS_MOVE_ARRIVED);
    end_walk(&self);
}

static bool long_wall(int x, int z) {
    return x == 20 && z > 2;
}

TEST(a_moving_goal_is_followed_without_a_pause_or_a_search_each_tick) {
    walk self = start_walk(make_level(40, 60, long_wall, 1), 2, 55, NULL);
    int searches = 0;
    for (int tick = 0; tick < 450; tick++) {
        int stored = self.crowd->corners.count;
        send_to(&self, 30, 20 + (float)tick / 15);
        run_ticks(&self, 1);
        searches += self.crowd->corners.count != stored;
        assert_true(tick < 30 || (move_of(&self) == WITS_MOVE_MOVING && speed_of(&self) > 3));
    }
    assert_in_range(searches, 2, 30);
    run_ticks(&self, 600);
    assert_between(distance_to(&self, 30, 20 + 449.0f / 15), 0, 0.05);
    end_walk(&self);
}

TEST(placed_in_a_wall_it_is_moved_out_and_placed_far_off_it_stays) {
    walk self = start_walk(make_level(20, 10, moat, 1), 12.3f, 5, NULL);
    assert_between(distance_to(&self, 11.6f, 5), 0, 0.01);
    self.agent = wits_crowd_add(self.crowd, (wits_vec3){70, 0, 5}, NULL, NULL);
    send_to(&self, 2, 2);
    run_ticks(&self, 30);
    assert_int_equal(move_of(&self), WITS_MOVE_OFF_MESH);
    assert_near(distance_to(&self, 70, 5), 0, 0);
    end_walk(&self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(at_speed_50_round_a_corner_it_arrives_once_at_any_rate),
        cmocka_unit_test(an_agent_that_strays_into_a_dent_past_a_corner_does_not_turn_back),
        cmocka_unit_test(a_goal_on_an_island_set_each_tick_ends_at_the_nearest_shore),
        cmocka_unit_test(a_maze_of_2000_corners_is_walked_to_its_end),
        cmocka_unit_test(a_goal_a_unit_above_the_floor_is_reached),
        cmocka_unit_test(with_no_goal_it_never_moves),
        cmocka_unit_test(an_agent_keeps_to_its_acceleration_speed_and_stopping_distance),
        cmocka_unit_test(an_agent_turns_at_its_rate_before_it_walks_off),
        cmocka_unit_test(pace_scales_its_speed_and_clearing_the_goal_stops_it),
        cmocka_unit_test(blocked_by_one_that_cannot_move_it_is_stuck_once_and_goes_on_later),
        cmocka_unit_test(a_moving_goal_is_followed_without_a_pause_or_a_search_each_tick),
        cmocka_unit_test(placed_in_a_wall_it_is_moved_out_and_placed_far_off_it_stays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
