// What the stages of a tile's bake share. In their order, they:
//
//   pieces.c       cut each face that points up into convex pieces that have headroom, and are outside every solid
//   contacts.c     find where an agent can pass from one piece to the next
//   risers.c       drop the steep pieces that are more than a step
//   sheets.c       split the tile into boxes in which connected floor does not lie over itself
//   layers.c       gather those sheets into layers, which are flat when seen from above
//   lids.c         list the cracks that it bridges
//   wall_chains.c  join a layer's remaining edges, its walls, into chains
//   erosion.c      take away what is within a radius of a chain, and trace the outline of the rest
//   simplify.c     simplify that outline
//   heights.c      build the layer's height tree
//
// Soup has no exact topology, so the stages before erosion work in doubles, with tolerances. They need only find the
// walls: erosion is exact on the lattice, and its radius seals any small gap that they leave between two walls.
//
// Every x and z here is measured from the tile's low corner.
#pragma once

#include "bake/baked_tile.h"
#include "bake/tile/convex.h"
#include "base/span.h"
#include "geom/classify_faces.h"

/// The settings in doubles, and the tolerances that follow from them.
typedef struct wits_bake_limits {
    double radius, height, climb;
    double least_upness, steepest; // The cosine and the tangent of the steepest walkable slope.
    double noise;                  // Points this near a line are on it.
    double sliver;                 // A piece or a wall that is smaller than this is left out.
    double crack;                  // The widest gap that is walked over.
    double bump;                   // Floors whose heights differ by less than this are level with each other.
    double foothold;               // The least depth of a ledge that can be climbed from.
    double halo;                   // No wall that is farther from a point than this keeps an agent from it.
    double margin;                 // See wits_bake_margin.
} wits_bake_limits;

/// A height for each point of the ground.
typedef struct wits_plane {
    wits_offset gradient;
    double offset;
} wits_plane;

static inline double wits_plane_at(wits_plane plane, wits_offset point) {
    return wits_offset_dot(plane.gradient, point) + plane.offset;
}

typedef struct wits_soup_triangle {
    const wits_vec3* corners;
    int soup, index;
} wits_soup_triangle;

/// A convex part of one face. No two overlap, unless there is headroom between them.
typedef struct wits_piece {
    wits_span edges;    // In the baker's `corners` and `edges`.
    wits_span contacts; // By edge, and then in order along it.
    wits_span overlaps; // The pieces above and below it, in the baker's `overlaps`.
    wits_plane plane;
    wits_rect rect;
    wits_interval heights;
    bool is_steep;   // It is floor only as a part of a step.
    bool is_in_open; // No wall, and nothing higher than a step, touches its face.
    bool is_narrow;  // It may be no wider than a crack.
    bool is_dropped;
} wits_piece;

/// An edge of a piece. It starts at the corner with the same index.
typedef struct wits_piece_edge {
    wits_offset direction;
    double length;
    double unmatched; // How much of it no other edge has been found to lie along.
    double
        moment; // Twice the first moment of that. Beside a needle, one stretch can be matched twice and another missed.
    wits_interval at_ledge; // Spans the stretches where a step is shut because a ledge is too narrow.
} wits_piece_edge;

/// A stretch of an edge across which an agent can pass to another piece. Each has a twin on that piece.
typedef struct wits_contact {
    int piece, edge, other;
    float rise;          // To the other piece, at its middle.
    float gaps[2];       // The width of a crack at its two ends. Its twin's are 0.
    wits_interval along; // From the edge's start.
} wits_contact;

/// A box, and connected pieces in and round it that do not lie over each other.
typedef struct wits_sheet {
    wits_lattice_box box;
    wits_span pieces; // In the baker's `sheet_pieces`.
    double lowest;
    bool is_whole; // Its floor goes on in no other sheet.
    bool is_taken; // By a layer.
} wits_sheet;

/// See lids.h.
typedef struct wits_lid {
    wits_offset corners[4];
    wits_rect rect; // Of the part that is on the layer.
    int sides[2];   // The pieces that it joins.
} wits_lid;

/// The layer that is being made.
typedef struct wits_layer {
    wits_indexes sheets;
    wits_indexes pieces;
    WITS_ARRAY(wits_rect) held; // For every piece, the part that the layer has. Most are empty.
    WITS_ARRAY(wits_lid) lids;
    wits_bvh lid_bvh;
    wits_outlines chains;
    wits_boundary_edges outline; // Loop after loop.
    wits_indexes loop_ends;
    WITS_ARRAY(wits_offset) triangles; // Of its floor, as three corners each.
} wits_layer;

struct wits_tile_baker {
    const wits_allocator* allocator;
    wits_bake_limits limits;
    double step;
    wits_lattice_box box;
    wits_offset origin;
    WITS_ARRAY(wits_soup) soups; // Those that are near the tile.
    int64_t work_left;           // See wits_spend_work.

    WITS_ARRAY(wits_piece) pieces;
    WITS_ARRAY(wits_offset) corners;
    WITS_ARRAY(wits_piece_edge) edges;
    wits_bvh piece_bvh;
    WITS_ARRAY(wits_contact) contacts;
    wits_indexes overlaps;
    WITS_ARRAY(wits_sheet) sheets;
    wits_indexes sheet_pieces;
    wits_layer layer;

    // Scratch, which no stage leaves anything in for another.
    WITS_ARRAY(wits_soup_triangle) near; // From wits_find_triangles.
    wits_indexes found;                  // From that and from wits_find_pieces.
    WITS_ARRAY(wits_aabb) boxes;
    wits_indexes marks;
    wits_bvh bvh;
    wits_sorter order; // For wits_find_triangles.
    wits_sorter sorter;
    wits_face_classifier classifier;
};

static inline wits_convex wits_piece_polygon(const wits_tile_baker* baker, const wits_piece* piece) {
    return (wits_convex){&baker->corners.items[piece->edges.first], piece->edges.count};
}

static inline wits_clip_point wits_local_point(const wits_tile_baker* baker, wits_vec3 point) {
    return (wits_clip_point){{point.x - baker->origin.x, point.z - baker->origin.z}, point.y};
}

static inline wits_offset wits_local_lattice_point(const wits_tile_baker* baker, wits_lattice_point point) {
    return (wits_offset){(point.x - baker->box.low.x) * baker->step, (point.z - baker->box.low.z) * baker->step};
}

static inline wits_rect wits_local_rect(const wits_tile_baker* baker, wits_lattice_box box) {
    return (wits_rect){wits_local_lattice_point(baker, box.low), wits_local_lattice_point(baker, box.high)};
}

static inline wits_lattice_point wits_nearest_lattice_point(const wits_tile_baker* baker, wits_offset point) {
    return (wits_lattice_point){baker->box.low.x + (int32_t)floor(point.x / baker->step + 0.5),
                                baker->box.low.z + (int32_t)floor(point.z / baker->step + 0.5)};
}

/// Rounding keeps the order of numbers, so two boxes that touch in doubles still touch.
static inline wits_aabb wits_rect_box(wits_rect rect, wits_interval heights) {
    return (wits_aabb){{(float)rect.low.x, (float)heights.low, (float)rect.low.z},
                       {(float)rect.high.x, (float)heights.high, (float)rect.high.z}};
}

static inline wits_offset wits_contact_point(const wits_tile_baker* baker, int edge, double along) {
    return wits_offset_along(baker->corners.items[edge], baker->edges.items[edge].direction, along);
}

/// Counts triangles and pieces that are about to be tested. A pile of triangles that all cross each other needs work by
/// the cube of their number or worse, so a tile has a budget. False once that is spent.
static inline bool wits_spend_work(wits_tile_baker* baker, int count) {
    baker->work_left -= count;
    return baker->work_left >= 0;
}

// Each call below returns false if there is no memory, or if the tile's budget is spent.

/// Lists in `near` the triangles whose boxes touch a box.
bool wits_find_triangles(wits_tile_baker* baker, wits_rect rect, wits_interval heights);

/// Lists in `found` the pieces whose boxes touch a box.
bool wits_find_pieces(wits_tile_baker* baker, wits_rect rect, wits_interval heights);

bool wits_cut_pieces(wits_tile_baker* baker);
bool wits_find_contacts(wits_tile_baker* baker);
void wits_drop_tall_risers(wits_tile_baker* baker);
bool wits_split_into_sheets(wits_tile_baker* baker);

/// Fills the layer's sheets and pieces from the sheets that are not taken. It has none after the last.
bool wits_gather_layer(wits_tile_baker* baker);

bool wits_chain_walls(wits_tile_baker* baker);

/// Fills the layer's outline and triangles.
bool wits_erode_layer(wits_tile_baker* baker);

bool wits_simplify_outline(wits_tile_baker* baker);

/// Appends the layer's root to the tree.
bool wits_build_heights(wits_tile_baker* baker, wits_height_tree* tree);

/// Whether two pieces lie over each other within a rectangle.
bool wits_pieces_overlap_in(const wits_tile_baker* baker, int piece, int other, wits_rect rect);
