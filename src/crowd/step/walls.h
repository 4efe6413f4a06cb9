// Fits a body's step to the walls.
#pragma once

#include "crowd/step/bodies.h"

/// The gap between floats at a point, or up to twice that.
static inline float wits_grain_at(wits_vec2 point) {
    return 0x1p-23f * wits_maxf(fabsf(point.x), fabsf(point.z));
}

/// Whether rounding could change a step by about a hundredth, or swallow what a step adds to the velocity.
WITS_INLINE bool wits_is_far_at(const wits_crowd_agent* agent, wits_vec2 point, float seconds) {
    float step = agent->speed * (agent->pace + (float)(agent->pace == 0)) * seconds;
    float gain = agent->acceleration * seconds * seconds;
    return (wits_grain_at(point) > wits_minf(step / 64, gain / 2)) & (step > 0);
}

WITS_INLINE bool wits_is_too_far_to_round(const wits_crowd_agent* agent, float seconds) {
    return wits_is_far_at(agent, agent->at.point, seconds);
}

/// Where the pass found a body. Steering may have moved its agent since, within the same polygon.
static inline wits_location wits_body_location(const wits_crowd* crowd, int body) {
    const wits_crowd_agent* agent = wits_agent_of_body(crowd, body);
    return (wits_location){agent->at.polygon, agent->is_solid ? wits_body_point(&crowd->pass, body) : agent->at.point,
                           agent->at.layer};
}

/// What is left of a step after sliding along walls, and where it ends unless the body is far. If a wall changes the
/// step, the body gets WITS_TODO_NOTE_WALL.
wits_vec2 wits_body_slide_to(const wits_crowd* crowd, int body, wits_vec2 step, wits_location* end);

/// The same, which mostly need not read the agent.
static inline wits_vec2 wits_body_slide(const wits_crowd* crowd, int body, wits_vec2 step) {
    wits_vec2 start = wits_body_point(&crowd->pass, body);
    wits_location end;
    return wits_manhattan_length(wits_sub(wits_add(start, step), start)) < crowd->pass.bodies[body].clearance
               ? step
               : wits_body_slide_to(crowd, body, step, &end);
}

/// Where a far agent's step ends, with the remainder of earlier ones, which it then replaces.
wits_location wits_agent_carry_step(wits_crowd_agent* agent, wits_vec2 step);
