// Runs one game at a time in the window, with what they all have: a way to the menu, pause, mute and screenshots.
#pragma once

#include "engine/stage.h"
#include "engine/window.h"

typedef struct app {
    window window;
    stage stage;
    const game* game;   ///< Or NULL.
    void* data;         ///< The game's.
    char* file;         ///< That it was opened with, or NULL.
    const game* failed; ///< The last that could not go on, with its file.
    char* failed_file;
    int first_mesh; ///< Of the game's own.
    bool is_muted, has_opened_sound;
    wits_error error;
} app;

/// One of the games, by its name on the command line, or NULL.
const game* game_named(const char* name);

/// False, with a message on stderr, if there can be no window. It must be released only if it was opened.
bool app_open(app* self);
void app_release(app* self);

// These are false once they have filled `error`.

bool app_switch(app* self, const game* next, const char* file);

/// Acts on what window_poll gave, lets so many seconds pass, and shows the picture. A game that fails gives way to the
/// menu, which says why.
bool app_frame(app* self, double seconds);

/// Lets so many seconds pass with no input, as fast as it can, and writes the picture.
bool app_photograph(app* self, double seconds, const char* path);
