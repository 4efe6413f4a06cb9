// Loads the agents that do more than walk straight on, and runs the steering kernel.
#include "crowd/step/steering.h"

#include "base/platform/simd_vec2.h"
#include "crowd/links/traffic.h"
#include "crowd/path/route.h"
#include "crowd/step/pass.h"

#define JOSTLED_TURNING 0.25f // Seconds.
// Radii by which a step may differ from the last, while the agent leans on a higher rank. Pushes undo each step's
// pressure, and more pressure from a whole cluster would make it shake.
#define GENTLEST_PRESS 0.015f

#define FOLLOWS(field, first, bytes) (offsetof(wits_crowd_agent, field) == offsetof(wits_crowd_agent, first) + (bytes))
_Static_assert(FOLLOWS(clearance, height, 4) && FOLLOWS(velocity, height, 8) && FOLLOWS(speed, radius, 4) &&
                   FOLLOWS(pace, radius, 8) && FOLLOWS(stopping_distance, radius, 12) &&
                   FOLLOWS(is_held_up, move, 15) && FOLLOWS(avoidance, facing, 8) &&
                   FOLLOWS(acceleration, speed_limit, 4) && FOLLOWS(turn_rate, speed_limit, 8) &&
                   FOLLOWS(route.stop, route.next, 4) && FOLLOWS(route.end.point, route.link.generation, 8),
               "the kernel loads these fields four at a time");

// clang-format off
static const wits_crowd_agent plain_mask = {
    .move = 255, .locomotion = 255, .detour = 255, .footwork = 255, .brakes_for_goal = true, .is_solid = true,
    .is_moved_by_game = true, .is_paused = true, .has_new_goal = true, .wants_path = true, .is_crowded = true,
    .is_at_wall = true, .is_held_up = true};
static const wits_crowd_agent plain_walker = {
    .move = WITS_MOVE_MOVING, .locomotion = WITS_LOCOMOTION_WALKING, .brakes_for_goal = true, .is_solid = true};
static const wits_crowd_agent ordinary_mask = {
    .detour = 255, .is_solid = true, .is_moved_by_game = true, .is_paused = true, .is_crowded = true};
// clang-format on
static const wits_crowd_agent ordinary = {.is_solid = true};
static const wits_crowd_agent walking = {.locomotion = WITS_LOCOMOTION_WALKING};
static const wits_crowd_agent paused = {.is_paused = true};
static const wits_crowd_agent leaning = {.is_leaning = true};
static const wits_crowd_agent jostled = {.is_jostled = true};

// Four of an agent's flags, in the machine's own byte order.
WITS_INLINE int32_t flag_word(const wits_crowd_agent* agent, int word) {
    int32_t bits = 0;
    memcpy(&bits, (const char*)agent + offsetof(wits_crowd_agent, move) + 4 * word, sizeof bits);
    return bits;
}

#define WITS_KERNEL_FILE "crowd/step/steering_load.inl"
#include "base/platform/simd_kernels.inl"

#define WITS_KERNEL_FILE "crowd/step/steering.inl"
#include "base/platform/simd_kernels.inl"

void wits_steering_load_plain(wits_steering_batch* batch, int count) {
    WITS_BEST_KERNEL(load_batch)(batch, count);
}

void wits_steering_run(wits_steering_batch* batch) {
    WITS_BEST_KERNEL(steer_batch)(batch);
}

// Returns the way to the aim.
WITS_INLINE wits_vec2 aim_along_route(wits_steering_batch* batch, int lane, const wits_route_corner* corners) {
    const wits_crowd_agent* agent = batch->agents[lane];
    wits_vec2 ahead = wits_sub(wits_route_aim(&agent->route, corners), agent->at.point);
    batch->ahead_x[lane] = ahead.x;
    batch->ahead_z[lane] = ahead.z;
    batch->remaining[lane] = wits_route_beyond(&agent->route, corners);
    if (agent->route.next < agent->route.stop) {
        // Slow enough to swing no more than a radius wide of the corner.
        float sideways = sqrtf(2 * agent->acceleration * agent->radius);
        batch->aim_speed[lane] = sideways / wits_maxf(corners[agent->route.next].sharpness, 1e-6f);
    } else if (agent->route.link.generation) {
        // Slow enough to turn to a link without circling it.
        batch->aim_speed[lane] = sqrtf(0.5f * agent->acceleration * agent->radius);
    }
    return ahead;
}

void wits_steering_load_corner(wits_steering_batch* batch, int lane, const wits_route_corner* corners) {
    wits_vec2 ahead = aim_along_route(batch, lane, corners);
    batch->top_speed[lane] =
        wits_minf(batch->top_speed[lane], (wits_length(ahead) + batch->radius[lane]) / batch->seconds);
}

// Aims an agent at the edge of the space that it leaves round its link, and has it face the link.
static wits_vec2 stand_back(wits_steering_batch* batch, int lane, const wits_crowd_agent* agent, wits_vec2 to_link) {
    to_link = wits_length(to_link) > agent->radius / 16 ? to_link : wits_scale(agent->facing, agent->radius / 16);
    wits_vec2 ahead = wits_scale(to_link, 1 - WITS_LINK_STAND_BACK_RADII * agent->radius / wits_length(to_link));
    batch->ahead_x[lane] = ahead.x;
    batch->ahead_z[lane] = ahead.z;
    batch->gaze_x[lane] = to_link.x;
    batch->gaze_z[lane] = to_link.z;
    batch->remaining[lane] = 0;
    batch->stops_short[lane] = agent->radius / 4;
    return ahead;
}

static void load_walk(wits_steering_batch* batch, int lane, const wits_crowd_agent* agent,
                      const wits_route_corner* corners, float horizon) {
    wits_vec2 ahead = aim_along_route(batch, lane, corners);
    batch->stops_short[lane] = wits_agent_stops_short(agent);
    if (agent->routing & WITS_ROUTING_QUEUES) {
        ahead = stand_back(batch, lane, agent, ahead);
    }
    float overshoot = wits_minf(agent->route.next < agent->route.stop ? agent->radius : 0,
                                batch->remaining[lane] - batch->stops_short[lane]);
    float speed = wits_minf(batch->top_speed[lane], (wits_length(ahead) + overshoot) / horizon);
    if (agent->footwork & WITS_FOOTWORK_COMMITTED) {
        float kept = wits_length(wits_agent_true_velocity(agent));
        speed = wits_minf(speed, wits_maxf(WITS_COMMITTED_PACE * agent->speed * agent->pace, kept));
    }
    batch->top_speed[lane] = speed;
    bool runs_on = !agent->brakes_for_goal && !agent->detour && !(agent->routing & WITS_ROUTING_QUEUES) &&
                   wits_agent_is_travelling(agent);
    batch->end_speed[lane] = runs_on ? speed : 0;
}

void wits_steering_load(wits_steering_batch* batch, int lane, const wits_route_corner* corners, float horizon) {
    const wits_crowd_agent* agent = batch->agents[lane];
    bool is_walking = agent->locomotion == WITS_LOCOMOTION_WALKING;
    if (is_walking && !wits_agent_is_immovable(agent)) {
        load_walk(batch, lane, agent, corners, horizon);
    } else {
        batch->ahead_x[lane] = batch->ahead_z[lane] = 0;
    }
    if (agent->locomotion == WITS_LOCOMOTION_RESTING) {
        batch->velocity_x[lane] = batch->velocity_z[lane] = 0;
    }
    if (agent->detour == WITS_DETOUR_SPILLS) {
        batch->top_speed[lane] = WITS_PUSHED_SPEED * agent->speed;
        batch->gaze_x[lane] = agent->facing.x;
        batch->gaze_z[lane] = agent->facing.z;
    } else if (!agent->is_paused &&
               (is_walking ? agent->footwork & WITS_FOOTWORK_FACES : !wits_agent_has_turned(agent))) {
        batch->gaze_x[lane] = agent->look_direction.x;
        batch->gaze_z[lane] = agent->look_direction.z;
    }
}

wits_vec2 wits_agent_preferred_velocity(const wits_crowd_agent* agent, const wits_route_corner* corners,
                                        float seconds) {
    wits_steering_batch batch;
    for (int lane = 0; lane < 8; lane++) {
        batch.agents[lane] = (void*)agent;
    }
    batch.steered = 1;
    batch.seconds = seconds;
    wits_steering_load_plain(&batch, 1);
    wits_steering_load(&batch, 0, corners, seconds);
    batch.turn[0] = 0;
    wits_steering_run(&batch);
    return (wits_vec2){batch.ahead_x[0], batch.ahead_z[0]};
}
