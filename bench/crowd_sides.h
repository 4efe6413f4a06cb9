// Our crowd and DetourCrowd behind one interface, so that both are timed and judged alike.
#pragma once

#include "crowd_peer.h"

#include <wits/crowd.h>

#include "base/maths.h"

#define CROWD_HZ 30

typedef struct crowd_side {
    const char* name;
    const crowd_work* work;
    wits_crowd* ours; ///< It has either this or `peer`.
    crowd_peer* peer;
    wits_vec2* sorted;            ///< Room for every position.
    float overlap, worst_overlap; ///< As a share of two radii: the deepest in the last tick, and in any.
    bool has_failed;
} crowd_side;

/// Agents of radius 0.5 and speed 2, on a square grid.
crowd_work crowd_work_on_grid(const bool* walls, int side, const wits_vec3* starts, const wits_vec3* goals, int count);
wits_agent_options crowd_body(const crowd_work* work);

/// Each sends every agent to its goal. Close the side even if it fails. `options` may be NULL.
bool crowd_side_open_ours(crowd_side* side, const crowd_work* work, wits_level* level,
                          const wits_crowd_options* options);
bool crowd_side_open_peer(crowd_side* side, const crowd_work* work, peer_effort effort);
void crowd_side_close(crowd_side* side);

/// Takes one tick, and returns its seconds. Then it measures the overlap.
double crowd_side_step(crowd_side* side);
wits_vec2 crowd_side_position(const crowd_side* side, int agent);
