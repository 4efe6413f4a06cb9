// A compiled chart's declarations, states, statements and rules, as public data.
#include "chart/definition.h"
#include "explain/info.h"
#include "expr/parser.h"

static wits_int_list listed_numbers(const wits_chart* chart, wits_index_range range) {
    return range.end > range.first ? (wits_int_list){&chart->numbers.items[range.first], range.end - range.first}
                                   : (wits_int_list){0};
}

static wits_number_range public_range(wits_index_range range) {
    return (wits_number_range){range.first, range.end};
}

void wits_declaration_info_fill(wits_declaration_info* info, size_t size) {
    wits_options_give(info, size, &(wits_declaration_info){.enumeration = -1}, sizeof *info);
}

bool wits_chart_declaration(const wits_chart* chart, wits_name_kind kind, int number, wits_declaration_info* info) {
    if (!wits_chart_name(chart, kind, number)) {
        return false;
    }
    const wits_entry* entry = &chart->entries[kind].items[number];
    const wits_symbol* symbol = wits_chart_symbol(chart, kind, number, 0);
    wits_declaration_info answer = {.source = entry->written_at,
                                    .enumeration = symbol ? entry->enumeration : -1,
                                    .has_range = symbol && symbol->has_range,
                                    .is_double = symbol && symbol->is_wide,
                                    .hides_built_in = entry->is_hiding,
                                    .is_done_event = kind == WITS_EVENT && number >= chart->first_done_event};
    if (answer.has_range) {
        answer.low = wits_cell_number(symbol->range.low, symbol->type);
        answer.high = wits_cell_number(symbol->range.high, symbol->type);
    }
    if (kind == WITS_ACTION) {
        answer.argument_enums = listed_numbers(
            chart, (wits_index_range){entry->first_argument, entry->first_argument + entry->argument_count});
    }
    return wits_give_info(info, &answer, sizeof answer);
}

const char* wits_chart_member_name(const wits_chart* chart, int enumeration, double value) {
    return chart ? wits_member_name(chart, enumeration, value) : NULL;
}

void wits_state_info_fill(wits_state_info* info, size_t size) {
    wits_options_give(info, size, &(wits_state_info){.activity = -1}, sizeof *info);
}

bool wits_chart_state(const wits_chart* chart, int state, wits_state_info* info) {
    if (!chart || state < WITS_ROOT_STATE || state >= wits_chart_count(chart, WITS_STATE)) {
        return false;
    }
    const wits_state* found = &chart->states[state];
    bool is_root = state == WITS_ROOT_STATE;
    wits_state_info answer = {
        .kind = found->kind,
        .parent = wits_chart_parent(chart, state),
        .end = found->end,
        .initial = found->kind == WITS_STATE_PARALLEL ? (wits_int_list){0} : listed_numbers(chart, found->initial),
        .initial_statements = public_range(found->initial_statements),
        .enter = public_range(found->enter),
        .exit = public_range(found->exit),
        .activity = is_root ? -1 : found->activity,
        .rules = {found->eventless.first, found->eventful.end},
        .source = is_root ? (wits_source){0} : chart->entries[WITS_STATE].items[state].written_at};
    return wits_give_info(info, &answer, sizeof answer);
}

const char* wits_state_kind_text(wits_state_kind kind) {
    static const char* const texts[] = {"leaf", "compound", "parallel", "final", "choose", "history", "deep history"};
    return (unsigned)kind < (unsigned)WITS_COUNT_OF(texts) ? texts[kind] : "unknown";
}

void wits_statement_info_fill(wits_statement_info* info, size_t size) {
    wits_options_give(info, size, &(wits_statement_info){.action = -1, .event = -1}, sizeof *info);
}

bool wits_chart_statement(const wits_chart* chart, int statement, wits_statement_info* info) {
    if (!chart || statement < 0 || statement >= chart->statements.count) {
        return false;
    }
    const wits_statement* found = &chart->statements.items[statement];
    bool has_event = found->kind == WITS_STATEMENT_RAISE || found->kind == WITS_STATEMENT_SEND;
    wits_statement_info answer = {.text = found->snippet.text,
                                  .action = found->kind == WITS_STATEMENT_CALL ? found->subject : -1,
                                  .event = has_event ? found->subject : -1,
                                  .source = found->snippet.source};
    return wits_give_info(info, &answer, sizeof answer);
}

static const wits_rule* rule_numbered(const wits_chart* chart, int rule) {
    return rule >= 0 && rule < wits_chart_rule_count(chart) ? &chart->rules.items[rule] : NULL;
}

// Its text is NULL if the rule has no such timer.
static wits_snippet duration_of(const wits_chart* chart, const wits_rule* rule, wits_timer_kind kind) {
    for (int i = rule->timers.first; i < rule->timers.end; i++) {
        if (chart->timers.items[i].kind == kind) {
            return chart->timers.items[i].time.snippet;
        }
    }
    return (wits_snippet){0};
}

// Or -1 if it can change.
static double constant_weight(const wits_chart* chart, const wits_rule* choice) {
    if (choice->amount.node < 0) {
        return 0;
    }
    const wits_node* node = &chart->program.nodes.items[choice->amount.node];
    return choice->when.node < 0 && node->op == WITS_OP_CONSTANT ? node->value.f : -1;
}

static double constant_probability(const wits_chart* chart, const wits_rule* rule) {
    const wits_state* state = &chart->states[rule->source];
    double total = state->kind == WITS_STATE_CHOOSE && !state->is_by_score ? 0 : -1;
    for (int i = state->eventless.first; i < state->eventless.end && total >= 0; i++) {
        double weight = constant_weight(chart, &chart->rules.items[i]);
        total = weight < 0 ? -1 : total + weight;
    }
    return total > 0 ? constant_weight(chart, rule) / total : -1;
}

void wits_rule_info_fill(wits_rule_info* info, size_t size) {
    wits_options_give(info, size, &(wits_rule_info){0}, sizeof *info);
}

bool wits_chart_rule(const wits_chart* chart, int rule, wits_rule_info* info) {
    const wits_rule* found = rule_numbered(chart, rule);
    if (!found) {
        return false;
    }
    bool is_by_score = chart->states[found->source].is_by_score;
    wits_rule_info answer = {.from = found->source,
                             .to = found->target < 0 ? -1 : found->target,
                             .label = found->label,
                             .source = found->written_at,
                             .targets = listed_numbers(chart, found->targets),
                             .events = listed_numbers(chart, found->events),
                             .when = found->when.snippet.text,
                             .after = duration_of(chart, found, WITS_TIMER_AFTER).text,
                             .held = duration_of(chart, found, WITS_TIMER_HELD).text,
                             .every = duration_of(chart, found, WITS_TIMER_EVERY).text,
                             .weight = is_by_score ? NULL : found->amount.snippet.text,
                             .score = is_by_score ? found->amount.snippet.text : NULL,
                             .probability = constant_probability(chart, found),
                             .statements = public_range(found->statements)};
    return wits_give_info(info, &answer, sizeof answer);
}

bool wits_chart_rule_takes(const wits_chart* chart, int rule, int event) {
    const wits_rule* found = rule_numbered(chart, rule);
    return found && wits_chart_name(chart, WITS_EVENT, event) && wits_rule_takes(chart, found, event);
}

static bool takes_state_name(const wits_program* program, wits_token function) {
    for (int i = 0; i < program->function_count; i++) {
        if (program->functions[i].takes_word && wits_token_is(function, program->functions[i].name)) {
            return true;
        }
    }
    return false;
}

// Goes through the symbols that a rule names. It goes by the text, since constant folding leaves no trace of a param
// among the nodes.
typedef struct symbol_cursor {
    const wits_chart* chart;
    wits_snippet snippets[5];
    int next_snippet;
    wits_parser parser;
    wits_error* unused;
} symbol_cursor;

static bool has_token(symbol_cursor* cursor) {
    while (cursor->parser.token.kind == WITS_TOKEN_END && cursor->next_snippet < WITS_COUNT_OF(cursor->snippets)) {
        wits_snippet snippet = cursor->snippets[cursor->next_snippet++];
        if (snippet.text) {
            cursor->parser = wits_parser_begin(NULL, snippet, cursor->unused);
        }
    }
    return cursor->parser.token.kind != WITS_TOKEN_END;
}

// -1 at the end.
static int next_symbol(symbol_cursor* cursor) {
    const wits_program* program = &cursor->chart->program;
    int symbol = -1;
    while (symbol < 0 && has_token(cursor)) {
        wits_token token = wits_parser_take(&cursor->parser);
        if (token.kind != WITS_TOKEN_NAME) {
            continue;
        }
        if (!wits_parser_accept(&cursor->parser, "(")) {
            symbol = wits_find_symbol(program, cursor->parser.snippet.scope, token.text, (size_t)token.length);
        } else if (takes_state_name(program, token)) {
            wits_parser_take_word(&cursor->parser, ')');
        }
    }
    return symbol;
}

static int first_position_of(symbol_cursor cursor, int symbol) {
    int position = 0;
    while (next_symbol(&cursor) != symbol) {
        position++;
    }
    return position;
}

// The number is -1 for a symbol of any other kind.
static wits_value_ref value_of_symbol(const wits_chart* chart, int symbol) {
    static const wits_name_kind kinds[] = {WITS_INPUT, WITS_VAR, WITS_PARAM};
    const char* name = chart->program.names.list.items[symbol];
    wits_value_ref value = {.number = -1};
    for (int i = 0; value.number < 0 && i < WITS_COUNT_OF(kinds); i++) {
        value = (wits_value_ref){kinds[i], wits_names_find(&chart->names[kinds[i]], name, strlen(name))};
    }
    return value;
}

int wits_chart_rule_reads(const wits_chart* chart, int rule, wits_value_ref* values, int capacity) {
    const wits_rule* found = rule_numbered(chart, rule);
    if (!found) {
        return 0;
    }
    wits_error unused;
    const symbol_cursor start = {.chart = chart,
                                 .snippets = {duration_of(chart, found, WITS_TIMER_EVERY),
                                              duration_of(chart, found, WITS_TIMER_AFTER), found->amount.snippet,
                                              found->when.snippet, duration_of(chart, found, WITS_TIMER_HELD)},
                                 .parser = {.token = {.kind = WITS_TOKEN_END}},
                                 .unused = &unused};
    symbol_cursor cursor = start;
    int count = 0;
    for (int position = 0, symbol; (symbol = next_symbol(&cursor)) >= 0; position++) {
        wits_value_ref value = value_of_symbol(chart, symbol);
        if (value.number >= 0 && first_position_of(start, symbol) == position) {
            if (values && count < capacity) {
                values[count] = value;
            }
            count++;
        }
    }
    return count;
}
