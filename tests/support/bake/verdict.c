#include "support/bake/verdict.h"

#include "support/bake/clearance.h"
#include "support/bake/flood.h"

#include "nav/query/locate.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    PATHS = 6,
    EDGES = 150,
    CORNERS = 600,
    GOALS = 200,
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

// The mesh is likeliest to be wrong where it is nearest to a corner of the level, or to the floor under one.
static void judge_corners(const bake_trial* trial, const wits_mesh* mesh, verdict* found) {
    for (int i = 0; !found->fault && i < trial->shape.count; i += 1 + trial->shape.count / CORNERS) {
        wits_vec3 corner = trial->shape.corners[i];
        corner.y -= trial->height * (float)(i % 5) / 5;
        wits_location nearest;
        if (wits_mesh_locate_through_walls(mesh, corner, WITS_ANY_ISLAND, &nearest) &&
            wits_distance(nearest.point, wits_ground(corner)) < trial->radius) {
            found->from = wits_location_position(mesh, nearest);
            found->fault = fault_of_standing(trial, found->from, &found->where);
        }
    }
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

// A point of a random face that is turned up. False if there is no room over it.
static bool pick_goal(const bake_trial* trial, wits_random* random, wits_vec3* goal) {
    const wits_vec3* c = &trial->shape.corners[3 * wits_random_below(random, (uint64_t)trial->shape.count / 3)];
    float u = wits_random_unit(random);
    float v = (1 - u) * wits_random_unit(random);
    *goal = xyz(c[0].x + u * (c[1].x - c[0].x) + v * (c[2].x - c[0].x), 0,
                c[0].z + u * (c[1].z - c[0].z) + v * (c[2].z - c[0].z));
    facet face = facet_of(c);
    point3 foot = {goal->x, 0, goal->z};
    foot.y = height_on(&face, foot);
    goal->y = (float)foot.y;
    bool has_room = upness_of(&face) > 0.1 && !isnan(foot.y);
    for (int i = 0; has_room && i < trial->shape.count; i += 3) {
        facet other = facet_of(&trial->shape.corners[i]);
        double rise = (height_on(&other, foot) - foot.y) / trial->height;
        has_room = !(rise > 0.001 && rise < 1);
    }
    foot.y += trial->height / 2;
    return has_room && !is_in_piece(trial, foot, 0, false);
}

// Whether the floor leads to within a crack of a goal, which may touch a wall. The line is moved `aside`.
static bool floor_leads_to(const bake_trial* trial, wits_vec3 from, wits_vec3 goal, float aside, double gap,
                           float rise) {
    float off = fmaxf(hypotf(from.x - goal.x, from.z - goal.z), (float)widest_crack(trial));
    float x = (from.x - goal.x) / off * (float)widest_crack(trial);
    float z = (from.z - goal.z) / off * (float)widest_crack(trial);
    wits_vec3 end = xyz(goal.x + x + aside * z, 0, goal.z + z - aside * x);
    return walk_floor(trial, xyz(from.x + aside * z, from.y, from.z - aside * x), &end, gap) &&
           fabsf(end.y - goal.y) < rise;
}

// A goal anywhere is reached only over its own floor, and one that is just too near a wall is reached.
static void judge_goals(const bake_trial* trial, const wits_mesh* mesh, verdict* found) {
    wits_random random = wits_random_stream(2, 0);
    for (int i = 0; !found->fault && i < GOALS; i++) {
        wits_vec3 goal;
        if (!pick_goal(trial, &random, &goal) ||
            !wits_mesh_nearest_point(mesh, goal, 3 * trial->radius, &found->from)) {
            continue;
        }
        float off = hypotf(found->from.x - goal.x, found->from.z - goal.z);
        bool is_reached = wits_mesh_can_reach(mesh, found->from, goal);
        // A line that grazes a corner may be taken to pass on either side of it.
        int ways = 0;
        bake_trial judged = *trial;
        judged.climb += is_reached ? trial->height / 50 : 0;
        for (int aside = -1; aside <= 1; aside++) {
            ways += floor_leads_to(&judged, found->from, goal, (float)aside, is_reached ? trial->height / 10 : 0,
                                   is_reached ? 1.1f * trial->climb + trial->height / 5 : trial->climb / 2);
        }
        found->where = goal;
        found->fault = is_reached && ways == 0 ? "a complete path to another floor or side"
                       : !is_reached && ways == 3 && off < 0.95f * trial->radius
                           ? "no complete path to a goal near a wall"
                           : NULL;
        found->near_goal_count += is_reached && off > 0;
    }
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
        judge_corners(trial, mesh, &found);
        judge_paths(trial, mesh, &found);
        judge_goals(trial, mesh, &found);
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
