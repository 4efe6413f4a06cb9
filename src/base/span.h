// A range of indexes in an array.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef struct wits_span {
    int first, count;
} wits_span;

static inline int wits_span_end(wits_span span) {
    return span.first + span.count;
}

static inline bool wits_span_holds(wits_span span, int place) {
    return (unsigned)(place - span.first) < (unsigned)span.count;
}

/// The first index from `first` up to `end` whose byte has any of these flags, or -1. It skips eight at a time.
static inline int wits_next_flagged(const uint8_t* bytes, int first, int end, uint8_t flags) {
    for (uint64_t eight = 0; first + 8 <= end; first += 8) {
        memcpy(&eight, bytes + first, sizeof eight);
        if (eight & flags * UINT64_C(0x0101010101010101)) {
            break;
        }
    }
    while (first < end && !(bytes[first] & flags)) {
        first++;
    }
    return first < end ? first : -1;
}
