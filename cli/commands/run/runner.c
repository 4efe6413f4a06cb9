// The tick loop of `wits run`.
#include "commands/run/runner.h"

#include "commands/run/trace.h"
#include "common/threads.h"

#include <wits/load_scene.h>

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

exit_status run_load(run* self) {
    wits_scene_options options;
    wits_scene_options_init(&options);
    options.workers = self->workers;
    options.bake_progress = show_bake_progress;
    options.seed = self->seed;
    options.level = option_text(self->args, "level");
    options.solid = option_list(self->args, "solid", &options.solid_count);
    options.overrides = self->params.items;
    options.override_count = self->params.count;
    wits_error error;
    self->scene = wits_load_scene(self->args->words[0], &options, &error);
    self->world = wits_scene_world(self->scene);
    exit_status status = self->scene ? run_files_open(&self->files, self->world) : report(&error);
    return status || stats_start(&self->stats, self->world) ? status : refuse("out of memory");
}

void run_release(run* self) {
    stats_release(&self->stats);
    free(self->tracks);
    run_files_release(&self->files);
    wits_scene_destroy(self->scene);
}

static double wall_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static wits_time length_of_tick(run* self, int64_t tick) {
    const wits_moment* recorded = wits_replay_next(self->files.player);
    wits_time end = self->offset + wits_time_from_seconds((double)(self->first_tick + tick) / self->hz);
    return recorded ? recorded->elapsed : end - wits_world_time(self->world);
}

// Tick 0 takes no time, and the charts enter their initial states in it. A loaded world skips it: that world has
// either run tick 0 already, or will run it as part of its first step.
static exit_status run_tick(run* self, int64_t tick) {
    if (tick == 0 && (self->files.load || self->files.replay)) {
        return run_files_after_step(&self->files, self->world, false);
    }
    wits_time elapsed = length_of_tick(self, tick);
    wits_error error;
    double start = wall_seconds();
    wits_status status = wits_world_step(self->world, elapsed, &error);
    double cost = tick > 0 ? wall_seconds() - start : 0;
    if (status && status != WITS_FAILED) {
        return report(&error);
    }
    if (status && !self->failure.status) {
        self->failure = error;
    }
    self->stats.ticks = tick;
    self->stats.cost += cost;
    self->stats.worst_cost = fmax(self->stats.worst_cost, cost);
    stats_step(&self->stats, self->world, elapsed);
    if (self->tracks) {
        trails_record(self->tracks, self->world, tick);
    }
    if (self->trace.file && tick > 0) {
        write_trace_line(self->trace.file, self->world, self->first_tick + tick);
    }
    return self->trace.file && ferror(self->trace.file) ? refuse_output(&self->trace, strerror(errno))
                                                        : run_files_after_step(&self->files, self->world, tick > 0);
}

static exit_status run_ticks(run* self, int64_t tick_count) {
    bool shows_progress = isatty(STDERR_FILENO);
    double start = wall_seconds();
    double shown = start;
    exit_status status = EXIT_DONE;
    for (int64_t tick = 0; status == EXIT_DONE && tick <= tick_count && !self->files.desync.status; tick++) {
        status = run_tick(self, tick);
        if (shows_progress && status == EXIT_DONE && tick > 0 && wall_seconds() > shown + 0.2) {
            shown = wall_seconds();
            double done = (double)tick / (double)tick_count;
            fprintf(stderr, "\033[K%3.0f%%  %.0f s so far, about %.0f s to wait\r", 100 * done, self->stats.seconds,
                    ceil((shown - start) * (1 - done) / done));
        }
    }
    fputs(shown > start ? "\033[K" : "", stderr);
    return status;
}

// Files are opened first, so that a wrong path does not cost a long run.
exit_status run_to_the_end(run* self) {
    int64_t tick_count = llround(self->seconds * self->hz);
    int recorded = wits_replay_tick_count(self->files.player);
    if (self->files.replay && (!option_text(self->args, "seconds") || recorded < tick_count)) {
        tick_count = recorded;
    }
    self->first_tick = llround(wits_time_to_seconds(wits_world_time(self->world)) * self->hz);
    self->offset = wits_world_time(self->world) - wits_time_from_seconds((double)self->first_tick / self->hz);
    wits_world_trace_transitions(self->world, self->trace.path != NULL);
    self->tracks = self->picture.path ? trails_start(self->world, tick_count) : NULL;
    exit_status status = self->tracks || !self->picture.path ? open_output(&self->trace) : refuse("out of memory");
    status = status ? status : open_output(&self->picture);
    status = status ? status : run_ticks(self, tick_count);
    status = close_output(&self->trace, status);
    return status ? status : run_files_save(&self->files, self->world);
}

exit_status run_report_failure(const run* self) {
    exit_status status = self->failure.status ? report(&self->failure) : EXIT_DONE;
    if (self->stats.failures > 1) {
        fprintf(stderr, "wits: the charts of %d agents failed in all\n", self->stats.failures);
    }
    return status;
}
