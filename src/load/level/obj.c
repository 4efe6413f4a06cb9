// Reads the vertices and faces of an .obj file in one pass, triangulates the faces, and bakes a level from them.
#include "load/level/obj.h"

#include "bake/ear_clipping.h"
#include "base/error.h"
#include "base/options.h"
#include "load/level/obj_text.h"
#include "load/text/text_file.h"

#include <math.h>

#define MAX_FACE_CORNERS 4096
#define MAX_OBJ_VERTICES 12000000 // Three for each triangle that can be baked.

// A face may name a vertex that comes later in the file.
typedef struct forward_reference {
    wits_obj_word word;
    int vertex; // From 1.
} forward_reference;

typedef struct obj_reader {
    wits_allocator allocator;
    wits_error* error;
    wits_text_file file;
    char* cleaned; // A copy of the file's text, which is kept for the lines and columns of errors.
    WITS_ARRAY(wits_vec3) vertices;
    WITS_ARRAY(uint32_t) corners; // From 0, face after face.
    WITS_ARRAY(int) face_sizes;
    WITS_ARRAY(forward_reference) forward; // Only those that name a later vertex than any before.
    int triangle_count;
    uint32_t* triangles;
} obj_reader;

static wits_source source_of_word(const obj_reader* self, wits_obj_word word) {
    return wits_text_file_source(&self->file, (size_t)(word.text - self->cleaned));
}

static wits_status fail_at_word(const obj_reader* self, wits_status status, wits_obj_word word, const char* reason) {
    return wits_fail_at(self->error, status, source_of_word(self, word), "'%.*s' %s",
                        word.length < 40 ? (int)word.length : 40, word.text, reason);
}

// A weight or a colour may follow the three coordinates.
static wits_status read_vertex(obj_reader* self, wits_obj_word keyword) {
    if (self->vertices.count == MAX_OBJ_VERTICES) {
        return fail_at_word(self, WITS_TOO_LARGE, keyword, "is past the limit of 12000000 vertices");
    }
    float numbers[4] = {0};
    int count = 0;
    for (wits_obj_word word = wits_obj_word_after(keyword); word.length; word = wits_obj_word_after(word)) {
        if (!wits_obj_number(word, &numbers[count])) {
            return fail_at_word(self, WITS_INVALID, word,
                                memchr(word.text, ',', word.length)
                                    ? "is not a number; write decimals with a point, and separate numbers with spaces"
                                    : "is not a number");
        }
        if (!(fabsf(numbers[count]) <= 1e9f)) {
            return fail_at_word(self, WITS_INVALID, word, "is too large; a vertex must be within 1e9");
        }
        count += count < 3;
    }
    if (count < 3) {
        return fail_at_word(self, WITS_INVALID, keyword, "needs three numbers: x, y and z");
    }
    wits_vec3 vertex = {numbers[0], numbers[1], numbers[2]};
    return WITS_PUSH(&self->allocator, self->vertices, vertex) ? WITS_OK : wits_fail_memory(self->error);
}

static wits_status read_corner(obj_reader* self, wits_obj_word word) {
    int vertex = 0;
    if (!wits_obj_corner(word, &vertex)) {
        return fail_at_word(self, WITS_INVALID, word, "is not the number of a vertex, such as 7 or 7/2/5");
    }
    if (vertex == 0) {
        return wits_fail_at(self->error, WITS_INVALID, source_of_word(self, word),
                            "there is no vertex 0; vertices are numbered from 1");
    }
    if (vertex < -self->vertices.count) {
        return wits_fail_at(self->error, WITS_INVALID, source_of_word(self, word),
                            "there is no vertex %d; only %d come before this face", vertex, self->vertices.count);
    }
    bool is_farthest = vertex > self->vertices.count &&
                       (self->forward.count == 0 || vertex > self->forward.items[self->forward.count - 1].vertex);
    int index = vertex < 0 ? self->vertices.count + vertex : vertex - 1;
    bool has_room = WITS_PUSH(&self->allocator, self->corners, (uint32_t)index) &&
                    (!is_farthest || WITS_PUSH(&self->allocator, self->forward, (forward_reference){word, vertex}));
    return has_room ? WITS_OK : wits_fail_memory(self->error);
}

static wits_status read_face(obj_reader* self, wits_obj_word keyword) {
    int count = 0;
    for (wits_obj_word word = wits_obj_word_after(keyword); word.length; word = wits_obj_word_after(word)) {
        wits_status status = read_corner(self, word);
        if (status) {
            return status;
        }
        if (++count > MAX_FACE_CORNERS) {
            return fail_at_word(self, WITS_TOO_LARGE, keyword, "has over 4096 corners; export it as triangles");
        }
        if (count >= 3 && ++self->triangle_count > WITS_MAX_BAKE_TRIANGLES) {
            return wits_fail_at(self->error, WITS_TOO_LARGE, source_of_word(self, word),
                                "at most %d triangles can be baked", WITS_MAX_BAKE_TRIANGLES);
        }
    }
    if (count < 3) {
        return fail_at_word(self, WITS_INVALID, keyword, "needs three corners or more");
    }
    return WITS_PUSH(&self->allocator, self->face_sizes, count) ? WITS_OK : wits_fail_memory(self->error);
}

static wits_status read_statement(obj_reader* self, wits_obj_word keyword) {
    if (keyword.length == 1 && keyword.text[0] == 'v') {
        return read_vertex(self, keyword);
    }
    if (keyword.length == 1 && keyword.text[0] == 'f') {
        return read_face(self, keyword);
    }
    return wits_obj_is_keyword(keyword)
               ? WITS_OK
               : fail_at_word(self, WITS_INVALID, keyword,
                              "is not a statement of an .obj file, such as 'v 0 1 2' or 'f 1 2 3'");
}

static wits_status check_faces(const obj_reader* self) {
    for (int i = 0; i < self->forward.count; i++) {
        forward_reference reference = self->forward.items[i];
        if (reference.vertex > self->vertices.count) {
            return wits_fail_at(self->error, WITS_INVALID, source_of_word(self, reference.word),
                                "there is no vertex %d; the file has %d", reference.vertex, self->vertices.count);
        }
    }
    return self->triangle_count
               ? WITS_OK
               : wits_fail_at(self->error, WITS_INVALID, (wits_source){self->file.path, 1, 1},
                              "there are %d vertices and no faces; export the level as a mesh, with lines such as "
                              "'f 1 2 3'",
                              self->vertices.count);
}

static wits_status parse_obj(obj_reader* self) {
    self->cleaned = wits_copy_text(&self->allocator, self->file.text, self->file.length);
    if (!self->cleaned) {
        return wits_fail_memory(self->error);
    }
    wits_obj_clean(self->cleaned);
    wits_status status = WITS_OK;
    for (const char* line = self->cleaned; *line && !status; line += *line == '\n') {
        status = read_statement(self, wits_obj_word_after((wits_obj_word){line, 0}));
        line += strcspn(line, "\n");
    }
    return status ? status : check_faces(self);
}

static wits_status triangulate_faces(obj_reader* self) {
    self->triangles = WITS_NEW(&self->allocator, uint32_t, 3 * self->triangle_count);
    if (!self->triangles) {
        return wits_fail_memory(self->error);
    }
    uint32_t* corners = self->corners.items;
    uint32_t* triangles = self->triangles;
    for (int face = 0; face < self->face_sizes.count; face++) {
        int count = self->face_sizes.items[face];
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
    if (!wits_text_file_read_ascii(&self.file, options->files, path, &self.allocator, error) && !parse_obj(&self) &&
        !triangulate_faces(&self)) {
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
    wits_release(&self.allocator, self.cleaned);
    wits_release(&self.allocator, self.forward.items);
    wits_release(&self.allocator, self.vertices.items);
    wits_release(&self.allocator, self.corners.items);
    wits_release(&self.allocator, self.face_sizes.items);
    wits_release(&self.allocator, self.triangles);
    return level;
}
