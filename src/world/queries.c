// What a game may ask of a world's agents.
#include "world/world.h"

wits_instances* wits_world_instance(wits_world* world, wits_agent_id agent, wits_instance_id* instance) {
    const wits_actor* actor = wits_world_actor(world, agent);
    if (instance) {
        *instance = actor ? actor->instance : (wits_instance_id){0};
    }
    return actor && actor->troupe >= 0 ? world->troupes.items[actor->troupe].instances : NULL;
}

int wits_world_index_count(const wits_world* world) {
    return world ? world->actors.count : 0;
}

wits_agent_id wits_world_agent_at(const wits_world* world, int index) {
    return index >= 0 && index < wits_world_index_count(world) ? world->actors.items[index].id : (wits_agent_id){0};
}

int wits_world_kind_of(const wits_world* world, wits_agent_id agent) {
    const wits_actor* actor = wits_world_actor(world, agent);
    return actor ? actor->kind : -1;
}

float wits_world_health(const wits_world* world, wits_agent_id agent) {
    const wits_actor* actor = wits_world_actor(world, agent);
    return actor ? actor->health : 0;
}

bool wits_world_is_alive(const wits_world* world, wits_agent_id agent) {
    const wits_actor* actor = wits_world_actor(world, agent);
    return actor && wits_actor_is_alive(world, actor);
}

bool wits_world_is_zone_live(const wits_world* world, wits_agent_id agent) {
    const wits_actor* actor = wits_world_actor(world, agent);
    return actor && actor->phase == WITS_SWING_LIVE;
}

wits_agent_id wits_world_target(const wits_world* world, wits_agent_id agent) {
    return wits_senses_nearest(world ? world->senses : NULL, agent, NULL);
}
