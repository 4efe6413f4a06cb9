// The first stage: what each agent would do if it were alone, and what the others need to know of it.
#include "crowd/crowd.h"
#include "crowd/route.h"

// Braking is planned with this share of the acceleration, and the rest is left for steering.
#define BRAKING_SHARE 0.7f
// A push may move an agent this much faster than it walks.
#define PUSHED_SPEED 1.25f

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
    REMAINING_SHIFT = 29,
    SLOT_SHIFT = 7, // The bits below are counted down along a chain of pushes.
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

// Less left to walk ranks higher. The winner then gains on the loser, so a contest once won stays won.
static wits_rank rank_of(const wits_walker* walker, int slot, float remaining) {
    if (walker->speed == 0) {
        return (wits_rank)BAND_FIXED << BAND_SHIFT;
    }
    wits_rank own = (wits_rank)BAND_RESTING << BAND_SHIFT;
    if (walker->gait == WITS_GAIT_WALKING) {
        int32_t bits = 0; // Those of positive floats are in the same order as they are.
        memcpy(&bits, &remaining, sizeof bits);
        own = (wits_rank)band_of_walking(walker) << BAND_SHIFT | (wits_rank)(INT32_MAX - bits) << REMAINING_SHIFT |
              (wits_rank)slot << SLOT_SHIFT | LONGEST_CHAIN;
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
    if (speed * (speed + braking * seconds) > 2 * braking * to_stop) {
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

static void plan_walk(wits_walker* walker, const wits_bend* bends, float seconds, wits_body* body) {
    wits_route_follow(walker, bends);
    wits_vec2 ahead = wits_sub(wits_route_aim(&walker->route, bends), walker->at.point);
    float to_aim = wits_length(ahead);
    body->remaining = to_aim + wits_route_beyond(&walker->route, bends);
    float to_stop = body->remaining - wits_walker_stops_short(walker);
    if (!(to_aim > 0 && to_stop > 0 && walker->speed > 0)) {
        return;
    }
    wits_vec2 heading = wits_scale(ahead, 1 / to_aim);
    // It looks between where it is bound and where it is going, so that being jostled never spins it round.
    turn_towards(walker, wits_add(heading, wits_limit(wits_scale(walker->velocity, 1 / walker->speed), 0.8f)), seconds);
    float alignment = wits_clampf(0.5f + wits_dot(walker->facing, heading), 0, 1);
    body->wish = wits_scale(heading, alignment * speed_for_route(walker, bends, to_aim, to_stop, seconds));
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

void wits_crowd_steer(void* context, wits_range range) {
    wits_crowd* crowd = context;
    const wits_bend* bends = crowd->searches.bends.items;
    wits_body_columns columns = crowd->columns;
    float longest_reach = 0;
    for (int i = range.begin; i < range.end; i++) {
        wits_crowd_prefetch(crowd, i, range);
        wits_walker* walker = wits_crowd_walker(crowd, i);
        wits_body body = {.stride = PUSHED_SPEED * walker->speed * wits_maxf(walker->pace, 1) * crowd->seconds};
        if (walker->has_new_goal) {
            wits_route_take_goal(walker, bends);
        }
        if (walker->gait == WITS_GAIT_WALKING) {
            plan_walk(walker, bends, crowd->seconds, &body);
        } else {
            turn_towards(walker, walker->gaze, crowd->seconds);
        }
        stake_claim(walker, &body);
        body.rank = rank_of(walker, crowd->cells.order.items[i], body.remaining);
        walker->borrowed_rank = 0;

        crowd->bodies[i] = body;
        columns.x[i] = walker->at.point.x;
        columns.z[i] = walker->at.point.z;
        columns.y[i] = walker->height;
        columns.velocity_x[i] = walker->velocity.x;
        columns.velocity_z[i] = walker->velocity.z;
        columns.radius[i] = walker->radius;
        columns.reach[i] = walker->radius + body.stride;
        longest_reach = wits_maxf(longest_reach, columns.reach[i]);
    }
    crowd->ranges[range.number].longest_reach = longest_reach;
}
