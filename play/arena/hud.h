// Health, the objective, the buttons, and the cards at the end.
#pragma once

#include "arena/view.h"

/// Adds what its buttons ask to `orders`, and returns whether the player wants to start again. While the inspector is
/// open it keeps to the room between that one's panels.
bool arena_hud_draw(const arena_view* view, stage* on, bool is_inspecting, arena_orders* orders);

/// Where its buttons are while the inspector is open.
rect arena_hud_strip(const ui* screen);
