// What a run's agents did, by kind and state, and how `wits run` prints it.
#pragma once

#include <wits/world.h>

typedef struct state_tally {
    int64_t entries;
    int present;    ///< Agents that are in it now.
    double seconds; ///< Summed over its agents.
} state_tally;

typedef struct kind_tally {
    state_tally* states;
    int state_count;
} kind_tally;

typedef struct tally {
    kind_tally* kinds;
    int kind_count;
    double seconds; ///< Of game time.
    int64_t ticks;
    double cost, worst_cost; ///< Seconds that stepping took: in all, and in the slowest tick.
    int failures;
} tally;

/// False if there is no memory. It must be released either way.
bool tally_start(tally* counts, wits_world* world);
void tally_release(tally* counts);

/// Takes in the events of a step that covered `elapsed`.
void tally_step(tally* counts, wits_world* world, wits_time elapsed);

typedef struct survivors {
    int count;
    double health; ///< Summed over them.
} survivors;

survivors survivors_of(const wits_world* world, int kind);

/// Its keys and values, with no braces round them.
void print_tally_json(const tally* counts, const wits_world* world);
void print_tally_table(const tally* counts, wits_world* world);
