// A model checker: explores everything that a chart can do, and reports each fault with steps that reproduce it.
//
//     wits_check* check = wits_check_chart(chart, NULL, &error);
//     for (int i = 0; i < wits_check_count(check); i++) puts(wits_check_finding(check, i)->message);
//     bool is_sound = wits_check_is_proved(check) && wits_check_fault_count(check) == 0;
//     wits_check_destroy(check);
//
// The checker uses the same interpreter as instances. Each fault is replayed on a real instance before it is reported.
#ifndef WITS_CHECK_H
#define WITS_CHECK_H

#include "chart.h"
#include "puzzle.h"

/// The result of a check. It may outlive the chart or puzzle.
typedef struct wits_check wits_check;

typedef struct wits_check_options {
    size_t size;
    const wits_allocator* allocator;
    int max_states;       ///< Default WITS_AUTO: 200,000 for a chart, which takes seconds, and 50 million for a puzzle.
    size_t max_bytes;     ///< Default 1 GiB.
    bool lists_unhandled; ///< Warn of each state and event that no transition takes. Default false.
} wits_check_options;

WITS_API void wits_check_options_fill(wits_check_options* options, size_t size);
#define wits_check_options_init(options) \
    wits_check_options_fill(options, WITS_END_OF(wits_check_options, lists_unhandled))

/// A varying param is checked at its value in the chart. `options` may be NULL. Running out of budget is no error.
WITS_API wits_check* wits_check_chart(const wits_chart* chart, const wits_check_options* options, wits_error* error);

/// Finds moves that are never legal, rules that fail, and whether there is a win.
WITS_API wits_check* wits_check_puzzle(const wits_puzzle* puzzle, const wits_check_options* options, wits_error* error);

WITS_API void wits_check_destroy(wits_check* check);

/// Whether every behaviour was covered, so that there are no faults but those found.
WITS_API bool wits_check_is_proved(const wits_check* check);

/// Why the check is not a proof, or NULL. `where`, which may be NULL, gets the position of the cause if it has one.
WITS_API const char* wits_check_doubt(const wits_check* check, wits_source* where);

/// Whether the search stopped because of max_states or max_bytes.
WITS_API bool wits_check_ran_out(const wits_check* check);

/// How many states of a puzzle were searched, or how many situations of a chart (active states, values and timers).
WITS_API int64_t wits_check_state_count(const wits_check* check);

typedef enum wits_finding_kind {
    WITS_FINDING_UNREACHABLE = 0, ///< No run enters the state. In a scene, no path leads to the point.
    WITS_FINDING_DEAD_RULE = 1,   ///< No run takes the transition, or the move is never legal.
    WITS_FINDING_LIVELOCK = 2,    ///< Some run never settles.
    WITS_FINDING_TRAP = 3,        ///< A deadlock: an unfinished run can never enter another state.
    WITS_FINDING_NO_CHOICE = 4,   ///< A `choose` can have nothing to pick.
    WITS_FINDING_RANGE = 5,       ///< A var can leave its range, or an expression can fail.
    WITS_FINDING_NEVER = 6,       ///< A `never` can hold once the chart has settled.
    WITS_FINDING_FLICKER = 7,     ///< A warning: two states swap on one threshold, with no gap and no delay.
    WITS_FINDING_UNHANDLED = 8,   ///< A warning: no transition takes `event` in the state.
    WITS_FINDING_UNSOLVABLE = 9,  ///< The puzzle has no win.
    WITS_FINDING_NO_EFFECT = 10,  ///< A warning: a scene gives a kind nothing for a built-in name to work with.
} wits_finding_kind;

/// "unreachable", "dead_rule" and so on.
WITS_API const char* wits_finding_kind_text(wits_finding_kind kind);

/// Only Wits makes these, so later versions may add fields.
typedef struct wits_finding {
    wits_finding_kind kind;
    bool is_warning;
    const char* state; ///< Or a puzzle's move, or a scene's kind. May be NULL.
    const char* event; ///< NULL unless it is unhandled.
    const char* message;
    wits_source source;
    const char* const* steps; ///< Reproduce it in `wits step`. NULL if it cannot be reached.
    int step_count;
    uint64_t seed;               ///< For those steps, or 0 if the chart draws no random numbers.
    const char* chart;           ///< In a scene, the file for those steps. Otherwise NULL.
    const char* const* settings; ///< And its params, each as NAME=VALUE.
    int setting_count;
} wits_finding;

/// Faults come first, then warnings, each by file and line.
WITS_API int wits_check_count(const wits_check* check);
WITS_API int wits_check_fault_count(const wits_check* check); ///< Leaves out the warnings.
WITS_API const wits_finding* wits_check_finding(const wits_check* check, int number);

#endif
