// The window, its pixels and its input.
#pragma once

#include "engine/ui.h"

#define KEY_F12 301

typedef struct window {
    struct GLFWwindow* handle;
    int width, height; ///< In pixels. 0 while it is minimised.
    float scale;       ///< Pixels to a unit of ui.h.
    ui_input gathered; ///< Since the last frame.
    point click;
    int windowed[4]; ///< Its place and size, while it fills the screen.
} window;

/// False, with a message on stderr, if there is no display or no OpenGL 3.3. It must not move once it is open.
bool window_open(window* self);
void window_close(window* self);

/// Gives the screen's size and the input since the last call. False once the player has closed it.
bool window_poll(window* self, ui* into);

void window_show(const window* self);
void window_toggle_full_screen(window* self);

/// Writes what has been drawn, and not yet shown, as PNG.
bool window_save(const window* self, const char* path);
