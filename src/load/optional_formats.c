// The one file that is compiled differently for libwits-load and for libwits-yaml.
#include "load/optional_formats.h"

#include "base/error.h"
#include "load/chart/chart_files.h"
#include "load/level/model.h"
#include "load/tiled/tiled.h"

const wits_optional_formats* wits_optional_formats_for(const char* path, wits_error* error) {
#ifdef WITS_YAML_ONLY
    wits_fail_at(error, WITS_INVALID, (wits_source){.file = path},
                 "libwits-yaml reads only YAML, .map files and packs; link libwits-load, or put this file in a pack");
    return NULL;
#else
    static const wits_optional_formats formats = {wits_read_chart_table, wits_read_chart_scxml, wits_load_model,
                                                  wits_load_tiled};
    (void)path, (void)error;
    return &formats;
#endif
}
