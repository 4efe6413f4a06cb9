// Getters for a world's agents.
#include "world/world.h"

wits_instances* wits_world_instance(wits_world* world, wits_agent_id agent_id, wits_instance_id* instance) {
    const wits_world_agent* agent = wits_world_find_agent(world, agent_id);
    if (instance) {
        *instance = agent ? agent->instance : (wits_instance_id){0};
    }
    return agent && agent->binding >= 0 ? world->bindings.items[agent->binding].instances : NULL;
}

int wits_world_index_count(const wits_world* world) {
    return world ? world->agents.count : 0;
}

wits_agent_id wits_world_agent_at(const wits_world* world, int index) {
    return index >= 0 && index < wits_world_index_count(world) ? world->agents.items[index].id : (wits_agent_id){0};
}

int wits_world_kind_of(const wits_world* world, wits_agent_id agent_id) {
    const wits_world_agent* agent = wits_world_find_agent(world, agent_id);
    return agent ? agent->kind : -1;
}

float wits_world_health(const wits_world* world, wits_agent_id agent_id) {
    const wits_world_agent* agent = wits_world_find_agent(world, agent_id);
    return agent ? agent->health : 0;
}

bool wits_world_is_alive(const wits_world* world, wits_agent_id agent_id) {
    const wits_world_agent* agent = wits_world_find_agent(world, agent_id);
    return agent && wits_agent_is_alive(world, agent);
}

bool wits_world_is_zone_live(const wits_world* world, wits_agent_id agent_id) {
    const wits_world_agent* agent = wits_world_find_agent(world, agent_id);
    return agent && agent->phase == WITS_SWING_LIVE;
}

wits_agent_id wits_world_target(const wits_world* world, wits_agent_id agent) {
    return wits_senses_target(world ? world->senses : NULL, agent, NULL);
}
