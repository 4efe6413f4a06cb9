// Describes a statechart in code, and compiles it. A flat machine needs only its rules (transitions):
//
//     wits_chart_builder* builder = wits_chart_builder_create("door", NULL);
//     wits_chart_add_rule(builder, "closed", "hand", "open");
//     wits_chart_add_rule(builder, "open", "hand", "closed");
//     wits_chart* chart = wits_chart_compile(builder, NULL, &error);
//
// The other calls cover everything that a chart file can express:
//
//     wits_chart_builder* builder = wits_chart_builder_create("guard", NULL);
//     wits_chart_declare(builder, WITS_INPUT, "distance", "100.0");
//     wits_chart_add_state(builder, "patrolling", NULL);
//     wits_part chasing = wits_chart_add_state(builder, "chasing", NULL);
//     wits_chart_declare(builder, WITS_ACTION, "run", "pace");
//     wits_chart_set(builder, chasing, WITS_KEY_DURING, "run(1.0)");
//     wits_chart_add_transition(builder, "patrolling", NULL, "distance <= 10", "chasing");
//     wits_chart_add_transition(builder, "chasing", NULL, "distance > 12", "patrolling");
//     wits_chart* chart = wits_chart_compile(builder, NULL, &error);
//     wits_chart_builder_destroy(builder);
//
// Names and expressions are text, as in a chart's file, and are copied. Only wits_chart_compile needs checking: a
// builder keeps its first error, running out of memory included, and every call takes a NULL builder.
//
// To change a chart while it runs, keep its builder, edit that, compile it again and call wits_instances_reload.
#ifndef WITS_CHART_BUILDER_H
#define WITS_CHART_BUILDER_H

#include "chart.h"

typedef struct wits_chart_builder wits_chart_builder;

/// A state, transition, choice or declaration in a builder, or the top of its chart.
typedef struct wits_part {
    uint32_t index, generation;
} wits_part;

/// The properties of a part. Setting a key again replaces it, except that those marked "each" add to a list.
typedef enum wits_key {
    WITS_KEY_USES = 0,     ///< Top: "agent" declares what a world gives its agents.
    WITS_KEY_NEVER = 1,    ///< Top, each: a condition that should never hold.
    WITS_KEY_INITIAL = 2,  ///< Top or state: the descendant to enter. For a history, its default target.
    WITS_KEY_FINAL = 3,    ///< State: "true" or "false".
    WITS_KEY_PARALLEL = 4, ///< State: "true" or "false".
    WITS_KEY_ENTER = 5,    ///< State, each: a statement.
    WITS_KEY_EXIT = 6,     ///< State, each: a statement.
    WITS_KEY_DURING = 7,   ///< State: an activity (a latent action), such as "chase(1.0)".
    WITS_KEY_ON = 8,       ///< Transition, each: an event.
    WITS_KEY_WHEN = 9,     ///< Transition or choice: a condition (a guard).
    WITS_KEY_AFTER = 10,   ///< Transition: seconds since its state was entered.
    WITS_KEY_DO = 11,      ///< Transition, each: a statement. For a state, run when it takes its `initial`.
    WITS_KEY_TO = 12,      ///< Transition or choice: a state.
    WITS_KEY_WEIGHT = 13,  ///< Choice: its relative probability.
    WITS_KEY_SCORE = 14,   ///< Choice: the highest is taken.
    WITS_KEY_VALUE = 15,   ///< Declaration: as given to wits_chart_declare.
    WITS_KEY_LOW = 16,     ///< Input or var: its minimum.
    WITS_KEY_HIGH = 17,    ///< Input or var: its maximum.
    WITS_KEY_SIZE = 18,    ///< Input or var: makes it an array of so many elements.
    WITS_KEY_HISTORY = 19, ///< State: "shallow" or "deep".
    WITS_KEY_HELD = 20,    ///< Transition: seconds for which its condition must have been true.
    WITS_KEY_EVERY = 21,   ///< Transition: it is tried at each multiple of so many seconds since its state was entered.
    WITS_KEY_ALSO = 22,    ///< Each: a state to enter with that of `to` or `initial`, in another region.
    WITS_KEY_ALLOW = 23,   ///< Top or state, each: a kind of finding that is intended, such as "trap".
} wits_key;

WITS_API wits_chart_builder* wits_chart_builder_create(const char* title, const wits_allocator* allocator);
WITS_API void wits_chart_builder_destroy(wits_chart_builder* builder);

/// The builder's first error, for a caller that wants it before wits_chart_compile.
WITS_API wits_status wits_chart_builder_status(const wits_chart_builder* builder, wits_error* error);

/// Clears an error that an invalid call caused, so that editing can go on. That call, and all calls since, did nothing.
/// Running out of memory or past a limit cannot be cleared.
WITS_API void wits_chart_builder_recover(wits_chart_builder* builder);

/// Sets the source position of the parts and keys that follow, so that errors can point there.
WITS_API void wits_chart_builder_at(wits_chart_builder* builder, wits_source source);

/// Declares anything but a state. `value` is a param's value or the initial value of an input or var, which also gives
/// the type, such as "0", "2.5", "false" or "[1, 2]". For an action or an enum it is the names of its arguments or
/// members, such as "x, z". Otherwise NULL.
WITS_API wits_part wits_chart_declare(wits_chart_builder* builder, wits_name_kind kind, const char* name,
                                      const char* value);

/// `parent` is a state that was added earlier, or NULL for the top.
WITS_API wits_part wits_chart_add_state(wits_chart_builder* builder, const char* name, const char* parent);

/// `on`, `when` and `to` are short for setting those keys, and each may be NULL. A state tries its transitions in the
/// order they were added.
WITS_API wits_part wits_chart_add_transition(wits_chart_builder* builder, const char* from, const char* on,
                                             const char* when, const char* to);

/// Adds a transition of a flat machine, and declares its states and its event if they are new. Compiling refuses two
/// rules that lead from one state on one event to different states.
WITS_API wits_part wits_chart_add_rule(wits_chart_builder* builder, const char* from, const char* on, const char* to);

/// Makes `from` a choice state, which is left at once by one of its choices. `weight` and `to` may be NULL, as above.
WITS_API wits_part wits_chart_add_choice(wits_chart_builder* builder, const char* from, const char* weight,
                                         const char* to);

/// The part that stands for the whole chart.
WITS_API wits_part wits_chart_top(const wits_chart_builder* builder);

/// A NULL text changes nothing.
WITS_API void wits_chart_set(wits_chart_builder* builder, wits_part part, wits_key key, const char* text);

/// Copies another chart's states into `state`, as STATE/CHILD. Its params and vars stay its own, as STATE/NAME. Its
/// inputs, events, actions, places and enums merge with this chart's by name.
WITS_API void wits_chart_include(wits_chart_builder* builder, wits_part state, const wits_chart_builder* other);

/// Sets a param of the chart that `state` includes. The value may use the params that were declared earlier.
WITS_API void wits_chart_pass_param(wits_chart_builder* builder, wits_part state, const char* name, const char* value);

/// Finds a state or a declaration. This call and the next give a null part, whose generation is 0, if there is none.
WITS_API wits_part wits_chart_find_part(const wits_chart_builder* builder, wits_name_kind kind, const char* name);

/// The first transition or choice that matches. NULL matches anything.
WITS_API wits_part wits_chart_find_transition(const wits_chart_builder* builder, const char* from, const char* on,
                                              const char* to);

/// Other parts stay valid and in order. Removing a state also removes its descendants and the rules that lead to it.
WITS_API wits_status wits_chart_remove(wits_chart_builder* builder, wits_part part);

/// Removes every value that was set for a key.
WITS_API wits_status wits_chart_clear(wits_chart_builder* builder, wits_part part, wits_key key);

/// Checks everything, and makes a chart that does not need the builder. `options` may be NULL. One builder may be
/// compiled many times, with other overrides or after more changes.
WITS_API wits_chart* wits_chart_compile(const wits_chart_builder* builder, const wits_chart_options* options,
                                        wits_error* error);

#endif
