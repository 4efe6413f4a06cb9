// A range of indexes in an array.
#pragma once

#include <stdbool.h>

typedef struct wits_span {
    int first, count;
} wits_span;

static inline int wits_span_end(wits_span span) {
    return span.first + span.count;
}

static inline bool wits_span_holds(wits_span span, int place) {
    return (unsigned)(place - span.first) < (unsigned)span.count;
}
