#include "load/level/obj.h"

#include "bake/ear_clipping.h"
#include "bake/obj_parser.h"
#include "base/error.h"
#include "base/maths.h"
#include "base/options.h"
#include "load/level/obj_text.h"

typedef struct obj_reader {
    wits_allocator allocator;
    wits_error* error;
    wits_status status; // Why a callback stopped the parser.
    wits_text_file file;
    char* plain;
    WITS_ARRAY(wits_vec3) vertices;
    WITS_ARRAY(uint32_t) corners; // From 0, face after face.
    WITS_ARRAY(int) face_sizes;
    int triangle_count;
    uint32_t* triangles;
} obj_reader;

static wits_source obj_corner_source(const obj_reader* self, int face, int corner) {
    return wits_text_file_source(&self->file, wits_obj_text_corner(self->plain, face, corner));
}

static bool take_obj_vertex(wits_vec3 point, void* context) {
    obj_reader* self = context;
    return WITS_PUSH(&self->allocator, self->vertices, point);
}

static bool take_obj_corner(int vertex, int place, void* context) {
    obj_reader* self = context;
    if (place == 0 && !WITS_PUSH(&self->allocator, self->face_sizes, 0)) {
        return false;
    }
    int face = self->face_sizes.count - 1;
    self->face_sizes.items[face]++;
    self->triangle_count += place >= 2;
    if (vertex == 0) {
        self->status = wits_fail_at(self->error, WITS_INVALID, obj_corner_source(self, face, place),
                                    "there is no vertex 0; vertices are numbered from 1");
    } else if (vertex < -self->vertices.count) {
        self->status =
            wits_fail_at(self->error, WITS_INVALID, obj_corner_source(self, face, place),
                         "there is no vertex %d; only %d come before this face", vertex, self->vertices.count);
    } else if (self->triangle_count > WITS_MAX_BAKE_TRIANGLES) {
        self->status = wits_fail_at(self->error, WITS_TOO_LARGE, obj_corner_source(self, face, place),
                                    "at most %d triangles can be baked", WITS_MAX_BAKE_TRIANGLES);
    }
    int index = vertex < 0 ? self->vertices.count + vertex : vertex - 1;
    return !self->status && WITS_PUSH(&self->allocator, self->corners, (uint32_t)index);
}

static wits_status parse_obj(obj_reader* self) {
    self->plain = WITS_NEW(&self->allocator, char, self->file.length + 1);
    if (!self->plain) {
        return wits_fail_memory(self->error);
    }
    wits_status status = wits_obj_text_clean(&self->file, self->plain, self->error);
    if (status) {
        return status;
    }
    wits_obj_listener listener = {self, take_obj_vertex, take_obj_corner};
    if (!wits_obj_parse(self->plain, self->file.length, &listener)) {
        return self->status ? self->status : wits_fail_memory(self->error);
    }
    if (!self->triangle_count) {
        return wits_fail_at(self->error, WITS_INVALID, (wits_source){self->file.path, 1, 1},
                            "there are %d vertices and no faces; export the level as a mesh, with lines such as "
                            "'f 1 2 3'",
                            self->vertices.count);
    }
    return WITS_OK;
}

// A face may name a vertex that comes later in the file, so this waits for the end.
static wits_status cut_obj_faces(obj_reader* self) {
    self->triangles = WITS_NEW(&self->allocator, uint32_t, 3 * self->triangle_count);
    if (!self->triangles) {
        return wits_fail_memory(self->error);
    }
    uint32_t* corners = self->corners.items;
    uint32_t* triangles = self->triangles;
    for (int face = 0; face < self->face_sizes.count; face++) {
        int count = self->face_sizes.items[face];
        for (int i = 0; i < count; i++) {
            if (corners[i] >= (uint32_t)self->vertices.count) {
                return wits_fail_at(self->error, WITS_INVALID, obj_corner_source(self, face, i),
                                    "there is no vertex %d; the file has %d", (int)corners[i] + 1,
                                    self->vertices.count);
            }
        }
        wits_clip_ears(self->vertices.items, corners, count, triangles);
        corners += count;
        triangles += 3 * (count - 2);
    }
    return WITS_OK;
}

wits_level* wits_load_obj(const char* path, const wits_load_level_options* options, wits_error* error) {
    wits_level_options taken;
    wits_level_options_init(&taken);
    if (wits_options_take(&taken, sizeof taken, options->level, "wits_level_options", error)) {
        return NULL;
    }
    obj_reader self = {.allocator = wits_allocator_or_default(taken.allocator), .error = error};
    wits_level* level = NULL;
    if (!wits_text_file_read_ascii(&self.file, path, &self.allocator, error) && !parse_obj(&self) &&
        !cut_obj_faces(&self)) {
        wits_triangles triangles = {.vertices = self.vertices.items,
                                    .vertex_count = self.vertices.count,
                                    .indexes = self.triangles,
                                    .index_count = 3 * self.triangle_count};
        level = wits_bake_level(&triangles, options->bake, options->level, error);
        if (!level) {
            wits_error_place(error, (wits_source){.file = path});
        }
    }
    wits_release(&self.allocator, self.file.text);
    wits_release(&self.allocator, self.plain);
    wits_release(&self.allocator, self.vertices.items);
    wits_release(&self.allocator, self.corners.items);
    wits_release(&self.allocator, self.face_sizes.items);
    wits_release(&self.allocator, self.triangles);
    return level;
}
