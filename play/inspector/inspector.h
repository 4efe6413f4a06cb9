// Runs a simulation for a game, and lets the player stop it, go back, look into its agents and edit their charts.
//
// In each frame a game calls inspector_advance, sets the camera, draws its world, calls inspector_draw_overlays, draws
// its own panels, calls inspector_draw_panels, and takes what clicks are left.
//
// It keeps the keys I, L, T, B, the comma, the full stop, the square brackets and the digits.
#pragma once

#include "common/simulation.h"
#include "engine/stage.h"
#include "inspector/model_panes.h"
#include "inspector/model_selection.h"

typedef struct inspector inspector;

/// It opens the stage's `replay`, if that is set. `unit` is the length that is drawn as a metre. NULL on failure.
inspector* inspector_open(stage* on, simulation subject, float unit, wits_error* error);
void inspector_close(inspector* self);

/// For a game that starts again: takes the breaks and the settings of the inspector of the last play.
void inspector_inherit(inspector* self, inspector* last);

typedef struct progress {
    int ticks; ///< How many were played. Each had the input, so a game drops its one-off orders if there were any.
    bool has_jumped; ///< Time was moved by hand, so what the ticks since the last frame reported is not news.
    float ahead;     ///< Seconds of game time that have passed since the last tick, for smooth motion.
} progress;

/// Takes up edited files and a recording that was given, and passes the stage's time, which it slows if asked to.
/// False if the world cannot go on.
bool inspector_advance(inspector* self, stage* on, const tick_input* input, progress* made, wits_error* error);

void inspector_draw_overlays(inspector* self, stage* on);
void inspector_draw_panels(inspector* self, stage* on);

bool inspector_is_open(const inspector* self);

/// While it is open, a game keeps to the panes `status` and `buttons`.
panes inspector_panes(const inspector* self, const ui* screen);

/// For camera_shift, to bring what the camera looks at out from behind the panels.
point inspector_picture_shift(const inspector* self, const ui* screen);

/// A click or a break changes it, and a game may too.
selection* inspector_selection(inspector* self);

/// Whether a recording is playing, which no input disturbs until the player takes over.
bool inspector_is_replaying(const inspector* self);
void inspector_take_over(inspector* self);
