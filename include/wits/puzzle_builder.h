// Describes a puzzle in code, with the expressions of a puzzle's file, and compiles it.
//
//     wits_puzzle_builder* builder = wits_puzzle_builder_create("count to ten", NULL);
//     wits_puzzle_add_var(builder, "n", "0", "0", "10");
//     wits_puzzle_add_move(builder, "add");
//     wits_puzzle_add_argument(builder, "k", "1", "3");
//     wits_puzzle_say(builder, WITS_PUZZLE_DO, "n += k");
//     wits_puzzle_say(builder, WITS_PUZZLE_WIN, "n == 10");
//     wits_puzzle* puzzle = wits_puzzle_compile(builder, NULL, &error);
//     wits_puzzle_builder_destroy(builder);
//
// Texts are copied. Check only wits_puzzle_compile: every call takes a NULL builder, and the first error is kept.
#ifndef WITS_PUZZLE_BUILDER_H
#define WITS_PUZZLE_BUILDER_H

#include "files.h"
#include "puzzle.h"

typedef struct wits_puzzle_builder wits_puzzle_builder;

/// Setting a key again replaces it, except that each WITS_PUZZLE_DO adds a statement.
typedef enum wits_puzzle_key {
    WITS_PUZZLE_WIN = 0,
    WITS_PUZZLE_LOSE = 1,
    WITS_PUZZLE_LABEL = 2, ///< Of a state: text with {expression} in it.
    // Of the param, var or argument that was added last.
    WITS_PUZZLE_VALUE = 3, ///< A param's value, or a var's initial value.
    WITS_PUZZLE_LOW = 4,
    WITS_PUZZLE_HIGH = 5,
    WITS_PUZZLE_SIZE = 6, ///< Makes a var an array.
    // Of the move that was added last.
    WITS_PUZZLE_WHEN = 7,
    WITS_PUZZLE_COST = 8,
    WITS_PUZZLE_DO = 9,
    WITS_PUZZLE_MOVE_LABEL = 10,
} wits_puzzle_key;

WITS_API wits_puzzle_builder* wits_puzzle_builder_create(const char* title, const wits_allocator* allocator);
WITS_API void wits_puzzle_builder_destroy(wits_puzzle_builder* builder);

/// Sets the source position of what follows, so that errors can point there.
WITS_API void wits_puzzle_builder_at(wits_puzzle_builder* builder, wits_source source);

// The texts after a name are short for setting those keys, and each may be NULL.
WITS_API void wits_puzzle_add_param(wits_puzzle_builder* builder, const char* name, const char* value);
WITS_API void wits_puzzle_add_var(wits_puzzle_builder* builder, const char* name, const char* start, const char* low,
                                  const char* high);
WITS_API void wits_puzzle_add_move(wits_puzzle_builder* builder, const char* name);

/// Adds an int argument to the last move. `low` and `high` are included, and may use params and earlier arguments.
WITS_API void wits_puzzle_add_argument(wits_puzzle_builder* builder, const char* name, const char* low,
                                       const char* high);

/// Sets a key. A NULL text changes nothing.
WITS_API void wits_puzzle_say(wits_puzzle_builder* builder, wits_puzzle_key key, const char* text);

typedef struct wits_puzzle_options {
    size_t size;
    const wits_allocator* allocator;
    const wits_override* overrides; ///< If two name the same param, the later wins.
    int override_count;
    const wits_files* files; ///< For wits_load_puzzle. Default NULL: the disk.
} wits_puzzle_options;

WITS_API void wits_puzzle_options_fill(wits_puzzle_options* options, size_t size);
#define wits_puzzle_options_init(options) wits_puzzle_options_fill(options, WITS_END_OF(wits_puzzle_options, files))

/// Checks everything, and makes a puzzle that does not need the builder. `options` may be NULL.
WITS_API wits_puzzle* wits_puzzle_compile(const wits_puzzle_builder* builder, const wits_puzzle_options* options,
                                          wits_error* error);

#endif
