// What a game may ask of a world's agents.
#include "world/world.h"

#include "base/options.h"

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

wits_status wits_world_draw_routes(const wits_world* world, const wits_draw* draw) {
    wits_draw pen = {0};
    if (!world || wits_options_take(&pen, sizeof pen, draw, "wits_draw", NULL)) {
        return WITS_INVALID;
    }
    for (int r = 0; r < world->routes.count; r++) {
        wits_patrol_route route = world->routes.items[r];
        for (int i = 0; pen.line && i < route.count; i++) {
            pen.line(route.points[i], route.points[(i + 1) % route.count], WITS_DRAW_ROUTE, pen.context);
        }
        for (int i = 0; pen.circle && i < route.count; i++) {
            pen.circle(route.points[i], 0, WITS_DRAW_WAYPOINT, pen.context);
        }
    }
    return WITS_OK;
}

static float param_or(const wits_world* world, const wits_actor* actor, const char* name, float otherwise) {
    const wits_instances* instances = actor->troupe >= 0 ? world->troupes.items[actor->troupe].instances : NULL;
    int param = wits_chart_find(wits_instances_chart(instances), WITS_PARAM, name, NULL);
    return param >= 0 ? (float)wits_instances_get(instances, actor->instance, WITS_PARAM, param, 0) : otherwise;
}

wits_status wits_world_draw_radii(const wits_world* world, wits_agent_id agent, const wits_draw* draw) {
    const wits_actor* actor = wits_world_actor(world, agent);
    wits_draw pen = {0};
    if (!actor || wits_options_take(&pen, sizeof pen, draw, "wits_draw", NULL)) {
        return actor ? WITS_INVALID : WITS_STALE_ID;
    }
    const wits_arms* arms = &world->kinds.items[actor->kind].arms;
    const float radii[] = {param_or(world, actor, "chase_radius", 0),
                           param_or(world, actor, "attack_radius", arms->is_held ? arms->range : 0)};
    const wits_draw_role roles[] = {WITS_DRAW_CHASE_RADIUS, WITS_DRAW_ATTACK_RADIUS};
    for (int i = 0; pen.circle && wits_actor_is_alive(world, actor) && i < WITS_COUNT_OF(radii); i++) {
        if (radii[i] > 0) {
            pen.circle(wits_crowd_position(world->crowd, agent), radii[i], roles[i], pen.context);
        }
    }
    return WITS_OK;
}
