// Checks of a crowd's invariants: its agents, and the tables that are derived from them.
#include "crowd/validate.h"

#include "nav/level/level.h"

const char* wits_crowd_validate_agent(const wits_crowd_agent* agent) {
    if (agent->radius != agent->mesh->radius) {
        return "an agent is on the mesh for another radius";
    }
    if (agent->is_on_link != (agent->move == WITS_MOVE_ON_LINK)) {
        return "an agent's link flag disagrees with its move state";
    }
    if (agent->is_dead && agent->move != WITS_MOVE_IDLE && agent->move != WITS_MOVE_OFF_MESH) {
        return "a dead agent has a goal";
    }
    bool is_at_rest = agent->locomotion == WITS_LOCOMOTION_RESTING && !agent->wants_path && !agent->detour;
    return is_at_rest || wits_agent_is_on_mesh(agent) ? NULL : "an agent walks while dead or off the mesh";
}

static bool has_polygon(const wits_mesh* mesh, wits_location location) {
    return location.polygon >= 0 && location.polygon < mesh->polygons.capacity;
}

static const char* validate_position(const wits_crowd* crowd, int slot) {
    const wits_crowd_agent* agent = &crowd->agents[slot];
    if (!wits_agent_is_on_mesh(agent)) {
        return isnan(crowd->points[slot].x) ? NULL : "a slot with no agent on the mesh has a point";
    }
    if (!wits_same_point(crowd->points[slot], agent->at.point)) {
        return "an agent's point is not its position";
    }
    if (wits_crowd_is_asleep(crowd, slot) && !wits_agent_can_sleep(agent)) {
        return "an agent sleeps with something to do";
    }
    bool has_polygons = has_polygon(agent->mesh, agent->at) && has_polygon(agent->mesh, agent->target) &&
                        has_polygon(agent->mesh, agent->route.end);
    bool is_behind_level = crowd->level_version != crowd->level->fixtures.version;
    return has_polygons || is_behind_level ? NULL : "an agent's location has no polygon";
}

static const char* validate_slot(const wits_crowd* crowd, int slot) {
    const wits_crowd_agent* agent = &crowd->agents[slot];
    const wits_route* route = &agent->route;
    if (wits_slots_is_live(&crowd->slots, slot) != (agent->mesh != NULL)) {
        return "a slot's generation disagrees with its agent";
    }
    if (route->first < 0 || route->next < route->first || route->stop < route->next ||
        route->stop > crowd->corners.count) {
        return "a route's corners are out of range";
    }
    if (agent->partner < 0 || agent->partner >= crowd->slots.generations.count) {
        return "an agent's partner is out of range";
    }
    const char* fault = agent->mesh ? wits_crowd_validate_agent(agent) : NULL;
    return fault ? fault : validate_position(crowd, slot);
}

static const char* validate_counts(const wits_crowd* crowd) {
    int live_count = 0;
    int game_moved_count = 0;
    for (int slot = 0; slot < crowd->slots.generations.count; slot++) {
        const wits_crowd_agent* agent = &crowd->agents[slot];
        live_count += agent->mesh != NULL;
        game_moved_count += agent->is_moved_by_game;
    }
    int sized_count = 0;
    for (int i = 0; i < crowd->sizes.count; i++) {
        sized_count += crowd->sizes.items[i].count;
    }
    bool agree = live_count == crowd->slots.live_count && live_count == sized_count &&
                 game_moved_count == crowd->game_moved_count;
    return agree ? NULL : "a count of agents is wrong";
}

static const char* validate_lists(const wits_crowd* crowd) {
    const wits_path_queue* path_queue = &crowd->path_queue;
    int slot_count = crowd->slots.generations.count;
    int queued_count = 0;
    int unlisted_on_links = 0;
    for (int slot = 0; slot < slot_count; slot++) {
        queued_count += path_queue->is_queued[slot];
        unlisted_on_links += crowd->agents[slot].is_on_link;
    }
    bool is_queue_sound = queued_count == path_queue->slots.count;
    for (int i = 0; is_queue_sound && i < queued_count; i++) {
        int slot = path_queue->slots.items[i];
        is_queue_sound = slot >= 0 && slot < slot_count && path_queue->is_queued[slot];
    }
    if (!is_queue_sound) {
        return "the path queue disagrees with its flags";
    }
    // An agent that has left a link stays listed until the next step.
    for (int i = 0; i < crowd->slots_on_links.count; i++) {
        int slot = crowd->slots_on_links.items[i];
        unlisted_on_links -= slot >= 0 && slot < slot_count && crowd->agents[slot].is_on_link;
    }
    return unlisted_on_links == 0 ? NULL : "the list of agents on links is wrong";
}

const char* wits_crowd_validate(const wits_crowd* crowd) {
    if (crowd->slots.generations.count > crowd->capacity) {
        return "there are more slots than there is room for";
    }
    for (int slot = 0; slot < crowd->slots.generations.count; slot++) {
        const char* fault = validate_slot(crowd, slot);
        if (fault) {
            return fault;
        }
    }
    const char* fault = validate_lists(crowd);
    return fault ? fault : validate_counts(crowd);
}
