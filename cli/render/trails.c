// Samples agents' positions for the trails in a run's picture.
#include "render/trails.h"

#include <stdlib.h>

enum {
    SAMPLED_TRAILS = 40
};

trails* trails_start(const wits_world* world, int64_t tick_count) {
    int kind_count = wits_world_kind_count(world);
    int agent_count = wits_world_index_count(world);
    trails* tracks = calloc(1, sizeof *tracks);
    int* taken = calloc((size_t)kind_count + 1, sizeof *taken);
    if (!tracks || !taken) {
        free(tracks);
        free(taken);
        return NULL;
    }
    tracks->ticks_between = tick_count / (MAX_TRAIL_POINTS - 1) + 1;
    for (int i = 0; i < agent_count && tracks->count < MAX_TRAILS; i++) {
        wits_agent_id agent = wits_world_agent_at(world, i);
        if (agent_count <= MAX_TRAILS || taken[wits_world_kind_of(world, agent)]++ * kind_count < SAMPLED_TRAILS) {
            tracks->agents[tracks->count++] = agent;
        }
    }
    free(taken);
    return tracks;
}

void trails_record(trails* tracks, wits_world* world, int64_t tick) {
    if (tick % tracks->ticks_between == 0 && tracks->point_count < MAX_TRAIL_POINTS) {
        for (int i = 0; i < tracks->count; i++) {
            tracks->points[tracks->point_count][i] = wits_crowd_position(wits_world_crowd(world), tracks->agents[i]);
        }
        tracks->point_count++;
    }
}
