#include "scene/walls.h"

#include "common/vector.h"
#include "engine/palette.h"

// In metres.
#define WALL_WIDTH 0.5f
#define WALL_HEIGHT 0.9f
#define PANE_HEIGHT 1.9f
#define SAMPLE_LENGTH 0.25f

typedef struct mason {
    const wits_level* level;
    const wits_mesh* mesh;
    float unit;
    shape* into;
} mason;

typedef enum wall_look {
    WALL_SOLID,
    WALL_LOW,
    WALL_GLASS,
    WALL_BRINK, // Of a pit, or water.
} wall_look;

static bool is_on_floor(const mason* self, wits_vec3 position) {
    wits_vec3 nearest;
    return wits_mesh_nearest_point(self->mesh, times(position, self->unit), 0.001f * self->unit, &nearest);
}

static bool stops(const mason* self, wits_ray_kind ray, wits_vec3 foot, wits_vec3 out, float height) {
    wits_vec3 at = plus(foot, xyz(0, height, 0));
    return wits_level_cast(self->level, ray, times(plus(at, times(out, -0.02f)), self->unit),
                           times(plus(at, times(out, 0.05f)), self->unit), NULL);
}

static wall_look look_at_edge(const mason* self, wits_vec3 foot, wits_vec3 out) {
    return stops(self, WITS_RAY_SIGHT, foot, out, 1.6f)   ? WALL_SOLID
           : stops(self, WITS_RAY_SIGHT, foot, out, 0.1f) ? WALL_LOW
           : stops(self, WITS_RAY_SHOT, foot, out, 0.1f)  ? WALL_GLASS
                                                          : WALL_BRINK;
}

// A wall goes on past its edge to fill a corner, unless that would put it on the floor.
static wits_vec3 wall_end(const mason* self, wits_vec3 end, wits_vec3 side, wits_vec3 onward) {
    for (int i = 1; i <= 2; i++) {
        if (is_on_floor(self, plus(end, plus(times(onward, 0.49f * (float)i), times(side, 0.05f))))) {
            return end;
        }
    }
    return plus(end, onward);
}

// Scenery is opaque, so glass is a frame of bars.
static void add_pane(const mason* self, wits_vec3 from, wits_vec3 to, float yaw) {
    float length = length_of(minus(to, from));
    int gaps = (int)ceilf(length);
    colour paint = blended(TEAL, WHITE, 0.4f);
    for (int i = 0; i <= gaps; i++) {
        shape_box(self->into, (solid){plus(between(from, to, (float)i / (float)gaps), xyz(0, PANE_HEIGHT / 2, 0)),
                                      {0.08f, PANE_HEIGHT, 0.08f},
                                      paint,
                                      .yaw = yaw});
    }
    shape_box(
        self->into,
        (solid){plus(between(from, to, 0.5f), xyz(0, PANE_HEIGHT, 0)), {0.08f, 0.08f, length}, paint, .yaw = yaw});
}

// A wall stands just off the floor, so that nobody walks in it. It is thinner where there is floor close behind it.
static void add_wall(const mason* self, wits_vec3 from, wits_vec3 to, wits_vec3 out, wall_look look) {
    static const float heights[] = {WALL_HEIGHT, 0.55f, 0.12f, 0.01f};
    const colour paints[] = {blended(STONE, CREAM, 0.6f), WOOD, blended(TEAL, WHITE, 0.4f), INK};
    wits_vec3 middle = between(from, to, 0.5f);
    wits_vec3 along = times(minus(to, from), 1 / length_of(minus(to, from)));
    float width = WALL_WIDTH;
    while (width > 0.1f && is_on_floor(self, plus(middle, times(out, 0.98f * width)))) {
        width /= 2;
    }
    wits_vec3 side = times(out, width);
    wits_vec3 start = wall_end(self, from, side, times(along, look == WALL_SOLID ? -width : 0));
    wits_vec3 end = wall_end(self, to, side, times(along, look == WALL_SOLID ? width : 0));
    middle = plus(between(start, end, 0.5f), times(side, 0.5f));
    float yaw = atan2f(along.x, along.z);
    shape_box(self->into, (solid){plus(middle, xyz(0, heights[look] / 2 - 0.1f, 0)),
                                  {width, heights[look] + 0.2f, length_of(minus(end, start))},
                                  paints[look],
                                  .yaw = yaw});
    if (look == WALL_GLASS) {
        add_pane(self, plus(from, times(side, 0.5f)), plus(to, times(side, 0.5f)), yaw);
    }
}

// One edge of the floor may run along walls of several looks.
static void add_edge(wits_vec3 from, wits_vec3 to, wits_draw_role role, void* context) {
    const mason* self = context;
    from = times(from, 1 / self->unit);
    to = times(to, 1 / self->unit);
    float length = length_of(minus(to, from));
    if (role != WITS_DRAW_WALL || length == 0) {
        return;
    }
    wits_vec3 out = times(xyz(to.z - from.z, 0, from.x - to.x), 1 / length);
    out = is_on_floor(self, plus(between(from, to, 0.5f), times(out, 0.02f))) ? times(out, -1) : out;
    int count = (int)fminf(ceilf(length / SAMPLE_LENGTH), 1000);
    float share = 1 / (float)count;
    wall_look look = look_at_edge(self, between(from, to, share / 2), out);
    for (int first = 0, i = 1; i <= count; i++) {
        wall_look next = i < count ? look_at_edge(self, between(from, to, ((float)i + 0.5f) * share), out) : look;
        if (i == count || next != look) {
            add_wall(self, between(from, to, (float)first * share), between(from, to, (float)i * share), out, look);
            first = i;
            look = next;
        }
    }
}

void walls_add(const wits_level* level, const wits_mesh* mesh, float unit, shape* into) {
    wits_draw draw;
    wits_draw_init(&draw);
    draw.context = &(mason){level, mesh, unit, into};
    draw.line = add_edge;
    wits_mesh_draw(mesh, &draw);
}
