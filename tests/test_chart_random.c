// Random charts, under random inputs, events, additions and removals.
#include "support/charts.h"

#include "chart/instances.h"

#include <stdio.h>
#include <string.h>

enum {
    MOST_STATES = 12,
    CROWD = 150,
};

#define PICK(random, list) (list)[wits_random_below(random, WITS_COUNT_OF(list))]

static const char* const state_names[MOST_STATES] = {"s0", "s1", "s2", "s3", "s4",  "s5",
                                                     "s6", "s7", "s8", "s9", "s10", "s11"};

static void add_random_transition(wits_chart_builder* builder, wits_random* random, int from) {
    static const char* const events[] = {"a", "b", "finished", "a", NULL, NULL, NULL};
    static const char* const conditions[] = {"x > 0.9",
                                             "x < 0.1 and n > 0",
                                             "flag and in(s3)",
                                             "flag and x * x > 0.8",
                                             "n == 2",
                                             "x > 0.7 and random(0, 1) < 0.2",
                                             "1 / (x - 0.5) > 9",
                                             NULL};
    static const char* const delays[] = {"0.1", "random(0.05, 0.6)", "0.25 + n", "0.05",
                                         "0.2", "x + 0.01",          "0.15",     NULL};
    static const char* const statements[] = {"n = (n + 1) % 4", "raise b", "act(x)", NULL, NULL};
    const char* on = PICK(random, events);
    const char* when = PICK(random, conditions);
    wits_part rule = wits_chart_add_transition(builder, state_names[from], on, when, PICK(random, state_names));
    wits_chart_set(builder, rule, WITS_KEY_AFTER, on || when ? PICK(random, delays) : "0.3");
    wits_chart_set(builder, rule, WITS_KEY_DO, PICK(random, statements));
}

static wits_chart* random_chart(wits_random* random) {
    wits_chart_builder* builder = wits_chart_builder_create("random", NULL);
    wits_chart_declare(builder, WITS_INPUT, "x", "0.4");
    wits_chart_declare(builder, WITS_INPUT, "flag", "false");
    wits_chart_declare(builder, WITS_VAR, "n", "0");
    wits_chart_declare(builder, WITS_EVENT, "a", NULL);
    wits_chart_declare(builder, WITS_EVENT, "b", NULL);
    wits_chart_declare(builder, WITS_ACTION, "act", "value");
    wits_part parts[MOST_STATES];
    for (int i = 0; i < MOST_STATES; i++) {
        int parent = (int)wits_random_below(random, (uint64_t)i + 1) - 1;
        parts[i] = wits_chart_add_state(builder, state_names[i], parent < 0 ? NULL : state_names[parent]);
        if (parent >= 0 && wits_random_below(random, 4) == 0) {
            wits_chart_set(builder, parts[parent], WITS_KEY_PARALLEL, "true");
        }
        wits_chart_set(builder, parts[i], WITS_KEY_DURING, wits_random_below(random, 2) ? "act(n)" : NULL);
        for (uint32_t rules = wits_random_below(random, 3); rules > 0; rules--) {
            add_random_transition(builder, random, i);
        }
    }
    wits_chart* chart = wits_chart_compile(builder, NULL, NULL);
    wits_chart_builder_destroy(builder);
    assert_non_null(chart);
    return chart;
}

// What a step means: the interpreter, on every instance.
static void step_every_instance(wits_instances* instances, wits_time elapsed) {
    for (int i = 0; i < instances->slots.generations.count; i++) {
        if (wits_slots_is_live(&instances->slots, i)) {
            wits_driver_load(&instances->drivers[0], i, &instances->log);
            wits_driver_advance(&instances->drivers[0], instances->now + elapsed);
            wits_driver_store(&instances->drivers[0]);
        }
    }
    instances->now += elapsed;
}

// Takes the stream by value, so that two sets can be disturbed alike.
static void disturb(wits_instances* instances, wits_instance_id* ids, int count, wits_random random) {
    for (int i = 0; i < count; i++) {
        uint32_t what = ids[i].generation ? wits_random_below(&random, 40) : 0;
        if (what == 0) {
            wits_instances_remove(instances, ids[i], NULL);
            ids[i] = wits_instances_add(instances, wits_random_next(&random), NULL);
        } else if (what < 4) {
            wits_instances_send(instances, ids[i], (int)what - 1, 0, NULL);
        } else if (what < 12) {
            wits_instances_floats(instances, 0, 0)[ids[i].index] = (float)wits_random_below(&random, 65) / 64;
            wits_instances_ints(instances, 1, 0)[ids[i].index] = 5 * (int32_t)wits_random_below(&random, 2);
        }
    }
}

// What the reports say is active and under way.
typedef struct ledger {
    bool is_active[CROWD][MOST_STATES];
    uint32_t tokens[CROWD][MOST_STATES];
    int64_t entries;
} ledger;

static void enter_in_ledger(ledger* book, const wits_report* report) {
    if (report->kind == WITS_REPORT_ENTER || report->kind == WITS_REPORT_EXIT) {
        bool* is_active = &book->is_active[report->instance.index][report->state];
        assert_true(*is_active == (report->kind == WITS_REPORT_EXIT));
        assert_int_equal(book->tokens[report->instance.index][report->state], 0);
        *is_active = !*is_active;
        book->entries += *is_active;
    } else if (report->kind == WITS_REPORT_START || report->kind == WITS_REPORT_STOP) {
        uint32_t* token = &book->tokens[report->instance.index][report->state];
        assert_int_equal(*token, report->kind == WITS_REPORT_START ? 0 : report->token);
        *token = report->kind == WITS_REPORT_START ? report->token : 0;
    }
}

// `book` may be NULL.
static void expect_same(wits_instances* one, wits_instances* other, ledger* book) {
    int count = 0;
    int other_count = 0;
    const wits_report* reports = wits_instances_take_reports(one, &count);
    const wits_report* others = wits_instances_take_reports(other, &other_count);
    assert_int_equal(count, other_count);
    for (int i = 0; i < count; i++) {
        assert_memory_equal(&reports[i], &others[i], offsetof(wits_report, arguments));
        assert_true(!reports[i].arguments || reports[i].arguments[0] == others[i].arguments[0]);
        if (book) {
            enter_in_ledger(book, &reports[i]);
        }
    }
    assert_true(wits_instances_hash(one) == wits_instances_hash(other));
}

// An active compound state has one active child, and a parallel one has all.
static void expect_whole_states(const wits_instances* instances, wits_instance_id id, const ledger* book) {
    const wits_chart* chart = instances->chart;
    int missing[MOST_STATES + 1] = {1};
    for (int state = 0; state < MOST_STATES; state++) {
        bool is_active = wits_instances_is_in(instances, id, state);
        int parent = wits_chart_parent(chart, state);
        assert_true(is_active == book->is_active[id.index][state]);
        missing[state + 1] += is_active && wits_chart_state_kind(chart, state) == WITS_STATE_COMPOUND;
        missing[parent + 1] += (wits_chart_state_kind(chart, parent) == WITS_STATE_PARALLEL &&
                                wits_instances_is_in(instances, id, parent)) -
                               is_active;
    }
    assert_memory_equal(missing, (int[MOST_STATES + 1]){0}, sizeof missing);
}

TEST(columns_find_every_instance_that_would_move_and_exits_equal_entries) {
    wits_random random = wits_random_stream(3, 0);
    static ledger book;
    for (int round = 0; round < 60; round++) {
        wits_chart* chart = random_chart(&random);
        wits_instances* sets[2] = {wits_instances_create(chart, NULL, NULL), wits_instances_create(chart, NULL, NULL)};
        wits_instance_id ids[2][CROWD] = {{{0}}};
        for (int tick = 0; tick < 20; tick++) {
            wits_time elapsed = WITS_SECOND / 20 * wits_random_below(&random, 8);
            wits_random disturbance = wits_random_stream(wits_random_next(&random), 0);
            disturb(sets[0], ids[0], CROWD, disturbance);
            disturb(sets[1], ids[1], CROWD, disturbance);
            wits_instances_step(sets[0], elapsed, NULL);
            step_every_instance(sets[1], elapsed);
            expect_same(sets[0], sets[1], &book);
        }
        for (int i = 0; i < CROWD; i++) {
            expect_whole_states(sets[0], ids[0][i], &book);
            wits_instances_remove(sets[0], ids[0][i], NULL);
            wits_instances_remove(sets[1], ids[1][i], NULL);
        }
        expect_same(sets[0], sets[1], &book);
        assert_null(memchr(book.is_active, true, sizeof book.is_active));
        wits_instances_destroy(sets[0]);
        wits_instances_destroy(sets[1]);
        wits_chart_destroy(chart);
    }
    assert_true(book.entries > 100000);
}

TEST(the_number_of_threads_does_not_change_the_result) {
    enum {
        HORDE = 3 * WITS_STEP_GRAIN + 5
    };
    wits_workers_options threads;
    wits_workers_options_init(&threads);
    threads.count = 3;
    wits_instances_options options;
    wits_instances_options_init(&options);
    options.workers = wits_workers_create(&threads, NULL);
    assert_non_null(options.workers);

    wits_random random = wits_random_stream(5, 0);
    for (int round = 0; round < 4; round++) {
        wits_chart* chart = random_chart(&random);
        wits_instances* sets[2] = {wits_instances_create(chart, NULL, NULL),
                                   wits_instances_create(chart, &options, NULL)};
        wits_instance_id ids[2][HORDE] = {{{0}}};
        for (uint64_t tick = 0; tick < 6; tick++) {
            disturb(sets[0], ids[0], HORDE, wits_random_stream(tick, 0));
            disturb(sets[1], ids[1], HORDE, wits_random_stream(tick, 0));
            assert_int_equal(wits_instances_step(sets[0], WITS_SECOND / 5, NULL),
                             wits_instances_step(sets[1], WITS_SECOND / 5, NULL));
            expect_same(sets[0], sets[1], NULL);
        }
        wits_instances_destroy(sets[0]);
        wits_instances_destroy(sets[1]);
        wits_chart_destroy(chart);
    }
    wits_workers_destroy(options.workers);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(columns_find_every_instance_that_would_move_and_exits_equal_entries),
        cmocka_unit_test(the_number_of_threads_does_not_change_the_result),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
