// A model: the triangles of an .obj or a glTF file on their way to a level. Its readers add them node by node.
#pragma once

#include <wits/load_level.h>

#include "base/memory.h"
#include "base/text/names.h"

/// What the options make of a node, by its own name or by an ancestor's.
typedef struct wits_node_role {
    bool is_left_out;
    int area; // One more than its place among the options' areas, or 0.
    int node; // Tells one node from the next.
} wits_node_role;

/// The triangles of one of the options' areas.
typedef struct wits_model_area {
    WITS_ARRAY(wits_vec3) floor;   // Of the nodes that are in the level.
    WITS_ARRAY(wits_vec3) volumes; // Of those that are left out, node after node.
    WITS_ARRAY(int) volume_starts;
    int last_volume; // Its node.
} wits_model_area;

typedef struct wits_model {
    wits_allocator allocator;
    const wits_load_level_options* options; // Whole, and of this version's size.
    wits_error* error;                      // Not NULL.
    WITS_ARRAY(wits_vec3) corners;          // Three for each triangle, scaled.
    wits_model_area* areas;                 // One for each of the options'.
    int triangle_count, node_count;         // Of all that were added, and named.
    wits_names names;                       // Of the nodes, if the options name any.
} wits_model;

/// Reads a file in the format that its extension names. Release the model whether or not it fails.
wits_status wits_model_read(wits_model* model, const char* path, const wits_load_level_options* options,
                            wits_error* error);
void wits_model_release(wits_model* model);

static inline bool wits_is_node_wanted(wits_node_role role) {
    return !role.is_left_out || role.area;
}

/// Notes a node's name. `role` is its parent's, and becomes its own.
wits_status wits_model_name_node(wits_model* model, const char* name, size_t length, wits_node_role* role);

/// `corners` are the x, y and z of each of three, in the file's unit.
wits_status wits_model_add_triangle(wits_model* model, const double corners[9], wits_node_role role);

/// Reads a file and bakes a level from it.
wits_level* wits_load_model(const char* path, const wits_load_level_options* options, wits_error* error);
