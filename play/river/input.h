// What the player asks for, by a button, a key or a click in the valley, and what the model makes of it.
#pragma once

#include "river/view.h"

typedef enum river_command {
    COMMAND_NOTHING,
    COMMAND_TRAVELLER,
    COMMAND_PRIEST, ///< Boards one. From here to COMMAND_NEW_GAME they are in the order of a small screen's buttons.
    COMMAND_DEVIL,
    COMMAND_LAND,
    COMMAND_CROSS,
    COMMAND_NEXT,
    COMMAND_HINT,
    COMMAND_AUTO,
    COMMAND_UNDO,
    COMMAND_NEW_GAME, ///< Opens the card that restarts and changes the party.
    COMMAND_RESTART,
    COMMAND_PARTY,
} river_command;

typedef struct river_order {
    river_command command;
    int traveller;
    party party;
} river_order;

/// The thing in the valley that the pointer is on, or -1. Call it after the panels are drawn.
int river_input_point(const river_view* view, const river* model, const stage* on);

river_order river_input_click(int thing);

/// For any order but a new party, which needs a new model.
river_answer river_input_obey(river* model, river_order order);
