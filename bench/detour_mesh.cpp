#include "detour_mesh.h"

#include <DetourCommon.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <cmath>
#include <memory>

namespace {

constexpr int VOXELS_PER_CELL = 2;
constexpr float VOXEL = 1.0f / VOXELS_PER_CELL;
constexpr float VOXEL_HEIGHT = 0.01f;
constexpr int AGENT_HEIGHT = 200; // In voxels.
constexpr int TILE_CELLS = 64;
constexpr int TILE_VOXELS = TILE_CELLS * VOXELS_PER_CELL;
constexpr int MERGED_REGION_AREA = 20 * 20;
constexpr int REFERENCE_BITS = 22; // What a polygon reference has for its tile and its polygon together.

template <typename T> using owned = std::unique_ptr<T, void (*)(T*)>;

struct tile_job {
    detour_grid grid;
    int radius; // In voxels.
    detour_partition partition;
    int column, row;

    int border() const {
        return radius + 3;
    }
};

// Floor cells go in as voxels, not as triangles, so that no rounding can change the area.
bool fill_voxels(rcContext& context, const tile_job& job, rcHeightfield& field) {
    int side = TILE_VOXELS + 2 * job.border();
    int first_x = job.column * TILE_VOXELS - job.border();
    int first_z = job.row * TILE_VOXELS - job.border();
    float low[] = {float(first_x) * VOXEL, -VOXEL_HEIGHT, float(first_z) * VOXEL};
    float high[] = {float(first_x + side) * VOXEL, AGENT_HEIGHT * VOXEL_HEIGHT, float(first_z + side) * VOXEL};
    if (!rcCreateHeightfield(&context, field, side, side, low, high, VOXEL, VOXEL_HEIGHT)) {
        return false;
    }
    for (int z = std::max(first_z, 0); z < std::min(first_z + side, job.grid.depth * VOXELS_PER_CELL); z++) {
        for (int x = std::max(first_x, 0); x < std::min(first_x + side, job.grid.width * VOXELS_PER_CELL); x++) {
            if (!job.grid.walls[z / VOXELS_PER_CELL * job.grid.width + x / VOXELS_PER_CELL] &&
                !rcAddSpan(&context, field, x - first_x, z - first_z, 0, 1, RC_WALKABLE_AREA, 0)) {
                return false;
            }
        }
    }
    return true;
}

bool cut_into_regions(rcContext& context, const tile_job& job, rcCompactHeightfield& floor) {
    switch (job.partition) {
    case DETOUR_MONOTONE: return rcBuildRegionsMonotone(&context, floor, job.border(), 0, MERGED_REGION_AREA);
    case DETOUR_LAYERS: return rcBuildLayerRegions(&context, floor, job.border(), 0);
    default:
        return rcBuildDistanceField(&context, floor) &&
               rcBuildRegions(&context, floor, job.border(), 0, MERGED_REGION_AREA);
    }
}

bool bake_polygons(const tile_job& job, rcPolyMesh& polygons) {
    rcContext context(false);
    owned<rcHeightfield> field(rcAllocHeightfield(), rcFreeHeightField);
    owned<rcCompactHeightfield> floor(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
    return field && floor && contours && fill_voxels(context, job, *field) &&
           rcBuildCompactHeightfield(&context, AGENT_HEIGHT, 1, *field, *floor) &&
           (job.radius == 0 || rcErodeWalkableArea(&context, job.radius, *floor)) &&
           cut_into_regions(context, job, *floor) && rcBuildContours(&context, *floor, 0, 0, *contours) &&
           rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, polygons);
}

bool add_tile(const tile_job& job, dtNavMesh& mesh) {
    owned<rcPolyMesh> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
    if (!polygons || !bake_polygons(job, *polygons)) {
        return false;
    }
    if (polygons->npolys == 0) {
        return true;
    }
    std::fill_n(polygons->flags, polygons->npolys, 1);
    dtNavMeshCreateParams tile = {};
    tile.verts = polygons->verts;
    tile.vertCount = polygons->nverts;
    tile.polys = polygons->polys;
    tile.polyFlags = polygons->flags;
    tile.polyAreas = polygons->areas;
    tile.polyCount = polygons->npolys;
    tile.nvp = polygons->nvp;
    tile.tileX = job.column;
    tile.tileY = job.row;
    dtVcopy(tile.bmin, polygons->bmin);
    dtVcopy(tile.bmax, polygons->bmax);
    tile.walkableHeight = AGENT_HEIGHT * VOXEL_HEIGHT;
    tile.walkableRadius = float(job.radius) * VOXEL;
    tile.walkableClimb = VOXEL;
    tile.cs = VOXEL;
    tile.ch = VOXEL_HEIGHT;
    tile.buildBvTree = true;
    unsigned char* bytes = nullptr;
    int size = 0;
    if (!dtCreateNavMeshData(&tile, &bytes, &size) ||
        dtStatusFailed(mesh.addTile(bytes, size, DT_TILE_FREE_DATA, 0, nullptr))) {
        dtFree(bytes);
        return false;
    }
    return true;
}

} // namespace

dtNavMesh* detour_mesh_create(detour_grid grid, float radius, detour_partition partition) {
    int columns = (grid.width + TILE_CELLS - 1) / TILE_CELLS;
    int rows = (grid.depth + TILE_CELLS - 1) / TILE_CELLS;
    dtNavMeshParams layout = {};
    layout.tileWidth = layout.tileHeight = TILE_CELLS;
    layout.maxTiles = int(dtNextPow2(unsigned(columns * rows)));
    layout.maxPolys = (1 << REFERENCE_BITS) / layout.maxTiles;
    owned<dtNavMesh> mesh(dtAllocNavMesh(), dtFreeNavMesh);
    bool is_going = mesh && dtStatusSucceed(mesh->init(&layout));
    for (int i = 0; is_going && i < columns * rows; i++) {
        is_going = add_tile({grid, int(std::ceil(radius / VOXEL)), partition, i % columns, i / columns}, *mesh);
    }
    return is_going ? mesh.release() : nullptr;
}

bool detour_mesh_rebuild_tile(dtNavMesh* mesh, detour_grid grid, float radius, detour_partition partition, int x,
                              int z) {
    tile_job job = {grid, int(std::ceil(radius / VOXEL)), partition, x / TILE_CELLS, z / TILE_CELLS};
    dtTileRef old = mesh->getTileRefAt(job.column, job.row, 0);
    return (!old || dtStatusSucceed(mesh->removeTile(old, nullptr, nullptr))) && add_tile(job, *mesh);
}

void detour_mesh_destroy(dtNavMesh* mesh) {
    dtFreeNavMesh(mesh);
}

double detour_mesh_area(const dtNavMesh* mesh) {
    double twice = 0;
    for (int i = 0; i < mesh->getMaxTiles(); i++) {
        const dtMeshTile* tile = mesh->getTile(i);
        for (int j = 0; tile->header && j < tile->header->polyCount; j++) {
            const unsigned short* corners = tile->polys[j].verts;
            for (int k = 2; k < tile->polys[j].vertCount; k++) {
                twice += std::fabs(dtTriArea2D(&tile->verts[3 * corners[0]], &tile->verts[3 * corners[k - 1]],
                                               &tile->verts[3 * corners[k]]));
            }
        }
    }
    return twice / 2;
}
