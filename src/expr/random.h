// The functions `random` and `random_int`, for any host that offers them. The host supplies the random stream.
#pragma once

#include "expr/operations.h"

/// Entries for a host's table of wits_function.
#define WITS_RANDOM_FUNCTION \
    { "random", 2, WITS_FLOAT, .type = WITS_FLOAT, .reads = WITS_READS_OUTSIDE }
#define WITS_RANDOM_INT_FUNCTION \
    { "random_int", 2, WITS_INT, .type = WITS_INT, .reads = WITS_READS_OUTSIDE }

typedef float wits_random_float_fn(void* context, float low, float high);
typedef int32_t wits_random_int_fn(void* context, int32_t low, int32_t high);

/// Evaluates `random(low, high)`. Bounds that are reversed or not finite are a fault, and nothing is drawn.
static inline wits_fault wits_call_random(wits_random_float_fn* draw, void* context, float low, float high,
                                          wits_cell* result) {
    return low <= high && isfinite(low) && isfinite(high) ? wits_give_float(draw(context, low, high), result)
                                                          : WITS_FAULT_BOUNDS;
}

/// Evaluates `random_int(low, high)`. Bounds that are reversed are a fault, and nothing is drawn.
static inline wits_fault wits_call_random_int(wits_random_int_fn* draw, void* context, int32_t low, int32_t high,
                                              wits_cell* result) {
    return low <= high ? wits_give_int(draw(context, low, high), result) : WITS_FAULT_BOUNDS;
}
