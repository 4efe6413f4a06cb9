// obstacles: boxes are moved on each real map, one or a hundred in a tick, against DetourTileCache.
#include "obstacles_detour.h"
#include "paths_maps.h"

#include "base/maths.h"

#define BOX_SIDE 2.0f
#define HOP 3.0f // Far enough that the place which a box leaves is floor again.

enum {
    PLACES = 100,
    ROUNDS = 3,
};

// Box i hops between places[0][i] and places[1][i].
typedef struct box_work {
    wits_vec3 places[2][PLACES];
    int box_count; // On the map at a time.
} box_work;

typedef struct box_side {
    const box_work* work;
    wits_level* level; // It has either this, with its mesh and boxes, or the peer.
    const wits_mesh* mesh;
    wits_fixture_id boxes[PLACES];
    tile_cache* peer;
    int checks, misses; // Places that were looked at after a move, and those where the mesh had not followed it.
    bool has_failed;
} box_side;

static bool is_clear(const wits_mesh* mesh, wits_vec3 point) {
    wits_mesh_hit wall;
    return wits_mesh_nearest_point(mesh, point, 0, &point) && !wits_mesh_nearest_wall(mesh, point, 1, &wall);
}

// Both places of a box are clear of walls, so that they are floor on the peer's rougher mesh too.
static bool pick_places(box_work* work, const real_map* map, const wits_mesh* mesh) {
    uint64_t seed = 1;
    int count = 0;
    for (int tries = 0; count < PLACES && tries < 1000 * PLACES; tries++) {
        wits_vec3 place = {0};
        if (wits_mesh_random_point(mesh, map->queries->items[0].start, map->grid.low, map->grid.high, &seed, &place)) {
            work->places[0][count] = place;
            work->places[1][count] = (wits_vec3){place.x + HOP, place.y, place.z};
            count += is_clear(mesh, place) && is_clear(mesh, work->places[1][count]);
        }
    }
    return count == PLACES;
}

// Adds the boxes if there are none, and otherwise moves them. With no places it removes them.
static bool set_boxes(box_side* side, const wits_vec3* places) {
    int count = side->work->box_count;
    if (side->peer) {
        return tile_cache_set_boxes(side->peer, places, places ? count : 0);
    }
    bool is_done = true;
    wits_level_begin_changes(side->level);
    for (int i = 0; i < count; i++) {
        wits_fixture_id* box = &side->boxes[i];
        if (!places) {
            is_done &= wits_level_remove(side->level, *box, NULL) == WITS_OK;
            *box = (wits_fixture_id){0};
        } else if (box->generation) {
            is_done &= wits_level_move(side->level, *box, places[i], 0, NULL) == WITS_OK;
        } else {
            *box = wits_level_add_obstacle(side->level, wits_box_shape(places[i], BOX_SIDE, BOX_SIDE), NULL);
            is_done &= box->generation != 0;
        }
    }
    return wits_level_end_changes(side->level, NULL) == WITS_OK && is_done;
}

static bool is_floor(const box_side* side, wits_vec3 point) {
    return side->peer ? tile_cache_is_floor(side->peer, point) : wits_mesh_nearest_point(side->mesh, point, 0, &point);
}

// There must be no floor under a box, and floor where one has left unless another is near.
static void check_move(box_side* side, const wits_vec3* from, const wits_vec3* to) {
    for (int i = 0; i < side->work->box_count; i++) {
        bool is_vacant = true;
        for (int other = 0; other < side->work->box_count; other++) {
            is_vacant &= other == i || wits_distance(wits_ground(from[i]), wits_ground(to[other])) > 2 * BOX_SIDE;
        }
        side->checks += 1 + is_vacant;
        side->misses += is_floor(side, to[i]) + (is_vacant && !is_floor(side, from[i]));
    }
}

// Every box hops there and back. Returns the seconds for each tick.
static double run_round(void* context) {
    box_side* side = context;
    const box_work* work = side->work;
    double seconds = 0;
    int ticks = 0;
    for (int first = 0; first < PLACES; first += work->box_count) {
        side->has_failed |= !set_boxes(side, &work->places[0][first]);
        for (int from = 0; from < 2; from++, ticks++) {
            double begun = bench_seconds();
            side->has_failed |= !set_boxes(side, &work->places[1 - from][first]);
            seconds += bench_seconds() - begun;
            check_move(side, &work->places[from][first], &work->places[1 - from][first]);
        }
        side->has_failed |= !set_boxes(side, NULL);
    }
    return seconds / ticks;
}

static bool race(const bench* run, const real_map* map, box_side* ours, box_side* peer, double* ratio) {
    contender racers[] = {{.round = run_round, .context = ours}, {.round = run_round, .context = peer}};
    bench_race(racers, 2, ROUNDS);
    *ratio = bench_ratio(&racers[0], &racers[1]);
    bench_note(
        run, "%-17s Wits %7.3f ms a tick, DetourTileCache %7.3f ms: %6.3g times; its mesh is wrong at %.1f%% of places",
        map->name, 1e3 * bench_time(&racers[0]), 1e3 * bench_time(&racers[1]), *ratio,
        100.0 * peer->misses / peer->checks);
    if (ours->has_failed || ours->misses > 0) {
        return bench_fail(run, "%s: our mesh did not follow the boxes", map->name);
    }
    return (!peer->has_failed && peer->misses <= peer->checks / 20) ||
           bench_fail(run, "%s: DetourTileCache did not follow the boxes", map->name);
}

static bool compare_moves(const bench* run, const real_map* map, double* ratio, const void* box_count) {
    box_work work = {.box_count = *(const int*)box_count};
    box_side ours = {.work = &work, .level = map_level(map, NULL)};
    ours.mesh = wits_level_mesh(ours.level, AGENT_RADIUS, NULL);
    box_side peer = {.work = &work, .peer = tile_cache_create(&map->grid, AGENT_RADIUS, BOX_SIDE, work.box_count)};
    bool is_done = ours.mesh && peer.peer && pick_places(&work, map, ours.mesh)
                       ? race(run, map, &ours, &peer, ratio)
                       : bench_fail(run, "%s: a side has no mesh, or there is no room for the boxes", map->name);
    tile_cache_destroy(peer.peer);
    wits_level_destroy(ours.level);
    return is_done;
}

bool bench_obstacles(const bench* run) {
    return bench_each_map(run, "DetourTileCache", "with 1 box", compare_moves, &(int){1}) &&
           bench_each_map(run, "DetourTileCache", "with 100 boxes", compare_moves, &(int){PLACES});
}
