#include "paths_race.h"

#include "paths_check.h"
#include "paths_detour.h"

#include "base/maths.h"

#include <stdlib.h>

enum {
    ROUNDS = 3,
    MOST_DISCS_ON_A_LEG = 512,
};

// A partition that answers fewer queries than this share of the most has lost part of the level.
#define ENOUGH_ANSWERS 0.95

typedef struct path_side {
    const path_work* work;
    wits_path_finder* ours; // It has either this, or the next two.
    dtNavMesh* peer_mesh;
    detour_finder* peer;
    double* costs;           // Of each query's path, or NaN if it has none.
    struct path_side* rival; // If it has one, only the queries that both answer are timed.
    int answered;
    bool has_failed;
} path_side;

typedef struct interval {
    float from, to;
} interval;

path_work path_work_on_map(const real_map* map, wits_level* level, float radius) {
    return (path_work){.name = map->name,
                       .mesh = wits_level_mesh(level, radius, NULL),
                       .queries = map->queries->items,
                       .query_count = map->queries->count,
                       .level = map->grid,
                       .settings = detour_grid_settings(radius, radius > 0 ? DETOUR_USUAL_ERROR : 0),
                       .exact_area = radius > 0 ? 0 : map->area};
}

static int by_start(const void* a, const void* b) {
    return (((const interval*)a)->from > ((const interval*)b)->from) -
           (((const interval*)a)->from < ((const interval*)b)->from);
}

static double length_in_discs(const detour_level* level, wits_vec2 from, wits_vec2 to) {
    float length = wits_distance(from, to);
    interval chords[MOST_DISCS_ON_A_LEG];
    size_t count = 0;
    for (int i = 0; length > 0 && i < level->disc_count && count < MOST_DISCS_ON_A_LEG; i++) {
        wits_vec2 middle = wits_sub(wits_ground(level->discs[i].position), from);
        float along = wits_dot(middle, wits_sub(to, from)) / length;
        float aside = wits_cross(middle, wits_sub(to, from)) / length;
        float radius = level->discs[i].width / 2;
        if (fabsf(aside) < radius) {
            float half = sqrtf(radius * radius - aside * aside);
            chords[count++] = (interval){along - half, wits_minf(along + half, length)};
        }
    }
    qsort(chords, count, sizeof *chords, by_start);
    double inside = 0;
    float covered = 0;
    for (size_t i = 0; i < count; i++) {
        inside += wits_maxf(chords[i].to - wits_maxf(chords[i].from, covered), 0);
        covered = wits_maxf(covered, chords[i].to);
    }
    return inside;
}

// Both sides' paths are weighed here, on the true discs, and not by what each side says.
static double path_cost(const detour_level* level, const wits_vec3* points, int count) {
    double cost = 0;
    for (int i = 1; i < count; i++) {
        wits_vec2 from = wits_ground(points[i - 1]);
        wits_vec2 to = wits_ground(points[i]);
        cost += wits_distance(from, to) + (level->disc_cost - 1) * length_in_discs(level, from, to);
    }
    return cost;
}

// Returns how many points the path has, or 0 if it is not complete.
static int find_path(const path_side* side, wits_path_query query, const wits_vec3** points) {
    if (side->peer) {
        return detour_find_path(side->peer, query.start, query.goal, points);
    }
    const wits_path* path = wits_find_path(side->ours, side->work->mesh, query.start, query.goal, NULL);
    *points = path ? path->points : NULL;
    return path && path->status == WITS_PATH_COMPLETE ? path->point_count : 0;
}

static bool answer_all(path_side* side) {
    const path_work* work = side->work;
    side->costs = side->ours || side->peer ? calloc((size_t)work->query_count, sizeof(double)) : NULL;
    for (int i = 0; side->costs && i < work->query_count; i++) {
        const wits_vec3* points = NULL;
        int count = find_path(side, work->queries[i], &points);
        bool has_arrived = count > 0 && wits_distance_squared_3d(points[count - 1], work->queries[i].goal) < 2 * 2;
        side->costs[i] = has_arrived ? path_cost(&work->level, points, count) : NAN;
        side->answered += has_arrived;
    }
    return side->costs != NULL;
}

static bool is_timed(const path_side* side, int query) {
    return !isnan(side->costs[query]) && (!side->rival || !isnan(side->rival->costs[query]));
}

// Returns the seconds for each query.
static double run_round(void* context) {
    path_side* side = context;
    int count = 0;
    double begun = bench_seconds();
    for (int i = 0; i < side->work->query_count; i++) {
        if (is_timed(side, i)) {
            const wits_vec3* points = NULL;
            side->has_failed |= find_path(side, side->work->queries[i], &points) == 0;
            count++;
        }
    }
    return (bench_seconds() - begun) / count;
}

static bool open_ours(path_side* side, const path_work* work) {
    *side = (path_side){.work = work, .ours = wits_path_finder_create(NULL, NULL)};
    return answer_all(side);
}

// It answers nothing if it could not be baked, or if it should have the exact floor and has not.
static void open_peer(path_side* side, const path_work* work, detour_settings settings) {
    *side = (path_side){.work = work, .peer_mesh = detour_mesh_create(&work->level, &settings)};
    if (side->peer_mesh &&
        (work->exact_area == 0 || fabs(detour_mesh_area(side->peer_mesh) / work->exact_area - 1) < 0.001)) {
        // On the exact floor every end is on the mesh, so the smallest box will do, and is the fastest.
        side->peer = detour_finder_create(side->peer_mesh, &work->level, work->exact_area > 0 ? 0.01f : 1);
        answer_all(side);
    }
}

static void close_side(path_side* side) {
    wits_path_finder_destroy(side->ours);
    detour_finder_destroy(side->peer);
    detour_mesh_destroy(side->peer_mesh);
    free(side->costs);
    *side = (path_side){0};
}

// Of Recast's ways to cut up the level, the one that Detour is fastest on. NULL if none answers anything.
static path_side* open_fastest_peer(path_side* peers, const path_work* work, detour_settings settings) {
    int most = 1;
    for (int i = 0; i < DETOUR_PARTITION_COUNT; i++) {
        close_side(&peers[i]);
        settings.partition = (detour_partition)i;
        // Layers merge ground of different areas, so that paths go through the mud.
        if (settings.partition != DETOUR_LAYERS || work->level.disc_count == 0) {
            open_peer(&peers[i], work, settings);
        }
        most = wits_maxi(most, peers[i].answered);
    }
    path_side* fastest = NULL;
    double least = INFINITY;
    for (path_side* peer = peers; peer < peers + DETOUR_PARTITION_COUNT; peer++) {
        double seconds = peer->answered >= ENOUGH_ANSWERS * most ? fmin(run_round(peer), run_round(peer)) : INFINITY;
        fastest = seconds < least ? peer : fastest;
        least = fmin(seconds, least);
    }
    return fastest;
}

// On a grid we must answer every query, and none can be shorter than it is for a point.
static bool check_stored_lengths(const bench* run, const path_side* ours) {
    const path_work* work = ours->work;
    double cheapest_ground = work->level.disc_count ? fmin(work->level.disc_cost, 1) : 1;
    for (int i = 0; work->level.walls && i < work->query_count; i++) {
        double excess = ours->costs[i] - cheapest_ground * work->queries[i].length;
        if (!(excess > -1e-3) || (work->exact_area > 0 && excess > 1e-3)) {
            return bench_fail(run, "%s: our answer to query %d is missing or wrong", work->name, i + 1);
        }
    }
    return true;
}

// How many of a side's paths fail a test.
static int count_faults(const path_side* side, const wits_soup* soup,
                        bool (*is_sound)(const wits_soup*, const wits_vec3*, int)) {
    int faults = 0;
    for (int i = 0; i < side->work->query_count; i++) {
        const wits_vec3* points = NULL;
        int count = find_path(side, side->work->queries[i], &points);
        faults += !is_sound(soup, points, count);
    }
    return faults;
}

// Each of our paths must keep to the floor and pass through nothing. Detour is as true as its voxels, and may lose a
// few queries, cut a corner or misjudge a height.
static bool check_on_triangles(const bench* run, const path_side* ours, const path_side* peer) {
    const path_work* work = ours->work;
    wits_allocator heap = wits_allocator_or_default(NULL);
    wits_soup soup = {0};
    int longer = 0;
    for (int i = 0; i < work->query_count; i++) {
        longer += !isnan(peer->costs[i]) && !(ours->costs[i] < 1.05 * peer->costs[i] + 1);
    }
    const char* fault = !wits_soup_build(&soup, &heap, work->level.corners, work->level.corner_count / 3)
                            ? "out of memory"
                        : peer->answered < work->query_count / 2 ? "Detour loses most of the queries"
                        : longer > work->query_count / 10 ? "many of our paths are missing, or longer than Detour's"
                        : count_faults(ours, &soup, path_has_heights) > 0 ? "a path of ours leaves the floor"
                        : count_faults(ours, &soup, path_is_clear) > 0    ? "a path of ours passes through a triangle"
                        : count_faults(peer, &soup, path_has_most_heights) > peer->answered / 2
                            ? "most of Detour's paths leave the floor"
                            : NULL;
    wits_soup_release(&soup, &heap);
    return !fault || bench_fail(run, "%s: %s", work->name, fault);
}

static bool race(const bench* run, path_side* ours, path_side* peer, double* ratio) {
    const path_work* work = ours->work;
    ours->rival = peer;
    peer->rival = ours;
    int count = 0;
    double our_cost = 0;
    double peer_cost = 0;
    double least_cost = 0;
    for (int i = 0; i < work->query_count; i++) {
        if (is_timed(ours, i)) {
            count++;
            our_cost += ours->costs[i];
            peer_cost += peer->costs[i];
            least_cost += fmin(ours->costs[i], peer->costs[i]);
        }
    }
    contender racers[] = {{.round = run_round, .context = ours}, {.round = run_round, .context = peer}};
    bench_race(racers, 2, ROUNDS);
    if (count == 0 || ours->has_failed || peer->has_failed) {
        return bench_fail(run, "%s: there is no query that both sides answer every time", work->name);
    }
    *ratio = bench_ratio(&racers[0], &racers[1]);
    bench_note(run,
               "%-17s Wits %8.2f us, Detour %7.2f us: %6.3g times; excess %.1f%% and %.1f%%; %d and %d of %d answered",
               work->name, 1e6 * bench_time(&racers[0]), 1e6 * bench_time(&racers[1]), *ratio,
               100 * (our_cost / least_cost - 1), 100 * (peer_cost / least_cost - 1), ours->answered, peer->answered,
               work->query_count);
    return true;
}

bool race_paths(const bench* run, const path_work* work, double* ratio) {
    path_side ours;
    path_side peers[DETOUR_PARTITION_COUNT] = {0};
    bool is_open = open_ours(&ours, work);
    detour_settings settings = work->settings;
    path_side* peer = open_fastest_peer(peers, work, settings);
    // Coarse voxels shut narrow doors, and Recast's users would then take the usual half of the radius.
    if (settings.radius > 0 && settings.voxel > settings.radius / 2 && (!peer || peer->answered < ours.answered / 2)) {
        settings.tile_voxels = (int)((float)settings.tile_voxels * settings.voxel / (settings.radius / 2));
        settings.voxel = settings.radius / 2;
        bench_note(run, "%-17s Detour needs voxels of %g", work->name, settings.voxel);
        peer = open_fastest_peer(peers, work, settings);
    }
    bool is_done = is_open && peer ? check_stored_lengths(run, &ours) && race(run, &ours, peer, ratio) &&
                                         (work->level.walls || check_on_triangles(run, &ours, peer))
                                   : bench_fail(run, "%s: %s answers no query", work->name, peer ? "Wits" : "Detour");
    for (int i = 0; i < DETOUR_PARTITION_COUNT; i++) {
        close_side(&peers[i]);
    }
    close_side(&ours);
    return is_done;
}

bool check_meshes(const bench* run, const path_work* work, const dtNavMesh* peer_mesh) {
    path_side ours;
    path_side peer = {.work = work, .peer = detour_finder_create(peer_mesh, &work->level, 1)};
    bool is_sound = open_ours(&ours, work) && answer_all(&peer) ? check_on_triangles(run, &ours, &peer)
                                                                : bench_fail(run, "out of memory");
    close_side(&ours);
    close_side(&peer);
    return is_sound;
}

double total_path_length(const path_work* work) {
    path_side ours;
    double total = open_ours(&ours, work) ? 0 : NAN;
    for (int i = 0; ours.costs && i < work->query_count; i++) {
        total += is_timed(&ours, i) ? ours.costs[i] : 0;
    }
    close_side(&ours);
    return total;
}
