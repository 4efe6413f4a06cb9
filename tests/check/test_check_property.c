// Random charts, held against what `wits step` and random runs do with them.
#include "support/chart/charts.h"

#include <wits/check.h>

#include "base/core.h"
#include "base/random.h"

#include <jansson.h>
#include <stdio.h>
#include <string.h>

#define PICK(random, list) (list)[wits_random_below(random, WITS_COUNT_OF(list))]

enum {
    CHARTS = 200,
    STATES = 7,
    RUNS = 30,
    STEPS = 60,
    NEVER_LINE = 8,
};

typedef struct writer {
    FILE* out;
    wits_random* random;
    bool is_tame; // It leaves out the likeliest causes of faults, so that enough charts are sound.
    int parents[STATES];
} writer;

static bool one_in(wits_random* random, uint64_t count) {
    return wits_random_below(random, count) == 0;
}

// Each rule has a line of its own, so that a line tells which it is.
static void write_transition(const writer* self, int indent) {
    static const char* const events[] = {"on: a", "on: b", "on: finished", "on: [a, failed]"};
    static const char* const times[] = {"after: 1", "after: 0.5", "after: 'random(0.2, 2)'", "every: 1",
                                        "after: 1 + n"};
    static const char* const conditions[] = {
        "x > 0.7",         "x <= 0.7",  "abs(x - 0.5) * 2 < 0.3", "flag",
        "not flag",        "n == 2",    "n < 1 and flag",         "in(s3)",
        "since(s2) > 1.5", "level > n", "6 / (level - n) > 2",    "random(0, 1) < 0.5 and flag"};
    static const char* const statements[] = {"n = (n + 1) % 3", "armed = not armed", "raise b", "n = 0", "armed = flag",
                                             "n += 1",          "n = level"};
    wits_random* random = self->random;
    uint32_t form = wits_random_below(random, self->is_tame ? 7 : 9);
    fprintf(self->out, "%*s- {to: s%u", indent, "", wits_random_below(random, STATES));
    fprintf(self->out, ", %s",
            form < 4   ? PICK(random, events)
            : form < 6 ? PICK(random, times)
            : form < 7 ? "held: 0.7"
                       : "after: 0");
    if (form >= 6 || one_in(random, 3)) {
        fprintf(self->out, ", when: '%s'", PICK(random, conditions));
    }
    if (one_in(random, 2)) {
        fprintf(self->out, ", do: '%s'", statements[wits_random_below(random, self->is_tame ? 5 : 7)]);
    }
    fputs("}\n", self->out);
}

static void write_choice(const writer* self, int state, int indent) {
    static const char* const amounts[] = {"weight: 1", "weight: n", "weight: 2, when: flag", "weight: x"};
    fprintf(self->out, "%*schoose:\n", indent, "");
    for (int i = 0; i < 2; i++) {
        fprintf(self->out, "%*s- {to: s%u, %s}\n", indent, "", wits_random_below(self->random, (uint64_t)state),
                PICK(self->random, amounts));
    }
}

static int count_children(const writer* self, int parent) {
    int count = 0;
    for (int state = 0; state < STATES; state++) {
        count += self->parents[state] == parent;
    }
    return count;
}

static void write_states(const writer* self, int parent, bool is_parallel, int indent) {
    fprintf(self->out, "%*sstates:\n", indent, "");
    for (int state = parent + 1, siblings = 0; state < STATES; state++) {
        if (self->parents[state] != parent) {
            continue;
        }
        int inner = indent + 4;
        bool can_be_special = siblings++ > 0 && !is_parallel && count_children(self, state) == 0;
        fprintf(self->out, "%*ss%d:\n", indent + 2, "", state);
        if (can_be_special && one_in(self->random, 4)) {
            bool is_history = parent >= 0 && state > 3 && one_in(self->random, 2);
            fprintf(self->out, "%*s%s\n", inner, "",
                    !is_history ? "final: true"
                    : state % 2 ? "history: deep"
                                : "history: shallow");
        } else if (can_be_special && one_in(self->random, 4)) {
            write_choice(self, state, inner);
        } else {
            bool splits = count_children(self, state) > 1 && one_in(self->random, 2);
            fprintf(self->out, "%*s%s\n", inner, "", splits ? "parallel: true" : "");
            fprintf(self->out, "%*s%s\n", inner, "", one_in(self->random, 2) ? "during: act(x)" : "");
            fprintf(self->out, "%*stransitions:\n", inner, "");
            for (uint32_t left = 1 + wits_random_below(self->random, 3); left > 0; left--) {
                write_transition(self, inner);
            }
            if (count_children(self, state) > 0) {
                write_states(self, state, splits, inner);
            }
        }
    }
}

static wits_chart* write_random_chart(wits_random* random) {
    writer self = {fopen("random.yaml", "wb"), random, one_in(random, 2), {0}};
    assert_non_null(self.out);
    for (int state = 0; state < STATES; state++) {
        self.parents[state] = one_in(random, 3) ? -1 : (int)wits_random_below(random, (uint64_t)state + 1) - 1;
    }
    fputs("chart: random\nevents: [a, b]\nactions: {act: [value]}\n"
          "inputs: {x: {start: 0.4, range: [0.0, 1.0]}, flag: false, level: {start: 3, range: [0, 3]}}\n"
          "vars:\n  n: {start: 0, range: [0, 2]}\n  armed: false\nnever: [n == 2 and armed]\n",
          self.out);
    write_states(&self, -1, false, 0);
    assert_int_equal(fclose(self.out), 0);
    wits_error error;
    wits_chart* chart = wits_load_chart("random.yaml", NULL, &error);
    if (!chart) {
        fail_msg("line %d: %s", error.line, error.message);
    }
    return chart;
}

static const command_result* replay(const wits_finding* finding, const char* further_steps) {
    char steps[4096] = "";
    for (int i = 0, used = 0; i < finding->step_count; i++) {
        used += snprintf(steps + used, sizeof steps - (size_t)used, " '%s'", finding->steps[i]);
        assert_in_range(used, 0, sizeof steps - 1);
    }
    return run_wits("step random.yaml --json --seed %llu%s %s", (unsigned long long)finding->seed, steps,
                    further_steps);
}

// The line that is so many from the end.
static json_t* parse_line(const char* out, int from_end) {
    const char* start = out + strlen(out);
    for (int line = 0; line <= from_end; line++) {
        do {
            start--;
        } while (start > out && start[-1] != '\n');
    }
    return json_loads(start, JSON_DISABLE_EOF_CHECK, NULL);
}

static void assert_stays_trapped(const wits_finding* finding) {
    enum {
        FURTHER = 14
    };
    const command_result* result =
        replay(finding, "a b flag=true,x=1,level=0 +3 a b finished flag=false,x=0.5,level=3 +3 a b failed x=0 +9");
    assert_int_equal(result->status, 0);
    json_t* first = parse_line(result->out, FURTHER);
    bool has_state = false;
    for (size_t i = 0; i < json_array_size(json_object_get(first, "states")); i++) {
        has_state |=
            strcmp(json_string_value(json_array_get(json_object_get(first, "states"), i)), finding->state) == 0;
    }
    assert_true(has_state);
    for (int line = 0; line < FURTHER; line++) {
        json_t* later = parse_line(result->out, line);
        assert_true(json_equal(json_object_get(first, "states"), json_object_get(later, "states")));
        json_decref(later);
    }
    json_decref(first);
}

static void assert_steps_reproduce(const wits_finding* finding) {
    char wanted[64];
    if (finding->kind == WITS_FINDING_TRAP) {
        assert_stays_trapped(finding);
    } else if (finding->kind == WITS_FINDING_NEVER) {
        json_t* last = parse_line(replay(finding, "")->out, 0);
        assert_int_equal(json_integer_value(json_object_get(json_object_get(last, "vars"), "n")), 2);
        assert_true(json_is_true(json_object_get(json_object_get(last, "vars"), "armed")));
        json_decref(last);
    } else if (finding->kind == WITS_FINDING_DEAD_RULE && finding->steps) {
        snprintf(wanted, sizeof wanted, "\"enter %s\"", finding->state);
        assert_contains(replay(finding, "")->out, wanted);
    } else if (finding->kind != WITS_FINDING_DEAD_RULE && finding->kind != WITS_FINDING_UNREACHABLE &&
               !finding->is_warning) {
        const command_result* result = replay(finding, "");
        snprintf(wanted, sizeof wanted, "random.yaml:%d:", finding->source.line);
        assert_int_equal(result->status, 1);
        assert_contains(result->err, wanted);
        assert_contains(result->err, finding->message);
    }
}

// A line of 0, and a NULL state, match any.
static bool has_finding(const wits_check* check, wits_finding_kind kind, int line, const char* state) {
    for (int i = 0; i < wits_check_count(check); i++) {
        const wits_finding* finding = wits_check_finding(check, i);
        if (finding->kind == kind && (!line || finding->source.line == line) &&
            (!state || strcmp(finding->state, state) == 0)) {
            return true;
        }
    }
    return false;
}

static void take_random_step(const test_instance* self, wits_random* random) {
    static const char* const events[] = {"a", "b", "a", "b", "finished", "failed"};
    static const char* const inputs[] = {"x", "flag", "level"};
    static const double waits[] = {0, 0.1, 0.25, 0.5, 0.7, 1, 1.5, 4};
    uint32_t form = wits_random_below(random, 3);
    for (int i = 0; form == 0 && i < WITS_COUNT_OF(inputs); i++) {
        double value = i == 0 ? wits_random_below(random, 11) / 10.0 : wits_random_below(random, 2U * (unsigned)i);
        if (one_in(random, 2)) {
            wits_instances_set(self->instances, self->id, WITS_INPUT, number_of(self->chart, WITS_INPUT, inputs[i]), 0,
                               value, NULL);
        }
    }
    if (form == 1) {
        wits_instances_send(self->instances, self->id, number_of(self->chart, WITS_EVENT, PICK(random, events)), 0,
                            NULL, NULL);
    } else {
        wits_instances_step(self->instances, form == 0 ? 0 : (wits_time)(PICK(random, waits) * WITS_SECOND), NULL);
    }
}

static void assert_reports_were_foreseen(const test_instance* self, const wits_check* check) {
    int count = 0;
    const wits_report* reports = wits_instances_take_reports(self->instances, &count);
    for (int i = 0; i < count; i++) {
        wits_rule_info rule;
        wits_rule_info_init(&rule);
        if (reports[i].kind == WITS_REPORT_ENTER) {
            assert_false(has_finding(check, WITS_FINDING_UNREACHABLE, 0,
                                     wits_chart_name(self->chart, WITS_STATE, reports[i].state)));
        } else if (wits_chart_rule(self->chart, reports[i].subject, &rule)) {
            assert_false(has_finding(check, WITS_FINDING_DEAD_RULE, rule.source.line, NULL));
        }
    }
}

static void assert_run_was_foreseen(wits_chart* chart, const wits_check* check, wits_random* random) {
    wits_instances_options options;
    wits_instances_options_init(&options);
    options.seed = wits_random_next(random);
    options.reports = 1U << WITS_REPORT_ENTER | 1U << WITS_REPORT_TRANSITION;
    test_instance self = {.chart = chart, .instances = wits_instances_create(chart, &options, NULL)};
    self.id = wits_instances_add(self.instances, 0, NULL);
    for (int step = 0; step < STEPS && !self.status; step++) {
        take_random_step(&self, random);
        assert_reports_were_foreseen(&self, check);
        self.status = wits_instances_failure(self.instances, self.id, &self.error);
        if (!self.status && wits_check_is_proved(check) && instance_var(&self, "n") == 2 &&
            instance_var(&self, "armed") != 0) {
            assert_true(has_finding(check, WITS_FINDING_NEVER, NEVER_LINE, NULL));
        }
    }
    if (self.status && wits_check_is_proved(check)) {
        // A livelock is blamed on whichever of its rules the runtime gave up at.
        assert_true(
            has_finding(check, WITS_FINDING_RANGE, self.error.line, NULL) ||
            has_finding(check, WITS_FINDING_NO_CHOICE, self.error.line, NULL) ||
            (strstr(self.error.message, "never settles") && has_finding(check, WITS_FINDING_LIVELOCK, 0, NULL)));
    }
    wits_instances_destroy(self.instances);
}

TEST(findings_reproduce_and_runs_meet_no_others) {
    int counts[WITS_FINDING_UNSOLVABLE + 1] = {0};
    int proved = 0;
    int unfailing = 0;
    for (uint64_t seed = 1; seed <= CHARTS; seed++) {
        wits_random random = wits_random_stream(seed, 0);
        wits_chart* chart = write_random_chart(&random);
        wits_check_options options;
        wits_check_options_init(&options);
        options.max_states = seed % 2 ? 1000 : 50; // The smaller leads to searches that ignore times.
        wits_check* check = wits_check_chart(chart, &options, NULL);
        int failures = 0;
        for (int i = 0; i < wits_check_count(check); i++) {
            wits_finding_kind kind = wits_check_finding(check, i)->kind;
            assert_steps_reproduce(wits_check_finding(check, i));
            counts[kind]++;
            failures += kind > WITS_FINDING_DEAD_RULE && kind < WITS_FINDING_FLICKER;
        }
        for (int run = 0; run < RUNS; run++) {
            assert_run_was_foreseen(chart, check, &random);
        }
        proved += wits_check_is_proved(check);
        unfailing += wits_check_is_proved(check) && failures == 0;
        wits_check_destroy(check);
        wits_chart_destroy(chart);
    }

    assert_in_range(proved, CHARTS * 2 / 3, CHARTS);
    assert_in_range(unfailing, CHARTS / 10, CHARTS);
    for (int kind = 0; kind < WITS_FINDING_FLICKER; kind++) {
        assert_in_range(counts[kind], 5, CHARTS * 100);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(findings_reproduce_and_runs_meet_no_others),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
