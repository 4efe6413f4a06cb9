// Adds an input, an event and an activity to the table of built-ins, as a later release would. This program defines the
// table's arrays itself, so the linker leaves out the library's.
#include "support/support.h"
#include "support/world/scene_run.h"

#include "world/built_ins/behaviour.h"

#include <wits/load_chart.h>
#include <wits/wits.h>

#include <stdio.h>

#define FORMAT_1 WITS_FIXTURES "/format_1/"

#define ADDED(ENTRY)                                                              \
    ENTRY(WOUNDS, WITS_INPUT, "wounds", "0.0", WITS_NEVER_NEGATIVE, wounds_input) \
    ENTRY(RANG, WITS_EVENT, "rang", NULL, 0, wits_posted_event)                   \
    ENTRY(COUNT_DOWN, WITS_ACTION, "count_down", "steps", 0, count_down_activity)

enum {
    LAST_OF_THE_LIBRARY = WITS_BUILT_IN_END - 1,
    ADDED(WITS_AS_ID) EXTENDED_END
};

static void write_wounds(const wits_world* world, const int* agents, wits_range range, wits_cell* column) {
    for (int i = range.begin; i < range.end; i++) {
        column[i].f = 100 - world->agents.items[agents[i]].health;
    }
}

static void start_count(wits_world* world, wits_world_agent* agent, wits_activity* activity,
                        const wits_report* report) {
    (void)world, (void)agent;
    activity->cells[0].i = (int)report->arguments[0];
}

static wits_activity_status step_count(wits_world* world, wits_world_agent* agent, const wits_crowd_agent* body) {
    (void)body;
    return --wits_agent_activity(world, agent)->cells[0].i > 0 ? WITS_ACTIVITY_RUNNING : WITS_ACTIVITY_FINISHED;
}

static void ring(wits_world* world, wits_world_agent* agent) {
    wits_agent_post(world, agent, WITS_BUILT_IN_RANG, 3);
}

static void count_stop(wits_world* world, wits_world_agent* agent, const wits_activity* activity, wits_time time) {
    (void)world, (void)activity, (void)time;
    agent->user_value++;
}

static void serialize_count(wits_serializer* stream, const wits_world* world, wits_activity* activity) {
    (void)world;
    wits_serialize_int(stream, &activity->cells[0].i, 0, INT32_MAX);
}

static const wits_behaviour wounds_input = {.write = write_wounds};
static const wits_behaviour count_down_activity = {
    .start = start_count, .step = step_count, .finish = ring, .stop = count_stop, .serialize = serialize_count};

const wits_built_in wits_built_ins[] = {WITS_BUILT_INS(WITS_AS_DECLARATION) ADDED(WITS_AS_DECLARATION)};
const wits_behaviour* const wits_behaviours[] = {WITS_BUILT_INS(WITS_AS_BEHAVIOUR) ADDED(WITS_AS_BEHAVIOUR)};
const int wits_built_in_count = EXTENDED_END;

static const char timer_chart[] = "chart: timer\nuses: agent\nvars: {heard_value: 0.0}\nstates:\n"
                                  "  counting:\n    during: count_down(10)\n    transitions:\n"
                                  "      - {on: rang, do: [heard_value = event_value]}\n"
                                  "      - {on: finished, to: waiting}\n"
                                  "  waiting: {transitions: [{when: wounds > 20, to: limping}]}\n"
                                  "  limping:\n";

static stage open_with_chart(const char* text) {
    write_file("timer.yaml", text);
    return open_stage("kinds: {clock: {chart: timer.yaml}}\nagents: [{kind: clock, at: [5, 5]}]\n");
}

static wits_chart* compile(const char* text, wits_error* error) {
    return wits_load_chart(write_file("chart.yaml", text), NULL, error);
}

TEST(a_chart_uses_the_added_input_event_and_activity) {
    stage play = open_with_chart(timer_chart);
    step_stage(&play, 8); // The first is two steps.
    assert_string_equal(state_of(&play, 0), "counting");
    step_stage(&play, 1);
    assert_string_equal(state_of(&play, 0), "waiting");
    assert_int_equal(wits_world_user_value(play.world, agent_at(&play, 0)), 1);
    wits_instance_id id;
    const wits_instances* instances = wits_world_instance(play.world, agent_at(&play, 0), &id);
    assert_near(wits_instances_get(instances, id, WITS_VAR, 0, 0), 3, 0);

    wits_world_hurt(play.world, agent_at(&play, 0), 15, (wits_agent_id){0});
    step_stage(&play, 1);
    assert_string_equal(state_of(&play, 0), "waiting");
    wits_world_hurt(play.world, agent_at(&play, 0), 15, (wits_agent_id){0});
    step_stage(&play, 1);
    assert_string_equal(state_of(&play, 0), "limping");
    close_stage(&play);
}

TEST(the_added_activity_is_saved_hashed_and_stopped_by_death) {
    stage play = open_with_chart(timer_chart);
    step_stage(&play, 4);
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    wits_world_save(play.world, save, NULL);
    uint64_t hash = wits_world_hash(play.world);
    wits_agent_activity(play.world, &play.world->agents.items[0])->cells[0].i++;
    assert_true(wits_world_hash(play.world) != hash);
    wits_world_hurt(play.world, agent_at(&play, 0), 100, (wits_agent_id){0});
    assert_int_equal(wits_world_user_value(play.world, agent_at(&play, 0)), 1);

    assert_int_equal(wits_world_load(play.world, wits_buffer_bytes(save), wits_buffer_size(save), WITS_FIT_EXACT, NULL),
                     WITS_OK);
    assert_true(wits_world_hash(play.world) == hash);
    step_stage(&play, 4);
    assert_string_equal(state_of(&play, 0), "counting");
    step_stage(&play, 1);
    assert_string_equal(state_of(&play, 0), "waiting");
    wits_buffer_destroy(save);
    close_stage(&play);
}

TEST(a_reload_writes_an_input_that_only_the_new_chart_has) {
    stage play = open_with_chart("chart: timer\nuses: agent\nstates: {waiting: , well: }\n");
    wits_world_hurt(play.world, agent_at(&play, 0), 30, (wits_agent_id){0});
    step_stage(&play, 1);
    wits_chart* edited =
        compile("chart: timer\nuses: agent\nstates:\n"
                "  waiting: {transitions: [{when: wounds < 1, to: well}, {when: wounds > 20, to: limping}]}\n"
                "  well:\n  limping:\n",
                NULL);
    assert_int_equal(wits_world_reload(play.world, 0, edited, NULL), WITS_OK);
    assert_string_equal(state_of(&play, 0), "limping");
    close_stage(&play);
    wits_chart_destroy(edited);
}

static void assert_names(const wits_chart* chart, wits_name_kind kind, const char* wanted) {
    char names[256] = "";
    for (int i = 0, length = 0; i < wits_chart_count(chart, kind); i++) {
        length += snprintf(names + length, sizeof names - (size_t)length, "%s ", wits_chart_name(chart, kind, i));
    }
    assert_string_equal(names, wanted);
}

#define FIRST_INPUTS "target_distance target_visible home_distance health time "
#define FIRST_EVENTS "hit died heard called target_seen target_lost target_forgotten finished failed "
#define FIRST_ACTIONS "patrol chase flee attack wander go_to go_home search shout "

TEST(a_chart_that_mentions_none_keeps_the_numbers_and_names_hash_of_the_first_release) {
    wits_chart* chart = wits_load_chart(FORMAT_1 "keeper.yaml", NULL, NULL);
    assert_names(chart, WITS_INPUT, FIRST_INPUTS);
    assert_names(chart, WITS_EVENT, FIRST_EVENTS);
    assert_names(chart, WITS_ACTION, FIRST_ACTIONS);
    assert_true(wits_chart_names_hash(chart) == UINT64_C(0x4fa2d77a2e6262da));
    wits_chart_destroy(chart);
}

TEST(a_save_of_format_1_fits_exactly) {
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    wits_scene* scene = wits_load_scene(FORMAT_1 "keep.yaml", NULL, NULL);
    wits_buffer_read_file(save, FORMAT_1 "keep.save", NULL);
    wits_error error = {0};
    wits_world_load(wits_scene_world(scene), wits_buffer_bytes(save), wits_buffer_size(save), WITS_FIT_EXACT, &error);
    assert_string_equal(error.message, "");
    assert_true(wits_world_time(wits_scene_world(scene)) == 3 * WITS_SECOND);
    wits_scene_destroy(scene);
    wits_buffer_destroy(save);
}

TEST(a_chart_gets_only_the_names_that_it_mentions_after_the_others) {
    wits_chart* chart = compile(timer_chart, NULL);
    assert_names(chart, WITS_INPUT, FIRST_INPUTS "wounds ");
    assert_names(chart, WITS_EVENT, FIRST_EVENTS "rang ");
    assert_names(chart, WITS_ACTION, FIRST_ACTIONS "count_down ");
    wits_chart_destroy(chart);

    chart = compile(
        "chart: c\nuses: agent\nstates: {wounds: {transitions: [{on: rang, to: count_down}]}, count_down: }\n", NULL);
    assert_names(chart, WITS_INPUT, FIRST_INPUTS);
    assert_names(chart, WITS_EVENT, FIRST_EVENTS "rang ");
    assert_names(chart, WITS_ACTION, FIRST_ACTIONS);
    wits_chart_destroy(chart);
}

TEST(a_chart_that_had_these_names_for_its_own_keeps_them) {
    wits_chart* chart = compile("chart: c\nuses: agent\nvars: {wounds: 0}\nevents: [rang]\n"
                                "states: {count_down: {transitions: [{on: rang, do: [wounds += 1]}]}}\n",
                                NULL);
    assert_names(chart, WITS_INPUT, FIRST_INPUTS);
    assert_names(chart, WITS_EVENT, "rang " FIRST_EVENTS);
    assert_names(chart, WITS_ACTION, FIRST_ACTIONS);
    assert_false(wits_chart_is_built_in(chart, WITS_EVENT, 0));
    wits_chart_destroy(chart);
}

TEST(errors_know_the_added_names) {
    wits_error error;
    assert_null(compile("chart: c\nuses: agent\nstates: {a: {transitions: [{when: wonds > 1, to: a}]}}\n", &error));
    assert_contains(error.message, "'wounds'");
    assert_null(compile("chart: c\nuses: agent\nstates: {a: {enter: [count_down(1)]}}\n", &error));
    assert_contains(error.message, "belongs in 'during'");
    assert_null(compile("chart: c\nstates: {a: {during: count_down(1)}}\n", &error));
    assert_contains(error.message, "'count_down'");
}

static int count_faults(const char* text) {
    wits_chart* chart = compile(text, NULL);
    wits_check* check = wits_check_chart(chart, NULL, NULL);
    assert_non_null(check);
    int count = wits_check_fault_count(check);
    wits_check_destroy(check);
    wits_chart_destroy(chart);
    return count;
}

TEST(the_checker_knows_that_the_added_input_is_never_negative) {
    assert_int_equal(count_faults("chart: c\nuses: agent\nnever: [wounds < 0]\nstates: {a: {final: true}}\n"), 0);
    assert_int_equal(count_faults("chart: c\nuses: agent\nnever: [wounds < 1]\nstates: {a: {final: true}}\n"), 1);
}

TEST(an_included_chart_hears_the_added_event) {
    write_file("bell.scxml", "<scxml><state id='silent'><transition event='rang' target='ringing'/></state>"
                             "<state id='ringing'/></scxml>");
    stage play = open_with_chart("chart: timer\nuses: agent\n"
                                 "states: {bell: {include: bell.scxml, during: count_down(3)}}\n");
    step_stage(&play, 1);
    assert_string_equal(state_of(&play, 0), "bell/silent");
    step_stage(&play, 4);
    assert_string_equal(state_of(&play, 0), "bell/ringing");
    close_stage(&play);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chart_uses_the_added_input_event_and_activity),
        cmocka_unit_test(the_added_activity_is_saved_hashed_and_stopped_by_death),
        cmocka_unit_test(a_reload_writes_an_input_that_only_the_new_chart_has),
        cmocka_unit_test(a_chart_that_mentions_none_keeps_the_numbers_and_names_hash_of_the_first_release),
        cmocka_unit_test(a_save_of_format_1_fits_exactly),
        cmocka_unit_test(a_chart_gets_only_the_names_that_it_mentions_after_the_others),
        cmocka_unit_test(a_chart_that_had_these_names_for_its_own_keeps_them),
        cmocka_unit_test(errors_know_the_added_names),
        cmocka_unit_test(the_checker_knows_that_the_added_input_is_never_negative),
        cmocka_unit_test(an_included_chart_hears_the_added_event),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
