#include "nav/terrain.h"

bool wits_terrain_add(wits_terrain* terrain, const wits_allocator* allocator, int sheet, wits_triangle triangle) {
    const wits_vec3* corners = triangle.corners;
    double side = wits_side(wits_ground(corners[0]), wits_ground(corners[1]), wits_ground(corners[2]));
    wits_triangle turned = {{corners[0], corners[2], corners[1]}};
    return side == 0 || WITS_PUSH(allocator, terrain->sheets.items[sheet].triangles, side > 0 ? triangle : turned);
}

wits_lattice_box wits_triangle_box(const wits_triangle* triangle, float step) {
    wits_lattice_box box = WITS_EMPTY_BOX;
    for (int i = 0; i < 3; i++) {
        box = wits_lattice_box_add(box, wits_to_lattice(wits_ground(triangle->corners[i]), step));
    }
    return wits_lattice_box_grow(box, 4); // The mesh is rounded, so it may stick out by a step or two.
}

static bool index_relief(wits_relief* relief, const wits_allocator* allocator, float step) {
    int count = relief->triangles.count;
    wits_lattice_box* boxes = WITS_NEW(allocator, wits_lattice_box, count);
    wits_lattice_box all = count ? WITS_EMPTY_BOX : (wits_lattice_box){0};
    for (int i = 0; boxes && i < count; i++) {
        boxes[i] = wits_triangle_box(&relief->triangles.items[i], step);
        all = wits_lattice_box_join(all, boxes[i]);
    }
    bool has_room =
        boxes && wits_buckets_fill(&relief->buckets, allocator, all, wits_buckets_side_for(all, count), boxes, count);
    wits_release(allocator, boxes);
    return has_room;
}

bool wits_terrain_finish(wits_terrain* terrain, const wits_allocator* allocator) {
    bool has_room = true;
    for (int sheet = 0; has_room && sheet < terrain->sheets.count; sheet++) {
        has_room = index_relief(&terrain->sheets.items[sheet], allocator, terrain->step);
    }
    return has_room;
}

void wits_terrain_release(wits_terrain* terrain, const wits_allocator* allocator) {
    for (int sheet = 0; sheet < terrain->sheets.count; sheet++) {
        wits_release(allocator, terrain->sheets.items[sheet].triangles.items);
        wits_buckets_release(&terrain->sheets.items[sheet].buckets, allocator);
    }
    wits_release(allocator, terrain->sheets.items);
}

static bool find_height_within(const wits_triangle* triangle, wits_vec2 point, float* height) {
    const wits_vec3* corners = triangle->corners;
    double total = 0;
    double rise = 0;
    for (int i = 0; i < 3; i++) {
        double weight = wits_side(wits_ground(corners[(i + 1) % 3]), wits_ground(corners[(i + 2) % 3]), point);
        if (weight < 0) {
            return false;
        }
        total += weight;
        rise += weight * (corners[i].y - corners[0].y);
    }
    *height = corners[0].y + (float)(total > 0 ? rise / total : 0);
    return true;
}

static float height_of_nearest_edge(const wits_relief* relief, wits_bucket bucket, wits_vec2 point) {
    float least = INFINITY;
    float height = 0;
    for (int i = 0; i < 3 * bucket.count; i++) {
        const wits_vec3* corners = relief->triangles.items[bucket.items[i / 3]].corners;
        wits_vec3 a = corners[i % 3];
        wits_vec3 b = corners[(i + 1) % 3];
        double share = wits_nearest_share(wits_ground(a), wits_ground(b), point);
        float distance = wits_distance_squared(wits_share_of_the_way(wits_ground(a), wits_ground(b), share), point);
        height = distance < least ? a.y + (b.y - a.y) * (float)share : height;
        least = wits_minf(distance, least);
    }
    return height;
}

float wits_terrain_height(const wits_terrain* terrain, int sheet, wits_vec2 point) {
    const wits_relief* relief = &terrain->sheets.items[sheet];
    wits_lattice_point square = wits_buckets_square(&relief->buckets, wits_to_lattice(point, terrain->step));
    wits_bucket bucket = wits_buckets_at(&relief->buckets, square);
    float height = 0;
    for (int i = 0; i < bucket.count; i++) {
        if (find_height_within(&relief->triangles.items[bucket.items[i]], point, &height)) {
            return height;
        }
    }
    return height_of_nearest_edge(relief, bucket, point);
}

static bool is_partly_between(const wits_triangle* triangle, float low, float high) {
    const wits_vec3* corners = triangle->corners;
    return wits_maxf(wits_maxf(corners[0].y, corners[1].y), corners[2].y) >= low &&
           wits_minf(wits_minf(corners[0].y, corners[1].y), corners[2].y) <= high;
}

bool wits_terrain_meets(const wits_terrain* terrain, int sheet, wits_lattice_box box, float low, float high) {
    const wits_relief* relief = &terrain->sheets.items[sheet];
    wits_lattice_box squares = wits_buckets_squares(&relief->buckets, box);
    WITS_EACH_SQUARE (square, squares) {
        wits_bucket bucket = wits_buckets_at(&relief->buckets, square);
        for (int i = 0; i < bucket.count; i++) {
            const wits_triangle* triangle = &relief->triangles.items[bucket.items[i]];
            if (is_partly_between(triangle, low, high) &&
                wits_lattice_boxes_touch(wits_triangle_box(triangle, terrain->step), box)) {
                return true;
            }
        }
    }
    return false;
}
