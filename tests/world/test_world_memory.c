// What charts do with memories and awareness, and fleeing from several threats.
#include "support/support.h"
#include "support/world/scene_run.h"

#include <wits/save.h>

#include "base/maths.h"

#include <stdio.h>
#include <string.h>

#define FLEEING "chart: c\nuses: agent\nstates: {a: {during: flee(1.0)}}\n"
#define LOOKING_ON(event)                                                                                  \
    "chart: c\nuses: agent\nstates:\n  calm: {transitions: [{on: " event ", to: looking}]}\n"              \
    "  looking: {during: search(1.0), transitions: [{on: finished, to: there}, {on: failed, to: lost}]}\n" \
    "  there: {}\n  lost: {}\n"

static stage open_level(const char* rows, const char* rest) {
    char text[2048];
    snprintf(text, sizeof text, "scene: s\nlevel: {rows: [%s]}\n%s", rows, rest);
    wits_error error = {0};
    stage play = {.scene = wits_load_scene(write_file("s.yaml", text), NULL, &error)};
    assert_string_equal(error.message, "");
    play.world = wits_scene_world(play.scene);
    play.crowd = wits_world_crowd(play.world);
    return play;
}

static wits_vec3 position_of(const stage* play, int index) {
    return wits_crowd_position(play->crowd, agent_at(play, index));
}

TEST(one_that_is_hurt_searches_where_its_attacker_was) {
    write_file("c.yaml", LOOKING_ON("hit"));
    stage play = open_stage("kinds: {sniper: {}, guard: {chart: c.yaml, hunts: sniper, sight: {range: 1}}}\n"
                            "agents: [{kind: guard, at: [30, 10]}, {kind: sniper, at: [5, 10]}]\n");
    step_stage(&play, 1);
    wits_world_hurt(play.world, agent_at(&play, 0), 1, agent_at(&play, 1));
    wits_crowd_warp(play.crowd, agent_at(&play, 1), (wits_vec3){5, 0, 35});
    step_until(&play, 0, "there");
    assert_near(distance_of(&play, 0, 5, 10), 0, 0.2);
    close_stage(&play);
}

TEST(a_search_ends_when_its_quarry_dies_or_is_wiped_but_outlasts_a_memory_that_fades) {
    write_file("c.yaml", LOOKING_ON("heard"));
    enum {
        DIES,
        IS_WIPED,
        FADES
    };
    for (int fate = DIES; fate <= FADES; fate++) {
        stage play = open_stage(
            "kinds: {thief: {}, guard: {chart: c.yaml, hunts: thief, hearing: 40, memory: 2, sight: {range: 1}}}\n"
            "agents: [{kind: guard, at: [30, 10]}, {kind: thief, at: [5, 30]}]\n");
        wits_senses* senses = wits_world_senses(play.world);
        wits_senses_make_noise(senses, (wits_vec3){5, 0, 10}, 1, agent_at(&play, 1));
        step_stage(&play, 30);
        assert_string_equal(state_of(&play, 0), "looking");
        if (fate == DIES) {
            wits_world_hurt(play.world, agent_at(&play, 1), 1000, (wits_agent_id){0});
        } else if (fate == IS_WIPED) {
            wits_senses_forget(senses, agent_at(&play, 0), agent_at(&play, 1));
        }
        step_stage(&play, fate == FADES ? 300 : 2);
        assert_string_equal(state_of(&play, 0), fate == FADES ? "there" : "lost");
        close_stage(&play);
    }
}

TEST(a_guard_goes_to_look_at_a_glimpse_and_a_snapshot_keeps_its_awareness) {
    write_file("c.yaml", LOOKING_ON("glimpsed"));
    write_file("d.yaml", "chart: d\nuses: agent\nstates:\n  a: {transitions: [{when: awareness > 0.5, to: b}]}\n"
                         "  b: {transitions: [{when: target_visible, to: c}]}\n  c: {}\n");
    stage play =
        open_stage("kinds:\n  thief: {}\n"
                   "  guard: {chart: c.yaml, hunts: thief, sight: {range: 10}, awareness: {notice: 3}}\n"
                   "  clerk: {chart: d.yaml, hunts: thief, sight: {range: 10}, awareness: {}}\n"
                   "agents: [{kind: guard, at: [15, 10]}, {kind: thief, at: [6, 10]}, {kind: clerk, at: [6, 20]}]\n");
    wits_senses_set_target(wits_world_senses(play.world), agent_at(&play, 2), agent_at(&play, 1));
    step_stage(&play, 40);
    assert_string_equal(state_of(&play, 2), "b");
    wits_buffer* snapshot = wits_buffer_create(NULL, NULL);
    assert_int_equal(wits_world_snapshot(play.world, snapshot, NULL), WITS_OK);
    uint64_t hash = wits_world_hash(play.world);
    step_stage(&play, 25);
    assert_string_equal(state_of(&play, 2), "c");
    assert_int_equal(wits_world_restore(play.world, snapshot, NULL), WITS_OK);
    assert_true(wits_world_hash(play.world) == hash);
    wits_crowd_warp(play.crowd, agent_at(&play, 1), (wits_vec3){35, 0, 35});
    step_until(&play, 0, "there");
    assert_near(distance_of(&play, 0, 6, 10), 0, 0.2);
    assert_string_equal(state_of(&play, 2), "b");
    wits_buffer_destroy(snapshot);
    close_stage(&play);
}

TEST(an_edited_save_moves_every_memory_out_of_new_walls) {
    const char* rest = "kinds: {guard: {}}\nagents: [{kind: guard, at: [0.5, 0.5]}]\n";
    stage play = open_level("'..........', '..........', '..........', '..........', '..........'", rest);
    for (int i = 0; i < 2; i++) {
        wits_memory noise = {.source = WITS_SENSE_HEARD, .position = {2 + 5 * (float)i, 0, 2.8f}};
        wits_senses_plant_memory(wits_world_senses(play.world), agent_at(&play, 0), &noise);
    }
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    wits_world_save(play.world, save, NULL);
    close_stage(&play);
    play = open_level("'..........', '..........', '.##...##..', '.##...##..', '..........'", rest);
    assert_int_equal(
        wits_world_load(play.world, wits_buffer_bytes(save), wits_buffer_size(save), WITS_FIT_EDITED, NULL), WITS_OK);
    wits_memory memories[2];
    assert_int_equal(wits_senses_memories(wits_world_senses(play.world), agent_at(&play, 0), memories, 2), 2);
    assert_near(memories[0].position.z, 1.6, 0.01);
    assert_near(memories[1].position.z, 1.6, 0.01);
    wits_buffer_destroy(save);
    close_stage(&play);
}

// How near the hare, agent 0, comes to either of the foxes.
static float closest_call(stage* play, int seconds) {
    float least = INFINITY;
    for (int tick = 0; tick < 30 * seconds; tick++) {
        step_stage(play, 1);
        wits_vec3 hare = position_of(play, 0);
        least = wits_minf(least, wits_minf(distance_of(play, 1, hare.x, hare.z), distance_of(play, 2, hare.x, hare.z)));
    }
    return least;
}

TEST(one_between_two_hunters_runs_into_neither) {
    write_file("c.yaml", FLEEING);
    for (int sees = 0; sees < 2; sees++) {
        char text[256];
        snprintf(text, sizeof text,
                 "kinds: {fox: {}, hare: {chart: c.yaml, hunts: fox, sight: {range: %d}}}\n"
                 "agents: [{kind: hare, at: [20, 10]}, {kind: fox, at: [15, 10]}, {kind: fox, at: [27, 10]}]\n",
                 20 * sees);
        stage play = open_stage(text);
        assert_true(closest_call(&play, 4) > 4.9f);
        assert_true(closest_call(&play, 1) > 12);
        close_stage(&play);
    }
}

TEST(one_that_only_heard_a_shot_runs_from_the_shot) {
    write_file("c.yaml", FLEEING);
    const char* const hares[] = {"", ", hunts: fox, sight: {range: 3}"};
    for (int i = 0; i < WITS_COUNT_OF(hares); i++) {
        char text[256];
        snprintf(text, sizeof text,
                 "kinds: {fox: {}, hare: {chart: c.yaml, hearing: 10, memory: 3%s}}\n"
                 "agents: [{kind: hare, at: [20, 10]}, {kind: fox, at: [38, 20]}]\n",
                 hares[i]);
        stage play = open_stage(text);
        wits_senses_make_noise(wits_world_senses(play.world), (wits_vec3){15, 0, 10}, 1, (wits_agent_id){0});
        step_stage(&play, 80);
        assert_true(distance_of(&play, 0, 15, 10) > 12);
        close_stage(&play);
    }
}

TEST(a_hit_from_its_only_hunter_is_no_second_threat) {
    write_file("c.yaml", FLEEING);
    wits_vec3 ends[2];
    for (int is_hit = 0; is_hit < 2; is_hit++) {
        stage play = open_stage("kinds: {fox: {speed: 2}, hare: {chart: c.yaml, hunts: fox}}\n"
                                "agents: [{kind: hare, at: [20, 10]}, {kind: fox, at: [18, 11]}]\n");
        wits_crowd_follow(play.crowd, agent_at(&play, 1), agent_at(&play, 0));
        step_stage(&play, 1);
        wits_world_hurt(play.world, agent_at(&play, 0), 1, is_hit ? agent_at(&play, 1) : (wits_agent_id){0});
        assert_int_equal(wits_senses_recall(wits_world_senses(play.world), agent_at(&play, 0), NULL), is_hit);
        step_stage(&play, 400);
        ends[is_hit] = position_of(&play, 0);
        close_stage(&play);
    }
    assert_memory_equal(&ends[0], &ends[1], sizeof ends[0]);
}

TEST(one_that_is_hunted_by_two_takes_the_way_past_and_not_the_dead_end) {
    write_file("c.yaml", FLEEING);
    char rows[1024] = "'......................', '......................'";
    for (int i = 0; i < 30; i++) {
        size_t length = strlen(rows);
        snprintf(rows + length, sizeof rows - length, ", '#########..###########'");
    }
    stage play =
        open_level(rows, "kinds: {fox: {}, hare: {chart: c.yaml, hunts: fox}}\n"
                         "agents: [{kind: hare, at: [13, 1]}, {kind: fox, at: [3, 0.5]}, {kind: fox, at: [3, 1.5]}]\n");
    assert_true(closest_call(&play, 6) > 5);
    assert_true(position_of(&play, 0).z > 10);
    close_stage(&play);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_that_is_hurt_searches_where_its_attacker_was),
        cmocka_unit_test(a_search_ends_when_its_quarry_dies_or_is_wiped_but_outlasts_a_memory_that_fades),
        cmocka_unit_test(a_guard_goes_to_look_at_a_glimpse_and_a_snapshot_keeps_its_awareness),
        cmocka_unit_test(an_edited_save_moves_every_memory_out_of_new_walls),
        cmocka_unit_test(one_between_two_hunters_runs_into_neither),
        cmocka_unit_test(one_that_only_heard_a_shot_runs_from_the_shot),
        cmocka_unit_test(a_hit_from_its_only_hunter_is_no_second_threat),
        cmocka_unit_test(one_that_is_hunted_by_two_takes_the_way_past_and_not_the_dead_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
