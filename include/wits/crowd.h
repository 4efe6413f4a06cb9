// Agents that walk to their goals by shortest paths, and keep out of each other's way.
//
//     wits_crowd* crowd = wits_crowd_create(level, NULL, &error);
//     wits_agent_id agent = wits_crowd_add(crowd, start, NULL, &error);
//     wits_crowd_set_goal(crowd, agent, goal);
//     wits_crowd_step(crowd, WITS_SECOND / 60); // each frame
//     draw_at(wits_crowd_position(crowd, agent));
//
// Whoever has less left to walk has the right of way. An agent at rest steps aside for others and then goes back.
// When the level changes, those whose way is touched plan again in the next step, and any that are buried move out.
#ifndef WITS_CROWD_H
#define WITS_CROWD_H

#include "nav.h"

typedef struct wits_crowd wits_crowd;

#define WITS_MAX_PACE 100

typedef struct wits_crowd_options {
    size_t size;
    const wits_allocator* allocator;
    wits_workers* workers; ///< Default NULL: the calling thread does it all.
    /// How much path search a step may do, in search nodes. Requests are served in turn, and a search that runs over is
    /// finished and repaid from later steps. A goal in plain sight needs none. Default WITS_AUTO: it grows with the
    /// number of agents.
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
    float speed;                  ///< Units a second. Default 3.5. With 0 it cannot be pushed either.
    float acceleration;           ///< Units a second squared. Default WITS_AUTO: full speed in a quarter of a second.
    float turn_rate;              ///< Radians a second. It walks slower while it faces away. Default 4 pi.
    float stopping_distance;      ///< It stops this far along its path from the goal. Default 0.
    const wits_area_rules* areas; ///< They are copied. Default NULL: it may go anywhere, at each area's own cost.
} wits_agent_options;

WITS_API void wits_agent_options_fill(wits_agent_options* options, size_t size);
#define wits_agent_options_init(options) wits_agent_options_fill(options, WITS_END_OF(wits_agent_options, areas))

/// Adds an agent at rest, facing +z. One that is a little inside a wall is moved out; one that is far from any floor
/// stays there, as WITS_MOVE_OFF_MESH. `options` may be NULL. Returns a null id on failure.
WITS_API wits_agent_id wits_crowd_add(wits_crowd* crowd, wits_vec3 position, const wits_agent_options* options,
                                      wits_error* error);
WITS_API wits_status wits_crowd_remove(wits_crowd* crowd, wits_agent_id agent);

/// Sends an agent to a point, or as near to it as it can get. It is cheap to call on every step, with the same goal or
/// one that moves: the agent keeps walking, and searches again only when its path no longer fits. One that is off
/// the mesh, or dead in a world, takes no goal.
WITS_API wits_status wits_crowd_set_goal(wits_crowd* crowd, wits_agent_id agent, wits_vec3 goal);

/// The agent brakes, and stays where it stops.
WITS_API wits_status wits_crowd_clear_goal(wits_crowd* crowd, wits_agent_id agent);

/// The share of its speed at which an agent walks, from 0 to WITS_MAX_PACE. It starts at 1.
WITS_API wits_status wits_crowd_set_pace(wits_crowd* crowd, wits_agent_id agent, float pace);

/// Changes what areas mean to an agent. `areas` may be NULL. The first use of a set of rules builds a mesh.
WITS_API wits_status wits_crowd_set_areas(wits_crowd* crowd, wits_agent_id agent, const wits_area_rules* areas,
                                          wits_error* error);

/// The agent turns towards a point while it is at rest, until it next walks.
WITS_API wits_status wits_crowd_face(wits_crowd* crowd, wits_agent_id agent, wits_vec3 point);

/// Moves every agent. After WITS_NO_MEMORY the crowd is whole, and can be stepped again.
WITS_API wits_status wits_crowd_step(wits_crowd* crowd, wits_time elapsed);

typedef enum wits_move {
    WITS_MOVE_IDLE = 0,        ///< It has no goal.
    WITS_MOVE_PENDING = 1,     ///< It waits for a path.
    WITS_MOVE_MOVING = 2,      ///< It is on its way.
    WITS_MOVE_ARRIVED = 3,     ///< It reached its goal, or the nearest spot that others have left free.
    WITS_MOVE_PARTIAL_END = 4, ///< The goal cannot be reached, and it has come as near as it can.
    WITS_MOVE_STUCK = 5,       ///< It has made no headway for 3 s, or only gone to and fro for 15. It keeps trying.
    WITS_MOVE_OFF_MESH = 6,    ///< It stands on no floor.
    WITS_MOVE_ON_LINK = 7,     ///< It crosses a link, in a straight line at its speed, or waits for the game to.
} wits_move;

/// "idle", "pending", "moving", "arrived", "partial_end", "stuck", "off_mesh" or "on_link".
WITS_API const char* wits_move_name(wits_move move);

/// An agent has just become WITS_MOVE_ARRIVED, WITS_MOVE_PARTIAL_END, WITS_MOVE_STUCK or WITS_MOVE_ON_LINK.
typedef struct wits_crowd_event {
    wits_agent_id agent;
    wits_move move;
} wits_crowd_event;

/// The last step's events, in order of index. Valid until the next step.
WITS_API const wits_crowd_event* wits_crowd_events(const wits_crowd* crowd, int* count);

/// The link that an agent is on, or a null id, with where it got on and where it will land. Either may be NULL.
WITS_API wits_fixture_id wits_crowd_link(const wits_crowd* crowd, wits_agent_id agent, wits_vec3* from, wits_vec3* to);

/// Puts an agent at the far end of its link, and it goes on to its goal. WITS_INVALID if it is on none.
WITS_API wits_status wits_crowd_finish_link(wits_crowd* crowd, wits_agent_id agent);

/// Puts it back where it got on, with no goal.
WITS_API wits_status wits_crowd_cancel_link(wits_crowd* crowd, wits_agent_id agent);

// For an id that the crowd does not hold, these give zeros, and WITS_MOVE_OFF_MESH.
WITS_API bool wits_crowd_holds(const wits_crowd* crowd, wits_agent_id agent);
WITS_API wits_move wits_crowd_move(const wits_crowd* crowd, wits_agent_id agent);
WITS_API float wits_crowd_radius(const wits_crowd* crowd, wits_agent_id agent);
WITS_API wits_vec3 wits_crowd_position(const wits_crowd* crowd, wits_agent_id agent);
WITS_API wits_vec3 wits_crowd_velocity(const wits_crowd* crowd, wits_agent_id agent); ///< Over the last step.
WITS_API wits_vec3 wits_crowd_facing(const wits_crowd* crowd, wits_agent_id agent);   ///< Level, and of length 1.

/// A digest of all that decides the crowd's future. Two runs that agree have the same one, on any machine.
WITS_API uint64_t wits_crowd_hash(const wits_crowd* crowd);

#endif
