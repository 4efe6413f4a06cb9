// What a run's agents did, by kind and state, and how `wits run` prints it.
#pragma once

#include "commands/run/run_teams.h"

typedef struct state_stats {
    int64_t entries;
    int occupants;  ///< Agents that are in it now.
    double seconds; ///< Summed over its agents.
} state_stats;

typedef struct kind_stats {
    state_stats* states;
    int state_count;
} kind_stats;

typedef struct run_stats {
    kind_stats* kinds;
    int kind_count;
    double seconds; ///< Of game time.
    int64_t ticks;
    double cost, worst_cost; ///< Seconds that stepping took: in all, and in the slowest tick.
    int failures;
    GArray* teams;
} run_stats;

/// False if there is no memory. Release it even on failure.
bool stats_start(run_stats* stats, wits_world* world);
void stats_release(run_stats* stats);

/// Counts the events of a step that covered `elapsed`.
void stats_step(run_stats* stats, wits_world* world, wits_time elapsed);

typedef struct survivors {
    int count;
    double health; ///< Summed over them.
} survivors;

survivors survivors_of(const wits_world* world, int kind);

/// Prints keys and values, with no braces around them.
void print_stats_json(const run_stats* stats, const wits_world* world);
void print_stats_table(const run_stats* stats, wits_world* world);
