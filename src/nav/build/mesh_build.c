#include "nav/build/mesh_build.h"

#include "base/invariant.h"
#include "nav/build/tile_stitch.h"
#include "nav/build/tile_store.h"
#include "nav/level/level.h"
#include "nav/path/dead_ends.h"
#include "nav/validate.h"

static bool cut_base_patches(wits_mesh* mesh, wits_patcher* patcher) {
    bool has_room = true;
    patcher->shapes.list.count = 0;
    for (int tile = 0; has_room && tile < mesh->plan->tile_count; tile++) {
        has_room = wits_cut_patch(patcher, mesh, tile, mesh->rules.costs[0]) &&
                   wits_store_patch(mesh, patcher, &mesh->tiles[tile].base);
    }
    mesh->base_count = mesh->polygon_spans.end;
    return has_room;
}

static bool join_base_patches(wits_mesh* mesh) {
    int count = mesh->plan->tile_count;
    for (int tile = 0; tile < count; tile++) {
        wits_stitch_tile(mesh, tile);
    }
    if (!wits_rank_polygons(mesh, (wits_span){0, mesh->base_count}, NULL, 0)) {
        return false;
    }
    for (int tile = 0; tile < count; tile++) {
        wits_find_corners(mesh, &mesh->tiles[tile].base);
    }
    for (int tile = 0; tile < count; tile++) {
        wits_find_rim_corners(mesh, &mesh->tiles[tile].base);
    }
    for (int tile = 0; tile < count; tile++) {
        wits_list_portals(mesh, &mesh->tiles[tile].base);
        wits_list_joins(mesh, tile);
    }
    wits_find_islands(mesh);
    return true;
}

wits_mesh* wits_mesh_build(const wits_plan* plan, const wits_area_rules* rules, wits_patcher* patcher) {
    const wits_level* level = plan->level;
    wits_mesh* mesh = WITS_NEW(&level->allocator, wits_mesh, 1);
    if (!mesh) {
        return NULL;
    }
    *mesh = (wits_mesh){
        .plan = plan,
        .terrain = plan->terrain.layers.count ? &plan->terrain : NULL,
        .radius = plan->radius,
        .reach = plan->radius + wits_maxf(0.5f * plan->radius, 0.75f * plan->unit),
        .height = level->height,
        .step = level->step,
        .tiles = WITS_NEW(&level->allocator, wits_tile, plan->tile_count),
        .rules = *rules,
    };
    if (!mesh->tiles || !cut_base_patches(mesh, patcher) || !join_base_patches(mesh)) {
        wits_mesh_destroy(mesh);
        return NULL;
    }
    WITS_ASSERT(wits_mesh_validate(mesh).kind == WITS_MESH_VALID);
    return mesh;
}

wits_mesh* wits_mesh_build_plain(const wits_plan* plan) {
    wits_area_rules rules;
    wits_area_rules_init(&rules);
    wits_patcher patcher = {0};
    wits_painter_init(&patcher.painter, &plan->level->allocator);
    wits_mesh* mesh = wits_mesh_build(plan, &rules, &patcher);
    wits_patcher_release(&patcher);
    return mesh;
}

void wits_mesh_destroy(wits_mesh* mesh) {
    if (!mesh) {
        return;
    }
    for (int tile = mesh->tiles ? mesh->plan->tile_count - 1 : -1; tile >= 0; tile--) {
        wits_drop_patch(mesh, &mesh->tiles[tile].stand_in);
        wits_drop_patch(mesh, &mesh->tiles[tile].base);
    }
    const wits_allocator* allocator = &mesh->plan->level->allocator;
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
                      mesh->closure.islands.items,
                      mesh->closure.rows.items,
                      mesh->closure.scratch.items,
                      mesh->lures.items,
                      mesh->staged.items,
                      mesh};
    for (int i = 0; i < WITS_COUNT_OF(blocks); i++) {
        wits_release(allocator, blocks[i]);
    }
}
