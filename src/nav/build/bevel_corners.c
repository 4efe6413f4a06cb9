// Measures the angle of floor round each vertex, and cuts off the tips.
#include "nav/build/bevel_corners.h"

#include "geom/lattice.h"

#define SHARPEST_TIP 6.1 // Radians of floor round a vertex: a little under a full turn.

typedef struct surface_vertex {
    double angle;   // The sum over the polygons that meet at it.
    int neighbours; // The XOR of its neighbours in those polygons. They cancel out, unless it is on a wall.
    int first_cut;  // From 1.
} surface_vertex;

/// A new vertex, on an edge that leads from a tip.
typedef struct tip_cut {
    int towards;
    int next; // At the same tip, from 1.
} tip_cut;

typedef struct beveller {
    wits_surface* surface;
    const wits_allocator* allocator;
    float depth;
    int old_count; // Of vertices. The cuts' new vertices come after them.
    surface_vertex* vertices;
    WITS_ARRAY(tip_cut) cuts;
    WITS_ARRAY(int) corners;
} beveller;

// From 0 to pi, to within 0.003. It halves the angle until that equals its tangent, as atan2 differs between machines.
static double angle_between(wits_offset a, wits_offset b) {
    double along = wits_offset_dot(a, b);
    double across = fabs(wits_offset_cross(a, b));
    if (across == 0) {
        return along < 0 ? WITS_PI : 0;
    }
    for (int i = 0; i < 6; i++) {
        along += sqrt(along * along + across * across);
    }
    return 64 * across / along;
}

static void measure_poly(beveller* self, const int* corners, int count) {
    const wits_vec3* points = self->surface->vertices.items;
    for (int i = 0; i < count; i++) {
        int before = corners[(i + count - 1) % count];
        int after = corners[(i + 1) % count];
        wits_offset back = wits_offset_to(wits_ground(points[corners[i]]), wits_ground(points[before]));
        wits_offset on = wits_offset_to(wits_ground(points[corners[i]]), wits_ground(points[after]));
        self->vertices[corners[i]].angle += angle_between(back, on);
        self->vertices[corners[i]].neighbours ^= before ^ after;
    }
}

// The polygons on both sides of an edge get the same vertex, so that they stay joined.
static bool add_cut_corner(beveller* self, int tip, int towards) {
    int cut = self->cuts.items ? self->vertices[tip].first_cut : 0;
    while (cut && self->cuts.items[cut - 1].towards != towards) {
        cut = self->cuts.items[cut - 1].next;
    }
    if (!cut) {
        wits_vec3 from = self->surface->vertices.items[tip];
        wits_vec2 to = wits_ground(self->surface->vertices.items[towards]);
        double fraction = fmin(self->depth / wits_exact_distance(wits_ground(from), to), 1.0 / 3);
        wits_vec3 point = wits_lift(wits_point_along(wits_ground(from), to, fraction), from.y);
        // NOLINTBEGIN(clang-analyzer-core.NullDereference): an array that has room has items
        if (!WITS_PUSH(self->allocator, self->surface->vertices, point) ||
            !WITS_PUSH(self->allocator, self->cuts, (tip_cut){towards, self->vertices[tip].first_cut})) {
            return false;
        }
        // NOLINTEND(clang-analyzer-core.NullDereference)
        cut = self->vertices[tip].first_cut = self->cuts.count;
    }
    return WITS_PUSH(self->allocator, self->corners, self->old_count + cut - 1);
}

static bool bevel_poly(beveller* self, const int* corners, wits_surface_poly* poly) {
    int first = self->corners.count;
    int count = poly->corner_count;
    bool has_room = true;
    for (int i = 0; has_room && i < count; i++) {
        surface_vertex vertex = self->vertices[corners[i]];
        has_room = vertex.neighbours && vertex.angle > SHARPEST_TIP
                       ? add_cut_corner(self, corners[i], corners[(i + count - 1) % count]) &&
                             add_cut_corner(self, corners[i], corners[(i + 1) % count])
                       : WITS_PUSH(self->allocator, self->corners, corners[i]);
    }
    poly->corner_count = self->corners.count - first;
    return has_room;
}

bool wits_bevel_corners(wits_surface* surface, float depth, const wits_allocator* allocator) {
    beveller self = {surface, allocator, depth, surface->vertices.count,
                     .vertices = WITS_NEW(allocator, surface_vertex, surface->vertices.count)};
    wits_surface_poly* polys = surface->polys.items;
    bool has_room = self.vertices != NULL;
    for (int i = 0, first = 0; has_room && i < surface->polys.count; first += polys[i++].corner_count) {
        measure_poly(&self, surface->corners.items + first, polys[i].corner_count);
    }
    for (int i = 0, first = 0; has_room && i < surface->polys.count; i++) {
        const int* corners = surface->corners.items + first;
        first += polys[i].corner_count;
        has_room = bevel_poly(&self, corners, &polys[i]);
    }
    wits_release(allocator, surface->corners.items);
    surface->corners.items = self.corners.items;
    surface->corners.count = self.corners.count;
    surface->corners.capacity = self.corners.capacity;
    wits_release(allocator, self.vertices);
    wits_release(allocator, self.cuts.items);
    return has_room;
}
