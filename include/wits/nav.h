// Navigation: levels, a mesh for each radius of agent, and the shortest paths across it.
//
//     wits_level* level = wits_level_from_tiles(tiles, sizeof tiles[0][0], WIDTH, DEPTH, NULL, &error);
//     const wits_mesh* mesh = wits_level_mesh(level, 0.4f, &error);
//     wits_path_finder* finder = wits_path_finder_create(NULL, &error);
//     const wits_path* path = wits_find_path(finder, mesh, start, goal, &error);
//
// A mesh never changes, so any number of threads may query it, each with a finder of its own.
#ifndef WITS_NAV_H
#define WITS_NAV_H

#include "base.h"
#include "draw.h"

/// The walls of a place. It owns the meshes that are made from it.
typedef struct wits_level wits_level;

/// Where the centre of an agent of one radius can be, as convex polygons.
typedef struct wits_mesh wits_mesh;

/// The most columns, and the most rows, of a grid.
#define WITS_MAX_GRID_SIDE 4096

/// The largest radius, in cells. The time to build a mesh grows with the square of a large radius.
#define WITS_MAX_RADIUS_CELLS 64

typedef struct wits_level_options {
    size_t size;
    const wits_allocator* allocator;
    /// Whether one of the game's tiles is a wall. By default, any tile that is not zero is.
    bool (*is_wall)(const void* tile, void* context);
    void* context;
    wits_vec3 origin; ///< The low corner of column 0 of row 0, and the height of the floor. Default 0, 0, 0.
    float cell_size;  ///< The side of a cell. Default 1.
} wits_level_options;

WITS_API void wits_level_options_fill(wits_level_options* options, size_t size);
#define wits_level_options_init(options) wits_level_options_fill(options, WITS_END_OF(wits_level_options, cell_size))

/// A level from `depth` rows of `width` tiles, each of `tile_size` bytes. Columns run along x, and rows along z.
/// Nothing passes between two walls that touch at a corner. The tiles are not kept, and `options` may be NULL.
WITS_API wits_level* wits_level_from_tiles(const void* tiles, size_t tile_size, int width, int depth,
                                           const wits_level_options* options, wits_error* error);

/// The same from strings of one length, in which . G S are floor and # @ O T W are walls. An error's line and column
/// are the row and the column at fault, from 1.
WITS_API wits_level* wits_level_from_rows(const char* const* rows, int row_count, const wits_level_options* options,
                                          wits_error* error);

WITS_API void wits_level_destroy(wits_level* level);

/// The corners of the box that holds the level.
WITS_API void wits_level_bounds(const wits_level* level, wits_vec3* low, wits_vec3* high);

/// The mesh for agents of a radius, which may be 0. The first call for a radius builds it, and so changes the level; it
/// then lasts as long as the level. It keeps the radius from every wall, and any gap a tenth wider than the agent is
/// open. Where the agent fits nowhere, the mesh is empty.
WITS_API const wits_mesh* wits_level_mesh(wits_level* level, float radius, wits_error* error);

/// Finds the point of the mesh that is nearest to `point` on the ground plane. False if there is none `within` that
/// distance, which may be INFINITY.
WITS_API bool wits_mesh_nearest_point(const wits_mesh* mesh, wits_vec3 point, float within, wits_vec3* nearest);

/// Picks a point that can be reached from `from`, evenly from the part of the mesh between the x and z of `low` and
/// `high`. `seed` may start as any number, and moves on with each call. False if there is no such point.
WITS_API bool wits_mesh_random_point(const wits_mesh* mesh, wits_vec3 from, wits_vec3 low, wits_vec3 high,
                                     uint64_t* seed, wits_vec3* point);

/// Draws each polygon as floor, and then each edge once, as a wall or a portal.
WITS_API wits_status wits_mesh_draw(const wits_mesh* mesh, const wits_draw* draw);

/// An end that is a little off the mesh is first moved to the nearest point on it. A little is the radius, plus the
/// larger of half the radius and three quarters of a cell.
typedef enum wits_path_status {
    WITS_PATH_COMPLETE = 0,       ///< It ends at the goal, or within 1.5 radii of a goal that is too near a wall.
    WITS_PATH_PARTIAL = 1,        ///< The goal is cut off, or in a wall. It ends as near as can be reached.
    WITS_PATH_START_OFF_MESH = 2, ///< There are no points.
    WITS_PATH_GOAL_OFF_MESH = 3,  ///< There are no points.
} wits_path_status;

/// "complete", "partial", "start_off_mesh" or "goal_off_mesh".
WITS_API const char* wits_path_status_text(wits_path_status status);

/// Only Wits makes these, so later versions may add fields.
typedef struct wits_path {
    wits_path_status status;
    int point_count;
    const wits_vec3* points; ///< The start, each corner where the path turns, and the end.
    double length;           ///< On the ground plane.
} wits_path;

/// The memory that searches work in, for one thread and any mesh. It grows to fit, and after that allocates nothing.
typedef struct wits_path_finder wits_path_finder;

WITS_API wits_path_finder* wits_path_finder_create(const wits_allocator* allocator, wits_error* error);
WITS_API void wits_path_finder_destroy(wits_path_finder* finder);

/// The shortest path on the mesh, at any angle. It is the finder's, and lasts until its next search. An end that is not
/// finite is off the mesh. NULL only for a null argument, or if there is no memory.
WITS_API const wits_path* wits_find_path(wits_path_finder* finder, const wits_mesh* mesh, wits_vec3 start,
                                         wits_vec3 goal, wits_error* error);

#endif
