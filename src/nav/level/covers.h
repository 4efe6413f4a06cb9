// The walls of a flat level that let some rays through, such as pits, glass and low walls.
#pragma once

#include <wits/level.h>

#include "geom/box_trie.h"
#include "nav/occlusion.h"

typedef struct wits_covered_wall {
    wits_outlines outlines;
    wits_cover cover;
} wits_covered_wall;

/// Empty when zeroed, and it stays so unless a wall has a cover.
typedef struct wits_covers {
    WITS_ARRAY(wits_covered_wall) walls;
    wits_box_trie boxes;   // Of those that stop anything.
    wits_outlines opaque;  // The level's outlines as they would be without those walls.
    wits_wall_index index; // Of `opaque`.
} wits_covers;

static inline bool wits_is_opaque(wits_cover cover) {
    return cover.sight == WITS_AUTO && cover.shots == WITS_AUTO;
}

static inline uint64_t wits_cover_hash(wits_cover cover, uint64_t hash) {
    return wits_hash_numbers(hash, NULL, 0, (const float[]){cover.sight, cover.shots}, 2);
}

wits_status wits_check_cover(wits_cover cover, wits_error* error);

/// Appends a wall with no outlines yet. NULL if there is no memory.
wits_outlines* wits_covers_add(wits_covers* covers, const wits_allocator* allocator, wits_cover cover);

/// Call it once the walls and `opaque` are whole. False if there is no memory.
bool wits_covers_index(wits_covers* covers, const wits_allocator* allocator, float step);

uint64_t wits_covers_hash(const wits_covers* covers, uint64_t hash);
void wits_covers_release(wits_covers* covers, const wits_allocator* allocator);
