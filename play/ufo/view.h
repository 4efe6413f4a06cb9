// Shows the model's world, and turns its news into bursts and sounds.
#pragma once

#include "engine/stage.h"
#include "ufo/model.h"
#include "ufo/scenery.h"

#define UFO_MOST_NOTES 8

/// Rises from where a disc ended.
typedef struct ufo_note {
    wits_vec3 position;
    colour colour;
    int points; ///< -1 for a life lost.
    float left; ///< From 1 down to 0, as are the other shares here.
} ufo_note;

typedef struct ufo_view {
    ufo_scenery scenery;
    float squeeze; ///< As a shot's. On an upright screen the towers stand closer, so that the discs can be larger.
    ufo_phase phase;
    float phase_age; ///< Seconds.
    ufo_note notes[UFO_MOST_NOTES];
    int next_note;
    wits_vec3 muzzle;
    point shot;
    float flash, hurt, cheer;
    float puff_wait; ///< Seconds until the next puff of a trail or a firework.
    int fireworks;
} ufo_view;

void ufo_view_open(ufo_view* self, stage* on);

/// Where a point of the model is shown.
wits_vec3 ufo_view_place(const ufo_view* self, wits_vec3 position);

/// Fires the gun at a point of the screen, and returns the shot.
ufo_shot ufo_view_shoot(ufo_view* self, stage* on, point at);

void ufo_view_draw(ufo_view* self, stage* on, const ufo_model* model);
