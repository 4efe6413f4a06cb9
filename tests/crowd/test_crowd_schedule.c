// Which agents a step moves: sleep, low detail, and searches that can wait. And the calls for many agents at once.
#include "support/crowd/crowd_trial.h"
#include "support/crowd/one_agent.h"
#include "support/support.h"

#include "crowd/crowd.h"

#include <wits/save.h>

enum {
    SIDE = 40,
    FIELD_COUNT = SIDE * SIDE,
};

static wits_vec3 place_in_field(int index) {
    int row = index / SIDE;
    return (wits_vec3){4 + 3 * (float)row, 0, 4 + 3 * (float)(index % SIDE)};
}

static walk start_field(wits_workers* workers) {
    walk self = {.level = make_level(130, 130, NULL, 1)};
    wits_crowd_options options;
    wits_crowd_options_init(&options);
    options.workers = workers;
    self.crowd = wits_crowd_create(self.level, &options, NULL);
    for (int i = 0; i < FIELD_COUNT; i++) {
        self.agent = wits_crowd_add(self.crowd, place_in_field(i), NULL, NULL);
    }
    return self;
}

TEST(a_step_has_bodies_only_for_those_awake_and_their_neighbours) {
    walk self = start_field(NULL);
    run_ticks(&self, 5);
    for (int i = 0; i < FIELD_COUNT; i++) {
        assert_true(wits_crowd_is_asleep(self.crowd, i));
    }
    wits_crowd_face(self.crowd, self.agent, (wits_vec3){0, 0, 0});
    run_ticks(&self, 1);
    assert_between(self.crowd->pass.cells.order.count, 4, 60);
    run_ticks(&self, 30);
    assert_near(wits_crowd_facing(self.crowd, self.agent).x, -sqrt(0.5), 1e-5);
    assert_true(wits_crowd_is_asleep(self.crowd, (int)self.agent.index));
    end_walk(&self);
}

TEST(a_sleeper_wakes_for_an_obstacle_and_for_one_placed_on_it) {
    walk self = start_field(NULL);
    wits_vec3 place = place_in_field(FIELD_COUNT - 1);
    run_ticks(&self, 5);
    wits_crowd_add(self.crowd, (wits_vec3){place.x + 0.1f, 0, place.z}, NULL, NULL);
    run_ticks(&self, 10);
    assert_between(distance_to(&self, place.x, place.z), 0.3, 0.4);
    run_ticks(&self, 600);
    wits_level_add_obstacle(self.level, wits_disc_shape(place, 1), NULL);
    run_ticks(&self, 5);
    assert_true(distance_to(&self, place.x, place.z) > 1.39f);
    end_walk(&self);
}

TEST(low_detail_takes_fewer_steps_at_the_same_speed) {
    const int step_counts[] = {300, 100, 50};
    for (wits_detail detail = WITS_DETAIL_FULL; detail <= WITS_DETAIL_5_HZ; detail++) {
        walk self = start_walk(make_level(130, 10, NULL, 1), 2, 5, NULL);
        assert_int_equal(wits_crowd_set_detail(self.crowd, self.agent, detail), WITS_OK);
        assert_int_equal(wits_crowd_detail(self.crowd, self.agent), detail);
        send_to(&self, 120, 5);
        run_ticks(&self, 360);
        float start = wits_crowd_position(self.crowd, self.agent).x;
        int step_count = 0;
        for (int tick = 0; tick < 300; tick++) {
            float before = wits_crowd_position(self.crowd, self.agent).x;
            run_ticks(&self, 1);
            step_count += wits_crowd_position(self.crowd, self.agent).x != before;
            assert_near(speed_of(&self), 3.5, 0.01);
        }
        assert_near(step_count, step_counts[detail], 1);
        assert_near(distance_to(&self, start, 5), 35, 0.8);
        run_ticks(&self, 400);
        assert_int_equal(move_of(&self), WITS_MOVE_ARRIVED);
        assert_near(distance_to(&self, 120, 5), 0, 0.03);
        end_walk(&self);
    }
}

// Every few agents cross the field at each detail, through the sleepers.
static void stir_field(walk* self) {
    wits_agent_id agents[FIELD_COUNT];
    assert_int_equal(wits_crowd_agents(self->crowd, agents, FIELD_COUNT), FIELD_COUNT);
    for (int i = 0; i < FIELD_COUNT; i += 11) {
        wits_crowd_set_goal(self->crowd, agents[i], place_in_field(FIELD_COUNT - 1 - i));
        wits_crowd_set_detail(self->crowd, agents[i], (wits_detail)(i % 3));
    }
}

TEST(sleep_and_detail_give_the_same_run_with_threads_and_from_a_save) {
    wits_workers_options threads;
    wits_workers_options_init(&threads);
    threads.count = 3;
    wits_workers* workers = wits_workers_create(&threads, NULL);
    walk self = start_field(NULL);
    walk other = start_field(workers);
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    stir_field(&self);
    for (int round = 0; round < 20; round++) {
        assert_int_equal(wits_crowd_save(self.crowd, save, NULL), WITS_OK);
        assert_int_equal(wits_crowd_load(other.crowd, wits_buffer_bytes(save), wits_buffer_size(save), NULL), WITS_OK);
        run_ticks(&self, 29);
        run_ticks(&other, 29);
        assert_true(wits_crowd_hash(self.crowd) == wits_crowd_hash(other.crowd));
    }
    wits_buffer_destroy(save);
    end_walk(&self);
    end_walk(&other);
    wits_workers_destroy(workers);
}

static bool has_gate_and_far_gap(int x, int z) {
    return x == 20 && z != 5 && z < 75;
}

TEST(an_agent_on_a_long_way_round_takes_a_gate_or_a_link_that_opens) {
    for (int is_link = 0; is_link <= 1; is_link++) {
        walk self = start_walk(make_level(40, 80, has_gate_and_far_gap, 1), 15, 5, NULL);
        wits_fixture_id gate =
            wits_level_add_obstacle(self.level, wits_box_shape((wits_vec3){20.5f, 0, 5.5f}, 1, 2), NULL);
        send_to(&self, 25, 5);
        run_ticks(&self, 30);
        if (is_link) {
            wits_level_add_link(self.level, (wits_vec3){19, 0, 9}, (wits_vec3){22, 0, 9}, NULL, NULL);
        } else {
            wits_level_switch(self.level, gate, false, NULL);
        }
        run_ticks(&self, 6 * 30);
        assert_int_equal(move_of(&self), WITS_MOVE_ARRIVED);
        end_walk(&self);
    }
}

TEST(the_calls_for_many_agree_with_those_for_one_and_go_on_past_a_stale_id) {
    walk self = start_field(NULL);
    wits_agent_id agents[3];
    assert_int_equal(wits_crowd_agents(self.crowd, agents, 3), FIELD_COUNT);
    wits_crowd_remove(self.crowd, agents[1]);
    const wits_vec3 goals[] = {{20, 0, 2}, {1, 0, 1}, {2, 0, 40}};
    const wits_detail details[] = {WITS_DETAIL_FULL, WITS_DETAIL_FULL, WITS_DETAIL_10_HZ};
    assert_int_equal(wits_crowd_set_goals(self.crowd, agents, goals, 3), WITS_STALE_ID);
    assert_int_equal(wits_crowd_set_details(self.crowd, agents, details, 3), WITS_STALE_ID);
    assert_int_equal(wits_crowd_detail(self.crowd, agents[2]), WITS_DETAIL_10_HZ);
    run_ticks(&self, 20);
    wits_vec3 read[3][3];
    wits_move moves[3];
    assert_int_equal(wits_crowd_positions(self.crowd, agents, read[0], 3), WITS_STALE_ID);
    assert_int_equal(wits_crowd_facings(self.crowd, agents, read[1], 3), WITS_STALE_ID);
    assert_int_equal(wits_crowd_velocities(self.crowd, agents, read[2], 3), WITS_STALE_ID);
    assert_int_equal(wits_crowd_move_states(self.crowd, agents, moves, 3), WITS_STALE_ID);
    for (int i = 0; i < 3; i++) {
        assert_near(wits_distance_squared_3d(read[0][i], wits_crowd_position(self.crowd, agents[i])), 0, 0);
        assert_near(wits_distance_squared_3d(read[1][i], wits_crowd_facing(self.crowd, agents[i])), 0, 0);
        assert_near(wits_distance_squared_3d(read[2][i], wits_crowd_velocity(self.crowd, agents[i])), 0, 0);
        assert_int_equal(moves[i], i == 1 ? WITS_MOVE_OFF_MESH : WITS_MOVE_MOVING);
    }
    assert_int_equal(wits_crowd_positions(self.crowd, NULL, read[0], 1), WITS_INVALID);
    assert_int_equal(wits_crowd_set_goals(self.crowd, agents, goals, -1), WITS_INVALID);
    assert_int_equal(wits_crowd_set_goals(self.crowd, NULL, NULL, 0), WITS_OK);
    end_walk(&self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_step_has_bodies_only_for_those_awake_and_their_neighbours),
        cmocka_unit_test(a_sleeper_wakes_for_an_obstacle_and_for_one_placed_on_it),
        cmocka_unit_test(low_detail_takes_fewer_steps_at_the_same_speed),
        cmocka_unit_test(sleep_and_detail_give_the_same_run_with_threads_and_from_a_save),
        cmocka_unit_test(an_agent_on_a_long_way_round_takes_a_gate_or_a_link_that_opens),
        cmocka_unit_test(the_calls_for_many_agree_with_those_for_one_and_go_on_past_a_stale_id),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
