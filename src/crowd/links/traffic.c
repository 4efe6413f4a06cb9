// Groups the agents that are on links or wait for them by link, and runs each link's queue. A link itself has no state.
#include "crowd/links/traffic.h"

#include "base/span.h"
#include "crowd/links/landing.h"
#include "crowd/path/route.h"

// In radii.
#define HEADWAY 2.2f
#define BOARDING_REACH 0.5f
#define CROWDED_BOARDING_REACH 4.0f

// In seconds.
#define TURN_TIME 6.0f     // That one side waits while the other has the link.
#define CLEARING_TIME 0.6f // Before a landing.
#define BOARDING_PATIENCE 0.7f
#define LONGEST_HALT 3.0f // On a link that still counts as in use.

// Those who travel in one direction.
typedef struct link_side {
    int crossing_count;
    float headway; // How far the last to get on has gone.
    float wait;    // The longest since one of them got on.
    int next;      // The slot of the nearest who waits and can get on, or -1.
} link_side;

typedef struct link_group {
    wits_crowd* crowd;
    const wits_keyed *begin, *end;
    wits_vec3 ends[2];
    link_side sides[2];
    bool is_halted; // By an agent that stays on it.
} link_group;

static float distance_left(const wits_crossing* crossing) {
    return (1 - crossing->share) * wits_crossing_length(crossing);
}

static bool crosses_by_itself(const wits_crowd* crowd, int slot) {
    return crowd->agents[slot].is_on_link && !crowd->agents[slot].is_paused && !crowd->crossings[slot].is_by_game;
}

static bool nears_landing(const wits_crowd* crowd, int slot) {
    return crosses_by_itself(crowd, slot) &&
           distance_left(&crowd->crossings[slot]) <=
               wits_crowd_crossing_speed(crowd, slot) * (CLEARING_TIME + crowd->seconds);
}

static float distance_to_link(const wits_crowd_agent* agent) {
    return wits_distance(agent->at.point, agent->route.end.point);
}

// Agents can come faster than they leave, and then hold each other off the link.
static bool can_board(const wits_crowd_agent* agent) {
    float distance = distance_to_link(agent);
    return wits_agent_is_on_layer(agent, agent->route.end.layer) &&
           (distance < BOARDING_REACH * agent->radius || (agent->is_jostled && agent->wait_time > BOARDING_PATIENCE &&
                                                          distance < CROWDED_BOARDING_REACH * agent->radius &&
                                                          wits_mesh_sees(agent->mesh, agent->at, agent->route.end)));
}

// Agents of different sizes get on at slightly different points.
static link_side* side_of(link_group* group, int slot) {
    const wits_crowd_agent* agent = &group->crowd->agents[slot];
    wits_vec3 point =
        agent->is_on_link ? group->crowd->crossings[slot].to : wits_location_position(agent->mesh, agent->route.end);
    bool is_nearer_end =
        wits_distance_squared_3d(point, group->ends[1]) < wits_distance_squared_3d(point, group->ends[0]);
    return &group->sides[is_nearer_end == agent->is_on_link];
}

// How near to the far end an agent may come, behind those who are ahead of it.
static float least_left_for(const link_group* group, int slot) {
    const wits_crowd* crowd = group->crowd;
    float own = distance_left(&crowd->crossings[slot]);
    float least = 0;
    for (const wits_keyed* user = group->begin; crowd->agents[slot].is_solid && user < group->end; user++) {
        const wits_crowd_agent* other = &crowd->agents[user->value];
        float left = other->is_on_link && other->is_solid ? distance_left(&crowd->crossings[user->value]) : own;
        least = left < own ? wits_maxf(least, left + crowd->radii[slot] + other->radius) : least;
    }
    return least;
}

static void move_crosser(const link_group* group, int slot) {
    wits_crowd* crowd = group->crowd;
    if (nears_landing(crowd, slot)) {
        wits_crowd_clear_landing(crowd, slot);
    }
    if (!wits_crowd_cross_on(crowd, slot, least_left_for(group, slot))) {
        return;
    }
    if (!wits_crowd_try_landing(crowd, slot)) {
        crowd->agents[slot].velocity = (wits_vec2){0, 0};
        return;
    }
    crowd->move_count++;
    wits_crowd_await_game(crowd, slot);
}

static void move_crossers(link_group* group) {
    wits_crowd* crowd = group->crowd;
    for (const wits_keyed* user = group->begin; user < group->end; user++) {
        wits_crowd_agent* agent = &crowd->agents[user->value];
        if (!agent->is_on_link || crowd->crossings[user->value].is_by_game) {
            continue;
        }
        float share = crowd->crossings[user->value].share;
        if (!agent->is_paused) {
            move_crosser(group, user->value);
        }
        bool has_halted = agent->is_on_link && crowd->crossings[user->value].share == share;
        agent->wait_time = has_halted ? agent->wait_time + crowd->seconds : 0;
        group->is_halted |= agent->is_solid && agent->wait_time > LONGEST_HALT;
    }
}

static bool is_waiting(const wits_crowd_agent* agent) {
    return agent->route.link.generation && wits_agent_can_walk(agent);
}

static void count_user(link_group* group, int slot) {
    wits_crowd* crowd = group->crowd;
    wits_crowd_agent* agent = &crowd->agents[slot];
    if (agent->is_on_link && agent->is_solid) {
        link_side* side = side_of(group, slot);
        side->crossing_count++;
        side->headway =
            wits_minf(side->headway,
                      crowd->crossings[slot].share * wits_crossing_length(&crowd->crossings[slot]) - agent->radius);
    } else if (is_waiting(agent) && agent->is_solid) {
        link_side* side = side_of(group, slot);
        agent->detour_time = wits_minf(agent->detour_time + crowd->seconds, 2 * TURN_TIME);
        side->wait = wits_maxf(side->wait, agent->detour_time);
        bool is_nearer = side->next < 0 || distance_to_link(agent) < distance_to_link(&crowd->agents[side->next]);
        side->next = is_nearer && can_board(agent) ? slot : side->next;
    }
}

static bool is_closed(const link_group* group, const link_side* side) {
    const link_side* other = &group->sides[side == group->sides];
    return other->crossing_count > 0 || (other->wait > TURN_TIME && other->wait > side->wait);
}

static bool has_room_for(const link_side* side, const wits_crowd_agent* agent, const wits_link* link) {
    if (link->is_crossed_by_game) {
        return side->crossing_count < wits_maxi(link->capacity, 1);
    }
    return side->headway >= (HEADWAY - 1) * agent->radius &&
           (link->capacity == 0 || side->crossing_count < link->capacity);
}

// An agent whose link has closed asks for another route. `side` is NULL for one that need not queue.
static bool try_boarding(wits_crowd* crowd, int slot, link_side* side) {
    const wits_link* link = wits_route_link(&crowd->agents[slot]);
    if (link && side && !has_room_for(side, &crowd->agents[slot], link)) {
        return false;
    }
    bool is_on = link && wits_crowd_board_link(crowd, slot, link);
    crowd->agents[slot].wants_path = !is_on;
    crowd->step_flags[slot] |= is_on ? WITS_STEP_HAS_EVENT : WITS_STEP_WANTS_PATH;
    return is_on;
}

static void tell_waiter(link_group* group, int slot) {
    wits_crowd_agent* agent = &group->crowd->agents[slot];
    const link_side* side = side_of(group, slot);
    agent->routing = (uint8_t)((agent->routing & ~WITS_ROUTING_QUEUES) | is_closed(group, side) * WITS_ROUTING_QUEUES);
    agent->detour_time = side->wait == 0 ? 0 : agent->detour_time;
    // It is not stuck while the link is in use.
    if (group->sides[0].crossing_count + group->sides[1].crossing_count > 0 && !group->is_halted) {
        agent->stall_time = 0;
        agent->wait_time = wits_minf(agent->wait_time, 2 * BOARDING_PATIENCE);
    }
}

static void admit_waiters(link_group* group) {
    wits_crowd* crowd = group->crowd;
    for (const wits_keyed* user = group->begin; user < group->end; user++) {
        count_user(group, user->value);
    }
    for (link_side* side = group->sides; side < group->sides + 2; side++) {
        if (side->next >= 0 && !is_closed(group, side) && try_boarding(crowd, side->next, side)) {
            side->crossing_count++;
            side->wait = 0;
        }
    }
    for (const wits_keyed* user = group->begin; user < group->end; user++) {
        const wits_crowd_agent* agent = &crowd->agents[user->value];
        if (is_waiting(agent) && agent->is_solid) {
            tell_waiter(group, user->value);
        } else if (is_waiting(agent) && can_board(agent)) {
            try_boarding(crowd, user->value, NULL);
        }
    }
}

static void run_link(wits_crowd* crowd, const wits_keyed* begin, const wits_keyed* end) {
    link_side empty = {.headway = INFINITY, .next = -1};
    link_group group = {crowd, begin, end, .sides = {empty, empty}};
    const wits_crowd_agent* first = &crowd->agents[begin->value];
    const wits_link* link = first->is_on_link ? NULL : wits_route_link(first);
    if (first->is_on_link) {
        group.ends[0] = crowd->crossings[begin->value].from;
        group.ends[1] = crowd->crossings[begin->value].to;
    }
    for (int i = 0; link && i < 2; i++) {
        group.ends[i] = wits_location_position(first->mesh, link->ends[i]);
    }
    move_crossers(&group);
    admit_waiters(&group);
}

// In order of slot, which a load does not change.
static bool list_link_users(wits_crowd* crowd) {
    int kept = 0;
    for (int i = 0; i < crowd->slots_on_links.count; i++) {
        int slot = crowd->slots_on_links.items[kept] = crowd->slots_on_links.items[i];
        crowd->step_flags[slot] |= crowd->agents[slot].is_on_link ? WITS_STEP_IS_AT_LINK : 0;
        kept += crowd->agents[slot].is_on_link;
    }
    crowd->slots_on_links.count = kept;
    crowd->link_users.list.count = crowd->landers.count = 0;
    bool has_memory = true;
    int count = crowd->slots.generations.count;
    for (int slot = 0; (slot = wits_next_flagged(crowd->step_flags, slot, count, WITS_STEP_IS_AT_LINK)) >= 0; slot++) {
        const wits_crowd_agent* agent = &crowd->agents[slot];
        wits_fixture_id link = agent->is_on_link ? crowd->crossings[slot].link : agent->route.link;
        wits_keyed user = {(uint64_t)link.index << 32 | link.generation, slot};
        has_memory &= !link.generation || WITS_PUSH(&crowd->allocator, crowd->link_users.list, user);
        has_memory &= !nears_landing(crowd, slot) || WITS_PUSH(&crowd->allocator, crowd->landers, slot);
    }
    return has_memory && (crowd->link_users.list.count == 0 || wits_sort(&crowd->link_users, &crowd->allocator));
}

bool wits_crowd_run_links(wits_crowd* crowd) {
    if (!list_link_users(crowd) ||
        (crowd->landers.count > 0 && !wits_crowd_survey_landings(crowd, crowd->landers.items, crowd->landers.count))) {
        return false;
    }
    const wits_keyed* users = crowd->link_users.list.items;
    for (int first = 0, end = 0; first < crowd->link_users.list.count; first = end) {
        while (end < crowd->link_users.list.count && users[end].key == users[first].key) {
            end++;
        }
        run_link(crowd, users + first, users + end);
    }
    return true;
}
