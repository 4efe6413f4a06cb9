// The last stage: takes the steps that steering could not, or that pushes have changed, and lets agents think.
#include "crowd/contact/contacts.h"
#include "crowd/step/walls.h"

#define LEAST_PUSH 0.002f // Radii. An agent that is squeezed in a cluster would otherwise jitter for ever.

// Most pushes are of a walker, and leave it in its polygon.
WITS_INLINE bool take_plain_step(wits_crowd* crowd, int i, wits_crowd_agent* agent) {
    const wits_crowd_pass* pass = &crowd->pass;
    wits_vec2 start = wits_body_point(pass, i);
    wits_vec2 end = wits_add(start, pass->steps[i]);
    float clearance = pass->bodies[i].clearance - wits_manhattan_length(wits_sub(end, start));
    // A load forgets the clearance, so this must match take_step to the bit, and that turns a step of -0 into 0.
    if (!(clearance > 0) || wits_same_point(pass->steps[i], (wits_vec2){0, 0}) ||
        pass->traits[i] != WITS_BODY_IS_ACTIVE || (pass->bodies[i].todo & (WITS_TODO_TRIM | WITS_TODO_NOTE_WALL)) ||
        crowd->floor_separation > 0) {
        return false;
    }
    agent->at.point = crowd->points[wits_slot_of_body(crowd, i)] = end;
    agent->clearance = clearance;
    agent->inherited_rank = pass->bodies[i].inherited_rank;
    agent->velocity = wits_scale(pass->steps[i], 1 / pass->seconds);
    return true;
}

static void take_step(wits_crowd* crowd, int i, wits_crowd_agent* agent) {
    const wits_crowd_pass* pass = &crowd->pass;
    int slot = wits_slot_of_body(crowd, i);
    bool is_resting = pass->traits[i] & WITS_BODY_IS_RESTING;
    float least = is_resting ? LEAST_PUSH * agent->radius : 0;
    wits_vec2 step = pass->steps[i];
    wits_location end = agent->at = wits_body_location(crowd, i);
    bool has_moved = fabsf(step.x) > least || fabsf(step.z) > least;
    step = has_moved ? wits_contacts_fit_step(crowd, i, &end) : (wits_vec2){0, 0};
    if (has_moved && !agent->is_moved_by_game && wits_is_too_far_to_round(agent, pass->seconds)) {
        end = wits_agent_carry_step(agent, step);
    }
    wits_crowd_move_to(crowd, slot, agent->is_moved_by_game ? agent->at : end);
    if (has_moved && is_resting) {
        agent->wait_time = 0;
        // A spot that is inside another agent is not worth going back to.
        agent->route.end = wits_body_overlap_count(pass, i) > 0 ? agent->at : agent->route.end;
        wits_crowd_wake(crowd, slot);
    }
    if (has_moved || (pass->traits[i] & WITS_BODY_IS_ACTIVE)) {
        agent->inherited_rank = pass->bodies[i].inherited_rank;
    }
    // One that waits for its own pass keeps its stride.
    if (is_resting || (pass->traits[i] & WITS_BODY_IS_ACTIVE)) {
        agent->velocity = wits_scale(step, 1 / pass->seconds);
        wits_crowd_await_game(crowd, slot);
    }
}

typedef struct body_list {
    int count;
    int bodies[WITS_BODIES_IN_A_BATCH + 1];
} body_list;

WITS_INLINE void list_bodies(const wits_body* bodies, const body_list* busy, uint8_t todo, body_list* list) {
    int count = 0;
    for (int k = 0; k < busy->count; k++) {
        list->bodies[count] = busy->bodies[k];
        count += (bodies[busy->bodies[k]].todo & todo) != 0;
    }
    list->count = count;
}

// Those that have anything to do.
static void list_busy_bodies(const wits_body* bodies, int first, int end, body_list* list) {
    int count = 0;
    for (int i = first; i < wits_mini(first + WITS_BODIES_IN_A_BATCH, end); i++) {
        list->bodies[count] = i;
        count += (bodies[i].todo & ~WITS_TODO_TAKE_CARE) != 0;
    }
    list->count = count;
}

WITS_INLINE void prefetch_agents(const wits_crowd* crowd, const body_list* list, int line) {
    for (int k = 0; k < list->count; k++) {
        WITS_PREFETCH((const char*)wits_agent_of_body(crowd, list->bodies[k]) + 64 * line);
    }
}

// The next batch's agents are fetched one cache line at a time, between other work.
static void advance_bodies(wits_crowd* crowd, const body_list* busy, const body_list* next) {
    const wits_body* bodies = crowd->pass.bodies;
    body_list thinkers;
    body_list list;
    list_bodies(bodies, busy, WITS_TODO_THINK, &thinkers);
    prefetch_agents(crowd, &thinkers, 3);
    list_bodies(bodies, busy, (uint8_t) ~(WITS_TODO_THINK | WITS_TODO_NOTE_LEANING), &list);
    prefetch_agents(crowd, &list, 2);
    wits_bodies_dodge(crowd, thinkers.bodies, thinkers.count);
    prefetch_agents(crowd, next, 1);
    list_bodies(bodies, busy, WITS_TODO_MOVE | WITS_TODO_TRIM, &list);
    for (const int* i = list.bodies; i < list.bodies + list.count; i++) {
        if (!take_plain_step(crowd, *i, wits_agent_of_body(crowd, *i))) {
            take_step(crowd, *i, wits_agent_of_body(crowd, *i));
        }
    }
    for (const int* i = busy->bodies; i < busy->bodies + busy->count; i++) {
        wits_crowd_agent* agent = wits_agent_of_body(crowd, *i);
        agent->is_leaning = bodies[*i].todo & WITS_TODO_NOTE_LEANING;
        agent->is_at_wall |= (bodies[*i].todo & WITS_TODO_NOTE_WALL) != 0;
    }
    list_bodies(bodies, busy, WITS_TODO_CHECK_END, &list);
    for (const int* i = list.bodies; i < list.bodies + list.count; i++) {
        wits_body_check_end(crowd, *i, wits_agent_of_body(crowd, *i));
    }
    prefetch_agents(crowd, next, 0);
    wits_bodies_think(crowd, thinkers.bodies, thinkers.count);
}

void wits_crowd_advance(void* context, wits_range range) {
    wits_crowd* crowd = context;
    wits_crowd_range* own = &crowd->pass.ranges.items[range.number];
    own->requests.count = 0;
    own->buried = -1;
    wits_contacts_mark_tight(&crowd->pass, own);
    body_list busy[2];
    list_busy_bodies(crowd->pass.bodies, range.begin, range.end, &busy[0]);
    prefetch_agents(crowd, &busy[0], 1);
    prefetch_agents(crowd, &busy[0], 0);
    for (int first = range.begin, turn = 0; first < range.end; first += WITS_BODIES_IN_A_BATCH, turn ^= 1) {
        list_busy_bodies(crowd->pass.bodies, first + WITS_BODIES_IN_A_BATCH, range.end, &busy[!turn]);
        advance_bodies(crowd, &busy[turn], &busy[!turn]);
    }
}
