// Ten thousand agents cross a field with sixteen boxes, against DetourCrowd.
#include "crowd.h"

#include "bench.h"
#include "crowd_peer.h"

#include "base/maths.h"

#include <wits/world.h>

#include <stdlib.h>

enum {
    AGENT_COUNT = 10000,
    SIDE = 320, // With the boxes, this leaves ten square units each.
    BOX_SIDE = 12,
    BOX_SPACING = SIDE / 4,
    HZ = 30,
    TICKS_IN_A_ROUND = 30,
    ROUNDS = 9,
    SECONDS = (ROUNDS + 1) * TICKS_IN_A_ROUND / HZ,
};

#define RADIUS 0.5f
#define SPEED 2.0f

struct field {
    bool walls[SIDE * SIDE];
    wits_vec3 starts[AGENT_COUNT], goals[AGENT_COUNT], ends[AGENT_COUNT];
    wits_agent_id agents[AGENT_COUNT];
    wits_level* level;
    wits_crowd* crowd;
    crowd_peer* peer;
    bool has_failed;
};

static bool is_in_box(int along) {
    return abs(2 * (along % BOX_SPACING) + 1 - BOX_SPACING) < BOX_SIDE;
}

// Starts are clear of each other, and goals are too far off to be reached before the end.
static bool plan_trips(field* self, const wits_agent_options* body) {
    wits_vec3 low = {0};
    wits_vec3 high = {SIDE, 0, SIDE};
    wits_kind_options kind;
    wits_kind_options_init(&kind);
    kind.body = body;
    wits_world* world = wits_world_create(self->level, NULL, NULL);
    bool is_planned = wits_world_add_kind(world, "walker", &kind, NULL) == 0 &&
                      wits_world_find_room(world, 0, low, high, self->starts, AGENT_COUNT, NULL) == WITS_OK;
    wits_world_destroy(world);
    const wits_mesh* mesh = wits_level_mesh(self->level, RADIUS, NULL);
    uint64_t seed = 1;
    for (int i = 0; is_planned && i < AGENT_COUNT;) {
        is_planned = wits_mesh_random_point(mesh, self->starts[i], low, high, &seed, &self->goals[i]);
        i += wits_distance(wits_ground(self->starts[i]), wits_ground(self->goals[i])) > 1.5f * SPEED * SECONDS;
    }
    return is_planned;
}

static bool start_ours(field* self, const wits_agent_options* body) {
    wits_crowd_options options;
    wits_crowd_options_init(&options);
    options.search_budget = INT32_MAX; // So that all have their paths at once, as the peer's do.
    self->crowd = wits_crowd_create(self->level, &options, NULL);
    for (int i = 0; i < AGENT_COUNT; i++) {
        self->agents[i] = wits_crowd_add(self->crowd, self->starts[i], body, NULL);
        if (wits_crowd_set_goal(self->crowd, self->agents[i], self->goals[i]) != WITS_OK) {
            return false;
        }
    }
    return true;
}

static bool set_up(field* self) {
    for (int i = 0; i < SIDE * SIDE; i++) {
        self->walls[i] = is_in_box(i % SIDE) && is_in_box(i / SIDE);
    }
    wits_agent_options body;
    wits_agent_options_init(&body);
    body.radius = RADIUS;
    body.speed = SPEED;
    body.acceleration = 4 * SPEED;
    self->level = wits_level_from_tiles(self->walls, sizeof(bool), SIDE, SIDE, NULL, NULL);
    if (!self->level || !plan_trips(self, &body) || !start_ours(self, &body)) {
        return false;
    }
    crowd_work work = {{self->walls, SIDE, SIDE}, self->starts, self->goals, AGENT_COUNT, RADIUS, SPEED,
                       body.acceleration};
    self->peer = crowd_peer_create(&work);
    return self->peer != NULL;
}

static double our_round(void* context) {
    field* self = context;
    double start = bench_seconds();
    for (int tick = 0; tick < TICKS_IN_A_ROUND; tick++) {
        self->has_failed |= wits_crowd_step(self->crowd, WITS_SECOND / HZ, NULL) != WITS_OK;
    }
    return (bench_seconds() - start) / TICKS_IN_A_ROUND / AGENT_COUNT;
}

double field_peer_round(void* context) {
    field* self = context;
    double start = bench_seconds();
    for (int tick = 0; tick < TICKS_IN_A_ROUND; tick++) {
        crowd_peer_step(self->peer, 1.0f / HZ);
    }
    return (bench_seconds() - start) / TICKS_IN_A_ROUND / AGENT_COUNT;
}

// Prints how a side did, from where its agents ended. False unless they were really under way.
static bool judge_side(const bench* run, const field* self, const char* name, double seconds) {
    double gained = 0;
    float closest = INFINITY;
    int under_way = 0;
    for (int i = 0; i < AGENT_COUNT; i++) {
        wits_vec2 start = wits_ground(self->starts[i]);
        wits_vec2 goal = wits_ground(self->goals[i]);
        wits_vec2 end = wits_ground(self->ends[i]);
        gained += wits_distance(start, goal) - wits_distance(end, goal);
        under_way += wits_distance(start, end) > 0.25f * SPEED * SECONDS;
        for (int other = 0; other < i; other++) {
            closest = wits_minf(closest, wits_distance_squared(end, wits_ground(self->ends[other])));
        }
    }
    double progress = gained / AGENT_COUNT / (SPEED * SECONDS);
    bench_note(run,
               "%-12s %5.0f ns an agent a tick; neared goals at %.0f%% of full speed; worst overlap at the end %.0f%%",
               name, 1e9 * seconds, 100 * progress, 100 * fmax(1 - sqrtf(closest) / (2 * RADIUS), 0));
    return (progress > 0.7 && under_way > AGENT_COUNT * 99 / 100) ||
           bench_fail(run, "%s got only %d agents under way", name, under_way);
}

static bool race(const bench* run, field* self) {
    comparison result = bench_compare((contender){our_round, self}, (contender){field_peer_round, self}, ROUNDS);
    for (int i = 0; i < AGENT_COUNT; i++) {
        self->ends[i] = wits_crowd_position(self->crowd, self->agents[i]);
    }
    if (self->has_failed) {
        return bench_fail(run, "a step failed");
    }
    if (!judge_side(run, self, "Wits", result.our_seconds)) {
        return false;
    }
    for (int i = 0; i < AGENT_COUNT; i++) {
        self->ends[i] = crowd_peer_position(self->peer, i);
    }
    if (!judge_side(run, self, "DetourCrowd", result.peer_seconds)) {
        return false;
    }
    bench_report(run, "DetourCrowd", result.ratio);
    return true;
}

field* field_create(void) {
    field* self = calloc(1, sizeof *self);
    if (self && !set_up(self)) {
        field_destroy(self);
        return NULL;
    }
    return self;
}

void field_destroy(field* self) {
    if (self) {
        crowd_peer_destroy(self->peer);
        wits_crowd_destroy(self->crowd);
        wits_level_destroy(self->level);
        free(self);
    }
}

bool bench_crowd(const bench* run) {
    field* self = field_create();
    bool is_done = self ? race(run, self) : bench_fail(run, "the field could not be set up");
    field_destroy(self);
    return is_done;
}
