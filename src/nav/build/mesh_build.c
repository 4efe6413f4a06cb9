// Builds every tile of a new mesh, and connects them.
#include "nav/build/mesh_build.h"

#include "base/invariant.h"
#include "nav/build/islands.h"
#include "nav/build/tile_stitch.h"
#include "nav/build/tile_store.h"
#include "nav/dead_ends/ranks.h"
#include "nav/jumps/find_jumps.h"
#include "nav/level/level.h"
#include "nav/validate.h"

bool wits_build_base_patch(wits_mesh* mesh, wits_tile_builder* tile_builder, int tile, wits_patch* patch) {
    tile_builder->shapes.count = tile_builder->outline.count = 0;
    return wits_build_patch(tile_builder, mesh, tile, mesh->rules.costs[0]) &&
           wits_store_patch(mesh, tile_builder, patch) && (!mesh->terrain || wits_rank_patch(mesh, patch, NULL, 0));
}

#define SPARE_SHARE 16

// A large mesh keeps some room, so that its first change need not move all of it.
static int with_spare_room(const wits_mesh* mesh, const wits_span_allocator* spans) {
    return spans->end + 1 + (mesh->eroded->tile_count > SPARE_SHARE ? spans->end / SPARE_SHARE : 0);
}

static bool trim_mesh(wits_mesh* mesh) {
    const wits_allocator* allocator = &mesh->eroded->level->allocator;
    int polygon_count = with_spare_room(mesh, &mesh->polygon_spans);
    int edge_count = with_spare_room(mesh, &mesh->edge_spans);
    int portal_count = with_spare_room(mesh, &mesh->portal_spans);
    return WITS_TRIM(allocator, mesh->polygons, polygon_count) && WITS_TRIM(allocator, mesh->exits, polygon_count) &&
           WITS_TRIM(allocator, mesh->edges, edge_count) && WITS_TRIM(allocator, mesh->corners, edge_count) &&
           WITS_TRIM(allocator, mesh->portals, portal_count);
}

static bool build_base_patches(wits_mesh* mesh, const bool* is_chosen, wits_tile_builder* tile_builder) {
    bool has_room = true;
    for (int tile = 0; has_room && tile < mesh->eroded->tile_count; tile++) {
        has_room =
            (is_chosen && !is_chosen[tile]) || wits_build_base_patch(mesh, tile_builder, tile, &mesh->tiles[tile].base);
        has_room =
            has_room && wits_reserve_parts(mesh, tile, &mesh->tiles[tile].overlays, &mesh->tiles[tile].part_room);
    }
    mesh->base_count = mesh->polygon_spans.end;
    return has_room && (!mesh->terrain || trim_mesh(mesh));
}

static bool join_base_patches(wits_mesh* mesh) {
    int count = mesh->eroded->tile_count;
    for (int tile = 0; tile < count; tile++) {
        wits_find_parts(mesh, tile);
        wits_stitch_patch(mesh, tile, &mesh->tiles[tile].base);
    }
    if (!mesh->terrain && !wits_rank_polygons(mesh, (wits_span){0, mesh->base_count}, NULL, 0)) {
        return false;
    }
    for (int tile = 0; tile < count; tile++) {
        wits_find_corners(mesh, &mesh->tiles[tile].base);
    }
    for (int tile = 0; tile < count; tile++) {
        wits_for_border_vertices(mesh, &mesh->tiles[tile].base, wits_find_corner_at);
    }
    for (int tile = 0; tile < count; tile++) {
        wits_list_portals(mesh, &mesh->tiles[tile].base);
        wits_list_joins(mesh, tile);
    }
    wits_find_islands(mesh);
    return true;
}

wits_mesh* wits_mesh_build_tiles(const wits_eroded_outline* eroded, const wits_area_rules* rules, const bool* is_chosen,
                                 wits_tile_builder* tile_builder) {
    const wits_level* level = eroded->level;
    wits_mesh* mesh = WITS_NEW(&level->allocator, wits_mesh, 1);
    if (!mesh) {
        return NULL;
    }
    *mesh = (wits_mesh){
        .eroded = eroded,
        .terrain = eroded->terrain.tiles ? &eroded->terrain : NULL,
        .radius = eroded->radius,
        .reach = eroded->radius + wits_maxf(0.5f * eroded->radius, 0.75f * eroded->unit),
        .height = level->height,
        .step = level->step,
        .tiles = WITS_NEW(&level->allocator, wits_tile, eroded->tile_count),
        .rules = *rules,
    };
    if (!mesh->tiles || !build_base_patches(mesh, is_chosen, tile_builder) || !join_base_patches(mesh)) {
        wits_mesh_destroy(mesh);
        return NULL;
    }
    return mesh;
}

wits_mesh* wits_mesh_build(const wits_eroded_outline* eroded, const wits_area_rules* rules,
                           wits_tile_builder* tile_builder) {
    wits_mesh* mesh = wits_mesh_build_tiles(eroded, rules, NULL, tile_builder);
    if (!mesh || !wits_find_jumps(mesh, NULL, &mesh->links)) {
        wits_mesh_destroy(mesh);
        return NULL;
    }
    mesh->jump_count = mesh->links.count;
    WITS_ASSERT(wits_mesh_validate(mesh).kind == WITS_MESH_VALID);
    return mesh;
}

wits_mesh* wits_mesh_build_plain(const wits_eroded_outline* eroded) {
    wits_area_rules rules;
    wits_area_rules_init(&rules);
    wits_tile_builder tile_builder = {0};
    wits_face_classifier_init(&tile_builder.classifier, &eroded->level->allocator);
    wits_mesh* mesh = wits_mesh_build(eroded, &rules, &tile_builder);
    wits_tile_builder_release(&tile_builder);
    return mesh;
}

void wits_mesh_destroy(wits_mesh* mesh) {
    if (!mesh) {
        return;
    }
    const wits_allocator* allocator = &mesh->eroded->level->allocator;
    for (int tile = mesh->tiles ? mesh->eroded->tile_count - 1 : -1; tile >= 0; tile--) {
        wits_release(allocator, mesh->tiles[tile].base_edges);
        wits_release(allocator, mesh->tiles[tile].joins.items);
        wits_drop_overlays(mesh, &mesh->tiles[tile].overlays);
        wits_drop_patch(mesh, &mesh->tiles[tile].base);
    }
    void* blocks[] = {mesh->polygons.items,
                      mesh->exits.items,
                      mesh->portals.items,
                      mesh->corners.items,
                      mesh->edges.items,
                      mesh->parts.items,
                      mesh->polygon_spans.gaps.items,
                      mesh->portal_spans.gaps.items,
                      mesh->edge_spans.gaps.items,
                      mesh->part_spans.gaps.items,
                      mesh->tiles,
                      mesh->links.items,
                      mesh->closure.nodes.items,
                      mesh->closure.arcs.items,
                      mesh->closure.words.items,
                      mesh->dead_end_exceptions.items,
                      mesh->staged.items,
                      mesh->landmark_rows.items,
                      mesh->edge_rows.items,
                      mesh->row_spans.gaps.items,
                      mesh->flood.items,
                      mesh};
    for (int i = 0; i < WITS_COUNT_OF(blocks); i++) {
        wits_release(allocator, blocks[i]);
    }
}
