// Checks the bake options and the game's triangles, and copies them.
#include "bake/triangles/source.h"

#include "bake/triangles/mirrored_floors.h"
#include "bake/triangles/up_axis.h"
#include "base/error.h"
#include "base/maths.h"
#include "base/options.h"

#include <string.h>

// Recast keeps the room above a floor in a byte.
#define MOST_HEIGHT_LAYERS 255
#define FARTHEST_CORNER 1e9f

wits_face_normal wits_normal_of_face(const wits_vec3* c) {
    double u[3] = {(double)c[1].x - c[0].x, (double)c[1].y - c[0].y, (double)c[1].z - c[0].z};
    double v[3] = {(double)c[2].x - c[0].x, (double)c[2].y - c[0].y, (double)c[2].z - c[0].z};
    wits_face_normal n = {u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0], 0};
    n.length = sqrt(n.x * n.x + n.y * n.y + n.z * n.z);
    return n;
}

// A ramp of exactly the steepest slope counts as walkable, however its corners were rounded.
static double least_upness(const wits_bake_options* options) {
    return fmax(cos((double)options->slope) - 1e-5, 1e-6);
}

bool wits_bake_source_is_floor(const wits_bake_source* source, const wits_vec3* corners) {
    wits_face_normal normal = wits_normal_of_face(corners);
    return normal.y >= least_upness(&source->options) * normal.length;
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

static wits_status take_bake_options(wits_bake_source* self, const wits_bake_options* given, wits_error* error) {
    wits_bake_options* options = &self->options;
    wits_bake_options_init(options);
    if (wits_options_take(options, sizeof *options, given, "wits_bake_options", error) ||
        require_bake_length(options->height, "height", error) ||
        require_bake_length(options->cell_height, "cell height", error) ||
        (options->cell_size != WITS_AUTO && require_bake_length(options->cell_size, "cell size", error))) {
        return WITS_INVALID;
    }
    if ((unsigned)options->up > WITS_UP_Z) {
        return wits_fail(error, WITS_INVALID, "%d is not a wits_up_axis", (int)options->up);
    }
    if (!(options->slope >= 0 && options->slope < WITS_PI / 2)) {
        return wits_fail(error, WITS_INVALID,
                         "the slope must be from 0 to under 90 degrees, and it is %g degrees (%g radians)",
                         options->slope * 180.0 / WITS_PI, options->slope);
    }
    if (!(options->climb >= 0 && options->climb < options->height)) {
        return wits_fail(error, WITS_INVALID, "the climb must be from 0 to under the height, which is %g, not %g",
                         options->height, options->climb);
    }
    double height = ceil((double)options->height / options->cell_height - WITS_BAKE_ROUNDING);
    double climb = floor((double)options->climb / options->cell_height + WITS_BAKE_ROUNDING);
    if (height < 3 || height > MOST_HEIGHT_LAYERS) {
        return wits_fail(error, WITS_INVALID,
                         "the height, %g, must be 3 to %d times the cell height, %g; try a cell height of %g",
                         options->height, MOST_HEIGHT_LAYERS, options->cell_height, options->height / 10);
    }
    if (climb < 1 && options->slope > 0) {
        return wits_fail(error, WITS_INVALID,
                         "the climb, %g, is under the cell height, %g, so no slope could be walked; raise the climb, "
                         "lower the cell height, or set the slope to 0",
                         options->climb, options->cell_height);
    }
    self->height_layers = (int)height;
    self->climb_layers = wits_mini((int)climb, self->height_layers - 1);
    return WITS_OK;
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
    if (!self->triangle_count) {
        return wits_fail(error, WITS_INVALID, "none of the %d triangles has any area", count / 3);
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
    double least = least_upness(&self->options);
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

static wits_status check_tallness(const wits_bake_source* self, wits_error* error) {
    double tallness = (double)self->high.y - self->low.y;
    if (tallness / self->options.cell_height <= WITS_MAX_BAKE_LAYERS) {
        return WITS_OK;
    }
    return wits_fail(error, WITS_TOO_LARGE,
                     "the level is %g tall, which is over %d times the cell height, %g; if it is in centimetres, scale "
                     "the height, climb, cell height and radius to match",
                     tallness, WITS_MAX_BAKE_LAYERS, self->options.cell_height);
}

// With z up, any number of walls would be taken for mirrored floors.
static wits_status check_orientation(wits_bake_source* self, wits_error* error) {
    return wits_warn_if_z_is_up(self) && (self->warnings.count > 0 || wits_flip_mirrored_floors(self))
               ? WITS_OK
               : wits_fail_memory(error);
}

wits_bake_source* wits_bake_source_create(const wits_triangles* triangles, const wits_bake_options* options,
                                          const wits_allocator* allocator, wits_error* error) {
    wits_allocator chosen = wits_allocator_or_default(allocator);
    wits_bake_source* self = WITS_NEW(&chosen, wits_bake_source, 1);
    if (!self) {
        wits_fail_memory(error);
        return NULL;
    }
    self->allocator = chosen;
    if (take_bake_options(self, options, error) || check_triangle_lists(triangles, error) ||
        copy_triangles(self, triangles, error) || require_a_floor(self, error) || check_tallness(self, error) ||
        check_orientation(self, error)) {
        wits_bake_source_destroy(self);
        return NULL;
    }
    return self;
}

void wits_bake_source_destroy(wits_bake_source* source) {
    if (source) {
        wits_release(&source->allocator, source->corners);
        wits_release(&source->allocator, source->warnings.items);
        wits_release(&source->allocator, source);
    }
}
