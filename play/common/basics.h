// What the games ask of the C library, and stb_ds's growing arrays and hash maps. Both are in the browser too.
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define typeof __typeof__ // stb_ds wants GNU C.
#include <stb_ds.h>

#ifndef MIN // GLib has the same three.
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(value, low, high) MIN(MAX(value, low), high)
#endif

/// How many items an stb_ds array has.
#define LENGTH_OF(array) ((int)arrlen(array))

/// Drops the items of one from a place on, if it has any, and keeps their room.
#define CUT_TO(array, count) \
    ((count) < LENGTH_OF(array) ? (void)(stbds_header(array)->length = (size_t)(count)) : (void)0)

/// The part of a path after its last slash.
static inline const char* base_name(const char* path) {
    const char* slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

// These end the program if there is no memory. Release what they give with free.

#define NEW(type, count) ((type*)zeroed((size_t)(count), sizeof(type)))
__attribute__((returns_nonnull, malloc)) void* zeroed(size_t count, size_t size);

__attribute__((returns_nonnull, format(printf, 1, 2))) char* text_of(const char* format, ...);
__attribute__((returns_nonnull, format(printf, 1, 0))) char* text_of_list(const char* format, va_list values);

static inline void free_pointed_at(void* pointer) {
    free(*(void**)pointer);
}

/// For a variable that is freed at the end of its block.
#define SCOPED __attribute__((cleanup(free_pointed_at)))
