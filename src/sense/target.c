// Chooses each agent's one target.
#include "sense/teams.h"

int wits_senses_target_at(const wits_senses* senses, int index) {
    wits_agent_id agent = wits_senses_id_at(senses, index);
    wits_agent_id target = wits_senses_seen(senses, agent);
    target = target.generation ? target : wits_senses_nearest(senses, agent, NULL);
    return target.generation && !isnan(senses->positions[target.index].x) ? (int)target.index : -1;
}
