// The ids of drops and jumps, and the rules that ask for them.
#pragma once

#include <wits/nav.h>

/// Set in the index of a found link's id, whose other bits are the number of the cell that it was found from. The
/// generation is a hash of the link's ends, with its kind in the lowest bits. So an id means the same in every run.
#define WITS_FOUND_LINK 0x80000000U
#define WITS_LINK_KIND_BITS 3U
#define WITS_CELL_BITS 8 // Of a cell's number, under its tile's. See cells.h.

static inline bool wits_is_found_link(wits_fixture_id id) {
    return id.index & WITS_FOUND_LINK;
}

static inline int wits_cell_of_link(wits_fixture_id id) {
    return (int)(id.index & ~WITS_FOUND_LINK);
}

static inline int wits_tile_of_link(wits_fixture_id id) {
    return wits_cell_of_link(id) >> WITS_CELL_BITS;
}

static inline bool wits_asks_for_jumps(const wits_area_rules* rules) {
    return rules->drop > 0 || rules->jump_height > 0 || rules->jump_distance > 0;
}

/// Mixes in what the rules say of drops and jumps. Rules that ask for none leave the hash as it is.
uint64_t wits_hash_jump_rules(uint64_t hash, const wits_area_rules* rules);
