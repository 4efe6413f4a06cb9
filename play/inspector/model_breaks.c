#include "inspector/model_breaks.h"

#include "common/basics.h"

static int find_break(const breakpoint* breaks, wits_agent_id agent, int kind, const char* state) {
    for (int i = 0; i < LENGTH_OF(breaks); i++) {
        bool is_its_own = breaks[i].agent.index == agent.index && breaks[i].agent.generation == agent.generation;
        if (breaks[i].kind == kind && (is_its_own || breaks[i].reach == BREAK_KIND) &&
            strcmp(breaks[i].state, state) == 0) {
            return i;
        }
    }
    return -1;
}

break_reach breaks_reach(const breakpoint* breaks, wits_agent_id agent, int kind, const char* state) {
    int found = find_break(breaks, agent, kind, state);
    return found < 0 ? BREAK_NONE : breaks[found].reach;
}

static void drop_break(breakpoint** breaks, int number) {
    free((*breaks)[number].state);
    arrdel(*breaks, (size_t)number);
}

void breaks_cycle(breakpoint** breaks, wits_agent_id agent, int kind, const char* state) {
    int found = find_break(*breaks, agent, kind, state);
    if (found < 0) {
        arrput(*breaks, ((breakpoint){BREAK_AGENT, agent, kind, text_of("%s", state)}));
    } else if ((*breaks)[found].reach == BREAK_AGENT) {
        (*breaks)[found].reach = BREAK_KIND;
    } else {
        drop_break(breaks, found);
    }
}

const wits_world_event* breaks_find_hit(const breakpoint* breaks, const wits_world* world) {
    int count = 0;
    const wits_world_event* events = wits_world_events(world, &count);
    for (const wits_world_event* event = events; breaks && event < events + count; event++) {
        if (event->kind == WITS_WORLD_CHART && event->report->kind == WITS_REPORT_ENTER &&
            breaks_reach(breaks, event->agent, event->agent_kind,
                         wits_chart_name(event->chart, WITS_STATE, event->report->state))) {
            return event;
        }
    }
    return NULL;
}

void breaks_carry_over(breakpoint** breaks, const wits_world* from, const wits_world* to) {
    for (int i = LENGTH_OF(*breaks) - 1; i >= 0; i--) {
        breakpoint* each = &(*breaks)[i];
        each->kind = wits_world_find_kind(to, wits_world_kind_name(from, each->kind), NULL);
        each->agent = wits_world_agent_at(to, (int)each->agent.index);
        if (each->kind < 0 || (each->reach == BREAK_AGENT && wits_world_kind_of(to, each->agent) != each->kind)) {
            drop_break(breaks, i);
        }
    }
}

void breaks_release(breakpoint** breaks) {
    for (int i = 0; i < LENGTH_OF(*breaks); i++) {
        free((*breaks)[i].state);
    }
    arrfree(*breaks);
}
