// Floods the mesh, lists the grid's points in each polygon that the flood enters, and keeps their shortest distances.
#include "nav/reach/reach.h"

#include "base/error.h"
#include "nav/path/path_finder.h"
#include "nav/polygon.h"
#include "nav/query/locate.h"

// A point on an edge belongs to only one of its two polygons, by the top-left rule of rasterizers.
static bool owns_point(const wits_mesh* mesh, int polygon, wits_vec2 point) {
    const wits_edge* edges = &mesh->edges.items[mesh->polygons.items[polygon].first_edge];
    int count = mesh->polygons.items[polygon].edge_count;
    bool owns = true;
    for (int from = count - 1, to = 0; owns && to < count; from = to++) {
        wits_vec2 start = edges[from].start;
        wits_vec2 end = edges[to].start;
        double side = wits_side(start, end, point);
        owns = side > 0 || (side == 0 && (end.z < start.z || (end.z == start.z && end.x > start.x)));
    }
    return owns;
}

static wits_status add_grid_point(wits_reach_search* self, int polygon, wits_vec2 point) {
    const wits_mesh* mesh = self->search.mesh;
    if (!owns_point(mesh, polygon, point)) {
        return WITS_OK;
    }
    if (self->points.count == WITS_MAX_REACH_POINTS) {
        return WITS_TOO_LARGE;
    }
    wits_vec3 position = wits_location_position(mesh, wits_location_in(mesh, polygon, point));
    return WITS_PUSH(self->search.allocator, self->points, position) &&
                   WITS_PUSH(self->search.allocator, self->distances, INFINITY)
               ? WITS_OK
               : WITS_NO_MEMORY;
}

// The box round the parts of a polygon's box that are near a source. It is empty if there are none.
static void bound_grid_points(const wits_reach_search* self, int polygon, wits_offset* low, wits_offset* high) {
    double step = self->search.mesh->step;
    wits_lattice_box box = wits_polygon_box(self->search.mesh, polygon);
    *low = (wits_offset){box.high.x * step, box.high.z * step};
    *high = (wits_offset){box.low.x * step, box.low.z * step};
    for (int i = 0; i < self->sources.count; i++) {
        wits_vec2 source = self->sources.items[i];
        wits_offset from = {fmax(box.low.x * step, source.x - self->within),
                            fmax(box.low.z * step, source.z - self->within)};
        wits_offset to = {fmin(box.high.x * step, source.x + self->within),
                          fmin(box.high.z * step, source.z + self->within)};
        if (from.x <= to.x && from.z <= to.z) {
            *low = (wits_offset){fmin(low->x, from.x), fmin(low->z, from.z)};
            *high = (wits_offset){fmax(high->x, to.x), fmax(high->z, to.z)};
        }
    }
}

static wits_status list_grid_points(wits_reach_search* self, int polygon) {
    wits_offset low;
    wits_offset high;
    bound_grid_points(self, polygon, &low, &high);
    wits_offset first = {ceil(low.x / self->spacing - 0.5), ceil(low.z / self->spacing - 0.5)};
    double columns = fmax(floor(high.x / self->spacing + 0.5) - first.x, 0);
    double rows = fmax(floor(high.z / self->spacing + 0.5) - first.z, 0);
    if (columns * rows > 4.0 * WITS_MAX_REACH_POINTS) {
        return WITS_TOO_LARGE;
    }
    wits_status status = WITS_OK;
    for (int i = 0; !status && i < (int)(columns * rows); i++) {
        int row = i / (int)columns;
        status = add_grid_point(self, polygon,
                                wits_round_point((first.x + i % (int)columns + 0.5) * self->spacing,
                                                 (first.z + row + 0.5) * self->spacing));
    }
    return status;
}

static wits_span points_of(wits_reach_search* self, int polygon) {
    int* place = &self->places.items[polygon];
    if (*place < self->polygons.count && self->polygons.items[*place].polygon == polygon) {
        return self->polygons.items[*place].points;
    }
    int first = self->points.count;
    self->status = self->status ? self->status : list_grid_points(self, polygon);
    wits_reached_polygon reached = {polygon, {first, self->points.count - first}};
    *place = self->polygons.count;
    if (!self->status && !WITS_PUSH(self->search.allocator, self->polygons, reached)) {
        self->status = WITS_NO_MEMORY;
    }
    return self->status ? (wits_span){0} : reached.points;
}

static void measure_points(void* context, int polygon, const wits_search_node* node) {
    wits_reach_search* self = context;
    const wits_root* root = &self->search.roots.items[node->root];
    wits_span points = points_of(self, polygon);
    for (int i = points.first; i < wits_span_end(points); i++) {
        wits_vec2 point = wits_ground(self->points.items[i]);
        if (wits_search_node_sees(node, root->point, point)) {
            self->distances.items[i] = wits_minf(self->distances.items[i], (float)wits_length_by(root, point));
        }
    }
}

static bool is_first_source_near(const wits_reach_search* self, int source, wits_vec2 point) {
    bool is_first = wits_exact_distance(self->sources.items[source], point) <= self->within;
    for (int i = 0; is_first && i < source; i++) {
        is_first = wits_exact_distance(self->sources.items[i], point) > self->within;
    }
    return is_first;
}

// The start, and the far end of each link that is shorter than the straight line and begins near another source.
static bool list_sources(wits_reach_search* self, const wits_mesh* mesh, wits_vec2 start) {
    self->sources.count = 0;
    bool has_room = WITS_PUSH(self->search.allocator, self->sources, start);
    for (int source = 0; has_room && source < self->sources.count; source++) {
        for (int i = mesh->jump_count; has_room && i < mesh->links.count; i++) {
            const wits_link* link = &mesh->links.items[i];
            if (link->distance < link->length && is_first_source_near(self, source, link->ends[0].point)) {
                has_room = WITS_PUSH(self->search.allocator, self->sources, link->ends[1].point);
            }
        }
    }
    return has_room;
}

static wits_status flood_reach(wits_reach_search* self, const wits_mesh* mesh, wits_location start, float within) {
    self->within = within;
    if (!WITS_RESERVE(self->search.allocator, self->places, mesh->polygon_spans.end) ||
        !list_sources(self, mesh, start.point)) {
        return WITS_NO_MEMORY;
    }
    self->status = WITS_OK;
    self->search.visitor = (wits_search_visitor){measure_points, NULL, self};
    wits_polyanya_begin_flood(&self->search, mesh, start, true, within);
    wits_polyanya_run(&self->search, INT64_MAX);
    return self->search.is_out_of_memory ? WITS_NO_MEMORY : self->status;
}

static void keep_points_within(wits_reach_search* self, float within) {
    int kept = 0;
    for (int i = 0; i < self->points.count; i++) {
        self->points.items[kept] = self->points.items[i];
        self->distances.items[kept] = self->distances.items[i];
        kept += self->distances.items[i] <= within && self->distances.items[i] < INFINITY;
    }
    self->result = (wits_reach){kept, self->points.items, self->distances.items};
}

const wits_reach* wits_find_reach(wits_path_finder* finder, const wits_mesh* mesh, wits_vec3 from, float within,
                                  float spacing, wits_error* error) {
    if (!finder || !mesh || !(within >= 0) || !(spacing >= mesh->step && isfinite(spacing))) {
        wits_fail(error, WITS_INVALID,
                  "finding a reach needs a finder, a mesh, a distance of 0 or more, and a finite spacing above 0");
        return NULL;
    }
    wits_reach_search* self = &finder->reach;
    self->polygons.count = self->points.count = self->distances.count = 0;
    self->spacing = spacing;
    wits_location start;
    wits_status status = wits_mesh_locate(mesh, from, mesh->reach, WITS_ANY_ISLAND, &start)
                             ? flood_reach(self, mesh, start, within)
                             : WITS_OK;
    if (status == WITS_TOO_LARGE) {
        wits_fail(error, status, "a reach has at most %d points; use a wider spacing than %g", WITS_MAX_REACH_POINTS,
                  (double)spacing);
    } else if (status) {
        wits_fail_memory(error);
    } else {
        keep_points_within(self, within);
    }
    return status ? NULL : &self->result;
}

void wits_reach_search_release(wits_reach_search* reach) {
    void* blocks[] = {reach->sources.items, reach->polygons.items, reach->places.items, reach->points.items,
                      reach->distances.items};
    for (int i = 0; i < WITS_COUNT_OF(blocks); i++) {
        wits_release(reach->search.allocator, blocks[i]);
    }
    wits_polyanya_release(&reach->search);
}
