// Levels that are baked from triangles, and the changing of their regions.
#include "nav/level/from_triangles.h"

#include "bake/triangles/source.h"
#include "base/error.h"
#include "nav/build/terrain_bake.h"
#include "nav/build/tile_size.h"
#include "nav/level/level.h"
#include "nav/update/tile_update.h"

wits_level* wits_level_begin_baked(const wits_bake_options* bake, wits_aabb bounds, int tile_side,
                                   const wits_level_options* options, wits_error* error) {
    wits_level_options given;
    if (wits_level_options_take(&given, options, error)) {
        return NULL;
    }
    if (given.legend_count > 0) {
        wits_fail(error, WITS_INVALID, "a legend is for grids and Tiled maps");
        return NULL;
    }
    if (given.wall_count > 0) {
        wits_fail(error, WITS_INVALID, "walls are for flat levels; bake them as triangles, or add obstacles");
        return NULL;
    }
    wits_level* level = wits_level_begin_within(wits_ground(bounds.low), wits_ground(bounds.high), &given, error);
    if (level) {
        level->bake_options = *bake;
        level->may_be_empty = wits_bake_options_have_bounds(bake);
        level->geometry = (wits_geometry){
            .settings = {0, bake->height, bake->climb, wits_least_upness(bake->slope), level->step},
            .given_bounds = bounds,
            .bounds = bounds,
        };
        level->tile_side = tile_side ? tile_side : wits_baked_tile_side(level, NULL, 0);
    }
    return level;
}

static bool is_same_triangle(const wits_soup* a, int in_a, const wits_soup* b, int in_b) {
    return a->rims[in_a] == b->rims[in_b] &&
           // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the same bits are meant
           memcmp(&a->corners[3 * in_a], &b->corners[3 * in_b], 3 * sizeof(wits_vec3)) == 0;
}

// Whether a triangle shares an edge with the one before it. The baker may cut such a pair as one face.
static bool continues_strip(const wits_soup* soup, int triangle) {
    int shared = 0;
    for (int i = 0; triangle > 0 && triangle < soup->triangle_count && i < 9; i++) {
        shared += wits_same_point(wits_ground(soup->corners[3 * triangle + i / 3]),
                                  wits_ground(soup->corners[3 * triangle - 1 - i % 3]));
    }
    return shared >= 2;
}

// A game often gives a region again with one thing changed. The triangles that both lists start with, and those that
// both end with, make no tile stale.
static void mark_changed_triangles(wits_level* level, const wits_soup* before, const wits_soup* after) {
    int counts[] = {before->triangle_count, after->triangle_count};
    int shorter = wits_mini(counts[0], counts[1]);
    int head = 0;
    int tail = 0;
    while (head < shorter && is_same_triangle(before, head, after, head)) {
        head++;
    }
    while (head + tail < shorter && is_same_triangle(before, counts[0] - 1 - tail, after, counts[1] - 1 - tail)) {
        tail++;
    }
    while (head > 0 && (continues_strip(before, head) || continues_strip(after, head))) {
        head--;
    }
    while (tail > 0 && (continues_strip(before, counts[0] - tail) || continues_strip(after, counts[1] - tail))) {
        tail--;
    }
    for (int side = 0; side < 2; side++) {
        for (int i = head; i < counts[side] - tail; i++) {
            for (int k = 0; k < level->eroded_outlines.count; k++) {
                wits_mark_stale_tiles(level->eroded_outlines.items[k], &(side ? after : before)->corners[3 * i]);
                level->has_stale_tiles = true;
            }
        }
    }
}

static void mark_tile_of_region(wits_level* level, int64_t number) {
    for (int i = 0; i < level->eroded_outlines.count; i++) {
        level->eroded_outlines.items[i]->is_stale[wits_tile_of_region(number)] = true;
        level->has_stale_tiles = true;
    }
}

static void exchange_region(wits_geometry* geometry, wits_loose_region* region, const wits_vec3* old_corners) {
    wits_loose_region before = wits_geometry_region(geometry, region->tag.number);
    wits_geometry_put(geometry, region);
    *region = before;
    region->soup.corners = old_corners;
}

// `old_corners` gets a copy of those that are replaced, so that it can be undone. False if there is no memory.
static bool swap_region_in(wits_level* level, wits_loose_region* region, wits_vec3** old_corners) {
    wits_geometry* geometry = &level->geometry;
    bool has_room = wits_geometry_reserve(geometry, &level->allocator, region);
    wits_soup before = wits_geometry_region(geometry, region->tag.number).soup;
    size_t corner_count = 3 * (size_t)before.triangle_count;
    *old_corners = has_room ? WITS_NEW(&level->allocator, wits_vec3, corner_count) : NULL;
    if (!*old_corners) {
        return false;
    }
    if (corner_count > 0) {
        memcpy(*old_corners, before.corners, corner_count * sizeof(wits_vec3));
    }
    if (wits_is_region_of_one_tile(region->tag.number)) {
        mark_tile_of_region(level, region->tag.number);
    } else {
        mark_changed_triangles(level, &before, &region->soup);
    }
    exchange_region(geometry, region, *old_corners);
    return true;
}

wits_status wits_level_put_regions(wits_level* level, wits_loose_region* regions, int count, wits_error* error) {
    wits_vec3** old_corners = WITS_NEW(&level->allocator, wits_vec3*, count);
    int done = 0;
    while (old_corners && done < count && swap_region_in(level, &regions[done], &old_corners[done])) {
        done++;
    }
    bool is_swapped = done == count;
    bool has_room = is_swapped && (level->fixtures.open_batches > 0 || wits_update_meshes(level));
    while (done-- > 0) {
        if (!has_room) {
            exchange_region(&level->geometry, &regions[done], NULL);
        }
        wits_release(&level->allocator, old_corners[done]);
    }
    wits_release(&level->allocator, (void*)old_corners);
    return has_room ? WITS_OK : is_swapped ? wits_fail_update(level, error) : wits_fail_memory(error);
}

wits_status wits_level_put_triangles(wits_level* level, int number, const wits_vec3* corners, int triangle_count,
                                     wits_error* error) {
    wits_loose_region region = {.tag.number = number};
    wits_status status =
        triangle_count == 0 || wits_soup_build(&region.soup, &level->allocator, corners, triangle_count)
            ? wits_level_put_regions(level, &region, 1, error)
            : wits_fail_memory(error);
    wits_loose_region_release(&region, &level->allocator);
    return status;
}

static wits_status check_region_fits(const wits_level* level, int number, const wits_bake_source* source,
                                     wits_error* error) {
    const wits_geometry* geometry = &level->geometry;
    wits_aabb bounds = geometry->given_bounds;
    if (source->triangle_count > 0 && (source->low.x < bounds.low.x || source->low.z < bounds.low.z ||
                                       source->high.x > bounds.high.x || source->high.z > bounds.high.z)) {
        return wits_fail(error, WITS_INVALID,
                         "region %d reaches from %g, %g to %g, %g, and the level only from %g, %g to %g, %g; give the "
                         "whole world's bounds in the bake options",
                         number, source->low.x, source->low.z, source->high.x, source->high.z, bounds.low.x,
                         bounds.low.z, bounds.high.x, bounds.high.z);
    }
    int count = geometry->corners.count / 3 - wits_geometry_region(geometry, number).soup.triangle_count +
                source->triangle_count;
    return count <= WITS_MAX_BAKE_TRIANGLES
               ? WITS_OK
               : wits_fail(error, WITS_TOO_LARGE,
                           "with region %d there would be %d triangles, and at most %d can be baked", number, count,
                           WITS_MAX_BAKE_TRIANGLES);
}

static wits_status put_source(wits_level* level, int number, wits_bake_source* source, wits_error* error) {
    wits_status status = check_region_fits(level, number, source, error);
    if (!status) {
        wits_loose_region region = {.tag.number = number, .soup = source->soup};
        source->soup = (wits_soup){0};
        status = wits_level_put_regions(level, &region, 1, error);
        wits_loose_region_release(&region, &level->allocator);
    }
    if (!status && source->warnings.count > 0) {
        WITS_SWAP(level->warnings, source->warnings); // Both have the same allocator.
    }
    return status;
}

wits_level* wits_bake_level(const wits_triangles* triangles, const wits_bake_options* bake,
                            const wits_level_options* level, wits_error* error) {
    wits_level_options options;
    wits_bake_source source = {0};
    if (wits_level_options_take(&options, level, error) || wits_bake_options_take(&source.options, bake, error)) {
        return NULL;
    }
    source.allocator = wits_allocator_or_default(options.allocator);
    bool has_bounds = wits_bake_options_have_bounds(&source.options);
    wits_level* baked = NULL;
    if (!wits_bake_source_read(&source, triangles, !has_bounds, error)) {
        wits_aabb bounds =
            has_bounds ? (wits_aabb){source.options.low, source.options.high} : (wits_aabb){source.low, source.high};
        baked = wits_level_begin_baked(&source.options, bounds, 0, level, error);
    }
    if (baked && !has_bounds) {
        baked->tile_side = wits_baked_tile_side(baked, source.corners, source.triangle_count);
    }
    if (baked && (baked->tile_side ? put_source(baked, 0, &source, error) : wits_fail_memory(error))) {
        wits_level_destroy(baked);
        baked = NULL;
    }
    wits_bake_source_release(&source);
    return baked;
}

wits_status wits_level_set_region(wits_level* level, int region, const wits_triangles* triangles, wits_error* error) {
    if (!level || !wits_is_baked(&level->geometry)) {
        return wits_fail(error, WITS_INVALID, "only a level that is baked from triangles has regions");
    }
    wits_bake_source source = {.allocator = level->allocator, .options = level->bake_options};
    wits_status status = wits_bake_source_read(&source, triangles, false, error);
    status = status ? status : put_source(level, region, &source, error);
    wits_bake_source_release(&source);
    return status;
}

const wits_vec3* wits_level_triangles(const wits_level* level, int* corner_count) {
    if (corner_count) {
        *corner_count = level ? level->geometry.corners.count : 0;
    }
    return level ? level->geometry.corners.items : NULL;
}
