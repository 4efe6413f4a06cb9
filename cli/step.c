// wits step: runs one instance of a chart through the steps on the command line.
#include "command.h"
#include "params.h"
#include "step_print.h"

#include <wits/load_chart.h>

#include "base/error.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct stepper {
    const wits_chart* chart;
    wits_instances* instances;
    wits_instance_id id;
    bool is_json;
    wits_error error;
} stepper;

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
        return wits_fail(&self->error, WITS_INVALID, "the step '%s' needs 0 to 1e9 seconds, as in +0.5", step);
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
        wits_fail(&self->error, WITS_INVALID,
                  length ? "the input '%s' needs an index from [0] to [%d]" : "the input '%s' is not an array", name,
                  length - 1);
        return -1;
    }
    *element = (int)number;
    return input;
}

static wits_status write_input(stepper* self, char* setting) {
    const char* text = split_at(setting, '=');
    if (!text) {
        return wits_fail(&self->error, WITS_INVALID, "expected INPUT=VALUE, but found '%s'", setting);
    }
    int element = 0;
    int input = find_input(self, setting, &element);
    if (input < 0) {
        return self->error.status;
    }
    bool is_bool = wits_chart_type(self->chart, WITS_INPUT, input) == WITS_BOOL;
    double value = strcmp(text, "true") == 0;
    if (is_bool ? value == 0 && strcmp(text, "false") != 0 : !read_number(text, &value)) {
        return wits_fail(&self->error, WITS_INVALID, "'%s' needs %s, not '%s'", setting,
                         is_bool ? "true or false" : "a number", text);
    }
    return wits_instances_set(self->instances, self->id, input, element, value, &self->error);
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

static wits_status end_activity_of(stepper* self, const char* event, const char* state_name) {
    if (strcmp(event, "finished") != 0 && strcmp(event, "failed") != 0) {
        return wits_fail(&self->error, WITS_INVALID, "only 'finished' and 'failed' take @STATE, not '%s'", event);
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
        return wits_fail(&self->error, WITS_INVALID, "the value of '%s' must be a number, not '%s'", step, text);
    }
    return wits_instances_send(self->instances, self->id, event, (float)value, &self->error);
}

static wits_status take_step(stepper* self, const char* step) {
    // An event's name may have any characters, even those that mark the other steps.
    int event = wits_chart_find(self->chart, WITS_EVENT, step, NULL);
    if (event >= 0) {
        return wits_instances_send(self->instances, self->id, event, 0, &self->error);
    }
    if (step[0] == '+') {
        return pass_time(self, step);
    }
    char* pieces = strdup(step);
    wits_status status = !pieces             ? wits_fail_memory(&self->error)
                         : strchr(step, '=') ? write_inputs(self, pieces)
                                             : send_event(self, pieces);
    free(pieces);
    return status;
}

// A step that failed the chart is shown too, since what led up to the failure explains it.
static wits_status show_step(stepper* self, const char* step, wits_status status) {
    if (status == WITS_OK || status == WITS_FAILED) {
        step_result result = {self->chart, self->instances, self->id, NULL, 0};
        result.reports = wits_instances_take_reports(self->instances, &result.report_count);
        if (self->is_json) {
            print_step_json(&result);
        } else {
            print_step_text(&result, step);
        }
    }
    return status;
}

static wits_status take_steps(stepper* self, const arguments* given) {
    self->id = wits_instances_add(self->instances, 0, &self->error);
    if (!self->id.generation) {
        return self->error.status;
    }
    wits_status status = show_step(self, "(start)", wits_instances_step(self->instances, 0, &self->error));
    for (int i = 1; i < given->word_count && !status; i++) {
        status = show_step(self, given->words[i], take_step(self, given->words[i]));
    }
    return status;
}

static exit_status run_step(const arguments* given) {
    wits_instances_options options;
    wits_instances_options_init(&options);
    param_list params;
    if (!option_seed(given, &options.seed) || !option_params(given, &params)) {
        return EXIT_BAD_INPUT;
    }
    wits_chart_options chart_options;
    wits_chart_options_init(&chart_options);
    chart_options.overrides = params.items;
    chart_options.override_count = params.count;

    stepper self = {.is_json = option_text(given, "json") != NULL};
    wits_chart* chart = wits_load_chart(given->words[0], &chart_options, &self.error);
    self.chart = chart;
    self.instances = chart ? wits_instances_create(chart, &options, &self.error) : NULL;
    bool is_done = self.instances && take_steps(&self, given) == WITS_OK;
    wits_instances_destroy(self.instances);
    wits_chart_destroy(chart);
    release_params(&params);
    return is_done ? EXIT_DONE : report(&self.error);
}

static const command_option step_options[] = {
    SET_OPTION,
    {"seed", "N", "Fix all chance (default 1)"},
    {"json", NULL, "Print one line of JSON for the start, and one a step"},
    {0},
};

const command step_command = {
    .name = "step",
    .words = "CHART [STEP...]",
    .summary = "Take a chart through events, inputs and time, and show what it does",
    .details = "The chart settles after each step. A step is one of:\n"
               "  EVENT[:VALUE]                 Send an event\n"
               "  INPUT=VALUE[,INPUT=VALUE]     Write inputs\n"
               "  +SECONDS                      Let time pass\n"
               "  finished[@STATE]              End the innermost activity, or that state's; also failed\n"
               "\n"
               "Example:\n"
               "  wits step content/guard.yaml target_distance=8 target_distance=2 +1 died\n",
    .options = step_options,
    .run = run_step,
};
