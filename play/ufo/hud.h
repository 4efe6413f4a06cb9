// What lies over the picture: the score, the lives, the sights, and the screens before and after a game.
#pragma once

#include "ufo/view.h"

typedef enum ufo_choice {
    UFO_NO_CHOICE,
    UFO_PLAY,
    UFO_PLAY_ENDLESS
} ufo_choice;

/// Returns what the player chose with its buttons.
ufo_choice ufo_hud_draw(const ufo_view* view, stage* on, const ufo_model* model);

/// The sights, and the points that rise from a hit. They go under the rest.
void ufo_hud_draw_marks(const ufo_view* view, stage* on, const ufo_model* model);
