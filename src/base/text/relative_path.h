// Resolves a path that one file gives to another, as in an include.
#pragma once

#include "base/memory.h"

/// Call it when a referenced file has failed to load. An error with no line of its own is moved to the reference.
wits_status wits_error_at_reference(wits_error* error, wits_source reference);

/// `name` resolved against the folder of the file `from`, or NULL if there is no memory. The caller releases it.
char* wits_path_beside(const wits_allocator* allocator, const char* from, const char* name);

/// The first `length` bytes of `start`, followed by `name`. It is allocated in the same way.
char* wits_path_concat(const wits_allocator* allocator, const char* start, int length, const char* name);
