// Chooses the voxel size for a radius, and checks the grid against the limits.
#include "bake/voxel_frame.h"

#include "base/error.h"
#include "base/maths.h"

// Recast traces outlines only up to a length, and keeps a distance from a wall in a byte of half cells.
#define MOST_CELLS_ALONG 8000
#define MOST_RADIUS_CELLS 127

// How many columns all the triangles together may cross. It bounds the time to rasterize them.
#define MOST_CROSSINGS 2e8

// Neither a tiny radius nor a steep slope makes the cells so small that there are more columns than this.
#define AFFORDABLE_COLUMNS 2e6

static double automatic_cell(const wits_bake_source* source, double radius) {
    const wits_bake_options* options = &source->options;
    double width = (double)source->high.x - source->low.x;
    double depth = (double)source->high.z - source->low.z;
    double finest = fmax(sqrt(width * depth / AFFORDABLE_COLUMNS), fmax(width, depth) / MOST_CELLS_ALONG);
    // If ground rises by more than the climb across two cells, Recast treats it as a ledge.
    double rise = source->climb_layers * (double)options->cell_height;
    double widest = options->slope > 0 ? rise / (2 * tan((double)options->slope)) : INFINITY;
    if (radius < options->height / 10.0 * (1 - WITS_BAKE_ROUNDING)) {
        double wanted = radius > 0 ? radius / 2 : fmin(options->height / 10.0, widest);
        return fmin(fmax(fmax(wanted, options->height / 40.0), finest), options->height / 2);
    }
    double needed = ceil(radius / widest - WITS_BAKE_ROUNDING);
    double affordable = floor(radius / finest);
    return radius / fmax(2, fmin(fmin(needed, affordable), 16));
}

static double count_crossings(const wits_bake_source* source, double cell) {
    double count = 0;
    for (int i = 0; i < source->triangle_count; i++) {
        const wits_vec3* c = &source->corners[3 * i];
        wits_vec2 u = wits_sub(wits_ground(c[1]), wits_ground(c[0]));
        wits_vec2 v = wits_sub(wits_ground(c[2]), wits_ground(c[0]));
        count += fabsf(wits_cross(u, v)) / (2 * cell * cell) + fmaxf(wits_length(u), wits_length(v)) / cell;
    }
    return count;
}

wits_status wits_voxel_frame_choose(wits_voxel_frame* frame, const wits_bake_source* source, float radius,
                                    wits_error* error) {
    const wits_bake_options* options = &source->options;
    if (!isfinite(radius) || radius < 0) {
        return wits_fail(error, WITS_INVALID, "the radius must be a finite number, 0 or more, not %g", radius);
    }
    double width = (double)source->high.x - source->low.x;
    double depth = (double)source->high.z - source->low.z;
    if (2.0 * radius >= fmin(width, depth)) {
        return wits_fail(error, WITS_INVALID,
                         "no floor is wide enough for a radius of %g, since the whole level is %g by %g; lower the "
                         "radius, or scale the level up",
                         radius, width, depth);
    }
    double cell = options->cell_size == WITS_AUTO ? automatic_cell(source, radius) : options->cell_size;
    double columns = fmax(1, ceil(width / cell - WITS_BAKE_ROUNDING));
    double rows = fmax(1, ceil(depth / cell - WITS_BAKE_ROUNDING));
    if (columns * rows > WITS_MAX_BAKE_COLUMNS || fmax(columns, rows) > MOST_CELLS_ALONG) {
        return wits_fail(error, WITS_TOO_LARGE,
                         "the level is %g by %g, or %.0f by %.0f cells of %g, and the limit is %d cells in all and %d "
                         "along a side; raise the cell size, or if the level is in centimetres, scale the radius, "
                         "height, climb and cell height to match",
                         width, depth, columns, rows, cell, WITS_MAX_BAKE_COLUMNS, MOST_CELLS_ALONG);
    }
    double radius_cells = ceil(radius / cell - WITS_BAKE_ROUNDING);
    if (radius_cells > MOST_RADIUS_CELLS) {
        return wits_fail(error, WITS_TOO_LARGE, "a radius of %g is over %d cells of %g; raise the cell size", radius,
                         MOST_RADIUS_CELLS, cell);
    }
    if (count_crossings(source, cell) > MOST_CROSSINGS) {
        return wits_fail(error, WITS_TOO_LARGE,
                         "between them the triangles cover over %.0f cells of %g; raise the cell size, or leave out "
                         "triangles that overlap",
                         MOST_CROSSINGS, cell);
    }
    int layers = (int)(((double)source->high.y - source->low.y) / options->cell_height) + 2;
    *frame = (wits_voxel_frame){
        source->low,
        cell,
        options->cell_height,
        {(int)columns, (int)rows, layers, source->height_layers, source->climb_layers, (int)radius_cells}};
    return WITS_OK;
}

// Levels are built on round numbers, which fall on the sides of voxels. Rounding puts them all on the same side.
static float voxel_measure(float value, float origin, double size) {
    return (float)(round(((double)value - origin) / size * 1024) / 1024);
}

wits_vec3 wits_to_voxels(const wits_voxel_frame* frame, wits_vec3 point) {
    return (wits_vec3){voxel_measure(point.x, frame->origin.x, frame->cell),
                       voxel_measure(point.y, frame->origin.y, frame->cell_height),
                       voxel_measure(point.z, frame->origin.z, frame->cell)};
}

wits_vec3 wits_from_voxels(const wits_voxel_frame* frame, double x, double y, double z) {
    return (wits_vec3){(float)(frame->origin.x + x * frame->cell), (float)(frame->origin.y + y * frame->cell_height),
                       (float)(frame->origin.z + z * frame->cell)};
}
