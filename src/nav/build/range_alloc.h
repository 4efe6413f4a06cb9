// A first-fit allocator for ranges of indexes in an array.
#pragma once

#include "base/memory.h"
#include "base/span.h"

/// Empty when zeroed.
typedef struct wits_span_allocator {
    WITS_ARRAY(wits_span) gaps; // The free ranges: sorted, and never adjacent.
    int end;                    // No index from here on is allocated, so an array this long will do.
    int taken_count;            // Of spans.
} wits_span_allocator;

/// False if there is no memory.
bool wits_span_alloc(wits_span_allocator* spans, const wits_allocator* allocator, int count, wits_span* span);

/// Never fails.
void wits_span_free(wits_span_allocator* spans, wits_span span);
