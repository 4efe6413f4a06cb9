// Turns the activity that has an agent's legs into orders for the crowd. Each agent changes only itself.
#include "world/world.h"

#include "crowd/orders.h"
#include "world/activities/flee.h"

#define RETREAT_PERIOD (WITS_SECOND / 2)

// One that needs no more orders is still looked in on, since it may be pushed, buried or robbed of its goal.
enum {
    STEPS_BETWEEN_VISITS = 16,
    AGENTS_IN_A_VISIT = 64,
};

static void patrol(wits_world* world, wits_world_agent* agent, const wits_crowd_agent* body) {
    int slot = (int)agent->id.index;
    if (agent->route < 0) {
        if (agent->is_starting || !wits_agent_has_goal(body)) {
            wits_crowd_send(world->crowd, slot, agent->home);
        }
        if (body->move == WITS_MOVE_ARRIVED && wits_length(body->look_direction) == 0) {
            wits_crowd_look_along(world->crowd, (int)agent->id.index, agent->home_facing);
        }
        return;
    }
    wits_patrol_route route = world->routes.items[agent->route];
    wits_vec3 waypoint = route.points[agent->waypoint];
    bool is_near =
        wits_distance(body->at.point, wits_ground(waypoint)) <= world->kinds.items[agent->kind].waypoint_tolerance;
    if ((is_near && (!body->mesh->terrain || fabsf(body->height - waypoint.y) < world->crowd->floor_separation)) ||
        body->move == WITS_MOVE_ARRIVED || body->move == WITS_MOVE_PARTIAL_END) {
        agent->waypoint = (agent->waypoint + 1) % route.count;
    }
    wits_crowd_send(world->crowd, slot, route.points[agent->waypoint]);
}

static void go_after(wits_world* world, const wits_world_agent* agent, wits_agent_id target) {
    if (target.generation) {
        wits_crowd_pursue(world->crowd, (int)agent->id.index, world->senses->positions[target.index]);
    } else {
        wits_crowd_halt(world->crowd, (int)agent->id.index);
    }
}

static void chase(wits_world* world, const wits_world_agent* agent) {
    wits_agent_id seen = wits_senses_seen(world->senses, agent->id);
    bool is_in_play = seen.generation && !isnan(world->senses->positions[seen.index].x);
    go_after(world, agent, is_in_play ? seen : wits_world_target(world, agent->id));
}

// It stands and faces its target, unless a wall is between them: then it would swing at the wall for ever.
static void attack(wits_world* world, const wits_world_agent* agent, const wits_crowd_agent* body) {
    wits_agent_id target = wits_world_target(world, agent->id);
    const wits_vec3* positions = world->senses->positions;
    bool is_behind_wall = target.generation && world->kinds.items[agent->kind].arms.is_held &&
                          !wits_senses_is_clear(world->senses, positions[agent->id.index], positions[target.index]);
    go_after(world, agent, is_behind_wall ? target : (wits_agent_id){0});
    if (target.generation && !is_behind_wall) {
        wits_crowd_look_along(world->crowd, (int)agent->id.index,
                              wits_sub(wits_ground(positions[target.index]), body->at.point));
    }
}

static void flee(wits_world* world, wits_world_agent* agent, const wits_crowd_agent* body) {
    wits_agent_id threat = wits_world_target(world, agent->id);
    if (!threat.generation) {
        wits_crowd_halt(world->crowd, (int)agent->id.index);
    } else if (!wits_agent_is_away(body) && (agent->is_starting || agent->replan_at <= world->time)) {
        wits_vec3 refuge = wits_find_retreat(body, wits_ground(world->senses->positions[threat.index]));
        wits_crowd_pursue(world->crowd, (int)agent->id.index, refuge);
        agent->replan_at = world->time + RETREAT_PERIOD;
    }
}

static bool wander(wits_world* world, wits_world_agent* agent, const wits_crowd_agent* body) {
    wits_vec2 half = wits_agent_activity(world, agent)->half;
    wits_vec2 home = wits_ground(agent->home);
    wits_location point;
    if (!wits_mesh_random_location(body->mesh, wits_lift(wits_sub(home, half), 0), wits_lift(wits_add(home, half), 0),
                                   wits_location_island(body->mesh, body->at), &agent->random, &point)) {
        return false;
    }
    wits_crowd_send(world->crowd, (int)agent->id.index, wits_location_position(body->mesh, point));
    return true;
}

static bool go_to(wits_world* world, const wits_world_agent* agent) {
    wits_vec3 point;
    bool has_place = wits_agent_find_place(world, agent, wits_agent_activity(world, agent)->place, &point);
    if (has_place) {
        wits_crowd_send(world->crowd, (int)agent->id.index, point);
    }
    return has_place;
}

// It goes on to the place even if the memory fades on the way.
static bool search(wits_world* world, const wits_world_agent* agent, const wits_crowd_agent* body) {
    wits_memory memory;
    bool remembers = wits_senses_recall(world->senses, agent->id, &memory);
    if (remembers) {
        wits_crowd_pursue(world->crowd, (int)agent->id.index, memory.position);
    }
    return remembers || (!agent->is_starting && wits_agent_has_goal(body));
}

// False if the activity has failed.
static bool give_orders(wits_world* world, wits_world_agent* agent, const wits_crowd_agent* body) {
    if (wits_doing_can_end(agent->doing) && body->move == WITS_MOVE_OFF_MESH) {
        return false;
    }
    switch (agent->doing) {
    case WITS_DOING_PATROL: patrol(world, agent, body); return true;
    case WITS_DOING_CHASE: chase(world, agent); return true;
    case WITS_DOING_FLEE: flee(world, agent, body); return true;
    case WITS_DOING_ATTACK: attack(world, agent, body); return true;
    case WITS_DOING_WANDER: return agent->is_starting ? wander(world, agent, body) : wits_agent_has_goal(body);
    case WITS_DOING_GO_TO: return go_to(world, agent);
    case WITS_DOING_GO_HOME: wits_crowd_send(world->crowd, (int)agent->id.index, agent->home); return true;
    case WITS_DOING_SEARCH: return search(world, agent, body);
    default: return true;
    }
}

static void act_range(void* context, wits_range range) {
    wits_world* world = context;
    uint8_t* needs = world->needs.items;
    for (int i = range.begin; i < range.end; i++) {
        wits_world_agent* agent = &world->agents.items[i];
        bool is_visited = ((uint64_t)i / AGENTS_IN_A_VISIT + world->visit_turn) % STEPS_BETWEEN_VISITS == 0;
        if ((needs[i] & WITS_NEEDS_REST) || !((needs[i] & WITS_NEEDS_ORDERS) || (is_visited && agent->doing))) {
            continue;
        }
        const wits_crowd_agent* body = &world->crowd->agents[i];
        if (agent->is_starting && body->is_on_link) {
            continue; // It starts when it has landed.
        }
        needs[i] |= give_orders(world, agent, body) ? 0 : WITS_NEEDS_FAILURE;
        agent->is_starting = false;
        bool is_done = agent->doing == WITS_DOING_WANDER ||
                       (agent->doing == WITS_DOING_PATROL && agent->route < 0 && !wits_agent_is_travelling(body));
        needs[i] &= is_done ? (uint8_t)~WITS_NEEDS_ORDERS : UINT8_MAX;
    }
}

void wits_world_act(wits_world* world) {
    wits_parallel_for(world->workers, world->agents.count, WITS_WORLD_GRAIN, act_range, world);
}
