// Keeps the soups of a level in order, with their corners in one array.
#include "bake/geometry.h"

#include "base/sort.h"

// Where the region of a number is, or would go.
static int place_of_region(const wits_geometry* geometry, int64_t number) {
    int place = 0;
    WITS_BISECT(place, geometry->tags.count, i, geometry->tags.items[i].number < number);
    return place;
}

wits_loose_region wits_geometry_region(const wits_geometry* geometry, int64_t number) {
    int place = place_of_region(geometry, number);
    return place < geometry->tags.count && geometry->tags.items[place].number == number
               ? (wits_loose_region){geometry->tags.items[place], geometry->soups.items[place]}
               : (wits_loose_region){.tag.number = number};
}

static void describe_soups(wits_geometry* geometry) {
    const wits_vec3* corners = geometry->corners.items;
    geometry->bounds = geometry->given_bounds;
    for (int i = 0; i < geometry->soups.count; i++) {
        geometry->soups.items[i].corners = corners;
        corners += 3 * geometry->soups.items[i].triangle_count;
        geometry->bounds = wits_aabb_join(geometry->bounds, geometry->soups.items[i].bounds);
    }
}

bool wits_geometry_reserve(wits_geometry* geometry, const wits_allocator* allocator, const wits_loose_region* region) {
    int growth = region->soup.triangle_count - wits_geometry_region(geometry, region->tag.number).soup.triangle_count;
    // A game that streams goes on adding, and the first of those additions should not have to move every corner.
    int64_t wanted = wits_maxi(geometry->corners.count + 3 * growth, 1);
    wanted += geometry->corners.capacity ? 0 : wanted / 16;
    bool has_room = WITS_RESERVE(allocator, geometry->soups, geometry->soups.count + 1) &&
                    WITS_RESERVE(allocator, geometry->tags, geometry->tags.count + 1) &&
                    wits_box_trie_reserve(&geometry->boxes, allocator, geometry->soups.count + 1) &&
                    WITS_RESERVE(allocator, geometry->corners, wanted);
    describe_soups(geometry);
    return has_room;
}

// Replaces `removed` items of an array, from `first`, with `added` others. The array has room.
static void splice_items(void* items, int* count, size_t size, int first, int removed, const void* others, int added) {
    char* place = (char*)items + (size_t)first * size;
    if (removed != added) {
        memmove(place + (size_t)added * size, place + (size_t)removed * size,
                (size_t)(*count - first - removed) * size);
    }
    if (added > 0) {
        memcpy(place, others, (size_t)added * size);
    }
    *count += added - removed;
}

#define SPLICE(array, ...) splice_items((array).items, &(array).count, sizeof *(array).items, __VA_ARGS__)

// Tiles take the ids below 2^32, and the game's regions those above.
#define ID_OF_REGION_0 (INT64_C(3) << 31)

static uint64_t id_of_region(int64_t number) {
    return (uint64_t)(wits_is_region_of_one_tile(number) ? wits_tile_of_region(number) : number + ID_OF_REGION_0);
}

static int64_t region_of_id(uint64_t id) {
    return id <= UINT32_MAX ? wits_region_of_tile((int)id) : (int64_t)id - ID_OF_REGION_0;
}

static wits_lattice_box box_of_soup(const wits_geometry* geometry, const wits_soup* soup) {
    float step = geometry->settings.step;
    return soup->triangle_count > 0 ? (wits_lattice_box){wits_to_lattice(wits_ground(soup->bounds.low), step),
                                                         wits_to_lattice(wits_ground(soup->bounds.high), step)}
                                    : WITS_EMPTY_BOX;
}

void wits_geometry_put(wits_geometry* geometry, const wits_loose_region* region) {
    int place = place_of_region(geometry, region->tag.number);
    int first = place < geometry->soups.count ? (int)(geometry->soups.items[place].corners - geometry->corners.items)
                                              : geometry->corners.count;
    wits_soup old = wits_geometry_region(geometry, region->tag.number).soup;
    int removed = old.triangle_count;
    int added = region->soup.triangle_count;
    wits_box_trie_remove(&geometry->boxes, id_of_region(region->tag.number), box_of_soup(geometry, &old));
    wits_box_trie_insert(&geometry->boxes, id_of_region(region->tag.number), box_of_soup(geometry, &region->soup));
    SPLICE(geometry->corners, first, 3 * removed, region->soup.corners, 3 * added);
    SPLICE(geometry->soups, place, removed > 0, &region->soup, added > 0);
    SPLICE(geometry->tags, place, removed > 0, &region->tag, added > 0);
    describe_soups(geometry);
}

void wits_loose_region_release(wits_loose_region* region, const wits_allocator* allocator) {
    for (int i = 0; i < region->tag.ready.count; i++) {
        wits_baked_tile_release(&region->tag.ready.items[i].baked, allocator);
    }
    wits_release(allocator, region->tag.ready.items);
    wits_soup_release(&region->soup, allocator);
    *region = (wits_loose_region){0};
}

wits_aabb wits_box_round_tile(const wits_bake_settings* settings, wits_lattice_box box) {
    float margin = wits_bake_margin(settings) + 4 * settings->step;
    wits_vec2 low = wits_from_lattice(box.low, settings->step);
    wits_vec2 high = wits_from_lattice(box.high, settings->step);
    return (wits_aabb){{low.x - margin, -INFINITY, low.z - margin}, {high.x + margin, INFINITY, high.z + margin}};
}

static bool take_ready_tile(const wits_ready_tiles* ready, int number, float radius, wits_baked_tile* tile) {
    int first = 0;
    WITS_BISECT(first, ready->count, i, ready->items[i].tile < number);
    for (int i = first; i < ready->count && ready->items[i].tile == number; i++) {
        if (ready->items[i].radius == radius && !ready->items[i].is_taken) {
            ready->items[i].is_taken = true;
            WITS_SWAP(*tile, ready->items[i].baked);
            return true;
        }
    }
    return false;
}

bool wits_geometry_bake_tile(const wits_geometry* geometry, wits_tile_baker* baker, const wits_bake_settings* settings,
                             int number, wits_lattice_box box, const wits_allocator* allocator, wits_baked_tile* tile) {
    wits_aabb near = wits_box_round_tile(settings, box);
    WITS_ARRAY(wits_soup) soups = {0};
    const wits_ready_tiles* ready = NULL;
    bool has_room = true;
    for (int i = 0; has_room && i < geometry->soups.count; i++) {
        const wits_region_tag* tag = &geometry->tags.items[i];
        if (wits_is_region_of_one_tile(tag->number) ? wits_tile_of_region(tag->number) == number
                                                    : wits_aabbs_touch(&geometry->soups.items[i].bounds, &near)) {
            has_room = WITS_PUSH(allocator, soups, geometry->soups.items[i]);
            ready = &tag->ready;
        }
    }
    has_room = has_room && (!ready || (soups.count == 1 && take_ready_tile(ready, number, settings->radius, tile)) ||
                            wits_bake_tile(baker, settings, soups.items, soups.count, box, tile));
    wits_release(allocator, soups.items);
    return has_room;
}

const wits_soup* wits_next_soup_in(const wits_geometry* geometry, wits_aabb box, const wits_soup* after) {
    for (int i = after ? (int)(after - geometry->soups.items) + 1 : 0; i < geometry->soups.count; i++) {
        const wits_soup* soup = &geometry->soups.items[i];
        // Most fail along x, which is cheaper to try first.
        if (soup->bounds.low.x <= box.high.x && box.low.x <= soup->bounds.high.x &&
            wits_aabbs_touch(&soup->bounds, &box)) {
            return soup;
        }
    }
    return NULL;
}

typedef struct geometry_ray {
    const wits_geometry* geometry;
    wits_soup_ray* ray;
} geometry_ray;

static double cast_at_region(void* context, uint64_t id) {
    const geometry_ray* self = context;
    wits_soup_cast(&self->geometry->soups.items[place_of_region(self->geometry, region_of_id(id))], self->ray);
    return !self->ray->corners ? 1 : self->ray->takes_any ? -1 : self->ray->fraction;
}

void wits_geometry_cast(const wits_geometry* geometry, wits_soup_ray* ray) {
    if (geometry->soups.count == 1) {
        wits_soup_cast(geometry->soups.items, ray);
    } else {
        wits_box_trie_cast(&geometry->boxes, geometry->settings.step, ray->from, ray->to, cast_at_region,
                           &(geometry_ray){geometry, ray});
    }
}

void wits_geometry_release(wits_geometry* geometry, const wits_allocator* allocator) {
    for (int i = 0; i < geometry->soups.count; i++) {
        wits_loose_region_release(&(wits_loose_region){geometry->tags.items[i], geometry->soups.items[i]}, allocator);
    }
    wits_release(allocator, geometry->soups.items);
    wits_release(allocator, geometry->boxes.nodes.items);
    wits_release(allocator, geometry->tags.items);
    wits_release(allocator, geometry->corners.items);
}
