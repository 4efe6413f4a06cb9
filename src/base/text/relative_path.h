// One file that names another.
#pragma once

#include "base/memory.h"

/// After a file that another names has failed to load. A fault with no line of its own is moved to that reference.
wits_status wits_error_at_reference(wits_error* error, wits_source reference);

/// The path of `name` as the file at `from` means it, or NULL if there is no memory. Release it.
char* wits_path_beside(const wits_allocator* allocator, const char* from, const char* name);

/// The same for a path that opens with `length` bytes of `start`.
char* wits_path_concat(const wits_allocator* allocator, const char* start, int length, const char* name);
