#include "scene/grounds.h"

#include <wits/bake.h>

#include "scene/floors.h"

#define WALL_WIDTH 0.5f
#define WALL_HEIGHT 0.9f
#define MARGIN 3.0f
#define FLOOR_LIFT 0.03f // Above the triangles of a baked level, from which its floor strays by less.

enum {
    MOST_PLANTS = 400
};

typedef struct builder {
    const wits_mesh* mesh;
    float unit;
    shape flat, standing; // In metres.
} builder;

static bool is_near_floor(const builder* self, wits_vec3 position, float within) {
    wits_vec3 nearest;
    return wits_mesh_nearest_point(self->mesh, times(position, self->unit), within * self->unit, &nearest);
}

static wits_vec3 in_metres(const builder* self, wits_vec3 position) {
    return times(position, 1 / self->unit);
}

static bool is_on_floor(const builder* self, wits_vec3 position) {
    return is_near_floor(self, position, 0.001f);
}

// A wall goes on past its edge to fill a corner, unless that would put it on the floor.
static wits_vec3 wall_end(const builder* self, wits_vec3 end, wits_vec3 side, wits_vec3 onward) {
    for (int i = 1; i <= 2; i++) {
        if (is_on_floor(self, plus(end, plus(times(onward, 0.49f * (float)i), times(side, 0.05f))))) {
            return end;
        }
    }
    return plus(end, onward);
}

// A wall stands just off the floor, so that nobody walks in it. It is thinner where there is floor close behind it.
static void add_wall(wits_vec3 from, wits_vec3 to, wits_draw_role role, void* context) {
    builder* self = context;
    from = in_metres(self, from);
    to = in_metres(self, to);
    float length = length_of(minus(to, from));
    if (role != WITS_DRAW_WALL || length == 0) {
        return;
    }
    wits_vec3 middle = between(from, to, 0.5f);
    wits_vec3 along = times(minus(to, from), 1 / length);
    wits_vec3 out = xyz(along.z, 0, -along.x);
    out = is_on_floor(self, plus(middle, times(out, 0.02f))) ? times(out, -1) : out;
    float width = WALL_WIDTH;
    while (width > 0.1f && is_on_floor(self, plus(middle, times(out, 0.98f * width)))) {
        width /= 2;
    }
    wits_vec3 side = times(out, width);
    wits_vec3 start = wall_end(self, from, side, times(along, -width));
    wits_vec3 end = wall_end(self, to, side, times(along, width));
    middle = plus(between(start, end, 0.5f), times(side, 0.5f));
    shape_box(&self->standing, (solid){plus(middle, xyz(0, WALL_HEIGHT / 2 - 0.1f, 0)),
                                       {width, WALL_HEIGHT + 0.2f, length_of(minus(end, start))},
                                       blended(STONE, CREAM, 0.6f),
                                       .yaw = atan2f(along.x, along.z)});
}

static void add_walls(builder* self) {
    wits_draw draw;
    wits_draw_init(&draw);
    draw.context = self;
    draw.line = add_wall;
    wits_mesh_draw(self->mesh, &draw);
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

static void add_plants(builder* self, wits_vec3 low, wits_vec3 extent, float clearance) {
    int tries = (int)fminf(3 * MOST_PLANTS, extent.x * extent.z / 3);
    for (int i = 0, planted = 0; i < tries && planted < MOST_PLANTS; i++) {
        wits_vec3 foot = plus(low, xyz(extent.x * scatter(3 * i), -0.1f, extent.z * scatter(3 * i + 1)));
        float roll = scatter(3 * i + 2);
        if (!is_near_floor(self, foot, clearance)) {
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
    builder made = {.mesh = wits_level_mesh(level, corners ? radius : 0, error), unit};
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
        add_walls(&made);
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
