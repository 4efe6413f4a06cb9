// What the window can open, and the screen that offers it.
#pragma once

#include "engine/stage.h"

extern const game river_game, ufo_game, arena_game, scene_game, menu_game;

typedef struct menu_entry {
    const game* game;
    const char* file;          ///< In the content's folder, or NULL.
    const char *title, *blurb; ///< NULL for the game's own.
} menu_entry;

/// What a game is called, or the scene in a file. NULL for a scene that the menu does not offer.
const char* menu_title_of(const game* which, const char* file);

/// Has an open menu say that a game could not go on, and offer to try it again.
void menu_tell_failure(void* data, const char* title, const wits_error* error);

/// What the player has chosen from an open menu, or NULL. An entry with no game asks for the one that failed.
const menu_entry* menu_choice(const void* data);
