// Allocates a patch's ranges in the mesh's arrays, and fills them.
#include "nav/build/tile_store.h"

#include "nav/dead_ends/ranks.h"
#include "nav/level/level.h"
#include "nav/polygon.h"

// Counts the new patch's connected components, by giving its polygons parts from 0. `pending` has room for every
// polygon.
static int count_components(wits_tile_builder* tile_builder, int* pending) {
    wits_polygon* polygons = tile_builder->polygons.items;
    for (int i = 0; i < tile_builder->polygons.count; i++) {
        polygons[i].part = -1;
    }
    int part_count = 0;
    for (int seed = 0; seed < tile_builder->polygons.count; seed++) {
        if (polygons[seed].part >= 0) {
            continue;
        }
        polygons[seed].part = part_count;
        pending[0] = seed;
        for (int count = 1; count > 0;) {
            wits_polygon polygon = polygons[pending[--count]];
            for (int edge = polygon.first_edge; edge < polygon.first_edge + polygon.edge_count; edge++) {
                int next = tile_builder->edges.items[edge].neighbour;
                if (next != WITS_NO_POLYGON && polygons[next].part < 0) {
                    polygons[next].part = part_count;
                    pending[count++] = next;
                }
            }
        }
        part_count++;
    }
    return part_count;
}

static bool alloc_spans(wits_mesh* mesh, wits_tile_builder* tile_builder, wits_patch* patch) {
    const wits_allocator* allocator = tile_builder->classifier.allocator;
    int* pending = WITS_NEW(allocator, int, tile_builder->polygons.count);
    if (!pending) {
        return false;
    }
    patch->component_count = count_components(tile_builder, pending);
    wits_release(allocator, pending);
    int portal_count = tile_builder->border.count + tile_builder->rim.count;
    for (int edge = 0; edge < tile_builder->edges.count; edge++) {
        portal_count += tile_builder->edges.items[edge].neighbour != WITS_NO_POLYGON;
    }
    return wits_span_alloc(&mesh->polygon_spans, allocator, tile_builder->polygons.count, &patch->polygons) &&
           wits_span_alloc(&mesh->edge_spans, allocator, tile_builder->edges.count, &patch->edges) &&
           wits_span_alloc(&mesh->portal_spans, allocator, portal_count, &patch->portals) &&
           WITS_RESERVE(allocator, mesh->polygons, mesh->polygon_spans.end) &&
           WITS_RESERVE(allocator, mesh->exits, mesh->polygon_spans.end) &&
           WITS_RESERVE(allocator, mesh->edges, mesh->edge_spans.end) &&
           (mesh->landmark_unit == 0 || WITS_RESERVE(allocator, mesh->edge_rows, mesh->edge_spans.end)) &&
           WITS_RESERVE(allocator, mesh->corners, mesh->edge_spans.end) &&
           WITS_RESERVE(allocator, mesh->portals, mesh->portal_spans.end + 1);
}

static void copy_polygons(wits_mesh* mesh, const wits_tile_builder* tile_builder, wits_patch* patch) {
    for (int i = 0; i < patch->edges.count; i++) {
        wits_edge edge = tile_builder->edges.items[i];
        if (edge.neighbour != WITS_NO_POLYGON) {
            edge.neighbour += patch->polygons.first;
            edge.twin += patch->edges.first;
        }
        mesh->edges.items[patch->edges.first + i] = edge;
    }
    patch->min_unit_cost = INFINITY;
    for (int i = 0; i < patch->polygons.count; i++) {
        wits_polygon polygon = tile_builder->polygons.items[i];
        polygon.first_edge += patch->edges.first;
        mesh->polygons.items[patch->polygons.first + i] = polygon;
        patch->min_unit_cost = wits_minf(patch->min_unit_cost, polygon.unit_cost);
        patch->max_unit_cost = wits_maxf(patch->max_unit_cost, polygon.unit_cost);
    }
}

static void note_saving(const wits_mesh* mesh, wits_patch* patch, int polygon, wits_lattice_box box) {
    float rate = mesh->rules.costs[0] - mesh->polygons.items[polygon].unit_cost;
    if (rate > 0) {
        patch->cheap_box = wits_lattice_box_join(patch->cheap_box, box);
        patch->saving +=
            rate * wits_distance(wits_from_lattice(box.low, mesh->step), wits_from_lattice(box.high, mesh->step));
    }
}

static bool index_polygons(wits_mesh* mesh, const wits_allocator* allocator, wits_patch* patch) {
    int count = patch->polygons.count;
    wits_lattice_box* boxes = WITS_NEW(allocator, wits_lattice_box, count);
    patch->cheap_box = WITS_EMPTY_BOX;
    patch->box = count ? WITS_EMPTY_BOX : (wits_lattice_box){0};
    for (int i = 0; boxes && i < count; i++) {
        boxes[i] = wits_polygon_box(mesh, patch->polygons.first + i);
        patch->box = wits_lattice_box_join(patch->box, boxes[i]);
        note_saving(mesh, patch, patch->polygons.first + i, boxes[i]);
    }
    bool has_room = boxes && wits_buckets_fill(&patch->buckets, allocator, patch->box,
                                               wits_buckets_side_for(patch->box, count), boxes, count);
    wits_release(allocator, boxes);
    return has_room;
}

static bool copy_border(wits_tile_builder* tile_builder, wits_patch* patch) {
    const wits_allocator* allocator = tile_builder->classifier.allocator;
    int count = tile_builder->border.count;
    patch->border = WITS_NEW(allocator, wits_border_edge, count);
    if (!patch->border) {
        return false;
    }
    for (; patch->border_count < count; patch->border_count++) {
        wits_border_edge* edge = &patch->border[patch->border_count];
        *edge = tile_builder->border.items[patch->border_count];
        edge->polygon += patch->polygons.first;
        edge->edge += patch->edges.first;
    }
    return true;
}

bool wits_store_patch(wits_mesh* mesh, wits_tile_builder* tile_builder, wits_patch* patch) {
    *patch = (wits_patch){0};
    if (!alloc_spans(mesh, tile_builder, patch)) {
        return false;
    }
    copy_polygons(mesh, tile_builder, patch);
    return index_polygons(mesh, tile_builder->classifier.allocator, patch) && copy_border(tile_builder, patch);
}

bool wits_rank_patch(wits_mesh* mesh, const wits_patch* patch, const wits_rim_edge* rim, int rim_count) {
    const wits_allocator* allocator = &mesh->eroded->level->allocator;
    int count = patch->border_count + rim_count;
    if (!WITS_RESERVE(allocator, mesh->flood, count)) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        mesh->flood.items[i] = i < rim_count ? rim[i].polygon : patch->border[i - rim_count].polygon;
    }
    return wits_rank_polygons(mesh, patch->polygons, mesh->flood.items, count);
}

void wits_drop_patch(wits_mesh* mesh, wits_patch* patch) {
    const wits_allocator* allocator = &mesh->eroded->level->allocator;
    wits_span_free(&mesh->polygon_spans, patch->polygons);
    wits_span_free(&mesh->edge_spans, patch->edges);
    wits_span_free(&mesh->portal_spans, patch->portals);
    wits_buckets_release(&patch->buckets, allocator);
    wits_release(allocator, patch->border);
    *patch = (wits_patch){0};
}

void wits_drop_overlays(wits_mesh* mesh, wits_overlays* overlays) {
    const wits_allocator* allocator = &mesh->eroded->level->allocator;
    for (int i = overlays->count - 1; i >= 0; i--) {
        wits_overlay* overlay = &overlays->items[i];
        if (!overlay->is_kept) {
            wits_drop_patch(mesh, &overlay->patch);
            wits_span_free(&mesh->row_spans, overlay->rows);
            wits_release(allocator, overlay->hidden.items);
            wits_release(allocator, overlay->rim.items);
        }
    }
    wits_release(allocator, overlays->items);
    *overlays = (wits_overlays){0};
}
