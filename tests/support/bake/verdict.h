// Bakes a trial, and holds its mesh and its paths against both judges.
#pragma once

#include "support/bake/trial.h"

typedef struct verdict {
    const char* fault; // NULL if there is none.
    wits_vec3 from, where;
    int path_count, climbing_path_count, joined_count, near_goal_count; // What was judged.
} verdict;

verdict judge_trial(const bake_trial* trial);

/// Takes out each piece that a trial's fault does not need, writes the rest as NAME.obj, and prints how to repeat it.
void report_trial(const bake_trial* trial, const char* name);
