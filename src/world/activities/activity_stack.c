// Starting and ending the activities of `uses: agent`.
//
// Nested states may each have one. The one that started last has the legs, and when it stops the one beneath takes
// them up again. An attack swings wherever it is in the pile.
#include "world/world.h"

#include "chart/definition.h"
#include "crowd/orders.h"

static void take_up_first_activity(wits_world* world, wits_actor* actor) {
    const wits_activity* first = actor->activities ? wits_actor_activity(world, actor) : NULL;
    uint8_t* needs = &world->needs.items[actor->id.index];
    actor->doing = (uint8_t)(first && !first->has_ended ? first->doing : WITS_DOING_NOTHING);
    actor->is_starting = true;
    *needs &= (uint8_t) ~(WITS_NEEDS_FAILURE | WITS_NEEDS_ORDERS);
    *needs |= actor->doing ? WITS_NEEDS_ORDERS : 0;
    wits_crowd_halt(world->crowd, (int)actor->id.index);
    world->crowd->walkers[actor->id.index].pace = first ? first->pace : 1;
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

// The world's number for a place of an agent's chart, or -1.
static int place_meant_by(const wits_world* world, const wits_actor* actor, double argument) {
    const char* name = wits_chart_name(world->troupes.items[actor->troupe].chart, WITS_PLACE, (int)argument);
    return name ? wits_names_find(&world->places.names, name, strlen(name)) : -1;
}

static wits_activity activity_of(const wits_world* world, const wits_actor* actor, wits_doing doing,
                                 const wits_report* report) {
    const double* arguments = report->arguments;
    wits_activity activity = {.doing = (uint8_t)doing, .token = report->token, .pace = 1};
    if (doing != WITS_DOING_ATTACK) {
        activity.pace = wits_clampf((float)arguments[doing == WITS_DOING_GO_TO], 0, WITS_MAX_PACE);
    }
    if (doing == WITS_DOING_WANDER) {
        activity.half = (wits_vec2){fabsf((float)arguments[1]), fabsf((float)arguments[2])};
    } else if (doing == WITS_DOING_GO_TO) {
        activity.place = place_meant_by(world, actor, arguments[0]);
    }
    return activity;
}

void wits_actor_start_activity(wits_world* world, wits_actor* actor, wits_doing doing, const wits_report* report) {
    wits_chain_link link = {.activity = activity_of(world, actor, doing, report)};
    if (wits_world_had_memory(world, wits_chain_push(&world->chains, &world->allocator, &actor->activities, link))) {
        if (doing == WITS_DOING_ATTACK && !(world->needs.items[actor->id.index] & WITS_NEEDS_SWINGS)) {
            world->needs.items[actor->id.index] |= WITS_NEEDS_SWINGS;
            wits_time now = wits_actor_is_paused(world, actor) ? 0 : report->time;
            actor->ready_at = actor->ready_at > now ? actor->ready_at : now;
        }
        sink_below_inner_activities(world, actor, report->state);
        if (wits_actor_activity(world, actor)->token == report->token) {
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
        if (report->time > world->time && !wits_actor_is_paused(world, actor)) {
            wits_actor_swing(world, actor, report->time);
        }
        world->needs.items[actor->id.index] &= (uint8_t)~WITS_NEEDS_SWINGS;
        wits_actor_end_swing(world, actor);
    }
    if (actor->activities != first) {
        take_up_first_activity(world, actor);
    }
}

static void end_activity(wits_world* world, wits_actor* actor, bool succeeded) {
    wits_activity* activity = wits_actor_activity(world, actor);
    if (succeeded && activity->doing == WITS_DOING_GO_HOME) {
        world->crowd->walkers[actor->id.index].gaze = actor->home_facing;
    }
    activity->has_ended = true;
    take_up_first_activity(world, actor);
    wits_actor_post(world, actor, succeeded ? WITS_CUE_FINISHED : WITS_CUE_FAILED, 0, activity->token);
}

// What these events start is not acted on until the next step, so a chart that retries at once cannot spin.
void wits_world_end_activities(wits_world* world) {
    int count = 0;
    const wits_crowd_event* events = wits_crowd_events(world->crowd, &count);
    for (int i = 0; i < count; i++) {
        wits_prefetch(&world->actors.items[events[wits_mini(i + 8, count - 1)].agent.index], sizeof(wits_actor));
        wits_actor* actor = wits_world_actor(world, events[i].agent);
        if (actor && wits_doing_can_end(actor->doing) && !actor->is_starting && events[i].move != WITS_MOVE_ON_LINK) {
            end_activity(world, actor, events[i].move == WITS_MOVE_ARRIVED);
        }
    }
    for (int i = 0; (i = wits_world_next_in_need(world, i, WITS_NEEDS_FAILURE)) >= 0; i++) {
        end_activity(world, &world->actors.items[i], false);
    }
    wits_world_deliver(world);
}
