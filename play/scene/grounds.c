#include "scene/grounds.h"

#include <wits/bake.h>

#include "scene/floors.h"
#include "scene/walls.h"

#define MARGIN 3.0f
#define FLOOR_LIFT 0.03f // Above the triangles of a baked level, from which its floor strays by less.

enum {
    MOST_PLANTS = 400
};

typedef struct builder {
    const wits_mesh* mesh;
    float unit;
    shape flat, standing;         // In metres.
    const wits_level* flat_level; // Or NULL.
} builder;

static bool is_near_floor(const builder* self, wits_vec3 position, float within) {
    wits_vec3 nearest;
    return wits_mesh_nearest_point(self->mesh, times(position, self->unit), within * self->unit, &nearest);
}

static wits_vec3 in_metres(const builder* self, wits_vec3 position) {
    return times(position, 1 / self->unit);
}

// Out of the sun all walls are lit alike, so indoors only their paint tells one from the next.
static colour paint_of_face(wits_vec3 normal) {
    wits_vec3 way = times(normal, 1 / fmaxf(length_of(normal), 1e-20f));
    return way.y > 0.7f ? blended(STONE, EARTH, 0.3f) : blended(STONE, CREAM, 0.6f + 0.35f * way.x + 0.19f * way.z);
}

// Only the front of a face is drawn, so a room is seen into through its ceiling and its near walls.
static void add_structure(builder* self, const wits_vec3* corners, int count) {
    for (const wits_vec3* c = corners; c < corners + count; c += 3) {
        wits_vec3 u = minus(c[1], c[0]);
        wits_vec3 v = minus(c[2], c[0]);
        wits_vec3 normal = xyz(u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x);
        shape_triangle(&self->standing, in_metres(self, c[0]), in_metres(self, c[1]), in_metres(self, c[2]),
                       paint_of_face(normal));
    }
}

// A tree in a pit or in water would seem to hide what is beyond.
static bool is_seen_across(const builder* self, wits_vec3 foot) {
    wits_vec3 eye = xyz(0, 1.6f * self->unit, 0);
    wits_vec3 at = times(foot, self->unit);
    wits_vec3 nearest;
    return self->flat_level && wits_mesh_nearest_point(self->mesh, at, INFINITY, &nearest) &&
           !wits_level_cast(self->flat_level, WITS_RAY_SIGHT,
                            plus(between(nearest, at, -0.01f * self->unit / length_of(minus(at, nearest))), eye),
                            plus(at, eye), NULL);
}

static void add_plants(builder* self, wits_vec3 low, wits_vec3 extent, float clearance) {
    int tries = (int)fminf(3 * MOST_PLANTS, extent.x * extent.z / 3);
    for (int i = 0, planted = 0; i < tries && planted < MOST_PLANTS; i++) {
        wits_vec3 foot = plus(low, xyz(extent.x * scatter(3 * i), -0.1f, extent.z * scatter(3 * i + 1)));
        float roll = scatter(3 * i + 2);
        if (!is_near_floor(self, foot, clearance) && !is_seen_across(self, foot)) {
            (roll < 0.35f  ? shape_rock
             : roll < 0.7f ? shape_pine
                           : shape_tree)(&self->standing, foot, roll < 0.35f ? 0.4f + 2 * roll : 0.8f + 2.2f * roll, i);
            planted++;
        }
    }
}

bool grounds_make(grounds* self, wits_level* level, float radius, renderer* into, wits_error* error) {
    int corner_count = 0;
    const wits_vec3* corners = wits_level_triangles(level, &corner_count);
    float unit = radius > 0 ? radius / USUAL_RADIUS : 1;
    builder made = {
        .mesh = wits_level_mesh(level, corners ? radius : 0, error), unit, .flat_level = corners ? NULL : level};
    if (!made.mesh) {
        return false;
    }
    *self = (grounds){renderer_mesh_count(into), .unit = unit, .is_baked = corners != NULL};
    wits_level_bounds(level, &self->low, &self->high);
    self->low = minus(self->low, times(xyz(MARGIN, 0, MARGIN), unit));
    self->high = plus(self->high, times(xyz(MARGIN, 0, MARGIN), unit));
    wits_vec3 low = in_metres(&made, self->low);
    wits_vec3 extent = minus(in_metres(&made, self->high), low);
    wits_vec3 centre = plus(low, xyz(extent.x / 2, 0, extent.z / 2));
    floors_add(made.mesh, unit, corners ? FLOOR_LIFT : 0, &made.flat, &made.standing);
    if (corners) {
        add_structure(&made, corners, corner_count);
    } else {
        walls_add(level, made.mesh, unit, &made.standing);
    }
    shape_box(&made.standing, (solid){plus(centre, xyz(0, -0.35f, 0)), {extent.x, 0.5f, extent.z}, .colour = GRASS});
    shape_box(&made.standing,
              (solid){plus(centre, xyz(0, -1.6f, 0)), {extent.x - 0.4f, 2, extent.z - 0.4f}, .colour = EARTH});
    add_plants(&made, plus(low, xyz(0.7f, 0, 0.7f)), minus(extent, xyz(1.4f, 0, 1.4f)), corners ? 2.2f : 0.9f);
    self->flat = renderer_add_mesh(into, &made.flat, false);
    self->standing = renderer_add_mesh(into, &made.standing, true);
    float size = fmaxf(fmaxf(extent.x, extent.z), 2 * extent.y);
    shape_water(&made.flat, times(xyz(-4, 0, -4), size), times(xyz(4, 0, 4), size), size / 9);
    self->sea = renderer_add_mesh(into, &made.flat, false);
    return true;
}

void grounds_draw(const grounds* self, renderer* into) {
    wits_vec3 centre = between(self->low, self->high, 0.5f);
    renderer_draw(into, self->flat, (placement){.scale = self->unit});
    renderer_draw(into, self->standing, (placement){.scale = self->unit});
    renderer_draw(
        into, self->sea,
        (placement){.position = xyz(centre.x, self->low.y - 1.5f * self->unit, centre.z), .scale = self->unit});
}
