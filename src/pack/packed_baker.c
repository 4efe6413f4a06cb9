#include "pack/packed_baker.h"

#include "base/error.h"

#include <float.h>
#include <stdio.h>

#define FARTHEST_BAKED 4e9f // The baker refuses a corner past 1e9, and a surface may be a few cells off.

typedef WITS_ARRAY(wits_vec3) point_list;

typedef struct packed_surface {
    float radius;
    wits_buffer coded; // It is smaller so, and each plan is given a copy anyway.
} packed_surface;

typedef struct packed_baker {
    wits_allocator allocator;
    point_list corners;
    WITS_ARRAY(packed_surface) surfaces;
} packed_baker;

static void code_points(wits_coder* coder, wits_vec3* points, int count) {
    for (int i = 0; i < count; i++) {
        wits_code_float(coder, &points[i].x, -FARTHEST_BAKED, FARTHEST_BAKED);
        wits_code_float(coder, &points[i].y, -FARTHEST_BAKED, FARTHEST_BAKED);
        wits_code_float(coder, &points[i].z, -FARTHEST_BAKED, FARTHEST_BAKED);
    }
}

static void code_surface(wits_coder* coder, wits_surface* surface) {
    wits_code_float(coder, &surface->error, 0, FARTHEST_BAKED);
    WITS_CODE_ARRAY(coder, surface->vertices, INT32_MAX);
    code_points(coder, surface->vertices.items, surface->vertices.count);
    WITS_CODE_ARRAY(coder, surface->corners, INT32_MAX);
    for (int i = 0; i < surface->corners.count; i++) {
        wits_code_int(coder, &surface->corners.items[i], 0, surface->vertices.count - 1);
    }
    WITS_CODE_ARRAY(coder, surface->detail, INT32_MAX);
    code_points(coder, surface->detail.items, surface->detail.count);
    WITS_CODE_ARRAY(coder, surface->facets, INT32_MAX);
    int64_t corners_left = surface->corners.count;
    int64_t detail_left = surface->detail.count;
    for (int i = 0; i < surface->facets.count; i++) {
        wits_facet* facet = &surface->facets.items[i];
        wits_code_int(coder, &facet->corner_count, 3, surface->corners.count);
        wits_code_int(coder, &facet->triangle_count, 0, surface->detail.count);
        corners_left -= facet->corner_count;
        detail_left -= 3 * (int64_t)facet->triangle_count;
    }
    wits_coder_require(coder, corners_left == 0 && detail_left == 0, "a surface's facets do not fit its lists");
}

static void code_baker(wits_coder* coder, wits_baker* baker, point_list* corners) {
    code_points(coder, &baker->low, 1);
    code_points(coder, &baker->high, 1);
    wits_code_float(coder, &baker->headroom, 1e-7f, FARTHEST_BAKED);
    wits_code_float(coder, &baker->climb, 0, FARTHEST_BAKED);
    WITS_CODE_ARRAY(coder, *corners, INT32_MAX);
    code_points(coder, corners->items, corners->count);
    wits_coder_require(coder,
                       baker->low.x <= baker->high.x && baker->low.y <= baker->high.y &&
                           baker->low.z <= baker->high.z && corners->count > 0 && corners->count % 3 == 0,
                       "a level's triangles cannot be");
}

static void write_surface(wits_coder* coder, const wits_level* level, float radius) {
    const wits_baker* baker = &level->baker;
    wits_surface surface = {0};
    wits_buffer coded = {.allocator = level->allocator};
    wits_coder own = wits_coder_onto(&coded, coder->error);
    if (wits_coder_note(&own, baker->bake(baker->context, radius, &level->allocator, &surface, coder->error))) {
        code_surface(&own, &surface);
    }
    wits_coder_note(coder, own.status);
    wits_code_float(coder, &radius, 0, FLT_MAX);
    wits_code_blob(coder, &(const void*){coded.bytes.items}, &(size_t){(size_t)coded.bytes.count});
    wits_surface_release(&surface, &level->allocator);
    wits_release(&level->allocator, coded.bytes.items);
}

void wits_write_packed_baker(wits_coder* coder, const wits_level* level) {
    wits_baker baker = level->baker;
    code_baker(coder, &baker, &(point_list){.items = (wits_vec3*)baker.corners, .count = baker.corner_count});
    wits_code_count(coder, &(int){level->plans.count}, INT32_MAX);
    for (int i = 0; !coder->status && i < level->plans.count; i++) {
        write_surface(coder, level, level->plans.items[i]->radius);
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

static wits_status hand_out_surface(void* context, float radius, const wits_allocator* allocator, wits_surface* surface,
                                    wits_error* error) {
    const packed_baker* self = context;
    for (int i = 0; i < self->surfaces.count; i++) {
        if (self->surfaces.items[i].radius == radius) {
            const wits_buffer* coded = &self->surfaces.items[i].coded;
            wits_coder coder =
                wits_coder_from(coded->bytes.items, (size_t)coded->bytes.count, "pack", allocator, error);
            code_surface(&coder, surface);
            return wits_coder_close(&coder);
        }
    }
    return refuse_radius(self, radius, error);
}

static void destroy_packed_baker(void* context) {
    packed_baker* self = context;
    for (int i = 0; i < self->surfaces.count; i++) {
        wits_release(&self->allocator, self->surfaces.items[i].coded.bytes.items);
    }
    wits_release(&self->allocator, self->surfaces.items);
    wits_release(&self->allocator, self->corners.items);
    wits_release(&self->allocator, self);
}

static void keep_surface(wits_coder* coder, packed_surface* surface) {
    const void* bytes = NULL;
    size_t size = 0;
    wits_code_float(coder, &surface->radius, 0, FLT_MAX);
    wits_code_blob(coder, &bytes, &size);
    surface->coded.allocator = *coder->allocator;
    wits_coder copier = wits_coder_onto(&surface->coded, coder->error);
    wits_code_bytes(&copier, (void*)bytes, size);
    wits_coder_note(coder, copier.status);
}

wits_level* wits_read_baked_level(wits_coder* coder, const wits_level_options* options) {
    packed_baker* self = WITS_NEW(coder->allocator, packed_baker, 1);
    if (!self) {
        wits_coder_had_memory(coder, false);
        return NULL;
    }
    self->allocator = *coder->allocator;
    wits_baker baker = {.context = self, .bake = hand_out_surface, .destroy = destroy_packed_baker};
    code_baker(coder, &baker, &self->corners);
    baker.corners = self->corners.items;
    baker.corner_count = self->corners.count;
    WITS_CODE_ARRAY(coder, self->surfaces, INT32_MAX);
    for (int i = 0; i < self->surfaces.count; i++) {
        keep_surface(coder, &self->surfaces.items[i]);
    }
    if (coder->status) {
        destroy_packed_baker(self);
        return NULL;
    }
    wits_error cause = {0};
    wits_level* level = wits_level_from_baker(&baker, options, &cause);
    if (!level) {
        wits_coder_fail(coder, cause.status, "%s", cause.message);
    }
    return level;
}
