// Indexes a soup, and casts rays at it.
#include "bake/soup.h"

#include "bake/shells.h"
#include "bake/soup_tree.h"
#include "base/hash.h"

uint64_t wits_triangle_hash(const wits_vec3 corners[3]) {
    const wits_vec3* c = corners;
    const float numbers[] = {c[0].x, c[0].y, c[0].z, c[1].x, c[1].y, c[1].z, c[2].x, c[2].y, c[2].z};
    return wits_hash_numbers(0, NULL, 0, numbers, WITS_COUNT_OF(numbers));
}

static bool index_soup(wits_soup* soup, const wits_allocator* allocator, const wits_vec3* corners, int triangle_count) {
    *soup = (wits_soup){corners, triangle_count, WITS_NEW(allocator, float, triangle_count), .bounds = WITS_EMPTY_AABB};
    for (int i = 0; i < triangle_count; i++) {
        soup->bounds = wits_aabb_join(soup->bounds, wits_aabb_of_triangle(&corners[3 * i]));
        soup->digest += wits_triangle_hash(&corners[3 * i]);
    }
    return soup->rims && wits_soup_tree_build(&soup->bvh, allocator, corners, triangle_count);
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

static double least_of(double a, double b) {
    return a < b ? a : b;
}

static double most_of(double a, double b) {
    return a > b ? a : b;
}

// With `nearest`, only a nearer hit counts, and takes its place.
WITS_INLINE bool meets_triangle(const wits_vec3* corners, wits_vec3 from, precise_vector along, double* nearest) {
    precise_vector a = precise_offset(from, corners[0]);
    precise_vector b = precise_offset(from, corners[1]);
    precise_vector c = precise_offset(from, corners[2]);
    double u = triple_product(along, a, b);
    double v = triple_product(along, b, c);
    double w = triple_product(along, c, a);
    double volume = triple_product(a, b, c);
    double whole = u + v + w;
    double rest = whole - volume;
    double least = least_of(least_of(least_of(u, v), w), least_of(volume, rest));
    double most = most_of(most_of(most_of(u, v), w), most_of(volume, rest));
    if (!(least_of(-least, most) <= 0) || whole == 0 || (nearest && !(volume / whole < *nearest))) {
        return false;
    }
    if (nearest) {
        *nearest = volume / whole;
    }
    return true;
}

#define WITS_KERNEL_FILE "bake/soup_cast.inl"
#include "base/platform/simd_kernels.inl"

const wits_vec3* wits_soup_find_any(const wits_soup* soup, wits_vec3 from, wits_vec3 to) {
    return soup->triangle_count > 0 ? WITS_BEST_KERNEL(find_any_triangle)(soup, from, to) : NULL;
}

void wits_soup_cast(const wits_soup* soup, wits_soup_ray* ray) {
    const wits_vec3* corners = ray->takes_any             ? wits_soup_find_any(soup, ray->from, ray->to)
                               : soup->triangle_count > 0 ? WITS_BEST_KERNEL(find_first_triangle)(soup, ray)
                                                          : NULL;
    ray->corners = corners ? corners : ray->corners;
    ray->fraction = corners && ray->takes_any ? 1 : ray->fraction;
}

double wits_soup_raycast(const wits_soup* soup, wits_vec3 from, wits_vec3 to) {
    wits_soup_ray ray = {from, to, .fraction = INFINITY};
    wits_soup_cast(soup, &ray);
    return ray.fraction;
}
