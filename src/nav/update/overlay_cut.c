// The outline of the hidden polygons is built like any floor. No fixture comes near its rim, the edges that it shares
// with other polygons of the tile. So those come out unchanged, and the rest of the tile stays as it is.
#include "nav/update/overlay_cut.h"

#include "geom/erode.h"
#include "nav/build/tile_store.h"
#include "nav/level/level.h"
#include "nav/path/landmarks.h"
#include "nav/polygon.h"
#include "nav/portals.h"

enum {
    SNAPPING_STEPS = 2 // Rounding moves a fixture's edge and a wall by under a step each.
};

typedef struct set_cutter {
    wits_level* level;
    wits_mesh* mesh;
    int tile;
    wits_overlay* overlay;
    int rim_count;
    bool reaches_border; // One of its fixtures does.
} set_cutter;

wits_lattice_box wits_reach_of_change(const wits_mesh* mesh, wits_lattice_box box) {
    return wits_lattice_box_grow(box, wits_erosion_margin(mesh->eroded->radius_steps) + SNAPPING_STEPS);
}

wits_lattice_box wits_reach_of_shape(const wits_mesh* mesh, int slot) {
    const wits_fixture* fixture = &mesh->eroded->level->fixtures.by_slot.items[slot];
    return fixture->kind == WITS_FIXTURE_AREA ? wits_lattice_box_grow(fixture->box, SNAPPING_STEPS)
                                              : wits_reach_of_change(mesh, fixture->box);
}

bool wits_visit_base_polygons(const wits_mesh* mesh, int tile, wits_lattice_box box,
                              bool (*visit)(void* context, int polygon), void* context) {
    const wits_patch* base = wits_base_patch(mesh, tile);
    if (base->polygons.count == 0 || !wits_lattice_boxes_touch(box, base->box)) {
        return true;
    }
    wits_lattice_box squares = wits_buckets_squares(&base->buckets, box);
    WITS_EACH_SQUARE (square, squares) {
        wits_bucket bucket = wits_buckets_at(&base->buckets, square);
        for (int i = 0; i < bucket.count; i++) {
            int polygon = base->polygons.first + bucket.items[i];
            if (wits_polygon_touches_box(mesh, polygon, box) && !visit(context, polygon)) {
                return false;
            }
        }
    }
    return true;
}

static wits_segment segment_of_edge(const wits_mesh* mesh, int polygon, int edge) {
    return (wits_segment){wits_to_lattice(mesh->edges.items[edge].start, mesh->step),
                          wits_to_lattice(wits_edge_end(mesh, polygon, edge), mesh->step)};
}

static bool add_outline_edges(set_cutter* self, int polygon) {
    wits_level* level = self->level;
    wits_span base = wits_base_patch(self->mesh, self->tile)->polygons;
    wits_polygon shape = self->mesh->polygons.items[polygon];
    bool has_room = true;
    for (int edge = shape.first_edge; has_room && edge < shape.first_edge + shape.edge_count; edge++) {
        int beyond = wits_base_edge(self->mesh, self->tile, edge).neighbour;
        if (!wits_span_holds(base, beyond) || !level->overlay_builder.sets.items[beyond - base.first]) {
            self->rim_count += wits_span_holds(base, beyond);
            has_room =
                WITS_PUSH(&level->allocator, level->overlay_builder.sources, edge) &&
                WITS_PUSH(&level->allocator, level->tile_builder.outline,
                          (wits_boundary_edge){segment_of_edge(self->mesh, polygon, edge), .beyond = WITS_NO_LAYER});
        }
    }
    return has_room;
}

// A fixture may cross a wall so near the border that the crossing rounds onto it. Both sides must cut the border there.
static bool add_walls_at_border(void* context, int polygon) {
    set_cutter* self = context;
    wits_lattice_box box = wits_tile_box(self->mesh->eroded, self->tile);
    wits_polygon shape = self->mesh->polygons.items[polygon];
    bool has_room = true;
    for (int edge = shape.first_edge; has_room && edge < shape.first_edge + shape.edge_count; edge++) {
        wits_segment wall = segment_of_edge(self->mesh, polygon, edge);
        wits_lattice_box own = wits_lattice_box_of(wall.from, wall.to);
        if (self->mesh->edges.items[edge].neighbour == WITS_NO_POLYGON && wits_lattice_boxes_touch(own, box) &&
            !wits_lattice_box_is_inside(own, box)) {
            has_room = WITS_PUSH(&self->level->allocator, self->level->tile_builder.outline,
                                 (wits_boundary_edge){wall, .layer = WITS_UNUSED_LAYER, .beyond = WITS_NO_LAYER});
        }
    }
    return has_room;
}

static bool outline_set(set_cutter* self) {
    const wits_mesh* mesh = self->mesh;
    wits_tile_builder* tile_builder = &self->level->tile_builder;
    wits_overlay* overlay = self->overlay;
    tile_builder->outline.count = self->level->overlay_builder.sources.count = 0;
    overlay->hidden_box = overlay->cut_box = WITS_EMPTY_BOX;
    bool has_room = true;
    for (int i = 0; has_room && i < overlay->hidden.count; i++) {
        overlay->hidden_box =
            wits_lattice_box_join(overlay->hidden_box, wits_polygon_box(mesh, overlay->hidden.items[i]));
        overlay->lost_area += wits_polygon_area(mesh, overlay->hidden.items[i]);
        has_room = add_outline_edges(self, overlay->hidden.items[i]);
    }
    for (int i = 0; has_room && i < tile_builder->shapes.count; i++) {
        wits_lattice_box reach = wits_reach_of_shape(mesh, tile_builder->shapes.items[i]);
        overlay->cut_box = wits_lattice_box_join(overlay->cut_box, reach);
        if (wits_lattice_box_is_inside(reach, wits_tile_box(mesh->eroded, self->tile))) {
            continue;
        }
        self->reaches_border = true;
        reach = wits_lattice_box_meet(reach, wits_lattice_box_grow(wits_tile_box(mesh->eroded, self->tile), 1));
        wits_lattice_box squares = wits_buckets_squares(&mesh->eroded->tiles, wits_lattice_box_grow(reach, 1));
        WITS_EACH_SQUARE (square, squares) {
            int tile = wits_buckets_number(&mesh->eroded->tiles, square);
            has_room = has_room && wits_visit_base_polygons(mesh, tile, reach, add_walls_at_border, self);
        }
    }
    return has_room;
}

// The edge of the outline that a half edge of the new floor's boundary is part of, or -1.
static int outline_edge_along(const set_cutter* self, int half_edge) {
    const wits_face_classifier* classifier = &self->level->tile_builder.classifier;
    const wits_triangulation* triangulation = &classifier->triangulation;
    if (classifier->unit_costs.items[half_edge] == 0 || classifier->unit_costs.items[half_edge ^ 1] != 0) {
        return -1;
    }
    const wits_constraint* constraint =
        wits_constraint_at(triangulation, triangulation->edges.items[half_edge].constraint);
    while (constraint && constraint->boundary >= self->level->overlay_builder.sources.count) {
        constraint = wits_constraint_at(triangulation, constraint->next);
    }
    return constraint ? constraint->boundary : -1;
}

static bool find_rim(const set_cutter* self) {
    wits_tile_builder* tile_builder = &self->level->tile_builder;
    const wits_triangulation* triangulation = &tile_builder->classifier.triangulation;
    bool has_room = true;
    for (int half_edge = 0; has_room && half_edge < triangulation->edges.count; half_edge++) {
        int along = outline_edge_along(self, half_edge);
        if (along < 0) {
            continue;
        }
        wits_edge source = wits_base_edge(self->mesh, self->tile, self->level->overlay_builder.sources.items[along]);
        wits_segment whole = tile_builder->outline.items[along].segment;
        wits_face_output output = tile_builder->outputs.items[half_edge];
        if (wits_span_holds(wits_base_patch(self->mesh, self->tile)->polygons, source.neighbour) &&
            wits_lattice_equal(whole.from, wits_half_edge_start(triangulation, half_edge)) &&
            wits_lattice_equal(whole.to, wits_half_edge_end(triangulation, half_edge))) {
            has_room = WITS_PUSH(&self->level->allocator, tile_builder->rim,
                                 (wits_rim_edge){output.polygon, output.edge, source.neighbour, source.twin});
        }
    }
    return has_room;
}

// A wall that starts where a base wall did keeps its row. So does an edge of the rim.
static void keep_landmark_rows(const set_cutter* self) {
    const wits_tile_builder* tile_builder = &self->level->tile_builder;
    const wits_triangulation* triangulation = &tile_builder->classifier.triangulation;
    int* rows = self->mesh->edge_rows.items;
    for (int half_edge = 0; half_edge < triangulation->edges.count; half_edge++) {
        int along = outline_edge_along(self, half_edge);
        if (along >= 0 && wits_lattice_equal(tile_builder->outline.items[along].segment.from,
                                             wits_half_edge_start(triangulation, half_edge))) {
            rows[self->overlay->patch.edges.first + tile_builder->outputs.items[half_edge].edge] =
                rows[self->level->overlay_builder.sources.items[along]];
        }
    }
}

// A search across areas needs a bound at each new vertex. At an obstacle's few corners it does well without.
static bool find_landmark_rows(const set_cutter* self) {
    wits_mesh* mesh = self->mesh;
    const wits_allocator* allocator = &self->level->allocator;
    const wits_tile_builder* tile_builder = &self->level->tile_builder;
    const wits_triangulation* triangulation = &tile_builder->classifier.triangulation;
    const wits_patch* patch = &self->overlay->patch;
    wits_span* rows = &self->overlay->rows;
    bool has_areas = patch->min_unit_cost < mesh->rules.costs[0] || patch->max_unit_cost > mesh->rules.costs[0];
    if (has_areas && (!wits_span_alloc(&mesh->row_spans, allocator, 2 * triangulation->points.count, rows) ||
                      !WITS_RESERVE(allocator, mesh->landmark_rows, mesh->row_spans.end))) {
        return false;
    }
    memset(mesh->edge_rows.items + patch->edges.first, 0, (size_t)patch->edges.count * sizeof(int));
    for (int point = 0; point < rows->count / 2; point++) {
        wits_landmark_bounds bounds = wits_landmark_bounds_in(
            mesh, self->tile, wits_from_lattice(triangulation->points.items[point], mesh->step));
        mesh->landmark_rows.items[rows->first + 2 * point] = bounds.low;
        mesh->landmark_rows.items[rows->first + 2 * point + 1] = bounds.high;
    }
    for (int half_edge = 0; has_areas && half_edge < triangulation->edges.count; half_edge++) {
        int edge = tile_builder->outputs.items[half_edge].edge;
        if (edge >= 0) {
            mesh->edge_rows.items[patch->edges.first + edge] =
                -(rows->first + 2 * triangulation->edges.items[half_edge].origin);
        }
    }
    keep_landmark_rows(self);
    return true;
}

static bool store_overlay(const set_cutter* self) {
    wits_mesh* mesh = self->mesh;
    wits_tile_builder* tile_builder = &self->level->tile_builder;
    wits_overlay* overlay = self->overlay;
    wits_patch* patch = &overlay->patch;
    if (!wits_store_patch(mesh, tile_builder, patch) ||
        !WITS_RESERVE_EXACTLY(&self->level->allocator, overlay->rim, self->rim_count)) {
        return false;
    }
    for (; overlay->rim.count < self->rim_count; overlay->rim.count++) {
        wits_rim_edge* rim = &overlay->rim.items[overlay->rim.count];
        *rim = tile_builder->rim.items[overlay->rim.count];
        rim->polygon += patch->polygons.first;
        rim->edge += patch->edges.first;
    }
    if (!wits_rank_patch(mesh, patch, overlay->rim.items, overlay->rim.count)) {
        return false;
    }
    // The set is connected, so it lies wholly in one branch of any base polygon that is still in use.
    for (int polygon = patch->polygons.first; polygon < wits_span_end(patch->polygons); polygon++) {
        mesh->exits.items[polygon].base_rank = mesh->exits.items[overlay->hidden.items[0]].base_rank;
        overlay->lost_area -= wits_polygon_area(mesh, polygon);
    }
    return true;
}

wits_status wits_cut_overlay(wits_level* level, wits_mesh* mesh, int tile, wits_overlay* overlay) {
    set_cutter self = {level, mesh, tile, overlay, 0, false};
    float default_unit_cost = wits_area_unit_cost(&mesh->rules, 0, 1);
    if (!outline_set(&self) || !wits_build_patch(&level->tile_builder, mesh, tile, default_unit_cost) ||
        !find_rim(&self)) {
        return WITS_NO_MEMORY;
    }
    if (level->tile_builder.rim.count != self.rim_count) {
        return WITS_INVALID;
    }
    if (!store_overlay(&self) || (mesh->landmark_unit > 0 && !find_landmark_rows(&self))) {
        return WITS_NO_MEMORY;
    }
    overlay->cut_box = default_unit_cost > 0 ? overlay->cut_box : overlay->hidden_box;
    overlay->keeps_joins = overlay->patch.component_count == 1 && !self.reaches_border && default_unit_cost > 0;
    return WITS_OK;
}
