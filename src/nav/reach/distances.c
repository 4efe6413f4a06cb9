// The walking distances from one point to many, by one flood that stops when it has found them all.
#include "base/error.h"
#include "nav/path/path_finder.h"
#include "nav/query/locate.h"

enum {
    LEAST_FLOOD_WORK = 32
};

// Lists the points that a path could reach, and gives the others INFINITY.
static bool list_targets(wits_multi_start* targets, const wits_mesh* mesh, wits_location start, const wits_vec3* to,
                         int count, float* distances) {
    targets->starts.count = 0;
    bool has_room = true;
    for (int i = 0; has_room && i < count; i++) {
        wits_location end;
        bool is_reachable = wits_mesh_locate_goal(mesh, start, to[i], &end) == WITS_PATH_COMPLETE;
        distances[i] = is_reachable ? 0 : INFINITY;
        has_room =
            !is_reachable || WITS_PUSH(targets->search.allocator, targets->starts, (wits_search_start){.at = end});
    }
    return has_room;
}

static double farthest_target(const wits_multi_start* targets) {
    double farthest = 0;
    for (int i = 0; i < targets->starts.count; i++) {
        farthest = fmax(farthest, targets->starts.items[i].length);
    }
    return farthest;
}

static bool flood_to_targets(wits_multi_start* targets, const wits_mesh* mesh, wits_location start, float within) {
    wits_polyanya* search = &targets->search;
    if (!wits_multi_start_prepare(targets, mesh)) {
        return false;
    }
    search->work = 0;
    wits_polyanya_begin_flood(search, mesh, start, true, within);
    do {
        search->best_length = fmin(within, farthest_target(targets));
    } while (
        !wits_polyanya_run(search, search->work + search->work / 8 + targets->starts.count / 8 + LEAST_FLOOD_WORK));
    return !search->is_out_of_memory;
}

wits_status wits_find_distances(wits_path_finder* finder, const wits_mesh* mesh, wits_vec3 from, const wits_vec3* to,
                                int count, float within, float* distances, wits_error* error) {
    if (!finder || !mesh || count < 0 || (count > 0 && (!to || !distances)) || !(within >= 0)) {
        return wits_fail(error, WITS_INVALID,
                         "finding distances needs a finder, a mesh, room for each point, and a limit of 0 or more");
    }
    wits_multi_start* targets = &finder->targets;
    wits_location start;
    bool is_on_mesh = wits_mesh_locate(mesh, from, mesh->reach, WITS_ANY_ISLAND, &start);
    if (is_on_mesh &&
        !(list_targets(targets, mesh, start, to, count, distances) && flood_to_targets(targets, mesh, start, within))) {
        return wits_fail_memory(error);
    }
    for (int i = 0, target = 0; i < count; i++) {
        float distance = is_on_mesh && distances[i] == 0 ? (float)targets->starts.items[target++].length : INFINITY;
        distances[i] = distance <= within ? distance : INFINITY;
    }
    return WITS_OK;
}
