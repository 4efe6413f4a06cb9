// The activities that close with a target: chase and attack. Near the target, mobs.c gives the orders for both.
#include "world/built_ins/attack.h"

#include "crowd/orders.h"
#include "nav/query/locate.h"

#define LAST_STEP 5.0f            // Radii beyond its reach from which an attack closes in. From farther off it stands.
#define GETTING_UP_TO_SPEED 0.15f // Seconds.

enum {
    ROUNDS_FOR_A_LOOK = 4
};

static float distance_on_ground(const wits_world* world, const wits_world_agent* agent, int target) {
    return wits_distance(wits_ground(world->senses->positions[agent->id.index]),
                         wits_ground(world->senses->positions[target]));
}

float wits_agent_ground_reach(const wits_world* world, const wits_world_agent* agent, int target) {
    const wits_weapon_stats* weapon = wits_agent_weapon(world, agent);
    const wits_crowd_agent* bodies = world->crowd->agents;
    if (!weapon->is_equipped) {
        return 2 * bodies[agent->id.index].radius + bodies[target].radius;
    }
    float reach = wits_weapon_reach(world, agent, weapon, target);
    float distance = wits_weapon_distance(world, agent, target);
    float on_ground = distance_on_ground(world, agent, target);
    return sqrtf(wits_maxf(reach * reach - wits_maxf(distance * distance - on_ground * on_ground, 0), 0));
}

// -1 if it has none, or if that is off the mesh.
static int target_in_play(const wits_world* world, const wits_world_agent* agent) {
    int target = wits_senses_target_at(world->senses, (int)agent->id.index);
    return target >= 0 && !isnan(world->senses->positions[target].x) ? target : -1;
}

static wits_activity_status step_chase(wits_world* world, wits_world_agent* agent, const wits_crowd_agent* body) {
    int index = (int)agent->id.index;
    int target = target_in_play(world, agent);
    if (target < 0) {
        wits_crowd_halt(world->crowd, index);
        return WITS_ACTIVITY_RUNNING;
    }
    const wits_weapon_stats* weapon = wits_agent_weapon(world, agent);
    float reach = weapon->is_equipped ? wits_weapon_reach(world, agent, weapon, target)
                                      : wits_agent_ground_reach(world, agent, target);
    bool is_near = distance_on_ground(world, agent, target) <= reach + WITS_MOB_RADII * body->radius;
    // One that waits at the back of a large mob looks now and then for a place that has come free.
    int round = wits_mob_round(world, target);
    bool looks = wits_agent_is_in_cluster(body) && (round + index) % ROUNDS_FOR_A_LOOK == 0;
    if ((is_near || looks) && round >= 0 && wits_agent_is_on_mesh(body)) {
        world->flags.items[index] |= WITS_FLAG_IN_MOB;
    } else if (!is_near || agent->is_starting || !wits_agent_is_on_mesh(body)) {
        wits_crowd_pursue(world->crowd, index, world->senses->positions[target]);
    }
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

static bool is_within_last_step(const wits_world* world, const wits_world_agent* agent, int target) {
    const wits_weapon_stats* weapon = wits_agent_weapon(world, agent);
    float step = LAST_STEP * world->crowd->agents[agent->id.index].radius;
    return weapon->is_equipped &&
           wits_weapon_distance(world, agent, target) <= wits_weapon_reach(world, agent, weapon, target) + step;
}

// The way round a low wall or a pit may lead out of the last step, and the agent then keeps to it.
static bool is_walking_round(const wits_crowd_agent* body, wits_vec3 target) {
    wits_location there;
    return wits_agent_is_travelling(body) && wits_agent_is_on_mesh(body) &&
           wits_mesh_leads_to(body->mesh, body->at, target) &&
           wits_mesh_locate(body->mesh, target, body->mesh->reach, WITS_ANY_ISLAND, &there) &&
           !wits_mesh_sees(body->mesh, body->at, there);
}

static bool must_go_round(const wits_world* world, const wits_world_agent* agent, const wits_crowd_agent* body,
                          int target) {
    return !wits_weapon_has_line(world, agent, target) ||
           (!is_within_last_step(world, agent, target) && is_walking_round(body, world->senses->positions[target]));
}

// The agent faces its target. It walks round a wall between them, rather than swing at the wall for ever.
static wits_activity_status step_attack(wits_world* world, wits_world_agent* agent, const wits_crowd_agent* body) {
    int index = (int)agent->id.index;
    int target = target_in_play(world, agent);
    if (target < 0) {
        wits_crowd_halt(world->crowd, index);
    } else if (wits_mob_round(world, target) < 0 && !agent->is_starting) {
        wits_agent_commit_to_swing(world, agent);
    } else if (wits_agent_weapon(world, agent)->is_equipped && must_go_round(world, agent, body, target)) {
        wits_crowd_pursue(world->crowd, index, world->senses->positions[target]);
    } else if (is_within_last_step(world, agent, target) && wits_agent_is_on_mesh(body) &&
               wits_mob_round(world, target) >= 0) {
        world->flags.items[index] |= WITS_FLAG_IN_MOB;
    } else {
        wits_crowd_halt(world->crowd, index);
        wits_crowd_look_along(world->crowd, index,
                              wits_sub(wits_ground(world->senses->positions[target]), body->at.point));
    }
    return WITS_ACTIVITY_RUNNING;
}

// How much ground the agent would lose in a wind-up, to a target that draws away and that it could catch.
static float ground_lost(const wits_crowd_agent* body, const wits_crowd_agent* target, wits_vec2 towards,
                         float windup) {
    float speed = body->speed * body->pace;
    float receding = wits_dot(wits_agent_true_velocity(target), towards);
    float closing = wits_dot(wits_agent_true_velocity(body), towards);
    if (receding >= speed || receding <= closing) {
        return 0;
    }
    float at_first = (receding - closing) * wits_minf(windup, GETTING_UP_TO_SPEED);
    return at_first + wits_maxf(receding - wits_maxf(closing, WITS_COMMITTED_PACE * speed), 0) * windup;
}

static bool can_face_in_time(const wits_crowd_agent* body, const wits_weapon_stats* weapon, wits_vec2 towards,
                             float windup) {
    float angle = weapon->given.arc / 2 + body->turn_rate * windup;
    return angle >= WITS_PI || wits_dot(body->facing, towards) >= wits_cone_cosine(2 * angle);
}

bool wits_agent_holds_swing(const wits_world* world, const wits_world_agent* agent) {
    const wits_weapon_stats* weapon = wits_agent_weapon(world, agent);
    const wits_crowd_agent* body = &world->crowd->agents[agent->id.index];
    int target = target_in_play(world, agent);
    // Only an attack that controls its agent's movement can make a better moment.
    if (target < 0 || agent->action != WITS_BUILT_IN_ATTACK || !wits_agent_is_on_mesh(body) ||
        !is_within_last_step(world, agent, target)) {
        return false;
    }
    wits_vec2 apart = wits_sub(wits_ground(world->senses->positions[target]), body->at.point);
    float length = wits_length(apart);
    wits_vec2 towards = length > 0 ? wits_scale(apart, 1 / length) : body->facing;
    float windup = (float)wits_time_to_seconds(weapon->windup);
    if (!can_face_in_time(body, weapon, towards, windup)) {
        return true;
    }
    const wits_crowd_agent* other = &world->crowd->agents[target];
    float reach = wits_weapon_reach(world, agent, weapon, target);
    // It never waits to be nearer than it can get.
    float room = 0.75f * (reach - body->radius - other->radius);
    float farthest = reach - wits_minf(ground_lost(body, other, towards, windup), room);
    return wits_agent_can_walk(body) &&
           (wits_weapon_distance(world, agent, target) > farthest || !wits_weapon_has_line(world, agent, target));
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
