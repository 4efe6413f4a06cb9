// A foot follows the floor along a line in short strides. A thin cylinder over it must stay clear of every triangle.
#include "support/bake/clearance.h"

#include <stdlib.h>

#define TOLERANCE 0.02

enum {
    DIRECTIONS = 7
};

typedef struct near_face {
    facet shape;
    point3 low, high;
    double upness;
} near_face;

typedef struct surroundings {
    const bake_trial* trial;
    near_face* faces;
    int count;
    double stride;
    double gap; // So long a stretch with no floor is stepped over, besides any crack.
} surroundings;

typedef struct walker {
    point3 at;    // Its y is that of the last floor that it stood on.
    double lift;  // How much a slope could have risen since.
    double gap;   // How far it has gone with no floor.
    bool is_sunk; // It is on a steep face below `at`, so the lift takes it no higher.
} walker;

static point3 point_of(wits_vec3 point) {
    return (point3){point.x, point.y, point.z};
}

static bool is_box_near(const near_face* face, point3 point, double distance) {
    return face->low.x < point.x + distance && face->high.x > point.x - distance && face->low.z < point.z + distance &&
           face->high.z > point.z - distance;
}

static surroundings surroundings_of(const bake_trial* trial, point3 point, double distance) {
    surroundings self = {trial, malloc((size_t)trial->shape.count / 3 * sizeof(near_face)), 0, widest_crack(trial) / 2,
                         0};
    for (int i = 0; self.faces && i < trial->shape.count; i += 3) {
        near_face* face = &self.faces[self.count];
        face->shape = facet_of(&trial->shape.corners[i]);
        facet_bounds(&face->shape, &face->low, &face->high);
        face->upness = upness_of(&face->shape);
        self.count += is_box_near(face, point, distance + 4 * self.stride);
    }
    return self;
}

// The highest face that is turned up, between two heights, or NULL. `point` gets its height.
static const near_face* face_between(const surroundings* self, point3* point, double low, double high) {
    const near_face* found = NULL;
    for (const near_face* face = self->faces; face < self->faces + self->count; face++) {
        double y = face->upness > 0 && is_box_near(face, *point, self->stride) ? height_on(&face->shape, *point) : NAN;
        if (y >= low && y <= high) {
            point->y = low = y;
            found = face;
        }
    }
    return found;
}

// The same among the faces that are within a crack's width.
static const near_face* face_beside(const surroundings* self, point3* point, double low, double high) {
    const near_face* found = NULL;
    for (int i = 0; i < 16; i++) {
        double distance = self->stride * (i < 8 ? 0.5 : 1.5);
        point3 beside = {point->x + distance * cos(i * 0.7854), point->y, point->z + distance * sin(i * 0.7854)};
        const near_face* face = face_between(self, &beside, found ? point->y : low, high);
        found = face ? face : found;
        point->y = beside.y;
    }
    return found;
}

static bool has_face_around(const surroundings* self, point3* point, double low, double high) {
    return face_between(self, point, low, high) || face_beside(self, point, low, high);
}

static bool is_walkable(const surroundings* self, const near_face* face) {
    return face->upness > cos(self->trial->slope * (1 + TOLERANCE));
}

// The distance on the ground to the part of a face between two heights, and the nearest point of its edge.
static double distance_to_part(const near_face* face, point3 point, double low, double high, point3* nearest) {
    double least = INFINITY;
    if (face->high.y < low || face->low.y > high) {
        return least;
    }
    facet part = facet_between(&face->shape, 1, low, high);
    for (int i = 0; i < part.count; i++) {
        point3 a = part.corners[i];
        point3 b = part.corners[(i + 1) % part.count];
        double squared = fmax((b.x - a.x) * (b.x - a.x) + (b.z - a.z) * (b.z - a.z), 1e-300);
        double t = fmin(fmax(((point.x - a.x) * (b.x - a.x) + (point.z - a.z) * (b.z - a.z)) / squared, 0), 1);
        point3 on_edge = {a.x + t * (b.x - a.x), point.y, a.z + t * (b.z - a.z)};
        double distance = hypot(on_edge.x - point.x, on_edge.z - point.z);
        *nearest = distance < least ? on_edge : *nearest;
        least = fmin(least, distance);
    }
    double y = height_on(&face->shape, point);
    return y >= low && y <= high ? 0 : least;
}

static bool is_cylinder_clear(const surroundings* self, point3 axis, double radius, double low, double high) {
    for (const near_face* face = self->faces; low < high && face < self->faces + self->count; face++) {
        if (is_box_near(face, axis, self->stride) && distance_to_part(face, axis, low, high, &(point3){0}) < radius) {
            return false;
        }
    }
    return true;
}

// What hangs beside the edge of a step needs to be clear only of the floor that it is over.
static bool has_headroom(const surroundings* self, point3 foot, double low, double high) {
    double radius = 0.51 * self->stride;
    double climb = self->trial->climb;
    if (is_cylinder_clear(self, foot, radius, low, high)) {
        return true;
    }
    double lowest = foot.y;
    for (int i = 0; i < 8; i++) {
        point3 beside = {foot.x + self->stride * cos(i * 0.7854), foot.y, foot.z + self->stride * sin(i * 0.7854)};
        face_between(self, &beside, foot.y - climb, foot.y);
        lowest = fmin(lowest, beside.y);
    }
    return is_cylinder_clear(self, foot, radius, low, high + lowest - foot.y) &&
           is_cylinder_clear(self, foot, radius / 1000, low, high);
}

static const char* stride_to(const surroundings* self, walker* foot, point3 to) {
    const bake_trial* trial = self->trial;
    double rise = tan((double)trial->slope) * self->stride;
    double step = trial->climb * (1 + TOLERANCE) + foot->lift + 2 * rise;
    double before = foot->at.y;
    double highest = before + step - (foot->is_sunk ? foot->lift : 0);
    foot->at = (point3){to.x, before, to.z};
    const char* fault = "a ledge or a high step";
    // What is right under the foot may be the bottom of a crack, so a step down is put off for as long as it can be.
    bool is_step_down = !face_between(self, &to, before - 2 * rise, highest);
    for (int i = 0; i < 2; i++) {
        const near_face* face = (i != is_step_down ? face_beside : face_between)(self, &to, before - step, highest);
        double top = fmin(before, to.y) + trial->height * (1 - TOLERANCE) - 2 * rise;
        if (face && has_headroom(self, to, fmax(before, to.y) + step, top)) {
            foot->at.y = is_walkable(self, face) ? to.y : before;
            foot->lift = is_walkable(self, face) ? 0 : foot->lift + rise;
            foot->gap = 0;
            foot->is_sunk = to.y < foot->at.y;
            return NULL;
        }
        fault = face ? "a wall or a low ceiling" : fault;
    }
    foot->gap += self->stride;
    bool is_over_gap = foot->gap < self->gap &&
                       is_cylinder_clear(self, to, 0.51 * self->stride, before + step, before + 0.9 * trial->height);
    return is_over_gap ? NULL : fault;
}

static const char* walk_towards(const surroundings* self, walker* foot, point3 aim, double length) {
    point3 from = foot->at;
    double whole = hypot(aim.x - from.x, aim.z - from.z);
    int count = whole > 0 ? (int)ceil(length / self->stride) : 0;
    const char* fault = NULL;
    for (int i = 1; !fault && i <= count; i++) {
        double t = length / whole * i / count;
        fault = stride_to(self, foot, (point3){from.x + t * (aim.x - from.x), 0, from.z + t * (aim.z - from.z)});
    }
    return fault;
}

// Whether there is a face between two heights within a sixteenth of the headroom, over which a path takes a step.
static bool has_tread_near(const surroundings* self, point3 point, double low, double high) {
    for (const near_face* face = self->faces; face < self->faces + self->count; face++) {
        if (face->upness > 0 &&
            distance_to_part(face, point, low, high, &(point3){0}) < self->trial->height / 16 + 2 * self->stride) {
            return true;
        }
    }
    return false;
}

// A very steep face that is a part of a step counts as level, at any of its heights.
static bool has_riser_near(const surroundings* self, point3 point) {
    for (const near_face* face = self->faces; face < self->faces + self->count; face++) {
        if (face->upness > 0.01 && face->upness < 0.32 && face->low.y <= point.y && face->high.y >= point.y &&
            distance_to_part(face, point, -INFINITY, INFINITY, &(point3){0}) < 2 * self->stride) {
            return true;
        }
    }
    return false;
}

// Stands a point that is at a step on a tread. What is right under it may be the bottom of a crack between the two.
static bool stand_on_tread(const surroundings* self, point3* point, double step) {
    double y = point->y;
    point3 beside = *point;
    bool is_under = face_between(self, point, y - step, y + step);
    bool is_beside = face_beside(self, &beside, y - step, y + step);
    point->y = is_beside && (!is_under || fabs(beside.y - y) < fabs(point->y - y)) ? beside.y : point->y;
    return is_under || is_beside;
}

// A path keeps within a fortieth of the headroom of its floor. At a step it may be anywhere between the two treads.
static const char* fault_of_footing(const surroundings* self, point3* point) {
    const bake_trial* trial = self->trial;
    double error = trial->height * (0.025 + TOLERANCE);
    double y = point->y;
    double step = trial->climb + error;
    if (!has_face_around(self, point, y - error, y + error) &&
        !(((has_tread_near(self, *point, y - step, y) && has_tread_near(self, *point, y, y + step)) ||
           has_riser_near(self, *point)) &&
          stand_on_tread(self, point, step))) {
        return "no floor at the height of the mesh";
    }
    point3 waist = {point->x, point->y + trial->climb + 2 * error, point->z};
    return is_in_piece(trial, waist, self->stride, true) ? "the inside of a solid" : NULL;
}

const char* fault_of_standing(const bake_trial* trial, wits_vec3 point, wits_vec3* where) {
    point3 centre = point_of(point);
    surroundings self = surroundings_of(trial, centre, fmaxf(trial->radius, trial->height / 16));
    double reach = trial->radius * (1 - TOLERANCE) - 0.51 * self.stride;
    const char* fault = fault_of_footing(&self, &centre);
    walker foot = {.at = centre};
    // It walks all round, and then at each face that is near enough to be in the way.
    for (int i = -DIRECTIONS; !fault && i < self.count; i++) {
        double angle = 6.283185 * i / DIRECTIONS + 1000 * centre.x / trial->radius;
        point3 aim = {centre.x + cos(angle), 0, centre.z + sin(angle)};
        double low = centre.y + trial->climb;
        if (i < 0 || distance_to_part(&self.faces[i], centre, low, centre.y + trial->height, &aim) < trial->radius) {
            foot = (walker){.at = centre};
            fault = walk_towards(&self, &foot, aim, reach);
        }
    }
    *where = xyz((float)foot.at.x, (float)foot.at.y, (float)foot.at.z);
    free(self.faces);
    return fault;
}

static const char* fault_of_leg(const bake_trial* trial, walker* foot, wits_vec3 from, wits_vec3 to, wits_vec3* where) {
    double length = hypot((double)to.x - from.x, (double)to.z - from.z);
    surroundings self = surroundings_of(trial, point_of(from), length);
    const char* fault = walk_towards(&self, foot, point_of(to), length);
    *where = xyz((float)foot->at.x, (float)foot->at.y, (float)foot->at.z);
    free(self.faces);
    if (!fault && fabs(foot->at.y - to.y) > trial->climb + foot->lift + trial->height / 10) {
        return "a change of floor";
    }
    for (int i = 1, count = (int)(length / trial->radius) + 1; !fault && length > trial->radius / 4 && i <= count;
         i++) {
        float t = ((float)i - 0.5f) / (float)count;
        fault = fault_of_standing(
            trial, xyz(from.x + t * (to.x - from.x), from.y + t * (to.y - from.y), from.z + t * (to.z - from.z)),
            where);
    }
    return fault;
}

const char* fault_of_path(const bake_trial* trial, const wits_path* path, wits_vec3* where) {
    walker foot = {.at = point_of(path->points[0])};
    const char* fault = NULL;
    for (int i = 1; !fault && i < path->point_count; i++) {
        fault = fault_of_leg(trial, &foot, path->points[i - 1], path->points[i], where);
    }
    return fault;
}

bool walk_floor(const bake_trial* trial, wits_vec3 from, wits_vec3* to, double gap) {
    double length = hypot((double)to->x - from.x, (double)to->z - from.z);
    surroundings self = surroundings_of(trial, point_of(from), length);
    self.gap = gap;
    walker foot = {.at = point_of(from)};
    bool is_there = !walk_towards(&self, &foot, point_of(*to), length) && !stride_to(&self, &foot, point_of(*to));
    to->y = (float)foot.at.y;
    free(self.faces);
    return is_there;
}
