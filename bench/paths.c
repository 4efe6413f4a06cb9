// paths and paths-index: the stored queries of each real map, for a point, against Detour on a mesh of the same area.
#include "paths_detour.h"
#include "paths_maps.h"

#include <math.h>
#include <stdlib.h>

enum {
    ROUNDS = 5
};

typedef struct map_trial {
    real_map* map;
    wits_path_finder* finder;
    bool has_index;
    int our_misses; // In the last round: answers that are not complete, or not the stored length.
} map_trial;

typedef struct peer_trial {
    const wits_queries* queries;
    dtNavMesh* mesh;
    detour_finder* finder;
    int misses;     // In the last round: answers that do not reach the goal, or are shorter than can be.
    double stretch; // Its lengths over the shortest.
} peer_trial;

static double our_round(void* context) {
    map_trial* trial = context;
    trial->our_misses = 0;
    double begun = bench_seconds();
    for (int i = 0; i < trial->map->queries.count; i++) {
        wits_query query = trial->map->queries.items[i];
        const wits_path* path = wits_find_path(trial->finder, trial->map->mesh, query.start, query.goal, NULL);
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

// Of Recast's ways to cut up the map, takes the one that Detour is fastest on, if it has the area and the answers
// right.
static peer_trial open_fastest_peer(const real_map* map) {
    peer_trial best = {0};
    double best_seconds = INFINITY;
    for (int partition = 0; partition < DETOUR_PARTITION_COUNT; partition++) {
        peer_trial peer = {.queries = &map->queries,
                           .mesh = detour_mesh_create(map->grid, 0, (detour_partition)partition)};
        peer.finder = peer.mesh ? detour_finder_create(peer.mesh) : NULL;
        double seconds = peer.finder ? fmin(peer_round(&peer), peer_round(&peer)) : INFINITY;
        if (seconds < best_seconds && peer.misses == 0 && fabs(detour_mesh_area(peer.mesh) / map->area - 1) < 0.001) {
            close_peer(&best);
            best = peer;
            best_seconds = seconds;
        } else {
            close_peer(&peer);
        }
    }
    return best;
}

// Builds an index, and then puts a loaded copy in its place, so that the queries check both.
static bool give_index(const bench* run, real_map* map, float radius) {
    wits_error error;
    size_t bytes_before = map->bytes;
    double begun = bench_seconds();
    if (wits_level_build_index(map->level, radius, &error)) {
        return bench_fail(run, "%s: %s", map->name, error.message);
    }
    double build_seconds = bench_seconds() - begun;
    size_t bytes = map->bytes - bytes_before;
    wits_buffer* saved = wits_buffer_create(NULL, NULL);
    wits_level_save_index(map->level, radius, saved, NULL);
    size_t size = wits_buffer_size(saved);
    begun = bench_seconds();
    wits_status status = wits_level_load_index(map->level, radius, wits_buffer_bytes(saved), size, &error);
    double load_seconds = bench_seconds() - begun;
    wits_buffer_destroy(saved);
    if (status) {
        return bench_fail(run, "%s: %s", map->name, error.message);
    }
    bench_note(run, "%-18s at radius %g, index of %.1f MB built in %.2f s; saved in %.1f MB, loaded in %.0f ms",
               map->name, radius, 1e-6 * (double)bytes, build_seconds, 1e-6 * (double)size, 1e3 * load_seconds);
    return true;
}

// The seconds for each query in the best round, or NaN if the lengths do not add up to `total`. That is set if it is 0.
static double time_with_radius(const map_trial* trial, const wits_mesh* mesh, double* total) {
    const wits_queries* queries = &trial->map->queries;
    double seconds = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        double sum = 0;
        double begun = bench_seconds();
        for (int i = 0; i < queries->count; i++) {
            wits_query query = queries->items[i];
            const wits_path* path = wits_find_path(trial->finder, mesh, query.start, query.goal, NULL);
            sum +=
                path && path->status == WITS_PATH_COMPLETE && path->length >= query.length - 1e-4 ? path->length : NAN;
        }
        seconds = fmin(seconds, bench_seconds() - begun);
        *total = *total == 0 ? sum : *total;
        if (!(fabs(sum - *total) < 1e-6)) {
            return NAN;
        }
    }
    return seconds / queries->count;
}

// Paths are longer with a radius, so here their status is checked, and that an index leaves their lengths as they were.
static bool note_with_radius(const bench* run, const map_trial* trial) {
    real_map* map = trial->map;
    size_t bytes = map->bytes;
    double begun = bench_seconds();
    const wits_mesh* mesh = wits_level_mesh(map->level, AGENT_RADIUS, NULL);
    double build_seconds = bench_seconds() - begun;
    bytes = map->bytes - bytes;
    double total = 0;
    double seconds = time_with_radius(trial, mesh, &total);
    if (trial->has_index && !give_index(run, map, AGENT_RADIUS)) {
        return false;
    }
    double indexed_seconds = trial->has_index ? time_with_radius(trial, mesh, &total) : 0;
    if (isnan(seconds + indexed_seconds)) {
        return bench_fail(run, "%s: a query has no right answer at radius %g", map->name, AGENT_RADIUS);
    }
    if (trial->has_index) {
        bench_note(run, "%-18s Wits %7.2f us at radius %g, and %.2f us without the index", "", 1e6 * indexed_seconds,
                   AGENT_RADIUS, 1e6 * seconds);
    } else {
        bench_note(run, "%-18s Wits %7.2f us at radius %g; mesh of %.2f MB built in %.1f ms", "", 1e6 * seconds,
                   AGENT_RADIUS, 1e-6 * (double)bytes, 1e3 * build_seconds);
    }
    return true;
}

static bool compare_on_map(const bench* run, real_map* map, double* ratio, void* context) {
    map_trial* trial = context;
    trial->map = map;
    if (trial->has_index && !give_index(run, map, 0)) {
        return false;
    }
    peer_trial peer = open_fastest_peer(map);
    if (!peer.finder) {
        return bench_fail(run, "%s: Detour does not answer every query on a mesh of the same area", map->name);
    }
    comparison result = bench_compare((contender){our_round, trial}, (contender){peer_round, &peer}, ROUNDS);
    close_peer(&peer);
    if (trial->our_misses) {
        return bench_fail(run, "%s: %d of our paths are not the shortest", map->name, trial->our_misses);
    }
    double microseconds = 1e6 / map->queries.count;
    bench_note(run, "%-18s Wits %7.2f us, Detour %7.1f us: %6.2f times; Detour's paths are %.1f%% longer",
               trial->has_index ? "" : map->name, microseconds * result.our_seconds, microseconds * result.peer_seconds,
               result.ratio, 100 * (peer.stretch - 1));
    *ratio = result.ratio;
    return note_with_radius(run, trial);
}

static bool compare_paths(const bench* run, bool has_index) {
    map_trial trial = {.finder = wits_path_finder_create(NULL, NULL), .has_index = has_index};
    double ratio = 0;
    bool is_done = bench_each_map(run, compare_on_map, &trial, &ratio);
    if (is_done) {
        bench_report(run, "Detour", ratio);
    }
    wits_path_finder_destroy(trial.finder);
    return is_done;
}

bool bench_paths(const bench* run) {
    return compare_paths(run, false);
}

bool bench_paths_index(const bench* run) {
    return compare_paths(run, true);
}
