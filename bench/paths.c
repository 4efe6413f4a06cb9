// paths: the stored queries of each real map, for a point, against Detour on a mesh of the same area.
#include "bench.h"
#include "paths_detour.h"

#include <wits/load_level.h>

#include "load/queries.h"

#include <glob.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define AGENT_RADIUS 0.4f

enum {
    ROUNDS = 5
};

typedef struct map_trial {
    const char* name;
    size_t bytes; // That the allocator has out.
    wits_allocator allocator;
    wits_level* level;
    wits_queries queries;
    wits_path_finder* finder;
    const wits_mesh* mesh;
    int our_misses; // In the last round: answers that are not complete, or not the stored length.
} map_trial;

typedef struct peer_trial {
    const wits_queries* queries;
    dtNavMesh* mesh;
    detour_finder* finder;
    int misses;     // In the last round: answers that do not reach the goal, or are shorter than can be.
    double stretch; // Its lengths over the shortest.
} peer_trial;

static void* allocate_and_count(size_t size, void* bytes) {
    *(size_t*)bytes += size;
    return malloc(size);
}

static void release_and_count(void* memory, size_t size, void* bytes) {
    *(size_t*)bytes -= size;
    free(memory);
}

static double our_round(void* context) {
    map_trial* trial = context;
    trial->our_misses = 0;
    double begun = bench_seconds();
    for (int i = 0; i < trial->queries.count; i++) {
        wits_query query = trial->queries.items[i];
        const wits_path* path = wits_find_path(trial->finder, trial->mesh, query.start, query.goal, NULL);
        trial->our_misses += !path || path->status != WITS_PATH_COMPLETE || fabs(path->length - query.length) > 1e-4;
    }
    return bench_seconds() - begun;
}

static double peer_round(void* context) {
    peer_trial* peer = context;
    double total = 0;
    double shortest = 0;
    peer->misses = 0;
    double begun = bench_seconds();
    for (int i = 0; i < peer->queries->count; i++) {
        wits_query query = peer->queries->items[i];
        double length = detour_find_path(peer->finder, query.start, query.goal);
        peer->misses += length < 0.999 * query.length;
        total += length;
        shortest += query.length;
    }
    double seconds = bench_seconds() - begun;
    peer->stretch = total / shortest;
    return seconds;
}

static void close_peer(peer_trial* peer) {
    detour_finder_destroy(peer->finder);
    detour_mesh_destroy(peer->mesh);
}

// Fills a grid with the level's walls, and returns the area of its floor. Free the walls.
static double grid_of_level(const map_trial* trial, detour_grid* grid) {
    wits_vec3 size;
    wits_level_bounds(trial->level, NULL, &size);
    bool* walls = calloc((size_t)size.x * (size_t)size.z, sizeof(bool));
    *grid = (detour_grid){walls, (int)size.x, (int)size.z};
    double area = 0;
    for (int i = 0; walls && i < grid->width * grid->depth; i++) {
        int row = i / grid->width;
        wits_vec3 middle = {(float)(i % grid->width) + 0.5f, 0, (float)row + 0.5f};
        walls[i] = !wits_mesh_nearest_point(trial->mesh, middle, 0, &middle);
        area += !walls[i];
    }
    return area;
}

// Of Recast's ways to cut up the map, takes the one that Detour is fastest on, if it has the area and the answers
// right.
static peer_trial open_fastest_peer(const map_trial* trial) {
    detour_grid grid;
    double area = grid_of_level(trial, &grid);
    peer_trial best = {0};
    double best_seconds = INFINITY;
    for (int partition = 0; grid.walls && partition < DETOUR_PARTITION_COUNT; partition++) {
        peer_trial peer = {.queries = &trial->queries,
                           .mesh = detour_mesh_create(grid, 0, (detour_partition)partition)};
        peer.finder = peer.mesh ? detour_finder_create(peer.mesh) : NULL;
        double seconds = peer.finder ? fmin(peer_round(&peer), peer_round(&peer)) : INFINITY;
        if (seconds < best_seconds && peer.misses == 0 && fabs(detour_mesh_area(peer.mesh) / area - 1) < 0.001) {
            close_peer(&best);
            best = peer;
            best_seconds = seconds;
        } else {
            close_peer(&peer);
        }
    }
    free((bool*)grid.walls);
    return best;
}

// Paths are longer with a radius, so here only their status is checked.
static bool note_with_radius(const bench* run, map_trial* trial) {
    size_t bytes = trial->bytes;
    double begun = bench_seconds();
    const wits_mesh* mesh = wits_level_mesh(trial->level, AGENT_RADIUS, NULL);
    double build_seconds = bench_seconds() - begun;
    bytes = trial->bytes - bytes;
    double seconds = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        begun = bench_seconds();
        for (int i = 0; i < trial->queries.count; i++) {
            wits_query query = trial->queries.items[i];
            const wits_path* path = wits_find_path(trial->finder, mesh, query.start, query.goal, NULL);
            if (!path || path->status != WITS_PATH_COMPLETE || path->length < query.length - 1e-4) {
                return bench_fail(run, "%s: query %d has no right answer at radius %g", trial->name, i + 1,
                                  AGENT_RADIUS);
            }
        }
        seconds = fmin(seconds, bench_seconds() - begun);
    }
    bench_note(run, "%-18s Wits %7.1f us at radius %g; mesh of %.2f MB built in %.1f ms", "",
               1e6 * seconds / trial->queries.count, AGENT_RADIUS, 1e-6 * (double)bytes, 1e3 * build_seconds);
    return true;
}

static bool compare_on_map(const bench* run, map_trial* trial, double* ratio) {
    peer_trial peer = open_fastest_peer(trial);
    if (!peer.finder) {
        return bench_fail(run, "%s: Detour does not answer every query on a mesh of the same area", trial->name);
    }
    comparison result = bench_compare((contender){our_round, trial}, (contender){peer_round, &peer}, ROUNDS);
    close_peer(&peer);
    if (trial->our_misses) {
        return bench_fail(run, "%s: %d of our paths are not the shortest", trial->name, trial->our_misses);
    }
    double microseconds = 1e6 / trial->queries.count;
    bench_note(run, "%-18s Wits %7.1f us, Detour %7.1f us: %5.2f times; Detour's paths are %.1f%% longer", trial->name,
               microseconds * result.our_seconds, microseconds * result.peer_seconds, result.ratio,
               100 * (peer.stretch - 1));
    *ratio = result.ratio;
    return note_with_radius(run, trial);
}

static bool run_map(const bench* run, const char* path, double* ratio) {
    map_trial trial = {.name = strrchr(path, '/') + 1};
    trial.allocator = (wits_allocator){allocate_and_count, release_and_count, &trial.bytes};
    wits_level_options options;
    wits_level_options_init(&options);
    options.allocator = &trial.allocator;
    char queries_path[4096];
    snprintf(queries_path, sizeof queries_path, "%.*s.tsv", (int)(strlen(path) - strlen(".map")), path);
    wits_error error = {.message = "there are no queries"};
    wits_load_level_options loading;
    wits_load_level_options_init(&loading);
    loading.level = &options;
    trial.level = wits_load_level(path, &loading, &error);
    trial.mesh = trial.level ? wits_level_mesh(trial.level, 0, &error) : NULL;
    trial.finder = trial.mesh ? wits_path_finder_create(NULL, &error) : NULL;
    bool is_ready = trial.finder && !wits_load_queries(queries_path, true, &trial.allocator, &trial.queries, &error) &&
                    trial.queries.count > 0;
    bool is_done = is_ready ? compare_on_map(run, &trial, ratio)
                            : bench_fail(run, "%s: %s", error.file[0] ? error.file : path, error.message);
    wits_release(&trial.allocator, trial.queries.items);
    wits_path_finder_destroy(trial.finder);
    wits_level_destroy(trial.level);
    return is_done;
}

bool bench_paths(const bench* run) {
    char pattern[4096];
    snprintf(pattern, sizeof pattern, "%s/grids/*.map", run->data);
    glob_t maps;
    bool is_going = glob(pattern, 0, NULL, &maps) == 0 || bench_fail(run, "nothing matches %s; see --data", pattern);
    double sum_of_logs = 0;
    for (size_t i = 0; is_going && i < maps.gl_pathc; i++) {
        double ratio = 1;
        is_going = run_map(run, maps.gl_pathv[i], &ratio);
        sum_of_logs += log(ratio);
    }
    if (is_going) {
        bench_report(run, "Detour", exp(sum_of_logs / (double)maps.gl_pathc));
    }
    globfree(&maps);
    return is_going;
}
