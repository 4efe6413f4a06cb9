#include "nav/build/tile_build.h"

#include "geom/erode.h"
#include "nav/level/level.h"

static wits_lattice_box box_of_tile(const wits_plan* plan, int tile) {
    return wits_buckets_box(&plan->tiles, (wits_lattice_point){tile % plan->tiles.columns, tile / plan->tiles.columns});
}

bool wits_find_shapes_in(wits_patcher* patcher, const wits_plan* plan, int tile) {
    const wits_fixtures* fixtures = &plan->level->fixtures;
    wits_lattice_box near = wits_lattice_box_grow(box_of_tile(plan, tile), wits_erosion_margin(plan->radius_steps));
    patcher->shapes.list.count = 0;
    for (int slot = 0; slot < fixtures->slots.generations.count; slot++) {
        if (wits_lattice_boxes_touch(fixtures->boxes.items[slot], near) &&
            !WITS_PUSH(patcher->painter.allocator, patcher->shapes.list,
                       (wits_keyed){fixtures->by_slot.items[slot].serial, slot})) {
            return false;
        }
    }
    return wits_sort(&patcher->shapes, patcher->painter.allocator);
}

static wits_pen pen_of(const wits_mesh* mesh, const wits_fixture* fixture) {
    wits_pen pen = wits_pen_reaching(&fixture->shape, mesh->plan->terrain.headroom);
    pen.kind = fixture->kind == WITS_FIXTURE_AREA ? WITS_PEN_AREA : WITS_PEN_OBSTACLE;
    pen.rate = wits_rate_under(&mesh->rules, fixture->area, fixture->cost);
    return pen;
}

// Gives one layer the loops' strokes that touch the box, and returns whether there was room.
static bool draw_loops_on(wits_patcher* self, int layer, wits_lattice_box box, int* winding) {
    for (int i = 0; i < self->loops.count; i++) {
        wits_stroke stroke = self->loops.items[i];
        stroke.layer = (int16_t)layer;
        *winding += wits_winding_change(stroke.segment, wits_way_in_to(box.low));
        if (wits_lattice_boxes_touch(wits_stroke_box(&stroke), box) &&
            !WITS_PUSH(self->painter.allocator, self->painter.snapper.strokes, stroke)) {
            return false;
        }
    }
    return true;
}

// Which layers get it does not depend on the tile, so that both sides of a seam are cut alike.
static bool draw_fixture(wits_patcher* self, const wits_mesh* mesh, const wits_fixture* fixture, wits_lattice_box box) {
    const wits_allocator* allocator = self->painter.allocator;
    wits_pen pen = pen_of(mesh, fixture);
    int radius = pen.kind == WITS_PEN_AREA ? 0 : mesh->plan->radius_steps;
    wits_lattice_box near = wits_lattice_box_grow(fixture->box, wits_erosion_margin(radius));
    wits_stroke style = {.pen = self->painter.pens.count, .beyond = WITS_NO_LAYER};
    self->loops.count = 0;
    bool has_room = wits_erode(&fixture->outlines, radius, style, allocator, &self->loops) &&
                    (!mesh->terrain || wits_find_footing(&self->footing, &self->painter, &self->loops, near, &pen));
    for (int layer = 0; has_room && layer < mesh->plan->layer_count; layer++) {
        int winding = 0;
        if (!mesh->terrain || self->footing.is_on.items[layer]) {
            has_room = draw_loops_on(self, layer, box, &winding);
        }
        has_room = has_room && WITS_PUSH(allocator, self->windings, winding);
    }
    return has_room && WITS_PUSH(allocator, self->painter.pens, pen);
}

static bool draw_plan(wits_patcher* self, const wits_plan* plan, int tile) {
    const wits_allocator* allocator = self->painter.allocator;
    wits_bucket touching =
        wits_buckets_at(&plan->tiles, (wits_lattice_point){tile % plan->tiles.columns, tile / plan->tiles.columns});
    bool has_room = WITS_PUSH(allocator, self->painter.pens, (wits_pen){.kind = WITS_PEN_FLOOR});
    for (int i = 0; has_room && i < touching.count; i++) {
        has_room = WITS_PUSH(allocator, self->painter.snapper.strokes, plan->strokes.items[touching.items[i]]);
    }
    for (int layer = 0; has_room && layer < plan->layer_count; layer++) {
        has_room = WITS_PUSH(allocator, self->windings,
                             plan->windings[(size_t)layer * (size_t)plan->tile_count + (size_t)tile]);
    }
    return has_room;
}

// Whether the corner at an edge's start would be convex without that edge.
static bool is_convex_without(const wits_triangulation* triangulation, int edge) {
    int in = triangulation->edges.items[edge].previous;
    int out = triangulation->edges.items[edge ^ 1].next;
    return in != (out ^ 1) &&
           wits_lattice_side(wits_half_edge_start(triangulation, in), wits_half_edge_start(triangulation, edge),
                             wits_half_edge_end(triangulation, out)) >= 0;
}

static void dissolve_edge(wits_painter* painter, int edge) {
    wits_triangulation* triangulation = &painter->triangulation;
    const wits_half_edge* edges = triangulation->edges.items;
    wits_half_edges_link(triangulation, edges[edge].previous, edges[edge ^ 1].next);
    wits_half_edges_link(triangulation, edges[edge ^ 1].previous, edges[edge].next);
    painter->rates.items[edge] = painter->rates.items[edge ^ 1] = 0;
}

// Removes each edge that convexity does not need (Hertel and Mehlhorn 1983), the longest first.
static bool merge_triangles(wits_patcher* self) {
    const wits_triangulation* triangulation = &self->painter.triangulation;
    const float* rates = self->painter.rates.items;
    self->sorter.list.count = 0;
    for (int edge = 0; edge < triangulation->edges.count; edge += 2) {
        if (rates[edge] == 0 || rates[edge] != rates[edge ^ 1]) {
            continue;
        }
        int64_t dx = wits_half_edge_end(triangulation, edge).x - wits_half_edge_start(triangulation, edge).x;
        int64_t dz = wits_half_edge_end(triangulation, edge).z - wits_half_edge_start(triangulation, edge).z;
        if (!WITS_PUSH(self->painter.allocator, self->sorter.list,
                       (wits_keyed){~(uint64_t)(dx * dx + dz * dz), edge})) {
            return false;
        }
    }
    if (!wits_sort(&self->sorter, self->painter.allocator)) {
        return false;
    }
    for (int i = 0; i < self->sorter.list.count; i++) {
        int edge = self->sorter.list.items[i].value;
        if (is_convex_without(triangulation, edge) && is_convex_without(triangulation, edge ^ 1)) {
            dissolve_edge(&self->painter, edge);
        }
    }
    return true;
}

// Lists an edge with no floor beyond it, if that may be on another layer or in another tile.
static bool note_if_on_rim(wits_patcher* self, int edge, int layer) {
    const wits_triangulation* triangulation = &self->painter.triangulation;
    wits_lattice_box box = self->painter.snapper.box;
    wits_lattice_point a = wits_half_edge_start(triangulation, edge);
    wits_lattice_point b = wits_half_edge_end(triangulation, edge);
    wits_lattice_point twice = {a.x + b.x, a.z + b.z};
    bool is_on_border =
        twice.x == 2 * box.low.x || twice.x == 2 * box.high.x || twice.z == 2 * box.low.z || twice.z == 2 * box.high.z;
    int beyond = is_on_border ? layer : WITS_NO_LAYER;
    for (const wits_mark* mark = wits_mark_at(triangulation, triangulation->edges.items[edge].mark); mark;
         mark = wits_mark_at(triangulation, mark->next)) {
        int other = self->painter.snapper.strokes.items[mark->stroke].beyond;
        beyond = other == WITS_NO_LAYER ? beyond : other;
    }
    uint64_t middle = (uint64_t)(uint32_t)twice.x << 32 | (uint32_t)twice.z;
    return beyond == WITS_NO_LAYER ||
           WITS_PUSH(self->painter.allocator, self->rim,
                     (wits_rim_edge){middle, self->polygons.count, self->edges.count, beyond});
}

static bool append_polygon(wits_patcher* self, int first, int layer, float step) {
    const wits_triangulation* triangulation = &self->painter.triangulation;
    wits_polygon polygon = {.first_edge = self->edges.count, .layer = layer, .rate = self->painter.rates.items[first]};
    int edge = first;
    do {
        wits_face_note note = self->notes.items[edge] = (wits_face_note){self->polygons.count, self->edges.count};
        wits_face_note beyond = self->notes.items[edge ^ 1];
        wits_vec2 start = wits_from_lattice(wits_half_edge_start(triangulation, edge), step);
        if ((self->painter.rates.items[edge ^ 1] == 0 && !note_if_on_rim(self, edge, layer)) ||
            !WITS_PUSH(self->painter.allocator, self->edges, (wits_edge){start, beyond.polygon, beyond.edge})) {
            return false;
        }
        if (beyond.polygon != WITS_NO_POLYGON) {
            self->edges.items[beyond.edge].neighbour = note.polygon;
            self->edges.items[beyond.edge].twin = note.edge;
        }
        polygon.edge_count++;
        edge = triangulation->edges.items[edge].next;
    } while (edge != first);
    return WITS_PUSH(self->painter.allocator, self->polygons, polygon);
}

static bool has_floor_on(const wits_patcher* self, int layer) {
    const wits_strokes* strokes = &self->painter.snapper.strokes;
    bool has_floor = self->windings.items[layer] > 0;
    for (int i = 0; !has_floor && i < strokes->count; i++) {
        has_floor = strokes->items[i].layer == layer && strokes->items[i].pen == 0;
    }
    return has_floor;
}

static bool cut_layer(wits_patcher* self, const wits_mesh* mesh, int layer) {
    wits_painter* painter = &self->painter;
    for (int pen = 0; pen < painter->pens.count; pen++) {
        painter->pens.items[pen].winding = self->windings.items[pen * mesh->plan->layer_count + layer];
    }
    if (!wits_paint(painter, layer) || !merge_triangles(self) ||
        !WITS_RESERVE(painter->allocator, self->notes, painter->triangulation.edges.count)) {
        return false;
    }
    for (int edge = 0; edge < painter->triangulation.edges.count; edge++) {
        self->notes.items[edge] = (wits_face_note){WITS_NO_POLYGON, -1};
    }
    bool has_room = true;
    for (int edge = 0; has_room && edge < painter->triangulation.edges.count; edge++) {
        if (painter->rates.items[edge] > 0 && self->notes.items[edge].polygon == WITS_NO_POLYGON) {
            has_room = append_polygon(self, edge, layer, mesh->step);
        }
    }
    return has_room;
}

bool wits_cut_patch(wits_patcher* patcher, const wits_mesh* mesh, int tile, float plain_rate) {
    const wits_plan* plan = mesh->plan;
    wits_painter* painter = &patcher->painter;
    wits_lattice_box box = box_of_tile(plan, tile);
    patcher->polygons.count = patcher->edges.count = patcher->rim.count = patcher->windings.count = 0;
    painter->snapper.strokes.count = painter->pens.count = painter->facets.count = 0;
    painter->terrain = mesh->terrain;
    painter->plain_rate = plain_rate;
    bool has_room = draw_plan(patcher, plan, tile);
    for (int i = 0; has_room && i < patcher->shapes.list.count; i++) {
        has_room =
            draw_fixture(patcher, mesh, &plan->level->fixtures.by_slot.items[patcher->shapes.list.items[i].value], box);
    }
    has_room = has_room && wits_snap(&painter->snapper, box);
    for (int layer = 0; has_room && layer < plan->layer_count; layer++) {
        has_room = !has_floor_on(patcher, layer) || cut_layer(patcher, mesh, layer);
    }
    return has_room;
}

void wits_patcher_release(wits_patcher* patcher) {
    const wits_allocator* allocator = patcher->painter.allocator;
    wits_painter_release(&patcher->painter);
    wits_sorter_release(&patcher->shapes, allocator);
    wits_sorter_release(&patcher->sorter, allocator);
    void* blocks[] = {patcher->polygons.items,
                      patcher->edges.items,
                      patcher->rim.items,
                      patcher->loops.items,
                      patcher->windings.items,
                      patcher->notes.items,
                      patcher->footing.is_taken.items,
                      patcher->footing.is_on.items};
    for (int i = 0; i < WITS_COUNT_OF(blocks); i++) {
        wits_release(allocator, blocks[i]);
    }
}
