// Steps that are too short for the floats where an agent stands, as a slow agent's are far from the origin.
//
// Rounding such a step would change its length or lose it. So it is never rounded: walls are felt with a longer probe,
// and what a move loses to rounding is added to the next one, as in compensated summation (Kahan 1965).
#include "crowd/crowd.h"

// In grains.
#define TOUCHING_GRAINS 2 // A slide along a wall may be off by this much.
#define PROBE_GRAINS 32

static wits_vec2 slid_offset(const wits_body* body, wits_vec2 step) {
    return wits_sub(wits_mesh_slide(body->mesh, body->at, step).point, body->at.point);
}

wits_vec2 wits_body_slide_unrounded(wits_body* body, wits_vec2 step) {
    float grain = wits_grain_at(body->at.point);
    float length = wits_length(step);
    if (!(length > 1e-6f * grain)) {
        return (wits_vec2){0, 0};
    }
    wits_vec2 feeler = wits_scale(step, wits_maxf(TOUCHING_GRAINS * grain / length, 1));
    if (wits_mesh_walk(body->mesh, body->at, wits_add(body->at.point, feeler), NULL)) {
        return step;
    }
    body->is_at_wall = true;
    float scale = wits_maxf(PROBE_GRAINS * grain / length, 1);
    wits_vec2 probe = wits_scale(step, scale);
    wits_vec2 slid = slid_offset(body, probe);
    return wits_distance(slid, probe) <= TOUCHING_GRAINS * grain
               ? step
               : wits_clamp_length(wits_scale(slid, 1 / scale), length);
}

wits_location wits_body_carry_step(const wits_body* body, wits_vec2 step, wits_vec2* remainder) {
    wits_vec2 whole = wits_add(step, *remainder);
    wits_location end = wits_mesh_slide(body->mesh, body->at, whole);
    *remainder = wits_clamp_length(wits_sub(whole, wits_sub(end.point, body->at.point)),
                                   TOUCHING_GRAINS * wits_grain_at(body->at.point));
    return end;
}
