// Bytes that Wits writes, such as a save, and a crash-safe way to store them in a file.
#ifndef WITS_BUFFER_H
#define WITS_BUFFER_H

#include "base.h"

/// A call that writes to a buffer replaces its contents and reuses its memory. After a failure the buffer is empty.
typedef struct wits_buffer wits_buffer;

/// The largest size of a buffer, in bytes.
#define WITS_MAX_BUFFER_SIZE 2000000000

WITS_API wits_buffer* wits_buffer_create(const wits_allocator* allocator, wits_error* error);
WITS_API void wits_buffer_destroy(wits_buffer* buffer);

/// Valid until the buffer is next written.
WITS_API const void* wits_buffer_bytes(const wits_buffer* buffer);
WITS_API size_t wits_buffer_size(const wits_buffer* buffer);

/// Copies the game's own bytes, such as for wits_buffer_write_file.
WITS_API wits_status wits_buffer_assign(wits_buffer* buffer, const void* bytes, size_t size, wits_error* error);

/// Reads any file. A pipe or a device may give at most 400,000,000 bytes.
WITS_API wits_status wits_buffer_read_file(wits_buffer* buffer, const char* path, wits_error* error);

typedef enum wits_file_type {
    WITS_SAVE_FILE = 0,
    WITS_RECORDING_FILE = 1,
    WITS_PACK_FILE = 2,
} wits_file_type;

/// The same for a file that must be of one type. Any other is refused by its first bytes, however large it is.
WITS_API wits_status wits_buffer_read_as(wits_buffer* buffer, const char* path, wits_file_type type, wits_error* error);

/// Replaces a file atomically: writes a new file beside the old one, flushes it to the disk, and then renames it. A
/// crash or a full disk leaves the old file intact. So does a save that failed, since an empty buffer is refused.
///
/// The temporary file is named PATH.N.part. Any such files that a killed program left behind are removed.
WITS_API wits_status wits_buffer_write_file(const wits_buffer* buffer, const char* path, wits_error* error);

#endif
