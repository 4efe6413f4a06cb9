// The levels of paths-baked, as triangles.
#pragma once

#include "base/memory.h"

typedef struct triangle_soup {
    WITS_ARRAY(wits_vec3) corners; ///< Three for each triangle. Release them even after a failure.
    const char* error;             ///< Why some are missing, or NULL.
} triangle_soup;

/// Reads any format that Assimp does, since Wits reads no glTF.
triangle_soup read_triangles(const char* path);

/// Rolling ground 200 units square, of which some is too steep to walk on.
triangle_soup make_hills(void);

/// Ten floors 40 units square, each with two walls to walk round, and ramps at either end in turn.
triangle_soup make_storeys(void);
