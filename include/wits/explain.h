// Why an instance or an agent does what it does, as data for a debugger, an editor or a log. chart.h has the chart's
// own structure, and wits_instances_get its values. Explaining changes nothing: no hash, no save and no report.
//
// A call that takes an `info` fills a struct that has been through its _init, or is false for an id that is stale. A
// call that takes a `capacity` writes up to that many items, and returns how many there are.
#ifndef WITS_EXPLAIN_H
#define WITS_EXPLAIN_H

#include "buffer.h"
#include "world.h"

typedef enum wits_instance_status {
    WITS_INSTANCE_NEW = 0, ///< It has entered no state yet.
    WITS_INSTANCE_RUNNING = 1,
    WITS_INSTANCE_FINISHED = 2,
    WITS_INSTANCE_FAILED = 3, ///< wits_instances_failure says why.
} wits_instance_status;

typedef struct wits_instance_info {
    size_t size;
    wits_instance_status status;
    bool is_paused;
    wits_time time;       ///< The sum of the steps so far, to compare with the times of its transitions.
    int kept_transitions; ///< What wits_instances_keep_transitions was last given for it, or 0.
} wits_instance_info;

WITS_API void wits_instance_info_fill(wits_instance_info* info, size_t size);
#define wits_instance_info_init(info) wits_instance_info_fill(info, WITS_END_OF(wits_instance_info, kept_transitions))

WITS_API bool wits_instances_explain(const wits_instances* instances, wits_instance_id id, wits_instance_info* info);

/// Every active state, leaf or not, in the chart's order.
WITS_API int wits_instances_active_states(const wits_instances* instances, wits_instance_id id, int* states,
                                          int capacity);

/// The rules of the active states, from the last state back, so that a state's rules come before its parent's.
WITS_API int wits_instances_waiting_rules(const wits_instances* instances, wits_instance_id id, int* rules,
                                          int capacity);

/// What a rule still needs. wits_chart_rule has the events that it waits for, and wits_chart_rule_reads the values.
typedef struct wits_wait_info {
    size_t size;
    bool is_active;           ///< The rule's state is active.
    wits_condition condition; ///< As wits_instances_condition gives it.
    wits_time time_left;      ///< As wits_instances_time_left gives it.
    bool is_at_target;        ///< It is skipped: it has no event, and its target is an active descendant.
} wits_wait_info;

WITS_API void wits_wait_info_fill(wits_wait_info* info, size_t size);
#define wits_wait_info_init(info) wits_wait_info_fill(info, WITS_END_OF(wits_wait_info, is_at_target))

/// Also false if there is no such rule.
WITS_API bool wits_instances_explain_rule(const wits_instances* instances, wits_instance_id id, int rule,
                                          wits_wait_info* info);

#define WITS_MAX_KEPT_TRANSITIONS 65536

/// Starts a new history of an instance's last `count` transitions, or stops with 0. By default none are kept, which
/// costs nothing. For an agent, pass what wits_world_instance gives. A load or a restore empties what was kept.
WITS_API wits_status wits_instances_keep_transitions(wits_instances* instances, wits_instance_id id, int count,
                                                     wits_error* error);

/// The kept transitions, latest first, as reports of the kind WITS_REPORT_TRANSITION. Any from before a reload to an
/// edited chart are left out, since their numbers are another chart's.
WITS_API int wits_instances_recent_transitions(const wits_instances* instances, wits_instance_id id,
                                               wits_report* transitions, int capacity);

/// For the `cause` of a transition: "event", "condition", "timer", "choice" or "force".
WITS_API const char* wits_cause_text(int cause);

/// An agent's body and senses. wits_world_instance gives its chart's instance, for the calls above.
typedef struct wits_agent_info {
    size_t size;
    int kind;
    float health;
    wits_vec3 position;
    wits_move move;
    wits_reason reason; ///< Why it is not moving. WITS_REASON_DEAD with health left means that its chart has finished.
    float speed;
    bool has_goal;
    wits_vec3 goal;
    float remaining;      ///< As wits_crowd_remaining gives it.
    wits_agent_id target; ///< Null if it has none.
    bool has_memory;
    wits_memory memory;    ///< The one that it acts on. wits_senses_memories gives them all.
    int team;              ///< Or -1. The dead are in their kind's.
    const char* team_name; ///< NULL unless a scene has named the team.
    wits_target_reason target_reason;
    float height, crouch; ///< As wits_senses_posture gives them. The dead have 0.
    float awareness;
    int weapon;              ///< The number of the one that it holds, or -1.
    const char* weapon_name; ///< NULL with none.
    int rounds;              ///< -1 with no magazine.
    bool is_reloading;
} wits_agent_info;

WITS_API void wits_agent_info_fill(wits_agent_info* info, size_t size);
#define wits_agent_info_init(info) wits_agent_info_fill(info, WITS_END_OF(wits_agent_info, is_reloading))

WITS_API bool wits_world_explain(const wits_world* world, wits_agent_id agent, wits_agent_info* info);

// The same data as one line of JSON, in UTF-8 and independent of the locale. A 0 follows the buffer's last byte, so its
// bytes are a C string too. docs/explaining.md lists the keys; a later release may add more.

typedef enum wits_chart_detail {
    WITS_CHART_OUTLINE = 0, ///< States and transitions, as `wits graph --json` prints them.
    WITS_CHART_FULL = 1,    ///< Also declarations, timers, weights, files and columns.
} wits_chart_detail;

WITS_API wits_status wits_chart_json(const wits_chart* chart, wits_chart_detail detail, wits_buffer* json,
                                     wits_error* error);
WITS_API wits_status wits_instances_json(const wits_instances* instances, wits_instance_id id, wits_buffer* json,
                                         wits_error* error);
WITS_API wits_status wits_world_agent_json(const wits_world* world, wits_agent_id agent, wits_buffer* json,
                                           wits_error* error);

#endif
