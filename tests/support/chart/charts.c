#include "support/chart/charts.h"

#include <stdio.h>
#include <string.h>

wits_chart* try_chart(const char* yaml, wits_error* error) {
    FILE* file = fopen("chart.yaml", "wb");
    assert_non_null(file);
    fprintf(file, "chart: test\n%s", yaml);
    assert_int_equal(fclose(file), 0);
    return wits_load_chart("chart.yaml", NULL, error);
}

test_instance instance_of(wits_chart* chart) {
    test_instance self = {.chart = chart, .instances = wits_instances_create(chart, NULL, NULL)};
    assert_non_null(self.instances);
    self.id = wits_instances_add(self.instances, 0, NULL);
    return self;
}

test_instance start_instance(const char* yaml) {
    wits_error error;
    wits_chart* chart = try_chart(yaml, &error);
    if (!chart) {
        fail_msg("line %d: %s", error.line, error.message);
    }
    test_instance self = instance_of(chart);
    instance_wait(&self, 0);
    return self;
}

void release_instance(test_instance* self) {
    wits_instances_destroy(self->instances);
    wits_chart_destroy(self->chart);
}

int number_of(const wits_chart* chart, wits_name_kind kind, const char* name) {
    wits_error error;
    int number = wits_chart_find(chart, kind, name, &error);
    if (number < 0) {
        fail_msg("%s", error.message);
    }
    return number;
}

static void print_report(FILE* out, const wits_chart* chart, const wits_report* report) {
    static const char* const verbs[] = {"enter",  "exit",      "call", "start", "stop",    "finished",
                                        "failed", "unhandled", "take", "log",   "reloaded"};
    wits_name_kind kind = report->kind == WITS_REPORT_UNHANDLED ? WITS_EVENT
                          : report->kind == WITS_REPORT_MESSAGE ? WITS_MESSAGE
                                                                : WITS_ACTION;
    const char* name = report->subject >= 0 ? wits_chart_name(chart, kind, report->subject)
                                            : wits_chart_name(chart, WITS_STATE, report->state);
    fprintf(out, "%s%s%s", verbs[report->kind], name ? " " : "", name ? name : "");
    int count = report->arguments ? wits_chart_length(chart, WITS_ACTION, report->subject) : 0;
    for (int i = 0; i < count; i++) {
        fprintf(out, "%s%g%s", i ? " " : "(", report->arguments[i], i + 1 == count ? ")" : "");
    }
}

const char* instance_log(test_instance* self) {
    static char text[1 << 14];
    memset(text, 0, sizeof text);
    FILE* out = fmemopen(text, sizeof text - 1, "w");
    assert_non_null(out);
    int count = 0;
    const wits_report* reports = wits_instances_take_reports(self->instances, &count);
    const wits_chart* chart = self->chart;
    for (int i = 0; i < count; i++) {
        chart = reports[i].kind == WITS_REPORT_RELOADED ? wits_instances_chart(self->instances) : chart;
        fputs(i ? ", " : "", out);
        print_report(out, chart, &reports[i]);
    }
    fclose(out);
    return text;
}

const char* instance_send(test_instance* self, const char* event) {
    int number = number_of(self->chart, WITS_EVENT, event);
    self->status = wits_instances_send(self->instances, self->id, number, 0, NULL, &self->error);
    return instance_log(self);
}

const char* instance_write(test_instance* self, const char* input, double value) {
    int number = number_of(self->chart, WITS_INPUT, input);
    assert_int_equal(wits_instances_set(self->instances, self->id, WITS_INPUT, number, 0, value, NULL), WITS_OK);
    return instance_wait(self, 0);
}

const char* instance_wait(test_instance* self, double seconds) {
    self->status = wits_instances_step(self->instances, wits_time_from_seconds(seconds), &self->error);
    return instance_log(self);
}

const char* instance_end(test_instance* self, uint32_t token, bool succeeded) {
    self->status = wits_instances_end_activity(self->instances, self->id, token, succeeded, &self->error);
    return instance_log(self);
}

const char* instance_states(const test_instance* self) {
    static char text[1024];
    int leaves[16];
    int count = wits_instances_leaves(self->instances, self->id, leaves, 16);
    text[0] = '\0';
    for (int i = 0; i < count; i++) {
        size_t used = strlen(text);
        snprintf(text + used, sizeof text - used, "%s%s", i ? " " : "",
                 wits_chart_name(self->chart, WITS_STATE, leaves[i]));
    }
    return text;
}

double instance_var(const test_instance* self, const char* name) {
    return wits_instances_get(self->instances, self->id, WITS_VAR, number_of(self->chart, WITS_VAR, name), 0);
}

uint32_t instance_token(const test_instance* self, const char* state) {
    return wits_instances_token(self->instances, self->id, number_of(self->chart, WITS_STATE, state));
}
