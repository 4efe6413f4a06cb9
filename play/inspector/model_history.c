#include "inspector/model_history.h"

#include "common/basics.h"

void history_release(history* self) {
    arrfree(self->transitions);
    shfree(self->texts);
}

static const char* kept(history* self, const char* text) {
    if (!self->texts) {
        sh_new_arena(self->texts);
    }
    if (text && shgeti(self->texts, text) < 0) {
        shput(self->texts, text, true);
    }
    return text ? shgetp(self->texts, text)->key : NULL;
}

void history_note(history* self, int tick, wits_agent_id agent, const wits_chart* chart, const wits_report* report) {
    if (report->kind != WITS_REPORT_TRANSITION) {
        return;
    }
    wits_rule_info rule;
    wits_rule_info_init(&rule);
    if (!wits_chart_rule(chart, report->subject, &rule)) {
        rule = (wits_rule_info){.from = -1, .to = report->state, .label = "forced by the game"};
    }
    if (LENGTH_OF(self->transitions) >= MOST_TRANSITIONS) {
        arrdeln(self->transitions, 0, MOST_TRANSITIONS / 4);
        self->is_partial = true;
    }
    transition added = {agent,
                        tick,
                        rule.source.line,
                        report->time,
                        kept(self, rule.from < 0 ? "" : wits_chart_name(chart, WITS_STATE, rule.from)),
                        kept(self, wits_chart_name(chart, WITS_STATE, rule.to)),
                        kept(self, wits_chart_name(chart, WITS_EVENT, report->cause)),
                        kept(self, rule.label),
                        kept(self, rule.source.file)};
    arrput(self->transitions, added);
}

void history_forget_after(history* self, int tick) {
    int count = LENGTH_OF(self->transitions);
    while (count > 0 && self->transitions[count - 1].tick > tick) {
        count--;
    }
    CUT_TO(self->transitions, count);
}

static bool is_own_by(const transition* taken, wits_agent_id agent, int tick) {
    return taken->agent.index == agent.index && taken->agent.generation == agent.generation && taken->tick <= tick;
}

const transition* history_find_move(const history* self, wits_agent_id agent, int tick) {
    for (int i = LENGTH_OF(self->transitions) - 1; i >= 0; i--) {
        if (self->transitions[i].to && is_own_by(&self->transitions[i], agent, tick)) {
            return &self->transitions[i];
        }
    }
    return NULL;
}

int history_find(const history* self, wits_agent_id agent, int tick, transition* found, int most) {
    int count = 0;
    for (int i = LENGTH_OF(self->transitions) - 1; i >= 0 && count < most; i--) {
        const transition* each = &self->transitions[i];
        if (is_own_by(each, agent, tick)) {
            found[count++] = *each;
        }
    }
    return count;
}
