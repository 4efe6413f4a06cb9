// How agents look in a picture, and the legend that explains it: a colour for each state, and a shape for each kind.
#pragma once

#include "render/page_layout.h"

#include <wits/world.h>

#include <glib.h>

typedef struct agent_legend {
    wits_world* world;
    GPtrArray* states;         ///< The names of the states. Kinds that share a name for a state share its colour.
    GHashTable* state_numbers; ///< By name: its index in `states`.
    int* state_of;             ///< By agent's index, or -1 for the dead.
    int* state_counts;
    int* kind_counts;
    int dead_count;
    unsigned roles; ///< Those that the picture has lines of, each as `1 << role`.
    int trail_count;
    int covered_count; ///< Of agents under a floor.
} agent_legend;

/// False if there is no memory. Release it even on failure.
bool legend_start(agent_legend* legend, wits_world* world);
void legend_release(agent_legend* legend);

colour agent_colour(const agent_legend* legend, int index);

/// Draws an agent's mark, with this radius in pixels. It is hollow for one that `is_covered` by a floor.
void draw_agent(cairo_t* cr, const agent_legend* legend, int index, double x, double y, double radius, bool is_covered);

void add_agent_rows(column* rows, const agent_legend* legend);
