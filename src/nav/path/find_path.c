// First the shortest way on foot, which is quick to find. The slower search that weighs areas and links runs only if it
// could do better, and then has that way to beat.
#include "nav/path/path_finder.h"

#include "nav/links.h"
#include "nav/query/locate.h"
#include "nav/query/raycast.h"

#include <limits.h>

// A border that meets a wall bends it by a hair, so even a stop that is all but in line may be needed.
static bool is_worth_a_corner(const wits_mesh* mesh, const wits_stop* stop, const wits_corner* next, double side) {
    double straying = stop->border < 0 ? 0 : 4 * mesh->step * wits_exact_distance(stop[-1].at.point, next->point);
    wits_offset in = wits_offset_to(stop[-1].at.point, stop->at.point);
    return fabs(side) > straying || wits_offset_dot(in, wits_offset_to(stop->at.point, next->point)) < 0 ||
           (side != 0 &&
            !wits_mesh_sees(mesh, stop[-1].at, (wits_location){WITS_NO_POLYGON, next->point, next->layer}));
}

// Leaves out the stops where the way goes straight on.
static bool take_corners_from_stops(wits_path_finder* finder) {
    const wits_stop* stops = finder->stops.items;
    int most = finder->stops.count - 1;
    if (!WITS_RESERVE(&finder->allocator, finder->corners, most)) {
        return false;
    }
    wits_corner* first = &finder->corners.items[most - 1];
    *first = (wits_corner){stops[most].at.point, 0, stops[most].at.layer, NULL};
    for (const wits_stop* stop = &stops[most - 1]; stop > stops; stop--) {
        bool is_at_link = stop->link || stop[-1].link;
        double side = is_at_link ? 0 : wits_side(stop[-1].at.point, stop->at.point, first->point);
        if (is_at_link || is_worth_a_corner(finder->mesh, stop, first, side)) {
            *--first = (wits_corner){stop->at.point, (side > 0) - (side < 0), stop->at.layer, stop->link};
        }
    }
    finder->way.corners = first;
    finder->way.corner_count = (int)(finder->corners.items + most - first);
    return true;
}

static void measure_way(wits_path_finder* finder) {
    wits_way* way = &finder->way;
    way->length = 0;
    for (int i = 0; i < way->corner_count; i++) {
        way->length +=
            wits_exact_distance(i > 0 ? way->corners[i - 1].point : finder->start.point, way->corners[i].point);
    }
}

static double cost_on_foot(const wits_path_finder* finder) {
    const wits_mesh* mesh = finder->mesh;
    const wits_way* way = &finder->way;
    if (!mesh->is_weighted) {
        return way->length * mesh->polygons.items[finder->start.polygon].rate;
    }
    double cost = 0;
    wits_location here = finder->start;
    for (const wits_corner* corner = way->corners; corner < way->corners + way->corner_count && cost < INFINITY;
         corner++) {
        cost +=
            wits_mesh_cost_between(mesh, here, (wits_location){WITS_NO_POLYGON, corner->point, corner->layer}, &here);
    }
    return cost;
}

static bool could_be_cheaper(const wits_path_finder* finder) {
    const wits_mesh* mesh = finder->mesh;
    const wits_way* way = &finder->way;
    if (mesh->is_weighted && way->cost > (1 + 1e-6) * mesh->least_rate * way->length) {
        return true;
    }
    for (int i = 0; i < mesh->links.count; i++) {
        const wits_link* link = &mesh->links.items[i];
        double walk = wits_exact_distance(finder->start.point, link->ends[0].point) +
                      wits_exact_distance(link->ends[1].point, way->end.point);
        if (wits_link_is_open(link) && link->cost + mesh->least_rate * walk < way->cost) {
            return true;
        }
    }
    return false;
}

static void begin_weighing(wits_path_finder* finder) {
    finder->stage = WITS_WAY_WEIGHING;
    wits_polyanya_begin(&finder->search, finder->mesh, finder->start, finder->way.end, true,
                        (1 - 1e-9) * finder->way.cost);
}

// The way has the corners of the shortest walk.
static void end_walking(wits_path_finder* finder) {
    measure_way(finder);
    finder->way.cost = cost_on_foot(finder);
    finder->stage = WITS_WAY_FOUND;
    if (could_be_cheaper(finder)) {
        begin_weighing(finder);
    }
}

static void go_straight_to(wits_path_finder* finder, wits_location end) {
    finder->corners.items[0] = (wits_corner){end.point, 0, end.layer, NULL};
    finder->way.corners = finder->corners.items;
    finder->way.corner_count = 1;
}

static void clear_way(wits_path_finder* finder, const wits_mesh* mesh, wits_location start, wits_location goal) {
    finder->way = (wits_way){.status = WITS_PATH_COMPLETE, .end = goal, .cost = INFINITY};
    finder->mesh = mesh;
    finder->start = start;
    finder->search.work = 1;
}

void wits_way_begin(wits_path_finder* finder, const wits_mesh* mesh, wits_location start, wits_location goal) {
    wits_way* way = &finder->way;
    clear_way(finder, mesh, start, goal);
    if (!WITS_RESERVE(&finder->allocator, finder->corners, 1)) {
        finder->stage = WITS_WAY_FAILED;
        return;
    }
    int island = wits_location_island(mesh, start);
    if (!wits_island_leads_to(mesh, island, wits_location_island(mesh, goal))) {
        way->status = WITS_PATH_PARTIAL;
        wits_mesh_locate(mesh, wits_location_position(mesh, goal), INFINITY, island, &way->end);
    }
    if (wits_location_island(mesh, way->end) != island) {
        begin_weighing(finder);
        return;
    }
    wits_trace straight = wits_mesh_trace(mesh, start, way->end.point);
    finder->search.work = straight.polygon_count;
    if (wits_trace_reaches(mesh, straight, way->end)) {
        go_straight_to(finder, way->end);
        end_walking(finder);
        return;
    }
    if (mesh->plan->index && mesh->plan->ask_index(mesh->plan->index, finder)) {
        end_walking(finder);
        return;
    }
    finder->stage = WITS_WAY_WALKING;
    wits_polyanya_begin(&finder->search, mesh, start, way->end, false, INFINITY);
}

static void end_stage(wits_path_finder* finder) {
    const wits_polyanya* search = &finder->search;
    bool is_better = search->best_root >= 0;
    if (search->is_out_of_memory || (is_better ? !wits_list_stops(search, &finder->stops) : !finder->way.corners)) {
        finder->stage = WITS_WAY_FAILED;
        return;
    }
    if (is_better && search->is_weighing) {
        finder->way.cost = wits_ease_stops(finder->mesh, &finder->stops);
    }
    if (is_better && !take_corners_from_stops(finder)) {
        finder->stage = WITS_WAY_FAILED;
    } else if (search->is_weighing) {
        measure_way(finder);
        finder->stage = WITS_WAY_FOUND;
    } else {
        end_walking(finder);
    }
}

void wits_way_go_on(wits_path_finder* finder, int64_t work) {
    int64_t last_work = finder->search.work + work;
    while (finder->stage < WITS_WAY_FOUND && wits_polyanya_run(&finder->search, last_work)) {
        end_stage(finder);
    }
    finder->way.work = finder->search.work < INT_MAX ? (int)finder->search.work : INT_MAX;
}

static wits_status finish_way(wits_path_finder* finder, wits_way* way) {
    wits_way_go_on(finder, INT64_MAX / 2);
    *way = finder->way;
    return finder->stage == WITS_WAY_FOUND ? WITS_OK : WITS_NO_MEMORY;
}

wits_status wits_find_way(wits_path_finder* finder, const wits_mesh* mesh, wits_location start, wits_location goal,
                          wits_way* way) {
    wits_way_begin(finder, mesh, start, goal);
    return finish_way(finder, way);
}

wits_status wits_find_way_by_rally(wits_path_finder* finder, const wits_multi_start* rally, int start, wits_way* way) {
    if (!wits_rally_list_stops(rally, start, &finder->stops)) {
        return WITS_NO_MEMORY;
    }
    clear_way(finder, rally->search.mesh, finder->stops.items[0].at, finder->stops.items[finder->stops.count - 1].at);
    finder->search.work += finder->stops.count / 4;
    if (!take_corners_from_stops(finder)) {
        return WITS_NO_MEMORY;
    }
    end_walking(finder);
    return finish_way(finder, way);
}
