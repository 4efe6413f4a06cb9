// How an open inspector shares the screen with its game.
//
// A large screen shows all its panels at once. A small one shows one page at a time, chosen by tabs: below the picture
// when it is upright, and beside it when it is on its side.
#pragma once

#include "engine/ui.h"

#define CHART_PANEL_WIDTH 330
#define MIND_PANEL_WIDTH 372

/// One that a screen lacks has no width.
typedef struct panes {
    rect time_bar, tabs;
    rect chart, mind, page; ///< On a small screen these are one.
    rect legend;
    rect remark;  ///< Its first line.
    rect picture; ///< What no panel covers.
    rect status;  ///< Within the picture, for a line of the game's own.
    rect buttons; ///< The same, for a row of the game's buttons.
} panes;

/// `corner` is what the window's buttons take.
panes panes_of(screen_shape shape, point size, rect corner, bool has_page);

/// One of so many equal parts of a row, with gaps between them.
rect cell_of(rect row, int number, int count);
