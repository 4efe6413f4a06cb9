// Labels of states and moves: text with {expression}, {array} and {expression:TEXT} in it, and {{ and }} for braces.
#include "puzzle/definition.h"

#include "base/error.h"

#include <stdio.h>
#include <string.h>

enum {
    MOST_REPEATS = 1000
};

static bool add_piece(wits_puzzle* puzzle, wits_error* error, const char* text, size_t length, wits_label_piece piece) {
    const wits_allocator* allocator = &puzzle->program.allocator;
    char* copy = text ? wits_copy_text(allocator, text, length) : NULL;
    piece.text = copy ? wits_names_keep(&puzzle->texts, allocator, copy) : NULL;
    wits_release(allocator, copy);
    return ((piece.text || !text) && WITS_PUSH(allocator, puzzle->pieces, piece)) || !wits_fail_memory(error);
}

// Reads what follows a '{', and returns what follows its '}', or NULL.
static const char* compile_braces(wits_puzzle* puzzle, const wits_parser* scope, wits_snippet rest) {
    wits_parser parser = wits_parser_within(scope, rest);
    wits_label_piece piece = {NULL, -1,
                              wits_find_symbol(&puzzle->program, NULL, parser.token.text, (size_t)parser.token.length)};
    const char* after_name = parser.token.text + parser.token.length;
    if (piece.array >= 0 && puzzle->program.symbols.items[piece.array].length &&
        after_name[strspn(after_name, " ")] == '}') {
        wits_parser_take(&parser);
    } else {
        piece = (wits_label_piece){NULL, wits_parse_expression(&parser), -1};
    }
    const char* repeated = wits_token_is(parser.token, ":") ? parser.token.text + 1 : NULL;
    const char* end = repeated ? strchr(repeated, '}') : wits_token_is(parser.token, "}") ? parser.token.text : NULL;
    if (!end) {
        wits_parser_fail_expected(&parser, "'}', or ':' and then text and '}',");
    } else if (repeated && !parser.status && wits_node_type(&parser, piece.node) == WITS_FLOAT) {
        wits_parser_fail(&parser, "text is repeated by an int or a bool, not by a float");
    }
    return end && !parser.status &&
                   add_piece(puzzle, parser.error, repeated, repeated ? (size_t)(end - repeated) : 0, piece)
               ? end + 1
               : NULL;
}

bool wits_compile_label(wits_puzzle* puzzle, const wits_parser* scope, wits_snippet text, wits_index_range* label) {
    label->first = puzzle->pieces.count;
    for (wits_snippet rest = text; rest.text && rest.text[0];) {
        const char* at = rest.text;
        bool is_doubled = strchr("{}", at[0]) && at[1] == at[0];
        if (at[0] == '{' && !is_doubled) {
            rest.text++;
            rest.text = compile_braces(puzzle, scope, rest);
        } else {
            size_t length = is_doubled ? 1 : 1 + strcspn(at + 1, "{}");
            rest.text = add_piece(puzzle, scope->error, at, length, (wits_label_piece){NULL, -1, -1})
                            ? at + length + is_doubled
                            : NULL;
        }
        if (!rest.text) {
            return false;
        }
    }
    label->end = puzzle->pieces.count;
    return true;
}

// As with snprintf, `length` counts all the text, and only what fits is stored.
typedef struct label_writer {
    char* text;
    size_t size, length;
} label_writer;

static label_writer begin_label(char* text, size_t size) {
    if (text && size) {
        text[0] = '\0';
    }
    return (label_writer){text, text ? size : 0, 0};
}

WITS_PRINTF(2, 3) static void append_to_label(label_writer* out, const char* format, ...) {
    bool has_room = out->length < out->size;
    va_list values;
    va_start(values, format);
    char* end = has_room ? out->text + out->length : NULL;
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): it was just started
    int length = vsnprintf(end, has_room ? out->size - out->length : 0, format, values);
    va_end(values);
    out->length += length > 0 ? (size_t)length : 0;
}

static void write_cell(label_writer* out, wits_cell value, wits_type type) {
    if (type == WITS_BOOL) {
        append_to_label(out, "%s", value.i ? "true" : "false");
    } else {
        append_to_label(out, "%.*g", type == WITS_INT ? 10 : 7, wits_cell_number(value, type));
    }
}

static void write_symbol(label_writer* out, const wits_puzzle* puzzle, const uint64_t* state,
                         const wits_symbol* symbol) {
    for (int i = 0; i < wits_symbol_cells(symbol); i++) {
        append_to_label(out, "%s", i ? " " : "");
        write_cell(out,
                   symbol->reads ? (wits_cell){wits_field_read(puzzle->fields[symbol->cell + i], state)}
                                 : puzzle->program.values.items[symbol->start + i],
                   symbol->type);
    }
}

size_t wits_list_state(const wits_puzzle* puzzle, const uint64_t* state, char* text, size_t size) {
    label_writer out = begin_label(text, size);
    for (size_t i = 0; puzzle->callbacks.move && i < puzzle->state_size; i++) {
        append_to_label(&out, "%02x", ((const unsigned char*)state)[i]);
    }
    for (int i = puzzle->first_var; i < puzzle->program.symbols.count; i++) {
        const wits_symbol* symbol = &puzzle->program.symbols.items[i];
        append_to_label(&out, "%s%s=%s", i > puzzle->first_var ? ", " : "", puzzle->program.names.list.items[i],
                        symbol->length ? "[" : "");
        write_symbol(&out, puzzle, state, symbol);
        append_to_label(&out, "%s", symbol->length ? "]" : "");
    }
    return out.length;
}

size_t wits_list_move(const wits_puzzle* puzzle, int move, char* text, size_t size) {
    label_writer out = begin_label(text, size);
    const char* name = wits_puzzle_move_name(puzzle, move);
    if (!name) {
        append_to_label(&out, "move %d", move);
        return out.length;
    }
    int count = wits_puzzle_argument_count(puzzle, move);
    append_to_label(&out, "%s", name);
    for (int i = 0; i < count; i++) {
        append_to_label(&out, "%s%s=%d%s", i ? ", " : "(", wits_puzzle_argument_name(puzzle, move, i),
                        wits_puzzle_argument(puzzle, move, i), i + 1 == count ? ")" : "");
    }
    return out.length;
}

static void write_piece(label_writer* out, wits_board* board, const wits_label_piece* piece) {
    const wits_program* program = &board->puzzle->program;
    board->frame.fault = WITS_FAULT_NONE;
    wits_cell value = piece->node < 0 ? (wits_cell){1} : wits_evaluate(&board->frame, piece->node);
    if (piece->array >= 0) {
        write_symbol(out, board->puzzle, board->state, &program->symbols.items[piece->array]);
    } else if (board->frame.fault) {
        append_to_label(out, "?");
    } else if (!piece->text) {
        write_cell(out, value, program->nodes.items[piece->node].type);
    }
    for (int i = 0; piece->text && !board->frame.fault && i < value.i && i < MOST_REPEATS; i++) {
        append_to_label(out, "%s", piece->text);
    }
}

// A `move` of -1 asks for the state's label.
static size_t label_of(const wits_puzzle* puzzle, const void* bytes, int move, char* text, size_t size) {
    uint64_t state[WITS_MAX_STATE_WORDS];
    wits_state_from_bytes(puzzle, state, bytes);
    wits_index_range label =
        move < 0 || puzzle->callbacks.move ? puzzle->label : wits_rule_of_move(puzzle, move)->label;
    if (label.first == label.end) {
        return move < 0 ? wits_list_state(puzzle, state, text, size) : wits_list_move(puzzle, move, text, size);
    }
    label_writer out = begin_label(text, size);
    wits_board board;
    wits_board_set(&board, puzzle, state);
    wits_board_take_arguments(&board, move);
    for (int i = label.first; i < label.end; i++) {
        write_piece(&out, &board, &puzzle->pieces.items[i]);
    }
    return out.length;
}

size_t wits_puzzle_state_label(const wits_puzzle* puzzle, const void* state, char* text, size_t size) {
    return puzzle && state ? label_of(puzzle, state, -1, text, size) : begin_label(text, size).length;
}

size_t wits_puzzle_move_label(const wits_puzzle* puzzle, const void* state, int move, char* text, size_t size) {
    return state && move >= 0 && move < wits_puzzle_move_count(puzzle) ? label_of(puzzle, state, move, text, size)
                                                                       : begin_label(text, size).length;
}
