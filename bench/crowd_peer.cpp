#include "crowd_peer.h"

#include <DetourCommon.h>
#include <DetourCrowd.h>

#include <memory>

struct crowd_peer {
    std::unique_ptr<dtNavMesh, decltype(&detour_mesh_destroy)> mesh{nullptr, detour_mesh_destroy};
    dtCrowd crowd;
};

namespace {

constexpr int longest_path = 255; // Polygons. DetourCrowd's corridors hold no more.

// The "low" and "medium" of Recast's own demo.
void set_avoidance(dtCrowd& crowd, peer_effort effort) {
    dtObstacleAvoidanceParams avoidance = *crowd.getObstacleAvoidanceParams(0);
    avoidance.velBias = 0.5f;
    avoidance.adaptiveDivs = 5;
    avoidance.adaptiveRings = 2;
    avoidance.adaptiveDepth = effort == PEER_LOW ? 1 : 2;
    crowd.setObstacleAvoidanceParams(0, &avoidance);
}

dtCrowdAgentParams agent_params(const crowd_work& work, peer_effort effort) {
    dtCrowdAgentParams params{};
    params.radius = work.radius;
    params.height = 2;
    params.maxSpeed = work.speed;
    params.maxAcceleration = work.acceleration;
    params.collisionQueryRange = (effort == PEER_LOW ? 6.0f : 12.0f) * work.radius;
    params.pathOptimizationRange = 30 * work.radius;
    params.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE |
                         (effort == PEER_LOW ? 0 : DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO);
    return params;
}

// DetourCrowd's own queue would need minutes of game time to serve ten thousand, so the path is handed to the agent.
bool send_on_its_way(dtCrowd& crowd, const dtNavMeshQuery& query, int index, wits_vec3 goal) {
    dtCrowdAgent* agent = crowd.getEditableAgent(index);
    const float wanted[3] = {goal.x, goal.y, goal.z};
    dtPolyRef path[longest_path];
    int length = 0;
    query.findNearestPoly(wanted, crowd.getQueryHalfExtents(), crowd.getFilter(0), &agent->targetRef, agent->targetPos);
    dtStatus status = query.findPath(agent->corridor.getFirstPoly(), agent->targetRef, agent->npos, agent->targetPos,
                                     crowd.getFilter(0), path, &length, longest_path);
    if (status != DT_SUCCESS) {
        return false;
    }
    agent->corridor.setCorridor(agent->targetPos, path, length);
    agent->targetState = DT_CROWDAGENT_TARGET_VALID;
    return true;
}

} // namespace

crowd_peer* crowd_peer_create(const crowd_work* work, peer_effort effort) {
    auto peer = std::make_unique<crowd_peer>();
    detour_settings settings = detour_grid_settings(work->radius, 0);
    peer->mesh.reset(detour_mesh_create(&work->level, &settings));
    dtNavMeshQuery query;
    if (!peer->mesh || !peer->crowd.init(work->count, work->radius, peer->mesh.get()) ||
        dtStatusFailed(query.init(peer->mesh.get(), 65535))) {
        return nullptr;
    }
    set_avoidance(peer->crowd, effort);
    dtCrowdAgentParams params = agent_params(*work, effort);
    for (int i = 0; i < work->count; i++) {
        const float start[3] = {work->starts[i].x, work->starts[i].y, work->starts[i].z};
        if (peer->crowd.addAgent(start, &params) != i || !send_on_its_way(peer->crowd, query, i, work->goals[i])) {
            return nullptr;
        }
    }
    return peer.release();
}

void crowd_peer_destroy(crowd_peer* peer) {
    delete peer;
}

void crowd_peer_step(crowd_peer* peer, float seconds) {
    peer->crowd.update(seconds, nullptr);
}

wits_vec3 crowd_peer_position(crowd_peer* peer, int agent) {
    const float* position = peer->crowd.getAgent(agent)->npos;
    return {position[0], position[1], position[2]};
}
