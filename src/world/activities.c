// Starts, steps, ends and stops agents' activities (latent actions). built_ins/ holds what each one does.
//
// Nested states may each have an activity, so an agent keeps a stack of them. The innermost controls movement, and
// when it stops, the one beneath resumes.
#include "chart/definition.h"
#include "crowd/orders.h"
#include "world/built_ins/behaviour.h"

static void resume_top_activity(wits_world* world, wits_world_agent* agent) {
    const wits_activity* top = agent->activities ? wits_agent_activity(world, agent) : NULL;
    uint8_t* flags = &world->flags.items[agent->id.index];
    agent->action = (uint8_t)(top && !top->has_ended ? top->action : WITS_NO_ACTION);
    agent->is_starting = true;
    *flags &= (uint8_t) ~(WITS_FLAGS_ACTIVITY_ENDED | WITS_FLAG_STEP_ACTIVITY);
    *flags |= agent->action ? WITS_FLAG_STEP_ACTIVITY : 0;
    wits_crowd_halt(world->crowd, (int)agent->id.index);
    wits_crowd_set_pace_at(world->crowd, (int)agent->id.index, top ? top->pace : 1);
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

// A reload may start a state's activity while those of its inner states run on. They keep control of movement.
static void sink_below_inner_activities(wits_world* world, const wits_world_agent* agent, int state) {
    for (wits_list_node* node = wits_list_first(&world->lists, agent->activities); node->next;) {
        wits_list_node* next = wits_list_first(&world->lists, node->next);
        if (!is_activity_within(world, agent, next->activity.token, state)) {
            return;
        }
        wits_activity outer = node->activity;
        node->activity = next->activity;
        next->activity = outer;
        node = next;
    }
}

void wits_agent_start_activity(wits_world* world, wits_world_agent* agent, int action, const wits_report* report) {
    wits_list_node node = {.activity = {.action = (uint8_t)action, .token = report->token, .pace = 1}};
    if (!wits_world_had_memory(world, wits_list_push(&world->lists, &world->allocator, &agent->activities, node))) {
        return;
    }
    if (wits_behaviours[action]->start) {
        wits_behaviours[action]->start(world, agent, wits_agent_activity(world, agent), report);
    }
    sink_below_inner_activities(world, agent, report->state);
    if (wits_agent_activity(world, agent)->token == report->token) {
        resume_top_activity(world, agent);
    }
}

static void pop_activity(wits_world* world, wits_world_agent* agent, wits_list* list, wits_time time) {
    wits_activity activity = wits_list_first(&world->lists, *list)->activity;
    wits_list_pop(&world->lists, list);
    if (wits_behaviours[activity.action]->stop) {
        wits_behaviours[activity.action]->stop(world, agent, &activity, time);
    }
}

void wits_agent_stop_activity(wits_world* world, wits_world_agent* agent, const wits_report* report) {
    wits_list* list = &agent->activities;
    while (*list && wits_list_first(&world->lists, *list)->activity.token != report->token) {
        list = &wits_list_first(&world->lists, *list)->next;
    }
    if (!*list) {
        return;
    }
    bool was_top = list == &agent->activities;
    pop_activity(world, agent, list, report->time);
    if (was_top) {
        resume_top_activity(world, agent);
    }
}

void wits_agent_stop_all_activities(wits_world* world, wits_world_agent* agent) {
    while (agent->activities) {
        pop_activity(world, agent, &agent->activities, world->time);
    }
    agent->action = WITS_NO_ACTION;
}

static void step_activity_range(void* context, wits_range range) {
    wits_world* world = context;
    uint8_t* flags = world->flags.items;
    for (int i = range.begin; i < range.end; i++) {
        wits_world_agent* agent = &world->agents.items[i];
        bool is_rechecked = wits_world_rechecks(world, i);
        if ((flags[i] & WITS_FLAG_PAUSED) || !((flags[i] & WITS_FLAG_STEP_ACTIVITY) || is_rechecked) ||
            !agent->action) {
            continue;
        }
        const wits_crowd_agent* body = &world->crowd->agents[i];
        if (agent->is_starting && body->is_on_link) {
            continue; // The activity starts when the agent has left the link.
        }
        const wits_behaviour* behaviour = wits_behaviours[agent->action];
        wits_activity_status status = body->move == WITS_MOVE_OFF_MESH && behaviour->ends_with_move
                                          ? WITS_ACTIVITY_FAILED
                                          : behaviour->step(world, agent, body);
        agent->is_starting = false;
        if (status == WITS_ACTIVITY_COASTING) {
            flags[i] &= (uint8_t)~WITS_FLAG_STEP_ACTIVITY;
        } else if (status != WITS_ACTIVITY_RUNNING) {
            flags[i] |= status == WITS_ACTIVITY_FINISHED ? WITS_FLAG_ACTIVITY_FINISHED : WITS_FLAG_ACTIVITY_FAILED;
        }
    }
}

void wits_world_step_activities(wits_world* world) {
    wits_parallel_for(world->workers, world->agents.count, WITS_WORLD_GRAIN, step_activity_range, world);
}

static void end_activity(wits_world* world, wits_world_agent* agent, bool succeeded) {
    if (succeeded && wits_behaviours[agent->action]->finish) {
        wits_behaviours[agent->action]->finish(world, agent);
    }
    wits_activity* activity = wits_agent_activity(world, agent);
    activity->has_ended = true;
    resume_top_activity(world, agent);
    wits_agent_post_ending(world, agent, activity->token, succeeded);
}

// An activity that these events start is first stepped in the next step, so a chart that retries at once cannot spin.
void wits_world_end_activities(wits_world* world) {
    int count = 0;
    const wits_crowd_event* events = wits_crowd_events(world->crowd, &count);
    for (int i = 0; i < count; i++) {
        wits_prefetch(&world->agents.items[events[wits_mini(i + 8, count - 1)].agent.index], sizeof(wits_world_agent));
        wits_world_agent* agent = wits_world_find_agent(world, events[i].agent);
        if (agent && wits_behaviours[agent->action]->ends_with_move && !agent->is_starting &&
            events[i].move != WITS_MOVE_ON_LINK) {
            end_activity(world, agent, events[i].move == WITS_MOVE_ARRIVED);
        }
    }
    for (int i = 0; (i = wits_world_next_flagged(world, i, WITS_FLAGS_ACTIVITY_ENDED)) >= 0; i++) {
        end_activity(world, &world->agents.items[i], world->flags.items[i] & WITS_FLAG_ACTIVITY_FINISHED);
    }
    wits_world_deliver(world);
}
