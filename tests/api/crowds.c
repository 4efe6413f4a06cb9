#include "api.h"

static void step_until(wits_crowd* crowd, wits_agent_id agent, wits_move move) {
    for (int tick = 0; tick < 600 && wits_crowd_move_state(crowd, agent) != move; tick++) {
        EXPECT_OK(wits_crowd_step(crowd, TICK, NULL));
    }
    int count = 0;
    const wits_crowd_event* events = wits_crowd_events(crowd, &count);
    EXPECT(count == 1 && events[0].move == move && events[0].agent.index == agent.index);
}

static void walk(wits_crowd* crowd, wits_agent_id agent) {
    EXPECT_OK(wits_crowd_set_facing(crowd, agent, at(1, 0)));
    EXPECT_OK(wits_crowd_set_pace(crowd, agent, 2));
    EXPECT_OK(wits_crowd_set_goal(crowd, agent, at(8, 5)));
    EXPECT_OK(wits_crowd_step(crowd, TICK, NULL));
    EXPECT_OK(wits_crowd_step(crowd, TICK, NULL));
    EXPECT_TEXT(wits_move_text(wits_crowd_move_state(crowd, agent)), "moving");
    EXPECT(wits_crowd_velocity(crowd, agent).x > 0 && wits_crowd_desired_velocity(crowd, agent).x > 0);
    EXPECT(wits_crowd_path_status(crowd, agent) == WITS_PATH_COMPLETE && wits_crowd_remaining(crowd, agent) < 6);

    wits_vec3 point;
    int shapes;
    wits_draw draw = counting_draw(&shapes);
    EXPECT(wits_crowd_goal(crowd, agent, &point) && point.x == 8);
    EXPECT(wits_crowd_corners(crowd, agent, &point, 1) == 1 && wits_crowd_next_corner(crowd, agent).x == point.x);
    EXPECT(wits_crowd_draw_path(crowd, agent, &draw) == WITS_OK && shapes == 1);
    step_until(crowd, agent, WITS_MOVE_ARRIVED);
    EXPECT_OK(wits_crowd_clear_goal(crowd, agent));
    EXPECT_TEXT(wits_reason_text(wits_crowd_reason(crowd, agent)), "no_goal");
}

static void move_by_hand(wits_crowd* crowd, wits_agent_id agent) {
    EXPECT_OK(wits_crowd_warp(crowd, agent, at(3, 3)));
    EXPECT_OK(wits_crowd_nudge(crowd, agent, at(1, 0)));
    EXPECT_NEAR(wits_crowd_position(crowd, agent).x, 4);
    EXPECT_OK(wits_crowd_set_position(crowd, agent, at(5, 3)));
    EXPECT_OK(wits_crowd_face(crowd, agent, at(5, 9)));
    for (int tick = 0; tick < 30; tick++) {
        EXPECT_OK(wits_crowd_step(crowd, TICK, NULL));
    }
    EXPECT_NEAR(wits_crowd_facing(crowd, agent).z, 1);
    EXPECT(wits_crowd_pause(crowd, agent, true) == WITS_OK && wits_crowd_is_paused(crowd, agent));
    EXPECT_OK(wits_crowd_pause(crowd, agent, false));

    wits_agent_options options;
    wits_agent_options_init(&options);
    EXPECT(wits_crowd_get_options(crowd, agent, &options) == WITS_OK && options.speed == 4);
    options.radius = 0.25f;
    EXPECT(wits_crowd_set_options(crowd, agent, &options, NULL) == WITS_OK && wits_crowd_radius(crowd, agent) == 0.25f);
}

static void order_many(wits_crowd* crowd) {
    wits_agent_id agent;
    wits_vec3 point = at(5, 4);
    wits_detail detail = WITS_DETAIL_5_HZ;
    wits_move move;
    EXPECT(wits_crowd_agents(crowd, &agent, 1) == 1);
    EXPECT(wits_crowd_set_details(crowd, &agent, &detail, 1) == WITS_OK && wits_crowd_detail(crowd, agent) == detail);
    EXPECT_OK(wits_crowd_set_detail(crowd, agent, WITS_DETAIL_FULL));
    EXPECT_OK(wits_crowd_set_goals(crowd, &agent, &point, 1));
    EXPECT(wits_crowd_move_states(crowd, &agent, &move, 1) == WITS_OK && move == WITS_MOVE_PENDING);
    EXPECT(wits_crowd_positions(crowd, &agent, &point, 1) == WITS_OK && point.x == wits_crowd_position(crowd, agent).x);
    EXPECT(wits_crowd_facings(crowd, &agent, &point, 1) == WITS_OK && point.z > 0.9f);
    EXPECT(wits_crowd_velocities(crowd, &agent, &point, 1) == WITS_OK && point.x == 0);
}

static void cross_a_link(wits_level* level, wits_crowd* crowd, wits_agent_id agent) {
    wits_link_options options;
    wits_link_options_init(&options);
    options.is_crossed_by_game = true;
    wits_level_add_obstacle(level, wits_box_shape(at(10, 5), 1, 12), NULL);
    wits_fixture_id link = wits_level_add_link(level, at(8, 5), at(12, 5), &options, NULL);
    EXPECT_OK(wits_crowd_set_goal(crowd, agent, at(18, 5)));
    step_until(crowd, agent, WITS_MOVE_ON_LINK);
    EXPECT_OK(wits_crowd_cancel_link(crowd, agent));

    wits_agent_id leader = wits_crowd_add(crowd, at(18, 5), NULL, NULL);
    EXPECT_OK(wits_crowd_follow(crowd, agent, leader));
    step_until(crowd, agent, WITS_MOVE_ON_LINK);
    wits_vec3 from, to;
    EXPECT(wits_crowd_link(crowd, agent, &from, &to).index == link.index && from.x < to.x);
    EXPECT_OK(wits_crowd_finish_link(crowd, agent));
    EXPECT_NEAR(wits_crowd_position(crowd, agent).x, 12);
}

void use_crowds(void) {
    wits_level* level = make_hall();
    wits_crowd_options options;
    wits_crowd_options_init(&options);
    options.search_budget = 10000;
    wits_crowd* crowd = wits_crowd_create(level, &options, NULL);
    wits_agent_options body;
    wits_agent_options_init(&body);
    body.speed = 4;
    wits_agent_id agent = wits_crowd_add(crowd, at(2, 5), &body, NULL);
    walk(crowd, agent);
    move_by_hand(crowd, agent);
    order_many(crowd);
    cross_a_link(level, crowd, agent);

    wits_buffer* save = wits_buffer_create(NULL, NULL);
    EXPECT_OK(wits_crowd_save(crowd, save, NULL));
    uint64_t hash = wits_crowd_hash(crowd);
    EXPECT(wits_crowd_remove(crowd, agent) == WITS_OK && !wits_crowd_holds(crowd, agent));
    EXPECT_OK(wits_crowd_load(crowd, wits_buffer_bytes(save), wits_buffer_size(save), NULL));
    EXPECT(wits_crowd_holds(crowd, agent) && wits_crowd_hash(crowd) == hash);
    wits_buffer_destroy(save);
    wits_crowd_destroy(crowd);
    wits_level_destroy(level);
}
