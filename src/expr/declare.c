#include "expr/declare.h"

#include "base/error.h"
#include "expr/parser.h"

#include <stdio.h>
#include <string.h>

typedef struct new_symbol {
    wits_program* program;
    const wits_declaration* given;
    wits_symbol symbol;
    char quoted[WITS_MAX_NAME_BYTES + 3];
    wits_error* error;
} new_symbol;

wits_status wits_read_constant(wits_program* program, wits_phrase phrase, wits_type type, const char* what,
                               wits_cell* value, wits_error* error) {
    wits_parser parser = wits_parser_begin(program, phrase, error);
    int node = wits_parse_as(&parser, type, what);
    wits_parser_end(&parser);
    *value = wits_constant_value(&parser, node, 0);
    return parser.status;
}

static void push_value(wits_parser* parser, int node, int32_t index) {
    wits_cell value = wits_constant_value(parser, node, index);
    if (!parser->status && !WITS_PUSH(&parser->program->allocator, parser->program->values, value)) {
        parser->status = wits_fail_memory(parser->error);
    }
}

static bool is_list(const wits_parser* parser) {
    return wits_token_is(parser->token, "[");
}

// The type of a value. A list of ints is widened if it holds any float.
static wits_status find_type(new_symbol* next) {
    wits_parser parser = wits_parser_begin(next->program, next->given->value, next->error);
    bool has_many = wits_parser_accept(&parser, "[");
    if (!has_many && next->given->size.text) {
        wits_parser_add_local(&parser, (wits_token){WITS_TOKEN_NAME, "index", 5, ""});
    }
    do {
        int node = wits_parse_expression(&parser);
        if (node >= 0 && wits_node_type(&parser, node) > next->symbol.type) {
            next->symbol.type = wits_node_type(&parser, node);
        }
    } while (has_many && wits_parser_accept(&parser, ","));
    return parser.status;
}

// Reads a value of the symbol's type, in place of any that was read before.
static wits_status read_values(new_symbol* next, wits_phrase phrase, int size) {
    wits_program* program = next->program;
    wits_parser parser = wits_parser_begin(program, phrase, next->error);
    program->values.count = next->symbol.start;
    next->symbol.length = size;
    if (is_list(&parser)) {
        wits_parser_take(&parser);
        do {
            push_value(&parser, wits_parse_as(&parser, next->symbol.type, next->quoted), 0);
        } while (wits_parser_accept(&parser, ","));
        wits_parser_expect(&parser, "]");
        next->symbol.length = program->values.count - next->symbol.start;
    } else {
        if (size) {
            wits_parser_add_local(&parser, (wits_token){WITS_TOKEN_NAME, "index", 5, ""});
        }
        int node = wits_parse_as(&parser, next->symbol.type, next->quoted);
        for (int index = 0; index < wits_symbol_cells(&next->symbol); index++) {
            push_value(&parser, node, index);
        }
    }
    if (size && next->symbol.length != size) {
        wits_parser_fail(&parser, "%s has a size of %d, but %d values", next->quoted, size, next->symbol.length);
    }
    return wits_parser_end(&parser);
}

static wits_status read_size(new_symbol* next, int* size) {
    wits_phrase phrase = next->given->size;
    wits_cell value = {0};
    wits_status status =
        phrase.text ? wits_read_constant(next->program, phrase, WITS_INT, "'size'", &value, next->error) : WITS_OK;
    if (!status && phrase.text && (value.i < 1 || value.i > WITS_MAX_CELLS)) {
        return wits_fail_at(next->error, value.i < 1 ? WITS_INVALID : WITS_TOO_LARGE, phrase.source,
                            "the size of %s can be 1 to %d, not %d", next->quoted, WITS_MAX_CELLS, value.i);
    }
    *size = value.i;
    return status;
}

static wits_status read_override(new_symbol* next, const wits_override* override) {
    bool was_list = next->symbol.length > 0;
    wits_status status = WITS_OK;
    if (override->text) {
        status = read_values(next, (wits_phrase){override->text, override->source}, 0);
    } else if (!wits_cell_from_number(override->number, next->symbol.type,
                                      &next->program->values.items[next->symbol.start])) {
        return wits_fail_at(next->error, WITS_INVALID, override->source, "%s needs %s, not %.10g", next->quoted,
                            wits_type_text(next->symbol.type), override->number);
    }
    if (!status && was_list != (override->text && next->symbol.length > 0)) {
        return wits_fail_at(next->error, WITS_INVALID, override->source, "%s needs %s", next->quoted,
                            was_list ? "a list, such as [1, 2]" : "one value, not a list");
    }
    return status;
}

static wits_status read_range(new_symbol* next) {
    const wits_declaration* given = next->given;
    wits_symbol* symbol = &next->symbol;
    if (!given->low.text || !given->high.text || symbol->type == WITS_BOOL) {
        return wits_fail_at(next->error, WITS_INVALID, given->name.source, "%s %s", next->quoted,
                            symbol->type == WITS_BOOL ? "is a bool, so it has no range" : "needs both ends of a range");
    }
    char what[sizeof next->quoted + 64];
    snprintf(what, sizeof what, "the range of %s, which is typed by its start,", next->quoted);
    symbol->has_range = true;
    wits_status status = wits_read_constant(next->program, given->low, symbol->type, what, &symbol->low, next->error);
    return status ? status
                  : wits_read_constant(next->program, given->high, symbol->type, what, &symbol->high, next->error);
}

static wits_status check_name(const new_symbol* next) {
    wits_phrase name = next->given->name;
    if (strlen(name.text) > WITS_MAX_NAME_BYTES || !wits_is_identifier(name.text)) {
        return wits_fail_at(next->error, WITS_INVALID, name.source,
                            "an expression could not use the name '%s': a name has up to %d letters, digits and '_', "
                            "does not open with a digit, and is not a word such as 'and' or 'true'",
                            name.text, WITS_MAX_NAME_BYTES);
    }
    if (wits_names_find(&next->program->names, name.text, strlen(name.text)) >= 0) {
        return wits_fail_at(next->error, WITS_INVALID, name.source, "%s is declared twice", next->quoted);
    }
    if (!next->given->value.text) {
        return wits_fail_at(next->error, WITS_INVALID, name.source, "%s needs a %s", next->quoted,
                            next->given->reads ? "start value" : "value");
    }
    return WITS_OK;
}

static wits_status add_symbol(new_symbol* next) {
    wits_program* program = next->program;
    wits_phrase name = next->given->name;
    int cells = wits_symbol_cells(&next->symbol);
    program->cell_count += next->symbol.reads ? cells : 0;
    if (program->cell_count > WITS_MAX_CELLS) {
        return wits_fail_at(next->error, WITS_TOO_LARGE, name.source, "variables can hold up to %d values in all",
                            WITS_MAX_CELLS);
    }
    if (!WITS_PUSH(&program->allocator, program->symbols, next->symbol) ||
        wits_names_add(&program->names, &program->allocator, name.text, strlen(name.text)) < 0) {
        return wits_fail_memory(next->error);
    }
    for (int i = 0; i < cells; i++) {
        wits_cell value = program->values.items[next->symbol.start + i];
        if (!wits_symbol_admits(&next->symbol, value)) {
            return wits_fail_range(program, program->symbols.count - 1, wits_cell_number(value, next->symbol.type),
                                   WITS_INVALID, next->given->value.source, next->error);
        }
    }
    return WITS_OK;
}

wits_status wits_declare(wits_program* program, const wits_declaration* declaration, wits_error* error) {
    new_symbol next = {.program = program, .given = declaration, .error = error};
    next.symbol = (wits_symbol){.reads = declaration->reads,
                                .is_writable = declaration->is_writable,
                                .cell = program->cell_count,
                                .start = program->values.count};
    snprintf(next.quoted, sizeof next.quoted, "'%s'", declaration->name.text);
    int node_count = program->nodes.count;
    int size = 0;

    wits_status status = check_name(&next);
    status = status ? status : read_size(&next, &size);
    status = status ? status : find_type(&next);
    status = status ? status : read_values(&next, declaration->value, size);
    if (!status && declaration->override) {
        status = read_override(&next, declaration->override);
    }
    if (!status && (declaration->low.text || declaration->high.text)) {
        status = read_range(&next);
    }
    // Only the values are kept.
    program->nodes.count = node_count;
    return status ? status : add_symbol(&next);
}
