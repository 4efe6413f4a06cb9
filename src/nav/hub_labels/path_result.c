// Unpacks an index route into corners, and checks it against the fixtures.
//
// Fixtures only remove floor, so the shortest path without them is still the shortest if it is still clear.
#include "nav/hub_labels/path_result.h"

#include "nav/query/locate.h"
#include "nav/query/raycast.h"

enum {
    // A query takes about as long as a search takes to expand this many polygons.
    QUERY_WORK = 12
};

static bool is_at_vertex(const wits_mesh* mesh, wits_location location) {
    wits_polygon shape = mesh->polygons.items[location.polygon];
    bool is_at = false;
    for (int i = 0; i < shape.edge_count; i++) {
        is_at |= wits_same_point(mesh->edges.items[shape.first_edge + i].start, location.point);
    }
    return is_at;
}

// Maps a location to the index's own mesh. Two floors may touch at a vertex, where the point alone does not say which
// is meant.
static bool move_to_base(const wits_index* index, const wits_mesh* mesh, wits_location* location) {
    if (location->polygon < mesh->base_count) {
        return true;
    }
    bool may_be_pinch = is_at_vertex(mesh, *location);
    location->polygon = wits_polygon_on_layer(index->mesh, location->layer, location->point);
    return !may_be_pinch && location->polygon != WITS_NO_POLYGON;
}

static bool add_path_to_hub(const wits_index* index, wits_path_finder* finder, int node) {
    for (; node != WITS_NO_NODE; node = index->nodes.items[node].parent) {
        const wits_index_corner* corner = &index->corners.items[index->nodes.items[node].corner];
        if (!WITS_PUSH(&finder->allocator, finder->corners, (wits_corner){corner->point, 0, corner->layer, NULL})) {
            return false;
        }
    }
    return true;
}

static void reverse_corners(wits_corner* first, wits_corner* last) {
    for (; first < last; first++, last--) {
        wits_corner corner = *first;
        *first = *last;
        *last = corner;
    }
}

// Drops the corners where the path goes straight on, and returns how many are left. On stairs, a path can double back
// along its own line.
static int keep_turns(wits_vec2 start, wits_corner* corners, int count) {
    int kept = 0;
    for (int i = 0; i < count - 1; i++) {
        wits_offset in = wits_offset_to(start, corners[i].point);
        wits_offset out = wits_offset_to(corners[i].point, corners[i + 1].point);
        double side = wits_side(start, corners[i].point, corners[i + 1].point);
        if (side != 0 || wits_offset_dot(in, out) < 0) {
            start = corners[i].point;
            corners[kept] = corners[i];
            corners[kept++].turn = (side > 0) - (side < 0);
        }
    }
    corners[kept] = corners[count - 1];
    return kept + 1;
}

static bool list_route_corners(const wits_index* index, wits_path_finder* finder, wits_index_route route) {
    finder->corners.count = 0;
    if (!add_path_to_hub(index, finder, route.start_node)) {
        return false;
    }
    int hub = --finder->corners.count; // The other half ends with the hub too.
    wits_location end = finder->best.end;
    if (!add_path_to_hub(index, finder, route.goal_node) ||
        !WITS_PUSH(&finder->allocator, finder->corners, (wits_corner){end.point, 0, end.layer, NULL})) {
        return false;
    }
    reverse_corners(&finder->corners.items[hub], &finder->corners.items[finder->corners.count - 2]);
    finder->corners.count = keep_turns(finder->start.point, finder->corners.items, finder->corners.count);
    return true;
}

static bool line_touches_box(wits_segment line, wits_lattice_box box) {
    wits_lattice_point left = {line.to.z > line.from.z ? box.low.x : box.high.x,
                               line.to.x > line.from.x ? box.high.z : box.low.z};
    wits_lattice_point right = {box.low.x + box.high.x - left.x, box.low.z + box.high.z - left.z};
    return wits_lattice_boxes_touch(wits_lattice_box_of(line.from, line.to), box) &&
           wits_lattice_side(line.from, line.to, left) >= 0 && wits_lattice_side(line.from, line.to, right) <= 0;
}

static bool is_near_fixtures(const wits_mesh* mesh, wits_vec2 from, wits_vec2 to) {
    const wits_buckets* tiles = &mesh->eroded->tiles;
    wits_segment line = {wits_to_lattice(from, mesh->step), wits_to_lattice(to, mesh->step)};
    wits_lattice_box squares =
        wits_buckets_squares(tiles, wits_lattice_box_grow(wits_lattice_box_of(line.from, line.to), 1));
    WITS_EACH_SQUARE (square, squares) {
        const wits_overlays* overlays = &mesh->tiles[wits_buckets_number(tiles, square)].overlays;
        for (int i = 0; i < overlays->count; i++) {
            if (line_touches_box(line, wits_lattice_box_grow(overlays->items[i].cut_box, 1))) {
                return true;
            }
        }
    }
    return false;
}

// Walks the corners, as far as the last line that is near fixtures.
static bool is_route_clear(wits_path_finder* finder) {
    const wits_mesh* mesh = finder->mesh;
    const wits_corner* corners = finder->corners.items;
    int count = finder->corners.count;
    // Rounding may have bent the wall that an end in an overlay stands against.
    int least = finder->best.end.polygon >= mesh->base_count ? count : finder->start.polygon >= mesh->base_count;
    while (
        count > (mesh->terrain ? 0 : least) &&
        !is_near_fixtures(mesh, count > 1 ? corners[count - 2].point : finder->start.point, corners[count - 1].point)) {
        count--;
    }
    wits_location here = finder->start;
    for (int i = 0; i < count; i++) {
        wits_trace trace = wits_mesh_trace(mesh, here, corners[i].point);
        finder->work += trace.polygon_count;
        if (!wits_trace_reaches(mesh, trace, (wits_location){WITS_NO_POLYGON, corners[i].point, corners[i].layer})) {
            return false;
        }
        here = wits_location_in(mesh, trace.polygon, corners[i].point);
    }
    return true;
}

bool wits_index_answer(const wits_index* index, wits_path_finder* finder) {
    const wits_mesh* mesh = finder->mesh;
    wits_location start = finder->start;
    wits_location goal = finder->best.end;
    bool has_fixtures =
        mesh->overlay_count > 0 || mesh->base_count == 0; // Either way, its numbers are not the index's.
    finder->work += QUERY_WORK;
    if (has_fixtures && (!move_to_base(index, mesh, &start) || !move_to_base(index, mesh, &goal) ||
                         wits_mesh_sees(index->mesh, start, goal))) {
        return false;
    }
    wits_index_route route;
    if (!wits_index_find(index, start, goal, &route) || !list_route_corners(index, finder, route) ||
        (has_fixtures && !is_route_clear(finder))) {
        return false;
    }
    finder->best.corners = finder->corners.items;
    finder->best.corner_count = finder->corners.count;
    return true;
}
