// Checks the bake options and the game's triangles, and copies them.
#include "bake/triangles/source.h"

#include "bake/triangles/mirrored_floors.h"
#include "bake/triangles/up_axis.h"
#include "base/error.h"
#include "base/maths.h"
#include "base/options.h"

#include <string.h>

#define FARTHEST_CORNER 1e9f

wits_face_normal wits_normal_of_face(const wits_vec3* c) {
    double u[3] = {(double)c[1].x - c[0].x, (double)c[1].y - c[0].y, (double)c[1].z - c[0].z};
    double v[3] = {(double)c[2].x - c[0].x, (double)c[2].y - c[0].y, (double)c[2].z - c[0].z};
    wits_face_normal n = {u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0], 0};
    n.length = sqrt(n.x * n.x + n.y * n.y + n.z * n.z);
    return n;
}

// A ramp of exactly the steepest slope counts as walkable, however its corners were rounded.
float wits_least_upness(float slope) {
    return wits_maxf(wits_rotation(slope).x - 1e-5f, 1e-6f);
}

bool wits_bake_source_is_floor(const wits_bake_source* source, const wits_vec3* corners) {
    wits_face_normal normal = wits_normal_of_face(corners);
    return normal.y >= source->least_upness * normal.length;
}

void wits_bake_options_fill(wits_bake_options* options, size_t size) {
    wits_bake_options defaults = {
        .height = 2, .climb = 0.9f, .slope = WITS_PI / 4, .cell_size = WITS_AUTO, .cell_height = 0.2f};
    wits_options_give(options, size, &defaults, sizeof defaults);
}

static wits_status require_bake_length(float value, const char* name, wits_error* error) {
    return value >= 1e-6f && value <= 1e6f
               ? WITS_OK
               : wits_fail(error, WITS_INVALID, "the %s for baking must be from 1e-6 to 1e6, not %g", name, value);
}

static wits_status check_bake_bounds(wits_vec3 low, wits_vec3 high, wits_error* error) {
    const float numbers[] = {low.x, low.y, low.z, high.x, high.y, high.z};
    bool is_unset = true;
    bool is_box = low.x < high.x && low.y <= high.y && low.z < high.z;
    for (int i = 0; i < WITS_COUNT_OF(numbers); i++) {
        is_unset &= numbers[i] == 0;
        is_box &= fabsf(numbers[i]) <= FARTHEST_CORNER;
    }
    return is_unset || is_box ? WITS_OK
                              : wits_fail(error, WITS_INVALID,
                                          "the bounds run from %g, %g, %g to %g, %g, %g; low must be below high, and "
                                          "each number within %g",
                                          low.x, low.y, low.z, high.x, high.y, high.z, FARTHEST_CORNER);
}

wits_status wits_bake_options_take(wits_bake_options* ours, const wits_bake_options* theirs, wits_error* error) {
    wits_bake_options_init(ours);
    if (wits_options_take(ours, sizeof *ours, theirs, "wits_bake_options", error) ||
        require_bake_length(ours->height, "height", error) ||
        require_bake_length(ours->cell_height, "cell height", error) ||
        (ours->cell_size != WITS_AUTO && require_bake_length(ours->cell_size, "cell size", error))) {
        return WITS_INVALID;
    }
    if ((unsigned)ours->up > WITS_UP_Z) {
        return wits_fail(error, WITS_INVALID, "%d is not a wits_up_axis", (int)ours->up);
    }
    if (!(ours->slope >= 0 && ours->slope < WITS_PI / 2)) {
        return wits_fail(error, WITS_INVALID,
                         "the slope must be from 0 to under 90 degrees, and it is %g degrees (%g radians)",
                         ours->slope * 180.0 / WITS_PI, ours->slope);
    }
    if (!(ours->climb >= 0 && ours->climb < ours->height)) {
        return wits_fail(error, WITS_INVALID, "the climb must be from 0 to under the height, which is %g, not %g",
                         ours->height, ours->climb);
    }
    return check_bake_bounds(ours->low, ours->high, error);
}

static int given_corner_count(const wits_triangles* given) {
    return given->indexes ? given->index_count : given->vertex_count;
}

static wits_status check_triangle_lists(const wits_triangles* given, wits_error* error) {
    if (!given || !given->vertices || given->vertex_count <= 0 || given_corner_count(given) <= 0) {
        return wits_fail(error, WITS_INVALID, "there are no triangles to bake");
    }
    if (!given->indexes && given->index_count) {
        return wits_fail(error, WITS_INVALID, "index_count is %d, but indexes is NULL", given->index_count);
    }
    if (given->vertex_size && given->vertex_size < sizeof(wits_vec3)) {
        return wits_fail(error, WITS_INVALID, "vertex_size counts bytes, so it must be 12 or more, not %d",
                         (int)given->vertex_size);
    }
    if (given->index_size != 0 && given->index_size != 2 && given->index_size != 4) {
        return wits_fail(error, WITS_INVALID, "index_size must be 2 or 4");
    }
    int count = given_corner_count(given);
    if (count % 3) {
        return wits_fail(error, WITS_INVALID, "there are %d %s, which is not three for each triangle", count,
                         given->indexes ? "indexes" : "vertices and no indexes");
    }
    if (count / 3 > WITS_MAX_BAKE_TRIANGLES) {
        return wits_fail(error, WITS_TOO_LARGE, "there are %d triangles, and at most %d can be baked", count / 3,
                         WITS_MAX_BAKE_TRIANGLES);
    }
    return WITS_OK;
}

static wits_status read_corner(const wits_triangles* given, int corner, wits_vec3* point, wits_error* error) {
    uint32_t index = (uint32_t)corner;
    if (given->indexes) {
        index = given->index_size == 2 ? ((const uint16_t*)given->indexes)[corner]
                                       : ((const uint32_t*)given->indexes)[corner];
    }
    if (index >= (uint32_t)given->vertex_count) {
        return wits_fail(error, WITS_INVALID, "triangle %d names vertex %lu, but the vertices are numbered 0 to %d",
                         corner / 3, (unsigned long)index, given->vertex_count - 1);
    }
    size_t size = given->vertex_size ? given->vertex_size : sizeof *point;
    memcpy(point, (const char*)given->vertices + size * index, sizeof *point);
    if (!wits_is_finite(*point) || fmaxf(fmaxf(fabsf(point->x), fabsf(point->y)), fabsf(point->z)) > FARTHEST_CORNER) {
        return wits_fail(error, WITS_INVALID, "vertex %lu is at %g, %g, %g; each must be a finite number within %g",
                         (unsigned long)index, point->x, point->y, point->z, FARTHEST_CORNER);
    }
    return WITS_OK;
}

static wits_status copy_triangles(wits_bake_source* self, const wits_triangles* given, wits_error* error) {
    int count = given_corner_count(given);
    self->corners = WITS_NEW(&self->allocator, wits_vec3, count);
    if (!self->corners) {
        return wits_fail_memory(error);
    }
    for (int i = 0; i < count; i++) {
        wits_vec3* corners = &self->corners[3 * self->triangle_count];
        if (read_corner(given, i, &corners[i % 3], error)) {
            return WITS_INVALID;
        }
        wits_vec3 read = corners[i % 3];
        corners[i % 3] = self->options.up == WITS_UP_Z ? (wits_vec3){read.x, read.z, 0 - read.y} : read;
        self->triangle_count += i % 3 == 2 && wits_normal_of_face(corners).length > 0;
    }
    self->low = self->high = self->corners[0];
    for (int i = 1; i < 3 * self->triangle_count; i++) {
        wits_vec3 p = self->corners[i];
        self->low = (wits_vec3){fminf(self->low.x, p.x), fminf(self->low.y, p.y), fminf(self->low.z, p.z)};
        self->high = (wits_vec3){fmaxf(self->high.x, p.x), fmaxf(self->high.y, p.y), fmaxf(self->high.z, p.z)};
    }
    return WITS_OK;
}

static wits_status require_a_floor(const wits_bake_source* self, wits_error* error) {
    double least = self->least_upness;
    wits_face_normal most = {0};
    double most_down = 0;
    for (int i = 0; i < self->triangle_count && most.y < least; i++) {
        wits_face_normal n = wits_normal_of_face(&self->corners[3 * i]);
        most.y = fmax(most.y, n.y / n.length);
        most.z = fmax(most.z, n.z / n.length);
        most_down = fmax(most_down, -n.y / n.length);
    }
    if (most.y >= least) {
        return WITS_OK;
    }
    if (most_down >= least) {
        return wits_fail(error, WITS_INVALID,
                         "no floor faces up, but some face down; flip the winding, so that a floor's corners run "
                         "anticlockwise from above");
    }
    if (most.y < 0.02) {
        return wits_fail(error, WITS_INVALID, "no triangle faces up, which is along y; %s",
                         most.z > 0.98 ? "some face along z, so say --up z, or export the level again with y up"
                                       : "the level has walls but no floor");
    }
    return wits_fail(error, WITS_INVALID,
                     "every triangle is too steep: the gentlest slopes at %.1f degrees, and the limit is %.1f; raise "
                     "the slope, or check that y is up",
                     acos(most.y) * 180 / WITS_PI, self->options.slope * 180.0 / WITS_PI);
}

static wits_status require_an_area(const wits_bake_source* self, const wits_triangles* given, wits_error* error) {
    return self->triangle_count > 0
               ? WITS_OK
               : wits_fail(error, WITS_INVALID, "none of the %d triangles has any area", given_corner_count(given) / 3);
}

wits_status wits_bake_source_read(wits_bake_source* source, const wits_triangles* triangles, bool is_whole_level,
                                  wits_error* error) {
    source->least_upness = wits_least_upness(source->options.slope);
    if (!is_whole_level && (!triangles || (triangles->vertex_count == 0 && triangles->index_count == 0))) {
        return WITS_OK;
    }
    wits_status status = check_triangle_lists(triangles, error);
    status = status ? status : copy_triangles(source, triangles, error);
    if (!status && is_whole_level) {
        status = require_an_area(source, triangles, error);
        status = status ? status : require_a_floor(source, error);
        status = status || wits_warn_if_z_is_up(source) ? status : wits_fail_memory(error);
    }
    if (status || source->triangle_count == 0) {
        return status;
    }
    // With z up, any number of walls would be taken for mirrored floors.
    return wits_soup_build(&source->soup, &source->allocator, source->corners, source->triangle_count) &&
                   (source->warnings.count > 0 || wits_flip_mirrored_floors(source))
               ? WITS_OK
               : wits_fail_memory(error);
}

void wits_bake_source_release(wits_bake_source* source) {
    wits_soup_release(&source->soup, &source->allocator);
    wits_release(&source->allocator, source->corners);
    wits_release(&source->allocator, source->warnings.items);
}
