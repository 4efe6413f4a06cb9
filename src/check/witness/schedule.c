// When each move of a path must come. The moves and the timers' ends are moments, each at least so long after another,
// and the earliest schedule is the longest way to each (Bellman and Ford).
#include "check/witness/witness.h"

typedef struct moment_order {
    int earlier, later;
    wits_time gap;
    bool is_strict; // The gap is a margin to be chosen.
} moment_order;

typedef struct schedule {
    const wits_allocator* allocator;
    WITS_ARRAY(moment_order) orders;
    int moment_count;                // The moves come first.
    int ends[WITS_MOST_RUNNING + 1]; // The moment at which each running timer falls due.
    int running;
} schedule;

static bool add_order(schedule* self, int earlier, int later, wits_time gap, bool is_strict) {
    return WITS_PUSH(self->allocator, self->orders, (moment_order){earlier, later, gap, is_strict});
}

static bool order_move(schedule* self, const wits_checker* checker, const wits_result* result, int move) {
    bool has_room = move == 0 || add_order(self, move - 1, move, 0, false);
    for (int timer = 1; has_room && timer <= self->running; timer++) {
        bool fires = result->move.fired >> (timer - 1) & 1;
        has_room = add_order(self, move, self->ends[timer], 0, !fires) &&
                   (!fires || add_order(self, self->ends[timer], move, 0, false));
    }
    schedule before = *self;
    self->running = result->origins.end - result->origins.first;
    for (int timer = 1; has_room && timer <= self->running; timer++) {
        wits_timer_origin origin = checker->origins.items[result->origins.first + timer - 1];
        self->ends[timer] = origin.earlier ? before.ends[origin.earlier] : self->moment_count++;
        has_room = origin.earlier || (add_order(self, move, self->ends[timer], origin.low, false) &&
                                      add_order(self, self->ends[timer], move, -origin.high, false));
    }
    return has_room;
}

// False if the margin is too wide for the path.
static bool place_moments(const schedule* self, wits_time margin, int most_passes, wits_time* moments) {
    memset(moments, 0, (size_t)self->moment_count * sizeof *moments);
    bool has_moved = true;
    for (int pass = 0; has_moved && pass < most_passes; pass++) {
        has_moved = false;
        for (int i = 0; i < self->orders.count; i++) {
            // Going to and fro carries a delay back along the path as fast as forward.
            moment_order order = self->orders.items[pass % 2 ? self->orders.count - 1 - i : i];
            wits_time least = moments[order.earlier] + (order.is_strict ? margin : order.gap);
            if (least > INT64_MAX / 2) {
                return false;
            }
            has_moved |= least > moments[order.later];
            moments[order.later] = least > moments[order.later] ? least : moments[order.later];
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
        has_room = order_move(&self, checker, wits_result_at(checker, path[move]), move);
    }
    wits_time* moments = has_room ? WITS_NEW(allocator, wits_time, self.moment_count) : NULL;
    bool is_placed = false;
    for (int i = 0; moments && i < WITS_COUNT_OF(margins) && !is_placed; i++) {
        is_placed = place_moments(&self, margins[i], 200, moments);
    }
    for (int move = 1; is_placed && move < length; move++) {
        waits[move] = moments[move] - moments[move - 1];
    }
    wits_release(allocator, self.orders.items);
    wits_release(allocator, moments);
    return moments != NULL;
}
