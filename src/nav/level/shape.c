// Checks boxes, discs and polygons, and traces the outline of their union.
#include "nav/level/shape.h"

#include "base/error.h"
#include "geom/clip.h"
#include "geom/self_intersection.h"

#include <stdio.h>

#define FARTHEST_STEPS (8.0 * WITS_LATTICE_LIMIT)
#define THINNEST_STEPS 4
#define LARGEST_COORDINATE 1e15f

enum {
    DISC_SIDES = 16,
};

wits_shape wits_box_shape(wits_vec3 middle, float width, float depth) {
    return (wits_shape){WITS_SHAPE_BOX, middle, .width = width, .depth = depth};
}

wits_shape wits_disc_shape(wits_vec3 middle, float radius) {
    return (wits_shape){WITS_SHAPE_DISC, middle, .width = 2 * radius, .depth = 2 * radius};
}

wits_shape wits_polygon_shape(const wits_vec3* points, int count) {
    return (wits_shape){WITS_SHAPE_POLYGON, .position.y = points && count > 0 ? points[0].y : 0, .point_count = count,
                        .points = points};
}

static bool is_sane(float value) {
    return fabsf(value) <= LARGEST_COORDINATE;
}

static wits_status check_polygon(const wits_shape* shape, const char* what, wits_error* error) {
    if (!shape->points || shape->point_count < 3) {
        return wits_fail(error, WITS_INVALID, "the polygon of %s needs at least 3 points", what);
    }
    if (shape->point_count > WITS_MAX_SHAPE_POINTS) {
        return wits_fail(error, WITS_TOO_LARGE, "the polygon of %s may have at most %d points, and has %d", what,
                         WITS_MAX_SHAPE_POINTS, shape->point_count);
    }
    bool has_area = false;
    wits_vec2 first = wits_ground(shape->points[0]);
    wits_vec2 before = first;
    for (int i = 0; i < shape->point_count; i++) {
        wits_vec2 point = wits_ground(shape->points[i]);
        if (!is_sane(point.x) || !is_sane(point.z)) {
            return wits_fail(error, WITS_INVALID, "point %d of the polygon of %s is not finite, or is past %g", i + 1,
                             what, (double)LARGEST_COORDINATE);
        }
        has_area |= wits_side(first, before, point) != 0;
        before = wits_same_point(point, first) ? before : point;
    }
    return has_area ? wits_check_self_intersection(shape->points, shape->point_count, what, error)
                    : wits_fail(error, WITS_INVALID, "the points of %s are all on one line", what);
}

wits_status wits_check_shape(const wits_shape* shape, const char* what, wits_error* error) {
    wits_vec3 at = shape->position;
    if (!is_sane(at.x) || !is_sane(at.y) || !is_sane(at.z) || !is_sane(shape->angle)) {
        return wits_fail(error, WITS_INVALID, "the position and the angle of %s must be finite, and within %g", what,
                         (double)LARGEST_COORDINATE);
    }
    if (!(shape->height >= 0)) {
        return wits_fail(error, WITS_INVALID, "the height of %s must be at least 0, not %g", what,
                         (double)shape->height);
    }
    if (shape->kind == WITS_SHAPE_POLYGON) {
        return check_polygon(shape, what, error);
    }
    if (shape->kind != WITS_SHAPE_BOX && shape->kind != WITS_SHAPE_DISC) {
        return wits_fail(error, WITS_INVALID, "the shape of %s must be a box, a disc or a polygon", what);
    }
    if (!(shape->width > 0 && shape->depth > 0 && is_sane(shape->width) && is_sane(shape->depth))) {
        return wits_fail(error, WITS_INVALID, "the width and the depth of %s must be finite and above 0, not %g by %g",
                         what, (double)shape->width, (double)shape->depth);
    }
    return WITS_OK;
}

wits_status wits_check_shapes(const wits_shape* shapes, int count, const char* what, wits_error* error) {
    for (int i = 0; i < count; i++) {
        if (wits_check_shape(&shapes[i], what, NULL)) {
            char name[32];
            snprintf(name, sizeof name, "%s %d", what, i + 1);
            return wits_check_shape(&shapes[i], name, error);
        }
    }
    return WITS_OK;
}

// Quarter turns are exact, so that turned boxes still meet their neighbours without a crack.
static wits_offset rotation_of(double angle) {
    double quarters = angle / (double)(WITS_PI / 2);
    double whole = round(quarters);
    double rest = fabs(quarters - whole) < 1e-6 ? 0 : quarters - whole;
    wits_vec2 turn = wits_rotation((float)rest * (WITS_PI / 2));
    for (int i = (int)((int64_t)whole & 3); i > 0; i--) {
        turn = (wits_vec2){-turn.z, turn.x};
    }
    return (wits_offset){turn.x, turn.z};
}

static int corner_count_of(const wits_shape* shape) {
    return shape->kind == WITS_SHAPE_BOX ? 4 : shape->kind == WITS_SHAPE_DISC ? DISC_SIDES : shape->point_count;
}

// A disc's sides touch its circle, and four of them lie along its box.
static wits_offset unturned_corner(const wits_shape* shape, int index) {
    static const wits_offset box[] = {{1, 1}};
    static const wits_offset disc[DISC_SIDES / 4] = {
        {1, 0.19891237}, {0.84775907, 0.56645450}, {0.56645450, 0.84775907}, {0.19891237, 1}};
    if (shape->kind == WITS_SHAPE_POLYGON) {
        return (wits_offset){shape->points[index].x, shape->points[index].z};
    }
    int in_a_quarter = corner_count_of(shape) / 4;
    wits_offset corner = shape->kind == WITS_SHAPE_BOX ? box[0] : disc[index % in_a_quarter];
    for (int i = 0; i < index / in_a_quarter; i++) {
        corner = (wits_offset){-corner.z, corner.x};
    }
    return (wits_offset){corner.x * shape->width / 2, corner.z * shape->depth / 2};
}

static wits_offset corner_of(const wits_shape* shape, wits_offset turn, int index) {
    wits_offset own = unturned_corner(shape, index);
    return (wits_offset){shape->position.x + (own.x * turn.x - own.z * turn.z),
                         shape->position.z + (own.x * turn.z + own.z * turn.x)};
}

void wits_shape_bounds(const wits_shape* shape, wits_vec2* low, wits_vec2* high) {
    wits_offset turn = rotation_of(shape->angle);
    for (int i = 0; i < corner_count_of(shape); i++) {
        wits_offset corner = corner_of(shape, turn, i);
        *low = (wits_vec2){wits_minf(low->x, (float)corner.x), wits_minf(low->z, (float)corner.z)};
        *high = (wits_vec2){wits_maxf(high->x, (float)corner.x), wits_maxf(high->z, (float)corner.z)};
    }
}

static wits_lattice_point round_to_lattice(wits_clip_point point) {
    return (wits_lattice_point){(int32_t)floor(point.at.x + 0.5), (int32_t)floor(point.at.z + 0.5)};
}

static bool add_shape_boundaries(wits_face_classifier* classifier, const wits_shape* shape, float step) {
    int count = corner_count_of(shape);
    int room = 4 * count + 8; // Each cut adds at most one corner for each that the shape began with.
    wits_clip_point* corners = WITS_NEW(classifier->allocator, wits_clip_point, 2 * room);
    if (!corners) {
        return false;
    }
    // A thinner door would round to nothing, and shut nothing.
    wits_shape thick = *shape;
    thick.width = wits_maxf(thick.width, THINNEST_STEPS * step);
    thick.depth = wits_maxf(thick.depth, THINNEST_STEPS * step);
    wits_offset turn = rotation_of(shape->angle);
    for (int i = 0; i < count; i++) {
        wits_offset corner = corner_of(&thick, turn, i);
        corners[i].at = (wits_offset){corner.x / step, corner.z / step};
    }
    wits_offset far = {FARTHEST_STEPS, FARTHEST_STEPS};
    count = wits_clip_to_box(corners, count, (wits_offset){-far.x, -far.z}, far, corners + room, room);
    bool has_room = true;
    for (int i = 0; has_room && i < count; i++) {
        wits_segment segment = {round_to_lattice(corners[i]), round_to_lattice(corners[(i + 1) % count])};
        has_room = wits_lattice_equal(segment.from, segment.to) ||
                   WITS_PUSH(classifier->allocator, classifier->snapper.boundaries,
                             (wits_boundary_edge){segment, .region = classifier->regions.count});
    }
    wits_release(classifier->allocator, corners);
    return has_room && WITS_PUSH(classifier->allocator, classifier->regions, (wits_region){.kind = WITS_REGION_FILL});
}

// Any unit cost above 0 is filled. An edge of the outline has 1 until it is traced, and then 2.
static bool trace_filled_loop(wits_face_classifier* classifier, int first, bool is_floor, wits_outlines* outlines) {
    const wits_triangulation* triangulation = &classifier->triangulation;
    int begin = outlines->points.count;
    int edge = first;
    do {
        classifier->unit_costs.items[edge] = 2;
        int next = wits_next_outline_edge(classifier, edge);
        wits_lattice_point corner = wits_half_edge_start(triangulation, next);
        bool turns = wits_lattice_side(wits_half_edge_start(triangulation, edge), corner,
                                       wits_half_edge_end(triangulation, next)) != 0;
        if (turns && !WITS_PUSH(classifier->allocator, outlines->points, corner)) {
            return false;
        }
        edge = next;
    } while (edge != first);
    for (int low = begin, high = outlines->points.count - 1; !is_floor && low < high; low++, high--) {
        wits_lattice_point swapped = outlines->points.items[low];
        outlines->points.items[low] = outlines->points.items[high];
        outlines->points.items[high] = swapped;
    }
    return WITS_PUSH(classifier->allocator, outlines->ends, outlines->points.count);
}

bool wits_outline_shapes(wits_face_classifier* classifier, const wits_shape* shapes, int count, float step,
                         bool is_floor, wits_outlines* outlines) {
    wits_boundary_edges* boundaries = &classifier->snapper.boundaries;
    boundaries->count = classifier->regions.count = 0;
    classifier->reaches = NULL;
    classifier->default_unit_cost = 1;
    for (int i = 0; i < count; i++) {
        if (!add_shape_boundaries(classifier, &shapes[i], step)) {
            return false;
        }
    }
    if (boundaries->count == 0) {
        return true;
    }
    wits_lattice_box box = WITS_EMPTY_BOX;
    for (int i = 0; i < boundaries->count; i++) {
        box = wits_lattice_box_add(box, boundaries->items[i].segment.from);
    }
    // The margin guarantees one thick face to start classifying from, however thin the shapes are.
    bool has_room =
        wits_snap(&classifier->snapper, wits_lattice_box_grow(box, 64)) && wits_classify_faces(classifier, 0);
    for (int edge = 0; has_room && edge < classifier->triangulation.edges.count; edge++) {
        if (classifier->unit_costs.items[edge] == 1 && classifier->unit_costs.items[edge ^ 1] == 0) {
            has_room = trace_filled_loop(classifier, edge, is_floor, outlines);
        }
    }
    return has_room;
}
