#include "scene/grounds.h"

#include <wits/draw.h>

#define WALL_WIDTH 0.5f
#define WALL_HEIGHT 0.9f
#define MARGIN 3.0f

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

static void add_floor(const wits_vec3* corners, int count, wits_draw_role role, void* context) {
    for (int i = 2; role == WITS_DRAW_FLOOR && i < count; i++) {
        wits_vec3 a = minus(corners[i - 1], corners[0]);
        wits_vec3 b = minus(corners[i], corners[0]);
        bool faces_up = a.z * b.x > a.x * b.z;
        builder* self = context;
        shape_triangle(&self->flat, in_metres(self, corners[0]), in_metres(self, corners[i - faces_up]),
                       in_metres(self, corners[i - !faces_up]), SAND);
    }
}

// A wall goes on past its edge to fill a corner, unless there is floor there.
static wits_vec3 wall_end(const builder* self, wits_vec3 end, wits_vec3 onward) {
    return is_near_floor(self, plus(end, onward), 0.01f) ? end : plus(end, times(onward, 2));
}

// A wall stands just off the floor, so that nobody walks in it.
static void add_wall(wits_vec3 from, wits_vec3 to, wits_draw_role role, void* context) {
    builder* self = context;
    from = in_metres(self, from);
    to = in_metres(self, to);
    float length = length_of(minus(to, from));
    if (role != WITS_DRAW_WALL || length == 0) {
        return;
    }
    wits_vec3 along = times(minus(to, from), WALL_WIDTH / 2 / length);
    wits_vec3 side = xyz(along.z, 0, -along.x);
    side = is_near_floor(self, plus(between(from, to, 0.5f), side), 0.01f) ? times(side, -1) : side;
    wits_vec3 start = wall_end(self, plus(from, side), times(along, -1));
    wits_vec3 end = wall_end(self, plus(to, side), along);
    wits_vec3 middle = between(start, end, 0.5f);
    length = length_of(minus(end, start));
    shape_box(&self->standing, (solid){plus(middle, xyz(0, WALL_HEIGHT / 2 - 0.1f, 0)),
                                       {WALL_WIDTH, WALL_HEIGHT + 0.2f, length},
                                       blended(STONE, CREAM, 0.6f),
                                       .yaw = atan2f(to.x - from.x, to.z - from.z)});
}

static void add_plants(builder* self, wits_vec3 low, wits_vec3 extent) {
    int tries = (int)fminf(3 * MOST_PLANTS, extent.x * extent.z / 3);
    for (int i = 0, planted = 0; i < tries && planted < MOST_PLANTS; i++) {
        wits_vec3 foot = plus(low, xyz(extent.x * scatter(3 * i), -0.1f, extent.z * scatter(3 * i + 1)));
        float roll = scatter(3 * i + 2);
        if (!is_near_floor(self, foot, 0.9f)) {
            (roll < 0.35f  ? shape_rock
             : roll < 0.7f ? shape_pine
                           : shape_tree)(&self->standing, foot, roll < 0.35f ? 0.4f + 2 * roll : 0.8f + 2.2f * roll, i);
            planted++;
        }
    }
}

bool grounds_make(grounds* self, wits_level* level, float unit, renderer* into, wits_error* error) {
    builder made = {.mesh = wits_level_mesh(level, 0, error), unit};
    if (!made.mesh) {
        return false;
    }
    wits_vec3 low;
    wits_vec3 high;
    wits_level_bounds(level, &low, &high);
    low = in_metres(&made, low);
    high = in_metres(&made, high);
    wits_vec3 extent = plus(minus(high, low), xyz(2 * MARGIN, 0, 2 * MARGIN));
    self->centre = between(low, high, 0.5f);
    self->size = fmaxf(extent.x, extent.z);
    wits_draw draw;
    wits_draw_init(&draw);
    draw.context = &made;
    draw.polygon = add_floor;
    draw.line = add_wall;
    wits_mesh_draw(made.mesh, &draw);
    shape_box(&made.flat, (solid){plus(self->centre, xyz(0, -0.35f, 0)), {extent.x, 0.5f, extent.z}, .colour = GRASS});
    shape_box(&made.flat,
              (solid){plus(self->centre, xyz(0, -1.6f, 0)), {extent.x - 0.4f, 2, extent.z - 0.4f}, .colour = EARTH});
    add_plants(&made, minus(low, xyz(MARGIN - 0.7f, 0, MARGIN - 0.7f)), minus(extent, xyz(1.4f, 0, 1.4f)));
    self->flat = renderer_add_mesh(into, &made.flat, true);
    self->standing = renderer_add_mesh(into, &made.standing, true);
    shape_water(&made.flat, times(xyz(-4, 0, -4), self->size), times(xyz(4, 0, 4), self->size), self->size / 9);
    self->sea = renderer_add_mesh(into, &made.flat, false);
    self->unit = unit;
    self->centre = times(self->centre, unit);
    self->size *= unit;
    return true;
}

void grounds_draw(const grounds* self, renderer* into) {
    renderer_draw(into, self->flat, (placement){.scale = self->unit});
    renderer_draw(into, self->standing, (placement){.scale = self->unit});
    renderer_draw(into, self->sea,
                  (placement){.position = plus(self->centre, xyz(0, -1.5f * self->unit, 0)), .scale = self->unit});
}
