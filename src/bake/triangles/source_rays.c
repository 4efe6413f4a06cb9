// Ray tests against the source triangles.
#include "bake/triangles/source_rays.h"

void wits_gather_for_rays(wits_source_rays* rays, wits_aabb box) {
    rays->near.count = 0;
    rays->has_failed |= !wits_bvh_query(&rays->source->soup.bvh, box, &rays->source->allocator, &rays->near);
}

static bool is_all_on_one_side(double a, double b, double c) {
    return ((a > 0) & (b > 0) & (c > 0)) | ((a < 0) & (b < 0) & (c < 0));
}

// The barycentric weights of the origin in a 2D triangle. False if the origin is outside.
static bool find_weights(const wits_offset* corners, double* weights) {
    weights[0] = wits_offset_cross(corners[1], corners[2]);
    weights[1] = wits_offset_cross(corners[2], corners[0]);
    weights[2] = wits_offset_cross(corners[0], corners[1]);
    double sum = weights[0] + weights[1] + weights[2];
    if (sum == 0 || ((weights[0] * sum < 0) | (weights[1] * sum < 0) | (weights[2] * sum < 0))) {
        return false;
    }
    for (int k = 0; k < 3; k++) {
        weights[k] /= sum;
    }
    return true;
}

void wits_vertical_ray(wits_source_rays* rays, wits_offset at, wits_ray_hit_fn* hit, void* context) {
    rays->test_count += rays->near.count;
    for (int i = 0; i < rays->near.count; i++) {
        const wits_vec3* c = &rays->source->corners[3 * rays->near.items[i]];
        wits_offset seen[] = {
            {c[0].x - at.x, c[0].z - at.z}, {c[1].x - at.x, c[1].z - at.z}, {c[2].x - at.x, c[2].z - at.z}};
        double weights[3];
        if (find_weights(seen, weights)) {
            hit(context, rays->near.items[i], weights[0] * c[0].y + weights[1] * c[1].y + weights[2] * c[2].y);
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
    rays->test_count += rays->near.count;
    for (int i = 0; i < rays->near.count; i++) {
        const wits_vec3* c = &rays->source->corners[3 * rays->near.items[i]];
        if (!is_all_on_one_side(c[0].y - height, c[1].y - height, c[2].y - height) &&
            crosses_triangle(c, from, to, height)) {
            return true;
        }
    }
    return false;
}
