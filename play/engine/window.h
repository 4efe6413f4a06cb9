// The window, its pixels and its input.
#pragma once

#include "engine/ui.h"

#define KEY_F12 301

typedef struct window {
    struct window_system* system; ///< The host's own.
    int width, height;            ///< In pixels. 0 while it is minimised.
    float scale;                  ///< Pixels to a unit of ui.h.
    float density;                ///< Pixels to a CSS pixel. It is 1 unless the host sets it.
    screen_shape shape;
    ui_input gathered;  ///< Since the last frame.
    point click;        ///< Where the left button last went down.
    bool has_dragged;   ///< Since then.
    point tap;          ///< Where the last one was.
    bool is_other_down; ///< A button but the left one is.
    bool has_lost_pointer;
    bool is_for_picture; ///< Nobody plays in it, so looks come before speed. It is set, if at all, before it is opened.
} window;

/// False, with a message on stderr, if there is no display or no OpenGL 3.3. It must not move once it is open.
bool window_open(window* self);

/// Gives the screen's size and the input since the last call. False once the player has closed it.
bool window_poll(window* self, ui* into);

/// Writes what has been drawn, and not yet shown, as PNG.
bool window_save(const window* self, const char* path);

// The host tells it what happens through the calls below.

typedef enum key_action {
    KEY_RELEASED,
    KEY_PRESSED,
    KEY_REPEATED,
} key_action;

void window_take_size(window* self, int width, int height);
void window_take_key(window* self, int key, key_action action);
void window_take_buttons(window* self, bool is_left_down, bool is_other_down);
void window_take_wheel(window* self, float notches);

/// In pixels.
void window_take_pointer(window* self, float x, float y);

/// After the next frame it is over nothing, as when a finger has been lifted. A press that goes on is no tap.
void window_lose_pointer(window* self);
