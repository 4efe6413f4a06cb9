// Health, the objective, advice and the buttons.
#pragma once

#include "arena/view.h"
#include "inspector/inspector.h"

typedef struct arena_hud {
    bool shows_legend; ///< On a small screen. A large one always does.
} arena_hud;

/// Adds what its buttons ask to `orders`, and returns whether the player wants to start again.
bool arena_hud_draw(arena_hud* self, const arena_view* view, stage* on, inspector* watcher, arena_orders* orders);
