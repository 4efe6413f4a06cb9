// A tab-separated file of path queries, for `wits path`, the benchmark and the tests.
#pragma once

#include "base/memory.h"

typedef struct wits_query {
    wits_vec3 start, goal;
    double length; // The file's own answer, if it was asked for.
} wits_query;

typedef WITS_ARRAY(wits_query) wits_queries;

/// Reads the columns sx, sz, gx and gz, and sy and gy if they are there, and `length` if it `has_lengths`. Rows above
/// the header, empty rows and other columns are ignored. On success, release the queries' `items`.
wits_status wits_load_queries(const char* path, bool has_lengths, const wits_allocator* allocator,
                              wits_queries* queries, wits_error* error);
