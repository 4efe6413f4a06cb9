// The trails of some of a run's agents, sampled so that memory is bounded however long the run is.
#pragma once

#include <wits/world.h>

enum {
    MAX_TRAILS = 120,
    MAX_TRAIL_POINTS = 2000,
};

typedef struct trails {
    int count;
    wits_agent_id agents[MAX_TRAILS];
    int64_t ticks_between; ///< From one point to the next.
    int point_count;
    wits_vec3 points[MAX_TRAIL_POINTS][MAX_TRAILS];
} trails;

/// Follows every agent of a small scene, and a few of each kind in a large one. Free the result, which may be NULL.
trails* trails_start(const wits_world* world, int64_t tick_count);

/// Call it for every tick, from 0.
void trails_record(trails* tracks, wits_world* world, int64_t tick);
