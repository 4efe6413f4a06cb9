// A pass moves some of a crowd's agents once. A step has one pass, or more if it is long or some agents have low
// detail.
//
// A pass sorts its agents by grid cell, and each is then a body, known by its place in that order. Every stage runs
// over fixed ranges of bodies. It writes only to its own, and reads from others only what an earlier stage wrote, so
// threads cannot change the result.
//
// Reading an agent's record is a cache miss, so most are read once. Steering takes each agent's step at once, and the
// last stage goes back only to those that were pushed, reached an edge, or are due to think.
#pragma once

#include "base/platform/tasks.h"
#include "base/sort.h"
#include "crowd/agent.h"
#include "spatial/cells.h"
#include "spatial/coarse_map.h"

enum {
    WITS_CROWD_GRAIN = 1024, // Bodies in a range.
    WITS_MOST_CONTACTS = 32, // Of one body.
    WITS_THINK_PHASES = 256,
    WITS_STRIPE_PHASES = 16,
};

/// An agent dodges and checks its progress this often, at a phase of its own.
#define WITS_THINK_PERIOD (WITS_SECOND / 10)

/// The longest that an agent puts off a new goal.
#define WITS_START_PERIOD (WITS_SECOND / 3)

/// A crowd's clock starts again after this. Each period divides it.
#define WITS_CLOCK_PERIOD WITS_SECOND

/// Seconds without coming nearer than ever before, after which an agent has stalled.
#define WITS_STALL_TIME 5.0f

/// An agent avoids others within a disc of this many radii, which reaches this far ahead.
#define WITS_SIGHT_RADII 5.5f
#define WITS_LOOK_AHEAD 9.0f

/// The widest gap between two bodies that touch, as a share of the sum of their radii.
#define WITS_TOUCHING 0.1f

/// The x given to a body that is not solid, so that no neighbour finds it. Its square is still finite.
#define WITS_OUT_OF_REACH 1e18f

/// What a body's neighbours may know of it.
enum {
    WITS_BODY_IS_ACTIVE = 1, // The pass moves it. Other bodies are there only to be avoided and pushed.
    WITS_BODY_IS_RESTING = 2,
    WITS_BODY_IS_SETTLED = 4,
    WITS_BODY_IS_CROWDED = 8, // It has a `cluster`.
    WITS_BODY_IS_MOVED_BY_GAME = 16,
    WITS_BODY_GOES_ROUND = 32,
    WITS_BODY_IS_STALLED = 64, // It has a `stall_time`.
    WITS_BODY_SPILLS = 128,    // Such bodies pass through each other.
};

/// What the last stage has to do for a body.
enum {
    WITS_TODO_MOVE = 1, // Steering did not take its step, or the step has changed since.
    WITS_TODO_TRIM = 2, // The step may press too far into a neighbour.
    WITS_TODO_THINK = 4,
    WITS_TODO_CHECK_END = 8,
    WITS_TODO_NOTE_LEANING = 16,
    WITS_TODO_NOTE_WALL = 32,
    WITS_TODO_SPILL = 64,      // It is in a pile that has been measured.
    WITS_TODO_TAKE_CARE = 128, // It touches another, or does more than walk freely.
};

/// What only a body's own range reads.
typedef struct wits_body {
    wits_rank inherited_rank;
    float clearance;        // The agent's, where the pass found it.
    uint16_t first_contact; // In its range's list.
    uint8_t contact_count;
    uint8_t todo;
} wits_body;

/// What the neighbours of a body that is crowded or stalled need to know. It is only one of the two.
typedef union wits_hold_up {
    wits_vec3 cluster; // The target that it waits round.
    float stall_time;
} wits_hold_up;

/// Another body that is near enough to be touched in this pass.
typedef struct wits_agent_contact {
    int body, other;
    wits_vec2 normal; // Towards the other body.
    float gap;        // Between the two, and negative if they overlap.
    float radii;      // The sum of both.
    float share;      // This body's share of the giving way.
} wits_agent_contact;

/// A body that is on a detour, or that asks the passing planner for help.
typedef struct wits_passing_request {
    int body;
    int blocker; // The body that is asked to make way, or -1.
} wits_passing_request;

/// What one range leaves for later stages.
typedef struct wits_crowd_range {
    WITS_ARRAY(wits_agent_contact) contacts; // In order of body.
    WITS_ARRAY(wits_passing_request) requests;
    float longest_reach;
    int64_t total_reach_bits; // The mean of floats' bits is about those of their geometric mean.
    int buried;               // One of its bodies that has found itself in a pile, or -1.
    bool has_pushes;          // The last round changed one of its steps.
    bool is_out_of_memory;
} wits_crowd_range;

/// Body fields as arrays. Each has eight spare items at its end for SIMD to read.
typedef struct wits_body_columns {
    float *x, *y, *z; // Where the pass found it.
    float *velocity_x, *velocity_z;
    float *preferred_x, *preferred_z; // The velocity that it wants, before avoidance.
    float* remaining;                 // The distance left to walk.
    float* radius;
    float* reach;     // The radius, and the farthest that the body can move in this pass, pushes included.
    float* rank_bits; // The top 32 bits of the rank.
} wits_body_columns;

/// A run of phases, which may wrap around.
typedef struct wits_phases {
    int first, count;
} wits_phases;

/// Empty when zeroed.
typedef struct wits_crowd_pass {
    // What it moves.
    int tier;
    wits_phases stripes; // Agents of low detail move together, one stripe of the level after another.
    wits_phases thinkers, starters;
    float seconds, think_seconds;
    float usual_radius; // The commonest.

    // Its bodies.
    WITS_ARRAY(int) listed; // Working space, as are the next three.
    wits_sorter members, places;
    WITS_ARRAY(wits_vec2) listed_points;
    wits_cells cells; // Its `order` holds their slots.
    int capacity;
    int busiest; // The most bodies since wits_pass_trim.
    wits_body_columns columns;
    wits_body* bodies;
    wits_rank* ranks;
    uint8_t* traits;
    wits_hold_up* hold_ups;
    wits_vec2 *steps, *next_steps; // How far each body means to move.
    WITS_ARRAY(wits_crowd_range) ranges;

    // A search for neighbours allows for the usual reach, and for more only where the map says so, in multiples of it.
    float usual_reach, longest_reach;
    wits_coarse_map map;
} wits_crowd_pass;

/// For `count` bodies. False if there is no memory.
bool wits_pass_make_room(wits_crowd_pass* pass, const wits_allocator* allocator, int count);

/// Gives the memory back if it is large, and has been mostly unused since the last call.
void wits_pass_trim(wits_crowd_pass* pass, const wits_allocator* allocator);
void wits_pass_release(wits_crowd_pass* pass, const wits_allocator* allocator);

/// The velocity that a walking agent would have with no neighbours.
wits_vec2 wits_agent_preferred_velocity(const wits_crowd_agent* agent, const wits_route_corner* corners, float seconds);
