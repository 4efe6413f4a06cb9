// Turns keys, clicks and touches into orders.
#pragma once

#include "arena/view.h"

typedef struct arena_input {
    arena_orders waiting; ///< Given once, and kept until a tick has had them.
    bool is_leading;      ///< The pointer went down on the ground, and the hero follows it while it stays down.
    float led_seconds;
} arena_input;

/// Before the frame's ticks: what is waiting, with the keys that are down.
tick_input arena_input_orders(arena_input* self, const stage* on);

/// After the panels have taken their clicks.
void arena_input_point(arena_input* self, const arena_view* view, stage* on);
