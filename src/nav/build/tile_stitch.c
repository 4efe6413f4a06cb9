// Matches border edges by their ends and their heights.
#include "nav/build/tile_stitch.h"

#include "base/sort.h"

int wits_tiles_around(const wits_mesh* mesh, int tile, int tiles[5]) {
    int columns = mesh->eroded->tiles.columns;
    int around[] = {tile, tile % columns > 0 ? tile - 1 : -1, tile % columns < columns - 1 ? tile + 1 : -1,
                    tile - columns, tile + columns};
    int count = 0;
    for (int i = 0; i < WITS_COUNT_OF(around); i++) {
        tiles[count] = around[i];
        count += around[i] >= 0 && around[i] < mesh->eroded->tile_count;
    }
    return count;
}

static int first_border_edge_at(const wits_patch* patch, uint64_t key) {
    int low = 0;
    WITS_BISECT(low, patch->border_count, i, patch->border[i].middle < key);
    return low;
}

// Of a patch's edges that run the other way between the same ends, the nearest in height that a step reaches.
static const wits_border_edge* nearest_opposite(const wits_mesh* mesh, const wits_patch* patch,
                                                const wits_border_edge* edge) {
    const wits_border_edge* nearest = NULL;
    float least = mesh->terrain ? wits_meeting_distance(mesh->terrain) : 1;
    for (int i = first_border_edge_at(patch, edge->middle);
         i < patch->border_count && patch->border[i].middle == edge->middle; i++) {
        float rise = fabsf(patch->border[i].height - edge->height);
        if (patch->border[i].run == -edge->run && rise < least) {
            nearest = &patch->border[i];
            least = rise;
        }
    }
    return nearest;
}

// Twins are each other's nearest, so no edge is the twin of two.
static const wits_border_edge* find_twin_in(const wits_mesh* mesh, const wits_patch* patch, const wits_patch* own,
                                            const wits_border_edge* edge) {
    const wits_border_edge* twin = nearest_opposite(mesh, patch, edge);
    return twin && (!mesh->terrain || nearest_opposite(mesh, own, twin) == edge) ? twin : NULL;
}

int wits_stitch_layers(const wits_mesh* mesh, wits_edge* edges, wits_border_edge* seams, int count,
                       wits_lattice_box box) {
    wits_patch patch = {.border = seams, .border_count = count};
    for (int i = 0; i < count; i++) {
        const wits_border_edge* twin = find_twin_in(mesh, &patch, &patch, &seams[i]);
        if (twin) {
            edges[seams[i].edge].neighbour = twin->polygon;
            edges[seams[i].edge].twin = twin->edge;
        }
    }
    int kept = 0;
    for (int i = 0; i < count; i++) {
        seams[kept] = seams[i];
        kept += wits_is_middle_on(seams[i].middle, box);
    }
    return kept;
}

// The tile beyond a border edge, or -1.
static int tile_beyond(const wits_mesh* mesh, int tile, const wits_border_edge* edge) {
    const wits_buckets* tiles = &mesh->eroded->tiles;
    wits_lattice_box box = wits_tile_box(mesh->eroded, tile);
    int32_t x = (int32_t)(uint32_t)(edge->middle >> 32);
    int32_t z = (int32_t)(uint32_t)edge->middle;
    wits_lattice_point square = {tile % tiles->columns + (x == 2 * box.high.x) - (x == 2 * box.low.x),
                                 tile / tiles->columns + (z == 2 * box.high.z) - (z == 2 * box.low.z)};
    return wits_lattice_box_holds((wits_lattice_box){.high = {tiles->columns - 1, tiles->rows - 1}}, square)
               ? wits_buckets_number(tiles, square)
               : -1;
}

static const wits_border_edge* find_twin(const wits_mesh* mesh, int tile, const wits_patch* own,
                                         const wits_border_edge* edge) {
    int beyond = tile_beyond(mesh, tile, edge);
    if (beyond >= 0) {
        WITS_EACH_PATCH (patch, &mesh->tiles[beyond]) {
            const wits_border_edge* twin = find_twin_in(mesh, patch, own, edge);
            if (twin && wits_is_in_use(mesh, twin->polygon)) {
                return twin;
            }
        }
    }
    return NULL;
}

// Both sides of a border are cut at the same points. An edge that has no twin has a wall beyond it.
void wits_stitch_patch(wits_mesh* mesh, int tile, const wits_patch* patch) {
    wits_edge* edges = mesh->edges.items;
    for (const wits_border_edge* own = patch->border; own < patch->border + patch->border_count; own++) {
        if (!wits_is_in_use(mesh, own->polygon)) {
            continue;
        }
        const wits_border_edge* twin = find_twin(mesh, tile, patch, own);
        edges[own->edge].neighbour = twin ? twin->polygon : WITS_NO_POLYGON;
        edges[own->edge].twin = twin ? twin->edge : -1;
        if (twin) {
            edges[twin->edge].neighbour = own->polygon;
            edges[twin->edge].twin = own->edge;
        }
    }
}

int wits_base_polygon_beyond(const wits_mesh* mesh, int polygon, int edge, int* tile) {
    const wits_patch* patch = wits_base_patch(mesh, *tile);
    wits_lattice_point from = wits_to_lattice(mesh->edges.items[edge].start, mesh->step);
    wits_lattice_point to = wits_to_lattice(wits_edge_end(mesh, polygon, edge), mesh->step);
    uint64_t middle = wits_middle_key((wits_segment){from, to});
    const wits_border_edge* own = NULL;
    for (int i = first_border_edge_at(patch, middle); i < patch->border_count && patch->border[i].middle == middle;
         i++) {
        own = patch->border[i].edge == edge ? &patch->border[i] : own;
    }
    if (!own) {
        return wits_base_edge(mesh, *tile, edge).neighbour;
    }
    int beyond = tile_beyond(mesh, *tile, own);
    const wits_border_edge* twin = beyond < 0 ? NULL : find_twin_in(mesh, wits_base_patch(mesh, beyond), patch, own);
    *tile = twin ? beyond : *tile;
    return twin ? twin->polygon : WITS_NO_POLYGON;
}
