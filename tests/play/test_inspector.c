// What the inspector says of an agent and of an edit, and how it lays out a chart.
#include "common/basics.h"
#include "inspector/model_edits.h"
#include "inspector/model_layout.h"
#include "inspector/model_marks.h"
#include "inspector/model_mind.h"
#include "inspector/model_panes.h"
#include "inspector/model_selection.h"
#include "play/small_game.h"
#include "support/chart/charts.h"
#include "support/chart/random_chart.h"

#include <math.h>
#include <stdio.h>

// Each line as "text | aside". It releases them, and the text lasts until the next call.
static const char* read_out(mind_line** lines) {
    static char text[4096];
    int length = 0;
    for (int i = 0; i < LENGTH_OF(*lines); i++) {
        const mind_line* line = &(*lines)[i];
        length += snprintf(text + length, sizeof text - (size_t)length, "%s%s%s\n", line->text,
                           line->aside ? " | " : "", line->aside ? line->aside : "");
    }
    mind_release(lines);
    return text;
}

static const char* mind_of(const timeline* past, int index) {
    wits_agent_id agent = wits_world_agent_at(past->world, index);
    wits_instance_id id;
    const wits_instances* instances = wits_world_instance(past->world, agent, &id);
    transition latest[4];
    mind_line* lines = NULL;
    mind_tell_body(&lines, past->world, agent);
    if (instances) {
        mind_tell_chart(&lines, instances, id);
    }
    mind_tell_past(&lines, latest, history_find(&past->history, agent, past->now, latest, 4));
    return read_out(&lines);
}

TEST(a_mind_tells_its_values_what_it_waits_for_and_why_it_came_there) {
    timeline past = open_walkabout(NULL, sizeof(int));
    play_walkabout(&past, 1, 0);
    assert_contains(mind_of(&past, PLAYER), "Not moving: it has no goal\n");
    assert_contains(mind_of(&past, GUARD), "Target: player 1 | unseen, can be reached\n");
    assert_contains(mind_of(&past, GUARD),
                    "Doing patrol(0.5)\nInputs\ntarget_distance | 36.12\nVariables\nalarms | 0\nWaiting for\n"
                    "→ chasing | false\nwhen target_distance < radius | guard.yaml:9\n"
                    "target_distance\u00a0=\u00a036.12,  radius\u00a0=\u00a05\nNo transitions yet\n");
    while (!past.history.transitions) {
        play_walkabout(&past, 1, 6);
    }
    play_walkabout(&past, 29, 0);
    assert_contains(mind_of(&past, GUARD), "→ patrolling | false, 1.50 s left\n");
    wits_world_hurt(past.world, wits_world_agent_at(past.world, GUARD), 1, (wits_agent_id){0});
    play_walkabout(&past, 1, 0);
    assert_contains(mind_of(&past, GUARD), " s\nhit came: on hit, heard | guard.yaml:14\npatrolling → chasing | ");
    close_walkabout(&past);
}

TEST(an_included_charts_names_and_a_failure_are_told) {
    write_file("part.yaml", "chart: part\nparams: {한계: 2}\nvars: {次数: {start: 0, range: [0, 1]}}\nevents: [go]\n"
                            "states: {等待: {transitions: [{on: go, when: 次数 < 한계, do: [次数 += 1]}]}}\n");
    test_instance self = start_instance("states: {outer: {include: part.yaml}}\n");
    instance_send(&self, "go");
    mind_line* lines = NULL;
    mind_tell_chart(&lines, self.instances, self.id);
    assert_contains(read_out(&lines),
                    "stays | true\non go when 次数 < 한계 | part.yaml:5\n次数\u00a0=\u00a01,  한계\u00a0=\u00a02\n");
    instance_send(&self, "go");
    mind_tell_chart(&lines, self.instances, self.id);
    assert_contains(read_out(&lines), "Its chart has failed: ");
    assert_string_equal(wits_chart_file(self.chart, 1), "part.yaml");
    assert_null(wits_chart_file(self.chart, 2));
    release_instance(&self);
}

TEST(asking_after_a_condition_changes_nothing) {
    test_instance self =
        start_instance("inputs: {n: 0}\nevents: [e]\nstates:\n  a:\n    transitions:\n"
                       "      - {on: e, to: b}\n      - {on: e, when: n > 0 and in(a), to: b}\n"
                       "      - {on: e, when: \"n > 0 and random(0, 1) < 0.5\", to: b}\n"
                       "      - {on: e, when: 1 / n > 0, to: b}\n      - {on: e, when: since(a) > 1, to: b}\n  b:\n");
    const wits_condition wanted[2][5] = {
        {WITS_CONDITION_NONE, WITS_CONDITION_FALSE, WITS_CONDITION_FALSE, WITS_CONDITION_FAULT, WITS_CONDITION_FALSE},
        {WITS_CONDITION_NONE, WITS_CONDITION_TRUE, WITS_CONDITION_OPEN, WITS_CONDITION_TRUE, WITS_CONDITION_TRUE}};
    for (int round = 0; round < 2; round++) {
        uint64_t hash = wits_instances_hash(self.instances);
        for (int rule = 0; rule < 5; rule++) {
            assert_int_equal(wits_instances_condition(self.instances, self.id, rule), wanted[round][rule]);
        }
        assert_true(wits_instances_hash(self.instances) == hash);
        instance_write(&self, "n", 1);
        instance_wait(&self, 2);
    }
    assert_int_equal(wits_instances_condition(self.instances, self.id, 5), WITS_CONDITION_NONE);
    assert_int_equal(wits_instances_condition(NULL, self.id, 1), WITS_CONDITION_NONE);
    release_instance(&self);
}

// As the inspector does over a few frames.
static verdict judge_saved_files(edits* news, wits_scene* scene, bool overrules) {
    assert_false(edits_poll(news, 1));
    assert_true(edits_poll(news, 1));
    assert_false(edits_poll(news, 1));
    wits_error error;
    bool loads = edits_judge(news, wits_scene_check_edits(scene, NULL, &error), overrules, &error);
    assert_true(loads == (news->verdict == VERDICT_LOADED));
    return news->verdict;
}

TEST(a_saved_file_is_noticed_and_an_error_or_a_finding_keeps_it_out_with_its_line) {
    timeline past = open_walkabout(NULL, sizeof(int));
    wits_scene* scene = past.subject.scene;
    edits news = {0};
    edits_watch_chart(&news, wits_world_kind_chart(past.world, GUARD));
    assert_false(edits_poll(&news, 1) || edits_poll(&news, 1));
    uint64_t hash = wits_world_hash(past.world);

    write_guard("5.0 +");
    assert_int_equal(judge_saved_files(&news, scene, false), VERDICT_BROKEN);
    assert_contains(news.notices[0].text, "guard.yaml:3: ");
    assert_string_equal(news.notices[0].quote, "params: {radius: 5.0 +}");

    const char* unsound = "chart: guard\nstates:\n  patrolling:\n  lost:\n";
    write_file("guard.yaml", unsound);
    assert_int_equal(judge_saved_files(&news, scene, false), VERDICT_UNSOUND);
    assert_contains(news.notices[LENGTH_OF(news.notices) - 1].text, "guard.yaml:4: unreachable: ");
    remove("guard.yaml");
    assert_int_equal(judge_saved_files(&news, scene, true), VERDICT_BROKEN);
    write_file("guard.yaml", unsound);
    assert_int_equal(judge_saved_files(&news, scene, true), VERDICT_LOADED);
    write_file("guard.yaml", "# The same findings.\nchart: guard\nstates:\n  patrolling:\n  lost:\n");
    assert_int_equal(judge_saved_files(&news, scene, false), VERDICT_LOADED);
    write_file("guard.yaml", "chart: guard\nstates:\n  patrolling:\n  lost:\n  mislaid:\n");
    assert_int_equal(judge_saved_files(&news, scene, false), VERDICT_UNSOUND);

    write_guard("4.0");
    assert_int_equal(judge_saved_files(&news, scene, false), VERDICT_LOADED);
    assert_true(!news.notices && wits_world_hash(past.world) == hash);
    edits_release(&news);
    close_walkabout(&past);
}

static void assert_lanes_are_apart(const layout* laid) {
    for (const laid_state* a = laid->states; a < laid->states + laid->count; a++) {
        for (const laid_state* b = laid->states; b < a; b++) {
            assert_true(a->lane < 0 || a->lane != b->lane || a->bottom < b->top || b->bottom < a->top);
        }
    }
    for (int i = 0; i < LENGTH_OF(laid->arrows); i++) {
        const laid_state* target = &laid->states[laid->arrows[i].to];
        assert_in_range(target->lane, 0, laid->lane_count - 1);
        assert_in_range(laid->arrows[i].from, target->top, target->bottom);
    }
}

TEST(frames_hold_their_descendants_and_no_two_lanes_overlap) {
    for (int seed = 0; seed < 100; seed++) {
        wits_random random = wits_random_stream((uint64_t)seed, 0);
        wits_chart* chart = random_chart(&random, seed % 4 == 0);
        layout laid = layout_of(chart);
        assert_lanes_are_apart(&laid);
        for (int state = 0; state < laid.count; state++) {
            int parent = wits_chart_parent(chart, state);
            assert_true(parent < 0 || (laid.states[state].end <= laid.states[parent].end &&
                                       laid.states[state].depth == laid.states[parent].depth + 1));
        }
        layout_release(&laid);
        wits_chart_destroy(chart);
    }
}

TEST(the_way_that_an_agent_came_outlasts_transitions_that_stay) {
    timeline past = open_walkabout(NULL, sizeof(int));
    write_file("guard.yaml", "chart: guard\nvars: {n: 0}\nstates:\n  a: {transitions: [{after: 1, to: b}]}\n"
                             "  b: {transitions: [{every: 0.1, do: [n = 1 - n]}]}\n");
    assert_int_equal(wits_scene_reload(past.subject.scene, NULL), WITS_OK);
    play_walkabout(&past, 300, 0);
    wits_agent_id guard = wits_world_agent_at(past.world, GUARD);
    assert_contains(mind_of(&past, GUARD), "Last transitions\nb stayed");
    assert_string_equal(history_find_move(&past.history, guard, past.now)->to, "b");
    assert_null(history_find_move(&past.history, guard, 30));
    close_walkabout(&past);
}

TEST(the_camera_follows_the_selected_agent_until_it_is_let_go) {
    timeline past = open_walkabout(NULL, sizeof(int));
    wits_agent_id guard = wits_world_agent_at(past.world, GUARD);
    wits_agent_id player = wits_world_agent_at(past.world, PLAYER);
    selection selected = selection_toggled((selection){0}, guard);
    assert_int_equal(selection_followed(selected, past.world, player).index, GUARD);
    selected = selection_toggled(selected, guard);
    assert_int_equal(selection_followed(selected, past.world, player).index, PLAYER);
    for (int i = 0; i < 3; i++) {
        selected = selection_after(selected, past.world);
        assert_true(selection_is(selected, i % 2 ? player : guard));
        assert_true(selection_is(selected, selection_followed(selected, past.world, (wits_agent_id){0})));
    }
    close_walkabout(&past);
}

static bool overlap(rect a, rect b) {
    return fminf(a.x + a.width, b.x + b.width) > fmaxf(a.x, b.x) + 0.01f &&
           fminf(a.y + a.height, b.y + b.height) > fmaxf(a.y, b.y) + 0.01f;
}

static void assert_panes_fit(screen_shape shape, point size, bool has_page) {
    rect corner = {size.x - 296, 0, 296, 52};
    panes at = panes_of(shape, size, corner, has_page);
    const rect parts[] = {corner, at.time_bar, at.tabs, at.page, at.status, at.buttons};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        rect part = parts[i];
        assert_true(part.x >= 0 && part.y >= 0 && part.x + part.width <= size.x && part.y + part.height <= size.y);
        for (size_t k = 0; k < i; k++) {
            assert_false(overlap(part, parts[k]));
        }
    }
    assert_true(cell_of(at.tabs, 3, 4).width >= LEAST_TARGET && at.tabs.height >= LEAST_TARGET);
    assert_true(has_page ? at.page.height >= 190 && !overlap(at.page, at.picture) : at.buttons.height >= LEAST_TARGET);
    assert_true(at.picture.height >= 100 && at.picture.width >= 300);
}

TEST(the_panes_of_a_small_screen_fit_on_it_and_lie_apart) {
    for (int across = 0; across < 300; across += 10) {
        for (int down = 0; down < 400; down += 10) {
            assert_panes_fit(SCREEN_UPRIGHT, (point){320 + (float)across, 500 + (float)down}, down % 20);
            assert_panes_fit(SCREEN_SIDEWAYS, (point){600 + (float)down, 300 + (float)across}, down % 20);
        }
    }
}

// WCAG's relative luminance, plus its allowance for flare.
static double brightness_of(colour paint) {
    static const double weights[] = {0.2126, 0.7152, 0.0722};
    double sum = 0.05;
    for (int i = 0; i < 3; i++) {
        double value = (paint >> (24 - 8 * i) & 0xffU) / 255.0;
        sum += weights[i] * (value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4));
    }
    return sum;
}

// A floor between a line and its casing in brightness is the worst, so their own contrast must be the square of 3.
TEST(hearing_rings_and_wander_areas_stand_out_from_any_floor_and_have_a_meaning) {
    const wits_draw_role roles[] = {WITS_DRAW_HEARING, WITS_DRAW_WANDER_AREA};
    for (int i = 0; i < 2; i++) {
        mark_style style = mark_style_of(roles[i]);
        assert_true((style.line & style.casing & 0xffU) == 0xff && style.meaning);
        assert_true(brightness_of(style.line) / brightness_of(style.casing) >= 3 * 3);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mind_tells_its_values_what_it_waits_for_and_why_it_came_there),
        cmocka_unit_test(an_included_charts_names_and_a_failure_are_told),
        cmocka_unit_test(asking_after_a_condition_changes_nothing),
        cmocka_unit_test(a_saved_file_is_noticed_and_an_error_or_a_finding_keeps_it_out_with_its_line),
        cmocka_unit_test(frames_hold_their_descendants_and_no_two_lanes_overlap),
        cmocka_unit_test(the_way_that_an_agent_came_outlasts_transitions_that_stay),
        cmocka_unit_test(the_camera_follows_the_selected_agent_until_it_is_let_go),
        cmocka_unit_test(the_panes_of_a_small_screen_fit_on_it_and_lie_apart),
        cmocka_unit_test(hearing_rings_and_wander_areas_stand_out_from_any_floor_and_have_a_meaning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
