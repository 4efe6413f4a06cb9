// Crowds in levels that change, with doors, areas and links.
#include "support/nav/grids.h"

#include "crowd/crowd.h"

#define TICK (WITS_SECOND / 30)

typedef struct place {
    wits_level* level;
    wits_crowd* crowd;
    wits_agent_id agent;
    int event_counts[WITS_MOVE_ON_LINK + 1];
} place;

static place open_place(wits_level* level, wits_vec3 start, wits_vec3 goal) {
    place self = {.level = level, .crowd = wits_crowd_create(level, NULL, NULL)};
    self.agent = wits_crowd_add(self.crowd, start, NULL, NULL);
    wits_crowd_set_goal(self.crowd, self.agent, goal);
    return self;
}

static void close_place(place* self) {
    wits_crowd_destroy(self->crowd);
    wits_level_destroy(self->level);
}

static wits_vec3 step_place(place* self) {
    assert_int_equal(wits_crowd_step(self->crowd, TICK, NULL), WITS_OK);
    int count = 0;
    const wits_crowd_event* events = wits_crowd_events(self->crowd, &count);
    for (int i = 0; i < count; i++) {
        self->event_counts[events[i].move]++;
    }
    return wits_crowd_position(self->crowd, self->agent);
}

static wits_vec3 walk_until(place* self, wits_move move) {
    for (int tick = 0; tick < 30 * 30 && wits_crowd_move_state(self->crowd, self->agent) != move; tick++) {
        step_place(self);
    }
    assert_int_equal(wits_crowd_move_state(self->crowd, self->agent), move);
    return wits_crowd_position(self->crowd, self->agent);
}

static wits_level* two_doorways(void) {
    return LEVEL_OF("......#......", ".............", "......#......", "......#......", "......#......",
                    ".............", "......#......");
}

TEST(a_door_closed_mid_walk_is_never_crossed_and_the_agent_takes_another_way) {
    for (int closing_tick = 0; closing_tick < 45; closing_tick++) {
        place self = open_place(two_doorways(), at(1, 1.5f), at(12, 1.5f));
        wits_vec3 before = at(1, 1.5f);
        for (int tick = 0; tick < 300; tick++) {
            if (tick == closing_tick) {
                wits_level_add_obstacle(self.level, wits_box_shape(at(6.5f, 1.5f), 0.1f, 1), NULL);
            }
            wits_vec3 position = step_place(&self);
            assert_true(before.x > 6.5f || position.x < 6.5f || position.z > 5);
            before = position;
        }
        assert_near(before.x, 12, 0.05);
        assert_int_equal(self.event_counts[WITS_MOVE_ARRIVED], 1);
        assert_int_equal(self.event_counts[WITS_MOVE_STUCK] + self.event_counts[WITS_MOVE_PARTIAL_END], 0);
        close_place(&self);
    }
}

TEST(an_agent_waiting_at_a_partial_end_goes_on_when_a_door_opens) {
    place self = open_place(two_doorways(), at(1, 1.5f), at(12, 1.5f));
    step_place(&self);
    wits_level_add_obstacle(self.level, wits_box_shape(at(6.5f, 1.5f), 0.1f, 1), NULL);
    wits_fixture_id door = wits_level_add_obstacle(self.level, wits_box_shape(at(6.5f, 5.5f), 0.1f, 1), NULL);
    assert_near(walk_until(&self, WITS_MOVE_PARTIAL_END).x, 6.05, 0.05);
    wits_fixture_id barrel = wits_level_add_obstacle(self.level, wits_disc_shape(at(2, 4), 0.3f), NULL);
    for (int tick = 0; tick < 30; tick++) {
        wits_level_move(self.level, barrel, at(2, 4 + (float)tick / 30), 0, NULL);
        step_place(&self);
    }
    wits_level_switch(self.level, door, false, NULL);
    assert_near(walk_until(&self, WITS_MOVE_ARRIVED).x, 12, 0.05);
    assert_int_equal(self.event_counts[WITS_MOVE_PARTIAL_END], 1);
    close_place(&self);
}

static int searches_so_far(const place* self) {
    return self->crowd->corners.count;
}

TEST(only_an_agent_whose_way_is_touched_plans_again) {
    place self = open_place(two_doorways(), at(1, 4), at(12, 4));
    wits_crowd_set_pace(self.crowd, self.agent, 0.1f);
    step_place(&self);
    int bends = searches_so_far(&self);
    assert_true(bends > 0);
    wits_fixture_id barrel = wits_level_add_obstacle(self.level, wits_disc_shape(at(10, 0.5f), 0.2f), NULL);
    for (int tick = 0; tick < 20; tick++) {
        for (int i = 0; i <= 40 * (tick % 2); i++) {
            wits_level_move(self.level, barrel, at(1 + (float)((tick + i) % 11), 0.5f), 0, NULL);
        }
        step_place(&self);
    }
    assert_int_equal(searches_so_far(&self), bends);
    for (int is_on = 1; is_on >= 0; is_on--) {
        wits_level_move(self.level, barrel, at(3.5f, 4.7f), 0, NULL);
        wits_level_switch(self.level, barrel, is_on, NULL);
        step_place(&self);
        assert_true(searches_so_far(&self) > bends);
        bends = searches_so_far(&self);
    }
    close_place(&self);
}

TEST(a_buried_agent_comes_out_on_its_own_side_of_a_wall_or_waits_to_be_uncovered) {
    place self = open_place(LEVEL_OF(".......#..", ".......#..", ".......#.."), at(6.5f, 1.5f), at(6.5f, 1.5f));
    wits_fixture_id crate = wits_level_add_obstacle(self.level, wits_box_shape(at(5, 1.5f), 4, 3), NULL);
    assert_near(step_place(&self).x, 2.6, 0.01);
    walk_until(&self, WITS_MOVE_PARTIAL_END);
    wits_fixture_id flood = wits_level_add_obstacle(self.level, wits_box_shape(at(2, 1.5f), 4, 3), NULL);
    walk_until(&self, WITS_MOVE_OFF_MESH);
    wits_level_remove(self.level, flood, NULL);
    wits_level_remove(self.level, crate, NULL);
    walk_until(&self, WITS_MOVE_ARRIVED);
    assert_near(step_place(&self).x, 6.5, 0.05);
    close_place(&self);
}

static wits_fixture_id add_drop(const place* self, bool is_crossed_by_game) {
    wits_link_options options;
    wits_link_options_init(&options);
    options.is_two_way = false;
    options.is_crossed_by_game = is_crossed_by_game;
    return wits_level_add_link(self->level, at(3.5f, 0.5f), at(7.5f, 2.5f), &options, NULL);
}

static wits_level* two_ledges(void) {
    return LEVEL_OF("....###.....", "....###.....", "....###.....");
}

TEST(a_one_way_drop_gives_one_event_that_the_game_completes_or_cancels) {
    place self = open_place(two_ledges(), at(0.5f, 2.5f), at(11, 1));
    wits_fixture_id drop = add_drop(&self, true);
    assert_int_equal(wits_crowd_finish_link(self.crowd, self.agent), WITS_INVALID);
    wits_vec3 edge = walk_until(&self, WITS_MOVE_ON_LINK);
    for (int tick = 0; tick < 200; tick++) {
        assert_near(step_place(&self).x, edge.x, 0);
    }
    wits_vec3 to;
    assert_int_equal(wits_crowd_link(self.crowd, self.agent, NULL, &to).index, drop.index);
    assert_true(to.x == 7.5f && self.event_counts[WITS_MOVE_ON_LINK] == 1);
    assert_int_equal(wits_crowd_cancel_link(self.crowd, self.agent), WITS_OK);
    assert_true(step_place(&self).x == edge.x && wits_crowd_move_state(self.crowd, self.agent) == WITS_MOVE_IDLE);
    wits_crowd_set_goal(self.crowd, self.agent, at(11, 1));
    walk_until(&self, WITS_MOVE_ON_LINK);
    assert_int_equal(wits_crowd_finish_link(self.crowd, self.agent), WITS_OK);
    assert_near(walk_until(&self, WITS_MOVE_ARRIVED).x, 11, 0.05);
    wits_crowd_set_goal(self.crowd, self.agent, at(1, 1));
    assert_near(walk_until(&self, WITS_MOVE_PARTIAL_END).x, 7.4, 0.05);
    assert_int_equal(self.event_counts[WITS_MOVE_ON_LINK], 2);
    assert_int_equal(wits_crowd_link(self.crowd, self.agent, NULL, NULL).generation, 0);
    close_place(&self);
}

TEST(a_link_that_is_switched_off_is_not_used_until_it_is_on_again) {
    place self = open_place(two_ledges(), at(0.5f, 2.5f), at(11, 1));
    wits_fixture_id drop = add_drop(&self, false);
    for (int tick = 0; tick < 10; tick++) {
        step_place(&self);
    }
    wits_level_switch(self.level, drop, false, NULL);
    wits_vec3 before = walk_until(&self, WITS_MOVE_PARTIAL_END);
    assert_int_equal(self.event_counts[WITS_MOVE_ON_LINK], 0);
    wits_level_switch(self.level, drop, true, NULL);
    for (int tick = 0; tick < 200; tick++) {
        wits_vec3 position = step_place(&self);
        assert_true(wits_distance(wits_ground(position), wits_ground(before)) <= 3.6f / 30);
        before = position;
    }
    assert_true(self.event_counts[WITS_MOVE_ON_LINK] == 1 && self.event_counts[WITS_MOVE_ARRIVED] == 1);
    close_place(&self);
}

TEST(a_dozen_agents_all_get_across_one_link_at_any_speed) {
    for (int trial = 0; trial < 4; trial++) {
        place self = {.level = two_ledges()};
        self.crowd = wits_crowd_create(self.level, NULL, NULL);
        add_drop(&self, false);
        wits_agent_options options;
        wits_agent_options_init(&options);
        options.radius = 0.3f;
        options.speed = (float[]){1, 3.5f, 12, 50}[trial];
        for (int i = 0; i < 12; i++) {
            int row = i / 4;
            wits_agent_id agent =
                wits_crowd_add(self.crowd, at(0.5f + (float)(i % 4), 0.5f + (float)row), &options, NULL);
            wits_crowd_set_goal(self.crowd, agent, at(8.5f + (float)(i % 4), 0.5f + (float)row));
        }
        for (int tick = 0; tick < 40 * 30; tick++) {
            step_place(&self);
        }
        assert_int_equal(self.event_counts[WITS_MOVE_ON_LINK], 12);
        assert_int_equal(self.event_counts[WITS_MOVE_ARRIVED], 12);
        close_place(&self);
    }
}

TEST(an_agent_walks_round_mud_and_through_a_gate_once_it_has_the_key) {
    place self = open_place(two_doorways(), at(1, 1.5f), at(12, 1.5f));
    wits_level_add_area(self.level, wits_box_shape(at(6.5f, 1.5f), 3, 3), 1, 10, NULL);
    float farthest = 0;
    while (wits_crowd_move_state(self.crowd, self.agent) != WITS_MOVE_ARRIVED &&
           self.event_counts[WITS_MOVE_STUCK] == 0) {
        farthest = wits_maxf(farthest, step_place(&self).z);
    }
    assert_true(farthest > 5.3f && self.event_counts[WITS_MOVE_ARRIVED] == 1);
    wits_level_add_area(self.level, wits_box_shape(at(6.5f, 3.5f), 1, 7), 2, 1, NULL);
    wits_area_rules keyless;
    wits_area_rules_init(&keyless);
    keyless.mask &= ~(1U << 2);
    wits_crowd_set_goal(self.crowd, self.agent, at(1, 5));
    step_place(&self);
    wits_agent_options options;
    wits_agent_options_init(&options);
    options.areas = &keyless;
    assert_int_equal(wits_crowd_set_options(self.crowd, self.agent, &options, NULL), WITS_OK);
    assert_near(walk_until(&self, WITS_MOVE_PARTIAL_END).x, 7, 0.05);
    assert_int_equal(wits_crowd_set_options(self.crowd, self.agent, NULL, NULL), WITS_OK);
    assert_near(walk_until(&self, WITS_MOVE_ARRIVED).x, 1, 0.05);
    close_place(&self);
}

static void meddle(wits_level* level, const test_grid* grid, wits_random* random, wits_fixture_id* fixture) {
    wits_vec3 ends[2];
    for (int i = 0; i < 2; i++) {
        ends[i] = at(random_between(random, 0, (float)grid->width), random_between(random, 0, (float)grid->depth));
    }
    wits_shape shape = wits_disc_shape(ends[0], random_between(random, 0.1f, 2));
    wits_level_remove(level, *fixture, NULL);
    int kind = random_int(random, 0, 3);
    *fixture = kind == 0   ? wits_level_add_link(level, ends[0], ends[1], NULL, NULL)
               : kind == 1 ? wits_level_add_area(level, shape, 1, random_between(random, 0.5f, 4), NULL)
                           : wits_level_add_obstacle(level, shape, NULL);
}

static void check_footing(const wits_crowd_agent* agent) {
    if (agent->move != WITS_MOVE_OFF_MESH && agent->move != WITS_MOVE_ON_LINK) {
        int in_use = agent->at.polygon - 1;
        assert_true(next_polygon(agent->mesh, &in_use) && in_use == agent->at.polygon);
        assert_true(wits_polygon_holds(agent->mesh, agent->at.polygon, agent->at.point));
    }
}

// The others are taken away at the end, since a random grid has dead ends that a crowd can fill.
TEST(whatever_happens_to_the_level_agents_stay_on_the_mesh_and_get_there_in_the_end) {
    for (int seed = 0; seed < case_count(150); seed++) {
        wits_random random = wits_random_stream(1, (uint64_t)seed);
        test_grid grid = random_grid(&random);
        wits_vec3 goal =
            at(random_between(&random, 0, (float)grid.width), random_between(&random, 0, (float)grid.depth));
        place self = open_place(level_with_random_tiles(&grid, &random), at(1, 1), goal);
        wits_agent_id others[6];
        for (int i = 0; i < 6; i++) {
            others[i] = wits_crowd_add(self.crowd, at(random_between(&random, 0, (float)grid.width), 1), NULL, NULL);
            wits_crowd_set_goal(self.crowd, others[i],
                                at(random_between(&random, 0, (float)grid.width), (float)grid.depth));
        }
        wits_fixture_id fixtures[6] = {{0}};
        for (int tick = 0; tick < 100; tick++) {
            meddle(self.level, &grid, &random, &fixtures[random_int(&random, 0, 5)]);
            step_place(&self);
            for (int slot = 0; slot <= 6; slot++) {
                check_footing(&self.crowd->agents[slot]);
            }
        }
        for (int i = 0; i < 6; i++) {
            wits_crowd_remove(self.crowd, others[i]);
        }
        for (int tick = 0; tick < 60 * 30; tick++) {
            step_place(&self);
        }
        wits_move move = wits_crowd_move_state(self.crowd, self.agent);
        bool can_reach = wits_mesh_can_reach(wits_level_mesh(self.level, 0.4f, NULL), step_place(&self), goal);
        assert_true(move == WITS_MOVE_IDLE || move == WITS_MOVE_OFF_MESH || move == WITS_MOVE_ARRIVED ||
                    (move == WITS_MOVE_PARTIAL_END && !can_reach));
        close_place(&self);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_door_closed_mid_walk_is_never_crossed_and_the_agent_takes_another_way),
        cmocka_unit_test(an_agent_waiting_at_a_partial_end_goes_on_when_a_door_opens),
        cmocka_unit_test(only_an_agent_whose_way_is_touched_plans_again),
        cmocka_unit_test(a_buried_agent_comes_out_on_its_own_side_of_a_wall_or_waits_to_be_uncovered),
        cmocka_unit_test(a_one_way_drop_gives_one_event_that_the_game_completes_or_cancels),
        cmocka_unit_test(a_link_that_is_switched_off_is_not_used_until_it_is_on_again),
        cmocka_unit_test(a_dozen_agents_all_get_across_one_link_at_any_speed),
        cmocka_unit_test(an_agent_walks_round_mud_and_through_a_gate_once_it_has_the_key),
        cmocka_unit_test(whatever_happens_to_the_level_agents_stay_on_the_mesh_and_get_there_in_the_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
