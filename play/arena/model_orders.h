// What the player asks of one tick, and the bytes in which recordings keep that.
#pragma once

#include "common/simulation.h"

typedef enum arena_gait {
    GAIT_SAME = 0,
    GAIT_RUN = 1,
    GAIT_SNEAK = 2,
} arena_gait;

typedef enum arena_errand {
    ERRAND_SAME = 0,
    ERRAND_WALK = 1,   ///< To `goal`.
    ERRAND_ATTACK = 2, ///< Go up to `quarry`, and strike once.
} arena_errand;

/// Zeroed, it asks nothing. Several ticks may get the same, so asking twice is as asking once.
typedef struct arena_orders {
    int east, south; ///< The way to steer. Each is -1, 0 or 1.
    bool strikes;
    arena_gait gait;
    arena_errand errand;
    int quarry;     ///< An agent's index.
    wits_vec3 goal; ///< It is kept to a 256th of a unit.
} arena_orders;

tick_input arena_orders_write(arena_orders orders);

/// Any bytes make some orders.
arena_orders arena_orders_read(const tick_input* input);
