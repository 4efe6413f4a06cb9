#include "paths_detour.h"

#include <DetourCommon.h>
#include <DetourNavMeshQuery.h>

struct detour_finder {
    static constexpr int NODES = 65535;
    dtNavMeshQuery query;
    dtQueryFilter filter;
    dtPolyRef corridor[NODES];
    float points[3 * NODES];
};

detour_finder* detour_finder_create(const dtNavMesh* mesh) {
    auto* finder = new detour_finder;
    if (dtStatusFailed(finder->query.init(mesh, detour_finder::NODES))) {
        delete finder;
        return nullptr;
    }
    return finder;
}

void detour_finder_destroy(detour_finder* finder) {
    delete finder;
}

double detour_find_path(detour_finder* finder, wits_vec3 start, wits_vec3 goal) {
    // Every end is on the mesh, so the smallest box will do, and is the fastest.
    const float box[] = {0.01f, 0.1f, 0.01f};
    const float wanted[2][3] = {{start.x, start.y, start.z}, {goal.x, goal.y, goal.z}};
    float ends[2][3];
    dtPolyRef polygons[2] = {};
    for (int i = 0; i < 2; i++) {
        finder->query.findNearestPoly(wanted[i], box, &finder->filter, &polygons[i], ends[i]);
    }
    int polygon_count = 0;
    int point_count = 0;
    if (!polygons[0] || !polygons[1] ||
        dtStatusFailed(finder->query.findPath(polygons[0], polygons[1], ends[0], ends[1], &finder->filter,
                                              finder->corridor, &polygon_count, detour_finder::NODES)) ||
        finder->corridor[polygon_count - 1] != polygons[1] ||
        dtStatusFailed(finder->query.findStraightPath(ends[0], ends[1], finder->corridor, polygon_count, finder->points,
                                                      nullptr, nullptr, &point_count, detour_finder::NODES))) {
        return -1;
    }
    double length = 0;
    for (int i = 1; i < point_count; i++) {
        length += dtVdist2D(&finder->points[3 * (i - 1)], &finder->points[3 * i]);
    }
    return length;
}
