// The funnel algorithm (Lee and Preparata 1984): the shortest path through a sequence of gates.
#pragma once

#include "geom/lattice.h"

typedef struct wits_gate {
    wits_vec2 ends[2]; // Right and left, going through it.
} wits_gate;

/// Moves `apex` to the first point where the path from it turns, on its way through the gates from `first` up to `end`
/// and on to `target`. Returns that point's gate, or `end` if the path is straight.
int wits_funnel_turn(const wits_gate* gates, int first, int end, wits_vec2 target, wits_vec2* apex);
