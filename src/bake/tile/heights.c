// Builds a height tree by splitting a layer's pieces along their own edges, until one plane fits all that is left.
// Pieces that no agent's centre can be on are left out, so most of a level's small detail costs nothing.
#include "bake/tile/lids.h"

enum {
    SCORED_PARTS = 16, // A split is judged on a sample.
    SHAVING = 4,       // In slivers. No split is made for the sake of something this thin.
};

// A steeper plane would be far off where it is extended over a crack, and is too narrow to matter.
#define STEEPEST_KEPT_GRADIENT 3

/// The part of a piece that is in a node of the tree.
typedef struct height_part {
    wits_span corners;
    int piece;
    float area;
} height_part;

typedef struct height_builder {
    wits_tile_baker* baker;
    wits_height_tree* tree;
    WITS_ARRAY(height_part) parts; // A stack of lists, as is `corners`.
    WITS_ARRAY(wits_offset) corners;
    wits_half_plane splits[WITS_MAX_HEIGHT_DEPTH]; // Those above the node that is being built.
    bool has_room;
} height_builder;

static wits_convex part_polygon(const height_builder* self, height_part part) {
    return (wits_convex){&self->corners.items[part.corners.first], part.corners.count};
}

// A plane with the piece's slope along its longest edge, and none across that, which keeps within the piece's heights.
static wits_plane flatten_across(const wits_tile_baker* baker, const wits_piece* piece) {
    int longest = piece->edges.first;
    for (int i = longest + 1; i < wits_span_end(piece->edges); i++) {
        longest = baker->edges.items[i].length > baker->edges.items[longest].length ? i : longest;
    }
    wits_offset direction = baker->edges.items[longest].direction;
    wits_interval along = wits_convex_depths(wits_piece_polygon(baker, piece), (wits_half_plane){direction, 0});
    double most =
        wits_mind((piece->heights.high - piece->heights.low) / (along.high - along.low), STEEPEST_KEPT_GRADIENT);
    double rate = wits_maxd(wits_mind(wits_offset_dot(piece->plane.gradient, direction), most), -most);
    return (wits_plane){{rate * direction.x, rate * direction.z},
                        (piece->heights.low + piece->heights.high - rate * (along.low + along.high)) / 2};
}

static wits_plane plane_of_part(const height_builder* self, height_part part) {
    const wits_piece* piece = &self->baker->pieces.items[part.piece];
    wits_offset gradient = piece->plane.gradient;
    return piece->is_steep && wits_offset_dot(gradient, gradient) > STEEPEST_KEPT_GRADIENT * STEEPEST_KEPT_GRADIENT
               ? flatten_across(self->baker, piece)
               : piece->plane;
}

// Makes a part of the `count` corners past the top of the stack.
static void push_part(height_builder* self, int piece, int count) {
    height_part part = {{self->corners.count, count}, piece, 0};
    part.area = (float)wits_convex_area(part_polygon(self, part));
    if (count >= 3) {
        self->corners.count += count;
        self->has_room &= WITS_PUSH(self->baker->allocator, self->parts, part);
    }
}

static bool is_part_on_plane(const height_builder* self, height_part part, wits_plane plane) {
    wits_plane own = plane_of_part(self, part);
    wits_half_plane difference = {wits_offset_sub(own.gradient, plane.gradient), plane.offset - own.offset};
    wits_interval rises = wits_convex_depths(part_polygon(self, part), difference);
    return wits_maxd(-rises.low, rises.high) <= self->baker->limits.bump;
}

// Of the parts that are off a plane, the one nearest to their middle, or -1. A shaving that a split left is not
// one, since its leaf would reach along that split, over parts that were too thin to keep.
static int choose_pivot(const height_builder* self, wits_span list, wits_plane plane) {
    int* misfits = self->baker->found.items;
    int count = 0;
    wits_offset sum = {0};
    for (int i = list.first; i < wits_span_end(list); i++) {
        if (!is_part_on_plane(self, self->parts.items[i], plane) &&
            wits_convex_width(part_polygon(self, self->parts.items[i])) > SHAVING * self->baker->limits.sliver) {
            misfits[count++] = i;
            sum = wits_offset_along(sum, self->corners.items[self->parts.items[i].corners.first], 1);
        }
    }
    int pivot = -1;
    double least = INFINITY;
    wits_offset middle = wits_offset_along((wits_offset){0}, sum, 1.0 / wits_maxi(count, 1));
    for (int i = 0; i < count; i++) {
        double gap = wits_offset_gap_squared(self->corners.items[self->parts.items[misfits[i]].corners.first], middle);
        pivot = gap < least ? misfits[i] : pivot;
        least = wits_mind(gap, least);
    }
    return pivot;
}

// Lower is better. INFINITY if none of the parts that it looks at reaches outside the half plane.
static double score_split(const height_builder* self, wits_span list, wits_half_plane half, int stride) {
    double sliver = self->baker->limits.sliver;
    int inside = 0;
    int outside = 0;
    double deepest = 0;
    for (int i = list.first; i < wits_span_end(list); i += stride) {
        wits_interval depths = wits_convex_depths(part_polygon(self, self->parts.items[i]), half);
        inside += depths.high > sliver;
        outside += depths.low < -sliver;
        deepest = wits_maxd(deepest, -depths.low);
    }
    return deepest > SHAVING * sliver ? wits_maxi(inside, outside) + 2.0 * (inside + outside) : INFINITY;
}

// A second split along the same edge would cut off a wedge that is too thin to keep the parts at its tip, which would
// then get the height of some part far along it.
static bool lies_on_split(const height_builder* self, int depth, wits_offset from, wits_offset to) {
    for (int i = 0; i < depth; i++) {
        wits_interval depths = wits_convex_depths((wits_convex){(const wits_offset[]){from, to}, 2}, self->splits[i]);
        if (wits_maxd(-depths.low, depths.high) <= SHAVING * self->baker->limits.sliver) {
            return true;
        }
    }
    return false;
}

// Takes no edge that lies on one of the first `depth` splits.
static bool choose_split(const height_builder* self, wits_span list, int pivot, int stride, int depth,
                         wits_half_plane* best) {
    wits_convex polygon = part_polygon(self, self->parts.items[pivot]);
    double least = INFINITY;
    for (int from = polygon.count - 1, to = 0; to < polygon.count; from = to++) {
        if (wits_offset_gap_squared(polygon.corners[from], polygon.corners[to]) >
            self->baker->limits.noise * self->baker->limits.noise) {
            wits_half_plane half = wits_left_of(polygon.corners[from], polygon.corners[to]);
            double score = score_split(self, list, half, stride);
            if (score < least && !lies_on_split(self, depth, polygon.corners[from], polygon.corners[to])) {
                *best = half;
                least = score;
            }
        }
    }
    return least < INFINITY;
}

static int leaf_of_part(height_builder* self, height_part part) {
    wits_plane plane = plane_of_part(self, part);
    wits_height_node node = {.plane = {(float)plane.gradient.x, (float)plane.gradient.z, (float)plane.offset}};
    self->has_room &= WITS_PUSH(self->baker->allocator, self->tree->nodes, node);
    return ~(self->tree->nodes.count - 1);
}

static int build_subtree(height_builder* self, wits_span list, int depth);

// `fallback` is for a side that has nothing wider than a sliver. That can only be the pivot's own.
static int build_side(height_builder* self, wits_span list, wits_half_plane half, int depth, height_part fallback) {
    double sliver = self->baker->limits.sliver;
    int first = self->parts.count;
    int first_corner = self->corners.count;
    for (int i = list.first; self->has_room && i < wits_span_end(list); i++) {
        height_part part = self->parts.items[i];
        wits_interval depths = wits_convex_depths(part_polygon(self, part), half);
        if (depths.high > sliver && depths.low >= -sliver) {
            self->has_room = WITS_PUSH(self->baker->allocator, self->parts, part);
        } else if (depths.high > sliver &&
                   (self->has_room = WITS_RESERVE(self->baker->allocator, self->corners,
                                                  self->corners.count + part.corners.count + 2))) {
            push_part(self, part.piece,
                      wits_convex_clip(part_polygon(self, part), half, self->baker->limits.noise,
                                       &self->corners.items[self->corners.count]));
        }
    }
    int subtree = self->has_room && self->parts.count > first
                      ? build_subtree(self, (wits_span){first, self->parts.count - first}, depth)
                      : leaf_of_part(self, fallback);
    self->parts.count = first;
    self->corners.count = first_corner;
    return subtree;
}

static int build_subtree(height_builder* self, wits_span list, int depth) {
    height_part largest = self->parts.items[list.first];
    for (int i = list.first + 1; i < wits_span_end(list); i++) {
        largest = self->parts.items[i].area > largest.area ? self->parts.items[i] : largest;
    }
    int pivot =
        list.count > 1 && depth < WITS_MAX_HEIGHT_DEPTH ? choose_pivot(self, list, plane_of_part(self, largest)) : -1;
    wits_half_plane half = {0};
    if (pivot < 0 ||
        (!choose_split(self, list, pivot, 1 + list.count / SCORED_PARTS, depth, &half) &&
         !choose_split(self, list, pivot, 1, depth, &half) && !choose_split(self, list, pivot, 1, 0, &half))) {
        return leaf_of_part(self, largest);
    }
    int index = self->tree->nodes.count;
    half = half.least > 0 ? wits_other_half(half) : half;
    self->splits[depth] = half;
    double scale = 1 / wits_maxd(-half.least, self->baker->limits.noise);
    wits_height_node node = {.split = {(float)(half.normal.x * scale), (float)(half.normal.z * scale), 0}};
    self->has_room &= WITS_PUSH(self->baker->allocator, self->tree->nodes, node);
    int origin_side = build_side(self, list, half, depth + 1, self->parts.items[pivot]);
    int far_side = build_side(self, list, wits_other_half(half), depth + 1, self->parts.items[pivot]);
    if (self->has_room) {
        self->tree->nodes.items[index].split.link = wits_height_link(origin_side, far_side);
    }
    return index;
}

static bool is_near_floor(height_builder* self, wits_convex polygon) {
    wits_tile_baker* baker = self->baker;
    double crack = baker->limits.crack;
    baker->found.count = 0;
    self->has_room &=
        wits_bvh_query(&baker->bvh, wits_rect_box(wits_rect_grow(wits_convex_rect(polygon), crack), (wits_interval){0}),
                       baker->allocator, &baker->found);
    for (int i = 0; i < baker->found.count; i++) {
        if (wits_convexes_overlap(polygon, (wits_convex){&baker->layer.triangles.items[3 * baker->found.items[i]], 3},
                                  -crack)) {
            return true;
        }
    }
    return false;
}

static bool index_floor_triangles(wits_tile_baker* baker) {
    int count = baker->layer.triangles.count / 3;
    if (!WITS_RESERVE(baker->allocator, baker->boxes, count)) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        wits_convex triangle = {&baker->layer.triangles.items[3 * i], 3};
        baker->boxes.items[i] = wits_rect_box(wits_convex_rect(triangle), (wits_interval){0});
    }
    return wits_bvh_build(&baker->bvh, baker->allocator, baker->boxes.items, count);
}

// Makes a part of what is within a rectangle, unless no agent's centre can be near it.
static void add_first_part(height_builder* self, int piece, wits_convex polygon, wits_rect rect) {
    wits_tile_baker* baker = self->baker;
    self->has_room &= WITS_RESERVE(baker->allocator, self->corners, self->corners.count + WITS_CLIPPED_CORNERS);
    wits_offset* corners = self->has_room ? &self->corners.items[self->corners.count] : NULL;
    int count = corners ? wits_convex_clip_to_rect(polygon, rect, baker->limits.noise, corners) : 0;
    if (count >= 3 && is_near_floor(self, (wits_convex){corners, count})) {
        push_part(self, piece, count);
    }
}

bool wits_build_heights(wits_tile_baker* baker, wits_height_tree* tree) {
    const wits_layer* layer = &baker->layer;
    height_builder self = {baker, tree, .has_room = index_floor_triangles(baker)};
    for (int i = 0; self.has_room && i < layer->pieces.count; i++) {
        int index = layer->pieces.items[i];
        const wits_piece* piece = &baker->pieces.items[index];
        bool is_in_crack = false;
        self.has_room = wits_test_in_crack(baker, piece, &is_in_crack);
        if (!is_in_crack) {
            add_first_part(&self, index, wits_piece_polygon(baker, piece), layer->held.items[index]);
        }
    }
    // A lid takes the plane of a side, or a long crack would get that of any piece that lies across it, however far.
    for (const wits_lid* lid = layer->lids.items; self.has_room && lid < layer->lids.items + layer->lids.count; lid++) {
        add_first_part(&self, lid->sides[baker->pieces.items[lid->sides[0]].is_steep], (wits_convex){lid->corners, 4},
                       lid->rect);
    }
    // No list is longer than the first.
    self.has_room = self.has_room && WITS_RESERVE(baker->allocator, baker->found, self.parts.count);
    int root = self.has_room && self.parts.count > 0
                   ? build_subtree(&self, (wits_span){0, self.parts.count}, 0)
                   : leaf_of_part(&self, (height_part){.piece = layer->pieces.items[0]});
    wits_release(baker->allocator, self.parts.items);
    wits_release(baker->allocator, self.corners.items);
    return self.has_room && WITS_PUSH(baker->allocator, tree->roots, root);
}
