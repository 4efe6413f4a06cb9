// Finds the time of each move of a path. The moves and the timers' deadlines form a system of difference constraints,
// and the earliest schedule is the longest path to each (Bellman-Ford).
#include "check/counterexample/counterexample.h"

typedef struct time_constraint {
    int earlier, later;
    wits_time gap;
    bool is_strict; // The gap is a margin to be chosen.
} time_constraint;

typedef struct schedule {
    const wits_allocator* allocator;
    WITS_ARRAY(time_constraint) constraints;
    int moment_count;                   // The moves come first.
    int ends[WITS_MAX_ZONE_TIMERS + 1]; // The moment at which each running timer falls due.
    int running;
} schedule;

static bool add_time_constraint(schedule* self, int earlier, int later, wits_time gap, bool is_strict) {
    return WITS_PUSH(self->allocator, self->constraints, (time_constraint){earlier, later, gap, is_strict});
}

static bool constrain_move(schedule* self, const wits_checker* checker, const wits_check_edge* edge, int move) {
    bool has_room = move == 0 || add_time_constraint(self, move - 1, move, 0, false);
    for (int timer = 1; has_room && timer <= self->running; timer++) {
        bool fires = edge->move.fired >> (timer - 1) & 1;
        has_room = add_time_constraint(self, move, self->ends[timer], 0, !fires) &&
                   (!fires || add_time_constraint(self, self->ends[timer], move, 0, false));
    }
    schedule before = *self;
    self->running = edge->origins.end - edge->origins.first;
    for (int timer = 1; has_room && timer <= self->running; timer++) {
        wits_timer_origin origin = checker->origins.items[edge->origins.first + timer - 1];
        self->ends[timer] = origin.earlier ? before.ends[origin.earlier] : self->moment_count++;
        has_room = origin.earlier || (add_time_constraint(self, move, self->ends[timer], origin.low, false) &&
                                      add_time_constraint(self, self->ends[timer], move, -origin.high, false));
    }
    return has_room;
}

// False if the margin is too wide for the path.
static bool place_moments(const schedule* self, wits_time margin, int max_passes, wits_time* moments) {
    memset(moments, 0, (size_t)self->moment_count * sizeof *moments);
    bool has_moved = true;
    for (int pass = 0; has_moved && pass < max_passes; pass++) {
        has_moved = false;
        for (int i = 0; i < self->constraints.count; i++) {
            // Alternating the direction carries a delay back along the path as fast as forward.
            time_constraint constraint = self->constraints.items[pass % 2 ? self->constraints.count - 1 - i : i];
            wits_time least = moments[constraint.earlier] + (constraint.is_strict ? margin : constraint.gap);
            if (least > INT64_MAX / 2) {
                return false;
            }
            has_moved |= least > moments[constraint.later];
            moments[constraint.later] = least > moments[constraint.later] ? least : moments[constraint.later];
        }
    }
    return !has_moved;
}

bool wits_schedule(const wits_checker* checker, const int* path, int length, wits_time* waits,
                   const wits_allocator* allocator) {
    static const wits_time margins[] = {WITS_SECOND / 10, WITS_SECOND / 1000, 1};
    schedule self = {allocator, .moment_count = length};
    bool has_room = true;
    for (int move = 0; has_room && move < length; move++) {
        has_room = constrain_move(&self, checker, wits_check_edge_at(checker, path[move]), move);
    }
    wits_time* moments = has_room ? WITS_NEW(allocator, wits_time, self.moment_count) : NULL;
    bool is_placed = false;
    for (int i = 0; moments && i < WITS_COUNT_OF(margins) && !is_placed; i++) {
        is_placed = place_moments(&self, margins[i], 200, moments);
    }
    for (int move = 1; is_placed && move < length; move++) {
        waits[move] = moments[move] - moments[move - 1];
    }
    wits_release(allocator, self.constraints.items);
    wits_release(allocator, moments);
    return moments != NULL;
}
