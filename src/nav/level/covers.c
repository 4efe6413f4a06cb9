// Keeps and indexes the walls that have covers.
#include "nav/level/covers.h"

#include "base/options.h"

wits_status wits_check_cover(wits_cover cover, wits_error* error) {
    return (cover.sight != WITS_AUTO && wits_check_setting("a cover's sight", cover.sight, 0, error)) ||
                   (cover.shots != WITS_AUTO && wits_check_setting("a cover's shots", cover.shots, 0, error))
               ? WITS_INVALID
               : WITS_OK;
}

wits_outlines* wits_covers_add(wits_covers* covers, const wits_allocator* allocator, wits_cover cover) {
    wits_covered_wall wall = {.cover = cover};
    return WITS_PUSH(allocator, covers->walls, wall) ? &covers->walls.items[covers->walls.count - 1].outlines : NULL;
}

bool wits_covers_index(wits_covers* covers, const wits_allocator* allocator, float step) {
    if (!wits_box_trie_reserve(&covers->boxes, allocator, covers->walls.count)) {
        return false;
    }
    for (int i = 0; i < covers->walls.count; i++) {
        const wits_covered_wall* wall = &covers->walls.items[i];
        if (wall->cover.sight != 0 || wall->cover.shots != 0) {
            wits_box_trie_insert(&covers->boxes, (uint64_t)i, wits_outlines_box(&wall->outlines));
        }
    }
    return covers->walls.count == 0 || wits_wall_index_build(&covers->index, allocator, &covers->opaque, step);
}

uint64_t wits_covers_hash(const wits_covers* covers, uint64_t hash) {
    for (int i = 0; i < covers->walls.count; i++) {
        hash =
            wits_cover_hash(covers->walls.items[i].cover, wits_outlines_hash(&covers->walls.items[i].outlines, hash));
    }
    return hash;
}

void wits_covers_release(wits_covers* covers, const wits_allocator* allocator) {
    for (int i = 0; i < covers->walls.count; i++) {
        wits_outlines_release(&covers->walls.items[i].outlines, allocator);
    }
    wits_release(allocator, covers->walls.items);
    wits_release(allocator, covers->boxes.nodes.items);
    wits_outlines_release(&covers->opaque, allocator);
    wits_wall_index_release(&covers->index, allocator);
}
