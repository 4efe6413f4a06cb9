#include "scene/floors.h"

#define LINK_WIDTH 0.16f
#define DASH_LENGTH 0.5f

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

// Dashes from a pad to an arrowhead. A link that goes both ways is drawn twice, so it has both at each end.
static void add_link(wits_vec3 from, wits_vec3 to, wits_draw_role role, void* context) {
    const floorer* self = context;
    from = placed(self, from);
    to = placed(self, to);
    wits_vec3 way = minus(to, from);
    float length = length_of(way);
    if (role != WITS_DRAW_LINK || length == 0) {
        return;
    }
    shape_column(self->standing, (solid){from, {0.9f, 0.08f, 0.9f}, .colour = ORANGE}, 12, 1, 1);
    solid along = {.colour = ORANGE, .yaw = atan2f(way.x, way.z), .pitch = acosf(clamped(way.y / length, -1, 1))};
    from.y += 2 * LINK_WIDTH;
    int count = (int)clamped(length / DASH_LENGTH, 1, MOST_DASHES);
    for (int i = 0; i < count; i++) {
        bool is_head = i == count - 1;
        along.centre = plus(from, times(way, ((float)i + 0.5f) / (float)count));
        along.size = is_head ? xyz(3.5f * LINK_WIDTH, 1.2f * DASH_LENGTH, 3.5f * LINK_WIDTH)
                             : xyz(LINK_WIDTH, 0.6f * length / (float)count, LINK_WIDTH);
        shape_column(self->standing, along, 6, 1, is_head ? 0 : 1);
    }
}

void floors_add(const wits_mesh* mesh, float unit, float lift, shape* flat, shape* standing) {
    wits_draw draw;
    wits_draw_init(&draw);
    draw.context = &(floorer){unit, lift, flat, standing};
    draw.polygon = add_floor;
    draw.line = add_link;
    wits_mesh_draw(mesh, &draw);
}
