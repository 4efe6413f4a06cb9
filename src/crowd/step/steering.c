// Steering, the first stage: each agent's preferred velocity and facing, and the data that its neighbours need.
#include "crowd/crowd.h"
#include "crowd/path/route.h"

// A push may move an agent this much faster than it walks.
#define PUSHED_SPEED 1.25f
#define JOSTLED_TURNING 0.25f // Seconds.
#define LEAST_STEP_GRAINS 64

typedef enum rank_band {
    BAND_YIELDING, // It lets a cornered agent out, or must not push those who reached its goal first.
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
    MOST_PUSHES = 31,
};

bool wits_rank_is_travelling(wits_rank rank) {
    return rank >> BAND_SHIFT == BAND_TRAVELLING;
}

// Without a limit on the chain, two agents in contact would hand a rank to and fro long after its owner had left.
wits_rank wits_rank_inherit(wits_rank rank) {
    return rank & MOST_PUSHES ? rank - 1 : 0;
}

static rank_band band_of_walking(const wits_crowd_agent* agent) {
    if (agent->detour == WITS_DETOUR_CIRCLES) {
        return BAND_YIELDING;
    }
    if (agent->detour) {
        return wits_agent_is_in_passing_place(agent) ? BAND_RESTING : BAND_MAKING_WAY;
    }
    if (agent->is_crowded || agent->yield_time > 0 || (agent->footwork & WITS_FOOTWORK_DEFERS)) {
        return BAND_YIELDING;
    }
    return wits_agent_is_travelling(agent) ? BAND_TRAVELLING : BAND_RETURNING;
}

static bool is_immovable(const wits_crowd_agent* agent) {
    return agent->speed == 0 || agent->is_paused;
}

// A shorter remaining distance ranks higher. The winner then gains on the loser, so a contest once won stays won.
static wits_rank rank_of(const wits_crowd_agent* agent, int slot, float remaining) {
    if (is_immovable(agent)) {
        return (wits_rank)BAND_FIXED << BAND_SHIFT;
    }
    wits_rank own = (wits_rank)BAND_RESTING << BAND_SHIFT;
    if (agent->locomotion == WITS_LOCOMOTION_WALKING) {
        int32_t bits = 0;             // The bits of positive floats sort as the floats do.
        remaining = fabsf(remaining); // A damaged save can make it negative.
        memcpy(&bits, &remaining, sizeof bits);
        own = (wits_rank)band_of_walking(agent) << BAND_SHIFT | (wits_rank)agent->priority << PRIORITY_SHIFT |
              (wits_rank)((INT32_MAX - bits) >> 5) << REMAINING_SHIFT | (wits_rank)slot << SLOT_SHIFT | MOST_PUSHES;
    }
    return own > agent->inherited_rank ? own : agent->inherited_rank;
}

// The speed from which braking in whole steps just comes down to `end_speed` within a distance.
static float speed_to_brake_from(float distance, float end_speed, float braking, float seconds) {
    float half_step = 0.5f * braking * seconds;
    float squared = end_speed * end_speed + 2 * braking * distance;
    return squared / (sqrtf(half_step * half_step + squared) + half_step);
}

WITS_INLINE float speed_for_route(const wits_crowd_agent* agent, const wits_route_corner* corners, float to_aim,
                                  float to_stop, float seconds) {
    float braking = WITS_BRAKING_SHARE * agent->acceleration;
    float speed = wits_minf(agent->speed * agent->pace, to_stop / seconds);
    bool brakes = agent->brakes_for_goal || agent->detour || !wits_agent_is_travelling(agent);
    if (speed * (speed + braking * seconds) > 2 * braking * to_stop && brakes) {
        speed = wits_minf(speed, speed_to_brake_from(to_stop, 0, braking, seconds));
    }
    if (agent->route.next < agent->route.stop) {
        // Slow enough to swing no more than a radius wide of the corner.
        float sharpness = corners[agent->route.next].sharpness;
        float sideways_squared = 2 * agent->acceleration * agent->radius;
        if (speed * speed * sharpness * sharpness > sideways_squared) {
            float at_corner = sqrtf(sideways_squared) / sharpness;
            speed = wits_minf(speed, wits_maxf(speed_to_brake_from(to_aim, at_corner, braking, seconds), at_corner));
        }
        speed = wits_minf(speed, (to_aim + agent->radius) / seconds);
    } else if (agent->route.link.generation) {
        // Slow enough to turn to the link without circling it.
        float at_link = sqrtf(0.5f * agent->acceleration * agent->radius);
        speed = wits_minf(speed, wits_maxf(speed_to_brake_from(to_aim, at_link, braking, seconds), at_link));
        speed = wits_minf(speed, to_aim / seconds);
    }
    return speed;
}

WITS_INLINE void turn_towards(wits_crowd_agent* agent, wits_vec2 direction, float seconds) {
    float length = wits_length(direction);
    if (!(length > 0)) {
        return;
    }
    wits_vec2 wanted = wits_scale(direction, 1 / length);
    float angle = wits_minf(agent->turn_rate * seconds, WITS_PI);
    // A chord is shorter than its arc, but not by this much.
    if (wits_distance_squared(wanted, agent->facing) > 0.4f * angle * angle) {
        wits_vec2 most = wits_rotation(wits_cross(agent->facing, wanted) < 0 ? -angle : angle);
        if (wits_dot(agent->facing, wanted) < most.x) {
            wanted = wits_rotate(agent->facing, most);
            wanted = wits_scale(wanted, 1 / wits_length(wanted));
        }
    }
    agent->facing = wanted;
}

// Where an agent stands on its route.
typedef struct route_outlook {
    wits_vec2 heading; // Zero if the agent need not or cannot move.
    float to_aim, remaining;
} route_outlook;

WITS_INLINE route_outlook look_along_route(const wits_crowd_agent* agent, const wits_route_corner* corners) {
    wits_vec2 ahead = wits_sub(wits_route_aim(&agent->route, corners), agent->at.point);
    float to_aim = wits_length(ahead);
    float remaining = to_aim + wits_route_beyond(&agent->route, corners);
    bool goes_on = to_aim > 0 && remaining > wits_agent_stops_short(agent) && !is_immovable(agent);
    return (route_outlook){wits_scale(ahead, goes_on ? 1 / to_aim : 0), goes_on ? to_aim : 0, remaining};
}

WITS_INLINE wits_vec2 preferred_velocity_for(const wits_crowd_agent* agent, const wits_route_corner* corners,
                                             route_outlook outlook, float seconds) {
    float alignment = wits_clampf(0.5f + wits_dot(agent->facing, outlook.heading), 0, 1);
    float to_stop = outlook.remaining - wits_agent_stops_short(agent);
    return wits_scale(outlook.heading, alignment * speed_for_route(agent, corners, outlook.to_aim, to_stop, seconds));
}

wits_vec2 wits_agent_preferred_velocity(const wits_crowd_agent* agent, const wits_route_corner* corners,
                                        float seconds) {
    route_outlook outlook = look_along_route(agent, corners);
    return outlook.to_aim > 0 ? preferred_velocity_for(agent, corners, outlook, seconds) : (wits_vec2){0, 0};
}

// An agent faces between its heading and its velocity. In a dense crowd both change at every step, so a jostled agent
// turns only slowly towards what is ahead, and never towards where it is pushed back.
WITS_INLINE wits_vec2 way_to_look(const wits_crowd_agent* agent, wits_vec2 heading, float seconds) {
    wits_vec2 drift = wits_clamp_length(wits_scale(agent->velocity, 1 / agent->speed), 0.8f);
    if (!agent->is_jostled) {
        return wits_add(heading, drift);
    }
    wits_vec2 look = wits_add_scaled(heading, drift, wits_maxf(wits_dot(drift, heading), 0));
    float share = wits_dot(look, agent->facing) > 0 ? seconds / (seconds + JOSTLED_TURNING) : 1;
    return wits_add_scaled(agent->facing, wits_sub(look, agent->facing), share);
}

WITS_INLINE void plan_walk(wits_crowd_agent* agent, const wits_route_corner* corners, float seconds, wits_body* body) {
    wits_route_follow(agent, corners);
    route_outlook outlook = look_along_route(agent, corners);
    body->remaining = outlook.remaining;
    if (outlook.to_aim > 0) {
        turn_towards(agent, way_to_look(agent, outlook.heading, seconds), seconds);
        body->preferred = preferred_velocity_for(agent, corners, outlook, seconds);
    }
}

static void plan_footwork(wits_crowd_agent* agent, const wits_route_corner* corners, wits_vec2 look, float seconds,
                          wits_body* body) {
    if (agent->footwork & WITS_FOOTWORK_FACES) {
        wits_route_follow(agent, corners);
        route_outlook outlook = look_along_route(agent, corners);
        body->remaining = outlook.remaining;
        float speed =
            outlook.to_aim > 0 ? speed_for_route(agent, corners, outlook.to_aim, outlook.remaining, seconds) : 0;
        body->preferred = wits_scale(outlook.heading, speed);
        agent->look_direction = look;
        turn_towards(agent, look, seconds);
    } else {
        plan_walk(agent, corners, seconds, body);
    }
    if (agent->footwork & WITS_FOOTWORK_COMMITTED) {
        float most =
            wits_maxf(WITS_COMMITTED_PACE * agent->speed * agent->pace, wits_length(wits_agent_true_velocity(agent)));
        body->preferred = wits_clamp_length(body->preferred, most);
    }
}

static void mark_filled_disc(const wits_crowd_agent* agent, wits_body* body) {
    bool is_settled = wits_agent_is_settled(agent);
    if (agent->is_crowded && (is_settled || agent->locomotion == WITS_LOCOMOTION_WALKING)) {
        body->filled_centre = wits_location_position(agent->mesh, agent->target);
        body->filled_radius = wits_distance(agent->at.point, agent->target.point);
    } else {
        body->filled_centre = wits_lift(agent->at.point, agent->height);
        body->filled_radius = is_settled ? 0 : -1;
    }
}

static void fill_columns(const wits_body_columns* columns, int i, const wits_crowd_agent* agent, float max_step) {
    columns->x[i] = agent->is_solid ? agent->at.point.x : WITS_OUT_OF_REACH;
    columns->z[i] = agent->at.point.z;
    columns->y[i] = agent->height;
    columns->velocity_x[i] = wits_agent_true_velocity(agent).x;
    columns->velocity_z[i] = wits_agent_true_velocity(agent).z;
    columns->radius[i] = agent->radius;
    columns->reach[i] = agent->radius + max_step;
    columns->priority[i] = (float)(is_immovable(agent) ? WITS_MAX_PRIORITY : agent->priority);
}

// Whether rounding could change a step by about a hundredth, or swallow what a step adds to the velocity.
static bool is_too_far_to_round(const wits_crowd_agent* agent, float seconds) {
    float step = agent->speed * (agent->pace > 0 ? agent->pace : 1) * seconds;
    float gain = agent->acceleration * seconds * seconds;
    return wits_grain_at(agent->at.point) > wits_minf(step / LEAST_STEP_GRAINS, gain / 2) && step > 0;
}

static void steer_agent(const wits_crowd* crowd, wits_crowd_agent* agent, wits_body* body) {
    const wits_route_corner* corners = crowd->corners.items;
    float top_speed = agent->is_paused ? 0 : PUSHED_SPEED * agent->speed * wits_maxf(agent->pace, 1);
    // Clearing the whole body at once would take a string instruction, which is slow to start.
    memset((char*)body + offsetof(wits_body, inherited_rank), 0, sizeof *body - offsetof(wits_body, inherited_rank));
    body->mesh = agent->mesh;
    body->at = agent->at;
    body->avoidance = agent->avoidance;
    body->max_step = top_speed * crowd->seconds;
    body->acceleration = agent->acceleration;
    body->is_far = is_too_far_to_round(agent, crowd->seconds);
    if (agent->is_moved_by_game) {
        agent->observed_velocity = agent->was_placed ? agent->observed_velocity : (wits_vec2){0, 0};
        agent->was_placed = false;
    }
    wits_vec2 look = agent->look_direction; // A new route clears it.
    if (agent->has_new_goal) {
        wits_route_take_goal(agent, corners);
    }
    if (agent->locomotion == WITS_LOCOMOTION_WALKING && agent->footwork) {
        plan_footwork(agent, corners, look, crowd->seconds, body);
    } else if (agent->locomotion == WITS_LOCOMOTION_WALKING) {
        plan_walk(agent, corners, crowd->seconds, body);
    } else if (!agent->is_paused) {
        turn_towards(agent, agent->look_direction, crowd->seconds);
    }
    mark_filled_disc(agent, body);
    body->is_resting = agent->locomotion == WITS_LOCOMOTION_RESTING;
}

void wits_crowd_steer(void* context, wits_range range) {
    wits_crowd* crowd = context;
    wits_body_columns columns = crowd->columns;
    float longest_reach = 0;
    for (int i = range.begin; i < range.end; i++) {
        wits_crowd_prefetch(crowd, i, range);
        wits_crowd_agent* agent = wits_agent_of_body(crowd, i);
        WITS_ASSERT(wits_agent_is_on_mesh(agent));
        steer_agent(crowd, agent, &crowd->bodies[i]);
        crowd->ranks[i] = rank_of(agent, crowd->cells.order.items[i], crowd->bodies[i].remaining);
        crowd->steps[i] = agent->velocity;
        int32_t rank_bits = is_immovable(agent) ? 0 : (int32_t)(crowd->ranks[i] >> 32);
        memcpy(&columns.rank_bits[i], &rank_bits, sizeof rank_bits);
        fill_columns(&columns, i, agent, crowd->bodies[i].max_step);
        longest_reach = wits_maxf(longest_reach, columns.reach[i]);
    }
    crowd->ranges[range.number].longest_reach = longest_reach;
}
