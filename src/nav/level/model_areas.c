// Turns triangles into area fixtures. A fixture is one loop at one height, so the triangles are cut into bands of
// height, and those of a band are halved until the union of each part has no hole.
#include "nav/level/model_areas.h"

#include "base/error.h"
#include "geom/clip.h"
#include "nav/level/level.h"
#include "nav/level/saved.h"
#include "nav/level/shape.h"

enum {
    PIECE_CORNERS = 6,
    MOST_AREA_PIECES = 4000000,
    MOST_PIECES_IN_A_UNION = 2048, // They may all cross each other.
    SEAM_STEPS = 8,                // Each polygon grows by this, or a path could follow a crack between two.
};

// The part of a triangle that is in one band.
typedef struct area_piece {
    wits_vec3 corners[PIECE_CORNERS];
    int count;
} area_piece;

typedef struct area_maker {
    wits_level* level;
    const wits_area_source* source;
    wits_error* error;
    float low, high; // The heights of all the triangles.
    WITS_ARRAY(area_piece) pieces;
    wits_sorter bands, halves; // Of pieces.
    WITS_ARRAY(wits_shape) shapes;
    WITS_ARRAY(wits_vec3) points;
    wits_outlines outlines;
} area_maker;

static bool is_a_wall(const wits_vec3* c) {
    double twice_flat = wits_side(wits_ground(c[0]), wits_ground(c[1]), wits_ground(c[2]));
    wits_offset u = wits_offset_to(wits_ground(c[0]), wits_ground(c[1]));
    wits_offset v = wits_offset_to(wits_ground(c[0]), wits_ground(c[2]));
    double rise_u = (double)c[1].y - c[0].y, rise_v = (double)c[2].y - c[0].y;
    wits_offset lean = {rise_u * v.z - u.z * rise_v, u.x * rise_v - rise_u * v.x};
    return 10 * fabs(twice_flat) <= wits_offset_length(lean);
}

// A band is half the headroom, so that its fixture reaches no other storey. The bands start a little under the lowest
// corner, so that their borders miss floors at round heights.
static wits_status cut_into_bands(area_maker* self, const wits_vec3* c) {
    const wits_allocator* allocator = &self->level->allocator;
    double band =
        self->source->is_volume ? 2.0 * (self->high - self->low) + 1 : self->level->geometry.settings.height / 2;
    double bottom = self->low - 0.137 * band;
    double first = floor((wits_minf(c[0].y, wits_minf(c[1].y, c[2].y)) - bottom) / band);
    double more = floor((wits_maxf(c[0].y, wits_maxf(c[1].y, c[2].y)) - bottom) / band) - first;
    if (more >= MOST_AREA_PIECES - self->pieces.count) {
        return wits_fail(self->error, WITS_TOO_LARGE, "an area's triangles are too many, or too tall");
    }
    for (int i = 0; i <= (int)more; i++) {
        wits_clip_point corners[PIECE_CORNERS] = {wits_clip_point_at(c[0]), wits_clip_point_at(c[1]),
                                                  wits_clip_point_at(c[2])};
        wits_clip_point spare[PIECE_CORNERS];
        area_piece piece = {.count = wits_clip_to_heights(corners, 3, bottom + (first + i) * band,
                                                          bottom + (first + i + 1) * band, spare, PIECE_CORNERS)};
        for (int j = 0; j < piece.count; j++) {
            piece.corners[j] = (wits_vec3){(float)corners[j].at.x, (float)corners[j].y, (float)corners[j].at.z};
        }
        if (piece.count >= 3 &&
            !(WITS_PUSH(allocator, self->bands.list, (wits_keyed){(uint64_t)(first + i), self->pieces.count}) &&
              WITS_PUSH(allocator, self->pieces, piece))) {
            return wits_fail_memory(self->error);
        }
    }
    return WITS_OK;
}

static wits_offset lattice_offset(wits_lattice_point from, wits_lattice_point to) {
    return (wits_offset){(double)to.x - from.x, (double)to.z - from.z};
}

// About how wide a loop is, in steps. It is negative for a hole.
static double width_of_loop(const wits_lattice_point* points, int count) {
    double twice_area = 0, perimeter = 0;
    for (int i = 0; i < count; i++) {
        wits_offset edge = lattice_offset(points[i], points[(i + 1) % count]);
        twice_area += wits_offset_cross(lattice_offset(points[0], points[i]), edge);
        perimeter += wits_offset_length(edge);
    }
    return twice_area / perimeter;
}

// Along the mitre, which is cut short at a sharp corner.
static wits_vec3 grown_corner(const wits_lattice_point* points, int count, int corner, double step) {
    wits_lattice_point at = points[corner];
    wits_offset in = lattice_offset(points[(corner + count - 1) % count], at);
    wits_offset out = lattice_offset(at, points[(corner + 1) % count]);
    double a = 1 / wits_offset_length(in), b = 1 / wits_offset_length(out);
    double reach = SEAM_STEPS / fmax(1 + a * b * wits_offset_dot(in, out), 0.25);
    return (wits_vec3){(float)(step * (at.x + reach * (a * in.z + b * out.z))), 0,
                       (float)(step * (at.z - reach * (a * in.x + b * out.x)))};
}

static wits_status add_model_polygon(wits_level* level, wits_shape shape, int area, float cost, wits_error* error) {
    wits_fixture_id added = wits_level_add_area(level, shape, area, cost, error);
    level->fixtures.model_area_count += added.generation != 0;
    return added.generation ? wits_level_mark_authored(level, added, NULL, error) : error->status;
}

// A fixture reaches down by most of the headroom, so that of a band stands just under the band's top.
static wits_status add_loop(area_maker* self, const wits_lattice_point* points, int count, float top) {
    if (!WITS_RESERVE(&self->level->allocator, self->points, count)) {
        return wits_fail_memory(self->error);
    }
    for (int i = 0; i < count; i++) {
        self->points.items[i] = grown_corner(points, count, i, self->level->step);
    }
    const wits_area_source* source = self->source;
    wits_shape shape = wits_polygon_shape(self->points.items, count);
    shape.position.y = source->is_volume ? self->low : top - self->level->geometry.settings.height / 20;
    shape.height = source->is_volume ? self->high - self->low : 0;
    return add_model_polygon(self->level, shape, source->area, source->cost, self->error);
}

static bool unite_pieces(area_maker* self, const wits_keyed* pieces, int count) {
    if (!WITS_RESERVE(&self->level->allocator, self->shapes, count)) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        const area_piece* piece = &self->pieces.items[pieces[i].value];
        self->shapes.items[i] = wits_polygon_shape(piece->corners, piece->count);
    }
    self->outlines.points.count = self->outlines.ends.count = 0;
    return wits_outline_shapes(&self->level->tile_builder.classifier, self->shapes.items, count, self->level->step,
                               true, &self->outlines);
}

// A hole that is only a crack is filled.
static bool has_real_hole(const wits_outlines* outlines) {
    bool has_hole = false;
    for (int loop = 0, begin = 0; loop < outlines->ends.count; begin = outlines->ends.items[loop++]) {
        has_hole |= width_of_loop(outlines->points.items + begin, outlines->ends.items[loop] - begin) < -SEAM_STEPS;
    }
    return has_hole;
}

// Puts them in order along x, or along z.
static bool sort_pieces(area_maker* self, wits_keyed* pieces, int count, bool is_along_x) {
    if (!WITS_RESERVE(&self->level->allocator, self->halves.list, count)) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        const wits_vec3* c = self->pieces.items[pieces[i].value].corners;
        wits_vec2 middle = {(c[0].x + c[1].x + c[2].x) / 3, (c[0].z + c[1].z + c[2].z) / 3};
        wits_lattice_point at = wits_to_lattice(middle, self->level->step);
        self->halves.list.items[i] =
            (wits_keyed){(uint64_t)((is_along_x ? at.x : at.z) + WITS_LATTICE_LIMIT), pieces[i].value};
    }
    self->halves.list.count = count;
    bool is_sorted = wits_sort(&self->halves, &self->level->allocator);
    for (int i = 0; is_sorted && i < count; i++) {
        pieces[i].value = self->halves.list.items[i].value;
    }
    return is_sorted;
}

static wits_status add_union(area_maker* self, const wits_keyed* pieces, int count) {
    float top = -INFINITY;
    for (int i = 0; i < count; i++) {
        const area_piece* piece = &self->pieces.items[pieces[i].value];
        for (int j = 0; j < piece->count; j++) {
            top = wits_maxf(top, piece->corners[j].y);
        }
    }
    const wits_outlines* outlines = &self->outlines;
    wits_status status = WITS_OK;
    for (int loop = 0, begin = 0; !status && loop < outlines->ends.count; begin = outlines->ends.items[loop++]) {
        const wits_lattice_point* points = outlines->points.items + begin;
        int corners = outlines->ends.items[loop] - begin;
        status = width_of_loop(points, corners) > 2 ? add_loop(self, points, corners, top) : WITS_OK;
    }
    return status;
}

static wits_status cover_pieces(area_maker* self, wits_keyed* pieces, int count, bool splits_along_x) {
    if (count <= MOST_PIECES_IN_A_UNION) {
        if (!unite_pieces(self, pieces, count)) {
            return wits_fail_memory(self->error);
        }
        if (count == 1 || !has_real_hole(&self->outlines)) {
            return add_union(self, pieces, count);
        }
    }
    if (!sort_pieces(self, pieces, count, splits_along_x)) {
        return wits_fail_memory(self->error);
    }
    wits_status status = cover_pieces(self, pieces, count / 2, !splits_along_x);
    return status ? status : cover_pieces(self, pieces + count / 2, count - count / 2, !splits_along_x);
}

static wits_status cover_bands(area_maker* self) {
    wits_status status = wits_sort(&self->bands, &self->level->allocator) ? WITS_OK : wits_fail_memory(self->error);
    wits_keyed* pieces = self->bands.list.items;
    for (int begin = 0, end = 0; !status && begin < self->bands.list.count; begin = end) {
        while (end < self->bands.list.count && pieces[end].key == pieces[begin].key) {
            end++;
        }
        status = cover_pieces(self, pieces + begin, end - begin, true);
    }
    return status;
}

wits_status wits_level_add_model_area(wits_level* level, const wits_area_source* source, wits_error* error) {
    area_maker self = {.level = level, .source = source, .error = error, .low = INFINITY, .high = -INFINITY};
    for (int i = 0; i < 3 * source->triangle_count; i++) {
        self.low = wits_minf(self.low, source->corners[i].y);
        self.high = wits_maxf(self.high, source->corners[i].y);
    }
    wits_status status = wits_check_area(source->area, source->cost, WITS_LEAST_COST, error);
    for (int i = 0; !status && i < source->triangle_count; i++) {
        const wits_vec3* corners = source->corners + 3 * i;
        status = !source->is_volume && is_a_wall(corners) ? WITS_OK : cut_into_bands(&self, corners);
    }
    status = status ? status : cover_bands(&self);
    wits_release(&level->allocator, self.pieces.items);
    wits_sorter_release(&self.bands, &level->allocator);
    wits_sorter_release(&self.halves, &level->allocator);
    wits_release(&level->allocator, self.shapes.items);
    wits_release(&level->allocator, self.points.items);
    wits_outlines_release(&self.outlines, &level->allocator);
    return status;
}

static void serialize_model_area(wits_serializer* stream, wits_fixture* fixture) {
    wits_serialize_int(stream, &fixture->area, 0, WITS_MAX_AREAS - 1);
    wits_serialize_float(stream, &fixture->cost, WITS_LEAST_COST, WITS_MOST_COST);
    wits_serialize_shape(stream, &fixture->shape);
}

void wits_write_model_areas(wits_serializer* stream, const wits_level* level) {
    int count = level->fixtures.model_area_count;
    wits_serialize_count(stream, &count, WITS_MAX_FIXTURES);
    for (int slot = 0; slot < count; slot++) {
        serialize_model_area(stream, &level->fixtures.by_slot.items[slot]);
    }
}

void wits_read_model_areas(wits_serializer* stream, wits_level* level) {
    int count = 0;
    wits_serialize_count(stream, &count, WITS_MAX_FIXTURES);
    for (int i = 0; !stream->status && i < count; i++) {
        wits_fixture read = {0};
        serialize_model_area(stream, &read);
        wits_error cause;
        if (!stream->status && add_model_polygon(level, read.shape, read.area, read.cost, &cause)) {
            wits_serializer_fail(stream, cause.status, "%s", cause.message);
        }
        wits_release(stream->allocator, (wits_vec3*)read.shape.points);
    }
}
