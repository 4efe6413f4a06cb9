// The level as squares of one metre, for building scenery: what stands on each, and whose ground it is.
#pragma once

#include "arena/cast.h"

typedef enum square_kind {
    SQUARE_OUTSIDE,
    SQUARE_FLOOR,
    SQUARE_GATE,  ///< Floor that the shut door covers.
    SQUARE_WALL,  ///< Joined to the outside.
    SQUARE_POST,  ///< One square that stands alone.
    SQUARE_BLOCK, ///< One of four that stand alone in a square.
    SQUARE_HEDGE, ///< Part of anything else that is small and stands alone.
} square_kind;

typedef struct square {
    square_kind kind;
    role owner; ///< Of the nearest agent at the start, by walking. Narrow ways count as long.
} square;

typedef struct plan {
    wits_vec3 low;
    int columns, rows;
    square* squares;
} plan;

/// It opens the model's door to see under it, so that must be one that is not played. Free its squares.
plan plan_of(const arena_model* spare, const costume* cast);

/// Beyond the plan all is outside.
square plan_at(const plan* self, int column, int row);

bool plan_is_floor(const plan* self, int column, int row);
wits_vec3 plan_middle(const plan* self, int column, int row);
