// Transitions and choices.
#include "chart/compile.h"

#include "base/maths.h"

#include <string.h>

static bool has_key(const wits_described* part, wits_key key) {
    return part->keys >> key & 1;
}

// The source, for a transition to a descendant. Otherwise the innermost compound state with both ends within it.
static int find_domain(const wits_chart* chart, int source, int target) {
    if (wits_is_within(chart, target, source)) {
        return source;
    }
    int domain = chart->states[source].parent;
    while (chart->states[domain].kind != WITS_STATE_COMPOUND || !wits_is_within(chart, target, domain)) {
        domain = chart->states[domain].parent;
    }
    return domain;
}

static bool compile_target(wits_compiler* compiler, const wits_described* part, wits_rule* rule) {
    wits_phrase to = wits_setting_phrase(compiler->builder, part, WITS_KEY_TO);
    if (!to.text) {
        return has_key(part, WITS_KEY_ON) ||
               wits_refuse(compiler, part->name.source, "%s needs 'to'",
                           part->kind == WITS_PART_CHOICE ? "a choice" : "a transition with no 'on'");
    }
    rule->target = wits_mention(compiler, WITS_STATE, to.text, strlen(to.text), to.source);
    if (rule->target < 0) {
        return false;
    }
    rule->domain = find_domain(compiler->chart, rule->source, rule->target);
    rule->is_inward = rule->domain == rule->source && !has_key(part, WITS_KEY_ON);
    return true;
}

static bool compile_events(wits_compiler* compiler, const wits_described* part, wits_rule* rule) {
    wits_chart* chart = compiler->chart;
    rule->events.first = chart->numbers.count;
    const wits_setting* on = wits_setting_first(compiler->builder, part, WITS_KEY_ON);
    for (; on; on = wits_setting_next(compiler->builder, on)) {
        int event = wits_mention(compiler, WITS_EVENT, on->phrase.text, strlen(on->phrase.text), on->phrase.source);
        if (event < 0 || !wits_has_room(compiler, WITS_PUSH(compiler->allocator, chart->numbers, event))) {
            return false;
        }
    }
    rule->events.end = chart->numbers.count;
    return true;
}

// A transition's `after`, or a choice's weight or score.
static bool compile_amount(wits_compiler* compiler, const wits_described* part, wits_rule* rule) {
    wits_key key = part->kind == WITS_PART_TRANSITION ? WITS_KEY_AFTER
                   : has_key(part, WITS_KEY_SCORE)    ? WITS_KEY_SCORE
                                                      : WITS_KEY_WEIGHT;
    const char* what = key == WITS_KEY_AFTER ? "'after'" : key == WITS_KEY_SCORE ? "'score'" : "'weight'";
    compiler->chart->states[rule->source].has_timers |= has_key(part, WITS_KEY_AFTER);
    return wits_compile_formula(compiler, wits_setting_phrase(compiler->builder, part, key), WITS_FLOAT, what,
                                &rule->amount);
}

static bool watch_if_needed(wits_compiler* compiler, const wits_described* part, wits_rule* rule) {
    wits_chart* chart = compiler->chart;
    if (part->kind == WITS_PART_CHOICE || has_key(part, WITS_KEY_ON) || rule->when.node < 0 ||
        !(chart->program.nodes.items[rule->when.node].reads & WITS_READS_OUTSIDE)) {
        return true;
    }
    rule->watch = chart->watches.count;
    return wits_has_room(compiler, WITS_PUSH(compiler->allocator, chart->watches, chart->rules.count));
}

static bool compile_rule(wits_compiler* compiler, int state, const wits_described* part) {
    wits_rule rule = {.source = state,
                      .target = WITS_NONE,
                      .domain = WITS_NONE,
                      .timer = -1,
                      .watch = -1,
                      .written_at = part->name.source};
    wits_phrase when = wits_setting_phrase(compiler->builder, part, WITS_KEY_WHEN);
    return compile_events(compiler, part, &rule) &&
           wits_compile_formula(compiler, when, WITS_BOOL, "'when'", &rule.when) &&
           compile_amount(compiler, part, &rule) && wits_compile_block(compiler, part, WITS_KEY_DO, &rule.statements) &&
           compile_target(compiler, part, &rule) && watch_if_needed(compiler, part, &rule) &&
           wits_keep_source(compiler, &rule.written_at) &&
           wits_has_room(compiler, WITS_PUSH(compiler->allocator, compiler->chart->rules, rule));
}

static bool compile_rule_group(wits_compiler* compiler, int state, bool with_events, wits_span* group) {
    group->first = compiler->chart->rules.count;
    for (int i = compiler->origins[state].first_rule; i >= 0; i = compiler->next_parts[i]) {
        const wits_described* part = &compiler->builder->parts.items[i];
        if (has_key(part, WITS_KEY_ON) == with_events && !compile_rule(compiler, state, part)) {
            return false;
        }
    }
    group->end = compiler->chart->rules.count;
    return true;
}

static bool check_choices(wits_compiler* compiler, int state) {
    const wits_described* parts = compiler->builder->parts.items;
    int first = compiler->origins[state].first_rule;
    bool is_by_score = has_key(&parts[first], WITS_KEY_SCORE);
    compiler->chart->states[state].is_by_score = is_by_score;
    for (int i = first; i >= 0; i = compiler->next_parts[i]) {
        if (has_key(&parts[i], is_by_score ? WITS_KEY_WEIGHT : WITS_KEY_SCORE)) {
            return wits_refuse(compiler, parts[i].name.source, "a 'choose' goes by 'weight' or by 'score', not both");
        }
        bool is_fallback = compiler->next_parts[i] < 0 && !has_key(&parts[i], WITS_KEY_WHEN);
        if (!is_fallback && !has_key(&parts[i], is_by_score ? WITS_KEY_SCORE : WITS_KEY_WEIGHT)) {
            return wits_refuse(compiler, parts[i].name.source,
                               "a choice needs a 'weight' or a 'score', unless it is the last and has only 'to'");
        }
    }
    return true;
}

bool wits_compile_rules_of(wits_compiler* compiler, int state) {
    wits_chart* chart = compiler->chart;
    wits_state* compiled = &chart->states[state];
    bool has_choices = compiled->kind == WITS_STATE_CHOOSE;
    if ((has_choices && !check_choices(compiler, state)) ||
        !compile_rule_group(compiler, state, false, &compiled->eventless) ||
        !compile_rule_group(compiler, state, true, &compiled->eventful)) {
        return false;
    }
    if (has_choices) {
        chart->most_choices = wits_maxi(chart->most_choices, compiled->eventless.end - compiled->eventless.first);
    }
    return true;
}
