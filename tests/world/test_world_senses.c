// What charts do with senses and places, and the shipped sentry and villager.
#include "support/support.h"
#include "support/world/scene_run.h"

#include "base/maths.h"

#include <stdio.h>
#include <string.h>

#define SENTRY                                                                                                \
    "kinds:\n  thief: {speed: 2.9}\n  sentry: {chart: " WITS_CONTENT "/sentry.yaml, hunts: thief, speed: 3, " \
    "sight: {range: 10, angle: 120}, hearing: 6, memory: 5, params: {call_radius: 8, leash: 15}}\n"

// The leaves that an agent enters over some seconds, with spaces between.
static const char* story_of(stage* play, int index, int seconds) {
    static char story[2048];
    story[0] = 0;
    for (int tick = 0; tick < 30 * seconds; tick++) {
        step_stage(play, 1);
        int count = 0;
        const wits_world_event* events = wits_world_events(play->world, &count);
        for (const wits_world_event* event = events; event < events + count; event++) {
            if (event->report && event->report->kind == WITS_REPORT_ENTER && (int)event->agent.index == index) {
                size_t length = strlen(story);
                snprintf(story + length, sizeof story - length, "%s ",
                         wits_chart_name(event->chart, WITS_STATE, event->report->state));
            }
        }
    }
    return story;
}

static stage open_shipped(const char* path) {
    stage play = {.scene = wits_load_scene(path, NULL, NULL)};
    assert_non_null(play.scene);
    play.world = wits_scene_world(play.scene);
    play.crowd = wits_world_crowd(play.world);
    return play;
}

static void assert_in_order(const char* story, const char* const* states) {
    for (; *states; states++) {
        assert_contains(story, *states);
        story = strstr(story, *states);
    }
}

TEST(the_shipped_sentries_hear_look_call_and_go_home) {
    stage play = open_shipped(WITS_CONTENT "/watch.yaml");
    assert_in_order(story_of(&play, 0, 45), (const char*[]){"watching", "investigating", "suspicious", "alarmed",
                                                            "attacking", "giving_up", "watching", NULL});
    assert_near(distance_of(&play, 0, 7, 10), 0, 0.1);
    assert_near(wits_crowd_facing(play.crowd, agent_at(&play, 0)).z, -1, 1e-3);
    close_stage(&play);
    play = open_shipped(WITS_CONTENT "/watch.yaml");
    assert_in_order(story_of(&play, 1, 45), (const char*[]){"watching", "searching", "chasing", "giving_up", NULL});
    close_stage(&play);
}

TEST(the_shipped_villager_goes_its_round_and_keeps_from_the_wolf) {
    stage play = open_shipped(WITS_CONTENT "/village.yaml");
    assert_in_order(story_of(&play, 3, 44), (const char*[]){"to_well", "drawing_water", "to_field", "fleeing", NULL});
    assert_in_order(story_of(&play, 3, 44), (const char*[]){"to_inn", "drinking", "to_bed", "sleeping", NULL});
    for (int i = 0; i < 4; i++) {
        assert_near(distance_of(&play, i, 4.5f + 6 * (float)i, 3.5f), 0, 0.1);
    }
    assert_contains(story_of(&play, 3, 12), "morning deciding for_water to_well drawing_water");
    close_stage(&play);
}

TEST(a_sentry_looks_into_a_noise_and_returns) {
    stage play = open_stage(SENTRY "agents: [{kind: sentry, at: [18, 35]}]\n");
    step_stage(&play, 5);
    wits_senses_make_noise(wits_world_senses(play.world), (wits_vec3){23, 0, 35}, 1, (wits_agent_id){0});
    step_until(&play, 0, "looking_round");
    assert_near(distance_of(&play, 0, 23, 35), 0, 0.1);
    assert_string_equal(story_of(&play, 0, 20), "returning watching ");
    close_stage(&play);
}

TEST(a_shout_reaches_the_near_ally_and_a_guard_lured_past_its_leash_goes_home_once) {
    stage play =
        open_stage(SENTRY "agents:\n  - {kind: sentry, at: [5, 15], facing: [1, 0]}\n"
                          "  - {kind: sentry, at: [5, 8], facing: [-1, 0]}\n"
                          "  - {kind: sentry, at: [5, 24], facing: [-1, 0]}\n  - {kind: thief, at: [13, 15]}\n");
    step_until(&play, 0, "chasing");
    step_stage(&play, 2);
    assert_string_not_equal(state_of(&play, 1), "watching");
    assert_string_equal(state_of(&play, 2), "watching");
    wits_crowd_set_goal(play.crowd, agent_at(&play, 3), (wits_vec3){26, 0, 15});
    assert_string_equal(story_of(&play, 0, 40), "giving_up on_duty calm unaware watching ");
    assert_near(distance_of(&play, 0, 5, 15), 0, 0.1);
    close_stage(&play);
}

static stage open_with_chart(const char* states, const char* scene) {
    char text[512];
    snprintf(text, sizeof text, "chart: c\nuses: agent\n%s", states);
    write_file("c.yaml", text);
    return open_stage(scene);
}

TEST(a_kind_with_no_sight_given_sees_all_round_if_its_chart_asks) {
    stage play = open_with_chart("states:\n  a: {transitions: [{on: target_seen, to: b}]}\n"
                                 "  b: {transitions: [{when: not target_visible, to: c}]}\n"
                                 "  c: {transitions: [{on: target_forgotten, to: d}]}\n  d:\n",
                                 "kinds: {p: {}, k: {chart: c.yaml, hunts: p, memory: 2}}\n"
                                 "agents: [{kind: k, at: [15, 38]}, {kind: p, at: [15, 1]}]\n");
    step_stage(&play, 1);
    assert_string_equal(state_of(&play, 0), "b");
    wits_crowd_warp(play.crowd, agent_at(&play, 1), (wits_vec3){25, 0, 38});
    step_stage(&play, 55);
    assert_string_equal(state_of(&play, 0), "c");
    step_stage(&play, 10);
    assert_string_equal(state_of(&play, 0), "d");
    close_stage(&play);
}

TEST(a_shout_goes_to_the_team_and_not_to_the_kind) {
    stage play =
        open_with_chart("states:\n  a: {transitions: [{on: hit, do: [shout(20)]}, {on: called, to: b}]}\n  b:\n",
                        "kinds: {k: {chart: c.yaml, team: red}, l: {chart: c.yaml}, m: {chart: c.yaml, team: red}}\n"
                        "agents: [{kind: k, at: [5, 5]}, {kind: l, at: [7, 5]}, {kind: m, at: [9, 5]}]\n");
    wits_world_hurt(play.world, agent_at(&play, 0), 1, (wits_agent_id){0});
    step_stage(&play, 1);
    assert_true(!strcmp(state_of(&play, 0), "a") && !strcmp(state_of(&play, 1), "a") &&
                !strcmp(state_of(&play, 2), "b"));
    close_stage(&play);
}

TEST(going_follows_a_place_that_moves_and_fails_with_no_way_or_no_memory) {
    stage play =
        open_with_chart("places: [shop]\nstates:\n"
                        "  a: {during: 'go_to(shop, 1.0)', transitions: [{on: finished, to: b}, {on: failed, to: x}]}\n"
                        "  b: {during: search(1.0), transitions: [{on: failed, to: c}]}\n  c:\n  x:\n",
                        "kinds: {k: {chart: c.yaml}}\nplaces: {shop: [30, 5]}\n"
                        "agents: [{kind: k, at: [5, 5]}, {kind: k, at: [5, 20], places: {shop: [5, 90]}}]\n");
    step_stage(&play, 30);
    assert_int_equal(wits_world_set_place(play.world, (wits_agent_id){0}, "shop", (wits_vec3){10, 0, 10}, NULL),
                     WITS_OK);
    step_until(&play, 0, "c");
    assert_near(distance_of(&play, 0, 10, 10), 0, 0.1);
    step_until(&play, 1, "x");
    close_stage(&play);
}

TEST(one_that_flees_finds_the_door_and_is_not_caught) {
    write_file("c.yaml", "chart: c\nuses: agent\nstates: {a: {during: flee(1.0)}}\n");
    write_file(
        "s.yaml",
        "scene: s\nlevel:\n  cell_size: 2\n  rows: ['.....#...........', '.....#...........', '.....#...........',"
        " '.....#...........', '####.#...........', '.................', '.................']\n"
        "kinds: {fox: {speed: 2}, hare: {chart: c.yaml, hunts: fox}}\n"
        "agents: [{kind: hare, at: [6, 2]}, {kind: fox, at: [1, 2]}]\n");
    stage play = open_shipped("s.yaml");
    wits_crowd_follow(play.crowd, agent_at(&play, 1), agent_at(&play, 0));
    double sum = 0;
    float lowest_z = 0;
    for (int tick = 0; tick < 900; tick++) {
        step_stage(&play, 1);
        wits_vec3 hare = wits_crowd_position(play.crowd, agent_at(&play, 0));
        sum += distance_of(&play, 1, hare.x, hare.z);
        lowest_z = tick < 150 ? wits_maxf(lowest_z, hare.z) : lowest_z;
        assert_true(distance_of(&play, 1, hare.x, hare.z) > 1.5f);
    }
    assert_true(lowest_z > 10 && sum / 900 > 6);
    close_stage(&play);
}

TEST(pausing_one_agent_freezes_its_timers_its_body_and_its_swings) {
    stage play = open_with_chart("states:\n  a: {during: attack(), transitions: [{after: 3.5, to: b}]}\n  b:\n",
                                 "kinds: {p: {}, k: {chart: c.yaml, hunts: p, weapon: {windup: 0.5, range: 3}}}\n"
                                 "agents: [{kind: k, at: [5, 5]}, {kind: p, at: [7, 5]}, {kind: k, at: [30, 5]}]\n");
    step_stage(&play, 40);
    wits_world_pause(play.world, agent_at(&play, 0), true);
    step_stage(&play, 300);
    assert_true(!strcmp(state_of(&play, 0), "a") && !strcmp(state_of(&play, 2), "b"));
    assert_near(wits_world_health(play.world, agent_at(&play, 1)), 90, 0);
    wits_world_pause(play.world, agent_at(&play, 0), false);
    step_stage(&play, 4);
    assert_near(wits_world_health(play.world, agent_at(&play, 1)), 90, 0);
    step_stage(&play, 58);
    assert_near(wits_world_health(play.world, agent_at(&play, 1)), 70, 0);
    assert_string_equal(state_of(&play, 0), "a");
    close_stage(&play);
}

TEST(a_reused_slot_has_a_new_id_and_fresh_timers_memory_and_path) {
    stage play =
        open_stage(SENTRY "agents: [{kind: sentry, at: [5, 5], facing: [1, 0]}, {kind: thief, at: [14, 5]}]\n");
    step_until(&play, 0, "suspicious");
    step_stage(&play, 25);
    wits_agent_id old = agent_at(&play, 0);
    wits_world_set_place(play.world, old, "bed", (wits_vec3){1, 0, 1}, NULL);
    wits_world_pause(play.world, old, true);
    wits_world_remove(play.world, old);
    wits_agent_id fresh = wits_world_spawn(play.world, 1, (wits_vec3){14, 0, 1}, NULL, NULL);
    assert_true(fresh.index == old.index && wits_crowd_set_goal(play.crowd, old, (wits_vec3){0}) == WITS_STALE_ID);
    assert_false(wits_senses_recall(wits_world_senses(play.world), fresh, NULL) ||
                 wits_crowd_goal(play.crowd, fresh, NULL));
    assert_false(wits_world_place(play.world, fresh, "bed", NULL) || wits_crowd_is_paused(play.crowd, fresh));
    step_stage(&play, 25);
    assert_string_equal(state_of(&play, 0), "suspicious");
    close_stage(&play);
}

TEST(an_area_as_a_goal_gives_each_agent_its_own) {
    stage play = open_stage(
        "kinds: {k: {}}\nagents: [{kind: k, count: 60, area: [[1, 1], [15, 15]], goal: [[25, 10], [39, 25]]}]\n");
    step_stage(&play, 30 * 25);
    for (int i = 0; i < 60; i++) {
        wits_vec3 goal;
        assert_true(wits_crowd_goal(play.crowd, agent_at(&play, i), &goal) && goal.x >= 25 && goal.z >= 10);
        assert_near(distance_of(&play, i, goal.x, goal.z), 0, 1);
    }
    close_stage(&play);
}

TEST(a_wander_fails_when_its_goal_or_its_floor_is_taken_away) {
    stage play =
        open_with_chart("states:\n  a: {during: 'wander(0.1, 20, 20)', transitions: [{on: failed, to: b}]}\n  b:\n",
                        "kinds: {k: {chart: c.yaml}}\nagents: [{kind: k, at: [5, 5]}, {kind: k, at: [30, 5]}]\n");
    step_stage(&play, 5);
    wits_crowd_clear_goal(play.crowd, agent_at(&play, 0));
    wits_crowd_warp(play.crowd, agent_at(&play, 1), (wits_vec3){90, 0, 90});
    step_stage(&play, 20);
    assert_string_equal(state_of(&play, 0), "b");
    assert_string_equal(state_of(&play, 1), "b");
    close_stage(&play);
}

TEST(a_sentry_that_is_pushed_off_its_post_faces_its_way_again) {
    stage play = open_stage(SENTRY "agents: [{kind: sentry, at: [10, 10], facing: [1, 0]}]\n");
    step_stage(&play, 30);
    wits_crowd_nudge(play.crowd, agent_at(&play, 0), (wits_vec3){2, 0, 0});
    step_stage(&play, 120);
    assert_near(distance_of(&play, 0, 10, 10), 0, 0.1);
    assert_near(wits_crowd_facing(play.crowd, agent_at(&play, 0)).x, 1, 1e-3);
    wits_crowd_set_facing(play.crowd, agent_at(&play, 0), (wits_vec3){0, 0, -1});
    step_stage(&play, 60);
    assert_near(wits_crowd_facing(play.crowd, agent_at(&play, 0)).z, -1, 1e-3);
    close_stage(&play);
}

TEST(a_player_of_speed_0_that_the_game_moves_has_footsteps) {
    stage play = open_with_chart("states:\n  a: {transitions: [{on: heard, to: b}]}\n  b:\n",
                                 "kinds: {p: {speed: 0}, k: {chart: c.yaml, hunts: p, hearing: 6}}\n"
                                 "agents: [{kind: k, at: [5, 5]}, {kind: p, at: [8, 5]}]\n");
    wits_agent_options body;
    wits_agent_options_init(&body);
    wits_crowd_get_options(play.crowd, agent_at(&play, 1), &body);
    body.is_moved_by_game = true;
    wits_crowd_set_options(play.crowd, agent_at(&play, 1), &body, NULL);
    step_stage(&play, 10);
    assert_string_equal(state_of(&play, 0), "a");
    for (int tick = 0; tick < 10; tick++) {
        wits_crowd_nudge(play.crowd, agent_at(&play, 1), (wits_vec3){0, 0, 0.1f});
        step_stage(&play, 1);
    }
    assert_string_equal(state_of(&play, 0), "b");
    close_stage(&play);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_shipped_sentries_hear_look_call_and_go_home),
        cmocka_unit_test(the_shipped_villager_goes_its_round_and_keeps_from_the_wolf),
        cmocka_unit_test(a_sentry_looks_into_a_noise_and_returns),
        cmocka_unit_test(a_shout_reaches_the_near_ally_and_a_guard_lured_past_its_leash_goes_home_once),
        cmocka_unit_test(a_kind_with_no_sight_given_sees_all_round_if_its_chart_asks),
        cmocka_unit_test(a_shout_goes_to_the_team_and_not_to_the_kind),
        cmocka_unit_test(going_follows_a_place_that_moves_and_fails_with_no_way_or_no_memory),
        cmocka_unit_test(one_that_flees_finds_the_door_and_is_not_caught),
        cmocka_unit_test(pausing_one_agent_freezes_its_timers_its_body_and_its_swings),
        cmocka_unit_test(a_reused_slot_has_a_new_id_and_fresh_timers_memory_and_path),
        cmocka_unit_test(an_area_as_a_goal_gives_each_agent_its_own),
        cmocka_unit_test(a_wander_fails_when_its_goal_or_its_floor_is_taken_away),
        cmocka_unit_test(a_sentry_that_is_pushed_off_its_post_faces_its_way_again),
        cmocka_unit_test(a_player_of_speed_0_that_the_game_moves_has_footsteps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
