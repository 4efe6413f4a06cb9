// The shipped guard and zombie, and the activities that move agents.
#include "support/support.h"
#include "support/world/scene_run.h"

#include "base/maths.h"

#define GUARD_AND_HERO \
    "kinds:\n"         \
    "  hero: {}\n"     \
    "  guard: {" GUARD_CHART ", hunts: hero, waypoint_tolerance: 2, weapon: {damage: 25, range: 3.5}}\n"

TEST(a_guard_loops_its_waypoints_within_its_tolerance) {
    stage play = open_stage(GUARD_AND_HERO "routes: {rounds: [[5, 5], [25, 5], [25, 25]]}\n"
                                           "agents: [{kind: guard, at: [25, 6], route: rounds}]\n");
    const wits_vec2 order[] = {{25, 25}, {5, 5}, {25, 5}, {25, 25}};
    int passed = 0;
    for (int tick = 0; tick < 1800 && passed < 4; tick++) {
        step_stage(&play, 1);
        passed += distance_of(&play, 0, order[passed].x, order[passed].z) <= 2;
        assert_true(distance_of(&play, 0, 25, 25) > 1.5f);
    }
    assert_int_equal(passed, 4);
    close_stage(&play);
}

TEST(a_guard_chases_within_10_attacks_within_3_and_takes_up_its_route) {
    stage play =
        open_stage(GUARD_AND_HERO "routes: {rounds: [[2, 2], [38, 2], [38, 38]]}\n"
                                  "agents: [{kind: guard, at: [2, 2], route: rounds}, {kind: hero, at: [22, 10]}]\n");
    step_until(&play, 0, "chasing");
    assert_near(distance_of(&play, 0, 22, 10), 9.9, 0.15);
    step_until(&play, 0, "attacking");
    assert_near(distance_of(&play, 0, 22, 10), 2.85, 0.15);
    step_stage(&play, 60);
    assert_between(distance_of(&play, 0, 22, 10), 2.3, 3);
    assert_near(wits_crowd_velocity(play.crowd, agent_at(&play, 0)).x, 0, 0);
    step_until(&play, 0, "patrolling");
    assert_false(wits_world_is_alive(play.world, agent_at(&play, 1)));
    assert_true(play.counts[WITS_WORLD_HIT] == 4 && play.counts[WITS_WORLD_DIED] == 1);
    step_stage(&play, 270);
    assert_between(distance_of(&play, 0, 38, 2), 1, 4);
    close_stage(&play);
}

TEST(a_guard_with_no_route_goes_back_to_its_post) {
    stage play = open_stage(GUARD_AND_HERO "agents: [{kind: guard, at: [5, 5]}, {kind: hero, at: [13, 5]}]\n");
    step_until(&play, 0, "attacking");
    wits_world_remove(play.world, agent_at(&play, 1));
    step_stage(&play, 150);
    assert_between(distance_of(&play, 0, 5, 5), 0, 0.05);
    close_stage(&play);
}

TEST(a_guard_goes_round_a_wall_rather_than_strike_through_it) {
    stage play =
        open_stage(GUARD_AND_HERO "agents: [{kind: guard, at: [19.5, 31.5]}, {kind: hero, at: [21.5, 31.5]}]\n");
    step_stage(&play, 10);
    assert_string_equal(state_of(&play, 0), "attacking");
    assert_int_equal(play.counts[WITS_WORLD_HIT], 0);
    step_stage(&play, 200);
    assert_int_equal(play.counts[WITS_WORLD_DIED], 1);
    close_stage(&play);
}

TEST(zombies_choose_by_their_weights_and_finish_what_they_began) {
    stage play = open_stage("kinds: {fierce: {" ZOMBIE_CHART "}}\n"
                            "agents:\n  - {kind: fierce, at: [10, 10]}\n"
                            "  - {kind: fierce, at: [30, 10], params: {walk_weight: 70, run_weight: 20}}\n");
    const wits_chart* chart = wits_world_kind_chart(play.world, 0);
    int idle = wits_chart_find(chart, WITS_STATE, "idle", NULL);
    int picks[2][3] = {{0}};
    wits_time entered[2] = {0};
    for (int tick = 0; tick < 30 * 9000; tick++) {
        step_stage(&play, 1);
        int count = 0;
        for (const wits_world_event* event = wits_world_events(play.world, &count); count-- > 0; event++) {
            uint32_t who = event->agent.index;
            int pick = event->report->state - idle;
            if (event->report->kind == WITS_REPORT_ENTER && pick >= 0) {
                picks[who][pick]++;
                entered[who] = wits_world_time(play.world);
            } else if (event->report->kind == WITS_REPORT_EXIT && pick == 0) {
                assert_between(wits_time_to_seconds(wits_world_time(play.world) - entered[who]), 1.96, 7.04);
            }
        }
    }
    const double shares[2][3] = {{0.10, 0.15, 0.75}, {0.10, 0.70, 0.20}};
    for (int i = 0; i < 6; i++) {
        const int* own = picks[i / 3];
        assert_between(own[0] + own[1] + own[2], 1500, 5000);
        assert_near((double)own[i % 3] / (own[0] + own[1] + own[2]), shares[i / 3][i % 3], 0.03);
    }
    close_stage(&play);
}

TEST(a_zombie_attacks_only_from_a_run_and_dies_when_hit) {
    stage play =
        open_stage("kinds: {hero: {speed: 0}, zombie: {" ZOMBIE_CHART ", hunts: hero}}\n"
                   "agents: [{kind: zombie, at: [10, 10], params: {walk_weight: 75}}, {kind: hero, at: [11, 11]}]\n");
    int running = wits_chart_find(wits_world_kind_chart(play.world, 1), WITS_STATE, "running", NULL);
    step_until(&play, 0, "attacking");
    int count = 0;
    int last_exit = -1;
    for (const wits_world_event* event = wits_world_events(play.world, &count); count-- > 0; event++) {
        last_exit = event->report && event->report->kind == WITS_REPORT_EXIT ? event->report->state : last_exit;
    }
    assert_int_equal(last_exit, running);
    wits_world_hurt(play.world, agent_at(&play, 0), 1, agent_at(&play, 1));
    assert_string_equal(state_of(&play, 0), "dead");
    wits_vec3 fell = wits_crowd_position(play.crowd, agent_at(&play, 0));
    wits_crowd_set_goal(play.crowd, agent_at(&play, 0), (wits_vec3){1, 0, 1});
    step_stage(&play, 30);
    assert_near(distance_of(&play, 0, fell.x, fell.z), 0, 0);
    assert_false(wits_world_is_alive(play.world, agent_at(&play, 0)));
    assert_int_equal(play.counts[WITS_WORLD_DIED], 1);
    close_stage(&play);
}

TEST(wander_reaches_points_all_over_its_area) {
    write_file("roamer.yaml", "chart: roamer\nuses: agent\nstates:\n"
                              "  going: {during: 'wander(8.0, 6.0, 2.0)', transitions: [{on: finished, to: there}]}\n"
                              "  there: {transitions: [{after: 0.05, to: going}]}\n");
    stage play = open_stage("kinds: {roamer: {chart: roamer.yaml}}\nagents: [{kind: roamer, at: [10, 10]}]\n");
    int strips[4] = {0};
    for (int i = 0; i < 2000; i++) {
        step_until(&play, 0, "there");
        wits_vec3 point = wits_crowd_position(play.crowd, agent_at(&play, 0));
        assert_true(fabsf(point.x - 10) < 6.03f && fabsf(point.z - 10) < 2.03f);
        strips[wits_clampi((int)((point.x - 4) / 3), 0, 3)]++;
        step_until(&play, 0, "going");
    }
    for (int i = 0; i < 4; i++) {
        assert_between(strips[i], 430, 570);
    }
    close_stage(&play);
}

TEST(wander_with_nowhere_to_go_fails_once_a_tick) {
    stage play = open_stage("kinds: {zombie: {" ZOMBIE_CHART "}}\n"
                            "agents: [{kind: zombie, at: [500, 500], params: {run_weight: 1000000}}]\n");
    step_stage(&play, 10);
    assert_int_equal(play.reports[WITS_REPORT_STOP], 1 + 10); // A run starts with a step of no time.
    close_stage(&play);
}

TEST(an_inner_activity_takes_over_movement_and_an_old_arrival_is_ignored) {
    write_file("nested.yaml", "chart: nested\nuses: agent\nevents: [halt, resume]\nstates:\n"
                              "  errand:\n    during: wander(1.0, 15.0, 15.0)\n"
                              "    transitions: [{on: finished, to: done}]\n    states:\n"
                              "      free: {transitions: [{on: halt, to: held}]}\n"
                              "      held: {during: patrol(1.0), transitions: [{on: resume, to: free}]}\n"
                              "  done: {}\n");
    stage play = open_stage("kinds: {k: {chart: nested.yaml}}\nagents: [{kind: k, at: [20, 15]}]\n");
    const wits_chart* chart = wits_world_kind_chart(play.world, 0);
    wits_instance_id instance;
    wits_instances* instances = wits_world_instance(play.world, agent_at(&play, 0), &instance);
    step_stage(&play, 20);
    assert_true(distance_of(&play, 0, 20, 15) > 0.5f);
    wits_instances_send(instances, instance, wits_chart_find(chart, WITS_EVENT, "halt", NULL), 0, NULL, NULL);
    step_stage(&play, 300);
    assert_string_equal(state_of(&play, 0), "held");
    assert_between(distance_of(&play, 0, 20, 15), 0, 0.05);
    wits_instances_send(instances, instance, wits_chart_find(chart, WITS_EVENT, "resume", NULL), 0, NULL, NULL);
    step_until(&play, 0, "done");
    close_stage(&play);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_guard_loops_its_waypoints_within_its_tolerance),
        cmocka_unit_test(a_guard_chases_within_10_attacks_within_3_and_takes_up_its_route),
        cmocka_unit_test(a_guard_with_no_route_goes_back_to_its_post),
        cmocka_unit_test(a_guard_goes_round_a_wall_rather_than_strike_through_it),
        cmocka_unit_test(zombies_choose_by_their_weights_and_finish_what_they_began),
        cmocka_unit_test(a_zombie_attacks_only_from_a_run_and_dies_when_hit),
        cmocka_unit_test(wander_reaches_points_all_over_its_area),
        cmocka_unit_test(wander_with_nowhere_to_go_fails_once_a_tick),
        cmocka_unit_test(an_inner_activity_takes_over_movement_and_an_old_arrival_is_ignored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
