// Spawn waves (spawn tables): rounds of trials, each trial with some launches, each launch with a kind and values.
//
//     float values[WITS_MAX_WAVE_VALUES];
//     int count = wits_waves_launch_count(waves, seed, round, trial, &error);
//     for (int launch = 1; launch <= count; launch++) {
//         int kind = wits_waves_launch(waves, seed, round, trial, launch, values, WITS_MAX_WAVE_VALUES, &error);
//     }
//
// Waves come from a file (load_waves.h) or from code (waves_builder.h). They are read-only, and each answer depends on
// its arguments alone, so a game may look ahead, and has nothing to save but its seed and where it is.
//
// Rounds, trials and launches are numbered from 1, as in the rules. Kinds and values are numbered from 0, in the order
// that they were first named. Rounds, trials and launches past the last follow the same rules, as for an endless game.
#ifndef WITS_WAVES_H
#define WITS_WAVES_H

#include "base.h"

#define WITS_MAX_WAVE_VALUES 64
#define WITS_MAX_WAVE_KINDS 256
#define WITS_MAX_WAVE_COUNT 1000000 ///< Of rounds, of trials in a round, and of launches in a trial.

typedef struct wits_waves wits_waves;

WITS_API void wits_waves_destroy(wits_waves* waves);

WITS_API const char* wits_waves_title(const wits_waves* waves);
WITS_API int wits_waves_round_count(const wits_waves* waves);

// These three give -1 on failure. The error is WITS_FAILED if a rule fails.

WITS_API int wits_waves_trial_count(const wits_waves* waves, uint64_t seed, int round, wits_error* error);
WITS_API int wits_waves_launch_count(const wits_waves* waves, uint64_t seed, int round, int trial, wits_error* error);

/// Returns a launch's kind, and writes up to `capacity` of its values.
WITS_API int wits_waves_launch(const wits_waves* waves, uint64_t seed, int round, int trial, int launch, float* values,
                               int capacity, wits_error* error);

// An unknown name gives -1, and a number that is out of bounds gives NULL.

WITS_API int wits_waves_kind_count(const wits_waves* waves);
WITS_API const char* wits_waves_kind_name(const wits_waves* waves, int kind);
WITS_API int wits_waves_find_kind(const wits_waves* waves, const char* name, wits_error* error);

WITS_API int wits_waves_value_count(const wits_waves* waves);
WITS_API const char* wits_waves_value_name(const wits_waves* waves, int value);
WITS_API int wits_waves_find_value(const wits_waves* waves, const char* name, wits_error* error);

#endif
