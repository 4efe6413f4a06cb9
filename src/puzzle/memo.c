// Grows the decision trees that memoise a puzzle's rules.
#include "puzzle/memo.h"

#include "base/maths.h"

enum {
    BRANCH_BITS = 4, // A wider value is read by several branches.
    // A rule that reads the whole state would have a path for every state. Beyond these limits the trees stop growing.
    MOST_LINKS = 1 << 20,
    MOST_EFFECTS = 1 << 16,
};

bool wits_memo_init(wits_memo* memo, const wits_puzzle* puzzle, const wits_allocator* allocator) {
    memo->puzzle = puzzle;
    memo->allocator = allocator;
    memo->is_full = puzzle->callbacks.move != NULL; // The reads of a game's callbacks cannot be tracked.
    if (!WITS_RESERVE(allocator, memo->tree, puzzle->move_count + 1)) {
        return false;
    }
    memo->tree.count = puzzle->move_count + 1;
    return true;
}

void wits_memo_release(wits_memo* memo) {
    wits_release(memo->allocator, memo->tree.items);
    wits_release(memo->allocator, memo->effects.items);
    memo->tree.items = NULL;
    memo->effects.items = NULL;
}

// The link that the state follows from the branch at `link`, which is added if need be. -1 if there is no room.
static int pass_branch(wits_memo* memo, int link, int word, int shift, int bits) {
    if (!memo->tree.items[link]) {
        int branch = memo->tree.count;
        int end = branch + 1 + (1 << bits);
        if (end - memo->puzzle->move_count > MOST_LINKS || !WITS_RESERVE(memo->allocator, memo->tree, end)) {
            return -1;
        }
        memo->tree.count = end;
        memo->tree.items[branch] = word << 16 | shift << 8 | ((1 << bits) - 1);
        memo->tree.items[link] = branch;
    }
    return wits_memo_link(memo->tree.items, memo->tree.items[link], memo->board.state, memo->puzzle->words);
}

// Adds a path that branches on each cell that the rule read, and ends in `leaf`.
static void remember_leaf(wits_memo* memo, int root, int32_t leaf) {
    const wits_access_set* accesses = &memo->board.accesses;
    int link = root;
    for (int i = 0; i < accesses->read_count; i++) {
        wits_field field = memo->puzzle->fields[accesses->reads[i]];
        for (int done = 0; done < field.bits && link >= 0; done += BRANCH_BITS) {
            link = pass_branch(memo, link, field.word, field.shift + done, wits_mini(BRANCH_BITS, field.bits - done));
        }
    }
    memo->is_full = link < 0;
    if (link >= 0) {
        memo->tree.items[link] = leaf;
    }
}

// False if there is no room.
static bool add_effects(wits_memo* memo, const uint64_t* next, double cost) {
    const wits_access_set* accesses = &memo->board.accesses;
    if (memo->effects.count >= MOST_EFFECTS ||
        !WITS_RESERVE(memo->allocator, memo->effects, memo->effects.count + accesses->write_count + 1)) {
        return false;
    }
    wits_effect* effect = &memo->effects.items[memo->effects.count++];
    *effect = (wits_effect){UINT64_MAX, 0, cost,
                            accesses->write_count ? memo->puzzle->fields[accesses->writes[0]].word : 0, false};
    for (int i = 0; i < accesses->write_count; i++) {
        wits_field field = memo->puzzle->fields[accesses->writes[i]];
        if (field.word != effect->word) {
            effect->has_more = true;
            effect = &memo->effects.items[memo->effects.count++];
            *effect = (wits_effect){UINT64_MAX, 0, cost, field.word, false};
        }
        effect->kept &= ~wits_field_mask(field);
        effect->set |= next[field.word] & wits_field_mask(field);
    }
    return true;
}

wits_outcome wits_memo_learn_move(wits_memo* memo, const uint64_t* state, int move, uint64_t* next, double* cost,
                                  wits_error* error) {
    if (!memo->has_board) {
        wits_board_set(&memo->board, memo->puzzle, state);
        memo->has_board = true;
    }
    wits_outcome outcome = wits_board_move(&memo->board, move, next, cost, error);
    int32_t leaf = WITS_FIRST_EFFECT - memo->effects.count;
    if (!memo->is_full && outcome == WITS_OUTCOME_ILLEGAL) {
        remember_leaf(memo, move, WITS_FIRST_OUTCOME - WITS_OUTCOME_ILLEGAL);
    } else if (!memo->is_full && outcome == WITS_OUTCOME_GOING_ON && add_effects(memo, next, *cost)) {
        remember_leaf(memo, move, leaf);
    }
    return outcome;
}

wits_outcome wits_memo_learn_judgement(wits_memo* memo, const uint64_t* state, wits_error* error) {
    wits_board_set(&memo->board, memo->puzzle, state);
    memo->has_board = false;
    wits_outcome outcome = wits_board_judge(&memo->board, error);
    if (!memo->is_full && outcome != WITS_OUTCOME_FAULT) {
        remember_leaf(memo, memo->puzzle->move_count, WITS_FIRST_OUTCOME - (int)outcome);
    }
    return outcome;
}
