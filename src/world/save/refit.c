// Moves the points that agents hold in mind, where an edit has taken away the floor under them.
#include "nav/query/nearest_floor.h"
#include "sense/memory.h"
#include "world/save/saved.h"

static wits_vec3 point_on_floor(const void* context, wits_vec3 point) {
    const wits_crowd_agent* body = context;
    const wits_mesh* mesh = body->mesh;
    float area = wits_agent_is_on_mesh(body) ? (float)wits_location_island_area(mesh, body->at) : 0;
    wits_location found = {0};
    bool stays = wits_mesh_locate_on_storey(mesh, point, mesh->radius, &found) ||
                 !wits_mesh_nearest_floor(mesh, point, area, &found);
    return stays ? point : wits_location_position(mesh, found);
}

// The goals that the game or a route gave stay as they are: one that is in a wall ends in a partial path.
void wits_world_refit_minds(wits_world* world) {
    for (int i = 0; i < world->agents.count; i++) {
        wits_world_agent* agent = &world->agents.items[i];
        const wits_crowd_agent* body = &world->crowd->agents[i];
        if (!agent->id.generation || !wits_agent_is_alive(world, agent)) {
            continue;
        }
        agent->home = point_on_floor(body, agent->home);
        wits_senses_move_memories(world->senses, i, point_on_floor, body);
        if (agent->action == WITS_BUILT_IN_WANDER && wits_agent_has_goal(body)) {
            wits_crowd_send(world->crowd, i, point_on_floor(body, body->goal));
        }
    }
}
