// horde: the whole tick of 100,000 agents on the largest grid, against what DetourCrowd spends on each agent in
// `crowd`. Most of the mixed horde wander in plain sight of their goals, so a horde that chases round corners runs
// beside it.
#include "bench.h"
#include "crowd.h"
#include "paths_maps.h"

#include "base/maths.h"

#include <wits/load_chart.h>
#include <wits/world.h>

#include <math.h>
#include <stdlib.h>

enum {
    MOST_AGENTS = 100000,
    FLOOR_FOR_EACH = 4, // A map with less has a smaller horde.
    HZ = 30,
    FAST_HZ = 120,
    ROUNDS = 9, // Of a second each, after one to warm up.
};

enum {
    HERO,
    GUARD,
    SENTRY,
    ZOMBIE,
    CHASER,
    IDLER,
    KIND_COUNT
};

// clang-format off
static const struct {
    const char* name;
    const char* chart;
    bool has_senses;
} kinds[KIND_COUNT] = {
    {"hero", WITS_CONTENT "/hero.yaml", false},
    {"guard", WITS_CONTENT "/guard.yaml", true},
    {"sentry", WITS_CONTENT "/sentry.yaml", true},
    {"zombie", WITS_CONTENT "/zombie.yaml", false},
    {"chaser", WITS_BENCH_FOLDER "/chaser.yaml", false},
    {"idler", NULL, false}};

enum { MIXED, THREADED, TENTH, CHASING, IDLE, FAST, HORDE_COUNT };

typedef struct horde_plan {
    const char* name;
    int thread_count, hz;
    double floor_share;
    double in_a_thousand[KIND_COUNT];
} horde_plan;

static const horde_plan plans[HORDE_COUNT] = {
    {"mixed", 1, HZ, 1, {2, 100, 100, 798, 0, 0}},
    {"mixed", 2, HZ, 1, {2, 100, 100, 798, 0, 0}},
    {"mixed", 1, HZ, 0.1, {2, 100, 100, 798, 0, 0}},
    {"chasing", 1, HZ, 1, {0.2, 0, 0, 0, 999.8, 0}},
    {"idle", 1, HZ, 1, {0, 0, 0, 0, 0, 1000}},
    {"mixed", 2, FAST_HZ, 1, {2, 100, 100, 798, 0, 0}}};
// clang-format on

typedef struct horde {
    const horde_plan* plan;
    int size;
    atomic_size_t bytes; // That its world has out.
    wits_workers* workers;
    wits_world* world;
    double ticks[(ROUNDS + 1) * FAST_HZ];
    int tick_count;
    double walking, cornering, waiting; // Mean shares of the agents, at the ends of the rounds that count.
    int64_t sightings, blows;
    bool has_failed;
} horde;

typedef struct hordes {
    real_map map;
    wits_level* level;
    wits_chart* charts[KIND_COUNT];
    field* field;
    horde each[HORDE_COUNT];
} hordes;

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
    const wits_mesh* mesh = wits_level_mesh(level, AGENT_RADIUS, NULL);
    for (int count = 0; count < SAMPLES;) {
        wits_vec3 point = {2 * middle.x * (float)drand48(), 0, 2 * middle.z * (float)drand48()};
        sides[count] = 2 * fmaxf(fabsf(point.x - middle.x), fabsf(point.z - middle.z));
        count += wits_mesh_nearest_point(mesh, point, 0, &point);
    }
    bench_median(sides, SAMPLES);
    return share < 1 ? (float)sides[(int)(share * SAMPLES)] : INFINITY;
}

static bool spawn_kind(horde* self, wits_level* level, int kind, int count) {
    static wits_vec3 places[MOST_AGENTS];
    wits_vec3 low;
    wits_vec3 high;
    wits_level_bounds(level, &low, &high);
    wits_vec3 middle = {high.x / 2, 0, high.z / 2};
    float half = side_for_share(level, middle, self->plan->floor_share) / 2;
    bool is_done = !wits_world_find_room(self->world, kind, (wits_vec3){middle.x - half, 0, middle.z - half},
                                         (wits_vec3){middle.x + half, 0, middle.z + half}, places, count, NULL);
    for (int i = 0; is_done && i < count; i++) {
        is_done = wits_world_spawn(self->world, kind, places[i], NULL, NULL).generation;
    }
    self->size += count;
    int prey_of_heroes = self->plan->in_a_thousand[ZOMBIE] > 0 ? ZOMBIE : CHASER;
    return is_done && (kind == IDLER || !wits_world_set_prey(self->world, kind, kind == HERO ? prey_of_heroes : HERO));
}

static bool raise_horde(horde* self, const hordes* all, const horde_plan* plan) {
    self->plan = plan;
    wits_allocator allocator = bench_counting_allocator(&self->bytes);
    wits_workers_options threads;
    wits_workers_options_init(&threads);
    threads.count = plan->thread_count;
    wits_world_options options;
    wits_world_options_init(&options);
    options.allocator = &allocator;
    options.workers = self->workers = wits_workers_create(&threads, NULL);
    self->world = self->workers ? wits_world_create(all->level, &options, NULL) : NULL;
    bool is_raised = self->world != NULL;
    for (int kind = 0; is_raised && kind < KIND_COUNT; kind++) {
        is_raised = add_kind(self->world, kind, all->charts[kind]);
    }
    double size = plan->floor_share * fmin(all->map.area / FLOOR_FOR_EACH, MOST_AGENTS);
    for (int kind = 0; is_raised && kind < KIND_COUNT; kind++) {
        int count = (int)ceil(size * plan->in_a_thousand[kind] / 1000);
        is_raised = count == 0 || spawn_kind(self, all->level, kind, count);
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

static void count_walkers(horde* self) {
    const wits_crowd* crowd = wits_world_crowd(self->world);
    double share = 1.0 / self->size / ROUNDS;
    for (int i = 0; i < self->size; i++) {
        wits_agent_id agent = wits_world_agent_at(self->world, i);
        wits_move move = wits_crowd_move_state(crowd, agent);
        self->walking += share * (move == WITS_MOVE_MOVING);
        // The end of a path counts among its corners.
        self->cornering += share * (move == WITS_MOVE_MOVING && wits_crowd_corners(crowd, agent, NULL, 0) > 1);
        self->waiting += share * (move == WITS_MOVE_PENDING);
    }
}

// Returns the seconds for each agent and tick. One thread is timed as the peer is.
static double run_round(void* context) {
    horde* self = context;
    int hz = self->plan->hz;
    double (*clock)(void) = self->plan->thread_count > 1 ? bench_wall_seconds : bench_seconds;
    double total = 0;
    for (int tick = 0; tick < hz; tick++) {
        double start = clock();
        self->has_failed |= wits_world_step(self->world, WITS_SECOND / hz, NULL) != WITS_OK;
        total += self->ticks[self->tick_count++] = clock() - start;
        count_events(self);
    }
    if (self->tick_count > hz) {
        count_walkers(self);
    }
    return total / hz / self->size;
}

static bool judge_horde(const bench* run, horde* self, const contender* racer) {
    int hz = self->plan->hz;
    double worst = 0;
    for (int i = 1; i < self->tick_count; i++) {
        worst = fmax(worst, self->ticks[i]);
    }
    double* counted = self->ticks + hz;
    double median = bench_median(counted, ROUNDS * hz);
    bench_note(
        run,
        "%-7s %6d on %d at %d Hz: median tick %.2f ms, first %.0f, worst other %.1f; %.1f ns and %zu bytes an agent",
        self->plan->name, self->size, self->plan->thread_count, hz, 1e3 * median, 1e3 * self->ticks[0], 1e3 * worst,
        1e9 * bench_time(racer), self->bytes / (size_t)self->size);
    bench_note(run, "%20s %.0f%% walk, %.0f%% with a corner ahead; %.0f%% wait for a path; %lld sightings, %lld blows",
               "", 100 * self->walking, 100 * self->cornering, 100 * self->waiting, (long long)self->sightings,
               (long long)self->blows);
    bool has_seen = self->sightings || self->plan->in_a_thousand[GUARD] == 0;
    bool is_busy = self->walking > 0.5 && self->waiting < 0.05 && has_seen && self->blows;
    if (self->plan->in_a_thousand[IDLER] > 0) {
        return !self->has_failed || bench_fail(run, "the idle horde failed a step");
    }
    // In a horde of a few dozen, chance decides whether they meet the hero, and how many then stop to fight.
    return (!self->has_failed && (self->size < 1000 ? self->walking > 0.1 : is_busy)) ||
           bench_fail(run, "the %s horde of %d did not do its work", self->plan->name, self->size);
}

static bool race(const bench* run, hordes* all) {
    contender racers[HORDE_COUNT + 2];
    for (int i = 0; i < HORDE_COUNT; i++) {
        racers[i] = (contender){.round = run_round, .context = &all->each[i]};
    }
    contender* medium = &racers[HORDE_COUNT];
    contender* low = medium + 1;
    *medium = field_contender(all->field, FIELD_MEDIUM_PEER);
    *low = field_contender(all->field, FIELD_LOW_PEER);
    bench_race(racers, HORDE_COUNT + 2, ROUNDS);
    bench_note(run, "On %s", all->map.name);
    for (int i = 0; i < HORDE_COUNT; i++) {
        if (!judge_horde(run, &all->each[i], &racers[i])) {
            return false;
        }
    }
    if (!field_judge(run, all->field, FIELD_MEDIUM_PEER, medium) ||
        !field_judge(run, all->field, FIELD_LOW_PEER, low)) {
        return false;
    }
    if (wits_world_hash(all->each[MIXED].world) != wits_world_hash(all->each[THREADED].world)) {
        return bench_fail(run, "one thread and two ended differently");
    }
    bench_note(run, "Two threads are %.2f times as fast as one. Chasing costs %.2f times as much as the mixed horde",
               bench_ratio(&racers[THREADED], &racers[MIXED]), bench_ratio(&racers[MIXED], &racers[CHASING]));
    bench_note(run, "Against low avoidance, the mixed horde is %.2f times as fast and the chasing one %.2f",
               bench_ratio(&racers[MIXED], low), bench_ratio(&racers[CHASING], low));
    bench_report(run, "DetourCrowd", NULL, bench_ratio(&racers[MIXED], medium));
    bench_report(run, "DetourCrowd", "when ours all chase", bench_ratio(&racers[CHASING], medium));
    return true;
}

static bool set_up(const bench* run, hordes* all) {
    wits_error error;
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        all->charts[kind] = kinds[kind].chart ? wits_load_chart(kinds[kind].chart, NULL, &error) : NULL;
        if (kinds[kind].chart && !all->charts[kind]) {
            return bench_fail(run, "%s: %s", error.file, error.message);
        }
    }
    all->level = map_level(&all->map, NULL);
    all->field = field_create();
    bool is_set_up = all->level && all->field;
    for (int i = 0; is_set_up && i < HORDE_COUNT; i++) {
        is_set_up = raise_horde(&all->each[i], all, &plans[i]);
    }
    return is_set_up || bench_fail(run, "the hordes could not be set up");
}

bool bench_horde(const bench* run) {
    hordes all = {0};
    srand48(1);
    bool is_done = open_largest_map(run, &all.map) && set_up(run, &all) && race(run, &all);
    for (int i = 0; i < HORDE_COUNT; i++) {
        wits_world_destroy(all.each[i].world);
        wits_workers_destroy(all.each[i].workers);
    }
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        wits_chart_destroy(all.charts[kind]);
    }
    field_destroy(all.field);
    wits_level_destroy(all.level);
    close_map(&all.map);
    return is_done;
}
