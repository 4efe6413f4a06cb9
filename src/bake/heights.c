// Cuts each baked polygon into planar pieces, which become its detail triangles.
#include "bake/heights.h"

#include "bake/walkable_triangles.h"

// Lengths here are in cells, and heights in cell heights.
#define HEIGHT_TOLERANCE 0.1
#define CRACK_WIDTH 0.25 // A foot bridges a narrower gap, such as one between planks.
#define THINNEST_CUT 0.02
#define SMALLEST_PIECE 0.5
#define WALKABLE_MARGIN 1.0f
#define DEEPEST_CUT 64

typedef struct detail_builder {
    const wits_allocator* allocator;
    const wits_voxel_frame* frame;
    const wits_voxels* voxels;
    wits_surface* surface;
    wits_walkable_triangles walkables;
    wits_walkable_list
        near;       // A stack: the walkable triangles near the polygon, then those near each piece that is cut from it.
    double highest; // The top of the level.
    double deepest_drop; // How far under the top of its voxel a floor can be.
    int region;
    double polygon_top; // The fallback height, where the region has no voxel.
} detail_builder;

// A range of `near`.
typedef struct walkable_run {
    int first, end;
} walkable_run;

typedef struct piece_cut {
    wits_plane line;
    double offset; // From the middle of the piece. Infinite if there is no cut.
} piece_cut;

static const wits_walkable_triangle* near_walkable(const detail_builder* self, int place) {
    return &self->walkables.all.items[self->near.items[place]];
}

// A polygon strays a little from its region, so this looks in ever wider rings.
static double voxel_top_near(const detail_builder* self, wits_offset point) {
    int column = (int)point.x;
    int row = (int)point.z;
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

// A surface more than a step above the voxel is overhead. A lower one would be in the voxel, if the point is in the
// region.
static bool is_underfoot(const detail_builder* self, double height, double top) {
    return height <= top + self->frame->settings.climb + 1 && height >= top - self->deepest_drop;
}

// The highest walkable triangle at a point, or else the nearest. NULL if none is on this floor.
static const wits_walkable_triangle* walkable_under(const detail_builder* self, walkable_run run, wits_offset point) {
    double top = voxel_top_near(self, point);
    const wits_walkable_triangle* best = NULL;
    double best_distance = INFINITY;
    double best_height = 0;
    for (int i = run.first; i < run.end; i++) {
        const wits_walkable_triangle* walkable = near_walkable(self, i);
        double distance = fmax(wits_walkable_distance(walkable, point), 1e-4);
        double height = distance <= best_distance ? wits_walkable_height(walkable, point) : 0;
        if ((distance < best_distance || (distance == best_distance && height > best_height)) &&
            is_underfoot(self, height, top)) {
            best = walkable;
            best_distance = distance;
            best_height = height;
        }
    }
    return best;
}

// Whether the part of a piece that a triangle covers shows that the floor there is not `plane`. `has_gap` says that the
// triangles in that plane leave some of the piece uncovered.
static bool contradicts(const detail_builder* self, const wits_walkable_triangle* walkable,
                        const wits_convex_polygon* part, wits_plane plane, bool has_gap) {
    wits_offset middle = wits_convex_middle(part);
    for (int i = 0; i <= part->count; i++) {
        wits_offset corner = i < part->count ? part->corners[i] : middle;
        wits_offset probe = {corner.x + (middle.x - corner.x) / 64, corner.z + (middle.z - corner.z) / 64};
        double height = wits_plane_at(walkable->height, probe);
        double guess = wits_plane_at(plane, probe);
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

static void offer_cut(piece_cut* best, const wits_convex_polygon* piece, wits_offset middle, wits_plane line,
                      double handicap) {
    double offset = fabs(wits_plane_at(line, middle)) + handicap;
    double least = 0;
    double most = 0;
    if (offset < best->offset) {
        wits_convex_range(piece, line, &least, &most);
    }
    if (least < -THINNEST_CUT && most > THINNEST_CUT) {
        *best = (piece_cut){line, offset};
    }
}

// Offers as cuts the triangle's sides that bound its part of the piece. The longest side is most often the diagonal of
// a quad, where a cut gains nothing, so it has a penalty.
static void offer_sides(piece_cut* best, const wits_convex_polygon* piece, const wits_walkable_triangle* walkable,
                        const wits_convex_polygon* part, double handicap) {
    wits_offset middle = wits_convex_middle(piece);
    for (int i = 0; i < 3; i++) {
        double least = 0;
        double most = 0;
        wits_convex_range(part, walkable->sides[i], &least, &most);
        if (least < 1e-6) {
            offer_cut(best, piece, middle, walkable->sides[i], i == walkable->longest_side ? handicap : 0);
        }
    }
}

static bool lies_in(const wits_walkable_triangle* walkable, const wits_convex_polygon* part, wits_plane plane) {
    double least = 0;
    double most = 0;
    wits_convex_range(part, wits_plane_minus(walkable->height, plane), &least, &most);
    return least >= -HEIGHT_TOLERANCE && most <= HEIGHT_TOLERANCE;
}

// The cut nearest the middle that separates the floor's plane from a triangle that contradicts it.
static piece_cut choose_cut(const detail_builder* self, const wits_convex_polygon* piece, walkable_run run,
                            const wits_walkable_triangle* floor, double extent) {
    wits_convex_polygon part;
    double bare = wits_convex_area(piece);
    for (int i = run.first; i < run.end; i++) {
        wits_walkable_part(near_walkable(self, i), piece, &part);
        bare -= lies_in(near_walkable(self, i), &part, floor->height) ? wits_convex_area(&part) : 0;
    }
    piece_cut best = {.offset = INFINITY};
    bool is_contradicted = false;
    for (int i = run.first; i < run.end; i++) {
        const wits_walkable_triangle* walkable = near_walkable(self, i);
        wits_walkable_part(walkable, piece, &part);
        if (wits_convex_area(&part) > 1e-6 && contradicts(self, walkable, &part, floor->height, bare > 1e-3)) {
            is_contradicted = true;
            offer_sides(&best, piece, walkable, &part, extent / 4);
            wits_plane crease = wits_plane_to_distance(wits_plane_minus(walkable->height, floor->height));
            offer_cut(&best, piece, wits_convex_middle(piece), crease, extent);
        }
    }
    if (is_contradicted) {
        wits_walkable_part(floor, piece, &part);
        offer_sides(&best, piece, floor, &part, extent / 4);
    }
    return best;
}

static wits_vec3 point_on_floor(const detail_builder* self, const wits_walkable_triangle* floor, wits_offset point,
                                bool is_in_plane) {
    double height = !floor        ? voxel_top_near(self, point) - 0.5
                    : is_in_plane ? wits_plane_at(floor->height, point)
                                  : wits_walkable_height(floor, point);
    return wits_from_voxels(self->frame, point.x, fmin(fmax(height, 0), self->highest), point.z);
}

static bool add_detail(detail_builder* self, const wits_convex_polygon* piece, const wits_walkable_triangle* floor,
                       bool is_in_plane) {
    for (int i = 2; i < piece->count; i++) {
        wits_convex_polygon triangle = {3, {piece->corners[0], piece->corners[i - 1], piece->corners[i]}};
        for (int c = 0; c < 3 && wits_convex_area(&triangle) > 1e-6; c++) {
            wits_vec3 point = point_on_floor(self, floor, triangle.corners[c], is_in_plane);
            if (!WITS_PUSH(self->allocator, self->surface->detail, point)) {
                return false;
            }
        }
    }
    return true;
}

// A piece is a crack if the floor is higher on both sides of it, a short distance off. Returns the lower side, or NULL.
static const wits_walkable_triangle* walkable_over_crack(const detail_builder* self, walkable_run run,
                                                         const wits_convex_polygon* piece,
                                                         const wits_walkable_triangle* floor) {
    wits_offset middle = wits_convex_middle(piece);
    for (int i = 0; i < piece->count; i++) {
        wits_plane edge = wits_edge_distance(piece->corners[i], piece->corners[(i + 1) % piece->count]);
        double least = 0;
        double width = 0;
        wits_convex_range(piece, edge, &least, &width);
        if (width <= 0 || width >= CRACK_WIDTH) {
            continue;
        }
        wits_offset step = {edge.along_x * CRACK_WIDTH, edge.along_z * CRACK_WIDTH};
        const wits_walkable_triangle* a =
            walkable_under(self, run, (wits_offset){middle.x + step.x, middle.z + step.z});
        const wits_walkable_triangle* b =
            walkable_under(self, run, (wits_offset){middle.x - step.x, middle.z - step.z});
        const wits_walkable_triangle* lower =
            a && b && wits_walkable_height(a, middle) < wits_walkable_height(b, middle) ? a : b;
        if (a && b && wits_walkable_height(lower, middle) > wits_walkable_height(floor, middle) + HEIGHT_TOLERANCE) {
            return lower;
        }
    }
    return NULL;
}

// Pushes onto `near` the triangles of a range that are near a box.
static bool narrow_run(detail_builder* self, walkable_run run, wits_offset low, wits_offset high) {
    for (int i = run.first; i < run.end; i++) {
        const wits_walkable_triangle* walkable = near_walkable(self, i);
        bool is_near = walkable->low.x <= high.x + WALKABLE_MARGIN && walkable->high.x >= low.x - WALKABLE_MARGIN &&
                       walkable->low.z <= high.z + WALKABLE_MARGIN && walkable->high.z >= low.z - WALKABLE_MARGIN;
        int index = self->near.items[i];
        if (is_near && !WITS_PUSH(self->allocator, self->near, index)) {
            return false;
        }
    }
    return true;
}

static bool add_piece_detail(detail_builder* self, const wits_convex_polygon* piece, walkable_run outer, int depth) {
    wits_offset low;
    wits_offset high;
    double extent = wits_convex_extent(piece, &low, &high);
    if (!narrow_run(self, outer, low, high)) {
        return false;
    }
    walkable_run run = {outer.end, self->near.count};
    wits_offset middle = wits_convex_middle(piece);
    const wits_walkable_triangle* floor = walkable_under(self, run, middle);
    floor = floor ? floor : walkable_under(self, outer, middle);
    bool can_cut = floor && extent > SMALLEST_PIECE && depth < DEEPEST_CUT && piece->count < WITS_CONVEX_CORNERS - 4;
    piece_cut cut = can_cut ? choose_cut(self, piece, run, floor, extent) : (piece_cut){.offset = INFINITY};
    bool is_done = true;
    if (isfinite(cut.offset)) {
        for (int side = 0; side < 2 && is_done; side++) {
            wits_convex_polygon half;
            wits_convex_clip(piece, side ? cut.line : wits_plane_minus((wits_plane){0}, cut.line), &half);
            is_done = add_piece_detail(self, &half, run, depth + 1);
        }
    } else {
        const wits_walkable_triangle* bridge = floor ? walkable_over_crack(self, run, piece, floor) : NULL;
        is_done = add_detail(self, piece, bridge ? bridge : floor, can_cut && !bridge);
    }
    self->near.count = outer.end;
    return is_done;
}

static bool add_polygon_detail(detail_builder* self, const wits_voxel_polygon* polygon) {
    wits_surface* surface = self->surface;
    wits_convex_polygon piece = {.count = polygon->corner_count};
    for (int i = 0; i < piece.count; i++) {
        wits_vec3 vertex = wits_voxels_vertex(self->voxels, polygon->corners[i]);
        piece.corners[i] = (wits_offset){vertex.x, vertex.z};
        self->polygon_top = vertex.y;
    }
    if (wits_convex_area(&piece) <= 0) {
        return true;
    }
    wits_offset low;
    wits_offset high;
    int lowest = 0;
    int highest = 0;
    wits_convex_extent(&piece, &low, &high);
    wits_voxels_tops(self->voxels, polygon->region, &lowest, &highest);
    wits_vec3 from = {(float)low.x - WALKABLE_MARGIN, (float)(lowest - self->deepest_drop),
                      (float)low.z - WALKABLE_MARGIN};
    wits_vec3 to = {(float)high.x + WALKABLE_MARGIN, (float)(highest + self->frame->settings.climb + 1),
                    (float)high.z + WALKABLE_MARGIN};
    self->region = polygon->region;
    self->near.count = 0;
    int detail_start = surface->detail.count;
    if (!wits_walkables_find(&self->walkables, self->allocator, from, to, &self->near)) {
        return false;
    }
    walkable_run run = {0, self->near.count};
    for (int i = 0; i < piece.count; i++) {
        const wits_walkable_triangle* floor = walkable_under(self, run, piece.corners[i]);
        surface->vertices.items[polygon->corners[i]] = point_on_floor(self, floor, piece.corners[i], false);
        if (!WITS_PUSH(self->allocator, surface->corners, polygon->corners[i])) {
            return false;
        }
    }
    return add_piece_detail(self, &piece, run, 0) &&
           WITS_PUSH(self->allocator, surface->polys,
                     (wits_surface_poly){piece.count, (surface->detail.count - detail_start) / 3});
}

bool wits_build_height_detail(const wits_bake_source* source, const wits_voxel_frame* frame, const wits_voxels* voxels,
                              const wits_allocator* allocator, wits_surface* surface) {
    detail_builder self = {.allocator = allocator,
                           .frame = frame,
                           .voxels = voxels,
                           .surface = surface,
                           .highest = ((double)source->high.y - source->low.y) / frame->cell_height,
                           .deepest_drop = 2 * frame->settings.climb + 2};
    int vertex_count = wits_voxels_vertex_count(voxels);
    bool is_done = WITS_RESERVE(allocator, surface->vertices, vertex_count) &&
                   wits_walkables_fill(&self.walkables, allocator, source, frame);
    for (int i = 0; is_done && i < vertex_count; i++) {
        wits_vec3 vertex = wits_voxels_vertex(voxels, i);
        surface->vertices.items[surface->vertices.count++] =
            wits_from_voxels(frame, vertex.x, fmin(vertex.y, self.highest), vertex.z);
    }
    for (int i = 0; is_done && i < wits_voxels_polygon_count(voxels); i++) {
        wits_voxel_polygon polygon = wits_voxels_polygon(voxels, i);
        is_done = add_polygon_detail(&self, &polygon);
    }
    wits_walkables_release(&self.walkables, allocator);
    wits_release(allocator, self.near.items);
    return is_done;
}
