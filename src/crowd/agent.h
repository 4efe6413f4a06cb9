// The state that a crowd keeps for one agent from step to step.
#pragma once

#include <wits/crowd.h>

#include "base/invariant.h"
#include "nav/query/locate.h"
#include "nav/query/raycast.h"

/// How an agent is moving. Its wits_move is separate: an agent that has arrived may be walking back to its spot.
typedef enum wits_locomotion {
    WITS_LOCOMOTION_RESTING, // At route.end, unless it has been pushed off it.
    WITS_LOCOMOTION_BRAKING, // The agent has no route to follow.
    WITS_LOCOMOTION_WALKING,
} wits_locomotion;

/// Why a walking agent's route leads to a passing place and not to its target.
typedef enum wits_detour {
    WITS_DETOUR_NONE,
    WITS_DETOUR_WAITS,   // To let its partner pass.
    WITS_DETOUR_LEADS,   // To let its partner reach a passing place too. This agent then goes on first.
    WITS_DETOUR_CIRCLES, // To get round the agents that fill its target.
    WITS_DETOUR_SPILLS,  // To get out of a pile of agents that were placed on each other.
} wits_detour;

/// An agent's `routing`: what it has found in the way of its route.
enum {
    WITS_ROUTING_SHORTCUT = 1, // The level has changed, and may have a shorter way. The search for that can wait.
    WITS_ROUTING_ROUND = 2,    // Its paths are planned round agents that stand firm.
    WITS_ROUTING_QUEUES = 4,   // It stands back from its link, while others come the other way.
    WITS_ROUTING_SHUT = 8,     // Agents that stand firm are in its way, and it has found no way round them.
    WITS_ROUTING_UNLED = 16,   // It waits for a path, and there is no good guess at which way to set off.
    WITS_ROUTING_SLICED = 32,  // Its search is the crowd's long one.
    WITS_ROUTING_ALL = 63,
};

/// How an agent walks at close quarters. Its owner adds these to an order, and the next order clears them.
enum {
    WITS_FOOTWORK_EXACT = 1,     // It goes right to its goal, whatever its stopping distance.
    WITS_FOOTWORK_FACES = 2,     // It keeps to its look direction, and steps sideways if need be.
    WITS_FOOTWORK_DEFERS = 4,    // It pushes nobody who is at rest.
    WITS_FOOTWORK_COMMITTED = 8, // It may keep the speed that it has, but gains none past WITS_COMMITTED_PACE.
    WITS_FOOTWORK_ALL = 15,
};

#define WITS_COMMITTED_PACE 0.5f
/// Braking is planned with this share of the acceleration, and the rest is left for steering.
#define WITS_BRAKING_SHARE 0.7f

/// A point where a route turns, usually at the corner of a wall.
typedef struct wits_route_corner {
    wits_vec2 point;
    int turn; // 1 or -1, with the sign of wits_cross.
    int layer;
    float to_last;   // The length from here to the route's last corner.
    float sharpness; // The sine of the turn, or 1 past a right angle.
} wits_route_corner;

typedef WITS_ARRAY(wits_route_corner) wits_route_corners;

/// The path that an agent follows, as far as the first off-mesh link. The rest is searched for after the link.
typedef struct wits_route {
    int next, stop;       // Its range of the crowd's corners that are still ahead.
    wits_fixture_id link; // The link at the route's end, or a null id.
    wits_location end;
    int first;              // Of its corners, those passed included.
    float past_end;         // The length of the path after the route's end.
    wits_vec2 searched_end; // Where the destination was when the corners were found.
} wits_route;

/// Right of way: the lower rank gives way to the higher. See step/rank.h.
typedef int64_t wits_rank;

enum {
    // Limits tries to return to a spot, so that agents that keep displacing each other stop in the end.
    WITS_MOST_RETURNS = 10,
    WITS_DEFAULT_PRIORITY = 50,
};

/// The fields are in order of use. An agent that walks straight on needs only the first two cache lines, which end
/// within `route`, and one that sleeps beside it only the first.
typedef struct wits_crowd_agent {
    wits_location at; // Off the mesh, its polygon is WITS_NO_POLYGON.
    float height;
    float clearance;    // How far it can surely move within its polygon. A cache, which changes no result.
    wits_vec2 velocity; // For an agent that the game moves, the desired velocity.
    float radius, speed, pace, stopping_distance;
    uint8_t move;       // wits_move
    uint8_t locomotion; // wits_locomotion
    uint8_t detour;     // wits_detour
    uint8_t priority;
    uint8_t footwork;
    bool brakes_for_goal, is_solid, is_moved_by_game, is_paused;
    bool has_new_goal; // Off the mesh or on a link, this means that the agent has a goal at all.
    bool wants_path;
    bool is_crowded; // Other agents fill the target.
    bool is_at_wall; // A wall changed the last step.
    bool is_jostled; // When it last thought, it had a contact or queued behind another agent.
    bool is_leaning; // In the last step it touched an agent that had the right of way.
    bool is_held_up; // When it last thought, it yielded, had stalled, or went round agents that stand firm.

    wits_rank inherited_rank; // From the last step's pusher, so that this agent can push others in turn.
    wits_vec2 facing;
    wits_vec2 avoidance; // What local avoidance adds to the preferred velocity.
    float speed_limit;   // That of the queue that it is in, or FLT_MAX.
    float acceleration, turn_rate;
    wits_route route;

    int partner; // The slot of the agent that this one makes way for.
    const wits_mesh* mesh;
    wits_vec2 look_direction; // The direction to turn to while at rest, or zero.
    wits_vec3 goal;
    wits_location target; // The goal's nearest location on the agent's island, or the spot to return to.

    wits_vec2 observed_velocity; // For an agent that the game moves, how the game did move it.
    wits_vec2 remainder;         // What rounding has left of its steps. See step/walls.c.
    float progress_mark;         // The remaining distance when the agent last made progress.
    float wait_time;             // Seconds without progress, on a link too, or at rest since the last push.
    float blocked_time;          // Seconds with the right of way but no progress.
    float yield_time;            // Seconds left in which anyone may push the agent.
    float least_remaining;       // The least remaining distance to this target so far.
    float stall_time;            // Seconds since least_remaining fell, its own or that of one that it queues behind.
    float push_time;             // Seconds spent pushing another agent along.
    float detour_time;           // Seconds on a detour or waiting for a link. A spill counts up to 0.
    float last_remaining;        // The remaining distance on last leaving a route, or FLT_MAX after a new goal.
    uint8_t return_count;        // Tries to return to its spot since a travelling agent pushed it.
    uint8_t detail;              // wits_detail
    uint8_t routing;
    bool has_own_acceleration;
    bool is_partial; // The target is short of the goal.
    bool was_placed; // The game has moved it since the last step.
    bool is_on_link; // Repeats `move`, for other threads to read while orders change that.
    bool is_dead;    // It stays where it is, and other agents ignore it.
} wits_crowd_agent;

/// Off the mesh or on a link. The stages of a step skip such an agent.
static inline bool wits_agent_is_away(const wits_crowd_agent* agent) {
    return agent->move == WITS_MOVE_OFF_MESH || agent->move == WITS_MOVE_ON_LINK;
}

/// False for a vacant slot too.
static inline bool wits_agent_is_on_mesh(const wits_crowd_agent* agent) {
    return agent->mesh && !agent->is_dead && !wits_agent_is_away(agent);
}

static inline bool wits_agent_has_goal(const wits_crowd_agent* agent) {
    return wits_agent_is_away(agent) ? agent->has_new_goal : agent->move != WITS_MOVE_IDLE;
}

static inline wits_vec2 wits_agent_true_velocity(const wits_crowd_agent* agent) {
    return agent->is_moved_by_game && !agent->is_on_link ? agent->observed_velocity : agent->velocity;
}

/// On the way to a goal, and not resting or returning to a resting spot.
static inline bool wits_agent_is_travelling(const wits_crowd_agent* agent) {
    return agent->move == WITS_MOVE_PENDING || agent->move == WITS_MOVE_MOVING || agent->move == WITS_MOVE_STUCK;
}

/// At rest, and near enough to its spot to stay. One spot in a cluster is as good as the next.
static inline bool wits_agent_is_settled(const wits_crowd_agent* agent) {
    float tolerance = (agent->is_crowded ? 3 : 0.25f) * agent->radius;
    return agent->locomotion == WITS_LOCOMOTION_RESTING &&
           wits_distance_squared(agent->at.point, agent->route.end.point) <= tolerance * tolerance;
}

static inline bool wits_agent_can_walk(const wits_crowd_agent* agent) {
    return agent->speed * agent->pace > 0 && !agent->is_paused;
}

static inline bool wits_agent_is_immovable(const wits_crowd_agent* agent) {
    return (agent->speed == 0) | agent->is_paused;
}

/// At rest in a cluster of agents that fill its goal, and still wanting to get nearer.
static inline bool wits_agent_is_in_cluster(const wits_crowd_agent* agent) {
    return agent->is_crowded && agent->locomotion == WITS_LOCOMOTION_RESTING && agent->move != WITS_MOVE_IDLE &&
           agent->stopping_distance == 0;
}

static inline bool wits_agent_is_in_passing_place(const wits_crowd_agent* agent) {
    return agent->detour && wits_distance(agent->at.point, agent->route.end.point) <= 0.25f * agent->radius;
}

/// Whether an agent that is at a point, seen from above, is on the point's layer too. An agent that was pushed off the
/// foot of a ramp may have walked on underneath.
static inline bool wits_agent_is_on_layer(const wits_crowd_agent* agent, int layer) {
    return wits_is_same_floor(agent->mesh, agent->at.layer, layer, agent->at.point);
}

/// Where a new route should lead.
static inline wits_location wits_agent_destination(const wits_crowd_agent* agent) {
    return agent->detour ? agent->route.end : agent->target;
}

/// How far before the end of its route an agent stops.
static inline float wits_agent_stops_short(const wits_crowd_agent* agent) {
    if (agent->detour) {
        return agent->radius / 16;
    }
    return wits_agent_is_travelling(agent) && !(agent->footwork & WITS_FOOTWORK_EXACT) ? agent->stopping_distance : 0;
}

/// Whether the agent has turned as far as it has been told to.
static inline bool wits_agent_has_turned(const wits_crowd_agent* agent) {
    float ahead = wits_dot(agent->facing, agent->look_direction);
    return fabsf(wits_cross(agent->facing, agent->look_direction)) <= 1e-6f * ahead;
}

/// Whether a step would leave the agent as it is, unless another pushed it.
static inline bool wits_agent_can_sleep(const wits_crowd_agent* agent) {
    bool is_still = wits_same_point(agent->velocity, (wits_vec2){0, 0}) && !agent->was_placed &&
                    wits_same_point(agent->observed_velocity, (wits_vec2){0, 0});
    return is_still && !agent->has_new_goal && !agent->wants_path && !agent->inherited_rank &&
           (agent->is_paused || (wits_agent_is_settled(agent) && wits_agent_has_turned(agent)));
}
