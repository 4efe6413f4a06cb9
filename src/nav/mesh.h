// The navmesh: its polygons, and locations on them. Everything here only reads the mesh.
//
// A mesh is divided into square tiles, whose side is the level's `patch_size`. A patch is a set of polygons in one
// tile. Each tile has a base patch, which is built without fixtures, and changes only with a baked level's regions.
// Where fixtures touch it, an overlay hides some of its polygons, and has a patch of its own in their place.
#pragma once

#include <wits/nav.h>

#include "nav/build/eroded_outline.h"
#include "nav/build/range_alloc.h"
#include "nav/jumps/arc.h"
#include "nav/jumps/jumps.h"

#include <stdatomic.h>

#define WITS_NO_POLYGON (-1)
#define WITS_ANY_ISLAND (-1)
#define WITS_HIDDEN (-1) // In place of a part.

/// The point is inside the polygon or on its edge, exactly. Every call here needs that, and preserves it. A change of
/// the level may remove the polygon, but the point and the layer still say where the location was.
typedef struct wits_location {
    int polygon;
    wits_vec2 point;
    int layer;
} wits_location;

/// A half edge. It runs to the start of its polygon's next edge.
typedef struct wits_edge {
    wits_vec2 start;
    int neighbour; // The polygon beyond it, or WITS_NO_POLYGON at a wall.
    int twin;      // The same edge in that polygon.
} wits_edge;

/// Convex, with its edges anticlockwise.
typedef struct wits_polygon {
    int first_edge;
    int edge_count;
    int part; // Or WITS_HIDDEN, under an overlay.
    int layer;
    float unit_cost; // The cost of each unit of length walked on it.
    int first_link;  // The first link that starts on it, from 1, or 0 for none.
} wits_polygon;

/// A part is a connected component of one tile. An island is a connected component of the whole mesh, and is
/// identified by its lowest part.
typedef struct wits_mesh_part {
    int island;
    int node; // For an island that has links, its index in the closure.
    wits_lattice_box box;
    double area;
    double island_area; // For the part that identifies an island.
} wits_mesh_part;

/// An edge whose twin, if it has one, is in another tile. It runs along x or z.
typedef struct wits_border_edge {
    uint64_t middle; // The sort key: twice its midpoint on the lattice, with x in the high bits.
    int polygon, edge;
    int run;      // Its direction and length, as one number. Its twin's is the negative.
    float height; // At its midpoint.
} wits_border_edge;

enum {
    WITS_LANDMARKS = 16
};

/// A vertex's distance from each landmark, in the mesh's `landmark_unit`. See path/landmarks.h.
typedef struct wits_landmark_row {
    int16_t units[WITS_LANDMARKS];
} wits_landmark_row;

typedef struct wits_join {
    int part, other;
} wits_join;

/// Empty when zeroed.
typedef struct wits_patch {
    wits_span polygons, edges, portals;
    wits_lattice_box box;
    wits_buckets buckets;     // Of its polygons, counted from its first.
    wits_border_edge* border; // Sorted by midpoint.
    int border_count;
    int component_count;
    float min_unit_cost, max_unit_cost; // Of its polygons, if it has any.
    wits_lattice_box cheap_box;         // Of its floor that costs less than plain ground,
    float saving;                       // and the most that a path can save there.
} wits_patch;

/// An edge of an overlay, and its twin in a base polygon of the same tile.
typedef struct wits_rim_edge {
    int polygon, edge;
    int beyond, twin;
} wits_rim_edge;

/// In a flat level it hides one connected set of the polygons that fixtures touch. In a baked level it hides them all.
typedef struct wits_overlay {
    wits_patch patch;
    WITS_ARRAY(int) hidden; // In rising order.
    WITS_ARRAY(wits_rim_edge) rim;
    wits_span rows; // Of bounds on its vertices' distances from the landmarks.
    wits_lattice_box hidden_box;
    wits_lattice_box cut_box; // Outside it, the floor is the same as what it hides.
    double lost_area;
    bool keeps_joins; // It connects all that the hidden polygons did, and no part or join of its tile depends on it.
    bool is_kept;     // The update that is under way leaves it as it is.
} wits_overlay;

typedef WITS_ARRAY(wits_overlay) wits_overlays;

typedef struct wits_tile {
    wits_patch base;
    wits_overlays overlays; // In the order of their first hidden polygons.
    wits_edge* base_edges;  // As they were before any rim was joined to them. NULL until then.
    int hidden_count;
    wits_span parts, part_room;         // Those in use, and those allocated.
    WITS_ARRAY(wits_join) joins;        // The pairs of parts that its border edges join.
    float min_unit_cost, max_unit_cost; // Of the polygons in use.
    uint64_t version;                   // Of the level's fixtures, when it was last rebuilt,
    uint64_t bake_version;              // and when it was last baked again, which numbers its layers anew.
    bool is_staged;                     // The update that is under way includes it.
} wits_tile;

/// One direction of an off-mesh link.
typedef struct wits_link {
    wits_fixture_id id;
    wits_location anchors[2]; // Its ends on the base patches.
    wits_location ends[2];    // The same on the active patches, with no polygon under an obstacle.
    double length, cost;      // Height included.
    double distance;          // What it adds to a walking distance: its length, or less for a cost under 1.
    int next;                 // The next that starts on the same polygon, from 1.
    int next_teleporter;      // Likewise. See path/teleporters.h.
    int capacity;             // Or 0 for WITS_AUTO.
    bool is_crossed_by_game;
    bool is_placed;     // Its ends have been found once.
    bool is_obstructed; // An obstacle is in the way of its arc.
    wits_link_arc arc;  // Of a drop or a jump alone.
} wits_link;

typedef WITS_ARRAY(wits_link) wits_links;

/// An island that has links.
typedef struct wits_closure_node {
    int island;
    int component; // Islands that lead to each other share one.
    wits_span row; // Of the closure's words: a bit for each other component that it leads to.
    // For the search that finds the components. Arcs and visits count from 1.
    int first_arc, next_arc, visit, lowest_visit, parent, next_open;
} wits_closure_node;

typedef struct wits_closure_arc {
    int to, next;
} wits_closure_arc;

/// The transitive closure of the links: which islands lead to which.
typedef struct wits_closure {
    WITS_ARRAY(wits_closure_node) nodes;
    WITS_ARRAY(wits_closure_arc) arcs;
    WITS_ARRAY(uint64_t) words;
} wits_closure;

typedef struct wits_staged_tile {
    int tile;
    wits_overlays overlays; // All that it will have. After the commit, all that it had.
    wits_span part_room;    // Likewise, if it needs more.
    wits_patch old_base;    // If it has a new one. That is in place already, since fixtures find their floors on it.
    bool has_new_base;
    bool is_kept; // The tile keeps its polygons, which are only stitched again.
} wits_staged_tile;

struct wits_mesh {
    const wits_eroded_outline* eroded;
    const wits_terrain* terrain; // NULL if the level is flat.
    float radius;
    float reach;  // How far off the mesh a point may be, and still be moved onto it.
    float height; // Of a flat floor.
    float step;   // Of the lattice.

    // Patches own spans of these, so not every item is in use. Their `count` is not maintained.
    WITS_ARRAY(wits_polygon) polygons;
    WITS_ARRAY(struct wits_exits) exits; // For each polygon. These three are the mesh as search sees it: see portals.h.
    WITS_ARRAY(struct wits_portal) portals;
    WITS_ARRAY(int) corners; // For each edge.
    WITS_ARRAY(wits_edge) edges;
    WITS_ARRAY(wits_mesh_part) parts;
    wits_span_allocator polygon_spans, portal_spans, edge_spans, part_spans;

    WITS_ARRAY(wits_landmark_row) landmark_rows;
    WITS_ARRAY(int) edge_rows; // For each edge, the row of its start, or 0. If negated, that row and the next bound it.
    wits_span_allocator row_spans;
    float landmark_unit; // 0 if it has no landmarks, and the three above are then unused.

    wits_tile* tiles;
    int base_count; // The base patches have the polygons before this one. 0 once any of them has been replaced.
    int overlay_count;
    wits_links links; // The drops and jumps by tile, and then the level's links that are on and that it may use.
    int jump_count;
    wits_links staged_jumps; // All of them, as they will be after the update that is under way.
    bool has_staged_jumps;
    wits_closure closure;
    WITS_ARRAY(uint64_t) dead_end_exceptions; // A bit for each rank. See dead_ends/exceptions.h.
    double min_unit_cost;                     // Of any polygon.
    double min_link_unit_cost;                // Of that, or of any link for its length on the ground.
    int first_teleporter, teleporter_count;
    double largest_island_area;
    bool is_weighted; // Its polygons' unit costs differ.

    wits_area_rules rules;
    const wits_area_rules* lasting_rules; // The level's copy, which outlives the mesh.
    uint64_t edit_count; // Rises whenever anything in it may have moved. No other mesh of the level has had the same.
    atomic_int agent_count; // In all crowds, which may be on several threads.
    WITS_ARRAY(wits_staged_tile) staged;
    WITS_ARRAY(int) flood; // Working space, with room for the polygons of any staged tile.
};

/// A crowd holds its agents' meshes as const, and changes only this.
static inline void wits_mesh_count_agents(const wits_mesh* mesh, int change) {
    atomic_fetch_add_explicit(&((wits_mesh*)mesh)->agent_count, change, memory_order_relaxed);
}

/// Whether no area and no teleporter can make a path cheaper than a shorter walk.
static inline bool wits_costs_by_length(const wits_mesh* mesh) {
    return !mesh->is_weighted && mesh->teleporter_count == 0;
}

static inline bool wits_is_in_use(const wits_mesh* mesh, int polygon) {
    return mesh->polygons.items[polygon].part != WITS_HIDDEN;
}

/// A tile's base patch is number 0, and those of its overlays follow. NULL past the last.
static inline const wits_patch* wits_tile_patch(const wits_tile* tile, int number) {
    return number == 0 ? &tile->base : number <= tile->overlays.count ? &tile->overlays.items[number - 1].patch : NULL;
}

/// Steps through the patches of a tile that have any polygon in use.
#define WITS_EACH_PATCH(patch, tile)                                                                                   \
    for (const wits_patch*(patch) = wits_tile_patch(tile, (tile)->hidden_count == (tile)->base.polygons.count); patch; \
         (patch) = wits_patch_after(tile, patch))

static inline const wits_patch* wits_patch_after(const wits_tile* tile, const wits_patch* patch) {
    return wits_tile_patch(tile,
                           patch == &tile->base ? 1 : 2 + (int)((const wits_overlay*)patch - tile->overlays.items));
}

/// Walks the polygons of a tile that are in use:
///
///     for (wits_tile_walk walk = wits_walk_tile(mesh, tile); wits_tile_walk_next(mesh, &walk);) { walk.polygon }
typedef struct wits_tile_walk {
    int polygon;
    const wits_tile* tile;
    const wits_patch* patch;
} wits_tile_walk;

static inline wits_tile_walk wits_walk_tile(const wits_mesh* mesh, int tile) {
    return (wits_tile_walk){mesh->tiles[tile].base.polygons.first - 1, &mesh->tiles[tile], &mesh->tiles[tile].base};
}

static inline bool wits_tile_walk_next(const wits_mesh* mesh, wits_tile_walk* self) {
    while (self->patch) {
        if (++self->polygon == wits_span_end(self->patch->polygons)) {
            self->patch = wits_patch_after(self->tile, self->patch);
            self->polygon = self->patch ? self->patch->polygons.first - 1 : WITS_NO_POLYGON;
        } else if (wits_is_in_use(mesh, self->polygon)) {
            return true;
        }
    }
    return false;
}

/// An edge of a base patch, with its twin in that patch whatever overlays there are.
static inline wits_edge wits_base_edge(const wits_mesh* mesh, int tile, int edge) {
    const wits_tile* own = &mesh->tiles[tile];
    return own->base_edges ? own->base_edges[edge - own->base.edges.first] : mesh->edges.items[edge];
}

static inline const wits_patch* wits_base_patch(const wits_mesh* mesh, int tile) {
    return &mesh->tiles[tile].base;
}

static inline int wits_edge_after(const wits_mesh* mesh, int polygon, int edge) {
    const wits_polygon* shape = &mesh->polygons.items[polygon];
    return edge + 1 < shape->first_edge + shape->edge_count ? edge + 1 : shape->first_edge;
}

static inline int wits_edge_before(const wits_mesh* mesh, int polygon, int edge) {
    const wits_polygon* shape = &mesh->polygons.items[polygon];
    return (edge > shape->first_edge ? edge : shape->first_edge + shape->edge_count) - 1;
}

static inline wits_vec2 wits_edge_end(const wits_mesh* mesh, int polygon, int edge) {
    return mesh->edges.items[wits_edge_after(mesh, polygon, edge)].start;
}

static inline wits_location wits_location_in(const wits_mesh* mesh, int polygon, wits_vec2 point) {
    return (wits_location){polygon, point, mesh->polygons.items[polygon].layer};
}

static inline bool wits_same_place(wits_location a, wits_location b) {
    return a.layer == b.layer && wits_same_point(a.point, b.point);
}

static inline int wits_polygon_island(const wits_mesh* mesh, int polygon) {
    return mesh->parts.items[mesh->polygons.items[polygon].part].island;
}

static inline int wits_location_island(const wits_mesh* mesh, wits_location location) {
    return wits_polygon_island(mesh, location.polygon);
}

static inline double wits_location_island_area(const wits_mesh* mesh, wits_location location) {
    return mesh->parts.items[wits_location_island(mesh, location)].island_area;
}

/// NULL if the island has no link.
static inline const wits_closure_node* wits_island_node(const wits_mesh* mesh, int island) {
    int node = mesh->parts.items[island].node;
    const wits_closure_node* nodes = mesh->closure.nodes.items;
    return node < mesh->closure.nodes.count && nodes[node].island == island ? &nodes[node] : NULL;
}

/// By walking and by links. Everything can be reached from WITS_ANY_ISLAND.
static inline bool wits_island_leads_to(const wits_mesh* mesh, int island, int other) {
    if (island == other || island == WITS_ANY_ISLAND || mesh->links.count == 0) {
        return island == other || island == WITS_ANY_ISLAND;
    }
    const wits_closure_node* from = wits_island_node(mesh, island);
    const wits_closure_node* to = wits_island_node(mesh, other);
    if (!from || !to) {
        return false;
    }
    int word = to->component / 64;
    return from->component == to->component ||
           (word < from->row.count && mesh->closure.words.items[from->row.first + word] >> to->component % 64 & 1);
}

static inline float wits_layer_height(const wits_mesh* mesh, int layer, wits_vec2 point) {
    return mesh->terrain ? wits_terrain_height(mesh->terrain, layer, point) : mesh->height;
}

static inline float wits_location_height(const wits_mesh* mesh, wits_location location) {
    return wits_layer_height(mesh, location.layer, location.point);
}

static inline wits_vec3 wits_location_position(const wits_mesh* mesh, wits_location location) {
    return wits_lift(location.point, wits_location_height(mesh, location));
}

/// Whether a point that is on two layers is one place, where they meet.
static inline bool wits_is_same_floor(const wits_mesh* mesh, int layer, int other, wits_vec2 point) {
    return layer == other || !mesh->terrain ||
           fabsf(wits_layer_height(mesh, layer, point) - wits_layer_height(mesh, other, point)) <
               wits_meeting_distance(mesh->terrain);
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
