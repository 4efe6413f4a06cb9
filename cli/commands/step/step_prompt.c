// The prompt of `wits step`: shows where the chart is and what would move it, and takes steps as they are typed.
#include "commands/step/step_print.h"
#include "commands/step/stepper.h"
#include "common/chart_info.h"
#include "common/command.h"

#include <wits/explain.h>

#include <editline/readline.h>
#include <glib.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char prompt_help[] =
    "Type steps, with spaces between: EVENT[:VALUE], INPUT=VALUE, +SECONDS, finished or failed.\n"
    ":reload reads the file again, :help shows this, and :quit or Ctrl-D leaves.\n";

static void print_waiting_rule(const stepper* self, int number) {
    wits_rule_info rule = rule_info(self->chart, number);
    printf("    %s: %s", state_name(self->chart, rule.from), rule.label[0] ? rule.label : "at once");
    for (int i = 0; i < rule.targets.count; i++) {
        printf("%s%s", i ? ", " : " -> ", state_name(self->chart, rule.targets.items[i]));
    }
    wits_time left = wits_instances_time_left(self->instances, self->id, number);
    if (left > 0) {
        printf(" (%g s to go)", wits_time_to_seconds(left));
    }
    putchar('\n');
}

static bool is_awaited(const stepper* self, wits_int_list waiting, int event) {
    for (int i = 0; i < waiting.count; i++) {
        if (wits_chart_rule_takes(self->chart, waiting.items[i], event)) {
            return true;
        }
    }
    return false;
}

// A chart raises its own done events. An SCXML chart, which knows every name, has no activities to end.
static bool is_worth_sending(const stepper* self, int event) {
    bool is_scxml = wits_chart_find(self->chart, WITS_EVENT, "", NULL) >= 0;
    bool ends_activity =
        wits_chart_is_built_in(self->chart, WITS_EVENT, event) &&
        (event == stepper_event_named(self, "finished") || event == stepper_event_named(self, "failed"));
    return !declaration_info(self->chart, WITS_EVENT, event).is_done_event && !(is_scxml && ends_activity);
}

static void print_events(const stepper* self, wits_int_list waiting) {
    int count = 0;
    for (int event = 0; event < wits_chart_count(self->chart, WITS_EVENT); event++) {
        if (is_worth_sending(self, event) && is_awaited(self, waiting, event)) {
            printf("%s%s", count++ ? ", " : "  events: ", wits_chart_name(self->chart, WITS_EVENT, event));
        }
    }
    fputs(count ? "\n" : "", stdout);
}

static void print_inputs(const stepper* self) {
    int count = 0;
    for (int input = 0; input < wits_chart_count(self->chart, WITS_INPUT); input++) {
        if (wits_chart_is_used(self->chart, WITS_INPUT, input, NULL)) {
            printf("%s%s=", count++ ? ", " : "  inputs: ", wits_chart_name(self->chart, WITS_INPUT, input));
            print_value(self->instances, self->id, WITS_INPUT, input, false);
        }
    }
    fputs(count ? "\n" : "", stdout);
}

static int by_number(const void* left, const void* right) {
    return *(const int*)left - *(const int*)right;
}

static void print_situation(const stepper* self) {
    int capacity = wits_chart_rule_count(self->chart);
    int* rules = g_new(int, (size_t)capacity + 1);
    int count = wits_instances_waiting_rules(self->instances, self->id, rules, capacity);
    qsort(rules, (size_t)count, sizeof *rules, by_number);
    fputs(count ? "\n  waiting:\n" : "\n", stdout);
    for (int i = 0; i < count; i++) {
        print_waiting_rule(self, rules[i]);
    }
    print_events(self, (wits_int_list){rules, count});
    print_inputs(self);
    g_free(rules);
}

// The colon may be left out, unless the chart has an event of that name.
static bool is_command(const stepper* self, const char* word, const char* name) {
    bool is_event = stepper_event_named(self, word) >= 0;
    return strcmp(word + (word[0] == ':'), name) == 0 && !is_event;
}

typedef enum line_outcome {
    LINE_TAKEN,
    LINE_CHANGED_NOTHING,
    LINE_LEAVES,
} line_outcome;

static line_outcome take_words(stepper* self, char** words) {
    line_outcome outcome = LINE_CHANGED_NOTHING;
    for (; *words; words++) {
        if (is_command(self, *words, "quit") || is_command(self, *words, "exit")) {
            return LINE_LEAVES;
        }
        if (is_command(self, *words, "help") || strcmp(*words, "?") == 0) {
            fputs(prompt_help, stdout);
        } else if (is_command(self, *words, "reload") ? stepper_reload(self) : stepper_take(self, *words)) {
            report(&self->error);
            return self->error.status == WITS_FAILED ? LINE_TAKEN : outcome;
        }
        outcome = LINE_TAKEN;
    }
    return LINE_TAKEN;
}

// A whole line may name an event that has spaces in it. Otherwise spaces separate steps, except around = and commas.
static line_outcome take_line(stepper* self, char* line) {
    g_strstrip(line);
    if (stepper_event_named(self, line) >= 0) {
        return take_words(self, (char*[]){line, NULL});
    }
    GRegex* spaced = g_regex_new("\\s*([=,])\\s*", G_REGEX_RAW, 0, NULL);
    char* tight = g_regex_replace(spaced, line, -1, 0, "\\1", 0, NULL);
    char** words = g_regex_split_simple("[ \\t]+", tight, G_REGEX_RAW, 0);
    line_outcome outcome = take_words(self, words);
    g_strfreev(words);
    g_free(tight);
    g_regex_unref(spaced);
    return outcome;
}

static char* read_line(const stepper* self) {
    static int leaves[WITS_MAX_STATES];
    GString* prompt = g_string_new("");
    int count = wits_instances_leaves(self->instances, self->id, leaves, WITS_MAX_STATES);
    for (int i = 0; i < count; i++) {
        g_string_append_printf(prompt, "%s%s", i ? ", " : "", state_name(self->chart, leaves[i]));
    }
    fflush(stdout);
    char* line = readline(g_string_append(prompt, "> ")->str);
    g_string_free(prompt, TRUE);
    return line;
}

void stepper_prompt(stepper* self) {
    setlocale(LC_CTYPE, ""); // For typing names in any script.
    printf("\n%s", prompt_help);
    for (line_outcome outcome = LINE_TAKEN; outcome != LINE_LEAVES;) {
        if (outcome == LINE_TAKEN) {
            print_situation(self);
        }
        char* line = read_line(self);
        if (!line) {
            putchar('\n');
            return;
        }
        add_history(line);
        outcome = take_line(self, line);
        free(line);
    }
}
