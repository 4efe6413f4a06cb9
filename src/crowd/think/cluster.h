// Clusters: agents that find their goal filled gather round it in a disc.
#pragma once

#include "crowd/step/bodies.h"

/// Whether an agent touches another that stands between it and a filled target.
bool wits_is_target_filled(const wits_crowd* crowd, int body, const wits_crowd_agent* agent);

/// Of the ring just inside an agent, or of one spot on it.
typedef enum wits_fullness {
    WITS_RING_FREE,
    WITS_RING_FILLING, // Those who are there have yet to stop.
    WITS_RING_FULL,
} wits_fullness;

/// Steers a crowded agent round its cluster, towards any gap that is nearer to the target.
wits_fullness wits_circle_cluster(const wits_crowd* crowd, int body, wits_crowd_agent* agent);
