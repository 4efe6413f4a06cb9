// The triangles of levels, from files or generated.
#pragma once

#include "base/memory.h"

typedef struct triangle_soup {
    WITS_ARRAY(wits_vec3) corners; ///< Three for each triangle. Release them even after a failure.
    wits_error error;              ///< Why some are missing, if it has a status.
} triangle_soup;

/// Reads a model as it is in its file, before either side has cleaned it.
triangle_soup read_triangles(const char* path);

/// Rolling ground 200 units square, of which some is too steep to walk on.
triangle_soup make_hills(void);

/// Ten floors 40 units square, each with two walls to walk round, and ramps at either end in turn.
triangle_soup make_storeys(void);

/// The side of a square of land.
#define LAND_SIDE 50.0f

typedef enum land_contents {
    LAND_NOTHING,
    LAND_POSTS,          ///< Gentle ground, with 12 posts that keep clear of its middle.
    LAND_POSTS_AND_WALL, ///< The wall runs through the middle.
} land_contents;

/// One square of a land that has no end.
triangle_soup make_land(int column, int row, land_contents contents);
wits_vec3 land_ground(float x, float z);
