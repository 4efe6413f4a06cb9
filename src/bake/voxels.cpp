// Runs Recast's pipeline: heightfield, filters, erosion, regions, contours and polygons.
#include "bake/voxels.h"

#include <Recast.h>
#include <RecastAlloc.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <new>

namespace {

constexpr int merged_region_area = 400;
// Recast silently leaves a contour unfinished after 40,000 steps, and each side of a cell takes two.
constexpr int longest_outline = 19000;
// Recast's time to triangulate a region grows with the cube of its corners.
constexpr int most_watershed_corners = 500;
constexpr int square_side = 64;
constexpr int most_floors_in_column = RC_NOT_CONNECTED - 1;

// Recast reports a region that it could not outline or cut up only in its log, and goes on without it.
class flaw_log : public rcContext {
  public:
    bool has_flaw = false;
    bool lacks_memory = false;

  protected:
    void doLog(const rcLogCategory category, const char* message, const int /*length*/) override {
        has_flaw = has_flaw || category != RC_LOG_PROGRESS;
        lacks_memory = lacks_memory || std::strstr(message, "Out of memory");
    }
};

template <typename T> using owned = std::unique_ptr<T, void (*)(T*)>;

struct region_size {
    int lowest = RC_SPAN_MAX_HEIGHT;
    int highest = 0;
    int outline = 0; // In sides of cells.
};

} // namespace

struct wits_voxels {
    wits_voxel_settings settings{};
    flaw_log log;
    owned<rcHeightfield> solid{rcAllocHeightfield(), rcFreeHeightField};
    owned<rcCompactHeightfield> open{rcAllocCompactHeightfield(), rcFreeCompactHeightfield};
    owned<rcPolyMesh> mesh{nullptr, rcFreePolyMesh};
    std::unique_ptr<region_size[]> regions;
    const rcSpanPool* counted_pool = nullptr;
    int span_room = 0;
};

namespace {

// The most floors that any column has.
int most_floors(const rcHeightfield& solid) {
    int most = 0;
    for (int i = 0; i < solid.width * solid.height; i++) {
        int count = 0;
        for (const rcSpan* span = solid.spans[i]; span; span = span->next) {
            count += span->area != RC_NULL_AREA;
        }
        most = std::max(most, count);
    }
    return most;
}

wits_voxel_result find_standing_room(wits_voxels& self) {
    const wits_voxel_settings& settings = self.settings;
    rcFilterLowHangingWalkableObstacles(&self.log, settings.climb, *self.solid);
    if (!most_floors(*self.solid)) {
        return WITS_VOXELS_ALL_COVERED;
    }
    rcFilterWalkableLowHeightSpans(&self.log, settings.height, *self.solid);
    int floors = most_floors(*self.solid);
    if (!floors || floors > most_floors_in_column) {
        return floors ? WITS_VOXELS_TOO_MANY_FLOORS : WITS_VOXELS_NO_HEADROOM;
    }
    rcFilterLedgeSpans(&self.log, settings.height, settings.climb, *self.solid);
    if (!most_floors(*self.solid)) {
        return WITS_VOXELS_ALL_LEDGES;
    }
    if (!rcBuildCompactHeightfield(&self.log, settings.height, settings.climb, *self.solid, *self.open)) {
        return WITS_VOXELS_NO_MEMORY;
    }
    self.solid.reset();
    if (!rcErodeWalkableArea(&self.log, settings.radius, *self.open)) {
        return WITS_VOXELS_NO_MEMORY;
    }
    const unsigned char* areas = self.open->areas;
    bool has_floor = std::any_of(areas, areas + self.open->spanCount, [](unsigned char area) { return area != 0; });
    return has_floor ? WITS_VOXELS_OK : WITS_VOXELS_TOO_NARROW;
}

// The floor beside a span, or -1. `at` is the span's column, which moves to its neighbour's.
int floor_beside(const rcCompactHeightfield& open, int span, int direction, int& at) {
    int layer = span < 0 ? RC_NOT_CONNECTED : rcGetCon(open.spans[span], direction);
    if (layer == RC_NOT_CONNECTED) {
        return -1;
    }
    at += rcGetDirOffsetX(direction) + rcGetDirOffsetY(direction) * open.width;
    int beside = static_cast<int>(open.cells[at].index) + layer;
    return open.areas[beside] == RC_NULL_AREA ? -1 : beside;
}

// Islands minus holes, by Euler's formula: cells, minus the pairs that are joined, plus the squares of four.
int islands_less_holes(const rcCompactHeightfield& open) {
    int count = 0;
    for (int column = 0; column < open.width * open.height; column++) {
        int first = static_cast<int>(open.cells[column].index);
        for (int span = first; span < first + static_cast<int>(open.cells[column].count); span++) {
            int at[2] = {column, column};
            int along_z = floor_beside(open, span, 1, at[0]);
            int along_x = floor_beside(open, span, 2, at[1]);
            int across = floor_beside(open, along_z, 2, at[0]);
            bool is_square = across >= 0 && across == floor_beside(open, along_x, 1, at[1]);
            count += open.areas[span] == RC_NULL_AREA ? 0 : 1 - (along_z >= 0) - (along_x >= 0) + is_square;
        }
    }
    return count;
}

bool has_area(const rcContour& contour) {
    int64_t twice = 0;
    for (int i = 0, j = contour.nverts - 1; i < contour.nverts; j = i++) {
        twice += int64_t{contour.verts[4 * i]} * contour.verts[4 * j + 2] -
                 int64_t{contour.verts[4 * j]} * contour.verts[4 * i + 2];
    }
    return twice != 0;
}

// Straightening the edges of a small platform leaves nothing of it. Such regions take their exact outlines, which meet
// their neighbours at the same corners.
bool restore_small_regions(wits_voxels& self, rcContourSet& outlines) {
    int region_count = self.open->maxRegions + 1;
    std::unique_ptr<bool[]> is_kept(new (std::nothrow) bool[static_cast<size_t>(region_count)]());
    if (!is_kept) {
        return false;
    }
    bool* kept = is_kept.get();
    std::for_each(outlines.conts, outlines.conts + outlines.nconts,
                  [kept](const rcContour& contour) { kept[contour.reg] = kept[contour.reg] || has_area(contour); });
    if (std::count(kept + 1, kept + region_count, false) == 0) {
        return true;
    }
    owned<rcContourSet> exact{rcAllocContourSet(), rcFreeContourSet};
    if (!exact || !rcBuildContours(&self.log, *self.open, 0.5f, 0, *exact)) {
        return false;
    }
    size_t room = static_cast<size_t>(outlines.nconts) + static_cast<size_t>(exact->nconts) + 1;
    auto* joined = static_cast<rcContour*>(rcAlloc(room * sizeof(rcContour), RC_ALLOC_PERM));
    if (!joined) {
        return false;
    }
    std::copy_n(outlines.conts, outlines.nconts, joined);
    rcFree(outlines.conts);
    outlines.conts = joined;
    for (int i = 0; i < outlines.nconts; i++) {
        joined[i].nverts = kept[joined[i].reg] ? joined[i].nverts : 0;
    }
    for (int i = 0; i < exact->nconts; i++) {
        if (!kept[exact->conts[i].reg]) {
            joined[outlines.nconts++] = exact->conts[i];
            exact->conts[i] = rcContour{};
        }
    }
    return true;
}

wits_voxel_result measure_regions(wits_voxels& self) {
    self.regions.reset(new (std::nothrow) region_size[self.open->maxRegions + 1U]);
    if (!self.regions) {
        return WITS_VOXELS_NO_MEMORY;
    }
    const rcCompactHeightfield& open = *self.open;
    for (int column = 0; column < open.width * open.height; column++) {
        int first = static_cast<int>(open.cells[column].index);
        for (int i = first; i < first + static_cast<int>(open.cells[column].count); i++) {
            const rcCompactSpan& span = open.spans[i];
            // Numbers that reach this bit are mistaken for the border of a tile.
            if (span.reg & RC_BORDER_REG || span.reg > open.maxRegions) {
                return WITS_VOXELS_TOO_MANY_CORNERS;
            }
            region_size& size = self.regions[span.reg];
            size.lowest = std::min<int>(size.lowest, span.y);
            size.highest = std::max<int>(size.highest, span.y);
            for (int direction = 0; direction < 4 && span.reg; direction++) {
                int at = column;
                int beside = floor_beside(open, i, direction, at);
                size.outline += beside < 0 || open.spans[beside].reg != span.reg;
            }
            if (size.outline > longest_outline) {
                return WITS_VOXELS_TOO_WINDING;
            }
        }
    }
    return WITS_VOXELS_OK;
}

wits_voxel_result cover_regions(wits_voxels& self, int most_region_corners) {
    if (wits_voxel_result result = measure_regions(self)) {
        return result;
    }
    owned<rcContourSet> outlines{rcAllocContourSet(), rcFreeContourSet};
    self.mesh.reset(rcAllocPolyMesh());
    if (!outlines || !self.mesh || !rcBuildContours(&self.log, *self.open, WITS_VOXEL_EDGE_ERROR, 0, *outlines) ||
        !restore_small_regions(self, *outlines)) {
        return WITS_VOXELS_NO_MEMORY;
    }
    int corner_count = 0;
    for (int i = 0; i < outlines->nconts; i++) {
        corner_count += outlines->conts[i].nverts;
        if (outlines->conts[i].nverts > most_region_corners) {
            return WITS_VOXELS_TOO_WINDING;
        }
    }
    if (!corner_count || corner_count > WITS_MAX_VOXEL_CORNERS) {
        return corner_count ? WITS_VOXELS_TOO_MANY_CORNERS : WITS_VOXELS_TOO_NARROW;
    }
    if (!rcBuildPolyMesh(&self.log, *outlines, WITS_VOXEL_POLYGON_CORNERS, *self.mesh)) {
        return WITS_VOXELS_NO_MEMORY;
    }
    return self.mesh->npolys ? WITS_VOXELS_OK : WITS_VOXELS_TOO_NARROW;
}

// No region crosses from one area into another.
void mark_squares(rcCompactHeightfield& open) {
    for (int column = 0; column < open.width * open.height; column++) {
        int area = 1 + column % open.width / square_side % 2 + column / open.width / square_side % 2 * 2;
        unsigned char* first = open.areas + open.cells[column].index;
        std::replace(first, first + open.cells[column].count, RC_WALKABLE_AREA, static_cast<unsigned char>(area));
    }
}

wits_voxel_result region_failure(const wits_voxels& self) {
    return self.log.lacks_memory ? WITS_VOXELS_NO_MEMORY : WITS_VOXELS_TOO_MANY_CORNERS;
}

} // namespace

wits_voxels* wits_voxels_create(const wits_voxel_settings* settings) {
    std::unique_ptr<wits_voxels> self(new (std::nothrow) wits_voxels);
    const float low[3] = {0, 0, 0};
    const float high[3] = {static_cast<float>(settings->columns), static_cast<float>(settings->layers),
                           static_cast<float>(settings->rows)};
    if (!self || !self->solid || !self->open ||
        !rcCreateHeightfield(&self->log, *self->solid, settings->columns, settings->rows, low, high, 1, 1)) {
        return nullptr;
    }
    self->settings = *settings;
    return self.release();
}

void wits_voxels_destroy(wits_voxels* voxels) {
    delete voxels;
}

wits_voxel_result wits_voxels_add(wits_voxels* voxels, const wits_vec3* corners, bool is_floor) {
    float points[3][3];
    std::memcpy(points, corners, sizeof points);
    if (!rcRasterizeTriangle(&voxels->log, points[0], points[1], points[2], is_floor ? RC_WALKABLE_AREA : RC_NULL_AREA,
                             *voxels->solid, voxels->settings.climb)) {
        return WITS_VOXELS_NO_MEMORY;
    }
    // New pools go on the front of the list.
    for (const rcSpanPool* pool = voxels->solid->pools; pool != voxels->counted_pool; pool = pool->next) {
        voxels->span_room += RC_SPANS_PER_POOL;
    }
    voxels->counted_pool = voxels->solid->pools;
    return voxels->span_room > WITS_MAX_VOXEL_SPANS ? WITS_VOXELS_TOO_MANY_SPANS : WITS_VOXELS_OK;
}

wits_voxel_result wits_voxels_trace(wits_voxels* voxels) {
    wits_voxels& self = *voxels;
    if (wits_voxel_result result = find_standing_room(self)) {
        return result;
    }
    // Each region has at least three corners, so this many are over the limit, and would take long to find.
    if (std::abs(islands_less_holes(*self.open)) > WITS_MAX_VOXEL_CORNERS / 3) {
        return WITS_VOXELS_TOO_MANY_CORNERS;
    }
    if (!rcBuildDistanceField(&self.log, *self.open) ||
        !rcBuildRegions(&self.log, *self.open, 0, 0, merged_region_area)) {
        return region_failure(self);
    }
    wits_voxel_result result = cover_regions(self, most_watershed_corners);
    if (result != WITS_VOXELS_TOO_NARROW && result != WITS_VOXELS_TOO_WINDING && (result || !self.log.has_flaw)) {
        return result;
    }
    // Watersheds give the best polygons, but one may wind over itself on a spiral stair, or all through a maze. Strips
    // within small squares do neither.
    mark_squares(*self.open);
    return rcBuildRegionsMonotone(&self.log, *self.open, 0, 0, 0) ? cover_regions(self, WITS_MAX_VOXEL_CORNERS)
                                                                  : region_failure(self);
}

int wits_voxels_vertex_count(const wits_voxels* voxels) {
    return voxels->mesh->nverts;
}

int wits_voxels_polygon_count(const wits_voxels* voxels) {
    return voxels->mesh->npolys;
}

wits_vec3 wits_voxels_vertex(const wits_voxels* voxels, int index) {
    const unsigned short* vertex = &voxels->mesh->verts[3 * index];
    return {static_cast<float>(vertex[0]), static_cast<float>(vertex[1]), static_cast<float>(vertex[2])};
}

wits_voxel_polygon wits_voxels_polygon(const wits_voxels* voxels, int index) {
    const unsigned short* corners = &voxels->mesh->polys[2 * WITS_VOXEL_POLYGON_CORNERS * index];
    wits_voxel_polygon polygon{};
    polygon.region = voxels->mesh->regs[index];
    for (int i = 0; i < WITS_VOXEL_POLYGON_CORNERS && corners[i] != RC_MESH_NULL_IDX; i++) {
        polygon.corners[polygon.corner_count++] = corners[i];
    }
    return polygon;
}

int wits_voxels_top(const wits_voxels* voxels, int region, int column, int row) {
    const rcCompactHeightfield& open = *voxels->open;
    if (column < 0 || row < 0 || column >= open.width || row >= open.height) {
        return -1;
    }
    const rcCompactCell& cell = open.cells[row * open.width + column];
    for (unsigned i = 0; i < cell.count; i++) {
        if (open.spans[cell.index + i].reg == region) {
            return open.spans[cell.index + i].y;
        }
    }
    return -1;
}

void wits_voxels_tops(const wits_voxels* voxels, int region, int* lowest, int* highest) {
    const region_size& tops = voxels->regions[static_cast<size_t>(region)];
    *lowest = tops.lowest;
    *highest = tops.highest;
}
