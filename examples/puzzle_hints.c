// Hints for the game's own puzzle: lights in a row, where pressing one also switches those beside it.
#include <stdio.h>
#include <wits/wits.h>

enum {
    LIGHTS = 7,
    ALL_ON = (1 << LIGHTS) - 1,
};

static bool press(void* state, int move, double* cost, void* context) {
    (void)cost;
    (void)context;
    *(uint8_t*)state ^= (uint8_t)((7 << move >> 1) & ALL_ON);
    return true;
}

static wits_outcome judge(const void* state, void* context) {
    (void)context;
    return *(const uint8_t*)state == 0 ? WITS_OUTCOME_WON : WITS_OUTCOME_GOING_ON;
}

int main(void) {
    uint8_t lights = ALL_ON;
    wits_puzzle_rules rules;
    wits_puzzle_rules_init(&rules);
    rules.state_size = sizeof lights;
    rules.start = &lights;
    rules.move_count = LIGHTS;
    rules.move = press;
    rules.judge = judge;
    wits_error error;
    wits_puzzle* puzzle = wits_puzzle_from_rules(&rules, NULL, &error);
    wits_solver* solver = puzzle ? wits_solver_create(puzzle, NULL, &error) : NULL;
    if (!solver || wits_solver_run(solver, WITS_ALL_WORK, &error) == WITS_VERDICT_UNKNOWN) {
        puts(error.message);
        return 1;
    }

    wits_puzzle_play(puzzle, &lights, 2, NULL); // The player makes a poor move, and then asks for help.
    wits_hint hint;
    while (wits_solver_hint(solver, &lights, &hint) == WITS_HINT_MOVE) {
        printf("%g to go: press %d\n", hint.distance, hint.move);
        wits_puzzle_play(puzzle, &lights, hint.move, NULL);
    }
    puts(wits_puzzle_judge(puzzle, &lights, NULL) == WITS_OUTCOME_WON ? "all off" : "no way to win");
    wits_solver_destroy(solver);
    wits_puzzle_destroy(puzzle);
}

// It prints:
//     4 to go: press 0
//     3 to go: press 2
//     2 to go: press 3
//     1 to go: press 6
//     all off
