// wits run: steps a scene, and tells what happened.
#include "canvas.h"
#include "command.h"
#include "output.h"
#include "params.h"
#include "run_files.h"
#include "run_picture.h"
#include "tally.h"
#include "trace.h"

#include "chart/definition.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

typedef struct run {
    double seconds, hz;
    int threads;
    uint64_t seed;
    bool json;
    bool has_seconds;
    output trace, picture;
    run_files files;

    wits_scene* scene;
    wits_world* world;
    int64_t first_tick; // Of the world, when it was loaded.
    wits_time offset;   // Of its time from that tick's, if it was saved at another rate.
    tally counts;
    trails* tracks;
    wits_error failure; // The first chart's to fail.
} run;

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

// Tick 0 takes no time: the charts enter their first states in it. A world that is loaded has had it.
static exit_status run_tick(run* self, int64_t tick) {
    if (tick == 0 && (self->files.load || self->files.replay)) {
        return run_files_note(&self->files, self->world, false);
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
    self->counts.ticks = tick;
    self->counts.cost += cost;
    self->counts.worst_cost = fmax(self->counts.worst_cost, cost);
    tally_step(&self->counts, self->world, elapsed);
    if (self->tracks) {
        trails_record(self->tracks, self->world, tick);
    }
    if (self->trace.file && tick > 0) {
        write_trace_line(self->trace.file, self->world, self->first_tick + tick);
    }
    return self->trace.file && ferror(self->trace.file) ? refuse_output(&self->trace, strerror(errno))
                                                        : run_files_note(&self->files, self->world, tick > 0);
}

static exit_status run_ticks(run* self, int64_t tick_count) {
    bool is_watched = isatty(STDERR_FILENO);
    double start = wall_seconds();
    double shown = start;
    exit_status status = EXIT_DONE;
    for (int64_t tick = 0; status == EXIT_DONE && tick <= tick_count && !self->files.difference.status; tick++) {
        status = run_tick(self, tick);
        if (is_watched && status == EXIT_DONE && tick > 0 && wall_seconds() > shown + 0.2) {
            shown = wall_seconds();
            double done = (double)tick / (double)tick_count;
            fprintf(stderr, "\033[K%3.0f%%  %.0f s so far, about %.0f s to wait\r", 100 * done, self->counts.seconds,
                    ceil((shown - start) * (1 - done) / done));
        }
    }
    fputs(shown > start ? "\033[K" : "", stderr);
    return status;
}

static void print_summary(const run* self, const char* caption) {
    const tally* counts = &self->counts;
    int agent_count = wits_world_index_count(self->world);
    printf("%s: %s\n", wits_scene_title(self->scene), caption);
    print_tally_table(counts, self->world);
    putchar('\n');
    if (counts->ticks > 0 && agent_count > 0) {
        double mean = counts->cost / (double)counts->ticks;
        printf("A tick took %.3f ms on %d thread%s, which is %.0f ns an agent. The slowest took %.3f ms.\n", 1e3 * mean,
               self->threads, self->threads == 1 ? "" : "s", 1e9 * mean / agent_count, 1e3 * counts->worst_cost);
    }
    printf("Hash: %016" PRIx64 "\n", wits_world_hash(self->world));
}

static void print_summary_json(const run* self) {
    const run_files* files = &self->files;
    putchar('{');
    print_tally_json(&self->counts, self->world);
    printf(", \"time\": %.12g", wits_time_to_seconds(wits_world_time(self->world)));
    if (files->difference.status) {
        printf(", \"differs\": {\"tick\": %d, \"agent\": %d}", files->differing_tick, files->differing_agent);
    } else if (files->replay) {
        fputs(", \"differs\": null", stdout);
    }
    puts("}");
}

static void write_caption(const run* self, char* caption, size_t size) {
    int count = wits_world_index_count(self->world);
    int length = snprintf(caption, size, "%d agent%s after %g s (%" PRId64 " ticks", count, count == 1 ? "" : "s",
                          wits_time_to_seconds(wits_world_time(self->world)), self->counts.ticks);
    if (self->files.replay) {
        snprintf(caption + length, size - (size_t)length, " replayed, %s)",
                 self->files.difference.status ? "to the first that differs" : "all as recorded");
    } else if (self->files.load) {
        snprintf(caption + length, size - (size_t)length, " at %g Hz since the save)", self->hz);
    } else {
        snprintf(caption + length, size - (size_t)length, " at %g Hz), seed %" PRIu64, self->hz, self->seed);
    }
}

static exit_status tell_outcome(run* self) {
    char caption[160];
    write_caption(self, caption, sizeof caption);
    if (self->json) {
        print_summary_json(self);
    } else {
        print_summary(self, caption);
    }
    if (self->picture.file) {
        const char* fault =
            write_run_picture(self->picture.file, self->picture.path, self->scene, self->tracks, caption);
        if (fault || fflush(self->picture.file) != 0) {
            return refuse_output(&self->picture, fault ? fault : strerror(errno));
        }
        if (!self->json) {
            printf("Picture: %s\n", self->picture.path);
        }
    }
    exit_status status = self->failure.status ? report(&self->failure) : EXIT_DONE;
    if (self->counts.failures > 1) {
        fprintf(stderr, "wits: the charts of %d agents failed in all\n", self->counts.failures);
    }
    return self->files.difference.status ? report(&self->files.difference) : status;
}

static void warn_of_hiding(const wits_chart* chart, wits_name_kind kind) {
    for (int number = 0; number < wits_chart_count(chart, kind); number++) {
        wits_source at = chart->entries[kind].items[number].written_at;
        if (chart->entries[kind].items[number].is_hiding) {
            fprintf(stderr,
                    "%s:%d:%d: warning: this %s hides the '%s' of 'uses: agent', so the world will not provide it\n",
                    at.file, at.line, at.column, wits_kind_text((int)kind), wits_chart_name(chart, kind, number));
        }
    }
}

// Neither is an error, but each looks like a fault in Wits until it is pointed out.
static void warn_of_likely_mistakes(wits_world* world) {
    for (int kind = 0; kind < wits_world_kind_count(world); kind++) {
        warn_of_hiding(wits_world_kind_chart(world, kind), WITS_INPUT);
        warn_of_hiding(wits_world_kind_chart(world, kind), WITS_EVENT);
        warn_of_hiding(wits_world_kind_chart(world, kind), WITS_ACTION);
    }
    for (int i = 0, told = 0; i < wits_world_index_count(world) && told < 5; i++) {
        wits_agent_id agent = wits_world_agent_at(world, i);
        wits_vec3 at = wits_crowd_position(wits_world_crowd(world), agent);
        if (wits_crowd_move(wits_world_crowd(world), agent) == WITS_MOVE_OFF_MESH) {
            fprintf(stderr, "wits: warning: agent %d (%s) has no floor with room for it near [%g, %g]\n", i,
                    wits_world_kind_name(world, wits_world_kind_of(world, agent)), (double)at.x, (double)at.z);
            told++;
        }
    }
}

// Files are opened first, so that a wrong path does not cost a long run.
static exit_status run_scene(run* self) {
    int64_t tick_count = llround(self->seconds * self->hz);
    int recorded = wits_replay_tick_count(self->files.player);
    tick_count = self->files.replay && (!self->has_seconds || recorded < tick_count) ? recorded : tick_count;
    self->first_tick = llround(wits_time_to_seconds(wits_world_time(self->world)) * self->hz);
    self->offset = wits_world_time(self->world) - wits_time_from_seconds((double)self->first_tick / self->hz);
    warn_of_likely_mistakes(self->world);
    wits_world_trace_transitions(self->world, self->trace.path != NULL);
    self->tracks = self->picture.path ? trails_start(self->world, tick_count) : NULL;
    bool has_memory = tally_start(&self->counts, self->world) && (self->tracks || !self->picture.path);
    exit_status status = has_memory ? open_output(&self->trace) : refuse("out of memory");
    status = status ? status : open_output(&self->picture);
    status = status ? status : run_ticks(self, tick_count);
    status = close_output(&self->trace, status);
    status = status ? status : run_files_save(&self->files, self->world);
    status = status ? status : tell_outcome(self);
    tally_release(&self->counts);
    free(self->tracks);
    return close_output(&self->picture, status);
}

static exit_status load_and_run(run* self, const arguments* given, const param_list* params) {
    wits_error error;
    wits_workers_options pool;
    wits_workers_options_init(&pool);
    pool.count = self->threads;
    wits_scene_options options;
    wits_scene_options_init(&options);
    options.workers = wits_workers_create(&pool, &error);
    options.seed = self->seed;
    options.level = option_text(given, "level");
    options.solid = option_list(given, "solid", &options.solid_count);
    options.overrides = params->items;
    options.override_count = params->count;
    self->scene = options.workers ? wits_load_scene(given->words[0], &options, &error) : NULL;
    self->world = wits_scene_world(self->scene);
    exit_status status = self->scene ? run_files_open(&self->files, self->world) : report(&error);
    status = status ? status : run_scene(self);
    run_files_release(&self->files);
    wits_scene_destroy(self->scene);
    wits_workers_destroy(options.workers);
    return status;
}

static exit_status run_from_arguments(const arguments* given) {
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    run self = {.seconds = 30,
                .hz = 30,
                .threads = cores < 1   ? 1
                           : cores > 8 ? 8
                                       : (int)cores,
                .seed = 1,
                .json = option_text(given, "json") != NULL,
                .has_seconds = option_text(given, "seconds") != NULL,
                .files = {option_text(given, "load"), option_text(given, "save"), option_text(given, "record"),
                          option_text(given, "replay"), .allows_edits = option_text(given, "edited") != NULL},
                .trace.path = option_text(given, "trace")};
    param_list params;
    if (!option_picture(given, &self.picture.path) || !option_number(given, "seconds", 0, 1e8, &self.seconds) ||
        !option_number(given, "hz", 0.1, 10000, &self.hz) ||
        !option_int(given, "threads", 1, WITS_MAX_WORKERS, &self.threads) || !option_seed(given, &self.seed) ||
        !option_params(given, &params)) {
        return EXIT_BAD_INPUT;
    }
    exit_status status = load_and_run(&self, given, &params);
    release_params(&params);
    return status;
}

const command run_scene_command = {
    .name = "run",
    .words = "SCENE",
    .summary = "Run a scene, and sum up what its agents did",
    .details =
        "--set NAME is for every kind whose chart has that param, and KIND.NAME for one kind.\n\n"
        "Example:\n  wits run content/courtyard.yaml --seconds 20 --set guard.chase_radius=6 --picture run.png\n",
    .options =
        (const command_option[]){
            {"level", "FILE", "Use this level in place of the scene's own"},
            SOLID_OPTION,
            {"seconds", "S", "How much game time to run (30)"},
            {"hz", "RATE", "Ticks a second (30)"},
            {"threads", "N", "The result is the same with any number (one a core, up to 8)"},
            {"seed", "N", "Fix all chance (1)"},
            SET_OPTION,
            {"trace", "FILE", "Write every agent after every tick, as JSON lines"},
            {"picture", "FILE", "Draw the end of the run, as .png or .svg"},
            {"save", "FILE", "Save the world at the end"},
            {"load", "FILE", "Go on from a save, for so many more seconds"},
            {"edited", NULL, "Load it though charts, params, kinds or routes have been edited since"},
            {"record", "FILE", "Record the run"},
            {"replay", "FILE", "Run a recording again, and stop at the first tick that differs"},
            {"json", NULL, "Print JSON"},
            {0},
        },
    .run = run_from_arguments,
};
