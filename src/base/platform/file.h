// Files by their UTF-8 paths. On Windows the C library would read a path in the system's code page.
#pragma once

#include "base/core.h"
#include "base/serialize/buffer.h"

#include <stdio.h>

typedef struct wits_file_facts {
    bool exists;
    bool is_regular; // Not a folder, a pipe or a device.
    int mode;
    int64_t size;
} wits_file_facts;

wits_file_facts wits_look_at_file(const char* path);

// As fopen does, in binary.
FILE* wits_open_to_read(const char* path);
FILE* wits_open_to_write(const char* path);

/// Adds to a buffer the rest of the file that was opened at `path`, with room to spare for a byte more. `told_size` is
/// from its facts; a pipe tells none. Past `most` bytes it returns WITS_TOO_LARGE, and leaves that error to the caller.
wits_status wits_read_to_end(wits_buffer* buffer, FILE* file, const char* path, int64_t told_size, int most,
                             wits_error* error);
