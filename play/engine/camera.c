#include "engine/camera.h"

#include "common/vector.h"

#include <cglm/cglm.h>
#include <string.h>

// Of the picture, at a distance of 1.
static float half_height(const camera* self) {
    return tanf(self->view / 2) * fmaxf(1, 16.0f / 9 / (self->screen.x / self->screen.y));
}

float camera_unit_length(const camera* self) {
    return 2 * half_height(self) * length_of(minus(self->target, self->eye)) / self->screen.y;
}

void camera_shift(camera* self, point shift) {
    wits_vec3 ahead = minus(self->target, self->eye);
    float level = hypotf(ahead.x, ahead.z);
    wits_vec3 right = xyz(-ahead.z / level, 0, ahead.x / level);
    wits_vec3 up = times(xyz(-ahead.y * right.z, level, ahead.y * right.x), 1 / length_of(ahead));
    wits_vec3 way = times(minus(times(up, shift.y), times(right, shift.x)), camera_unit_length(self));
    self->eye = plus(self->eye, way);
    self->target = plus(self->target, way);
}

static void find_matrix(const camera* self, mat4 matrix) {
    float aspect = self->screen.x / self->screen.y;
    float reach = length_of(minus(self->target, self->eye));
    mat4 turn;
    glm_lookat((vec3){self->eye.x, self->eye.y, self->eye.z}, (vec3){self->target.x, self->target.y, self->target.z},
               (vec3){0, 1, 0}, turn);
    glm_perspective(2 * atanf(half_height(self)), aspect, reach / 30, reach * 100, matrix);
    glm_mat4_mul(matrix, turn, matrix);
}

// cglm's matrices are aligned, and the caller's need not be.
void camera_matrix(const camera* self, float matrix[4][4]) {
    mat4 aligned;
    find_matrix(self, aligned);
    memcpy(matrix, aligned, sizeof aligned);
}

ray camera_ray(const camera* self, point on_screen) {
    mat4 matrix;
    vec3 far;
    find_matrix(self, matrix);
    glm_unproject((vec3){on_screen.x, self->screen.y - on_screen.y, 0.95f}, matrix,
                  (vec4){0, 0, self->screen.x, self->screen.y}, far);
    wits_vec3 way = minus(xyz(far[0], far[1], far[2]), self->eye);
    return (ray){self->eye, times(way, 1 / length_of(way))};
}

point camera_project(const camera* self, wits_vec3 position) {
    mat4 matrix;
    vec3 place;
    find_matrix(self, matrix);
    glm_project((vec3){position.x, position.y, position.z}, matrix, (vec4){0, 0, self->screen.x, self->screen.y},
                place);
    return (point){place[0], self->screen.y - place[1]};
}
