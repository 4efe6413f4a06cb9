// A group that comes from one side would stop in a long tail. So an agent stops only when the ring just inside it is
// full all the way round. Until then it walks round the cluster towards a gap in that ring.
#include "crowd/think/cluster.h"

#include "crowd/contact/neighbours.h"
#include "crowd/path/route.h"

// In radii.
#define RING_DEPTH 3.0f
#define GAP_RADIUS 1.1f
#define LEG_LENGTH 8.0f
#define PROBE_SPACING 2.5f

#define LENIENCE 0.02f        // How much deeper the ring lies, for each unit that the agent has circled.
#define TURNING_PATIENCE 0.5f // Seconds without progress.

enum {
    MOST_PROBES = 16 // To each side.
};

bool wits_is_target_filled(const wits_crowd* crowd, int body, const wits_crowd_agent* agent) {
    const wits_crowd_pass* pass = &crowd->pass;
    wits_contact_list contacts = wits_body_contacts(pass, body);
    wits_vec2 target = agent->target.point;
    for (const wits_agent_contact* contact = contacts.begin; contact != contacts.end; contact++) {
        uint8_t traits = pass->traits[contact->other];
        wits_vec3 position = wits_lift(wits_body_point(pass, contact->other), pass->columns.y[contact->other]);
        wits_vec3 filled = traits & WITS_BODY_IS_CROWDED ? pass->hold_ups[contact->other].cluster : position;
        bool fills_target =
            (traits & (WITS_BODY_IS_CROWDED | WITS_BODY_IS_SETTLED)) &&
            wits_distance(wits_ground(filled), target) <=
                0.5f * wits_distance(wits_ground(filled), wits_ground(position)) + 0.9f * contact->radii;
        // A pursued agent takes the target along when it is pushed, so the pursuer would never come to rest on it.
        bool is_target = wits_same_point(wits_ground(position), wits_ground(agent->goal)) &&
                         wits_dot(wits_body_preferred(pass, contact->other), contact->normal) <= 0;
        if (!fills_target && !is_target) {
            continue;
        }
        float distance = wits_distance(agent->at.point, target);
        bool is_behind_wall = pass->columns.remaining[body] > 2 * distance + contact->radii;
        if (wits_distance(wits_ground(position), target) < distance && !is_behind_wall &&
            wits_mesh_adjoins(agent->mesh, agent->target, fills_target ? filled : position)) {
            return true;
        }
    }
    return false;
}

// A spot that is off the floor, or has a wall between it and the target, counts as full.
static wits_fullness probe_spot(const wits_crowd* crowd, int body, const wits_crowd_agent* agent, wits_vec2 point) {
    wits_fullness found = WITS_RING_FREE;
    for (wits_nearby nearby = wits_bodies_near(crowd, wits_lift(point, agent->height), GAP_RADIUS * agent->radius);
         wits_nearby_next(crowd, &nearby);) {
        uint8_t traits = crowd->pass.traits[nearby.body];
        if (traits & WITS_BODY_IS_RESTING) {
            return WITS_RING_FULL;
        }
        found = nearby.body != body && (traits & WITS_BODY_IS_CROWDED) ? WITS_RING_FILLING : found;
    }
    return wits_mesh_walk(agent->mesh, agent->target, point, NULL) ? found : WITS_RING_FULL;
}

// False if there is a wall between it and that point.
static bool walk_round(wits_crowd_agent* agent, const wits_route_corner* corners, wits_vec2 offset, float angle) {
    float distance = wits_length(offset);
    float most = wits_minf(LEG_LENGTH * agent->radius / distance, 0.8f);
    wits_vec2 leg = wits_rotate(offset, wits_rotation(wits_clampf(angle, -most, most)));
    float scale = fabsf(angle) > most ? 1 + 0.5f * agent->radius / distance : 1;
    wits_location end = wits_mesh_slide_to(agent->mesh, agent->at, wits_add_scaled(agent->target.point, leg, scale));
    if (wits_distance(end.point, agent->at.point) < agent->radius) {
        return false;
    }
    wits_route_circle_to(agent, corners, end);
    return true;
}

// Probes can miss a small gap, so one that turned back for each gap that it saw could dither between two for ever.
static bool walk_to_gap(wits_crowd_agent* agent, const wits_route_corner* corners, wits_vec2 offset, float turn,
                        int steps) {
    bool keeps_on = agent->detour && steps < -1 && agent->wait_time < TURNING_PATIENCE;
    return (keeps_on && walk_round(agent, corners, offset, turn * (float)-steps)) ||
           walk_round(agent, corners, offset, turn * (float)steps);
}

// An agent grows less fussy the longer it has circled, so that it stops in the end.
static float ring_for(const wits_crowd_agent* agent, float distance) {
    float circled = agent->detour_time * agent->speed * agent->pace;
    bool may_circle = agent->move != WITS_MOVE_IDLE && agent->stopping_distance == 0 && !agent->footwork &&
                      wits_agent_can_walk(agent);
    return may_circle ? distance - RING_DEPTH * agent->radius - LENIENCE * circled : 0;
}

wits_fullness wits_circle_cluster(const wits_crowd* crowd, int body, wits_crowd_agent* agent) {
    const wits_route_corner* corners = crowd->corners.items;
    wits_vec2 offset = wits_sub(agent->at.point, agent->target.point);
    float distance = wits_length(offset);
    wits_fullness fullness = WITS_RING_FULL;
    float ring = ring_for(agent, distance);
    if (ring > agent->radius) {
        int count = 1 + (int)wits_minf(WITS_PI * ring / (PROBE_SPACING * agent->radius), MOST_PROBES - 1);
        // It tries first the side that it faces, and so keeps to one side.
        float turn = (wits_cross(offset, agent->facing) < 0 ? -WITS_PI : WITS_PI) / (float)count;
        wits_vec2 rotations[] = {wits_rotation(-turn), wits_rotation(turn)};
        wits_vec2 spokes[] = {wits_scale(offset, ring / distance), wits_scale(offset, ring / distance)};
        for (int i = 0; i < 2 * count; i++) {
            spokes[i % 2] = i > 0 ? wits_rotate(spokes[i % 2], rotations[i % 2]) : spokes[0];
            wits_fullness spot = probe_spot(crowd, body, agent, wits_add(agent->target.point, spokes[i % 2]));
            fullness = spot < fullness ? spot : fullness;
            if (spot == WITS_RING_FREE && i == 0) {
                break;
            }
            if (spot == WITS_RING_FREE && walk_to_gap(agent, corners, offset, turn, i % 2 ? (i + 1) / 2 : -i / 2)) {
                return WITS_RING_FREE;
            }
        }
    }
    if (agent->detour) {
        wits_route_stop_circling(agent, corners);
    }
    return fullness;
}
