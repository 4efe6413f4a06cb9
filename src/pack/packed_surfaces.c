// The entry's climb is rounded and its slope is missing, so both are recovered. The surfaces serve only to show which
// slopes were walked.
#include "pack/packed_surfaces.h"

#include "bake/triangles/source.h"
#include "nav/build/tile_size.h"
#include "nav/level/from_triangles.h"
#include "pack/packed_geometry.h"

enum {
    WHOLE_SLOPES = 90, // In degrees, from 0.
    USUAL_SLOPE = 45,
};

// A surface covers more than this share of the ground that is walkable, and less of the rest.
#define LEAST_WALKED_SHARE 0.5

typedef WITS_ARRAY(wits_vec3) corner_array;

/// For each whole degree, the ground that is covered by triangles which need that slope.
typedef struct slope_areas {
    double areas[WHOLE_SLOPES];
} slope_areas;

static float slope_of_degrees(int degrees) {
    return (float)degrees / 180 * WITS_PI;
}

static void read_corner_array(wits_serializer* stream, corner_array* corners) {
    WITS_SERIALIZE_ARRAY(stream, *corners, INT32_MAX);
    wits_serialize_corners(stream, corners->items, corners->count);
}

// A surface's triangles may have either winding.
static void add_slope_areas(slope_areas* sums, const corner_array* corners, bool has_either_winding) {
    float least_upness[WHOLE_SLOPES];
    for (int degrees = 0; degrees < WHOLE_SLOPES; degrees++) {
        least_upness[degrees] = wits_least_upness(slope_of_degrees(degrees));
    }
    for (int i = 0; i + 2 < corners->count; i += 3) {
        wits_face_normal normal = wits_normal_of_face(&corners->items[i]);
        double up = has_either_winding ? fabs(normal.y) : normal.y;
        for (int degrees = 0; degrees < WHOLE_SLOPES; degrees++) {
            if (up >= least_upness[degrees] * normal.length) {
                sums->areas[degrees] += up;
                break;
            }
        }
    }
}

static void skip_numbers(wits_serializer* stream, int numbers_in_an_item) {
    int count = 0;
    wits_serialize_count(stream, &count, INT32_MAX / 2);
    for (int i = 0; i < count * numbers_in_an_item; i++) {
        wits_serialize_int(stream, &(int){0}, 0, INT32_MAX);
    }
}

// Raises each of `walked` to what this surface has.
static void measure_surface(wits_serializer* stream, slope_areas* walked) {
    const void* bytes = NULL;
    size_t size = 0;
    wits_serialize_float(stream, &(float){0}, 0, FLT_MAX);
    wits_serialize_blob(stream, &bytes, &size);
    wits_serializer own = wits_serializer_from(bytes, size, stream->name, stream->allocator, stream->error);
    own.status = stream->status;
    corner_array corners = {0};
    wits_serialize_finite(&own, &(float){0});
    read_corner_array(&own, &corners);
    skip_numbers(&own, 1);
    read_corner_array(&own, &corners);
    skip_numbers(&own, 2);
    slope_areas sums = {{0}};
    if (wits_serializer_note(stream, wits_serializer_close(&own))) {
        add_slope_areas(&sums, &corners, true);
    }
    for (int degrees = 0; degrees < WHOLE_SLOPES; degrees++) {
        walked->areas[degrees] = fmax(walked->areas[degrees], sums.areas[degrees]);
    }
    wits_release(stream->allocator, corners.items);
}

// The slope that best explains which ground was walked, and of those the nearest to the usual one. The steepest walked
// triangle would not do, since a surface follows any face that is lower than a step.
static int recover_slope(const slope_areas* given, const slope_areas* walked) {
    int best = 0;
    for (int degrees = 0; degrees <= USUAL_SLOPE; degrees++) {
        best = walked->areas[degrees] > 0 ? degrees : best;
    }
    double gain = 0;
    for (int degrees = best + 1; degrees < WHOLE_SLOPES; degrees++) {
        gain += fmin(walked->areas[degrees], given->areas[degrees]) - LEAST_WALKED_SHARE * given->areas[degrees];
        if (gain > 0 || (gain == 0 && degrees <= USUAL_SLOPE)) {
            best = degrees;
            gain = 0;
        }
    }
    return best;
}

// The entry has the least step that was never climbed. The default climb gave 1.
static float recover_climb(float stored, float headroom, float usual) {
    return stored == 1 && headroom > 1 ? usual : 0.97f * wits_minf(stored, headroom);
}

wits_level* wits_read_level_of_surfaces(wits_serializer* stream, const wits_level_options* options) {
    wits_bake_options bake;
    wits_bake_options_init(&bake);
    wits_aabb bounds = {0};
    float climb = 0;
    corner_array corners = {0};
    wits_serialize_bounds(stream, &bounds);
    wits_serialize_finite(stream, &bake.height);
    wits_serialize_finite(stream, &climb);
    read_corner_array(stream, &corners);
    int count = corners.count / 3;
    wits_serializer_require(stream, count > 0 && count <= WITS_MAX_BAKE_TRIANGLES && corners.count % 3 == 0,
                            "a level's triangles are invalid");
    wits_require_within(stream, corners.items, corners.count, bounds);
    slope_areas given = {{0}};
    slope_areas walked = {{0}};
    add_slope_areas(&given, &corners, false);
    int surface_count = 0;
    wits_serialize_count(stream, &surface_count, INT32_MAX);
    for (int i = 0; !stream->status && i < surface_count; i++) {
        measure_surface(stream, &walked);
    }
    bake.climb = recover_climb(climb, bake.height, bake.climb);
    bake.slope = slope_of_degrees(recover_slope(&given, &walked));
    wits_level* level = wits_begin_packed_level(stream, &bake, bounds, options);
    if (level) {
        level->tile_side = wits_baked_tile_side(level, corners.items, count);
        if (wits_serializer_had_memory(stream, level->tile_side > 0)) {
            wits_serializer_note(stream, wits_level_put_triangles(level, 0, corners.items, count, stream->error));
        }
    }
    wits_release(stream->allocator, corners.items);
    return level;
}
