// What differs between the desktop and the browser. play/desktop and play/web each define all of it, and
// common/kept.h too.
#pragma once

#include "engine/font.h"
#include "engine/window.h"

/// Makes the window's OpenGL context current. False, with a message on stderr, if there can be none.
bool host_open(window* self);
void host_close(window* self);

/// Gives the window its size and any input that is waiting. False once the player has closed it.
bool host_poll(window* self);

void host_show(const window* self);

/// A browser may not, as on an iPhone or in a frame.
bool host_allows_full_screen(void);
void host_toggle_full_screen(window* self);

/// Titles the window. A browser's address also takes the name, which is a game's or a scene's, or empty for the menu.
void host_announce(const char* name, const char* title);

/// A browser allows none before the player's first gesture.
bool host_allows_sound(void);

/// As stage_hand_over.
void host_hand_over(const char* path);

/// As stage_ask_for_file.
bool host_ask_for_file(const char* ending);

/// The path of a file that the player has dropped or chosen since the last call, or NULL. The caller frees it.
char* host_take_file(void);

/// For the letters that the window's own fonts lack, such as Chinese and Korean. Its calls are those of font.h.
typedef struct spare_font spare_font;

spare_font* spare_font_open(void);
void spare_font_close(spare_font* self);
float spare_font_advance(spare_font* self, int size, int letter);
letter_picture spare_font_draw(const spare_font* self, int size, int letter);
