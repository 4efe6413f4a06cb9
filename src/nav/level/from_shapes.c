// Levels that are not grids: from shapes, and from a baker.
#include "nav/level/level.h"

#include "base/error.h"
#include "nav/level/shape.h"

enum {
    LEAST_LEVEL_STEPS = 4096 // With fewer lattice steps across it, a level would be too coarse to mean much.
};

static wits_level* begin_level_within(wits_vec2 low, wits_vec2 high, const wits_level_options* options,
                                      wits_error* error) {
    float farthest = wits_maxf(wits_maxf(-low.x, high.x), wits_maxf(-low.z, high.z));
    float size = wits_maxf(high.x - low.x, high.z - low.z);
    float step = wits_lattice_step_for(wits_minf(farthest, 1e30f));
    if (!(size >= LEAST_LEVEL_STEPS * step && size < 1e30f)) {
        wits_fail(error, WITS_TOO_LARGE, "floats are too coarse at %g for a level %g across; move it nearer 0",
                  (double)farthest, (double)size);
        return NULL;
    }
    wits_level* level = wits_level_begin(options, step, error);
    if (level) {
        level->box = (wits_lattice_box){wits_to_lattice(low, step), wits_to_lattice(high, step)};
    }
    return level;
}

wits_level* wits_level_from_shapes(const wits_shape* floors, int floor_count, const wits_level_options* options,
                                   wits_error* error) {
    if (!floors || floor_count < 1) {
        wits_fail(error, WITS_INVALID, "a level needs at least one floor");
        return NULL;
    }
    wits_level_options given;
    if (wits_level_options_take(&given, options, error) || wits_check_shapes(floors, floor_count, "floor", error)) {
        return NULL;
    }
    wits_vec2 low = {INFINITY, INFINITY};
    wits_vec2 high = {-INFINITY, -INFINITY};
    for (int i = 0; i < floor_count; i++) {
        wits_shape_bounds(&floors[i], &low, &high);
    }
    wits_level* level = begin_level_within(low, high, &given, error);
    if (!level) {
        return NULL;
    }
    level->height = floors[0].position.y;
    bool has_room =
        wits_outline_shapes(&level->tile_builder.classifier, floors, floor_count, level->step, true, &level->outlines);
    for (int i = 0; i < level->outlines.points.count; i++) {
        level->box = wits_lattice_box_add(level->box, level->outlines.points.items[i]);
    }
    return wits_level_finish(level, has_room, &given, error);
}

wits_level* wits_level_from_baker(const wits_baker* baker, const wits_level_options* options, wits_error* error) {
    wits_level_options given;
    wits_status status = wits_level_options_take(&given, options, error);
    if (!status && given.wall_count > 0) {
        status = wits_fail(error, WITS_INVALID, "walls are for flat levels; bake them as triangles, or add obstacles");
    }
    wits_level* level =
        status ? NULL : begin_level_within(wits_ground(baker->low), wits_ground(baker->high), &given, error);
    if (!level) {
        if (baker->destroy) {
            baker->destroy(baker->context);
        }
        return NULL;
    }
    level->baker = *baker;
    wits_geometry* geometry = &level->geometry;
    *geometry = (wits_geometry){.settings = {0, baker->headroom, baker->climb, 0.7071f, level->step},
                                .bounds = {baker->low, baker->high}};
    if (baker->corners &&
        (!WITS_PUSH(&level->allocator, geometry->soups, (wits_soup){0}) ||
         !wits_soup_build(geometry->soups.items, &level->allocator, baker->corners, baker->corner_count / 3))) {
        return wits_level_finish(level, false, &given, error);
    }
    return level;
}

const wits_baker* wits_level_baker(const wits_level* level) {
    return level && level->baker.bake ? &level->baker : NULL;
}

const wits_vec3* wits_level_triangles(const wits_level* level, int* corner_count) {
    if (corner_count) {
        *corner_count = level ? level->baker.corner_count : 0;
    }
    return level ? level->baker.corners : NULL;
}
