// What the parts of the Tiled loader share. Places are in tiles, unless they say that they are in pixels.
#pragma once

#include "load/tiled_node.h"

#include <wits/level.h>

typedef struct wits_tiled_point {
    double x, z;
} wits_tiled_point;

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
} wits_tiled_layer;

/// A template or a tileset in a file of its own.
typedef struct wits_tiled_source {
    wits_tiled_file file;
    wits_tiled_node root;
} wits_tiled_source;

typedef struct wits_tiled_map {
    wits_allocator allocator;
    wits_error error;
    wits_tiled_node root;
    wits_tiled_point tile_size; // In pixels.
    WITS_ARRAY(wits_tiled_layer) layers;
    wits_names source_paths;
    WITS_ARRAY(wits_tiled_source*) sources; // In the order of their paths.
    WITS_ARRAY(wits_tiled_point) corners;   // Of the walls that are not cells of the grid, one polygon after another.
    WITS_ARRAY(int) wall_ends;
} wits_tiled_map;

/// Lists the layers, and marks as solid those that the names ask for.
void wits_tiled_read_layers(wits_tiled_map* map, const char* const* solid, int solid_count);

/// Adds an object layer's objects as walls.
void wits_tiled_read_objects(wits_tiled_map* map, const wits_tiled_layer* layer);

/// Adds one polygon as a wall. `node` is blamed if there are too many.
void wits_tiled_add_wall(wits_tiled_map* map, wits_tiled_node node, const wits_tiled_point* corners, int count);
