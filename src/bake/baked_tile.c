// Runs the stages of a tile's bake, which tile/tile_baker.h lists.
#include "bake/baked_tile.h"

#include "bake/tile/lids.h"

#define WORK_FOR_ANY_TILE 20000000

// Tolerances are fractions of the agent, so that a level in centimetres bakes as the same level in metres does.
static wits_bake_limits limits_for(const wits_bake_settings* settings) {
    double height = settings->height;
    double upness = settings->least_upness;
    // Erosion is what seals the gaps between walls, so even a point is given a little width.
    double radius = wits_maxd(settings->radius > 0 ? settings->radius : height / 100, 16 * (double)settings->step);
    wits_bake_limits limits = {
        .radius = radius,
        // A doorway or a step that is exactly at the limit passes, however its corners were rounded.
        .height = 0.999 * height,
        .climb = wits_maxd(1.002 * settings->climb, height / 1000),
        .least_upness = upness,
        .steepest = sqrt(wits_maxd(1 - upness * upness, 0)) / upness,
        .crack = wits_mind(radius / 4, height / 20),
        .halo = 1.1 * radius,
    };
    limits.sliver = limits.crack / 512;
    limits.noise = limits.sliver / 128;
    limits.bump = wits_mind(height / 100, limits.climb / 2);
    // Stairs that are within the slope never rise by more than the climb within this.
    limits.foothold = wits_mind(height / 10, limits.climb / wits_maxd(2.01 * limits.steepest, 1e-9));
    // Whether a steep piece is floor depends on the rest of its riser.
    limits.margin = limits.halo + 2 * limits.crack + wits_mind(limits.climb / wits_maxd(limits.steepest, 1e-9), height);
    return limits;
}

float wits_bake_margin(const wits_bake_settings* settings) {
    wits_bake_limits limits = limits_for(settings);
    return (float)(limits.margin + limits.crack);
}

// The order of a hierarchy depends on triangles that are far away, and a tile must not.
static bool sort_found(wits_tile_baker* baker) {
    if (!WITS_RESERVE(baker->allocator, baker->order.list, baker->found.count)) {
        return false;
    }
    baker->order.list.count = baker->found.count;
    for (int i = 0; i < baker->found.count; i++) {
        baker->order.list.items[i] = (wits_keyed){(uint64_t)baker->found.items[i], baker->found.items[i]};
    }
    return wits_sort(&baker->order, baker->allocator);
}

bool wits_find_triangles(wits_tile_baker* baker, wits_rect rect, wits_interval heights) {
    wits_rect placed = {wits_offset_along(rect.low, baker->origin, 1), wits_offset_along(rect.high, baker->origin, 1)};
    wits_aabb box = wits_rect_box(placed, heights);
    baker->near.count = 0;
    for (int i = 0; i < baker->soups.count; i++) {
        const wits_soup* soup = &baker->soups.items[i];
        baker->found.count = 0;
        if (!wits_bvh_query(&soup->bvh, box, baker->allocator, &baker->found) || !sort_found(baker) ||
            !WITS_RESERVE(baker->allocator, baker->near, (int64_t)baker->near.count + baker->found.count)) {
            return false;
        }
        for (int j = 0; j < baker->found.count; j++) {
            int index = baker->order.list.items[j].value;
            baker->near.items[baker->near.count++] = (wits_soup_triangle){&soup->corners[3 * index], i, index};
        }
    }
    return wits_spend_work(baker, baker->near.count);
}

bool wits_find_pieces(wits_tile_baker* baker, wits_rect rect, wits_interval heights) {
    baker->found.count = 0;
    return wits_bvh_query(&baker->piece_bvh, wits_rect_box(rect, heights), baker->allocator, &baker->found) &&
           wits_spend_work(baker, baker->found.count);
}

wits_tile_baker* wits_tile_baker_create(const wits_allocator* allocator) {
    wits_tile_baker* baker = WITS_NEW(allocator, wits_tile_baker, 1);
    if (baker) {
        baker->allocator = allocator;
        wits_face_classifier_init(&baker->classifier, allocator);
    }
    return baker;
}

void wits_tile_baker_destroy(wits_tile_baker* baker) {
    if (!baker) {
        return;
    }
    const wits_allocator* allocator = baker->allocator;
    wits_layer* layer = &baker->layer;
    wits_bvh_release(&baker->piece_bvh, allocator);
    wits_bvh_release(&baker->bvh, allocator);
    wits_bvh_release(&layer->lid_bvh, allocator);
    wits_sorter_release(&baker->sorter, allocator);
    wits_sorter_release(&baker->order, allocator);
    wits_face_classifier_release(&baker->classifier);
    wits_outlines_release(&layer->chains, allocator);
    void* blocks[] = {baker->soups.items,    baker->pieces.items,    baker->corners.items,   baker->edges.items,
                      baker->contacts.items, baker->overlaps.items,  baker->sheets.items,    baker->sheet_pieces.items,
                      baker->near.items,     baker->found.items,     baker->boxes.items,     baker->marks.items,
                      layer->sheets.items,   layer->pieces.items,    layer->held.items,      layer->lids.items,
                      layer->outline.items,  layer->loop_ends.items, layer->triangles.items, baker};
    for (int i = 0; i < WITS_COUNT_OF(blocks); i++) {
        wits_release(allocator, blocks[i]);
    }
}

static bool choose_soups(wits_tile_baker* baker, const wits_soup* soups, int soup_count, float margin) {
    wits_lattice_box box = baker->box;
    wits_rect rect = {baker->origin, {box.high.x * baker->step, box.high.z * baker->step}};
    wits_aabb near = wits_rect_box(wits_rect_grow(rect, margin), (wits_interval){-INFINITY, INFINITY});
    bool has_room = true;
    baker->soups.count = 0;
    for (int i = 0; has_room && i < soup_count; i++) {
        has_room = !wits_aabbs_touch(&soups[i].bounds, &near) || WITS_PUSH(baker->allocator, baker->soups, soups[i]);
    }
    return has_room;
}

static void put_seams_first(wits_boundary_edges* boundaries) {
    for (int i = 0, seam_count = 0; i < boundaries->count; i++) {
        if (boundaries->items[i].beyond == WITS_ANY_LAYER) {
            WITS_SWAP(boundaries->items[i], boundaries->items[seam_count]);
            seam_count++;
        }
    }
}

static bool add_baked_layer(wits_tile_baker* baker, wits_baked_tile* tile) {
    const wits_boundary_edges* outline = &baker->layer.outline;
    if (!wits_list_lids(baker) || !wits_chain_walls(baker) || !wits_erode_layer(baker)) {
        return false;
    }
    if (outline->count == 0) {
        return true;
    }
    bool has_room = wits_simplify_outline(baker);
    for (int i = 0; has_room && i < outline->count; i++) {
        outline->items[i].layer = (int16_t)tile->heights.roots.count;
        has_room = WITS_PUSH(baker->allocator, tile->boundaries, outline->items[i]);
    }
    return has_room && tile->heights.roots.count < INT16_MAX && wits_build_heights(baker, &tile->heights);
}

bool wits_bake_tile(wits_tile_baker* baker, const wits_bake_settings* settings, const wits_soup* soups, int soup_count,
                    wits_lattice_box box, wits_baked_tile* tile) {
    baker->limits = limits_for(settings);
    baker->step = settings->step;
    baker->box = box;
    baker->work_left = WORK_FOR_ANY_TILE;
    baker->origin = (wits_offset){box.low.x * baker->step, box.low.z * baker->step};
    tile->heights.origin = wits_from_lattice(box.low, settings->step);
    if (!choose_soups(baker, soups, soup_count, wits_bake_margin(settings)) || !wits_cut_pieces(baker) ||
        !wits_find_contacts(baker)) {
        return false;
    }
    wits_drop_tall_risers(baker);
    bool has_room = wits_split_into_sheets(baker) && wits_gather_layer(baker);
    while (has_room && baker->layer.sheets.count > 0) {
        has_room = add_baked_layer(baker, tile) && wits_gather_layer(baker);
    }
    put_seams_first(&tile->boundaries);
    return has_room;
}

bool wits_tile_baker_gave_up(const wits_tile_baker* baker) {
    return baker && baker->work_left < 0;
}

void wits_baked_tile_release(wits_baked_tile* tile, const wits_allocator* allocator) {
    wits_release(allocator, tile->boundaries.items);
    wits_release(allocator, tile->heights.roots.items);
    wits_release(allocator, tile->heights.nodes.items);
    *tile = (wits_baked_tile){0};
}
