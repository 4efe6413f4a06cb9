// Warnings: input that loaded, but may not be what its author meant. A chart or level keeps them for the game to show.
#pragma once

#include "base/memory.h"

#define WITS_MAX_WARNINGS 16

/// Empty when zeroed.
typedef WITS_ARRAY(wits_error) wits_warnings;

// Past WITS_MAX_WARNINGS, warnings are dropped. Both calls are false only if there is no memory.

WITS_PRINTF(4, 5)
bool wits_warn(wits_warnings* warnings, const wits_allocator* allocator, wits_source source, const char* format, ...);

bool wits_warnings_append(wits_warnings* warnings, const wits_allocator* allocator, const wits_warnings* more);

/// NULL past the last.
static inline const wits_error* wits_warning_at(const wits_warnings* warnings, int number) {
    return number >= 0 && number < warnings->count ? &warnings->items[number] : NULL;
}
