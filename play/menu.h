// What the window can open, and the screen that offers it.
#pragma once

#include "engine/stage.h"

extern const game river_game, ufo_game, arena_game, scene_game, menu_game;

typedef struct menu_entry {
    const game* game;
    const char* file;          ///< In the content's folder, or NULL.
    const char *title, *blurb; ///< NULL for the game's own.
} menu_entry;

/// What the player has chosen from an open menu, or NULL.
const menu_entry* menu_choice(const void* data);
