// A whole level is one region again, as it was when it was packed. A streamed one has a region for each loaded tile.
#include "pack/level_parts.h"

#include "base/error.h"
#include "base/options.h"
#include "nav/level/from_triangles.h"
#include "nav/level/streaming.h"
#include "pack/packed_geometry.h"

static wits_status refuse_triangle_count(wits_error* error) {
    return wits_fail(error, WITS_INVALID, "this pack is damaged: a level's tiles do not hold its triangles");
}

// Copies a block's triangles to their places, and counts those that were missing, which have a rim of NaN.
static wits_status place_triangles(const wits_tile_block* block, wits_tile_block* whole, int* missing_count,
                                   wits_error* error) {
    for (int i = 0; i < block->numbers.count; i++) {
        int number = block->numbers.items[i];
        if (number >= whole->rims.count) {
            return refuse_triangle_count(error);
        }
        *missing_count -= isnan(whole->rims.items[number]) != 0;
        memcpy(&whole->corners.items[3 * number], &block->corners.items[3 * i], 3 * sizeof(wits_vec3));
        whole->rims.items[number] = block->rims.items[i];
    }
    return WITS_OK;
}

wits_status wits_read_every_tile(const wits_pack* pack, const wits_pack_entry* entry, wits_level* level,
                                 int triangle_count, wits_error* error) {
    if ((size_t)triangle_count * 3 * sizeof(wits_vec3) > entry->size) {
        return refuse_triangle_count(error);
    }
    const wits_allocator* allocator = &level->allocator;
    wits_tile_block block = {0};
    wits_tile_block whole = {0};
    wits_loose_region region = {0};
    bool has_room = WITS_RESERVE(allocator, whole.corners, 3 * triangle_count) &&
                    WITS_RESERVE(allocator, whole.rims, triangle_count);
    while (has_room && whole.rims.count < triangle_count) {
        whole.rims.items[whole.rims.count++] = NAN;
    }
    wits_status status = has_room ? WITS_OK : wits_fail_memory(error);
    int missing_count = triangle_count;
    for (int i = WITS_FIRST_TILE_BLOCK; !status && i < entry->blocks.count; i++) {
        status = wits_read_tile_block(pack, entry, i, level, &block, &region.tag.ready, error);
        status = status ? status : place_triangles(&block, &whole, &missing_count, error);
    }
    status = !status && missing_count > 0 ? refuse_triangle_count(error) : status;
    if (!status && triangle_count > 0 &&
        !wits_soup_build_part(&region.soup, allocator, whole.corners.items, whole.rims.items, triangle_count)) {
        status = wits_fail_memory(error);
    }
    status = status ? status : wits_level_put_regions(level, &region, 1, error);
    wits_loose_region_release(&region, allocator);
    wits_tile_block_release(&block, allocator);
    wits_tile_block_release(&whole, allocator);
    return status;
}

typedef struct tile_streamer {
    const wits_pack* pack;
    const wits_pack_entry* entry;
    wits_level* level;
    const wits_vec3* corners; // Of the boxes.
    int box_count;
    WITS_ARRAY(wits_loose_region) changes;
    WITS_ARRAY(wits_tile_block) blocks; // The changes borrow their corners.
} tile_streamer;

static bool is_tile_wanted(const tile_streamer* self, int tile) {
    wits_lattice_box square = wits_packed_tile_box(self->level, tile);
    wits_vec2 low = wits_from_lattice(square.low, self->level->step);
    wits_vec2 high = wits_from_lattice(square.high, self->level->step);
    bool is_wanted = false;
    for (const wits_vec3* box = self->corners; !is_wanted && box < self->corners + 2 * self->box_count; box += 2) {
        is_wanted = wits_minf(box[0].x, box[1].x) <= high.x && wits_maxf(box[0].x, box[1].x) >= low.x &&
                    wits_minf(box[0].z, box[1].z) <= high.z && wits_maxf(box[0].z, box[1].z) >= low.z;
    }
    return is_wanted;
}

// False if there is no memory.
static bool list_unwanted_tiles(tile_streamer* self) {
    const wits_geometry* geometry = &self->level->geometry;
    bool has_room = true;
    for (int i = geometry->tags.count - 1; has_room && i >= 0; i--) {
        int64_t number = geometry->tags.items[i].number;
        has_room = !wits_is_region_of_one_tile(number) || is_tile_wanted(self, wits_tile_of_region(number)) ||
                   WITS_PUSH(&self->level->allocator, self->changes, (wits_loose_region){.tag.number = number});
    }
    return has_room;
}

// A triangle counts in the tile of its first corner, so a level with every tile loaded has the digest of the whole.
static uint64_t digest_of_own_triangles(const wits_level* level, int tile, const wits_soup* soup) {
    uint64_t sum = 0;
    for (int i = 0; i < soup->triangle_count; i++) {
        const wits_vec3* corners = &soup->corners[3 * i];
        sum += wits_level_tile_at(level, wits_ground(corners[0])) == tile ? wits_triangle_hash(corners) : 0;
    }
    return sum;
}

static wits_status read_wanted_tile(tile_streamer* self, int block_number, wits_error* error) {
    const wits_allocator* allocator = &self->level->allocator;
    int tile = self->entry->blocks.items[block_number].tile;
    int64_t number = wits_region_of_tile(tile);
    if (!is_tile_wanted(self, tile) || wits_is_tile_loaded(self->level, tile)) {
        return WITS_OK;
    }
    if (!WITS_PUSH(allocator, self->changes, (wits_loose_region){.tag.number = number}) ||
        !WITS_PUSH(allocator, self->blocks, (wits_tile_block){0})) {
        return wits_fail_memory(error);
    }
    wits_loose_region* region = &self->changes.items[self->changes.count - 1];
    wits_tile_block* block = &self->blocks.items[self->blocks.count - 1];
    wits_status status =
        wits_read_tile_block(self->pack, self->entry, block_number, self->level, block, &region->tag.ready, error);
    if (!status && !wits_soup_build_part(&region->soup, allocator, block->corners.items, block->rims.items,
                                         block->numbers.count)) {
        status = wits_fail_memory(error);
    }
    region->soup.digest = digest_of_own_triangles(self->level, tile, &region->soup);
    return status;
}

static const wits_pack_entry* entry_streamed_to(const wits_pack* pack, const wits_level* level) {
    for (int i = 0; level && level->streaming.entry && i < wits_pack_count(pack); i++) {
        if (pack->entries.items[i].digest == level->streaming.entry) {
            return &pack->entries.items[i];
        }
    }
    return NULL;
}

static wits_status check_streamed_boxes(const wits_vec3* corners, int box_count, wits_error* error) {
    wits_status status = wits_check_array("box_count", corners, box_count, error);
    for (int64_t i = 0; !status && i < 2 * (int64_t)box_count; i++) {
        if (isnan(corners[i].x) || isnan(corners[i].z)) {
            status = wits_fail(error, WITS_INVALID, "a corner of box %d is not a number", (int)(i / 2));
        }
    }
    return status;
}

wits_status wits_pack_stream(const wits_pack* pack, wits_level* level, const wits_vec3* corners, int box_count,
                             wits_error* error) {
    tile_streamer self = {pack, entry_streamed_to(pack, level), level, corners, box_count, {0}, {0}};
    if (!self.entry) {
        return wits_fail(error, WITS_INVALID, "this level is not from wits_pack_streamed_level with this pack");
    }
    wits_status status = check_streamed_boxes(corners, box_count, error);
    if (status || !level->streaming.is_on) {
        return status;
    }
    status = list_unwanted_tiles(&self) ? WITS_OK : wits_fail_memory(error);
    for (int i = WITS_FIRST_TILE_BLOCK; !status && i < self.entry->blocks.count; i++) {
        status = read_wanted_tile(&self, i, error);
    }
    if (!status && self.changes.count > 0) {
        status = wits_level_put_regions(level, self.changes.items, self.changes.count, error);
    }
    for (int i = 0; i < self.changes.count; i++) {
        wits_loose_region_release(&self.changes.items[i], &level->allocator);
    }
    for (int i = 0; i < self.blocks.count; i++) {
        wits_tile_block_release(&self.blocks.items[i], &level->allocator);
    }
    wits_release(&level->allocator, self.changes.items);
    wits_release(&level->allocator, self.blocks.items);
    return status;
}
