// The base library: time, maths, slots, arrays, names, errors, options and workers.
#include "support/support.h"

#include "base/error.h"
#include "base/maths.h"
#include "base/options.h"
#include "base/platform/tasks.h"
#include "base/slots.h"
#include "base/text/names.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

TEST(common_rates_are_whole_times) {
    assert_int_equal(wits_time_from_seconds(0.001) * 1000, WITS_SECOND);
    assert_int_equal(wits_time_from_seconds(1.0 / 144) * 144, WITS_SECOND);
    assert_int_equal(wits_time_from_seconds(NAN), 0);
    assert_true(wits_time_from_seconds(INFINITY) < INT64_MAX / 2);
}

TEST(rotation_matches_the_c_library) {
    for (int degrees = -180; degrees <= 180; degrees++) {
        float angle = (float)degrees / 180 * WITS_PI;
        assert_near(wits_rotation(angle).x, cos((double)angle), 1e-6);
        assert_near(wits_rotation(angle).z, sin((double)angle), 1e-6);
    }
}

TEST(a_reused_slot_refuses_its_old_id) {
    wits_allocator allocator = wits_allocator_or_default(NULL);
    wits_slots slots = {0};
    assert_false(wits_slots_holds(&slots, 0, 0));
    assert_int_equal(wits_slots_take(&slots, &allocator), 0);
    uint32_t old = slots.generations.items[0];
    wits_slots_vacate(&slots, 0, &allocator);
    assert_false(wits_slots_holds(&slots, 0, old) || wits_slots_holds(&slots, 0, old + 1));
    assert_int_equal(wits_slots_take(&slots, &allocator), 0);
    assert_false(wits_slots_holds(&slots, 0, old));

    slots.generations.items[0] = UINT32_MAX;
    wits_slots_vacate(&slots, 0, &allocator);
    assert_int_equal(wits_slots_take(&slots, &allocator), 1);
    wits_slots_release(&slots, &allocator);
}

static void* note_and_refuse(size_t size, void* context) {
    *(size_t*)context = size;
    return NULL;
}

// An array that grew by only what is wanted would be copied whole for each item.
TEST(an_array_that_is_nearly_the_longest_grows_by_a_leap) {
    size_t asked = 0;
    wits_allocator allocator = {.allocate = note_and_refuse, .context = &asked};
    char* items = NULL;
    int capacity = 1500000000;
    assert_false(wits_grow(&allocator, &items, &capacity, capacity + 1, 1));
    assert_true(asked >= INT_MAX);
}

TEST(names_are_found_and_misspellings_guessed) {
    wits_allocator allocator = wits_allocator_or_default(NULL);
    wits_names names = {0};
    for (int i = 0; i < 1000; i++) {
        char name[32];
        assert_int_equal(wits_names_add(&names, &allocator, name, (size_t)snprintf(name, sizeof name, "s%d", i)), i);
    }
    wits_names_add(&names, &allocator, "chase", 5);
    assert_int_equal(wits_names_find(&names, "s731 and more", 4), 731);
    assert_int_equal(wits_names_find(&names, "chas", 4), -1);
    wits_guess guess = {.wrong = "Chsae", .length = 5};
    wits_guess_offer_all(&guess, &names);
    wits_error error;
    wits_fail_unknown(&error, (wits_source){"a.yaml", 3, 4}, "state", &guess);
    assert_string_equal(error.message, "unknown state 'Chsae'; did you mean 'chase'?");
    assert_int_equal(error.line, 3);
    wits_names_release(&names, &allocator);
}

static const char* complaint_about(const char* wrong, const char* const* valid) {
    static wits_error error;
    wits_guess guess = {.wrong = wrong, .length = strlen(wrong)};
    while (*valid) {
        wits_guess_offer(&guess, *valid++);
    }
    wits_fail_unknown(&error, (wits_source){0}, "key", &guess);
    return error.message;
}

TEST(a_name_that_is_near_to_none_gets_the_list_of_valid_ones) {
    const char* const keys[] = {"weapon", "team", "x", "team", NULL};
    assert_string_equal(complaint_about("faction", keys), "unknown key 'faction'; expected 'weapon', 'team' or 'x'");
    assert_string_equal(complaint_about("y", keys), "unknown key 'y'; expected 'weapon', 'team' or 'x'");
    assert_string_equal(complaint_about("y", keys + 3), "unknown key 'y'; expected 'team'");
    assert_string_equal(complaint_about("X", keys), "unknown key 'X'; did you mean 'x'?");
    assert_string_equal(complaint_about("waepn", keys), "unknown key 'waepn'; did you mean 'weapon'?");

    char texts[40][8];
    const char* many[41] = {0};
    for (int i = 0; i < 40; i++) {
        snprintf(texts[i], sizeof texts[i], "k%d", i);
        many[i] = texts[i];
    }
    assert_contains(complaint_about("faction", many), "'k30', 'k31' or another");
}

TEST(a_long_message_is_cut_between_characters) {
    char text[3001] = "";
    for (size_t i = 0; i < 1000; i++) {
        memcpy(text + 3 * i, "鎖", sizeof "鎖");
    }
    wits_error error;
    wits_fail(&error, WITS_INVALID, "x%s", text);
    assert_contains(error.message, "鎖...");
}

TEST(an_earlier_programs_options_keep_later_defaults) {
    typedef struct later {
        size_t size;
        int old_field, new_field;
    } later;
    later defaults = {0, 1, 2};
    later theirs = {.new_field = -1}; // To them, that is padding.
    wits_options_give(&theirs, WITS_END_OF(later, old_field), &defaults, sizeof defaults);
    assert_int_equal(theirs.new_field, -1);
    theirs.old_field = 7;
    assert_int_equal(wits_options_take(&defaults, sizeof defaults, &theirs, "later", NULL), WITS_OK);
    assert_true(defaults.old_field == 7 && defaults.new_field == 2);
    assert_int_equal(wits_options_take(&defaults, sizeof defaults, &(later){0}, "later", NULL), WITS_INVALID);
}

static void mark_range(void* context, wits_range range) {
    for (int i = range.begin; i < range.end; i++) {
        ((int*)context)[i] += 1 + range.number;
    }
}

static bool compiles_with(const char* flags) {
    char line[4096];
    snprintf(line, sizeof line, "'%s' %s -fsyntax-only -I'%s/../include' -I'%s/../src' %s 2>errors.txt", WITS_COMPILER,
             flags, WITS_CONTENT, WITS_CONTENT, write_file("user.c", "#include \"base/core.h\"\n"));
    return system(line) == 0;
}

TEST(flags_that_change_results_are_refused) {
    assert_true(compiles_with("-O3"));
    assert_true(compiles_with("-ffast-math -fno-fast-math"));
    assert_false(compiles_with("-ffast-math"));
    assert_false(compiles_with("-ffinite-math-only"));
    assert_false(compiles_with("-mfpmath=387"));
}

TEST(workers_run_each_range_once) {
    wits_workers_options options;
    wits_workers_options_init(&options);
    options.count = 5;
    wits_workers* workers = wits_workers_create(&options, NULL);
    int marks[1003] = {0};
    for (int round = 0; round < 200; round++) {
        wits_parallel_for(workers, WITS_COUNT_OF(marks), 10, mark_range, marks);
    }
    for (int i = 0; i < WITS_COUNT_OF(marks); i++) {
        assert_int_equal(marks[i], 200 * (1 + i / 10));
    }
    wits_workers_destroy(workers);
    options.count = 0;
    assert_null(wits_workers_create(&options, NULL));
}

typedef struct late_task {
    wits_task_fn* run;
    void* task;
} late_task;

// A task system with no threads, which runs each task only when it is waited for.
typedef struct late_tasks {
    late_task waiting[WITS_MAX_WORKERS];
    int started, finished;
} late_tasks;

static void* start_late(wits_task_fn* run, void* task, void* context) {
    late_tasks* tasks = context;
    late_task* next = &tasks->waiting[tasks->started++];
    *next = (late_task){run, task};
    return next;
}

static void finish_late(void* handle, void* context) {
    late_task* waiting = handle;
    waiting->run(waiting->task);
    ((late_tasks*)context)->finished++;
}

TEST(a_games_task_system_may_run_its_tasks_as_late_as_it_likes) {
    late_tasks tasks = {0};
    wits_workers_options options;
    wits_workers_options_init(&options);
    options.count = 4;
    options.start_task = start_late;
    assert_null(wits_workers_create(&options, NULL));
    options.finish_task = finish_late;
    options.context = &tasks;
    wits_workers* workers = wits_workers_create(&options, NULL);
    int marks[100] = {0};
    wits_parallel_for(workers, WITS_COUNT_OF(marks), 10, mark_range, marks);
    for (int i = 0; i < WITS_COUNT_OF(marks); i++) {
        assert_int_equal(marks[i], 1 + i / 10);
    }
    assert_true(tasks.started == 3 && tasks.finished == 3);
    wits_workers_destroy(workers);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(common_rates_are_whole_times),
        cmocka_unit_test(rotation_matches_the_c_library),
        cmocka_unit_test(a_reused_slot_refuses_its_old_id),
        cmocka_unit_test(an_array_that_is_nearly_the_longest_grows_by_a_leap),
        cmocka_unit_test(names_are_found_and_misspellings_guessed),
        cmocka_unit_test(a_name_that_is_near_to_none_gets_the_list_of_valid_ones),
        cmocka_unit_test(a_long_message_is_cut_between_characters),
        cmocka_unit_test(an_earlier_programs_options_keep_later_defaults),
        cmocka_unit_test(flags_that_change_results_are_refused),
        cmocka_unit_test(workers_run_each_range_once),
        cmocka_unit_test(a_games_task_system_may_run_its_tasks_as_late_as_it_likes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
