// The system's file calls, with UTF-8 paths. On Windows the C library would read a path in the system's code page.
//
// A call that fails sets errno.
#pragma once

#include "base/core.h"

#include <stdio.h>

#define WITS_LONGEST_PATH 4096

typedef struct wits_file_info {
    bool exists;
    bool is_regular; // Not a folder, a pipe or a device.
    int mode;
    int64_t size;
} wits_file_info;

wits_file_info wits_stat_file(const char* path);

// As fopen does, in binary.
FILE* wits_open_to_read(const char* path);
FILE* wits_open_to_write(const char* path);

/// Reads `size` bytes at an offset, or fails. Threads may share the file.
bool wits_read_at(FILE* file, uint64_t offset, void* bytes, size_t size);

/// Creates a file for writing, which wits_remove_if_abandoned spares while it is open. EEXIST if the path is taken.
FILE* wits_create_exclusive(const char* path, int mode);

/// Removes a file that wits_create_exclusive made, unless a program still has it open.
void wits_remove_if_abandoned(const char* path);

/// Waits until a flushed file is on the disk.
bool wits_sync_file(FILE* file);

/// Moves the open file at `temp` over `path`. It closes the file whether or not that succeeds.
bool wits_rename_and_close(FILE* file, const char* temp, const char* path);

/// Returns `resolved`, filled with the path that symbolic links lead to, or else `path` itself. `resolved`
/// has room for WITS_LONGEST_PATH bytes.
const char* wits_resolve_links(const char* path, char* resolved);

/// Fails with WITS_IO and "cannot VERB it", followed by errno's text.
wits_status wits_fail_file(wits_error* error, const char* path, const char* verb);
