// Floods a tile into parts, and unites the parts that border edges join.
#include "nav/build/islands.h"

#include "base/invariant.h"
#include "nav/level/level.h"
#include "nav/polygon.h"

#define UNFLOODED (-2) // In place of a part.

bool wits_reserve_parts(wits_mesh* mesh, int number, const wits_overlays* overlays, wits_span* room) {
    const wits_allocator* allocator = &mesh->eroded->level->allocator;
    wits_tile* tile = &mesh->tiles[number];
    int part_count = tile->base.component_count;
    int border_count = tile->base.border_count;
    int polygon_count = tile->base.polygons.count;
    for (int i = 0; i < overlays->count; i++) {
        const wits_overlay* overlay = &overlays->items[i];
        part_count += overlay->keeps_joins ? 0 : overlay->patch.component_count + overlay->rim.count;
        border_count += overlay->patch.border_count;
        polygon_count += overlay->patch.polygons.count;
    }
    return (part_count <= tile->part_room.count || wits_span_alloc(&mesh->part_spans, allocator, part_count, room)) &&
           WITS_RESERVE(allocator, mesh->parts, mesh->part_spans.end) &&
           WITS_RESERVE_EXACTLY(allocator, tile->joins, border_count) &&
           WITS_RESERVE(allocator, mesh->flood, polygon_count);
}

// Only this tile's polygons are unflooded, so the flood stops at its border.
static void flood_part(wits_mesh* mesh, wits_tile* tile, int seed) {
    wits_polygon* polygons = mesh->polygons.items;
    if (polygons[seed].part != UNFLOODED) {
        return;
    }
    WITS_ASSERT(tile->parts.count < tile->part_room.count);
    int number = tile->parts.first + tile->parts.count++;
    wits_mesh_part part = {.island = number, .box = WITS_EMPTY_BOX};
    int* pending = mesh->flood.items;
    polygons[seed].part = number;
    pending[0] = seed;
    for (int count = 1; count > 0;) {
        int polygon = pending[--count];
        part.box = wits_lattice_box_join(part.box, wits_polygon_box(mesh, polygon));
        part.area += wits_polygon_area(mesh, polygon);
        for (int i = 0; i < polygons[polygon].edge_count; i++) {
            int next = mesh->edges.items[polygons[polygon].first_edge + i].neighbour;
            if (next != WITS_NO_POLYGON && polygons[next].part == UNFLOODED) {
                polygons[next].part = number;
                pending[count++] = next;
            }
        }
    }
    mesh->parts.items[number] = part;
}

static void flood_overlay(wits_mesh* mesh, wits_tile* tile, const wits_overlay* overlay) {
    for (int polygon = overlay->patch.polygons.first; polygon < wits_span_end(overlay->patch.polygons); polygon++) {
        flood_part(mesh, tile, polygon);
    }
    if (overlay->keeps_joins) {
        wits_mesh_part* part = &mesh->parts.items[mesh->polygons.items[overlay->patch.polygons.first].part];
        part->box = wits_lattice_box_join(part->box, overlay->hidden_box);
    }
}

// An overlay that keeps the joins comes and goes without this, so the parts' order and boxes must not depend on it.
void wits_find_parts(wits_mesh* mesh, int number) {
    wits_tile* tile = &mesh->tiles[number];
    for (wits_tile_walk walk = wits_walk_tile(mesh, number); wits_tile_walk_next(mesh, &walk);) {
        mesh->polygons.items[walk.polygon].part = UNFLOODED;
    }
    tile->parts = (wits_span){tile->part_room.first, 0};
    int polygon = tile->base.polygons.first;
    for (int i = 0; i <= tile->overlays.count; i++) {
        const wits_overlay* overlay = i < tile->overlays.count ? &tile->overlays.items[i] : NULL;
        int end = overlay && overlay->hidden.count ? overlay->hidden.items[0] : wits_span_end(tile->base.polygons);
        for (; polygon < end; polygon++) {
            flood_part(mesh, tile, polygon);
        }
        if (overlay) {
            flood_overlay(mesh, tile, overlay);
        }
    }
    wits_find_unit_costs(tile);
}

void wits_find_unit_costs(wits_tile* tile) {
    tile->min_unit_cost = INFINITY;
    tile->max_unit_cost = 0;
    WITS_EACH_PATCH (patch, tile) {
        tile->min_unit_cost = wits_minf(tile->min_unit_cost, patch->min_unit_cost);
        tile->max_unit_cost = wits_maxf(tile->max_unit_cost, patch->max_unit_cost);
    }
}

static void add_join(wits_mesh* mesh, wits_tile* tile, const wits_border_edge* own) {
    int beyond = mesh->edges.items[own->edge].neighbour;
    wits_join join = {mesh->polygons.items[own->polygon].part, -1};
    mesh->parts.items[join.part].island = join.part; // The part may have lost its last join.
    if (beyond == WITS_NO_POLYGON) {
        return;
    }
    join.other = mesh->polygons.items[beyond].part;
    bool is_wanted = join.part < join.other;
    for (int i = tile->joins.count - 1; is_wanted && i >= 0; i--) {
        is_wanted = tile->joins.items[i].part != join.part || tile->joins.items[i].other != join.other;
    }
    tile->joins.items[tile->joins.count] = join;
    tile->joins.count += is_wanted;
}

void wits_list_joins(wits_mesh* mesh, int number) {
    wits_tile* tile = &mesh->tiles[number];
    tile->joins.count = 0;
    WITS_EACH_PATCH (patch, tile) {
        for (int i = 0; i < patch->border_count; i++) {
            if (wits_is_in_use(mesh, patch->border[i].polygon)) {
                add_join(mesh, tile, &patch->border[i]);
            }
        }
    }
}

static int find_island_root(wits_mesh_part* parts, int part) {
    while (parts[part].island != part) {
        part = parts[part].island = parts[parts[part].island].island;
    }
    return part;
}

static void reset_join(wits_mesh_part* parts, wits_join join) {
    parts[join.part].island = join.part;
    parts[join.other].island = join.other;
}

static void unite_join(wits_mesh_part* parts, wits_join join) {
    int island = find_island_root(parts, join.part);
    int other = find_island_root(parts, join.other);
    parts[wits_maxi(island, other)].island = wits_mini(island, other);
}

static void compress_join(wits_mesh_part* parts, wits_join join) {
    int island = find_island_root(parts, join.part);
    parts[join.part].island = parts[join.other].island = island;
}

WITS_INLINE void for_every_join(wits_mesh* mesh, void (*act)(wits_mesh_part* parts, wits_join join)) {
    for (int tile = 0; tile < mesh->eroded->tile_count; tile++) {
        for (int i = 0; i < mesh->tiles[tile].joins.count; i++) {
            act(mesh->parts.items, mesh->tiles[tile].joins.items[i]);
        }
    }
}

static void measure_islands(wits_mesh* mesh) {
    wits_mesh_part* parts = mesh->parts.items;
    for (int tile = 0; tile < mesh->eroded->tile_count; tile++) {
        wits_span span = mesh->tiles[tile].parts;
        for (int part = span.first; part < wits_span_end(span); part++) {
            parts[part].island_area = 0;
        }
    }
    double largest = 0;
    for (int tile = 0; tile < mesh->eroded->tile_count; tile++) {
        wits_span span = mesh->tiles[tile].parts;
        for (int part = span.first; part < wits_span_end(span); part++) {
            double area = parts[parts[part].island].island_area += parts[part].area;
            largest = area > largest ? area : largest;
        }
    }
    mesh->largest_island_area = largest;
}

void wits_find_islands(wits_mesh* mesh) {
    for_every_join(mesh, reset_join);
    for_every_join(mesh, unite_join);
    for_every_join(mesh, compress_join);
    measure_islands(mesh);
    float least = INFINITY;
    float most = 0;
    for (int tile = 0; tile < mesh->eroded->tile_count; tile++) {
        least = wits_minf(least, mesh->tiles[tile].min_unit_cost);
        most = wits_maxf(most, mesh->tiles[tile].max_unit_cost);
    }
    mesh->min_unit_cost = least;
    mesh->is_weighted = least < most;
}
