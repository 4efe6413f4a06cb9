#include <wits/load_level.h>

#include "base/error.h"
#include "base/options.h"
#include "load/map.h"

#include <string.h>
#include <strings.h>

void wits_load_level_options_fill(wits_load_level_options* options, size_t size) {
    wits_options_give(options, size, &(wits_load_level_options){0}, sizeof(wits_load_level_options));
}

wits_level* wits_load_level(const char* path, const wits_load_level_options* options, wits_error* error) {
    wits_load_level_options given = {0};
    if (wits_options_take(&given, sizeof given, options, "wits_load_level_options", error)) {
        return NULL;
    }
    const char* extension = path ? strrchr(path, '.') : NULL;
    if (extension && strcasecmp(extension, ".map") == 0) {
        return wits_load_map(path, given.level, error);
    }
    wits_fail_at(error, WITS_INVALID, (wits_source){.file = path}, "the name of a level must end in .map");
    return NULL;
}
