// Ray tests against the source triangles, through a uniform grid.
#include "bake/triangles/source_rays.h"

enum {
    STEPS_ACROSS = 1 << 20,
    MOST_SQUARES_FOR_A_TRIANGLE = 16, // On average.
};

static wits_lattice_point point_in_buckets(const wits_source_rays* rays, double x, double z) {
    double steps[2] = {(x - rays->source->low.x) * rays->scale, (z - rays->source->low.z) * rays->scale};
    return (wits_lattice_point){(int32_t)fmin(fmax(steps[0], 0), STEPS_ACROSS),
                                (int32_t)fmin(fmax(steps[1], 0), STEPS_ACROSS)};
}

static wits_lattice_box box_of_triangle(const wits_source_rays* rays, const wits_vec3* c) {
    wits_lattice_point third = point_in_buckets(rays, c[2].x, c[2].z);
    wits_lattice_box box =
        wits_lattice_box_of(point_in_buckets(rays, c[0].x, c[0].z), point_in_buckets(rays, c[1].x, c[1].z));
    return wits_lattice_box_join(box, (wits_lattice_box){third, third});
}

// Large triangles would fill every square of a fine grid.
static int choose_side(wits_lattice_box area, const wits_lattice_box* boxes, int count) {
    for (int side = wits_buckets_side_for(area, count);; side *= 2) {
        int64_t square_count = 0;
        for (const wits_lattice_box* box = boxes; box < boxes + count; box++) {
            square_count += (int64_t)((box->high.x - box->low.x) / side + 1) * ((box->high.z - box->low.z) / side + 1);
        }
        if (square_count <= (int64_t)MOST_SQUARES_FOR_A_TRIANGLE * count) {
            return side;
        }
    }
}

bool wits_source_rays_prepare(wits_source_rays* rays, const wits_bake_source* source) {
    double extent = fmax((double)source->high.x - source->low.x, (double)source->high.z - source->low.z);
    *rays = (wits_source_rays){source, .scale = STEPS_ACROSS / extent};
    int count = source->triangle_count;
    wits_lattice_box* boxes = WITS_NEW(&source->allocator, wits_lattice_box, count);
    for (int i = 0; boxes && i < count; i++) {
        boxes[i] = box_of_triangle(rays, &source->corners[3 * i]);
    }
    wits_lattice_box area = {{0, 0}, point_in_buckets(rays, source->high.x, source->high.z)};
    bool has_room = boxes && wits_buckets_fill(&rays->buckets, &source->allocator, area,
                                               choose_side(area, boxes, count), boxes, count);
    wits_release(&source->allocator, boxes);
    return has_room;
}

static wits_bucket triangles_near(wits_source_rays* rays, wits_offset at) {
    wits_lattice_point square = wits_buckets_square(&rays->buckets, point_in_buckets(rays, at.x, at.z));
    wits_bucket near = wits_buckets_at(&rays->buckets, square);
    rays->test_count += near.count;
    return near;
}

// The barycentric weights of the origin in a 2D triangle. False if the origin is outside.
static bool find_weights(const wits_offset* corners, double* weights) {
    for (int k = 0; k < 3; k++) {
        wits_offset from = corners[(k + 1) % 3], to = corners[(k + 2) % 3];
        weights[k] = from.x * to.z - to.x * from.z;
    }
    double sum = weights[0] + weights[1] + weights[2];
    for (int k = 0; sum != 0 && k < 3; k++) {
        weights[k] /= sum;
    }
    return sum != 0 && weights[0] >= 0 && weights[1] >= 0 && weights[2] >= 0;
}

void wits_vertical_ray(wits_source_rays* rays, wits_offset at, wits_ray_hit_fn* hit, void* context) {
    wits_bucket near = triangles_near(rays, at);
    for (int i = 0; i < near.count; i++) {
        const wits_vec3* c = &rays->source->corners[3 * near.items[i]];
        wits_offset seen[3];
        double weights[3];
        for (int k = 0; k < 3; k++) {
            seen[k] = (wits_offset){c[k].x - at.x, c[k].z - at.z};
        }
        if (find_weights(seen, weights)) {
            hit(context, near.items[i], weights[0] * c[0].y + weights[1] * c[1].y + weights[2] * c[2].y);
        }
    }
}

static bool crosses_triangle(const wits_vec3* c, wits_offset from, wits_offset to, double height) {
    wits_offset along = {to.x - from.x, to.z - from.z};
    wits_offset seen[3];
    double ahead[3], weights[3];
    for (int k = 0; k < 3; k++) {
        wits_offset corner = {c[k].x - from.x, c[k].z - from.z};
        seen[k] = (wits_offset){corner.x * along.z - corner.z * along.x, c[k].y - height};
        ahead[k] = (corner.x * along.x + corner.z * along.z) / (along.x * along.x + along.z * along.z);
    }
    return find_weights(seen, weights) &&
           fabs(weights[0] * ahead[0] + weights[1] * ahead[1] + weights[2] * ahead[2] - 0.5) <= 0.5;
}

bool wits_is_walled_off(wits_source_rays* rays, wits_offset from, wits_offset to, double height) {
    for (int end = 0; end < 2; end++) {
        wits_bucket near = triangles_near(rays, end ? to : from);
        for (int i = 0; i < near.count; i++) {
            if (crosses_triangle(&rays->source->corners[3 * near.items[i]], from, to, height)) {
                return true;
            }
        }
    }
    return false;
}
