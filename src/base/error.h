// Filling a caller's wits_error, which may be NULL. Each call returns its status: `return wits_fail(...)`.
#pragma once

#include "base/core.h"

#include <stdarg.h>

WITS_PRINTF(3, 4) wits_status wits_fail(wits_error* error, wits_status status, const char* format, ...);

WITS_PRINTF(4, 5)
wits_status wits_fail_at(wits_error* error, wits_status status, wits_source source, const char* format, ...);

WITS_PRINTF(4, 0)
wits_status wits_fail_with(wits_error* error, wits_status status, wits_source source, const char* format,
                           va_list arguments);

static inline wits_status wits_fail_memory(wits_error* error) {
    wits_fail(error, WITS_NO_MEMORY, "%s", wits_status_text(WITS_NO_MEMORY));
    return WITS_NO_MEMORY;
}

/// Gives an error a file, line and column, unless it already has a position.
void wits_error_place(wits_error* error, wits_source source);
