// The picture of `wits path --picture`: the mesh from above, with the paths across it.
#pragma once

#include <wits/nav.h>

#include <stdio.h>

enum {
    MAX_DRAWN_PATHS = 100
};

typedef struct drawn_path {
    wits_vec3 start, goal; ///< As they were asked for.
    wits_path_status status;
    double length;
    int point_count;
    wits_vec3* points;
} drawn_path;

typedef struct path_picture {
    const char* file; ///< The level's.
    wits_level* level;
    const wits_mesh* mesh;
    float radius;
    int query_count;
    int path_count; ///< Only the first are drawn.
    drawn_path paths[MAX_DRAWN_PATHS];
} path_picture;

/// Copies a path. False if there is no memory.
bool path_picture_add(path_picture* drawing, wits_vec3 start, wits_vec3 goal, const wits_path* path);

/// Returns NULL, or what went wrong.
const char* write_path_picture(FILE* file, const char* name, const path_picture* drawing);

/// Leaves the level to its owner.
void path_picture_release(path_picture* drawing);
