// Casts segments at triangles, at a flat level's walls and at obstacles.
#include "nav/occlusion.h"

#include "nav/jumps/arc_fit.h"
#include "nav/level/fixture_floors.h"
#include "nav/level/level.h"

#define SKY 1e5f // How far the face of a wall with no top or bottom is taken to reach.

bool wits_wall_index_build(wits_wall_index* walls, const wits_allocator* allocator, const wits_outlines* outlines,
                           float step) {
    wits_aabb* boxes = WITS_NEW(allocator, wits_aabb, outlines->points.count);
    bool has_room = boxes && WITS_RESERVE(allocator, walls->edges, outlines->points.count);
    if (has_room) {
        for (int point = 0, loop = 0; point < outlines->points.count; point++) {
            wits_segment edge = wits_next_loop_edge(outlines, point, &loop);
            wits_lattice_box box = wits_lattice_box_of(edge.from, edge.to);
            boxes[point] = (wits_aabb){wits_lift(wits_from_lattice(box.low, step), 0),
                                       wits_lift(wits_from_lattice(box.high, step), 0)};
            walls->edges.items[walls->edges.count++] = edge;
        }
        has_room = wits_bvh_build(&walls->bvh, allocator, boxes, walls->edges.count);
    }
    wits_release(allocator, boxes);
    return has_room;
}

bool wits_level_index_walls(wits_level* level) {
    return wits_wall_index_build(&level->walls, &level->allocator, &level->outlines, level->step) &&
           wits_covers_index(&level->covers, &level->allocator, level->step);
}

void wits_wall_index_release(wits_wall_index* walls, const wits_allocator* allocator) {
    wits_release(allocator, walls->edges.items);
    wits_bvh_release(&walls->bvh, allocator);
}

// Where a line crosses an edge from its left, which is the floor, to its right.
static double cross_into_wall(wits_segment edge, float step, wits_vec2 from, wits_vec2 to) {
    wits_vec2 a = wits_from_lattice(edge.from, step);
    wits_vec2 b = wits_from_lattice(edge.to, step);
    double before = wits_side(a, b, from);
    double after = wits_side(a, b, to);
    if (before < 0 || after >= 0) {
        return INFINITY;
    }
    // A line that starts on a corner may head behind one of its edges, and still lead away from the wall.
    bool starts_on_corner = wits_same_point(from, a) || wits_same_point(from, b);
    bool is_between_ends = wits_side(from, to, a) <= 0 && wits_side(from, to, b) >= 0;
    return is_between_ends && !starts_on_corner ? before / (before - after) : INFINITY;
}

typedef struct level_cast {
    const wits_level* level;
    wits_ray* ray;
    const wits_wall_index* walls;
} level_cast;

static const wits_region any_height = {.low = -INFINITY, .high = INFINITY};

// How much of the ray is still to be searched.
static double rest_of_ray(const wits_ray* ray) {
    return ray->fraction > 1 ? 1 : ray->takes_any ? -1 : ray->fraction;
}

static void hit_side(const level_cast* self, double fraction, wits_segment edge, wits_region heights) {
    wits_ray* ray = self->ray;
    wits_vec2 a = wits_from_lattice(edge.from, self->level->step);
    wits_vec2 b = wits_from_lattice(edge.to, self->level->step);
    float low = isinf(heights.low) ? wits_minf(ray->from.y, heights.high) - SKY : heights.low;
    float high = isinf(heights.high) ? wits_maxf(ray->from.y, low) + SKY : heights.high;
    ray->fraction = fraction;
    ray->slot = -1;
    ray->corner_count = 4;
    ray->face[0] = wits_lift(a, low), ray->face[1] = wits_lift(b, low);
    ray->face[2] = wits_lift(b, high), ray->face[3] = wits_lift(a, high);
}

static double cast_at_wall(void* context, int index) {
    const level_cast* self = context;
    wits_segment edge = self->walls->edges.items[index];
    double fraction =
        cross_into_wall(edge, self->level->step, wits_ground(self->ray->from), wits_ground(self->ray->to));
    if (fraction < self->ray->fraction) {
        hit_side(self, fraction, edge, any_height);
    }
    return rest_of_ray(self->ray);
}

WITS_INLINE void cast_at_built_in(level_cast* self) {
    wits_ray* ray = self->ray;
    if (!wits_is_baked(&self->level->geometry)) {
        wits_bvh_cast(&self->walls->bvh, wits_lift(wits_ground(ray->from), 0), wits_lift(wits_ground(ray->to), 0), 0,
                      cast_at_wall, self);
        return;
    }
    wits_soup_ray cast = {ray->from, ray->to, .takes_any = ray->takes_any, .fraction = INFINITY};
    wits_geometry_cast(&self->level->geometry, &cast);
    if (cast.corners) {
        ray->fraction = cast.fraction;
        ray->corner_count = 3;
        memcpy(ray->face, cast.corners, 3 * sizeof *cast.corners);
    }
}

double wits_static_raycast(const wits_level* level, wits_vec3 from, wits_vec3 to) {
    wits_ray ray = {from, to, .fraction = INFINITY};
    cast_at_built_in(&(level_cast){level, &ray, &level->walls});
    return ray.fraction;
}

// A prism is outlines that are extruded between two heights. True if it is the nearest hit so far.
static bool cast_at_prism(const level_cast* self, const wits_outlines* outlines, wits_region heights) {
    wits_vec3 from = self->ray->from;
    wits_vec3 to = self->ray->to;
    if (wits_maxf(from.y, to.y) < heights.low || wits_minf(from.y, to.y) > heights.high) {
        return false;
    }
    float step = self->level->step;
    double rise = (double)to.y - from.y;
    double enter = rise == 0 ? 0 : fmax(((double)(rise > 0 ? heights.low : heights.high) - from.y) / rise, 0);
    double leave = rise == 0 ? 1 : ((double)(rise > 0 ? heights.high : heights.low) - from.y) / rise;
    wits_lattice_point on_cap = wits_to_lattice(wits_point_along(wits_ground(from), wits_ground(to), enter), step);
    double before = self->ray->fraction;
    int winding = 0;
    for (int point = 0, loop = 0; point < outlines->points.count; point++) {
        wits_segment edge = wits_next_loop_edge(outlines, point, &loop);
        double fraction = cross_into_wall(edge, step, wits_ground(from), wits_ground(to));
        if (fraction >= enter && fraction <= leave && fraction < self->ray->fraction) {
            hit_side(self, fraction, edge, heights);
        }
        winding += enter > 0 ? wits_winding_change(edge, wits_ray_from_outside(on_cap)) : 0;
    }
    if (winding != 0 && enter < self->ray->fraction) {
        self->ray->fraction = enter;
        self->ray->corner_count = 0;
    }
    return self->ray->fraction < before;
}

static bool is_open_between(const wits_level* level, wits_vec3 point, float y) {
    return y == point.y || isinf(wits_static_raycast(level, point, wits_lift(wits_ground(point), y)));
}

// An obstacle with no height fills the space between the floor and the ceiling, so a ray hits it at any point from
// which nothing is in the way, straight up or down, to the height at which it stands.
static bool cast_at_column(const level_cast* self, const wits_fixture* obstacle) {
    wits_ray* ray = self->ray;
    wits_region reach = wits_region_reaching(&obstacle->shape, self->level->geometry.settings.height);
    wits_region body = {.low = obstacle->shape.position.y, .high = reach.high};
    bool is_hit = cast_at_prism(self, &obstacle->outlines, body);
    wits_ray beside = {ray->from, ray->to, .fraction = ray->fraction};
    if (!cast_at_prism(&(level_cast){self->level, .ray = &beside}, &obstacle->outlines, any_height)) {
        return is_hit;
    }
    wits_vec3 point = wits_ray_point(&beside);
    float anchor = wits_clampf(point.y, body.low + (body.high - body.low) / 4, body.high);
    if (!is_open_between(self->level, point, anchor)) {
        return is_hit;
    }
    // Only the body is known to stop other rays.
    ray->fraction = beside.fraction;
    ray->corner_count = 4;
    for (int i = 0; i < 4; i++) {
        ray->face[i] = wits_lift(wits_ground(beside.face[i]), i < 2 ? body.low : body.high);
    }
    return true;
}

static float height_for_ray(wits_cover cover, const wits_ray* ray) {
    return ray->kind == WITS_RAY_SHOT ? cover.shots : cover.sight;
}

static bool cast_at_flat_prism(const level_cast* self, const wits_outlines* outlines, float height) {
    float top = height == WITS_AUTO ? INFINITY : self->level->height + height;
    return height != 0 && cast_at_prism(self, outlines, (wits_region){.low = -INFINITY, .high = top});
}

static double cast_at_covered_wall(void* context, uint64_t index) {
    const level_cast* self = context;
    const wits_covered_wall* wall = &self->level->covers.walls.items[index];
    cast_at_flat_prism(self, &wall->outlines, height_for_ray(wall->cover, self->ray));
    return rest_of_ray(self->ray);
}

static double cast_at_obstacle(void* context, uint64_t slot) {
    const level_cast* self = context;
    const wits_fixture* obstacle = &self->level->fixtures.by_slot.items[slot];
    float height = obstacle->has_cover ? height_for_ray(obstacle->cover, self->ray) : WITS_AUTO;
    height = height == WITS_AUTO && obstacle->shape.height > 0 ? obstacle->shape.height : height;
    float base = obstacle->shape.position.y;
    bool is_hit =
        !wits_is_baked(&self->level->geometry) ? cast_at_flat_prism(self, &obstacle->outlines, height)
        : height == WITS_AUTO
            ? cast_at_column(self, obstacle)
            : height > 0 && cast_at_prism(self, &obstacle->outlines, (wits_region){.low = base, .high = base + height});
    self->ray->slot = is_hit ? (int)slot : self->ray->slot;
    return rest_of_ray(self->ray);
}

bool wits_level_trace(const wits_level* level, wits_ray* ray) {
    level_cast self = {level, ray, level->covers.walls.count > 0 ? &level->covers.index : &level->walls};
    ray->fraction = INFINITY;
    ray->slot = -1;
    cast_at_built_in(&self);
    if (level->covers.boxes.root && rest_of_ray(ray) >= 0) {
        wits_box_trie_cast(&level->covers.boxes, level->step, ray->from, ray->to, cast_at_covered_wall, &self);
    }
    return wits_obstacles_trace(level, ray);
}

bool wits_obstacles_trace(const wits_level* level, wits_ray* ray) {
    if (level->fixtures.obstacles.root && rest_of_ray(ray) >= 0) {
        wits_box_trie_cast(&level->fixtures.obstacles, level->step, ray->from, ray->to, cast_at_obstacle,
                           &(level_cast){level, .ray = ray});
    }
    return ray->fraction <= 1;
}

static double cast_along_floor(void* context, uint64_t slot) {
    const level_cast* self = context;
    const wits_geometry* geometry = &self->level->geometry;
    const wits_fixture* obstacle = &self->level->fixtures.by_slot.items[slot];
    cast_at_prism(self, &obstacle->outlines,
                  wits_is_baked(geometry) ? wits_region_reaching(&obstacle->shape, geometry->settings.height)
                                          : any_height);
    return rest_of_ray(self->ray);
}

double wits_obstacle_floor_cast(const wits_level* level, wits_vec3 from, wits_vec3 to) {
    wits_ray ray = {from, to, .fraction = INFINITY};
    wits_box_trie_cast(&level->fixtures.obstacles, level->step, from, to, cast_along_floor,
                       &(level_cast){level, .ray = &ray});
    return ray.fraction;
}

static wits_region heights_of_body(const wits_shape* shape, float headroom) {
    float base = shape->position.y;
    return (wits_region){.low = base, .high = base + (shape->height > 0 ? shape->height : headroom)};
}

static bool sweep_touches_sides(const wits_cylinder_sweep* sweep, const wits_outlines* outlines, float step,
                                wits_region heights) {
    for (int point = 0, loop = 0; point < outlines->points.count; point++) {
        wits_segment edge = wits_next_loop_edge(outlines, point, &loop);
        wits_vec2 a = wits_from_lattice(edge.from, step);
        wits_vec2 b = wits_from_lattice(edge.to, step);
        wits_vec3 strip[] = {wits_lift(a, heights.low), wits_lift(b, heights.low), wits_lift(a, heights.high),
                             wits_lift(b, heights.high)};
        if (wits_sweep_touches(sweep, strip) || wits_sweep_touches(sweep, strip + 1)) {
            return true;
        }
    }
    return false;
}

bool wits_is_arc_obstructed(const wits_level* level, float radius, const wits_link_arc* arc, wits_lattice_box box) {
    const wits_fixtures* fixtures = &level->fixtures;
    float height = level->geometry.settings.height;
    for (int slot = 0; slot < fixtures->slots.generations.count; slot++) {
        const wits_fixture* fixture = &fixtures->by_slot.items[slot];
        if (!wits_lattice_boxes_touch(fixtures->boxes.items[slot], box) || fixture->kind != WITS_FIXTURE_OBSTACLE) {
            continue;
        }
        wits_arc_line line = wits_trace_arc(arc, arc->from);
        for (int leg = 0; leg + 1 < line.count; leg++) {
            wits_cylinder_sweep sweep = wits_body_sweep(radius, height, &line.points[leg], -INFINITY);
            if (sweep_touches_sides(&sweep, &fixture->outlines, level->step,
                                    heights_of_body(&fixture->shape, height))) {
                return true;
            }
        }
    }
    return false;
}
