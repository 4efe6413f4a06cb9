// Tables of path queries, to test or time a level with, as `wits path --queries` reads them. Link libwits-load.
#ifndef WITS_LOAD_QUERIES_H
#define WITS_LOAD_QUERIES_H

#include "files.h"

typedef struct wits_path_query {
    wits_vec3 start, goal;
    double length; ///< The file's own answer if it was asked for, and otherwise 0.
} wits_path_query;

typedef struct wits_path_queries {
    const wits_path_query* items;
    int count;
} wits_path_queries;

/// Reads a CSV or TSV file's columns sx, sz, gx and gz, with sy and gy if it has them, and `length` if `needs_lengths`.
/// Rows above the header, empty rows and other columns are ignored. With NULL `files`, the file is on the disk.
WITS_API wits_path_queries* wits_load_path_queries(const wits_files* files, const char* path, bool needs_lengths,
                                                   const wits_allocator* allocator, wits_error* error);
WITS_API void wits_path_queries_destroy(wits_path_queries* queries);

#endif
