// What a check says of a scene: names that can do nothing, doors, and `allow`.
#include "support/support.h"

#include <wits/load_scene.h>

#include <stdio.h>
#include <string.h>

#define ROOM "scene: s\nlevel: {outlines: [[[0, 0], [20, 0], [20, 4], [0, 4]]]}\n"

// Each finding, as a line. It is valid until the next call.
static const char* findings_of(const char* scene) {
    static char text[4000];
    wits_error error = {0};
    wits_check* check = wits_check_scene(write_file("scene.yaml", scene), NULL, NULL, &error);
    snprintf(text, sizeof text, "%s", error.message);
    for (int i = 0; i < wits_check_count(check); i++) {
        const wits_finding* each = wits_check_finding(check, i);
        snprintf(text + strlen(text), sizeof text - strlen(text), "%s:%d: %s%s: %s\n", each->source.file,
                 each->source.line, each->is_warning ? "warning: " : "", wits_finding_kind_text(each->kind),
                 each->message);
    }
    wits_check_destroy(check);
    return text;
}

// `state` is the only state of the hen's chart, on its fourth line. `rest` follows the hen in the list of kinds.
static const char* findings_of_hen(const char* state, const char* keys, const char* rest) {
    char text[1000];
    snprintf(text, sizeof text, "chart: hen\nuses: agent\nstates:\n  only: {allow: [trap], %s}\n", state);
    write_file("hen.yaml", text);
    snprintf(text, sizeof text, ROOM "kinds:\n  hen: {chart: hen.yaml, %s}\n%s", keys, rest);
    return findings_of(text);
}

TEST(each_need_is_reported_until_it_is_met) {
    static const struct {
        const char *state, *lacking, *cause, *keys, *rest;
    } cases[] = {
        {"during: flee(1)", "", "'flee', since it has no enemy", "hunts: fox", "  fox: {}\n"},
        {"during: flee(1)", "hearing: 5, memory: 0", "'flee', since it has no enemy", "hearing: 5", ""},
        {"during: chase(1)", "", "'chase', since it has no enemy", "hunts: hen", ""},
        {"during: chase(1)", "", "'chase', since it has no enemy", "retaliates: true", ""},
        {"during: chase(1)", "team: a", "'chase', since it has no enemy", "team: a", "teams: {a: {hostile: [a]}}\n"},
        {"during: attack()", "weapon: {}", "'attack', since it has no enemy", "hunts: hen, weapon: {}", ""},
        {"during: attack()", "hunts: hen", "'attack', since it has no weapon", "hunts: hen, weapon: {}", ""},
        {"enter: [reload()]", "weapon: {}", "no weapon with a 'magazine'", "weapon: {magazine: 3}", ""},
        {"during: search(1)", "", "nothing can give it a memory", "", "  fox: {hunts: hen, weapon: {}}\n"},
        {"during: search(1)", "hunts: hen", "nothing can give it a memory", "hunts: hen, sight: {}", ""},
        {"during: search(1)", "hearing: 5, memory: 0", "its 'memory' is 0", "hearing: 5", ""},
        {"transitions: [{on: glimpsed}]", "hunts: hen", "'glimpsed', since it has no 'awareness'",
         "hunts: hen, awareness: {}", ""},
        {"transitions: [{on: heard}]", "", "'heard', since it has no 'hearing'", "hearing: 5", ""},
        {"transitions: [{on: target_seen}]", "hunts: hen, sight: {range: 0}", "its sight is 0", "hunts: hen", ""},
        {"enter: [shout(5)]", "team: a", "'shout', since no chart", "team: a", "  ear: {chart: ear.yaml, team: a}\n"},
        {"transitions: [{on: called}]", "", "'called', since", "team: a", "  ear: {chart: ear.yaml, team: a}\n"},
        {"during: 'wander(1, 2, 2)'", "speed: 0", "'wander', since its 'speed' is 0", "", ""},
    };
    write_file("ear.yaml", "chart: ear\nuses: agent\nstates:\n"
                           "  only: {allow: [trap], enter: [shout(5)], transitions: [{on: called}]}\n");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char* found = findings_of_hen(cases[i].state, cases[i].lacking, "");
        assert_contains(found, "hen.yaml:4: warning: no_effect: the kind 'hen'");
        assert_contains(found, cases[i].cause);
        assert_contains(found, "'allow: [no_effect]'\n");
        assert_string_equal(strchr(found, '\n'), "\n");
        assert_string_equal(findings_of_hen(cases[i].state, cases[i].keys, cases[i].rest), "");
    }
}

TEST(a_patrol_may_keep_a_post_unless_a_route_is_left_over) {
    assert_string_equal(findings_of_hen("during: patrol(1)", "", "agents: [{kind: hen, at: [1, 1]}]\n"), "");
    assert_contains(
        findings_of_hen("during: patrol(1)", "", "routes: {r: [[2, 2]]}\nagents: [{kind: hen, at: [1, 1]}]\n"),
        "'patrol', since none of its agents has a 'route'");
    assert_string_equal(findings_of_hen("during: patrol(1)", "", "routes: {r: [[2, 2]]}\n"), "");
}

TEST(a_weapon_that_only_another_kind_has_is_reported) {
    write_file(
        "hen.yaml",
        "chart: hen\nuses: agent\nenums: {weapon: [bow]}\nstates:\n  only: {allow: [trap], enter: [equip(bow)]}\n");
    const char* found = findings_of(
        ROOM "kinds:\n  hen: {chart: hen.yaml, weapons: {axe: {}}}\n  elf: {chart: hen.yaml, weapons: {bow: {}}}\n");
    assert_contains(found, "hen.yaml:5: warning: no_effect: the kind 'hen' can do nothing with 'equip(bow)'");
    assert_null(strstr(found, "elf"));
}

TEST(a_place_that_an_agent_lacks_is_an_error) {
    assert_contains(findings_of_hen("during: 'go_to(nest, 1)'", "", "agents: [{kind: hen, at: [1, 1]}]\n"), "nest");
}

TEST(a_scene_or_one_kind_allows_a_kind_of_finding) {
    assert_string_equal(findings_of_hen("during: flee(1)", "allow: no_effect", ""), "");
    assert_string_equal(findings_of_hen("during: flee(1)", "", "allow: [no_effect]\n"), "");
    assert_contains(findings_of_hen("during: flee(1)", "allow: [trap]", "  fox: {allow: [no_effect]}\n"), "'flee'");
    assert_contains(findings_of_hen("during: flee(1)", "allow: [no_efect]", ""), "did you mean 'no_effect'");
}

TEST(a_door_can_open_and_an_obstacle_cannot) {
#define WALK ROOM "kinds: {hen: {}}\nagents: [{kind: hen, at: [1, 1], goal: [19, 1]}]\n"
    assert_string_equal(findings_of(WALK "doors: {gate: {box: [[9, 0], [10, 4]]}}\n"), "");
    assert_contains(findings_of(WALK "obstacles: [{box: [[9, 0], [10, 4]]}]\n"), "has no way to the goal");
    assert_string_equal(findings_of(WALK "obstacles: [{box: [[9, 0], [10, 4]]}]\nallow: [unreachable]\n"), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_need_is_reported_until_it_is_met),
        cmocka_unit_test(a_patrol_may_keep_a_post_unless_a_route_is_left_over),
        cmocka_unit_test(a_weapon_that_only_another_kind_has_is_reported),
        cmocka_unit_test(a_place_that_an_agent_lacks_is_an_error),
        cmocka_unit_test(a_scene_or_one_kind_allows_a_kind_of_finding),
        cmocka_unit_test(a_door_can_open_and_an_obstacle_cannot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
