// Starts the worker threads, and prints the progress of a bake.
#include "common/threads.h"

#include <glib.h>
#include <stdio.h>
#include <unistd.h>

wits_workers* option_workers(const arguments* args, int* count) {
    wits_workers_options options;
    wits_workers_options_init(&options);
    options.count = MIN((int)g_get_num_processors(), 8);
    if (!option_int(args, "threads", 1, WITS_MAX_WORKERS, &options.count)) {
        return NULL;
    }
    if (count) {
        *count = options.count;
    }
    wits_error error;
    wits_workers* workers = wits_workers_create(&options, &error);
    if (!workers) {
        report(&error);
    }
    return workers;
}

bool show_bake_progress(int tiles_done, int tile_count, void* context) {
    static gint64 start; // Of the bake under way, or 0.
    (void)context;
    gint64 now = g_get_monotonic_time();
    start = start ? start : now;
    if (isatty(STDERR_FILENO) && now > start + G_USEC_PER_SEC / 5) {
        fputs("\033[K", stderr);
        if (tiles_done < tile_count) {
            fprintf(stderr, "%3d%%  %d of %d tiles baked\r", 100 * tiles_done / tile_count, tiles_done, tile_count);
        }
    }
    start = tiles_done < tile_count ? start : 0;
    return true;
}
