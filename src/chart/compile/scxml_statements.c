// The statements that SCXML's elements become, and the types of its data.
//
// The loader writes `<assign>` as an assignment, and the others as "<raise> EVENT", "<send> EVENT DELAY [ID]",
// "<cancel> ID", "<log> TEXT", "<if> CONDITION", "<elseif> CONDITION", "<else>" and "<endif>".
#include "chart/compile/compile.h"

// Returns its number among `names`, or -1.
static int number_text(wits_compiler* compiler, wits_parser* parser, wits_names* names, const char* scope,
                       wits_token text) {
    compiler->text.count = 0;
    int number = -1;
    if (wits_append(compiler, scope) && wits_append_word(compiler, text)) {
        number = wits_names_find(names, compiler->text.items, (size_t)compiler->text.count);
        number = number >= 0
                     ? number
                     : wits_names_add(names, compiler->allocator, compiler->text.items, (size_t)compiler->text.count);
    }
    return wits_has_room(compiler, number >= 0) ? number : wits_parser_adopt(parser, WITS_NO_MEMORY);
}

static void parse_log(wits_compiler* compiler, wits_parser* parser, wits_statement* statement) {
    wits_chart* chart = compiler->chart;
    statement->kind = WITS_STATEMENT_LOG;
    statement->subject =
        number_text(compiler, parser, &chart->names[WITS_MESSAGE], NULL, wits_parser_take_word(parser, '\0'));
    wits_entry entry = {.is_used = true, .symbol = -1, .prefix_event = -1};
    if (statement->subject == chart->entries[WITS_MESSAGE].count &&
        !wits_has_room(compiler, WITS_PUSH(compiler->allocator, chart->entries[WITS_MESSAGE], entry))) {
        wits_parser_adopt(parser, WITS_NO_MEMORY);
    }
}

static int parse_send_id(wits_compiler* compiler, wits_parser* parser) {
    wits_token id = wits_parser_take_word(parser, '\0');
    return id.length ? number_text(compiler, parser, &compiler->chart->send_ids, parser->snippet.scope, id) : -1;
}

static float parse_delay(wits_parser* parser) {
    static const struct {
        const char* name;
        double seconds;
    } units[] = {{"s", 1}, {"ms", 0.001}, {"m", 60}, {"h", 3600}, {"d", 86400}};
    wits_token word = wits_parser_take_word(parser, ' ');
    wits_number number = wits_number_read(word.text);
    wits_token unit = {WITS_TOKEN_NAME, word.text + number.length, word.length - (int)number.length, ""};
    for (int i = 0; number.length && number.real < 1e9f && i < WITS_COUNT_OF(units); i++) {
        if (wits_token_is(unit, units[i].name)) {
            return (float)(number.real * units[i].seconds);
        }
    }
    if (!wits_token_is(word, "0")) {
        wits_parser_fail(parser, "a delay is a time such as 1.5s or 200ms, not '%.*s'", word.length, word.text);
    }
    return 0;
}

static void parse_send(wits_compiler* compiler, wits_parser* parser, wits_statement* statement) {
    compiler->chart->has_sends = true;
    statement->kind = WITS_STATEMENT_SEND;
    statement->subject = wits_parser_mention(parser, WITS_EVENT, wits_parser_take_word(parser, ' '));
    statement->delay = parse_delay(parser);
    statement->send_id = parse_send_id(compiler, parser);
    wits_unnamed_send unnamed = {compiler->chart->statements.count, parser->snippet.scope};
    if (statement->send_id < 0 &&
        !wits_has_room(compiler, WITS_PUSH(compiler->allocator, compiler->unnamed_sends, unnamed))) {
        wits_parser_adopt(parser, WITS_NO_MEMORY);
    }
}

// This adds no new id, since saves refer to ids by number.
bool wits_name_sends(wits_compiler* compiler) {
    wits_chart* chart = compiler->chart;
    for (int i = 0; i < compiler->unnamed_sends.count; i++) {
        wits_unnamed_send unnamed = compiler->unnamed_sends.items[i];
        wits_statement* send = &chart->statements.items[unnamed.statement];
        compiler->text.count = 0;
        if (!wits_append(compiler, unnamed.scope) ||
            !wits_append(compiler, wits_chart_name(chart, WITS_EVENT, send->subject))) {
            return false;
        }
        send->send_id = wits_names_find(&chart->send_ids, compiler->text.items, (size_t)compiler->text.count);
    }
    return true;
}

// While a clause is open, its `next_clause` holds the clause that is open around it.
static void parse_clause(wits_compiler* compiler, wits_parser* parser, wits_token name, wits_statement* statement,
                         int* open) {
    wits_chart* chart = compiler->chart;
    bool is_first = wits_token_is(name, "if");
    bool is_last = wits_token_is(name, "endif");
    statement->kind = is_first ? WITS_STATEMENT_IF : is_last ? WITS_STATEMENT_END_IF : WITS_STATEMENT_ELSE;
    statement->subject = is_first || wits_token_is(name, "elseif") ? wits_parse_as(parser, WITS_BOOL, "'cond'") : -1;
    statement->next_clause = is_first ? *open : chart->statements.items[*open].next_clause;
    if (!is_first) {
        chart->statements.items[*open].next_clause = chart->statements.count;
    }
    *open = is_last ? statement->next_clause : chart->statements.count;
}

void wits_parse_element(wits_compiler* compiler, wits_parser* parser, wits_statement* statement, int* open) {
    wits_token name = wits_parser_take(parser);
    wits_parser_expect(parser, ">");
    statement->snippet = parser->snippet;
    if (wits_token_is(name, "raise")) {
        statement->kind = WITS_STATEMENT_RAISE;
        statement->subject = wits_parser_mention(parser, WITS_EVENT, wits_parser_take_word(parser, '\0'));
    } else if (wits_token_is(name, "send")) {
        parse_send(compiler, parser, statement);
    } else if (wits_token_is(name, "cancel")) {
        statement->kind = WITS_STATEMENT_CANCEL;
        statement->send_id = parse_send_id(compiler, parser);
    } else if (wits_token_is(name, "log")) {
        parse_log(compiler, parser, statement);
    } else {
        parse_clause(compiler, parser, name, statement, open);
    }
}

static bool was_given_a_value(const wits_compiler* compiler, int symbol) {
    const char* name = compiler->chart->program.names.list.items[symbol];
    const wits_described* part =
        wits_builder_part(compiler->chart_builder, wits_chart_find_part(compiler->chart_builder, WITS_VAR, name));
    return !part || wits_has_key(part, WITS_KEY_VALUE);
}

// True if the assignment changes its variable's type. Whatever is wrong with it is found later, when it is compiled.
static bool retype_for(wits_compiler* compiler, wits_snippet snippet) {
    wits_program* program = &compiler->chart->program;
    int node_count = program->nodes.count;
    int double_count = program->doubles.count;
    wits_parser parser = wits_begin_parsing(compiler, snippet);
    wits_token name = wits_parser_take(&parser);
    int symbol = wits_find_symbol(program, snippet.scope, name.text, (size_t)name.length);
    if (symbol < 0 || !program->symbols.items[symbol].is_writable || program->symbols.items[symbol].type != WITS_INT) {
        return false;
    }
    if (wits_parser_accept(&parser, "[")) {
        wits_parse_expression(&parser);
        wits_parser_expect(&parser, "]");
    }
    int value = wits_parser_accept(&parser, "=") ? wits_parse_expression(&parser) : -1;
    // A mixed value may turn out to be a bool, as `seen = seen || hp < 5` does.
    wits_type type = value < 0                              ? WITS_INT
                     : program->nodes.items[value].is_mixed ? WITS_BOOL
                                                            : wits_node_type(&parser, value);
    program->nodes.count = node_count;
    program->doubles.count = double_count;
    if (type == WITS_INT || (type == WITS_BOOL && was_given_a_value(compiler, symbol))) {
        return false;
    }
    wits_retype(program, symbol, type);
    return true;
}

bool wits_infer_script_types(wits_compiler* compiler) {
    // Each pass carries a type at least one assignment further. A longer chain gets an error that names the types.
    const int most_passes = 32;
    bool has_changed = true;
    for (int pass = 0; has_changed && pass < most_passes; pass++) {
        has_changed = false;
        for (int i = 0; i < compiler->builder->settings.count; i++) {
            const wits_setting* setting = &compiler->builder->settings.items[i];
            bool is_statement =
                setting->key == WITS_KEY_ENTER || setting->key == WITS_KEY_EXIT || setting->key == WITS_KEY_DO;
            has_changed |= is_statement && setting->snippet.is_script && retype_for(compiler, setting->snippet);
            if (compiler->error.status == WITS_NO_MEMORY) {
                return false;
            }
        }
    }
    return true;
}
