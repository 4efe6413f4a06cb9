#include "obstacles_detour.h"

#include "detour_tiles.h"

#include <DetourCommon.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <DetourTileCache.h>
#include <DetourTileCacheBuilder.h>

#include <algorithm>
#include <cstring>
#include <vector>

namespace {

constexpr int TILE_VOXELS = 48; // As in Recast's demo.
constexpr int MOST_LAYERS = 4;
constexpr size_t QUEUE_LENGTH = 64; // Of its requests, and of its tiles to rebuild.

// Tiles are kept as they are, which is faster than any compression.
struct no_compression : dtTileCacheCompressor {
    int maxCompressedSize(int size) override {
        return size;
    }
    dtStatus compress(const unsigned char* from, int size, unsigned char* to, int room, int* written) override {
        *written = std::min(size, room);
        std::memcpy(to, from, size_t(*written));
        return DT_SUCCESS;
    }
    dtStatus decompress(const unsigned char* from, int size, unsigned char* to, int room, int* written) override {
        return compress(from, size, to, room, written);
    }
};

struct all_walkable : dtTileCacheMeshProcess {
    void process(dtNavMeshCreateParams* tile, unsigned char*, unsigned short* flags) override {
        std::fill_n(flags, tile->polyCount, 1);
    }
};

} // namespace

struct tile_cache {
    dtTileCacheAlloc allocator;
    no_compression compressor;
    all_walkable process;
    dtTileCache cache;
    owned<dtNavMesh> mesh{nullptr, dtFreeNavMesh};
    dtNavMeshQuery query;
    float half_side = 0;
    std::vector<dtObstacleRef> boxes;       // 0 where there is none.
    std::vector<dtCompressedTileRef> dirty; // The tiles that the queued requests touch.
    size_t requests = 0;
};

namespace {

bool add_layer(tile_cache& self, const rcHeightfieldLayer& layer, int column, int row, int index) {
    dtTileCacheLayerHeader header = {};
    header.magic = DT_TILECACHE_MAGIC;
    header.version = DT_TILECACHE_VERSION;
    header.tx = column;
    header.ty = row;
    header.tlayer = index;
    dtVcopy(header.bmin, layer.bmin);
    dtVcopy(header.bmax, layer.bmax);
    header.hmin = uint16_t(layer.hmin);
    header.hmax = uint16_t(layer.hmax);
    header.width = uint8_t(layer.width);
    header.height = uint8_t(layer.height);
    header.minx = uint8_t(layer.minx);
    header.maxx = uint8_t(layer.maxx);
    header.miny = uint8_t(layer.miny);
    header.maxy = uint8_t(layer.maxy);
    unsigned char* bytes = nullptr;
    int size = 0;
    if (dtStatusFailed(
            dtBuildTileCacheLayer(&self.compressor, &header, layer.heights, layer.areas, layer.cons, &bytes, &size)) ||
        dtStatusFailed(self.cache.addTile(bytes, size, DT_COMPRESSEDTILE_FREE_DATA, nullptr))) {
        dtFree(bytes);
        return false;
    }
    return true;
}

bool add_tile(tile_cache& self, const detour_tiles& tiles, int tile) {
    int column = tile % tiles.columns();
    int row = tile / tiles.columns();
    rcContext context(false);
    owned<rcCompactHeightfield> floor = tiles.walkable_floor(context, tile);
    owned<rcHeightfieldLayerSet> layers(rcAllocHeightfieldLayerSet(), rcFreeHeightfieldLayerSet);
    bool is_going =
        floor && layers && rcBuildHeightfieldLayers(&context, *floor, tiles.border(), tiles.headroom(), *layers);
    for (int i = 0; is_going && i < layers->nlayers; i++) {
        is_going = add_layer(self, layers->layers[i], column, row, i);
    }
    return is_going && dtStatusSucceed(self.cache.buildNavMeshTilesAt(column, row, self.mesh.get()));
}

bool bring_up_to_date(tile_cache& self) {
    self.dirty.clear();
    self.requests = 0;
    for (bool is_done = false; !is_done;) {
        if (dtStatusFailed(self.cache.update(0, self.mesh.get(), &is_done))) {
            return false;
        }
    }
    return true;
}

void note_request(tile_cache& self, dtObstacleRef box) {
    float low[3];
    float high[3];
    self.cache.getObstacleBounds(self.cache.getObstacleByRef(box), low, high);
    dtCompressedTileRef touched[DT_MAX_TOUCHED_TILES];
    int count = 0;
    self.cache.queryTiles(low, high, touched, &count, DT_MAX_TOUCHED_TILES);
    for (int i = 0; i < count; i++) {
        if (std::find(self.dirty.begin(), self.dirty.end(), touched[i]) == self.dirty.end()) {
            self.dirty.push_back(touched[i]);
        }
    }
    self.requests++;
}

// It has no move, so that is a removal and an addition. They are queued for as long as both of its queues have room, so
// that a tile is rebuilt as seldom as can be.
bool replace_box(tile_cache& self, dtObstacleRef& box, const wits_vec3* place) {
    bool is_full =
        self.requests + 2 > QUEUE_LENGTH || self.dirty.size() + size_t(2 * DT_MAX_TOUCHED_TILES) > QUEUE_LENGTH;
    if (is_full && !bring_up_to_date(self)) {
        return false;
    }
    if (box) {
        note_request(self, box);
        if (dtStatusFailed(self.cache.removeObstacle(box))) {
            return false;
        }
        box = 0;
    }
    if (place) {
        const float low[] = {place->x - self.half_side, place->y - 1, place->z - self.half_side};
        const float high[] = {place->x + self.half_side, place->y + 1, place->z + self.half_side};
        if (dtStatusFailed(self.cache.addBoxObstacle(low, high, &box))) {
            return false;
        }
        note_request(self, box);
    }
    return true;
}

} // namespace

tile_cache* tile_cache_create(const detour_level* grid, float radius, float box_side, int most_boxes) {
    detour_settings settings = detour_grid_settings(radius, DETOUR_USUAL_ERROR);
    settings.tile_voxels = TILE_VOXELS;
    settings.voxel_height = 0.2f; // A layer keeps heights in a byte.
    detour_tiles tiles = {*grid, settings};
    dtTileCacheParams params = {};
    params.cs = settings.voxel;
    params.ch = settings.voxel_height;
    params.width = params.height = TILE_VOXELS;
    params.walkableHeight = detour_tiles::HEADROOM;
    params.walkableRadius = radius;
    params.walkableClimb = detour_tiles::CLIMB;
    params.maxSimplificationError = settings.edge_error;
    params.maxTiles = tiles.count() * MOST_LAYERS;
    params.maxObstacles = 2 * most_boxes; // A removed one keeps its slot until its tiles are rebuilt.
    auto self = std::make_unique<tile_cache>();
    self->half_side = box_side / 2 + radius; // It does not keep the radius from an obstacle.
    self->boxes.resize(size_t(most_boxes));
    self->mesh = tiles.empty_mesh(MOST_LAYERS);
    bool is_going = self->mesh && dtStatusSucceed(self->query.init(self->mesh.get(), 64)) &&
                    dtStatusSucceed(self->cache.init(&params, &self->allocator, &self->compressor, &self->process));
    for (int i = 0; is_going && i < tiles.count(); i++) {
        is_going = add_tile(*self, tiles, i);
    }
    return is_going ? self.release() : nullptr;
}

void tile_cache_destroy(tile_cache* cache) {
    delete cache;
}

bool tile_cache_set_boxes(tile_cache* cache, const wits_vec3* places, int count) {
    for (size_t i = 0; i < cache->boxes.size(); i++) {
        if (!replace_box(*cache, cache->boxes[i], i < size_t(count) ? &places[i] : nullptr)) {
            return false;
        }
    }
    return bring_up_to_date(*cache);
}

bool tile_cache_is_floor(const tile_cache* cache, wits_vec3 point) {
    const float box[] = {0.01f, 1, 0.01f};
    dtQueryFilter filter;
    dtPolyRef polygon = 0;
    float nearest[3] = {};
    cache->query.findNearestPoly(&point.x, box, &filter, &polygon, nearest);
    return polygon && dtVdist2D(&point.x, nearest) < box[0];
}
