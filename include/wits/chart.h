// A compiled statechart: read-only, and shared by all of its instances.
//
// chart_builder.h makes one in code, load_chart.h from a file, and instances.h runs it.
//
// Whatever a chart names has a kind and a number from 0. Look the numbers up once, and use them from then on.
#ifndef WITS_CHART_H
#define WITS_CHART_H

#include "files.h"
#include "values.h"

#define WITS_MAX_STATES 30000
#define WITS_MAX_STATE_DEPTH 64
#define WITS_MAX_ARGUMENTS 16 ///< Of one action.

/// The `target_distance` of an agent that has no target.
#define WITS_FAR 1e9f

typedef struct wits_chart wits_chart;

typedef enum wits_name_kind {
    WITS_STATE = 0,   ///< Numbered in the order of a file: each state, then all that it holds.
    WITS_EVENT = 1,   ///< Sent by the game, or raised by the chart.
    WITS_INPUT = 2,   ///< A value that the game writes.
    WITS_VAR = 3,     ///< A value that the chart writes.
    WITS_PARAM = 4,   ///< A constant, which may be overridden for the whole chart or for each instance.
    WITS_ACTION = 5,  ///< What the chart asks of the game: called once, or started and stopped as an activity.
    WITS_PLACE = 6,   ///< A point that a scene must give. In an expression it is an int, its own number.
    WITS_ENUM = 7,    ///< A named list of members.
    WITS_MEMBER = 8,  ///< An int constant: its position in its enum. Numbered enum by enum.
    WITS_MESSAGE = 9, ///< The text of an SCXML log element.
} wits_name_kind;

typedef enum wits_state_kind {
    WITS_STATE_LEAF = 0,
    WITS_STATE_COMPOUND = 1,     ///< One of its children is active.
    WITS_STATE_PARALLEL = 2,     ///< All of its children are active.
    WITS_STATE_FINAL = 3,        ///< A leaf that completes its parent, or the chart.
    WITS_STATE_CHOOSE = 4,       ///< A leaf that is left at once.
    WITS_STATE_HISTORY = 5,      ///< Never active: it leads to the child in which its parent was last left.
    WITS_STATE_DEEP_HISTORY = 6, ///< The same, down to the leaves.
} wits_state_kind;

typedef struct wits_chart_options {
    size_t size;
    const wits_allocator* allocator;
    const wits_override* overrides; ///< Of two for one param, the later counts.
    int override_count;
    /// The params that wits_instances_set may give each instance its own value of. The others are folded into the
    /// chart, and cost no memory and no time.
    const char* const* varying_params;
    int varying_count;
    const wits_files* files; ///< For wits_load_chart. Default NULL: the disk.
} wits_chart_options;

WITS_API void wits_chart_options_fill(wits_chart_options* options, size_t size);
#define wits_chart_options_init(options) wits_chart_options_fill(options, WITS_END_OF(wits_chart_options, files))

/// Destroy its instances first.
WITS_API void wits_chart_destroy(wits_chart* chart);

/// The chart's own name.
WITS_API const char* wits_chart_title(const wits_chart* chart);

/// The files that it was read from, included ones too, from 0. NULL past the last. An edit to one calls for a reload.
WITS_API const char* wits_chart_file(const wits_chart* chart, int number);

/// What its files say that may not be what was meant, such as a state in a table that looks misspelt. They count from
/// 0, and past the last this gives NULL. Show them to the designer; each has a place and a message, and no status.
WITS_API const wits_error* wits_chart_warning(const wits_chart* chart, int number);

WITS_API int wits_chart_count(const wits_chart* chart, wits_name_kind kind);

/// The number of a name, or -1 with an error that offers a near one or lists the valid ones. An SCXML chart knows all
/// events: any name gives the longest of its own that it starts with, or "*".
WITS_API int wits_chart_find(const wits_chart* chart, wits_name_kind kind, const char* name, wits_error* error);

/// NULL if there is no such number. The calls below give 0, false or -1 for one.
WITS_API const char* wits_chart_name(const wits_chart* chart, wits_name_kind kind, int number);

/// Whether it came with `uses`, or with every chart. A name that the chart declares hides the built-in one.
WITS_API bool wits_chart_is_built_in(const wits_chart* chart, wits_name_kind kind, int number);

/// Whether an expression, statement or transition mentions it. `where`, which may be NULL, gets the first that does.
WITS_API bool wits_chart_is_used(const wits_chart* chart, wits_name_kind kind, int number, wits_source* where);

/// Of an input, var, param or member. The ints and floats of SCXML's data have the range and the digits of a double.
WITS_API wits_type wits_chart_type(const wits_chart* chart, wits_name_kind kind, int number);

/// The elements of an input, var or param, or 0 if it is not an array. For an action, its arguments. For an enum, its
/// members.
WITS_API int wits_chart_length(const wits_chart* chart, wits_name_kind kind, int number);

/// The value of a param or member, or the start of an input or var. `element` is 0 unless it is an array.
WITS_API double wits_chart_value(const wits_chart* chart, wits_name_kind kind, int number, int element);

/// -1 for a state at the top.
WITS_API int wits_chart_parent(const wits_chart* chart, int state);

WITS_API wits_state_kind wits_chart_state_kind(const wits_chart* chart, int state);

/// A state's `during` as it was written, such as "chase(1.0)", or NULL if it has none.
WITS_API const char* wits_chart_activity(const wits_chart* chart, int state);

/// A transition or a choice. Its texts last as long as the chart.
typedef struct wits_rule_info {
    size_t size;
    int from;          ///< The state that has it.
    int to;            ///< Its first target, or -1.
    const char* label; ///< What it waits for, such as "on hit when health < 30" or "weight 15". It may be "".
    wits_source source;
} wits_rule_info;

WITS_API void wits_rule_info_fill(wits_rule_info* info, size_t size);
#define wits_rule_info_init(info) wits_rule_info_fill(info, WITS_END_OF(wits_rule_info, source))

/// Rules are numbered from 0, state by state.
WITS_API int wits_chart_rule_count(const wits_chart* chart);

/// False if there is no such rule.
WITS_API bool wits_chart_rule(const wits_chart* chart, int rule, wits_rule_info* info);

/// A digest of every name and its number. `wits header` writes it too, so that a game can tell if its header is stale.
WITS_API uint64_t wits_chart_names_hash(const wits_chart* chart);

#endif
