// Wrong arguments for base.h, buffers, charts, instances and checks.
#include "support/misuse.h"

#include <wits/bake.h>
#include <wits/load_level.h>

static wits_chart_builder* describe_lamp(void) {
    wits_chart_builder* builder = wits_chart_builder_create("lamp", NULL);
    wits_chart_declare(builder, WITS_INPUT, "light", "0.5");
    wits_chart_declare(builder, WITS_PARAM, "level", "1.5");
    wits_chart_add_rule(builder, "off", "press", "on");
    wits_chart_add_rule(builder, "on", "press", "off");
    return builder;
}

static wits_chart* make_lamp(void) {
    wits_chart_builder* builder = describe_lamp();
    wits_chart* chart = wits_chart_compile(builder, NULL, NULL);
    wits_chart_builder_destroy(builder);
    return chart;
}

#define FILL_NOTHING(type)                   \
    do {                                     \
        type untouched = {.size = 7};        \
        type##_fill(NULL, sizeof untouched); \
        type##_fill(&untouched, 0);          \
        assert_int_equal(untouched.size, 7); \
    } while (0)

TEST(options_are_filled_only_where_there_is_room) {
    FILL_NOTHING(wits_agent_options);
    FILL_NOTHING(wits_area_rules);
    FILL_NOTHING(wits_bake_options);
    FILL_NOTHING(wits_chart_options);
    FILL_NOTHING(wits_check_options);
    FILL_NOTHING(wits_crowd_options);
    FILL_NOTHING(wits_draw);
    FILL_NOTHING(wits_instances_options);
    FILL_NOTHING(wits_kind_options);
    FILL_NOTHING(wits_level_options);
    FILL_NOTHING(wits_link_options);
    FILL_NOTHING(wits_load_level_options);
    FILL_NOTHING(wits_perception);
    FILL_NOTHING(wits_pool_options);
    FILL_NOTHING(wits_puzzle_options);
    FILL_NOTHING(wits_puzzle_rules);
    FILL_NOTHING(wits_rule_info);
    FILL_NOTHING(wits_scene_options);
    FILL_NOTHING(wits_senses_options);
    FILL_NOTHING(wits_solver_options);
    FILL_NOTHING(wits_spawn_options);
    FILL_NOTHING(wits_waves_options);
    FILL_NOTHING(wits_weapon);
    FILL_NOTHING(wits_workers_options);
    FILL_NOTHING(wits_world_options);
}

TEST(texts_times_and_workers) {
    assert_string_equal(wits_version(), WITS_VERSION);
    const char* const names[] = {NULL, "calm"};
    assert_nothing(wits_nearest_name(NULL, 4, names, 2) || wits_nearest_name("calm", 4, NULL, 2));
    assert_nothing(wits_nearest_name("calm", 4, names, -1) || wits_nearest_name("calm", 4, names, 1));
    EACH_BAD_NUMBER (n) {
        assert_true(wits_status_text((wits_status)n) && wits_finding_kind_text((wits_finding_kind)n) &&
                    wits_move_text((wits_move)n) && wits_reason_text((wits_reason)n) &&
                    wits_path_status_text((wits_path_status)n));
        wits_workers_options options;
        wits_workers_options_init(&options);
        options.count = n;
        assert_nothing(wits_workers_create(&options, &complaint));
    }
    assert_nothing(wits_workers_create(BLANK_OPTIONS, &complaint));
    wits_workers_destroy(NULL);
    assert_nothing(wits_time_from_seconds(NAN));
    assert_true(wits_time_from_seconds(INFINITY) > 0 && wits_time_from_seconds(-INFINITY) < 0);
    assert_true(wits_time_to_seconds(INT64_MIN) < 0);
}

TEST(buffers) {
    wits_buffer* buffer = wits_buffer_create(&(wits_allocator){0}, NULL);
    assert_nothing(wits_buffer_bytes(NULL));
    assert_nothing(wits_buffer_size(NULL));
    assert_refused(WITS_INVALID, wits_buffer_read_file(NULL, "a", &complaint));
    assert_refused(WITS_INVALID, wits_buffer_read_as(NULL, "a", WITS_SAVE_FILE, &complaint));
    assert_refused(WITS_INVALID,
                   wits_buffer_read_as(buffer, write_file("a", "WITSSAVE"), (wits_file_type)3, &complaint));
    assert_refused(WITS_INVALID, wits_buffer_write_file(NULL, "a", &complaint));
    EACH_OF (int, i, 0, 1, 2) {
        const char* path = (const char*[]){NULL, "", "."}[i];
        assert_refused(path ? WITS_IO : WITS_INVALID, wits_buffer_read_file(buffer, path, &complaint));
        assert_int_equal(wits_buffer_read_file(buffer, write_file("a", "text"), NULL), WITS_OK);
        assert_refused(path ? WITS_IO : WITS_INVALID, wits_buffer_write_file(buffer, path, &complaint));
    }
    wits_buffer_destroy(buffer);
    wits_buffer_destroy(NULL);
}

TEST(a_null_builder) {
    wits_part part = wits_chart_top(NULL);
    wits_chart_builder_at(NULL, (wits_source){0});
    wits_chart_builder_recover(NULL);
    wits_chart_set(NULL, part, WITS_KEY_USES, "agent");
    wits_chart_include(NULL, part, NULL);
    wits_chart_pass_param(NULL, part, "a", "1");
    assert_nothing(wits_chart_declare(NULL, WITS_VAR, "a", "1").generation);
    assert_nothing(wits_chart_add_state(NULL, "a", NULL).generation);
    assert_nothing(wits_chart_add_transition(NULL, "a", NULL, NULL, "a").generation);
    assert_nothing(wits_chart_add_rule(NULL, "a", "b", "c").generation);
    assert_nothing(wits_chart_add_choice(NULL, "a", NULL, NULL).generation);
    assert_nothing(wits_chart_find_part(NULL, WITS_STATE, "a").generation);
    assert_nothing(wits_chart_find_transition(NULL, NULL, NULL, NULL).generation);
    assert_refused(WITS_STALE_ID, wits_chart_remove(NULL, part));
    assert_refused(WITS_STALE_ID, wits_chart_clear(NULL, part, WITS_KEY_USES));
    assert_refused(WITS_NO_MEMORY, wits_chart_builder_status(NULL, &complaint));
    assert_nothing(wits_chart_compile(NULL, NULL, &complaint));
    wits_chart_builder_destroy(NULL);
    wits_chart_builder_destroy(wits_chart_builder_create(NULL, NULL));
}

#define assert_fault(call) ((void)(call), check_fault(builder, #call, __LINE__))

static void check_fault(wits_chart_builder* builder, const char* call, int line) {
    check_misuse(wits_chart_builder_status(builder, NULL) != WITS_OK, call, __FILE__, line);
    wits_chart_builder_recover(builder);
}

TEST(a_builder_recovers_from_wrong_calls) {
    wits_chart_builder* builder = describe_lamp();
    wits_chart_builder* other = describe_lamp();
    wits_part on = wits_chart_find_part(builder, WITS_STATE, "on");
    wits_part stale = wits_chart_add_state(builder, "gone", NULL);
    wits_chart_remove(builder, stale);
    EACH_OF (wits_part, part, {0, 0}, stale, {UINT32_MAX, 1}) {
        assert_refused(WITS_STALE_ID, wits_chart_remove(builder, part));
        assert_refused(WITS_STALE_ID, wits_chart_clear(builder, part, WITS_KEY_ENTER));
        assert_fault(wits_chart_set(builder, part, WITS_KEY_FINAL, "true"));
        assert_fault(wits_chart_include(builder, part, other));
        assert_fault(wits_chart_pass_param(builder, part, "level", "1"));
    }
    EACH_BAD_NUMBER (n) {
        assert_fault(wits_chart_set(builder, on, (wits_key)n, "true"));
        assert_fault(wits_chart_declare(builder, (wits_name_kind)n, "a", "1"));
        assert_nothing(wits_chart_find_part(builder, (wits_name_kind)n, "on").generation);
        wits_chart_clear(builder, on, (wits_key)n);
    }
    assert_fault(wits_chart_declare(builder, WITS_VAR, NULL, "1"));
    assert_fault(wits_chart_add_state(builder, NULL, NULL));
    assert_fault(wits_chart_add_transition(builder, NULL, NULL, NULL, NULL));
    assert_fault(wits_chart_add_rule(builder, NULL, "press", "on"));
    assert_fault(wits_chart_add_rule(builder, "on", NULL, NULL));
    assert_fault(wits_chart_add_choice(builder, NULL, NULL, NULL));
    assert_fault(wits_chart_include(builder, on, NULL));
    assert_fault(wits_chart_include(builder, on, builder));
    assert_fault(wits_chart_pass_param(builder, on, NULL, NULL));
    assert_nothing(wits_chart_find_part(builder, WITS_STATE, NULL).generation);
    wits_chart* chart = wits_chart_compile(builder, NULL, NULL);
    assert_int_equal(wits_chart_count(chart, WITS_STATE), 2);
    wits_chart_destroy(chart);
    wits_chart_builder_destroy(other);
    wits_chart_builder_destroy(builder);
}

TEST(the_options_of_a_chart) {
    wits_chart_builder* builder = describe_lamp();
    assert_nothing(wits_chart_compile(builder, BLANK_OPTIONS, &complaint));
    wits_chart_options options;
    EACH_OF (wits_override, wrong, {.name = NULL}, {"level", .number = NAN}, {"level", .number = 1e300}) {
        wits_chart_options_init(&options);
        options.overrides = &wrong;
        options.override_count = 1;
        assert_nothing(wits_chart_compile(builder, &options, &complaint));
    }
    EACH_OF (int, count, -1, 1) {
        wits_chart_options_init(&options);
        options.override_count = count;
        assert_nothing(wits_chart_compile(builder, &options, &complaint));
        options.override_count = 0;
        options.varying_count = count;
        assert_nothing(wits_chart_compile(builder, &options, &complaint));
        options.varying_params = (const char*[]){NULL};
        assert_nothing(wits_chart_compile(builder, &options, &complaint));
    }
    wits_chart_builder_destroy(builder);
}

static void ask_for_no_name(const wits_chart* chart, wits_name_kind kind, int number) {
    assert_nothing(wits_chart_name(chart, kind, number));
    assert_nothing(wits_chart_is_built_in(chart, kind, number));
    assert_nothing(wits_chart_is_used(chart, kind, number, NULL));
    assert_nothing(wits_chart_type(chart, kind, number));
    assert_nothing(wits_chart_length(chart, kind, number));
    assert_nothing(wits_chart_value(chart, kind, number, 0) != 0);
}

static void ask_for_no_state(const wits_chart* chart, int number) {
    wits_rule_info rule;
    wits_rule_info_init(&rule);
    assert_minus_one(wits_chart_parent(chart, number));
    assert_nothing(wits_chart_state_kind(chart, number));
    assert_nothing(wits_chart_activity(chart, number));
    assert_nothing(wits_chart_file(chart, number));
    assert_nothing(wits_chart_warning(chart, number));
    assert_nothing(wits_chart_rule(chart, number, &rule));
}

TEST(charts) {
    wits_chart* chart = make_lamp();
    ask_for_no_name(NULL, WITS_INPUT, 0);
    ask_for_no_state(NULL, 0);
    EACH_BAD_NUMBER (n) {
        for (wits_name_kind kind = WITS_STATE; kind <= WITS_MESSAGE; kind++) {
            ask_for_no_name(chart, kind, n);
        }
        ask_for_no_name(chart, (wits_name_kind)n, 0);
        ask_for_no_state(chart, n);
        assert_nothing(wits_chart_count(chart, (wits_name_kind)n));
        assert_nothing(wits_chart_value(chart, WITS_INPUT, 0, n) != 0);
        assert_minus_one(wits_chart_find(chart, (wits_name_kind)n, "on", &complaint));
    }
    assert_minus_one(wits_chart_find(NULL, WITS_STATE, "on", &complaint));
    assert_minus_one(wits_chart_find(chart, WITS_STATE, NULL, &complaint));
    assert_nothing(wits_chart_title(NULL));
    assert_nothing(wits_chart_count(NULL, WITS_STATE));
    assert_nothing(wits_chart_rule_count(NULL));
    assert_nothing(wits_chart_names_hash(NULL));
    assert_nothing(wits_chart_rule(chart, 0, BLANK_OPTIONS));
    assert_nothing(wits_chart_rule(chart, 0, NULL));
    wits_chart_destroy(chart);
    wits_chart_destroy(NULL);
}

static void use_no_instance(wits_instances* lamps, wits_instance_id id) {
    int leaf;
    assert_refused(WITS_STALE_ID, wits_instances_remove(lamps, id, &complaint));
    assert_refused(WITS_STALE_ID, wits_instances_set(lamps, id, WITS_INPUT, 0, 0, 1, &complaint));
    assert_refused(WITS_STALE_ID, wits_instances_send(lamps, id, 0, 0, NULL, &complaint));
    assert_refused(WITS_STALE_ID, wits_instances_force(lamps, id, 0, &complaint));
    assert_refused(WITS_STALE_ID, wits_instances_pause(lamps, id, true));
    assert_refused(WITS_STALE_ID, wits_instances_end_activity(lamps, id, 1, true, &complaint));
    assert_refused(WITS_STALE_ID, wits_instances_failure(lamps, id, &complaint));
    assert_minus_one(wits_instances_state(lamps, id));
    assert_minus_one(wits_instances_time_left(lamps, id, 0));
    assert_nothing(wits_instances_is_paused(lamps, id));
    assert_nothing(wits_instances_leaves(lamps, id, &leaf, 1));
    assert_nothing(wits_instances_is_in(lamps, id, 0));
    assert_nothing(wits_instances_token(lamps, id, 0));
    assert_nothing(wits_instances_condition(lamps, id, 0));
    assert_nothing(wits_instances_get(lamps, id, WITS_INPUT, 0, 0) != 0);
}

static void use_no_number(wits_instances* lamps, wits_instance_id id, int n) {
    assert_refused(WITS_INVALID, wits_instances_set(lamps, id, (wits_name_kind)n, 0, 0, 1, &complaint));
    assert_refused(WITS_INVALID, wits_instances_set(lamps, id, WITS_INPUT, n, 0, 1, &complaint));
    assert_refused(WITS_INVALID, wits_instances_set(lamps, id, WITS_INPUT, 0, n, 1, &complaint));
    assert_refused(WITS_INVALID, wits_instances_send(lamps, id, n, 0, NULL, &complaint));
    assert_refused(WITS_INVALID, wits_instances_send_each(lamps, &n, NULL, 1, NULL, NULL, &complaint));
    assert_refused(WITS_INVALID, wits_instances_force(lamps, id, n, &complaint));
    assert_nothing(wits_instances_floats(lamps, n, 0) || wits_instances_floats(lamps, 0, n));
    assert_nothing(wits_instances_ints(lamps, n, 0));
    assert_nothing(wits_instances_is_in(lamps, id, n));
    assert_nothing(wits_instances_token(lamps, id, n));
    assert_nothing(wits_instances_condition(lamps, id, n));
    assert_minus_one(wits_instances_time_left(lamps, id, n));
    assert_nothing(wits_instances_get(lamps, id, (wits_name_kind)n, 0, 0) != 0 ||
                   wits_instances_get(lamps, id, WITS_INPUT, n, 0) != 0 ||
                   wits_instances_get(lamps, id, WITS_INPUT, 0, n) != 0);
    assert_int_equal(wits_instances_leaves(lamps, id, NULL, n), 1);
}

TEST(no_instances) {
    int count = 7;
    use_no_instance(NULL, (wits_instance_id){0, 1});
    assert_nothing(wits_instances_create(NULL, NULL, &complaint));
    assert_nothing(wits_instances_chart(NULL) || wits_instances_saved_chart(NULL) || wits_instances_hash(NULL));
    assert_nothing(wits_instances_add(NULL, 0, &complaint).generation);
    assert_nothing(wits_instances_floats(NULL, 0, 0) || wits_instances_ints(NULL, 0, 0));
    assert_nothing(wits_instances_take_reports(NULL, &count) || count);
    assert_refused(WITS_INVALID, wits_instances_send_each(NULL, &count, NULL, 1, NULL, NULL, &complaint));
    assert_refused(WITS_INVALID, wits_instances_step(NULL, 0, &complaint));
    assert_refused(WITS_INVALID, wits_instances_reload(NULL, NULL, &complaint));
    assert_refused(WITS_INVALID, wits_instances_save(NULL, NULL, &complaint));
    assert_refused(WITS_INVALID, wits_instances_load(NULL, "", 0, WITS_FIT_EXACT, &complaint));
    wits_instances_set_reports(NULL, 0);
    wits_instances_destroy(NULL);
}

TEST(instances_are_as_they_were) {
    wits_chart* chart = make_lamp();
    int press = wits_chart_find(chart, WITS_EVENT, "press", NULL);
    assert_nothing(wits_instances_create(chart, BLANK_OPTIONS, &complaint));
    wits_instances* lamps = wits_instances_create(chart, NULL, NULL);
    wits_instance_id stale = wits_instances_add(lamps, 0, NULL);
    wits_instances_remove(lamps, stale, NULL);
    wits_instance_id id = wits_instances_add(lamps, 0, NULL);
    wits_instances_step(lamps, 0, NULL);
    wits_instances_take_reports(lamps, NULL);
    wits_buffer* save = wits_buffer_create(NULL, NULL);
    wits_instances_save(lamps, save, NULL);
    uint64_t hash = wits_instances_hash(lamps);

    EACH_OF (wits_instance_id, none, {0, 0}, stale, {UINT32_MAX, 1}) {
        use_no_instance(lamps, none);
    }
    EACH_BAD_NUMBER (n) {
        use_no_number(lamps, id, n);
        assert_refused(WITS_INVALID, wits_instances_load(lamps, wits_buffer_bytes(save), wits_buffer_size(save),
                                                         (wits_fit)n, &complaint));
    }
    EACH_BAD_FLOAT (x) {
        assert_refused(WITS_INVALID, wits_instances_set(lamps, id, WITS_INPUT, 0, 0, x, &complaint));
        assert_refused(WITS_INVALID, wits_instances_send(lamps, id, press, x, NULL, &complaint));
        assert_refused(WITS_INVALID, wits_instances_send_each(lamps, &press, &x, 1, NULL, NULL, &complaint));
    }
    assert_refused(WITS_INVALID, wits_instances_set(lamps, id, WITS_INPUT, 0, 0, 1e300, &complaint));
    assert_refused(WITS_INVALID, wits_instances_send_each(lamps, NULL, NULL, 1, NULL, NULL, &complaint));
    assert_refused(WITS_INVALID, wits_instances_send_each(lamps, &press, NULL, -1, NULL, NULL, &complaint));
    assert_refused(WITS_INVALID, wits_instances_step(lamps, -1, &complaint));
    assert_refused(WITS_TOO_LARGE, wits_instances_step(lamps, INT64_MAX, &complaint));
    assert_refused(WITS_INVALID, wits_instances_reload(lamps, NULL, &complaint));
    assert_refused(WITS_INVALID, wits_instances_save(lamps, NULL, &complaint));
    assert_refused(WITS_INVALID, wits_instances_load(lamps, NULL, 100, WITS_FIT_EXACT, &complaint));

    assert_true(wits_instances_hash(lamps) == hash);
    assert_int_equal(wits_instances_send(lamps, id, press, 0, NULL, NULL), WITS_OK);
    assert_int_equal(wits_instances_state(lamps, id), 1);
    wits_buffer_destroy(save);
    wits_instances_destroy(lamps);
    wits_chart_destroy(chart);
}

TEST(checks) {
    wits_chart* chart = make_lamp();
    assert_nothing(wits_check_chart(NULL, NULL, &complaint));
    assert_nothing(wits_check_puzzle(NULL, NULL, &complaint));
    assert_nothing(wits_check_chart(chart, BLANK_OPTIONS, &complaint));
    wits_check_options options;
    wits_check_options_init(&options);
    options.max_states = INT_MIN;
    assert_nothing(wits_check_chart(chart, &options, &complaint));
    assert_nothing(wits_check_is_proved(NULL) || wits_check_ran_out(NULL) || wits_check_doubt(NULL, NULL));
    assert_nothing(wits_check_state_count(NULL) || wits_check_count(NULL) || wits_check_fault_count(NULL));
    assert_nothing(wits_check_finding(NULL, 0));
    wits_check* check = wits_check_chart(chart, NULL, NULL);
    EACH_BAD_NUMBER (n) {
        assert_nothing(wits_check_finding(check, n));
    }
    assert_true(wits_check_is_proved(check));
    wits_check_destroy(check);
    wits_check_destroy(NULL);
    wits_chart_destroy(chart);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(options_are_filled_only_where_there_is_room),
        cmocka_unit_test(texts_times_and_workers),
        cmocka_unit_test(buffers),
        cmocka_unit_test(a_null_builder),
        cmocka_unit_test(a_builder_recovers_from_wrong_calls),
        cmocka_unit_test(the_options_of_a_chart),
        cmocka_unit_test(charts),
        cmocka_unit_test(no_instances),
        cmocka_unit_test(instances_are_as_they_were),
        cmocka_unit_test(checks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
