// Reads the vertices and faces of an .obj file in one pass, and triangulates the faces.
#include "load/level/obj.h"

#include "bake/ear_clipping.h"
#include "base/error.h"
#include "load/level/obj_text.h"
#include "load/text/text_file.h"

#include <math.h>
#include <utf8proc.h>

#define MAX_FACE_CORNERS 4096
#define MAX_OBJ_VERTICES 12000000 // Three for each triangle that can be baked.

// A face may name a vertex that comes later in the file.
typedef struct forward_reference {
    wits_obj_word word;
    int vertex; // From 1.
} forward_reference;

typedef struct obj_face {
    int corner_count;
    wits_node_role role;
} obj_face;

typedef struct obj_reader {
    wits_model* model;
    wits_allocator allocator;
    wits_error* error;
    wits_text_file file;
    char* cleaned; // A copy of the file's text, which is kept for the lines and columns of errors.
    WITS_ARRAY(wits_vec3) vertices;
    WITS_ARRAY(uint32_t) corners; // From 0, face after face.
    WITS_ARRAY(obj_face) faces;
    WITS_ARRAY(forward_reference) forward; // Only those that name a later vertex than any before.
    int triangle_count;
    wits_node_role object, group; // A group is a child of its object.
    bool has_left_out_a_face;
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
    return WITS_PUSH(&self->allocator, self->faces, (obj_face){count, self->group}) ? WITS_OK
                                                                                    : wits_fail_memory(self->error);
}

// The name runs from `first` to `last`. One that is not UTF-8 has a '?' for each byte that is not ASCII.
static wits_status name_node(obj_reader* self, wits_obj_word first, wits_obj_word last, wits_node_role* role) {
    const char* name = self->file.text + (first.text - self->cleaned);
    utf8proc_ssize_t length = last.text + last.length - first.text;
    bool is_unicode = utf8proc_decompose((const utf8proc_uint8_t*)name, length, NULL, 0, 0) >= 0;
    return wits_model_name_node(self->model, is_unicode ? name : first.text, (size_t)length, role);
}

// Each word after `g` is a group's name, but some exporters write one name with spaces, so it answers to both.
static wits_status read_name(obj_reader* self, wits_obj_word keyword) {
    bool is_group = keyword.text[0] == 'g';
    self->group = is_group ? self->object : (wits_node_role){0};
    wits_obj_word first = wits_obj_word_after(keyword), last = first;
    wits_status status = WITS_OK;
    for (wits_obj_word word = first; !status && word.length; word = wits_obj_word_after(word)) {
        status = is_group ? name_node(self, word, word, &self->group) : WITS_OK;
        last = word;
    }
    status = status ? status : name_node(self, first, last, &self->group);
    self->object = is_group ? self->object : self->group;
    return status;
}

static wits_status read_statement(obj_reader* self, wits_obj_word keyword) {
    if (keyword.length == 1 && keyword.text[0] == 'v') {
        return read_vertex(self, keyword);
    }
    if (keyword.length == 1 && keyword.text[0] == 'f') {
        self->has_left_out_a_face |= self->group.is_left_out;
        return wits_is_node_wanted(self->group) ? read_face(self, keyword) : WITS_OK;
    }
    if (keyword.length == 1 && (keyword.text[0] == 'o' || keyword.text[0] == 'g')) {
        return read_name(self, keyword);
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
    return self->triangle_count || self->has_left_out_a_face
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

static wits_status add_face(obj_reader* self, obj_face face, uint32_t* corners, uint32_t* triangles) {
    wits_clip_ears(self->vertices.items, corners, face.corner_count, triangles);
    wits_status status = WITS_OK;
    for (int i = 0; !status && i < face.corner_count - 2; i++, triangles += 3) {
        const wits_vec3* points = self->vertices.items;
        wits_vec3 a = points[triangles[0]], b = points[triangles[1]], c = points[triangles[2]];
        status =
            wits_model_add_triangle(self->model, (double[]){a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z}, face.role);
    }
    return status;
}

static wits_status add_faces(obj_reader* self) {
    uint32_t* triangles = WITS_NEW(&self->allocator, uint32_t, 3 * MAX_FACE_CORNERS);
    wits_status status = triangles ? WITS_OK : wits_fail_memory(self->error);
    for (int face = 0, first = 0; !status && face < self->faces.count;
         first += self->faces.items[face++].corner_count) {
        status = add_face(self, self->faces.items[face], self->corners.items + first, triangles);
    }
    wits_release(&self->allocator, triangles);
    return status;
}

wits_status wits_read_obj(wits_model* model, const char* path) {
    obj_reader self = {.model = model, .allocator = model->allocator, .error = model->error};
    wits_status status =
        wits_text_file_read_ascii(&self.file, model->options->files, path, &self.allocator, self.error);
    status = status ? status : parse_obj(&self);
    wits_release(&self.allocator, self.file.text);
    wits_release(&self.allocator, self.cleaned);
    status = status ? status : add_faces(&self);
    wits_release(&self.allocator, self.forward.items);
    wits_release(&self.allocator, self.vertices.items);
    wits_release(&self.allocator, self.corners.items);
    wits_release(&self.allocator, self.faces.items);
    return status;
}
