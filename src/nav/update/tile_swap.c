// Swaps overlays, and then joins what is new to what stays: edges first, then corners, then portals, then parts.
#include "nav/update/tile_swap.h"

#include "nav/build/islands.h"
#include "nav/build/tile_stitch.h"
#include "nav/portals.h"

// Steps through the overlays of a list that an update adds or drops.
#define EACH_CHANGED(overlay, list) \
    for (const wits_overlay*(overlay) = next_changed(list, NULL); overlay; (overlay) = next_changed(list, overlay))

static const wits_overlay* next_changed(const wits_overlays* list, const wits_overlay* last) {
    int next = last ? (int)(last - list->items) + 1 : 0;
    while (next < list->count && list->items[next].is_kept) {
        next++;
    }
    return next < list->count ? &list->items[next] : NULL;
}

// Whether the tile's parts and joins stay as they are, but for their areas.
static bool keeps_joins(const wits_mesh* mesh, const wits_staged_tile* staged) {
    bool keeps = !mesh->terrain && staged->part_room.count == 0;
    EACH_CHANGED (overlay, &staged->overlays) {
        keeps &= overlay->keeps_joins;
    }
    EACH_CHANGED (overlay, &mesh->tiles[staged->tile].overlays) {
        keeps &= overlay->keeps_joins;
    }
    return keeps;
}

static void join_edges(wits_mesh* mesh, wits_rim_edge rim) {
    wits_edge* edges = mesh->edges.items;
    edges[rim.edge] = (wits_edge){edges[rim.edge].start, rim.beyond, rim.twin};
    edges[rim.twin] = (wits_edge){edges[rim.twin].start, rim.polygon, rim.edge};
}

// Unless the tile `keeps_parts`, any part will do until it is flooded.
static void lift_overlay(wits_mesh* mesh, int tile, const wits_overlay* overlay, bool keeps_parts) {
    int part = keeps_parts ? mesh->polygons.items[overlay->patch.polygons.first].part : 0;
    for (int i = 0; i < overlay->hidden.count; i++) {
        mesh->polygons.items[overlay->hidden.items[i]].part = part;
    }
    for (int i = 0; i < overlay->rim.count; i++) {
        mesh->edges.items[overlay->rim.items[i].twin] = wits_base_edge(mesh, tile, overlay->rim.items[i].twin);
    }
    if (keeps_parts) {
        mesh->parts.items[part].area += overlay->lost_area;
    }
}

static void lay_overlay(wits_mesh* mesh, const wits_overlay* overlay, bool keeps_parts) {
    if (keeps_parts) {
        int part = mesh->polygons.items[overlay->hidden.items[0]].part;
        for (int i = overlay->patch.polygons.first; i < wits_span_end(overlay->patch.polygons); i++) {
            mesh->polygons.items[i].part = part;
        }
        mesh->parts.items[part].area -= overlay->lost_area;
    }
    for (int i = 0; i < overlay->hidden.count; i++) {
        mesh->polygons.items[overlay->hidden.items[i]].part = WITS_HIDDEN;
    }
    for (int i = 0; i < overlay->rim.count; i++) {
        join_edges(mesh, overlay->rim.items[i]);
    }
}

static void swap_overlays(wits_mesh* mesh, wits_staged_tile* staged, uint64_t version) {
    wits_tile* tile = &mesh->tiles[staged->tile];
    bool keeps_parts = keeps_joins(mesh, staged);
    EACH_CHANGED (overlay, &tile->overlays) {
        if (!staged->has_new_base) {
            lift_overlay(mesh, staged->tile, overlay, keeps_parts);
        }
    }
    mesh->overlay_count += staged->overlays.count - tile->overlays.count;
    WITS_SWAP(tile->overlays, staged->overlays);
    EACH_CHANGED (overlay, &tile->overlays) {
        lay_overlay(mesh, overlay, keeps_parts);
    }
    tile->hidden_count = 0;
    for (int i = 0; i < tile->overlays.count; i++) {
        tile->hidden_count += tile->overlays.items[i].hidden.count;
    }
    if (staged->part_room.count > 0) {
        WITS_SWAP(tile->part_room, staged->part_room);
    }
    tile->version = version;
    wits_find_unit_costs(tile);
}

// Calls `act` for each patch of a tile whose portals are to be listed. Those of a flat level's base patch are only
// updated.
static void for_new_patches(wits_mesh* mesh, int number, void (*act)(wits_mesh* mesh, const wits_patch* patch)) {
    const wits_tile* tile = &mesh->tiles[number];
    if (mesh->terrain && tile->overlays.count == 0) {
        act(mesh, &tile->base);
    }
    EACH_CHANGED (overlay, &tile->overlays) {
        act(mesh, &overlay->patch);
    }
}

static void stitch_staged_tile(wits_mesh* mesh, const wits_staged_tile* staged) {
    const wits_tile* tile = &mesh->tiles[staged->tile];
    bool has_bare_border = mesh->terrain;
    EACH_CHANGED (overlay, &staged->overlays) {
        has_bare_border |= overlay->patch.border_count > 0 || !overlay->keeps_joins;
    }
    if (has_bare_border) {
        wits_stitch_patch(mesh, staged->tile, &tile->base);
    }
    EACH_CHANGED (overlay, &tile->overlays) {
        wits_stitch_patch(mesh, staged->tile, &overlay->patch);
    }
}

static void for_bare_vertices(wits_mesh* mesh, const wits_overlay* lifted, wits_vertex_fn* act) {
    for (int i = 0; i < lifted->hidden.count; i++) {
        int polygon = lifted->hidden.items[i];
        wits_polygon shape = mesh->polygons.items[polygon];
        for (int k = 0; wits_is_in_use(mesh, polygon) && k < shape.edge_count; k++) {
            act(mesh, polygon, shape.first_edge + k);
        }
    }
}

// Calls `act` for each vertex where the tile's new polygons, or those that are bare again, meet any others.
static void for_seam_vertices(wits_mesh* mesh, const wits_staged_tile* staged, wits_vertex_fn* act) {
    const wits_tile* tile = &mesh->tiles[staged->tile];
    if (mesh->terrain) {
        wits_for_border_vertices(mesh, wits_tile_patch(tile, tile->overlays.count), act);
        return;
    }
    EACH_CHANGED (overlay, &staged->overlays) {
        for_bare_vertices(mesh, overlay, act);
    }
    EACH_CHANGED (overlay, &tile->overlays) {
        wits_for_border_vertices(mesh, &overlay->patch, act);
        for (int i = 0; i < overlay->rim.count; i++) {
            act(mesh, overlay->rim.items[i].polygon, overlay->rim.items[i].edge);
            act(mesh, overlay->rim.items[i].beyond, overlay->rim.items[i].twin);
        }
    }
}

static void list_joins_round(wits_mesh* mesh, int tile) {
    int tiles[5];
    for (int i = wits_tiles_around(mesh, tile, tiles) - 1; i >= 0; i--) {
        wits_list_joins(mesh, tiles[i]);
    }
}

void wits_swap_in_staged_tiles(wits_mesh* mesh, uint64_t version) {
    wits_staged_tile* first = mesh->staged.items;
    int count = mesh->staged.count;
    for (int i = 0; i < count; i++) {
        if (!first[i].is_kept) {
            swap_overlays(mesh, &first[i], version);
        }
    }
    for (int i = 0; i < count; i++) {
        stitch_staged_tile(mesh, &first[i]);
    }
    for (int i = 0; i < count; i++) {
        for_new_patches(mesh, first[i].tile, wits_find_corners);
    }
    for (int i = 0; i < count; i++) {
        for_seam_vertices(mesh, &first[i], wits_find_corner_at);
    }
    for (int i = 0; i < count; i++) {
        for_new_patches(mesh, first[i].tile, wits_list_portals);
    }
    for (int i = 0; i < count; i++) {
        for_seam_vertices(mesh, &first[i], wits_update_portals_at);
        if (!first[i].is_kept && !keeps_joins(mesh, &first[i])) {
            wits_find_parts(mesh, first[i].tile);
        }
    }
    for (int i = 0; i < count; i++) {
        if (!keeps_joins(mesh, &first[i])) {
            list_joins_round(mesh, first[i].tile);
        }
    }
}
