// Local avoidance, the second stage: each agent steers round those that it would hit, and lists those it can touch.
#include "crowd/crowd.h"

#define AVOID_HORIZON 1.5f        // Seconds.
#define LEAST_COLLISION_TIME 0.2f // Seconds. A sooner collision is avoided no harder.
#define AVOIDANCE_EASING 0.12f    // Seconds.
#define PASSING_ROOM 1.1f         // Times the sum of the radii.
#define KEEP_RIGHT 0.3f           // Of that room.
#define QUEUE_ROOM 1.15f          // Times the sum of the radii, behind the agent in front.
#define LANE_WIDTH 0.7f           // Of that sum. An agent farther to the side is passed, not queued behind.
#define QUEUE_TIME 0.4f           // Seconds in which an agent closes a gap.
#define LEANING_GAP 0.1f          // Radii.
#define GENTLEST_PRESS 0.015f     // Radii by which a step may differ from the last, while leaning on a higher rank.

enum {
    LONGEST_RUN = 1024,
};

typedef struct touch {
    int other;
    float gap;
    float distance;
} touch;

typedef struct neighbour_scan {
    int body;
    wits_vec2 point, preferred, heading;
    float top_speed;
    float radius, reach;
    float sight;   // How far the agent looks.
    float horizon; // Seconds to look ahead, or 0 for no avoidance.
    int touch_count;
    touch touches[WITS_MOST_CONTACTS];
} neighbour_scan;

// Keeps the closest contacts.
WITS_INLINE void note_contact(neighbour_scan* self, const wits_body_columns* columns, int other) {
    float distance = wits_distance(self->point, (wits_vec2){columns->x[other], columns->z[other]});
    touch found = {other, distance - (self->radius + columns->radius[other]), distance};
    if (self->touch_count < WITS_MOST_CONTACTS) {
        self->touches[self->touch_count++] = found;
        return;
    }
    touch* farthest = self->touches;
    for (int i = 1; i < WITS_MOST_CONTACTS; i++) {
        farthest = self->touches[i].gap > farthest->gap ? &self->touches[i] : farthest;
    }
    *farthest = found.gap < farthest->gap ? found : *farthest;
}

// Thousands of agents piled in one place would otherwise take quadratic time.
static inline void shorten_run(wits_runs* runs, int body) {
    if (runs->end - runs->begin > LONGEST_RUN) {
        runs->begin = wits_clampi(body - LONGEST_RUN / 2, runs->begin, runs->end - LONGEST_RUN);
        runs->end = runs->begin + LONGEST_RUN;
    }
}

#define WITS_KERNEL_FILE "crowd/step/avoidance.inl"
#include "base/platform/simd_kernels.inl"

// Two bodies on exactly the same point separate along a random line that both agree on.
static wits_vec2 parting_normal(int body, int other) {
    wits_random random = wits_random_stream((uint64_t)wits_mini(body, other), (uint64_t)wits_maxi(body, other));
    return wits_scale(wits_rotation(WITS_PI * (2 * wits_random_unit(&random) - 1)), body < other ? 1 : -1);
}

static void list_contacts(wits_crowd* crowd, wits_crowd_range* range, const neighbour_scan* self) {
    wits_body* body = &crowd->bodies[self->body];
    if (!WITS_RESERVE(&crowd->allocator, range->contacts, range->contacts.count + self->touch_count)) {
        range->is_out_of_memory = true;
        return;
    }
    wits_rank rank = crowd->ranks[self->body];
    range->spans[range->span_count++] =
        (wits_contact_span){(uint16_t)(self->body % WITS_CROWD_GRAIN), (uint16_t)self->touch_count};
    body->first_contact = (uint16_t)range->contacts.count;
    body->contact_count = (uint8_t)self->touch_count;
    for (const touch* t = self->touches; t < self->touches + self->touch_count; t++) {
        wits_vec2 apart = wits_sub((wits_vec2){crowd->columns.x[t->other], crowd->columns.z[t->other]}, self->point);
        wits_rank other_rank = crowd->ranks[t->other];
        // Pushes undo each step's pressure, and more pressure from a whole cluster would make the body shake.
        if (t->gap < LEANING_GAP * self->radius && other_rank > rank) {
            body->acceleration =
                wits_minf(body->acceleration, GENTLEST_PRESS * self->radius / (crowd->seconds * crowd->seconds));
            body->is_queueing |= wits_rank_is_travelling(other_rank);
        }
        range->contacts.items[range->contacts.count++] = (wits_agent_contact){
            .other = t->other,
            .normal = t->distance > 0 ? wits_scale(apart, 1 / t->distance) : parting_normal(self->body, t->other),
            .gap = t->gap,
            .radii = self->radius + crowd->columns.radius[t->other],
            .share = 0.5f * (float)((rank < other_rank) + (rank <= other_rank)),
        };
    }
}

static void begin_scan(neighbour_scan* self, const wits_crowd* crowd, int i) {
    const wits_body* body = &crowd->bodies[i];
    self->body = i;
    self->point = (wits_vec2){crowd->columns.x[i], crowd->columns.z[i]};
    self->preferred = body->preferred;
    self->radius = crowd->columns.radius[i];
    self->reach = crowd->columns.reach[i];
    self->touch_count = 0;
    // Avoiding an agent that stands on the goal would only lead round in circles.
    float speed = wits_length(body->preferred);
    self->heading = wits_scale(body->preferred, speed > 0 ? 1 / speed : 0);
    self->top_speed = speed;
    self->horizon = speed > 0 ? wits_minf((body->remaining - 2 * self->radius) / speed, AVOID_HORIZON) : 0;
    self->sight = wits_maxf(self->reach + crowd->longest_reach, self->horizon > 0 ? WITS_LOOK_AHEAD * self->radius : 0);
}

static wits_vec2 next_velocity(wits_body* body, const neighbour_scan* self, wits_vec2 velocity, wits_vec2 avoidance,
                               float seconds) {
    if (body->is_resting) {
        body->avoidance = (wits_vec2){0, 0};
        return (wits_vec2){0, 0};
    }
    float speed = wits_length(body->preferred);
    // Both sides react to each other's last step. Easing damps the oscillation.
    wits_vec2 change = wits_sub(wits_clamp_length(avoidance, 2 * speed), body->avoidance);
    body->avoidance = wits_add_scaled(body->avoidance, change, seconds / (seconds + AVOIDANCE_EASING));
    if (wits_dot(body->avoidance, body->avoidance) < 1e-6f * speed * speed || speed == 0) {
        body->avoidance = (wits_vec2){0, 0};
    }
    wits_vec2 wanted = wits_clamp_length(wits_add_scaled(body->avoidance, self->heading, self->top_speed), speed);
    body->is_queueing |= self->top_speed < 0.5f * speed;
    return wits_add(velocity, wits_clamp_length(wits_sub(wanted, velocity), body->acceleration * seconds));
}

void wits_crowd_avoid(void* context, wits_range range) {
    wits_crowd* crowd = context;
    wits_crowd_range* own = &crowd->ranges[range.number];
    wits_vec2 (*scan_neighbours)(const wits_crowd*, neighbour_scan*) = WITS_BEST_KERNEL(scan_neighbours);
    own->contacts.count = 0;
    own->span_count = 0;
    own->is_out_of_memory = false;
    for (int i = range.begin; i < range.end; i++) {
        wits_body* body = &crowd->bodies[i];
        neighbour_scan self;
        begin_scan(&self, crowd, i);
        wits_vec2 avoidance = self.point.x != WITS_OUT_OF_REACH ? scan_neighbours(crowd, &self) : (wits_vec2){0, 0};
        if (self.touch_count > 0) {
            list_contacts(crowd, own, &self);
        }
        wits_vec2 velocity = next_velocity(body, &self, crowd->steps[i], avoidance, crowd->seconds);
        wits_vec2 step = wits_clamp_length(wits_scale(velocity, crowd->seconds), body->max_step);
        step = self.touch_count > 0 && !body->is_resting ? wits_body_slide(body, step) : step;
        crowd->steps[i] = step;
        crowd->next_steps[i] = step;
    }
}
