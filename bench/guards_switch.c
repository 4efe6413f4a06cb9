// The guards written by hand: packed arrays, constant thresholds, and a write only when a state changes.
#include "guards.h"

#include <stdlib.h>
#include <string.h>

typedef struct guard_change {
    int guard;
    guard_state state;
} guard_change;

typedef struct plain_guards {
    float distances[GUARD_COUNT];
    uint8_t states[GUARD_COUNT];
    guard_change changes[GUARD_COUNT];
    int change_count;
} plain_guards;

static void* create_plain_guards(void) {
    return calloc(1, sizeof(plain_guards));
}

static void write_plain_guards(void* context, const float* distances) {
    plain_guards* self = context;
    memcpy(self->distances, distances, sizeof self->distances);
}

static guard_state next_state(guard_state state, float distance) {
    switch (state) {
    case GUARD_PATROLLING: return distance <= GUARD_CHASE_RADIUS ? GUARD_CHASING : state;
    case GUARD_CHASING:
        if (distance <= GUARD_ATTACK_RADIUS) {
            return GUARD_ATTACKING;
        }
        return distance > GUARD_CHASE_RADIUS + GUARD_SLACK ? GUARD_PATROLLING : state;
    default: return distance > GUARD_ATTACK_RADIUS + GUARD_SLACK ? GUARD_CHASING : state;
    }
}

static bool tick_plain_guards(void* context) {
    plain_guards* self = context;
    int count = 0;
    for (int i = 0; i < GUARD_COUNT; i++) {
        guard_state next = next_state(self->states[i], self->distances[i]);
        if (next != self->states[i]) {
            self->states[i] = (uint8_t)next;
            self->changes[count++] = (guard_change){i, next};
        }
    }
    self->change_count = count;
    return true;
}

static void read_plain_guards(void* context, guard_tally* tally) {
    const plain_guards* self = context;
    for (int i = 0; i < self->change_count; i++) {
        tally_change(tally, self->changes[i].guard, (int)self->changes[i].state);
    }
}

const guard_side switch_guards = {"C switch",         create_plain_guards, free,
                                  write_plain_guards, tick_plain_guards,   read_plain_guards};
