// Casts segments at triangles, at a flat level's walls and at obstacles.
#include "nav/occlusion.h"

#include "nav/jumps/arc_fit.h"
#include "nav/level/fixture_floors.h"
#include "nav/level/level.h"

// The edge that starts at a point. `loop` starts as 0, and follows the points as they rise one by one.
static wits_segment next_outline_edge(const wits_outlines* outlines, int point, int* loop) {
    *loop += point == outlines->ends.items[*loop];
    int first = *loop > 0 ? outlines->ends.items[*loop - 1] : 0;
    int next = point + 1 < outlines->ends.items[*loop] ? point + 1 : first;
    return (wits_segment){outlines->points.items[point], outlines->points.items[next]};
}

bool wits_level_index_walls(wits_level* level) {
    const wits_outlines* outlines = &level->outlines;
    wits_wall_index* walls = &level->walls;
    wits_aabb* boxes = WITS_NEW(&level->allocator, wits_aabb, outlines->points.count);
    bool has_room = boxes && WITS_RESERVE(&level->allocator, walls->edges, outlines->points.count);
    if (has_room) {
        for (int point = 0, loop = 0; point < outlines->points.count; point++) {
            wits_segment edge = next_outline_edge(outlines, point, &loop);
            wits_lattice_box box = wits_lattice_box_of(edge.from, edge.to);
            boxes[point] = (wits_aabb){wits_lift(wits_from_lattice(box.low, level->step), 0),
                                       wits_lift(wits_from_lattice(box.high, level->step), 0)};
            walls->edges.items[walls->edges.count++] = edge;
        }
        has_room = wits_bvh_build(&walls->bvh, &level->allocator, boxes, walls->edges.count);
    }
    wits_release(&level->allocator, boxes);
    return has_room;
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

typedef struct wall_ray {
    const wits_level* level;
    wits_vec2 from, to;
    double nearest;
} wall_ray;

static double cast_at_wall(void* context, int edge) {
    wall_ray* ray = context;
    double fraction = cross_into_wall(ray->level->walls.edges.items[edge], ray->level->step, ray->from, ray->to);
    ray->nearest = fmin(ray->nearest, fraction);
    return fmin(ray->nearest, 1);
}

double wits_static_raycast(const wits_level* level, wits_vec3 from, wits_vec3 to) {
    if (wits_is_baked(&level->geometry)) {
        return wits_geometry_raycast(&level->geometry, from, to);
    }
    wall_ray ray = {level, wits_ground(from), wits_ground(to), INFINITY};
    wits_bvh_cast(&level->walls.bvh, wits_lift(ray.from, 0), wits_lift(ray.to, 0), 0, cast_at_wall, &ray);
    return ray.nearest;
}

// A prism is outlines that are extruded between two heights.
static double cast_at_prism(const wits_outlines* outlines, float step, wits_region heights, wits_vec3 from,
                            wits_vec3 to) {
    if (wits_maxf(from.y, to.y) < heights.low || wits_minf(from.y, to.y) > heights.high) {
        return INFINITY;
    }
    double rise = (double)to.y - from.y;
    double enter = rise == 0 ? 0 : fmax(((double)(rise > 0 ? heights.low : heights.high) - from.y) / rise, 0);
    double leave = rise == 0 ? 1 : ((double)(rise > 0 ? heights.high : heights.low) - from.y) / rise;
    wits_lattice_point on_cap = wits_to_lattice(wits_point_along(wits_ground(from), wits_ground(to), enter), step);
    double nearest = INFINITY;
    int winding = 0;
    for (int point = 0, loop = 0; point < outlines->points.count; point++) {
        wits_segment edge = next_outline_edge(outlines, point, &loop);
        double fraction = cross_into_wall(edge, step, wits_ground(from), wits_ground(to));
        nearest = fraction >= enter && fraction <= leave ? fmin(nearest, fraction) : nearest;
        winding += enter > 0 ? wits_winding_change(edge, wits_ray_from_outside(on_cap)) : 0;
    }
    return winding != 0 ? enter : nearest;
}

typedef wits_region obstacle_heights_fn(const wits_shape* shape, float headroom);

static wits_region heights_of_body(const wits_shape* shape, float headroom) {
    float base = shape->position.y;
    return (wits_region){.low = base, .high = base + (shape->height > 0 ? shape->height : headroom)};
}

static double cast_at_obstacles(const wits_level* level, obstacle_heights_fn* heights_of, wits_vec3 from,
                                wits_vec3 to) {
    const wits_fixtures* fixtures = &level->fixtures;
    float step = level->step;
    wits_lattice_box box = wits_lattice_box_grow(
        wits_lattice_box_of(wits_to_lattice(wits_ground(from), step), wits_to_lattice(wits_ground(to), step)), 1);
    double nearest = INFINITY;
    for (int slot = 0; slot < fixtures->slots.generations.count; slot++) {
        const wits_fixture* fixture = &fixtures->by_slot.items[slot];
        if (wits_lattice_boxes_touch(fixtures->boxes.items[slot], box) && fixture->kind == WITS_FIXTURE_OBSTACLE) {
            wits_region heights = wits_is_baked(&level->geometry)
                                      ? heights_of(&fixture->shape, level->geometry.settings.height)
                                      : (wits_region){.low = -INFINITY, .high = INFINITY};
            nearest = fmin(nearest, cast_at_prism(&fixture->outlines, step, heights, from, to));
        }
    }
    return nearest;
}

double wits_level_raycast(const wits_level* level, wits_vec3 from, wits_vec3 to) {
    return fmin(wits_static_raycast(level, from, to), cast_at_obstacles(level, heights_of_body, from, to));
}

double wits_obstacle_floor_cast(const wits_level* level, wits_vec3 from, wits_vec3 to) {
    return cast_at_obstacles(level, wits_region_reaching, from, to);
}

static bool sweep_touches_sides(const wits_cylinder_sweep* sweep, const wits_outlines* outlines, float step,
                                wits_region heights) {
    for (int point = 0, loop = 0; point < outlines->points.count; point++) {
        wits_segment edge = next_outline_edge(outlines, point, &loop);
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
