// The streaks that shots leave for a moment, so that the eye can follow them.
#pragma once

#include <wits/world.h>

#include "engine/sketch.h"

#define MOST_TRACERS 256

typedef struct tracer {
    wits_vec3 from, to;
    colour paint;
    float made_at; ///< The world's seconds.
} tracer;

/// The latest replace the oldest. Zeroed, it has none.
typedef struct tracers {
    tracer items[MOST_TRACERS];
    unsigned made;
} tracers;

/// Adds one for each shot that ended in the world's last step.
void tracers_take_shots(tracers* self, wits_world* world, float now);

/// Draws the projectiles in flight too, as they are `ahead` seconds after the last step.
void tracers_draw(const tracers* self, wits_world* world, sketch pen, float now, float ahead);
