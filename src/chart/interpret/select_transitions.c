// Selects the enabled transitions: for each active leaf, the first that holds, from the leaf up through its ancestors.
#include "chart/interpret/interpreter.h"

static bool condition_holds(wits_run* run, const wits_rule* rule) {
    return rule->when.node < 0 || wits_run_evaluate(run, rule->source, rule->when.node, &rule->when.snippet).i;
}

static float evaluate_choice(wits_run* run, const wits_rule* choice, bool is_score) {
    float amount = wits_run_evaluate(run, choice->source, choice->amount.node, &choice->amount.snippet).f;
    if (!isfinite(amount)) {
        wits_run_fail(run, choice->source, choice->amount.snippet, "the %s is not a finite number",
                      is_score ? "score" : "weight");
    } else if (amount < 0 && !is_score) {
        wits_run_fail(run, choice->source, choice->amount.snippet, "a weight cannot be negative, but this is %g",
                      (double)amount);
    }
    return amount;
}

// These two return a choice's position, or -1.

static int choose_by_score(wits_run* run, const wits_rule* choices, int count) {
    int best = -1;
    for (int i = 0; i < count; i++) {
        if (condition_holds(run, &choices[i])) {
            run->amounts[i] = evaluate_choice(run, &choices[i], true);
            best = best < 0 || run->amounts[i] > run->amounts[best] ? i : best;
        }
    }
    return best;
}

static int choose_by_weight(wits_run* run, const wits_rule* choices, int count) {
    bool has_any = false;
    for (int i = 0; i < count; i++) {
        run->amounts[i] = condition_holds(run, &choices[i]) ? evaluate_choice(run, &choices[i], false) : 0;
        has_any |= run->amounts[i] > 0;
    }
    return has_any && run->lifecycle != WITS_LIFECYCLE_FAILED
               ? run->hooks->draw_weighted(run->context, run->amounts, count)
               : -1;
}

static int make_choice(wits_run* run, int number) {
    const wits_state* state = &run->chart->states[number];
    const wits_rule* choices = &run->chart->rules.items[state->eventless.first];
    int count = state->eventless.end - state->eventless.first;
    bool has_fallback = choices[count - 1].amount.node < 0;
    int chosen = (state->is_by_score ? choose_by_score : choose_by_weight)(run, choices, count - has_fallback);
    if (chosen < 0 && !has_fallback) {
        wits_run_fail_as(run, WITS_FAILS_TO_CHOOSE, number,
                         (wits_snippet){.source = run->chart->entries[WITS_STATE].items[number].written_at},
                         "'choose' has nothing to pick: %s",
                         state->is_by_score ? "no 'when' holds"
                                            : "every choice has a weight of zero or a false 'when'");
    }
    return state->eventless.first + (chosen < 0 ? count - 1 : chosen);
}

// The first rule of a state that holds, or -1.
static int find_rule(wits_run* run, int number, int event) {
    const wits_chart* chart = run->chart;
    const wits_state* state = &chart->states[number];
    if (state->kind == WITS_STATE_CHOOSE && event < 0) {
        return make_choice(run, number);
    }
    wits_index_range rules = event < 0 ? state->eventless : state->eventful;
    for (int i = rules.first; i < rules.end; i++) {
        const wits_rule* rule = &chart->rules.items[i];
        if ((event < 0 || wits_rule_takes(chart, rule, event)) && wits_run_is_ready(run, rule) &&
            condition_holds(run, rule)) {
            return i;
        }
    }
    return -1;
}

// Two transitions conflict if they would exit the same state, which is when one domain contains the other.
static bool domains_conflict(const wits_chart* chart, int a, int b) {
    return a != WITS_NONE && b != WITS_NONE && (a == b || wits_is_within(chart, a, b) || wits_is_within(chart, b, a));
}

// SCXML's removeConflictingTransitions: the earlier transition wins, unless the later one's source is a descendant of
// the earlier one's. No state from `untouched` on is in an earlier source or domain, so transitions that stay within
// their own regions need no comparing.
static void add_selected(wits_run* run, int number, int* untouched) {
    const wits_chart* chart = run->chart;
    const wits_rule* rule = &chart->rules.items[number];
    wits_selection next = {number, rule->has_dynamic_domain ? wits_run_dynamic_domain(run, rule) : rule->domain};
    int outermost = rule->target == WITS_NONE ? rule->source : next.domain;
    bool is_apart = outermost >= *untouched;
    *untouched = chart->states[outermost].end > *untouched ? chart->states[outermost].end : *untouched;
    if (is_apart) {
        WITS_ASSERT(run->selected_count < wits_chart_needs(chart, WITS_REGIONS));
        run->selected[run->selected_count++] = next;
        return;
    }
    for (int i = 0; i < run->selected_count; i++) {
        const wits_rule* earlier = &chart->rules.items[run->selected[i].rule];
        if (earlier == rule || (domains_conflict(chart, next.domain, run->selected[i].domain) &&
                                !wits_is_within(chart, rule->source, earlier->source))) {
            return;
        }
    }
    int kept = 0;
    for (int i = 0; i < run->selected_count; i++) {
        if (!domains_conflict(chart, next.domain, run->selected[i].domain)) {
            run->selected[kept++] = run->selected[i];
        }
    }
    run->selected[kept] = next;
    run->selected_count = kept + 1;
}

// The end of an activity skips the ancestors that have their own activity, which would mistake the event for theirs.
static void select_outward(wits_run* run, int first, int event, bool is_from_activity, int* untouched) {
    const wits_state* states = run->chart->states;
    for (int state = first; state != WITS_TOP; state = states[state].parent) {
        bool is_passed_over = is_from_activity && state != first && states[state].activity >= 0;
        int rule = is_passed_over ? -1 : find_rule(run, state, event);
        if (rule >= 0) {
            add_selected(run, rule, untouched);
            return;
        }
    }
}

bool wits_run_select(wits_run* run, int event, int activity) {
    run->event = event;
    run->selected_count = 0;
    int untouched = WITS_TOP;
    if (activity != WITS_NONE) {
        select_outward(run, activity, event, true, &untouched);
    }
    int slots = activity == WITS_NONE ? wits_chart_needs(run->chart, WITS_SLOTS) : 0;
    for (int slot = 0; slot < slots; slot++) {
        if (run->active[slot] != WITS_NONE && wits_is_leaf(run->chart, run->active[slot])) {
            select_outward(run, run->active[slot], event, false, &untouched);
        }
    }
    return run->selected_count > 0 && run->lifecycle != WITS_LIFECYCLE_FAILED;
}
