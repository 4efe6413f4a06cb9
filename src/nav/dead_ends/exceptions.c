// Marks and tests the dead ends that a search with costs must still enter.
#include "nav/dead_ends/exceptions.h"

#include "nav/level/level.h"
#include "nav/links.h"

static int exception_word_count(const wits_mesh* mesh) {
    return mesh->polygon_spans.end / 64 + 1;
}

bool wits_reserve_dead_end_exceptions(wits_mesh* mesh) {
    return WITS_RESERVE(&mesh->eroded->level->allocator, mesh->dead_end_exceptions, exception_word_count(mesh));
}

static void mark_exception(wits_mesh* mesh, int rank) {
    if (rank >= 0) {
        mesh->dead_end_exceptions.items[rank / 64] |= (uint64_t)1 << rank % 64;
    }
}

void wits_mark_dead_end_exceptions(wits_mesh* mesh) {
    if (!mesh->is_weighted && mesh->links.count == 0) {
        return;
    }
    memset(mesh->dead_end_exceptions.items, 0, (size_t)exception_word_count(mesh) * sizeof(uint64_t));
    for (int i = 0; i < mesh->links.count; i++) {
        if (wits_link_is_open(&mesh->links.items[i])) {
            wits_goal_ranks ranks = wits_goal_ranks_of(mesh, mesh->links.items[i].ends[0].polygon);
            mark_exception(mesh, ranks.base);
            mark_exception(mesh, ranks.own);
        }
    }
    for (int tile = 0; tile < mesh->eroded->tile_count; tile++) {
        const wits_overlays* overlays = &mesh->tiles[tile].overlays;
        for (int i = 0; mesh->tiles[tile].min_unit_cost < mesh->rules.costs[0] && i < overlays->count; i++) {
            const wits_patch* patch = &overlays->items[i].patch;
            mark_exception(mesh, patch->min_unit_cost < mesh->rules.costs[0]
                                     ? mesh->exits.items[patch->polygons.first].base_rank
                                     : -1);
        }
    }
}

bool wits_has_dead_end_exception(const wits_mesh* mesh, wits_span ranks) {
    int last = wits_span_end(ranks) - 1;
    for (int word = ranks.first / 64; word <= last / 64; word++) {
        uint64_t bits = mesh->dead_end_exceptions.items[word];
        bits &= word == ranks.first / 64 ? UINT64_MAX << ranks.first % 64 : UINT64_MAX;
        bits &= word == last / 64 ? UINT64_MAX >> (63 - last % 64) : UINT64_MAX;
        if (bits) {
            return true;
        }
    }
    return false;
}
