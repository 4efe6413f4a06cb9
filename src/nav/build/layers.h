// Deals the facets of a baked surface onto sheets, so that all that follows can treat each sheet as a flat level.
#pragma once

#include "geom/outlines.h"
#include "nav/level/surface.h"
#include "nav/terrain.h"

/// Appends the outline of each sheet to `strokes`, and fills a terrain whose step is set.
wits_status wits_split_into_sheets(const wits_surface* surface, const wits_allocator* allocator, wits_strokes* strokes,
                                   wits_terrain* terrain, wits_error* error);
