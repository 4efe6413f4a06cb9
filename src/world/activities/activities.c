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

static void patrol(wits_world* world, wits_actor* actor, wits_walker* walker) {
    int slot = (int)actor->id.index;
    if (actor->route < 0) {
        if (actor->is_starting || !wits_walker_has_goal(walker)) {
            wits_crowd_send(world->crowd, slot, actor->home);
        }
        if (walker->move == WITS_MOVE_ARRIVED && wits_length(walker->gaze) == 0) {
            walker->gaze = actor->home_facing;
        }
        return;
    }
    wits_patrol_route route = world->routes.items[actor->route];
    wits_vec3 waypoint = route.points[actor->waypoint];
    bool is_near =
        wits_distance(walker->at.point, wits_ground(waypoint)) <= world->kinds.items[actor->kind].waypoint_tolerance;
    if ((is_near && (!walker->mesh->terrain || fabsf(walker->height - waypoint.y) < world->crowd->storey)) ||
        walker->move == WITS_MOVE_ARRIVED || walker->move == WITS_MOVE_PARTIAL_END) {
        actor->waypoint = (actor->waypoint + 1) % route.count;
    }
    wits_crowd_send(world->crowd, slot, route.points[actor->waypoint]);
}

static void go_after(wits_world* world, const wits_actor* actor, wits_agent_id target) {
    if (target.generation) {
        wits_crowd_pursue(world->crowd, (int)actor->id.index, world->senses->positions[target.index]);
    } else {
        wits_crowd_halt(world->crowd, (int)actor->id.index);
    }
}

static void chase(wits_world* world, const wits_actor* actor) {
    wits_agent_id seen = wits_senses_seen(world->senses, actor->id);
    bool is_in_play = seen.generation && !isnan(world->senses->positions[seen.index].x);
    go_after(world, actor, is_in_play ? seen : wits_world_target(world, actor->id));
}

// It stands and faces its target, unless a wall is between them: then it would swing at the wall for ever.
static void attack(wits_world* world, const wits_actor* actor, wits_walker* walker) {
    wits_agent_id target = wits_world_target(world, actor->id);
    const wits_vec3* positions = world->senses->positions;
    bool is_behind_wall = target.generation && world->kinds.items[actor->kind].arms.is_held &&
                          !wits_senses_is_clear(world->senses, positions[actor->id.index], positions[target.index]);
    go_after(world, actor, is_behind_wall ? target : (wits_agent_id){0});
    if (target.generation && !is_behind_wall) {
        walker->gaze = wits_sub(wits_ground(positions[target.index]), walker->at.point);
    }
}

static void flee(wits_world* world, wits_actor* actor, const wits_walker* walker) {
    wits_agent_id threat = wits_world_target(world, actor->id);
    if (!threat.generation) {
        wits_crowd_halt(world->crowd, (int)actor->id.index);
    } else if (!wits_walker_is_away(walker) && (actor->is_starting || actor->replan_at <= world->time)) {
        wits_vec3 refuge = wits_find_retreat(walker, wits_ground(world->senses->positions[threat.index]));
        wits_crowd_pursue(world->crowd, (int)actor->id.index, refuge);
        actor->replan_at = world->time + RETREAT_PERIOD;
    }
}

static bool wander(wits_world* world, wits_actor* actor, const wits_walker* walker) {
    wits_vec2 half = wits_actor_activity(world, actor)->half;
    wits_vec2 home = wits_ground(actor->home);
    wits_location point;
    if (!wits_mesh_random_location(walker->mesh, wits_lift(wits_sub(home, half), 0), wits_lift(wits_add(home, half), 0),
                                   wits_location_island(walker->mesh, walker->at), &actor->random, &point)) {
        return false;
    }
    wits_crowd_send(world->crowd, (int)actor->id.index, wits_location_position(walker->mesh, point));
    return true;
}

static bool go_to(wits_world* world, const wits_actor* actor) {
    wits_vec3 point;
    bool has_place = wits_actor_find_place(world, actor, wits_actor_activity(world, actor)->place, &point);
    if (has_place) {
        wits_crowd_send(world->crowd, (int)actor->id.index, point);
    }
    return has_place;
}

// It goes on to the place even if the memory fades on the way.
static bool search(wits_world* world, const wits_actor* actor, const wits_walker* walker) {
    wits_memory memory;
    bool remembers = wits_senses_recall(world->senses, actor->id, &memory);
    if (remembers) {
        wits_crowd_pursue(world->crowd, (int)actor->id.index, memory.position);
    }
    return remembers || (!actor->is_starting && wits_walker_has_goal(walker));
}

// False if the activity has failed.
static bool give_orders(wits_world* world, wits_actor* actor, wits_walker* walker) {
    if (wits_doing_can_end(actor->doing) && walker->move == WITS_MOVE_OFF_MESH) {
        return false;
    }
    switch (actor->doing) {
    case WITS_DOING_PATROL: patrol(world, actor, walker); return true;
    case WITS_DOING_CHASE: chase(world, actor); return true;
    case WITS_DOING_FLEE: flee(world, actor, walker); return true;
    case WITS_DOING_ATTACK: attack(world, actor, walker); return true;
    case WITS_DOING_WANDER: return actor->is_starting ? wander(world, actor, walker) : wits_walker_has_goal(walker);
    case WITS_DOING_GO_TO: return go_to(world, actor);
    case WITS_DOING_GO_HOME: wits_crowd_send(world->crowd, (int)actor->id.index, actor->home); return true;
    case WITS_DOING_SEARCH: return search(world, actor, walker);
    default: return true;
    }
}

static void act_range(void* context, wits_range range) {
    wits_world* world = context;
    uint8_t* needs = world->needs.items;
    for (int i = range.begin; i < range.end; i++) {
        wits_actor* actor = &world->actors.items[i];
        bool is_visited = ((uint64_t)i / AGENTS_IN_A_VISIT + world->visit_turn) % STEPS_BETWEEN_VISITS == 0;
        if ((needs[i] & WITS_NEEDS_REST) || !((needs[i] & WITS_NEEDS_ORDERS) || (is_visited && actor->doing))) {
            continue;
        }
        wits_walker* walker = &world->crowd->walkers[i];
        if (actor->is_starting && walker->is_on_link) {
            continue; // It starts when it has landed.
        }
        needs[i] |= give_orders(world, actor, walker) ? 0 : WITS_NEEDS_FAILURE;
        actor->is_starting = false;
        bool is_done = actor->doing == WITS_DOING_WANDER ||
                       (actor->doing == WITS_DOING_PATROL && actor->route < 0 && !wits_walker_is_travelling(walker));
        needs[i] &= is_done ? (uint8_t)~WITS_NEEDS_ORDERS : UINT8_MAX;
    }
}

void wits_world_act(wits_world* world) {
    wits_parallel_for(world->workers, world->actors.count, WITS_WORLD_GRAIN, act_range, world);
}
