// The path index: hub labels (Abraham and others 2011) for the polygons of a mesh, after Du, Shen and Cheema 2023.
//
// Every corner is a hub, with a rank. It has two shortest-path trees, one that leaves with the wall on the right and
// one with the wall on the left. They are pruned wherever a path through a higher hub is as short. So a shortest path
// is two halves, in the two trees of the highest corner on it. Polygons are cut into cells. Each cell lists the trees
// that reach it, and for each tree the nodes from which a path goes straight into the cell.
#pragma once

#include "base/serialize/buffer.h"
#include "nav/hub_labels/bearing.h"
#include "nav/mesh.h"

#define WITS_NO_NODE (-1)

#define WITS_MAX_INDEX_CORNERS 250000
#define WITS_MAX_INDEX_BYTES 1000000000
#define WITS_MAX_INDEX_STEPS 60000000000

typedef struct wits_index_corner {
    wits_vec2 point;
    int edge; // The wall that starts there, which is its id in the mesh.
    int polygon;
    int layer;
} wits_index_corner;

/// A corner in a tree.
typedef struct wits_index_node {
    double length; // Of the path from the hub.
    int corner;
    int parent; // An earlier node, or WITS_NO_NODE at the hub.
} wits_index_node;

/// The last corner of some of the paths from a hub into a cell.
typedef struct wits_via {
    int node;
    wits_arc arc; // In which those paths leave the corner. The polygon is visible strictly inside it.
} wits_via;

/// A tree that reaches a cell. Its vias end where the next label's start.
typedef struct wits_label {
    uint16_t first_via; // The low bits. A page has few enough vias for that.
    uint16_t least;     // A lower bound on its paths' lengths, in the index's `unit`.
} wits_label;

/// Which of 64 trees reach a cell. A hub's two trees are bits 2n and 2n + 1.
typedef struct wits_label_page {
    uint64_t trees;
    int first_label; // One for each bit, from the lowest.
    int first_via;
} wits_label_page;

/// A large polygon's box is cut into equal cells, which have fewer labels, and tighter ones.
typedef struct wits_cell_grid {
    wits_vec2 low;
    float scale; // Cells for each unit.
    int first_cell;
    int columns, rows;
} wits_cell_grid;

typedef struct wits_index {
    wits_mesh* mesh; // Its own, with no fixtures. The polygons are numbered as the base ones of the level's meshes.
    WITS_ARRAY(wits_index_corner) corners;
    WITS_ARRAY(wits_index_node) nodes;
    WITS_ARRAY(wits_via) vias;
    WITS_ARRAY(wits_label) labels; // One more follows the last, to end its vias.
    WITS_ARRAY(wits_label_page) pages;
    WITS_ARRAY(uint16_t) page_numbers; // Which 64 trees each page is of. They rise along a cell's pages.
    double unit;
    wits_cell_grid* grids; // For each polygon.
    int cell_count;
    int* first_pages; // For each cell, and one past the last.
} wits_index;

/// The paths from a hub to the start and to the goal, each by its last node.
typedef struct wits_index_route {
    int start_node, goal_node;
} wits_index_route;

/// What building may take before it gives up.
typedef struct wits_index_limits {
    size_t bytes;
    int64_t steps; // Each is about a nanosecond.
} wits_index_limits;

/// wits_level_build_index, with other limits.
wits_status wits_level_build_index_within(wits_level* level, float radius, wits_index_limits limits, wits_error* error);

/// Derives an index's corners and cells from its mesh. False if there is no memory.
bool wits_index_lay_out(wits_index* index, const wits_allocator* allocator);

/// Fills an index that is laid out. Release it after a failure too.
wits_status wits_index_build(wits_index* index, const wits_allocator* allocator, wits_index_limits limits,
                             wits_error* error);

/// Sets `unit`, from the nodes.
void wits_index_choose_unit(wits_index* index);

/// False if there is no memory.
bool wits_index_save(const wits_index* index, wits_buffer* saved);

/// Fills an index that is laid out. Release it after a failure too.
wits_status wits_index_load(wits_index* index, const wits_allocator* allocator, const void* bytes, size_t size,
                            wits_error* error);

/// Does not destroy the mesh.
void wits_index_release(wits_index* index, const wits_allocator* allocator);

/// Finds the shortest path between two locations that are out of each other's sight. False if there is none.
bool wits_index_find(const wits_index* index, wits_location start, wits_location goal, wits_index_route* route);

static inline int wits_index_cell_at(const wits_index* index, wits_location location) {
    const wits_cell_grid* grid = &index->grids[location.polygon];
    wits_offset within = wits_offset_to(grid->low, location.point);
    int column = wits_clampi((int)(within.x * grid->scale), 0, grid->columns - 1);
    int row = wits_clampi((int)(within.z * grid->scale), 0, grid->rows - 1);
    return grid->first_cell + row * grid->columns + column;
}

static inline int wits_count_bits(uint64_t bits) {
    bits -= bits >> 1 & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + (bits >> 2 & 0x3333333333333333U);
    return (int)(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U >> 56);
}
