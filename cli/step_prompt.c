// The prompt of `wits step`: shows where the chart is and what would move it, and takes steps as they are typed.
#include "command.h"
#include "step_print.h"
#include "stepper.h"

#include "chart/definition.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char prompt_help[] =
    "Type steps, with spaces between: EVENT[:VALUE], INPUT=VALUE, +SECONDS, finished or failed.\n"
    ":reload reads the file again, :help shows this, and :quit or Ctrl-D leaves.\n";

static bool is_active(const stepper* self, int state) {
    return wits_instances_is_in(self->instances, self->id, state);
}

static void print_waiting_rule(const stepper* self, int number) {
    const wits_rule* rule = &self->chart->rules.items[number];
    printf("    %s: %s", wits_state_name(self->chart, rule->source), rule->label[0] ? rule->label : "at once");
    for (int i = rule->targets.first; i < rule->targets.end; i++) {
        printf("%s%s", i == rule->targets.first ? " -> " : ", ",
               wits_state_name(self->chart, self->chart->numbers.items[i]));
    }
    wits_time left = wits_instances_time_left(self->instances, self->id, number);
    if (left > 0) {
        printf(" (%g s to go)", wits_time_to_seconds(left));
    }
    putchar('\n');
}

static bool is_awaited(const stepper* self, int event) {
    for (int i = 0; i < self->chart->rules.count; i++) {
        const wits_rule* rule = &self->chart->rules.items[i];
        if (is_active(self, rule->source) && wits_rule_takes(self->chart, rule, event)) {
            return true;
        }
    }
    return false;
}

static void print_events(const stepper* self) {
    int count = 0;
    for (int event = 0; event < self->chart->first_done_event; event++) {
        bool is_news = event == self->chart->finished_event || event == self->chart->failed_event;
        if (!(is_news && self->chart->any_event >= 0 && wits_chart_is_built_in(self->chart, WITS_EVENT, event)) &&
            is_awaited(self, event)) {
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
            print_value(self->instances, self->id, WITS_INPUT, input);
        }
    }
    fputs(count ? "\n" : "", stdout);
}

static void print_prompt(const stepper* self) {
    int count = 0;
    putchar('\n');
    for (int rule = 0; rule < wits_chart_rule_count(self->chart); rule++) {
        if (is_active(self, self->chart->rules.items[rule].source)) {
            fputs(count++ ? "" : "  waiting:\n", stdout);
            print_waiting_rule(self, rule);
        }
    }
    print_events(self);
    print_inputs(self);
    print_leaves(self->instances, self->id, false);
    fputs("> ", stdout);
    fflush(stdout);
}

static wits_status take_word(stepper* self, const char* word) {
    if (strcmp(word, ":help") == 0 || strcmp(word, "?") == 0) {
        fputs(prompt_help, stdout);
        return WITS_OK;
    }
    return strcmp(word, ":reload") == 0 ? stepper_reload(self) : stepper_take(self, word);
}

// A whole line may name an event that has spaces in it. False if the user is leaving.
static bool take_line(stepper* self, char* line) {
    bool is_one_event = self->chart->any_event < 0 && wits_chart_find(self->chart, WITS_EVENT, line, NULL) >= 0;
    const char* gaps = is_one_event ? "" : " \t";
    for (char* word = strtok(line, gaps); word; word = strtok(NULL, gaps)) {
        if (strcmp(word, ":quit") == 0 || strcmp(word, ":q") == 0) {
            return false;
        }
        if (take_word(self, word)) {
            report(&self->error);
            break;
        }
    }
    return true;
}

void stepper_prompt(stepper* self) {
    char* line = NULL;
    size_t size = 0;
    printf("\n%s", prompt_help);
    for (bool goes_on = true; goes_on;) {
        print_prompt(self);
        if (getline(&line, &size, stdin) < 0) {
            putchar('\n');
            break;
        }
        line[strcspn(line, "\r\n")] = '\0';
        goes_on = take_line(self, line);
    }
    free(line);
}
