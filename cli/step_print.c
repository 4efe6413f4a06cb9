#include "step_print.h"

#include "json.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>

// A value is an int or a float, and an int may have more digits than a float keeps.
static void print_number(double value) {
    if (value >= INT32_MIN && value <= INT32_MAX && value == (int32_t)value) {
        printf("%d", (int32_t)value);
    } else {
        print_json_float(stdout, (float)value);
    }
}

static void print_var(const step_result* result, int var) {
    int length = wits_chart_length(result->chart, WITS_VAR, var);
    fputs(length ? "[" : "", stdout);
    for (int element = 0; element == 0 || element < length; element++) {
        double value = wits_instances_get(result->instances, result->id, WITS_VAR, var, element);
        fputs(element ? ", " : "", stdout);
        if (wits_chart_type(result->chart, WITS_VAR, var) == WITS_BOOL) {
            fputs(value != 0 ? "true" : "false", stdout);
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

static void print_leaves(const step_result* result, bool is_json) {
    static int leaves[WITS_MAX_STATES];
    int count = wits_instances_leaves(result->instances, result->id, leaves, WITS_MAX_STATES);
    for (int i = 0; i < count; i++) {
        fputs(i ? ", " : "", stdout);
        print_name(wits_chart_name(result->chart, WITS_STATE, leaves[i]), is_json);
    }
}

static void print_vars(const step_result* result, bool is_json) {
    for (int var = 0; var < wits_chart_count(result->chart, WITS_VAR); var++) {
        fputs(var ? ", " : "", stdout);
        print_name(wits_chart_name(result->chart, WITS_VAR, var), is_json);
        fputs(is_json ? ": " : " = ", stdout);
        print_var(result, var);
    }
}

static bool has_arguments(const wits_report* report) {
    return report->kind == WITS_REPORT_CALL || report->kind == WITS_REPORT_START;
}

static void print_arguments(const step_result* result, const wits_report* report) {
    for (int i = 0; i < wits_chart_length(result->chart, WITS_ACTION, report->subject); i++) {
        fputs(i ? ", " : "", stdout);
        print_number(report->arguments[i]);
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
            print_arguments(result, report);
            fputs("]}", stdout);
            separator = ", ";
        }
    }
}

void print_step_json(const step_result* result) {
    fputs("{\"states\": [", stdout);
    print_leaves(result, true);
    fputs("], \"vars\": {", stdout);
    print_vars(result, true);
    fputs("}, \"log\": [", stdout);
    print_json_log(result);
    fputs("], \"calls\": [", stdout);
    print_json_calls(result);
    fputs("]}\n", stdout);
}

static void print_report(const step_result* result, const wits_report* report) {
    if (log_verb(report)) {
        printf("    %s %s", log_verb(report), log_name(result, report));
        if (has_arguments(report)) {
            putchar('(');
            print_arguments(result, report);
            putchar(')');
        }
        putchar('\n');
    } else if (report->kind == WITS_REPORT_UNHANDLED) {
        printf("    no transition takes %s\n", wits_chart_name(result->chart, WITS_EVENT, report->subject));
    } else {
        printf("    the chart has %s\n", report->kind == WITS_REPORT_FINISHED ? "finished" : "failed");
    }
}

void print_step_text(const step_result* result, const char* step) {
    printf("%s -> ", step);
    print_leaves(result, false);
    if (wits_chart_count(result->chart, WITS_VAR) > 0) {
        fputs(" (", stdout);
        print_vars(result, false);
        putchar(')');
    }
    putchar('\n');
    for (int i = 0; i < result->report_count; i++) {
        print_report(result, &result->reports[i]);
    }
}
