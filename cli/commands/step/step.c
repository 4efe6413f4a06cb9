// wits step: runs one instance of a chart through the steps on the command line, or through those typed at a prompt.
#include "commands/step/stepper.h"
#include "common/command.h"
#include "common/params.h"

#include <unistd.h>

static exit_status take_steps(stepper* self, const arguments* args, uint64_t seed) {
    wits_status status = stepper_start(self, seed, args->word_count > 1 ? args->words[1] : NULL);
    bool is_interactive = args->word_count == 1 && !self->is_json && isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
    if (is_interactive && (!status || status == WITS_FAILED)) {
        if (status) {
            report(&self->error);
        }
        stepper_prompt(self);
        return EXIT_DONE;
    }
    for (int i = 1; i < args->word_count && !status; i++) {
        status = stepper_take(self, args->words[i]);
    }
    return status ? report(&self->error) : EXIT_DONE;
}

static exit_status run_step(const arguments* args) {
    uint64_t seed = 1;
    param_list params;
    if (!option_seed(args, &seed) || !option_params(args, &params)) {
        return EXIT_BAD_INPUT;
    }
    stepper self = {.path = args->words[0], .is_json = option_text(args, "json") != NULL};
    wits_chart_options_init(&self.options);
    self.options.overrides = params.items;
    self.options.override_count = params.count;
    exit_status status = take_steps(&self, args, seed);
    stepper_release(&self);
    release_params(&params);
    return status;
}

static const command_option step_options[] = {
    SET_OPTION,
    {"seed", "N", "Random seed (1)"},
    {"json", NULL, "Print one line of JSON for the start, and one per step"},
    {0},
};

const command step_command = {
    .name = "step",
    .words = "CHART [STEP...]",
    .summary = "Take a chart through events, inputs and time, and show what it does",
    .details = "After each step, the chart runs until it is stable. A step is one of:\n"
               "  EVENT[:VALUE]                 Send an event\n"
               "  INPUT=VALUE[,INPUT=VALUE]     Write inputs\n"
               "  +SECONDS                      Let time pass\n"
               "  finished[@STATE]              End the innermost activity, or that state's; also failed\n"
               "  first:INPUT=VALUE[,...]       As the first step, write inputs before the first states are entered\n"
               "With no steps, a terminal gets a prompt that shows what the chart is waiting for.\n"
               "\n"
               "Example:\n"
               "  wits step content/guard.yaml target_distance=8 target_distance=2 +1 died\n",
    .options = step_options,
    .run = run_step,
};
