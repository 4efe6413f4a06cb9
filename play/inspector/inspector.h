// Runs a simulation for a game, and lets the player stop it, go back, look into its agents and edit their charts.
//
// In each frame a game calls inspector_advance, sets the camera, draws its world, calls inspector_draw, and then draws
// its own panels and takes what clicks are left.
//
// It keeps the keys I, L, T, B, the comma, the full stop, the square brackets and the digits. While it is open it
// covers the screen's lowest 92 units, and with an agent chosen, 350 at the left and 390 at the right.
#pragma once

#include "common/simulation.h"
#include "engine/stage.h"

typedef struct inspector inspector;

/// It opens the stage's `replay`, if that is set. `unit` is the length that is drawn as a metre. NULL on failure.
inspector* inspector_open(stage* on, simulation subject, float unit, wits_error* error);
void inspector_close(inspector* self);

typedef struct progress {
    int ticks; ///< How many were played. Each had the input, so a game drops its one-off orders if there were any.
    bool has_jumped; ///< Time was moved by hand, so what the ticks since the last frame reported is not news.
    float ahead;     ///< Seconds of game time that have passed since the last tick, for smooth motion.
} progress;

/// Takes up edited files, and passes the stage's time, which it slows if asked to. False if the world cannot go on.
bool inspector_advance(inspector* self, stage* on, const tick_input* input, progress* made, wits_error* error);

void inspector_draw(inspector* self, stage* on);

bool inspector_is_open(const inspector* self);

/// The agent that has been chosen since the last call, by a click or a break, or a null id. A camera may turn to it.
wits_agent_id inspector_take_choice(inspector* self);
