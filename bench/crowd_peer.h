// DetourCrowd, set up for the `crowd` benchmark.
#pragma once

#include "detour_mesh.h"

#include <wits/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum peer_effort {
    PEER_LOW,    ///< Low avoidance, a range of 6 radii and no path optimisation.
    PEER_MEDIUM, ///< Medium avoidance, a range of 12 radii and both path optimisations.
} peer_effort;

typedef struct crowd_work {
    detour_level level;
    const wits_vec3 *starts, *goals;
    int count;
    float radius, speed, acceleration;
} crowd_work;

typedef struct crowd_peer crowd_peer;

/// Every agent has its whole path before the first step. NULL if Detour refuses anything.
crowd_peer* crowd_peer_create(const crowd_work* work, peer_effort effort);
void crowd_peer_destroy(crowd_peer* peer);

void crowd_peer_step(crowd_peer* peer, float seconds);
wits_vec3 crowd_peer_position(crowd_peer* peer, int agent);

#ifdef __cplusplus
}
#endif
