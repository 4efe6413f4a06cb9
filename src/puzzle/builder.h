// A puzzle's description: named items, each with its keys, all still text.
#pragma once

#include <wits/puzzle_builder.h>

#include "expr/program.h"

typedef enum wits_item_kind {
    WITS_ITEM_TOP,
    WITS_ITEM_PARAM,
    WITS_ITEM_VAR,
    WITS_ITEM_MOVE,
    WITS_ITEM_ARGUMENT,
    WITS_ITEM_STATEMENT, // Its name is its text.
} wits_item_kind;

/// An argument or a statement belongs to the last move before it.
typedef struct wits_item {
    wits_item_kind kind;
    wits_snippet name;
    wits_snippet keys[WITS_PUZZLE_MOVE_LABEL + 1];
} wits_item;

struct wits_puzzle_builder {
    wits_allocator allocator;
    wits_names texts;
    WITS_ARRAY(wits_item) items; // The top is the first.
    int last_value, last_move;   // Or 0.
    wits_source source;
    wits_error fault; // The first one.
};
