// The guards written by hand, with a switch and with a table: packed arrays, and a write only when a state changes.
#include "guards.h"

#include <math.h>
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

static guard_state next_by_switch(guard_state state, float distance) {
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

static guard_state next_by_table(guard_state state, float distance) {
    static const float nearer[] = {GUARD_CHASE_RADIUS, GUARD_ATTACK_RADIUS, -INFINITY};
    static const float farther[] = {INFINITY, GUARD_CHASE_RADIUS + GUARD_SLACK, GUARD_ATTACK_RADIUS + GUARD_SLACK};
    if (distance <= nearer[state]) {
        return state + 1;
    }
    return distance > farther[state] ? state - 1 : state;
}

// Inlined, so that each caller has its own loop with no call in it.
static inline __attribute__((always_inline)) bool tick_plain_guards(plain_guards* self,
                                                                    guard_state (*next_state)(guard_state, float)) {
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

static bool tick_by_switch(void* self) {
    return tick_plain_guards(self, next_by_switch);
}

static bool tick_by_table(void* self) {
    return tick_plain_guards(self, next_by_table);
}

static void read_plain_guards(void* context, guard_tally* tally) {
    const plain_guards* self = context;
    for (int i = 0; i < self->change_count; i++) {
        tally_change(tally, self->changes[i].guard, (int)self->changes[i].state);
    }
}

const guard_side switch_guards = {"C switch",         create_plain_guards, free,
                                  write_plain_guards, tick_by_switch,      read_plain_guards};
const guard_side table_guards = {"C table",          create_plain_guards, free,
                                 write_plain_guards, tick_by_table,       read_plain_guards};
