#include "load/text/text_file.h"

#include "base/error.h"
#include "base/platform/file_read.h"

#include <errno.h>
#include <iconv.h>
#include <stdio.h>
#include <string.h>

static wits_status read_stream(wits_text_file* file, FILE* stream, const wits_allocator* allocator, wits_error* error) {
    wits_buffer buffer = {.allocator = *allocator}; // Its room comes zeroed, which ends the text.
    wits_status status =
        wits_read_to_end(&buffer, stream, file->path, wits_stat_file(file->path).size, WITS_MAX_FILE_BYTES, error);
    file->text = (char*)buffer.bytes.items;
    file->length = (size_t)buffer.bytes.count;
    return status == WITS_TOO_LARGE ? wits_fail_at(error, status, (wits_source){.file = file->path},
                                                   "it is over %d MiB", WITS_MAX_FILE_BYTES >> 20)
                                    : status;
}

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
    iconv_t decoder = iconv_open("UTF-32LE", "UTF-8");
    if ((intptr_t)decoder == -1) {
        return wits_fail(error, WITS_IO, "cannot decode UTF-8: %s", strerror(errno));
    }
    char* next = file->text;
    size_t left = strlen(next);
    for (bool is_full = true; is_full;) {
        char decoded[4096];
        char* out = decoded;
        size_t room = sizeof decoded;
        is_full = iconv(decoder, &next, &left, &out, &room) == (size_t)-1 && errno == E2BIG;
    }
    iconv_close(decoder);
    return require_all_valid(file, (size_t)(next - file->text), error);
}

static wits_status read_and_check(wits_text_file* file, const char* path, const wits_allocator* allocator,
                                  wits_status (*check)(const wits_text_file* file, wits_error* error),
                                  wits_error* error) {
    *file = (wits_text_file){.path = path};
    if (!path) {
        return wits_fail(error, WITS_INVALID, "no file was named");
    }
    FILE* stream = wits_open_to_read(path);
    if (!stream) {
        return wits_fail_at(error, WITS_IO, (wits_source){.file = path}, "cannot open it: %s", strerror(errno));
    }
    wits_status status = read_stream(file, stream, allocator, error);
    fclose(stream);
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

wits_status wits_text_file_read(wits_text_file* file, const char* path, const wits_allocator* allocator,
                                wits_error* error) {
    return read_and_check(file, path, allocator, require_utf8, error);
}

wits_status wits_text_file_read_ascii(wits_text_file* file, const char* path, const wits_allocator* allocator,
                                      wits_error* error) {
    return read_and_check(file, path, allocator, require_no_zero, error);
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
