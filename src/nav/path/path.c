// The public path calls: they move the ends onto the mesh, and give a status and a list of points.
#include "nav/path/path_finder.h"

#include "base/error.h"
#include "nav/query/height.h"
#include "nav/query/locate.h"

const char* wits_path_status_text(wits_path_status status) {
    switch (status) {
    case WITS_PATH_COMPLETE: return "complete";
    case WITS_PATH_PARTIAL: return "partial";
    case WITS_PATH_START_OFF_MESH: return "start_off_mesh";
    case WITS_PATH_GOAL_OFF_MESH: return "goal_off_mesh";
    case WITS_PATH_PENDING: return "pending";
    }
    return "unknown";
}

wits_path_finder* wits_path_finder_create(const wits_allocator* allocator, wits_error* error) {
    wits_allocator kept = wits_allocator_or_default(allocator);
    wits_path_finder* finder = WITS_NEW(&kept, wits_path_finder, 1);
    if (!finder) {
        wits_fail_memory(error);
        return NULL;
    }
    finder->allocator = kept;
    finder->search.allocator = finder->corridor.allocator = &finder->allocator;
    finder->targets.search.allocator = finder->reach.search.allocator = &finder->allocator;
    return finder;
}

void wits_path_finder_destroy(wits_path_finder* finder) {
    if (!finder) {
        return;
    }
    wits_polyanya_release(&finder->search);
    wits_corridor_release(&finder->corridor);
    wits_multi_start_release(&finder->targets);
    wits_reach_search_release(&finder->reach);
    wits_release(&finder->allocator, finder->waypoints.items);
    wits_release(&finder->allocator, finder->corners.items);
    wits_release(&finder->allocator, finder->points.items);
    wits_release(&finder->allocator, finder->links.items);
    wits_release(&finder->allocator, finder);
}

static inline void add_path_point(void* context, wits_vec3 point) {
    wits_path_finder* finder = context;
    if (!WITS_PUSH(&finder->allocator, finder->points, point) ||
        !WITS_PUSH(&finder->allocator, finder->links, (wits_fixture_id){0})) {
        finder->stage = WITS_PATH_STAGE_FAILED;
    }
}

// A path that starts or ends at a link, or takes two in a row, has nothing to walk there.
static bool is_empty_leg_at_link(const wits_path_finder* finder, int corner) {
    const wits_corner* corners = finder->best.corners;
    bool is_crossing = corner > 0 && corners[corner - 1].link;
    bool is_beside_link = corners[corner].link || (corner > 1 && corners[corner - 2].link);
    wits_vec3 last = finder->points.items[finder->points.count - 1];
    return is_beside_link && !is_crossing && wits_same_point(wits_ground(last), corners[corner].point);
}

static void fill_path(wits_path_finder* finder) {
    const wits_mesh* mesh = finder->mesh;
    const wits_mesh_path* best = &finder->best;
    finder->points.count = finder->links.count = 0;
    wits_location here = finder->start;
    const wits_link* link = NULL;
    float height = wits_location_height(mesh, here);
    add_path_point(finder, wits_lift(here.point, height));
    for (int i = 0; i < best->corner_count && finder->stage == WITS_PATH_STAGE_FOUND; i++) {
        const wits_corner* corner = &best->corners[i];
        if (link) {
            finder->links.items[finder->links.count - 1] = link->id;
            here = link->ends[1];
            height = wits_location_height(mesh, here);
        } else if (mesh->terrain) {
            wits_follow_heights(mesh, &here, &height, corner->point, add_path_point, finder);
        }
        if (!is_empty_leg_at_link(finder, i)) {
            add_path_point(finder, wits_lift(corner->point, height));
        }
        link = corner->link;
    }
    finder->path = (wits_path){finder->request.status, finder->points.count, finder->points.items,
                               finder->links.items,    best->length,         best->cost};
}

static void begin_request(wits_path_finder* finder) {
    wits_request* request = &finder->request;
    const wits_mesh* mesh = request->mesh;
    wits_location from;
    wits_location end;
    request->restart_count += request->has_begun;
    request->has_begun = true;
    request->edit_count = mesh->edit_count;
    request->status = wits_mesh_locate(mesh, request->start, mesh->reach, WITS_ANY_ISLAND, &from)
                          ? wits_mesh_locate_goal(mesh, from, request->goal, &end)
                          : WITS_PATH_START_OFF_MESH;
    if (request->status == WITS_PATH_COMPLETE || request->status == WITS_PATH_PARTIAL) {
        wits_mesh_path_begin(finder, mesh, from, end);
    } else {
        finder->path.status = request->status;
    }
}

wits_status wits_path_begin(wits_path_finder* finder, const wits_mesh* mesh, wits_vec3 start, wits_vec3 goal,
                            wits_error* error) {
    if (!finder || !mesh) {
        return wits_fail(error, WITS_INVALID, "a search needs a finder and a mesh");
    }
    finder->request = (wits_request){.mesh = mesh, .start = start, .goal = goal};
    finder->path = (wits_path){.status = WITS_PATH_PENDING};
    return WITS_OK;
}

static const wits_path* continue_request(wits_path_finder* finder, int64_t work, wits_error* error) {
    wits_request* request = &finder->request;
    if (finder->path.status == WITS_PATH_PENDING &&
        (!request->has_begun || request->edit_count != request->mesh->edit_count)) {
        begin_request(finder);
    }
    if (finder->path.status != WITS_PATH_PENDING) {
        return &finder->path;
    }
    wits_mesh_path_continue(finder, work > INT32_MAX ? work : work << wits_mini(request->restart_count, 30));
    if (finder->stage == WITS_PATH_STAGE_FOUND) {
        fill_path(finder);
    }
    if (finder->stage == WITS_PATH_STAGE_FAILED) {
        finder->path = (wits_path){.status = WITS_PATH_PENDING};
        request->has_begun = false;
        wits_fail_memory(error);
        return NULL;
    }
    return &finder->path;
}

const wits_path* wits_path_continue(wits_path_finder* finder, int work, wits_error* error) {
    if (!finder || !finder->request.mesh || work < 1) {
        wits_fail(error, WITS_INVALID, "a slice needs a finder whose search has begun, and work of at least 1");
        return NULL;
    }
    return continue_request(finder, work, error);
}

const wits_path* wits_find_path(wits_path_finder* finder, const wits_mesh* mesh, wits_vec3 start, wits_vec3 goal,
                                wits_error* error) {
    if (wits_path_begin(finder, mesh, start, goal, NULL)) {
        wits_fail(error, WITS_INVALID, "finding a path needs a finder and a mesh");
        return NULL;
    }
    return continue_request(finder, INT64_MAX / 2, error);
}
