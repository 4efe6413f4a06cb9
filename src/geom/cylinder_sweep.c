// Seen from the moving cylinder, a triangle sweeps out a prism. The part of that prism between the cylinder's bottom
// and top is convex, so the two touch if its shadow on the ground comes within the radius of the axis.
#include "geom/cylinder_sweep.h"

#include "geom/lattice.h"

enum {
    PRISM_EDGES = 9
};

typedef struct prism_corner {
    wits_offset from_axis;
    double depths[2]; // Over the cylinder's bottom, and under its top.
} prism_corner;

typedef struct prism_shadow {
    wits_offset points[2 * PRISM_EDGES]; // The shadow is their convex hull.
    int count;
} prism_shadow;

static wits_offset sweep_offset(wits_offset a, wits_offset b, double fraction) {
    return (wits_offset){a.x + (b.x - a.x) * fraction, a.z + (b.z - a.z) * fraction};
}

static void add_prism_edge(prism_shadow* shadow, const prism_corner* a, const prism_corner* b) {
    double kept[] = {0, 1};
    for (int i = 0; i < 2; i++) {
        double first = a->depths[i];
        double last = b->depths[i];
        if (first < 0 && last < 0) {
            return;
        }
        kept[0] = first < 0 ? fmax(kept[0], first / (first - last)) : kept[0];
        kept[1] = last < 0 ? fmin(kept[1], first / (first - last)) : kept[1];
    }
    for (int i = 0; i < 2 && kept[0] <= kept[1]; i++) {
        shadow->points[shadow->count++] = sweep_offset(a->from_axis, b->from_axis, kept[i]);
    }
}

static wits_offset nearest_to_axis(wits_offset a, wits_offset b) {
    wits_offset along = {b.x - a.x, b.z - a.z};
    double fraction = -wits_offset_dot(a, along) / wits_offset_dot(along, along);
    return sweep_offset(a, b, fraction > 1 ? 1 : fraction > 0 ? fraction : 0);
}

static bool surrounds_axis(wits_offset a, wits_offset b, wits_offset c) {
    double first = wits_offset_cross(a, b);
    return first * wits_offset_cross(b, c) > 0 && first * wits_offset_cross(c, a) > 0;
}

// GJK (Gilbert, Johnson and Keerthi 1988) in the plane. `a` to `b` is the nearest edge that is known.
static bool is_shadow_within(const prism_shadow* shadow, double radius) {
    wits_offset a = shadow->points[0];
    wits_offset b = a;
    wits_offset nearest = a;
    for (int round = 0; round < shadow->count && wits_offset_dot(nearest, nearest) > radius * radius; round++) {
        wits_offset support = a;
        for (int i = 0; i < shadow->count; i++) {
            wits_offset point = shadow->points[i];
            support = wits_offset_dot(point, nearest) < wits_offset_dot(support, nearest) ? point : support;
        }
        if (wits_offset_dot(support, nearest) > radius * wits_offset_length(nearest)) {
            return false;
        }
        if (surrounds_axis(a, b, support)) {
            return true;
        }
        wits_offset by_a = nearest_to_axis(a, support);
        wits_offset by_b = nearest_to_axis(b, support);
        bool keeps_a = wits_offset_dot(by_a, by_a) < wits_offset_dot(by_b, by_b);
        nearest = keeps_a ? by_a : by_b;
        *(keeps_a ? &b : &a) = support;
    }
    return true;
}

wits_aabb wits_aabb_of_sweep(const wits_cylinder_sweep* sweep) {
    wits_aabb box = WITS_EMPTY_AABB;
    wits_vec2 margin = {sweep->radius, sweep->radius};
    for (int end = 0; end < 2; end++) {
        wits_upright axis = sweep->ends[end];
        box = wits_aabb_join(box, (wits_aabb){wits_lift(wits_sub(axis.ground, margin), axis.low),
                                              wits_lift(wits_add(axis.ground, margin), axis.high)});
    }
    return box;
}

bool wits_sweep_touches(const wits_cylinder_sweep* sweep, const wits_vec3 triangle[3]) {
    prism_corner corners[2][3];
    for (int end = 0; end < 2; end++) {
        wits_upright axis = sweep->ends[end];
        for (int i = 0; i < 3; i++) {
            double y = triangle[i].y;
            corners[end][i] =
                (prism_corner){wits_offset_to(axis.ground, wits_ground(triangle[i])), {y - axis.low, axis.high - y}};
        }
    }
    prism_shadow shadow;
    shadow.count = 0;
    for (int i = 0; i < 3; i++) {
        add_prism_edge(&shadow, &corners[0][i], &corners[0][(i + 1) % 3]);
        add_prism_edge(&shadow, &corners[1][i], &corners[1][(i + 1) % 3]);
        add_prism_edge(&shadow, &corners[0][i], &corners[1][i]);
    }
    return shadow.count > 0 && is_shadow_within(&shadow, sweep->radius);
}

typedef struct sweep_search {
    const wits_cylinder_sweep* sweep;
    const wits_vec3* corners;
    const wits_vec3* found;
} sweep_search;

static bool try_swept_triangle(void* context, int index) {
    sweep_search* self = context;
    const wits_vec3* triangle = &self->corners[3 * index];
    self->found = wits_sweep_touches(self->sweep, triangle) ? triangle : NULL;
    return !self->found;
}

const wits_vec3* wits_sweep_find_triangle(const wits_cylinder_sweep* sweep, const wits_bvh* bvh,
                                          const wits_vec3* corners) {
    sweep_search self = {sweep, corners, NULL};
    wits_bvh_visit(bvh, wits_aabb_of_sweep(sweep), try_swept_triangle, &self);
    return self.found;
}
