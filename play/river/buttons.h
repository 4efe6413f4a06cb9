// The buttons that play the game, and those that change the party. Each fills `order` if one is pressed.
#pragma once

#include "river/input.h"

void river_buttons_draw(const river* model, ui* over, rect area, river_order* order);

/// Three counters side by side, each with its − and +.
void river_party_draw(const river* model, ui* over, rect area, river_order* order);
