// The public getters of perception, and debug drawing of vision cones, hearing and memory.
#include "base/options.h"
#include "sense/teams.h"

const wits_sense_event* wits_senses_events(const wits_senses* senses, int* count) {
    if (count) {
        *count = senses ? senses->events.count : 0;
    }
    return senses ? senses->events.items : NULL;
}

wits_agent_id wits_senses_seen(const wits_senses* senses, wits_agent_id agent) {
    bool sees =
        wits_senses_hold(senses, agent) && wits_senses_hold(senses, wits_senses_seen_at(senses, (int)agent.index));
    return sees ? wits_senses_seen_at(senses, (int)agent.index) : (wits_agent_id){0};
}

// The target's index may since have been reused by an agent that has not had a step.
wits_agent_id wits_senses_nearest(const wits_senses* senses, wits_agent_id agent, float* distance) {
    int index = wits_senses_hold(senses, agent) ? senses->targets[agent.index].index : -1;
    bool is_known = index >= 0 && senses->generations[index] && senses->targets[index].moved < INFINITY;
    if (distance) {
        *distance = is_known ? senses->targets[agent.index].distance : INFINITY;
    }
    return wits_senses_id_at(senses, is_known ? index : -1);
}

static void draw_memories(const wits_senses* senses, wits_agent_id agent, const wits_draw* callbacks) {
    wits_memory memories[WITS_MAX_MEMORIES];
    int count = wits_senses_memories(senses, agent, memories, WITS_MAX_MEMORIES);
    for (int i = 0; i < count; i++) {
        if (callbacks->line) {
            callbacks->line(senses->positions[agent.index], memories[i].position, WITS_DRAW_MEMORY, callbacks->context);
        }
        if (callbacks->circle) {
            callbacks->circle(memories[i].position, 0, WITS_DRAW_MEMORY, callbacks->context);
        }
    }
}

wits_status wits_senses_draw(const wits_senses* senses, wits_agent_id agent, const wits_draw* draw) {
    wits_draw callbacks = {0};
    if (!wits_senses_hold(senses, agent) || !draw ||
        wits_options_take(&callbacks, sizeof callbacks, draw, "wits_draw", NULL)) {
        return wits_senses_hold(senses, agent) ? WITS_INVALID : WITS_STALE_ID;
    }
    const wits_sense_kind* kind = wits_senses_kind_at(senses, (int)agent.index);
    wits_vec3 position = senses->positions[agent.index];
    if (isnan(position.x)) {
        return WITS_OK;
    }
    if (isnormal(kind->sight_range)) {
        wits_senses_draw_cone(senses, (int)agent.index, &callbacks);
    }
    if (callbacks.circle && kind->given.hearing > 0) {
        callbacks.circle(position, kind->given.hearing, WITS_DRAW_HEARING, callbacks.context);
    }
    draw_memories(senses, agent, &callbacks);
    int target = wits_senses_target_at(senses, (int)agent.index);
    if (callbacks.line && target >= 0 && !isnan(senses->positions[target].x)) {
        callbacks.line(wits_senses_middle_at(senses, (int)agent.index), wits_senses_middle_at(senses, target),
                       WITS_DRAW_TARGET, callbacks.context);
    }
    return WITS_OK;
}
