// Navigation: a level's navmesh for each radius of agent, queries on it, and the shortest paths across it.
//
//     const wits_mesh* mesh = wits_level_mesh(level, 0.4f, &error);
//     wits_path_finder* finder = wits_path_finder_create(NULL, &error);
//     const wits_path* path = wits_find_path(finder, mesh, start, goal, &error);
//
// Any number of threads may query a mesh, each with a finder of its own, while nothing changes its level.
//
// A point that is a little off the mesh (up to about three radii) is first snapped to the nearest point on the mesh,
// and never through a wall or a floor. A point's y only picks its floor: the one under it, or else the nearest.
#ifndef WITS_NAV_H
#define WITS_NAV_H

#include "buffer.h"
#include "draw.h"
#include "level.h"

/// A navmesh: where the centre of an agent of one radius can be, as convex polygons.
typedef struct wits_mesh wits_mesh;

/// The largest radius on a grid, in cells. The time to build a mesh grows with the square of a large radius.
#define WITS_MAX_RADIUS_CELLS 64

/// For one level. Each radius has a mesh for each set of area rules that it is used with.
#define WITS_MAX_MESHES 1024

/// The mesh for agents of a radius, which may be 0. The first call for a radius builds the mesh, and so changes the
/// level. The mesh then lasts until it is released. It stays one radius from every wall, and any gap a tenth wider than
/// the agent is open. Where the agent fits nowhere, the mesh is empty. A baked level gives an error in place of an
/// empty mesh, unless its options gave it bounds.
WITS_API const wits_mesh* wits_level_mesh(wits_level* level, float radius, wits_error* error);

/// The longest `jump_distance`, in multiples of the `height` that a level is baked with.
#define WITS_MAX_JUMP_HEIGHTS 16

/// A query filter: the areas that one kind of agent may enter, what they cost it, and how far it can drop and jump.
typedef struct wits_area_rules {
    size_t size;
    uint32_t mask;               ///< Bit n allows area n and that area's links. Default all.
    float costs[WITS_MAX_AREAS]; ///< Multiplies the cost of each area, by 0.001 to 1000. Default 1.
    // On a baked level, the mesh gets links for the drops and jumps that are within these limits. Each defaults to 0.
    float drop;                     ///< The highest ledge that it drops from. It also drops as far as it can jump up.
    float jump_height;              ///< The highest ledge that it jumps onto, and the highest rail that it jumps over.
    float jump_distance;            ///< The widest gap that it jumps, from ledge to ledge.
    bool are_jumps_crossed_by_game; ///< As a link's `is_crossed_by_game`, for drops and jumps. Default false.
} wits_area_rules;

WITS_API void wits_area_rules_fill(wits_area_rules* rules, size_t size);
#define wits_area_rules_init(rules) wits_area_rules_fill(rules, WITS_END_OF(wits_area_rules, are_jumps_crossed_by_game))

/// The same for agents with rules of their own. Each different set has a mesh, so keep to a few. `rules` may be NULL.
WITS_API const wits_mesh* wits_level_mesh_for(wits_level* level, float radius, const wits_area_rules* rules,
                                              wits_error* error);

/// Frees a mesh, so that changes to the level no longer have to keep it up to date. Nothing may use the pointer
/// afterwards, a finder's unfinished search included. Asking for the mesh again builds it again. This fails with
/// WITS_INVALID while a crowd has an agent on the mesh. The index of its radius stays.
WITS_API wits_status wits_level_release_mesh(wits_level* level, const wits_mesh* mesh, wits_error* error);

// Queries. Each returns false, and fills nothing, if its starting point is off the mesh.

/// Finds the point of the mesh that is nearest to `point`. False if there is none `within` that distance on the ground
/// plane, on the point's side of the walls. With INFINITY, a point that is walled in gets the nearest of all.
WITS_API bool wits_mesh_nearest_point(const wits_mesh* mesh, wits_vec3 point, float within, wits_vec3* nearest);

/// Finds the height of the floor at a point.
WITS_API bool wits_mesh_height(const wits_mesh* mesh, wits_vec3 point, float* height);

/// A point on the boundary of a mesh, which is one radius from a wall.
typedef struct wits_mesh_hit {
    wits_vec3 point;
    wits_vec3 normal; ///< Horizontal, of length 1, and away from the wall. Zero if there is no wall.
    float distance;   ///< From the start, on the ground plane.
    bool is_at_wall;
} wits_mesh_hit;

/// Follows the floor in a straight line, up to the x and z of `to` or the first wall.
WITS_API bool wits_mesh_raycast(const wits_mesh* mesh, wits_vec3 from, wits_vec3 to, wits_mesh_hit* hit);

/// Moves towards `to` as a character does: it follows the floor, slides along walls, and never leaves the mesh.
WITS_API bool wits_mesh_move(const wits_mesh* mesh, wits_vec3 from, wits_vec3 to, wits_vec3* end);

/// Finds the nearest edge of the floor that `point` is on. False too if there is none `within` that distance.
WITS_API bool wits_mesh_nearest_wall(const wits_mesh* mesh, wits_vec3 point, float within, wits_mesh_hit* hit);

/// Whether a path would be complete, links included. The call takes constant time.
WITS_API bool wits_mesh_can_reach(const wits_mesh* mesh, wits_vec3 from, wits_vec3 to);

/// Whether this mesh's agents can use a link at present.
WITS_API bool wits_mesh_has_link(const wits_mesh* mesh, wits_fixture_id link);

typedef enum wits_link_kind {
    WITS_LINK_NONE = 0,  ///< A null id.
    WITS_LINK_ADDED = 1, ///< By wits_level_add_link.
    WITS_LINK_DROP = 2,  ///< Found from the level's triangles: off a ledge.
    WITS_LINK_JUMP = 3,  ///< Found likewise: onto a ledge, across a gap or over a rail.
} wits_link_kind;

/// The kind of a link that a path or a crowd has named. A found link is no fixture, and cannot be switched or removed.
WITS_API wits_link_kind wits_link_kind_of(wits_fixture_id link);

/// No arc has more points than this.
#define WITS_MAX_ARC_POINTS 16

/// The line that an agent's feet follow across a link, from the end that is nearer to `from`. It clears a baked level's
/// triangles with the agent's body. It is straight on a flat level, or if no arc is clear. The call writes up to
/// `capacity` points, and returns how many there are: 0 if the mesh's agents cannot use the link.
WITS_API int wits_mesh_link_arc(const wits_mesh* mesh, wits_fixture_id link, wits_vec3 from, wits_vec3* points,
                                int capacity);

/// Picks a uniformly random point that can be reached from `from`, between the x and z of `low` and `high`. Where
/// floors are stacked and `low.y` is under `high.y`, the point is between those heights too. `seed` may start as any
/// number, and advances with each call. False too if there is no such point.
WITS_API bool wits_mesh_random_point(const wits_mesh* mesh, wits_vec3 from, wits_vec3 low, wits_vec3 high,
                                     uint64_t* seed, wits_vec3* point);

/// Draws the floor, then each edge once as a wall or a portal, and then the links. All of it follows the surface.
WITS_API wits_status wits_mesh_draw(const wits_mesh* mesh, const wits_draw* draw);

/// The floor as triangles of three corners, anticlockwise from above, and its walls as lines of two. Each call writes
/// as many whole triangles or lines as fit in `capacity` corners, and returns how many corners there are in all.
WITS_API int wits_mesh_triangles(const wits_mesh* mesh, wits_vec3* corners, int capacity);
WITS_API int wits_mesh_lines(const wits_mesh* mesh, wits_vec3* corners, int capacity);

typedef enum wits_path_status {
    WITS_PATH_COMPLETE = 0,       ///< It ends at the goal, or within 1.5 radii of a goal that is too near a wall.
    WITS_PATH_PARTIAL = 1,        ///< The goal is cut off, or the agent does not fit there. It ends near it.
    WITS_PATH_START_OFF_MESH = 2, ///< There are no points.
    WITS_PATH_GOAL_OFF_MESH = 3,  ///< There are no points.
    WITS_PATH_PENDING = 4,        ///< A time-sliced search is unfinished. There are no points yet.
} wits_path_status;

/// "complete", "partial", "start_off_mesh", "goal_off_mesh" or "pending".
WITS_API const char* wits_path_status_text(wits_path_status status);

/// Only Wits makes these, so later versions may add fields.
typedef struct wits_path {
    wits_path_status status;
    int point_count;
    const wits_vec3* points;      ///< The start, each place where the path turns or its slope changes, and the end.
    const wits_fixture_id* links; ///< For each point, the link that leads from it to the next, or a null id.
    double length;                ///< On the ground plane.
    double cost;                  ///< Its length, weighted by the costs of areas and links.
} wits_path;

/// A path query's working memory, for one thread and any mesh. It grows to fit, and then allocates nothing more.
typedef struct wits_path_finder wits_path_finder;

WITS_API wits_path_finder* wits_path_finder_create(const wits_allocator* allocator, wits_error* error);
WITS_API void wits_path_finder_destroy(wits_path_finder* finder);

/// Finds the shortest any-angle path. Where areas have costs, the path is nearly the cheapest. The finder owns the
/// path, which lasts until the finder's next search. An end that is not finite is off the mesh. NULL only for a null
/// argument, or if there is no memory.
WITS_API const wits_path* wits_find_path(wits_path_finder* finder, const wits_mesh* mesh, wits_vec3 start,
                                         wits_vec3 goal, wits_error* error);

/// The same search, time-sliced. Begin it, and then continue until the path is not WITS_PATH_PENDING. A slice expands
/// about `work` polygons, at some 15 a microsecond. If the level changes between two slices, the search restarts with
/// slices twice as large, so that it always ends.
WITS_API wits_status wits_path_begin(wits_path_finder* finder, const wits_mesh* mesh, wits_vec3 start, wits_vec3 goal,
                                     wits_error* error);
WITS_API const wits_path* wits_path_continue(wits_path_finder* finder, int work, wits_error* error);

// Walking distances. One is the length of the shortest path, by links too. Areas' costs do not count, but a link whose
// own `cost` is under 1 is that much shorter. Each call is one search, and leaves the finder's path as it is.

/// Writes the distance from one point to each of `count` others. A point gets INFINITY if it is farther than `within`,
/// which may be INFINITY, or if a path to it would not be complete.
WITS_API wits_status wits_find_distances(wits_path_finder* finder, const wits_mesh* mesh, wits_vec3 from,
                                         const wits_vec3* to, int count, float within, float* distances,
                                         wits_error* error);

#define WITS_MAX_REACH_POINTS 4194304

/// Only Wits makes these, so later versions may add fields.
typedef struct wits_reach {
    int point_count;
    const wits_vec3* points; ///< In no useful order.
    const float* distances;  ///< For each point.
} wits_reach;

/// Finds all the floor `within` a distance, on every storey, as the middles of a grid of squares `spacing` wide that
/// has a corner at the origin. A start that is off the mesh reaches nothing. The finder owns the result, which lasts
/// until its next reach. NULL for a bad argument, with too many points, or if there is no memory.
WITS_API const wits_reach* wits_find_reach(wits_path_finder* finder, const wits_mesh* mesh, wits_vec3 from,
                                           float within, float spacing, wits_error* error);

// A path index (hub labels) is precomputed for one radius, and finds paths much faster, with the same lengths. It
// covers the level without its fixtures. Where fixtures are in the way, a path is searched for as usual. Paths and
// crowds use an index as soon as the level has it. Building or loading an index changes the level.

WITS_API wits_status wits_level_build_index(wits_level* level, float radius, wits_error* error);

/// The bytes are the same on every machine.
WITS_API wits_status wits_level_save_index(const wits_level* level, float radius, wits_buffer* saved,
                                           wits_error* error);

/// Loads a saved index in place of building it. An index that is damaged, or of another level or radius, is refused.
WITS_API wits_status wits_level_load_index(wits_level* level, float radius, const void* bytes, size_t size,
                                           wits_error* error);

/// Frees the index of a radius, if there is one. Paths are then searched for as usual.
WITS_API wits_status wits_level_release_index(wits_level* level, float radius);

#endif
