// The winding number of a point, from a ray that goes straight up through the shells that are closed.
#include "bake/tile/solids.h"

#include "bake/winding.h"

static int cross_vertically(const wits_tile_baker* baker, const wits_vec3* corners, wits_offset point, double* height) {
    wits_offset a = wits_offset_sub(wits_local_point(baker, corners[0]).at, point);
    wits_offset b = wits_offset_sub(wits_local_point(baker, corners[1]).at, point);
    wits_offset c = wits_offset_sub(wits_local_point(baker, corners[2]).at, point);
    return wits_cross_vertically(a, b, c, corners, height);
}

bool wits_test_inside_solid(wits_tile_baker* baker, const wits_piece* piece, wits_offset point, bool* is_inside) {
    double chest = (baker->limits.climb + baker->limits.height) / 2;
    double start = wits_plane_at(piece->plane, point) + chest;
    if (!wits_find_triangles(baker, (wits_rect){point, point}, (wits_interval){start, INFINITY})) {
        return false;
    }
    wits_winding winding = {0};
    double lowest_top = INFINITY;
    double lowest_ceiling = INFINITY;
    for (const wits_soup_triangle* near = baker->near.items; near < baker->near.items + baker->near.count; near++) {
        double y = 0;
        int crossing = cross_vertically(baker, near->corners, point, &y);
        float rim = baker->soups.items[near->soup].rims[near->index];
        if (crossing && y > start) {
            // Nothing cuts a ramp where it rises into a bottomless shell, so the shell must cover its foot too.
            wits_winding_add(&winding, crossing, rim, piece->heights.low + chest);
            lowest_top = crossing > 0 ? wits_mind(lowest_top, y) : lowest_top;
            lowest_ceiling = crossing < 0 ? wits_mind(lowest_ceiling, y) : lowest_ceiling;
        }
    }
    *is_inside = wits_winding_is_inside(winding, lowest_top, lowest_ceiling);
    return true;
}
