#include "scene/floors.h"

#define LINK_WIDTH 0.16f
#define DASH_LENGTH 0.5f
#define LEAP_HEIGHT 1.5f

enum {
    MOST_DASHES = 40
};

typedef struct floorer {
    float unit, lift;
    shape *flat, *standing;
} floorer;

static wits_vec3 placed(const floorer* self, wits_vec3 position) {
    return plus(times(position, 1 / self->unit), xyz(0, self->lift, 0));
}

static void add_floor(const wits_vec3* corners, int count, wits_draw_role role, void* context) {
    const floorer* self = context;
    colour paint = role == WITS_DRAW_FLOOR         ? SAND
                   : role == WITS_DRAW_DEAR_FLOOR  ? EARTH
                   : role == WITS_DRAW_CHEAP_FLOOR ? blended(CREAM, TEAL, 0.3f)
                                                   : 0;
    for (int i = 2; paint && i < count; i++) {
        wits_vec3 a = minus(corners[i - 1], corners[0]);
        wits_vec3 b = minus(corners[i], corners[0]);
        bool faces_up = a.z * b.x > a.x * b.z;
        shape_triangle(self->flat, placed(self, corners[0]), placed(self, corners[i - faces_up]),
                       placed(self, corners[i - !faces_up]), paint);
    }
}

wits_vec3 leap_between(wits_vec3 from, wits_vec3 to, float share, float unit) {
    return plus(between(from, to, share), xyz(0, 4 * share * (1 - share) * LEAP_HEIGHT * unit, 0));
}

// A dash for each leg, from a pad to an arrowhead. A link that goes both ways is drawn twice, so it has both at each
// end.
static void add_dashes(const floorer* self, const wits_vec3* points, int count, float thickness) {
    shape_column(self->standing, (solid){points[0], {5.6f * thickness, 0.08f, 5.6f * thickness}, .colour = ORANGE}, 12,
                 1, 1);
    for (int i = 1; i < count; i++) {
        wits_vec3 way = minus(points[i], points[i - 1]);
        bool is_head = i == count - 1;
        float width = is_head ? 3.5f * thickness : thickness;
        solid dash = {between(points[i - 1], points[i], 0.5f), xyz(width, (is_head ? 1 : 0.6f) * length_of(way), width),
                      ORANGE, .yaw = atan2f(way.x, way.z), .pitch = atan2f(hypotf(way.x, way.z), way.y)};
        shape_column(self->standing, dash, 6, 1, is_head ? 0 : 1);
    }
}

static void add_link(wits_vec3 from, wits_vec3 to, wits_draw_role role, void* context) {
    const floorer* self = context;
    from = placed(self, from);
    to = placed(self, to);
    if (role != WITS_DRAW_LINK) {
        return;
    }
    wits_vec3 points[MOST_DASHES + 1] = {from};
    int count = (int)clamped((length_of(minus(to, from)) + LEAP_HEIGHT) / DASH_LENGTH, 3, MOST_DASHES);
    for (int i = 1; i <= count; i++) {
        points[i] = leap_between(from, to, (float)i / (float)count, 1);
    }
    add_dashes(self, points, count + 1, LINK_WIDTH);
}

static void add_arc(const wits_vec3* arc, int count, wits_draw_role role, void* context) {
    (void)role;
    wits_vec3 points[WITS_MAX_ARC_POINTS] = {{0}};
    for (int i = 0; i < count; i++) {
        points[i] = placed(context, arc[i]);
    }
    add_dashes(context, points, count, LINK_WIDTH / 2);
}

void floors_add(const wits_mesh* mesh, float unit, float lift, shape* flat, shape* standing) {
    wits_draw draw;
    wits_draw_init(&draw);
    draw.context = &(floorer){unit, lift, flat, standing};
    draw.polygon = add_floor;
    draw.line = add_link;
    draw.arc = add_arc;
    wits_mesh_draw(mesh, &draw);
}
