// Compiles transitions, and the choices of `choose` states.
#include "chart/compile/compile.h"

#include "base/maths.h"

#include <stdio.h>

static void set_domain(const wits_chart* chart, const wits_described* part, wits_rule* rule) {
    int first = rule->target;
    int last = rule->target;
    for (int i = rule->targets.first; i < rule->targets.end; i++) {
        first = wits_mini(first, chart->numbers.items[i]);
        last = wits_maxi(last, chart->numbers.items[i]);
    }
    rule->is_internal =
        !part->is_external && (!part->name.is_script || chart->states[rule->source].kind == WITS_STATE_COMPOUND);
    rule->domain = wits_find_domain(chart, rule, first, last);
    // With a second target, or from outside, the history's parent is exited whatever the history has recorded.
    rule->has_dynamic_domain = part->name.is_script && first == last && wits_is_history(chart, first) &&
                               wits_is_within(chart, rule->source, chart->states[first].parent);
}

static bool compile_target(wits_compiler* compiler, const wits_described* part, wits_rule* rule) {
    const wits_chart* chart = compiler->chart;
    if (!wits_compile_targets(compiler, part, WITS_KEY_TO, &rule->targets)) {
        return false;
    }
    if (rule->targets.first == rule->targets.end) {
        return wits_has_key(part, WITS_KEY_ON) || wits_has_key(part, WITS_KEY_EVERY) || part->name.is_script ||
               wits_refuse(compiler, part->name.source, "%s needs 'to'",
                           part->kind == WITS_PART_CHOICE ? "a choice" : "a transition with no 'on' or 'every'");
    }
    rule->target = chart->numbers.items[rule->targets.first];
    set_domain(chart, part, rule);
    int reached = wits_is_history(chart, rule->target) ? chart->states[rule->target].parent : rule->target;
    if (rule->domain == rule->source && reached != rule->source && !wits_has_key(part, WITS_KEY_ON) &&
        !part->name.is_script) {
        rule->skipped_in = reached;
    }
    return true;
}

static bool compile_events(wits_compiler* compiler, const wits_described* part, wits_rule* rule) {
    wits_chart* chart = compiler->chart;
    rule->events.first = chart->numbers.count;
    const wits_setting* on = wits_setting_first(compiler->builder, part, WITS_KEY_ON);
    for (; on; on = wits_setting_next(compiler->builder, on)) {
        int event = wits_mention(compiler, WITS_EVENT, wits_word_of(on->snippet.text), on->snippet);
        if (event < 0 || !wits_has_room(compiler, WITS_PUSH(compiler->allocator, chart->numbers, event))) {
            return false;
        }
    }
    rule->events.end = chart->numbers.count;
    return true;
}

static bool compile_amount(wits_compiler* compiler, const wits_described* part, wits_rule* rule) {
    bool is_score = wits_has_key(part, WITS_KEY_SCORE);
    wits_snippet amount = wits_setting_snippet(compiler->builder, part, is_score ? WITS_KEY_SCORE : WITS_KEY_WEIGHT);
    return wits_compile_formula(compiler, amount, WITS_FLOAT, is_score ? "'score'" : "'weight'", &rule->amount);
}

static bool write_label(wits_compiler* compiler, const wits_described* part, wits_rule* rule) {
    static const struct {
        wits_key key;
        const char* word;
    } clauses[] = {{WITS_KEY_ON, "on "},         {WITS_KEY_EVERY, "every "}, {WITS_KEY_AFTER, "after "},
                   {WITS_KEY_WEIGHT, "weight "}, {WITS_KEY_SCORE, "score "}, {WITS_KEY_WHEN, "when "},
                   {WITS_KEY_HELD, "held "}};
    compiler->text.count = 0;
    bool has_room = wits_append(compiler, part->kind == WITS_PART_CHOICE && rule->amount.node < 0 ? "otherwise" : "");
    for (int i = 0; i < WITS_COUNT_OF(clauses); i++) {
        const wits_setting* first = wits_setting_first(compiler->builder, part, (int)clauses[i].key);
        for (const wits_setting* each = first; each && has_room; each = wits_setting_next(compiler->builder, each)) {
            has_room = wits_append(compiler, each != first ? "," : NULL) &&
                       wits_append(compiler, compiler->text.count ? " " : NULL) &&
                       wits_append(compiler, each == first ? clauses[i].word : NULL) &&
                       wits_append(compiler, each->snippet.text);
        }
    }
    rule->label = has_room ? wits_names_keep(&compiler->chart->texts, compiler->allocator, compiler->text.items) : NULL;
    return wits_has_room(compiler, rule->label != NULL);
}

// A row that repeats an earlier one is dropped. A row that contradicts an earlier one is an error.
static bool check_row(wits_compiler* compiler, const wits_rule* rule, bool* is_repeat) {
    const wits_chart* chart = compiler->chart;
    int event = chart->numbers.items[rule->events.first];
    const wits_rule* earlier = compiler->rows[event] ? &chart->rules.items[compiler->rows[event] - 1] : NULL;
    *is_repeat = earlier && earlier->source == rule->source;
    if (!*is_repeat) {
        compiler->rows[event] = chart->rules.count + 1;
    }
    if (!*is_repeat || earlier->target == rule->target) {
        return true;
    }
    char here[32] = "";
    char there[32] = "";
    if (rule->written_at.line && earlier->written_at.line) {
        snprintf(here, sizeof here, " on line %d", rule->written_at.line);
        snprintf(there, sizeof there, " on line %d", earlier->written_at.line);
    }
    return wits_refuse(compiler, rule->written_at, "two rules for '%s' on '%s': it goes to '%s'%s, but to '%s'%s",
                       wits_state_name(chart, rule->source), wits_chart_name(chart, WITS_EVENT, event),
                       wits_state_name(chart, earlier->target), there, wits_state_name(chart, rule->target), here);
}

static bool compile_rule(wits_compiler* compiler, int state, const wits_described* part) {
    wits_rule rule = {.source = state,
                      .target = WITS_NONE,
                      .domain = WITS_NONE,
                      .skipped_in = WITS_NONE,
                      .is_by_prefix = part->name.is_script,
                      .written_at = part->name.source};
    wits_snippet when = wits_setting_snippet(compiler->builder, part, WITS_KEY_WHEN);
    // A row that has been given more keys is a transition like any other.
    bool is_row = part->is_row && part->keys == (1U << WITS_KEY_ON | 1U << WITS_KEY_TO);
    bool is_repeat = false;
    bool is_sound = compile_events(compiler, part, &rule) &&
                    wits_compile_formula(compiler, when, WITS_BOOL, when.is_script ? "'cond'" : "'when'", &rule.when) &&
                    compile_amount(compiler, part, &rule) &&
                    wits_compile_block(compiler, part, WITS_KEY_DO, &rule.statements) &&
                    compile_target(compiler, part, &rule) && (!is_row || check_row(compiler, &rule, &is_repeat));
    if (!is_sound || is_repeat) {
        return is_sound;
    }
    return write_label(compiler, part, &rule) && wits_keep_source(compiler, &rule.written_at) &&
           wits_has_room(compiler, WITS_PUSH(compiler->allocator, compiler->chart->rules, rule)) &&
           wits_compile_timers(compiler, part);
}

// A history's transition is its default, and not a rule.
static bool compile_rule_group(wits_compiler* compiler, int state, bool with_events, wits_index_range* group) {
    group->first = compiler->chart->rules.count;
    int first = wits_is_history(compiler->chart, state) ? -1 : compiler->origins[state].first_rule;
    for (int i = first; i >= 0; i = compiler->next_parts[i]) {
        const wits_described* part = &compiler->builder->parts.items[i];
        if (wits_has_key(part, WITS_KEY_ON) == with_events && !compile_rule(compiler, state, part)) {
            return false;
        }
    }
    group->end = compiler->chart->rules.count;
    return true;
}

static bool check_choices(wits_compiler* compiler, int state) {
    const wits_described* parts = compiler->builder->parts.items;
    int first = compiler->origins[state].first_rule;
    bool is_by_score = wits_has_key(&parts[first], WITS_KEY_SCORE);
    compiler->chart->states[state].is_by_score = is_by_score;
    for (int i = first; i >= 0; i = compiler->next_parts[i]) {
        if (wits_has_key(&parts[i], is_by_score ? WITS_KEY_WEIGHT : WITS_KEY_SCORE)) {
            return wits_refuse(compiler, parts[i].name.source, "a 'choose' goes by 'weight' or by 'score', not both");
        }
        bool is_fallback = compiler->next_parts[i] < 0 && !wits_has_key(&parts[i], WITS_KEY_WHEN);
        if (!is_fallback && !wits_has_key(&parts[i], is_by_score ? WITS_KEY_SCORE : WITS_KEY_WEIGHT)) {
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
    compiled->timers.first = chart->timers.count;
    compiled->polled_guards.first = chart->polled_guards.count;
    if ((has_choices && !check_choices(compiler, state)) ||
        !compile_rule_group(compiler, state, false, &compiled->eventless) ||
        !compile_rule_group(compiler, state, true, &compiled->eventful)) {
        return false;
    }
    compiled->timers.end = chart->timers.count;
    compiled->polled_guards.end = chart->polled_guards.count;
    if (has_choices) {
        chart->max_choices = wits_maxi(chart->max_choices, compiled->eventless.end - compiled->eventless.first);
    }
    return true;
}
