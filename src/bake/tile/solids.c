// The winding number of a point, from a ray that goes straight up through the shells that are closed.
#include "bake/tile/solids.h"

// A point on an edge is on the same side of it for both triangles that share the edge.
static int side_of_shared_edge(wits_offset from, wits_offset to) {
    double side = wits_offset_cross(from, to);
    side = side != 0 ? side : from.z != to.z ? from.z - to.z : to.x - from.x;
    return (side > 0) - (side < 0);
}

// 1 if the vertical line through a point leaves by the triangle's front as it rises, -1 by its back, and otherwise 0.
static int cross_vertically(const wits_tile_baker* baker, const wits_vec3* corners, wits_offset point, double* height) {
    wits_offset a = wits_offset_sub(wits_local_point(baker, corners[0]).at, point);
    wits_offset b = wits_offset_sub(wits_local_point(baker, corners[1]).at, point);
    wits_offset c = wits_offset_sub(wits_local_point(baker, corners[2]).at, point);
    int side = side_of_shared_edge(a, b);
    if (side == 0 || side != side_of_shared_edge(b, c) || side != side_of_shared_edge(c, a)) {
        return 0;
    }
    double u = wits_offset_cross(b, c);
    double v = wits_offset_cross(c, a);
    double w = wits_offset_cross(a, b);
    *height = (u * corners[0].y + v * corners[1].y + w * corners[2].y) / (u + v + w);
    return -side;
}

bool wits_test_inside_solid(wits_tile_baker* baker, wits_offset point, double height, bool* is_inside) {
    double start = height + (baker->limits.climb + baker->limits.height) / 2;
    if (!wits_find_triangles(baker, (wits_rect){point, point}, (wits_interval){start, INFINITY})) {
        return false;
    }
    int closed = 0;
    int bottomless = 0;
    double lowest_top = INFINITY;
    double lowest_ceiling = INFINITY;
    for (const wits_soup_triangle* near = baker->near.items; near < baker->near.items + baker->near.count; near++) {
        double y = 0;
        int crossing = cross_vertically(baker, near->corners, point, &y);
        float rim = baker->soups.items[near->soup].rims[near->index];
        if (crossing && y > start) {
            closed += rim == -INFINITY ? crossing : 0;
            bottomless += rim < start ? crossing : 0;
            lowest_top = crossing > 0 ? wits_mind(lowest_top, y) : lowest_top;
            lowest_ceiling = crossing < 0 ? wits_mind(lowest_ceiling, y) : lowest_ceiling;
        }
    }
    // Terrain with a level border is a bottomless shell too, and a room under its hills has a ceiling.
    *is_inside = closed > 0 || (bottomless > 0 && lowest_top < lowest_ceiling);
    return true;
}
