// Finds what keeps an agent from crossing between two edges that face each other.
#pragma once

#include "bake/tile/tile_baker.h"

/// `start + rate * s`, where s is the distance along a passage's edge.
typedef struct wits_ramp {
    double start, rate;
} wits_ramp;

static inline double wits_ramp_at(wits_ramp ramp, double along) {
    return ramp.start + ramp.rate * along;
}

/// A stretch of one piece's edge, and the edge of another piece that it faces. One of the two is never the higher.
typedef struct wits_passage {
    int piece, edge;
    int other, other_edge;
    wits_interval along;
    wits_ramp gap;    // Out from the edge to the other.
    wits_ramp height; // Of the edge.
    wits_ramp rise;   // From there to the other.
} wits_passage;

/// Lists the stretches that are blocked. False if there is no memory.
bool wits_find_blocked(wits_tile_baker* baker, const wits_passage* passage, wits_intervals* blocked);
