// What the sides of the guards benchmark share: the same drifting distances, and a tally of the changes they report.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define GUARD_COUNT 100000

#define GUARD_ATTACK_RADIUS 3.0f
#define GUARD_CHASE_RADIUS 10.0f
#define GUARD_SLACK 0.5f

typedef enum guard_state {
    GUARD_PATROLLING,
    GUARD_CHASING,
    GUARD_ATTACKING,
} guard_state;

typedef struct guard_tally {
    int64_t changes;
    uint64_t hash; ///< Of each change's tick, guard and new state, in order.
} guard_tally;

void tally_change(guard_tally* tally, int guard, int state);

/// One way to run the guards. All start out patrolling.
typedef struct guard_side {
    const char* name;
    void* (*create)(void); ///< Or NULL.
    void (*destroy)(void* self);
    void (*write)(void* self, const float* distances);
    bool (*tick)(void* self); ///< Decides for every guard and lists the changes. Only this is timed.
    void (*read)(void* self, guard_tally* tally);
} guard_side;

extern const guard_side wits_guards, switch_guards, table_guards, lua_guards;
