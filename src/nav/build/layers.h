// Splits the polygons of a baked surface into layers that do not overlap, so that later stages can treat each layer as
// a flat level.
#pragma once

#include "geom/outlines.h"
#include "nav/level/surface.h"
#include "nav/terrain.h"

/// Appends the outline of each layer to `boundaries`, and fills a terrain whose step is set.
wits_status wits_split_into_layers(const wits_surface* surface, const wits_allocator* allocator,
                                   wits_boundary_edges* boundaries, wits_terrain* terrain, wits_error* error);
