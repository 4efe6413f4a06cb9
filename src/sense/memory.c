// What agents remember.
#include "sense/memory.h"

// What an agent sees outweighs what it hears.
bool wits_senses_remember(wits_senses* senses, int index, wits_sense_event_kind source, wits_agent_id about,
                          wits_vec3 place) {
    wits_awareness* awareness = &senses->awareness[index];
    if (source == WITS_SENSE_SEEN || !awareness->seen.generation) {
        awareness->source = (uint8_t)source;
        awareness->about = about;
        awareness->place = place;
        awareness->remembered_at = senses->flags[index] & WITS_SENSING_IS_PAUSED ? 0 : senses->now;
        senses->flags[index] |= WITS_SENSING_HAS_MEMORY;
    }
    return true;
}

bool wits_senses_remember_hit(wits_senses* senses, int index, wits_agent_id attacker, wits_vec3 place) {
    return wits_senses_remember(senses, index, WITS_SENSE_HEARD, attacker, place);
}

int wits_senses_memories_at(const wits_senses* senses, int index, wits_recollection* list) {
    const wits_awareness* own = &senses->awareness[index];
    list[0] = (wits_recollection){own->remembered_at, own->about, own->place, own->source};
    return (senses->flags[index] & WITS_SENSING_HAS_MEMORY) != 0;
}

bool wits_senses_recall(const wits_senses* senses, wits_agent_id agent, wits_memory* memory) {
    if (!wits_senses_hold(senses, agent) || !(senses->flags[agent.index] & WITS_SENSING_HAS_MEMORY)) {
        return false;
    }
    const wits_awareness* awareness = &senses->awareness[agent.index];
    wits_time now = senses->flags[agent.index] & WITS_SENSING_IS_PAUSED ? 0 : senses->now;
    double age = awareness->seen.generation ? 0 : wits_time_to_seconds(now - awareness->remembered_at);
    double span = wits_senses_kind_at(senses, (int)agent.index)->given.memory;
    if (memory) {
        *memory = (wits_memory){awareness->source, awareness->about, awareness->place, (float)age,
                                age > 0 ? (float)fmax(1 - age / span, 0) : 1};
    }
    return true;
}
