// jams: a circle of 250 that all cross its middle, and 100 each way through a doorway three wide, against DetourCrowd.
// Both sides are judged from their positions alone. The ratio is of the time for a tick, over the two together.
#include "bench.h"
#include "crowd_sides.h"

#include "base/maths.h"

#include <stdlib.h>

enum {
    MOST_AGENTS = 250,
    MOST_SIDE = 140,
    MOST_SECONDS = 300,
};

#define NEAR_ENOUGH 1.0f

typedef struct jam {
    const char* name;
    bool walls[MOST_SIDE * MOST_SIDE];
    wits_vec3 starts[MOST_AGENTS], goals[MOST_AGENTS];
    int side, count;
} jam;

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
static double run_side(const bench* run, const jam* self, crowd_side* side, int* arrived) {
    double seconds = 0;
    int ticks = 0;
    for (*arrived = 0; *arrived < self->count && ticks < MOST_SECONDS * CROWD_HZ; ticks++) {
        seconds += crowd_side_step(side);
        *arrived = 0;
        for (int i = 0; i < self->count; i++) {
            *arrived += wits_distance(crowd_side_position(side, i), wits_ground(self->goals[i])) <= NEAR_ENOUGH;
        }
    }
    bench_note(run, "%-8s %-20s %3d of %d arrive in %3.0f s; worst overlap %3.0f%%; %6.0f us a tick", self->name,
               side->name, *arrived, self->count, (double)ticks / CROWD_HZ, 100 * side->worst_overlap,
               1e6 * seconds / ticks);
    return seconds / ticks;
}

static bool race(const bench* run, const jam* self, double* ratio) {
    wits_level* level = wits_level_from_tiles(self->walls, sizeof(bool), self->side, self->side, NULL, NULL);
    crowd_work work = crowd_work_on_grid(self->walls, self->side, self->starts, self->goals, self->count);
    crowd_side ours = {0};
    crowd_side peer = {0};
    int arrived = 0;
    if (crowd_side_open_ours(&ours, &work, level, NULL) && crowd_side_open_peer(&peer, &work, PEER_MEDIUM)) {
        *ratio = run_side(run, self, &peer, &arrived);
        *ratio /= run_side(run, self, &ours, &arrived);
    }
    crowd_side_close(&peer);
    crowd_side_close(&ours);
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
    bench_report(run, "DetourCrowd", NULL, sqrt(ratios[0] * ratios[1]));
    return true;
}
