// The first stage: makes a body of each agent, steers the active ones, and takes each step that stays in its polygon.
//
// It works on batches, with masks of the agents that need more than the usual. A branch on each agent's state would
// often be mispredicted, and would cost more than the work.
#include "base/platform/simd_vec2.h"
#include "crowd/path/route.h"
#include "crowd/step/rank.h"
#include "crowd/step/steering.h"
#include "crowd/step/walls.h"

enum {
    MOST_STARTERS = 32 // In a range, of those whose phase it is not.
};

typedef struct agent_batch {
    wits_crowd* crowd;
    int first, count;   // Its bodies.
    int* starter_count; // The agents of its range so far that have a new goal and do not walk.
    uint64_t asleep;
    uint64_t careful;  // Those that are not plain.
    uint64_t clear;    // Their steps surely stay in their polygons.
    uint64_t near_end; // They may get to the end of their routes.
    wits_steering_column end_x, end_z, end_clearance;
    wits_steering_batch steering;
} agent_batch;

#define WITS_KERNEL_FILE "crowd/step/gather.inl"
#include "base/platform/simd_kernels.inl"

WITS_INLINE void set_rank(const wits_crowd_pass* pass, int body, wits_rank rank) {
    pass->ranks[body] = rank;
    pass->columns.rank_bits[body] = wits_float_of_bits((int32_t)(rank >> 32));
}

// Among those who return to their spots the nearest goes first, so one that is far off could lose until it gave up.
static bool is_shut_out(const wits_crowd_agent* agent) {
    return agent->move != WITS_MOVE_IDLE && agent->return_count > WITS_MOST_RETURNS / 2 &&
           wits_distance(agent->at.point, agent->target.point) > 4 * agent->radius;
}

static wits_band band_of(const wits_crowd_agent* agent) {
    if (wits_agent_is_immovable(agent) || agent->locomotion != WITS_LOCOMOTION_WALKING) {
        return wits_agent_is_immovable(agent) ? WITS_BAND_FIXED : WITS_BAND_RESTING;
    }
    if (agent->detour && agent->detour != WITS_DETOUR_CIRCLES) {
        return wits_agent_is_in_passing_place(agent) ? WITS_BAND_RESTING : WITS_BAND_MAKING_WAY;
    }
    if (agent->is_crowded || agent->yield_time > 0 || (agent->footwork & WITS_FOOTWORK_DEFERS)) {
        return WITS_BAND_YIELDING;
    }
    return wits_agent_is_travelling(agent) || is_shut_out(agent) ? WITS_BAND_TRAVELLING : WITS_BAND_RETURNING;
}

// For an agent that neither walks freely nor sleeps like most.
static void describe_body(wits_crowd* crowd, int body, const wits_crowd_agent* agent, bool is_active) {
    wits_crowd_pass* pass = &crowd->pass;
    bool is_walking = agent->locomotion == WITS_LOCOMOTION_WALKING;
    bool is_settled = wits_agent_is_settled(agent);
    bool is_crowded = agent->is_crowded && (is_settled || is_walking);
    bool is_stalled = !is_crowded && agent->stall_time > WITS_STALL_TIME;
    pass->traits[body] =
        (uint8_t)(is_active * WITS_BODY_IS_ACTIVE |
                  (agent->locomotion == WITS_LOCOMOTION_RESTING) * WITS_BODY_IS_RESTING |
                  is_settled * WITS_BODY_IS_SETTLED | is_crowded * WITS_BODY_IS_CROWDED |
                  agent->is_moved_by_game * WITS_BODY_IS_MOVED_BY_GAME |
                  !!(agent->routing & (WITS_ROUTING_ROUND | WITS_ROUTING_SHUT)) * WITS_BODY_GOES_ROUND |
                  is_stalled * WITS_BODY_IS_STALLED | (agent->detour == WITS_DETOUR_SPILLS) * WITS_BODY_SPILLS);
    if (is_crowded) {
        pass->hold_ups[body].cluster = wits_location_position(agent->mesh, agent->target);
    } else {
        pass->hold_ups[body].stall_time = agent->stall_time;
    }
    pass->columns.velocity_x[body] = wits_agent_true_velocity(agent).x;
    pass->columns.velocity_z[body] = wits_agent_true_velocity(agent).z;
    pass->columns.x[body] = agent->is_solid ? agent->at.point.x : WITS_OUT_OF_REACH;
    wits_band band = band_of(agent);
    wits_rank rank =
        wits_rank_in_band(band, band == WITS_BAND_FIXED ? WITS_WEIGHT_MASK : wits_weight_of(agent, pass->usual_radius));
    if (is_walking && band != WITS_BAND_FIXED) {
        rank |= wits_rank_of_walk(wits_route_remaining(agent, crowd->corners.items), wits_slot_of_body(crowd, body));
    }
    set_rank(pass, body, rank > agent->inherited_rank ? rank : agent->inherited_rank);
}

static void list_agents(agent_batch* batch) {
    const wits_crowd* crowd = batch->crowd;
    const int* slots = crowd->pass.cells.order.items + batch->first;
    uint64_t active = 0;
    uint64_t asleep = 0;
    for (int lane = batch->count - 1; lane >= 0; lane--) {
        batch->steering.agents[lane] = &crowd->agents[slots[lane]];
        WITS_ASSERT(wits_agent_is_on_mesh(&crowd->agents[slots[lane]]));
        active = 2 * active + wits_is_active(crowd, slots[lane]);
        asleep = 2 * asleep + wits_crowd_is_asleep(crowd, slots[lane]);
    }
    for (int lane = batch->count; lane % 8; lane++) {
        batch->steering.agents[lane] = &crowd->agents[slots[0]];
    }
    batch->steering.steered = active;
    batch->asleep = asleep;
}

// When thousands at rest get goals at once, each takes its own at a phase of its own, so that no one step does it all.
static bool puts_off_goal(const agent_batch* batch, int lane) {
    const wits_crowd_pass* pass = &batch->crowd->pass;
    const wits_crowd_agent* agent = batch->steering.agents[lane];
    return agent->locomotion != WITS_LOCOMOTION_WALKING && pass->cells.order.count > WITS_CROWD_GRAIN &&
           ++*batch->starter_count > MOST_STARTERS &&
           !wits_phases_hold(pass->starters, wits_think_phase(wits_slot_of_body(batch->crowd, batch->first + lane)),
                             WITS_THINK_PHASES);
}

static void follow_route(const agent_batch* batch, int lane) {
    const wits_crowd* crowd = batch->crowd;
    wits_crowd_agent* agent = batch->steering.agents[lane];
    wits_vec2 look = agent->look_direction; // A new route clears it.
    if (agent->has_new_goal && !puts_off_goal(batch, lane)) {
        wits_route_take_goal(agent, crowd->corners.items);
    }
    if (agent->locomotion == WITS_LOCOMOTION_WALKING) {
        wits_route_follow(agent, crowd->corners.items);
    }
    agent->look_direction = agent->footwork & WITS_FOOTWORK_FACES ? look : agent->look_direction;
}

static void load_with_care(agent_batch* batch, int lane) {
    wits_crowd* crowd = batch->crowd;
    wits_crowd_agent* agent = batch->steering.agents[lane];
    if (agent->is_moved_by_game && crowd->move_count == 1) {
        agent->observed_velocity = agent->was_placed ? agent->observed_velocity : (wits_vec2){0, 0};
        agent->was_placed = false;
    }
    follow_route(batch, lane);
    wits_steering_load(&batch->steering, lane, crowd->corners.items,
                       agent->is_moved_by_game ? crowd->seconds : crowd->pass.seconds);
    if (agent->wants_path) {
        crowd->step_flags[wits_slot_of_body(crowd, batch->first + lane)] |= WITS_STEP_WANTS_PATH;
    }
}

// Also fetches the rest of each agent that will need it, which has arrived by the time that the batch is finished.
static void begin_batch(agent_batch* batch, int first, int end) {
    wits_steering_batch* lanes = &batch->steering;
    const wits_route_corner* corners = batch->crowd->corners.items;
    batch->first = first;
    batch->count = wits_mini(end - first, WITS_STEERING_LANES);
    list_agents(batch);
    wits_steering_load_plain(lanes, batch->count);
    uint64_t near_edge = WITS_BEST_KERNEL(fill_columns)(batch);
    batch->careful = lanes->steered & ~lanes->plain;
    WITS_EACH_BIT(lane, lanes->steered & (near_edge | batch->careful | lanes->cornering)) {
        WITS_PREFETCH(&((const wits_crowd_agent*)lanes->agents[lane])->mesh);
    }
    WITS_EACH_BIT(lane, batch->careful) {
        WITS_PREFETCH(&((const wits_crowd_agent*)lanes->agents[lane])->wait_time);
    }
    WITS_EACH_BIT(lane, lanes->steered & lanes->cornering) {
        const wits_route* route = &((const wits_crowd_agent*)lanes->agents[lane])->route;
        wits_prefetch(corners + route->next, sizeof *corners + sizeof corners->point);
        WITS_PREFETCH(corners + route->stop - 1);
    }
}

static void complete_lanes(agent_batch* batch) {
    wits_steering_batch* lanes = &batch->steering;
    const wits_route_corner* corners = batch->crowd->corners.items;
    WITS_EACH_BIT(lane, lanes->steered & lanes->plain & lanes->cornering) {
        if (wits_route_is_short_of_corner(lanes->agents[lane], corners)) {
            wits_steering_load_corner(lanes, lane, corners);
        } else {
            batch->careful |= UINT64_C(1) << lane;
        }
    }
    WITS_EACH_BIT(lane, batch->careful) {
        load_with_care(batch, lane);
    }
}

// The batch after the next is fetched a little at a time, since the processor can wait for only so many lines at once.
WITS_INLINE void prefetch_later_batch(const wits_crowd* crowd, const wits_crowd_pass* pass, int body) {
    if (body + 2 * WITS_STEERING_LANES < pass->cells.order.count) {
        const char* agent = (const char*)&crowd->agents[pass->cells.order.items[body + 2 * WITS_STEERING_LANES]];
        WITS_PREFETCH(agent);
        WITS_PREFETCH(agent + 64);
    }
}

static void describe_sleepers(const agent_batch* batch, const wits_crowd_pass* pass, uint64_t lanes) {
    WITS_EACH_BIT(lane, lanes) {
        int i = batch->first + lane;
        prefetch_later_batch(batch->crowd, pass, i);
        const wits_crowd_agent* agent = batch->steering.agents[lane];
        pass->bodies[i] =
            (wits_body){.clearance = agent->clearance * (float)!wits_is_too_far_to_round(agent, pass->seconds)};
        pass->steps[i] = (wits_vec2){0, 0};
        pass->traits[i] = WITS_BODY_IS_RESTING | WITS_BODY_IS_SETTLED;
        set_rank(pass, i, wits_rank_in_band(WITS_BAND_RESTING, wits_weight_of(agent, pass->usual_radius)));
    }
}

// One of low detail that waits for its own pass. Its rank need only be about right.
static void describe_dozers(const agent_batch* batch, const wits_crowd_pass* pass, uint64_t lanes) {
    WITS_EACH_BIT(lane, lanes) {
        const wits_crowd_agent* agent = batch->steering.agents[lane];
        int i = batch->first + lane;
        pass->traits[i] = 0;
        set_rank(
            pass, i,
            wits_rank_in_band(WITS_BAND_TRAVELLING, wits_rank_weight(pass->ranks[i])) |
                wits_rank_of_walk(wits_distance(agent->at.point, agent->route.end.point), pass->cells.order.items[i]));
    }
}

static void describe_walkers(const agent_batch* batch, const wits_crowd_pass* pass) {
    const wits_steering_batch* lanes = &batch->steering;
    WITS_EACH_BIT(lane, lanes->steered) {
        const wits_crowd_agent* agent = lanes->agents[lane];
        int i = batch->first + lane;
        int slot = pass->cells.order.items[i];
        prefetch_later_batch(batch->crowd, pass, i);
        bool thinks = wits_phases_hold(pass->thinkers, wits_think_phase(slot), WITS_THINK_PHASES);
        uint8_t todo = (uint8_t)((batch->near_end >> lane & 1) * WITS_TODO_CHECK_END | thinks * WITS_TODO_THINK);
        pass->bodies[i] = (wits_body){.clearance = lanes->clearance[lane], .todo = todo};
        pass->steps[i] = (wits_vec2){lanes->step_x[lane], lanes->step_z[lane]};
        pass->traits[i] = WITS_BODY_IS_ACTIVE;
        wits_rank rank = wits_rank_in_band(WITS_BAND_TRAVELLING, wits_weight_of(agent, pass->usual_radius)) |
                         wits_rank_of_walk(lanes->remaining[lane], slot);
        set_rank(pass, i, rank > agent->inherited_rank ? rank : agent->inherited_rank);
    }
}

static void describe_bodies(const agent_batch* batch) {
    const wits_steering_batch* lanes = &batch->steering;
    const wits_crowd_pass pass = batch->crowd->pass; // A copy, which the compiler knows that no store changes.
    uint64_t passive = UINT64_MAX >> (WITS_STEERING_LANES - batch->count) & ~lanes->steered;
    describe_sleepers(batch, &pass, passive);
    uint64_t dozing = passive & ~batch->asleep & lanes->ordinary & lanes->walking;
    describe_dozers(batch, &pass, dozing);
    describe_walkers(batch, &pass);
    WITS_EACH_BIT(lane, batch->careful | (passive & ~dozing & ~(batch->asleep & lanes->ordinary))) {
        const wits_crowd_agent* agent = lanes->agents[lane];
        bool is_active = lanes->steered >> lane & 1;
        describe_body(batch->crowd, batch->first + lane, agent, is_active);
        if (is_active) {
            uint8_t* todo = &pass.bodies[batch->first + lane].todo;
            bool may_end = agent->locomotion == WITS_LOCOMOTION_BRAKING || wits_route_nears_link(&agent->route);
            *todo |= WITS_TODO_TAKE_CARE;
            *todo = (uint8_t)(agent->locomotion == WITS_LOCOMOTION_RESTING ? *todo & ~WITS_TODO_CHECK_END
                                                                           : *todo | may_end * WITS_TODO_CHECK_END);
        }
    }
}

// At most the distance from a point to the edges of a polygon, and not above 0 unless the point is inside.
static float clearance_in(const wits_mesh* mesh, int polygon, wits_vec2 point) {
    const wits_edge* edges = &mesh->edges.items[mesh->polygons.items[polygon].first_edge];
    int count = mesh->polygons.items[polygon].edge_count;
    float least = INFINITY;
    for (int from = count - 1, to = 0; to < count; from = to++) {
        wits_vec2 along = wits_sub(edges[to].start, edges[from].start);
        wits_vec2 offset = wits_sub(point, edges[from].start);
        float rounding = 1e-6f * wits_manhattan_length(offset);
        least = wits_minf(wits_cross(along, offset) / wits_length(along) - rounding, least);
    }
    return 0.99f * least;
}

static void finish_step(wits_crowd* crowd, int body, wits_crowd_agent* agent) {
    wits_crowd_pass* pass = &crowd->pass;
    wits_vec2 end = wits_add(agent->at.point, pass->steps[body]);
    bool is_far = wits_is_too_far_to_round(agent, pass->seconds);
    float clearance = is_far || agent->is_moved_by_game ? 0 : clearance_in(agent->mesh, agent->at.polygon, end);
    if (clearance > 0) {
        agent->at.point = crowd->points[wits_slot_of_body(crowd, body)] = end;
        agent->clearance = clearance;
        return;
    }
    pass->bodies[body].todo |= WITS_TODO_MOVE;
    pass->bodies[body].clearance = 0;
    // Its neighbours should not make way for the part of a step that a wall will stop.
    if (agent->is_jostled) {
        pass->steps[body] = wits_body_slide(crowd, body, pass->steps[body]);
    }
}

static void take_steps(const agent_batch* batch) {
    wits_crowd* crowd = batch->crowd;
    const wits_steering_batch* lanes = &batch->steering;
    const int* slots = crowd->pass.cells.order.items + batch->first;
    wits_vec2* points = crowd->points;
    float rate = 1 / crowd->pass.seconds;
    WITS_EACH_BIT(lane, lanes->steered) {
        wits_crowd_agent* agent = lanes->agents[lane];
        agent->at.point = points[slots[lane]] = (wits_vec2){batch->end_x[lane], batch->end_z[lane]};
        agent->clearance = batch->end_clearance[lane];
        agent->facing = (wits_vec2){lanes->facing_x[lane], lanes->facing_z[lane]};
        agent->velocity = wits_scale((wits_vec2){lanes->step_x[lane], lanes->step_z[lane]}, rate);
        agent->is_at_wall = agent->is_leaning = false;
        agent->inherited_rank = 0;
    }
    WITS_EACH_BIT(lane, lanes->steered & ~batch->clear) {
        finish_step(crowd, batch->first + lane, lanes->agents[lane]);
    }
    WITS_EACH_BIT(lane, crowd->floor_separation > 0 ? lanes->steered : 0) {
        wits_crowd_agent* agent = lanes->agents[lane];
        agent->height = wits_location_height(agent->mesh, agent->at);
    }
}

static void measure_range(wits_crowd_pass* pass, wits_range range) {
    int32_t longest = 0; // As bits, which are faster to compare.
    int64_t total = 0;
    for (int i = range.begin; i < range.end; i++) {
        longest = wits_maxi(longest, wits_float_bits(pass->columns.reach[i]));
        total += wits_float_bits(pass->columns.reach[i]);
    }
    pass->ranges.items[range.number].longest_reach = wits_float_of_bits(longest);
    pass->ranges.items[range.number].total_reach_bits = total;
}

void wits_crowd_steer(void* context, wits_range range) {
    wits_crowd* crowd = context;
    agent_batch batches[2];
    int starter_count = 0;
    for (int i = 0; i < 2; i++) {
        batches[i].crowd = crowd;
        batches[i].starter_count = &starter_count;
        batches[i].steering.seconds = crowd->pass.seconds;
    }
    begin_batch(&batches[0], range.begin, range.end);
    for (int first = range.begin, turn = 0; first < range.end; first += WITS_STEERING_LANES, turn ^= 1) {
        if (first + WITS_STEERING_LANES < range.end) {
            begin_batch(&batches[!turn], first + WITS_STEERING_LANES, range.end);
        }
        complete_lanes(&batches[turn]);
        wits_steering_run(&batches[turn].steering);
        WITS_BEST_KERNEL(end_steps)(&batches[turn]);
        describe_bodies(&batches[turn]);
        take_steps(&batches[turn]);
    }
    measure_range(&crowd->pass, range);
}
