// Finds a path in two stages. The first is quick, since it looks only where a walk on plain ground would lead. The
// second runs only if links or cheap ground could do better, and then has that path to beat.
#include "nav/path/path_finder.h"

#include "nav/query/locate.h"
#include "nav/query/raycast.h"

#include <limits.h>

#define TAUT_GAIN 1.25 // A corridor across dear ground can get this much cheaper when it is pulled taut.

// An area border that meets a wall bends the wall slightly, so even a waypoint that is almost in line may be needed.
static bool is_worth_a_corner(const wits_mesh* mesh, const wits_waypoint* waypoint, const wits_corner* next,
                              double side) {
    double straying =
        !waypoint->is_on_border ? 0 : 4 * mesh->step * wits_exact_distance(waypoint[-1].at.point, next->point);
    wits_offset in = wits_offset_to(waypoint[-1].at.point, waypoint->at.point);
    return fabs(side) > straying || wits_offset_dot(in, wits_offset_to(waypoint->at.point, next->point)) < 0 ||
           (side != 0 &&
            !wits_mesh_sees(mesh, waypoint[-1].at, (wits_location){WITS_NO_POLYGON, next->point, next->layer}));
}

// Drops the waypoints where the path goes straight on.
static bool take_corners_from_waypoints(wits_path_finder* finder) {
    const wits_waypoint* waypoints = finder->waypoints.items;
    int most = finder->waypoints.count - 1;
    if (!WITS_RESERVE(&finder->allocator, finder->corners, most)) {
        return false;
    }
    wits_corner* first = &finder->corners.items[most - 1];
    *first = (wits_corner){waypoints[most].at.point, 0, waypoints[most].at.layer, NULL};
    for (const wits_waypoint* waypoint = &waypoints[most - 1]; waypoint > waypoints; waypoint--) {
        bool is_at_link = waypoint->link || waypoint[-1].link;
        double side = is_at_link ? 0 : wits_side(waypoint[-1].at.point, waypoint->at.point, first->point);
        if (is_at_link || is_worth_a_corner(finder->mesh, waypoint, first, side)) {
            *--first = (wits_corner){waypoint->at.point, (side > 0) - (side < 0), waypoint->at.layer, waypoint->link};
        }
    }
    finder->best.corners = first;
    finder->best.corner_count = (int)(finder->corners.items + most - first);
    return true;
}

static void measure_path(wits_path_finder* finder) {
    wits_mesh_path* path = &finder->best;
    path->length = 0;
    for (int i = 0; i < path->corner_count; i++) {
        path->length +=
            wits_exact_distance(i > 0 ? path->corners[i - 1].point : finder->start.point, path->corners[i].point);
    }
}

static double cost_on_foot(const wits_path_finder* finder) {
    const wits_mesh* mesh = finder->mesh;
    const wits_mesh_path* path = &finder->best;
    if (!mesh->is_weighted) {
        return path->length * mesh->polygons.items[finder->start.polygon].unit_cost;
    }
    double cost = 0;
    wits_location here = finder->start;
    for (const wits_corner* corner = path->corners; corner < path->corners + path->corner_count && cost < INFINITY;
         corner++) {
        cost +=
            wits_mesh_cost_between(mesh, here, (wits_location){WITS_NO_POLYGON, corner->point, corner->layer}, &here);
    }
    return cost;
}

static void begin_weighted_search(wits_path_finder* finder, wits_path_stage stage, wits_shortcuts shortcuts) {
    finder->stage = stage;
    double bound = finder->best.cost * (stage == WITS_PATH_STAGE_WEIGHTED ? TAUT_GAIN : 1);
    wits_corridor_begin(&finder->corridor, finder->mesh, finder->start, finder->best.end, shortcuts, bound);
}

static void try_shortcuts(wits_path_finder* finder) {
    const wits_mesh* mesh = finder->mesh;
    const wits_mesh_path* path = &finder->best;
    double bound = (1 - 1e-9) * path->cost;
    wits_shortcuts shortcuts = wits_find_shortcuts(mesh, finder->start.point, path->end.point, bound);
    finder->stage = WITS_PATH_STAGE_FOUND;
    if (mesh->is_weighted && (shortcuts.has_links || shortcuts.saving > 0 || bound == INFINITY)) {
        begin_weighted_search(finder, WITS_PATH_STAGE_CHEAPEST, shortcuts);
    } else if (shortcuts.has_links) {
        finder->stage = WITS_PATH_STAGE_LINKS;
        wits_polyanya_begin(&finder->search, mesh, finder->start, path->end, true, bound / mesh->min_unit_cost);
    }
}

// `best` has the corners of the shortest walk.
static void end_shortest_search(wits_path_finder* finder) {
    const wits_mesh* mesh = finder->mesh;
    measure_path(finder);
    finder->best.cost = cost_on_foot(finder);
    if (mesh->is_weighted && finder->best.cost > (1 + 1e-6) * wits_plain_unit_cost(mesh) * finder->best.length) {
        begin_weighted_search(finder, WITS_PATH_STAGE_WEIGHTED, (wits_shortcuts){0});
    } else {
        try_shortcuts(finder);
    }
}

static void go_straight_to(wits_path_finder* finder, wits_location end) {
    finder->corners.items[0] = (wits_corner){end.point, 0, end.layer, NULL};
    finder->best.corners = finder->corners.items;
    finder->best.corner_count = 1;
}

static void clear_path(wits_path_finder* finder, const wits_mesh* mesh, wits_location start, wits_location goal) {
    finder->best = (wits_mesh_path){.status = WITS_PATH_COMPLETE, .end = goal, .cost = INFINITY};
    finder->mesh = mesh;
    finder->start = start;
    finder->work = 1;
    finder->search.work = finder->corridor.work = 0;
}

void wits_mesh_path_begin(wits_path_finder* finder, const wits_mesh* mesh, wits_location start, wits_location goal) {
    wits_mesh_path* path = &finder->best;
    clear_path(finder, mesh, start, goal);
    if (!WITS_RESERVE(&finder->allocator, finder->corners, 1)) {
        finder->stage = WITS_PATH_STAGE_FAILED;
        return;
    }
    int island = wits_location_island(mesh, start);
    if (!wits_island_leads_to(mesh, island, wits_location_island(mesh, goal))) {
        path->status = WITS_PATH_PARTIAL;
        wits_mesh_locate_through_walls(mesh, wits_location_position(mesh, goal), island, &path->end);
    }
    if (wits_location_island(mesh, path->end) != island) {
        try_shortcuts(finder);
        return;
    }
    wits_trace straight = wits_mesh_trace(mesh, start, path->end.point);
    finder->work = straight.polygon_count;
    if (wits_trace_reaches(mesh, straight, path->end)) {
        go_straight_to(finder, path->end);
        end_shortest_search(finder);
        return;
    }
    if (mesh->eroded->index && mesh->eroded->ask_index(mesh->eroded->index, finder)) {
        end_shortest_search(finder);
        return;
    }
    if (mesh->is_weighted) {
        begin_weighted_search(finder, WITS_PATH_STAGE_WEIGHTED, (wits_shortcuts){0});
        return;
    }
    finder->stage = WITS_PATH_STAGE_SHORTEST;
    wits_polyanya_begin(&finder->search, mesh, start, path->end, false, INFINITY);
}

static bool take_exact_path(wits_path_finder* finder) {
    const wits_polyanya* search = &finder->search;
    if (search->is_out_of_memory || search->best_root < 0) {
        return !search->is_out_of_memory;
    }
    finder->best.cost = search->best_length * finder->mesh->min_unit_cost;
    return wits_list_waypoints(search, &finder->waypoints) && take_corners_from_waypoints(finder);
}

static bool take_weighted_path(wits_path_finder* finder) {
    wits_corridor_search* search = &finder->corridor;
    double cost = INFINITY;
    if (search->is_out_of_memory ||
        (search->best_label >= 0 && !wits_corridor_pull_taut(search, &finder->waypoints, &cost))) {
        return false;
    }
    bool is_better = cost < finder->best.cost;
    finder->best.cost = fmin(cost, finder->best.cost);
    return !is_better || take_corners_from_waypoints(finder);
}

static void end_stage(wits_path_finder* finder) {
    wits_path_stage stage = finder->stage;
    if (!(stage < WITS_PATH_STAGE_WEIGHTED ? take_exact_path(finder) : take_weighted_path(finder)) ||
        !finder->best.corners) {
        finder->stage = WITS_PATH_STAGE_FAILED;
    } else if (stage == WITS_PATH_STAGE_SHORTEST) {
        end_shortest_search(finder);
    } else {
        measure_path(finder);
        finder->stage = WITS_PATH_STAGE_FOUND;
        if (stage == WITS_PATH_STAGE_WEIGHTED) {
            try_shortcuts(finder);
        }
    }
}

static int64_t work_so_far(const wits_path_finder* finder) {
    return finder->work + finder->search.work + finder->corridor.work;
}

// False if the work runs out first.
static bool run_path_stage(wits_path_finder* finder, int64_t work) {
    return finder->stage < WITS_PATH_STAGE_WEIGHTED
               ? wits_polyanya_run(&finder->search, finder->search.work + work)
               : wits_corridor_run(&finder->corridor, finder->corridor.work + work);
}

void wits_mesh_path_continue_until(wits_path_finder* finder, int64_t work) {
    while (finder->stage < WITS_PATH_STAGE_FOUND && run_path_stage(finder, work - work_so_far(finder))) {
        end_stage(finder);
    }
    finder->best.work = work_so_far(finder) < INT_MAX ? (int)work_so_far(finder) : INT_MAX;
}

void wits_mesh_path_continue(wits_path_finder* finder, int64_t work) {
    wits_mesh_path_continue_until(finder, work_so_far(finder) + work);
}

static wits_status finish_path(wits_path_finder* finder, int64_t most_work, wits_mesh_path* path) {
    wits_mesh_path_continue_until(finder, most_work);
    *path = finder->best;
    path->status = finder->stage < WITS_PATH_STAGE_FOUND ? WITS_PATH_PENDING : path->status;
    return finder->stage == WITS_PATH_STAGE_FAILED ? WITS_NO_MEMORY : WITS_OK;
}

wits_status wits_find_mesh_path(wits_path_finder* finder, const wits_mesh* mesh, wits_location start,
                                wits_location goal, int64_t most_work, wits_mesh_path* path) {
    wits_mesh_path_begin(finder, mesh, start, goal);
    return finish_path(finder, most_work, path);
}

wits_status wits_find_mesh_path_from_multi_start(wits_path_finder* finder, const wits_multi_start* multi_start,
                                                 int start, int64_t most_work, wits_mesh_path* path) {
    if (!wits_multi_start_list_waypoints(multi_start, start, &finder->waypoints)) {
        return WITS_NO_MEMORY;
    }
    clear_path(finder, multi_start->search.mesh, finder->waypoints.items[0].at,
               finder->waypoints.items[finder->waypoints.count - 1].at);
    finder->work += finder->waypoints.count / 4;
    if (!take_corners_from_waypoints(finder)) {
        return WITS_NO_MEMORY;
    }
    end_shortest_search(finder);
    return finish_path(finder, most_work, path);
}
