// Every file that a loader reads comes through here, from the game's wits_files or, if that is NULL, from the disk.
#pragma once

#include <wits/files.h>

#include "base/serialize/buffer.h"

bool wits_files_has(const wits_files* files, const char* path);

/// Copies up to `room` bytes from the start of a file, and returns how many. 0 if it cannot be read, and for a pipe,
/// whose bytes can be read only once.
size_t wits_files_peek(const wits_files* files, const char* path, void* start, size_t room);

/// Fills an empty buffer, and leaves a zero byte after its end. Refuses a file of more than `most` bytes.
wits_status wits_files_read(const wits_files* files, const char* path, int most, wits_buffer* buffer,
                            wits_error* error);
