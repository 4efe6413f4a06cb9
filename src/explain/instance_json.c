// An instance's states, values, waiting rules and recent transitions as JSON, written from the public calls alone.
#include "base/error.h"
#include "explain/chart_json.h"

#include <math.h>

typedef struct instance_writer {
    wits_json* json;
    const wits_instances* instances;
    wits_instance_id id;
    const wits_chart* chart;
} instance_writer;

// Scratch for a list, which the caller releases. NULL once the writer has failed.
static void* json_scratch(wits_json* json, int count, size_t item_size) {
    void* items = json->status ? NULL : wits_allocate(&json->buffer->allocator, (size_t)count + 1, item_size);
    if (!items && !json->status) {
        json->status = wits_fail_memory(json->error);
    }
    return items;
}

static void json_release_scratch(const wits_json* json, void* items) {
    if (items) {
        wits_release(&json->buffer->allocator, items);
    }
}

static void json_failure(const instance_writer* self) {
    wits_error failure;
    bool has_failed = wits_instances_failure(self->instances, self->id, &failure) == WITS_FAILED;
    if (wits_json_open_if(self->json, "failure", has_failed)) {
        wits_json_text(self->json, "message", failure.message);
        wits_json_source(self->json,
                         (wits_source){failure.file[0] ? failure.file : NULL, failure.line, failure.column});
        wits_json_close(self->json, '}');
    }
}

static void json_active_states(const instance_writer* self) {
    wits_json* json = self->json;
    int capacity = wits_chart_count(self->chart, WITS_STATE);
    int* states = json_scratch(json, capacity, sizeof *states);
    int count = states ? wits_instances_active_states(self->instances, self->id, states, capacity) : 0;
    wits_json_names(json, "states", self->chart, WITS_STATE, (wits_int_list){states, count});
    wits_json_open(json, "activities", '[');
    for (int i = 0; i < count; i++) {
        if (wits_chart_activity(self->chart, states[i])) {
            wits_json_open(json, NULL, '{');
            wits_json_text(json, "state", wits_chart_name(self->chart, WITS_STATE, states[i]));
            wits_json_text(json, "during", wits_chart_activity(self->chart, states[i]));
            wits_json_bool(json, "running", wits_instances_token(self->instances, self->id, states[i]) != 0);
            wits_json_close(json, '}');
        }
    }
    wits_json_close(json, ']');
    json_release_scratch(json, states);
}

static void json_named_value(const instance_writer* self, wits_value_ref value) {
    wits_json_value(self->json, wits_chart_name(self->chart, value.kind, value.number), self->chart, value,
                    self->instances, self->id);
}

// A world writes only those of its inputs that a chart reads, so the others have no true value.
static void json_values(const instance_writer* self, const char* key, wits_name_kind kind) {
    wits_json_open(self->json, key, '{');
    for (int i = 0; i < wits_chart_count(self->chart, kind); i++) {
        if (!wits_chart_is_built_in(self->chart, kind, i) || wits_chart_is_used(self->chart, kind, i, NULL)) {
            json_named_value(self, (wits_value_ref){kind, i});
        }
    }
    wits_json_close(self->json, '}');
}

static void json_reads(const instance_writer* self, int rule) {
    int capacity = wits_chart_count(self->chart, WITS_INPUT) + wits_chart_count(self->chart, WITS_VAR) +
                   wits_chart_count(self->chart, WITS_PARAM);
    wits_value_ref* values = json_scratch(self->json, capacity, sizeof *values);
    int count = values ? wits_chart_rule_reads(self->chart, rule, values, capacity) : 0;
    wits_json_open(self->json, "reads", '{');
    for (int i = 0; i < count; i++) {
        json_named_value(self, values[i]);
    }
    wits_json_close(self->json, '}');
    json_release_scratch(self->json, values);
}

// Opens an object with the keys that name a rule. With -1 it stands for a forced move to `forced`.
static wits_rule_info json_open_rule(const instance_writer* self, int number, int forced) {
    wits_rule_info rule;
    wits_rule_info_init(&rule);
    bool exists = wits_chart_rule(self->chart, number, &rule);
    wits_json_open(self->json, NULL, '{');
    wits_json_double(self->json, "rule", exists ? (double)number : NAN);
    wits_json_text(self->json, "from", exists ? wits_chart_name(self->chart, WITS_STATE, rule.from) : NULL);
    wits_json_names(self->json, "to", self->chart, WITS_STATE, exists ? rule.targets : (wits_int_list){&forced, 1});
    wits_json_text(self->json, "label", rule.label);
    return rule;
}

static void json_waiting_rule(const instance_writer* self, int number) {
    static const char* const conditions[] = {[WITS_CONDITION_FALSE] = "false",
                                             [WITS_CONDITION_TRUE] = "true",
                                             [WITS_CONDITION_OPEN] = "open",
                                             [WITS_CONDITION_FAULT] = "fault"};
    wits_wait_info wait;
    wits_wait_info_init(&wait);
    wits_instances_explain_rule(self->instances, self->id, number, &wait);
    wits_rule_info rule = json_open_rule(self, number, -1);
    wits_json_names(self->json, "on", self->chart, WITS_EVENT, rule.events);
    wits_json_text(self->json, "condition", conditions[wait.condition]);
    json_reads(self, number);
    wits_json_double(self->json, "time_left", wait.time_left < 0 ? NAN : wits_time_to_seconds(wait.time_left));
    wits_json_bool(self->json, "at_target", wait.is_at_target);
    wits_json_close(self->json, '}');
}

static void json_waiting_rules(const instance_writer* self) {
    int count = wits_instances_waiting_rules(self->instances, self->id, NULL, 0);
    int* rules = json_scratch(self->json, count, sizeof *rules);
    wits_instances_waiting_rules(self->instances, self->id, rules, count);
    wits_json_open(self->json, "waiting", '[');
    for (int i = 0; rules && i < count; i++) {
        json_waiting_rule(self, rules[i]);
    }
    wits_json_close(self->json, ']');
    json_release_scratch(self->json, rules);
}

static void json_recent_transitions(const instance_writer* self) {
    int count = wits_instances_recent_transitions(self->instances, self->id, NULL, 0);
    wits_report* reports = json_scratch(self->json, count, sizeof *reports);
    wits_instances_recent_transitions(self->instances, self->id, reports, count);
    wits_json_open(self->json, "recent", '[');
    for (int i = 0; reports && i < count; i++) {
        json_open_rule(self, reports[i].subject, reports[i].state);
        wits_json_text(self->json, "cause", wits_cause_text(reports[i].cause));
        wits_json_text(self->json, "event", wits_chart_name(self->chart, WITS_EVENT, reports[i].cause));
        wits_json_double(self->json, "tick", reports[i].tick);
        wits_json_double(self->json, "time", wits_time_to_seconds(reports[i].time));
        wits_json_close(self->json, '}');
    }
    wits_json_close(self->json, ']');
    json_release_scratch(self->json, reports);
}

void wits_json_instance(wits_json* json, const char* key, const wits_instances* instances, wits_instance_id id) {
    static const char* const statuses[] = {[WITS_INSTANCE_NEW] = "new",
                                           [WITS_INSTANCE_RUNNING] = "running",
                                           [WITS_INSTANCE_FINISHED] = "finished",
                                           [WITS_INSTANCE_FAILED] = "failed"};
    wits_instance_info info;
    wits_instance_info_init(&info);
    if (!wits_json_open_if(json, key, wits_instances_explain(instances, id, &info))) {
        return;
    }
    const instance_writer self = {json, instances, id, wits_instances_chart(instances)};
    wits_json_text(json, "chart", wits_chart_title(self.chart));
    wits_json_text(json, "status", statuses[info.status]);
    wits_json_bool(json, "paused", info.is_paused);
    wits_json_double(json, "time", wits_time_to_seconds(info.time));
    json_failure(&self);
    json_active_states(&self);
    json_values(&self, "inputs", WITS_INPUT);
    json_values(&self, "vars", WITS_VAR);
    json_values(&self, "params", WITS_PARAM);
    json_waiting_rules(&self);
    json_recent_transitions(&self);
    wits_json_close(json, '}');
}

wits_status wits_instances_json(const wits_instances* instances, wits_instance_id id, wits_buffer* buffer,
                                wits_error* error) {
    wits_json json = wits_json_begin(buffer, error);
    if (wits_instances_failure(instances, id, NULL) == WITS_STALE_ID) {
        return wits_instances_failure(instances, id, error);
    }
    wits_json_instance(&json, NULL, instances, id);
    return wits_json_end(&json);
}
