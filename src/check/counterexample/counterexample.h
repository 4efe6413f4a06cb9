// Counterexamples: turns a trace into steps for `wits step`, and replays them on a real instance to confirm the
// finding.
#pragma once

#include "check/explore/checker.h"

typedef enum wits_goal_kind {
    WITS_GOAL_ENTER, // The state `subject`.
    WITS_GOAL_TAKE,  // The rule.
    WITS_GOAL_SEE,   // The violation.
    WITS_GOAL_NODE,  // End within the node.
} wits_goal_kind;

typedef struct wits_goal {
    wits_goal_kind kind;
    int subject;
} wits_goal;

/// Fills in a finding's steps and seed, or returns false. If the steps make the instance or a `never` fail, `failure`
/// says how. `finding` may be NULL.
bool wits_find_counterexample(wits_checker* checker, wits_check* check, wits_check_trace trace, wits_goal goal,
                              wits_finding* finding, wits_error* failure);

// What the files of this folder share.

typedef enum wits_step_kind {
    WITS_STEP_START, // With `inputs`. Always the first step, and no other.
    WITS_STEP_WRITE,
    WITS_STEP_EVENT,
    WITS_STEP_ENDING,
    WITS_STEP_WAIT,
} wits_step_kind;

typedef struct wits_step {
    wits_step_kind kind;
    int inputs; // Among the checker's valuations.
    int event, state;
    float value;
    bool is_innermost; // Of an activity's end: whether it was the innermost in the last replay.
    wits_time time;
} wits_step;

typedef WITS_ARRAY(wits_step) wits_steps;

/// schedule.c: for each edge of a path, the shortest wait before it that makes every timer fall due where the path
/// says. False if there is no memory.
bool wits_schedule(const wits_checker* checker, const int* path, int length, wits_time* waits,
                   const wits_allocator* allocator);

/// step_text.c: gives a finding its steps as text.
void wits_write_steps(const wits_checker* checker, wits_check* check, const wits_steps* steps, wits_finding* finding);
