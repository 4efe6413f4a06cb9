// Resolves the targets of transitions, and the states that are entered by default.
#include "chart/compile/compile.h"

enum {
    MOST_TARGETS = 256
};

// A history determines all of the configuration within its parent.
static int state_determined_by(const wits_chart* chart, int target) {
    return wits_is_history(chart, target) ? chart->states[target].parent : target;
}

static bool add_target(wits_compiler* compiler, wits_snippet name, wits_index_range* targets) {
    wits_chart* chart = compiler->chart;
    int target = wits_mention(compiler, WITS_STATE, wits_word_of(name.text), name);
    if (target < 0) {
        return false;
    }
    if (targets->end - targets->first == MOST_TARGETS) {
        return wits_refuse(compiler, name.source, "up to %d states can be named at once", MOST_TARGETS);
    }
    for (int i = targets->first; i < targets->end; i++) {
        int earlier = chart->numbers.items[i];
        if (!wits_are_in_different_regions(chart, state_determined_by(chart, earlier),
                                           state_determined_by(chart, target))) {
            return wits_refuse(compiler, name.source,
                               "'%s' and '%s' can be entered together only in different regions of a parallel state",
                               wits_state_name(chart, earlier), wits_state_name(chart, target));
        }
    }
    targets->end++;
    return wits_has_room(compiler, WITS_PUSH(compiler->allocator, chart->numbers, target));
}

bool wits_compile_targets(wits_compiler* compiler, const wits_described* part, wits_key key,
                          wits_index_range* targets) {
    *targets = (wits_index_range){compiler->chart->numbers.count, compiler->chart->numbers.count};
    wits_snippet first = wits_setting_snippet(compiler->builder, part, (int)key);
    bool is_sound = !first.text || add_target(compiler, first, targets);
    const wits_setting* also = wits_setting_first(compiler->builder, part, WITS_KEY_ALSO);
    for (; is_sound && also; also = wits_setting_next(compiler->builder, also)) {
        is_sound = add_target(compiler, also->snippet, targets);
    }
    return is_sound;
}

// `holder` is the state itself, or the parent of a history.
static bool check_initial(wits_compiler* compiler, int state, int holder, wits_source source) {
    const wits_chart* chart = compiler->chart;
    wits_index_range initial = chart->states[state].initial;
    if (chart->states[state].kind == WITS_STATE_PARALLEL) {
        return wits_refuse(compiler, source, "'%s' is parallel and enters all of its states, so it has no 'initial'",
                           wits_state_name(chart, state));
    }
    for (int i = initial.first; i < initial.end; i++) {
        int target = chart->numbers.items[i];
        if (!wits_is_within(chart, target, holder)) {
            return wits_refuse(compiler, source, "the initial state '%s' is not within '%s'",
                               wits_state_name(chart, target), wits_state_name(chart, holder));
        }
        if (holder != state && state_determined_by(chart, target) == holder) {
            return wits_refuse(compiler, source, "the history '%s' cannot start from '%s', a history of the same state",
                               wits_state_name(chart, state), wits_state_name(chart, target));
        }
    }
    return true;
}

static bool enter_first_child(wits_compiler* compiler, int state, int holder) {
    wits_chart* chart = compiler->chart;
    int child = wits_next_child(chart, holder, holder);
    if (child == chart->states[holder].end) {
        return wits_refuse(compiler, wits_part_of(compiler, holder)->name.source,
                           "'%s' has a history, but no states to remember", wits_state_name(chart, holder));
    }
    chart->states[state].initial = (wits_index_range){chart->numbers.count, chart->numbers.count + 1};
    return wits_has_room(compiler, WITS_PUSH(compiler->allocator, chart->numbers, child));
}

// A history with no default takes its parent's initial states, unless those are a history too.
static bool take_default(wits_compiler* compiler, int state, int holder) {
    wits_chart* chart = compiler->chart;
    wits_index_range parents = chart->states[holder].initial;
    if (holder != state && state_determined_by(chart, chart->numbers.items[parents.first]) != holder) {
        chart->states[state].initial = parents;
        return true;
    }
    return wits_is_leaf(chart, holder) || enter_first_child(compiler, state, holder);
}

bool wits_compile_initial_of(wits_compiler* compiler, int state) {
    wits_chart* chart = compiler->chart;
    wits_state* compiled = &chart->states[state];
    const wits_described* part = wits_part_of(compiler, state);
    int holder = state_determined_by(chart, state);
    wits_key key = WITS_KEY_INITIAL;
    if (holder != state && compiler->origins[state].first_rule >= 0) {
        int rule = compiler->origins[state].first_rule;
        bool has_other = wits_has_key(part, WITS_KEY_INITIAL) || compiler->next_parts[rule] >= 0;
        part = &compiler->builder->parts.items[rule];
        key = WITS_KEY_TO;
        if (has_other || (part->keys & ~(1U << WITS_KEY_DO | 1U << WITS_KEY_ALSO)) != 1U << WITS_KEY_TO) {
            return wits_refuse(compiler, part->name.source,
                               "a history has one default: an 'initial', or a transition with only 'to' and 'do'");
        }
    }
    if (!wits_compile_targets(compiler, part, key, &compiled->initial) ||
        !wits_compile_block(compiler, part, WITS_KEY_DO, &compiled->initial_statements)) {
        return false;
    }
    return compiled->initial.end > compiled->initial.first
               ? check_initial(compiler, state, holder, wits_setting_snippet(compiler->builder, part, (int)key).source)
               : take_default(compiler, state, holder);
}
