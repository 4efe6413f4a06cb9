// Memoises a puzzle's rules as decision trees, so that a search seldom has to run the interpreter.
//
// A rule reads only a few of a state's values, and which one it reads next depends only on those it has read. So each
// rule has a tree: a branch names some bits of the state, and has a child for each of their values, and a leaf holds
// the result. The trees start empty, and grow by one path on each cache miss.
#pragma once

#include "puzzle/definition.h"

/// A link of 0 is a cache miss, and one above 0 is a branch's index in `tree`. One below 0 is a leaf: either
/// WITS_FIRST_OUTCOME minus an outcome, or WITS_FIRST_EFFECT minus an effect's index.
enum {
    WITS_FIRST_OUTCOME = -1,
    WITS_FIRST_EFFECT = -8,
};

/// What a legal move does to one word. The effects of one move are consecutive.
typedef struct wits_effect {
    uint64_t kept, set;
    double cost;
    int word;
    bool has_more;
} wits_effect;

typedef struct wits_memo {
    const wits_puzzle* puzzle;
    const wits_allocator* allocator;
    WITS_ARRAY(int32_t) tree; // A root for each move, and one for the win test. Then each branch with its links.
    WITS_ARRAY(wits_effect) effects;
    bool is_full;
    bool has_board; // The board holds the state that is being asked about.
    wits_board board;
} wits_memo;

/// False if there is no memory. It must be released either way.
bool wits_memo_init(wits_memo* memo, const wits_puzzle* puzzle, const wits_allocator* allocator);
void wits_memo_release(wits_memo* memo);

// The slow paths of wits_memo_move and wits_memo_judge.
wits_outcome wits_memo_learn_move(wits_memo* memo, const uint64_t* state, int move, uint64_t* next, double* cost,
                                  wits_error* error);
wits_outcome wits_memo_learn_judgement(wits_memo* memo, const uint64_t* state, wits_error* error);

/// Whether a move has been found to be illegal whatever the state.
static inline bool wits_memo_rules_out(const wits_memo* memo, int move) {
    return memo->tree.items[move] == WITS_FIRST_OUTCOME - WITS_OUTCOME_ILLEGAL;
}

// A branch packs a mask in bits 0 to 7, a shift in bits 8 to 15, and the index of a word from bit 16.
WITS_INLINE int wits_memo_link(const int32_t* tree, int branch, const uint64_t* state, int words) {
    uint32_t probe = (uint32_t)tree[branch];
    return branch + 1 + (int)(state[words == 1 ? 0 : probe >> 16] >> (probe >> 8 & 63) & (uint8_t)probe);
}

WITS_INLINE int32_t wits_memo_leaf(const wits_memo* memo, int root, const uint64_t* state, int words) {
    int32_t link = memo->tree.items[root];
    while (link > 0) {
        link = memo->tree.items[wits_memo_link(memo->tree.items, link, state, words)];
    }
    return link;
}

/// As wits_board_move. Clear `has_board` before asking about another state.
WITS_INLINE wits_outcome wits_memo_move(wits_memo* memo, const uint64_t* state, int words, int move, uint64_t* next,
                                        double* cost, wits_error* error) {
    int32_t leaf = wits_memo_leaf(memo, move, state, words);
    if (leaf > WITS_FIRST_EFFECT) {
        return leaf ? WITS_OUTCOME_ILLEGAL : wits_memo_learn_move(memo, state, move, next, cost, error);
    }
    const wits_effect* effect = &memo->effects.items[WITS_FIRST_EFFECT - leaf];
    *cost = effect->cost;
    for (int i = 0; i < words; i++) {
        next[i] = state[i];
    }
    do {
        int word = words == 1 ? 0 : effect->word;
        next[word] = (next[word] & effect->kept) | effect->set;
    } while (words > 1 && effect++->has_more);
    return WITS_OUTCOME_GOING_ON;
}

WITS_INLINE wits_outcome wits_memo_judge(wits_memo* memo, const uint64_t* state, int words, wits_error* error) {
    int32_t leaf = wits_memo_leaf(memo, memo->puzzle->move_count, state, words);
    return leaf ? (wits_outcome)(WITS_FIRST_OUTCOME - leaf) : wits_memo_learn_judgement(memo, state, error);
}
