// Compiles a puzzle builder into a puzzle. Each call that returns a bool is false once the error has been filled.
#include "puzzle/builder.h"
#include "puzzle/definition.h"

#include "base/error.h"
#include "base/options.h"
#include "expr/declare.h"

#include <string.h>

typedef struct puzzle_compiler {
    const wits_builder* builder;
    wits_puzzle_options options;
    const wits_allocator* allocator;
    wits_puzzle* puzzle;
    wits_parser scope; // Its locals are the arguments of the move that is being compiled.
    int64_t passes;    // Argument values tried. Limited apart from moves, since an inner range may be empty.
    wits_error error;
} puzzle_compiler;

static bool had_memory_for_puzzle(puzzle_compiler* compiler, bool has_room) {
    if (!has_room) {
        wits_fail_memory(&compiler->error);
    }
    return has_room;
}

static bool keep_in_puzzle(puzzle_compiler* compiler, const char** text) {
    return had_memory_for_puzzle(compiler, wits_names_intern(&compiler->puzzle->texts, compiler->allocator, text));
}

static wits_snippet setting_of(const puzzle_compiler* compiler, const wits_described* item, int key) {
    return wits_setting_snippet(compiler->builder, item, key);
}

static bool declare_item(puzzle_compiler* compiler, const wits_described* item) {
    wits_program* program = &compiler->puzzle->program;
    bool is_var = item->kind == WITS_ITEM_VAR;
    wits_declaration declaration = {item->name,
                                    setting_of(compiler, item, WITS_PUZZLE_VALUE),
                                    setting_of(compiler, item, WITS_PUZZLE_LOW),
                                    setting_of(compiler, item, WITS_PUZZLE_HIGH),
                                    setting_of(compiler, item, WITS_PUZZLE_SIZE),
                                    is_var ? WITS_READS_STATE : 0,
                                    .is_writable = is_var};
    declaration.override =
        is_var ? NULL
               : wits_find_override(compiler->options.overrides, compiler->options.override_count, item->name.text);
    if (wits_declare(program, &declaration, &compiler->error)) {
        return false;
    }
    const wits_symbol* symbol = &program->symbols.items[program->symbols.count - 1];
    if (is_var && symbol->type != WITS_BOOL && (symbol->type == WITS_FLOAT || !symbol->has_range)) {
        return !wits_fail_at(&compiler->error, WITS_INVALID, item->name.source,
                             "a puzzle's var is a bool, or an int with a range, as in %s: {start: 0, range: [0, 9]}",
                             item->name.text);
    }
    return program->starts.count <= WITS_MAX_PUZZLE_VALUES ||
           !wits_fail_at(&compiler->error, WITS_TOO_LARGE, item->name.source,
                         "a puzzle's vars can hold up to %d values in all", WITS_MAX_PUZZLE_VALUES);
}

static bool declare_items(puzzle_compiler* compiler, wits_item_kind kind) {
    bool is_sound = true;
    for (int i = 0; is_sound && i < compiler->builder->parts.count; i++) {
        const wits_described* item = &compiler->builder->parts.items[i];
        is_sound = item->kind != (int)kind || declare_item(compiler, item);
    }
    return is_sound;
}

// A var may leave its range in the middle of a move, so the puzzle keeps the ranges and the evaluator does not.
static bool lay_out_fields(puzzle_compiler* compiler) {
    wits_puzzle* puzzle = compiler->puzzle;
    puzzle->fields = WITS_NEW(compiler->allocator, wits_field, puzzle->program.starts.count);
    wits_field field = {0};
    for (int i = puzzle->first_var; puzzle->fields && i < puzzle->program.symbols.count; i++) {
        wits_symbol* symbol = &puzzle->program.symbols.items[i];
        field.low = symbol->has_range ? symbol->range.low.i : 0;
        field.high = symbol->has_range ? symbol->range.high.i : 1;
        symbol->has_range = false;
        for (field.bits = 1; ((int64_t)field.high - field.low) >> field.bits;) {
            field.bits++;
        }
        for (int element = 0; element < wits_symbol_cells(symbol); element++) {
            if (field.shift + field.bits > 64) {
                field.word++;
                field.shift = 0;
            }
            puzzle->fields[symbol->cell + element] = field;
            field.shift = (uint8_t)(field.shift + field.bits);
        }
    }
    puzzle->words = field.word + 1;
    puzzle->state_size = (size_t)puzzle->words * sizeof(uint64_t);
    puzzle->start = puzzle->fields ? WITS_NEW(compiler->allocator, uint64_t, puzzle->words) : NULL;
    for (int cell = 0; puzzle->start && cell < puzzle->program.starts.count; cell++) {
        wits_field_write(puzzle->fields[cell], puzzle->start, puzzle->program.starts.items[cell].i);
    }
    return had_memory_for_puzzle(compiler, puzzle->start != NULL);
}

static bool end_formula(puzzle_compiler* compiler, wits_parser* parser, int node, wits_formula* formula) {
    *formula = (wits_formula){node, parser->snippet};
    return !wits_parser_end(parser) && keep_in_puzzle(compiler, &formula->snippet.text) &&
           keep_in_puzzle(compiler, &formula->snippet.source.file);
}

// Where `type` is float, an int expression is not converted, since a float would lose the last digits of a large one.
static bool compile_expression(puzzle_compiler* compiler, wits_snippet snippet, wits_type type, const char* what,
                               wits_formula* formula) {
    formula->node = -1;
    if (!snippet.text) {
        return true;
    }
    wits_parser parser = wits_parser_within(&compiler->scope, snippet);
    int node = wits_parse_expression(&parser);
    bool is_whole = !wits_parser_end(&parser) && type == WITS_FLOAT && wits_node_type(&parser, node) == WITS_INT;
    return end_formula(compiler, &parser, is_whole ? node : wits_emit_as(&parser, node, type, what), formula);
}

static bool compile_assignment(puzzle_compiler* compiler, wits_snippet snippet) {
    wits_parser parser = wits_parser_within(&compiler->scope, snippet);
    wits_token name = parser.token;
    int node = name.kind == WITS_TOKEN_NAME ? wits_parse_assignment(&parser, wits_parser_take(&parser))
                                            : wits_parser_fail_expected(&parser, "an assignment, such as x += 1,");
    wits_formula statement;
    return end_formula(compiler, &parser, node, &statement) &&
           had_memory_for_puzzle(compiler, WITS_PUSH(compiler->allocator, compiler->puzzle->statements, statement));
}

typedef struct argument_range {
    wits_formula ends[2];
} argument_range;

static bool compile_argument(puzzle_compiler* compiler, const wits_described* item, wits_move_rule* rule,
                             argument_range* ranges) {
    const char* name = item->name.text;
    bool is_repeated = false;
    for (int i = 0; i < rule->argument_count; i++) {
        is_repeated |= strcmp(rule->argument_names[i], name) == 0;
    }
    if (is_repeated || !wits_is_identifier(name) || !wits_has_key(item, WITS_PUZZLE_LOW) ||
        !wits_has_key(item, WITS_PUZZLE_HIGH) || rule->argument_count == WITS_MAX_LOOP_NESTING) {
        return !wits_fail_at(&compiler->error, WITS_INVALID, item->name.source,
                             "'%s' cannot be an argument: a move has up to %d, each with a range and a name of its own "
                             "that an expression can use",
                             name, WITS_MAX_LOOP_NESTING);
    }
    for (int end = 0; end < 2; end++) {
        wits_formula* formula = &ranges[rule->argument_count].ends[end];
        if (!compile_expression(compiler, setting_of(compiler, item, WITS_PUZZLE_LOW + end), WITS_INT,
                                "an argument's range", formula)) {
            return false;
        }
        if (compiler->puzzle->program.nodes.items[formula->node].reads & WITS_READS_STATE) {
            return !wits_fail_at(&compiler->error, WITS_INVALID, formula->snippet.source,
                                 "an argument's range can use params and the arguments before it; test vars in 'when'");
        }
    }
    wits_parser_add_local(&compiler->scope, (wits_token){WITS_TOKEN_NAME, name, (int)strlen(name), ""});
    rule->argument_names[rule->argument_count] = name;
    return keep_in_puzzle(compiler, &rule->argument_names[rule->argument_count++]);
}

static bool add_move(puzzle_compiler* compiler, const wits_move_rule* rule, const wits_frame* frame) {
    wits_puzzle* puzzle = compiler->puzzle;
    bool has_room = WITS_PUSH(compiler->allocator, puzzle->rule_numbers, puzzle->rules.count);
    for (int i = 0; has_room && i < rule->argument_count; i++) {
        has_room = WITS_PUSH(compiler->allocator, puzzle->arguments, frame->locals[i]);
    }
    puzzle->move_count += has_room;
    return had_memory_for_puzzle(compiler, has_room);
}

// Adds a move for each combination of the arguments from `position` on.
static bool add_moves(puzzle_compiler* compiler, const wits_move_rule* rule, const argument_range* ranges,
                      wits_frame* frame, int position) {
    if (compiler->puzzle->move_count == WITS_MAX_PUZZLE_MOVES ||
        ++compiler->passes > 16 * (int64_t)WITS_MAX_PUZZLE_MOVES) {
        return !wits_fail_at(&compiler->error, WITS_TOO_LARGE, rule->written_at,
                             "a puzzle can have up to %d moves, with each choice of arguments counted",
                             WITS_MAX_PUZZLE_MOVES);
    }
    if (position == rule->argument_count) {
        return add_move(compiler, rule, frame);
    }
    int32_t low = wits_evaluate(frame, ranges[position].ends[0].node).i;
    int32_t high = wits_evaluate(frame, ranges[position].ends[1].node).i;
    if (frame->fault) {
        return !wits_fail_fault(frame, WITS_INVALID, ranges[position].ends[0].snippet.source, &compiler->error);
    }
    bool is_sound = true;
    for (int64_t value = low; is_sound && value <= high; value++) {
        frame->locals[position] = (int32_t)value;
        is_sound = add_moves(compiler, rule, ranges, frame, position + 1);
    }
    return is_sound;
}

static bool compile_cost(puzzle_compiler* compiler, wits_snippet snippet, wits_formula* cost) {
    if (!compile_expression(compiler, snippet, WITS_FLOAT, "'cost'", cost)) {
        return false;
    }
    const wits_node* node = cost->node < 0 ? NULL : &compiler->puzzle->program.nodes.items[cost->node];
    double value = node && node->op == WITS_OP_CONSTANT ? wits_cell_number(node->value, node->type) : 1;
    return value > 0 ||
           !wits_fail_at(&compiler->error, WITS_INVALID, snippet.source, "a cost must be above 0, not %g", value);
}

static bool compile_move(puzzle_compiler* compiler, const wits_described* move, const wits_described* end) {
    wits_puzzle* puzzle = compiler->puzzle;
    const char* name = move->name.text;
    if (wits_names_find(&puzzle->move_names, name, strlen(name)) >= 0) {
        return !wits_fail_at(&compiler->error, WITS_INVALID, move->name.source, "the move '%s' is declared twice",
                             name);
    }
    wits_move_rule rule = {.statements.first = puzzle->statements.count,
                           .moves.first = puzzle->move_count,
                           .first_argument = puzzle->arguments.count,
                           .written_at = move->name.source};
    argument_range ranges[WITS_MAX_LOOP_NESTING] = {0};
    bool is_sound = keep_in_puzzle(compiler, &rule.written_at.file);
    for (const wits_described* item = move + 1; is_sound && item < end && item->kind != WITS_ITEM_MOVE; item++) {
        is_sound = item->kind != WITS_ITEM_ARGUMENT || compile_argument(compiler, item, &rule, ranges);
    }
    is_sound =
        is_sound &&
        compile_expression(compiler, setting_of(compiler, move, WITS_PUZZLE_WHEN), WITS_BOOL, "'when'", &rule.when) &&
        compile_cost(compiler, setting_of(compiler, move, WITS_PUZZLE_COST), &rule.cost) &&
        wits_compile_label(puzzle, &compiler->scope, setting_of(compiler, move, WITS_PUZZLE_MOVE_LABEL), &rule.label);
    for (const wits_described* item = move + 1; is_sound && item < end && item->kind != WITS_ITEM_MOVE; item++) {
        is_sound = item->kind != WITS_ITEM_STATEMENT || compile_assignment(compiler, item->name);
    }
    is_sound = is_sound && add_moves(compiler, &rule, ranges, &(wits_frame){.program = &puzzle->program}, 0);
    rule.statements.end = puzzle->statements.count;
    rule.moves.end = puzzle->move_count;
    compiler->scope.local_count = 0;
    return is_sound && had_memory_for_puzzle(compiler, WITS_PUSH(compiler->allocator, puzzle->rules, rule) &&
                                                           wits_names_add(&puzzle->move_names, compiler->allocator,
                                                                          name, strlen(name)) >= 0);
}

static bool compile_puzzle(puzzle_compiler* compiler) {
    wits_puzzle* puzzle = compiler->puzzle;
    const wits_described* top = compiler->builder->parts.items;
    const wits_described* end = top + compiler->builder->parts.count;
    puzzle->program.allocator = *compiler->allocator;
    puzzle->title = top->name.text;
    puzzle->written_at = top->name.source;
    compiler->scope = wits_parser_begin(&puzzle->program, (wits_snippet){.text = ""}, &compiler->error);
    bool is_sound = keep_in_puzzle(compiler, &puzzle->title) && keep_in_puzzle(compiler, &puzzle->written_at.file) &&
                    declare_items(compiler, WITS_ITEM_PARAM) &&
                    !wits_check_overrides(compiler->options.overrides, compiler->options.override_count,
                                          &puzzle->program.names, &compiler->error);
    puzzle->first_var = puzzle->program.symbols.count;
    is_sound = is_sound && declare_items(compiler, WITS_ITEM_VAR) && lay_out_fields(compiler);
    for (const wits_described* item = top; is_sound && item < end; item++) {
        is_sound = item->kind != WITS_ITEM_MOVE || compile_move(compiler, item, end);
    }
    if (is_sound && !wits_has_key(top, WITS_PUZZLE_WIN)) {
        return !wits_fail_at(&compiler->error, WITS_INVALID, top->name.source, "a puzzle needs 'win'");
    }
    return is_sound &&
           compile_expression(compiler, setting_of(compiler, top, WITS_PUZZLE_LOSE), WITS_BOOL, "'lose'",
                              &puzzle->lose) &&
           compile_expression(compiler, setting_of(compiler, top, WITS_PUZZLE_WIN), WITS_BOOL, "'win'", &puzzle->win) &&
           wits_compile_label(puzzle, &compiler->scope, setting_of(compiler, top, WITS_PUZZLE_LABEL), &puzzle->label);
}

void wits_puzzle_options_fill(wits_puzzle_options* options, size_t size) {
    wits_options_give(options, size, &(wits_puzzle_options){0}, sizeof(wits_puzzle_options));
}

wits_puzzle* wits_puzzle_compile(const wits_puzzle_builder* builder, const wits_puzzle_options* options,
                                 wits_error* error) {
    puzzle_compiler compiler = {.builder = WITS_CORE(builder)};
    if (wits_options_take(&compiler.options, sizeof compiler.options, options, "wits_puzzle_options", error) ||
        wits_check_array("override_count", compiler.options.overrides, compiler.options.override_count, error) ||
        wits_builder_status(compiler.builder, error)) {
        return NULL;
    }
    wits_allocator allocator = wits_allocator_or_default(compiler.options.allocator);
    compiler.allocator = &allocator;
    compiler.puzzle = WITS_NEW(&allocator, wits_puzzle, 1);
    if (had_memory_for_puzzle(&compiler, compiler.puzzle != NULL) && compile_puzzle(&compiler)) {
        return compiler.puzzle;
    }
    wits_puzzle_destroy(compiler.puzzle);
    if (error) {
        *error = compiler.error;
    }
    return NULL;
}
