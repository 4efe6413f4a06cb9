// Keeps the soups of a level in order, with their corners in one array.
#include "bake/geometry.h"

// Where the region of a number is, or would go.
static int place_of_region(const wits_geometry* geometry, int number) {
    int place = 0;
    while (place < geometry->numbers.count && geometry->numbers.items[place] < number) {
        place++;
    }
    return place;
}

wits_loose_region wits_geometry_region(const wits_geometry* geometry, int number) {
    int place = place_of_region(geometry, number);
    return place < geometry->numbers.count && geometry->numbers.items[place] == number
               ? (wits_loose_region){geometry->numbers.items[place], geometry->soups.items[place]}
               : (wits_loose_region){.number = number};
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
    int growth = region->soup.triangle_count - wits_geometry_region(geometry, region->number).soup.triangle_count;
    // A game that streams goes on adding, and the first of those additions should not have to move every corner.
    int64_t wanted = wits_maxi(geometry->corners.count + 3 * growth, 1);
    wanted += geometry->corners.capacity ? 0 : wanted / 16;
    bool has_room = WITS_RESERVE(allocator, geometry->soups, geometry->soups.count + 1) &&
                    WITS_RESERVE(allocator, geometry->numbers, geometry->numbers.count + 1) &&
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

void wits_geometry_put(wits_geometry* geometry, const wits_loose_region* region) {
    int place = place_of_region(geometry, region->number);
    int first = place < geometry->soups.count ? (int)(geometry->soups.items[place].corners - geometry->corners.items)
                                              : geometry->corners.count;
    int removed = wits_geometry_region(geometry, region->number).soup.triangle_count;
    int added = region->soup.triangle_count;
    SPLICE(geometry->corners, first, 3 * removed, region->soup.corners, 3 * added);
    SPLICE(geometry->soups, place, removed > 0, &region->soup, added > 0);
    SPLICE(geometry->numbers, place, removed > 0, &region->number, added > 0);
    describe_soups(geometry);
}

double wits_geometry_raycast(const wits_geometry* geometry, wits_vec3 from, wits_vec3 to) {
    wits_aabb box = wits_aabb_add((wits_aabb){from, from}, to);
    double nearest = INFINITY;
    for (int i = 0; i < geometry->soups.count; i++) {
        const wits_soup* soup = &geometry->soups.items[i];
        double fraction = wits_aabbs_touch(&soup->bounds, &box) ? wits_soup_raycast(soup, from, to) : INFINITY;
        nearest = fraction < nearest ? fraction : nearest;
    }
    return nearest;
}

void wits_geometry_release(wits_geometry* geometry, const wits_allocator* allocator) {
    for (int i = 0; i < geometry->soups.count; i++) {
        wits_soup_release(&geometry->soups.items[i], allocator);
    }
    wits_release(allocator, geometry->soups.items);
    wits_release(allocator, geometry->numbers.items);
    wits_release(allocator, geometry->corners.items);
}
