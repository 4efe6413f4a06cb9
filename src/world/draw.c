// Debug drawing of a world's routes and projectiles, and of agents' radii, activities and states.
#include "world/weapons/weapons.h"

#include "base/options.h"

enum {
    MOST_LABELS = 8,
    ZONE_SLICES = 32, // A power of two.
};

wits_status wits_world_draw_routes(const wits_world* world, const wits_draw* draw) {
    wits_draw callbacks = {0};
    if (!world || !draw || wits_options_take(&callbacks, sizeof callbacks, draw, "wits_draw", NULL)) {
        return WITS_INVALID;
    }
    for (int r = 0; r < world->routes.count; r++) {
        wits_patrol_route route = world->routes.items[r];
        for (int i = 0; callbacks.line && i < route.count; i++) {
            callbacks.line(route.points[i], route.points[(i + 1) % route.count], WITS_DRAW_ROUTE, callbacks.context);
        }
        for (int i = 0; callbacks.circle && i < route.count; i++) {
            callbacks.circle(route.points[i], 0, WITS_DRAW_WAYPOINT, callbacks.context);
        }
    }
    return WITS_OK;
}

wits_status wits_world_draw_projectiles(const wits_world* world, const wits_draw* draw) {
    wits_draw callbacks = {0};
    if (!world || !draw || wits_options_take(&callbacks, sizeof callbacks, draw, "wits_draw", NULL)) {
        return WITS_INVALID;
    }
    for (int i = 0; i < world->shots.flights.count; i++) {
        const wits_flight* flight = &world->shots.flights.items[i];
        wits_time tail = wits_later(flight->flown_to - WITS_SECOND / 20, flight->fired_at);
        wits_vec3 head = wits_flight_at(flight, flight->flown_to).position;
        if (callbacks.line) {
            callbacks.line(wits_flight_at(flight, tail).position, head, WITS_DRAW_PROJECTILE, callbacks.context);
        }
        if (callbacks.circle) {
            callbacks.circle(head, 0, WITS_DRAW_PROJECTILE, callbacks.context);
        }
    }
    return WITS_OK;
}

typedef void agent_drawer(const wits_world* world, const wits_world_agent* agent, const wits_draw* callbacks);

static wits_status draw_agent(const wits_world* world, wits_agent_id agent_id, const wits_draw* draw,
                              agent_drawer* drawer) {
    const wits_world_agent* agent = wits_world_find_agent(world, agent_id);
    wits_draw callbacks = {0};
    if (!agent || !draw || wits_options_take(&callbacks, sizeof callbacks, draw, "wits_draw", NULL)) {
        return agent ? WITS_INVALID : WITS_STALE_ID;
    }
    drawer(world, agent, &callbacks);
    return WITS_OK;
}

static const wits_instances* instances_of(const wits_world* world, const wits_world_agent* agent) {
    return agent->binding >= 0 ? world->bindings.items[agent->binding].instances : NULL;
}

static float param_or(const wits_world* world, const wits_world_agent* agent, const char* name, float otherwise) {
    const wits_instances* instances = instances_of(world, agent);
    int param = wits_chart_find(wits_instances_chart(instances), WITS_PARAM, name, NULL);
    return param >= 0 ? (float)wits_instances_get(instances, agent->instance, WITS_PARAM, param, 0) : otherwise;
}

static void draw_radii(const wits_world* world, const wits_world_agent* agent, const wits_draw* callbacks) {
    const wits_weapon_stats* stats = wits_agent_weapon(world, agent);
    const float radii[] = {param_or(world, agent, "chase_radius", 0),
                           param_or(world, agent, "attack_radius", stats->is_equipped ? stats->range : 0)};
    const wits_draw_role roles[] = {WITS_DRAW_CHASE_RADIUS, WITS_DRAW_ATTACK_RADIUS};
    for (int i = 0; callbacks->circle && wits_agent_is_alive(world, agent) && i < WITS_COUNT_OF(radii); i++) {
        if (radii[i] > 0) {
            callbacks->circle(wits_crowd_position(world->crowd, agent->id), radii[i], roles[i], callbacks->context);
        }
    }
}

wits_status wits_world_draw_radii(const wits_world* world, wits_agent_id agent, const wits_draw* draw) {
    return draw_agent(world, agent, draw, draw_radii);
}

static void draw_wander_area(const wits_world* world, const wits_world_agent* agent, const wits_draw* callbacks) {
    wits_vec2 half = wits_agent_activity(world, agent)->half;
    wits_vec3 low;
    wits_vec3 high;
    wits_level_bounds(world->level, &low, &high);
    low =
        (wits_vec3){wits_maxf(low.x, agent->home.x - half.x), agent->home.y, wits_maxf(low.z, agent->home.z - half.z)};
    high = (wits_vec3){wits_minf(high.x, agent->home.x + half.x), low.y, wits_minf(high.z, agent->home.z + half.z)};
    const wits_vec3 corners[] = {low, {low.x, low.y, high.z}, high, {high.x, low.y, low.z}};
    for (int i = 0; callbacks->line && i < 4; i++) {
        callbacks->line(corners[i], corners[(i + 1) % 4], WITS_DRAW_WANDER_AREA, callbacks->context);
    }
}

// A kind keeps only the cosine of half its arc, so that angle is halved down to one slice's.
static wits_vec2 slice_rotation(float cosine) {
    for (int slices = 2; slices < ZONE_SLICES; slices *= 2) {
        cosine = sqrtf((1 + cosine) / 2);
    }
    return (wits_vec2){cosine, sqrtf(1 - cosine * cosine)};
}

static void draw_zone(const wits_world* world, const wits_world_agent* agent, wits_draw_role role,
                      const wits_draw* callbacks) {
    const wits_weapon_stats* stats = wits_agent_weapon(world, agent);
    wits_vec3 centre = wits_crowd_position(world->crowd, agent->id);
    wits_vec2 turn = slice_rotation(wits_maxf(stats->least_alignment, -1));
    for (int side = 0; callbacks->polygon && stats->is_equipped && side < 2; side++, turn.z = -turn.z) {
        wits_vec2 ray = wits_scale(wits_ground(wits_crowd_facing(world->crowd, agent->id)), stats->range);
        for (int i = 0; i < ZONE_SLICES / 2; i++) {
            wits_vec3 corners[3] = {centre, wits_lift(wits_add(wits_ground(centre), ray), centre.y)};
            ray = wits_rotate(ray, turn);
            corners[2] = wits_lift(wits_add(wits_ground(centre), ray), centre.y);
            callbacks->polygon(corners, 3, role, callbacks->context);
        }
    }
}

static void draw_activity(const wits_world* world, const wits_world_agent* agent, const wits_draw* callbacks) {
    if (agent->action == WITS_BUILT_IN_WANDER) {
        draw_wander_area(world, agent, callbacks);
    }
    if (agent->phase != WITS_SWING_NONE && !wits_agent_weapon(world, agent)->is_aimed) {
        draw_zone(world, agent, agent->phase == WITS_SWING_LIVE ? WITS_DRAW_DAMAGE_ZONE : WITS_DRAW_CLOSED_ZONE,
                  callbacks);
    }
}

wits_status wits_world_draw_activity(const wits_world* world, wits_agent_id agent, const wits_draw* draw) {
    return draw_agent(world, agent, draw, draw_activity);
}

static void draw_states(const wits_world* world, const wits_world_agent* agent, const wits_draw* callbacks) {
    const wits_instances* instances = instances_of(world, agent);
    int leaves[MOST_LABELS];
    int count = wits_mini(wits_instances_leaves(instances, agent->instance, leaves, MOST_LABELS), MOST_LABELS);
    for (int i = 0; callbacks->label && i < count; i++) {
        callbacks->label(wits_crowd_position(world->crowd, agent->id),
                         wits_chart_name(wits_instances_chart(instances), WITS_STATE, leaves[i]), i, WITS_DRAW_STATE,
                         callbacks->context);
    }
}

wits_status wits_world_draw_states(const wits_world* world, wits_agent_id agent, const wits_draw* draw) {
    return draw_agent(world, agent, draw, draw_states);
}
