// The formats that libwits-load reads and libwits-yaml leaves out. The shared code reaches them only through this
// table.
#pragma once

#include <wits/chart_builder.h>
#include <wits/load_level.h>

typedef wits_chart_builder* wits_chart_reader(const wits_files* files, const char* path,
                                              const wits_allocator* allocator, wits_error* error);
typedef wits_level* wits_level_reader(const char* path, const wits_load_level_options* options, wits_error* error);

typedef struct wits_optional_formats {
    wits_chart_reader *read_table, *read_scxml;
    wits_level_reader *load_model, *load_tiled;
} wits_optional_formats;

/// In libwits-yaml it returns NULL, with an error that says why the file at `path` cannot be read.
const wits_optional_formats* wits_optional_formats_for(const char* path, wits_error* error);
