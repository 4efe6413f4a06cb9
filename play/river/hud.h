// The countdown, the buttons, the advice and the card that ends a game.
#pragma once

#include "river/input.h"

typedef struct river_hud {
    river_answer refusal;
    float refusal_seconds; ///< For which it is still shown.
} river_hud;

/// Tells the player why an order was not carried out.
void river_hud_answer(river_hud* self, stage* on, river_answer answer);

/// Returns what the buttons ask for.
river_order river_hud_draw(river_hud* self, const river* model, const river_view* view, stage* on);
