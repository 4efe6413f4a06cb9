// Serializes a baked level's triangles and its surface for each radius, and reads them back without Recast.
#include "pack/packed_baker.h"

#include "base/error.h"

#include <float.h>
#include <stdio.h>

#define FARTHEST_BAKED 4e9f // The baker refuses a corner past 1e9, and a surface may be a few cells off.

typedef WITS_ARRAY(wits_vec3) point_list;

typedef struct packed_surface {
    float radius;
    wits_buffer serialized; // It stays serialized, since that is smaller and each plan is given a copy anyway.
} packed_surface;

typedef struct packed_baker {
    wits_allocator allocator;
    point_list corners;
    WITS_ARRAY(packed_surface) surfaces;
} packed_baker;

static void serialize_points(wits_serializer* stream, wits_vec3* points, int count) {
    for (int i = 0; i < count; i++) {
        wits_serialize_float(stream, &points[i].x, -FARTHEST_BAKED, FARTHEST_BAKED);
        wits_serialize_float(stream, &points[i].y, -FARTHEST_BAKED, FARTHEST_BAKED);
        wits_serialize_float(stream, &points[i].z, -FARTHEST_BAKED, FARTHEST_BAKED);
    }
}

static void serialize_surface(wits_serializer* stream, wits_surface* surface) {
    wits_serialize_float(stream, &surface->error, 0, FARTHEST_BAKED);
    WITS_SERIALIZE_ARRAY(stream, surface->vertices, INT32_MAX);
    serialize_points(stream, surface->vertices.items, surface->vertices.count);
    WITS_SERIALIZE_ARRAY(stream, surface->corners, INT32_MAX);
    for (int i = 0; i < surface->corners.count; i++) {
        wits_serialize_int(stream, &surface->corners.items[i], 0, surface->vertices.count - 1);
    }
    WITS_SERIALIZE_ARRAY(stream, surface->detail, INT32_MAX);
    serialize_points(stream, surface->detail.items, surface->detail.count);
    WITS_SERIALIZE_ARRAY(stream, surface->polys, INT32_MAX);
    int64_t corners_left = surface->corners.count;
    int64_t detail_left = surface->detail.count;
    for (int i = 0; i < surface->polys.count; i++) {
        wits_surface_poly* poly = &surface->polys.items[i];
        wits_serialize_int(stream, &poly->corner_count, 3, surface->corners.count);
        wits_serialize_int(stream, &poly->triangle_count, 0, surface->detail.count);
        corners_left -= poly->corner_count;
        detail_left -= 3 * (int64_t)poly->triangle_count;
    }
    wits_serializer_require(stream, corners_left == 0 && detail_left == 0, "a surface's polygons do not fit its lists");
}

static void serialize_baker(wits_serializer* stream, wits_baker* baker, point_list* corners) {
    serialize_points(stream, &baker->low, 1);
    serialize_points(stream, &baker->high, 1);
    wits_serialize_float(stream, &baker->headroom, 1e-7f, FARTHEST_BAKED);
    wits_serialize_float(stream, &baker->climb, 0, FARTHEST_BAKED);
    WITS_SERIALIZE_ARRAY(stream, *corners, INT32_MAX);
    serialize_points(stream, corners->items, corners->count);
    wits_serializer_require(stream,
                            baker->low.x <= baker->high.x && baker->low.y <= baker->high.y &&
                                baker->low.z <= baker->high.z && corners->count > 0 && corners->count % 3 == 0,
                            "a level's triangles are invalid");
}

static void write_surface(wits_serializer* stream, const wits_level* level, float radius) {
    const wits_baker* baker = &level->baker;
    wits_surface surface = {0};
    wits_buffer serialized = {.allocator = level->allocator};
    wits_serializer own = wits_serializer_onto(&serialized, stream->error);
    if (wits_serializer_note(&own, baker->bake(baker->context, radius, &level->allocator, &surface, stream->error))) {
        serialize_surface(&own, &surface);
    }
    wits_serializer_note(stream, own.status);
    wits_serialize_float(stream, &radius, 0, FLT_MAX);
    wits_serialize_blob(stream, &(const void*){serialized.bytes.items}, &(size_t){(size_t)serialized.bytes.count});
    wits_surface_release(&surface, &level->allocator);
    wits_release(&level->allocator, serialized.bytes.items);
}

void wits_write_packed_baker(wits_serializer* stream, const wits_level* level) {
    wits_baker baker = level->baker;
    serialize_baker(stream, &baker, &(point_list){.items = (wits_vec3*)baker.corners, .count = baker.corner_count});
    wits_serialize_count(stream, &(int){level->eroded_outlines.count}, INT32_MAX);
    for (int i = 0; !stream->status && i < level->eroded_outlines.count; i++) {
        write_surface(stream, level, level->eroded_outlines.items[i]->radius);
    }
}

static wits_status refuse_radius(const packed_baker* self, float radius, wits_error* error) {
    char list[256] = "";
    size_t used = 0;
    for (int i = 0; i < self->surfaces.count && used < sizeof list; i++) {
        used += (size_t)snprintf(list + used, sizeof list - used, "%s%g", i ? ", " : "",
                                 (double)self->surfaces.items[i].radius);
    }
    return wits_fail(error, WITS_INVALID,
                     "this level was not packed for a radius of %g, only for %s; pack it again with --radius %g",
                     (double)radius, list, (double)radius);
}

static wits_status read_packed_surface(void* context, float radius, const wits_allocator* allocator,
                                       wits_surface* surface, wits_error* error) {
    const packed_baker* self = context;
    for (int i = 0; i < self->surfaces.count; i++) {
        if (self->surfaces.items[i].radius == radius) {
            const wits_buffer* serialized = &self->surfaces.items[i].serialized;
            wits_serializer stream = wits_serializer_from(serialized->bytes.items, (size_t)serialized->bytes.count,
                                                          "pack", allocator, error);
            serialize_surface(&stream, surface);
            return wits_serializer_close(&stream);
        }
    }
    return refuse_radius(self, radius, error);
}

static void destroy_packed_baker(void* context) {
    packed_baker* self = context;
    for (int i = 0; i < self->surfaces.count; i++) {
        wits_release(&self->allocator, self->surfaces.items[i].serialized.bytes.items);
    }
    wits_release(&self->allocator, self->surfaces.items);
    wits_release(&self->allocator, self->corners.items);
    wits_release(&self->allocator, self);
}

static void keep_surface(wits_serializer* stream, packed_surface* surface) {
    const void* bytes = NULL;
    size_t size = 0;
    wits_serialize_float(stream, &surface->radius, 0, FLT_MAX);
    wits_serialize_blob(stream, &bytes, &size);
    surface->serialized.allocator = *stream->allocator;
    wits_serializer copier = wits_serializer_onto(&surface->serialized, stream->error);
    wits_serialize_bytes(&copier, (void*)bytes, size);
    wits_serializer_note(stream, copier.status);
}

wits_level* wits_read_baked_level(wits_serializer* stream, const wits_level_options* options) {
    packed_baker* self = WITS_NEW(stream->allocator, packed_baker, 1);
    if (!self) {
        wits_serializer_had_memory(stream, false);
        return NULL;
    }
    self->allocator = *stream->allocator;
    wits_baker baker = {.context = self, .bake = read_packed_surface, .destroy = destroy_packed_baker};
    serialize_baker(stream, &baker, &self->corners);
    baker.corners = self->corners.items;
    baker.corner_count = self->corners.count;
    WITS_SERIALIZE_ARRAY(stream, self->surfaces, INT32_MAX);
    for (int i = 0; i < self->surfaces.count; i++) {
        keep_surface(stream, &self->surfaces.items[i]);
    }
    if (stream->status) {
        destroy_packed_baker(self);
        return NULL;
    }
    wits_error cause = {0};
    wits_level* level = wits_level_from_baker(&baker, options, &cause);
    if (!level) {
        wits_serializer_fail(stream, cause.status, "%s", cause.message);
    }
    return level;
}
