// The streaks that shots leave for a moment, so that the eye can follow them.
#pragma once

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

void tracers_add(tracers* self, tracer streak);
void tracers_draw(const tracers* self, sketch pen, float now);
