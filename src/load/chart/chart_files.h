// The readers of each kind of chart file. Each returns a builder, or NULL with the error.
#pragma once

#include <wits/chart_builder.h>

/// The files that are being read because each includes the next, from the innermost out.
typedef struct wits_include_chain {
    const wits_files* files;
    const char* path;
    const struct wits_include_chain* outer;
} wits_include_chain;

/// Picks the reader by the end of the file's name.
wits_chart_builder* wits_read_chart_file(const wits_include_chain* chain, const wits_allocator* allocator,
                                         wits_error* error);

wits_chart_builder* wits_read_chart_yaml(const wits_include_chain* chain, const wits_allocator* allocator,
                                         wits_error* error);
wits_chart_builder* wits_read_chart_table(const wits_files* files, const char* path, const wits_allocator* allocator,
                                          wits_error* error);
wits_chart_builder* wits_read_chart_scxml(const wits_files* files, const char* path, const wits_allocator* allocator,
                                          wits_error* error);

/// A builder named as its file is, less the folder and the extension. NULL if there is no memory.
wits_chart_builder* wits_builder_named_after(const char* path, const wits_allocator* allocator);
