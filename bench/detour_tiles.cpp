#include "detour_tiles.h"

#include <DetourCommon.h>

#include <numeric>
#include <vector>

namespace {

constexpr int REFERENCE_BITS = 22; // What a polygon reference has for its tile and its polygon together.

// Floor cells go in as voxels, not as triangles, so that no rounding can change the area.
bool add_grid(rcContext& context, const detour_level& level, rcHeightfield& field) {
    for (int z = 0; z < field.height; z++) {
        int row = int(std::floor(field.bmin[2] + (float(z) + 0.5f) * field.cs));
        for (int x = 0; row >= 0 && row < level.depth && x < field.width; x++) {
            int column = int(std::floor(field.bmin[0] + (float(x) + 0.5f) * field.cs));
            bool is_floor = column >= 0 && column < level.width && !level.walls[row * level.width + column];
            if (is_floor && !rcAddSpan(&context, field, x, z, 0, 1, RC_WALKABLE_AREA, 0)) {
                return false;
            }
        }
    }
    return true;
}

bool add_triangles(rcContext& context, const detour_tiles& tiles, rcHeightfield& field) {
    const float* corners = &tiles.level.corners->x;
    int count = tiles.level.corner_count / 3;
    std::vector<int> indexes(size_t(tiles.level.corner_count));
    std::iota(indexes.begin(), indexes.end(), 0);
    std::vector<unsigned char> areas(static_cast<size_t>(count));
    rcMarkWalkableTriangles(&context, detour_tiles::SLOPE_DEGREES, corners, 3 * count, indexes.data(), count,
                            areas.data());
    if (!rcRasterizeTriangles(&context, corners, areas.data(), count, field, tiles.climb())) {
        return false;
    }
    rcFilterLowHangingWalkableObstacles(&context, tiles.climb(), field);
    rcFilterLedgeSpans(&context, tiles.headroom(), tiles.climb(), field);
    rcFilterWalkableLowHeightSpans(&context, tiles.headroom(), field);
    return true;
}

} // namespace

owned<dtNavMesh> detour_tiles::empty_mesh(int layers) const {
    dtNavMeshParams layout = {};
    dtVcopy(layout.orig, &level.low.x);
    layout.tileWidth = layout.tileHeight = side();
    layout.maxTiles = int(dtNextPow2(unsigned(count() * layers)));
    layout.maxPolys = (1 << REFERENCE_BITS) / layout.maxTiles;
    owned<dtNavMesh> mesh(dtAllocNavMesh(), dtFreeNavMesh);
    if (mesh && dtStatusFailed(mesh->init(&layout))) {
        mesh.reset();
    }
    return mesh;
}

owned<rcCompactHeightfield> detour_tiles::walkable_floor(rcContext& context, int tile) const {
    int column = tile % columns();
    int row = tile / columns();
    int along_x = width() + 2 * border(), along_z = depth() + 2 * border();
    float margin = float(border()) * settings.voxel;
    float low[] = {level.low.x + float(column) * side() - margin, level.low.y - settings.voxel_height,
                   level.low.z + float(row) * side() - margin};
    float high[] = {low[0] + float(along_x) * settings.voxel, level.high.y + HEADROOM,
                    low[2] + float(along_z) * settings.voxel};
    owned<rcHeightfield> field(rcAllocHeightfield(), rcFreeHeightField);
    owned<rcCompactHeightfield> floor(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    bool is_done =
        field && floor &&
        rcCreateHeightfield(&context, *field, along_x, along_z, low, high, settings.voxel, settings.voxel_height) &&
        (level.walls ? add_grid(context, level, *field) : add_triangles(context, *this, *field)) &&
        rcBuildCompactHeightfield(&context, headroom(), climb(), *field, *floor) &&
        (radius() == 0 || rcErodeWalkableArea(&context, radius(), *floor));
    if (!is_done) {
        floor.reset();
    }
    for (int i = 0; floor && i < level.disc_count; i++) {
        const wits_shape& disc = level.discs[i];
        const float foot[] = {disc.position.x, disc.position.y - CLIMB, disc.position.z};
        rcMarkCylinderArea(&context, foot, disc.width / 2, HEADROOM, DETOUR_DISC_AREA, *floor);
    }
    return floor;
}
