// Paths as callers see them: ends moved onto the mesh, a status, and a list of corners.
#include "nav/finder.h"

#include "base/error.h"
#include "nav/walk.h"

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
    return finder;
}

void wits_path_finder_destroy(wits_path_finder* finder) {
    if (!finder) {
        return;
    }
    wits_release(&finder->allocator, finder->roots.items);
    wits_release(&finder->allocator, finder->root_at_corner.items);
    wits_release(&finder->allocator, finder->views.items);
    wits_release(&finder->allocator, finder->open.items);
    wits_release(&finder->allocator, finder->corners.items);
    wits_release(&finder->allocator, finder->points.items);
    wits_release(&finder->allocator, finder);
}

// Follows the roots back from the last, and leaves out those where the way goes straight on.
static bool list_way_corners(wits_path_finder* finder, int last_root, wits_way* way) {
    const wits_root* roots = finder->roots.items;
    int most = 1;
    for (int root = last_root; root > 0; root = roots[root].parent) {
        most++;
    }
    if (!WITS_RESERVE(&finder->allocator, finder->corners, most)) {
        return false;
    }
    wits_corner* first = &finder->corners.items[most - 1];
    *first = (wits_corner){way->end.point, 0};
    for (int root = last_root; root > 0; root = roots[root].parent) {
        double side = wits_side(roots[roots[root].parent].point, roots[root].point, first->point);
        if (side != 0) {
            *--first = (wits_corner){roots[root].point, side > 0 ? 1 : -1};
        }
    }
    way->corners = first;
    way->corner_count = (int)(finder->corners.items + most - first);
    return true;
}

wits_status wits_find_way(wits_path_finder* finder, const wits_mesh* mesh, wits_location start, wits_location goal,
                          wits_way* way) {
    *way = (wits_way){.status = WITS_PATH_COMPLETE, .end = goal};
    int island = wits_location_island(mesh, start);
    if (wits_location_island(mesh, goal) != island) {
        way->status = WITS_PATH_PARTIAL;
        wits_mesh_locate(mesh, wits_location_position(mesh, goal), INFINITY, island, &way->end);
    }
    wits_trace straight = wits_mesh_trace(mesh, start, way->end.point);
    way->work = straight.polygon_count;
    int last_root = straight.edge < 0 ? 0 : wits_search_roots(finder, mesh, start, way->end, &way->work);
    if (last_root < 0 || !list_way_corners(finder, last_root, way)) {
        return WITS_NO_MEMORY;
    }
    for (int i = 0; i < way->corner_count; i++) {
        wits_vec2 from = i > 0 ? way->corners[i - 1].point : start.point;
        way->length += wits_offset_length(wits_offset_to(from, way->corners[i].point));
    }
    return WITS_OK;
}

static bool fill_path_points(wits_path_finder* finder, const wits_mesh* mesh, wits_location start, wits_location end) {
    wits_way way;
    if (wits_find_way(finder, mesh, start, end, &way) ||
        !WITS_RESERVE(&finder->allocator, finder->points, way.corner_count + 1)) {
        return false;
    }
    finder->points.items[0] = wits_location_position(mesh, start);
    for (int i = 0; i < way.corner_count; i++) {
        finder->points.items[i + 1] = wits_lift(way.corners[i].point, mesh->height);
    }
    finder->path.points = finder->points.items;
    finder->path.point_count = way.corner_count + 1;
    finder->path.length = way.length;
    return true;
}

const wits_path* wits_find_path(wits_path_finder* finder, const wits_mesh* mesh, wits_vec3 start, wits_vec3 goal,
                                wits_error* error) {
    if (!finder || !mesh) {
        wits_fail(error, WITS_INVALID, "finding a path needs a finder and a mesh");
        return NULL;
    }
    finder->path = (wits_path){.status = WITS_PATH_START_OFF_MESH};
    wits_location from;
    wits_location end;
    if (!wits_mesh_locate(mesh, start, mesh->reach, WITS_ANY_ISLAND, &from)) {
        return &finder->path;
    }
    finder->path.status = wits_mesh_locate_goal(mesh, from, goal, &end);
    if (finder->path.status != WITS_PATH_GOAL_OFF_MESH && !fill_path_points(finder, mesh, from, end)) {
        wits_fail_memory(error);
        return NULL;
    }
    return &finder->path;
}
