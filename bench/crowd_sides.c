#include "crowd_sides.h"

#include "bench.h"

#include <stdlib.h>

crowd_work crowd_work_on_grid(const bool* walls, int side, const wits_vec3* starts, const wits_vec3* goals, int count) {
    return (crowd_work){
        detour_grid_level(walls, side, side), starts, goals, count, .radius = 0.5f, .speed = 2, .acceleration = 8};
}

wits_agent_options crowd_body(const crowd_work* work) {
    wits_agent_options body;
    wits_agent_options_init(&body);
    body.radius = work->radius;
    body.speed = work->speed;
    body.acceleration = work->acceleration;
    return body;
}

static bool open_side(crowd_side* side, const char* name, const crowd_work* work) {
    *side = (crowd_side){.name = name, .work = work, .sorted = calloc((size_t)work->count, sizeof(wits_vec2))};
    return side->sorted != NULL;
}

bool crowd_side_open_ours(crowd_side* side, const crowd_work* work, wits_level* level,
                          const wits_crowd_options* options) {
    bool is_open = open_side(side, "Wits", work);
    side->ours = wits_crowd_create(level, options, NULL);
    wits_agent_options body = crowd_body(work);
    for (int i = 0; is_open && i < work->count; i++) {
        wits_agent_id agent = wits_crowd_add(side->ours, work->starts[i], &body, NULL);
        is_open = wits_crowd_set_goal(side->ours, agent, work->goals[i]) == WITS_OK;
    }
    return is_open;
}

bool crowd_side_open_peer(crowd_side* side, const crowd_work* work, peer_effort effort) {
    bool is_open = open_side(side, effort == PEER_LOW ? "DetourCrowd, low" : "DetourCrowd, medium", work);
    side->peer = crowd_peer_create(work, effort);
    return is_open && side->peer;
}

void crowd_side_close(crowd_side* side) {
    crowd_peer_destroy(side->peer);
    wits_crowd_destroy(side->ours);
    free(side->sorted);
}

wits_vec2 crowd_side_position(const crowd_side* side, int agent) {
    return wits_ground(side->peer ? crowd_peer_position(side->peer, agent)
                                  : wits_crowd_position(side->ours, (wits_agent_id){(uint32_t)agent, 1}));
}

static int by_x(const void* a, const void* b) {
    return (((const wits_vec2*)a)->x > ((const wits_vec2*)b)->x) -
           (((const wits_vec2*)a)->x < ((const wits_vec2*)b)->x);
}

// By sweep and prune.
static float deepest_overlap(const crowd_side* side) {
    int count = side->work->count;
    wits_vec2* points = side->sorted;
    for (int i = 0; i < count; i++) {
        points[i] = crowd_side_position(side, i);
    }
    qsort(points, (size_t)count, sizeof *points, by_x);
    float touching = 2 * side->work->radius;
    float closest = touching;
    for (int i = 0; i < count; i++) {
        for (int other = i + 1; other < count && points[other].x - points[i].x < closest; other++) {
            closest = wits_minf(closest, wits_distance(points[i], points[other]));
        }
    }
    return 1 - closest / touching;
}

double crowd_side_step(crowd_side* side) {
    double start = bench_seconds();
    if (side->peer) {
        crowd_peer_step(side->peer, 1.0f / CROWD_HZ);
    } else {
        side->has_failed |= wits_crowd_step(side->ours, WITS_SECOND / CROWD_HZ, NULL) != WITS_OK;
    }
    double seconds = bench_seconds() - start;
    side->overlap = deepest_overlap(side);
    side->worst_overlap = wits_maxf(side->worst_overlap, side->overlap);
    return seconds;
}
