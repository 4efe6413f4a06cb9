// One agent of a crowd, stepped at 30 Hz, with a count of its events.
#pragma once

#include <wits/crowd.h>

typedef struct walk {
    wits_level* level;
    wits_crowd* crowd;
    wits_agent_id agent;
    int event_counts[WITS_MOVE_ON_LINK + 1];
} walk;

/// It takes the level over. `body` may be NULL.
walk start_walk(wits_level* level, float x, float z, const wits_agent_options* body);
void end_walk(walk* self);

void send_to(walk* self, float x, float z);
void run_ticks(walk* self, int ticks);

wits_move move_of(const walk* self);
float distance_to(const walk* self, float x, float z);
float speed_of(const walk* self);
