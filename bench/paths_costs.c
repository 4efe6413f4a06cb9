// paths-costs: queries on each real map with discs of mud or of road, against Detour with the same areas.
#include "paths_race.h"

#include "base/maths.h"
#include "base/random.h"

enum {
    MOST_DISCS = 300,
    MOST_QUERIES = 60,
};

typedef struct cost_case {
    const char* name;
    int disc_count;
    float cost;
} cost_case;

// Their radii follow the size of the floor, so that they cover a like share of every map.
static bool lay_discs(const real_map* map, wits_level* level, const wits_mesh* mesh, const cost_case* self,
                      wits_shape* discs) {
    wits_random random = wits_random_stream(1, 0);
    uint64_t seed = 1;
    bool is_laid = true;
    for (int i = 0; is_laid && i < self->disc_count; i++) {
        wits_vec3 middle = {0};
        is_laid =
            wits_mesh_random_point(mesh, map->queries->items[0].start, map->grid.low, map->grid.high, &seed, &middle);
        discs[i] = wits_disc_shape(middle, wits_random_float(&random, 0.01f, 0.03f) * (float)sqrt(map->area));
    }
    wits_level_begin_changes(level);
    for (int i = 0; is_laid && i < self->disc_count; i++) {
        is_laid = wits_level_add_area(level, discs[i], DETOUR_DISC_AREA, self->cost, NULL).generation;
    }
    return wits_level_end_changes(level, NULL) == WITS_OK && is_laid;
}

static bool compare_with_discs(const bench* run, const real_map* map, double* ratio, const void* context) {
    const cost_case* self = context;
    wits_level* level = map_level(map, NULL);
    path_work work = path_work_on_map(map, level, AGENT_RADIUS);
    wits_path_query queries[MOST_QUERIES];
    work.queries = queries;
    work.query_count = wits_mini(map->queries->count, MOST_QUERIES);
    for (int i = 0; i < work.query_count; i++) {
        queries[i] = map->queries->items[i * map->queries->count / work.query_count];
    }
    wits_shape discs[MOST_DISCS];
    work.level.discs = discs;
    work.level.disc_count = self->disc_count;
    work.level.disc_cost = self->cost;
    bool is_done = lay_discs(map, level, work.mesh, self, discs)
                       ? race_paths(run, &work, ratio)
                       : bench_fail(run, "%s: the discs could not be laid", map->name);
    wits_level_destroy(level);
    return is_done;
}

bool bench_paths_costs(const bench* run) {
    static const cost_case cases[] = {{"with 30 discs of mud", 30, 4},
                                      {"with 300 discs of mud", MOST_DISCS, 4},
                                      {"with 30 discs of road", 30, 0.5f},
                                      {"with 300 discs of road", MOST_DISCS, 0.5f}};
    bool is_going = true;
    for (size_t i = 0; is_going && i < sizeof cases / sizeof cases[0]; i++) {
        is_going = bench_each_map(run, "Detour", cases[i].name, compare_with_discs, &cases[i]);
    }
    return is_going;
}
