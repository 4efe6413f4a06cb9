// Where the parts of the game go on each shape of screen.
#pragma once

#include "engine/ui.h"

typedef struct river_layout {
    rect countdown, graph, buttons;
    rect valley; ///< What the rest leave for the figures. Advice goes at its foot.
} river_layout;

river_layout river_lay_out(const ui* screen);

/// The area of a card in the middle of a small screen, under the window's buttons. It is as near that size as fits.
rect river_card_area(const ui* screen, point size);
