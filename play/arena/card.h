// The card at the end of a play.
#pragma once

#include "arena/view.h"

/// Returns the place for its button.
rect arena_card_draw(const arena_model* model, ui* screen, const char* title);
