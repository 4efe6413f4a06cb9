// Fits the steps that the game will take for its own agents.
#pragma once

#include "crowd/crowd.h"

/// After a step of several passes, or with landings: trims the desired velocity of each agent with
/// WITS_STEP_AWAITS_GAME, so that it stays clear of walls and others for as long as the step took. False if there is no
/// memory.
bool wits_crowd_fit_game_steps(wits_crowd* crowd);
