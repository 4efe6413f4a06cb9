// Bakes one tile: from triangles to the outline and heights of where an agent's centre can be. The result is a pure
// function of the settings and of the triangles within wits_bake_margin of the tile, in their order, with their rims
// and with any strip of triangles that each is listed in.
#pragma once

#include "bake/height_tree.h"
#include "bake/soup.h"
#include "geom/outlines.h"

typedef struct wits_bake_settings {
    float radius, height, climb;
    float least_upness; // The cosine of the steepest walkable slope.
    float step;         // Of the lattice.
} wits_bake_settings;

/// The edge of a seam has this for `beyond`. The floor may go on past it, on any layer of this tile or of the next.
#define WITS_ANY_LAYER (-2)

/// Empty when zeroed.
typedef struct wits_baked_tile {
    /// Closed loops inside the tile's box, in region 0, with the floor on their left. Layers count from 0 in each tile.
    /// An edge is a wall, or else a seam, which runs along x or z. Each edge on the tile's border with floor beyond it
    /// is a seam. The two sides of a seam lie on one line, but their ends may differ, and there may be no other side.
    /// The seams come first.
    wits_boundary_edges boundaries;
    wits_height_tree heights; // It has a root for each layer.
} wits_baked_tile;

/// Working memory for one thread, which is kept from tile to tile.
typedef struct wits_tile_baker wits_tile_baker;

/// NULL if there is no memory. The allocator outlives the baker.
wits_tile_baker* wits_tile_baker_create(const wits_allocator* allocator);

/// Takes NULL too.
void wits_tile_baker_destroy(wits_tile_baker* baker);

/// Fills an empty tile from the baker's allocator. False if there is no memory or the baker gave up, and the tile must
/// still be released.
bool wits_bake_tile(wits_tile_baker* baker, const wits_bake_settings* settings, const wits_soup* soups, int soup_count,
                    wits_lattice_box box, wits_baked_tile* tile);

/// Whether the last tile had too many triangles that cross each other. Takes NULL too.
bool wits_tile_baker_gave_up(const wits_tile_baker* baker);

/// No triangle farther than this from a tile, along x or z, affects it.
float wits_bake_margin(const wits_bake_settings* settings);

void wits_baked_tile_release(wits_baked_tile* tile, const wits_allocator* allocator);
