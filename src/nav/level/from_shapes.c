// Levels that are not grids: their lattice, and flat ones from shapes.
#include "nav/level/level.h"

#include "base/error.h"
#include "nav/level/shape.h"

enum {
    LEAST_LEVEL_STEPS = 4096 // With fewer lattice steps across it, a level would be too coarse to mean much.
};

wits_level* wits_level_begin_within(wits_vec2 low, wits_vec2 high, const wits_level_options* options,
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
    wits_level* level = wits_level_begin_within(low, high, &given, error);
    if (!level) {
        return NULL;
    }
    level->height = floors[0].position.y;
    bool has_room =
        wits_outline_shapes(&level->tile_builder.classifier, floors, floor_count, level->step, true, &level->outlines);
    has_room = has_room && (!wits_has_wall_covers(&given) ||
                            wits_outline_shapes(&level->tile_builder.classifier, floors, floor_count, level->step, true,
                                                &level->covers.opaque));
    for (int i = 0; i < level->outlines.points.count; i++) {
        level->box = wits_lattice_box_add(level->box, level->outlines.points.items[i]);
    }
    return wits_level_finish(level, has_room, &given, error);
}
