// Parses the options that say how a level is read and baked.
#include "common/level_options.h"

#include <wits/load_pack.h>

#include <glib.h>
#include <string.h>

static bool applies(const arguments* args, int file_count, const char* name, bool is_for_models) {
    bool has_owner = !option_text(args, name);
    for (int i = 0; !has_owner && i < file_count; i++) {
        wits_file_format format = wits_file_format_of(NULL, args->words[i]);
        has_owner = is_for_models ? format == WITS_FILE_FORMAT_OBJ || format == WITS_FILE_FORMAT_GLTF
                                  : format == WITS_FILE_FORMAT_TILED;
    }
    if (!has_owner) {
        refuse("--%s is only for %s, and '%s' is not one", name,
               is_for_models ? ".obj files and glTF files" : "Tiled maps", args->words[0]);
    }
    return has_owner;
}

static bool level_options_apply(const arguments* args, int file_count) {
    static const command_option of_baking[] = {BAKE_OPTIONS};
    bool do_apply = applies(args, file_count, "solid", false);
    for (int i = 0; do_apply && i < COUNT_OF(of_baking); i++) {
        do_apply = applies(args, file_count, of_baking[i].name, true);
    }
    return do_apply;
}

static bool option_setting(const arguments* args, const char* name, double low, double high, float* setting) {
    double value = *setting;
    bool is_sound = option_number(args, name, low, high, &value);
    *setting = is_sound ? (float)value : *setting;
    return is_sound;
}

static bool option_up(const arguments* args, wits_up_axis* up) {
    const char* text = option_text(args, "up");
    *up = !text ? WITS_UP_UNSAID : strcmp(text, "z") == 0 ? WITS_UP_Z : WITS_UP_Y;
    return *up != WITS_UP_Y || strcmp(text, "y") == 0 || !refuse("--up takes y or z, not '%s'", text);
}

static bool option_bake(const arguments* args, wits_bake_options* bake) {
    wits_bake_options_init(bake);
    float slope = -1;
    bool is_sound = option_up(args, &bake->up) && option_setting(args, "height", 1e-6, 1e6, &bake->height) &&
                    option_setting(args, "climb", 0, 1e6, &bake->climb) &&
                    option_setting(args, "slope", 0, 90, &slope) &&
                    option_setting(args, "cell", 1e-6, 1e6, &bake->cell_size) &&
                    option_setting(args, "cell-height", 1e-6, 1e6, &bake->cell_height);
    bake->slope = slope < 0 ? bake->slope : slope / 180 * (float)G_PI;
    return is_sound;
}

// A node's name may hold an '=' too.
static bool read_node_area(const char* text, wits_node_area* area) {
    const char* equals = strrchr(text, '=');
    char* end = NULL;
    gint64 number = equals ? g_ascii_strtoll(equals + 1, &end, 10) : -1;
    double cost = end && end > equals + 1 && *end == ',' ? g_ascii_strtod(end + 1, &end) : 0;
    if (!end || *end || equals == text || number < 0 || number >= WITS_MAX_AREAS || !(cost >= 0.001 && cost <= 1000)) {
        return !refuse("--area takes a name, a number from 0 to %d and a cost from 0.001 to 1000, as in 'Mud*=1,4', "
                       "not '%s'",
                       WITS_MAX_AREAS - 1, text);
    }
    *area = (wits_node_area){g_strndup(text, (size_t)(equals - text)), (int)number, (float)cost};
    return true;
}

static bool option_nodes(const arguments* args, level_options* options) {
    wits_load_level_options* load = &options->load;
    const char* const* texts = option_list(args, "ignore", &load->ignore_count);
    memcpy(options->ignored, texts, (size_t)MIN(load->ignore_count, WITS_MAX_NODE_PATTERNS) * sizeof *texts);
    int count = 0;
    texts = option_list(args, "area", &count);
    bool is_sound = MAX(count, load->ignore_count) <= WITS_MAX_NODE_PATTERNS ||
                    !refuse("--ignore and --area can each be given up to %d times", WITS_MAX_NODE_PATTERNS);
    for (int i = 0; is_sound && i < count; i++) {
        is_sound = read_node_area(texts[i], &options->areas[i]);
        load->area_count += is_sound;
    }
    return is_sound;
}

bool option_level(const arguments* args, int file_count, level_options* options) {
    wits_load_level_options* load = &options->load;
    wits_load_level_options_init(load);
    load->bake = &options->bake;
    load->ignore = options->ignored;
    load->areas = options->areas;
    bool is_sound = level_options_apply(args, file_count) && option_bake(args, &options->bake) &&
                    option_setting(args, "scale", 1e-6, 1e6, &load->scale) && option_nodes(args, options);
    load->solid = option_list(args, "solid", &load->solid_count);
    return is_sound;
}

void release_level_options(level_options* options) {
    for (int i = 0; i < options->load.area_count; i++) {
        g_free((char*)options->areas[i].nodes);
    }
}
