#include <wits/load_level.h>

#include "base/error.h"
#include "load/map.h"

#include <string.h>
#include <strings.h>

wits_level* wits_load_level(const char* path, const wits_level_options* options, wits_error* error) {
    const char* extension = path ? strrchr(path, '.') : NULL;
    if (extension && strcasecmp(extension, ".map") == 0) {
        return wits_load_map(path, options, error);
    }
    wits_fail_at(error, WITS_INVALID, (wits_source){.file = path}, "the name of a level must end in .map");
    return NULL;
}
