// A world's private state, and the calls that its files share.
#pragma once

#include <wits/world.h>

#include "base/sort.h"
#include "base/text/names.h"
#include "chart/instances/report_log.h"
#include "crowd/owner.h"
#include "crowd/surround.h"
#include "sense/owner.h"
#include "world/built_ins/table.h"
#include "world/list_pool.h"
#include "world/weapons/state.h"

enum {
    WITS_WORLD_GRAIN = 1024 // Agents in a range.
};

/// An archetype.
typedef struct wits_kind {
    int binding;             // Or -1.
    wits_agent_options body; // Its `areas` is NULL, since kinds move in memory.
    wits_area_rules areas;
    wits_armoury armoury;
    float health, waypoint_tolerance, footsteps;
    uint64_t digest;      // Of all its options except the chart.
    uint64_t prey_digest; // Of the prey's names in its scene, or 0. The game may have changed its prey since.
    bool needs_pose;      // The senses read its facing or its loudness.
    bool needed_pose;     // They did in the last step.
    bool retaliates;
    float near_radius;
    struct wits_target_score* target_score; // Or NULL.
    uint64_t score_digest;                  // Of its text, or 0.
} wits_kind;

typedef struct wits_named_team {
    int number;
    uint64_t digest; // Of the teams that its scene makes it hostile to, or 0. The game may have changed them since.
} wits_named_team;

#define WITS_DEFAULT_NEAR_RADIUS 10.0f

/// The instances of a kind's chart, and the chart's numbers for the built-in names.
typedef struct wits_chart_binding {
    const wits_chart* chart;
    int kind;
    wits_instances* instances;
    WITS_ARRAY(int) members;         // An agent's index, by its instance's.
    uint8_t* actions;                // By the chart's action: its id in the table of built-ins, or WITS_NO_ACTION.
    uint8_t* next_actions;           // During a reload, the same for the new chart.
    const wits_chart* awaited;       // The game's chart, if a load ran out of memory before reloading to it.
    int numbers[WITS_MAX_BUILT_INS]; // By id in the table of built-ins: the chart's number, or -1 if it is unused.
    uint8_t step_inputs[WITS_MAX_BUILT_INS]; // The ids of the inputs that each step writes.
    int step_input_count;
} wits_chart_binding;

typedef enum wits_swing_phase {
    WITS_SWING_NONE,
    WITS_SWING_WINDUP, // The hitbox is closed.
    WITS_SWING_LIVE,
} wits_swing_phase;

typedef struct wits_world_agent {
    wits_agent_id id; // Null if the index is vacant.
    int kind;
    int binding; // Or -1.
    wits_instance_id instance;
    float health;
    wits_vec3 home;
    wits_vec2 home_facing;
    wits_random random;
    int route, waypoint;

    wits_list places;     // Its own.
    wits_list activities; // A stack. The innermost is first and controls movement, while the others wait.
    uint8_t action;       // The first activity's id, or WITS_NO_ACTION once that has ended or the agent has died.
    bool is_starting;     // The first activity has not been stepped since it started or resumed.

    uint8_t phase;             // wits_swing_phase
    bool has_pending_hit_test; // The game has opened the hitbox since the last step.
    wits_list struck;          // The agents that this swing has hurt.
    // While the agent is paused, these times count from the start of the pause.
    wits_time swing_start, ready_at;
    wits_time replan_at; // When `flee` next picks a point to run to.
    uint64_t user_value;
} wits_world_agent;

/// An agent's flags have an array of their own, so that a step can skip most agents without reading their records.
enum {
    WITS_FLAG_ATTACKING = 1, // An attack is on its stack.
    WITS_FLAG_ACTIVITY_FAILED = 2,
    WITS_FLAG_STEP_ACTIVITY = 4, // Its first activity is stepped in every step.
    WITS_FLAG_PAUSED = 8,
    WITS_FLAG_ACTIVITY_FINISHED = 16,
    WITS_FLAG_IN_MOB = 128, // Its activity has left its orders to wits_world_order_mobs. Never set between steps.
    WITS_FLAGS_ACTIVITY_ENDED = WITS_FLAG_ACTIVITY_FAILED | WITS_FLAG_ACTIVITY_FINISHED, // Never set between steps.
};

typedef struct wits_patrol_route {
    wits_vec3* points;
    int count;
} wits_patrol_route;

typedef struct wits_places {
    wits_names names;
    WITS_ARRAY(wits_vec3) points; // x is NaN for one that only some agents have.
} wits_places;

/// Events, with copies of their reports and arguments. The pointers among them are set when the step ends.
typedef struct wits_event_queue {
    WITS_ARRAY(wits_world_event) events;
    wits_log log;
    int spawn_count; // Agents that were spawned while the queue was filled.
} wits_event_queue;

typedef struct wits_mob {
    int first, count; // Its members.
    wits_vec2 target_velocity;
} wits_mob;

/// Working space for wits_world_order_mobs.
typedef struct wits_mobs {
    wits_time elapsed; // In this step.
    wits_sorter by_target;
    WITS_ARRAY(wits_mob) list;
    WITS_ARRAY(wits_mob_member) members;
    WITS_ARRAY(wits_mob_place) taken;
} wits_mobs;

struct wits_world {
    wits_allocator allocator;
    wits_workers* workers;
    wits_level* level;
    wits_crowd* crowd;
    wits_senses* senses; // They hold the living agents.

    uint64_t seed;
    uint64_t spawn_count;
    wits_random random;
    wits_time time;
    uint64_t step_count;  // Since the world was made. A load does not reset it.
    bool is_unstarted;    // Its first step is still to come.
    uint8_t recheck_turn; // Picks the agents whose coasting activities this step rechecks.
    uint32_t reported_kinds;

    wits_names kind_names, route_names, weapon_names;
    WITS_ARRAY(wits_kind) kinds;
    wits_names team_names;
    WITS_ARRAY(wits_named_team) teams; // In the order of their names.
    bool has_team_table;               // Its scene has `teams`.
    WITS_ARRAY(wits_patrol_route) routes;
    wits_places places;
    wits_places scene_places;  // Where the scene puts its own.
    wits_places place_origins; // Where it put them when `places` took them. One that is elsewhere, the game has moved.
    wits_places first_places; // Those set before the first step, which a save from an older build of the game may lack.
    WITS_ARRAY(wits_chart_binding) bindings;
    WITS_ARRAY(struct wits_floors) floors; // A cache, for spawning. It is not saved.

    // By index.
    WITS_ARRAY(wits_world_agent) agents;
    WITS_ARRAY(uint8_t) flags;
    WITS_ARRAY(wits_loadout) loadouts; // Only as far as the last agent whose kind needs one.

    WITS_ARRAY(uint8_t) user_data;
    wits_list_pool lists;
    wits_mobs mobs;
    WITS_ARRAY(wits_hit) hits;
    wits_shots shots;
    wits_event_queue pending, published;
    wits_error first_error; // Since the last step.
};

/// NULL for a stale id.
static inline wits_world_agent* wits_world_find_agent(const wits_world* world, wits_agent_id agent) {
    bool is_held = world && agent.generation && agent.index < (uint32_t)world->agents.count &&
                   world->agents.items[agent.index].id.generation == agent.generation;
    return is_held ? &world->agents.items[agent.index] : NULL;
}

static inline bool wits_agent_is_alive(const wits_world* world, const wits_world_agent* agent) {
    return world->senses->kinds_of[agent->id.index] >= 0;
}

static inline bool wits_agent_is_paused(const wits_world* world, const wits_world_agent* agent) {
    return world->flags.items[agent->id.index] & WITS_FLAG_PAUSED;
}

/// The innermost activity. The agent must have one.
static inline wits_activity* wits_agent_activity(const wits_world* world, const wits_world_agent* agent) {
    return &wits_list_first(&world->lists, agent->activities)->activity;
}

/// The first index from `first` on that has any of these flags, or -1.
int wits_world_next_flagged(const wits_world* world, int first, uint8_t flag);

/// Returns `has_memory`. If that is false, the next step returns WITS_NO_MEMORY.
bool wits_world_had_memory(wits_world* world, bool has_memory);

// chart_binding.c

/// For the kind that is about to be added, which then counts the binding in. Returns the binding's number, or -1.
int wits_world_prepare_binding(wits_world* world, const wits_chart* chart, wits_error* error);
void wits_binding_bind_names(wits_chart_binding* binding);
void wits_binding_release(wits_chart_binding* binding, const wits_allocator* allocator);
/// Takes the reports of a binding's instances, and acts on them.
void wits_world_handle_reports(wits_world* world, int number);
/// Whether the chart uses a built-in that needs line-of-sight tests.
bool wits_chart_wants_sight(const wits_chart* chart);
/// Queues a built-in event, if the agent's chart uses it. wits_world_deliver must follow before the step ends.
void wits_agent_post(wits_world* world, const wits_world_agent* agent, int event, float value);
/// The same for `finished` or `failed`.
void wits_agent_post_ending(wits_world* world, const wits_world_agent* agent, uint32_t token, bool succeeded);
void wits_world_deliver(wits_world* world);

// events.c

void wits_world_emit(wits_world* world, wits_world_event event);
/// Grows the queue once for many reports, if it can.
void wits_world_expect_reports(wits_world* world, int count);
void wits_world_emit_report(wits_world* world, wits_agent_id agent_id, const wits_report* report, int argument_count);
/// Points its events at their reports.
void wits_event_queue_seal(wits_event_queue* queue);
void wits_world_publish(wits_world* world);
void wits_event_queue_release(wits_event_queue* queue, const wits_allocator* allocator);

// sensing.c

void wits_world_sense(wits_world* world, wits_time elapsed);
/// Writes one built-in input for a range of instances. `input` is their chart's number for it, or -1.
void wits_world_write_input(const wits_world* world, const wits_chart_binding* binding, int id, int input,
                            wits_range range);
void wits_agent_write_health(wits_world* world, const wits_world_agent* agent);

// targeting.c

wits_senses_owner wits_world_as_owner(const wits_world* world);
void wits_target_score_destroy(struct wits_target_score* score, const wits_allocator* allocator);

// activities.c

void wits_agent_start_activity(wits_world* world, wits_world_agent* agent, int action, const wits_report* report);
void wits_agent_stop_activity(wits_world* world, wits_world_agent* agent, const wits_report* report);
void wits_agent_stop_all_activities(wits_world* world, wits_world_agent* agent);
/// Gives the crowd its orders.
void wits_world_step_activities(wits_world* world);
/// Tells charts which activities have finished or failed.
void wits_world_end_activities(wits_world* world);

// built_ins/mobs.c

/// Gives their orders to the agents whose activities have brought them near their targets.
void wits_world_order_mobs(wits_world* world);
void wits_mobs_release(wits_mobs* mobs, const wits_allocator* allocator);

// save/digests.c

uint64_t wits_kind_digest(const wits_kind* kind, const wits_perception* perception);
uint64_t wits_route_digest(const wits_world* world, int route);

/// Of an agent's visible behaviour and what it has sensed. States and vars count by name, so digests can be compared
/// across edited charts.
uint64_t wits_agent_digest(const wits_world* world, int index);

// places.c

/// Finds or adds a name, and returns its number. -1 if there is no memory.
int wits_places_keep(wits_places* places, const wits_allocator* allocator, const char* name);

/// False if there is no memory.
bool wits_places_set(wits_places* places, const wits_allocator* allocator, const char* name, wits_vec3 point);
void wits_places_release(wits_places* places, const wits_allocator* allocator);

/// `agent` may be NULL, and `number` -1.
bool wits_agent_find_place(const wits_world* world, const wits_world_agent* agent, int number, wits_vec3* point);

// agents.c

/// What wits_world_hurt does, for a victim who may have gone.
void wits_world_apply_hit(wits_world* world, wits_hit hit);
void wits_agent_die(wits_world* world, wits_world_agent* agent);
