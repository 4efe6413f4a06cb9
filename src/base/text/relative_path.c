// Resolves a path that one file gives to another.
#include "base/text/relative_path.h"

#include "base/error.h"

#include <stdio.h>
#include <string.h>

wits_status wits_error_at_reference(wits_error* error, wits_source reference) {
    wits_error cause = *error;
    return cause.line || !cause.file[0]
               ? cause.status
               : wits_fail_at(error, cause.status, reference, "%s: %s", cause.file, cause.message);
}

char* wits_path_concat(const wits_allocator* allocator, const char* start, int length, const char* name) {
    size_t size = (size_t)length + strlen(name) + 1;
    char* path = WITS_NEW(allocator, char, size);
    if (path) {
        snprintf(path, size, "%.*s%s", length, start, name);
    }
    return path;
}

char* wits_path_beside(const wits_allocator* allocator, const char* from, const char* name) {
    const char* slash = strrchr(from, '/');
    return wits_path_concat(allocator, from, slash && name[0] != '/' ? (int)(slash + 1 - from) : 0, name);
}
