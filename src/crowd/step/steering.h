// Steering: how a batch of agents turn, and the steps that they take along their routes, if nobody is in the way.
#pragma once

#include "crowd/agent.h"

enum {
    WITS_STEERING_LANES = 64
};

/// A push may move an agent this much faster than it walks.
#define WITS_PUSHED_SPEED 1.25f

typedef float wits_steering_column[WITS_STEERING_LANES];

/// One agent in each lane. Bit N of a mask stands for lane N.
typedef struct wits_steering_batch {
    void* agents[WITS_STEERING_LANES]; // Set these three, and repeat an agent to fill the last eight lanes.
    uint64_t steered;
    float seconds;

    uint64_t plain;     // They walk freely, and need nothing more loaded unless they are `cornering`.
    uint64_t cornering; // They have a corner ahead.
    uint64_t ordinary;  // They are solid and movable, and neither crowded nor on a detour.
    uint64_t walking;
    wits_steering_column x, y, z, clearance, radius;
    wits_steering_column ahead_x, ahead_z; // To its aim. Steering leaves the preferred velocity here.
    wits_steering_column remaining;        // Beyond its aim. Steering adds the rest.
    wits_steering_column facing_x, facing_z;
    wits_steering_column gaze_x, gaze_z; // Where it looks instead of where it walks, or zero.
    wits_steering_column velocity_x, velocity_z;
    wits_steering_column avoidance_x, avoidance_z;
    wits_steering_column speed, top_speed, speed_limit;
    wits_steering_column aim_speed; // That it slows to for a corner or a link, or 0.
    wits_steering_column end_speed;
    wits_steering_column acceleration, most_acceleration;
    wits_steering_column stops_short, turn, is_jostled, max_step;
    wits_steering_column most_grain;     // Floats that are coarser are too far to round.
    wits_steering_column step_x, step_z; // The result.
} wits_steering_batch;

/// Loads the first `count` lanes, as if each agent walked straight to the end of its route. Of eight lanes of which
/// none is steered, it loads only where they are and how they move.
void wits_steering_load_plain(wits_steering_batch* batch, int count);

/// Completes the lane of a plain agent that is cornering, after any corners that it has passed are dropped.
void wits_steering_load_corner(wits_steering_batch* batch, int lane, const wits_route_corner* corners);

/// Completes any lane. Its velocity must hold for `horizon` seconds, which is longer than the batch's if the game moves
/// the agent.
void wits_steering_load(wits_steering_batch* batch, int lane, const wits_route_corner* corners, float horizon);

void wits_steering_run(wits_steering_batch* batch);

/// The first lane of the next eight of which any is steered, from lane `first` on, or WITS_STEERING_LANES.
static inline int wits_steering_next_eight(const wits_steering_batch* batch, int first) {
    uint64_t rest = first < WITS_STEERING_LANES ? batch->steered >> first : 0;
    return rest ? first + (wits_lowest_bit(rest) & ~7) : WITS_STEERING_LANES;
}
