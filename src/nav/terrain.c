// Height queries on a baked level's triangles.
#include "nav/terrain.h"

#include "base/invariant.h"

bool wits_terrain_add(wits_terrain* terrain, const wits_allocator* allocator, int layer, wits_triangle triangle) {
    WITS_ASSERT(layer >= 0 && layer < terrain->layers.count);
    const wits_vec3* corners = triangle.corners;
    double side = wits_side(wits_ground(corners[0]), wits_ground(corners[1]), wits_ground(corners[2]));
    wits_triangle turned = {{corners[0], corners[2], corners[1]}, triangle.poly};
    return side == 0 || WITS_PUSH(allocator, terrain->layers.items[layer].triangles, side > 0 ? triangle : turned);
}

wits_lattice_box wits_triangle_box(const wits_triangle* triangle, float step) {
    wits_lattice_box box = WITS_EMPTY_BOX;
    for (int i = 0; i < 3; i++) {
        box = wits_lattice_box_add(box, wits_to_lattice(wits_ground(triangle->corners[i]), step));
    }
    return wits_lattice_box_grow(box, 4); // The mesh is rounded, so it may stick out by a step or two.
}

static bool index_height_mesh(wits_height_mesh* height_mesh, const wits_allocator* allocator, float step) {
    int count = height_mesh->triangles.count;
    wits_lattice_box* boxes = WITS_NEW(allocator, wits_lattice_box, count);
    wits_lattice_box all = count ? WITS_EMPTY_BOX : (wits_lattice_box){0};
    for (int i = 0; boxes && i < count; i++) {
        boxes[i] = wits_triangle_box(&height_mesh->triangles.items[i], step);
        all = wits_lattice_box_join(all, boxes[i]);
    }
    bool has_room = boxes && wits_buckets_fill(&height_mesh->buckets, allocator, all, wits_buckets_side_for(all, count),
                                               boxes, count);
    wits_release(allocator, boxes);
    return has_room;
}

bool wits_terrain_finish(wits_terrain* terrain, const wits_allocator* allocator) {
    bool has_room = true;
    for (int layer = 0; has_room && layer < terrain->layers.count; layer++) {
        has_room = index_height_mesh(&terrain->layers.items[layer], allocator, terrain->step);
    }
    return has_room;
}

void wits_terrain_release(wits_terrain* terrain, const wits_allocator* allocator) {
    for (int layer = 0; layer < terrain->layers.count; layer++) {
        wits_release(allocator, terrain->layers.items[layer].triangles.items);
        wits_buckets_release(&terrain->layers.items[layer].buckets, allocator);
    }
    wits_release(allocator, terrain->layers.items);
    wits_release(allocator, terrain->polys.items);
    wits_release(allocator, terrain->shared_edges.items);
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

static wits_bucket triangles_near(const wits_height_mesh* height_mesh, wits_vec2 point, float step) {
    return wits_buckets_at(&height_mesh->buckets,
                           wits_buckets_square(&height_mesh->buckets, wits_to_lattice(point, step)));
}

static const wits_triangle* nearest_triangle(const wits_terrain* terrain, int layer, wits_vec2 point, float* height) {
    const wits_height_mesh* height_mesh = &terrain->layers.items[layer];
    wits_bucket bucket = triangles_near(height_mesh, point, terrain->step);
    const wits_triangle* nearest = NULL;
    float least = INFINITY;
    for (int i = 0; i < 3 * bucket.count; i++) {
        const wits_triangle* triangle = &height_mesh->triangles.items[bucket.items[i / 3]];
        wits_vec3 a = triangle->corners[i % 3];
        wits_vec3 b = triangle->corners[(i + 1) % 3];
        double fraction = wits_nearest_fraction(wits_ground(a), wits_ground(b), point);
        float distance = wits_distance_squared(wits_point_along(wits_ground(a), wits_ground(b), fraction), point);
        if (distance < least) {
            *height = a.y + (b.y - a.y) * (float)fraction;
            nearest = triangle;
            least = distance;
        }
    }
    return nearest;
}

const wits_triangle* wits_terrain_triangle(const wits_terrain* terrain, int layer, wits_vec2 point, float* height) {
    const wits_height_mesh* height_mesh = &terrain->layers.items[layer];
    wits_bucket bucket = triangles_near(height_mesh, point, terrain->step);
    for (int i = 0; i < bucket.count; i++) {
        if (find_height_within(&height_mesh->triangles.items[bucket.items[i]], point, height)) {
            return &height_mesh->triangles.items[bucket.items[i]];
        }
    }
    return NULL;
}

float wits_terrain_height(const wits_terrain* terrain, int layer, wits_vec2 point) {
    float height = 0;
    if (!wits_terrain_triangle(terrain, layer, point, &height)) {
        nearest_triangle(terrain, layer, point, &height);
    }
    return height;
}

int wits_terrain_poly(const wits_terrain* terrain, int layer, wits_vec2 point) {
    float height = 0;
    const wits_triangle* triangle = wits_terrain_triangle(terrain, layer, point, &height);
    triangle = triangle ? triangle : nearest_triangle(terrain, layer, point, &height);
    return triangle ? triangle->poly : -1;
}

void wits_terrain_visit(const wits_terrain* terrain, int layer, wits_lattice_box box,
                        void (*visit)(void* context, const wits_triangle* triangle), void* context) {
    const wits_height_mesh* height_mesh = &terrain->layers.items[layer];
    wits_lattice_box squares = wits_buckets_squares(&height_mesh->buckets, box);
    WITS_EACH_SQUARE (square, squares) {
        wits_bucket bucket = wits_buckets_at(&height_mesh->buckets, square);
        for (int i = 0; i < bucket.count; i++) {
            // A triangle may be in many of the squares, and is visited from the first.
            const wits_triangle* triangle = &height_mesh->triangles.items[bucket.items[i]];
            wits_lattice_box own = wits_triangle_box(triangle, terrain->step);
            wits_lattice_point first = wits_buckets_square(&height_mesh->buckets, own.low);
            if (wits_lattice_boxes_touch(own, box) &&
                wits_lattice_equal(wits_lattice_box_of(first, squares.low).high, square)) {
                visit(context, triangle);
            }
        }
    }
}

int wits_triangle_between(const wits_triangle* triangle, float low, float high,
                          wits_clip_point part[WITS_CUT_TRIANGLE_CORNERS]) {
    wits_clip_point spare[WITS_CUT_TRIANGLE_CORNERS];
    for (int i = 0; i < 3; i++) {
        part[i] = wits_clip_point_at(triangle->corners[i]);
    }
    return wits_clip_to_heights(part, 3, low, high, spare, WITS_CUT_TRIANGLE_CORNERS);
}
