// Spawn waves, as source text and compiled. Both forms are lists of settings in the order of their rules. In each
// round, the last setting that has begun applies.
#pragma once

#include <wits/waves_builder.h>

#include "builder/builder.h"

typedef enum wits_setting_kind {
    WITS_SETS_PARAM,
    WITS_SETS_ROUNDS,
    WITS_SETS_RULE,
    WITS_SETS_TRIALS,
    WITS_SETS_LAUNCHES,
    WITS_SETS_WEIGHT,
    WITS_SETS_VALUE,
} wits_setting_kind;

/// Texts are NULL where they do not apply.
typedef struct wits_wave_source_setting {
    wits_setting_kind sets;
    const char *kind, *name, *low, *high;
    wits_source source;
} wits_wave_source_setting;

/// Its only part is the top. Its settings have no keys, because their order decides which one applies.
struct wits_waves_builder {
    wits_builder core;
    WITS_ARRAY(wits_wave_source_setting) settings;
};

typedef struct wits_wave_setting {
    wits_setting_kind sets;
    int first_round;
    int kind, value;      // Or -1.
    wits_formula ends[2]; // A node is -1 where there is none.
} wits_wave_setting;

/// The cells of a frame: these, and then the values.
enum {
    WITS_ROUND_CELL,
    WITS_TRIAL_CELL,
    WITS_LAUNCH_CELL,
    WITS_FIRST_VALUE_CELL,
};

enum {
    WITS_WAVES_RANDOM,
    WITS_WAVES_RANDOM_INT,
};

struct wits_waves {
    wits_program program;
    wits_names texts, kinds, values;
    const char* title;
    int round_count;
    WITS_ARRAY(wits_wave_setting) settings;
};

/// The setting that applies in a round, or NULL. A kind's own value overrides even a later value for all kinds.
const wits_wave_setting* wits_setting_in(const wits_waves* waves, int round, wits_setting_kind sets, int kind,
                                         int value);
