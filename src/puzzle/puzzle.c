// A puzzle's public calls: creating one from callbacks, playing it, and reading its moves and vars.
#include "puzzle/definition.h"

#include "base/error.h"
#include "base/options.h"

#include <string.h>

static const wits_puzzle_rules default_puzzle_rules = {.title = "puzzle"};

void wits_puzzle_rules_fill(wits_puzzle_rules* rules, size_t size) {
    wits_options_give(rules, size, &default_puzzle_rules, sizeof default_puzzle_rules);
}

wits_puzzle* wits_puzzle_from_rules(const wits_puzzle_rules* rules, const wits_allocator* allocator,
                                    wits_error* error) {
    wits_puzzle_rules given = default_puzzle_rules;
    if (wits_options_take(&given, sizeof given, rules, "wits_puzzle_rules", error)) {
        return NULL;
    }
    if (!given.title || !given.start || !given.move || !given.judge || given.state_size == 0 || given.move_count < 0) {
        wits_fail(error, WITS_INVALID,
                  "a puzzle's rules need a title, a state_size, a start, a move_count, move and judge");
        return NULL;
    }
    if (given.state_size > WITS_MAX_PUZZLE_STATE_SIZE || given.move_count > WITS_MAX_PUZZLE_MOVES) {
        wits_fail(error, WITS_TOO_LARGE, "a puzzle can have states of up to %d bytes, and %d moves",
                  WITS_MAX_PUZZLE_STATE_SIZE, WITS_MAX_PUZZLE_MOVES);
        return NULL;
    }
    wits_allocator chosen = wits_allocator_or_default(allocator);
    wits_puzzle* puzzle = WITS_NEW(&chosen, wits_puzzle, 1);
    if (puzzle) {
        *puzzle = (wits_puzzle){.program.allocator = chosen,
                                .callbacks = given,
                                .state_size = given.state_size,
                                .words = (int)((given.state_size + 7) / 8),
                                .move_count = given.move_count};
        puzzle->title = wits_names_keep(&puzzle->texts, &chosen, given.title);
        puzzle->start = WITS_NEW(&chosen, uint64_t, puzzle->words);
    }
    if (!puzzle || !puzzle->title || !puzzle->start) {
        wits_puzzle_destroy(puzzle);
        wits_fail_memory(error);
        return NULL;
    }
    wits_state_from_bytes(puzzle, puzzle->start, given.start);
    return puzzle;
}

void wits_puzzle_destroy(wits_puzzle* puzzle) {
    if (!puzzle) {
        return;
    }
    const wits_allocator* allocator = &puzzle->program.allocator;
    wits_names_release(&puzzle->texts, allocator);
    wits_names_release(&puzzle->move_names, allocator);
    wits_program_release(&puzzle->program);
    void* blocks[] = {
        puzzle->start,           puzzle->fields,           puzzle->rules.items,  puzzle->rule_numbers.items,
        puzzle->arguments.items, puzzle->statements.items, puzzle->pieces.items, puzzle};
    for (int i = 0; i < WITS_COUNT_OF(blocks); i++) {
        wits_release(allocator, blocks[i]);
    }
}

const char* wits_puzzle_title(const wits_puzzle* puzzle) {
    return puzzle ? puzzle->title : NULL;
}

size_t wits_puzzle_state_size(const wits_puzzle* puzzle) {
    return puzzle ? puzzle->state_size : 0;
}

void wits_puzzle_start(const wits_puzzle* puzzle, void* state) {
    if (puzzle && state) {
        memcpy(state, puzzle->start, puzzle->state_size);
    }
}

wits_outcome wits_puzzle_judge(const wits_puzzle* puzzle, const void* state, wits_error* error) {
    if (!puzzle || !state) {
        wits_fail(error, WITS_INVALID, "there is no puzzle, or no state");
        return WITS_OUTCOME_FAULT;
    }
    uint64_t words[WITS_MAX_STATE_WORDS];
    wits_board board;
    wits_state_from_bytes(puzzle, words, state);
    wits_board_set(&board, puzzle, words);
    return wits_board_judge(&board, error);
}

wits_outcome wits_puzzle_play(const wits_puzzle* puzzle, void* state, int move, wits_error* error) {
    wits_outcome outcome = wits_puzzle_judge(puzzle, state, error);
    if (outcome == WITS_OUTCOME_FAULT || outcome == WITS_OUTCOME_LOST || move < 0 || move >= puzzle->move_count) {
        return outcome == WITS_OUTCOME_FAULT ? outcome : WITS_OUTCOME_ILLEGAL;
    }
    uint64_t before[WITS_MAX_STATE_WORDS];
    uint64_t after[WITS_MAX_STATE_WORDS];
    double cost = 0;
    wits_board board;
    wits_state_from_bytes(puzzle, before, state);
    wits_board_set(&board, puzzle, before);
    outcome = wits_board_move(&board, move, after, &cost, error);
    if (outcome == WITS_OUTCOME_GOING_ON) {
        wits_board_set(&board, puzzle, after);
        outcome = wits_board_judge(&board, error);
    }
    if (outcome <= WITS_OUTCOME_LOST) {
        memcpy(state, after, puzzle->state_size);
    }
    return outcome;
}

int wits_puzzle_move_count(const wits_puzzle* puzzle) {
    return puzzle ? puzzle->move_count : 0;
}

static bool has_named_move(const wits_puzzle* puzzle, int move) {
    return puzzle && move >= 0 && move < puzzle->rule_numbers.count;
}

const char* wits_puzzle_move_name(const wits_puzzle* puzzle, int move) {
    return has_named_move(puzzle, move) ? puzzle->move_names.list.items[puzzle->rule_numbers.items[move]] : NULL;
}

int wits_puzzle_argument_count(const wits_puzzle* puzzle, int move) {
    return has_named_move(puzzle, move) ? wits_rule_of_move(puzzle, move)->argument_count : 0;
}

const char* wits_puzzle_argument_name(const wits_puzzle* puzzle, int move, int position) {
    bool is_there = position >= 0 && position < wits_puzzle_argument_count(puzzle, move);
    return is_there ? wits_rule_of_move(puzzle, move)->argument_names[position] : NULL;
}

int wits_puzzle_argument(const wits_puzzle* puzzle, int move, int position) {
    if (!wits_puzzle_argument_name(puzzle, move, position)) {
        return 0;
    }
    const wits_move_rule* rule = wits_rule_of_move(puzzle, move);
    return puzzle->arguments.items[rule->first_argument + (move - rule->moves.first) * rule->argument_count + position];
}

// Searches `names` from `first` on, and returns the offset from `first`, or -1 with an error that suggests a name.
static int find_puzzle_name(const wits_names* names, int first, const char* what, const char* name, wits_error* error) {
    wits_guess guess = {.wrong = name ? name : "", .length = name ? strlen(name) : 0};
    int number = names ? wits_names_find(names, guess.wrong, guess.length) : -1;
    if (number >= first) {
        return number - first;
    }
    for (int i = first; names && i < names->list.count; i++) {
        wits_guess_offer(&guess, names->list.items[i]);
    }
    wits_fail_unknown(error, (wits_source){0}, what, &guess);
    return -1;
}

int wits_puzzle_find_move(const wits_puzzle* puzzle, const char* name, const int* arguments, int count,
                          wits_error* error) {
    int number = find_puzzle_name(puzzle ? &puzzle->move_names : NULL, 0, "move", name, error);
    if (!puzzle || number < 0) {
        return -1;
    }
    const wits_move_rule* rule = &puzzle->rules.items[number];
    for (int move = rule->moves.first; count == rule->argument_count && move < rule->moves.end; move++) {
        int same = 0;
        while (arguments && same < count && wits_puzzle_argument(puzzle, move, same) == arguments[same]) {
            same++;
        }
        if (same == count) {
            return move;
        }
    }
    wits_fail(error, WITS_INVALID, "the move '%s' takes %d argument%s, each within its range", name,
              rule->argument_count, rule->argument_count == 1 ? "" : "s");
    return -1;
}

int wits_puzzle_var_count(const wits_puzzle* puzzle) {
    return puzzle ? puzzle->program.symbols.count - puzzle->first_var : 0;
}

int wits_puzzle_find_var(const wits_puzzle* puzzle, const char* name, wits_error* error) {
    return find_puzzle_name(puzzle ? &puzzle->program.names : NULL, puzzle ? puzzle->first_var : 0, "var", name, error);
}

static const wits_symbol* var_with(const wits_puzzle* puzzle, int var, int element) {
    const wits_symbol* symbol = var >= 0 && var < wits_puzzle_var_count(puzzle)
                                    ? &puzzle->program.symbols.items[puzzle->first_var + var]
                                    : NULL;
    return symbol && element >= 0 && element < wits_symbol_cells(symbol) ? symbol : NULL;
}

const char* wits_puzzle_var_name(const wits_puzzle* puzzle, int var) {
    return var_with(puzzle, var, 0) ? puzzle->program.names.list.items[puzzle->first_var + var] : NULL;
}

wits_type wits_puzzle_var_type(const wits_puzzle* puzzle, int var) {
    const wits_symbol* symbol = var_with(puzzle, var, 0);
    return symbol ? symbol->type : WITS_BOOL;
}

int wits_puzzle_var_length(const wits_puzzle* puzzle, int var) {
    const wits_symbol* symbol = var_with(puzzle, var, 0);
    return symbol ? symbol->length : 0;
}

int wits_puzzle_get(const wits_puzzle* puzzle, const void* state, int var, int element) {
    const wits_symbol* symbol = var_with(puzzle, var, element);
    if (!symbol || !state) {
        return 0;
    }
    uint64_t words[WITS_MAX_STATE_WORDS];
    wits_state_from_bytes(puzzle, words, state);
    return wits_field_read(puzzle->fields[symbol->cell + element], words);
}

wits_status wits_puzzle_set(const wits_puzzle* puzzle, void* state, int var, int element, int value,
                            wits_error* error) {
    const wits_symbol* symbol = var_with(puzzle, var, element);
    if (!symbol || !state) {
        return wits_fail(error, WITS_INVALID, "there is no state, or no var %d with an element %d", var, element);
    }
    wits_field field = puzzle->fields[symbol->cell + element];
    if (value < field.low || value > field.high) {
        return wits_fail(error, WITS_INVALID, "'%s' cannot be %d, which is outside its range of %d to %d",
                         wits_puzzle_var_name(puzzle, var), value, field.low, field.high);
    }
    uint64_t words[WITS_MAX_STATE_WORDS];
    wits_state_from_bytes(puzzle, words, state);
    wits_field_write(field, words, value);
    memcpy(state, words, puzzle->state_size);
    return WITS_OK;
}
