// What the window gives to a game, and what a game gives to the window.
//
// The window keeps the top right corner, stage_corner, for its buttons, and the keys Escape, P, M and F.
#pragma once

#include "engine/figures.h"
#include "engine/particles.h"
#include "engine/sound.h"
#include "engine/ui.h"

typedef struct stage {
    renderer* renderer;
    figures figures;
    particles particles; ///< The window draws them.
    sound* sound;
    ui ui;
    camera camera;  ///< The game sets all but its screen.
    daylight light; ///< The game sets it.

    wits_time elapsed;  ///< Since the last frame: at most a quarter of a second, and 0 while paused.
    float seconds;      ///< The same.
    float clock;        ///< The sum of those since the game opened.
    float real_seconds; ///< Since the last frame, paused or not.
    bool is_paused;     ///< A game that has an inspector may set it too.

    const char* content;     ///< The folder of the shipped files.
    const char* user_folder; ///< For what a game keeps between runs. It may not exist yet.
    uint64_t seed;
    int followed;           ///< The agent that a scene's camera starts by following, or -1.
    const char* level;      ///< For the first scene to use in place of its own, or NULL.
    const char* replay;     ///< A recording for the first inspector to open, or NULL.
    const char* given_file; ///< That the player has just dropped or chosen, or NULL. It lasts for this frame.
    bool inspects;          ///< An inspector starts open, on the agent that is followed.
    bool is_tracing;
    bool has_failed; ///< It goes on, but will end with a status of 1.
} stage;

typedef struct game {
    const char* name; ///< On the command line.
    const char* title;
    const char* blurb; ///< Up to 44 letters, for the menu.
    /// Returns the game's own data, or NULL. `file` is for a scene, and otherwise NULL.
    void* (*open)(stage* on, const char* file, wits_error* error);
    void (*close)(void* self);
    /// Takes input, passes time and draws. False if the game's files have failed.
    bool (*frame)(void* self, stage* on, wits_error* error);
    bool has_inspector;     ///< The whole of it, with recordings and its own word on being paused.
    bool has_study;         ///< Panels that work while it is paused. With neither it then gets no clicks or keys.
    bool takes_each_finger; ///< It has no use for a pinch, so each finger presses at once, wherever the others rest.
} game;

/// With --trace, prints a line for a script that drives the window.
__attribute__((format(printf, 2, 3))) void stage_trace(const stage* on, const char* format, ...);

/// What the window's buttons take, with the inspector's. It is 450 by 64 units on a large screen, and 296 by 52 on a
/// small one: nearly all the width of an upright one.
rect stage_corner(const ui* screen);

/// Where one of them is, counted from the right.
rect stage_corner_button(const ui* screen, int number);

/// Asks the player for a file whose name ends like ".rec", and goes on. It comes as `given_file` in a later frame, if
/// at all. False if this desktop has no dialog for it: the player can still drop a file on the window.
bool stage_ask_for_file(const char* ending);

/// Draws the button that opens and shuts an inspector, beside the window's own. Returns whether it was pressed.
bool offer_inspector(stage* on, bool* is_open);

/// The first of wits-001.EXTENSION, wits-002 and so on that is not in the current folder. The caller frees it.
char* free_file_name(const char* extension);

/// Says that a file which has been written and closed is for the user. A browser downloads it.
void stage_hand_over(const char* path);

/// "FILE, line LINE: ...", with no folder, for the screen. The caller frees it.
char* fault_in_words(const wits_error* error);

/// Prints "FILE:LINE:COLUMN: error: ..." on stderr.
void print_fault(const wits_error* error);
