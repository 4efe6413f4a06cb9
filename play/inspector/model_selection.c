#include "inspector/model_selection.h"

selection selection_of(wits_agent_id agent) {
    return (selection){agent, true};
}

bool selection_is(selection self, wits_agent_id agent) {
    return self.agent.index == agent.index && self.agent.generation == agent.generation;
}

selection selection_toggled(selection self, wits_agent_id agent) {
    return selection_is(self, agent) ? (selection){0} : selection_of(agent);
}

selection selection_after(selection self, const wits_world* world) {
    int count = wits_world_index_count(world);
    int first = self.agent.generation ? (int)self.agent.index + 1 : 0;
    for (int i = 0; i < count; i++) {
        wits_agent_id agent = wits_world_agent_at(world, (first + i) % count);
        if (agent.generation) {
            return selection_of(agent);
        }
    }
    return (selection){0};
}

wits_agent_id selection_followed(selection self, const wits_world* world, wits_agent_id otherwise) {
    return self.is_followed && wits_world_kind_of(world, self.agent) >= 0 ? self.agent : otherwise;
}
