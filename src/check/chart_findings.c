// Turns the explored graph of a chart into findings, each with its message and any counterexample.
#include "check/counterexample/counterexample.h"
#include "check/flicker.h"

typedef struct finding_writer {
    wits_checker* checker;
    wits_check* check;
    const wits_chart* chart;
    bool is_complete;     // Every run was covered, so what was not seen cannot happen.
    bool has_unconfirmed; // Some trace of the search could not be replayed.
    wits_error failure;
} finding_writer;

static bool is_allowed(const wits_chart* chart, int state, wits_finding_kind kind) {
    for (state = state < 0 ? WITS_TOP : state; state != WITS_NONE; state = chart->states[state].parent) {
        if (chart->states[state].allowed >> kind & 1) {
            return true;
        }
    }
    return false;
}

static wits_finding finding_at(const wits_chart* chart, wits_finding_kind kind, int state) {
    return (wits_finding){kind, .state = wits_chart_name(chart, WITS_STATE, state),
                          .source = state < 0 ? (wits_source){0} : chart->entries[WITS_STATE].items[state].written_at};
}

static void doubt(finding_writer* self, wits_source source, wits_finding_kind kind) {
    self->has_unconfirmed = true;
    wits_check_add_doubt(self->check, source,
                         "there may be a fault of the kind '%s' here, but no run was found that settles it",
                         wits_finding_kind_text(kind));
}

static bool confirm(finding_writer* self, wits_check_trace trace, wits_goal goal, wits_finding* finding) {
    bool is_confirmed = wits_find_counterexample(self->checker, self->check, trace, goal, finding, &self->failure);
    if (!is_confirmed && goal.kind > WITS_GOAL_TAKE) {
        doubt(self, finding->source, finding->kind);
    }
    return is_confirmed;
}

static void report_violation(finding_writer* self, int number) {
    const wits_violation* violation = &self->checker->violations.items[number];
    wits_finding finding = finding_at(self->chart, violation->kind, violation->state);
    finding.source = violation->source;
    if (is_allowed(self->chart, violation->state, violation->kind) ||
        !confirm(self, violation->trace, (wits_goal){WITS_GOAL_SEE, number}, &finding)) {
        return;
    }
    const char* never = violation->never < 0 ? NULL : self->chart->nevers.items[violation->never].snippet.text;
    if (violation->kind == WITS_FINDING_NEVER) {
        wits_check_add(self->check, finding, "'%s' should never hold, but it can", never);
    } else {
        wits_check_add(self->check, finding, "%s%s%s%s", self->failure.message, never ? ", in '" : "",
                       never ? never : "", never ? "'" : "");
    }
}

// Marks every state that could be reached from this one if all guards held.
static void mark_possible(const wits_chart* chart, int first, bool* is_possible, int* stack) {
    int count = 0;
#define MARK(state) (is_possible[(state) + 1] ? 0 : (is_possible[(state) + 1] = true, stack[count++] = (state)))
    for (MARK(first); count > 0;) {
        int number = stack[--count];
        const wits_state* state = &chart->states[number];
        MARK(number == WITS_TOP ? number : state->parent);
        for (int i = state->initial.first; i < state->initial.end; i++) {
            MARK(chart->numbers.items[i]);
        }
        WITS_EACH_CHILD(child, chart, number) {
            MARK(state->kind == WITS_STATE_PARALLEL ? child : number);
        }
        for (int rule = state->eventless.first; rule < state->eventful.end; rule++) {
            for (int i = chart->rules.items[rule].targets.first; i < chart->rules.items[rule].targets.end; i++) {
                MARK(chart->numbers.items[i]);
            }
        }
    }
#undef MARK
}

static void report_unreachable(finding_writer* self) {
    const wits_chart* chart = self->chart;
    int count = chart->states[WITS_TOP].end;
    bool* is_possible = WITS_NEW(&self->check->allocator, bool, count + 1);
    int* stack = WITS_NEW(&self->check->allocator, int, count + 1);
    self->check->lacks_memory |= !is_possible || !stack;
    if (is_possible && stack) {
        mark_possible(chart, WITS_TOP, is_possible, stack);
    }
    for (int state = 0; is_possible && stack && state < count; state++) {
        if (self->checker->to_states[state].edge < 0 && (self->is_complete || !is_possible[state + 1]) &&
            !wits_is_history(chart, state) && !is_allowed(chart, state, WITS_FINDING_UNREACHABLE)) {
            wits_check_add(self->check, finding_at(chart, WITS_FINDING_UNREACHABLE, state), "no run enters '%s': %s",
                           wits_state_name(chart, state),
                           is_possible[state + 1] ? "what leads to it is never taken"
                                                  : "nothing that can be reached leads to it");
        }
    }
    wits_release(&self->check->allocator, is_possible);
    wits_release(&self->check->allocator, stack);
}

// The rules of an unreachable state are not reported, nor is a fallback choice, which is meant to go unused.
static void report_if_dead(finding_writer* self, int number) {
    const wits_rule* rule = &self->chart->rules.items[number];
    wits_check_trace to_source = self->checker->to_states[rule->source];
    bool is_choice = self->chart->states[rule->source].kind == WITS_STATE_CHOOSE;
    if (self->checker->to_rules[number].edge >= 0 || to_source.edge < 0 || (is_choice && rule->amount.node < 0) ||
        is_allowed(self->chart, rule->source, WITS_FINDING_DEAD_RULE)) {
        return;
    }
    wits_finding finding = finding_at(self->chart, WITS_FINDING_DEAD_RULE, rule->source);
    finding.source = rule->written_at;
    confirm(self, to_source, (wits_goal){WITS_GOAL_ENTER, rule->source}, &finding);
    wits_check_add(self->check, finding, "in '%s', no run takes '%s': %s", finding.state, rule->label,
                   is_choice ? "it can never be picked"
                             : "another transition always comes first, or its condition cannot hold");
}

static void report_flicker(finding_writer* self, int number) {
    const wits_chart* chart = self->chart;
    const wits_check_trace* traces = self->checker->to_rules;
    const wits_rule* back = &chart->rules.items[number];
    for (int i = 0; back->when.node >= 0 && back->events.first == back->events.end && i < number; i++) {
        const wits_rule* there = &chart->rules.items[i];
        double threshold = 0;
        if (traces[i].edge >= 0 && wits_rules_flicker(chart, there, back, &threshold) &&
            !is_allowed(chart, there->source, WITS_FINDING_FLICKER) &&
            !is_allowed(chart, back->source, WITS_FINDING_FLICKER)) {
            wits_finding finding = finding_at(chart, WITS_FINDING_FLICKER, back->source);
            int later = traces[i].cost > traces[number].cost ? i : number;
            finding.source = back->written_at;
            confirm(self, traces[later], (wits_goal){WITS_GOAL_TAKE, later}, &finding);
            wits_check_add(
                self->check, finding,
                "'%s' and '%s' swap back and forth at %g, by '%s' and '%s'; leave a gap, or add 'after' or 'held'",
                wits_state_name(chart, there->source), finding.state, threshold, there->label, back->label);
        }
    }
}

// The leaf to blame for a trap, or -1 if the instance has finished or one of its states allows traps.
static int trapped_leaf(const wits_run* run) {
    const wits_chart* chart = run->chart;
    int blamed = -1;
    for (int slot = wits_chart_needs(chart, WITS_SLOTS) - 1; slot >= 0; slot--) {
        int state = run->active[slot];
        if (state != WITS_NONE &&
            (run->lifecycle != WITS_LIFECYCLE_RUNNING || is_allowed(chart, state, WITS_FINDING_TRAP))) {
            return -1;
        }
        if (state != WITS_NONE && wits_is_leaf(chart, state) &&
            (blamed < 0 || chart->states[state].kind != WITS_STATE_FINAL)) {
            blamed = state;
        }
    }
    return blamed;
}

static const char* advice_for_trap(const wits_run* run, int leaf) {
    const wits_state* state = &run->chart->states[leaf];
    if (state->activity >= 0 && !(wits_token_cell(run->chart, &run->frame, leaf)->i & WITS_TOKEN_UNDER_WAY)) {
        return "its activity has ended, and nothing took that";
    }
    return "if that is meant, a YAML chart can make it final, or give it 'allow: [trap]'";
}

static void report_traps(finding_writer* self) {
    wits_checker* checker = self->checker;
    int* nearest =
        WITS_NEW(&self->check->allocator, int, self->chart->states[WITS_TOP].end); // By leaf: a node plus one.
    self->check->lacks_memory |= !nearest;
    for (int node = 0; nearest && node < checker->nodes.count; node++) {
        if (!wits_node_at(checker, node)->can_change) {
            wits_key_unpack(checker, wits_node_at(checker, node)->key);
            int leaf = trapped_leaf(&checker->run);
            if (leaf >= 0 && (!nearest[leaf] || wits_node_at(checker, node)->trace.cost <
                                                    wits_node_at(checker, nearest[leaf] - 1)->trace.cost)) {
                nearest[leaf] = node + 1;
            }
        }
    }
    for (int leaf = 0; nearest && leaf < self->chart->states[WITS_TOP].end; leaf++) {
        int node = nearest[leaf] - 1;
        wits_finding finding = finding_at(self->chart, WITS_FINDING_TRAP, leaf);
        if (node >= 0 &&
            confirm(self, wits_node_at(checker, node)->trace, (wits_goal){WITS_GOAL_NODE, node}, &finding)) {
            wits_key_unpack(checker, wits_node_at(checker, node)->key);
            wits_check_add(self->check, finding, "a run can come to '%s' and never reach another state; %s",
                           finding.state, advice_for_trap(&checker->run, leaf));
        }
    }
    wits_release(&self->check->allocator, nearest);
}

static bool is_unhandled(const wits_run* run, int state, int event) {
    const wits_chart* chart = run->chart;
    if (wits_is_game_event(chart, event)) {
        bool is_expected =
            !wits_chart_is_built_in(chart, WITS_EVENT, event) || wits_chart_is_used(chart, WITS_EVENT, event, NULL);
        return wits_is_leaf(chart, state) && is_expected && event != chart->any_event && !wits_is_awaited(run, event);
    }
    // An activity whose `finished` no rule waits for is meant to go on, so its `failed` is not reported.
    return event == chart->failed_event && chart->states[state].activity >= 0 &&
           wits_is_awaited(run, chart->finished_event) && !wits_is_awaited(run, event);
}

static void report_unhandled_at(finding_writer* self, int state, bool* was_told) {
    const wits_chart* chart = self->chart;
    for (int event = 0; event < chart->first_done_event; event++) {
        if (!was_told[event] && is_unhandled(&self->checker->run, state, event)) {
            wits_finding finding = finding_at(chart, WITS_FINDING_UNHANDLED, state);
            finding.event = wits_chart_name(chart, WITS_EVENT, event);
            wits_check_add(self->check, finding, "in '%s', no transition takes '%s'", finding.state, finding.event);
            was_told[event] = true;
        }
    }
}

static void report_unhandled(finding_writer* self) {
    const wits_chart* chart = self->chart;
    const wits_run* run = &self->checker->run;
    bool* was_told =
        wits_allocate(&self->check->allocator, (size_t)chart->states[WITS_TOP].end, (size_t)chart->first_done_event);
    self->check->lacks_memory |= !was_told;
    for (int key = 0; was_told && key < self->checker->key_facts.count; key++) {
        wits_key_unpack(self->checker, key);
        for (int slot = 0; run->lifecycle == WITS_LIFECYCLE_RUNNING && slot < wits_chart_needs(chart, WITS_SLOTS);
             slot++) {
            int state = run->active[slot];
            if (state != WITS_NONE) {
                report_unhandled_at(self, state, &was_told[(size_t)state * (size_t)chart->first_done_event]);
            }
        }
    }
    wits_release(&self->check->allocator, was_told);
}

// An untimed search may reach states and rules that no real run does. Each would hide a finding, so each is replayed.
static void confirm_all_that_was_seen(finding_writer* self) {
    const wits_checker* checker = self->checker;
    int states = self->chart->states[WITS_TOP].end;
    for (int i = 0; i < states + self->chart->rules.count && !self->has_unconfirmed; i++) {
        wits_goal goal = {i < states ? WITS_GOAL_ENTER : WITS_GOAL_TAKE, i < states ? i : i - states};
        if (checker->to_states[i].edge >= 0 &&
            !wits_find_counterexample(self->checker, self->check, checker->to_states[i], goal, NULL, &self->failure)) {
            doubt(self,
                  i < states ? finding_at(self->chart, WITS_FINDING_UNREACHABLE, i).source
                             : self->chart->rules.items[goal.subject].written_at,
                  i < states ? WITS_FINDING_UNREACHABLE : WITS_FINDING_DEAD_RULE);
        }
    }
    wits_find_sure_exits(checker);
    for (int i = 0; i < checker->nodes.count && !self->has_unconfirmed; i++) {
        const wits_check_node* node = wits_node_at(checker, i);
        wits_key_unpack(self->checker, node->key);
        int leaf =
            node->can_change && !wits_facts_of(checker, node->key)->has_sure_exit ? trapped_leaf(&checker->run) : -1;
        if (leaf >= 0) {
            doubt(self, finding_at(self->chart, WITS_FINDING_TRAP, leaf).source, WITS_FINDING_TRAP);
        }
    }
}

bool wits_add_chart_findings(wits_checker* checker, wits_check* check) {
    finding_writer self = {checker, check, checker->chart,
                           .is_complete = !checker->has_stopped && !checker->doubt.status};
    checker->budget.limit = SIZE_MAX; // A counterexample needs a little memory of its own.
    for (int i = 0; i < checker->violations.count; i++) {
        report_violation(&self, i);
    }
    report_traps(&self);
    report_unreachable(&self);
    for (int rule = 0; rule < self.chart->rules.count; rule++) {
        if (checker->to_rules[rule].edge >= 0) {
            report_flicker(&self, rule);
        } else if (self.is_complete) {
            report_if_dead(&self, rule);
        }
    }
    if (check->options.lists_unhandled) {
        report_unhandled(&self);
    }
    if (checker->is_untimed && self.is_complete) {
        confirm_all_that_was_seen(&self);
    }
    return !self.has_unconfirmed;
}
