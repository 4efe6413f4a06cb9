// The drops and jumps that have been found on a mesh, and their ids.
#pragma once

#include <wits/nav.h>

#include "base/memory.h"
#include "nav/jumps/arc.h"

/// Set in the index of a found link's id, whose other bits are the number of the tile that it was found from. The
/// generation is a hash of the link's ends, with its kind in the lowest bits. So an id means the same in every run.
#define WITS_FOUND_LINK 0x80000000U
#define WITS_LINK_KIND_BITS 3U

typedef struct wits_jump {
    wits_fixture_id id;
    wits_link_arc arc;
} wits_jump;

/// In the order of their tiles.
typedef WITS_ARRAY(wits_jump) wits_jumps;

/// The first that was found from this tile or a later one.
static inline int wits_first_jump_of(const wits_jumps* jumps, int tile) {
    int low = 0;
    for (int high = jumps->count; low < high;) {
        int middle = low + (high - low) / 2;
        bool is_before = jumps->items[middle].id.index < (WITS_FOUND_LINK | (uint32_t)tile);
        low = is_before ? middle + 1 : low;
        high = is_before ? high : middle;
    }
    return low;
}

static inline bool wits_asks_for_jumps(const wits_area_rules* rules) {
    return rules->drop > 0 || rules->jump_height > 0 || rules->jump_distance > 0;
}

/// Mixes in what the rules say of drops and jumps. Rules that ask for none leave the hash as it is.
uint64_t wits_hash_jump_rules(uint64_t hash, const wits_area_rules* rules);
