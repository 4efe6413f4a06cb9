// The state that the Tiled loader's files share. Positions are in tiles, unless a comment says pixels.
#pragma once

#include "base/warnings.h"
#include "load/tiled/tiled_tileset.h"

#include <wits/level.h>

/// A few bytes can stand for a huge layer, so this is what bounds the time that a load takes.
#define WITS_TILED_MAX_TILES (16 * WITS_MAX_GRID_SIDE * WITS_MAX_GRID_SIDE)

#define WITS_TILED_MAX_LEGEND 254

typedef enum wits_tiled_layer_kind {
    WITS_TILED_TILES,
    WITS_TILED_OBJECTS,
    WITS_TILED_GROUP,
    WITS_TILED_IMAGE,
} wits_tiled_layer_kind;

typedef struct wits_tiled_layer {
    wits_tiled_node node;
    wits_tiled_layer_kind kind;
    const char* name;
    int group;               // The layer that it is in, which comes before it, or -1.
    wits_tiled_point offset; // With those of its groups.
    bool is_solid;
    uint8_t entry; // Of the legend, plus 1, or 0 for none.
} wits_tiled_layer;

/// All of a finite map's tile layer, or one chunk of an infinite map's.
typedef struct wits_tiled_region {
    wits_tiled_node node;
    wits_tiled_point low;
    int width, height;
    bool is_solid;
} wits_tiled_region;

/// A template or a tileset in a file of its own.
typedef struct wits_tiled_external {
    wits_tiled_file file;
    wits_tiled_node root;
    wits_tiled_gid_table gids;  // Of a template.
    wits_tiled_tileset tileset; // Of a tileset.
} wits_tiled_external;

typedef struct wits_tiled_object {
    wits_tiled_node node;
    wits_tiled_node template_object; // Its template's object, or no node.
    wits_tiled_node shape;           // Whichever of those two gives its shape.
    uint32_t gid;                    // 0 unless it is a tile object.
    wits_tiled_gid_table* gids;
} wits_tiled_object;

typedef struct wits_tiled_map {
    wits_allocator allocator;
    wits_error error;
    wits_warnings warnings;
    wits_tiled_node root;
    wits_tiled_point tile_size; // In pixels.
    WITS_ARRAY(wits_tiled_layer) layers;
    wits_tiled_gid_table gids;
    wits_names external_paths;
    WITS_ARRAY(wits_tiled_external*) externals; // In the order of their paths.

    wits_tiled_box bounds; // In whole tiles.
    int width, depth;
    uint8_t* cells;       // 0 for floor, and otherwise 1 more than the `entry` of the layer that fills it.
    int64_t cells_filled; // With repeats. A shape that fills none counts as one.

    wits_tiled_outline outline;           // The one that is being placed.
    WITS_ARRAY(wits_tiled_point) corners; // Of the walls that are not cells of the grid, one polygon after another.
    WITS_ARRAY(int) wall_ends;
    WITS_ARRAY(uint8_t) wall_entries;
    uint8_t entry;                // That of the layer that is being placed.
    bool is_placing_solid_layers; // Of tiles, which the caller has named.
    int64_t unmarked_count;       // Rises with tiles that do not block because they lack a collision property.
    bool has_blocker;
    bool has_part_tiles; // Some walls are collision shapes, or pictures that cover part of a cell.
} wits_tiled_map;

/// Lists the layers, and marks as solid those that the names and the legend ask for.
void wits_tiled_read_layers(wits_tiled_map* map, const char* const* solid, int solid_count,
                            const wits_level_options* options);

/// Fails for a map in which no layer is named and nothing is marked, and lists the layers.
void wits_tiled_ask_for_layers(wits_tiled_map* map);

/// The file that a node's value names, which is read once. NULL if there is no such value, and after an error.
wits_tiled_external* wits_tiled_open_external(wits_tiled_map* map, wits_tiled_node node, const char* key,
                                              const char* kind);
void wits_tiled_release_externals(wits_tiled_map* map);

/// Opens the object's template, if it has one.
wits_tiled_object wits_tiled_read_object(wits_tiled_map* map, wits_tiled_node node);

/// In pixels.
wits_tiled_point wits_tiled_object_size(const wits_tiled_object* object);

/// Sets an outline to the object's, in pixels from its position and not yet rotated. A tile, a point or text has none.
void wits_tiled_trace_object(wits_tiled_map* map, const wits_tiled_object* object, wits_tiled_outline* outline);

/// Applies the object's rotation and position to an outline, in pixels.
void wits_tiled_transform_outline(const wits_tiled_object* object, wits_tiled_outline* outline);

/// Adds the objects of a layer that block as walls.
void wits_tiled_read_objects(wits_tiled_map* map, const wits_tiled_layer* layer);

/// Adds the tiles of a region that block as cells and walls.
void wits_tiled_place_tiles(wits_tiled_map* map, const wits_tiled_region* region, const uint32_t* gids);

/// Adds one polygon as a wall. If there are too many, the error points at `node`.
void wits_tiled_add_wall(wits_tiled_map* map, wits_tiled_node node, const wits_tiled_point* corners, int count);

/// Copies at least one point into the map's `outline`.
void wits_tiled_set_outline(wits_tiled_map* map, const wits_tiled_point* points, int count, bool is_open);

/// Adds the map's `outline` as a wall, or as a thin one for each segment if it is open or has no area.
void wits_tiled_add_outline(wits_tiled_map* map, wits_tiled_node node);
