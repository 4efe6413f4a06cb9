// Collision resolution between agents.
//
// Steps are projected apart in a few rounds, as in position-based crowds (Weiss and others 2017), with the lower rank
// giving way. A pushed agent inherits the pusher's rank, as in priority inheritance (Okumura and others 2019), so the
// highest rank in a jam can always clear its way. A last pass bounds the overlap, however little the rounds achieved.
#include "crowd/contact/contacts.h"

#include "base/platform/simd_vec2.h"
#include "crowd/contact/neighbours.h"
#include "crowd/contact/room.h"
#include "crowd/step/rank.h"
#include "crowd/step/walls.h"

// Of the sum of the radii.
#define SETTLED_OVERLAP 0.01f // This much is left alone, so that a packed group comes to rest.
#define LEAST_EXCESS 1e-4f

#define OVERLAP_RECOVERY 0.5f // The share of an overlap that one step undoes.
#define SLIP 0.5f             // To the side, for each unit that a body is pushed back.

#define WITS_KERNEL_FILE "crowd/contact/contacts.inl"
#include "base/platform/simd_kernels.inl"

WITS_INLINE float allowed_approach(const wits_agent_contact* contact) {
    return wits_maxf(contact->gap, 0) +
           OVERLAP_RECOVERY * wits_minf(contact->gap + SETTLED_OVERLAP * contact->radii, 0);
}

// How far a body with this step has to give way to one contact.
WITS_INLINE float excess_of(const wits_vec2* steps, wits_vec2 step, const wits_agent_contact* contact) {
    return (wits_dot(wits_sub(step, steps[contact->other]), contact->normal) - allowed_approach(contact)) *
           contact->share;
}

// A body that is pushed head-on slips to the side, so that the pusher parts a crowd and does not drive it along.
WITS_INLINE wits_vec2 sidestep_for(wits_vec2 pusher, const wits_agent_contact* contact) {
    float head_on = wits_maxf(-wits_dot(contact->normal, pusher), 0) / (wits_length(pusher) + 1e-3f * contact->radii);
    float slip = copysignf(SLIP * head_on * (float)(contact->share == 1), wits_cross(contact->normal, pusher));
    return (wits_vec2){-slip * contact->normal.z, slip * contact->normal.x};
}

// The pass may lack some neighbours of a body that is farther from the active ones.
static bool can_be_pushed(const wits_crowd_pass* pass, int body, wits_contact_list contacts) {
    uint8_t traits = pass->traits[body];
    for (const wits_agent_contact* contact = contacts.begin; !(traits & WITS_BODY_IS_ACTIVE) && contact != contacts.end;
         contact++) {
        traits = pass->traits[contact->other];
    }
    return traits & WITS_BODY_IS_ACTIVE;
}

static wits_vec2 give_way(const wits_crowd* crowd, int i) {
    const wits_crowd_pass* pass = &crowd->pass;
    wits_contact_list contacts = wits_body_contacts(pass, i);
    wits_vec2 step = pass->steps[i];
    if (!can_be_pushed(pass, i, contacts)) {
        return step;
    }
    wits_rank pusher = 0;
    for (const wits_agent_contact* contact = contacts.begin; contact != contacts.end; contact++) {
        float excess = excess_of(pass->steps, step, contact);
        bool gives_way = excess > LEAST_EXCESS * contact->radii;
        wits_vec2 push =
            wits_add_scaled(wits_scale(contact->normal, excess), sidestep_for(pass->steps[contact->other], contact),
                            wits_minf(excess, -wits_dot(pass->steps[contact->other], contact->normal)));
        step = wits_add_scaled(step, push, -(float)gives_way);
        wits_rank rank =
            pass->ranks[contact->other] * (gives_way & (wits_dot(pass->steps[contact->other], contact->normal) < 0));
        pusher = rank > pusher ? rank : pusher;
    }
    wits_body* body = &pass->bodies[i];
    wits_rank inherited = wits_rank_inherit(pusher > pass->ranks[i] ? pusher : 0);
    body->inherited_rank = inherited > body->inherited_rank ? inherited : body->inherited_rank;
    body->todo |= WITS_TODO_MOVE;
    return wits_body_slide(crowd, i, wits_clamp_length(step, wits_body_max_step(pass, i)));
}

void wits_crowd_push(void* context, wits_range range) {
    wits_crowd* crowd = context;
    wits_crowd_range* own = &crowd->pass.ranges.items[range.number];
    const wits_vec2* steps = crowd->pass.steps;
    int pushed[WITS_CROWD_GRAIN + 1];
    int count = WITS_BEST_KERNEL(find_conflicts)(steps, own, false, pushed);
    memcpy(crowd->pass.next_steps + range.begin, steps + range.begin,
           (size_t)(range.end - range.begin) * sizeof *steps);
    for (int k = 0; k < count; k++) {
        if (crowd->pass.bodies[pushed[k]].clearance < wits_body_max_step(&crowd->pass, pushed[k])) {
            wits_prefetch(wits_agent_of_body(crowd, pushed[k]), offsetof(wits_crowd_agent, look_direction));
        }
    }
    for (int k = 0; k < count; k++) {
        crowd->pass.next_steps[pushed[k]] = give_way(crowd, pushed[k]);
    }
    own->has_pushes = count > 0;
}

void wits_crowd_meet(void* context, wits_range range) {
    wits_list_contacts(context, range);
    wits_crowd_push(context, range);
}

void wits_contacts_mark_tight(const wits_crowd_pass* pass, const wits_crowd_range* range) {
    int tight[WITS_CROWD_GRAIN + 1];
    for (int k = 0, count = WITS_BEST_KERNEL(find_conflicts)(pass->steps, range, true, tight); k < count; k++) {
        pass->bodies[tight[k]].todo |= WITS_TODO_TRIM;
    }
}

typedef struct room_list {
    const wits_agent_contact* contacts;
    int count;
    float rooms[WITS_MOST_CONTACTS];
} room_list;

// The share of a step that fits in the room of every contact.
WITS_INLINE float share_that_fits(const room_list* list, wits_vec2 step) {
    float share = 1;
    for (int k = 0; k < list->count; k++) {
        share = wits_minf(share, wits_share_in_room(&list->contacts[k], list->rooms[k], step));
    }
    return share;
}

WITS_INLINE wits_vec2 trim_step(const room_list* list, wits_vec2 step) {
    if (!(share_that_fits(list, step) < 1)) {
        return step;
    }
    for (int round = 0; round < 2; round++) {
        for (int k = 0; k < list->count; k++) {
            step = wits_trim_to_room(&list->contacts[k], list->rooms[k], step);
        }
    }
    return step;
}

wits_vec2 wits_contacts_fit_step(const wits_crowd* crowd, int i, wits_location* end) {
    const wits_crowd_pass* pass = &crowd->pass;
    const wits_body* body = &pass->bodies[i];
    wits_vec2 step = pass->steps[i];
    if (!(body->todo & WITS_TODO_TRIM)) {
        wits_vec2 slid = wits_body_slide_to(crowd, i, step, end);
        if (body->contact_count == 0 || !(body->todo & WITS_TODO_NOTE_WALL)) {
            return slid;
        }
    }
    room_list list;
    list.contacts = wits_body_contacts(pass, i).begin;
    list.count = body->contact_count;
    for (int k = 0; k < list.count; k++) {
        list.rooms[k] = wits_own_room(pass->steps, &list.contacts[k]);
    }
    step = wits_body_slide_to(crowd, i, trim_step(&list, step), end);
    float share = share_that_fits(&list, step);
    if (body->todo & WITS_TODO_NOTE_WALL) {
        share = wits_minf(wits_body_max_step(pass, i) / wits_length(step),
                          share); // Sliding round a corner can lengthen a step.
    }
    const wits_crowd_agent* agent = wits_agent_of_body(crowd, i);
    step = wits_scale(step, wits_minf(share, 1));
    if (share < 1 && !wits_is_too_far_to_round(agent, pass->seconds) &&
        !wits_mesh_walk(agent->mesh, agent->at, wits_add(agent->at.point, step), end)) {
        pass->bodies[i].todo |= WITS_TODO_NOTE_WALL;
        return wits_sub(end->point, agent->at.point);
    }
    return step;
}

int wits_body_overlap_count(const wits_crowd_pass* pass, int body) {
    wits_contact_list contacts = wits_body_contacts(pass, body);
    int count = 0;
    for (const wits_agent_contact* contact = contacts.begin; contact != contacts.end; contact++) {
        count += contact->gap < -1.1f * WITS_DEEPEST_OVERLAP * contact->radii;
    }
    return count;
}
