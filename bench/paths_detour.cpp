#include "paths_detour.h"

#include <DetourCommon.h>
#include <DetourNavMeshQuery.h>

#include <algorithm>
#include <memory>

struct detour_finder {
    static constexpr int MOST_NODES = 65535; // Detour allows no more.
    dtNavMeshQuery query;
    dtQueryFilter filter;
    float reach;
    bool has_heights;
    dtPolyRef corridor[MOST_NODES], entered[MOST_NODES];
    wits_vec3 points[MOST_NODES];
};

namespace {

// Each search clears the pool of nodes, so a small mesh is faster with no more than it can use.
int nodes_for(const dtNavMesh& mesh) {
    int polygons = 0;
    for (int i = 0; i < mesh.getMaxTiles(); i++) {
        polygons += mesh.getTile(i)->header ? mesh.getTile(i)->header->polyCount : 0;
    }
    return std::clamp(4 * polygons, 64, detour_finder::MOST_NODES);
}

} // namespace

detour_finder* detour_finder_create(const dtNavMesh* mesh, const detour_level* level, float reach) {
    auto finder = std::make_unique<detour_finder>();
    finder->reach = reach;
    finder->has_heights = !level->walls;
    if (level->disc_count > 0) {
        // Its estimate is the plain distance, which a cost under 1 would make too high. So the cheapest ground gets 1.
        float cheapest = std::min(level->disc_cost, 1.0f);
        for (int area = 0; area < DT_MAX_AREAS; area++) {
            finder->filter.setAreaCost(area, (area == DETOUR_DISC_AREA ? level->disc_cost : 1) / cheapest);
        }
    }
    return dtStatusSucceed(finder->query.init(mesh, nodes_for(*mesh))) ? finder.release() : nullptr;
}

void detour_finder_destroy(detour_finder* finder) {
    delete finder;
}

int detour_find_path(detour_finder* finder, wits_vec3 start, wits_vec3 goal, const wits_vec3** points) {
    const dtNavMeshQuery& query = finder->query;
    const float box[] = {finder->reach, 1, finder->reach};
    float ends[2][3];
    dtPolyRef polygons[2] = {};
    query.findNearestPoly(&start.x, box, &finder->filter, &polygons[0], ends[0]);
    query.findNearestPoly(&goal.x, box, &finder->filter, &polygons[1], ends[1]);
    int polygon_count = 0;
    int point_count = 0;
    if (!polygons[0] || !polygons[1] ||
        dtStatusFailed(query.findPath(polygons[0], polygons[1], ends[0], ends[1], &finder->filter, finder->corridor,
                                      &polygon_count, detour_finder::MOST_NODES)) ||
        finder->corridor[polygon_count - 1] != polygons[1] ||
        dtStatusFailed(query.findStraightPath(ends[0], ends[1], finder->corridor, polygon_count, &finder->points->x,
                                              nullptr, finder->entered, &point_count, detour_finder::MOST_NODES,
                                              finder->has_heights ? DT_STRAIGHTPATH_ALL_CROSSINGS : 0))) {
        return 0;
    }
    for (int i = 1; finder->has_heights && i < point_count - 1; i++) {
        query.getPolyHeight(finder->entered[i], &finder->points[i].x, &finder->points[i].y);
    }
    *points = finder->points;
    return point_count;
}

bool detour_raycast(detour_finder* finder, wits_vec3 from, wits_vec3 to, wits_vec3* end) {
    const dtNavMeshQuery& query = finder->query;
    const float box[] = {finder->reach, 1, finder->reach};
    float start[3], normal[3];
    float fraction = 0;
    dtPolyRef polygon = 0;
    int count = 0;
    query.findNearestPoly(&from.x, box, &finder->filter, &polygon, start);
    if (!polygon || dtStatusFailed(query.raycast(polygon, start, &to.x, &finder->filter, &fraction, normal,
                                                 finder->corridor, &count, detour_finder::MOST_NODES))) {
        return false;
    }
    dtVlerp(&end->x, start, &to.x, std::min(fraction, 1.0f));
    query.getPolyHeight(count > 0 ? finder->corridor[count - 1] : polygon, &end->x, &end->y);
    return true;
}
