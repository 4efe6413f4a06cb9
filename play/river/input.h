// What the player asks for, by a button, a key or a click in the valley, and what the model makes of it.
#pragma once

#include "river/view.h"

typedef enum river_wish {
    WISH_NOTHING,
    WISH_TRAVELLER,
    WISH_PRIEST, ///< Boards one. From here to WISH_NEW_GAME they are in the order of a small screen's buttons.
    WISH_DEVIL,
    WISH_LAND,
    WISH_CROSS,
    WISH_NEXT,
    WISH_HINT,
    WISH_AUTO,
    WISH_UNDO,
    WISH_NEW_GAME, ///< Opens the card that restarts and changes the party.
    WISH_RESTART,
    WISH_PARTY,
} river_wish;

typedef struct river_order {
    river_wish wish;
    int traveller;
    party party;
} river_order;

/// The thing in the valley that the pointer is on, or -1. Call it after the panels are drawn.
int river_input_point(const river_view* view, const river* model, const stage* on);

river_order river_input_click(int thing);

/// For any order but a new party, which needs a new model.
river_answer river_input_obey(river* model, river_order order);
