// The mesh's own base patches cannot be walked during an update: new ones are not yet stitched, and old ones may be
// stitched to overlays. So the links are found on a copy of the tiles that matter.
#include "nav/jumps/stage_jumps.h"

#include "nav/build/mesh_build.h"
#include "nav/jumps/find_jumps.h"
#include "nav/level/level.h"

static void mark_tiles_near(const wits_mesh* mesh, int tile, bool* marks) {
    int margin = (int)wits_minf(wits_jump_margin(mesh) / mesh->step, 2 * WITS_LATTICE_LIMIT) + 1;
    const wits_buckets* tiles = &mesh->eroded->tiles;
    wits_lattice_box near = wits_lattice_box_grow(wits_tile_box(mesh->eroded, tile), margin);
    wits_lattice_box squares = wits_buckets_squares(tiles, near);
    WITS_EACH_SQUARE (square, squares) {
        marks[wits_buckets_number(tiles, square)] = true;
    }
}

// A triangle can be in the way of an arc and change no floor, so stale tiles count though they baked to the same.
static bool choose_tiles_to_redo(const wits_mesh* mesh, bool* is_redone, bool* is_read) {
    for (int i = 0; i < mesh->staged.count; i++) {
        if (mesh->staged.items[i].has_new_base) {
            mark_tiles_near(mesh, mesh->staged.items[i].tile, is_redone);
        }
    }
    for (int tile = 0; tile < mesh->eroded->tile_count; tile++) {
        if (mesh->eroded->is_stale[tile]) {
            mark_tiles_near(mesh, tile, is_redone);
        }
    }
    bool has_any = false;
    for (int tile = 0; tile < mesh->eroded->tile_count; tile++) {
        if (is_redone[tile]) {
            mark_tiles_near(mesh, tile, is_read);
            has_any = true;
        }
    }
    return has_any;
}

static bool merge_jumps(wits_mesh* mesh, const bool* is_redone, const wits_links* found) {
    wits_links* merged = &mesh->staged_jumps;
    if (!WITS_RESERVE(&mesh->eroded->level->allocator, *merged, (int64_t)mesh->jump_count + found->count)) {
        return false;
    }
    int next = 0;
    for (int i = 0; i <= mesh->jump_count; i++) {
        int tile = i < mesh->jump_count ? wits_tile_of_link(mesh->links.items[i].id) : mesh->eroded->tile_count;
        while (next < found->count && wits_tile_of_link(found->items[next].id) < tile) {
            merged->items[merged->count++] = found->items[next++];
        }
        if (i < mesh->jump_count && !is_redone[tile]) {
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
    bool* is_redone = WITS_NEW(&level->allocator, bool, 2 * mesh->eroded->tile_count);
    bool has_room = is_redone != NULL;
    if (has_room && choose_tiles_to_redo(mesh, is_redone, is_redone + mesh->eroded->tile_count)) {
        wits_mesh* copy =
            wits_mesh_build_tiles(mesh->eroded, &mesh->rules, is_redone + mesh->eroded->tile_count, tile_builder);
        has_room = copy && wits_find_jumps(copy, is_redone, &copy->links) && merge_jumps(mesh, is_redone, &copy->links);
        wits_mesh_destroy(copy);
    }
    wits_release(&level->allocator, is_redone);
    return has_room;
}

void wits_clear_staged_jumps(wits_mesh* mesh) {
    wits_release(&mesh->eroded->level->allocator, mesh->staged_jumps.items);
    mesh->staged_jumps = (wits_links){0};
    mesh->has_staged_jumps = false;
}
