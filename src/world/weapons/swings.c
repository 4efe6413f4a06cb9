// The timing of swings, their hitboxes (damage zones), and the hits that they deal.
#include "world/built_ins/attack.h"

static bool was_struck(const wits_world* world, const wits_world_agent* agent, wits_agent_id victim) {
    for (wits_list list = agent->struck; list; list = wits_list_first(&world->lists, list)->next) {
        if (wits_is_same_agent(wits_list_first(&world->lists, list)->victim, victim)) {
            return true;
        }
    }
    return false;
}

typedef struct hitbox_test {
    wits_world* world;
    wits_world_agent* agent;
} hitbox_test;

static bool mark_struck(wits_world* world, wits_world_agent* agent, wits_agent_id victim) {
    wits_list_node node = {.victim = victim};
    return wits_world_had_memory(world, wits_list_push(&world->lists, &world->allocator, &agent->struck, node));
}

static bool strike_if_in_zone(void* context, int other, float squared) {
    (void)squared;
    wits_world* world = ((hitbox_test*)context)->world;
    wits_world_agent* agent = ((hitbox_test*)context)->agent;
    const wits_weapon_stats* stats = wits_agent_weapon(world, agent);
    wits_agent_id victim = wits_senses_id_at(world->senses, other);
    if (victim.generation && !was_struck(world, agent, victim) &&
        wits_weapon_check(world, agent, stats, other) == WITS_CAN_HIT && mark_struck(world, agent, victim)) {
        wits_hit hit = {victim, agent->id, stats->damage, world->senses->positions[agent->id.index]};
        wits_world_had_memory(world, WITS_PUSH(&world->allocator, world->hits, hit));
    }
    return true;
}

static void test_hitbox(wits_world* world, wits_world_agent* agent, const wits_weapon_stats* stats) {
    int index = (int)agent->id.index;
    if (stats->given.has_friendly_fire) {
        wits_world_had_memory(world, wits_senses_index_everyone(world->senses));
    }
    wits_agent_search search = {.index = index,
                                .whom = stats->given.has_friendly_fire ? WITS_EVERYONE : WITS_ENEMIES,
                                .centre = world->senses->positions[index],
                                .range = wits_weapon_longest_reach(world, agent, stats),
                                .is_level = true,
                                .visit = strike_if_in_zone,
                                .context = &(hitbox_test){world, agent}};
    wits_senses_visit_around(world->senses, &search);
}

// A swing makes its noise and uses its round as it starts, and a shot as it is fired.
static void discharge(wits_world* world, wits_world_agent* agent, const wits_weapon_stats* stats) {
    if (stats->given.loudness > 0) {
        wits_vec3 position = wits_crowd_position(world->crowd, agent->id);
        wits_world_had_memory(
            world, wits_senses_make_noise(world->senses, position, stats->given.loudness, agent->id) == WITS_OK);
    }
    wits_agent_spend_round(world, agent, wits_later(agent->swing_start + stats->windup + stats->active, world->time));
}

// The target counts as struck once it has been shot at, so a zone that stays open fires no more.
static void fire_once(wits_world* world, wits_world_agent* agent, const wits_weapon_stats* stats) {
    int target = wits_senses_target_at(world->senses, (int)agent->id.index);
    wits_time time = wits_later(stats->is_animated ? 0 : agent->swing_start + stats->windup, world->time);
    if (!agent->struck && target >= 0 && wits_agent_fire(world, agent, target, time)) {
        discharge(world, agent, stats);
        if (!mark_struck(world, agent, wits_senses_id_at(world->senses, target))) {
            wits_agent_end_swing(world, agent);
        }
    }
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

static void advance_swing(wits_world* world, wits_world_agent* agent, wits_time until) {
    const wits_weapon_stats* stats = wits_agent_weapon(world, agent);
    bool is_timed = stats->is_equipped && !stats->is_animated;
    if (is_timed && agent->phase == WITS_SWING_WINDUP && agent->swing_start + stats->windup < until) {
        enter_phase(world, agent, WITS_SWING_LIVE);
    }
    if (agent->phase == WITS_SWING_LIVE || agent->has_pending_hit_test) {
        (stats->is_aimed ? fire_once : test_hitbox)(world, agent, stats);
        agent->has_pending_hit_test = false;
    }
    if (is_timed && agent->phase == WITS_SWING_LIVE && agent->swing_start + stats->windup + stats->active <= until) {
        wits_agent_end_swing(world, agent);
    }
}

// An aimed weapon holds its fire until it can hit.
static bool is_worth_swinging(const wits_world* world, const wits_world_agent* agent, const wits_weapon_stats* stats) {
    int target = stats->is_aimed ? wits_senses_target_at(world->senses, (int)agent->id.index) : -1;
    bool has_shot = target >= 0 && wits_weapon_check(world, agent, stats, target) == WITS_CAN_HIT;
    return (!stats->is_aimed || has_shot) && !wits_agent_holds_swing(world, agent);
}

// Swings keep their own time, so their rate is the same at any step size. The cooldown outlasts the attack and a change
// of weapon, so a chart gains nothing by either.
void wits_agent_swing(wits_world* world, wits_world_agent* agent, wits_time until) {
    advance_swing(world, agent, until);
    if (agent->phase == WITS_SWING_NONE || agent->ready_at < until) {
        wits_agent_hold(world, agent, wits_agent_best_weapon(world, agent), world->time);
    }
    const wits_weapon_stats* stats = wits_agent_weapon(world, agent);
    for (wits_time start = wits_agent_next_swing(world, agent); start < until && is_worth_swinging(world, agent, stats);
         start = wits_agent_next_swing(world, agent)) {
        wits_agent_end_swing(world, agent);
        agent->phase = WITS_SWING_WINDUP;
        agent->swing_start = start;
        agent->ready_at = start + stats->period;
        wits_world_emit(world, (wits_world_event){.kind = WITS_WORLD_SWING, .agent = agent->id});
        if (!stats->is_aimed) {
            discharge(world, agent, stats);
        }
        advance_swing(world, agent, until);
    }
}

void wits_world_swing(wits_world* world, wits_time until) {
    for (int i = 0; (i = wits_world_next_flagged(world, i, WITS_FLAG_ATTACKING)) >= 0; i++) {
        if (!wits_agent_is_paused(world, &world->agents.items[i])) {
            wits_agent_swing(world, &world->agents.items[i], until);
        }
    }
    wits_world_fly_projectiles(world, until);
    // Hits are applied last, so when two agents hit each other in one step, the lower index has no advantage.
    for (int i = 0; i < world->hits.count; i++) {
        wits_world_apply_hit(world, world->hits.items[i]);
    }
    world->hits.count = 0;
}

wits_status wits_world_set_zone(wits_world* world, wits_agent_id agent_id, bool is_live) {
    wits_world_agent* agent = wits_world_find_agent(world, agent_id);
    if (!agent || !wits_agent_weapon(world, agent)->is_animated) {
        return agent ? WITS_INVALID : WITS_STALE_ID;
    }
    if (agent->phase != WITS_SWING_NONE) {
        enter_phase(world, agent, is_live ? WITS_SWING_LIVE : WITS_SWING_WINDUP);
        agent->has_pending_hit_test |= is_live;
    }
    return WITS_OK;
}
