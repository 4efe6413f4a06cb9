// Describes waves in code, with the expressions of a waves file, and compiles them.
//
//     wits_waves_builder* builder = wits_waves_builder_create("rocks", NULL);
//     wits_waves_set_rounds(builder, "10");
//     wits_waves_set_trials(builder, "5", NULL);
//     wits_waves_set_weight(builder, "rock", "3");
//     wits_waves_set_value(builder, NULL, "speed", "round", "2 * round");
//     wits_waves_add_rule(builder, "4");
//     wits_waves_set_weight(builder, "comet", "1");
//     wits_waves* waves = wits_waves_compile(builder, NULL, &error);
//     wits_waves_builder_destroy(builder);
//
// Texts are copied. Check only wits_waves_compile: every call takes a NULL builder, and the first error is kept.
#ifndef WITS_WAVES_BUILDER_H
#define WITS_WAVES_BUILDER_H

#include "files.h"
#include "values.h"
#include "waves.h"

typedef struct wits_waves_builder wits_waves_builder;

WITS_API wits_waves_builder* wits_waves_builder_create(const char* title, const wits_allocator* allocator);
WITS_API void wits_waves_builder_destroy(wits_waves_builder* builder);

/// Sets the source position of what follows, so that errors can point there.
WITS_API void wits_waves_builder_at(wits_waves_builder* builder, wits_source source);

WITS_API void wits_waves_add_param(wits_waves_builder* builder, const char* name, const char* value);
WITS_API void wits_waves_set_rounds(wits_waves_builder* builder, const char* rounds);

/// The settings that follow apply from `first_round` on, and the others carry over. The first rule starts at round 1.
WITS_API void wits_waves_add_rule(wits_waves_builder* builder, const char* first_round);

/// The trials of a round. With a `high`, which may be NULL, the number is drawn uniformly.
WITS_API void wits_waves_set_trials(wits_waves_builder* builder, const char* low, const char* high);

/// The same for the launches of a trial, which are 1 until this is set.
WITS_API void wits_waves_set_launches(wits_waves_builder* builder, const char* low, const char* high);

/// A kind is launched from the rule that first names it. A NULL weight keeps its present weight, which starts at 1.
WITS_API void wits_waves_set_weight(wits_waves_builder* builder, const char* kind, const char* weight);

/// Sets a value for a kind, or with a NULL kind for every kind that has none of its own. With a `high`, which may be
/// NULL, the value is drawn uniformly.
WITS_API void wits_waves_set_value(wits_waves_builder* builder, const char* kind, const char* name, const char* low,
                                   const char* high);

typedef struct wits_waves_options {
    size_t size;
    const wits_allocator* allocator;
    const wits_override* overrides; ///< If two name the same param, the later wins.
    int override_count;
    const wits_files* files; ///< For wits_load_waves. Default NULL: the disk.
} wits_waves_options;

WITS_API void wits_waves_options_fill(wits_waves_options* options, size_t size);
#define wits_waves_options_init(options) wits_waves_options_fill(options, WITS_END_OF(wits_waves_options, files))

/// Checks everything, and makes waves that do not need the builder. `options` may be NULL.
WITS_API wits_waves* wits_waves_compile(const wits_waves_builder* builder, const wits_waves_options* options,
                                        wits_error* error);

#endif
