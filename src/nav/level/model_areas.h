// The areas that come with a level's model, which a pack of the level must keep. They are its first fixtures.
#pragma once

#include <wits/level.h>

#include "base/serialize/serializer.h"

/// Some of a model's triangles, and the area that they make.
typedef struct wits_area_source {
    const wits_vec3* corners; // Three for each triangle.
    int triangle_count;
    bool is_volume; // It takes in the floors at all its heights. Otherwise the triangles are the floor.
    int area;
    float cost;
} wits_area_source;

/// Adds polygons that cover the triangles as they are seen from above, to a baked level that has no other fixtures.
/// `error` is not NULL.
wits_status wits_level_add_model_area(wits_level* level, const wits_area_source* source, wits_error* error);

void wits_write_model_areas(wits_serializer* stream, const wits_level* level);
void wits_read_model_areas(wits_serializer* stream, wits_level* level);
