// The timing of swings, their hitboxes (damage zones), and the hits that they deal.
#include "world/built_ins/attack.h"

static bool was_struck(const wits_world* world, const wits_world_agent* agent, wits_agent_id victim) {
    for (wits_list list = agent->struck; list; list = wits_list_first(&world->lists, list)->next) {
        wits_agent_id struck = wits_list_first(&world->lists, list)->victim;
        if (struck.index == victim.index && struck.generation == victim.generation) {
            return true;
        }
    }
    return false;
}

typedef struct hitbox_test {
    wits_world* world;
    wits_world_agent* agent;
} hitbox_test;

static bool strike_if_in_hitbox(void* context, int other, float squared) {
    wits_world* world = ((hitbox_test*)context)->world;
    wits_world_agent* agent = ((hitbox_test*)context)->agent;
    const wits_weapon_stats* weapon = &world->kinds.items[agent->kind].weapon;
    wits_agent_id victim = wits_senses_id_at(world->senses, other);
    (void)squared;
    if (!was_struck(world, agent, victim) && wits_weapon_check(world, agent, weapon, other) == WITS_CAN_HIT) {
        wits_list_node node = {.victim = victim};
        wits_hit hit = {victim, agent->id, weapon->damage};
        wits_world_had_memory(world, wits_list_push(&world->lists, &world->allocator, &agent->struck, node) &&
                                         WITS_PUSH(&world->allocator, world->hits, hit));
    }
    return true;
}

static void test_hitbox(wits_world* world, wits_world_agent* agent) {
    wits_senses_visit_around(
        world->senses,
        &(wits_agent_search){(int)agent->id.index, WITS_ENEMIES, wits_crowd_position(world->crowd, agent->id),
                             world->kinds.items[agent->kind].weapon.range + 3 * wits_crowd_largest_radius(world->crowd),
                             .is_level = true, .visit = strike_if_in_hitbox, .context = &(hitbox_test){world, agent}});
}

static void enter_phase(wits_world* world, wits_world_agent* agent, wits_swing_phase phase) {
    if ((agent->phase == WITS_SWING_LIVE) != (phase == WITS_SWING_LIVE)) {
        wits_world_event_kind kind = phase == WITS_SWING_LIVE ? WITS_WORLD_ZONE_OPENED : WITS_WORLD_ZONE_CLOSED;
        wits_world_emit(world, (wits_world_event){.kind = kind, .agent = agent->id});
    }
    agent->phase = (uint8_t)phase;
}

void wits_agent_end_swing(wits_world* world, wits_world_agent* agent) {
    enter_phase(world, agent, WITS_SWING_NONE);
    agent->has_pending_hit_test = false;
    wits_list_clear(&world->lists, &agent->struck);
}

static void advance_swing(wits_world* world, wits_world_agent* agent, const wits_weapon_stats* stats, wits_time until) {
    bool is_timed = stats->is_equipped && !stats->is_animated;
    if (is_timed && agent->phase == WITS_SWING_WINDUP && agent->swing_start + stats->windup < until) {
        enter_phase(world, agent, WITS_SWING_LIVE);
    }
    if (agent->phase == WITS_SWING_LIVE || agent->has_pending_hit_test) {
        test_hitbox(world, agent);
        agent->has_pending_hit_test = false;
    }
    if (is_timed && agent->phase == WITS_SWING_LIVE && agent->swing_start + stats->windup + stats->active <= until) {
        wits_agent_end_swing(world, agent);
    }
}

// Swings keep their own time, so their rate is the same at any step size. The cooldown outlasts the attack, so a chart
// that stops and restarts the attack gains nothing.
void wits_agent_swing(wits_world* world, wits_world_agent* agent, wits_time until) {
    const wits_weapon_stats* stats = &world->kinds.items[agent->kind].weapon;
    advance_swing(world, agent, stats, until);
    for (wits_time start = agent->ready_at > world->time ? agent->ready_at : world->time;
         start < until && !wits_agent_holds_swing(world, agent); start = agent->ready_at) {
        wits_agent_end_swing(world, agent);
        agent->phase = WITS_SWING_WINDUP;
        agent->swing_start = start;
        agent->ready_at = start + stats->period;
        wits_world_emit(world, (wits_world_event){.kind = WITS_WORLD_SWING, .agent = agent->id});
        wits_vec3 position = wits_crowd_position(world->crowd, agent->id);
        wits_world_had_memory(world, wits_senses_make_noise(world->senses, position, 1, agent->id) == WITS_OK);
        advance_swing(world, agent, stats, until);
    }
}

void wits_world_swing(wits_world* world, wits_time until) {
    for (int i = 0; (i = wits_world_next_flagged(world, i, WITS_FLAG_ATTACKING)) >= 0; i++) {
        if (!wits_agent_is_paused(world, &world->agents.items[i])) {
            wits_agent_swing(world, &world->agents.items[i], until);
        }
    }
    // Hits are applied last, so when two agents hit each other in one step, the lower index has no advantage.
    for (int i = 0; i < world->hits.count; i++) {
        wits_hit hit = world->hits.items[i];
        wits_world_hurt(world, hit.victim, hit.damage, hit.attacker);
    }
    world->hits.count = 0;
}

wits_status wits_world_set_zone(wits_world* world, wits_agent_id agent_id, bool is_live) {
    wits_world_agent* agent = wits_world_find_agent(world, agent_id);
    if (!agent || !world->kinds.items[agent->kind].weapon.is_animated) {
        return agent ? WITS_INVALID : WITS_STALE_ID;
    }
    if (agent->phase != WITS_SWING_NONE) {
        enter_phase(world, agent, is_live ? WITS_SWING_LIVE : WITS_SWING_WINDUP);
        agent->has_pending_hit_test |= is_live;
    }
    return WITS_OK;
}
