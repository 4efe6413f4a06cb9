// Teams and targets in scenes: what can be reached, scores, retaliation, inputs and edited saves.
#include "support/support.h"
#include "support/world/scene_run.h"

#include <wits/save.h>

#include "base/core.h"

#include <stdio.h>

#define TEAMS "teams: {red: {hostile: [blue]}, blue: {}}\n"
#define GATE "doors: {gate: {box: [[19.5, -1], [21.5, 31]]}}\n"

static int target_of(const stage* play, int index) {
    wits_agent_id target = wits_world_target(play->world, agent_at(play, index));
    return target.generation ? (int)target.index : -1;
}

static double input_of(const stage* play, int index, const char* name) {
    wits_instance_id instance;
    const wits_instances* instances = wits_world_instance(play->world, agent_at(play, index), &instance);
    int input = wits_chart_find(wits_instances_chart(instances), WITS_INPUT, name, NULL);
    return wits_instances_get(instances, instance, WITS_INPUT, input, 0);
}

TEST(a_sealed_army_does_not_hold_an_agent_from_one_in_its_room) {
    const char* const radii[] = {"0.4", "0.2", "0.6"};
    for (int i = 0; i < 3; i++) {
        char text[512];
        snprintf(text, sizeof text,
                 TEAMS GATE "kinds: {a: {team: red}, b: {team: blue, radius: %s}}\nagents:\n- {kind: a, at: [18, 9]}\n"
                            "- {kind: b, at: [2, 38]}\n- {kind: b, count: 100, area: [[23, 1], [39, 25]]}\n",
                 radii[i]);
        stage play = open_stage(text);
        step_stage(&play, 1);
        assert_int_equal(target_of(&play, 0), 1);
        wits_level_switch(wits_scene_level(play.scene), wits_scene_door(play.scene, "gate"), false, NULL);
        step_stage(&play, 9);
        assert_true(target_of(&play, 0) > 1);
        wits_level_switch(wits_scene_level(play.scene), wits_scene_door(play.scene, "gate"), true, NULL);
        step_stage(&play, 31);
        assert_int_equal(target_of(&play, 0), 1);
        wits_world_remove(play.world, agent_at(&play, 1));
        step_stage(&play, 1);
        wits_target_reason reason;
        assert_true(wits_senses_target(wits_world_senses(play.world), agent_at(&play, 0), &reason).index > 1);
        assert_int_equal(reason, WITS_TARGET_NEAREST);
        close_stage(&play);
    }
}

TEST(an_enemy_in_view_that_it_can_neither_get_to_nor_hit_gives_way) {
    const struct {
        const char *cover, *keys;
        bool keeps_nearest;
    } cases[] = {{"pit", "weapon: {range: 1.5}", false},
                 {"pit", "weapon: {range: 20}", true},
                 {"pit", "weapons: {sword: {range: 1.5}, bow: {range: 20}}", true},
                 {"glass", "weapon: {range: 20}", false},
                 {"glass", "weapon: {range: 20}, target_score: -distance", false}};
    for (int i = 0; i < 2 * WITS_COUNT_OF(cases); i++) {
        int count = i % 2 ? 100 : 1;
        char text[512];
        snprintf(text, sizeof text,
                 TEAMS "obstacles: [{box: [[19.5, -1], [21.5, 31]], cover: %s}]\n"
                       "kinds: {a: {team: red, sight: {range: 40}, %s}, b: {team: blue}}\nagents:\n"
                       "- {kind: a, at: [18, 9]}\n- {kind: b, at: [2, 38]}\n"
                       "- {kind: b, count: %d, area: [[23, 1], [33, 18]]}\n",
                 cases[i / 2].cover, cases[i / 2].keys, count);
        stage play = open_stage(text);
        for (int tick = 0; tick < 70; tick++) {
            step_stage(&play, 1);
            assert_int_equal(target_of(&play, 0) > 1, cases[i / 2].keeps_nearest);
        }
        wits_memory memory;
        assert_true(wits_senses_recall(wits_world_senses(play.world), agent_at(&play, 0), &memory));
        assert_int_equal(memory.about.index, target_of(&play, 0));
        wits_world_remove(play.world, agent_at(&play, 1));
        step_stage(&play, 9);
        wits_target_reason reason;
        assert_true(wits_senses_target(wits_world_senses(play.world), agent_at(&play, 0), &reason).index > 1);
        assert_int_equal(reason, WITS_TARGET_SEEN);
        close_stage(&play);
    }
}

TEST(of_two_remembered_enemies_the_sealed_one_gives_way) {
    stage play =
        open_stage(TEAMS GATE "kinds: {a: {team: red}, b: {team: blue}}\n"
                              "agents: [{kind: a, at: [18, 9]}, {kind: b, at: [2, 38]}, {kind: b, at: [23, 9]}]\n");
    for (int attacker = 1; attacker <= 2; attacker++) {
        wits_world_hurt(play.world, agent_at(&play, 0), 1, agent_at(&play, attacker));
        step_stage(&play, 60);
        assert_int_equal(target_of(&play, 0), 1);
    }
    wits_level_switch(wits_scene_level(play.scene), wits_scene_door(play.scene, "gate"), false, NULL);
    step_stage(&play, 31);
    assert_int_equal(target_of(&play, 0), 2);
    close_stage(&play);
}

TEST(a_score_chooses_among_those_in_sight) {
    stage play = open_stage("kinds: {a: {hunts: [b, c], sight: {range: 15}, target_score: -health}, b: {}, c: {}}\n"
                            "agents: [{kind: a, at: [2, 2]}, {kind: b, at: [5, 2]}, {kind: c, at: [12, 2]}, "
                            "{kind: c, at: [38, 2]}]\n");
    wits_world_hurt(play.world, agent_at(&play, 3), 99, (wits_agent_id){0});
    step_stage(&play, 9);
    assert_int_equal(target_of(&play, 0), 1);
    wits_world_hurt(play.world, agent_at(&play, 2), 19, (wits_agent_id){0});
    step_stage(&play, 9);
    assert_int_equal(target_of(&play, 0), 1);
    wits_world_hurt(play.world, agent_at(&play, 2), 2, (wits_agent_id){0});
    step_stage(&play, 9);
    assert_int_equal(target_of(&play, 0), 2);
    assert_int_equal(wits_world_score_targets(play.world, 0, "if(hostile, 9, visibility) / distance", NULL), WITS_OK);
    step_stage(&play, 9);
    assert_int_equal(target_of(&play, 0), 1);
    wits_world_set_prey(play.world, 2, 0);
    step_stage(&play, 9);
    assert_int_equal(target_of(&play, 0), 2);
    close_stage(&play);
}

TEST(only_the_one_that_is_hurt_retaliates_and_only_against_its_attacker) {
    stage play = open_stage("kinds: {a: {retaliates: true}, b: {}}\nagents: [{kind: a, at: [2, 2]}, "
                            "{kind: a, at: [4, 2]}, {kind: b, at: [6, 2]}, {kind: b, at: [9, 2]}]\n");
    wits_world_hurt(play.world, agent_at(&play, 0), 1, agent_at(&play, 3));
    wits_world_hurt(play.world, agent_at(&play, 2), 1, agent_at(&play, 3));
    step_stage(&play, 400);
    assert_int_equal(target_of(&play, 0), 3);
    assert_int_equal(target_of(&play, 1), -1);
    assert_int_equal(target_of(&play, 2), -1);
    wits_world_remove(play.world, agent_at(&play, 3));
    wits_world_spawn(play.world, 1, (wits_vec3){9, 0, 2}, NULL, NULL);
    step_stage(&play, 1);
    assert_int_equal(target_of(&play, 0), -1);
    close_stage(&play);
}

TEST(the_inputs_are_of_the_one_target) {
    write_file("aware.yaml",
               "chart: aware\nuses: agent\nstates:\n  on:\n    transitions: [{to: on, when: target_known "
               "and target_visible and target_distance + target_health + enemies_near + allies_near < 0}]\n");
    stage play = open_stage(TEAMS "kinds:\n  a: {team: red, chart: aware.yaml, sight: {range: 20, angle: 90}, "
                                  "near_radius: 6}\n  b: {team: blue, health: 70}\n  c: {team: red}\n  d: {}\n"
                                  "agents: [{kind: a, at: [9, 9]}, {kind: b, at: [9, 7]}, {kind: b, at: [9, 19]}, "
                                  "{kind: c, at: [5, 9]}, {kind: a, at: [4, 9]}, {kind: c, at: [2, 9]}, "
                                  "{kind: d, at: [12, 9]}]\n");
    step_stage(&play, 9);
    assert_near(input_of(&play, 0, "target_distance"), 10, 1e-3);
    assert_near(input_of(&play, 0, "target_health"), 70, 0);
    assert_near(input_of(&play, 0, "target_visible") + input_of(&play, 0, "target_known"), 2, 0);
    assert_near(input_of(&play, 0, "enemies_near"), 1, 0);
    assert_near(input_of(&play, 0, "allies_near"), 2, 0);
    wits_senses_set_target(wits_world_senses(play.world), agent_at(&play, 0), agent_at(&play, 6));
    step_stage(&play, 1);
    assert_near(input_of(&play, 0, "target_distance"), 3, 1e-3);
    assert_near(input_of(&play, 0, "target_health"), 100, 0);
    assert_near(input_of(&play, 0, "target_visible") + input_of(&play, 0, "target_known"), 0, 0);
    close_stage(&play);
}

#define THREE "agents: [{kind: a, at: [2, 2]}, {kind: b, at: [4, 2]}, {kind: c, at: [9, 2]}, {kind: c, at: [9, 9]}]\n"

static bool is_hostile(const stage* play, int index, int other) {
    return wits_senses_is_hostile(wits_world_senses(play->world), agent_at(play, index), agent_at(play, other));
}

TEST(the_games_changes_outlast_an_edit_that_renumbers_the_teams) {
    stage play = open_stage("teams: {x: {hostile: y}, y: {}, z: {}}\n"
                            "kinds: {a: {team: x}, b: {team: y}, c: {team: z}}\n" THREE);
    wits_senses* senses = wits_world_senses(play.world);
    wits_senses_set_hostile(senses, wits_world_find_team(play.world, "z", NULL), 0, true);
    wits_senses_set_team(senses, agent_at(&play, 3), wits_world_find_team(play.world, "y", NULL));
    step_stage(&play, 3);
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    uint64_t hash = wits_world_hash(play.world);
    assert_int_equal(wits_world_snapshot(play.world, save, NULL), WITS_OK);
    wits_senses_set_hostile(senses, 0, 1, false);
    assert_true(wits_world_hash(play.world) != hash);
    assert_int_equal(wits_world_restore(play.world, save, NULL), WITS_OK);
    assert_true(wits_world_hash(play.world) == hash);
    assert_int_equal(wits_world_save(play.world, save, NULL), WITS_OK);
    close_stage(&play);

    wits_error error;
    play =
        open_stage("teams: {x: {hostile: z}, y: {}, z: {}}\nkinds: {a: {team: x}, b: {team: y}, c: {team: z}}\n" THREE);
    wits_world_load(play.world, wits_buffer_bytes(save), wits_buffer_size(save), WITS_FIT_EXACT, &error);
    assert_contains(error.message, "the team 'x' has been edited");
    close_stage(&play);

    play = open_stage("teams: {x: {hostile: y}, y: {hostile: z}, z: {}}\n"
                      "kinds: {c: {team: z}, a: {team: x}, b: {team: y}}\n" THREE);
    assert_int_equal(
        wits_world_load(play.world, wits_buffer_bytes(save), wits_buffer_size(save), WITS_FIT_EDITED, NULL), WITS_OK);
    assert_string_equal(
        wits_world_team_name(play.world, wits_senses_team(wits_world_senses(play.world), agent_at(&play, 3))), "y");
    assert_true(is_hostile(&play, 0, 1) && is_hostile(&play, 0, 3) && is_hostile(&play, 2, 0) &&
                is_hostile(&play, 1, 2));
    assert_false(is_hostile(&play, 0, 2) || is_hostile(&play, 1, 0) || is_hostile(&play, 2, 1));
    wits_buffer_destroy(save);
    close_stage(&play);
}

TEST(mistakes_are_refused_with_their_line) {
    const char* const mistakes[][2] = {{"teams: {red: {hostile: [bleu]}, blue: {}}", "unknown team 'bleu'"},
                                       {"teams: {red: {hates: []}}", "hates"},
                                       {"teams: [red]", "teams"},
                                       {"kinds: {a: {team: rde}}\nteams: {red: {}}", "unknown team 'rde'"},
                                       {"kinds: {a: {hunts: [a, q]}}", "unknown kind 'q'"},
                                       {"kinds: {a: {target_score: -helth}}", "health"},
                                       {"kinds: {a: {target_score: hostile}}", "score"}};
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        char text[256];
        snprintf(text, sizeof text, "scene: s\nlevel: {rows: [...]}\n%s\n", mistakes[i][0]);
        wits_error error;
        assert_null(wits_load_scene(write_file("wrong.yaml", text), NULL, &error));
        assert_contains(error.message, mistakes[i][1]);
        assert_int_equal(error.line, 3);
    }
}

static uint64_t load_teams(counting_allocator* counter) {
    wits_scene_options options;
    wits_scene_options_init(&options);
    options.allocator = &counter->allocator;
    wits_scene* scene = NULL;
    PERSIST(scene = wits_load_scene("teams.yaml", &options, &starved));
    wits_world* world = wits_scene_world(scene);
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    PERSIST(!wits_world_save(world, save, &starved));
    PERSIST(!wits_world_load(world, wits_buffer_bytes(save), wits_buffer_size(save), WITS_FIT_EXACT, &starved));
    uint64_t hash = wits_world_hash(world);
    wits_buffer_destroy(save);
    wits_scene_destroy(scene);
    return hash;
}

TEST(any_allocation_may_fail) {
    write_file("teams.yaml", "scene: s\nlevel: {rows: [...]}\n" TEAMS
                             "kinds: {a: {team: red, hunts: [a, b], target_score: 1 / distance}, b: {}}\n");
    refuse_each_allocation(load_teams);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sealed_army_does_not_hold_an_agent_from_one_in_its_room),
        cmocka_unit_test(an_enemy_in_view_that_it_can_neither_get_to_nor_hit_gives_way),
        cmocka_unit_test(of_two_remembered_enemies_the_sealed_one_gives_way),
        cmocka_unit_test(a_score_chooses_among_those_in_sight),
        cmocka_unit_test(only_the_one_that_is_hurt_retaliates_and_only_against_its_attacker),
        cmocka_unit_test(the_inputs_are_of_the_one_target),
        cmocka_unit_test(the_games_changes_outlast_an_edit_that_renumbers_the_teams),
        cmocka_unit_test(mistakes_are_refused_with_their_line),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
