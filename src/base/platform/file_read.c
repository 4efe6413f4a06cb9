// Reads a whole file or pipe into a buffer, up to a size limit.
#include "base/platform/file_read.h"

#include "base/error.h"
#include "base/serialize/serializer.h"

enum {
    READ_SIZE = 1 << 16,
    // A pipe has no known size, so this much is held before an endless one is refused. A save of a million agents fits.
    MOST_PIPED_BYTES = 400000000,
};

wits_status wits_read_to_end(wits_buffer* buffer, FILE* file, const char* path, int64_t known_size, int most,
                             wits_error* error) {
    int64_t size = known_size;
    while (size <= most && !feof(file)) {
        if (!WITS_RESERVE(&buffer->allocator, buffer->bytes, size + READ_SIZE)) {
            return wits_fail_memory(error);
        }
        buffer->bytes.count += (int)fread(buffer->bytes.items + buffer->bytes.count, 1, READ_SIZE, file);
        if (ferror(file)) {
            return wits_fail_file(error, path, "read");
        }
        size = buffer->bytes.count > size ? buffer->bytes.count : size;
    }
    return size > most ? WITS_TOO_LARGE : WITS_OK;
}

static wits_status read_magic(wits_buffer* buffer, FILE* file, const char* path, const wits_format* format,
                              wits_error* error) {
    if (!WITS_RESERVE(&buffer->allocator, buffer->bytes, WITS_MAGIC_SIZE)) {
        return wits_fail_memory(error);
    }
    buffer->bytes.count = (int)fread(buffer->bytes.items, 1, WITS_MAGIC_SIZE, file);
    return ferror(file) ? wits_fail_file(error, path, "read")
                        : wits_require_magic(buffer->bytes.items, (size_t)buffer->bytes.count, format,
                                             (wits_source){.file = path}, error);
}

// `format` may be NULL, for any file.
static wits_status read_buffer(wits_buffer* buffer, const char* path, const wits_format* format, wits_error* error) {
    if (!buffer || !path) {
        return wits_fail(error, WITS_INVALID, "reading needs a buffer and a path");
    }
    buffer->bytes.count = 0;
    buffer->is_snapshot = false;
    FILE* file = wits_open_to_read(path);
    if (!file) {
        return wits_fail_file(error, path, "read");
    }
    wits_file_info info = wits_stat_file(path);
    int most = info.is_regular ? WITS_MAX_BUFFER_SIZE : MOST_PIPED_BYTES;
    wits_status status = format ? read_magic(buffer, file, path, format, error) : WITS_OK;
    status = status ? status : wits_read_to_end(buffer, file, path, info.size, most, error);
    if (status == WITS_TOO_LARGE) {
        wits_fail_at(error, status, (wits_source){.file = path}, "it is over %d bytes%s", most,
                     info.is_regular ? "" : ", the most from a pipe; put it in a file");
    }
    buffer->bytes.count = status ? 0 : buffer->bytes.count;
    fclose(file);
    return status;
}

wits_status wits_buffer_read_file(wits_buffer* buffer, const char* path, wits_error* error) {
    return read_buffer(buffer, path, NULL, error);
}

wits_status wits_buffer_read_as(wits_buffer* buffer, const char* path, wits_file_type type, wits_error* error) {
    return (unsigned)type <= WITS_PACK_FILE ? read_buffer(buffer, path, &wits_formats[type], error)
                                            : wits_fail(error, WITS_INVALID, "%d is not a wits_file_type", (int)type);
}
