// Charts from files: tables (.csv, .tsv, .txt), SCXML (.scxml, .xml), and otherwise YAML. Link libwits-load, or for
// YAML alone libwits-yaml.
#ifndef WITS_LOAD_CHART_H
#define WITS_LOAD_CHART_H

#include "chart_builder.h"

/// Reads a file into a builder, to change it or to compile it several times. Names and expressions are checked only
/// when it is compiled, and those errors still point into the file.
WITS_API wits_chart_builder* wits_load_chart_builder(const char* path, const wits_allocator* allocator,
                                                     wits_error* error);

/// The same from the game's own files. With NULL, they are on the disk.
WITS_API wits_chart_builder* wits_load_chart_builder_from(const wits_files* files, const char* path,
                                                          const wits_allocator* allocator, wits_error* error);

/// Reads and compiles a file. `options` may be NULL.
WITS_API wits_chart* wits_load_chart(const char* path, const wits_chart_options* options, wits_error* error);

#endif
