// Matches the states, symbols and timers of an edited chart with those of the chart before, by name.
#pragma once

#include "chart/definition.h"
#include "expr/evaluate.h"

typedef struct wits_reload_match {
    const wits_chart* before;
    const wits_chart* after;
    int* new_states;  // By old state, or WITS_NONE.
    int* old_states;  // By new state, or WITS_NONE.
    int* old_symbols; // By new symbol, or -1.
    int* old_timers;  // By new timer, or -1.
    int* old_clocks;  // By new clock, or -1.
} wits_reload_match;

/// False if there is no memory. The match must be released either way.
bool wits_reload_match_find(wits_reload_match* match, const wits_chart* before, const wits_chart* after,
                            const wits_allocator* allocator);
void wits_reload_match_release(wits_reload_match* match, const wits_allocator* allocator);

/// Whether a new state can stay active. A state that has become final, or is final no longer, must be entered again.
bool wits_can_stay(const wits_reload_match* match, int state);

/// Whether two nodes with the same text mean the same: their constants agree, and so do the params in the two frames.
bool wits_has_same_constants(const wits_frame* frame, int node, const wits_frame* old_frame, int old_node);

/// Whether a matched state has the same `during` as before, so that the activity need not be restarted.
bool wits_has_same_activity(const wits_reload_match* match, int state, const wits_frame* frame,
                            const wits_frame* old_frame);
