// bake: from triangles in memory to a mesh that is ready for queries, against Recast. It also weighs both meshes.
#include "baked_levels.h"

#include <math.h>

enum {
    ROUNDS = 3
};

// Each side keeps the mesh of its last round.
typedef struct baker {
    const path_work* work;
    wits_level* level;
    const wits_mesh* mesh;
    dtNavMesh* peer_mesh;
} baker;

static double bake_ours(void* context) {
    baker* self = context;
    wits_level_destroy(self->level);
    double begun = bench_seconds();
    self->level = level_of_triangles(&self->work->level, NULL, NULL);
    self->mesh = self->level ? wits_level_mesh(self->level, AGENT_RADIUS, NULL) : NULL;
    return bench_seconds() - begun;
}

static double bake_peer(void* context) {
    baker* self = context;
    detour_mesh_destroy(self->peer_mesh);
    double begun = bench_seconds();
    self->peer_mesh = detour_mesh_create(&self->work->level, &self->work->settings);
    return bench_seconds() - begun;
}

// Recast's users keep their triangles elsewhere, so the level's own copy is told apart from the mesh.
static void weigh_meshes(const bench* run, const baker* self, ratio_summary* summary) {
    atomic_size_t bytes = 0;
    wits_allocator allocator = bench_counting_allocator(&bytes);
    wits_level* level = level_of_triangles(&self->work->level, &allocator, NULL);
    double of_level = (double)bytes;
    double ours = level && wits_level_mesh(level, AGENT_RADIUS, NULL) ? (double)bytes - of_level : NAN;
    double peers = (double)detour_mesh_bytes(self->peer_mesh);
    wits_level_destroy(level);
    bench_note(run, "%-17s our mesh %6.0f kB, Detour's %5.0f kB: %6.3g times the memory; our level %.0f kB", "",
               1e-3 * ours, 1e-3 * peers, ours / peers, 1e-3 * of_level);
    add_ratio(summary, ours / peers);
}

static bool compare_bakes(const bench* run, const path_work* work, double* ratio, void* memory) {
    baker self = {.work = work};
    contender sides[] = {{.round = bake_ours, .context = &self}, {.round = bake_peer, .context = &self}};
    bench_race(sides, 2, ROUNDS);
    *ratio = bench_ratio(&sides[0], &sides[1]);
    bool is_done = (self.mesh && self.peer_mesh) || bench_fail(run, "%s: a side made no mesh", work->name);
    if (is_done) {
        bench_note(run, "%-17s Wits %8.1f ms, Recast %7.1f ms: %6.3g times; %d triangles", work->name,
                   1e3 * bench_time(&sides[0]), 1e3 * bench_time(&sides[1]), *ratio, work->level.corner_count / 3);
        weigh_meshes(run, &self, memory);
        path_work on_last = *work;
        on_last.mesh = self.mesh;
        is_done = check_meshes(run, &on_last, self.peer_mesh);
    }
    wits_level_destroy(self.level);
    detour_mesh_destroy(self.peer_mesh);
    return is_done;
}

bool bench_bake(const bench* run) {
    ratio_summary memory = {0};
    bool is_done = bench_each_level(run, "Recast", compare_bakes, &memory);
    if (is_done) {
        bench_note(run, "Our meshes take %.3g times Detour's memory, from %.3g to %.3g", mean_ratio(&memory),
                   memory.least, memory.most);
    }
    return is_done;
}
