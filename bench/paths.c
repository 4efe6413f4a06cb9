// paths and paths-index: the stored queries of each real map, for a body and for a point, against Detour.
#include "paths_race.h"

#include <math.h>

enum {
    CRATES = 20,
    CRATE_ROUNDS = 5,
};

typedef struct path_case {
    float radius;
    bool has_index;
} path_case;

// Builds an index, and then puts a loaded copy in its place, so that the queries check both.
static bool give_index(const bench* run, const path_work* work, wits_level* level, float radius,
                       const atomic_size_t* bytes) {
    double plain_length = total_path_length(work);
    wits_error error;
    size_t bytes_before = *bytes;
    double begun = bench_seconds();
    if (wits_level_build_index(level, radius, &error)) {
        return bench_fail(run, "%s: %s", work->name, error.message);
    }
    double build_seconds = bench_seconds() - begun;
    size_t index_bytes = *bytes - bytes_before;
    wits_buffer* saved = wits_buffer_create(NULL, NULL);
    wits_level_save_index(level, radius, saved, NULL);
    size_t size = wits_buffer_size(saved);
    begun = bench_seconds();
    wits_status status = wits_level_load_index(level, radius, wits_buffer_bytes(saved), size, &error);
    double load_seconds = bench_seconds() - begun;
    wits_buffer_destroy(saved);
    if (status) {
        return bench_fail(run, "%s: %s", work->name, error.message);
    }
    bench_note(run, "%-17s index of %.1f MB built in %.2f s; saved in %.1f MB, loaded in %.0f ms", work->name,
               1e-6 * (double)index_bytes, build_seconds, 1e-6 * (double)size, 1e3 * load_seconds);
    return fabs(total_path_length(work) / plain_length - 1) < 1e-7 ||
           bench_fail(run, "%s: the index changed the paths' lengths", work->name);
}

static double time_queries(void* context) {
    const path_work* work = context;
    wits_path_finder* finder = wits_path_finder_create(NULL, NULL);
    double begun = bench_seconds();
    for (int i = 0; i < work->query_count; i++) {
        wits_find_path(finder, work->mesh, work->queries[i].start, work->queries[i].goal, NULL);
    }
    double seconds = bench_seconds() - begun;
    wits_path_finder_destroy(finder);
    return seconds / work->query_count;
}

// The same level twice, each with an index, and one with crates.
static bool compare_with_crates(const bench* run, const real_map* map, double* ratio, const void* context) {
    (void)context;
    wits_level* levels[] = {map_level(map, NULL), map_level(map, NULL)};
    path_work works[] = {path_work_on_map(map, levels[0], AGENT_RADIUS),
                         path_work_on_map(map, levels[1], AGENT_RADIUS)};
    bool is_ready = !wits_level_build_index(levels[0], AGENT_RADIUS, NULL) &&
                    !wits_level_build_index(levels[1], AGENT_RADIUS, NULL);
    uint64_t seed = 1;
    for (int i = 0; is_ready && i < CRATES; i++) {
        wits_vec3 place;
        is_ready = wits_mesh_random_point(works[0].mesh, map->queries->items[0].start, map->grid.low, map->grid.high,
                                          &seed, &place) &&
                   wits_level_add_obstacle(levels[1], wits_box_shape(place, 1, 1), NULL).generation;
    }
    if (is_ready) {
        contender racers[] = {{.round = time_queries, .context = &works[1]},
                              {.round = time_queries, .context = &works[0]}};
        bench_race(racers, 2, CRATE_ROUNDS);
        *ratio = bench_ratio(&racers[0], &racers[1]);
        bench_note(run, "%-17s %.2f us with crates, %.2f us without", map->name, 1e6 * bench_time(&racers[0]),
                   1e6 * bench_time(&racers[1]));
    }
    wits_level_destroy(levels[0]);
    wits_level_destroy(levels[1]);
    return is_ready || bench_fail(run, "%s: there is no index, or no room for the crates", map->name);
}

static bool compare_on_map(const bench* run, const real_map* map, double* ratio, const void* context) {
    const path_case* self = context;
    atomic_size_t bytes = 0;
    wits_allocator allocator = bench_counting_allocator(&bytes);
    wits_level* level = map_level(map, &allocator);
    size_t level_bytes = bytes;
    double begun = bench_seconds();
    path_work work = path_work_on_map(map, level, self->radius);
    if (!self->has_index) {
        bench_note(run, "%-17s mesh of %.2f MB built in %.1f ms", map->name, 1e-6 * (double)(bytes - level_bytes),
                   1e3 * (bench_seconds() - begun));
    }
    bool is_done =
        (!self->has_index || give_index(run, &work, level, self->radius, &bytes)) && race_paths(run, &work, ratio);
    wits_level_destroy(level);
    return is_done;
}

static bool compare_paths(const bench* run, bool has_index) {
    return bench_each_map(run, "Detour", NULL, compare_on_map, &(path_case){AGENT_RADIUS, has_index}) &&
           bench_each_map(run, "Detour", "for a point", compare_on_map, &(path_case){0, has_index});
}

bool bench_paths(const bench* run) {
    return compare_paths(run, false);
}

bool bench_paths_index(const bench* run) {
    return compare_paths(run, true) &&
           bench_each_map(run, "a clean level", "with 20 crates", compare_with_crates, NULL);
}
