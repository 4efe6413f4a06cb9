// The activities that close with a target: chase and attack.
#include "world/built_ins/behaviour.h"

#include "crowd/orders.h"

static void pursue_or_halt(wits_world* world, const wits_world_agent* agent, wits_agent_id target) {
    if (target.generation) {
        wits_crowd_pursue(world->crowd, (int)agent->id.index, world->senses->positions[target.index]);
    } else {
        wits_crowd_halt(world->crowd, (int)agent->id.index);
    }
}

static wits_activity_status step_chase(wits_world* world, wits_world_agent* agent, const wits_crowd_agent* body) {
    (void)body;
    wits_agent_id seen = wits_senses_seen(world->senses, agent->id);
    bool is_in_play = seen.generation && !isnan(world->senses->positions[seen.index].x);
    pursue_or_halt(world, agent, is_in_play ? seen : wits_world_target(world, agent->id));
    return WITS_ACTIVITY_RUNNING;
}

const wits_behaviour wits_chase_activity = {.start = wits_start_at_pace, .step = step_chase};

// An attack swings wherever it is in the stack, even while an inner activity controls movement.
static void start_attack(wits_world* world, wits_world_agent* agent, wits_activity* activity,
                         const wits_report* report) {
    (void)activity;
    if (!(world->flags.items[agent->id.index] & WITS_FLAG_ATTACKING)) {
        world->flags.items[agent->id.index] |= WITS_FLAG_ATTACKING;
        wits_time now = wits_agent_is_paused(world, agent) ? 0 : report->time;
        agent->ready_at = agent->ready_at > now ? agent->ready_at : now;
    }
}

// The agent stands and faces its target. It walks round a wall between them, rather than swing at the wall for ever.
static wits_activity_status step_attack(wits_world* world, wits_world_agent* agent, const wits_crowd_agent* body) {
    wits_agent_id target = wits_world_target(world, agent->id);
    const wits_vec3* positions = world->senses->positions;
    bool is_behind_wall = target.generation && world->kinds.items[agent->kind].weapon.is_equipped &&
                          !wits_senses_find_shot(world->senses, (int)agent->id.index, (int)target.index, NULL);
    pursue_or_halt(world, agent, is_behind_wall ? target : (wits_agent_id){0});
    if (target.generation && !is_behind_wall) {
        wits_crowd_look_along(world->crowd, (int)agent->id.index,
                              wits_sub(wits_ground(positions[target.index]), body->at.point));
    }
    return WITS_ACTIVITY_RUNNING;
}

static bool has_attack_on_stack(const wits_world* world, const wits_world_agent* agent) {
    for (wits_list list = agent->activities; list; list = wits_list_first(&world->lists, list)->next) {
        if (wits_list_first(&world->lists, list)->activity.action == WITS_BUILT_IN_ATTACK) {
            return true;
        }
    }
    return false;
}

static void stop_attack(wits_world* world, wits_world_agent* agent, const wits_activity* activity, wits_time time) {
    (void)activity;
    if (has_attack_on_stack(world, agent)) {
        return;
    }
    // A timer may stop the attack part of the way through a step, after a hit was due.
    if (time > world->time && !wits_agent_is_paused(world, agent)) {
        wits_agent_swing(world, agent, time);
    }
    world->flags.items[agent->id.index] &= (uint8_t)~WITS_FLAG_ATTACKING;
    wits_agent_end_swing(world, agent);
}

const wits_behaviour wits_attack_activity = {.start = start_attack, .step = step_attack, .stop = stop_attack};
