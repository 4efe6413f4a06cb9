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
} wits_detour;

/// How an agent walks at close quarters. Its owner orders these for one step at a time, so they are not saved.
enum {
    WITS_FOOTWORK_EXACT = 1,     // It goes right to its goal, whatever its stopping distance.
    WITS_FOOTWORK_FACES = 2,     // It keeps to its look direction, and steps sideways if need be.
    WITS_FOOTWORK_DEFERS = 4,    // It pushes nobody who is at rest.
    WITS_FOOTWORK_COMMITTED = 8, // It may keep the speed that it has, but gains none past WITS_COMMITTED_PACE.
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
    wits_location end;
    wits_vec2 searched_end; // Where the destination was when the corners were found.
    int first, next, stop;  // Its range of the crowd's corners. Those before `next` have been passed.
    wits_fixture_id link;   // The link at the route's end, or a null id.
    float past_end;         // The length of the path after the route's end.
} wits_route;

/// Right of way: the lower rank gives way to the higher. See rank_of.
typedef int64_t wits_rank;

enum {
    // Limits tries to return to a spot, so that agents that keep displacing each other stop in the end.
    WITS_MOST_RETURNS = 10,
    WITS_DEFAULT_PRIORITY = 50,
};

typedef struct wits_crowd_agent {
    const wits_mesh* mesh;
    wits_location at; // Off the mesh, its polygon is WITS_NO_POLYGON.
    float height;
    wits_vec2 velocity;          // For an agent that the game moves, the desired velocity.
    wits_vec2 observed_velocity; // For such an agent, how the game did move it.
    wits_vec2 facing;
    wits_vec2 look_direction; // The direction to turn to while at rest, or zero.
    wits_vec2 avoidance;      // What local avoidance adds to the preferred velocity.
    wits_vec2 remainder;      // What rounding has left of its steps. See step/far_steps.c.

    float radius, speed, acceleration, turn_rate, stopping_distance, pace;

    wits_vec3 goal;
    wits_location target; // The goal's nearest location on the agent's island, or the spot to return to.
    wits_route route;

    wits_rank inherited_rank; // From the last step's pusher, so that this agent can push others in turn.
    float progress_mark;      // The remaining distance when the agent last made progress.
    float wait_time;          // Seconds without progress or, at rest, since the last push.
    float blocked_time;       // Seconds with the right of way but no progress.
    float yield_time;         // Seconds left in which anyone may push the agent.
    float least_remaining;    // The least remaining distance to this target so far.
    float stall_time;         // Seconds since least_remaining fell.
    float push_time;          // Seconds spent pushing another agent along.
    float edge_time;          // Seconds spent at the edge of a cluster.
    float circling_time_left; // Seconds left to find a better place in the cluster.
    float detour_time;        // Seconds since the detour began.
    float last_remaining;     // The remaining distance on last leaving a route, or FLT_MAX after a new goal.
    int partner;              // The slot of the agent that this one makes way for.

    uint8_t move;         // wits_move
    uint8_t locomotion;   // wits_locomotion
    uint8_t detour;       // wits_detour
    uint8_t return_count; // Tries to return to its spot since a travelling agent pushed it.
    uint8_t look_count;   // Searches for a way round a cluster since it was last surrounded.
    uint8_t priority;
    uint8_t footwork;
    bool has_own_acceleration, brakes_for_goal, is_solid, is_moved_by_game;
    bool has_new_goal; // Off the mesh or on a link, this means that the agent has a goal at all.
    bool wants_path;
    bool is_partial; // The target is short of the goal.
    bool is_crowded; // Other agents fill the target.
    bool is_at_wall; // A wall changed the last step.
    bool is_jostled; // In the last step it had a contact, or queued behind another agent.
    bool was_placed; // The game has moved it since the last step.
    bool is_paused;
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

/// The velocity that a walking agent would have with no neighbours.
wits_vec2 wits_agent_preferred_velocity(const wits_crowd_agent* agent, const wits_route_corner* corners, float seconds);
