// wits run: steps a scene, and reports what happened.
#include "commands/run/run_seeds.h"
#include "commands/run/run_summary.h"
#include "commands/run/run_warnings.h"
#include "common/threads.h"
#include "render/canvas.h"

static exit_status run_once(run* self) {
    exit_status status = run_load(self);
    if (!status) {
        warn_of_likely_mistakes(self->scene);
        status = run_to_the_end(self);
    }
    status = status ? status : print_outcome(self);
    status = close_output(&self->picture, status);
    run_release(self);
    return status;
}

static exit_status run_on_workers(run* self) {
    self->workers = option_workers(self->args, &self->threads);
    exit_status status = !self->workers ? EXIT_BAD_INPUT : wants_rows(self->args) ? run_seeds(self) : run_once(self);
    wits_workers_destroy(self->workers);
    return status;
}

static exit_status run_from_arguments(const arguments* args) {
    run self = {.args = args,
                .seconds = 30,
                .hz = 30,
                .seed = 1,
                .files = {option_text(args, "load"), option_text(args, "save"), option_text(args, "record"),
                          option_text(args, "replay"), .allows_edits = option_text(args, "edited") != NULL},
                .trace.path = option_text(args, "trace")};
    if (!option_picture(args, &self.picture.path) || !option_number(args, "seconds", 0, 1e8, &self.seconds) ||
        !option_number(args, "hz", 0.1, 10000, &self.hz) || !option_seed(args, &self.seed) ||
        !option_params(args, &self.params)) {
        return EXIT_BAD_INPUT;
    }
    exit_status status = run_on_workers(&self);
    release_params(&self.params);
    return status;
}

const command run_scene_command = {
    .name = "run",
    .words = "SCENE",
    .summary = "Run a scene, and sum up what its agents did",
    .details =
        "--set NAME is for every kind whose chart has that param, and KIND.NAME for one kind.\n"
        "The exit status is 1 if a chart fails in any run, or if a replay differs.\n\n"
        "Examples:\n  wits run content/courtyard.yaml --seconds 20 --set guard.chase_radius=6 --picture run.png\n"
        "  wits run content/lair.yaml --seconds 60 --seeds 1..5 --set boss.slam_cooldown=3\n",
    .options =
        (const command_option[]){
            {"level", "FILE", "Use this level in place of the scene's own"},
            SOLID_OPTION,
            {"seconds", "S", "How much game time to run (30)"},
            {"hz", "RATE", "Ticks per second (30)"},
            THREADS_OPTION,
            {"seed", "N", "Random seed (1)"},
            {"seeds", "A..B", "Run once with each of these seeds, and print a row for each"},
            SET_OPTION,
            {"trace", "FILE", "Write every agent after every tick, as JSON lines"},
            {"picture", "FILE", "Draw the end of the run, as .png or .svg"},
            {"save", "FILE", "Save the world at the end"},
            {"load", "FILE", "Continue from a save, for --seconds more"},
            {"edited", NULL, "Load the save even if the level, its fixtures, charts, kinds or routes have been edited"},
            {"record", "FILE", "Record the run"},
            {"replay", "FILE", "Replay a recording, and stop at the first tick that differs (a desync)"},
            {"json", NULL, "Print JSON, one line per run"},
            {"csv", NULL, "Print CSV, one row per run"},
            {"no-header", NULL, "Leave out the CSV's header, to add rows to a file"},
            {"header-only", NULL, "Print the CSV's header, and run nothing"},
            {0},
        },
    .run = run_from_arguments,
};
