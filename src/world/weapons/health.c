// An agent's health: hits, healing, and the game's own changes.
#include "world/weapons/weapons.h"

#include "sense/memory.h"

static void send_to_chart(wits_world* world, const wits_world_agent* agent, int event, float value) {
    const wits_chart_binding* binding = &world->bindings.items[agent->binding];
    if (binding->numbers[event] >= 0) {
        wits_status status =
            wits_instances_send(binding->instances, agent->instance, binding->numbers[event], value, NULL, NULL);
        wits_world_had_memory(world, status != WITS_NO_MEMORY);
    }
}

static void store_health(wits_world* world, wits_world_agent* agent, float health) {
    agent->health = wits_clampf(health, 0, world->kinds.items[agent->kind].health);
    wits_agent_write_health(world, agent);
}

// Sends `hit` if it was one, and `died` if no health is left.
static void take_loss(wits_world* world, wits_world_agent* agent, float amount, bool is_hit) {
    if (agent->binding >= 0) {
        if (is_hit) {
            send_to_chart(world, agent, WITS_BUILT_IN_HIT, amount);
        }
        if (agent->health == 0) {
            send_to_chart(world, agent, WITS_BUILT_IN_DIED, amount);
        }
        wits_world_handle_reports(world, agent->binding);
    }
    if (agent->health == 0) {
        wits_agent_die(world, agent);
    }
}

// The victim learns of a living attacker. It is provoked first, so that the memory is one of an enemy.
static void tell_senses_of_hit(wits_world* world, wits_hit hit) {
    if (wits_senses_hold(world->senses, hit.attacker) && hit.attacker.index != hit.victim.index) {
        int victim = (int)hit.victim.index;
        wits_world_had_memory(world, wits_senses_provoke(world->senses, victim, (int)hit.attacker.index));
        wits_world_had_memory(world, wits_senses_remember_hit(world->senses, victim, hit.attacker, hit.from));
    }
}

void wits_world_apply_hit(wits_world* world, wits_hit hit) {
    wits_world_agent* agent = wits_world_find_agent(world, hit.victim);
    if (!agent || !wits_agent_is_alive(world, agent)) {
        return;
    }
    store_health(world, agent, agent->health - hit.damage);
    if (hit.damage >= 0) {
        wits_world_emit(world,
                        (wits_world_event){WITS_WORLD_HIT, hit.victim, .other = hit.attacker, .damage = hit.damage});
        tell_senses_of_hit(world, hit);
        take_loss(world, agent, hit.damage, true);
    }
}

wits_status wits_world_hurt(wits_world* world, wits_agent_id agent_id, float amount, wits_agent_id attacker) {
    const wits_world_agent* agent = wits_world_find_agent(world, agent_id);
    if (!agent || !isfinite(amount)) {
        return agent ? WITS_INVALID : WITS_STALE_ID;
    }
    wits_world_apply_hit(world, (wits_hit){agent_id, attacker, amount, wits_crowd_position(world->crowd, attacker)});
    return WITS_OK;
}

wits_status wits_world_set_health(wits_world* world, wits_agent_id agent_id, float health) {
    wits_world_agent* agent = wits_world_find_agent(world, agent_id);
    if (!agent || !isfinite(health)) {
        return agent ? WITS_INVALID : WITS_STALE_ID;
    }
    if (!wits_agent_is_alive(world, agent)) {
        return health > 0 ? WITS_INVALID : WITS_OK;
    }
    float before = agent->health;
    store_health(world, agent, health);
    if (agent->health == 0) {
        take_loss(world, agent, before, false);
    }
    return WITS_OK;
}
