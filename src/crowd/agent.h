// All that one agent remembers from step to step.
#pragma once

#include <wits/crowd.h>

#include "base/invariant.h"
#include "nav/query/locate.h"
#include "nav/query/raycast.h"

/// What an agent's legs are doing. Its wits_move says why: one that has arrived may be walking back to its spot.
typedef enum wits_locomotion {
    WITS_LOCOMOTION_RESTING, // At route.end, unless it has been pushed off it.
    WITS_LOCOMOTION_BRAKING, // It has no route to follow.
    WITS_LOCOMOTION_WALKING,
} wits_locomotion;

/// Why a walking agent's route leads to a passing place, rather than to its target.
typedef enum wits_detour {
    WITS_DETOUR_NONE,
    WITS_DETOUR_WAITS,   // It lets its partner by.
    WITS_DETOUR_LEADS,   // It lets its partner out to a passing place of its own, and is then the first to go on.
    WITS_DETOUR_CIRCLES, // It goes round those who fill its target.
} wits_detour;

/// A place where a route turns, which is mostly round the corner of a wall.
typedef struct wits_route_corner {
    wits_vec2 point;
    int16_t turn; // 1 or -1, as wits_cross counts it.
    int16_t layer;
    float to_last;   // The length from here to the route's last corner.
    float sharpness; // The sine of the turn, or 1 past a right angle.
} wits_route_corner;

typedef WITS_ARRAY(wits_route_corner) wits_route_corners;

/// It leads as far as the first link on the way. The rest is searched for again from the other side.
typedef struct wits_route {
    wits_location end;
    wits_vec2 searched_end; // Where the destination was when the corners were found.
    int first, next, stop;  // Its corners among the crowd's. Those before `next` are behind it.
    wits_fixture_id link;   // That starts at its end, or a null id.
    float past_end;         // The length of the way on from there.
} wits_route;

/// Who gives way to whom: the higher one goes on. See rank_of.
typedef int64_t wits_rank;

enum {
    // Those who keep displacing each other must stop some time.
    WITS_MOST_RETURNS = 10,
    WITS_DEFAULT_PRIORITY = 50,
};

typedef struct wits_crowd_agent {
    const wits_mesh* mesh;
    wits_location at; // Off the mesh, its polygon is WITS_NO_POLYGON.
    float height;
    wits_vec2 velocity;          // Of one that the game moves, what it desires.
    wits_vec2 observed_velocity; // What the game made of that.
    wits_vec2 facing;
    wits_vec2 look_direction; // Which way to turn while at rest, or zero.
    wits_vec2 avoidance;      // What avoidance adds to its velocity.

    float radius, speed, acceleration, turn_rate, stopping_distance, pace;

    wits_vec3 goal;
    wits_location target; // Where it wants to be: the goal's place on its island, or the spot that it goes back to.
    wits_route route;

    wits_rank inherited_rank; // From whoever pushed it in the last step, so that it can make room in turn.
    float progress_mark;      // What it had left to walk when it last made progress.
    float wait_time;          // Seconds since it made progress, or at rest since it was pushed.
    float blocked_time;       // Seconds for which the right of way has got it nowhere.
    float yield_time;         // Seconds for which it will yet let everyone push it.
    float least_remaining;    // The least that it has had left to walk to this target.
    float stall_time;         // Seconds since then.
    float push_time;          // Seconds for which it has had to push someone along.
    float edge_time;          // Seconds for which it has stood at the edge of a cluster.
    float circling_time_left; // Seconds that it has left to find a better place in it.
    float detour_time;        // Seconds since it set out for a passing place.
    float last_remaining;     // What it had left to walk when it last left its route, or FLT_MAX for a newer goal.
    int partner;              // The slot of the one that it makes way for.

    uint8_t move;         // wits_move
    uint8_t locomotion;   // wits_gait
    uint8_t detour;       // wits_aside
    uint8_t return_count; // Tries to get back to its spot since a traveller pushed it.
    uint8_t look_count;   // Looks for a way round a cluster since it was last hemmed in.
    uint8_t priority;
    bool has_own_acceleration, brakes_for_goal, is_solid, is_moved_by_game;
    bool has_new_goal; // While it is away, that it has one at all.
    bool wants_path;
    bool is_partial; // The target is short of the goal.
    bool is_crowded; // Others fill its target.
    bool is_at_wall; // A wall changed its last step.
    bool is_jostled; // It could touch someone in that step, or waited behind them.
    bool was_placed; // By the game, since then.
    bool is_paused;
    bool is_on_link; // As its `move` says, but others may read this while it is given orders.
    bool is_dead;    // It lies where it is, and nobody minds it.
} wits_crowd_agent;

/// Off the mesh or on a link, and so in none of a step's stages.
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

/// On its way to a goal, rather than at rest or going back to where it rested.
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

/// At rest among others who fill its goal, and so still wanting to be nearer to that.
static inline bool wits_agent_is_in_cluster(const wits_crowd_agent* agent) {
    return agent->is_crowded && agent->locomotion == WITS_LOCOMOTION_RESTING && agent->move != WITS_MOVE_IDLE &&
           agent->stopping_distance == 0;
}

static inline bool wits_agent_is_in_passing_place(const wits_crowd_agent* agent) {
    return agent->detour && wits_distance(agent->at.point, agent->route.end.point) <= 0.25f * agent->radius;
}

/// For a place that it is right at, seen from above. One that was pushed off a ramp's foot may have walked on under it.
static inline bool wits_agent_is_on_layer(const wits_crowd_agent* agent, int layer) {
    return wits_is_same_floor(agent->mesh, agent->at.layer, layer, agent->at.point);
}

/// Where a new route should lead.
static inline wits_location wits_agent_destination(const wits_crowd_agent* agent) {
    return agent->detour ? agent->route.end : agent->target;
}

/// How far short of its route's end it stops.
static inline float wits_agent_stops_short(const wits_crowd_agent* agent) {
    if (agent->detour) {
        return agent->radius / 16;
    }
    return wits_agent_is_travelling(agent) ? agent->stopping_distance : 0;
}

/// The velocity that a walking agent would have alone.
wits_vec2 wits_agent_preferred_velocity(const wits_crowd_agent* agent, const wits_route_corner* corners, float seconds);
