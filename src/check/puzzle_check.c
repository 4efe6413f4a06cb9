// Checks a puzzle by searching its states: for rules that fail, moves that are never legal, and a win that is
// unreachable.
#include "check/findings.h"

#include "base/error.h"
#include "base/maths.h"
#include "puzzle/solver.h"

static void find_moves_never_legal(wits_check* check, const wits_solver* solver) {
    const wits_puzzle* puzzle = solver->puzzle;
    for (int move = 0; puzzle->callbacks.move && move < puzzle->move_count; move++) {
        if (!solver->was_legal[move]) {
            wits_check_add(check, (wits_finding){.kind = WITS_FINDING_DEAD_RULE}, "move %d is never legal", move);
        }
    }
    // Some choices of arguments are meant to be illegal, so a named move is dead only if all are.
    for (int i = 0; i < puzzle->rules.count; i++) {
        const wits_move_rule* rule = &puzzle->rules.items[i];
        const char* name = puzzle->move_names.list.items[i];
        if (!memchr(solver->was_legal + rule->moves.first, true, (size_t)(rule->moves.end - rule->moves.first))) {
            wits_check_add(check, (wits_finding){WITS_FINDING_DEAD_RULE, .state = name, .source = rule->written_at},
                           "the move '%s' is never legal", name);
        }
    }
}

static void judge_search(wits_check* check, const wits_solver* solver) {
    const wits_error* trouble = &solver->failure;
    wits_source source = {trouble->file[0] ? trouble->file : NULL, trouble->line, trouble->column};
    check->state_count = solver->state_count;
    check->ran_out = trouble->status == WITS_TOO_LARGE;
    check->lacks_memory = trouble->status == WITS_NO_MEMORY;
    if (trouble->status == WITS_FAILED) {
        wits_check_add(check, (wits_finding){WITS_FINDING_RANGE, .source = source}, "%s", trouble->message);
        wits_check_add_doubt(check, source, "the search stopped at a rule that failed");
    } else if (trouble->status) {
        wits_check_add_doubt(check, source, "the search stopped, since %s", trouble->message);
    } else {
        find_moves_never_legal(check, solver);
    }
    if (solver->verdict == WITS_VERDICT_UNSOLVABLE) {
        wits_finding finding = {WITS_FINDING_UNSOLVABLE, .source = solver->puzzle->win.snippet.source};
        wits_check_add(check, finding,
                       solver->state_count ? "none of the states that can be reached is a win"
                                           : "the start is already lost");
    }
}

wits_check* wits_check_puzzle(const wits_puzzle* puzzle, const wits_check_options* options, wits_error* error) {
    wits_check* check = wits_check_begin(options, error);
    if (!check) {
        return NULL;
    }
    wits_solver_options search;
    wits_solver_options_init(&search);
    search.allocator = &check->allocator;
    search.max_states = check->options.max_states > 0 ? check->options.max_states : WITS_AUTO;
    search.max_bytes = check->options.max_bytes;
    search.wants_hints = false;
    wits_solver* solver = wits_solver_create(puzzle, &search, error);
    if (!solver) {
        wits_check_destroy(check);
        return NULL;
    }
    wits_solver_run(solver, WITS_ALL_WORK, NULL);
    judge_search(check, solver);
    wits_solver_destroy(solver);
    return wits_check_end(check, error);
}
