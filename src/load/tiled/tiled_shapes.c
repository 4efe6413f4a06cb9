// The outline of a Tiled object, whether it lies in a layer or is a collision shape of a tile.
#include "load/tiled/tiled_map.h"

#include "base/error.h"
#include "base/maths.h"

enum {
    QUARTER_SIDES = 4 // Of a round corner, which is then at most 2% too large.
};

typedef struct tracer {
    wits_tiled_map* map;
    wits_tiled_outline* outline;
} tracer;

static uint32_t gid_of(wits_tiled_node node) {
    uint32_t gid = (uint32_t)wits_tiled_whole(node, "gid", 0, UINT32_MAX, 0);
    return gid & WITS_TILED_GID_BITS ? gid : 0;
}

static bool has_points(wits_tiled_node node) {
    return wits_tiled_has(node, "polygon") || wits_tiled_has(node, "polyline");
}

// A rectangle is what an object is when it names no shape, so an instance cannot override its template's with one.
static bool names_a_shape(wits_tiled_node node) {
    return has_points(node) || gid_of(node) || wits_tiled_has(node, "ellipse") || wits_tiled_has(node, "capsule") ||
           wits_tiled_has(node, "point") || wits_tiled_has(node, "text");
}

wits_tiled_object wits_tiled_read_object(wits_tiled_map* map, wits_tiled_node node) {
    wits_tiled_object object = {.node = node, .shape = node, .gids = &map->gids};
    wits_tiled_external* external = wits_tiled_open_external(map, node, "template", "template");
    object.template_object = external ? wits_tiled_part(external->root, "object") : (wits_tiled_node){0};
    if (external && !object.template_object.file) {
        wits_tiled_fail(external->root, WITS_INVALID, "a template needs an 'object'");
    } else if (external && !names_a_shape(node)) {
        object.shape = object.template_object;
        object.gids = &external->gids;
    }
    object.gid = has_points(object.shape) ? 0 : gid_of(object.shape);
    return object;
}

static double number_of(const wits_tiled_object* object, const char* name) {
    return wits_tiled_number(object->node, name, wits_tiled_number(object->template_object, name, 0));
}

wits_tiled_point wits_tiled_object_size(const wits_tiled_object* object) {
    double width = number_of(object, "width");
    return (wits_tiled_point){width, number_of(object, "height")};
}

static void add_corner(tracer* self, double x, double z) {
    if (!WITS_PUSH(&self->map->allocator, self->outline->points, (wits_tiled_point){x, z})) {
        wits_fail_memory(&self->map->error);
    }
}

static void trace_box(tracer* self, wits_tiled_point size) {
    add_corner(self, 0, 0);
    add_corner(self, size.x, 0);
    add_corner(self, size.x, size.z);
    add_corner(self, 0, size.z);
}

// A box whose corners are quarters of an ellipse. The sides touch the curve from outside.
static void trace_round_box(tracer* self, wits_tiled_point size, wits_tiled_point radius) {
    const float half_side = WITS_PI / (4 * QUARTER_SIDES);
    double reach = 1 / (double)wits_rotation(half_side).x;
    for (int i = -2 * QUARTER_SIDES; i < 2 * QUARTER_SIDES; i++) {
        wits_vec2 way = wits_rotation((float)(2 * i + 1) * half_side);
        add_corner(self, (way.x > 0 ? size.x - radius.x : radius.x) + radius.x * reach * way.x,
                   (way.z > 0 ? size.z - radius.z : radius.z) + radius.z * reach * way.z);
    }
}

static void trace_points(tracer* self, wits_tiled_node owner, const char* shape) {
    wits_tiled_node first = wits_tiled_first(owner, shape, shape);
    for (wits_tiled_node point = first; point.json; point = wits_tiled_next(point)) {
        add_corner(self, wits_tiled_number(point, "x", 0), wits_tiled_number(point, "y", 0));
    }
    for (const char* text = first.xml ? wits_tiled_text(first, "points") : ""; *text;) {
        wits_tiled_point point = {0};
        const char* comma = wits_tiled_scan(text, &point.x);
        const char* end = comma && *comma == ',' ? wits_tiled_scan(comma + 1, &point.z) : NULL;
        if (!end || fmax(fabs(point.x), fabs(point.z)) > WITS_TILED_LIMIT) {
            wits_tiled_fail(first, WITS_INVALID, "'points' must be pairs such as 0,0 16,-8.5, and point %d is not",
                            self->outline->points.count + 1);
            return;
        }
        add_corner(self, point.x, point.z);
        text = end;
    }
}

void wits_tiled_trace_object(wits_tiled_map* map, const wits_tiled_object* object, wits_tiled_outline* outline) {
    tracer self = {map, outline};
    wits_tiled_node shape = object->shape;
    wits_tiled_point size = wits_tiled_object_size(object);
    outline->points.count = 0;
    outline->is_open = wits_tiled_has(shape, "polyline");
    if (has_points(shape)) {
        trace_points(&self, shape, outline->is_open ? "polyline" : "polygon");
    } else if (wits_tiled_has(shape, "ellipse")) {
        trace_round_box(&self, size, (wits_tiled_point){size.x / 2, size.z / 2});
    } else if (wits_tiled_has(shape, "capsule")) {
        trace_round_box(&self, size, (wits_tiled_point){fmin(size.x, size.z) / 2, fmin(size.x, size.z) / 2});
    } else if (!names_a_shape(shape)) {
        trace_box(&self, size);
    }
}

// Quarter turns are exact, so that turned boxes still meet the tiles beside them.
static wits_vec2 rotation_of(double degrees) {
    double rest = remainder(degrees, 360);
    wits_vec2 turn = wits_rotation((float)(rest / 180) * WITS_PI);
    return fmod(rest, 90) == 0 ? (wits_vec2){roundf(turn.x), roundf(turn.z)} : turn;
}

void wits_tiled_transform_outline(const wits_tiled_object* object, wits_tiled_outline* outline) {
    wits_vec2 turn = rotation_of(number_of(object, "rotation"));
    wits_tiled_point at = {wits_tiled_number(object->node, "x", 0), wits_tiled_number(object->node, "y", 0)};
    for (int i = 0; i < outline->points.count; i++) {
        wits_tiled_point point = outline->points.items[i];
        outline->points.items[i] =
            (wits_tiled_point){at.x + point.x * turn.x - point.z * turn.z, at.z + point.x * turn.z + point.z * turn.x};
    }
}
