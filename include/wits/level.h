// Levels: the floors and walls of a place, and its fixtures (dynamic obstacles, cost areas and off-mesh links).
//
//     wits_level* level = wits_level_from_tiles(tiles, sizeof tiles[0][0], WIDTH, DEPTH, NULL, &error);
//     wits_fixture_id door = wits_level_add_obstacle(level, wits_box_shape(doorway, 2, 0.2f), &error);
//     wits_level_switch(level, door, false, &error); // opens it
//
// wits/load_level.h reads levels from files, and wits/bake.h makes them from triangles.
#ifndef WITS_LEVEL_H
#define WITS_LEVEL_H

#include "base.h"

/// A level's geometry. It owns the navmeshes that are built from it, and keeps them up to date.
typedef struct wits_level wits_level;

/// The most columns, and the most rows, of a grid.
#define WITS_MAX_GRID_SIDE 4096

/// The most points of one polygon, and the most times that it may cross itself.
#define WITS_MAX_SHAPE_POINTS 100000
#define WITS_MAX_SHAPE_CROSSINGS 10000

typedef enum wits_shape_kind {
    WITS_SHAPE_BOX = 0,
    WITS_SHAPE_DISC = 1,    ///< An ellipse, if its width and depth differ. It is approximated, up to 2% larger.
    WITS_SHAPE_POLYGON = 2, ///< In either winding. It may be concave, and may cross itself.
} wits_shape_kind;

/// An outline on the ground.
typedef struct wits_shape {
    wits_shape_kind kind;
    wits_vec3 position; ///< The centre of a box or a disc, or the origin of a polygon's points. y is its base.
    float angle;        ///< Radians round `position`, from x towards z.
    float width, depth; ///< Of a box or a disc: its whole size along x and along z, before rotation.
    float height;       ///< The shape affects the floors that it stands on or reaches through, along their slopes.
    int point_count;
    const wits_vec3* points; ///< Of a polygon. Their y is ignored, and they are not kept.
} wits_shape;

WITS_API wits_shape wits_box_shape(wits_vec3 middle, float width, float depth);
WITS_API wits_shape wits_disc_shape(wits_vec3 middle, float radius);
/// Its position is 0, at the height of its first point.
WITS_API wits_shape wits_polygon_shape(const wits_vec3* points, int count);

/// What a wall or an obstacle stops, besides walking. Each is the height above its base up to which it stops that kind
/// of ray: 0 for none, and WITS_AUTO for all of it. A pit or water is {0, 0}, glass is {0, WITS_AUTO}, and a low wall
/// is {1, 1}.
typedef struct wits_cover {
    float sight, shots;
} wits_cover;

/// Makes a character of a grid, or a layer of a Tiled map, a wall with a cover.
typedef struct wits_legend_entry {
    const char* name;
    wits_cover cover;
} wits_legend_entry;

typedef struct wits_level_options {
    size_t size;
    const wits_allocator* allocator;
    /// Whether one of the game's tiles is a wall. By default, any tile that is not zero is.
    bool (*is_wall)(const void* tile, void* context);
    void* context;
    wits_vec3 origin; ///< The low corner of column 0 of row 0, and the height of the floor. Default 0, 0, 0.
    float cell_size;  ///< The side of a cell. Default 1.
    /// More walls for a flat level, which never change. Unlike obstacles, they are covered by a path index.
    const wits_shape* walls;
    int wall_count;
    /// The side of a patch (a navmesh tile). In a baked level a change rebuilds the patches that it touches, so smaller
    /// patches make changes faster and searches slower. Default WITS_AUTO.
    float patch_size;
    const wits_cover* wall_covers; ///< One for each of `walls`. Default NULL: they stop everything.
    /// The cover of one of the game's tiles that is a wall, or NULL if it stops everything. It is given `context`.
    const wits_cover* (*cover_of)(const void* tile, void* context);
    const wits_legend_entry* legend; ///< For rows, .map files and Tiled maps.
    int legend_count;
} wits_level_options;

WITS_API void wits_level_options_fill(wits_level_options* options, size_t size);
#define wits_level_options_init(options) wits_level_options_fill(options, WITS_END_OF(wits_level_options, legend_count))

/// A level from `depth` rows of `width` tiles, each of `tile_size` bytes. Columns run along x, and rows along z.
/// Nothing passes between two walls that touch at a corner. The tiles are not kept, and `options` may be NULL.
WITS_API wits_level* wits_level_from_tiles(const void* tiles, size_t tile_size, int width, int depth,
                                           const wits_level_options* options, wits_error* error);

/// The same from strings of one length, in which . G S are floor and # @ O T W are walls. An error's line and column
/// are the row and the column of the bad character, from 1.
WITS_API wits_level* wits_level_from_rows(const char* const* rows, int row_count, const wits_level_options* options,
                                          wits_error* error);

/// A flat level whose floor is the union of the shapes, with the options' `walls` as holes. The floor is at the height
/// of the first shape, and `origin` and `cell_size` are not used.
WITS_API wits_level* wits_level_from_shapes(const wits_shape* floors, int floor_count,
                                            const wits_level_options* options, wits_error* error);

WITS_API void wits_level_destroy(wits_level* level);

/// Warnings about the level's file or triangles, such as that z seems to be up. They count from 0, and this gives NULL
/// past the last. Show them to the designer: each has a message, and no status.
WITS_API const wits_error* wits_level_warning(const wits_level* level, int number);

/// The level's bounding box.
WITS_API void wits_level_bounds(const wits_level* level, wits_vec3* low, wits_vec3* high);

/// The triangles that a level was baked from, without the degenerate ones, as three corners each. Mirrored floors have
/// been flipped to face up. The corners last until a region is set. NULL and a count of 0 for a level that was not
/// baked.
WITS_API const wits_vec3* wits_level_triangles(const wits_level* level, int* corner_count);

/// A fixture: an obstacle, an area or an off-mesh link. A call that adds one returns a null id on failure.
typedef struct wits_fixture_id {
    uint32_t index;
    uint32_t generation;
} wits_fixture_id;

typedef enum wits_ray_kind {
    WITS_RAY_SIGHT = 0,
    WITS_RAY_SHOT = 1,
} wits_ray_kind;

typedef struct wits_level_hit {
    wits_vec3 point;
    wits_vec3 normal;        ///< Of length 1, on the side that the ray came from.
    float fraction;          ///< Of the way from the start to the end.
    wits_fixture_id fixture; ///< The obstacle, or null for what is built into the level.
} wits_level_hit;

/// A ray cast in three dimensions: whether a triangle, a wall or an obstacle lies between two points. `hit` gets the
/// first, and with NULL the cast is faster. It needs no mesh, and any number of threads may cast at once.
///
/// Either side of a triangle stops a ray. A wall or an obstacle stops one that enters it. A flat level's walls are as
/// tall as the sky, and its floor stops nothing. An obstacle with no height reaches the ceiling, or the sky.
WITS_API bool wits_level_cast(const wits_level* level, wits_ray_kind kind, wits_vec3 from, wits_vec3 to,
                              wits_level_hit* hit);

// Changing a level. Each call brings every mesh up to date, so nothing may query them meanwhile. After a failure the
// level is as it was.

#define WITS_MAX_FIXTURES 1000000
#define WITS_MAX_LINKS 16384

/// Areas are numbered by the game, from 0 to one less than this. Plain ground is area 0.
#define WITS_MAX_AREAS 32

/// Agents stay one radius away from an obstacle. A door is an obstacle that is switched off to open it.
WITS_API wits_fixture_id wits_level_add_obstacle(wits_level* level, wits_shape shape, wits_error* error);

/// An obstacle that lets some rays through, such as a window or a trapdoor.
WITS_API wits_fixture_id wits_level_add_cover(wits_level* level, wits_shape shape, wits_cover cover, wits_error* error);

/// Makes the ground under a shape part of an area. Each unit walked there counts as `cost`, from 0.001 to 1000, where
/// plain ground counts as 1. The cost applies at an agent's centre. Where areas overlap, the one added last wins.
WITS_API wits_fixture_id wits_level_add_area(wits_level* level, wits_shape shape, int area, float cost,
                                             wits_error* error);

typedef struct wits_link_options {
    size_t size;
    bool is_two_way;         ///< Default true.
    bool is_crossed_by_game; ///< A crowd's agent waits at the link for wits_crowd_finish_link. Default false.
    int area;                ///< Default 0.
    /// For each unit between its ends, height included, from 0 to 1000. Default 1. Under 1, a crowd's agents also cross
    /// it that much faster than they walk, so 0 makes a teleporter.
    float cost;
    /// How many of a crowd's agents may be on it at once, up to WITS_MAX_AGENTS. The rest queue. Default WITS_AUTO: as
    /// many as fit behind each other, or one if the game crosses it.
    int capacity;
} wits_link_options;

WITS_API void wits_link_options_fill(wits_link_options* options, size_t size);
#define wits_link_options_init(options) wits_link_options_fill(options, WITS_END_OF(wits_link_options, capacity))

/// Adds an off-mesh link, such as a jump, a ladder or a drop. Each end is snapped to a mesh as the end of a path is. An
/// agent cannot use the link if an end is off its mesh, or within its radius of an obstacle. `options` may be NULL.
WITS_API wits_fixture_id wits_level_add_link(wits_level* level, wits_vec3 from, wits_vec3 to,
                                             const wits_link_options* options, wits_error* error);

/// Gives the shape of an obstacle or an area a new position and angle.
WITS_API wits_status wits_level_move(wits_level* level, wits_fixture_id fixture, wits_vec3 position, float angle,
                                     wits_error* error);

/// Enables or disables a fixture. A fixture starts on, and has no effect while it is off.
WITS_API wits_status wits_level_switch(wits_level* level, wits_fixture_id fixture, bool is_on, wits_error* error);

/// False too for an id that the level does not hold.
WITS_API bool wits_level_is_on(const wits_level* level, wits_fixture_id fixture);

WITS_API wits_status wits_level_remove(wits_level* level, wits_fixture_id fixture, wits_error* error);

/// Marks a fixture, as it is now, as part of the game's content, and not as something that happened in play. Call it
/// while making the level. A save then notices when a patch adds, moves or removes the fixture: see WITS_FIT_EDITED.
/// A scene marks all its fixtures. `name` is copied and must be unique. With NULL, a fixture that a patch changes
/// counts as a new one.
WITS_API wits_status wits_level_mark_authored(wits_level* level, wits_fixture_id fixture, const char* name,
                                              wits_error* error);

/// The authored fixture with a name, or a null id. Look it up again after loading a save, since its id may differ.
WITS_API wits_fixture_id wits_level_find_fixture(const wits_level* level, const char* name);

/// Changes between these two calls are queued and then applied as a batch, which is far cheaper for many. Pairs may
/// nest. After WITS_NO_MEMORY the changes stay queued, and are applied with the next change.
WITS_API void wits_level_begin_changes(wits_level* level);
WITS_API wits_status wits_level_end_changes(wits_level* level, wits_error* error);

#endif
