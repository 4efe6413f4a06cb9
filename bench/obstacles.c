// obstacles: a box is added, moved and removed on each real map, against Recast baking the one tile that it is in.
//
// That flatters the peer where a box touches several tiles. It is not DetourTileCache, which keeps each tile's voxels.
#include "paths_maps.h"

#include <math.h>
#include <stdio.h>

#define BOX_SIDE 2.0f

enum {
    PLACES = 101,
    PLACES_TO_PICK_PEER = 10
};

typedef enum change_kind {
    ADDING,
    MOVING,
    REMOVING,
    CHANGE_KINDS
} change_kind;

typedef struct map_cost {
    char name[64];
    int cells;
    double seconds; // The median, to add a box.
} map_cost;

typedef struct extremes {
    map_cost smallest, largest;
} extremes;

typedef struct box_trial {
    real_map* map;
    wits_level* level; // A change rebuilds every mesh of a level, and the map's own has one for radius 0.
    const wits_mesh* mesh;
    dtNavMesh* peer_mesh;
    detour_partition partition;
    wits_vec3 places[PLACES];
    double ours[CHANGE_KINDS][PLACES];
    double peers[PLACES];
} box_trial;

static bool is_on_mesh(const box_trial* trial, wits_vec3 point) {
    return wits_mesh_nearest_point(trial->mesh, point, 0, &point);
}

static bool pick_places(box_trial* trial) {
    wits_vec3 low;
    wits_vec3 high;
    wits_level_bounds(trial->level, &low, &high);
    uint64_t seed = 1;
    bool is_going = true;
    for (int i = 0; is_going && i < PLACES; i++) {
        is_going = wits_mesh_random_point(trial->mesh, trial->map->queries.items[0].start, low, high, &seed,
                                          &trial->places[i]);
    }
    return is_going;
}

// Returns whether the mesh followed each change. The box moves by its own side, as a pushed crate does.
static bool time_our_changes(box_trial* trial, int index) {
    wits_level* level = trial->level;
    wits_vec3 place = trial->places[index];
    wits_vec3 next = {place.x + BOX_SIDE, place.y, place.z};
    double begun = bench_seconds();
    wits_fixture_id box = wits_level_add_obstacle(level, wits_box_shape(place, BOX_SIDE, BOX_SIDE), NULL);
    trial->ours[ADDING][index] = bench_seconds() - begun;
    bool has_followed = !is_on_mesh(trial, place);
    begun = bench_seconds();
    has_followed &= wits_level_move(level, box, next, 0, NULL) == WITS_OK;
    trial->ours[MOVING][index] = bench_seconds() - begun;
    has_followed &= !is_on_mesh(trial, next);
    begun = bench_seconds();
    has_followed &= wits_level_remove(level, box, NULL) == WITS_OK;
    trial->ours[REMOVING][index] = bench_seconds() - begun;
    return has_followed && is_on_mesh(trial, place);
}

// The seconds to bake the tile at a place, with the box's middle cell as a wall; INFINITY if Recast refuses.
static double time_peer_tile(const box_trial* trial, detour_partition partition, int index) {
    detour_grid grid = trial->map->grid;
    int x = (int)trial->places[index].x;
    int z = (int)trial->places[index].z;
    bool* wall = (bool*)&grid.walls[z * grid.width + x];
    bool was_wall = *wall;
    *wall = true;
    double begun = bench_seconds();
    bool is_done = detour_mesh_rebuild_tile(trial->peer_mesh, grid, AGENT_RADIUS, partition, x, z);
    double seconds = bench_seconds() - begun;
    *wall = was_wall;
    return is_done ? seconds : INFINITY;
}

static detour_partition fastest_partition(const box_trial* trial) {
    detour_partition best = DETOUR_MONOTONE;
    double best_seconds = INFINITY;
    for (int partition = 0; partition < DETOUR_PARTITION_COUNT; partition++) {
        double seconds = 0;
        for (int i = 0; i < PLACES_TO_PICK_PEER; i++) {
            seconds += time_peer_tile(trial, (detour_partition)partition, i);
        }
        best = seconds < best_seconds ? (detour_partition)partition : best;
        best_seconds = fmin(seconds, best_seconds);
    }
    return best;
}

static bool time_both(const bench* run, box_trial* trial) {
    if (!trial->mesh || !trial->peer_mesh || !pick_places(trial)) {
        return bench_fail(run, "%s: there is no mesh at radius %g", trial->map->name, AGENT_RADIUS);
    }
    trial->partition = fastest_partition(trial);
    for (int i = 0; i < PLACES; i++) {
        if (!time_our_changes(trial, i)) {
            return bench_fail(run, "%s: our mesh did not follow box %d", trial->map->name, i + 1);
        }
        trial->peers[i] = time_peer_tile(trial, trial->partition, i);
        if (isinf(trial->peers[i])) {
            return bench_fail(run, "%s: Recast refused the tile of box %d", trial->map->name, i + 1);
        }
    }
    return true;
}

static void note_extremes(extremes* found, const real_map* map, double seconds) {
    map_cost cost = {.cells = map->grid.width * map->grid.depth, .seconds = seconds};
    snprintf(cost.name, sizeof cost.name, "%s", map->name);
    found->smallest = !found->smallest.cells || cost.cells < found->smallest.cells ? cost : found->smallest;
    found->largest = cost.cells > found->largest.cells ? cost : found->largest;
}

static bool compare_changes(const bench* run, real_map* map, double* ratio, void* context) {
    wits_level* level =
        wits_level_from_tiles(map->grid.walls, sizeof(bool), map->grid.width, map->grid.depth, NULL, NULL);
    box_trial trial = {.map = map,
                       .level = level,
                       .mesh = wits_level_mesh(level, AGENT_RADIUS, NULL),
                       .peer_mesh = detour_mesh_create(map->grid, AGENT_RADIUS, DETOUR_MONOTONE)};
    bool is_done = time_both(run, &trial);
    detour_mesh_destroy(trial.peer_mesh);
    wits_level_destroy(level);
    if (!is_done) {
        return false;
    }
    double ours[CHANGE_KINDS];
    for (int kind = 0; kind < CHANGE_KINDS; kind++) {
        ours[kind] = bench_median(trial.ours[kind], PLACES);
    }
    double peer = bench_median(trial.peers, PLACES);
    *ratio = peer / ours[ADDING];
    bench_note(run, "%-18s Wits adds in %6.0f us, moves in %6.0f us, removes in %5.0f us; Recast %6.0f us: %5.2f times",
               map->name, 1e6 * ours[ADDING], 1e6 * ours[MOVING], 1e6 * ours[REMOVING], 1e6 * peer, *ratio);
    note_extremes(context, map, ours[ADDING]);
    return true;
}

bool bench_obstacles(const bench* run) {
    extremes found = {0};
    double ratio = 0;
    if (!bench_each_map(run, compare_changes, &found, &ratio)) {
        return false;
    }
    bench_note(run, "Adding takes %.0f us on the smallest map, %s, and %.0f us on the largest, %s",
               1e6 * found.smallest.seconds, found.smallest.name, 1e6 * found.largest.seconds, found.largest.name);
    bench_report(run, "Recast", ratio);
    return true;
}
