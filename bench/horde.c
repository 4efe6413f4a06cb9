// horde: the whole tick of 100,000 guards and zombies on the largest grid, on two threads, against what DetourCrowd
// spends on each agent in `crowd`. The same world on one thread, and a tenth of it, run in turn with those.
#include "bench.h"
#include "crowd.h"

#include <wits/load_chart.h>
#include <wits/load_level.h>
#include <wits/world.h>

#include <math.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    HORDE_SIZE = 100000,
    HZ = 30,
    ROUNDS = 9, // Of a second each, after one to warm up.
    HERO = 0,   // Among the kinds.
    ZOMBIE = 3,
};

// clang-format off
static const struct {
    const char* name;
    const char* chart;
    int in_a_thousand;
    bool has_senses;
} kinds[] = {
    {"hero", WITS_CONTENT "/hero.yaml", 2, false},
    {"guard", WITS_CONTENT "/guard.yaml", 100, true},
    {"sentry", WITS_CONTENT "/sentry.yaml", 100, true},
    {"zombie", WITS_CONTENT "/zombie.yaml", 798, false}};
// clang-format on

enum {
    KIND_COUNT = sizeof kinds / sizeof kinds[0]
};

typedef struct horde {
    int size, thread_count;
    atomic_size_t bytes; // That its world has out.
    wits_allocator allocator;
    wits_workers* workers;
    wits_world* world;
    double ticks[ROUNDS * HZ];
    double rounds[ROUNDS]; // The mean tick of each.
    int64_t sightings, blows;
    bool has_failed;
} horde;

typedef struct hordes {
    wits_level* level;
    wits_chart* charts[KIND_COUNT];
    field* field;
    horde whole, unthreaded, tenth;
} hordes;

static void* allocate_counted(size_t size, void* context) {
    atomic_fetch_add((atomic_size_t*)context, size);
    return malloc(size);
}

static void release_counted(void* memory, size_t size, void* context) {
    atomic_fetch_sub((atomic_size_t*)context, size);
    free(memory);
}

static bool add_kind(wits_world* world, int number, const wits_chart* chart) {
    wits_weapon weapon;
    wits_weapon_init(&weapon);
    weapon.range = 3.5f;
    wits_perception perception;
    wits_perception_init(&perception);
    perception.sight_range = 12;
    perception.sight_angle = 2;
    perception.hearing = 8;
    wits_kind_options options;
    wits_kind_options_init(&options);
    options.chart = chart;
    options.weapon = &weapon;
    options.perception = kinds[number].has_senses ? &perception : NULL;
    options.health = number == HERO ? 1e6f : options.health; // So that the fights go on.
    return wits_world_add_kind(world, kinds[number].name, &options, NULL) == number;
}

// The side of the square about the middle of the level that has this share of its floor.
static float side_for_share(wits_level* level, wits_vec3 middle, double share) {
    enum {
        SAMPLES = 20000
    };
    static double sides[SAMPLES];
    const wits_mesh* mesh = wits_level_mesh(level, 0.4f, NULL);
    for (int count = 0; count < SAMPLES;) {
        wits_vec3 point = {2 * middle.x * (float)drand48(), 0, 2 * middle.z * (float)drand48()};
        sides[count] = 2 * fmaxf(fabsf(point.x - middle.x), fabsf(point.z - middle.z));
        count += wits_mesh_nearest_point(mesh, point, 0, &point);
    }
    bench_median(sides, SAMPLES);
    return share < 1 ? (float)sides[(int)(share * SAMPLES)] : INFINITY;
}

static bool spawn_kind(horde* self, wits_level* level, int kind) {
    static wits_vec3 places[HORDE_SIZE];
    wits_vec3 low;
    wits_vec3 high;
    wits_level_bounds(level, &low, &high);
    wits_vec3 middle = {high.x / 2, 0, high.z / 2};
    float half = side_for_share(level, middle, (double)self->size / HORDE_SIZE) / 2;
    int count = self->size / 1000 * kinds[kind].in_a_thousand;
    bool is_done = !wits_world_find_room(self->world, kind, (wits_vec3){middle.x - half, 0, middle.z - half},
                                         (wits_vec3){middle.x + half, 0, middle.z + half}, places, count, NULL);
    for (int i = 0; is_done && i < count; i++) {
        is_done = wits_world_spawn(self->world, kind, places[i], NULL, NULL).generation;
    }
    return is_done && !wits_world_set_prey(self->world, kind, kind == HERO ? ZOMBIE : HERO);
}

static bool raise_horde(horde* self, const hordes* all, int size, int thread_count) {
    self->size = size;
    self->thread_count = thread_count;
    self->allocator = (wits_allocator){allocate_counted, release_counted, &self->bytes};
    wits_workers_options threads;
    wits_workers_options_init(&threads);
    threads.count = thread_count;
    wits_world_options options;
    wits_world_options_init(&options);
    options.allocator = &self->allocator;
    options.workers = self->workers = wits_workers_create(&threads, NULL);
    self->world = self->workers ? wits_world_create(all->level, &options, NULL) : NULL;
    bool is_raised = self->world != NULL;
    for (int kind = 0; is_raised && kind < KIND_COUNT; kind++) {
        is_raised = add_kind(self->world, kind, all->charts[kind]);
    }
    for (int kind = 0; is_raised && kind < KIND_COUNT; kind++) {
        is_raised = spawn_kind(self, all->level, kind);
    }
    return is_raised;
}

static void count_events(horde* self) {
    int count = 0;
    const wits_sense_event* sensed = wits_senses_events(wits_world_senses(self->world), &count);
    for (int i = 0; i < count; i++) {
        self->sightings += sensed[i].kind == WITS_SENSE_SEEN;
    }
    const wits_world_event* events = wits_world_events(self->world, &count);
    for (int i = 0; i < count; i++) {
        self->blows += events[i].kind == WITS_WORLD_HIT;
    }
}

// Round -1 is not kept.
static void run_round(horde* self, int round) {
    for (int tick = 0; tick < HZ; tick++) {
        double start = bench_wall_seconds();
        self->has_failed |= wits_world_step(self->world, WITS_SECOND / HZ, NULL) != WITS_OK;
        double seconds = bench_wall_seconds() - start;
        if (round >= 0) {
            self->ticks[round * HZ + tick] = seconds;
            self->rounds[round] += seconds / HZ;
        }
        count_events(self);
    }
}

static bool judge_horde(const bench* run, horde* self) {
    int walking = 0;
    int waiting = 0;
    for (int i = 0; i < self->size; i++) {
        wits_move move = wits_crowd_move_state(wits_world_crowd(self->world), wits_world_agent_at(self->world, i));
        walking += move == WITS_MOVE_MOVING;
        waiting += move == WITS_MOVE_PENDING;
    }
    double median = bench_median(self->ticks, ROUNDS * HZ);
    bench_note(run, "%6d on %d: median tick %.2f ms, 99th percentile %.2f times that; %zu bytes an agent", self->size,
               self->thread_count, 1e3 * median, self->ticks[ROUNDS * HZ * 99 / 100] / median,
               atomic_load(&self->bytes) / (size_t)self->size);
    bench_note(run, "             at the end %d walk and %d wait for a path; %lld sightings, %lld blows", walking,
               waiting, (long long)self->sightings, (long long)self->blows);
    return (!self->has_failed && walking > self->size / 2 && waiting < self->size / 20 && self->sightings &&
            self->blows) ||
           bench_fail(run, "the horde of %d did not do its work", self->size);
}

static double median_ratio(const double* over, const double* under, double factor) {
    double ratios[ROUNDS];
    for (int i = 0; i < ROUNDS; i++) {
        ratios[i] = factor * over[i] / under[i];
    }
    return bench_median(ratios, ROUNDS);
}

static bool race(const bench* run, hordes* all) {
    double peer[ROUNDS + 1];
    for (int round = -1; round < ROUNDS; round++) {
        run_round(&all->whole, round);
        run_round(&all->unthreaded, round);
        run_round(&all->tenth, round);
        peer[round + 1] = field_peer_round(all->field);
    }
    if (!judge_horde(run, &all->whole) || !judge_horde(run, &all->unthreaded) || !judge_horde(run, &all->tenth)) {
        return false;
    }
    if (wits_world_hash(all->whole.world) != wits_world_hash(all->unthreaded.world)) {
        return bench_fail(run, "one thread and two ended differently");
    }
    bench_note(run, "Two threads are %.2f times as fast as one. On one, ten times the agents cost %.1f times as much",
               median_ratio(all->unthreaded.rounds, all->whole.rounds, 1),
               median_ratio(all->unthreaded.rounds, all->tenth.rounds, 1));
    double ratio = median_ratio(peer + 1, all->whole.rounds, HORDE_SIZE);
    bench_note(run, "An agent takes Wits %.0f ns a tick, and DetourCrowd %.0f ns",
               1e9 * bench_median(all->whole.rounds, ROUNDS) / HORDE_SIZE, 1e9 * bench_median(peer + 1, ROUNDS));
    bench_report(run, "DetourCrowd", ratio);
    return true;
}

static bool load_content(const bench* run, hordes* all) {
    char path[4096];
    snprintf(path, sizeof path, "%s/grids/Aurora.map", run->data);
    wits_error error;
    all->level = wits_load_level(path, NULL, &error);
    bool is_loaded = all->level != NULL;
    for (int kind = 0; is_loaded && kind < KIND_COUNT; kind++) {
        all->charts[kind] = wits_load_chart(kinds[kind].chart, NULL, &error);
        is_loaded = all->charts[kind] != NULL;
    }
    return is_loaded || bench_fail(run, "%s: %s", error.file, error.message);
}

bool bench_horde(const bench* run) {
    hordes all = {0};
    bool is_done = load_content(run, &all);
    if (is_done) {
        all.field = field_create();
        bool is_set_up = all.field && raise_horde(&all.whole, &all, HORDE_SIZE, 2) &&
                         raise_horde(&all.unthreaded, &all, HORDE_SIZE, 1) &&
                         raise_horde(&all.tenth, &all, HORDE_SIZE / 10, 1);
        is_done = is_set_up ? race(run, &all) : bench_fail(run, "the hordes could not be set up");
    }
    horde* each[] = {&all.whole, &all.unthreaded, &all.tenth};
    for (int i = 0; i < 3; i++) {
        wits_world_destroy(each[i]->world);
        wits_workers_destroy(each[i]->workers);
    }
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        wits_chart_destroy(all.charts[kind]);
    }
    field_destroy(all.field);
    wits_level_destroy(all.level);
    return is_done;
}
