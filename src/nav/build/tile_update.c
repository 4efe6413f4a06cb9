// Updates meshes in two phases.
//
// New patches are first staged, which may fail and changes nothing that a query sees. Then they are swapped in, which
// cannot fail.
#include "nav/build/tile_update.h"

#include "base/invariant.h"
#include "geom/erode.h"
#include "nav/build/tile_stitch.h"
#include "nav/build/tile_store.h"
#include "nav/level/level.h"
#include "nav/links.h"
#include "nav/path/dead_end_exceptions.h"
#include "nav/path/dead_ends.h"
#include "nav/polygon.h"
#include "nav/query/locate.h"
#include "nav/validate.h"

// A part lies wholly in one branch of any base polygon that is still in use, so one rank serves the whole part.
static void find_base_ranks(wits_mesh* mesh, int tile, const wits_patch* patch) {
    for (int part = patch->parts.first; part < wits_span_end(patch->parts); part++) {
        mesh->parts.items[part].base_rank = -1;
    }
    for (int polygon = patch->polygons.first; polygon < wits_span_end(patch->polygons); polygon++) {
        wits_mesh_part* part = &mesh->parts.items[mesh->polygons.items[polygon].part];
        // Rounding may have moved a sliver over a wall. Some polygon of each part is larger than this.
        if (part->base_rank < 0 && wits_polygon_area(mesh, polygon) * 2 * patch->polygons.count > part->area) {
            int base =
                wits_base_polygon_at(mesh, tile, wits_location_in(mesh, polygon, wits_polygon_middle(mesh, polygon)));
            part->base_rank = base == WITS_NO_POLYGON ? -1 : mesh->exits.items[base].own.first;
        }
    }
}

static bool stage_tile(wits_level* level, wits_mesh* mesh, int tile) {
    WITS_ASSERT(!mesh->tiles[tile].is_staged);
    wits_tile_builder* tile_builder = &level->tile_builder;
    if (!wits_find_shapes_in(tile_builder, mesh->eroded, tile) ||
        !WITS_PUSH(&level->allocator, mesh->staged, (wits_staged_patch){.tile = tile})) {
        return false;
    }
    mesh->tiles[tile].is_staged = true;
    wits_staged_patch* staged = &mesh->staged.items[mesh->staged.count - 1];
    float default_unit_cost = wits_area_unit_cost(&mesh->rules, 0, 1);
    staged->is_overlay = tile_builder->shapes.list.count > 0 || default_unit_cost == 0;
    if (!staged->is_overlay) {
        return true;
    }
    wits_patch* patch = &staged->patch;
    if (!wits_build_patch(tile_builder, mesh, tile, default_unit_cost) ||
        !wits_store_patch(mesh, tile_builder, patch)) {
        return false;
    }
    find_base_ranks(mesh, tile, patch);
    return wits_rank_polygons(mesh, patch->polygons, patch->border, patch->border_count);
}

static bool stage_tiles_near(wits_level* level, wits_mesh* mesh, wits_lattice_box box) {
    const wits_buckets* tiles = &mesh->eroded->tiles;
    // One more step takes in the tile whose high side is just touched.
    wits_lattice_box near = wits_lattice_box_grow(box, wits_erosion_margin(mesh->eroded->radius_steps) + 1);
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

// On a slope, the faces that a fixture reaches depend on the triangulation, so a tile border may open or close under
// it.
static bool stage_overlays_beside(wits_level* level, wits_mesh* mesh) {
    for (int i = mesh->staged.count - 1; i >= 0; i--) {
        int tiles[5];
        for (int j = wits_tiles_around(mesh, mesh->staged.items[i].tile, tiles) - 1; j >= 0; j--) {
            wits_tile* tile = &mesh->tiles[tiles[j]];
            if (tile->has_overlay && !tile->is_staged) {
                if (!WITS_PUSH(&level->allocator, mesh->staged,
                               (wits_staged_patch){.tile = tiles[j], .is_kept = true})) {
                    return false;
                }
                tile->is_staged = true;
            }
        }
    }
    return true;
}

static bool stage_changes(wits_level* level, wits_mesh* mesh, const wits_lattice_box* boxes, int count) {
    mesh->edit_count++;
    wits_forget_fixture_floors(&level->tile_builder.fixture_floors);
    bool has_room = true;
    for (int i = 0; has_room && i < count; i++) {
        has_room = stage_tiles_near(level, mesh, boxes[i]);
    }
    return has_room && (!mesh->terrain || stage_overlays_beside(level, mesh)) && wits_reserve_links(mesh) &&
           wits_reserve_dead_end_exceptions(mesh);
}

static void clear_staged(wits_mesh* mesh) {
    for (int i = 0; i < mesh->staged.count; i++) {
        mesh->tiles[mesh->staged.items[i].tile].is_staged = false;
        wits_drop_patch(mesh, &mesh->staged.items[i].patch);
    }
    mesh->staged.count = 0;
}

// The previous overlay is left staged, to be dropped.
static void swap_in(wits_mesh* mesh, wits_staged_patch* staged, uint64_t version) {
    wits_tile* tile = &mesh->tiles[staged->tile];
    wits_patch before = tile->overlay;
    mesh->overlay_count += staged->is_overlay - tile->has_overlay;
    tile->overlay = staged->patch;
    tile->has_overlay = staged->is_overlay;
    tile->version = version;
    staged->patch = before;
}

static void join_staged_tiles(wits_mesh* mesh) {
    const wits_staged_patch* staged = mesh->staged.items;
    int count = mesh->staged.count;
    for (int i = 0; i < count; i++) {
        wits_stitch_tile(mesh, staged[i].tile);
    }
    for (int i = 0; i < count; i++) {
        wits_find_corners(mesh, &mesh->tiles[staged[i].tile].overlay);
    }
    for (int i = 0; i < count; i++) {
        wits_find_border_corners(mesh, wits_mesh_patch(mesh, staged[i].tile));
    }
    for (int i = 0; i < count; i++) {
        wits_list_portals(mesh, &mesh->tiles[staged[i].tile].overlay);
    }
    for (int i = 0; i < count; i++) {
        wits_update_border_portals(mesh, wits_mesh_patch(mesh, staged[i].tile));
        int tiles[5];
        for (int j = wits_tiles_around(mesh, staged[i].tile, tiles) - 1; j >= 0; j--) {
            wits_list_joins(mesh, tiles[j]);
        }
    }
}

static void commit_changes(wits_mesh* mesh, uint64_t version, bool have_links_changed) {
    for (int i = 0; i < mesh->staged.count; i++) {
        if (!mesh->staged.items[i].is_kept) {
            swap_in(mesh, &mesh->staged.items[i], version);
        }
    }
    join_staged_tiles(mesh);
    wits_find_islands(mesh);
    wits_place_links(mesh, have_links_changed, version);
    wits_mark_dead_end_exceptions(mesh);
    WITS_ASSERT(wits_mesh_validate_staged(mesh).kind == WITS_MESH_VALID);
    clear_staged(mesh);
}

bool wits_update_meshes(wits_level* level) {
    wits_fixtures* fixtures = &level->fixtures;
    if (fixtures->pending.count == 0) {
        return true;
    }
    bool has_room = true;
    for (int i = 0; has_room && i < level->meshes.count; i++) {
        has_room = stage_changes(level, level->meshes.items[i], fixtures->pending.items, fixtures->pending.count);
    }
    for (int i = 0; !has_room && i < level->meshes.count; i++) {
        clear_staged(level->meshes.items[i]);
    }
    if (!has_room) {
        return false;
    }
    for (int i = 0; i < fixtures->pending.count; i++) {
        fixtures->changes[fixtures->version++ % WITS_REMEMBERED_CHANGES] = fixtures->pending.items[i];
    }
    for (int i = 0; i < level->meshes.count; i++) {
        commit_changes(level->meshes.items[i], fixtures->version, fixtures->are_links_pending);
    }
    fixtures->pending.count = 0;
    fixtures->are_links_pending = false;
    return true;
}

bool wits_apply_fixtures(wits_level* level, wits_mesh* mesh) {
    const wits_fixtures* fixtures = &level->fixtures;
    bool has_room = wits_area_unit_cost(&mesh->rules, 0, 1) == 0
                        ? stage_changes(level, mesh, &mesh->eroded->box, 1)
                        : stage_changes(level, mesh, fixtures->boxes.items, fixtures->slots.generations.count);
    if (has_room) {
        commit_changes(mesh, fixtures->version, true);
    }
    clear_staged(mesh);
    return has_room;
}
