// Operations on zones, as difference bound matrices.
#include "check/explore/timer_zones.h"

#include "base/invariant.h"

#include <string.h>

static wits_time* bound_at(wits_zone* zone, int i, int j) {
    return &zone->bounds[i * zone->size + j];
}

void wits_zone_load(wits_zone* zone, int size, const wits_time* bounds) {
    zone->size = size;
    memcpy(zone->bounds, bounds, (size_t)(size * size) * sizeof *bounds);
}

// Waiting preserves differences, so a timer's lower bound is its lead over the first timer to run out.
void wits_zone_wait(wits_zone* zone, wits_time least) {
    for (int i = 1; i < zone->size; i++) {
        wits_time behind = 0;
        for (int j = 1; j < zone->size; j++) {
            behind = wits_zone_bound(zone, j, i) < behind ? wits_zone_bound(zone, j, i) : behind;
        }
        *bound_at(zone, 0, i) = behind - least;
    }
}

bool wits_zone_limit(wits_zone* zone, int i, int j, wits_time bound) {
    if (bound + wits_zone_bound(zone, j, i) < 0) {
        return false;
    }
    for (int from = 0; from < zone->size; from++) {
        for (int to = 0; to < zone->size; to++) {
            wits_time through = wits_zone_bound(zone, from, i) + bound + wits_zone_bound(zone, j, to);
            *bound_at(zone, from, to) =
                through < wits_zone_bound(zone, from, to) ? through : wits_zone_bound(zone, from, to);
        }
    }
    return true;
}

void wits_zone_follow(const wits_zone* before, const wits_timer_origin* origins, int count, wits_zone* after) {
    WITS_ASSERT(count <= WITS_MAX_ZONE_TIMERS);
    after->size = count + 1;
    *bound_at(after, 0, 0) = 0;
    for (int i = 1; i <= count; i++) {
        wits_timer_origin origin = origins[i - 1];
        *bound_at(after, i, 0) = origin.earlier ? wits_zone_bound(before, origin.earlier, 0) : origin.high;
        *bound_at(after, 0, i) = origin.earlier ? wits_zone_bound(before, 0, origin.earlier) : -origin.low;
    }
    for (int i = 1; i <= count; i++) {
        for (int j = 1; j <= count; j++) {
            int first = origins[i - 1].earlier;
            int second = origins[j - 1].earlier;
            *bound_at(after, i, j) = i == j            ? 0
                                     : first && second ? wits_zone_bound(before, first, second)
                                                       : wits_zone_bound(after, i, 0) + wits_zone_bound(after, 0, j);
        }
    }
}

bool wits_zone_is_within(const wits_zone* zone, const wits_time* other_bounds) {
    for (int i = 1; i < zone->size * zone->size; i++) {
        if (zone->bounds[i] > other_bounds[i]) {
            return false;
        }
    }
    return true;
}

void wits_zone_unconstrain(wits_zone* zone) {
    const wits_time longest = INT64_MAX / 8;
    for (int i = 0; i < zone->size; i++) {
        for (int j = 0; j < zone->size; j++) {
            *bound_at(zone, i, j) = i == j ? 0 : (i ? longest : 0) - (j > 0);
        }
    }
}
