// Matches border edges by their ends and their heights, and unites the parts that they join.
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

// Both sides of a border are cut at the same points. An edge that has no twin has a wall beyond it.
void wits_stitch_tile(wits_mesh* mesh, int tile) {
    int tiles[5];
    int tile_count = wits_tiles_around(mesh, tile, tiles);
    const wits_patch* patch = wits_mesh_patch(mesh, tile);
    wits_edge* edges = mesh->edges.items;
    for (const wits_border_edge* own = patch->border; own < patch->border + patch->border_count; own++) {
        const wits_border_edge* twin = NULL;
        for (int i = 1; !twin && i < tile_count; i++) {
            twin = find_twin_in(mesh, wits_mesh_patch(mesh, tiles[i]), patch, own);
        }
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
    int tiles[5];
    for (int i = 1, count = own ? wits_tiles_around(mesh, *tile, tiles) : 0; i < count; i++) {
        const wits_border_edge* twin = find_twin_in(mesh, wits_base_patch(mesh, tiles[i]), patch, own);
        if (twin) {
            *tile = tiles[i];
            return twin->polygon;
        }
    }
    return own ? WITS_NO_POLYGON : mesh->edges.items[edge].neighbour;
}

void wits_list_joins(wits_mesh* mesh, int tile) {
    wits_patch* patch = (wits_patch*)wits_mesh_patch(mesh, tile);
    patch->join_count = 0;
    for (const wits_border_edge* own = patch->border; own < patch->border + patch->border_count; own++) {
        int beyond = mesh->edges.items[own->edge].neighbour;
        wits_join join = {mesh->polygons.items[own->polygon].part, -1};
        mesh->parts.items[join.part].island = join.part; // The part may have lost its last join.
        if (beyond == WITS_NO_POLYGON) {
            continue;
        }
        join.other = mesh->polygons.items[beyond].part;
        bool is_wanted = join.part < join.other;
        for (int i = patch->join_count - 1; is_wanted && i >= 0; i--) {
            is_wanted = patch->joins[i].part != join.part || patch->joins[i].other != join.other;
        }
        patch->joins[patch->join_count] = join;
        patch->join_count += is_wanted;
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
        const wits_patch* patch = wits_mesh_patch(mesh, tile);
        for (int i = 0; i < patch->join_count; i++) {
            act(mesh->parts.items, patch->joins[i]);
        }
    }
}

static void measure_islands(wits_mesh* mesh) {
    wits_mesh_part* parts = mesh->parts.items;
    for (int tile = 0; tile < mesh->eroded->tile_count; tile++) {
        wits_span span = wits_mesh_patch(mesh, tile)->parts;
        for (int part = span.first; part < wits_span_end(span); part++) {
            parts[part].island_area = 0;
        }
    }
    double largest = 0;
    for (int tile = 0; tile < mesh->eroded->tile_count; tile++) {
        wits_span span = wits_mesh_patch(mesh, tile)->parts;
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
        least = wits_minf(least, wits_mesh_patch(mesh, tile)->min_unit_cost);
        most = wits_maxf(most, wits_mesh_patch(mesh, tile)->max_unit_cost);
    }
    mesh->min_unit_cost = least;
    mesh->is_weighted = least < most;
}
