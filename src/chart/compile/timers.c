// Compiles what can trigger a transition with no event: `after`, `held`, `every`, since(), and guards on inputs.
#include "chart/compile/compile.h"

static wits_rule* last_rule(const wits_compiler* compiler) {
    return &compiler->chart->rules.items[compiler->chart->rules.count - 1];
}

static bool add_timer(wits_compiler* compiler, const wits_described* part, wits_timer_kind kind) {
    static const wits_key keys[] = {WITS_KEY_AFTER, WITS_KEY_HELD, WITS_KEY_EVERY};
    static const char* const words[] = {"'after'", "'held'", "'every'"};
    wits_chart* chart = compiler->chart;
    wits_snippet time = wits_setting_snippet(compiler->builder, part, (int)keys[kind]);
    if (!time.text) {
        return true;
    }
    wits_timer timer = {kind, last_rule(compiler)->source, chart->rules.count - 1, .cell = -1,
                        .can_trigger = !wits_has_key(part, WITS_KEY_ON)};
    if (!wits_compile_formula(compiler, time, WITS_FLOAT, words[kind], &timer.time)) {
        return false;
    }
    const wits_node* node = &chart->program.nodes.items[timer.time.node];
    if (kind == WITS_TIMER_EVERY && node->op == WITS_OP_CONSTANT && !(node->value.f >= WITS_SHORTEST_PERIOD)) {
        return wits_refuse(compiler, time.source, "'every' needs at least a microsecond, not '%s'", time.text);
    }
    chart->has_held |= kind == WITS_TIMER_HELD;
    chart->has_every |= kind == WITS_TIMER_EVERY;
    return wits_has_room(compiler, WITS_PUSH(compiler->allocator, chart->timers, timer));
}

static bool add_polled_guard(wits_compiler* compiler, wits_polled_guard guard) {
    return guard.node >= 0 &&
           wits_has_room(compiler, WITS_PUSH(compiler->allocator, compiler->chart->polled_guards, guard));
}

static bool poll_if_needed(wits_compiler* compiler, const wits_described* part) {
    wits_chart* chart = compiler->chart;
    const wits_rule* rule = last_rule(compiler);
    wits_polled_guard guard = {chart->rules.count - 1, rule->when.node, -1, false};
    if (part->kind == WITS_PART_CHOICE || guard.node < 0 ||
        !(chart->program.nodes.items[guard.node].reads & WITS_READS_OUTSIDE)) {
        return true;
    }
    if (!wits_has_key(part, WITS_KEY_HELD)) {
        return wits_has_key(part, WITS_KEY_ON) || wits_has_key(part, WITS_KEY_EVERY) ||
               add_polled_guard(compiler, guard);
    }
    guard.timer = rule->timers.first + wits_has_key(part, WITS_KEY_AFTER);
    wits_parser parser = wits_begin_parsing(compiler, rule->when.snippet);
    int opposite = wits_emit(&parser, (wits_node){WITS_OP_NOT, WITS_BOOL, .a = guard.node, .b = -1, .c = -1});
    return add_polled_guard(compiler, (wits_polled_guard){guard.rule, opposite, guard.timer, true}) &&
           add_polled_guard(compiler, guard);
}

bool wits_compile_timers(wits_compiler* compiler, const wits_described* part) {
    if (wits_has_key(part, WITS_KEY_HELD) && !wits_has_key(part, WITS_KEY_WHEN)) {
        return wits_refuse(compiler, part->name.source,
                           "'held' says how long 'when' must be true, so it needs a 'when'");
    }
    if (wits_has_key(part, WITS_KEY_EVERY) && wits_has_key(part, WITS_KEY_ON)) {
        return wits_refuse(compiler, part->name.source,
                           "'on' and 'every' each name a moment, so a transition can have only one of them");
    }
    int first = compiler->chart->timers.count;
    bool is_sound = add_timer(compiler, part, WITS_TIMER_AFTER) && add_timer(compiler, part, WITS_TIMER_HELD) &&
                    add_timer(compiler, part, WITS_TIMER_EVERY);
    last_rule(compiler)->timers = (wits_index_range){first, compiler->chart->timers.count};
    return is_sound && poll_if_needed(compiler, part);
}

static bool is_since(const wits_node* node) {
    return node->op == WITS_OP_HOST && node->value.i == WITS_FUNCTION_SINCE;
}

// Returns the clock's number, or -1. Comparisons with the same constant share a clock.
static int add_clock(wits_compiler* compiler, wits_timer clock) {
    wits_chart* chart = compiler->chart;
    const wits_node* time = &chart->program.nodes.items[clock.time.node];
    for (int i = 0; time->op == WITS_OP_CONSTANT && chart->states[clock.state].has_clocks && i < chart->clocks.count;
         i++) {
        const wits_timer* other = &chart->clocks.items[i];
        const wits_node* other_time = &chart->program.nodes.items[other->time.node];
        if (other->state == clock.state && other->is_strict == clock.is_strict && other_time->op == WITS_OP_CONSTANT &&
            other_time->value.i == time->value.i) {
            return i;
        }
    }
    chart->states[clock.state].has_clocks = true;
    return wits_keep_snippet(compiler, &clock.time.snippet) &&
                   wits_has_room(compiler, WITS_PUSH(compiler->allocator, chart->clocks, clock))
               ? chart->clocks.count - 1
               : -1;
}

// The comparison becomes a test of a clock, and the call of since() becomes that clock's number.
static void replace_comparison(wits_compiler* compiler, wits_parser* parser, wits_node* node) {
    wits_node* nodes = parser->program->nodes.items;
    bool is_on_left = is_since(&nodes[node->a]);
    int since = is_on_left ? node->a : node->b;
    int bound = is_on_left ? node->b : node->a;
    if (!is_since(&nodes[since]) || (nodes[bound].reads & ~WITS_READS_PARAM)) {
        return;
    }
    bool wants_more = (node->op == WITS_OP_FLOAT_MORE || node->op == WITS_OP_FLOAT_AT_LEAST) == is_on_left;
    bool excludes_bound = node->op == WITS_OP_FLOAT_MORE || node->op == WITS_OP_FLOAT_LESS;
    wits_timer clock = {WITS_TIMER_SINCE,
                        nodes[nodes[since].a].value.i,
                        -1,
                        .cell = -1,
                        .can_trigger = true,
                        .is_strict = wants_more == excludes_bound,
                        .time = {bound, parser->snippet}};
    int number = add_clock(compiler, clock);
    if (number < 0) {
        wits_parser_adopt(parser, WITS_NO_MEMORY);
    }
    nodes[since] = (wits_node){WITS_OP_CONSTANT, WITS_INT, 1, .a = -1, .b = -1, .c = -1, .value = {number}};
    *node = (wits_node){WITS_OP_HOST, WITS_BOOL,
                        node->depth,  .reads = node->reads,
                        .a = since,   .b = -1,
                        .c = -1,      .value = {wants_more ? WITS_FUNCTION_HAS_PASSED : WITS_FUNCTION_HAS_NOT_PASSED}};
}

wits_status wits_end_parsing(wits_compiler* compiler, wits_parser* parser, int first_node) {
    wits_parser_end(parser);
    // Operands come before what uses them, so going back meets each comparison before its since().
    for (int i = parser->program->nodes.count - 1; i >= first_node && !parser->status; i--) {
        wits_node* node = &parser->program->nodes.items[i];
        if (node->op >= WITS_OP_FLOAT_LESS && node->op <= WITS_OP_FLOAT_AT_LEAST) {
            replace_comparison(compiler, parser, node);
        } else if (is_since(node)) {
            wits_parser_fail(parser, "since() can only be compared, by <, <=, > or >=, with numbers and params");
        }
    }
    return parser->status;
}
