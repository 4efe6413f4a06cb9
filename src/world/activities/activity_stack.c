// Starting and ending the activities of `uses: agent`.
//
// Nested states may each have one. The one that started last has the legs, and when it stops the one beneath takes
// them up again. An attack swings wherever it is in the pile.
#include "world/world.h"

#include "chart/definition.h"
#include "crowd/orders.h"

static void take_up_first_activity(wits_world* world, wits_world_agent* agent) {
    const wits_activity* first = agent->activities ? wits_agent_activity(world, agent) : NULL;
    uint8_t* needs = &world->needs.items[agent->id.index];
    agent->doing = (uint8_t)(first && !first->has_ended ? first->doing : WITS_DOING_NOTHING);
    agent->is_starting = true;
    *needs &= (uint8_t) ~(WITS_NEEDS_FAILURE | WITS_NEEDS_ORDERS);
    *needs |= agent->doing ? WITS_NEEDS_ORDERS : 0;
    wits_crowd_halt(world->crowd, (int)agent->id.index);
    wits_crowd_set_pace_at(world->crowd, (int)agent->id.index, first ? first->pace : 1);
}

static bool is_activity_within(const wits_world* world, const wits_world_agent* agent, uint32_t token, int state) {
    const wits_chart_binding* binding = &world->bindings.items[agent->binding];
    for (int inner = state + 1; inner < binding->chart->states[state].end; inner++) {
        if (wits_instances_token(binding->instances, agent->instance, inner) == token) {
            return true;
        }
    }
    return false;
}

// A reload may start a state's activity while those within it run on. They keep the legs.
static void sink_below_inner_activities(wits_world* world, const wits_world_agent* agent, int state) {
    for (wits_chain_link* link = wits_chain_first(&world->chains, agent->activities); link->rest;) {
        wits_chain_link* next = wits_chain_first(&world->chains, link->rest);
        if (!is_activity_within(world, agent, next->activity.token, state)) {
            return;
        }
        wits_activity outer = link->activity;
        link->activity = next->activity;
        next->activity = outer;
        link = next;
    }
}

// The world's number for a place of an agent's chart, or -1.
static int place_meant_by(const wits_world* world, const wits_world_agent* agent, double argument) {
    const char* name = wits_chart_name(world->bindings.items[agent->binding].chart, WITS_PLACE, (int)argument);
    return name ? wits_names_find(&world->places.names, name, strlen(name)) : -1;
}

static wits_activity activity_of(const wits_world* world, const wits_world_agent* agent, wits_doing doing,
                                 const wits_report* report) {
    const double* arguments = report->arguments;
    wits_activity activity = {.doing = (uint8_t)doing, .token = report->token, .pace = 1};
    if (doing != WITS_DOING_ATTACK) {
        activity.pace = wits_clampf((float)arguments[doing == WITS_DOING_GO_TO], 0, WITS_MAX_PACE);
    }
    if (doing == WITS_DOING_WANDER) {
        activity.half = (wits_vec2){fabsf((float)arguments[1]), fabsf((float)arguments[2])};
    } else if (doing == WITS_DOING_GO_TO) {
        activity.place = place_meant_by(world, agent, arguments[0]);
    }
    return activity;
}

void wits_agent_start_activity(wits_world* world, wits_world_agent* agent, wits_doing doing,
                               const wits_report* report) {
    wits_chain_link link = {.activity = activity_of(world, agent, doing, report)};
    if (wits_world_had_memory(world, wits_chain_push(&world->chains, &world->allocator, &agent->activities, link))) {
        if (doing == WITS_DOING_ATTACK && !(world->needs.items[agent->id.index] & WITS_NEEDS_SWINGS)) {
            world->needs.items[agent->id.index] |= WITS_NEEDS_SWINGS;
            wits_time now = wits_agent_is_paused(world, agent) ? 0 : report->time;
            agent->ready_at = agent->ready_at > now ? agent->ready_at : now;
        }
        sink_below_inner_activities(world, agent, report->state);
        if (wits_agent_activity(world, agent)->token == report->token) {
            take_up_first_activity(world, agent);
        }
    }
}

void wits_agent_stop_activity(wits_world* world, wits_world_agent* agent, const wits_report* report) {
    wits_chain first = agent->activities;
    bool still_attacks = false;
    for (wits_chain* chain = &agent->activities; *chain;) {
        wits_chain_link* link = wits_chain_first(&world->chains, *chain);
        if (link->activity.token == report->token) {
            wits_chain_pop(&world->chains, chain);
        } else {
            still_attacks |= link->activity.doing == WITS_DOING_ATTACK;
            chain = &link->rest;
        }
    }
    if (!still_attacks && (world->needs.items[agent->id.index] & WITS_NEEDS_SWINGS)) {
        // A timer may stop it part of the way through a step, after a blow was due.
        if (report->time > world->time && !wits_agent_is_paused(world, agent)) {
            wits_agent_swing(world, agent, report->time);
        }
        world->needs.items[agent->id.index] &= (uint8_t)~WITS_NEEDS_SWINGS;
        wits_agent_end_swing(world, agent);
    }
    if (agent->activities != first) {
        take_up_first_activity(world, agent);
    }
}

static void end_activity(wits_world* world, wits_world_agent* agent, bool succeeded) {
    wits_activity* activity = wits_agent_activity(world, agent);
    if (succeeded && activity->doing == WITS_DOING_GO_HOME) {
        wits_crowd_look_along(world->crowd, (int)agent->id.index, agent->home_facing);
    }
    activity->has_ended = true;
    take_up_first_activity(world, agent);
    wits_agent_post(world, agent, succeeded ? WITS_CUE_FINISHED : WITS_CUE_FAILED, 0, activity->token);
}

// What these events start is not acted on until the next step, so a chart that retries at once cannot spin.
void wits_world_end_activities(wits_world* world) {
    int count = 0;
    const wits_crowd_event* events = wits_crowd_events(world->crowd, &count);
    for (int i = 0; i < count; i++) {
        wits_prefetch(&world->agents.items[events[wits_mini(i + 8, count - 1)].agent.index], sizeof(wits_world_agent));
        wits_world_agent* agent = wits_world_find_agent(world, events[i].agent);
        if (agent && wits_doing_can_end(agent->doing) && !agent->is_starting && events[i].move != WITS_MOVE_ON_LINK) {
            end_activity(world, agent, events[i].move == WITS_MOVE_ARRIVED);
        }
    }
    for (int i = 0; (i = wits_world_next_in_need(world, i, WITS_NEEDS_FAILURE)) >= 0; i++) {
        end_activity(world, &world->agents.items[i], false);
    }
    wits_world_deliver(world);
}
