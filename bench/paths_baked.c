// paths-baked: paths with heights on levels baked from triangles, against Detour on Recast's usual settings.
#include "paths_race.h"
#include "paths_triangles.h"

#include <wits/bake.h>

#include <glob.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    RANDOM_QUERIES = 100
};

// One tile for the whole level, with voxels of half the radius.
static detour_settings usual_settings(const detour_level* level) {
    float voxel = AGENT_RADIUS / 2;
    int side = (int)(fmaxf(level->high.x - level->low.x, level->high.z - level->low.z) / voxel) + 2;
    return (detour_settings){AGENT_RADIUS, voxel, 0.2f, DETOUR_USUAL_ERROR, side, DETOUR_WATERSHED};
}

// Between points that can be reached from the middle of the level.
static bool draw_queries(const path_work* work, wits_path_query* queries) {
    wits_vec3 low = work->level.low;
    wits_vec3 high = work->level.high;
    wits_vec3 middle = {(low.x + high.x) / 2, low.y, (low.z + high.z) / 2};
    uint64_t seed = 1;
    bool is_drawn = wits_mesh_nearest_point(work->mesh, middle, INFINITY, &middle);
    high.y += 1; // The baked floor is a little above its triangles.
    for (int i = 0; is_drawn && i < RANDOM_QUERIES; i++) {
        is_drawn = wits_mesh_random_point(work->mesh, middle, low, high, &seed, &queries[i].start) &&
                   wits_mesh_random_point(work->mesh, middle, low, high, &seed, &queries[i].goal);
    }
    return is_drawn;
}

// Releases the triangles. Without `stored` queries, it draws some.
static bool compare_on_level(const bench* run, const char* name, triangle_soup soup, const wits_path_queries* stored,
                             ratio_summary* summary) {
    wits_error error = {.message = "no queries could be drawn"};
    wits_triangles triangles = {.vertices = soup.corners.items, .vertex_count = soup.corners.count};
    wits_level* level = soup.error ? NULL : wits_bake_level(&triangles, NULL, NULL, &error);
    wits_path_query drawn[RANDOM_QUERIES] = {0};
    path_work work = {.name = name,
                      .mesh = level ? wits_level_mesh(level, AGENT_RADIUS, &error) : NULL,
                      .queries = stored ? stored->items : drawn,
                      .query_count = stored ? stored->count : RANDOM_QUERIES,
                      .level = {.corners = soup.corners.items, .corner_count = soup.corners.count}};
    if (work.mesh) {
        wits_level_bounds(level, &work.level.low, &work.level.high);
        work.settings = usual_settings(&work.level);
    }
    double ratio = 1;
    bool is_done = work.mesh && (stored || draw_queries(&work, drawn))
                       ? race_paths(run, &work, &ratio)
                       : bench_fail(run, "%s: %s", name, soup.error ? soup.error : error.message);
    add_ratio(summary, ratio);
    wits_level_destroy(level);
    bench_release(soup.corners.items);
    return is_done;
}

static bool compare_on_files(const bench* run, const char* folder, const char* extension, ratio_summary* summary) {
    char pattern[4096];
    snprintf(pattern, sizeof pattern, "%s/%s/*.%s", run->data, folder, extension);
    glob_t paths;
    bool has_files = glob(pattern, 0, NULL, &paths) == 0;
    bool is_going = true;
    for (size_t i = 0; has_files && is_going && i < paths.gl_pathc; i++) {
        const char* path = paths.gl_pathv[i];
        wits_path_queries* queries = NULL;
        is_going = load_queries_beside(run, path, &queries) &&
                   compare_on_level(run, strrchr(path, '/') + 1, read_triangles(path), queries, summary);
        wits_path_queries_destroy(queries);
    }
    globfree(&paths);
    return is_going;
}

bool bench_paths_baked(const bench* run) {
    static const char* const folders[] = {"meshes", "levels"};
    static const char* const extensions[] = {"obj", "glb", "gltf"};
    ratio_summary summary = {0};
    bool is_going = true;
    for (int i = 0; is_going && i < 2 * 3; i++) {
        is_going = compare_on_files(run, folders[i / 3], extensions[i % 3], &summary);
    }
    if (is_going && summary.count == 0) {
        bench_note(run, "%s has no meshes/ or levels/, so only the generated levels are timed", run->data);
    }
    is_going = is_going && compare_on_level(run, "hills", make_hills(), NULL, &summary) &&
               compare_on_level(run, "ten storeys", make_storeys(), NULL, &summary);
    if (is_going) {
        report_ratios(run, "Detour", NULL, &summary);
    }
    return is_going;
}
