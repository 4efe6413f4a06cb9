// Turns patrol, chase, wander and attack into orders for the crowd.
//
// Nested states may each have an activity. The one that started last has the legs, and when it stops the one beneath
// takes them up again. An attack swings wherever it is in the pile.
#include "world/world.h"

#include "chart/definition.h"

static void take_up_first_activity(wits_world* world, wits_actor* actor) {
    const wits_activity* first =
        actor->activities ? &wits_chain_first(&world->chains, actor->activities)->activity : NULL;
    actor->doing = (uint8_t)(first && !first->has_ended ? first->doing : WITS_DOING_NOTHING);
    actor->is_starting = true;
    world->needs.items[actor->id.index] &= (uint8_t)~WITS_NEEDS_FAILURE;
    wits_crowd_clear_goal(world->crowd, actor->id);
    wits_crowd_set_pace(world->crowd, actor->id, first ? first->pace : 1);
}

static bool is_activity_within(const wits_world* world, const wits_actor* actor, uint32_t token, int state) {
    const wits_troupe* troupe = &world->troupes.items[actor->troupe];
    for (int inner = state + 1; inner < troupe->chart->states[state].end; inner++) {
        if (wits_instances_token(troupe->instances, actor->instance, inner) == token) {
            return true;
        }
    }
    return false;
}

// A reload may start a state's activity while those within it run on. They keep the legs.
static void sink_below_inner_activities(wits_world* world, const wits_actor* actor, int state) {
    for (wits_chain_link* link = wits_chain_first(&world->chains, actor->activities); link->rest;) {
        wits_chain_link* next = wits_chain_first(&world->chains, link->rest);
        if (!is_activity_within(world, actor, next->activity.token, state)) {
            return;
        }
        wits_activity outer = link->activity;
        link->activity = next->activity;
        next->activity = outer;
        link = next;
    }
}

void wits_actor_start_activity(wits_world* world, wits_actor* actor, wits_doing doing, const wits_report* report) {
    wits_activity activity = {.doing = doing, .token = report->token, .pace = 1};
    if (doing != WITS_DOING_ATTACK) {
        activity.pace = wits_clampf((float)report->arguments[0], 0, WITS_MAX_PACE);
    }
    if (doing == WITS_DOING_WANDER) {
        activity.half_x = fabsf((float)report->arguments[1]);
        activity.half_z = fabsf((float)report->arguments[2]);
    }
    wits_chain_link link = {.activity = activity};
    if (wits_world_had_memory(world, wits_chain_push(&world->chains, &world->allocator, &actor->activities, link))) {
        if (doing == WITS_DOING_ATTACK && !(world->needs.items[actor->id.index] & WITS_NEEDS_SWINGS)) {
            world->needs.items[actor->id.index] |= WITS_NEEDS_SWINGS;
            actor->ready_at = actor->ready_at > report->time ? actor->ready_at : report->time;
        }
        sink_below_inner_activities(world, actor, report->state);
        if (wits_chain_first(&world->chains, actor->activities)->activity.token == report->token) {
            take_up_first_activity(world, actor);
        }
    }
}

void wits_actor_stop_activity(wits_world* world, wits_actor* actor, const wits_report* report) {
    wits_chain first = actor->activities;
    bool still_attacks = false;
    for (wits_chain* chain = &actor->activities; *chain;) {
        wits_chain_link* link = wits_chain_first(&world->chains, *chain);
        if (link->activity.token == report->token) {
            wits_chain_pop(&world->chains, chain);
        } else {
            still_attacks |= link->activity.doing == WITS_DOING_ATTACK;
            chain = &link->rest;
        }
    }
    if (!still_attacks && (world->needs.items[actor->id.index] & WITS_NEEDS_SWINGS)) {
        // A timer may stop it part of the way through a step, after a blow was due.
        if (report->time > world->time) {
            wits_actor_swing(world, actor, report->time);
        }
        world->needs.items[actor->id.index] &= (uint8_t)~WITS_NEEDS_SWINGS;
        wits_actor_end_swing(world, actor);
    }
    if (actor->activities != first) {
        take_up_first_activity(world, actor);
    }
}

static void patrol(wits_world* world, wits_actor* actor) {
    if (actor->route < 0) {
        if (actor->is_starting) {
            wits_crowd_set_goal(world->crowd, actor->id, actor->home);
        }
        return;
    }
    wits_patrol_route route = world->routes.items[actor->route];
    const wits_walker* walker = &world->crowd->walkers[actor->id.index];
    float distance = wits_distance(walker->at.point, wits_ground(route.points[actor->waypoint]));
    if (distance <= world->kinds.items[actor->kind].waypoint_tolerance || walker->move == WITS_MOVE_ARRIVED ||
        walker->move == WITS_MOVE_PARTIAL_END) {
        actor->waypoint = (actor->waypoint + 1) % route.count;
    }
    wits_crowd_set_goal(world->crowd, actor->id, route.points[actor->waypoint]);
}

static void chase(wits_world* world, const wits_actor* actor) {
    if (wits_world_is_alive(world, actor->target)) {
        wits_crowd_set_goal(world->crowd, actor->id, wits_crowd_position(world->crowd, actor->target));
    } else {
        wits_crowd_clear_goal(world->crowd, actor->id);
    }
}

// It stands and faces its target, unless a wall is between them: then it would swing at the wall for ever.
static void attack(wits_world* world, const wits_actor* actor) {
    bool has_target = wits_world_is_alive(world, actor->target);
    if (has_target && world->kinds.items[actor->kind].arms.is_held &&
        !wits_world_is_clear_between(world, actor->id, actor->target)) {
        chase(world, actor);
        return;
    }
    wits_crowd_clear_goal(world->crowd, actor->id);
    if (has_target) {
        wits_crowd_face(world->crowd, actor->id, wits_crowd_position(world->crowd, actor->target));
    }
}

static void wander(wits_world* world, wits_actor* actor) {
    const wits_activity* activity = &wits_chain_first(&world->chains, actor->activities)->activity;
    const wits_walker* walker = &world->crowd->walkers[actor->id.index];
    wits_vec2 half = {activity->half_x, activity->half_z};
    wits_vec2 home = wits_ground(actor->home);
    wits_location point;
    if (wits_crowd_move(world->crowd, actor->id) != WITS_MOVE_OFF_MESH &&
        wits_mesh_random_location(walker->mesh, wits_lift(wits_sub(home, half), 0), wits_lift(wits_add(home, half), 0),
                                  wits_location_island(walker->mesh, walker->at), &actor->random, &point)) {
        wits_crowd_set_goal(world->crowd, actor->id, wits_location_position(walker->mesh, point));
    } else {
        world->needs.items[actor->id.index] |= WITS_NEEDS_FAILURE;
    }
}

static void act_range(void* context, wits_range range) {
    wits_world* world = context;
    for (int i = range.begin; i < range.end; i++) {
        wits_actor* actor = &world->actors.items[i];
        if (actor->doing == WITS_DOING_PATROL) {
            patrol(world, actor);
        } else if (actor->doing == WITS_DOING_CHASE) {
            chase(world, actor);
        } else if (actor->doing == WITS_DOING_ATTACK) {
            attack(world, actor);
        } else if (actor->doing == WITS_DOING_WANDER && actor->is_starting) {
            wander(world, actor);
        }
        actor->is_starting = false;
    }
}

void wits_world_act(wits_world* world) {
    wits_parallel_for(world->workers, world->actors.count, WITS_WORLD_GRAIN, act_range, world);
}

static void end_wander(wits_world* world, wits_actor* actor, bool succeeded) {
    wits_activity* activity = &wits_chain_first(&world->chains, actor->activities)->activity;
    activity->has_ended = true;
    take_up_first_activity(world, actor);
    wits_instances* instances = world->troupes.items[actor->troupe].instances;
    wits_status status = wits_instances_end_activity(instances, actor->instance, activity->token, succeeded, NULL);
    wits_world_had_memory(world, status != WITS_NO_MEMORY);
}

// What these events start is not acted on until the next step, so a chart that retries at once cannot spin.
void wits_world_end_activities(wits_world* world) {
    int count = 0;
    const wits_crowd_event* events = wits_crowd_events(world->crowd, &count);
    for (int i = 0; i < count; i++) {
        wits_actor* actor = wits_world_actor(world, events[i].agent);
        if (actor && actor->doing == WITS_DOING_WANDER) {
            end_wander(world, actor, events[i].move == WITS_MOVE_ARRIVED);
        }
    }
    for (int i = 0; i < world->actors.count; i++) {
        if (world->needs.items[i] & WITS_NEEDS_FAILURE) {
            end_wander(world, &world->actors.items[i], false);
        }
    }
}
