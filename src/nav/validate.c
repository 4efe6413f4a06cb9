// The checks of a mesh's ranges, polygons, twins, portals and islands.
//
// Each check may rely on those before it, so that a bad index is reported and not followed.
#include "nav/validate.h"

#include "nav/build/tile_stitch.h"
#include "nav/polygon.h"
#include "nav/portals.h"

enum {
    POLYGON_RANGES,
    EDGE_RANGES,
    PORTAL_RANGES,
    PART_RANGES,
    RANGE_KINDS
};

static const wits_mesh_defect no_defect = {WITS_MESH_VALID, -1, -1};

static bool is_subrange(wits_span inner, wits_span outer) {
    return inner.count == 0 ||
           (inner.count > 0 && inner.first >= outer.first && inner.count <= wits_span_end(outer) - inner.first);
}

// What each of the mesh's allocators has handed out, less what has been found an owner.
typedef struct range_ledger {
    const wits_span_allocator* allocators[RANGE_KINDS];
    int64_t unowned[RANGE_KINDS];
    bool is_in_bounds;
} range_ledger;

static void account_for(range_ledger* ledger, int kind, wits_span range) {
    ledger->is_in_bounds &= is_subrange(range, (wits_span){0, ledger->allocators[kind]->end});
    ledger->unowned[kind] -= range.count;
}

static void account_for_patch(range_ledger* ledger, const wits_patch* patch) {
    account_for(ledger, POLYGON_RANGES, patch->polygons);
    account_for(ledger, EDGE_RANGES, patch->edges);
    account_for(ledger, PORTAL_RANGES, patch->portals);
}

// The patches and the free ranges must add up to the length of each array.
static wits_mesh_defect validate_ranges(const wits_mesh* mesh) {
    range_ledger ledger = {{&mesh->polygon_spans, &mesh->edge_spans, &mesh->portal_spans, &mesh->part_spans},
                           .is_in_bounds = true};
    for (int tile = 0; tile < mesh->eroded->tile_count; tile++) {
        for (int i = 0; i <= mesh->tiles[tile].overlays.count; i++) {
            account_for_patch(&ledger, wits_tile_patch(&mesh->tiles[tile], i));
        }
        account_for(&ledger, PART_RANGES, mesh->tiles[tile].part_room);
        if (!ledger.is_in_bounds) {
            return (wits_mesh_defect){WITS_MESH_BAD_RANGE, tile, -1};
        }
    }
    for (int i = 0; i < mesh->staged.count; i++) {
        const wits_staged_tile* staged = &mesh->staged.items[i];
        for (int k = 0; k < staged->overlays.count; k++) {
            if (!staged->overlays.items[k].is_kept) {
                account_for_patch(&ledger, &staged->overlays.items[k].patch);
            }
        }
        account_for_patch(&ledger, &staged->old_base);
        account_for(&ledger, PART_RANGES, staged->part_room);
    }
    bool adds_up = ledger.is_in_bounds;
    for (int i = 0; i < RANGE_KINDS; i++) {
        for (int gap = 0; gap < ledger.allocators[i]->gaps.count; gap++) {
            ledger.unowned[i] -= ledger.allocators[i]->gaps.items[gap].count;
        }
        adds_up &= ledger.unowned[i] + ledger.allocators[i]->end == 0;
    }
    return adds_up ? no_defect : (wits_mesh_defect){WITS_MESH_BAD_RANGE, -1, -1};
}

static wits_span edge_range_of(const wits_mesh* mesh, int polygon) {
    return (wits_span){mesh->polygons.items[polygon].first_edge, mesh->polygons.items[polygon].edge_count};
}

static bool is_in_use_in(const wits_mesh* mesh, int tile, int polygon) {
    WITS_EACH_PATCH (patch, &mesh->tiles[tile]) {
        if (wits_span_holds(patch->polygons, polygon)) {
            const wits_exits* exits = &mesh->exits.items[polygon];
            return edge_range_of(mesh, polygon).count >= 3 && is_subrange(edge_range_of(mesh, polygon), patch->edges) &&
                   is_subrange((wits_span){exits->first_portal, exits->end_portal - exits->first_portal},
                               patch->portals) &&
                   wits_span_holds(mesh->tiles[tile].parts, mesh->polygons.items[polygon].part);
        }
    }
    return false;
}

// The same in a tile or one beside it.
static bool is_in_use_near(const wits_mesh* mesh, int tile, int polygon) {
    int tiles[5];
    bool is_in_use = false;
    for (int i = 0, count = wits_tiles_around(mesh, tile, tiles); !is_in_use && i < count; i++) {
        is_in_use = is_in_use_in(mesh, tiles[i], polygon);
    }
    return is_in_use;
}

static bool has_valid_twin(const wits_mesh* mesh, int tile, int polygon, int edge) {
    wits_edge own = mesh->edges.items[edge];
    if (own.neighbour == polygon || !is_in_use_near(mesh, tile, own.neighbour) ||
        !wits_span_holds(edge_range_of(mesh, own.neighbour), own.twin)) {
        return false;
    }
    wits_edge twin = mesh->edges.items[own.twin];
    return twin.neighbour == polygon && twin.twin == edge &&
           wits_same_point(twin.start, wits_edge_end(mesh, polygon, edge));
}

// Whether a portal's end is the start of an edge of the polygon that it leads into.
static bool is_portal_end_at(const wits_mesh* mesh, const wits_portal_end* end, int edge, int next_edge) {
    return wits_same_point(end->point, mesh->edges.items[edge].start) && end->corner == mesh->corners.items[edge] &&
           wits_same_point(end->beyond, mesh->edges.items[next_edge].start);
}

static bool has_portal(const wits_mesh* mesh, int polygon, wits_edge edge) {
    int right = wits_edge_after(mesh, edge.neighbour, edge.twin);
    wits_portal_list portals = wits_portals_of(mesh, polygon);
    for (const wits_portal* portal = portals.begin; portal < portals.end; portal++) {
        if (portal->polygon == edge.neighbour &&
            is_portal_end_at(mesh, &portal->right, right, wits_edge_after(mesh, edge.neighbour, right)) &&
            is_portal_end_at(mesh, &portal->left, edge.twin, wits_edge_before(mesh, edge.neighbour, edge.twin))) {
            return true;
        }
    }
    return false;
}

static wits_mesh_defect_kind validate_shape(const wits_mesh* mesh, int tile, int polygon) {
    if (!is_in_use_in(mesh, tile, polygon)) {
        return WITS_MESH_BAD_RANGE;
    }
    if (!(wits_polygon_area(mesh, polygon) > 0)) {
        return WITS_MESH_BAD_WINDING;
    }
    wits_span range = edge_range_of(mesh, polygon);
    const wits_edge* edges = &mesh->edges.items[range.first];
    for (int a = range.count - 2, b = a + 1, c = 0; c < range.count; a = b, b = c++) {
        // Left turns alone would allow a star, which winds twice.
        if (wits_same_point(edges[b].start, edges[c].start) ||
            wits_side(edges[a].start, edges[b].start, edges[c].start) < 0 ||
            wits_side(edges[0].start, edges[b].start, edges[c].start) < 0) {
            return WITS_MESH_NOT_CONVEX;
        }
    }
    return WITS_MESH_VALID;
}

static wits_mesh_defect_kind validate_adjacency(const wits_mesh* mesh, int tile, int polygon) {
    wits_span range = edge_range_of(mesh, polygon);
    int portal_count = 0;
    for (int i = range.first; i < wits_span_end(range); i++) {
        wits_edge edge = mesh->edges.items[i];
        if (edge.neighbour == WITS_NO_POLYGON) {
            continue;
        }
        if (!has_valid_twin(mesh, tile, polygon, i)) {
            return WITS_MESH_BAD_TWIN;
        }
        int same_vertex = wits_edge_after(mesh, edge.neighbour, edge.twin);
        if (!has_portal(mesh, polygon, edge) || mesh->corners.items[i] != mesh->corners.items[same_vertex]) {
            return WITS_MESH_BAD_PORTAL;
        }
        if (wits_polygon_island(mesh, edge.neighbour) != wits_polygon_island(mesh, polygon)) {
            return WITS_MESH_BAD_ISLAND;
        }
        portal_count++;
    }
    const wits_exits* exits = &mesh->exits.items[polygon];
    return exits->end_portal - exits->first_portal == portal_count ? WITS_MESH_VALID : WITS_MESH_BAD_PORTAL;
}

// An island is known by its lowest part, and every other part of it is joined to something.
static bool has_valid_island(const wits_mesh* mesh, const wits_tile* tile, int part) {
    int island = mesh->parts.items[part].island;
    if (island < 0 || island > part || mesh->parts.items[island].island != island) {
        return false;
    }
    bool is_joined = island == part;
    WITS_EACH_PATCH (patch, tile) {
        for (int i = 0; !is_joined && i < patch->border_count; i++) {
            is_joined = mesh->polygons.items[patch->border[i].polygon].part == part &&
                        mesh->edges.items[patch->border[i].edge].neighbour != WITS_NO_POLYGON;
        }
    }
    return is_joined;
}

static wits_mesh_defect validate_tile(const wits_mesh* mesh, int tile) {
    for (int pass = 0; pass < 2; pass++) {
        for (wits_tile_walk walk = wits_walk_tile(mesh, tile); wits_tile_walk_next(mesh, &walk);) {
            wits_mesh_defect_kind kind = (pass == 0 ? validate_shape : validate_adjacency)(mesh, tile, walk.polygon);
            if (kind != WITS_MESH_VALID) {
                return (wits_mesh_defect){kind, tile, walk.polygon};
            }
        }
    }
    for (int part = mesh->tiles[tile].parts.first; part < wits_span_end(mesh->tiles[tile].parts); part++) {
        if (!has_valid_island(mesh, &mesh->tiles[tile], part)) {
            return (wits_mesh_defect){WITS_MESH_BAD_ISLAND, tile, -1};
        }
    }
    return no_defect;
}

wits_mesh_defect wits_mesh_validate(const wits_mesh* mesh) {
    wits_mesh_defect defect = validate_ranges(mesh);
    for (int tile = 0; defect.kind == WITS_MESH_VALID && tile < mesh->eroded->tile_count; tile++) {
        defect = validate_tile(mesh, tile);
    }
    return defect;
}

wits_mesh_defect wits_mesh_validate_staged(const wits_mesh* mesh) {
    wits_mesh_defect defect = validate_ranges(mesh);
    for (int i = 0; i < mesh->staged.count; i++) {
        int staged = mesh->staged.items[i].tile;
        int tiles[5];
        for (int j = wits_tiles_around(mesh, staged, tiles) - 1; defect.kind == WITS_MESH_VALID && j >= 0; j--) {
            if (tiles[j] == staged || !mesh->tiles[tiles[j]].is_staged) {
                defect = validate_tile(mesh, tiles[j]);
            }
        }
    }
    return defect;
}
