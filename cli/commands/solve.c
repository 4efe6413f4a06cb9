// wits solve: the cheapest way to win a puzzle.
#include "common/json.h"
#include "common/params.h"
#include "common/solving.h"

#include <glib.h>
#include <inttypes.h>

static void print_path_json(const solved_puzzle* self, const wits_solution* solution) {
    puzzle_state state = self->start;
    for (int i = 0; solution && i < solution->move_count; i++) {
        fputs(i ? ", {" : "{", stdout);
        print_move_json(stdout, self->puzzle, &state, solution->moves[i]);
        wits_puzzle_play(self->puzzle, &state, solution->moves[i], NULL);
        fputs(", \"state\": ", stdout);
        print_state_json(stdout, self->puzzle, &state);
        char* label = puzzle_label(self->puzzle, &state, -1);
        fputs(", \"state_label\": ", stdout);
        print_json_text(stdout, label);
        putchar('}');
        g_free(label);
    }
}

static void print_solution_json(const solved_puzzle* self) {
    const wits_solution* solution = wits_solver_solution(self->solver);
    printf("{\"states\": %d, \"layers\": [", wits_solver_state_count(self->solver));
    for (int layer = 0; layer < wits_solver_layer_count(self->solver); layer++) {
        printf("%s%d", layer ? ", " : "", wits_solver_layer_size(self->solver, layer));
    }
    printf("], \"solvable\": %s, \"cost\": ", solution                                ? "true"
                                              : self->verdict == WITS_VERDICT_UNKNOWN ? "null"
                                                                                      : "false");
    if (solution) {
        print_cost(stdout, solution->cost);
        printf(", \"solutions\": %" PRIu64, solution->count);
    } else {
        printf("null, \"solutions\": %s", self->verdict == WITS_VERDICT_UNKNOWN ? "null" : "0");
    }
    fputs(", \"path\": [", stdout);
    print_path_json(self, solution);
    puts("]}");
}

// Returns the width of the widest move's label. With a `width` of 0 it only measures.
static int print_moves(const solved_puzzle* self, const wits_solution* solution, int width) {
    puzzle_state state = self->start;
    int widest = 0;
    for (int i = -1; i < solution->move_count; i++) {
        char* move = i < 0 ? g_strdup("start") : puzzle_label(self->puzzle, &state, solution->moves[i]);
        if (i >= 0) {
            wits_puzzle_play(self->puzzle, &state, solution->moves[i], NULL);
        }
        char* label = puzzle_label(self->puzzle, &state, -1);
        int length = (int)g_utf8_strlen(move, -1);
        widest = MAX(widest, length);
        if (width) {
            printf("%4.0d%s %s%*s  %s\n", i + 1, i < 0 ? " " : ".", move, width - length, "", label);
        }
        g_free(move);
        g_free(label);
    }
    return widest;
}

static const char* plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

static void print_solution(const solved_puzzle* self) {
    const wits_solution* solution = wits_solver_solution(self->solver);
    int states = wits_solver_state_count(self->solver);
    int depth = wits_solver_layer_count(self->solver) - 1;
    printf("%s: ", wits_puzzle_title(self->puzzle));
    if (self->verdict == WITS_VERDICT_UNKNOWN) {
        printf("unknown, since %s. --max-states and --max-memory set the limits.\n", self->error.message);
        return;
    }
    if (states == 0) {
        puts("unsolvable, since the start is already lost.");
        return;
    }
    if (solution) {
        printf("won in %d move%s", solution->move_count, plural((uint64_t)solution->move_count));
        if (solution->cost != solution->move_count) {
            fputs(", at a cost of ", stdout);
            print_cost(stdout, solution->cost);
        }
        puts("\n");
        print_moves(self, solution, print_moves(self, solution, 0));
        printf("\nThere %s %s%" PRIu64 " cheapest way%s. ", solution->count == 1 ? "is" : "are",
               solution->count == UINT64_MAX ? "at least " : "", solution->count, plural(solution->count));
    } else {
        fputs("unsolvable. ", stdout);
    }
    printf("%d state%s can be reached, up to %d move%s away.\n", states, plural((uint64_t)states), depth,
           plural((uint64_t)depth));
}

static exit_status solve_puzzle(const arguments* args, const wits_puzzle* puzzle) {
    solved_puzzle solved;
    exit_status status = solve_as_asked(args, puzzle, WITS_AUTO, false, &solved);
    if (!status) {
        (option_text(args, "json") ? print_solution_json : print_solution)(&solved);
        status = solved.verdict == WITS_VERDICT_SOLVABLE  ? EXIT_DONE
                 : solved.verdict == WITS_VERDICT_UNKNOWN ? EXIT_UNKNOWN
                                                          : EXIT_ANSWER_IS_NO;
    }
    release_solved(&solved);
    return status;
}

static exit_status run_solve(const arguments* args) {
    return with_puzzle(args, solve_puzzle);
}

const command solve_command = {
    .name = "solve",
    .words = "PUZZLE",
    .summary = "Find the cheapest way to win a puzzle, from its rules alone",
    .details =
        "The exit status is 1 if it cannot be won, and 3 if the search hit a limit: 50 million states, or 2048 MiB.\n\n"
        "Example:\n  wits solve content/priests_and_devils.yaml --from p=3,d=1,boat_right=false\n",
    .options = (const command_option[]){SEARCH_OPTIONS, SET_OPTION, SEED_OPTION, {"json", NULL, "Print JSON"}, {0}},
    .run = run_solve,
};
