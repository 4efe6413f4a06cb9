// Shows the game in the valley. It follows the model, and never changes it.
#pragma once

#include "common/motion.h"
#include "engine/stage.h"
#include "river/model.h"
#include "river/scenery.h"

#define THE_BOAT MOST_TRAVELLERS ///< As a thing to pick. The others are travellers.

typedef struct actor {
    traveller shown;
    motion offset; ///< From where it belongs, so that a hop ends in the boat even if that moves.
    wits_vec3 foot;
    float yaw;
} actor;

typedef struct river_view {
    river_scenery scenery;
    actor actors[MOST_TRAVELLERS];
    motion boat;
    bool boat_heads_right;
    bool is_upright; ///< The screen is, so the rows stand along the river.
    river_phase phase;
    float phase_seconds;
    float until_spray;
} river_view;

/// Puts everyone in place at once, for a new party.
void river_view_reset(river_view* self, const river* model);

void river_view_follow(river_view* self, const river* model, stage* on);

/// `pointed` is the thing under the pointer, or -1.
void river_view_draw(const river_view* self, const river* model, stage* on, int pointed);

bool river_view_is_still(const river_view* self, const river* model);

/// The traveller or THE_BOAT that a ray meets first, or -1.
int river_view_pick(const river_view* self, const river* model, ray along);

/// A good place to click on it.
wits_vec3 river_view_handle(const river_view* self, int thing);
