// Random charts, under random inputs, events, pauses, additions, removals and reloads.
#include "support/chart/random_chart.h"

#include "chart/instances/instances.h"

#include <stdlib.h>
#include <string.h>

enum {
    CROWD = 150,
};

// What a step means: the interpreter, on every instance.
static void step_every_instance(wits_instances* instances, wits_time elapsed) {
    instances->tick++;
    for (int i = 0; i < instances->slots.generations.count; i++) {
        if (wits_slots_is_live(&instances->slots, i)) {
            wits_executor_load(&instances->executors[0], i, &instances->log);
            wits_executor_advance(&instances->executors[0], instances->now + elapsed);
            wits_executor_store(&instances->executors[0]);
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
            wits_instances_send(instances, ids[i], (int)what - 1, 0, NULL, NULL);
        } else if (what == 4) {
            wits_instances_pause(instances, ids[i], wits_random_below(&random, 3) == 0);
        } else if (what == 5) {
            wits_instances_force(instances, ids[i], (int)wits_random_below(&random, MOST_STATES), NULL);
        } else if (what < 14) {
            wits_instances_floats(instances, 0, 0)[ids[i].index] = (float)wits_random_below(&random, 65) / 64;
            wits_instances_ints(instances, 1, 0)[ids[i].index] = 5 * (int32_t)wits_random_below(&random, 2);
        }
    }
}

// What the reports say is active and under way. It goes by the digits of a state's name, which outlast a reload.
typedef struct ledger {
    const wits_chart* chart;
    bool is_active[CROWD][MOST_STATES];
    uint32_t tokens[CROWD][MOST_STATES];
    int64_t entries;
} ledger;

static long digits_of(const ledger* book, int state) {
    return strtol(wits_state_name(book->chart, state) + 1, NULL, 10);
}

static void enter_in_ledger(ledger* book, const wits_report* report) {
    long state = report->state < 0 ? 0 : digits_of(book, report->state);
    if (report->kind == WITS_REPORT_ENTER || report->kind == WITS_REPORT_EXIT) {
        bool* is_active = &book->is_active[report->instance.index][state];
        assert_true(*is_active == (report->kind == WITS_REPORT_EXIT));
        assert_int_equal(book->tokens[report->instance.index][state], 0);
        *is_active = !*is_active;
        book->entries += *is_active;
    } else if (report->kind == WITS_REPORT_START || report->kind == WITS_REPORT_STOP) {
        uint32_t* token = &book->tokens[report->instance.index][state];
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
            book->chart = reports[i].kind == WITS_REPORT_RELOADED ? one->chart : book->chart;
            enter_in_ledger(book, &reports[i]);
        }
    }
    assert_true(wits_instances_hash(one) == wits_instances_hash(other));
}

// An active compound state has one active child, and a parallel one has all.
static void expect_whole_states(const wits_instances* instances, wits_instance_id id, const ledger* book) {
    const wits_chart* chart = instances->chart;
    int missing[MOST_STATES + 1] = {wits_lifecycle_of(&instances->columns, (int)id.index) != WITS_LIFECYCLE_NEW};
    for (int state = 0; state < MOST_STATES; state++) {
        bool is_active = wits_instances_is_in(instances, id, state);
        int parent = wits_chart_parent(chart, state);
        assert_true(is_active == book->is_active[id.index][digits_of(book, state)]);
        missing[state + 1] += is_active && wits_chart_state_kind(chart, state) == WITS_STATE_COMPOUND;
        missing[parent + 1] += (wits_chart_state_kind(chart, parent) == WITS_STATE_PARALLEL &&
                                !wits_is_history(chart, state) && wits_instances_is_in(instances, id, parent)) -
                               is_active;
    }
    assert_memory_equal(missing, (int[MOST_STATES + 1]){0}, sizeof missing);
}

// Two sets that are given the same to do: the first by columns, tables and batches, the second one instance at a time.
typedef struct twins {
    wits_chart* chart;
    wits_instances* sets[2];
    wits_instance_id ids[2][CROWD];
    ledger* book; // NULL if they report nothing.
} twins;

static void send_to_twins(twins* pair, wits_random* random) {
    int events[CROWD];
    float values[CROWD];
    wits_change changes[CROWD];
    int count = 0;
    for (int i = 0; i < CROWD; i++) {
        events[i] = (int)wits_random_below(random, 4) - 1;
        values[i] = (float)wits_random_below(random, 2);
    }
    wits_instances_send_each(pair->sets[0], events, values, CROWD, changes, &count, NULL);
    const wits_change* change = changes;
    for (uint32_t i = 0; i < CROWD; i++) {
        wits_instance_id id = {i, pair->sets[1]->slots.generations.items[i]};
        wits_reply reply = {wits_instances_state(pair->sets[1], id), false};
        int from = reply.state;
        wits_instances_send(pair->sets[1], id, events[i], values[i], &reply, NULL);
        if (reply.is_taken || reply.state != from) {
            assert_true(change < changes + count && change->index == i && change->from == from &&
                        change->to == reply.state);
            change++;
        }
    }
    assert_int_equal(change - changes, count);
}

static void play_tick(twins* pair, wits_random* random) {
    wits_time elapsed = WITS_SECOND / 20 * wits_random_below(random, 8);
    wits_random disturbance = wits_random_stream(wits_random_next(random), 0);
    uint32_t leaver = wits_random_below(random, CROWD);
    for (int i = 0; i < 2; i++) {
        disturb(pair->sets[i], pair->ids[i], CROWD, disturbance);
        wits_instances_remove(pair->sets[i], pair->ids[i][leaver], NULL);
        pair->ids[i][leaver].generation = 0;
    }
    if (wits_random_below(random, 4) == 0) {
        send_to_twins(pair, random);
    }
    wits_instances_step(pair->sets[0], elapsed, NULL);
    step_every_instance(pair->sets[1], elapsed);
    send_to_twins(pair, random);
    expect_same(pair->sets[0], pair->sets[1], pair->book);
}

static void reload_twins(twins* pair, wits_chart* edited) {
    wits_instances_reload(pair->sets[0], edited, NULL);
    wits_instances_reload(pair->sets[1], edited, NULL);
    expect_same(pair->sets[0], pair->sets[1], pair->book);
    wits_chart_destroy(pair->chart);
    pair->chart = edited;
}

static void play_round(wits_random* random, bool is_bare, uint32_t reports, ledger* book) {
    twins pair = {random_chart(random, is_bare), .book = reports ? book : NULL};
    book->chart = pair.chart;
    for (int i = 0; i < 2; i++) {
        pair.sets[i] = wits_instances_create(pair.chart, NULL, NULL);
        wits_instances_set_reports(pair.sets[i], reports);
    }
    for (int tick = 1; tick <= 24; tick++) {
        play_tick(&pair, random);
        if (tick % 8 == 0) {
            reload_twins(&pair, random_chart(random, is_bare));
        }
    }
    for (int i = 0; i < CROWD; i++) {
        if (pair.book && pair.ids[0][i].generation) {
            expect_whole_states(pair.sets[0], pair.ids[0][i], book);
        }
        wits_instances_remove(pair.sets[0], pair.ids[0][i], NULL);
        wits_instances_remove(pair.sets[1], pair.ids[1][i], NULL);
    }
    expect_same(pair.sets[0], pair.sets[1], pair.book);
    assert_null(memchr(book->is_active, true, sizeof book->is_active));
    wits_instances_destroy(pair.sets[0]);
    wits_instances_destroy(pair.sets[1]);
    wits_chart_destroy(pair.chart);
}

TEST(batches_give_what_one_instance_at_a_time_does_and_exits_equal_entries) {
    static const uint32_t reports[] = {WITS_REPORTS_DEFAULT, WITS_REPORTS_ALL, 0};
    wits_random random = wits_random_stream(3, 0);
    static ledger book;
    for (int round = 0; round < 90; round++) {
        play_round(&random, round % 2, reports[round % 3], &book);
    }
    assert_true(book.entries > 100000);
}

// A reload gives a failed instance another try, so those are removed first.
static void remove_failed(twins* pair) {
    for (int i = 0; i < 2 * CROWD; i++) {
        wits_instance_id* id = &pair->ids[i % 2][i / 2];
        if (wits_instances_failure(pair->sets[i % 2], *id, NULL) == WITS_FAILED) {
            wits_instances_remove(pair->sets[i % 2], *id, NULL);
            id->generation = 0;
        }
    }
}

TEST(reloading_the_same_chart_changes_nothing) {
    wits_random random = wits_random_stream(4, 0);
    for (int round = 0; round < 30; round++) {
        wits_random again = random;
        twins pair = {.chart = random_chart(&random, false)};
        wits_chart* copy = random_chart(&again, false);
        pair.sets[0] = wits_instances_create(pair.chart, NULL, NULL);
        pair.sets[1] = wits_instances_create(pair.chart, NULL, NULL);
        for (int tick = 0; tick < 10; tick++) {
            play_tick(&pair, &random);
            disturb(pair.sets[0], pair.ids[0], CROWD, random);
            disturb(pair.sets[1], pair.ids[1], CROWD, random);
            remove_failed(&pair);
            expect_same(pair.sets[0], pair.sets[1], NULL);

            assert_int_equal(wits_instances_reload(pair.sets[0], tick % 2 ? pair.chart : copy, NULL), WITS_OK);
            int count = 0;
            assert_int_equal(wits_instances_take_reports(pair.sets[0], &count)->kind, WITS_REPORT_RELOADED);
            assert_int_equal(count, 1);
            expect_same(pair.sets[0], pair.sets[1], NULL);
        }
        wits_instances_destroy(pair.sets[0]);
        wits_instances_destroy(pair.sets[1]);
        wits_chart_destroy(pair.chart);
        wits_chart_destroy(copy);
    }
}

// Another fingerprint makes the same chart count as edited, so its states and timers are matched by name.
TEST(an_edit_that_touches_no_state_keeps_every_timer) {
    wits_random random = wits_random_stream(4, 0);
    for (int round = 0; round < 30; round++) {
        wits_random again = random;
        twins pair = {.chart = random_chart(&random, false)};
        wits_chart* edited = random_chart(&again, false);
        edited->fingerprint++;
        pair.sets[0] = wits_instances_create(pair.chart, NULL, NULL);
        pair.sets[1] = wits_instances_create(pair.chart, NULL, NULL);
        for (int tick = 0; tick < 10; tick++) {
            play_tick(&pair, &random);
        }
        wits_instances_reload(pair.sets[0], edited, NULL);
        wits_instances_step(pair.sets[1], 0, NULL);
        for (int i = 0; i < CROWD; i++) {
            wits_instance_id id = pair.ids[0][i];
            bool is_comparable =
                !wits_instances_failure(pair.sets[1], id, NULL) && !wits_instances_is_paused(pair.sets[1], id);
            for (int rule = 0; is_comparable && rule < wits_chart_rule_count(pair.chart); rule++) {
                assert_int_equal(wits_instances_time_left(pair.sets[0], id, rule),
                                 wits_instances_time_left(pair.sets[1], id, rule));
            }
        }
        wits_instances_destroy(pair.sets[0]);
        wits_instances_destroy(pair.sets[1]);
        wits_chart_destroy(pair.chart);
        wits_chart_destroy(edited);
    }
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
        wits_chart* chart = random_chart(&random, false);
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
        cmocka_unit_test(batches_give_what_one_instance_at_a_time_does_and_exits_equal_entries),
        cmocka_unit_test(reloading_the_same_chart_changes_nothing),
        cmocka_unit_test(an_edit_that_touches_no_state_keeps_every_timer),
        cmocka_unit_test(the_number_of_threads_does_not_change_the_result),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
