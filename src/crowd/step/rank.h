// Right of way. A rank is a number that sorts by band, then weight, then the distance left, and last by slot.
#pragma once

#include "crowd/agent.h"

typedef enum wits_band {
    WITS_BAND_YIELDING, // It lets a cornered agent out, or must not push those who reached its goal first.
    WITS_BAND_RESTING,
    WITS_BAND_RETURNING,
    WITS_BAND_TRAVELLING,
    WITS_BAND_MAKING_WAY,
    WITS_BAND_FIXED,
} wits_band;

enum {
    WITS_BAND_SHIFT = 60,
    WITS_WEIGHT_SHIFT = 50,
    WITS_WEIGHT_MASK = 1023,
    WITS_REMAINING_SHIFT = 27,
    WITS_SLOT_SHIFT = 5, // The bits below are counted down along a chain of pushes.
    WITS_MOST_PUSHES = 31,
};

/// Priority, and then size: how many whole times the usual radius doubles or halves to make the agent's.
static inline int wits_weight_of(const wits_crowd_agent* agent, float usual_radius) {
    int doublings = (wits_float_bits(agent->radius) - wits_float_bits(usual_radius)) / (1 << 23);
    return agent->priority << 3 | wits_clampi(doublings + 3, 0, 7);
}

static inline wits_rank wits_rank_in_band(wits_band band, int weight) {
    return (wits_rank)band << WITS_BAND_SHIFT | (wits_rank)weight << WITS_WEIGHT_SHIFT;
}

/// What a walking agent adds to that. A shorter distance ranks higher. The winner then gains on the loser, so a contest
/// once won stays won.
static inline wits_rank wits_rank_of_walk(float remaining, int slot) {
    int32_t nearness = wits_float_bits(0x1p22f) - wits_float_bits(wits_clampf(remaining, 0x1.1p-10f, 0x1p22f));
    return (wits_rank)(nearness >> 5) << WITS_REMAINING_SHIFT | (wits_rank)slot << WITS_SLOT_SHIFT | WITS_MOST_PUSHES;
}

static inline wits_band wits_rank_band(wits_rank rank) {
    return (wits_band)(rank >> WITS_BAND_SHIFT);
}

static inline int wits_rank_weight(wits_rank rank) {
    return (int)(rank >> WITS_WEIGHT_SHIFT & WITS_WEIGHT_MASK);
}

/// Whether a rank is a travelling agent's, or inherited from one.
static inline bool wits_rank_is_travelling(wits_rank rank) {
    return wits_rank_band(rank) == WITS_BAND_TRAVELLING;
}

/// The rank that an agent inherits from a pusher of this rank, or 0. Without a limit on the chain, two agents in
/// contact would hand a rank to and fro long after its owner had left.
static inline wits_rank wits_rank_inherit(wits_rank rank) {
    return rank & WITS_MOST_PUSHES ? rank - 1 : 0;
}

/// Whether a body is at rest and too heavy for another to push.
static inline bool wits_rank_stands_firm(wits_rank rank, wits_rank other) {
    bool is_resting = wits_rank_band(rank) == WITS_BAND_RESTING;
    bool is_heavier = wits_rank_weight(rank) > wits_rank_weight(other);
    bool can_give_way = wits_rank_band(other) != WITS_BAND_FIXED;
    return is_resting & is_heavier & can_give_way;
}

/// A body's share of the giving way when it meets another: 0, a half or 1.
static inline float wits_rank_share(wits_rank rank, wits_rank other) {
    if (wits_rank_weight(rank) != wits_rank_weight(other) &&
        (wits_rank_stands_firm(rank, other) || wits_rank_stands_firm(other, rank))) {
        return wits_rank_stands_firm(rank, other) ? 0 : 1;
    }
    return 0.5f * (float)((rank < other) + (rank <= other));
}
