// Loads the level of `wits path`, and builds its mesh and index.
#include "commands/path/path_level.h"

#include "common/level_options.h"
#include "common/threads.h"

#include <wits/load_level.h>

#include <stdio.h>

// A level that is too large for an index still has its paths.
static bool build_index_if_asked(const arguments* args, wits_level* level, float radius, wits_error* error) {
    wits_status status = option_text(args, "index") ? wits_level_build_index(level, radius, error) : WITS_OK;
    if (status == WITS_TOO_LARGE) {
        fprintf(stderr, "%s: warning: %s; paths are found without one\n", args->words[0], error->message);
    }
    return status == WITS_OK || status == WITS_TOO_LARGE;
}

static bool option_jumps(const arguments* args, wits_area_rules* rules) {
    double limits[3] = {0};
    bool is_valid = option_number(args, "drop", 0, 1e6, &limits[0]) &&
                    option_number(args, "jump-height", 0, 1e6, &limits[1]) &&
                    option_number(args, "jump-distance", 0, 1e6, &limits[2]);
    wits_area_rules_init(rules);
    rules->drop = (float)limits[0];
    rules->jump_height = (float)limits[1];
    rules->jump_distance = (float)limits[2];
    return is_valid;
}

wits_level* load_path_level(const arguments* args, wits_workers* workers, float radius, const wits_mesh** mesh) {
    wits_area_rules rules;
    if (!option_jumps(args, &rules)) {
        return NULL;
    }
    level_options options;
    bool is_usable = option_level(args, 1, &options);
    options.bake.workers = workers;
    options.bake.progress = show_bake_progress;
    wits_error error;
    wits_level* level = is_usable ? wits_load_level(args->words[0], &options.load, &error) : NULL;
    release_level_options(&options);
    if (!is_usable) {
        return NULL;
    }
    report_level_warnings(level);
    *mesh = level ? wits_level_mesh_for(level, radius, &rules, &error) : NULL;
    if (!*mesh || !build_index_if_asked(args, level, radius, &error)) {
        blame_file(&error, args->words[0]);
        report(&error);
        wits_level_destroy(level);
        return NULL;
    }
    return level;
}
