// Prints the summary of one run, as text or JSON.
#include "commands/run/run_summary.h"

#include "commands/run/run_picture.h"
#include "common/json.h"

#include <errno.h>
#include <glib.h>
#include <inttypes.h>
#include <string.h>

static void print_summary(const run* self, const char* caption) {
    const run_stats* stats = &self->stats;
    int agent_count = wits_world_index_count(self->world);
    printf("%s: %s\n", wits_scene_title(self->scene), caption);
    print_stats_table(stats, self->world);
    putchar('\n');
    if (stats->ticks > 0 && agent_count > 0) {
        double mean = stats->cost / (double)stats->ticks;
        printf("A tick took %.3f ms on %d thread%s, which is %.0f ns an agent. The slowest took %.3f ms.\n", 1e3 * mean,
               self->threads, self->threads == 1 ? "" : "s", 1e9 * mean / agent_count, 1e3 * stats->worst_cost);
    }
    printf("Hash: %016" PRIx64 "\n", wits_world_hash(self->world));
}

char* failure_text(const run* self) {
    const wits_error* error = &self->failure;
    return !error->status ? NULL
           : error->line > 0
               ? g_strdup_printf("%s:%d:%d: %s", error->file, error->line, MAX(error->column, 1), error->message)
               : g_strdup(error->message);
}

bool is_last_setting(const param_list* params, int number) {
    for (int i = number + 1; i < params->count; i++) {
        if (strcmp(params->items[i].name, params->items[number].name) == 0) {
            return false;
        }
    }
    return true;
}

static void print_settings_json(const param_list* params) {
    fputs(", \"set\": {", stdout);
    for (int i = 0, count = 0; i < params->count; i++) {
        if (is_last_setting(params, i)) {
            fputs(count++ ? ", " : "", stdout);
            print_json_text(stdout, params->items[i].name);
            fputs(": ", stdout);
            print_json_text(stdout, params->items[i].text);
        }
    }
    putchar('}');
}

static void print_moved_json(wits_world* world) {
    int count = 0;
    const wits_displacement* moves = wits_crowd_displacements(wits_world_crowd(world), &count);
    for (int i = 0; i < count; i++) {
        printf("%s{\"agent\": %u, \"from\": ", i ? ", " : ", \"moved\": [", (unsigned)moves[i].agent.index);
        print_json_point(stdout, moves[i].from);
        fputs(", \"to\": ", stdout);
        print_json_point(stdout, moves[i].to);
        fputs(i + 1 < count ? "}" : "}]", stdout);
    }
}

void print_summary_json(const run* self) {
    const run_files* files = &self->files;
    // A save or a recording has its own random state.
    if (files->load || files->replay) {
        fputs("{\"seed\": null", stdout);
    } else {
        printf("{\"seed\": %" PRIu64, self->seed);
    }
    print_settings_json(&self->params);
    fputs(", ", stdout);
    print_stats_json(&self->stats, self->world);
    printf(", \"failed\": %d", self->stats.failures);
    char* failure = failure_text(self);
    print_json_name(stdout, "error", failure);
    g_free(failure);
    printf(", \"time\": %.12g", wits_time_to_seconds(wits_world_time(self->world)));
    if (files->desync.status) {
        printf(", \"differs\": {\"tick\": %d, \"agent\": %d}", files->desync_tick, files->desync_agent);
    } else if (files->replay) {
        fputs(", \"differs\": null", stdout);
    }
    print_moved_json(self->world);
    fputs(wits_replay_is_cut_short(files->player) ? ", \"cut_short\": true" : "", stdout);
    puts("}");
}

static void write_caption(const run* self, char* caption, size_t size) {
    int count = wits_world_index_count(self->world);
    int length = snprintf(caption, size, "%d agent%s after %g s (%" PRId64 " ticks", count, count == 1 ? "" : "s",
                          wits_time_to_seconds(wits_world_time(self->world)), self->stats.ticks);
    if (self->files.replay) {
        snprintf(caption + length, size - (size_t)length, " replayed, %s)",
                 self->files.desync.status ? "to the first that differs" : "all as recorded");
    } else if (self->files.load) {
        snprintf(caption + length, size - (size_t)length, " at %g Hz since the save)", self->hz);
    } else {
        snprintf(caption + length, size - (size_t)length, " at %g Hz), seed %" PRIu64, self->hz, self->seed);
    }
}

exit_status print_outcome(run* self) {
    bool is_json = option_text(self->args, "json") != NULL;
    char caption[160];
    write_caption(self, caption, sizeof caption);
    if (is_json) {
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
        if (!is_json) {
            printf("Picture: %s\n", self->picture.path);
        }
    }
    exit_status status = run_report_failure(self);
    return self->files.desync.status ? report(&self->files.desync) : status;
}
