// Slides steps along walls, even those that are too short for the floats where an agent stands.
//
// Such an agent is far, as a slow one is at a distance from the origin. Rounding its step would change the length or
// lose it. So it is never rounded: walls are felt with a longer probe, and what a move loses to rounding is added to
// the next one, as in compensated summation (Kahan 1965).
#include "crowd/step/walls.h"

// In grains.
#define TOUCHING_GRAINS 2 // A slide along a wall may be off by this much.
#define PROBE_GRAINS 32

static wits_vec2 slide_unrounded(const wits_mesh* mesh, wits_location at, wits_vec2 step, uint8_t* todo) {
    float grain = wits_grain_at(at.point);
    float length = wits_length(step);
    if (!(length > 1e-6f * grain)) {
        return (wits_vec2){0, 0};
    }
    wits_vec2 feeler = wits_scale(step, wits_maxf(TOUCHING_GRAINS * grain / length, 1));
    if (wits_mesh_walk(mesh, at, wits_add(at.point, feeler), NULL)) {
        return step;
    }
    *todo |= WITS_TODO_NOTE_WALL;
    float scale = wits_maxf(PROBE_GRAINS * grain / length, 1);
    wits_vec2 probe = wits_scale(step, scale);
    wits_vec2 slid = wits_sub(wits_mesh_slide(mesh, at, probe).point, at.point);
    return wits_distance(slid, probe) <= TOUCHING_GRAINS * grain
               ? step
               : wits_clamp_length(wits_scale(slid, 1 / scale), length);
}

wits_vec2 wits_body_slide_to(const wits_crowd* crowd, int body, wits_vec2 step, wits_location* end) {
    const wits_crowd_agent* agent = wits_agent_of_body(crowd, body);
    wits_location at = wits_body_location(crowd, body);
    uint8_t* todo = &crowd->pass.bodies[body].todo;
    if (wits_is_far_at(agent, at.point, crowd->pass.seconds)) {
        *end = at;
        return slide_unrounded(agent->mesh, at, step, todo);
    }
    *end = wits_mesh_slide(agent->mesh, at, step);
    if (wits_same_point(end->point, wits_add(at.point, step))) {
        return step;
    }
    *todo |= WITS_TODO_NOTE_WALL;
    return wits_sub(end->point, at.point);
}

wits_location wits_agent_carry_step(wits_crowd_agent* agent, wits_vec2 step) {
    wits_vec2 whole = wits_add(step, agent->remainder);
    wits_location end = wits_mesh_slide(agent->mesh, agent->at, whole);
    agent->remainder = wits_clamp_length(wits_sub(whole, wits_sub(end.point, agent->at.point)),
                                         TOUCHING_GRAINS * wits_grain_at(agent->at.point));
    return end;
}
