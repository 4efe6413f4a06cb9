#include "detour_tiles.h"

#include <DetourCommon.h>
#include <DetourNavMeshBuilder.h>

#include <algorithm>

namespace {

// The defaults of Recast's demo.
constexpr int SMALLEST_REGION_AREA = 8 * 8, MERGED_REGION_AREA = 20 * 20; // In voxels.
constexpr float LONGEST_EDGE = 12;
constexpr float DETAIL_SPACING = 6, DETAIL_ERROR = 1; // In voxels.

bool cut_into_regions(rcContext& context, const detour_tiles& tiles, rcCompactHeightfield& floor) {
    int smallest = tiles.level.walls ? 0 : SMALLEST_REGION_AREA;
    switch (tiles.settings.partition) {
    case DETOUR_MONOTONE: return rcBuildRegionsMonotone(&context, floor, tiles.border(), smallest, MERGED_REGION_AREA);
    case DETOUR_LAYERS: return rcBuildLayerRegions(&context, floor, tiles.border(), smallest);
    default:
        return rcBuildDistanceField(&context, floor) &&
               rcBuildRegions(&context, floor, tiles.border(), smallest, MERGED_REGION_AREA);
    }
}

// A grid is flat, so it needs neither short edges nor a detail mesh, and Detour is faster without them.
bool bake_polygons(const detour_tiles& tiles, int tile, rcPolyMesh& polygons, rcPolyMeshDetail& detail) {
    const detour_settings& settings = tiles.settings;
    bool is_flat = tiles.level.walls != nullptr;
    int longest_edge = is_flat ? 0 : int(LONGEST_EDGE / settings.voxel);
    rcContext context(false);
    owned<rcCompactHeightfield> floor = tiles.walkable_floor(context, tile);
    owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
    return floor && contours && cut_into_regions(context, tiles, *floor) &&
           rcBuildContours(&context, *floor, settings.edge_error, longest_edge, *contours) &&
           rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, polygons) &&
           (is_flat || rcBuildPolyMeshDetail(&context, polygons, *floor, DETAIL_SPACING * settings.voxel,
                                             DETAIL_ERROR * settings.voxel_height, detail));
}

dtNavMeshCreateParams describe_tile(const detour_tiles& tiles, int index, const rcPolyMesh& polygons,
                                    const rcPolyMeshDetail& detail) {
    dtNavMeshCreateParams tile = {};
    tile.verts = polygons.verts;
    tile.vertCount = polygons.nverts;
    tile.polys = polygons.polys;
    tile.polyFlags = polygons.flags;
    tile.polyAreas = polygons.areas;
    tile.polyCount = polygons.npolys;
    tile.nvp = polygons.nvp;
    tile.detailMeshes = detail.meshes;
    tile.detailVerts = detail.verts;
    tile.detailVertsCount = detail.nverts;
    tile.detailTris = detail.tris;
    tile.detailTriCount = detail.ntris;
    tile.tileX = index % tiles.columns();
    tile.tileY = index / tiles.columns();
    dtVcopy(tile.bmin, polygons.bmin);
    dtVcopy(tile.bmax, polygons.bmax);
    tile.walkableHeight = detour_tiles::HEADROOM;
    tile.walkableRadius = tiles.settings.radius;
    tile.walkableClimb = detour_tiles::CLIMB;
    tile.cs = tiles.settings.voxel;
    tile.ch = tiles.settings.voxel_height;
    tile.buildBvTree = true;
    return tile;
}

bool add_tile(const detour_tiles& tiles, int index, dtNavMesh& mesh) {
    owned<rcPolyMesh> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
    owned<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    if (!polygons || !detail || !bake_polygons(tiles, index, *polygons, *detail)) {
        return false;
    }
    if (polygons->npolys == 0) {
        return true;
    }
    std::fill_n(polygons->flags, polygons->npolys, 1);
    dtNavMeshCreateParams tile = describe_tile(tiles, index, *polygons, *detail);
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

detour_level detour_grid_level(const bool* walls, int width, int depth) {
    detour_level level = {};
    level.walls = walls;
    level.width = width;
    level.depth = depth;
    level.high = {float(width), 0, float(depth)};
    return level;
}

detour_settings detour_grid_settings(float radius, float edge_error) {
    return {radius, 0.5f, 0.01f, edge_error, 128, DETOUR_WATERSHED};
}

detour_settings detour_usual_settings(float radius) {
    return {radius, radius / 2, 0.2f, DETOUR_USUAL_ERROR, 0, DETOUR_WATERSHED};
}

dtNavMesh* detour_mesh_create(const detour_level* level, const detour_settings* settings) {
    detour_tiles tiles = {*level, *settings};
    owned<dtNavMesh> mesh = tiles.empty_mesh(1);
    bool is_going = mesh != nullptr;
    for (int i = 0; is_going && i < tiles.count(); i++) {
        is_going = add_tile(tiles, i, *mesh);
    }
    return is_going ? mesh.release() : nullptr;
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

size_t detour_mesh_bytes(const dtNavMesh* mesh) {
    size_t bytes = 0;
    for (int i = 0; i < mesh->getMaxTiles(); i++) {
        bytes += size_t(mesh->getTile(i)->dataSize);
    }
    return bytes;
}
