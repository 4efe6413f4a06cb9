// Floods each island from its landmarks. Each landmark is the vertex that is farthest from those before it.
#include "nav/path/landmarks.h"

#include "nav/level/level.h"
#include "nav/path/polyanya.h"
#include "nav/polygon.h"
#include "nav/vertex_fan.h"

#define NUDGE 0.001 // Of the way from a point to its polygon's middle.

enum {
    LEAST_POLYGONS = 128, // Of an island. A search of a smaller one is quick anyway.
    MOST_POLYGONS = 200000,
    MOST_WORK_FOR_A_POLYGON = 12, // A flood takes more on open ground, where the straight line is as good a bound.
    MOST_UNITS = 32000,
    ROUNDING_UNITS = 2,
};

typedef struct surveyed_island {
    wits_location next; // Where the next flood starts.
    float farthest;     // How far that is from its landmarks so far.
    int polygon_count;
} surveyed_island;

typedef struct surveyor {
    wits_mesh* mesh;
    wits_polyanya search;
    surveyed_island* islands; // By part.
    // By row.
    wits_location* vertices;
    float* distances; // From the present landmark of its island.
    float* nearest;   // From any so far.
} surveyor;

static void note_distances(void* context, int polygon, const wits_search_node* node) {
    surveyor* self = context;
    const wits_mesh* mesh = self->mesh;
    const wits_root* root = &self->search.roots.items[node->root];
    wits_polygon shape = mesh->polygons.items[polygon];
    for (int edge = shape.first_edge; edge < shape.first_edge + shape.edge_count; edge++) {
        wits_vec2 point = mesh->edges.items[edge].start;
        if (wits_search_node_sees(node, root->point, point)) {
            float* distance = &self->distances[mesh->edge_rows.items[edge]];
            *distance = wits_minf(*distance, (float)wits_length_by(root, point));
        }
    }
}

static bool number_vertices(surveyor* self) {
    wits_mesh* mesh = self->mesh;
    int count = 1;
    for (int polygon = 0; polygon < mesh->base_count; polygon++) {
        wits_polygon shape = mesh->polygons.items[polygon];
        bool is_wanted = self->islands[wits_polygon_island(mesh, polygon)].polygon_count >= LEAST_POLYGONS;
        for (int edge = shape.first_edge; is_wanted && edge < shape.first_edge + shape.edge_count; edge++) {
            if (mesh->edge_rows.items[edge]) {
                continue;
            }
            for (wits_fan fan = wits_fan_at(mesh, polygon, edge); fan.polygon != WITS_NO_POLYGON;
                 wits_fan_turn(mesh, &fan)) {
                mesh->edge_rows.items[fan.edge] = count;
            }
            self->vertices[count++] = wits_location_in(mesh, polygon, mesh->edges.items[edge].start);
        }
    }
    const wits_allocator* allocator = self->search.allocator;
    return wits_span_alloc(&mesh->row_spans, allocator, count, &(wits_span){0}) &&
           WITS_RESERVE_EXACTLY(allocator, mesh->landmark_rows, count);
}

// False if that would take too long.
static bool flood_islands(surveyor* self) {
    const wits_mesh* mesh = self->mesh;
    for (int row = 0; row < mesh->row_spans.end; row++) {
        self->distances[row] = INFINITY;
    }
    int64_t last_work = self->search.work + (int64_t)MOST_WORK_FOR_A_POLYGON * mesh->base_count;
    bool is_done = true;
    for (int part = 0; is_done && part < mesh->part_spans.end; part++) {
        if (self->islands[part].polygon_count >= LEAST_POLYGONS) {
            wits_polyanya_begin_flood(&self->search, mesh, self->islands[part].next, false, INFINITY);
            is_done = wits_polyanya_run(&self->search, last_work) && !self->search.is_out_of_memory;
        }
    }
    return is_done;
}

// Returns the longest distance from any landmark so far.
static float choose_next_landmarks(surveyor* self, bool is_afresh) {
    const wits_mesh* mesh = self->mesh;
    float longest = 0;
    for (int row = 1; row < mesh->row_spans.end; row++) {
        self->nearest[row] = is_afresh ? self->distances[row] : wits_minf(self->nearest[row], self->distances[row]);
        longest = wits_maxf(longest, self->nearest[row]);
    }
    for (int part = 0; part < mesh->part_spans.end; part++) {
        self->islands[part].farthest = 0;
    }
    for (int row = 1; row < mesh->row_spans.end; row++) {
        surveyed_island* island = &self->islands[wits_location_island(mesh, self->vertices[row])];
        if (self->nearest[row] > island->farthest) {
            island->farthest = self->nearest[row];
            island->next = self->vertices[row];
        }
    }
    return longest;
}

// The first flood starts anywhere. It only finds the first landmark, and how long a distance can be.
static bool survey(surveyor* self) {
    wits_mesh* mesh = self->mesh;
    if (!flood_islands(self)) {
        return false;
    }
    mesh->landmark_unit = 2 * choose_next_landmarks(self, true) / MOST_UNITS;
    for (int i = 0; i < WITS_LANDMARKS; i++) {
        if (!isnormal(mesh->landmark_unit) || !flood_islands(self)) {
            return false;
        }
        for (int row = 1; row < mesh->row_spans.end; row++) {
            mesh->landmark_rows.items[row].units[i] =
                (int16_t)wits_minf(self->distances[row] / mesh->landmark_unit, INT16_MAX);
        }
        choose_next_landmarks(self, i == 0);
    }
    return true;
}

static bool begin_survey(surveyor* self) {
    wits_mesh* mesh = self->mesh;
    const wits_allocator* allocator = self->search.allocator;
    self->islands = WITS_NEW(allocator, surveyed_island, mesh->part_spans.end);
    self->vertices = WITS_NEW(allocator, wits_location, mesh->edge_spans.end + 1);
    if (!self->islands || !self->vertices || !WITS_RESERVE_EXACTLY(allocator, mesh->edge_rows, mesh->edges.capacity)) {
        return false;
    }
    for (int polygon = 0; polygon < mesh->base_count; polygon++) {
        surveyed_island* island = &self->islands[wits_polygon_island(mesh, polygon)];
        island->polygon_count++;
        island->next =
            wits_location_in(mesh, polygon, mesh->edges.items[mesh->polygons.items[polygon].first_edge].start);
    }
    return number_vertices(self) && WITS_RESIZE(allocator, self->distances, mesh->row_spans.end) &&
           WITS_RESIZE(allocator, self->nearest, mesh->row_spans.end);
}

bool wits_place_landmarks(wits_mesh* mesh) {
    if (mesh->terrain || mesh->base_count < LEAST_POLYGONS || mesh->base_count > MOST_POLYGONS) {
        return true;
    }
    const wits_allocator* allocator = &mesh->eroded->level->allocator;
    surveyor self = {mesh, {allocator, .visitor = {note_distances, NULL, &self}}, NULL, NULL, NULL, NULL};
    bool has_room = begin_survey(&self);
    if (has_room && !survey(&self)) {
        mesh->landmark_unit = 0;
        has_room = !self.search.is_out_of_memory;
    }
    wits_polyanya_release(&self.search);
    void* blocks[] = {self.islands, self.vertices, self.distances, self.nearest};
    for (int i = 0; i < WITS_COUNT_OF(blocks); i++) {
        wits_release(allocator, blocks[i]);
    }
    return has_room;
}

// A point is in plain sight of each vertex of its polygon.
static wits_landmark_bounds bounds_in(const wits_mesh* mesh, int polygon, wits_vec2 point) {
    wits_landmark_bounds bounds;
    for (int i = 0; i < WITS_LANDMARKS; i++) {
        bounds.low.units[i] = 0;
        bounds.high.units[i] = INT16_MAX;
    }
    wits_polygon shape = polygon == WITS_NO_POLYGON ? (wits_polygon){0} : mesh->polygons.items[polygon];
    for (int edge = shape.first_edge; edge < shape.first_edge + shape.edge_count; edge++) {
        const wits_landmark_row* row = &mesh->landmark_rows.items[mesh->edge_rows.items[edge]];
        float distance = wits_distance(mesh->edges.items[edge].start, point) / mesh->landmark_unit;
        int16_t slack = (int16_t)wits_minf(distance + ROUNDING_UNITS, MOST_UNITS);
        for (int i = 0; i < WITS_LANDMARKS; i++) {
            int16_t low = (int16_t)(row->units[i] - slack);
            int16_t high = (int16_t)((row->units[i] < INT16_MAX - slack ? row->units[i] : INT16_MAX - slack) + slack);
            bounds.low.units[i] = (int16_t)(low > bounds.low.units[i] ? low : bounds.low.units[i]);
            bounds.high.units[i] = (int16_t)(high < bounds.high.units[i] ? high : bounds.high.units[i]);
        }
    }
    return bounds;
}

static int base_polygon_holding(const wits_mesh* mesh, int tile, wits_vec2 point) {
    const wits_patch* base = wits_base_patch(mesh, tile);
    wits_bucket bucket =
        wits_buckets_at(&base->buckets, wits_buckets_square(&base->buckets, wits_to_lattice(point, mesh->step)));
    for (int i = 0; i < bucket.count; i++) {
        if (wits_polygon_holds(mesh, base->polygons.first + bucket.items[i], point)) {
            return base->polygons.first + bucket.items[i];
        }
    }
    return WITS_NO_POLYGON;
}

// Two floors may touch at a vertex, so a point in an overlay is looked up from a little way into its polygon.
wits_landmark_bounds wits_landmark_bounds_at(const wits_mesh* mesh, wits_location location) {
    int polygon = mesh->landmark_unit > 0 ? location.polygon : WITS_NO_POLYGON;
    if (polygon >= mesh->base_count) {
        wits_vec2 inside = wits_point_along(location.point, wits_polygon_middle(mesh, polygon), NUDGE);
        polygon = base_polygon_holding(mesh, wits_tile_at(mesh->eroded, wits_to_lattice(inside, mesh->step)), inside);
        bool is_sure = polygon != WITS_NO_POLYGON && !wits_same_point(inside, location.point) &&
                       wits_polygon_holds(mesh, polygon, location.point);
        polygon = is_sure ? polygon : WITS_NO_POLYGON;
    }
    return bounds_in(mesh, polygon, location.point);
}

wits_landmark_bounds wits_landmark_bounds_in(const wits_mesh* mesh, int tile, wits_vec2 point) {
    return bounds_in(mesh, base_polygon_holding(mesh, tile, point), point);
}
