// Charts that are edited while a scene runs, and the boss.
#include "support/support.h"
#include "support/world/scene_run.h"

#include "base/core.h"

#include <string.h>

static const char walkers[] =
    "kinds:\n  walker: {chart: walker.yaml, params: {pace: 0.5}, hunts: post}\n  post: {chart: post.yaml}\n"
    "routes: {line: [[5, 5], [35, 5]]}\n"
    "agents:\n  - {kind: walker, at: [5, 5], route: line}\n"
    "  - {kind: walker, at: [5, 15], params: {reach: 1.0}}\n  - {kind: post, at: [5, 25]}\n";

static stage open_walkers(void) {
    write_file("post.yaml", "chart: post\nstates: {standing: {}}\n");
    write_file("walker.yaml",
               "chart: w\nuses: agent\nparams: {pace: 1.0, reach: 2.0}\nstates: {walking: {during: patrol(pace)}}\n");
    stage play = open_stage(walkers);
    step_stage(&play, 30);
    return play;
}

TEST(agents_go_on_in_an_edited_chart_with_the_params_that_they_had) {
    stage play = open_walkers();
    write_file(
        "walker.yaml",
        "chart: w\nuses: agent\nparams: {reach: 25.0, pace: 1.0}\nactions: {hum: []}\nstates:\n"
        "  lost: {}\n  hunting: {during: chase(pace)}\n"
        "  walking:\n    during: patrol(pace)\n"
        "    transitions: [{when: target_distance > 99, to: lost}, {when: target_distance < reach, to: hunting}]\n");
    assert_int_equal(wits_scene_reload(play.scene, NULL), WITS_OK);
    assert_string_equal(state_of(&play, 0), "hunting");
    assert_string_equal(state_of(&play, 1), "walking");
    step_stage(&play, 600);
    assert_true(distance_of(&play, 0, 5, 25) < 2);
    assert_int_equal(play.counts[WITS_WORLD_RELOADED], 2);
    assert_int_equal(play.reports[WITS_REPORT_START] - play.reports[WITS_REPORT_STOP], 2);
    close_stage(&play);
}

TEST(reloading_unchanged_charts_leaves_the_hash_as_it_was) {
    stage play = open_walkers();
    uint64_t hash = wits_world_hash(play.world);
    assert_int_equal(wits_world_reload(play.world, 0, wits_world_kind_chart(play.world, 0), NULL), WITS_OK);
    assert_true(wits_world_hash(play.world) == hash);
    assert_int_equal(wits_scene_reload(play.scene, NULL), WITS_OK);
    assert_true(wits_world_hash(play.world) == hash);
    close_stage(&play);
}

TEST(a_broken_edit_changes_nothing_and_returns_its_error) {
    static const char* const edits[][2] = {
        {"chart: p\nstates:\n  a: {transitions: [{after: 1, to: b}]}\n", "unknown state 'b'"},
        {"chart: p\nstates:\n  a: {\n", "post.yaml"}};
    stage play = open_walkers();
    write_file("walker.yaml", "chart: w\nparams: {pace: 1.0, reach: 2.0}\nstates: {other: {}}\n");
    uint64_t hash = wits_world_hash(play.world);
    for (int i = 0; i < WITS_COUNT_OF(edits); i++) {
        write_file("post.yaml", edits[i][0]);
        wits_error error;
        assert_int_equal(wits_scene_reload(play.scene, &error), WITS_INVALID);
        assert_contains(i == 0 ? error.message : error.file, edits[i][1]);
        assert_true(wits_world_hash(play.world) == hash);
    }
    assert_string_equal(state_of(&play, 0), "walking");
    close_stage(&play);
}

TEST(an_outer_activity_that_starts_again_leaves_movement_to_the_inner_one) {
    stage play = open_walkers();
    for (int edit = 0; edit < 2; edit++) {
        write_file("walker.yaml",
                   edit ? "chart: w\nuses: agent\nparams: {pace: 1.0, reach: 2.0}\n"
                          "states: {walking: {during: patrol(0.9), states: {hunting: {during: chase(1)}}}}\n"
                        : "chart: w\nuses: agent\nparams: {pace: 1.0, reach: 2.0}\n"
                          "states: {walking: {during: patrol(pace), states: {hunting: {during: chase(1)}}}}\n");
        assert_int_equal(wits_scene_reload(play.scene, NULL), WITS_OK);
    }
    step_stage(&play, 400);
    assert_true(distance_of(&play, 0, 5, 25) < 2);
    close_stage(&play);
}

TEST(the_events_of_a_removed_agent_still_tell_its_kind) {
    stage play = open_walkers();
    wits_world_remove(play.world, agent_at(&play, 2));
    wits_world_step(play.world, 0, NULL);
    int count = 0;
    const wits_world_event* events = wits_world_events(play.world, &count);
    assert_true(count == 1 && events[0].report->kind == WITS_REPORT_EXIT && events[0].agent_kind == 1);
    close_stage(&play);
}

TEST(only_its_world_fills_steps_and_destroys_a_crowd) {
    stage play = open_walkers();
    uint64_t hash = wits_world_hash(play.world);
    assert_int_equal(wits_crowd_add(play.crowd, (wits_vec3){9, 0, 9}, NULL, NULL).generation, 0);
    assert_int_equal(wits_crowd_remove(play.crowd, agent_at(&play, 0)), WITS_INVALID);
    assert_int_equal(wits_crowd_step(play.crowd, WITS_SECOND, NULL), WITS_INVALID);
    wits_instances_destroy(wits_world_instance(play.world, agent_at(&play, 0), NULL));
    wits_crowd_destroy(play.crowd);
    wits_senses_destroy(wits_world_senses(play.world));
    assert_true(wits_world_hash(play.world) == hash);
    close_stage(&play);
}

// When the boss last did each thing, and how often.
typedef struct fight_record {
    int phase;
    int warnings[3], landings[3];
    wits_time warned_at, started_at[3];
} fight_record;

static void watch_boss(fight_record* record, const wits_chart* boss, const wits_report* report) {
    static const char* const moves[] = {"swipe", "slam", "charge"};
    static const int cooldowns[] = {0, 6, 9};
    const char* action = report->arguments ? wits_chart_name(boss, WITS_ACTION, report->subject) : "";
    int argument = report->arguments ? (int)report->arguments[0] : 0;
    if (strcmp(action, "roar") == 0) {
        assert_int_equal(argument, ++record->phase);
    } else if (strcmp(action, "telegraph") == 0) {
        record->warnings[argument]++;
        record->warned_at = report->time;
    } else if (strcmp(action, "land") == 0) {
        assert_int_equal(++record->landings[argument], record->warnings[argument]);
        assert_true(report->time - record->warned_at >= 4 * WITS_SECOND / 10);
    }
    for (int move = 0; report->kind == WITS_REPORT_ENTER && move < WITS_COUNT_OF(moves); move++) {
        if (strcmp(wits_chart_name(boss, WITS_STATE, report->state), moves[move]) == 0) {
            assert_true(move < record->phase);
            assert_true(!record->started_at[move] ||
                        report->time - record->started_at[move] >= cooldowns[move] * WITS_SECOND);
            record->started_at[move] = report->time;
        }
    }
}

TEST(the_boss_has_three_phases_warns_of_each_blow_and_keeps_its_cooldowns) {
    wits_scene* scene = wits_load_scene(WITS_CONTENT "/lair.yaml", NULL, NULL);
    wits_world* world = wits_scene_world(scene);
    int boss = wits_world_find_kind(world, "boss", NULL);
    fight_record record = {.phase = 1};
    for (int tick = 0; tick < 30 * 70; tick++) {
        assert_int_equal(wits_world_step(world, WITS_SECOND / 30, NULL), WITS_OK);
        int count = 0;
        const wits_world_event* events = wits_world_events(world, &count);
        for (int i = 0; i < count; i++) {
            if (events[i].report && events[i].agent_kind == boss) {
                watch_boss(&record, wits_world_kind_chart(world, boss), events[i].report);
            }
        }
    }
    assert_true(record.phase == 3 && record.landings[0] > 5 && record.landings[1] > 1 && record.landings[2] > 0);
    assert_false(wits_world_is_alive(world, wits_world_agent_at(world, 1)));
    assert_true(wits_world_health(world, wits_world_agent_at(world, 0)) < 400);
    wits_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agents_go_on_in_an_edited_chart_with_the_params_that_they_had),
        cmocka_unit_test(reloading_unchanged_charts_leaves_the_hash_as_it_was),
        cmocka_unit_test(a_broken_edit_changes_nothing_and_returns_its_error),
        cmocka_unit_test(an_outer_activity_that_starts_again_leaves_movement_to_the_inner_one),
        cmocka_unit_test(the_events_of_a_removed_agent_still_tell_its_kind),
        cmocka_unit_test(only_its_world_fills_steps_and_destroys_a_crowd),
        cmocka_unit_test(the_boss_has_three_phases_warns_of_each_blow_and_keeps_its_cooldowns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
