// Finds floors whose winding was reversed by mirroring.
//
// A horizontal face that points down is usually the underside of a solid, a ceiling, or the bottom of a box with no
// lid. One that has headroom over it is a suspect: it may be a mirrored floor. Connected suspects are judged as a
// group, by what is under them and at their edges.
#include "bake/triangles/mirrored_floors.h"

#include "bake/triangles/source_rays.h"

enum {
    // Only piles of overlapping triangles need more tests, and those are left as they are.
    TESTS_FOR_A_TRIANGLE = 400,
    TESTS_FOR_ANY_LEVEL = 20000000,
};

// As fractions of the agent's height.
#define SAME_HEIGHT 0.01
#define WIDEST_CRACK 0.02
#define LOWEST_WALL 0.05
#define SMALLEST_TURNED 0.5f  // The side of a square. Nobody could stand on less.
#define SMALLEST_DOUBTED 2.0f // Correct levels have many smaller faces that point down over nothing.

typedef struct suspect {
    int group; // Its union-find parent. The root holds the group's facts. -1 if the face is no suspect.
    bool has_room_under;
    bool leads_on_from_floor; // With no wall between.
    bool has_open_edge;       // With no wall on it, and no suspect past it.
    bool meets_ceiling;
    bool is_exposed; // No solid rests on it. A mirrored ceiling looks like the top of a solid.
    float area;
} suspect;

typedef struct floor_finder {
    wits_bake_source* source;
    wits_source_rays rays;
    suspect* suspects; // By triangle.

    // The state of the ray that is being cast.
    int triangle;
    double height;
    int twin;         // The last suspect that it has met.
    int solids_above; // The top faces that are over this face, minus the undersides.
    bool is_covered, has_room_under, has_met_suspect, has_met_floor, has_met_underside;
} floor_finder;

static const wits_vec3* corners_of(const floor_finder* self, int triangle) {
    return &self->source->corners[3 * triangle];
}

static void look_over_and_under(void* context, int triangle, double height) {
    floor_finder* self = context;
    double rise = (height - self->height) / self->source->options.height;
    bool faces_up = wits_normal_of_face(corners_of(self, triangle)).y > 0;
    self->solids_above += rise <= SAME_HEIGHT ? 0 : faces_up ? 1 : -1;
    self->is_covered |= faces_up && rise > -SAME_HEIGHT && rise < 1;
    self->has_room_under |= rise <= -1 && wits_bake_source_is_floor(self->source, corners_of(self, triangle));
}

// Props stand on floors, so one clear sample is enough. The samples avoid the lines on which edges tend to lie.
static suspect examine_face(floor_finder* self, int triangle) {
    static const double points[][2] = {{0.31, 0.37}, {0.79, 0.11}, {0.13, 0.77}, {0.09, 0.12}};
    const wits_vec3* c = corners_of(self, triangle);
    suspect found = {.group = -1};
    if (!wits_bake_source_is_floor(self->source, (const wits_vec3[]){c[0], c[2], c[1]})) {
        return found;
    }
    self->has_room_under = false;
    for (int i = 0; i < WITS_COUNT_OF(points) && !(found.is_exposed && self->has_room_under); i++) {
        double a = points[i][0], b = points[i][1], rest = 1 - a - b;
        self->height = a * c[0].y + b * c[1].y + rest * c[2].y;
        self->solids_above = 0;
        self->is_covered = false;
        wits_vec2 at =
            wits_round_point(a * c[0].x + b * c[1].x + rest * c[2].x, a * c[0].z + b * c[1].z + rest * c[2].z);
        wits_gather_for_rays(&self->rays, (wits_aabb){wits_lift(at, -INFINITY), wits_lift(at, INFINITY)});
        wits_vertical_ray(&self->rays, (wits_offset){at.x, at.z}, look_over_and_under, self);
        found.group = self->is_covered ? found.group : triangle;
        found.is_exposed |= self->solids_above <= 0 && !self->is_covered;
    }
    found.has_room_under = self->has_room_under;
    found.area = (float)(wits_normal_of_face(c).length / 2);
    return found;
}

static suspect* group_of(const floor_finder* self, int triangle) {
    suspect* suspects = self->suspects;
    while (suspects[triangle].group != triangle) {
        triangle = suspects[triangle].group = suspects[suspects[triangle].group].group;
    }
    return &suspects[triangle];
}

static void meet_neighbour(void* context, int triangle, double height) {
    floor_finder* self = context;
    suspect* own = group_of(self, self->triangle);
    double step = fabs(height - self->height);
    if (self->suspects[triangle].group < 0) {
        // Stairs pass the edge of many true ceilings and undersides.
        const wits_bake_options* options = &self->source->options;
        const wits_vec3* c = corners_of(self, triangle);
        self->has_met_underside |= step <= SAME_HEIGHT * options->height && wits_normal_of_face(c).y < 0;
        self->has_met_floor |=
            step <= (own->is_exposed && !own->has_room_under ? options->climb : SAME_HEIGHT * options->height) &&
            wits_bake_source_is_floor(self->source, c);
        return;
    }
    if (step > self->source->options.climb) {
        return;
    }
    self->has_met_suspect = true;
    self->twin = triangle;
    suspect* other = group_of(self, triangle);
    if (other->has_room_under != own->has_room_under) {
        own->meets_ceiling = other->meets_ceiling = true;
    } else if (other != own && other->is_exposed == own->is_exposed) {
        other->group = own->group;
        own->leads_on_from_floor |= other->leads_on_from_floor;
        own->has_open_edge |= other->has_open_edge;
        own->meets_ceiling |= other->meets_ceiling;
        own->area += other->area;
    }
}

// `out` is a short step across the edge, out of the face.
static void look_past_edge(floor_finder* self, wits_vec3 on_edge, wits_offset out) {
    wits_offset inside = {on_edge.x - out.x, on_edge.z - out.z};
    wits_offset outside = {on_edge.x + out.x, on_edge.z + out.z};
    self->height = on_edge.y;
    self->has_met_suspect = self->has_met_floor = self->has_met_underside = false;
    if (!wits_is_walled_off(&self->rays, inside, outside, on_edge.y + LOWEST_WALL * self->source->options.height)) {
        wits_vertical_ray(&self->rays, outside, meet_neighbour, self);
        suspect* group = group_of(self, self->triangle);
        group->has_open_edge |= !self->has_met_suspect;
        // The bottom of a solid that overhangs a floor's edge goes on over that floor.
        bool goes_on = !group->is_exposed && (self->has_met_suspect || self->has_met_underside);
        group->leads_on_from_floor |= self->has_met_floor && !goes_on;
    }
}

static bool has_edge(const wits_vec3* corners, wits_vec3 from, wits_vec3 to) {
    bool has = false;
    for (int i = 0; i < 3; i++) {
        has |= wits_same_point(wits_ground(corners[i]), wits_ground(from)) &&
               wits_same_point(wits_ground(corners[(i + 1) % 3]), wits_ground(to));
    }
    return has;
}

// It holds the walls on an edge, and the floors within a step of it.
static wits_aabb box_past_edge(const wits_bake_options* options, wits_vec3 from, wits_vec3 to) {
    wits_aabb box = wits_aabb_of_segment(from, to);
    float crack = (float)WIDEST_CRACK * options->height;
    float step = wits_maxf(options->climb, (float)LOWEST_WALL * options->height);
    return (wits_aabb){{box.low.x - crack, box.low.y - step, box.low.z - crack},
                       {box.high.x + crack, box.high.y + step, box.high.z + crack}};
}

// Meshes share no vertices with each other, so this looks just past each edge, at a few places along it. One place
// is enough where a suspect has the whole of the same edge.
static void meet_neighbours(floor_finder* self, int triangle) {
    static const float shares[] = {0.52f, 0.11f, 0.31f, 0.71f, 0.89f};
    const wits_vec3* c = corners_of(self, triangle);
    self->triangle = triangle;
    for (int edge = 0; edge < 3; edge++) {
        wits_vec3 from = c[edge], to = c[(edge + 1) % 3];
        wits_vec3 along = {to.x - from.x, to.y - from.y, to.z - from.z};
        double scale =
            WIDEST_CRACK * self->source->options.height / wits_exact_distance(wits_ground(from), wits_ground(to));
        wits_gather_for_rays(&self->rays, box_past_edge(&self->source->options, from, to));
        self->twin = triangle;
        for (int i = 0; i < WITS_COUNT_OF(shares) && !has_edge(corners_of(self, self->twin), to, from); i++) {
            wits_vec3 point = {from.x + shares[i] * along.x, from.y + shares[i] * along.y,
                               from.z + shares[i] * along.z};
            look_past_edge(self, point, (wits_offset){scale * along.z, -scale * along.x});
        }
    }
}

// False if grouping would take too long.
static bool group_suspects(floor_finder* self) {
    int count = self->source->triangle_count;
    int64_t most = self->rays.test_count + TESTS_FOR_ANY_LEVEL + (int64_t)TESTS_FOR_A_TRIANGLE * count;
    for (int i = 0; i < count && self->rays.test_count < most; i++) {
        self->suspects[i] = examine_face(self, i);
    }
    for (int i = 0; i < count && self->rays.test_count < most; i++) {
        if (self->suspects[i].group >= 0) {
            meet_neighbours(self, i);
        }
    }
    return self->rays.test_count < most;
}

static bool is_wider_than(const floor_finder* self, const suspect* group, float share_of_height) {
    float side = share_of_height * self->source->options.height;
    return group->area > side * side;
}

// Flips each group that continues a floor, and has too little room under it to be a ceiling.
static bool turn_floors_up(floor_finder* self) {
    bool has_turned = false;
    for (int i = 0; i < self->source->triangle_count; i++) {
        const suspect* group = self->suspects[i].group < 0 ? NULL : group_of(self, i);
        bool is_under_solid = group && !group->is_exposed && self->source->soup.rims[i] == -INFINITY;
        if (group && !is_under_solid && !group->has_room_under && group->leads_on_from_floor &&
            is_wider_than(self, group, SMALLEST_TURNED)) {
            WITS_SWAP(self->source->corners[3 * i + 1], self->source->corners[3 * i + 2]);
            has_turned = true;
        }
    }
    return has_turned;
}

// A mirrored upper floor looks just like a ceiling, and a mirrored island continues no floor, so these get only a
// warning.
static bool warn_of_doubtful_floors(floor_finder* self) {
    wits_bake_source* source = self->source;
    bool has_room = true;
    for (int i = 0; has_room && i < source->triangle_count; i++) {
        const suspect* group = &self->suspects[i];
        bool is_doubtful =
            group->has_room_under ? group->leads_on_from_floor : group->has_open_edge && !group->meets_ceiling;
        if (group->group == i && group->is_exposed && is_doubtful && is_wider_than(self, group, SMALLEST_DOUBTED)) {
            const wits_vec3* c = corners_of(self, i);
            has_room = wits_warn(&source->warnings, &source->allocator, (wits_source){0},
                                 "an area of %.4g round [%.4g, %.4g, %.4g] faces down, so it is no floor; if it was "
                                 "mirrored, flip its winding, so that its corners run anticlockwise from above",
                                 group->area, (c[0].x + c[1].x + c[2].x) / 3, (c[0].y + c[1].y + c[2].y) / 3,
                                 (c[0].z + c[1].z + c[2].z) / 3);
        }
    }
    return has_room;
}

bool wits_flip_mirrored_floors(wits_bake_source* source) {
    floor_finder self = {source, .rays.source = source,
                         .suspects = WITS_NEW(&source->allocator, suspect, source->triangle_count)};
    bool has_room = self.suspects != NULL;
    bool is_grouped = has_room && group_suspects(&self);
    // A face that was flipped may be the floor that others continue. It changes its shell too.
    if (is_grouped && turn_floors_up(&self)) {
        is_grouped = group_suspects(&self);
        wits_soup_release(&source->soup, &source->allocator);
        has_room = wits_soup_build(&source->soup, &source->allocator, source->corners, source->triangle_count);
    }
    has_room = has_room && !self.rays.has_failed && (!is_grouped || warn_of_doubtful_floors(&self));
    wits_release(&source->allocator, self.rays.near.items);
    wits_release(&source->allocator, self.suspects);
    return has_room;
}
