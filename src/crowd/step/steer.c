// The first stage: what each agent would do if it were alone, and what the others need to know of it.
#include "crowd/crowd.h"
#include "crowd/path/route.h"

// Braking is planned with this share of the acceleration, and the rest is left for steering.
#define BRAKING_SHARE 0.7f
// A push may move an agent this much faster than it walks.
#define PUSHED_SPEED 1.25f
#define JOSTLED_TURNING 0.25f // Seconds.

typedef enum rank_band {
    BAND_YIELDING, // It lets the cornered out, or must not shove those who got to its goal first.
    BAND_RESTING,
    BAND_RETURNING,
    BAND_TRAVELLING,
    BAND_MAKING_WAY,
    BAND_FIXED,
} rank_band;

enum {
    BAND_SHIFT = 60,
    PRIORITY_SHIFT = 53,
    REMAINING_SHIFT = 27,
    SLOT_SHIFT = 5, // The bits below are counted down along a chain of pushes.
    LONGEST_CHAIN = 31,
};

bool wits_rank_is_travelling(wits_rank rank) {
    return rank >> BAND_SHIFT == BAND_TRAVELLING;
}

// Without an end to the chain, two that lean on each other would hand a rank to and fro long after its owner had left.
wits_rank wits_rank_lend(wits_rank rank) {
    return rank & LONGEST_CHAIN ? rank - 1 : 0;
}

static rank_band band_of_walking(const wits_walker* walker) {
    if (walker->aside == WITS_ASIDE_ROUNDS) {
        return BAND_YIELDING;
    }
    if (walker->aside) {
        return wits_walker_is_in_refuge(walker) ? BAND_RESTING : BAND_MAKING_WAY;
    }
    if (walker->is_crowded || walker->yielding > 0) {
        return BAND_YIELDING;
    }
    return wits_walker_is_travelling(walker) ? BAND_TRAVELLING : BAND_RETURNING;
}

static bool is_immovable(const wits_walker* walker) {
    return walker->speed == 0 || walker->is_paused;
}

// Less left to walk ranks higher. The winner then gains on the loser, so a contest once won stays won.
static wits_rank rank_of(const wits_walker* walker, int slot, float remaining) {
    if (is_immovable(walker)) {
        return (wits_rank)BAND_FIXED << BAND_SHIFT;
    }
    wits_rank own = (wits_rank)BAND_RESTING << BAND_SHIFT;
    if (walker->gait == WITS_GAIT_WALKING) {
        int32_t bits = 0; // Those of positive floats are in the same order as they are.
        memcpy(&bits, &remaining, sizeof bits);
        own = (wits_rank)band_of_walking(walker) << BAND_SHIFT | (wits_rank)walker->priority << PRIORITY_SHIFT |
              (wits_rank)((INT32_MAX - bits) >> 5) << REMAINING_SHIFT | (wits_rank)slot << SLOT_SHIFT | LONGEST_CHAIN;
    }
    return own > walker->borrowed_rank ? own : walker->borrowed_rank;
}

// The speed from which braking in whole steps just comes down to `end_speed` within a distance.
static float speed_to_brake_from(float distance, float end_speed, float braking, float seconds) {
    float half_step = 0.5f * braking * seconds;
    float squared = end_speed * end_speed + 2 * braking * distance;
    return squared / (sqrtf(half_step * half_step + squared) + half_step);
}

static float speed_for_route(const wits_walker* walker, const wits_bend* bends, float to_aim, float to_stop,
                             float seconds) {
    float braking = BRAKING_SHARE * walker->acceleration;
    float speed = wits_minf(walker->speed * walker->pace, to_stop / seconds);
    bool brakes = walker->brakes_for_goal || walker->aside || !wits_walker_is_travelling(walker);
    if (speed * (speed + braking * seconds) > 2 * braking * to_stop && brakes) {
        speed = wits_minf(speed, speed_to_brake_from(to_stop, 0, braking, seconds));
    }
    if (walker->route.next < walker->route.stop) {
        // Slow enough to swing no more than a radius wide of the bend.
        float sharpness = bends[walker->route.next].sharpness;
        float sideways_squared = 2 * walker->acceleration * walker->radius;
        if (speed * speed * sharpness * sharpness > sideways_squared) {
            float at_bend = sqrtf(sideways_squared) / sharpness;
            speed = wits_minf(speed, wits_maxf(speed_to_brake_from(to_aim, at_bend, braking, seconds), at_bend));
        }
        speed = wits_minf(speed, (to_aim + walker->radius) / seconds);
    } else if (walker->route.link.generation) {
        // Slow enough that it can turn to the link, and will not circle it.
        float at_link = sqrtf(0.5f * walker->acceleration * walker->radius);
        speed = wits_minf(speed, wits_maxf(speed_to_brake_from(to_aim, at_link, braking, seconds), at_link));
        speed = wits_minf(speed, to_aim / seconds);
    }
    return speed;
}

static void turn_towards(wits_walker* walker, wits_vec2 direction, float seconds) {
    float length = wits_length(direction);
    if (!(length > 0)) {
        return;
    }
    wits_vec2 wanted = wits_scale(direction, 1 / length);
    float angle = wits_minf(walker->turn_rate * seconds, WITS_PI);
    // A chord is shorter than its arc, but not by this much.
    if (wits_distance_squared(wanted, walker->facing) > 0.4f * angle * angle) {
        wits_vec2 most = wits_rotation(wits_cross(walker->facing, wanted) < 0 ? -angle : angle);
        if (wits_dot(walker->facing, wanted) < most.x) {
            wanted = wits_rotate(walker->facing, most);
            wanted = wits_scale(wanted, 1 / wits_length(wanted));
        }
    }
    walker->facing = wanted;
}

// Where a walker stands on its route.
typedef struct route_outlook {
    wits_vec2 heading; // Zero if it has no reason or no way to move.
    float to_aim, remaining;
} route_outlook;

WITS_INLINE route_outlook look_along_route(const wits_walker* walker, const wits_bend* bends) {
    wits_vec2 ahead = wits_sub(wits_route_aim(&walker->route, bends), walker->at.point);
    float to_aim = wits_length(ahead);
    float remaining = to_aim + wits_route_beyond(&walker->route, bends);
    bool goes_on = to_aim > 0 && remaining > wits_walker_stops_short(walker) && !is_immovable(walker);
    return (route_outlook){wits_scale(ahead, goes_on ? 1 / to_aim : 0), goes_on ? to_aim : 0, remaining};
}

WITS_INLINE wits_vec2 wish_for(const wits_walker* walker, const wits_bend* bends, route_outlook outlook,
                               float seconds) {
    float alignment = wits_clampf(0.5f + wits_dot(walker->facing, outlook.heading), 0, 1);
    float to_stop = outlook.remaining - wits_walker_stops_short(walker);
    return wits_scale(outlook.heading, alignment * speed_for_route(walker, bends, outlook.to_aim, to_stop, seconds));
}

wits_vec2 wits_walker_wish(const wits_walker* walker, const wits_bend* bends, float seconds) {
    route_outlook outlook = look_along_route(walker, bends);
    return outlook.to_aim > 0 ? wish_for(walker, bends, outlook, seconds) : (wits_vec2){0, 0};
}

// It looks between where it is bound and where it is going. In a throng both change from step to step, so it then turns
// only slowly to what is ahead of it, and never to where it is pushed back.
static wits_vec2 way_to_look(const wits_walker* walker, wits_vec2 heading, float seconds) {
    wits_vec2 drift = wits_limit(wits_scale(walker->velocity, 1 / walker->speed), 0.8f);
    if (!walker->is_jostled) {
        return wits_add(heading, drift);
    }
    wits_vec2 look = wits_add_scaled(heading, drift, wits_maxf(wits_dot(drift, heading), 0));
    float share = wits_dot(look, walker->facing) > 0 ? seconds / (seconds + JOSTLED_TURNING) : 1;
    return wits_add_scaled(walker->facing, wits_sub(look, walker->facing), share);
}

static void plan_walk(wits_walker* walker, const wits_bend* bends, float seconds, wits_body* body) {
    wits_route_follow(walker, bends);
    route_outlook outlook = look_along_route(walker, bends);
    body->remaining = outlook.remaining;
    if (outlook.to_aim > 0) {
        turn_towards(walker, way_to_look(walker, outlook.heading, seconds), seconds);
        body->wish = wish_for(walker, bends, outlook, seconds);
    }
}

static void stake_claim(const wits_walker* walker, wits_body* body) {
    bool is_settled = wits_walker_is_settled(walker);
    if (walker->is_crowded && (is_settled || walker->gait == WITS_GAIT_WALKING)) {
        body->claim = walker->target.point;
        body->claim_radius = wits_distance(walker->at.point, walker->target.point);
    } else {
        body->claim = walker->at.point;
        body->claim_radius = is_settled ? 0 : -1;
    }
}

static void fill_columns(const wits_body_columns* columns, int i, const wits_walker* walker, float stride) {
    columns->x[i] = walker->is_solid ? walker->at.point.x : WITS_OUT_OF_REACH;
    columns->z[i] = walker->at.point.z;
    columns->y[i] = walker->height;
    columns->velocity_x[i] = wits_walker_true_velocity(walker).x;
    columns->velocity_z[i] = wits_walker_true_velocity(walker).z;
    columns->radius[i] = walker->radius;
    columns->reach[i] = walker->radius + stride;
    columns->priority[i] = (float)(is_immovable(walker) ? WITS_MAX_PRIORITY : walker->priority);
}

static void steer_walker(const wits_crowd* crowd, wits_walker* walker, wits_body* body) {
    const wits_bend* bends = crowd->bends.items;
    float top_speed = walker->is_paused ? 0 : PUSHED_SPEED * walker->speed * wits_maxf(walker->pace, 1);
    *body = (wits_body){walker->mesh, walker->at, .dodge = walker->dodge, .stride = top_speed * crowd->seconds,
                        .acceleration = walker->acceleration};
    if (walker->is_moved_by_game) {
        walker->seen_velocity = walker->was_placed ? walker->seen_velocity : (wits_vec2){0, 0};
        walker->was_placed = false;
    }
    if (walker->has_new_goal) {
        wits_route_take_goal(walker, bends);
    }
    if (walker->gait == WITS_GAIT_WALKING) {
        plan_walk(walker, bends, crowd->seconds, body);
    } else if (!walker->is_paused) {
        turn_towards(walker, walker->gaze, crowd->seconds);
    }
    stake_claim(walker, body);
    body->is_resting = walker->gait == WITS_GAIT_RESTING;
}

void wits_crowd_steer(void* context, wits_range range) {
    wits_crowd* crowd = context;
    wits_body_columns columns = crowd->columns;
    float longest_reach = 0;
    for (int i = range.begin; i < range.end; i++) {
        wits_crowd_prefetch(crowd, i, range);
        wits_walker* walker = wits_crowd_walker(crowd, i);
        steer_walker(crowd, walker, &crowd->bodies[i]);
        crowd->ranks[i] = rank_of(walker, crowd->cells.order.items[i], crowd->bodies[i].remaining);
        crowd->steps[i] = walker->velocity;
        int32_t standing = is_immovable(walker) ? 0 : (int32_t)(crowd->ranks[i] >> 32);
        memcpy(&columns.standing[i], &standing, sizeof standing);
        fill_columns(&columns, i, walker, crowd->bodies[i].stride);
        longest_reach = wits_maxf(longest_reach, columns.reach[i]);
    }
    crowd->ranges[range.number].longest_reach = longest_reach;
}
