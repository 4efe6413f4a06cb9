// Reads a file, strips its byte-order mark and validates it as UTF-8.
#include "load/text/text_file.h"

#include "base/error.h"
#include "load/files.h"

#include <string.h>
#include <utf8proc.h>

// `valid` is the length of what is good, from the start.
static wits_status require_all_valid(const wits_text_file* file, size_t valid, wits_error* error) {
    return valid == file->length
               ? WITS_OK
               : wits_fail_at(error, WITS_INVALID, wits_text_file_source(file, valid),
                              "this is not UTF-8 text; save the file again with the encoding set to UTF-8");
}

static wits_status require_no_zero(const wits_text_file* file, wits_error* error) {
    return require_all_valid(file, strlen(file->text), error);
}

static wits_status require_utf8(const wits_text_file* file, wits_error* error) {
    const uint8_t* text = (const uint8_t*)file->text;
    size_t valid = 0;
    for (utf8proc_ssize_t step = 1; step > 0 && text[valid]; valid += step > 0 ? (size_t)step : 0) {
        step = text[valid] < 0x80
                   ? 1
                   : utf8proc_iterate(text + valid, (utf8proc_ssize_t)(file->length - valid), &(int32_t){0});
    }
    return require_all_valid(file, valid, error);
}

static wits_status read_and_check(wits_text_file* file, const wits_files* files, const char* path,
                                  const wits_allocator* allocator,
                                  wits_status (*check)(const wits_text_file* file, wits_error* error),
                                  wits_error* error) {
    *file = (wits_text_file){.path = path};
    if (!path) {
        return wits_fail(error, WITS_INVALID, "no file was named");
    }
    wits_buffer buffer = {.allocator = *allocator};
    wits_status status = wits_files_read(files, path, WITS_MAX_FILE_BYTES, &buffer, error);
    file->text = (char*)buffer.bytes.items;
    file->length = (size_t)buffer.bytes.count;
    if (!status && file->length >= 3 && memcmp(file->text, WITS_BYTE_ORDER_MARK, 3) == 0) {
        file->length -= 3;
        memmove(file->text, file->text + 3, file->length + 1);
    }
    status = status ? status : check(file, error);
    if (status) {
        wits_release(allocator, file->text);
        *file = (wits_text_file){.path = path};
    }
    return status;
}

wits_status wits_text_file_read(wits_text_file* file, const wits_files* files, const char* path,
                                const wits_allocator* allocator, wits_error* error) {
    return read_and_check(file, files, path, allocator, require_utf8, error);
}

wits_status wits_text_file_read_ascii(wits_text_file* file, const wits_files* files, const char* path,
                                      const wits_allocator* allocator, wits_error* error) {
    return read_and_check(file, files, path, allocator, require_no_zero, error);
}

wits_source wits_source_after(wits_source source, const char* text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        if (text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n')) {
            source.line++;
            source.column = 1;
        } else if (((unsigned char)text[i] & 0xC0) != 0x80) {
            source.column++;
        }
    }
    return source;
}

wits_source wits_text_file_source(const wits_text_file* file, size_t offset) {
    return wits_source_after((wits_source){file->path, 1, 1}, file->text,
                             offset < file->length ? offset : file->length);
}
