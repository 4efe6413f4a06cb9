// orders: 10,000 agents at rest each get a far goal of their own, all in one tick.
#include "paths_maps.h"

#include "base/maths.h"

#include <wits/crowd.h>

enum {
    MOST_AGENTS = 10000,
    FLOOR_FOR_EACH = 12, // A map with less has fewer.
    HZ = 30,
    MOST_TICKS = 120 * HZ,
    USUAL_TICKS = 2 * HZ,
    ROUNDS = 3,
    JUDGED = 500, // Agents whose ways are measured.
};

typedef struct army {
    const wits_mesh* mesh;
    wits_crowd* crowd;
    wits_path_finder* finder;
    int count;
    wits_agent_id agents[MOST_AGENTS];
    wits_vec3 starts[MOST_AGENTS], goals[MOST_AGENTS];
    bool has_set_off[MOST_AGENTS], has_had_path[MOST_AGENTS];
    double ticks[MOST_TICKS + USUAL_TICKS]; // The least that each has taken in any round.
    int set_off_ticks, served_ticks;
    double gained; // How much nearer the judged agents are after three seconds, on average.
} army;

// The farthest of a few random points.
static wits_vec3 far_point(const army* self, const real_map* map, wits_vec3 from, uint64_t* seed) {
    wits_vec3 farthest = from;
    for (int i = 0; i < 4; i++) {
        wits_vec3 point = from;
        wits_mesh_random_point(self->mesh, from, map->grid.low, map->grid.high, seed, &point);
        farthest = wits_distance_squared_3d(point, from) > wits_distance_squared_3d(farthest, from) ? point : farthest;
    }
    return farthest;
}

static void choose_trips(army* self, const real_map* map) {
    uint64_t seed = 1;
    self->count = (int)fmin(map->area / FLOOR_FOR_EACH, MOST_AGENTS);
    for (int i = 0; i < self->count; i++) {
        wits_mesh_random_point(self->mesh, map->queries->items[0].start, map->grid.low, map->grid.high, &seed,
                               &self->starts[i]);
        self->goals[i] = far_point(self, map, self->starts[i], &seed);
    }
}

static double way_left(const army* self, int count) {
    double left = 0;
    for (int i = 0; i < count; i++) {
        const wits_path* path = wits_find_path(self->finder, self->mesh,
                                               wits_crowd_position(self->crowd, self->agents[i]), self->goals[i], NULL);
        left += path ? path->length : NAN;
    }
    return left;
}

// Notes the ticks by which all have set off, and all have their paths.
static void watch_tick(army* self, int tick) {
    bool have_all_set_off = true;
    bool are_all_served = true;
    for (int i = 0; i < self->count; i++) {
        self->has_set_off[i] |= wits_crowd_move_state(self->crowd, self->agents[i]) != WITS_MOVE_PENDING;
        have_all_set_off &= self->has_set_off[i];
        self->has_had_path[i] |= wits_crowd_path_status(self->crowd, self->agents[i]) != WITS_PATH_PENDING;
        are_all_served &= self->has_had_path[i];
    }
    self->set_off_ticks = have_all_set_off && !self->set_off_ticks ? tick + 1 : self->set_off_ticks;
    self->served_ticks = are_all_served && !self->served_ticks ? tick + 1 : self->served_ticks;
}

static bool march(army* self, int round) {
    memset(self->has_set_off, 0, sizeof self->has_set_off);
    memset(self->has_had_path, 0, sizeof self->has_had_path);
    int judged = wits_mini(self->count, JUDGED);
    double way = way_left(self, judged);
    self->set_off_ticks = self->served_ticks = 0;
    bool is_going = true;
    for (int tick = 0;
         is_going && tick < (self->served_ticks ? wits_maxi(self->served_ticks + USUAL_TICKS, 3 * HZ) : MOST_TICKS);
         tick++) {
        double begun = bench_seconds();
        is_going = (tick > 0 || !wits_crowd_set_goals(self->crowd, self->agents, self->goals, self->count)) &&
                   !wits_crowd_step(self->crowd, WITS_SECOND / HZ, NULL);
        self->ticks[tick] = round == 0 ? bench_seconds() - begun : fmin(bench_seconds() - begun, self->ticks[tick]);
        watch_tick(self, tick);
        self->gained = tick + 1 == 3 * HZ ? (way - way_left(self, judged)) / judged : self->gained;
    }
    return is_going && self->served_ticks > 0;
}

static bool run_round(army* self, wits_level* level, int round) {
    self->crowd = wits_crowd_create(level, NULL, NULL);
    bool is_going = self->crowd != NULL;
    for (int i = 0; is_going && i < self->count; i++) {
        self->agents[i] = wits_crowd_add(self->crowd, self->starts[i], NULL, NULL);
        is_going = self->agents[i].generation != 0;
    }
    for (int tick = 0; is_going && tick < 3 * HZ; tick++) {
        is_going = !wits_crowd_step(self->crowd, WITS_SECOND / HZ, NULL);
    }
    is_going = is_going && march(self, round);
    wits_crowd_destroy(self->crowd);
    return is_going;
}

static bool give_orders(const bench* run, const real_map* map, double* ratio, const void* context) {
    static army self;
    (void)context;
    wits_level* level = map_level(map, NULL);
    self.mesh = wits_level_mesh(level, AGENT_RADIUS, NULL);
    self.finder = wits_path_finder_create(NULL, NULL);
    bool is_done = self.mesh && self.finder;
    if (is_done) {
        choose_trips(&self, map);
    }
    for (int round = 0; is_done && round < ROUNDS; round++) {
        is_done = run_round(&self, level, round);
    }
    wits_path_finder_destroy(self.finder);
    wits_level_destroy(level);
    if (!is_done) {
        return bench_fail(run, "%s: some agent never got its path", map->name);
    }
    double worst = 0;
    for (int tick = 1; tick < self.served_ticks; tick++) {
        worst = fmax(worst, self.ticks[tick]);
    }
    double usual = bench_median(self.ticks + self.served_ticks, USUAL_TICKS);
    *ratio = (double)HZ / self.set_off_ticks;
    bench_note(run,
               "%-17s %5d set off in %.2f s, have paths in %.1f s, gain %.1f in 3 s; usual tick %.2f ms, first %.1f "
               "times that, worst other %.1f",
               map->name, self.count, (double)self.set_off_ticks / HZ, (double)self.served_ticks / HZ, self.gained,
               1e3 * usual, self.ticks[0] / usual, worst / usual);
    return true;
}

bool bench_orders(const bench* run) {
    return bench_each_map(run, "a second", "for the last to set off", give_orders, NULL);
}
