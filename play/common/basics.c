#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for vasprintf
#include "common/basics.h"

#include <stdio.h>

static void* or_give_up(void* memory) {
    if (!memory) {
        fputs("wits: error: out of memory\n", stderr);
        exit(2);
    }
    return memory;
}

void* zeroed(size_t count, size_t size) {
    return or_give_up(calloc(MAX(count, 1), size));
}

char* text_of_list(const char* format, va_list values) {
    char* text = NULL;
    return or_give_up(vasprintf(&text, format, values) < 0 ? NULL : text);
}

char* text_of(const char* format, ...) {
    va_list values;
    va_start(values, format);
    char* text = text_of_list(format, values);
    va_end(values);
    return text;
}
