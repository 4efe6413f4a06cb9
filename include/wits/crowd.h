// A crowd: agents that follow shortest paths to their goals, with local avoidance of each other.
//
//     wits_crowd* crowd = wits_crowd_create(level, NULL, &error);
//     wits_agent_id agent = wits_crowd_add(crowd, start, NULL, &error);
//     wits_crowd_set_goal(crowd, agent, goal);
//     wits_crowd_step(crowd, WITS_SECOND / 60, &error); // each frame
//     draw_at(wits_crowd_position(crowd, agent));
//
// The agent with the higher priority, then twice the size, then the shorter remaining path, has the right of way. An
// agent at rest steps aside and then goes back, but stands firm against one of lower priority or half its size. When
// the level changes, agents whose paths are affected replan in the next step, and agents inside a new obstacle move out
// of it.
#ifndef WITS_CROWD_H
#define WITS_CROWD_H

#include "nav.h"

typedef struct wits_crowd wits_crowd;

#define WITS_MAX_PACE 100
#define WITS_MAX_PRIORITY 99

typedef struct wits_crowd_options {
    size_t size;
    const wits_allocator* allocator;
    wits_workers* workers; ///< Default NULL: the calling thread does it all.
    /// How much path search a step may do, in search nodes. Requests are served in turn. A long search is spread over
    /// several steps, and what a step does beyond its budget, later steps do less. A goal in plain sight needs no
    /// search, and agents with the same goal share one. Default WITS_AUTO: the budget grows with the number of agents.
    int search_budget;
} wits_crowd_options;

WITS_API void wits_crowd_options_fill(wits_crowd_options* options, size_t size);
#define wits_crowd_options_init(options) \
    wits_crowd_options_fill(options, WITS_END_OF(wits_crowd_options, search_budget))

/// The level must outlive the crowd. `options` may be NULL.
WITS_API wits_crowd* wits_crowd_create(wits_level* level, const wits_crowd_options* options, wits_error* error);
WITS_API void wits_crowd_destroy(wits_crowd* crowd);

typedef struct wits_agent_options {
    size_t size;
    float radius;                 ///< Default 0.4. The level derives a mesh for each radius, so keep to a few.
    float speed;                  ///< Units a second. Default 3.5. With 0, the agent cannot be pushed either.
    float acceleration;           ///< Units a second squared. Default WITS_AUTO: full speed in a quarter of a second.
    float turn_rate;              ///< Radians a second. The agent slows while it faces away. Default 4 pi.
    float stopping_distance;      ///< How far short of the goal it stops, along its path. Default 0.
    const wits_area_rules* areas; ///< Copied. Default NULL: all areas at their own costs, and no drops or jumps.
    int priority;                 ///< From 0 to WITS_MAX_PRIORITY. Lower priorities give way. Default 50.
    bool brakes_for_goal;         ///< Otherwise it arrives at full speed. Default true.
    bool is_solid;                ///< Otherwise it and other agents pass through each other. Default true.
    /// For root motion or physics: a step only computes the desired velocity, and the game calls
    /// wits_crowd_set_position. Default false.
    bool is_moved_by_game;
} wits_agent_options;

WITS_API void wits_agent_options_fill(wits_agent_options* options, size_t size);
#define wits_agent_options_init(options) \
    wits_agent_options_fill(options, WITS_END_OF(wits_agent_options, is_moved_by_game))

/// Adds an agent at rest, facing +z. An agent that is a little inside a wall is moved out. One that is far from any
/// floor stays there, as WITS_MOVE_OFF_MESH. `options` may be NULL. Returns a null id on failure.
WITS_API wits_agent_id wits_crowd_add(wits_crowd* crowd, wits_vec3 position, const wits_agent_options* options,
                                      wits_error* error);
WITS_API wits_status wits_crowd_remove(wits_crowd* crowd, wits_agent_id agent);

/// Copies an agent's options into `options`, which must have been through _init. `areas` lasts as long as the level.
WITS_API wits_status wits_crowd_get_options(const wits_crowd* crowd, wits_agent_id agent, wits_agent_options* options);

/// Replaces all of an agent's options. The agent keeps its goal. The first use of a radius, or of a set of area rules,
/// builds a mesh.
WITS_API wits_status wits_crowd_set_options(wits_crowd* crowd, wits_agent_id agent, const wits_agent_options* options,
                                            wits_error* error);

// Orders. A world's dead agents ignore them.

/// Sends an agent to a point, or as near to it as it can get. The call is cheap enough for every step, with a fixed or
/// a moving goal: the agent keeps walking, and searches again only when its path no longer fits.
WITS_API wits_status wits_crowd_set_goal(wits_crowd* crowd, wits_agent_id agent, wits_vec3 goal);

/// Follows `leader` until the leader is removed, or the agent's goal is set or cleared. The agent arrives each time
/// that it catches up.
WITS_API wits_status wits_crowd_follow(wits_crowd* crowd, wits_agent_id agent, wits_agent_id leader);

/// The agent brakes, and stays where it stops.
WITS_API wits_status wits_crowd_clear_goal(wits_crowd* crowd, wits_agent_id agent);

/// Sets an agent's pace (its speed multiplier), from 0 to WITS_MAX_PACE. The pace starts at 1.
WITS_API wits_status wits_crowd_set_pace(wits_crowd* crowd, wits_agent_id agent, float pace);

/// How often an agent is moved. The game lowers it for agents that nobody is watching.
typedef enum wits_detail {
    WITS_DETAIL_FULL = 0, ///< In every step.
    WITS_DETAIL_10_HZ = 1,
    WITS_DETAIL_5_HZ = 2,
} wits_detail;

/// An agent of lower detail takes fewer and longer steps, at the same speed. It has full detail while others hold it
/// up, or if the game moves it. Detail is saved, and changes the run, so lockstep peers must agree on it.
WITS_API wits_status wits_crowd_set_detail(wits_crowd* crowd, wits_agent_id agent, wits_detail detail);
WITS_API wits_detail wits_crowd_detail(const wits_crowd* crowd, wits_agent_id agent);

/// A paused agent stops dead, cannot be pushed and is never stuck. It keeps its goal.
WITS_API wits_status wits_crowd_pause(wits_crowd* crowd, wits_agent_id agent, bool is_paused);

/// The agent turns towards a point while it is at rest, until it next walks.
WITS_API wits_status wits_crowd_face(wits_crowd* crowd, wits_agent_id agent, wits_vec3 point);

/// Turns an agent at once. The direction may have any length but 0 on the ground plane.
WITS_API wits_status wits_crowd_set_facing(wits_crowd* crowd, wits_agent_id agent, wits_vec3 direction);

/// Teleports an agent and stops it, placing it as wits_crowd_add does. The agent keeps its goal, even off the mesh.
WITS_API wits_status wits_crowd_warp(wits_crowd* crowd, wits_agent_id agent, wits_vec3 position);

/// Moves an agent at once, sliding along walls, as for a knock-back. The agent keeps its velocity and its goal.
WITS_API wits_status wits_crowd_nudge(wits_crowd* crowd, wits_agent_id agent, wits_vec3 offset);

/// Reports where the game has moved an agent. This is a nudge if the agent could have walked there, and otherwise a
/// warp. The call is ignored while the agent is on a link.
WITS_API wits_status wits_crowd_set_position(wits_crowd* crowd, wits_agent_id agent, wits_vec3 position);

/// Moves every agent. After WITS_NO_MEMORY the crowd is still valid, and can be stepped again.
WITS_API wits_status wits_crowd_step(wits_crowd* crowd, wits_time elapsed, wits_error* error);

typedef enum wits_move {
    WITS_MOVE_IDLE = 0,        ///< It has no goal.
    WITS_MOVE_PENDING = 1,     ///< It waits for a path.
    WITS_MOVE_MOVING = 2,      ///< It is on its way.
    WITS_MOVE_ARRIVED = 3,     ///< It reached its goal, or the nearest spot that others have left free.
    WITS_MOVE_PARTIAL_END = 4, ///< The goal cannot be reached, and the agent is as near as it can get.
    WITS_MOVE_STUCK = 5,       ///< No progress for 3 s, or for 15 s in a halted queue or oscillating. It keeps trying.
    WITS_MOVE_OFF_MESH = 6,    ///< It stands on no floor.
    WITS_MOVE_ON_LINK = 7,     ///< It follows the arc of an off-mesh link at its speed, or waits for the game.
} wits_move;

/// "idle", "pending", "moving", "arrived", "partial_end", "stuck", "off_mesh" or "on_link".
WITS_API const char* wits_move_text(wits_move move);

/// Why an agent is not making progress. Where several reasons hold, the lowest from 1 is given.
typedef enum wits_reason {
    WITS_REASON_NONE = 0, ///< It is making progress.
    WITS_REASON_DEAD = 1,
    WITS_REASON_OFF_MESH = 2,
    WITS_REASON_PAUSED = 3,
    WITS_REASON_NO_GOAL = 4,
    WITS_REASON_ARRIVED = 5,
    WITS_REASON_NO_PATH = 6,          ///< It is as near as it can get.
    WITS_REASON_WAITING_FOR_GAME = 7, ///< To be taken across a link, or to be moved as it desires.
    WITS_REASON_NO_SPEED = 8,         ///< Its speed or its pace is 0.
    WITS_REASON_WAITING_FOR_PATH = 9,
    WITS_REASON_MAKING_WAY = 10, ///< It yields to another agent.
    WITS_REASON_TURNING = 11,
    WITS_REASON_BLOCKED = 12, ///< By other agents.
} wits_reason;

/// The end of the reason's name in lower case, such as "no_goal".
WITS_API const char* wits_reason_text(wits_reason reason);

/// An agent has just become WITS_MOVE_ARRIVED, WITS_MOVE_PARTIAL_END, WITS_MOVE_STUCK or WITS_MOVE_ON_LINK.
typedef struct wits_crowd_event {
    wits_agent_id agent;
    wits_move move;
} wits_crowd_event;

/// The last step's events, in order of index. Valid until the next step.
WITS_API const wits_crowd_event* wits_crowd_events(const wits_crowd* crowd, int* count);

/// An agent that a load had to move, since its place is not floor in the present level.
typedef struct wits_displacement {
    wits_agent_id agent;
    wits_vec3 from, to;
} wits_displacement;

/// Those of the last load or restore, in order of index. Valid until the next one.
WITS_API const wits_displacement* wits_crowd_displacements(const wits_crowd* crowd, int* count);

/// The link that an agent is on, or a null id, with its start and its landing point. `from` and `to` may be NULL.
WITS_API wits_fixture_id wits_crowd_link(const wits_crowd* crowd, wits_agent_id agent, wits_vec3* from, wits_vec3* to);

/// The line that an agent follows across its link, from where it got on, as wits_mesh_link_arc gives it. 0 points if
/// the agent is on no link.
WITS_API int wits_crowd_link_arc(const wits_crowd* crowd, wits_agent_id agent, wits_vec3* points, int capacity);

/// Puts an agent at the free spot nearest to the far end of its link, to go on to its goal. WITS_INVALID if the agent
/// is on no link.
WITS_API wits_status wits_crowd_finish_link(wits_crowd* crowd, wits_agent_id agent);

/// Puts an agent back at the start of its link, or the nearest free spot to that, with no goal.
WITS_API wits_status wits_crowd_cancel_link(wits_crowd* crowd, wits_agent_id agent);

// Queries. An id that the crowd does not hold is off the mesh, and gives zeros.

WITS_API bool wits_crowd_holds(const wits_crowd* crowd, wits_agent_id agent);
WITS_API wits_move wits_crowd_move_state(const wits_crowd* crowd, wits_agent_id agent);
WITS_API wits_reason wits_crowd_reason(const wits_crowd* crowd, wits_agent_id agent);
WITS_API bool wits_crowd_is_paused(const wits_crowd* crowd, wits_agent_id agent);
WITS_API float wits_crowd_radius(const wits_crowd* crowd, wits_agent_id agent);
WITS_API wits_vec3 wits_crowd_position(const wits_crowd* crowd, wits_agent_id agent);
WITS_API wits_vec3 wits_crowd_velocity(const wits_crowd* crowd, wits_agent_id agent); ///< As its last step ended.
WITS_API wits_vec3 wits_crowd_facing(const wits_crowd* crowd, wits_agent_id agent);   ///< Horizontal, length 1.

/// The velocity that an agent wants, after avoidance. If the game moves the agent, this velocity also respects the
/// agent's acceleration, and stays clear of walls and other agents for as long as the last step took.
WITS_API wits_vec3 wits_crowd_desired_velocity(const wits_crowd* crowd, wits_agent_id agent);

/// False if the agent has no goal. `goal` may be NULL.
WITS_API bool wits_crowd_goal(const wits_crowd* crowd, wits_agent_id agent, wits_vec3* goal);

/// The length of the remaining path: INFINITY until there is a path to the present goal, and 0 with no goal.
WITS_API float wits_crowd_remaining(const wits_crowd* crowd, wits_agent_id agent);

/// Complete or partial, once the agent has a path. With no goal the status is complete.
WITS_API wits_path_status wits_crowd_path_status(const wits_crowd* crowd, wits_agent_id agent);

/// The agent's steering target, or its position if it is not walking.
WITS_API wits_vec3 wits_crowd_next_corner(const wits_crowd* crowd, wits_agent_id agent);

/// Writes up to `capacity` of the corners ahead, up to the path's end or first link, and returns how many there are.
WITS_API int wits_crowd_corners(const wits_crowd* crowd, wits_agent_id agent, wits_vec3* corners, int capacity);

/// Draws lines through those corners.
WITS_API wits_status wits_crowd_draw_path(const wits_crowd* crowd, wits_agent_id agent, const wits_draw* draw);

// Many agents at once, for bindings and for instanced drawing. Each array has `count` items. A call does for each agent
// what the call for one does. It goes on past an agent that it refuses, and returns the first such status.

/// Writes up to `capacity` of the crowd's agents, in order of index, and returns how many there are.
WITS_API int wits_crowd_agents(const wits_crowd* crowd, wits_agent_id* agents, int capacity);

WITS_API wits_status wits_crowd_positions(const wits_crowd* crowd, const wits_agent_id* agents, wits_vec3* positions,
                                          int count);
WITS_API wits_status wits_crowd_facings(const wits_crowd* crowd, const wits_agent_id* agents, wits_vec3* facings,
                                        int count);
WITS_API wits_status wits_crowd_velocities(const wits_crowd* crowd, const wits_agent_id* agents, wits_vec3* velocities,
                                           int count);
WITS_API wits_status wits_crowd_move_states(const wits_crowd* crowd, const wits_agent_id* agents, wits_move* moves,
                                            int count);
WITS_API wits_status wits_crowd_set_goals(wits_crowd* crowd, const wits_agent_id* agents, const wits_vec3* goals,
                                          int count);
WITS_API wits_status wits_crowd_set_details(wits_crowd* crowd, const wits_agent_id* agents, const wits_detail* details,
                                            int count);

/// A checksum of the crowd's simulated state. Two runs that agree have the same hash, on any machine.
WITS_API uint64_t wits_crowd_hash(const wits_crowd* crowd);

#endif
