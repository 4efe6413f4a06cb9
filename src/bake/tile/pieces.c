// Cuts from each face that points up whatever stands on it, or is less than an agent's height above it.
#include "bake/tile/solids.h"
#include "bake/tile/subtraction.h"

typedef struct face_cutter {
    wits_tile_baker* baker;
    wits_subtraction subtraction;
    wits_soup_triangle face;
    wits_piece piece; // What its pieces have in common.
} face_cutter;

static wits_interval heights_over(wits_plane plane, wits_convex polygon) {
    wits_interval heights = WITS_EMPTY_INTERVAL;
    for (int i = 0; i < polygon.count; i++) {
        heights = wits_interval_add(heights, wits_plane_at(plane, polygon.corners[i]));
    }
    return heights;
}

static bool keep_piece(void* context, wits_convex part) {
    face_cutter* self = context;
    wits_tile_baker* baker = self->baker;
    if (wits_convex_width(part) < baker->limits.sliver) {
        return true;
    }
    wits_piece piece = self->piece;
    wits_offset inside = wits_convex_inner_point(part);
    int end = baker->corners.count + part.count;
    if (!wits_test_inside_solid(baker, inside, wits_plane_at(piece.plane, inside), &piece.is_dropped) ||
        !WITS_RESERVE(baker->allocator, baker->corners, end) || !WITS_RESERVE(baker->allocator, baker->edges, end)) {
        return false;
    }
    if (piece.is_dropped) {
        return true;
    }
    piece.edges = (wits_span){baker->corners.count, part.count};
    piece.rect = wits_convex_rect(part);
    piece.heights = heights_over(piece.plane, part);
    for (int i = 0; i < part.count; i++) {
        wits_offset along = wits_offset_sub(part.corners[i + 1 < part.count ? i + 1 : 0], part.corners[i]);
        double length = wits_offset_length(along);
        double scale = length > 0 ? 1 / length : 0;
        baker->edges.items[baker->corners.count] =
            (wits_piece_edge){{along.x * scale, along.z * scale}, length, length};
        baker->corners.items[baker->corners.count++] = part.corners[i];
    }
    return WITS_PUSH(baker->allocator, baker->pieces, piece);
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
    return !faces_up ? limits->bump : (is_earlier ? -1e-3 : 1e-3) * limits->noise;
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
    bool faces_up = wits_convex_area((wits_convex){footprint, 3}) < 0;
    double least = least_hiding_rise(self, other, faces_up);
    if (rises.high <= least || rises.low >= limits->height) {
        return true;
    }
    bool is_tall = rises.high > limits->climb;
    if (wits_convex_excludes(face, (wits_convex){footprint, 3}, limits->noise)) {
        self->piece.is_in_open = self->piece.is_in_open &&
                                 (!is_tall || wits_convex_excludes(face, (wits_convex){footprint, 3}, -limits->sliver));
        return true;
    }
    self->piece.is_in_open &= !is_tall;
    wits_clip_point spare[WITS_COUNT_OF(corners)];
    int count = rises.low >= least && rises.high <= limits->height
                    ? 3
                    : wits_clip_to_heights(corners, 3, least, limits->height, spare, WITS_COUNT_OF(corners));
    wits_cutter cutter = cutter_under(corners, count, faces_up, limits->noise);
    if (cutter.area <= wits_rect_longer_side(cutter.rect) * limits->sliver / 8) {
        // A wall hides nothing, but floor must end at it.
        if (!is_tall || !(wits_rect_longer_side(cutter.rect) > limits->sliver)) {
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

static bool cut_face(face_cutter* self, wits_rect within) {
    wits_tile_baker* baker = self->baker;
    wits_offset footprint[3];
    wits_offset corners[WITS_CLIPPED_CORNERS];
    if (!describe_face(self, footprint)) {
        return true;
    }
    wits_convex face = {corners,
                        wits_convex_clip_to_rect((wits_convex){footprint, 3}, within, baker->limits.noise, corners)};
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
        has_room = (other.index == self->face.index && other.soup == self->face.soup) || add_cutter(self, face, other);
    }
    return has_room && wits_subtract(&self->subtraction, face, keep_piece, self);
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

bool wits_cut_pieces(wits_tile_baker* baker) {
    face_cutter self = {baker, .subtraction = {baker->allocator, baker->limits.noise, baker->limits.radius}};
    wits_rect within = wits_rect_grow(wits_local_rect(baker, baker->box), baker->limits.margin);
    baker->pieces.count = baker->corners.count = 0;
    bool has_room = wits_find_triangles(baker, within, (wits_interval){-INFINITY, INFINITY});
    // Each face's own search would overwrite the list.
    wits_soup_triangle* faces = baker->near.items;
    int count = baker->near.count;
    memset(&baker->near, 0, sizeof baker->near);
    for (int i = 0; has_room && i < count; i++) {
        self.face = faces[i];
        has_room = cut_face(&self, within);
    }
    wits_release(baker->allocator, faces);
    wits_subtraction_release(&self.subtraction);
    return has_room && index_pieces(baker);
}
