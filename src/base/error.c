// Error messages, status texts and the library's version.
#include "base/error.h"

#include <stdio.h>
#include <string.h>

const char* wits_status_text(wits_status status) {
    switch (status) {
    case WITS_OK: return "done";
    case WITS_INVALID: return "invalid input";
    case WITS_NO_MEMORY: return "out of memory";
    case WITS_STALE_ID: return "null or stale id";
    case WITS_TOO_LARGE: return "past a limit";
    case WITS_IO: return "refused by the system";
    case WITS_FAILED: return "failed while running";
    case WITS_CANCELLED: return "cancelled";
    }
    return "unknown status";
}

// A message that fills its buffer may end inside a character.
static void end_with_dots(char* text, size_t size) {
    size_t end = size - sizeof "...";
    while (end > 0 && ((unsigned char)text[end] & 0xC0) == 0x80) {
        end--;
    }
    memcpy(text + end, "...", sizeof "...");
}

static void set_place(wits_error* error, wits_source source) {
    error->line = source.line;
    error->column = source.column;
    if (snprintf(error->file, sizeof error->file, "%s", source.file ? source.file : "") >= (int)sizeof error->file) {
        end_with_dots(error->file, sizeof error->file);
    }
}

wits_status wits_fail_with(wits_error* error, wits_status status, wits_source source, const char* format,
                           va_list arguments) {
    if (error) {
        error->status = status;
        set_place(error, source);
        // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): every caller has started the list
        if (vsnprintf(error->message, sizeof error->message, format, arguments) >= (int)sizeof error->message) {
            end_with_dots(error->message, sizeof error->message);
        }
    }
    return status;
}

wits_status wits_fail_at(wits_error* error, wits_status status, wits_source source, const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    wits_fail_with(error, status, source, format, arguments);
    va_end(arguments);
    return status;
}

wits_status wits_fail(wits_error* error, wits_status status, const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    wits_fail_with(error, status, (wits_source){0}, format, arguments);
    va_end(arguments);
    return status;
}

void wits_error_place(wits_error* error, wits_source source) {
    if (error && error->line == 0 && !error->file[0]) {
        set_place(error, source);
    }
}

const char* wits_version(void) {
    return WITS_VERSION;
}
