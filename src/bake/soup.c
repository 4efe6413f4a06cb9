// Indexes a soup, and casts rays at it.
#include "bake/soup.h"

#include "bake/shells.h"
#include "base/hash.h"

uint64_t wits_triangle_hash(const wits_vec3 corners[3]) {
    const wits_vec3* c = corners;
    const float numbers[] = {c[0].x, c[0].y, c[0].z, c[1].x, c[1].y, c[1].z, c[2].x, c[2].y, c[2].z};
    return wits_hash_numbers(0, NULL, 0, numbers, WITS_COUNT_OF(numbers));
}

static bool index_soup(wits_soup* soup, const wits_allocator* allocator, const wits_vec3* corners, int triangle_count) {
    *soup = (wits_soup){corners, triangle_count, WITS_NEW(allocator, float, triangle_count), .bounds = WITS_EMPTY_AABB};
    wits_aabb* boxes = WITS_NEW(allocator, wits_aabb, triangle_count);
    for (int i = 0; boxes && i < triangle_count; i++) {
        const wits_vec3* c = &corners[3 * i];
        boxes[i] = wits_aabb_of_triangle(c);
        soup->bounds = wits_aabb_join(soup->bounds, boxes[i]);
        soup->digest += wits_triangle_hash(c);
    }
    bool has_room = boxes && soup->rims && wits_bvh_build(&soup->bvh, allocator, boxes, triangle_count);
    wits_release(allocator, boxes);
    return has_room;
}

bool wits_soup_build(wits_soup* soup, const wits_allocator* allocator, const wits_vec3* corners, int triangle_count) {
    return index_soup(soup, allocator, corners, triangle_count) &&
           wits_find_shell_rims(corners, triangle_count, allocator, soup->rims);
}

bool wits_soup_build_part(wits_soup* soup, const wits_allocator* allocator, const wits_vec3* corners, const float* rims,
                          int triangle_count) {
    bool has_room = index_soup(soup, allocator, corners, triangle_count);
    if (has_room) {
        memcpy(soup->rims, rims, (size_t)triangle_count * sizeof *rims);
    }
    return has_room;
}

void wits_soup_release(wits_soup* soup, const wits_allocator* allocator) {
    wits_release(allocator, soup->rims);
    wits_bvh_release(&soup->bvh, allocator);
    *soup = (wits_soup){0};
}

typedef struct precise_vector {
    double x, y, z;
} precise_vector;

static precise_vector precise_offset(wits_vec3 from, wits_vec3 to) {
    return (precise_vector){(double)to.x - from.x, (double)to.y - from.y, (double)to.z - from.z};
}

// Swapping `b` and `c` changes only the sign, so no ray slips between two triangles that share an edge.
static double triple_product(precise_vector a, precise_vector b, precise_vector c) {
    return a.x * (b.y * c.z - b.z * c.y) + a.y * (b.z * c.x - b.x * c.z) + a.z * (b.x * c.y - b.y * c.x);
}

typedef struct soup_cast {
    const wits_soup* soup;
    wits_soup_ray* ray;
    precise_vector along;
} soup_cast;

static double cast_at_triangle(void* context, int triangle) {
    const soup_cast* self = context;
    wits_soup_ray* ray = self->ray;
    const wits_vec3* corners = &self->soup->corners[3 * triangle];
    precise_vector a = precise_offset(ray->from, corners[0]);
    precise_vector b = precise_offset(ray->from, corners[1]);
    precise_vector c = precise_offset(ray->from, corners[2]);
    double u = triple_product(self->along, a, b);
    double v = triple_product(self->along, b, c);
    double w = triple_product(self->along, c, a);
    if (((u >= 0 && v >= 0 && w >= 0) || (u <= 0 && v <= 0 && w <= 0)) && u + v + w != 0) {
        double fraction = triple_product(a, b, c) / (u + v + w);
        if (fraction >= 0 && fraction <= 1 && (!ray->corners || fraction < ray->fraction)) {
            ray->fraction = fraction;
            ray->corners = corners;
        }
    }
    return !ray->corners ? 1 : ray->takes_any ? -1 : ray->fraction;
}

void wits_soup_cast(const wits_soup* soup, wits_soup_ray* ray) {
    wits_bvh_cast(&soup->bvh, ray->from, ray->to, 0, cast_at_triangle,
                  &(soup_cast){soup, ray, precise_offset(ray->from, ray->to)});
}

double wits_soup_raycast(const wits_soup* soup, wits_vec3 from, wits_vec3 to) {
    wits_soup_ray ray = {from, to, .fraction = INFINITY};
    wits_soup_cast(soup, &ray);
    return ray.fraction;
}
