// Prints what a step of `wits step` did, as text or JSON.
#include "commands/step/step_print.h"

#include "common/chart_info.h"
#include "common/json.h"

#include <jansson.h>
#include <stdio.h>
#include <string.h>

// A value is an int or a float, and an int may have more digits than a float keeps.
static void print_number(double value) {
    if (value >= INT32_MIN && value <= INT32_MAX && value == (int32_t)value) {
        printf("%d", (int32_t)value);
    } else {
        print_json_float(stdout, (float)value);
    }
}

void print_value(const wits_instances* instances, wits_instance_id id, wits_name_kind kind, int number, bool is_json) {
    const wits_chart* chart = wits_instances_chart(instances);
    int length = wits_chart_length(chart, kind, number);
    wits_declaration_info declared = declaration_info(chart, kind, number);
    fputs(length ? "[" : "", stdout);
    for (int element = 0; element == 0 || element < length; element++) {
        double value = wits_instances_get(instances, id, kind, number, element);
        fputs(element ? ", " : "", stdout);
        const char* member = is_json ? NULL : wits_chart_member_name(chart, declared.enumeration, value);
        if (member) {
            fputs(member, stdout);
        } else if (wits_chart_type(chart, kind, number) == WITS_BOOL) {
            fputs(value != 0 ? "true" : "false", stdout);
        } else if (declared.is_double) {
            print_json_double(stdout, value);
        } else {
            print_number(value);
        }
    }
    fputs(length ? "]" : "", stdout);
}

static void print_name(const char* name, bool is_json) {
    if (is_json) {
        print_json_text(stdout, name);
    } else {
        fputs(name, stdout);
    }
}

static void print_leaves(const wits_instances* instances, wits_instance_id id, bool is_json) {
    static int leaves[WITS_MAX_STATES];
    int count = wits_instances_leaves(instances, id, leaves, WITS_MAX_STATES);
    for (int i = 0; i < count; i++) {
        fputs(i ? ", " : "", stdout);
        print_name(wits_chart_name(wits_instances_chart(instances), WITS_STATE, leaves[i]), is_json);
    }
}

static void print_vars(const step_result* result, bool is_json) {
    const wits_chart* chart = wits_instances_chart(result->instances);
    for (int var = 0; var < wits_chart_count(chart, WITS_VAR); var++) {
        fputs(var ? ", " : "", stdout);
        print_name(wits_chart_name(chart, WITS_VAR, var), is_json);
        fputs(is_json ? ": " : " = ", stdout);
        print_value(result->instances, result->id, WITS_VAR, var, is_json);
    }
}

static bool has_arguments(const wits_report* report) {
    return report->kind == WITS_REPORT_CALL || report->kind == WITS_REPORT_START;
}

static void print_arguments(const step_result* result, const wits_report* report, bool is_json) {
    wits_int_list enums = declaration_info(result->chart, WITS_ACTION, report->subject).argument_enums;
    for (int i = 0; i < enums.count; i++) {
        fputs(i ? ", " : "", stdout);
        const char* member =
            is_json ? NULL : wits_chart_member_name(result->chart, enums.items[i], report->arguments[i]);
        if (member) {
            fputs(member, stdout);
        } else {
            print_number(report->arguments[i]);
        }
    }
}

// The verb of a report that belongs in the log, or NULL.
static const char* log_verb(const wits_report* report) {
    switch (report->kind) {
    case WITS_REPORT_ENTER: return "enter";
    case WITS_REPORT_EXIT: return "exit";
    case WITS_REPORT_CALL: return "call";
    case WITS_REPORT_START: return "start";
    case WITS_REPORT_STOP: return "stop";
    default: return NULL;
    }
}

static const char* log_name(const step_result* result, const wits_report* report) {
    return report->subject < 0 ? wits_chart_name(result->chart, WITS_STATE, report->state)
                               : wits_chart_name(result->chart, WITS_ACTION, report->subject);
}

static void print_json_log(const step_result* result) {
    const char* separator = "";
    for (int i = 0; i < result->report_count; i++) {
        const wits_report* report = &result->reports[i];
        if (log_verb(report)) {
            json_t* entry = json_sprintf("%s %s", log_verb(report), log_name(result, report));
            fputs(separator, stdout);
            json_dumpf(entry ? entry : json_null(), stdout, JSON_ENCODE_ANY);
            json_decref(entry);
            separator = ", ";
        }
    }
}

static void print_json_calls(const step_result* result) {
    const char* separator = "";
    for (int i = 0; i < result->report_count; i++) {
        const wits_report* report = &result->reports[i];
        if (has_arguments(report)) {
            printf("%s{\"name\": ", separator);
            print_json_text(stdout, log_name(result, report));
            fputs(", \"args\": [", stdout);
            print_arguments(result, report, true);
            fputs("]}", stdout);
            separator = ", ";
        }
    }
}

static void print_json_reports(const step_result* result, wits_report_kind kind) {
    const char* separator = "";
    for (const wits_report* report = result->reports; report < result->reports + result->report_count; report++) {
        if (report->kind != kind) {
            continue;
        }
        fputs(separator, stdout);
        separator = ", ";
        if (kind == WITS_REPORT_MESSAGE) {
            print_json_text(stdout, wits_chart_name(result->chart, WITS_MESSAGE, report->subject));
        } else {
            putchar('{');
            print_json_transition(stdout, result->chart, report);
            putchar('}');
        }
    }
}

void print_step_json(const step_result* result) {
    fputs("{\"states\": [", stdout);
    print_leaves(result->instances, result->id, true);
    fputs("], \"vars\": {", stdout);
    print_vars(result, true);
    fputs("}, \"log\": [", stdout);
    print_json_log(result);
    fputs("], \"calls\": [", stdout);
    print_json_calls(result);
    fputs("], \"transitions\": [", stdout);
    print_json_reports(result, WITS_REPORT_TRANSITION);
    fputs("], \"messages\": [", stdout);
    print_json_reports(result, WITS_REPORT_MESSAGE);
    fputs("]}\n", stdout);
}

static void print_transition(const step_result* result, const wits_report* report) {
    wits_rule_info rule = rule_info(result->chart, report->subject);
    bool is_included = strcmp(rule.source.file, result->path) != 0;
    printf("  %s: %s (%s%s%d", wits_chart_name(result->chart, WITS_STATE, rule.from),
           rule.label[0] ? rule.label : "at once", is_included ? rule.source.file : "", is_included ? ":" : "line ",
           rule.source.line);
    if (report->time > 0) {
        printf(", at %g s", wits_time_to_seconds(report->time));
    }
    puts(")");
}

static void print_report(const step_result* result, const wits_report* report) {
    if (log_verb(report)) {
        printf("    %s %s", log_verb(report), log_name(result, report));
        if (has_arguments(report)) {
            putchar('(');
            print_arguments(result, report, false);
            putchar(')');
        }
        putchar('\n');
    } else if (report->kind == WITS_REPORT_UNHANDLED) {
        const char* event = wits_chart_name(result->chart, WITS_EVENT, report->subject);
        printf("    no transition takes %s\n", strcmp(event, "*") == 0 ? "it" : event);
    } else if (report->kind == WITS_REPORT_TRANSITION) {
        print_transition(result, report);
    } else if (report->kind == WITS_REPORT_MESSAGE) {
        printf("    log %s\n", wits_chart_name(result->chart, WITS_MESSAGE, report->subject));
    } else if (report->kind != WITS_REPORT_RELOADED) {
        printf("    the chart has %s\n", report->kind == WITS_REPORT_FINISHED ? "finished" : "failed");
    }
}

void print_step_text(const step_result* result, const char* step) {
    printf("%s -> ", step);
    print_leaves(result->instances, result->id, false);
    if (wits_chart_count(wits_instances_chart(result->instances), WITS_VAR) > 0) {
        fputs(" (", stdout);
        print_vars(result, false);
        putchar(')');
    }
    putchar('\n');
    step_result numbered = *result;
    for (int i = 0; i < result->report_count; i++) {
        if (result->reports[i].kind == WITS_REPORT_RELOADED) {
            numbered.chart = wits_instances_chart(result->instances);
        }
        print_report(&numbered, &result->reports[i]);
    }
}
