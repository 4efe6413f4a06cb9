// The public level loader, which picks a reader by the file's extension.
#include "load/level/level.h"

#include "base/error.h"
#include "base/options.h"
#include "load/level/map.h"
#include "load/optional_formats.h"
#include "load/pack_file.h"
#include "nav/level/import.h"

#include <string.h>
#include <strings.h>

void wits_load_level_options_fill(wits_load_level_options* options, size_t size) {
    wits_options_give(options, size, &(wits_load_level_options){.scale = 1}, sizeof(wits_load_level_options));
}

wits_level_format wits_format_of_level(const char* path) {
    static const struct {
        const char* extension;
        wits_level_format format;
    } formats[] = {{".map", WITS_FORMAT_MAP},   {".obj", WITS_FORMAT_OBJ},   {".gltf", WITS_FORMAT_GLTF},
                   {".glb", WITS_FORMAT_GLTF},  {".tmx", WITS_FORMAT_TILED}, {".tmj", WITS_FORMAT_TILED},
                   {".json", WITS_FORMAT_TILED}};
    const char* dot = path ? strrchr(path, '.') : NULL;
    for (int i = 0; dot && i < WITS_COUNT_OF(formats); i++) {
        if (strcasecmp(dot, formats[i].extension) == 0) {
            return formats[i].format;
        }
    }
    return WITS_FORMAT_UNKNOWN;
}

static wits_level* read_level_file(const char* path, const wits_load_level_options* options, wits_error* error) {
    if (wits_is_pack(options->files, path)) {
        return wits_load_packed_level(options->files, path, options->level, error);
    }
    wits_level_format format = wits_format_of_level(path);
    if (format == WITS_FORMAT_MAP) {
        return wits_load_map(options->files, path, options->level, error);
    }
    if (format != WITS_FORMAT_UNKNOWN) {
        const wits_optional_formats* optional = wits_optional_formats_for(path, error);
        return optional
                   ? (format == WITS_FORMAT_TILED ? optional->load_tiled : optional->load_model)(path, options, error)
                   : NULL;
    }
    const char* dot = path ? strrchr(path, '.') : NULL;
    bool is_tileset = dot && (strcasecmp(dot, ".tsx") == 0 || strcasecmp(dot, ".tsj") == 0);
    wits_fail(error, WITS_INVALID, "%sthe name of a level must end in .map, .obj, .gltf, .glb, .tmx, .tmj or .json",
              is_tileset ? "this is a Tiled tileset, not a map; " : "");
    return NULL;
}

wits_level* wits_load_level(const char* path, const wits_load_level_options* options, wits_error* error) {
    wits_load_level_options given = {0};
    if (wits_options_take(&given, sizeof given, options, "wits_load_level_options", error)) {
        return NULL;
    }
    given.size = sizeof given;
    wits_level* level = read_level_file(path, &given, error);
    if (!level) {
        wits_error_place(error, (wits_source){.file = path});
    } else {
        wits_level_place_warnings(level, path);
    }
    return level;
}
