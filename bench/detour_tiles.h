// The first stages of Recast's bake, which a plain mesh and a tile cache share. For C++ only.
#pragma once

#include "detour_mesh.h"

#include <DetourNavMesh.h>
#include <Recast.h>

#include <algorithm>
#include <cmath>
#include <memory>

template <typename T> using owned = std::unique_ptr<T, void (*)(T*)>;

/// A level, cut into tiles that are numbered row by row.
struct detour_tiles {
    static constexpr float HEADROOM = 2, CLIMB = 0.9f, SLOPE_DEGREES = 45;

    const detour_level& level;
    const detour_settings& settings;

    float side() const {
        return float(std::max(width(), depth())) * settings.voxel;
    }
    int columns() const {
        return int(std::ceil((level.high.x - level.low.x) / side()));
    }
    int count() const {
        return columns() * int(std::ceil((level.high.z - level.low.z) / side()));
    }

    // These are in voxels.
    int across(float extent) const {
        return settings.tile_voxels ? settings.tile_voxels : int(extent / settings.voxel) + 1;
    }
    int width() const {
        return across(level.high.x - level.low.x);
    }
    int depth() const {
        return across(level.high.z - level.low.z);
    }
    int radius() const {
        return int(std::ceil(settings.radius / settings.voxel));
    }
    int border() const {
        return settings.tile_voxels ? radius() + 3 : 0;
    }
    int headroom() const {
        return int(std::ceil(HEADROOM / settings.voxel_height));
    }
    int climb() const {
        return int(CLIMB / settings.voxel_height);
    }

    /// With room for this many layers of each tile. Null if Detour refuses.
    owned<dtNavMesh> empty_mesh(int layers) const;

    /// The voxels of a tile that an agent can stand on, with the discs marked. Null if Recast refuses.
    owned<rcCompactHeightfield> walkable_floor(rcContext& context, int tile) const;
};
