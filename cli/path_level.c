#include "path_level.h"

#include <wits/load_level.h>

#include "base/error.h"
#include "base/maths.h"
#include "load/level.h"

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
    if (!*mesh) {
        wits_error_place(&error, (wits_source){.file = given->words[0]});
        report(&error);
        wits_level_destroy(level);
        return NULL;
    }
    return level;
}
