// The countdown, the buttons, the advice and the card that ends a game.
#pragma once

#include "river/input.h"

/// What a small screen shows over the game, for want of room beside it.
typedef enum river_card {
    CARD_NONE,
    CARD_NEW_GAME,
    CARD_GRAPH,
} river_card;

typedef struct river_hud {
    char* complaint;         ///< Why an order was not carried out, or NULL.
    float complaint_seconds; ///< For which it is still shown.
    river_card card;
} river_hud;

/// Shows a text, which it takes, in place of the advice. NULL clears the last.
void river_hud_complain(river_hud* self, stage* on, char* text);

/// Tells the player why an order was not carried out.
void river_hud_answer(river_hud* self, const river* model, stage* on, river_answer answer);

/// Returns what the buttons ask for.
river_order river_hud_draw(river_hud* self, const river* model, const river_view* view, stage* on);
