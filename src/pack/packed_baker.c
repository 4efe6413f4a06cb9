// Serializes a baked level's triangles and settings. Each radius is baked after loading.
#include "pack/packed_baker.h"

#include "nav/build/tile_size.h"
#include "nav/level/from_triangles.h"

#include <float.h>

#define FARTHEST_BAKED 4e9f // The baker refuses a corner past 1e9, and a surface may be a few cells off.

typedef WITS_ARRAY(wits_vec3) point_list;

static void serialize_points(wits_serializer* stream, wits_vec3* points, int count) {
    for (int i = 0; i < count; i++) {
        wits_serialize_float(stream, &points[i].x, -FARTHEST_BAKED, FARTHEST_BAKED);
        wits_serialize_float(stream, &points[i].y, -FARTHEST_BAKED, FARTHEST_BAKED);
        wits_serialize_float(stream, &points[i].z, -FARTHEST_BAKED, FARTHEST_BAKED);
    }
}

static void serialize_geometry(wits_serializer* stream, wits_aabb* bounds, wits_bake_options* bake,
                               point_list* corners) {
    serialize_points(stream, &bounds->low, 1);
    serialize_points(stream, &bounds->high, 1);
    wits_serialize_float(stream, &bake->height, 1e-7f, FARTHEST_BAKED);
    wits_serialize_float(stream, &bake->climb, 0, bake->height);
    WITS_SERIALIZE_ARRAY(stream, *corners, INT32_MAX);
    serialize_points(stream, corners->items, corners->count);
    wits_serializer_require(stream,
                            bounds->low.x <= bounds->high.x && bounds->low.y <= bounds->high.y &&
                                bounds->low.z <= bounds->high.z && corners->count > 0 && corners->count % 3 == 0,
                            "a level's triangles are invalid");
}

void wits_write_packed_baker(wits_serializer* stream, const wits_level* level) {
    wits_geometry geometry = level->geometry;
    wits_bake_options bake = level->bake_options;
    serialize_geometry(stream, &geometry.bounds, &bake,
                       &(point_list){.items = geometry.corners.items, .count = geometry.corners.count});
    wits_serialize_count(stream, &(int){0}, INT32_MAX);
}

static void skip_surfaces(wits_serializer* stream) {
    int count = 0;
    wits_serialize_count(stream, &count, INT32_MAX);
    for (int i = 0; !stream->status && i < count; i++) {
        wits_serialize_float(stream, &(float){0}, 0, FLT_MAX);
        wits_serialize_blob(stream, &(const void*){NULL}, &(size_t){0});
    }
}

wits_level* wits_read_baked_level(wits_serializer* stream, const wits_level_options* options) {
    wits_aabb bounds = {0};
    wits_bake_options bake;
    wits_bake_options_init(&bake);
    point_list corners = {0};
    serialize_geometry(stream, &bounds, &bake, &corners);
    skip_surfaces(stream);
    wits_error cause = {0};
    wits_level* level = stream->status ? NULL : wits_level_begin_baked(&bake, bounds, 0, options, &cause);
    if (level) {
        level->tile_side = wits_baked_tile_side(level, corners.items, corners.count / 3);
        if (wits_serializer_had_memory(stream, level->tile_side > 0)) {
            wits_level_put_triangles(level, 0, corners.items, corners.count / 3, &cause);
        }
    }
    if (cause.status) {
        wits_serializer_fail(stream, cause.status, "%s", cause.message);
    }
    wits_release(stream->allocator, corners.items);
    return level;
}
