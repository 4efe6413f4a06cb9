// Cuts from each face that points up whatever stands on it, or is less than an agent's height above it.
#include "bake/tile/solids.h"
#include "bake/tile/subtraction.h"

#define COPLANAR 1e-3            // Times the noise. It only has to be more than the rounding of doubles.
#define WORK_FOR_A_TRIANGLE 1000 // Real levels use about 25.

typedef struct face_cutter {
    wits_tile_baker* baker;
    wits_subtraction subtraction;
    wits_soup_triangle face;
    int last_index;   // The face's own, or that of the next triangle if the two make a quad.
    wits_piece piece; // What its pieces have in common.
} face_cutter;

static wits_interval heights_over(wits_plane plane, wits_convex polygon) {
    wits_interval heights = WITS_EMPTY_INTERVAL;
    for (int i = 0; i < polygon.count; i++) {
        heights = wits_interval_add(heights, wits_plane_at(plane, polygon.corners[i]));
    }
    return heights;
}

static bool keep_piece(face_cutter* self, wits_convex part) {
    wits_tile_baker* baker = self->baker;
    double width = wits_convex_width(part);
    if (width < baker->limits.sliver) {
        return true;
    }
    wits_piece piece = self->piece;
    piece.is_narrow = width <= 1.5 * baker->limits.crack;
    piece.heights = heights_over(piece.plane, part);
    int end = baker->corners.count + part.count;
    if (!wits_test_inside_solid(baker, &piece, wits_convex_inner_point(part), &piece.is_dropped) ||
        !WITS_RESERVE(baker->allocator, baker->corners, end) || !WITS_RESERVE(baker->allocator, baker->edges, end)) {
        return false;
    }
    if (piece.is_dropped) {
        return true;
    }
    piece.edges = (wits_span){baker->corners.count, part.count};
    piece.rect = wits_convex_rect(part);
    for (int i = 0; i < part.count; i++) {
        wits_offset along = wits_offset_sub(part.corners[i + 1 < part.count ? i + 1 : 0], part.corners[i]);
        double length = wits_offset_length(along);
        double scale = length > 0 ? 1 / length : 0;
        baker->edges.items[baker->corners.count] =
            (wits_piece_edge){{along.x * scale, along.z * scale}, length, length, length * length, WITS_EMPTY_INTERVAL};
        baker->corners.items[baker->corners.count++] = part.corners[i];
    }
    return WITS_PUSH(baker->allocator, baker->pieces, piece);
}

// The rise of a steep part along the fall line that is a distance across it.
static double rise_across(wits_plane plane, wits_convex part, wits_half_plane fall_line) {
    wits_interval heights = WITS_EMPTY_INTERVAL;
    for (int from = part.count - 1, to = 0; to < part.count; from = to++) {
        double before = wits_offset_dot(part.corners[from], fall_line.normal) - fall_line.least;
        double after = wits_offset_dot(part.corners[to], fall_line.normal) - fall_line.least;
        if ((before < 0) != (after < 0)) {
            wits_offset edge = wits_offset_sub(part.corners[to], part.corners[from]);
            heights = wits_interval_add(
                heights, wits_plane_at(plane, wits_offset_along(part.corners[from], edge, before / (before - after))));
        }
    }
    return heights.high - heights.low;
}

// A steep piece is a step or not as a whole. So where a bank is low at one end and too high elsewhere, that end is cut
// off along a fall line, if an agent fits on it.
static bool keep_part(void* context, wits_convex part) {
    face_cutter* self = context;
    const wits_bake_limits* limits = &self->baker->limits;
    wits_plane plane = self->piece.plane;
    wits_interval heights = self->piece.is_steep ? heights_over(plane, part) : (wits_interval){0};
    wits_offset corners[3][WITS_CLIPPED_CORNERS];
    bool has_room = true;
    for (int end = 0; has_room && heights.high - heights.low > limits->climb && end < 2; end++) {
        wits_half_plane rest = wits_left_of((wits_offset){0}, plane.gradient);
        rest = end ? wits_other_half(rest) : rest;
        wits_interval across = wits_convex_depths(part, rest);
        double low = across.low + 2 * limits->radius;
        double high = low;
        // A convex part's rise has one peak, and that is at a corner.
        for (int i = 0; i < part.count && low < across.high; i++) {
            rest.least = wits_mind(wits_offset_dot(part.corners[i], rest.normal), across.high - limits->sliver);
            high = rise_across(plane, part, rest) > limits->climb ? wits_maxd(high, rest.least) : high;
        }
        rest.least = low;
        if (high == low || part.count + 2 > WITS_CONVEX_CORNERS || rise_across(plane, part, rest) > limits->climb) {
            continue;
        }
        while (high - low > limits->crack) {
            rest.least = (low + high) / 2;
            *(rise_across(plane, part, rest) > limits->climb ? &high : &low) = rest.least;
        }
        rest.least = low;
        has_room = keep_piece(
            self, (wits_convex){corners[2], wits_convex_clip(part, wits_other_half(rest), limits->noise, corners[2])});
        part = (wits_convex){corners[end], wits_convex_clip(part, rest, limits->noise, corners[end])};
    }
    return has_room && keep_piece(self, part);
}

// Keeps only the two corners that are farthest apart.
static void flatten_cutter(wits_cutter* cutter) {
    bool is_along_x = cutter->rect.high.x - cutter->rect.low.x > cutter->rect.high.z - cutter->rect.low.z;
    wits_offset first = cutter->corners[0];
    wits_offset last = first;
    for (int i = 1; i < cutter->count; i++) {
        wits_offset corner = cutter->corners[i];
        first = (is_along_x ? corner.x < first.x : corner.z < first.z) ? corner : first;
        last = (is_along_x ? corner.x > last.x : corner.z > last.z) ? corner : last;
    }
    *cutter = (wits_cutter){{first, last}, 2, cutter->rect, 0};
}

// The footprint of a polygon, anticlockwise, and with no edge too short to have a direction.
static wits_cutter cutter_under(const wits_clip_point* corners, int count, bool faces_up, double noise) {
    wits_cutter cutter = {0};
    for (int i = 0; i < count && cutter.count < WITS_COUNT_OF(cutter.corners); i++) {
        wits_offset corner = corners[faces_up ? count - 1 - i : i].at;
        if (cutter.count == 0 || (wits_offset_gap_squared(corner, cutter.corners[cutter.count - 1]) > noise * noise &&
                                  wits_offset_gap_squared(corner, cutter.corners[0]) > noise * noise)) {
            cutter.corners[cutter.count++] = corner;
        }
    }
    cutter.rect = wits_convex_rect((wits_convex){cutter.corners, cutter.count});
    cutter.area = wits_convex_area((wits_convex){cutter.corners, cutter.count});
    return cutter;
}

// How far above the face another triangle must be to hide it. Of two faces in one plane, the earlier hides the later.
// The back of a double-sided floor, or the bottom of a box that rests on it, hides nothing.
static double least_hiding_rise(const face_cutter* self, wits_soup_triangle other, bool faces_up) {
    bool is_earlier = other.soup != self->face.soup ? other.soup < self->face.soup : other.index < self->face.index;
    const wits_bake_limits* limits = &self->baker->limits;
    return !faces_up ? limits->bump : (is_earlier ? -COPLANAR : COPLANAR) * limits->noise;
}

static bool add_cutter(face_cutter* self, wits_convex face, wits_soup_triangle other) {
    const wits_bake_limits* limits = &self->baker->limits;
    wits_clip_point corners[8];
    wits_offset footprint[3];
    wits_interval rises = WITS_EMPTY_INTERVAL;
    for (int i = 0; i < 3; i++) {
        corners[i] = wits_local_point(self->baker, other.corners[i]);
        corners[i].y -= wits_plane_at(self->piece.plane, corners[i].at);
        footprint[i] = corners[i].at;
        rises = wits_interval_add(rises, corners[i].y);
    }
    double area = wits_convex_area((wits_convex){footprint, 3});
    bool faces_up = area < 0;
    double least = least_hiding_rise(self, other, faces_up);
    if (rises.high <= least || rises.low >= limits->height) {
        return true;
    }
    bool may_block = rises.high > (fabs(area) < limits->sliver * limits->height ? limits->bump : limits->climb);
    if (wits_convex_excludes(face, (wits_convex){footprint, 3}, limits->noise)) {
        self->piece.is_in_open =
            self->piece.is_in_open &&
            (!may_block || wits_convex_excludes(face, (wits_convex){footprint, 3}, -limits->sliver));
        return true;
    }
    self->piece.is_in_open &= !may_block;
    wits_clip_point spare[WITS_COUNT_OF(corners)];
    int count = rises.low >= least && rises.high <= limits->height
                    ? 3
                    : wits_clip_to_heights(corners, 3, least, limits->height, spare, WITS_COUNT_OF(corners));
    wits_cutter cutter = cutter_under(corners, count, faces_up, limits->noise);
    if (cutter.area <= wits_rect_longer_side(cutter.rect) * limits->sliver / 8) {
        // A wall hides nothing, but floor must end at it.
        if (rises.high <= limits->bump || !(wits_rect_longer_side(cutter.rect) > limits->sliver)) {
            return true;
        }
        flatten_cutter(&cutter);
    }
    return cutter.count < 2 || WITS_PUSH(self->baker->allocator, self->subtraction.cutters, cutter);
}

// False if the face points down, or is so nearly upright that a step made of it would be only a crack wide.
static bool describe_face(face_cutter* self, wits_offset footprint[3]) {
    const wits_bake_limits* limits = &self->baker->limits;
    wits_clip_point a = wits_local_point(self->baker, self->face.corners[0]);
    wits_clip_point b = wits_local_point(self->baker, self->face.corners[2]);
    wits_clip_point c = wits_local_point(self->baker, self->face.corners[1]);
    wits_offset u = wits_offset_sub(b.at, a.at);
    wits_offset v = wits_offset_sub(c.at, a.at);
    double up = wits_offset_cross(u, v);
    wits_offset tilt = {(b.y - a.y) * v.z - (c.y - a.y) * u.z, (c.y - a.y) * u.x - (b.y - a.y) * v.x};
    double length = sqrt(up * up + wits_offset_dot(tilt, tilt));
    if (!(up > length * wits_mind(limits->least_upness, limits->crack / limits->height))) {
        return false;
    }
    wits_offset gradient = {tilt.x / up, tilt.z / up};
    self->piece = (wits_piece){.plane = {gradient, a.y - wits_offset_dot(gradient, a.at)},
                               .is_steep = up < length * limits->least_upness,
                               .is_in_open = true};
    footprint[0] = a.at, footprint[1] = b.at, footprint[2] = c.at;
    return true;
}

// Exporters write a flat quad as two triangles in a row, and cutting it whole is half the work. Returns the number of
// corners that the footprint then has.
static int join_next_triangle(face_cutter* self, wits_offset footprint[4]) {
    const wits_tile_baker* baker = self->baker;
    const wits_vec3* next = self->face.corners + 3;
    for (int i = 0; self->face.index + 1 < baker->soups.items[self->face.soup].triangle_count && i < 9; i++) {
        int edge = i / 3;
        wits_offset from = footprint[edge];
        wits_offset to = footprint[(edge + 1) % 3];
        wits_offset far = footprint[(edge + 2) % 3];
        wits_clip_point apex = wits_local_point(baker, next[(i + 2) % 3]);
        bool is_quad = wits_offset_gap_squared(wits_local_point(baker, next[i % 3]).at, from) == 0 &&
                       wits_offset_gap_squared(wits_local_point(baker, next[(i + 1) % 3]).at, to) == 0 &&
                       wits_convex_area((wits_convex){(const wits_offset[]){from, apex.at, to}, 3}) > 0 &&
                       wits_convex_area((wits_convex){(const wits_offset[]){far, from, apex.at}, 3}) > 0 &&
                       wits_convex_area((wits_convex){(const wits_offset[]){apex.at, to, far}, 3}) > 0;
        for (int j = 0; is_quad && j < 3; j++) {
            wits_clip_point corner = wits_local_point(baker, next[j]);
            is_quad = fabs(corner.y - wits_plane_at(self->piece.plane, corner.at)) < COPLANAR * baker->limits.noise / 2;
        }
        if (is_quad) {
            memcpy(footprint, (const wits_offset[]){from, apex.at, to, far}, 4 * sizeof *footprint);
            self->last_index++;
            return 4;
        }
    }
    return 3;
}

static bool cut_face(face_cutter* self, wits_rect within) {
    wits_tile_baker* baker = self->baker;
    wits_offset footprint[4];
    wits_offset corners[WITS_CLIPPED_CORNERS];
    if (!describe_face(self, footprint)) {
        return true;
    }
    wits_convex whole = {footprint, join_next_triangle(self, footprint)};
    wits_convex face = {corners, wits_convex_clip_to_rect(whole, within, baker->limits.noise, corners)};
    if (wits_convex_width(face) < baker->limits.sliver) {
        return true;
    }
    wits_interval heights = heights_over(self->piece.plane, face);
    bool has_room =
        wits_find_triangles(baker, wits_rect_grow(wits_convex_rect(face), baker->limits.sliver),
                            (wits_interval){heights.low - baker->limits.noise, heights.high + baker->limits.height});
    self->subtraction.cutters.count = 0;
    for (int i = 0; has_room && i < baker->near.count; i++) {
        wits_soup_triangle other = baker->near.items[i];
        has_room =
            (other.soup == self->face.soup && other.index >= self->face.index && other.index <= self->last_index) ||
            add_cutter(self, face, other);
    }
    return has_room && wits_subtract(&self->subtraction, face, keep_part, self);
}

static bool index_pieces(wits_tile_baker* baker) {
    if (!WITS_RESERVE(baker->allocator, baker->boxes, baker->pieces.count)) {
        return false;
    }
    for (int i = 0; i < baker->pieces.count; i++) {
        baker->boxes.items[i] = wits_rect_box(baker->pieces.items[i].rect, baker->pieces.items[i].heights);
    }
    return wits_bvh_build(&baker->piece_bvh, baker->allocator, baker->boxes.items, baker->pieces.count);
}

// In the order of the soups, so that the halves of a quad come together.
static bool list_faces(wits_tile_baker* baker, wits_rect within) {
    bool has_room = wits_find_triangles(baker, within, (wits_interval){-INFINITY, INFINITY});
    baker->work_left += (int64_t)WORK_FOR_A_TRIANGLE * baker->near.count;
    baker->sorter.list.count = 0;
    for (int i = 0; has_room && i < baker->near.count; i++) {
        wits_soup_triangle face = baker->near.items[i];
        has_room =
            wits_side(wits_ground(face.corners[0]), wits_ground(face.corners[1]), wits_ground(face.corners[2])) >= 0 ||
            WITS_PUSH(baker->allocator, baker->sorter.list,
                      (wits_keyed){(uint64_t)face.soup << 32 | (uint64_t)face.index, face.index});
    }
    return has_room && wits_sort(&baker->sorter, baker->allocator);
}

bool wits_cut_pieces(wits_tile_baker* baker) {
    face_cutter self = {baker, .face.soup = -1,
                        .subtraction = {baker->allocator, baker->limits.noise, .smallest = baker->limits.radius}};
    wits_rect within = wits_rect_grow(wits_local_rect(baker, baker->box), baker->limits.margin);
    baker->pieces.count = baker->corners.count = 0;
    bool has_room = list_faces(baker, within);
    for (int i = 0; has_room && i < baker->sorter.list.count; i++) {
        int soup = (int)(baker->sorter.list.items[i].key >> 32);
        int index = baker->sorter.list.items[i].value;
        if (soup != self.face.soup || index != self.last_index) {
            self.face = (wits_soup_triangle){&baker->soups.items[soup].corners[3 * index], soup, index};
            self.last_index = index;
            has_room = cut_face(&self, within);
        }
    }
    wits_subtraction_release(&self.subtraction);
    return has_room && index_pieces(baker);
}
