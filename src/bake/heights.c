#include "bake/heights.h"

#include "bake/walkable_triangles.h"

// Lengths here are in cells, and heights in cell heights.
#define HEIGHT_TOLERANCE 0.1
#define CRACK_WIDTH 0.25 // A foot bridges a narrower gap, such as one between planks.
#define THINNEST_CUT 0.02
#define SMALLEST_PIECE 0.5
#define TREAD_MARGIN 1.0f
#define DEEPEST_CUT 64

typedef struct draper {
    const wits_allocator* allocator;
    const wits_voxel_frame* frame;
    const wits_voxels* voxels;
    wits_surface* surface;
    wits_treads treads;
    wits_tread_list near; // A stack of the treads near the polygon, and near each piece that is being cut from it.
    double highest;       // The top of the level.
    double deepest_drop;  // How far under the top of its voxel a floor can be.
    int region;
    double polygon_top; // For where the region has no voxel.
} draper;

// A run of `near`.
typedef struct tread_run {
    int first, end;
} tread_run;

typedef struct piece_cut {
    wits_incline line;
    double offset; // From the middle of the piece. Infinite if there is no cut.
} piece_cut;

static const wits_tread* near_tread(const draper* self, int place) {
    return &self->treads.all.items[self->near.items[place]];
}

// A polygon strays a little from its region, so this looks in ever wider rings.
static double voxel_top_near(const draper* self, wits_offset spot) {
    int column = (int)spot.x;
    int row = (int)spot.z;
    for (int ring = 0; ring <= 32; ring++) {
        int top = -1;
        for (int z = -ring; z <= ring; z++) {
            for (int x = -ring; x <= ring; x += z == -ring || z == ring ? 1 : 2 * ring) {
                top = wits_maxi(top, wits_voxels_top(self->voxels, self->region, column + x, row + z));
            }
        }
        if (top >= 0) {
            return top;
        }
    }
    return self->polygon_top;
}

// Anything higher than a step is overhead. Anything less would be in the voxel, if the spot is in the region.
static bool is_underfoot(const draper* self, double height, double top) {
    return height <= top + self->frame->settings.climb + 1 && height >= top - self->deepest_drop;
}

// The highest tread at a spot, or else the nearest. NULL if none is on this floor.
static const wits_tread* tread_under(const draper* self, tread_run run, wits_offset spot) {
    double top = voxel_top_near(self, spot);
    const wits_tread* best = NULL;
    double best_distance = INFINITY;
    double best_height = 0;
    for (int i = run.first; i < run.end; i++) {
        const wits_tread* tread = near_tread(self, i);
        double distance = fmax(wits_tread_distance(tread, spot), 1e-4);
        double height = distance <= best_distance ? wits_tread_height(tread, spot) : 0;
        if ((distance < best_distance || (distance == best_distance && height > best_height)) &&
            is_underfoot(self, height, top)) {
            best = tread;
            best_distance = distance;
            best_height = height;
        }
    }
    return best;
}

// Whether a tread's part of a piece shows that the floor there is not `plane`. `has_gap` says that the treads in that
// plane leave some of the piece bare.
static bool contradicts(const draper* self, const wits_tread* tread, const wits_piece* part, wits_incline plane,
                        bool has_gap) {
    wits_offset middle = wits_piece_middle(part);
    for (int i = 0; i <= part->count; i++) {
        wits_offset corner = i < part->count ? part->corners[i] : middle;
        wits_offset probe = {corner.x + (middle.x - corner.x) / 64, corner.z + (middle.z - corner.z) / 64};
        double height = wits_incline_at(tread->height, probe);
        double guess = wits_incline_at(plane, probe);
        if (fabs(height - guess) <= HEIGHT_TOLERANCE) {
            continue;
        }
        double top = voxel_top_near(self, probe);
        bool is_bare = has_gap || guess > top + HEIGHT_TOLERANCE;
        if (height > guess ? is_underfoot(self, height, top) : is_bare) {
            return true;
        }
    }
    return false;
}

static void offer_cut(piece_cut* best, const wits_piece* piece, wits_offset middle, wits_incline line,
                      double handicap) {
    double offset = fabs(wits_incline_at(line, middle)) + handicap;
    double least = 0;
    double most = 0;
    if (offset < best->offset) {
        wits_piece_range(piece, line, &least, &most);
    }
    if (least < -THINNEST_CUT && most > THINNEST_CUT) {
        *best = (piece_cut){line, offset};
    }
}

// Offers the sides of a tread that bound its part. The longest is most often the diagonal of a quad, where a cut gains
// nothing, so it has a handicap.
static void offer_sides(piece_cut* best, const wits_piece* piece, const wits_tread* tread, const wits_piece* part,
                        double handicap) {
    wits_offset middle = wits_piece_middle(piece);
    for (int i = 0; i < 3; i++) {
        double least = 0;
        double most = 0;
        wits_piece_range(part, tread->sides[i], &least, &most);
        if (least < 1e-6) {
            offer_cut(best, piece, middle, tread->sides[i], i == tread->longest_side ? handicap : 0);
        }
    }
}

static bool lies_in(const wits_tread* tread, const wits_piece* part, wits_incline plane) {
    double least = 0;
    double most = 0;
    wits_piece_range(part, wits_incline_less(tread->height, plane), &least, &most);
    return least >= -HEIGHT_TOLERANCE && most <= HEIGHT_TOLERANCE;
}

// The cut nearest the middle that parts the floor's plane from a tread that contradicts it.
static piece_cut choose_cut(const draper* self, const wits_piece* piece, tread_run run, const wits_tread* floor,
                            double extent) {
    wits_piece part;
    double bare = wits_piece_area(piece);
    for (int i = run.first; i < run.end; i++) {
        wits_tread_part(near_tread(self, i), piece, &part);
        bare -= lies_in(near_tread(self, i), &part, floor->height) ? wits_piece_area(&part) : 0;
    }
    piece_cut best = {.offset = INFINITY};
    bool is_contradicted = false;
    for (int i = run.first; i < run.end; i++) {
        const wits_tread* tread = near_tread(self, i);
        wits_tread_part(tread, piece, &part);
        if (wits_piece_area(&part) > 1e-6 && contradicts(self, tread, &part, floor->height, bare > 1e-3)) {
            is_contradicted = true;
            offer_sides(&best, piece, tread, &part, extent / 4);
            wits_incline crease = wits_incline_to_distance(wits_incline_less(tread->height, floor->height));
            offer_cut(&best, piece, wits_piece_middle(piece), crease, extent);
        }
    }
    if (is_contradicted) {
        wits_tread_part(floor, piece, &part);
        offer_sides(&best, piece, floor, &part, extent / 4);
    }
    return best;
}

static wits_vec3 draped_point(const draper* self, const wits_tread* floor, wits_offset spot, bool is_in_plane) {
    double height = !floor        ? voxel_top_near(self, spot) - 0.5
                    : is_in_plane ? wits_incline_at(floor->height, spot)
                                  : wits_tread_height(floor, spot);
    return wits_from_voxels(self->frame, spot.x, fmin(fmax(height, 0), self->highest), spot.z);
}

static bool add_detail(draper* self, const wits_piece* piece, const wits_tread* floor, bool is_in_plane) {
    for (int i = 2; i < piece->count; i++) {
        wits_piece triangle = {3, {piece->corners[0], piece->corners[i - 1], piece->corners[i]}};
        for (int c = 0; c < 3 && wits_piece_area(&triangle) > 1e-6; c++) {
            wits_vec3 point = draped_point(self, floor, triangle.corners[c], is_in_plane);
            if (!WITS_PUSH(self->allocator, self->surface->detail, point)) {
                return false;
            }
        }
    }
    return true;
}

// A piece is a crack if the floor is higher on both sides of it, a short way off. Returns the lower side, or NULL.
static const wits_tread* tread_over_crack(const draper* self, tread_run run, const wits_piece* piece,
                                          const wits_tread* floor) {
    wits_offset middle = wits_piece_middle(piece);
    for (int i = 0; i < piece->count; i++) {
        wits_incline edge = wits_edge_distance(piece->corners[i], piece->corners[(i + 1) % piece->count]);
        double least = 0;
        double width = 0;
        wits_piece_range(piece, edge, &least, &width);
        if (width <= 0 || width >= CRACK_WIDTH) {
            continue;
        }
        wits_offset step = {edge.along_x * CRACK_WIDTH, edge.along_z * CRACK_WIDTH};
        const wits_tread* a = tread_under(self, run, (wits_offset){middle.x + step.x, middle.z + step.z});
        const wits_tread* b = tread_under(self, run, (wits_offset){middle.x - step.x, middle.z - step.z});
        const wits_tread* lower = a && b && wits_tread_height(a, middle) < wits_tread_height(b, middle) ? a : b;
        if (a && b && wits_tread_height(lower, middle) > wits_tread_height(floor, middle) + HEIGHT_TOLERANCE) {
            return lower;
        }
    }
    return NULL;
}

// Stacks those of a run's treads that are near a box.
static bool narrow_run(draper* self, tread_run run, wits_offset low, wits_offset high) {
    for (int i = run.first; i < run.end; i++) {
        const wits_tread* tread = near_tread(self, i);
        bool is_near = tread->low.x <= high.x + TREAD_MARGIN && tread->high.x >= low.x - TREAD_MARGIN &&
                       tread->low.z <= high.z + TREAD_MARGIN && tread->high.z >= low.z - TREAD_MARGIN;
        int index = self->near.items[i];
        if (is_near && !WITS_PUSH(self->allocator, self->near, index)) {
            return false;
        }
    }
    return true;
}

static bool drape_piece(draper* self, const wits_piece* piece, tread_run outer, int depth) {
    wits_offset low;
    wits_offset high;
    double extent = wits_piece_extent(piece, &low, &high);
    if (!narrow_run(self, outer, low, high)) {
        return false;
    }
    tread_run run = {outer.end, self->near.count};
    wits_offset middle = wits_piece_middle(piece);
    const wits_tread* floor = tread_under(self, run, middle);
    floor = floor ? floor : tread_under(self, outer, middle);
    bool can_cut = floor && extent > SMALLEST_PIECE && depth < DEEPEST_CUT && piece->count < WITS_PIECE_CORNERS - 4;
    piece_cut cut = can_cut ? choose_cut(self, piece, run, floor, extent) : (piece_cut){.offset = INFINITY};
    bool is_done = true;
    if (isfinite(cut.offset)) {
        for (int side = 0; side < 2 && is_done; side++) {
            wits_piece half = *piece;
            wits_piece_cut(&half, side ? cut.line : wits_incline_less((wits_incline){0}, cut.line));
            is_done = drape_piece(self, &half, run, depth + 1);
        }
    } else {
        const wits_tread* bridge = floor ? tread_over_crack(self, run, piece, floor) : NULL;
        is_done = add_detail(self, piece, bridge ? bridge : floor, can_cut && !bridge);
    }
    self->near.count = outer.end;
    return is_done;
}

static bool drape_polygon(draper* self, const wits_voxel_polygon* polygon) {
    wits_surface* surface = self->surface;
    wits_piece piece = {.count = polygon->corner_count};
    for (int i = 0; i < piece.count; i++) {
        wits_vec3 vertex = wits_voxels_vertex(self->voxels, polygon->corners[i]);
        piece.corners[i] = (wits_offset){vertex.x, vertex.z};
        self->polygon_top = vertex.y;
    }
    if (wits_piece_area(&piece) <= 0) {
        return true;
    }
    wits_offset low;
    wits_offset high;
    int lowest = 0;
    int highest = 0;
    wits_piece_extent(&piece, &low, &high);
    wits_voxels_tops(self->voxels, polygon->region, &lowest, &highest);
    wits_vec3 from = {(float)low.x - TREAD_MARGIN, (float)(lowest - self->deepest_drop), (float)low.z - TREAD_MARGIN};
    wits_vec3 to = {(float)high.x + TREAD_MARGIN, (float)(highest + self->frame->settings.climb + 1),
                    (float)high.z + TREAD_MARGIN};
    self->region = polygon->region;
    self->near.count = 0;
    int detail_start = surface->detail.count;
    if (!wits_treads_find(&self->treads, self->allocator, from, to, &self->near)) {
        return false;
    }
    tread_run run = {0, self->near.count};
    for (int i = 0; i < piece.count; i++) {
        const wits_tread* floor = tread_under(self, run, piece.corners[i]);
        surface->vertices.items[polygon->corners[i]] = draped_point(self, floor, piece.corners[i], false);
        if (!WITS_PUSH(self->allocator, surface->corners, polygon->corners[i])) {
            return false;
        }
    }
    return drape_piece(self, &piece, run, 0) &&
           WITS_PUSH(self->allocator, surface->facets,
                     (wits_facet){piece.count, (surface->detail.count - detail_start) / 3});
}

bool wits_lay_on_triangles(const wits_bake_source* source, const wits_voxel_frame* frame, const wits_voxels* voxels,
                           const wits_allocator* allocator, wits_surface* surface) {
    draper self = {.allocator = allocator,
                   .frame = frame,
                   .voxels = voxels,
                   .surface = surface,
                   .highest = ((double)source->high.y - source->low.y) / frame->cell_height,
                   .deepest_drop = 2 * frame->settings.climb + 2};
    int vertex_count = wits_voxels_vertex_count(voxels);
    bool is_done = WITS_RESERVE(allocator, surface->vertices, vertex_count) &&
                   wits_treads_fill(&self.treads, allocator, source, frame);
    for (int i = 0; is_done && i < vertex_count; i++) {
        wits_vec3 vertex = wits_voxels_vertex(voxels, i);
        surface->vertices.items[surface->vertices.count++] =
            wits_from_voxels(frame, vertex.x, fmin(vertex.y, self.highest), vertex.z);
    }
    for (int i = 0; is_done && i < wits_voxels_polygon_count(voxels); i++) {
        wits_voxel_polygon polygon = wits_voxels_polygon(voxels, i);
        is_done = drape_polygon(&self, &polygon);
    }
    wits_treads_release(&self.treads, allocator);
    wits_release(allocator, self.near.items);
    return is_done;
}
