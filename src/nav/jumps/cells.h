// Drops and jumps are found cell by cell, where a cell is a square part of one tile. A change in one tile then leaves
// most of a large neighbour's links as they are.
#pragma once

#include "nav/mesh.h"

#define WITS_CELL_HEADROOMS 12 // The least side of a cell, in a tile that has several.

static inline int wits_cells_across(const wits_mesh* mesh) {
    float count = (float)mesh->eroded->tiles.side * mesh->step / (WITS_CELL_HEADROOMS * mesh->terrain->headroom);
    return (int)wits_clampf(count, 1, 1 << WITS_CELL_BITS / 2);
}

/// In lattice steps.
static inline int wits_cell_side(const wits_mesh* mesh) {
    return mesh->eroded->tiles.side / wits_cells_across(mesh) + 1;
}

/// The cell of a point in a tile. Its number names the tile too.
static inline int wits_cell_at(const wits_mesh* mesh, int tile, wits_lattice_point point) {
    wits_lattice_point low = wits_tile_box(mesh->eroded, tile).low;
    int side = wits_cell_side(mesh);
    int last = wits_cells_across(mesh) - 1;
    return tile << WITS_CELL_BITS | wits_clampi((point.z - low.z) / side, 0, last) << WITS_CELL_BITS / 2 |
           wits_clampi((point.x - low.x) / side, 0, last);
}

static inline bool wits_cell_touches(const wits_mesh* mesh, int cell, wits_lattice_box box) {
    wits_lattice_point low = wits_tile_box(mesh->eroded, cell >> WITS_CELL_BITS).low;
    int side = wits_cell_side(mesh);
    int mask = (1 << WITS_CELL_BITS / 2) - 1;
    low = (wits_lattice_point){low.x + side * (cell & mask), low.z + side * (cell >> WITS_CELL_BITS / 2 & mask)};
    return wits_lattice_boxes_touch((wits_lattice_box){low, {low.x + side, low.z + side}}, box);
}
