#include "baked_levels.h"

#include "level_triangles.h"

#include <wits/bake.h>

#include <glob.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    RANDOM_QUERIES = 100
};

typedef struct level_series {
    const bench* run;
    level_benchmark* measure;
    void* context;
    ratio_summary summary;
} level_series;

wits_level* level_of_triangles(const detour_level* level, const wits_allocator* allocator, wits_error* error) {
    wits_level_options options;
    wits_level_options_init(&options);
    options.allocator = allocator;
    wits_triangles triangles = {.vertices = level->corners, .vertex_count = level->corner_count};
    return wits_bake_level(&triangles, NULL, &options, error);
}

// Between points that can be reached from the middle of the level.
static bool draw_queries(const path_work* work, wits_path_query* queries) {
    wits_vec3 low = work->level.low;
    wits_vec3 high = work->level.high;
    wits_vec3 middle = {(low.x + high.x) / 2, low.y, (low.z + high.z) / 2};
    uint64_t seed = 1;
    bool is_drawn = wits_mesh_nearest_point(work->mesh, middle, INFINITY, &middle);
    high.y += 1; // So that the top floor is well inside.
    for (int i = 0; is_drawn && i < RANDOM_QUERIES; i++) {
        is_drawn = wits_mesh_random_point(work->mesh, middle, low, high, &seed, &queries[i].start) &&
                   wits_mesh_random_point(work->mesh, middle, low, high, &seed, &queries[i].goal);
    }
    return is_drawn;
}

// Releases the triangles. Without `stored` queries, it draws some.
static bool measure_level(level_series* self, const char* name, triangle_soup soup, const wits_path_queries* stored) {
    wits_error error = soup.error.status ? soup.error : (wits_error){.message = "no queries could be drawn"};
    wits_path_query drawn[RANDOM_QUERIES] = {0};
    path_work work = {.name = name,
                      .queries = stored ? stored->items : drawn,
                      .query_count = stored ? stored->count : RANDOM_QUERIES,
                      .level = {.corners = soup.corners.items, .corner_count = soup.corners.count},
                      .settings = detour_usual_settings(AGENT_RADIUS)};
    wits_level* level = error.status ? NULL : level_of_triangles(&work.level, NULL, &error);
    work.mesh = level ? wits_level_mesh(level, AGENT_RADIUS, &error) : NULL;
    if (work.mesh) {
        wits_level_bounds(level, &work.level.low, &work.level.high);
    }
    double ratio = 1;
    bool is_done = work.mesh && (stored || draw_queries(&work, drawn))
                       ? self->measure(self->run, &work, &ratio, self->context)
                       : bench_fail(self->run, "%s: %s", name, error.message);
    add_ratio(&self->summary, ratio);
    wits_level_destroy(level);
    bench_release(soup.corners.items);
    return is_done;
}

static bool measure_files(level_series* self, const char* folder, const char* extension) {
    char pattern[4096];
    snprintf(pattern, sizeof pattern, "%s/%s/%s.%s", self->run->data, folder, self->run->level ? self->run->level : "*",
             extension);
    glob_t paths;
    bool has_files = glob(pattern, 0, NULL, &paths) == 0;
    bool are_all_done = true;
    for (size_t i = 0; has_files && i < paths.gl_pathc; i++) {
        const char* path = paths.gl_pathv[i];
        wits_path_queries* queries = NULL;
        are_all_done &= load_queries_beside(self->run, path, &queries) &&
                        measure_level(self, strrchr(path, '/') + 1, read_triangles(path), queries);
        wits_path_queries_destroy(queries);
    }
    globfree(&paths);
    return are_all_done;
}

static bool measure_generated(level_series* self, const char* name, triangle_soup (*make)(void)) {
    return (self->run->level && strcmp(self->run->level, name) != 0) || measure_level(self, name, make(), NULL);
}

bool bench_each_level(const bench* run, const char* peer, level_benchmark* measure, void* context) {
    static const char* const folders[] = {"meshes", "levels"};
    static const char* const extensions[] = {"obj", "glb", "gltf"};
    level_series self = {.run = run, .measure = measure, .context = context};
    bool are_all_done = true;
    for (int i = 0; i < 2 * 3; i++) {
        are_all_done &= measure_files(&self, folders[i / 3], extensions[i % 3]);
    }
    if (are_all_done && self.summary.count == 0 && !run->level) {
        bench_note(run, "%s has no meshes/ or levels/, so only the generated levels are timed", run->data);
    }
    are_all_done &= measure_generated(&self, "hills", make_hills);
    are_all_done &= measure_generated(&self, "storeys", make_storeys);
    are_all_done = are_all_done && (self.summary.count > 0 || bench_fail(run, "no level is named %s", run->level));
    if (are_all_done) {
        report_ratios(run, peer, NULL, &self.summary);
    }
    return are_all_done;
}
