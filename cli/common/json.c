// Prints values as JSON.
#include "common/json.h"

#include <wits/explain.h>

#include <float.h>
#include <glib.h>
#include <jansson.h>
#include <math.h>
#include <stdlib.h>

void print_json_text(FILE* out, const char* text) {
    char* valid = text ? g_utf8_make_valid(text, -1) : NULL; // A file's name may be in any encoding.
    json_t* string = json_string(valid);
    g_free(valid);
    json_dumpf(string ? string : json_null(), out, JSON_ENCODE_ANY);
    json_decref(string);
}

// With the fewest digits that read back as the same float, or the same double.
static void print_shortest(FILE* out, double value, bool is_float) {
    char text[32] = "null";
    for (int digits = is_float ? FLT_DIG : DBL_DIG; isfinite(value) && digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if ((is_float ? strtof(text, NULL) : strtod(text, NULL)) == value) {
            break;
        }
    }
    fputs(text, out);
}

void print_json_float(FILE* out, float value) {
    print_shortest(out, value, true);
}

void print_json_double(FILE* out, double value) {
    print_shortest(out, value, false);
}

void print_json_point(FILE* out, wits_vec3 point) {
    fputc('[', out);
    print_json_float(out, point.x);
    fputs(", ", out);
    print_json_float(out, point.y);
    fputs(", ", out);
    print_json_float(out, point.z);
    fputc(']', out);
}

void print_json_name(FILE* out, const char* key, const char* name) {
    fprintf(out, ", \"%s\": %s", key, name ? "" : "null");
    if (name) {
        print_json_text(out, name);
    }
}

void print_json_transition(FILE* out, const wits_chart* chart, const wits_report* report) {
    wits_rule_info rule;
    wits_rule_info_init(&rule);
    wits_chart_rule(chart, report->subject, &rule);
    fprintf(out, "\"time\": %.12g", wits_time_to_seconds(report->time));
    print_json_name(out, "from", wits_chart_name(chart, WITS_STATE, rule.from));
    print_json_name(out, "to", wits_chart_name(chart, WITS_STATE, rule.to));
    print_json_name(out, "rule", rule.label);
    print_json_name(out, "file", rule.source.file);
    fprintf(out, ", \"line\": %d", rule.source.line);
    print_json_name(out, "cause", wits_cause_text(report->cause));
    print_json_name(out, "event", wits_chart_name(chart, WITS_EVENT, report->cause));
}
