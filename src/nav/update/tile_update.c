// Updates meshes in two phases.
//
// New overlays and patches are first staged, which may fail and changes nothing that a query sees. Then they are
// swapped in, which cannot fail.
#include "nav/update/tile_update.h"

#include "base/invariant.h"
#include "geom/erode.h"
#include "nav/build/islands.h"
#include "nav/build/mesh_build.h"
#include "nav/build/terrain_bake.h"
#include "nav/build/tile_stitch.h"
#include "nav/build/tile_store.h"
#include "nav/dead_ends/exceptions.h"
#include "nav/jumps/stage_jumps.h"
#include "nav/level/level.h"
#include "nav/links.h"
#include "nav/update/overlay_build.h"
#include "nav/update/overlay_cut.h"
#include "nav/update/tile_swap.h"
#include "nav/validate.h"

// NULL if there is no memory.
static wits_staged_tile* add_staged(wits_mesh* mesh, wits_staged_tile staged) {
    WITS_ASSERT(!mesh->tiles[staged.tile].is_staged);
    if (!WITS_PUSH(&mesh->eroded->level->allocator, mesh->staged, staged)) {
        return NULL;
    }
    mesh->tiles[staged.tile].is_staged = true;
    return &mesh->staged.items[mesh->staged.count - 1];
}

static bool stage_overlays(wits_level* level, wits_mesh* mesh, wits_staged_tile* staged) {
    return wits_build_overlays(level, mesh, staged->tile, &staged->overlays) &&
           wits_reserve_parts(mesh, staged->tile, &staged->overlays, &staged->part_room);
}

static bool stage_tile(wits_level* level, wits_mesh* mesh, int tile) {
    wits_staged_tile* staged = add_staged(mesh, (wits_staged_tile){.tile = tile});
    return staged && stage_overlays(level, mesh, staged);
}

static bool stage_tiles_near(wits_level* level, wits_mesh* mesh, wits_lattice_box box) {
    const wits_buckets* tiles = &mesh->eroded->tiles;
    // One more step takes in the tile whose high side is just touched.
    wits_lattice_box near = wits_lattice_box_grow(wits_reach_of_change(mesh, box), 1);
    wits_lattice_box squares = wits_buckets_squares(tiles, near);
    bool has_room = true;
    if (box.low.x <= box.high.x) {
        WITS_EACH_SQUARE (square, squares) {
            int tile = wits_buckets_number(tiles, square);
            has_room = has_room && (mesh->tiles[tile].is_staged || stage_tile(level, mesh, tile));
        }
    }
    return has_room;
}

static bool stage_base(wits_level* level, wits_mesh* mesh, int tile) {
    wits_staged_tile* staged =
        add_staged(mesh, (wits_staged_tile){.old_base = mesh->tiles[tile].base, .tile = tile, .has_new_base = true});
    if (staged) {
        mesh->tiles[tile].base = (wits_patch){0};
    }
    return staged && wits_build_base_patch(mesh, &level->tile_builder, tile, &mesh->tiles[tile].base);
}

static uint64_t digest_of_edges_in(const wits_baked_tile* tile, wits_lattice_box box) {
    uint64_t hash = 0;
    for (int i = 0; i < tile->boundaries.count; i++) {
        wits_boundary_edge edge = {.segment = tile->boundaries.items[i].segment};
        hash += wits_lattice_boxes_touch(wits_boundary_edge_box(&edge), box) ? wits_boundary_edge_hash(&edge, 0) : 0;
    }
    return hash;
}

// A patch is cut by the edges of the next tiles that touch it, so it changes when they do.
static bool stage_bases_round(wits_level* level, wits_mesh* mesh, const wits_numbered_tile* old) {
    int tiles[5];
    bool has_room = true;
    for (int i = wits_tiles_around(mesh, old->number, tiles) - 1; has_room && i >= 0; i--) {
        wits_lattice_box box = wits_tile_box(mesh->eroded, tiles[i]);
        bool has_changed = i == 0 || digest_of_edges_in(&old->baked, box) !=
                                         digest_of_edges_in(&mesh->terrain->tiles[old->number], box);
        has_room = !has_changed || mesh->tiles[tiles[i]].is_staged || stage_base(level, mesh, tiles[i]);
    }
    return has_room;
}

// A fixture follows the floor from tile to tile, so all its tiles depend on each of them.
static bool stage_fixtures_on_new_bases(wits_level* level, wits_mesh* mesh, int base_count) {
    const wits_fixtures* fixtures = &level->fixtures;
    bool has_room = true;
    for (int i = 0; has_room && i < base_count; i++) {
        wits_lattice_box near = wits_lattice_box_grow(wits_tile_box(mesh->eroded, mesh->staged.items[i].tile),
                                                      wits_erosion_margin(mesh->eroded->radius_steps));
        has_room = stage_overlays(level, mesh, &mesh->staged.items[i]);
        for (int slot = 0; has_room && slot < fixtures->slots.generations.count; slot++) {
            has_room = !wits_lattice_boxes_touch(fixtures->boxes.items[slot], near) ||
                       stage_tiles_near(level, mesh, fixtures->boxes.items[slot]);
        }
    }
    return has_room;
}

static bool stage_rebaked_tiles(wits_level* level, wits_mesh* mesh) {
    bool has_room = true;
    for (int i = 0; has_room && i < mesh->eroded->replaced.count; i++) {
        has_room = stage_bases_round(level, mesh, &mesh->eroded->replaced.items[i]);
    }
    return has_room && stage_fixtures_on_new_bases(level, mesh, mesh->staged.count);
}

// A tile border may open or close beside a new base patch. It may under a fixture too, since on a slope the faces that
// one reaches depend on the triangulation.
static bool stage_tiles_beside(wits_mesh* mesh) {
    bool has_room = true;
    for (int i = mesh->staged.count - 1; i >= 0; i--) {
        int tiles[5];
        for (int j = wits_tiles_around(mesh, mesh->staged.items[i].tile, tiles) - 1; has_room && j >= 0; j--) {
            const wits_tile* tile = &mesh->tiles[tiles[j]];
            has_room = tile->is_staged || !(tile->overlays.count > 0 || mesh->staged.items[i].has_new_base) ||
                       add_staged(mesh, (wits_staged_tile){.tile = tiles[j], .is_kept = true});
        }
    }
    return has_room;
}

static bool stage_changes(wits_level* level, wits_mesh* mesh, const wits_lattice_box* boxes, int count) {
    mesh->edit_count = ++level->edit_count;
    wits_forget_fixture_floors(&level->tile_builder.fixture_floors);
    bool has_room = stage_rebaked_tiles(level, mesh);
    for (int i = 0; has_room && i < count; i++) {
        has_room = stage_tiles_near(level, mesh, boxes[i]);
    }
    return has_room && (!mesh->terrain || stage_tiles_beside(mesh)) && wits_stage_jumps(mesh, &level->tile_builder) &&
           wits_reserve_links(mesh) && wits_reserve_dead_end_exceptions(mesh);
}

static void clear_staged(wits_mesh* mesh, bool is_committed) {
    for (int i = 0; i < mesh->staged.count; i++) {
        wits_staged_tile* staged = &mesh->staged.items[i];
        if (staged->has_new_base && !is_committed) {
            WITS_SWAP(mesh->tiles[staged->tile].base, staged->old_base);
        }
        mesh->tiles[staged->tile].is_staged = false;
        wits_keep_no_overlays(&mesh->tiles[staged->tile].overlays);
        wits_drop_overlays(mesh, &staged->overlays);
        wits_span_free(&mesh->part_spans, staged->part_room);
        wits_drop_patch(mesh, &staged->old_base);
    }
    mesh->staged.count = 0;
    wits_clear_staged_jumps(mesh);
}

static void commit_changes(wits_mesh* mesh, uint64_t version, bool have_links_changed) {
    const wits_eroded_outline* eroded = mesh->eroded;
    for (int i = 0; i < eroded->replaced.count; i++) {
        mesh->tiles[eroded->replaced.items[i].number].bake_version = version;
        mesh->base_count = 0;
    }
    wits_swap_in_staged_tiles(mesh, version);
    wits_find_islands(mesh);
    wits_place_links(mesh, have_links_changed || eroded->replaced.count > 0, version);
    wits_mark_dead_end_exceptions(mesh);
    WITS_ASSERT(wits_mesh_validate_staged(mesh).kind == WITS_MESH_VALID);
}

static void record_change(wits_fixtures* fixtures, wits_lattice_box box) {
    fixtures->changes[fixtures->version++ % WITS_REMEMBERED_CHANGES] = box;
}

static void commit_level(wits_level* level) {
    wits_fixtures* fixtures = &level->fixtures;
    for (int i = 0; i < fixtures->pending.count; i++) {
        record_change(fixtures, fixtures->pending.items[i]);
    }
    wits_lattice_box rebaked = WITS_EMPTY_BOX;
    for (int i = 0; i < level->eroded_outlines.count; i++) {
        wits_eroded_outline* eroded = level->eroded_outlines.items[i];
        for (int k = 0; k < eroded->replaced.count; k++) {
            rebaked = wits_lattice_box_join(rebaked, wits_tile_box(eroded, eroded->replaced.items[k].number));
            wits_drop_path_index(eroded);
        }
    }
    if (level->has_stale_tiles) {
        record_change(fixtures, rebaked);
    }
    for (int i = 0; i < level->meshes.count; i++) {
        commit_changes(level->meshes.items[i], fixtures->version, fixtures->are_links_pending);
    }
    fixtures->pending.count = 0;
    fixtures->are_links_pending = false;
}

bool wits_update_meshes(wits_level* level) {
    wits_fixtures* fixtures = &level->fixtures;
    if (fixtures->pending.count == 0 && !level->has_stale_tiles) {
        return true;
    }
    int terrain_count = level->has_stale_tiles ? level->eroded_outlines.count : 0;
    bool has_room = true;
    for (int i = 0; has_room && i < terrain_count; i++) {
        has_room = wits_rebake_stale_tiles(level->eroded_outlines.items[i]);
    }
    for (int i = 0; has_room && i < level->meshes.count; i++) {
        has_room = stage_changes(level, level->meshes.items[i], fixtures->pending.items, fixtures->pending.count);
    }
    if (has_room) {
        commit_level(level);
    }
    for (int i = 0; i < level->meshes.count; i++) {
        clear_staged(level->meshes.items[i], has_room);
    }
    for (int i = 0; i < terrain_count; i++) {
        wits_settle_terrain(level->eroded_outlines.items[i], has_room);
    }
    level->has_stale_tiles &= !has_room;
    return has_room;
}

bool wits_apply_fixtures(wits_level* level, wits_mesh* mesh) {
    const wits_fixtures* fixtures = &level->fixtures;
    bool has_room = wits_area_unit_cost(&mesh->rules, 0, 1) == 0
                        ? stage_changes(level, mesh, &mesh->eroded->box, 1)
                        : stage_changes(level, mesh, fixtures->boxes.items, fixtures->slots.generations.count);
    if (has_room) {
        commit_changes(mesh, fixtures->version, true);
    }
    clear_staged(mesh, has_room);
    return has_room;
}
