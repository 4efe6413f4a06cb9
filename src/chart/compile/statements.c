// Compiles a chart's expressions and statements.
#include "chart/compile/compile.h"

#include "expr/random.h"

#include <stdio.h>
#include <string.h>

static const wits_function chart_functions[] = {
    [WITS_FUNCTION_IN] = {"in", .takes_word = true, .type = WITS_BOOL, .reads = WITS_READS_STATE},
    [WITS_FUNCTION_RANDOM] = WITS_RANDOM_FUNCTION,
    [WITS_FUNCTION_RANDOM_INT] = WITS_RANDOM_INT_FUNCTION,
    [WITS_FUNCTION_EVENT_VALUE] = {"event_value", .type = WITS_FLOAT, .reads = WITS_READS_STATE},
    [WITS_FUNCTION_SINCE] = {"since", .takes_word = true, .is_time = true, .type = WITS_FLOAT,
                             .reads = WITS_READS_STATE},
    [WITS_FUNCTION_SCRIPT_IN] = {"In", .takes_word = true, .is_script = true, .type = WITS_BOOL,
                                 .reads = WITS_READS_STATE},
};

void wits_offer_chart_functions(wits_program* program) {
    program->functions = chart_functions;
    program->function_count = WITS_COUNT_OF(chart_functions);
}

// The parser's error is the compiler's, which wits_mention fills.
static int find_state_word(void* compiler, wits_token word, wits_snippet snippet) {
    return wits_mention(compiler, WITS_STATE, word, snippet);
}

wits_parser wits_begin_parsing(wits_compiler* compiler, wits_snippet snippet) {
    wits_parser parser = wits_parser_begin(&compiler->chart->program, snippet, &compiler->error);
    parser.find_word = find_state_word;
    parser.context = compiler;
    return parser;
}

bool wits_compile_formula(wits_compiler* compiler, wits_snippet snippet, wits_type type, const char* what,
                          wits_formula* formula) {
    *formula = (wits_formula){-1, snippet};
    if (!snippet.text) {
        return true;
    }
    int first_node = compiler->chart->program.nodes.count;
    wits_parser parser = wits_begin_parsing(compiler, snippet);
    int node = wits_parse_expression(&parser);
    // Trailing text makes a clearer error than the type of the expression before it.
    wits_parser_end(&parser);
    formula->node = wits_emit_as(&parser, node, type, what);
    return !wits_end_parsing(compiler, &parser, first_node) && wits_keep_snippet(compiler, &formula->snippet);
}

int wits_parser_mention(wits_parser* parser, wits_name_kind kind, wits_token name) {
    int number = wits_mention(parser->context, kind, name, parser->snippet);
    return number < 0 ? wits_parser_adopt(parser, parser->error->status) : number;
}

static void parse_raise(wits_compiler* compiler, wits_parser* parser, wits_statement* statement) {
    const wits_chart* chart = compiler->chart;
    int event = wits_parser_mention(parser, WITS_EVENT, wits_parser_take_word(parser, '\0'));
    *statement = (wits_statement){WITS_STATEMENT_RAISE, event, .snippet = parser->snippet};
    if ((event == chart->finished_event || event == chart->failed_event) &&
        wits_chart_is_built_in(chart, WITS_EVENT, event)) {
        wits_parser_fail(parser, "only an activity can end with this event, so it cannot be raised");
    }
}

static int parse_weapon_argument(const wits_chart* chart, wits_parser* parser, const char* what) {
    int weapons = wits_chart_find(chart, WITS_ENUM, "weapon", NULL);
    if (weapons < 0) {
        return wits_parser_fail(parser, "%s needs the weapons' names, as in 'enums: {weapon: [sword, bow]}'", what);
    }
    int node = wits_parse_as(parser, WITS_INT, what);
    if (node >= 0 && chart->program.nodes.items[node].op == WITS_OP_CONSTANT &&
        !wits_member_name(chart, weapons, chart->program.nodes.items[node].value.i)) {
        return wits_parser_fail(parser, "%s needs a member of the enum 'weapon'", what);
    }
    return node;
}

// A chart's own actions take any values. The built-in ones take floats, after a place or a weapon if they need one.
static int parse_action_argument(const wits_chart* chart, wits_parser* parser, int action, int position) {
    const wits_built_in* built_in = wits_chart_built_in(chart, WITS_ACTION, action);
    if (!built_in) {
        return wits_parse_expression(parser);
    }
    const char* arguments = built_in->value;
    bool is_place = position == 0 && strncmp(arguments, "place", strlen("place")) == 0;
    char what[64];
    snprintf(what, sizeof what, "%s(%s)", built_in->name, arguments);
    if (strcmp(arguments, "weapon") == 0) {
        return parse_weapon_argument(chart, parser, what);
    }
    int node = wits_parse_as(parser, is_place ? WITS_INT : WITS_FLOAT, what);
    if (is_place && node >= 0 && chart->program.nodes.items[node].op == WITS_OP_CONSTANT &&
        !wits_chart_name(chart, WITS_PLACE, chart->program.nodes.items[node].value.i)) {
        return wits_parser_fail(parser, "%s needs one of the chart's 'places'", what);
    }
    return node;
}

static void parse_action_call(wits_compiler* compiler, wits_parser* parser, wits_token name,
                              wits_statement* statement) {
    wits_chart* chart = compiler->chart;
    int action = wits_parser_mention(parser, WITS_ACTION, name);
    *statement = (wits_statement){WITS_STATEMENT_CALL, action, {chart->numbers.count, 0}, .snippet = parser->snippet};
    int count = 0;
    if (!parser->status && !wits_parser_accept(parser, ")")) {
        do {
            int node = parse_action_argument(chart, parser, action, count++);
            if (node >= 0 && !wits_has_room(compiler, WITS_PUSH(compiler->allocator, chart->numbers, node))) {
                wits_parser_adopt(parser, WITS_NO_MEMORY);
            }
        } while (wits_parser_accept(parser, ","));
        wits_parser_expect(parser, ")");
    }
    statement->arguments.end = chart->numbers.count;
    int wanted = wits_chart_length(chart, WITS_ACTION, action);
    if (count != wanted) {
        wits_parser_fail(parser, "'%.*s' takes %d argument%s, not %d", name.length, name.text, wanted,
                         wanted == 1 ? "" : "s", count);
    }
}

static void parse_statement(wits_compiler* compiler, wits_parser* parser, wits_statement* statement) {
    if (parser->token.kind != WITS_TOKEN_NAME) {
        wits_parser_fail_expected(parser, "a statement, such as x = 1, action() or raise event,");
        return;
    }
    wits_token name = wits_parser_take(parser);
    bool is_word_next = parser->token.kind == WITS_TOKEN_NAME || parser->token.kind == WITS_TOKEN_NUMBER;
    if (wits_token_is(name, "raise") && is_word_next) {
        parse_raise(compiler, parser, statement);
    } else if (wits_parser_accept(parser, "(")) {
        parse_action_call(compiler, parser, name, statement);
    } else if (parser->token.kind == WITS_TOKEN_END) {
        wits_parser_fail(parser,
                         "a name alone does nothing; write %.*s() to call an action, or raise %.*s for an event",
                         name.length, name.text, name.length, name.text);
    } else {
        *statement =
            (wits_statement){WITS_STATEMENT_ASSIGN, wits_parse_assignment(parser, name), .snippet = parser->snippet};
    }
}

static bool is_built_in_activity(const wits_chart* chart, const wits_statement* statement) {
    const wits_built_in* built_in =
        statement->kind == WITS_STATEMENT_CALL ? wits_chart_built_in(chart, WITS_ACTION, statement->subject) : NULL;
    return built_in && !wits_has_fact(built_in, WITS_INSTANT);
}

bool wits_compile_block(wits_compiler* compiler, const wits_described* part, wits_key key, wits_index_range* block) {
    wits_chart* chart = compiler->chart;
    int open_clause = -1;
    block->first = chart->statements.count;
    const wits_setting* setting = wits_setting_first(compiler->builder, part, (int)key);
    for (; setting; setting = wits_setting_next(compiler->builder, setting)) {
        int first_node = chart->program.nodes.count;
        wits_parser parser = wits_begin_parsing(compiler, setting->snippet);
        wits_statement statement = {0};
        if (setting->snippet.is_script && wits_parser_accept(&parser, "<")) {
            wits_parse_element(compiler, &parser, &statement, &open_clause);
        } else if (key != WITS_KEY_DURING || strchr(setting->snippet.text, '(')) {
            parse_statement(compiler, &parser, &statement);
        }
        if (key == WITS_KEY_DURING && statement.kind != WITS_STATEMENT_CALL) {
            wits_parser_fail(&parser, "'during' takes an action with its brackets, such as attack() or chase(1.0)");
        }
        if (key != WITS_KEY_DURING && !parser.status && is_built_in_activity(chart, &statement)) {
            wits_parser_fail(&parser, "this is an activity, which lasts as long as a state, so it belongs in 'during'");
        }
        if (wits_end_parsing(compiler, &parser, first_node) || !wits_keep_snippet(compiler, &statement.snippet) ||
            !wits_has_room(compiler, WITS_PUSH(compiler->allocator, chart->statements, statement))) {
            return false;
        }
    }
    block->end = chart->statements.count;
    return true;
}

bool wits_compile_statements_of(wits_compiler* compiler, int state) {
    wits_state* compiled = &compiler->chart->states[state];
    const wits_described* part = wits_part_of(compiler, state);
    wits_index_range during = {0};
    bool is_sound = wits_compile_block(compiler, part, WITS_KEY_ENTER, &compiled->enter) &&
                    wits_compile_block(compiler, part, WITS_KEY_DURING, &during) &&
                    wits_compile_block(compiler, part, WITS_KEY_EXIT, &compiled->exit);
    compiled->activity = during.end > during.first ? during.first : -1;
    return is_sound;
}
