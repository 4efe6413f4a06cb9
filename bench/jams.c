// jams: a circle of 250 that all cross its middle, and 100 each way through a doorway three wide, against DetourCrowd.
// Both sides are judged from their positions alone. The ratio is of the time for a tick, over the two together.
#include "bench.h"
#include "crowd_peer.h"

#include "base/maths.h"

#include <wits/crowd.h>

#include <stdlib.h>

enum {
    MOST_AGENTS = 250,
    MOST_SIDE = 140,
    HZ = 30,
    MOST_SECONDS = 300,
};

#define RADIUS 0.5f
#define SPEED 2.0f
#define NEAR_ENOUGH 1.0f

typedef struct jam {
    const char* name;
    bool walls[MOST_SIDE * MOST_SIDE];
    wits_vec3 starts[MOST_AGENTS], goals[MOST_AGENTS];
    int side, count;
} jam;

typedef struct side {
    const char* name;
    void (*step)(void* crowd);
    wits_vec3 (*position)(void* crowd, int agent);
    void* crowd;
} side;

static float jitter(void) {
    return 0.2f * (float)drand48() - 0.1f;
}

static void lay_out_circle(jam* self) {
    *self = (jam){.name = "circle", .side = MOST_SIDE, .count = 250};
    for (int i = 0; i < self->count; i++) {
        float x = 60 * cosf(2 * WITS_PI * (float)i / 250);
        float z = 60 * sinf(2 * WITS_PI * (float)i / 250);
        self->starts[i] = (wits_vec3){70 + x + jitter(), 0, 70 + z + jitter()};
        self->goals[i] = (wits_vec3){70 - x, 0, 70 - z};
    }
}

static void lay_out_doorway(jam* self) {
    *self = (jam){.name = "doorway", .side = 81, .count = 200};
    for (int z = 0; z < self->side; z++) {
        self->walls[z * self->side + 40] = z < 39 || z >= 42;
    }
    for (int i = 0; i < self->count; i++) {
        float way = i < 100 ? -1 : 1;
        int row = i % 100 / 10;
        float z = 31.5f + 2 * (float)(i % 10);
        self->starts[i] = (wits_vec3){40.5f + way * (6 + 2 * (float)row) + jitter(), 0, z + jitter()};
        self->goals[i] = (wits_vec3){40.5f - way * (24 - 2 * (float)row), 0, z};
    }
}

// Runs until all are at their goals, and returns the seconds that a tick took.
static double run_side(const bench* run, const jam* self, side runner, int* arrived) {
    double seconds = 0;
    float closest = INFINITY;
    int ticks = 0;
    for (*arrived = 0; *arrived < self->count && ticks < MOST_SECONDS * HZ; ticks++) {
        double start = bench_seconds();
        runner.step(runner.crowd);
        seconds += bench_seconds() - start;
        wits_vec2 points[MOST_AGENTS];
        *arrived = 0;
        for (int i = 0; i < self->count; i++) {
            points[i] = wits_ground(runner.position(runner.crowd, i));
            *arrived += wits_distance(points[i], wits_ground(self->goals[i])) <= NEAR_ENOUGH;
            for (int other = 0; other < i; other++) {
                closest = wits_minf(closest, wits_distance_squared(points[i], points[other]));
            }
        }
    }
    bench_note(run, "%-8s %-12s %3d of %d arrive in %3.0f s; worst overlap %3.0f%%; %6.0f us a tick", self->name,
               runner.name, *arrived, self->count, (double)ticks / HZ, 100 * fmax(1 - sqrtf(closest) / (2 * RADIUS), 0),
               1e6 * seconds / ticks);
    return seconds / ticks;
}

static void step_ours(void* crowd) {
    wits_crowd_step(crowd, WITS_SECOND / HZ, NULL);
}

static wits_vec3 our_position(void* crowd, int agent) {
    return wits_crowd_position(crowd, (wits_agent_id){(uint32_t)agent, 1});
}

static void step_peer(void* crowd) {
    crowd_peer_step(crowd, 1.0f / HZ);
}

static wits_vec3 peer_position(void* crowd, int agent) {
    return crowd_peer_position(crowd, agent);
}

static bool race(const bench* run, const jam* self, double* ratio) {
    wits_level* level = wits_level_from_tiles(self->walls, sizeof(bool), self->side, self->side, NULL, NULL);
    wits_crowd* crowd = wits_crowd_create(level, NULL, NULL);
    wits_agent_options body;
    wits_agent_options_init(&body);
    body.radius = RADIUS;
    body.speed = SPEED;
    for (int i = 0; i < self->count; i++) {
        wits_crowd_set_goal(crowd, wits_crowd_add(crowd, self->starts[i], &body, NULL), self->goals[i]);
    }
    crowd_work work = {
        {self->walls, self->side, self->side}, self->starts, self->goals, self->count, RADIUS, SPEED, 4 * SPEED};
    crowd_peer* peer = crowd_peer_create(&work);
    int arrived = 0;
    if (peer) {
        *ratio = run_side(run, self, (side){"DetourCrowd", step_peer, peer_position, peer}, &arrived);
        *ratio /= run_side(run, self, (side){"Wits", step_ours, our_position, crowd}, &arrived);
    }
    crowd_peer_destroy(peer);
    wits_crowd_destroy(crowd);
    wits_level_destroy(level);
    return arrived == self->count || bench_fail(run, "the %s was not set up, or not cleared", self->name);
}

bool bench_jams(const bench* run) {
    static jam circle;
    static jam doorway;
    double ratios[2] = {0};
    srand48(1);
    lay_out_circle(&circle);
    lay_out_doorway(&doorway);
    if (!race(run, &circle, &ratios[0]) || !race(run, &doorway, &ratios[1])) {
        return false;
    }
    bench_report(run, "DetourCrowd", sqrt(ratios[0] * ratios[1]));
    return true;
}
