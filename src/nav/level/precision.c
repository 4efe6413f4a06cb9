// The one rule for how far from the origin a level may be. Floats, and so the lattice, grow coarser with distance.
#include "nav/level/level.h"

#include "base/error.h"

// Each is the least number of lattice steps in a length. A bake rounds an edge more often than flat erosion does.
#define BAKED_RADIUS_STEPS 100
#define BAKED_HEIGHT_STEPS 1000
#define FLAT_RADIUS_STEPS 24
#define CELL_STEPS 1024

// A tiny radius stands for a point, whose gaps are judged by the height or by a grid's cells.
static float coarsest_step_for(const wits_level* level, float radius) {
    if (wits_is_baked(&level->geometry)) {
        return wits_maxf(radius / BAKED_RADIUS_STEPS, level->geometry.settings.height / BAKED_HEIGHT_STEPS);
    }
    return radius > 0 ? wits_maxf(radius / FLAT_RADIUS_STEPS, level->cell_size / CELL_STEPS) : INFINITY;
}

wits_status wits_require_precision(const wits_level* level, float radius, wits_error* error) {
    float coarsest = coarsest_step_for(level, radius);
    if (level->step <= coarsest) {
        return WITS_OK;
    }
    float allowed = level->step;
    while (allowed > coarsest) {
        allowed /= 2;
    }
    return wits_fail(
        error, WITS_TOO_LARGE,
        "the level is too far from the origin for a radius of %g, since its points are rounded to %g; move "
        "it nearer, so that all of it is within %.9g of 0",
        (double)radius, (double)level->step, (double)allowed * WITS_LATTICE_LIMIT);
}
