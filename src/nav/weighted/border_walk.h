// A path that enters dearer ground at an anchor may as well follow the border on its cheap side, and enter further
// along. Without that, an anchor a little off the best point would be charged the dear ground's price for the gap.
#pragma once

#include "nav/weighted/corridor.h"

enum {
    WITS_MOST_BORDER_GATES = 8
};

typedef struct wits_border_walk {
    float depth_cost; // Of each unit of depth, to a path that enters at the critical angle. 0 if there is no such walk.
    float outside_cost, inside_cost;
    wits_vec2 anchor, direction;
    float least, most; // How far it may go each way: half way to the next anchor, and not off its edge.
    int gate_count;
    wits_gate gates[WITS_MOST_BORDER_GATES]; // Between the anchor and the label.
} wits_border_walk;

/// For a label whose funnel has the turn `apex`.
void wits_find_border_walk(const wits_corridor_search* search, int label, int apex, wits_border_walk* walk);

/// From the anchor to a point that it sees.
float wits_border_walk_cost(const wits_border_walk* walk, wits_vec2 point);
