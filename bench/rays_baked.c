// rays-baked: ray casts along the floor of levels baked from triangles, against Detour's.
#include "baked_levels.h"
#include "paths_detour.h"

#include "base/maths.h"

#include <stdlib.h>

enum {
    ROUNDS = 7,
    RAYS_PER_QUERY = 32,
};

#define RAY_LENGTH 10.0f

typedef struct ray {
    wits_vec3 from, to;
} ray;

typedef struct ray_caster {
    const wits_mesh* mesh; // It has either this,
    detour_finder* peer;   // or this.
    const ray* rays;
    int count;
    double distance; // That the rays of the last round went, together.
} ray_caster;

static bool cast(const ray_caster* self, ray next, wits_vec3* end) {
    if (self->peer) {
        return detour_raycast(self->peer, next.from, next.to, end);
    }
    wits_mesh_hit hit = {0};
    bool is_cast = wits_mesh_raycast(self->mesh, next.from, next.to, &hit);
    *end = hit.point;
    return is_cast;
}

// Returns the seconds for each ray.
static double cast_all(void* context) {
    ray_caster* self = context;
    self->distance = 0;
    double begun = bench_seconds();
    for (const ray* next = self->rays; next < self->rays + self->count; next++) {
        wits_vec3 end;
        self->distance += cast(self, *next, &end) ? wits_distance(wits_ground(next->from), wits_ground(end)) : NAN;
    }
    return (bench_seconds() - begun) / self->count;
}

// From each query's start: one to its goal, and the rest all round. Returns how many of them both sides can cast.
static int draw_rays(const path_work* work, const ray_caster* sides, ray* rays) {
    int count = 0;
    for (int i = 0; i < work->query_count * RAYS_PER_QUERY; i++) {
        wits_path_query query = work->queries[i % work->query_count];
        wits_vec2 way = {cosf(2.4f * (float)i), sinf(2.4f * (float)i)};
        wits_vec3 from = query.start;
        wits_vec3 end = {from.x + RAY_LENGTH * way.x, from.y, from.z + RAY_LENGTH * way.z};
        rays[count] = (ray){from, i < work->query_count ? query.goal : end};
        count += cast(&sides[0], rays[count], &end) && cast(&sides[1], rays[count], &end);
    }
    return count;
}

static bool race_rays(const bench* run, const path_work* work, ray_caster* sides, double* ratio) {
    contender racers[] = {{.round = cast_all, .context = &sides[0]}, {.round = cast_all, .context = &sides[1]}};
    bench_race(racers, 2, ROUNDS);
    *ratio = bench_ratio(&racers[0], &racers[1]);
    bench_note(run, "%-17s Wits %6.3f us, Detour %6.3f us: %6.3g times; %d rays went %.2f and %.2f", work->name,
               1e6 * bench_time(&racers[0]), 1e6 * bench_time(&racers[1]), *ratio, sides->count,
               sides[0].distance / sides->count, sides[1].distance / sides->count);
    // Recast's walls are only as true as its voxels.
    return fabs(sides[0].distance / sides[1].distance - 1) < 0.2 ||
           bench_fail(run, "%s: the two sides' rays do not go as far", work->name);
}

static bool compare_rays(const bench* run, const path_work* work, double* ratio, void* context) {
    (void)context;
    dtNavMesh* peer_mesh = detour_mesh_create(&work->level, &work->settings);
    ray* rays = calloc((size_t)work->query_count * RAYS_PER_QUERY, sizeof *rays);
    detour_finder* peer = peer_mesh ? detour_finder_create(peer_mesh, &work->level, AGENT_RADIUS) : NULL;
    ray_caster sides[] = {{.mesh = work->mesh, .rays = rays}, {.peer = peer, .rays = rays}};
    sides[0].count = sides[1].count = rays && peer ? draw_rays(work, sides, rays) : 0;
    bool is_done = sides->count > 0 ? race_rays(run, work, sides, ratio)
                                    : bench_fail(run, "%s: there is no ray that both sides cast", work->name);
    detour_finder_destroy(peer);
    detour_mesh_destroy(peer_mesh);
    free(rays);
    return is_done;
}

bool bench_rays_baked(const bench* run) {
    return bench_each_level(run, "Detour", compare_rays, NULL);
}
