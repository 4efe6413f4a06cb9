// The one place where a file's bytes become text.
#pragma once

#include <wits/files.h>

#include "base/text/relative_path.h"

#define WITS_MAX_FILE_BYTES (256 << 20)
#define WITS_BYTE_ORDER_MARK "\xEF\xBB\xBF"

typedef struct wits_text_file {
    const char* path; // Borrowed.
    char* text;       // UTF-8 with no byte-order mark and no NUL but the one that ends it. Release it.
    size_t length;
} wits_text_file;

wits_status wits_text_file_read(wits_text_file* file, const wits_files* files, const char* path,
                                const wits_allocator* allocator, wits_error* error);

/// For a format in which only ASCII has a meaning. The other bytes may be in any encoding, and must not be shown.
wits_status wits_text_file_read_ascii(wits_text_file* file, const wits_files* files, const char* path,
                                      const wits_allocator* allocator, wits_error* error);

/// The line and column after `length` bytes of a text that starts at `source`.
wits_source wits_source_after(wits_source source, const char* text, size_t length);

/// The line and column of a byte of the text.
wits_source wits_text_file_source(const wits_text_file* file, size_t offset);
