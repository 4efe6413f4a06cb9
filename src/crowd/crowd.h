// Crowd simulation: a crowd's state, and the stages of its step.
//
// Each step sorts the agents by grid cell, and every stage runs over fixed ranges of that order. A stage writes only to
// its own agents, and reads from others only what an earlier stage wrote, so threads cannot change the result.
#pragma once

#include "base/platform/tasks.h"
#include "base/slots.h"
#include "crowd/agent.h"
#include "crowd/path/links.h"
#include "crowd/path/path_queue.h"
#include "spatial/cells.h"

enum {
    WITS_CROWD_GRAIN = 512, // Agents in a range.
    WITS_PUSH_ROUNDS = 3,
    WITS_MOST_CONTACTS = 32, // Of one body.
};

/// How far an agent looks for others to avoid, in radii.
#define WITS_LOOK_AHEAD 9.0f

/// The x given to a body that is not solid, so that no neighbour finds it. Its square is still finite.
#define WITS_OUT_OF_REACH 1e18f

/// An agent's working data for one step, in sorted order. Agents are stored by slot, so reading one is a cache miss.
/// Only the first and last stages read agents. The stages between find all that they need here.
typedef struct wits_body {
    const wits_mesh* mesh;
    wits_location at;
    wits_rank inherited_rank;
    wits_vec2 preferred; // The preferred velocity, before avoidance.
    wits_vec2 avoidance;
    float remaining; // The distance left to walk.
    float max_step;  // The farthest that the body can move in this step, pushes included.
    float acceleration;
    // A settled or crowded agent tells others that goals within this disc are filled.
    wits_vec3 filled_centre;
    float filled_radius;    // Negative if the agent fills nothing.
    uint16_t first_contact; // In its range's list.
    uint8_t contact_count;
    bool is_resting, is_at_wall;
    bool is_queueing; // The agent is waiting behind travelling agents.
    bool is_far;      // Floats are too coarse here for its steps. See step/far_steps.c.
} wits_body;

/// The gap between floats at a point, or up to twice that.
static inline float wits_grain_at(wits_vec2 point) {
    return 0x1p-23f * wits_maxf(fabsf(point.x), fabsf(point.z));
}

/// As wits_body_slide, for a body that is far.
wits_vec2 wits_body_slide_unrounded(wits_body* body, wits_vec2 step);

/// Where such a step ends, with the remainder of earlier ones, which it then replaces.
wits_location wits_body_carry_step(const wits_body* body, wits_vec2 step, wits_vec2* remainder);

/// Where a step would end after sliding along walls.
static inline wits_location wits_body_step_to(wits_body* body, wits_vec2 step) {
    wits_location end = wits_mesh_slide(body->mesh, body->at, step);
    body->is_at_wall |= !wits_same_point(end.point, wits_add(body->at.point, step));
    return end;
}

/// The same, as an offset.
static inline wits_vec2 wits_body_slide(wits_body* body, wits_vec2 step) {
    return body->is_far ? wits_body_slide_unrounded(body, step)
                        : wits_sub(wits_body_step_to(body, step).point, body->at.point);
}

/// Another body that is near enough to be touched in this step.
typedef struct wits_agent_contact {
    int other;
    wits_vec2 normal; // Towards the other body.
    float gap;        // Between the two, and negative if they overlap.
    float radii;      // The sum of both.
    float share;      // This body's share of the giving way.
} wits_agent_contact;

typedef struct wits_contact_span {
    uint16_t offset; // Of the body, in its range.
    uint16_t contact_count;
} wits_contact_span;

/// A body that is on a detour, or that asks the passing planner for help.
typedef struct wits_passing_request {
    int body;
    int blocker;          // The body that is asked to make way, or -1.
    bool wants_to_circle; // It wants a free place nearer to a target that others fill.
} wits_passing_request;

/// What one range leaves for later stages.
typedef struct wits_crowd_range {
    WITS_ARRAY(wits_agent_contact) contacts;
    wits_contact_span spans[WITS_CROWD_GRAIN]; // The bodies that have contacts, in the order of `contacts`.
    int span_count;
    wits_passing_request requests[WITS_CROWD_GRAIN];
    int request_count;
    float longest_reach;
    bool is_out_of_memory;
} wits_crowd_range;

/// Body fields as arrays in sorted order. Each has eight spare items at its end for SIMD to read.
typedef struct wits_body_columns {
    float *x, *y, *z;
    float *velocity_x, *velocity_z;
    float* radius;
    float* reach;     // radius + max_step.
    float* rank_bits; // The top 32 bits of the rank, or 0 for an immovable body, which is not worth waiting for.
    float* priority;  // The highest possible for an immovable body.
} wits_body_columns;

typedef struct wits_size_class {
    float radius;
    int count;
} wits_size_class;

/// An agent's `step_flags`: work for the single-threaded end of a step.
enum {
    WITS_STEP_HAS_EVENT = 1,
    WITS_STEP_WANTS_PATH = 2,
    WITS_STEP_IS_AT_LINK = 4,
    WITS_STEP_HAS_FOOTWORK = 8,
};

/// How a save's level compares with the crowd's.
typedef enum wits_level_match {
    WITS_LEVEL_SAME,
    WITS_LEVEL_REBAKED, // Another baker made the save's meshes.
    WITS_LEVEL_EDITED,
} wits_level_match;

struct wits_crowd {
    wits_allocator allocator;
    wits_level* level;
    uint64_t level_version; // Of the level's fixtures, when the agents last caught up.
    float floor_separation; // Agents this far apart in height are on different floors. 0 on a flat level.
    wits_workers* workers;
    bool is_owned; // By a world. See owner.h.

    wits_slots slots;
    int capacity; // Of every column.
    WITS_ARRAY(wits_size_class) sizes;
    int custom_priority_count; // Of agents whose priority is not the default.
    int game_moved_count;      // Of those that the game moves.
    wits_route_corners corners, spare_corners;
    wits_path_queue path_queue;
    int flood_debt; // The work that flood fills have done beyond their budget.
    WITS_ARRAY(wits_crowd_event) events;
    WITS_ARRAY(wits_displacement) displacements; // Of the last load.
    wits_level_match level_match;                // The same.

    // By slot.
    wits_crowd_agent* agents;
    wits_vec2* points; // Each agent's position, or WITS_NOWHERE. Sorting reads only this.
    uint8_t* step_flags;
    wits_agent_id* leaders;   // NULL until an agent first follows another.
    wits_crossing* crossings; // NULL until an agent first enters a link.

    WITS_ARRAY(int) slots_on_links; // The slots that were on links at the end of the last step.

    // Rebuilt by each step.
    float seconds;
    float longest_reach;
    wits_cells cells;
    wits_body* bodies;
    wits_rank* ranks;
    wits_body_columns columns;
    wits_vec2 *steps, *next_steps; // How far each body means to move. The first stage stores velocities here.
    wits_crowd_range* ranges;
};

static inline wits_crowd_agent* wits_agent_of_body(const wits_crowd* crowd, int body) {
    return &crowd->agents[crowd->cells.order.items[body]];
}

static inline const wits_agent_contact* wits_body_contacts(const wits_crowd* crowd, int body) {
    return &crowd->ranges[body / WITS_CROWD_GRAIN].contacts.items[crowd->bodies[body].first_contact];
}

/// Sorted order jumps about among the agents, so each loop over it prefetches a later agent.
WITS_INLINE void wits_crowd_prefetch(const wits_crowd* crowd, int body, wits_range range) {
    wits_prefetch(wits_agent_of_body(crowd, wits_mini(body + 8, range.end - 1)), sizeof(wits_crowd_agent));
}

static inline wits_vec3 wits_crowd_position_at(const wits_crowd* crowd, int slot) {
    const wits_crowd_agent* agent = &crowd->agents[slot];
    return agent->is_on_link ? wits_crossing_position(&crowd->crossings[slot])
                             : wits_lift(agent->at.point, agent->height);
}

/// An agent's position on the ground plane, even on a link. WITS_NOWHERE if it is off the mesh, dead or removed.
static inline wits_vec2 wits_crowd_ground_point(const wits_crowd* crowd, int slot) {
    bool is_on_link = isnan(crowd->points[slot].x) && crowd->agents[slot].is_on_link;
    return is_on_link ? wits_ground(wits_crossing_position(&crowd->crossings[slot])) : crowd->points[slot];
}

// The stages, in order. The context of each is the crowd.
void wits_crowd_steer(void* context, wits_range range);   // Follows routes, and fills bodies and columns.
void wits_crowd_avoid(void* context, wits_range range);   // Avoids neighbours, lists contacts, and fills steps.
void wits_crowd_push(void* context, wits_range range);    // Separates bodies: from steps to next_steps.
void wits_crowd_advance(void* context, wits_range range); // Moves the agents, and checks their progress.

/// After the stages: starts and ends the detours by which agents pass each other or circle a cluster.
void wits_crowd_arrange_passing(wits_crowd* crowd);

/// Whether a rank is a travelling agent's, or inherited from one.
bool wits_rank_is_travelling(wits_rank rank);

/// The rank that an agent inherits from a pusher of this rank, or 0.
wits_rank wits_rank_inherit(wits_rank rank);

/// Makes room for `count` slots in all. False if there is no memory.
bool wits_crowd_make_room(wits_crowd* crowd, int count);

/// Puts an agent on the floor nearest to a point or, with none near, off the mesh at that point. It keeps its goal.
void wits_crowd_place(wits_crowd* crowd, int slot, wits_vec3 position);

/// The same for a location on the agent's mesh, or with no polygon for a point off it.
void wits_crowd_put(wits_crowd* crowd, int slot, wits_location at);

/// Checks the id and the arguments of a public call for one agent.
static inline wits_status wits_crowd_check_order(const wits_crowd* crowd, wits_agent_id agent, bool is_sound) {
    bool is_held = crowd && wits_slots_holds(&crowd->slots, agent.index, agent.generation);
    return !is_held ? WITS_STALE_ID : is_sound ? WITS_OK : WITS_INVALID;
}

// settings.c

/// Fills `ours` from a caller's options, which may be NULL, and checks them.
wits_status wits_agent_options_take(wits_agent_options* ours, const wits_agent_options* theirs, wits_error* error);

/// The same, and also builds what an agent with those options needs, so that applying them cannot fail.
wits_status wits_crowd_prepare_for(wits_crowd* crowd, const wits_agent_options* theirs, wits_agent_options* ours,
                                   const wits_mesh** mesh, wits_error* error);

void wits_agent_take_options(wits_crowd_agent* agent, const wits_agent_options* options);

/// Adds a size class for a radius, unless there is one. False if there is no memory.
bool wits_crowd_make_size(wits_crowd* crowd, float radius);

/// Adds `change`, which is 1 or -1, to each of the crowd's counts that includes this agent.
void wits_crowd_count_agent(wits_crowd* crowd, const wits_crowd_agent* agent, int change);
