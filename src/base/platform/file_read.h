// Reads a whole file or pipe into a buffer, up to a size limit.
#pragma once

#include "base/platform/file.h"
#include "base/serialize/buffer.h"

/// Appends the rest of an open file to a buffer, and leaves room for one more byte. `path` is for messages, and
/// `known_size` is 0 for a pipe. Past `most` bytes it returns WITS_TOO_LARGE, and the caller writes the message.
wits_status wits_read_to_end(wits_buffer* buffer, FILE* file, const char* path, int64_t known_size, int most,
                             wits_error* error);
