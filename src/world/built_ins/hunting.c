// The built-ins that deal with a target that is not in sight: search, shout and awareness.
#include "world/built_ins/behaviour.h"

#include "base/options.h"
#include "crowd/orders.h"
#include "sense/memory.h"

// The agent goes on to the last known position even if its memory fades on the way, but not after a ghost.
static wits_activity_status step_search(wits_world* world, wits_world_agent* agent, const wits_crowd_agent* body) {
    wits_memory memory;
    if (wits_senses_recall(world->senses, agent->id, &memory)) {
        wits_crowd_pursue(world->crowd, (int)agent->id.index, memory.position);
        return WITS_ACTIVITY_RUNNING;
    }
    bool is_pointless = agent->is_starting || wits_senses_is_memory_void(world->senses, (int)agent->id.index);
    return !is_pointless && wits_agent_has_goal(body) ? WITS_ACTIVITY_RUNNING : WITS_ACTIVITY_FAILED;
}

const wits_behaviour wits_search_activity = {.start = wits_start_at_pace, .step = step_search, .ends_with_move = true};

static void call_shout(wits_world* world, wits_world_agent* agent, const wits_report* report) {
    float radius = wits_clampf((float)report->arguments[0], 0, (float)WITS_LARGEST_SETTING);
    wits_world_had_memory(world, wits_senses_shout(world->senses, agent->id, radius) != WITS_NO_MEMORY);
}

const wits_behaviour wits_shout_action = {.call = call_shout};

static void write_awareness(const wits_world* world, const int* agents, wits_range range, wits_cell* column) {
    for (int i = range.begin; i < range.end; i++) {
        column[i].f = wits_senses_awareness_at(world->senses, agents[i]);
    }
}

const wits_behaviour wits_awareness_input = {.write = write_awareness};
