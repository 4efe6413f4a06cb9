// The room that a body has for its step. If each of two bodies keeps to its own room, their overlap stays in bounds.
#pragma once

#include "crowd/step/pass.h"

/// Of the sum of the radii.
#define WITS_DEEPEST_OVERLAP 0.07f

WITS_INLINE float wits_room_between(const wits_agent_contact* contact) {
    return wits_maxf(contact->gap + WITS_DEEPEST_OVERLAP * contact->radii, 0);
}

/// Both bodies compute this from the same two steps, so their shares add up to the room between them.
WITS_INLINE float wits_own_room(const wits_vec2* steps, const wits_agent_contact* contact) {
    float room = wits_room_between(contact);
    float own = wits_maxf(wits_dot(steps[contact->body], contact->normal), 0);
    float other = wits_maxf(wits_dot(steps[contact->other], wits_scale(contact->normal, -1)), 0);
    return own + other > room ? room * own / (own + other) : own + 0.5f * (room - own - other);
}

/// The share of a step that fits in the room, up to 1.
WITS_INLINE float wits_share_in_room(const wits_agent_contact* contact, float room, wits_vec2 step) {
    float approach = wits_dot(step, contact->normal);
    // Agents that were placed on each other have no room at all, and must still be able to separate.
    return approach > room && !(contact->gap < -2 * WITS_DEEPEST_OVERLAP * contact->radii) ? room / approach : 1;
}

/// Removes only the part of a step that presses in, so that a body can slide along its neighbour.
WITS_INLINE wits_vec2 wits_trim_to_room(const wits_agent_contact* contact, float room, wits_vec2 step) {
    return wits_add_scaled(step, contact->normal, -wits_maxf(wits_dot(step, contact->normal) - 0.99f * room, 0));
}
