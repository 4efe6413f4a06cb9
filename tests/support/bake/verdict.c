#include "support/bake/verdict.h"

#include "support/bake/clearance.h"
#include "support/bake/flood.h"

#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    PATHS = 6,
    EDGES = 150,
    FLOODED_POINTS = 2000,
};

static void judge_edges(const bake_trial* trial, const wits_mesh* mesh, verdict* found) {
    int count = wits_mesh_lines(mesh, NULL, 0);
    wits_vec3* ends = malloc(((size_t)count + 1) * sizeof *ends);
    wits_mesh_lines(mesh, ends, count);
    for (int i = 0; ends && !found->fault && i < count; i += 2 * (1 + count / 2 / EDGES)) {
        wits_vec3 a = ends[i];
        wits_vec3 b = ends[i + 1];
        found->from = xyz((a.x + b.x) / 2, (a.y + b.y) / 2, (a.z + b.z) / 2);
        if (hypotf(a.x - b.x, a.z - b.z) > trial->radius / 50) {
            found->fault = fault_of_standing(trial, found->from, &found->where);
        }
    }
    free(ends);
}

// Each path starts on one of the mesh's triangles, so that small islands are tried too.
static void judge_paths(const bake_trial* trial, const wits_mesh* mesh, verdict* found) {
    int count = wits_mesh_triangles(mesh, NULL, 0);
    wits_vec3* corners = malloc(((size_t)count + 1) * sizeof *corners);
    wits_mesh_triangles(mesh, corners, count);
    wits_path_finder* finder = wits_path_finder_create(NULL, NULL);
    wits_random random = wits_random_stream(1, 0);
    for (int i = 0; corners && count > 0 && !found->fault && i < PATHS; i++) {
        const wits_vec3* c = &corners[3 * wits_random_below(&random, (uint64_t)count / 3)];
        found->from = found->where =
            xyz((c[0].x + c[1].x + c[2].x) / 3, (c[0].y + c[1].y + c[2].y) / 3, (c[0].z + c[1].z + c[2].z) / 3);
        wits_vec3 goal = found->from;
        wits_mesh_random_point(mesh, goal, xyz(-INFINITY, 0, -INFINITY), xyz(INFINITY, 0, INFINITY), &random.state,
                               &goal);
        const wits_path* path = wits_find_path(finder, mesh, found->from, goal, NULL);
        found->fault = path->status == WITS_PATH_COMPLETE ? fault_of_path(trial, path, &found->where)
                                                          : "no path between two points of an island";
        found->path_count++;
        found->climbing_path_count += fabsf(goal.y - found->from.y) > trial->climb;
    }
    wits_path_finder_destroy(finder);
    free(corners);
}

// A mesh may leave out a notch that is shallower than a quarter of the radius.
static void judge_refusals(const bake_trial* trial, const wits_mesh* mesh, verdict* found) {
    int count = 0;
    flooded_point* points = flood_trial(trial, &count);
    for (int i = 0; !found->fault && i < count; i += 1 + count / FLOODED_POINTS) {
        found->from = points[points[i].source].point;
        found->where = points[i].point;
        wits_vec3 nearest;
        if (!wits_mesh_nearest_point(mesh, found->where, trial->radius / 4, &nearest) ||
            fabsf(nearest.y - found->where.y) > trial->climb + trial->radius / 2) {
            found->fault = "no mesh where a larger agent stands";
        } else if (!wits_mesh_can_reach(mesh, found->from, found->where)) {
            found->fault = "no path where a larger agent walks";
        }
        found->joined_count++;
    }
    free(points);
}

verdict judge_trial(const bake_trial* trial) {
    wits_level* level = bake_the_trial(trial);
    const wits_mesh* mesh = wits_level_mesh(level, trial->radius, NULL);
    verdict found = {0};
    if (mesh) {
        judge_edges(trial, mesh, &found);
        judge_paths(trial, mesh, &found);
    }
    if (!found.fault) {
        judge_refusals(trial, mesh, &found);
    }
    wits_level_destroy(level);
    return found;
}

void report_trial(const bake_trial* trial, const char* name) {
    bake_trial least = trial_without(trial, -1);
    verdict found = judge_trial(trial);
    for (int piece = least.piece_count - 1; piece >= 0 && least.piece_count > 1; piece--) {
        bake_trial less = trial_without(&least, piece);
        verdict other = judge_trial(&less);
        if (other.fault == found.fault) {
            WITS_SWAP(least, less);
            found = other;
        }
        solids_release(&less.shape);
    }
    char file[100];
    snprintf(file, sizeof file, "%s.obj", name);
    print_message("%s, with %d pieces and a patch size of %.9g:\n"
                  "  wits path %s --radius %.9g --height %.9g --climb %.9g --slope %.9g --from %.9g,%.9g,%.9g --to "
                  "%.9g,%.9g,%.9g\n",
                  found.fault, least.piece_count, least.patch_size, write_solids(&least.shape, file), least.radius,
                  least.height, least.climb, least.slope * 57.2957795, found.from.x, found.from.y, found.from.z,
                  found.where.x, found.where.y, found.where.z);
    solids_release(&least.shape);
}
