// Zones: sets of the times that running timers have left, as difference bound matrices (Dill 1989; Berthomieu and
// Menasche 1983).
//
// Timers are numbered from 1, and number 0 stands for the constant zero. Bound (i, j) is the most by which the time
// left on timer i can exceed that on timer j. Zones are canonical, with every bound as tight as the others allow, so
// they can be compared bound by bound.
#pragma once

#include "base/core.h"

#define WITS_MAX_ZONE_TIMERS 24

typedef struct wits_zone {
    int size; // One more than its timers.
    wits_time bounds[(WITS_MAX_ZONE_TIMERS + 1) * (WITS_MAX_ZONE_TIMERS + 1)];
} wits_zone;

/// How a timer that is running after a move relates to the timers before the move.
typedef struct wits_timer_origin {
    int earlier;         // Its number before the move, or 0 if the move started it.
    wits_time low, high; // If the move started it, the range of its possible durations.
} wits_timer_origin;

static inline wits_time wits_zone_bound(const wits_zone* zone, int i, int j) {
    return zone->bounds[i * zone->size + j];
}

void wits_zone_load(wits_zone* zone, int size, const wits_time* bounds);

/// Delay: adds every point that waiting leads to while each timer has at least `least` left.
void wits_zone_wait(wits_zone* zone, wits_time least);

/// Intersection: keeps the points at which timer i has at most `bound` more left than timer j. False if none remain.
bool wits_zone_limit(wits_zone* zone, int i, int j, wits_time bound);

/// The zone straight after a move.
void wits_zone_follow(const wits_zone* before, const wits_timer_origin* origins, int count, wits_zone* after);

/// Whether all of a zone lies within another of the same size.
bool wits_zone_is_within(const wits_zone* zone, const wits_time* other_bounds);

/// Lets every timer have any time left.
void wits_zone_unconstrain(wits_zone* zone);
