// The mesh's own base patches cannot be walked during an update: new ones are not yet stitched, and old ones may be
// stitched to overlays. So the links are found on a copy of the tiles that matter.
#include "nav/jumps/stage_jumps.h"

#include "nav/build/mesh_build.h"
#include "nav/jumps/cells.h"
#include "nav/jumps/find_jumps.h"
#include "nav/level/level.h"

typedef struct jump_update {
    wits_mesh* mesh;
    wits_lattice_box* areas; // For each tile. The cells that touch its box are done again.
    bool* is_read;           // For each tile.
} jump_update;

static void redo_round_tile(jump_update* self, int tile) {
    const wits_mesh* mesh = self->mesh;
    const wits_buckets* tiles = &mesh->eroded->tiles;
    wits_lattice_box area = wits_lattice_box_grow(wits_tile_box(mesh->eroded, tile), wits_jump_margin(mesh));
    wits_lattice_box squares = wits_buckets_squares(tiles, area);
    WITS_EACH_SQUARE (square, squares) {
        wits_lattice_box* own = &self->areas[wits_buckets_number(tiles, square)];
        *own = wits_lattice_box_join(*own, area);
    }
}

static void read_round_area(jump_update* self, int tile) {
    const wits_mesh* mesh = self->mesh;
    wits_lattice_box own = wits_tile_box(mesh->eroded, tile);
    wits_lattice_box cells = wits_lattice_box_grow(self->areas[tile], wits_cell_side(mesh));
    cells = wits_lattice_box_meet(cells, own);
    wits_lattice_box squares = wits_squares_near(mesh, cells);
    WITS_EACH_SQUARE (square, squares) {
        self->is_read[wits_buckets_number(&mesh->eroded->tiles, square)] = true;
    }
}

// A triangle can be in the way of an arc and change no floor, so stale tiles count though they baked to the same.
static void choose_cells(jump_update* self) {
    const wits_mesh* mesh = self->mesh;
    int tile_count = mesh->eroded->tile_count;
    for (int tile = 0; tile < tile_count; tile++) {
        self->areas[tile] = WITS_EMPTY_BOX;
    }
    for (int i = 0; i < mesh->staged.count; i++) {
        if (mesh->staged.items[i].has_new_base) {
            redo_round_tile(self, mesh->staged.items[i].tile);
        }
    }
    for (int tile = 0; tile < tile_count; tile++) {
        if (mesh->eroded->is_stale[tile]) {
            redo_round_tile(self, tile);
        }
    }
    for (int tile = 0; tile < tile_count; tile++) {
        if (self->areas[tile].low.x <= self->areas[tile].high.x) {
            read_round_area(self, tile);
        }
    }
}

static bool merge_jumps(const jump_update* self, const wits_links* found) {
    wits_mesh* mesh = self->mesh;
    wits_links* merged = &mesh->staged_jumps;
    if (!WITS_RESERVE(&mesh->eroded->level->allocator, *merged, (int64_t)mesh->jump_count + found->count)) {
        return false;
    }
    int next = 0;
    for (int i = 0; i <= mesh->jump_count; i++) {
        int cell = i < mesh->jump_count ? wits_cell_of_link(mesh->links.items[i].id) : INT32_MAX;
        while (next < found->count && wits_cell_of_link(found->items[next].id) < cell) {
            merged->items[merged->count++] = found->items[next++];
        }
        if (i < mesh->jump_count && !wits_cell_touches(mesh, cell, self->areas[cell >> WITS_CELL_BITS])) {
            merged->items[merged->count++] = mesh->links.items[i];
        }
    }
    mesh->has_staged_jumps = true;
    return true;
}

bool wits_stage_jumps(wits_mesh* mesh, wits_tile_builder* tile_builder) {
    const wits_level* level = mesh->eroded->level;
    if (!level->has_stale_tiles || !wits_asks_for_jumps(&mesh->rules)) {
        return true;
    }
    jump_update self = {.mesh = mesh};
    self.areas = WITS_NEW(&level->allocator, wits_lattice_box, mesh->eroded->tile_count);
    self.is_read = WITS_NEW(&level->allocator, bool, mesh->eroded->tile_count);
    wits_mesh* copy = NULL;
    if (self.areas && self.is_read) {
        choose_cells(&self);
        copy = wits_mesh_build_tiles(mesh->eroded, &mesh->rules, self.is_read, tile_builder);
    }
    bool has_room = copy && wits_find_jumps(copy, self.areas, &copy->links) && merge_jumps(&self, &copy->links);
    wits_mesh_destroy(copy);
    wits_release(&level->allocator, self.areas);
    wits_release(&level->allocator, self.is_read);
    return has_room;
}

void wits_clear_staged_jumps(wits_mesh* mesh) {
    wits_release(&mesh->eroded->level->allocator, mesh->staged_jumps.items);
    mesh->staged_jumps = (wits_links){0};
    mesh->has_staged_jumps = false;
}
