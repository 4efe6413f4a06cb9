#include "engine/renderer.h"

#include "engine/gl.h"
#include "engine/shaders.h"
#include "engine/turn.h"

#include <cglm/cglm.h>

enum {
    SHADOW_SIZE = 2048
};

typedef struct instance {
    float rows[12];
    float limbs[4];
    uint8_t tint[4]; // Its last is the glow.
} instance;

typedef struct mesh {
    GLuint layout, buffers[2]; // Of vertices, and of instances.
    GLsizei vertex_count;
    bool casts_shadow;
    instance* instances;
} mesh;

struct renderer {
    GLuint mesh_programs[2], shadow_programs[2]; // The second of each is for the scenery of a cutaway.
    GLuint ghost_program, sky_program;
    GLuint shadow_map, shadow_target, no_layout;
    mesh* meshes;
    cutaway cut;
    bool is_cut;
};

// The twin of cut() in the shaders.
bool cutaway_removes(const cutaway* cut, wits_vec3 eye, wits_vec3 position) {
    wits_vec3 way = minus(cut->focus, eye);
    float share = dot(minus(position, eye), way) / dot(way, way);
    bool is_between = share < 1 && length_of(minus(position, plus(eye, times(way, share)))) < cut->radius * (2 - share);
    return position.y > cut->ceiling || (is_between && position.y > cut->focus.y);
}

daylight daylight_over(wits_vec3 centre, float radius) {
    return (daylight){xyz(-0.5f, 0.75f, 0.45f), 0xfff0d2ffU, 0x4f9be8ffU, 0xdcecf2ffU, centre, radius, 6 * radius};
}

static GLuint mesh_program_of(const char* prelude, const char* fragment) {
    char* source = text_of("%s%s", prelude, fragment);
    GLuint program = gl_program(mesh_vertex, source);
    free(source);
    return program;
}

renderer* renderer_create(void) {
    renderer* self = NEW(renderer, 1);
    bool has_programs = true;
    for (int i = 0; i < 2; i++) {
        self->mesh_programs[i] = mesh_program_of(i ? cutaway_prelude : whole_prelude, mesh_fragment);
        self->shadow_programs[i] = mesh_program_of(i ? cutaway_prelude : whole_prelude, shadow_fragment);
        has_programs = has_programs && self->mesh_programs[i] && self->shadow_programs[i];
    }
    self->ghost_program = gl_program(mesh_vertex, ghost_fragment);
    self->sky_program = gl_program(sky_vertex, sky_fragment);
    glGenVertexArrays(1, &self->no_layout);
    self->shadow_map = gl_texture();
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, SHADOW_SIZE, SHADOW_SIZE, 0, GL_DEPTH_COMPONENT,
                 GL_UNSIGNED_SHORT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glGenFramebuffers(1, &self->shadow_target);
    glBindFramebuffer(GL_FRAMEBUFFER, self->shadow_target);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, self->shadow_map, 0);
    glDrawBuffers(1, (GLenum[]){GL_NONE});
    glReadBuffer(GL_NONE);
    if (!has_programs || !self->ghost_program || !self->sky_program) {
        renderer_destroy(self);
        return NULL;
    }
    return self;
}

// What it has in OpenGL, beyond the meshes, goes with the window.
void renderer_destroy(renderer* self) {
    if (self) {
        renderer_drop_meshes(self, 0);
        arrfree(self->meshes);
        free(self);
    }
}

int renderer_mesh_count(const renderer* self) {
    return LENGTH_OF(self->meshes);
}

int renderer_add_mesh(renderer* self, shape* made, bool casts_shadow) {
    mesh added = {.vertex_count = LENGTH_OF(made->vertices), .casts_shadow = casts_shadow};
    glGenVertexArrays(1, &added.layout);
    glBindVertexArray(added.layout);
    glGenBuffers(2, added.buffers);
    glBindBuffer(GL_ARRAY_BUFFER, added.buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, added.vertex_count * (GLsizeiptr)sizeof(vertex), made->vertices, GL_STATIC_DRAW);
    gl_attribute(0, GL_FLOAT, sizeof(vertex), offsetof(vertex, position), 0);
    gl_attribute(1, GL_UNSIGNED_BYTE, sizeof(vertex), offsetof(vertex, colour), 0);
    glBindBuffer(GL_ARRAY_BUFFER, added.buffers[1]);
    for (GLuint row = 0; row < 3; row++) {
        gl_attribute(2 + row, GL_FLOAT, sizeof(instance), row * sizeof(float[4]), 1);
    }
    gl_attribute(5, GL_UNSIGNED_BYTE, sizeof(instance), offsetof(instance, tint), 1);
    gl_attribute(6, GL_FLOAT, sizeof(instance), offsetof(instance, limbs), 1);
    arrput(self->meshes, added);
    arrfree(made->vertices);
    *made = (shape){0};
    return renderer_mesh_count(self) - 1;
}

void renderer_drop_meshes(renderer* self, int first) {
    for (int i = first; i < renderer_mesh_count(self); i++) {
        glDeleteVertexArrays(1, &self->meshes[i].layout);
        glDeleteBuffers(2, self->meshes[i].buffers);
        arrfree(self->meshes[i].instances);
    }
    CUT_TO(self->meshes, first);
}

void renderer_draw(renderer* self, int mesh_number, placement where) {
    float scale = where.scale == 0 ? 1 : where.scale;
    instance added = {.limbs = {where.limbs[0], where.limbs[1], where.limbs[2], where.limbs[3]},
                      {(uint8_t)(where.tint >> 24), (uint8_t)(where.tint >> 16), (uint8_t)(where.tint >> 8),
                       (uint8_t)(255 * clamped(where.glow, 0, 1))}};
    turn_rows(added.rows, xyz(scale, scale, scale), where.yaw, where.pitch, where.roll, where.position);
    arrput(self->meshes[mesh_number].instances, added);
}

static void set_point(GLuint program, const char* name, wits_vec3 value) {
    glUniform3f(glGetUniformLocation(program, name), value.x, value.y, value.z);
}

static void set_light(GLuint program, const char* name, colour value) {
    wits_vec3 share =
        times(xyz((float)(value >> 24), (float)(value >> 16 & 255), (float)(value >> 8 & 255)), 1.0f / 255);
    set_point(program, name, xyz(share.x * share.x, share.y * share.y, share.z * share.z));
}

static void use_program(GLuint program, mat4 matrix, const camera* view, const daylight* light, float seconds) {
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "view"), 1, GL_FALSE, matrix[0]);
    glUniform1f(glGetUniformLocation(program, "clock"), seconds);
    glUniform1f(glGetUniformLocation(program, "haze"), light->haze);
    glUniform1f(glGetUniformLocation(program, "texel"), 2 * light->radius / SHADOW_SIZE);
    set_point(program, "eye", view->eye);
    set_point(program, "sun", times(light->sun, 1 / length_of(light->sun)));
    set_light(program, "sunlight", light->sunlight);
    set_light(program, "zenith", light->zenith);
    set_light(program, "horizon", light->horizon);
}

static void use_cutaway(GLuint program, cutaway cut) {
    glUniform1f(glGetUniformLocation(program, "ceiling"), cut.ceiling);
    glUniform1f(glGetUniformLocation(program, "radius"), cut.radius);
    set_point(program, "focus", cut.focus);
}

// Draws the scenery of a cutaway, or else all the other meshes.
static void draw_meshes(const renderer* self, bool is_scenery, bool is_for_shadows) {
    for (int i = 0; i < renderer_mesh_count(self); i++) {
        const mesh* each = &self->meshes[i];
        if (LENGTH_OF(each->instances) > 0 && (each->casts_shadow || !is_for_shadows) &&
            is_scenery == (self->is_cut && i >= self->cut.first_mesh)) {
            glBindVertexArray(each->layout);
            glDrawArraysInstanced(GL_TRIANGLES, 0, each->vertex_count, LENGTH_OF(each->instances));
        }
    }
}

static void draw_shadows(const renderer* self, const camera* view, const daylight* light, float seconds,
                         mat4 sun_view) {
    float radius = light->radius;
    mat4 turn;
    glm_look((vec3){light->centre.x, light->centre.y, light->centre.z},
             (vec3){-light->sun.x, -light->sun.y, -light->sun.z}, (vec3){0, 1, 0.01f}, turn);
    glm_ortho(-radius, radius, -radius, radius, -2 * radius, 2 * radius, sun_view);
    glm_mat4_mul(sun_view, turn, sun_view);
    glBindFramebuffer(GL_FRAMEBUFFER, self->shadow_target);
    glViewport(0, 0, SHADOW_SIZE, SHADOW_SIZE);
    glClear(GL_DEPTH_BUFFER_BIT);
    for (int is_scenery = self->is_cut; is_scenery >= 0; is_scenery--) {
        GLuint program = self->shadow_programs[is_scenery];
        use_program(program, sun_view, view, light, seconds);
        use_cutaway(program, (cutaway){.ceiling = self->cut.ceiling, view->target});
        draw_meshes(self, is_scenery, true);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

// Only the scenery has been drawn so far, so a figure does not show through itself.
static void draw_ghosts(const renderer* self, mat4 matrix, const camera* view, const daylight* light, float seconds) {
    // Shrinking the world about the eye brings things nearer, and leaves them where they are on the screen.
    wits_vec3 eye = view->eye;
    mat4 nearer;
    glm_translate_to(matrix, (vec3){eye.x, eye.y, eye.z}, nearer);
    glm_scale_uni(nearer, 1 - self->cut.slack / length_of(minus(view->target, eye)));
    glm_translate(nearer, (vec3){-eye.x, -eye.y, -eye.z});
    use_program(self->ghost_program, nearer, view, light, seconds);
    glDepthFunc(GL_GREATER);
    glDepthMask(GL_FALSE);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    draw_meshes(self, false, false);
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
    glDepthFunc(GL_LEQUAL);
}

static void draw_picture(const renderer* self, const camera* view, const daylight* light, float seconds, int width,
                         int height) {
    mat4 sun_view;
    mat4 matrix;
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glEnable(GL_CULL_FACE);
    glDisable(GL_BLEND);
    draw_shadows(self, view, light, seconds, sun_view);
    glViewport(0, 0, width, height);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    camera_matrix(view, matrix);
    glBindTexture(GL_TEXTURE_2D, self->shadow_map);
    for (int is_scenery = self->is_cut; is_scenery >= 0; is_scenery--) {
        GLuint program = self->mesh_programs[is_scenery];
        use_program(program, matrix, view, light, seconds);
        use_cutaway(program, self->cut);
        glUniformMatrix4fv(glGetUniformLocation(program, "sun_view"), 1, GL_FALSE, sun_view[0]);
        draw_meshes(self, is_scenery, false);
        if (is_scenery) {
            draw_ghosts(self, matrix, view, light, seconds);
        }
    }
    glm_mat4_inv(matrix, matrix);
    use_program(self->sky_program, matrix, view, light, seconds);
    glBindVertexArray(self->no_layout);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void renderer_cut_away(renderer* self, cutaway cut) {
    self->cut = cut;
    self->is_cut = true;
}

void renderer_finish(renderer* self, const camera* view, const daylight* light, float seconds, int width, int height) {
    bool is_seen = width > 0 && height > 0;
    for (int i = 0; is_seen && i < renderer_mesh_count(self); i++) {
        const instance* instances = self->meshes[i].instances;
        glBindBuffer(GL_ARRAY_BUFFER, self->meshes[i].buffers[1]);
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(arrlenu(instances) * sizeof(instance)), instances, GL_STREAM_DRAW);
    }
    if (is_seen) {
        draw_picture(self, view, light, seconds, width, height);
    }
    for (int i = 0; i < renderer_mesh_count(self); i++) {
        CUT_TO(self->meshes[i].instances, 0);
    }
    self->is_cut = false;
}
