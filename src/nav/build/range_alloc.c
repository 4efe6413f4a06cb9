// A sorted free list of ranges, which merges neighbours.
#include "nav/build/range_alloc.h"

#include "base/invariant.h"

#include <limits.h>
#include <string.h>

static void remove_gap(wits_span_allocator* spans, int index) {
    wits_span* gap = &spans->gaps.items[index];
    memmove(gap, gap + 1, (size_t)(--spans->gaps.count - index) * sizeof *gap);
}

bool wits_span_alloc(wits_span_allocator* spans, const wits_allocator* allocator, int count, wits_span* span) {
    WITS_ASSERT(count >= 0);
    // Each gap has a span after it, so this reserves room for every gap that freeing can make.
    if (count > INT_MAX / 2 - spans->end || !WITS_RESERVE(allocator, spans->gaps, spans->taken_count + 2)) {
        return false;
    }
    spans->taken_count += count > 0;
    for (int i = 0; i < spans->gaps.count; i++) {
        wits_span* gap = &spans->gaps.items[i];
        if (gap->count >= count) {
            *span = (wits_span){gap->first, count};
            *gap = (wits_span){gap->first + count, gap->count - count};
            if (gap->count == 0) {
                remove_gap(spans, i);
            }
            return true;
        }
    }
    *span = (wits_span){spans->end, count};
    spans->end += count;
    return true;
}

void wits_span_free(wits_span_allocator* spans, wits_span span) {
    if (span.count == 0) {
        return;
    }
    spans->taken_count--;
    wits_span* gaps = spans->gaps.items;
    int place = 0;
    while (place < spans->gaps.count && gaps[place].first < span.first) {
        place++;
    }
    WITS_ASSERT(place == 0 || wits_span_end(gaps[place - 1]) <= span.first);
    WITS_ASSERT(wits_span_end(span) <= (place < spans->gaps.count ? gaps[place].first : spans->end));
    if (place < spans->gaps.count && gaps[place].first == wits_span_end(span)) {
        span.count += gaps[place].count;
        remove_gap(spans, place);
    }
    if (place > 0 && wits_span_end(gaps[place - 1]) == span.first) {
        span = (wits_span){gaps[place - 1].first, gaps[place - 1].count + span.count};
        remove_gap(spans, --place);
    }
    if (wits_span_end(span) == spans->end) {
        spans->end = span.first;
        return;
    }
    WITS_ASSERT(spans->gaps.count < spans->gaps.capacity);
    memmove(&gaps[place + 1], &gaps[place], (size_t)(spans->gaps.count++ - place) * sizeof *gaps);
    gaps[place] = span;
}
