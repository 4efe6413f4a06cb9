// The line that an agent's feet follow across a link, in the upright plane through its ends.
//
// It rises along half a parabola to its top, runs level, and falls along another half. A drop has no rise, and a leap
// over a gap no level run.
#pragma once

#include "base/maths.h"

typedef struct wits_link_arc {
    wits_vec3 from, to;
    float top;        // A height, at or over both ends.
    float rise, fall; // The shares of the distance on the ground that the two halves take. 0 is straight up or down.
    bool is_curved;   // Otherwise it is a straight line, and only its ends count.
} wits_link_arc;

enum {
    WITS_HALF_ARC_POINTS = 7,
    WITS_ARC_LINE_POINTS = 2 * WITS_HALF_ARC_POINTS + 1, // An arc, and a step to its start.
};

/// An arc as a polyline, which is what is tested, followed and drawn. No two points in a row are the same.
typedef struct wits_arc_line {
    wits_vec3 points[WITS_ARC_LINE_POINTS];
    int count;
} wits_arc_line;

/// The point at the top where a curved arc's rise ends, for `half` 0, or where its fall begins, for 1.
wits_vec3 wits_arc_shoulder(const wits_link_arc* arc, int half);

/// Appends the points of a curved arc's rise or fall.
void wits_arc_line_add_half(wits_arc_line* line, const wits_link_arc* arc, int half);

/// The arc after a straight step from `start`, which may be the arc's own.
wits_arc_line wits_trace_arc(const wits_link_arc* arc, wits_vec3 start);

float wits_arc_line_length(const wits_arc_line* line);

/// The point at a share of the length.
wits_vec3 wits_arc_line_at(const wits_arc_line* line, float share);

/// Writes up to `capacity` points, and returns how many there are. `points` may be NULL.
int wits_arc_line_copy(const wits_arc_line* line, wits_vec3* points, int capacity);
