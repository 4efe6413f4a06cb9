// Bakes a walkable surface: voxelizes the triangles, traces polygons and adds heights, or explains why it cannot.
#include "bake/baker.h"

#include "bake/heights.h"
#include "base/error.h"
#include "base/maths.h"

static wits_status explain_voxels(wits_voxel_result result, const wits_bake_source* source, double cell, float radius,
                                  wits_error* error) {
    const wits_bake_options* options = &source->options;
    switch (result) {
    case WITS_VOXELS_OK: return WITS_OK;
    case WITS_VOXELS_NO_MEMORY: break;
    case WITS_VOXELS_TOO_MANY_SPANS:
        return wits_fail(error, WITS_TOO_LARGE,
                         "the level's floors and ceilings cover over %d cells of %g between them; raise the cell size",
                         WITS_MAX_VOXEL_SPANS, cell);
    case WITS_VOXELS_TOO_MANY_FLOORS:
        return wits_fail(error, WITS_TOO_LARGE, "over 62 floors are stacked in one place; bake the level in parts");
    case WITS_VOXELS_TOO_WINDING:
    case WITS_VOXELS_TOO_MANY_CORNERS:
        return wits_fail(error, WITS_TOO_LARGE,
                         "the floor's outline has over %d corners in cells of %g; raise the cell size, or bake the "
                         "level in parts",
                         WITS_MAX_VOXEL_CORNERS, cell);
    case WITS_VOXELS_ALL_COVERED:
        return wits_fail(error, WITS_INVALID,
                         "every floor is buried in walls or steep ground, in cells of %g; lower the cell size, or "
                         "check the winding and that y is up",
                         cell);
    case WITS_VOXELS_NO_HEADROOM:
        return wits_fail(error, WITS_INVALID,
                         "no floor has headroom for a height of %g, to which voxels add up to %g; lower the height, or "
                         "scale the level up",
                         options->height, 2 * options->cell_height);
    case WITS_VOXELS_ALL_LEDGES:
        return wits_fail(error, WITS_INVALID,
                         "every floor is a ledge: no floor is wide enough for three cells of %g, or it rises by over "
                         "the climb, %g, across two; lower the radius or the cell size, or raise the climb",
                         cell, options->climb);
    case WITS_VOXELS_TOO_NARROW:
        return wits_fail(error, WITS_INVALID,
                         "no floor is wide enough for a radius of %g, in cells of %g, where there is headroom for a "
                         "height of %g; lower one of those, or scale the level up",
                         radius, cell, options->height);
    }
    return wits_fail_memory(error);
}

static wits_voxel_result trace_source(const wits_bake_source* source, const wits_voxel_frame* frame,
                                      wits_voxels* voxels) {
    for (int i = 0; i < source->triangle_count; i++) {
        const wits_vec3* c = &source->corners[3 * i];
        wits_vec3 corners[3] = {wits_to_voxels(frame, c[0]), wits_to_voxels(frame, c[1]), wits_to_voxels(frame, c[2])};
        wits_voxel_result result = wits_voxels_add(voxels, corners, wits_bake_source_is_floor(source, c));
        if (result) {
            return result;
        }
    }
    return wits_voxels_trace(voxels);
}

static wits_status bake_surface(void* context, float radius, const wits_allocator* allocator, wits_surface* surface,
                                wits_error* error) {
    const wits_bake_source* source = context;
    wits_voxel_frame frame;
    wits_status status = wits_voxel_frame_choose(&frame, source, radius, error);
    if (status) {
        return status;
    }
    wits_voxels* voxels = wits_voxels_create(&frame.settings);
    wits_voxel_result result = voxels ? trace_source(source, &frame, voxels) : WITS_VOXELS_NO_MEMORY;
    if (!result && !wits_build_height_detail(source, &frame, voxels, allocator, surface)) {
        result = WITS_VOXELS_NO_MEMORY;
    }
    wits_voxels_destroy(voxels);
    // A wall fills every cell that it touches, so it may grow by a cell's diagonal.
    surface->error = (float)((frame.settings.radius + sqrt(2) + WITS_VOXEL_EDGE_ERROR) * frame.cell - radius);
    return explain_voxels(result, source, frame.cell, radius, error);
}

static void destroy_source(void* context) {
    wits_bake_source_destroy(context);
}

wits_baker wits_baker_of(wits_bake_source* source) {
    float layer = source->options.cell_height;
    return (wits_baker){.context = source,
                        .bake = bake_surface,
                        .destroy = destroy_source,
                        .low = source->low,
                        .high = source->high,
                        .corners = source->corners,
                        .corner_count = 3 * source->triangle_count,
                        .headroom = (float)source->height_layers * layer,
                        // Both floors of a step are rounded up, so the step may be almost a layer higher than it
                        // measures.
                        .climb = (float)(source->climb_layers + 1) * layer};
}
