// A small simulation for the inspector's tests: a guard on its rounds, and a player whom the input sends about.
#pragma once

#include "inspector/model_timeline.h"

enum {
    GUARD,
    PLAYER
};

/// The guard's chart, in "guard.yaml" of the test's folder. It chases what is nearer than a radius.
void write_guard(const char* radius);

/// Writes the chart with a radius of 5, and opens a timeline on the scene. Its looks are `looks_size` bytes, of which
/// the first int counts ticks.
timeline open_walkabout(const char* recording, size_t looks_size);
void close_walkabout(timeline* past);

/// Plays so many ticks. Unless `x` is 0, the first sends the player there.
void play_walkabout(timeline* past, int ticks, int x);
