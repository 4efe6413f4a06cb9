// The puzzle builder: a puzzle's parts and their settings, all still text.
#pragma once

#include <wits/puzzle_builder.h>

#include "builder/builder.h"

/// The kinds of a puzzle's parts. An argument or a statement belongs to the last move before it.
typedef enum wits_item_kind {
    WITS_ITEM_TOP,
    WITS_ITEM_PARAM,
    WITS_ITEM_VAR,
    WITS_ITEM_MOVE,
    WITS_ITEM_ARGUMENT,
    WITS_ITEM_STATEMENT, // Its name is its text.
} wits_item_kind;

#define WITS_PUZZLE_KEYS (WITS_PUZZLE_MOVE_LABEL + 1)

/// Its keys are wits_puzzle_key.
struct wits_puzzle_builder {
    wits_builder core;
    int last_value; // The latest param, var or argument, or 0.
    int last_move;  // Or 0.
};
