// Melee weapons: the timing of swings, their hitboxes (damage zones), and the hits that they deal.
#include "world/world.h"

#include "base/error.h"
#include "base/options.h"

static const wits_weapon default_weapon = {.damage = 10, .range = 1.5f, .arc = 2 * WITS_PI, .cooldown = 1};

void wits_weapon_fill(wits_weapon* weapon, size_t size) {
    wits_options_give(weapon, size, &default_weapon, sizeof default_weapon);
}

wits_status wits_weapon_stats_from(wits_weapon_stats* stats, const wits_weapon* weapon, wits_error* error) {
    wits_weapon given = default_weapon;
    if (wits_options_take(&given, sizeof given, weapon, "wits_weapon", error) ||
        wits_check_setting("damage", given.damage, 0, error) || wits_check_setting("range", given.range, 0, error) ||
        wits_check_setting("arc", given.arc, 0, error) || wits_check_setting("windup", given.windup, 0, error) ||
        wits_check_setting("active", given.active, 0, error) || wits_check_setting("swing", given.swing, 0, error) ||
        wits_check_setting("cooldown", given.cooldown, WITS_SMALLEST_SETTING, error)) {
        return WITS_INVALID;
    }
    *stats = (wits_weapon_stats){
        .is_equipped = weapon != NULL,
        .is_animated = given.is_animated,
        .damage = given.damage,
        .range = given.range,
        .least_alignment = wits_cone_cosine(given.arc),
        .period = wits_time_from_seconds(given.cooldown),
        .windup = wits_time_from_seconds(given.windup),
        .active = wits_time_from_seconds(given.active),
        .given = given,
    };
    // A swing is never cut short by the next.
    stats->period = stats->period > stats->windup + stats->active ? stats->period : stats->windup + stats->active;
    return WITS_OK;
}

bool wits_world_kind_weapon(const wits_world* world, int kind, wits_weapon* weapon) {
    if (!weapon || !wits_world_kind_name(world, kind) || !world->kinds.items[kind].weapon.is_equipped) {
        return false;
    }
    wits_options_give(weapon, weapon->size, &world->kinds.items[kind].weapon.given, sizeof *weapon);
    return true;
}

static bool was_struck(const wits_world* world, const wits_world_agent* agent, wits_agent_id victim) {
    for (wits_list list = agent->struck; list; list = wits_list_first(&world->lists, list)->next) {
        wits_agent_id struck = wits_list_first(&world->lists, list)->victim;
        if (struck.index == victim.index && struck.generation == victim.generation) {
            return true;
        }
    }
    return false;
}

static void test_hitbox(wits_world* world, wits_world_agent* agent) {
    const wits_kind* kind = &world->kinds.items[agent->kind];
    const wits_senses* senses = world->senses;
    int hunted = senses->kinds.items[agent->kind].prey;
    if (hunted < 0) {
        return;
    }
    const wits_point_set* prey = &senses->kinds.items[hunted].living;
    wits_vec3 position = wits_crowd_position(world->crowd, agent->id);
    wits_vec2 facing = wits_ground(wits_crowd_facing(world->crowd, agent->id));
    for (wits_runs runs = wits_point_set_around(prey, position, kind->weapon.range);
         wits_runs_next(&prey->cells, &runs);) {
        for (int i = runs.begin; i < runs.end; i++) {
            wits_member member = prey->members.items[i];
            wits_vec2 apart = wits_sub(wits_ground(member.point), wits_ground(position));
            float distance = wits_length(apart);
            wits_agent_id victim = wits_senses_id_at(senses, member.label);
            if (distance > kind->weapon.range || wits_dot(apart, facing) < kind->weapon.least_alignment * distance ||
                victim.index == agent->id.index || !victim.generation || was_struck(world, agent, victim) ||
                !wits_senses_is_clear(senses, position, member.point)) {
                continue;
            }
            wits_list_node node = {.victim = victim};
            wits_hit hit = {victim, agent->id, kind->weapon.damage};
            wits_world_had_memory(world, wits_list_push(&world->lists, &world->allocator, &agent->struck, node) &&
                                             WITS_PUSH(&world->allocator, world->hits, hit));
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
    for (wits_time start = agent->ready_at > world->time ? agent->ready_at : world->time; start < until;
         start = agent->ready_at) {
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
