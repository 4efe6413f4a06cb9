// Sets of the times that running timers have left, as difference bounds (Dill 1989; Berthomieu and Menasche 1983).
//
// Timers are numbered from 1, and number 0 stands for no time at all. Bound (i, j) is the most by which timer i can
// have more left than timer j. Every bound is as tight as the others allow, so zones compare bound by bound.
#pragma once

#include "base/core.h"

#define WITS_MOST_RUNNING 24

typedef struct wits_zone {
    int size; // One more than its timers.
    wits_time bounds[(WITS_MOST_RUNNING + 1) * (WITS_MOST_RUNNING + 1)];
} wits_zone;

/// Where a timer that runs after a move comes from.
typedef struct wits_timer_origin {
    int earlier;         // Its number before the move, or 0 if the move started it.
    wits_time low, high; // If it was started, the times that it can have been given.
} wits_timer_origin;

static inline wits_time wits_zone_bound(const wits_zone* zone, int i, int j) {
    return zone->bounds[i * zone->size + j];
}

void wits_zone_load(wits_zone* zone, int size, const wits_time* bounds);

/// Adds every point that waiting leads to while each timer has at least `least` left.
void wits_zone_wait(wits_zone* zone, wits_time least);

/// Keeps the points at which timer i has at most `bound` more left than timer j. False if there are none.
bool wits_zone_limit(wits_zone* zone, int i, int j, wits_time bound);

/// The zone straight after a move.
void wits_zone_follow(const wits_zone* before, const wits_timer_origin* origins, int count, wits_zone* after);

/// Whether all of a zone lies within another of the same size.
bool wits_zone_is_within(const wits_zone* zone, const wits_time* other_bounds);

/// Lets every timer have any time left.
void wits_zone_forget(wits_zone* zone);
