#include "path_level.h"

#include <wits/load_level.h>

#include "base/error.h"
#include "base/maths.h"
#include "load/level.h"

#include <stdio.h>

// A file of no known format is left for the loader to refuse.
static bool applies(const arguments* given, const char* name, wits_level_format owner) {
    wits_level_format format = wits_format_of_level(given->words[0]);
    if (option_text(given, name) && format && format != owner) {
        refuse("--%s is only for %s, and '%s' is not one", name, owner == WITS_FORMAT_OBJ ? ".obj files" : "Tiled maps",
               given->words[0]);
        return false;
    }
    return true;
}

static bool option_setting(const arguments* given, const char* name, double low, double high, float* setting) {
    double value = *setting;
    bool is_sound = applies(given, name, WITS_FORMAT_OBJ) && option_number(given, name, low, high, &value);
    *setting = is_sound ? (float)value : *setting;
    return is_sound;
}

static bool option_bake(const arguments* given, wits_bake_options* bake) {
    wits_bake_options_init(bake);
    float slope = -1;
    bool is_sound = option_setting(given, "height", 1e-6, 1e6, &bake->height) &&
                    option_setting(given, "climb", 0, 1e6, &bake->climb) &&
                    option_setting(given, "slope", 0, 90, &slope) &&
                    option_setting(given, "cell", 1e-6, 1e6, &bake->cell_size) &&
                    option_setting(given, "cell-height", 1e-6, 1e6, &bake->cell_height);
    bake->slope = slope < 0 ? bake->slope : slope / 180 * WITS_PI;
    return is_sound;
}

// A level that is too large for an index still has its paths.
static bool give_index(const arguments* given, wits_level* level, float radius, wits_error* error) {
    wits_status status = option_text(given, "index") ? wits_level_build_index(level, radius, error) : WITS_OK;
    if (status == WITS_TOO_LARGE) {
        fprintf(stderr, "%s: warning: %s; paths are found without one\n", given->words[0], error->message);
    }
    return status == WITS_OK || status == WITS_TOO_LARGE;
}

wits_level* load_path_level(const arguments* given, float radius, const wits_mesh** mesh) {
    wits_bake_options bake;
    if (!applies(given, "solid", WITS_FORMAT_TILED) || !option_bake(given, &bake)) {
        return NULL;
    }
    wits_load_level_options options;
    wits_load_level_options_init(&options);
    options.bake = &bake;
    options.solid = option_list(given, "solid", &options.solid_count);
    wits_error error;
    wits_level* level = wits_load_level(given->words[0], &options, &error);
    *mesh = level ? wits_level_mesh(level, radius, &error) : NULL;
    if (!*mesh || !give_index(given, level, radius, &error)) {
        wits_error_place(&error, (wits_source){.file = given->words[0]});
        report(&error);
        wits_level_destroy(level);
        return NULL;
    }
    return level;
}
