// Parses the steps of `wits step`, and applies them to an instance.
#include "commands/step/stepper.h"

#include "commands/step/step_print.h"
#include "common/command.h"

#include <wits/load_chart.h>

#include <glib.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#define FIRST_STEP "first:" // Opens a step that writes inputs before the first states are entered.

__attribute__((format(printf, 2, 3))) static wits_status refuse_step(stepper* self, const char* format, ...) {
    self->error = (wits_error){.status = WITS_INVALID};
    va_list values;
    va_start(values, format);
    char* message = g_strdup_vprintf(format, values);
    va_end(values);
    size_t room = sizeof self->error.message;
    if (g_strlcpy(self->error.message, message, room) >= room) {
        char* cut = g_utf8_find_prev_char(self->error.message, &self->error.message[room - strlen("...")]);
        memcpy(cut ? cut : self->error.message, "...", sizeof "...");
    }
    g_free(message);
    return WITS_INVALID;
}

int stepper_event_named(const stepper* self, const char* name) {
    int event = wits_chart_find(self->chart, WITS_EVENT, name, NULL);
    return event >= 0 && strcmp(wits_chart_name(self->chart, WITS_EVENT, event), name) == 0 ? event : -1;
}

static bool read_number(const char* text, double* value) {
    char* end = NULL;
    *value = strtod(text, &end);
    return end != text && !*end && isfinite(*value);
}

// Ends `text` at a character, and returns what follows that, or NULL if it has none.
static char* split_at(char* text, char separator) {
    char* found = strchr(text, separator);
    if (found) {
        *found++ = '\0';
    }
    return found;
}

static wits_status pass_time(stepper* self, const char* step) {
    double seconds = 0;
    if (!read_number(step, &seconds) || seconds > 1e9) {
        return refuse_step(self, "the step '%s' needs 0 to 1e9 seconds, as in +0.5", step);
    }
    return wits_instances_step(self->instances, wits_time_from_seconds(seconds), &self->error);
}

// NAME or NAME[ELEMENT]. Returns the input, or -1.
static int find_input(stepper* self, char* name, int* element) {
    char* index = split_at(name, '[');
    int input = wits_chart_find(self->chart, WITS_INPUT, name, &self->error);
    int length = wits_chart_length(self->chart, WITS_INPUT, input);
    if (input < 0 || (!index && !length)) {
        return input;
    }
    char* end = index;
    long number = index ? strtol(index, &end, 10) : -1;
    if (number < 0 || number >= length || end == index || strcmp(end, "]") != 0) {
        refuse_step(self, length ? "the input '%s' needs an index from [0] to [%d]" : "the input '%s' is not an array",
                    name, length - 1);
        return -1;
    }
    *element = (int)number;
    return input;
}

static wits_status write_input(stepper* self, char* setting) {
    const char* text = split_at(setting, '=');
    if (!text) {
        return refuse_step(self, "expected INPUT=VALUE, but found '%s'", setting);
    }
    int element = 0;
    int input = find_input(self, setting, &element);
    if (input < 0) {
        return self->error.status;
    }
    bool is_bool = wits_chart_type(self->chart, WITS_INPUT, input) == WITS_BOOL;
    int member = is_bool ? -1 : wits_chart_find(self->chart, WITS_MEMBER, text, NULL);
    double value = member >= 0 ? wits_chart_value(self->chart, WITS_MEMBER, member, 0) : strcmp(text, "true") == 0;
    if (is_bool ? value == 0 && strcmp(text, "false") != 0 : member < 0 && !read_number(text, &value)) {
        return refuse_step(self, "'%s' needs %s, not '%s'", setting, is_bool ? "true or false" : "a number", text);
    }
    return wits_instances_set(self->instances, self->id, WITS_INPUT, input, element, value, &self->error);
}

static wits_status write_inputs(stepper* self, char* settings) {
    for (char* next = NULL; settings; settings = next) {
        next = split_at(settings, ',');
        wits_status status = write_input(self, settings + strspn(settings, " "));
        if (status) {
            return status;
        }
    }
    return wits_instances_step(self->instances, 0, &self->error);
}

// What follows "first:", or NULL.
static const char* early_writes(const char* step) {
    return step && strncmp(step, FIRST_STEP, strlen(FIRST_STEP)) == 0 && strchr(step, '=') ? step + strlen(FIRST_STEP)
                                                                                           : NULL;
}

static wits_status end_activity_of(stepper* self, const char* event, const char* state_name) {
    if (strcmp(event, "finished") != 0 && strcmp(event, "failed") != 0) {
        return refuse_step(self, "only 'finished' and 'failed' take @STATE, not '%s'", event);
    }
    int state = wits_chart_find(self->chart, WITS_STATE, state_name, &self->error);
    if (state < 0) {
        return self->error.status;
    }
    uint32_t token = wits_instances_token(self->instances, self->id, state);
    return wits_instances_end_activity(self->instances, self->id, token, strcmp(event, "finished") == 0, &self->error);
}

static wits_status send_event(stepper* self, char* step) {
    const char* state = split_at(step, '@');
    if (state) {
        return end_activity_of(self, step, state);
    }
    const char* text = split_at(step, ':');
    int event = wits_chart_find(self->chart, WITS_EVENT, step, &self->error);
    double value = 0;
    if (event < 0) {
        return self->error.status;
    }
    if (text && (!read_number(text, &value) || fabs(value) > 1e38)) {
        return refuse_step(self, "the value of '%s' must be a number, not '%s'", step, text);
    }
    return wits_instances_send(self->instances, self->id, event, (float)value, NULL, &self->error);
}

static wits_status take_step(stepper* self, const char* step) {
    // An event's name may have any characters, even those that mark the other steps.
    int event = stepper_event_named(self, step);
    if (event >= 0) {
        return wits_instances_send(self->instances, self->id, event, 0, NULL, &self->error);
    }
    if (early_writes(step)) {
        return step == self->first_step ? WITS_OK : refuse_step(self, "'%s' can only be the first step", step);
    }
    if (step[0] == '+') {
        return pass_time(self, step);
    }
    char* pieces = g_strdup(step);
    wits_status status = strchr(step, '=') ? write_inputs(self, pieces) : send_event(self, pieces);
    g_free(pieces);
    return status;
}

// A step that failed the chart is shown too, since what led up to the failure explains it.
static wits_status show_step(stepper* self, const char* step, wits_status status) {
    if (status == WITS_OK || status == WITS_FAILED) {
        step_result result = {self->chart, self->instances, self->id, .path = self->path};
        result.reports = wits_instances_take_reports(self->instances, &result.report_count);
        if (self->is_json) {
            print_step_json(&result);
        } else {
            print_step_text(&result, step);
        }
    }
    return status;
}

wits_status stepper_take(stepper* self, const char* step) {
    return show_step(self, step, take_step(self, step));
}

wits_status stepper_start(stepper* self, uint64_t seed, const char* first_step) {
    wits_instances_options options;
    wits_instances_options_init(&options);
    options.seed = seed;
    options.reports = WITS_REPORTS_ALL;
    self->chart = wits_load_chart(self->path, &self->options, &self->error);
    report_chart_warnings(self->chart);
    self->instances = self->chart ? wits_instances_create(self->chart, &options, &self->error) : NULL;
    self->id = self->instances ? wits_instances_add(self->instances, 0, &self->error) : (wits_instance_id){0};
    if (!self->id.generation) {
        return self->error.status;
    }
    self->first_step = first_step;
    return show_step(self, "(start)", take_step(self, early_writes(first_step) ? early_writes(first_step) : "+0"));
}

void stepper_release(stepper* self) {
    wits_instances_destroy(self->instances);
    wits_chart_destroy(self->chart);
}

wits_status stepper_reload(stepper* self) {
    wits_chart* edited = wits_load_chart(self->path, &self->options, &self->error);
    report_chart_warnings(edited);
    if (!edited) {
        return self->error.status;
    }
    wits_status status = show_step(self, "(reload)", wits_instances_reload(self->instances, edited, &self->error));
    bool has_moved = wits_instances_chart(self->instances) == edited;
    wits_chart_destroy(has_moved ? self->chart : edited);
    self->chart = has_moved ? edited : self->chart;
    return status;
}
