// Directions in 16 bits. Rounding keeps their order, so a direction whose bearing is strictly inside an arc is inside
// the wedge that the arc was made from, and one whose bearing is outside the arc is outside the wedge.
#pragma once

#include "geom/lattice.h"

/// Rises anticlockwise from x, though not evenly, and wraps after a whole turn.
typedef uint16_t wits_bearing;

/// The bearings from `first` to `first + span`, both included. It is at most half a turn.
typedef struct wits_arc {
    wits_bearing first;
    uint16_t span;
} wits_arc;

/// `direction` is not zero.
static inline wits_bearing wits_bearing_of(wits_offset direction) {
    double fraction = direction.x / (fabs(direction.x) + fabs(direction.z));
    return (wits_bearing)(int)(16384 * (direction.z >= 0 ? 1 - fraction : 3 + fraction));
}

static inline wits_arc wits_arc_between(wits_bearing right, wits_bearing left) {
    return (wits_arc){right, (uint16_t)(left - right)};
}

static inline wits_bearing wits_arc_last(wits_arc arc) {
    return (wits_bearing)(arc.first + arc.span);
}

static inline bool wits_arc_holds(wits_arc arc, wits_bearing bearing) {
    return (uint16_t)(bearing - arc.first) <= arc.span;
}

static inline bool wits_arcs_touch(wits_arc a, wits_arc b) {
    return (uint16_t)(b.first + b.span - a.first) <= a.span + b.span;
}

/// The part of `arc` that is in `limit`, which it must touch. If that is two pieces, the whole of `arc`.
static inline wits_arc wits_arc_within(wits_arc arc, wits_arc limit) {
    bool starts_inside = wits_arc_holds(limit, arc.first);
    if (starts_inside && arc.first != limit.first && wits_arc_holds(arc, limit.first)) {
        return arc;
    }
    wits_bearing first = starts_inside ? arc.first : limit.first;
    int span = wits_mini((uint16_t)(wits_arc_last(arc) - first), (uint16_t)(wits_arc_last(limit) - first));
    return (wits_arc){first, (uint16_t)span};
}
