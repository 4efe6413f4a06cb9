// Collision resolution between agents.
//
// Steps are projected apart in a few rounds, as in position-based crowds (Weiss and others 2017), with the lower rank
// giving way. A pushed agent inherits the pusher's rank, as in priority inheritance (Okumura and others 2019), so the
// highest rank in a jam can always clear its way. A last pass bounds the overlap, however little the rounds achieved.
#include "crowd/step/contacts.h"

#define DEEPEST_OVERLAP 0.07f // Of the sum of the radii.
#define SETTLED_OVERLAP 0.01f // This much is left alone, so that a packed group comes to rest.
#define OVERLAP_RECOVERY 0.5f // The share of an overlap that one step undoes.
#define TOUCHING 0.1f         // The widest gap that counts, as a share of the sum of the radii.

static float allowed_approach(const wits_agent_contact* contact) {
    return contact->gap >= 0 ? contact->gap
                             : OVERLAP_RECOVERY * wits_minf(contact->gap + SETTLED_OVERLAP * contact->radii, 0);
}

// Most agents need not give way, and their bodies are then never read.
static wits_vec2 give_way(const wits_crowd* crowd, int i, const wits_agent_contact* contacts, int count) {
    wits_vec2 step = crowd->steps[i];
    wits_rank pusher = 0;
    bool has_moved = false;
    for (const wits_agent_contact* contact = contacts; contact < contacts + count; contact++) {
        float other_approach = -wits_dot(crowd->steps[contact->other], contact->normal);
        float excess = wits_dot(step, contact->normal) + other_approach - allowed_approach(contact);
        if (excess * contact->share > 1e-4f * contact->radii) {
            step = wits_add_scaled(step, contact->normal, -excess * contact->share);
            has_moved = true;
            wits_rank rank = crowd->ranks[contact->other];
            pusher = other_approach > 0 && rank > crowd->ranks[i] && rank > pusher ? rank : pusher;
        }
    }
    if (!has_moved) {
        return step;
    }
    wits_body* body = &crowd->bodies[i];
    wits_rank inherited = wits_rank_inherit(pusher);
    body->inherited_rank = inherited > body->inherited_rank ? inherited : body->inherited_rank;
    return wits_body_slide(body, wits_clamp_length(step, body->max_step));
}

void wits_crowd_push(void* context, wits_range range) {
    wits_crowd* crowd = context;
    const wits_crowd_range* own = &crowd->ranges[range.number];
    const wits_agent_contact* contacts = own->contacts.items;
    for (const wits_contact_span* span = own->spans; span < own->spans + own->span_count; span++) {
        int body = range.begin + span->offset;
        crowd->next_steps[body] = give_way(crowd, body, contacts, span->contact_count);
        contacts += span->contact_count;
    }
}

// Both bodies compute this from the same two steps, so their shares add up to the room between them.
WITS_INLINE float own_room(const wits_crowd* crowd, int i, const wits_agent_contact* contact) {
    float room = wits_maxf(contact->gap + DEEPEST_OVERLAP * contact->radii, 0);
    float own = wits_maxf(wits_dot(crowd->steps[i], contact->normal), 0);
    float other = wits_maxf(-wits_dot(crowd->steps[contact->other], contact->normal), 0);
    return own + other > room ? room * own / (own + other) : own + 0.5f * (room - own - other);
}

typedef struct contact_list {
    const wits_agent_contact* contacts;
    const float* rooms;
    int count;
} contact_list;

// The share of a step that fits in the room of every contact.
WITS_INLINE float share_that_fits(contact_list list, wits_vec2 step) {
    float share = 1;
    for (int k = 0; k < list.count; k++) {
        float approach = wits_dot(step, list.contacts[k].normal);
        // Agents that were placed on each other have no room at all, and must still be able to separate.
        if (approach > list.rooms[k] && !(list.contacts[k].gap < -2 * DEEPEST_OVERLAP * list.contacts[k].radii)) {
            share = wits_minf(share, list.rooms[k] / approach);
        }
    }
    return share;
}

// Removes only the part of the step that presses in, so that a body can slide along its neighbours.
WITS_INLINE wits_vec2 trim_step(contact_list list, wits_vec2 step) {
    if (!(share_that_fits(list, step) < 1)) {
        return step;
    }
    for (int round = 0; round < 2; round++) {
        for (int k = 0; k < list.count; k++) {
            float excess = wits_dot(step, list.contacts[k].normal) - 0.99f * list.rooms[k];
            step = excess > 0 ? wits_add_scaled(step, list.contacts[k].normal, -excess) : step;
        }
    }
    return step;
}

WITS_INLINE contact_list list_rooms(const wits_crowd* crowd, int i, float* rooms) {
    contact_list list = {wits_body_contacts(crowd, i), rooms, crowd->bodies[i].contact_count};
    for (int k = 0; k < list.count; k++) {
        rooms[k] = own_room(crowd, i, &list.contacts[k]);
    }
    return list;
}

wits_vec2 wits_contacts_fit_step(const wits_crowd* crowd, int i) {
    float rooms[WITS_MOST_CONTACTS];
    contact_list list = list_rooms(crowd, i, rooms);
    wits_vec2 step = wits_body_slide(&crowd->bodies[i], trim_step(list, crowd->steps[i]));
    return wits_scale(step, share_that_fits(list, step));
}

wits_location wits_contacts_take_step(const wits_crowd* crowd, int i) {
    wits_body* body = &crowd->bodies[i];
    float rooms[WITS_MOST_CONTACTS];
    contact_list list = list_rooms(crowd, i, rooms);
    wits_vec2 step = trim_step(list, crowd->steps[i]);
    wits_location end = wits_body_step_to(body, step);
    step = wits_sub(end.point, body->at.point);
    float share = share_that_fits(list, step);
    if (body->is_at_wall) {
        share = wits_minf(body->max_step / wits_length(step), share); // Sliding round a corner can lengthen a step.
    }
    if (share < 1 && !wits_mesh_walk(body->mesh, body->at, wits_add_scaled(body->at.point, step, share), &end)) {
        body->is_at_wall = true;
    }
    return end;
}

bool wits_contacts_are_outranked(const wits_crowd* crowd, int body) {
    const wits_agent_contact* contacts = wits_body_contacts(crowd, body);
    bool is_leaning = false;
    for (const wits_agent_contact* contact = contacts; contact < contacts + crowd->bodies[body].contact_count;
         contact++) {
        if (contact->share > 0 && crowd->bodies[contact->other].max_step > 0) {
            return false;
        }
        is_leaning |= contact->share == 0;
    }
    return is_leaning;
}

const wits_agent_contact* wits_contacts_find_blocker(const wits_crowd* crowd, int body) {
    const wits_agent_contact* contacts = wits_body_contacts(crowd, body);
    const wits_agent_contact* blocker = NULL;
    float most = 0;
    for (const wits_agent_contact* contact = contacts; contact < contacts + crowd->bodies[body].contact_count;
         contact++) {
        float approach = wits_dot(crowd->bodies[body].preferred, contact->normal);
        if (approach > most && contact->gap < TOUCHING * contact->radii && crowd->bodies[contact->other].max_step > 0) {
            blocker = contact;
            most = approach;
        }
    }
    return blocker;
}

bool wits_contacts_hem_in(const wits_crowd* crowd, int body, const wits_crowd_agent* agent) {
    const wits_agent_contact* contacts = wits_body_contacts(crowd, body);
    wits_vec2 inward = wits_sub(agent->target.point, agent->at.point);
    for (const wits_agent_contact* contact = contacts; contact < contacts + crowd->bodies[body].contact_count;
         contact++) {
        if (wits_dot(contact->normal, inward) < -0.5f * wits_length(inward)) {
            return true;
        }
    }
    return false;
}

bool wits_contacts_fill_target(const wits_crowd* crowd, int body, const wits_crowd_agent* agent) {
    const wits_agent_contact* contacts = wits_body_contacts(crowd, body);
    wits_vec2 target = agent->target.point;
    for (const wits_agent_contact* contact = contacts; contact < contacts + crowd->bodies[body].contact_count;
         contact++) {
        const wits_body* other = &crowd->bodies[contact->other];
        wits_vec2 point = {crowd->columns.x[contact->other], crowd->columns.z[contact->other]};
        bool fills_target = other->filled_radius >= 0 && wits_distance(wits_ground(other->filled_centre), target) <=
                                                             0.5f * other->filled_radius + 0.9f * contact->radii;
        // A pursued agent takes the target along when it is pushed, so the pursuer would never come to rest on it.
        bool is_target =
            wits_same_point(point, wits_ground(agent->goal)) && wits_dot(other->preferred, contact->normal) <= 0;
        if (!fills_target && !is_target) {
            continue;
        }
        float distance = wits_distance(agent->at.point, target);
        bool is_behind_wall = crowd->bodies[body].remaining > 2 * distance + contact->radii;
        wits_vec3 filled = fills_target ? other->filled_centre : wits_lift(point, crowd->columns.y[contact->other]);
        if (wits_distance(point, target) < distance && !is_behind_wall &&
            wits_mesh_adjoins(agent->mesh, agent->target, filled)) {
            return true;
        }
    }
    return false;
}
