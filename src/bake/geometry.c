// Queries and releases the soups of a level.
#include "bake/geometry.h"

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
}
