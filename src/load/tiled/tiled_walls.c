// The walls of a Tiled map that are not cells of its grid. All are polygons, since a box that is turned and then
// squeezed into tiles that are not square is not a box.
#include "load/tiled/tiled_map.h"

#include "base/error.h"

#include <math.h>
#include <string.h>

#define HALF_LINE_WIDTH (1.0 / 64) // Tiles.
#define MAX_WALLS 1000000
#define MAX_WALL_CORNERS 20000000

void wits_tiled_add_wall(wits_tiled_map* map, wits_tiled_node node, const wits_tiled_point* corners, int count) {
    if (map->error.status) {
        return;
    }
    if (map->wall_ends.count == MAX_WALLS || count > WITS_MAX_SHAPE_POINTS ||
        map->corners.count + count > MAX_WALL_CORNERS) {
        wits_tiled_fail(node, WITS_TOO_LARGE,
                        "a map may have %d walls that are off its grid, of up to %d points each and %d in all",
                        MAX_WALLS, WITS_MAX_SHAPE_POINTS, MAX_WALL_CORNERS);
    } else if (!WITS_RESERVE(&map->allocator, map->corners, (int64_t)map->corners.count + count) ||
               !WITS_PUSH(&map->allocator, map->wall_entries, map->entry) ||
               !WITS_PUSH(&map->allocator, map->wall_ends, map->corners.count + count)) {
        wits_fail_memory(&map->error);
    } else {
        memcpy(map->corners.items + map->corners.count, corners, (size_t)count * sizeof *corners);
        map->corners.count += count;
    }
}

static bool has_area(const wits_tiled_point* points, int count) {
    wits_tiled_point way = {0};
    for (int i = 1; i < count; i++) {
        wits_tiled_point next = {points[i].x - points[0].x, points[i].z - points[0].z};
        if (fabs(way.x * next.z - way.z * next.x) > 1e-9) {
            return true;
        }
        way = fabs(next.x) + fabs(next.z) > fabs(way.x) + fabs(way.z) ? next : way;
    }
    return false;
}

// It runs past its ends by half its width, which closes the joints.
static void add_line(wits_tiled_map* map, wits_tiled_node node, wits_tiled_point from, wits_tiled_point to) {
    double length = sqrt((to.x - from.x) * (to.x - from.x) + (to.z - from.z) * (to.z - from.z));
    if (length > 0) {
        double x = (to.x - from.x) / length * HALF_LINE_WIDTH;
        double z = (to.z - from.z) / length * HALF_LINE_WIDTH;
        wits_tiled_point corners[] = {{from.x - x + z, from.z - z - x},
                                      {to.x + x + z, to.z + z - x},
                                      {to.x + x - z, to.z + z + x},
                                      {from.x - x - z, from.z - z + x}};
        wits_tiled_add_wall(map, node, corners, WITS_COUNT_OF(corners));
    }
}

void wits_tiled_add_outline(wits_tiled_map* map, wits_tiled_node node) {
    const wits_tiled_point* points = map->outline.points.items;
    int count = map->outline.points.count;
    if (!map->outline.is_open && has_area(points, count)) {
        wits_tiled_add_wall(map, node, points, count);
        return;
    }
    for (int i = 1; i < count; i++) {
        add_line(map, node, points[i - 1], points[i]);
    }
}

void wits_tiled_set_outline(wits_tiled_map* map, const wits_tiled_point* points, int count, bool is_open) {
    map->outline.points.count = 0;
    map->outline.is_open = is_open;
    if (!WITS_RESERVE(&map->allocator, map->outline.points, count)) {
        wits_fail_memory(&map->error);
        return;
    }
    memcpy(map->outline.points.items, points, (size_t)count * sizeof *points);
    map->outline.points.count = count;
}
