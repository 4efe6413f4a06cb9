// Declares a program's constants, variables and arrays, and evaluates their initial values and ranges.
#include "expr/declare.h"

#include "base/error.h"
#include "expr/parser.h"

#include <stdio.h>
#include <string.h>

typedef struct new_symbol {
    wits_program* program;
    const wits_declaration* given;
    wits_symbol symbol;
    int first_derivation;
    char quoted[WITS_MAX_NAME_BYTES + 3];
    wits_error* error;
} new_symbol;

wits_status wits_read_constant(wits_program* program, wits_snippet snippet, wits_type type, const char* what,
                               wits_cell* value, wits_error* error) {
    wits_parser parser = wits_parser_begin(program, snippet, error);
    int node = wits_parse_as(&parser, type, what);
    wits_parser_end(&parser);
    *value = wits_constant_value(&parser, node, 0, 0);
    return parser.status;
}

// Evaluates a cell's initial value. If per-instance params can change it, the node is kept to evaluate it again.
static double derive_cell(new_symbol* next, wits_parser* parser, wits_derivation derivation) {
    wits_program* program = next->program;
    // A script's data may be initialised from earlier data.
    unsigned allowed = WITS_READS_PARAM | (parser->snippet.is_script ? WITS_READS_STATE : 0);
    double value = wits_constant_number(parser, derivation.node, allowed, derivation.index);
    derivation.symbol = program->symbols.count;
    if (!parser->status && (program->nodes.items[derivation.node].reads & WITS_READS_PARAM) &&
        !WITS_PUSH(&program->allocator, program->derivations, derivation)) {
        parser->status = wits_fail_memory(parser->error);
    }
    return value;
}

static int values_read(const new_symbol* next) {
    return (next->program->values.count - next->symbol.start) >> next->symbol.is_wide;
}

static void push_value(new_symbol* next, wits_parser* parser, int node) {
    wits_program* program = next->program;
    int index = values_read(next);
    int end = program->values.count + 1 + next->symbol.is_wide;
    bool is_variable = next->given->reads & (WITS_READS_STATE | WITS_READS_OUTSIDE);
    double value = derive_cell(next, parser,
                               (wits_derivation){0, wits_element_cell(&next->symbol, index), node, index, is_variable});
    if (!parser->status && !WITS_RESERVE(&program->allocator, program->values, end)) {
        parser->status = wits_fail_memory(parser->error);
    }
    if (!parser->status) {
        wits_write_number(&next->symbol, &program->values.items[program->values.count], 1, value);
        program->values.count = end;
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
static wits_status read_values(new_symbol* next, wits_snippet snippet, int size) {
    wits_program* program = next->program;
    wits_parser parser = wits_parser_begin(program, snippet, next->error);
    program->values.count = next->symbol.start;
    program->derivations.count = next->first_derivation;
    next->symbol.length = size;
    if (is_list(&parser)) {
        wits_parser_take(&parser);
        do {
            push_value(next, &parser, wits_parse_value_for(&parser, &next->symbol, next->quoted));
        } while (wits_parser_accept(&parser, ","));
        wits_parser_expect(&parser, "]");
        next->symbol.length = values_read(next);
    } else {
        if (size) {
            wits_parser_add_local(&parser, (wits_token){WITS_TOKEN_NAME, "index", 5, ""});
        }
        int node = wits_parse_value_for(&parser, &next->symbol, next->quoted);
        for (int index = 0; index < wits_symbol_values(&next->symbol); index++) {
            push_value(next, &parser, node);
        }
    }
    if (size && next->symbol.length != size) {
        wits_parser_fail(&parser, "%s has a size of %d, but %d values", next->quoted, size, next->symbol.length);
    }
    return wits_parser_end(&parser);
}

static wits_status read_size(new_symbol* next, int* size) {
    wits_snippet snippet = next->given->size;
    wits_cell value = {0};
    wits_status status =
        snippet.text ? wits_read_constant(next->program, snippet, WITS_INT, "'size'", &value, next->error) : WITS_OK;
    if (!status && snippet.text && (value.i < 1 || value.i > WITS_MAX_CELLS)) {
        return wits_fail_at(next->error, value.i < 1 ? WITS_INVALID : WITS_TOO_LARGE, snippet.source,
                            "the size of %s can be 1 to %d, not %d", next->quoted, WITS_MAX_CELLS, value.i);
    }
    *size = value.i;
    return status;
}

// If the snippet has no text, the new value is `number`.
static wits_status replace_value(new_symbol* next, wits_snippet snippet, double number) {
    wits_program* program = next->program;
    bool was_list = next->symbol.length > 0;
    wits_status status = WITS_OK;
    program->derivations.count = next->first_derivation;
    if (snippet.text) {
        status = read_values(next, snippet, 0);
    } else if (!wits_cell_from_number(number, next->symbol.type, &program->values.items[next->symbol.start])) {
        return wits_fail_at(next->error, WITS_INVALID, snippet.source, "%s needs %s, not %.10g", next->quoted,
                            wits_type_text(next->symbol.type), number);
    }
    if (!status && was_list != (snippet.text && next->symbol.length > 0)) {
        return wits_fail_at(next->error, WITS_INVALID, snippet.source, "%s needs %s", next->quoted,
                            was_list ? "a list, such as [1, 2]" : "one value, not a list");
    }
    return status;
}

static wits_status read_limit(new_symbol* next, wits_snippet snippet, int cell, wits_cell* limit) {
    char what[sizeof next->quoted + 64];
    snprintf(what, sizeof what, "the range of %s, which is typed by its start,", next->quoted);
    wits_parser parser = wits_parser_begin(next->program, snippet, next->error);
    int node = wits_parse_as(&parser, next->symbol.type, what);
    wits_parser_end(&parser);
    double value = derive_cell(next, &parser, (wits_derivation){.cell = cell, .node = node});
    wits_cell_from_number(value, next->symbol.type, limit);
    return parser.status;
}

static wits_status read_range(new_symbol* next) {
    const wits_declaration* given = next->given;
    wits_symbol* symbol = &next->symbol;
    if (!given->low.text || !given->high.text || symbol->type == WITS_BOOL) {
        return wits_fail_at(next->error, WITS_INVALID, given->name.source, "%s %s", next->quoted,
                            symbol->type == WITS_BOOL ? "is a bool, so it has no range" : "needs both ends of a range");
    }
    int cell = symbol->cell + wits_symbol_cells(symbol);
    int derived_before = next->program->derivations.count;
    wits_status status = read_limit(next, given->low, cell, &symbol->range.low);
    status = status ? status : read_limit(next, given->high, cell + 1, &symbol->range.high);
    symbol->has_range = true;
    symbol->range_cell = next->program->derivations.count > derived_before ? cell : -1;
    return status;
}

static wits_status check_name(const new_symbol* next) {
    wits_snippet name = next->given->name;
    const char* own_part = name.text + (name.scope && !next->given->is_shared ? strlen(name.scope) : 0);
    if (strlen(name.text) > WITS_MAX_NAME_BYTES || !wits_is_identifier(own_part)) {
        return wits_fail_at(next->error, WITS_INVALID, name.source,
                            "an expression could not use the name '%s': a name has up to %d letters, digits and '_', "
                            "does not open with a digit, and is not a word such as 'and' or 'true'",
                            name.text, WITS_MAX_NAME_BYTES);
    }
    if (wits_names_find(&next->program->names, name.text, strlen(name.text)) >= 0) {
        return wits_fail_at(next->error, WITS_INVALID, name.source, "%s is declared twice", next->quoted);
    }
    return WITS_OK;
}

static wits_status add_cells(new_symbol* next) {
    wits_program* program = next->program;
    const wits_symbol* symbol = &next->symbol;
    int end = symbol->cell + wits_symbol_cells(symbol) + (symbol->range_cell < 0 ? 0 : 2) +
              (symbol->reads == WITS_READS_PARAM);
    program->wide_value_count += symbol->is_wide ? wits_symbol_values(symbol) : 0;
    if (end - program->wide_value_count > WITS_MAX_CELLS) {
        return wits_fail_at(next->error, WITS_TOO_LARGE, next->given->name.source,
                            "variables can hold up to %d values in all", WITS_MAX_CELLS);
    }
    if (!WITS_RESERVE(&program->allocator, program->starts, end)) {
        return wits_fail_memory(next->error);
    }
    memcpy(&program->starts.items[symbol->cell], &program->values.items[symbol->start],
           (size_t)wits_symbol_cells(symbol) * sizeof(wits_cell));
    if (symbol->range_cell >= 0) {
        program->starts.items[symbol->range_cell] = symbol->range.low;
        program->starts.items[symbol->range_cell + 1] = symbol->range.high;
    }
    program->starts.count = end;
    return WITS_OK;
}

static wits_status add_symbol(new_symbol* next) {
    wits_program* program = next->program;
    const wits_symbol* symbol = &next->symbol;
    const char* name = next->given->name.text;
    if (!WITS_PUSH(&program->allocator, program->symbols, *symbol) ||
        wits_names_add(&program->names, &program->allocator, name, strlen(name)) < 0) {
        return wits_fail_memory(next->error);
    }
    for (int i = 0; i < wits_symbol_values(symbol); i++) {
        double value = wits_start_of(program, symbol, i);
        if (!wits_symbol_admits_number(symbol, symbol->range, value)) {
            return wits_fail_range(program, program->symbols.count - 1, symbol->range, value, WITS_INVALID,
                                   next->given->value.source, next->error);
        }
    }
    return symbol->reads ? add_cells(next) : WITS_OK;
}

static new_symbol begin_symbol(wits_program* program, const wits_declaration* declaration, wits_error* error) {
    new_symbol next = {program, declaration, .first_derivation = program->derivations.count, .error = error};
    next.symbol = (wits_symbol){.reads = declaration->reads,
                                .is_writable = declaration->is_writable,
                                .is_shared = declaration->is_shared,
                                .is_wide = declaration->is_wide,
                                .cell = program->starts.count,
                                .start = program->values.count,
                                .range_cell = -1};
    snprintf(next.quoted, sizeof next.quoted, "'%s'", declaration->name.text);
    return next;
}

static wits_status read_own_value(new_symbol* next) {
    if (!next->given->value.text) {
        return wits_fail_at(next->error, WITS_INVALID, next->given->name.source, "%s needs a %s", next->quoted,
                            next->given->reads & ~WITS_READS_PARAM ? "start value" : "value");
    }
    int size = 0;
    wits_status status = read_size(next, &size);
    status = status ? status : find_type(next);
    return status ? status : read_values(next, next->given->value, size);
}

wits_status wits_read_shape(wits_program* program, const wits_declaration* declaration, wits_symbol* shape,
                            wits_error* error) {
    new_symbol next = begin_symbol(program, declaration, error);
    int node_count = program->nodes.count;
    wits_status status = read_own_value(&next);
    program->nodes.count = node_count;
    program->values.count = next.symbol.start;
    program->derivations.count = next.first_derivation;
    *shape = next.symbol;
    return status;
}

wits_status wits_declare(wits_program* program, const wits_declaration* declaration, wits_error* error) {
    new_symbol next = begin_symbol(program, declaration, error);
    const wits_override* override = declaration->override;
    int node_count = program->nodes.count;
    wits_status status = check_name(&next);
    status = status ? status : read_own_value(&next);
    if (!status && declaration->replacement.text) {
        status = replace_value(&next, declaration->replacement, 0);
    }
    if (!status && override) {
        status = replace_value(&next, (wits_snippet){.text = override->text, override->source}, override->number);
    }
    if (!status && (declaration->low.text || declaration->high.text)) {
        status = read_range(&next);
    }
    if (program->derivations.count == next.first_derivation) {
        program->nodes.count = node_count; // Only the values are kept.
    } else if (!next.symbol.reads) {
        next.symbol.reads = WITS_READS_PARAM;
    }
    return status ? status : add_symbol(&next);
}

static void retype_cell(wits_cell* cell, wits_type from, wits_type to) {
    wits_cell_from_number(wits_cell_number(*cell, from), to, cell);
}

void wits_retype(wits_program* program, int symbol, wits_type type) {
    wits_symbol* variable = &program->symbols.items[symbol];
    for (int i = 0; !variable->is_wide && i < wits_symbol_cells(variable); i++) {
        retype_cell(&program->values.items[variable->start + i], variable->type, type);
        program->starts.items[variable->cell + i] = program->values.items[variable->start + i];
    }
    retype_cell(&variable->range.low, variable->type, type);
    retype_cell(&variable->range.high, variable->type, type);
    if (variable->range_cell >= 0) {
        program->starts.items[variable->range_cell] = variable->range.low;
        program->starts.items[variable->range_cell + 1] = variable->range.high;
    }
    variable->type = type;
}

const wits_override* wits_find_override(const wits_override* overrides, int count, const char* name) {
    for (int i = count - 1; overrides && i >= 0; i--) {
        if (overrides[i].name && strcmp(overrides[i].name, name) == 0) {
            return &overrides[i];
        }
    }
    return NULL;
}

wits_status wits_check_overrides(const wits_override* overrides, int count, const wits_names* params,
                                 wits_error* error) {
    for (int i = 0; i < count; i++) {
        if (!overrides || !overrides[i].name) {
            return wits_fail(error, WITS_INVALID, "override %d has no name", i);
        }
        if (wits_names_look_up(params, overrides[i].name, strlen(overrides[i].name), "param", overrides[i].source,
                               error) < 0) {
            return WITS_INVALID;
        }
    }
    return WITS_OK;
}
