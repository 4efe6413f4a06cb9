// A mesh's polygons, and locations on them. Everything here only reads the mesh.
#pragma once

#include <wits/nav.h>

#include "base/random.h"
#include "nav/buckets.h"

#define WITS_NO_POLYGON (-1)
#define WITS_ANY_ISLAND (-1)

/// The point is inside the polygon or on its edge, exactly. Every call here needs that, and keeps it.
typedef struct wits_location {
    int polygon;
    wits_vec2 point;
} wits_location;

/// One side of an edge. It runs to the start of its polygon's next edge.
typedef struct wits_edge {
    wits_vec2 start;
    int neighbour; // The polygon beyond it, or WITS_NO_POLYGON at a wall.
    int twin;      // The same edge in that polygon.
} wits_edge;

/// Convex, with its edges anticlockwise.
typedef struct wits_polygon {
    int first_edge;
    int edge_count;
    int island;
} wits_polygon;

/// Polygons that can all be reached from each other, and from no other.
typedef struct wits_island {
    int first, count; // Its part of the mesh's `by_island`.
    wits_lattice_box box;
} wits_island;

struct wits_mesh {
    float radius;
    float reach;  // How far off the mesh a point may be, and still be moved onto it.
    float height; // Of the floor.
    float step;   // Of the lattice.
    WITS_ARRAY(wits_polygon) polygons;
    WITS_ARRAY(wits_edge) edges;
    WITS_ARRAY(wits_island) islands;
    int* by_island;      // Every polygon, island after island.
    double* area_before; // For each place in `by_island` and the one past its end, the area of the polygons before it.
    wits_lattice_box box;
    wits_buckets buckets;     // Of polygons.
    struct wits_exits* exits; // For each polygon. These three are the mesh as search sees it: see portals.h.
    struct wits_portal* portals;
    int corner_count;
};

static inline int wits_edge_after(const wits_mesh* mesh, int polygon, int edge) {
    wits_polygon shape = mesh->polygons.items[polygon];
    return edge + 1 < shape.first_edge + shape.edge_count ? edge + 1 : shape.first_edge;
}

static inline int wits_edge_before(const wits_mesh* mesh, int polygon, int edge) {
    wits_polygon shape = mesh->polygons.items[polygon];
    return (edge > shape.first_edge ? edge : shape.first_edge + shape.edge_count) - 1;
}

static inline wits_vec2 wits_edge_end(const wits_mesh* mesh, int polygon, int edge) {
    return mesh->edges.items[wits_edge_after(mesh, polygon, edge)].start;
}

static inline int wits_location_island(const wits_mesh* mesh, wits_location location) {
    return mesh->polygons.items[location.polygon].island;
}

static inline float wits_location_height(const wits_mesh* mesh, wits_location location) {
    (void)location;
    return mesh->height;
}

static inline wits_vec3 wits_location_position(const wits_mesh* mesh, wits_location location) {
    return wits_lift(location.point, wits_location_height(mesh, location));
}

/// Its edges count as inside. False for NaN.
static inline bool wits_polygon_holds(const wits_mesh* mesh, int polygon, wits_vec2 point) {
    const wits_edge* edges = &mesh->edges.items[mesh->polygons.items[polygon].first_edge];
    int count = mesh->polygons.items[polygon].edge_count;
    bool is_inside = true;
    for (int from = count - 1, to = 0; to < count; from = to++) {
        is_inside &= wits_side(edges[from].start, edges[to].start, point) >= 0;
    }
    return is_inside;
}

/// Finds the nearest location on an island, or on WITS_ANY_ISLAND. False, with `found` left as it is, if there is none
/// `within` that distance (often mesh->reach, and it may be INFINITY) or the point is not finite.
bool wits_mesh_locate(const wits_mesh* mesh, wits_vec3 point, float within, int island, wits_location* found);

/// Finds where a path from `start` to `goal` ends, always on the start's island, and returns that path's status. With
/// WITS_PATH_GOAL_OFF_MESH, `end` is left as it is.
wits_path_status wits_mesh_locate_goal(const wits_mesh* mesh, wits_location start, wits_vec3 goal, wits_location* end);

/// Picks a location evenly from the part of an island, or of WITS_ANY_ISLAND, that is in a box. The box may be
/// infinite, or a line or a point. False if there is none.
bool wits_mesh_random_location(const wits_mesh* mesh, wits_vec2 low, wits_vec2 high, int island, wits_random* random,
                               wits_location* found);
