#include "nav/path/dead_end_exceptions.h"

#include "nav/level/level.h"
#include "nav/links.h"

static int lure_word_count(const wits_mesh* mesh) {
    return mesh->polygon_spans.end / 64 + 1;
}

bool wits_make_room_for_lures(wits_mesh* mesh) {
    return WITS_RESERVE(&mesh->plan->level->allocator, mesh->lures, lure_word_count(mesh));
}

static void mark_lure(wits_mesh* mesh, int rank) {
    if (rank >= 0) {
        mesh->lures.items[rank / 64] |= (uint64_t)1 << rank % 64;
    }
}

void wits_mark_lures(wits_mesh* mesh) {
    if (!mesh->is_weighted && mesh->links.count == 0) {
        return;
    }
    memset(mesh->lures.items, 0, (size_t)lure_word_count(mesh) * sizeof(uint64_t));
    for (int i = 0; i < mesh->links.count; i++) {
        if (wits_link_is_open(&mesh->links.items[i])) {
            wits_goal_ranks ranks = wits_goal_ranks_of(mesh, mesh->links.items[i].ends[0].polygon);
            mark_lure(mesh, ranks.base);
            mark_lure(mesh, ranks.own);
        }
    }
    for (int tile = 0; tile < mesh->plan->tile_count; tile++) {
        wits_span parts = mesh->tiles[tile].stand_in.parts;
        for (int part = parts.first; part < wits_span_end(parts); part++) {
            mark_lure(mesh, mesh->parts.items[part].least_rate < mesh->rules.costs[0]
                                ? mesh->parts.items[part].base_rank
                                : -1);
        }
    }
}

static bool has_lure(const wits_mesh* mesh, wits_span ranks) {
    int last = wits_span_end(ranks) - 1;
    for (int word = ranks.first / 64; word <= last / 64; word++) {
        uint64_t bits = mesh->lures.items[word];
        bits &= word == ranks.first / 64 ? UINT64_MAX << ranks.first % 64 : UINT64_MAX;
        bits &= word == last / 64 ? UINT64_MAX >> (63 - last % 64) : UINT64_MAX;
        if (bits) {
            return true;
        }
    }
    return false;
}

bool wits_is_branch_worth_trying(const wits_mesh* mesh, int polygon, const wits_portal* portal, wits_goal_ranks goal) {
    const wits_polygon* shape = &mesh->polygons.items[polygon];
    wits_span branch = wits_branch_of(mesh, polygon, portal);
    // The branches of a polygon that stands in are all within its part.
    return shape->rate > mesh->parts.items[shape->part].least_rate || wits_span_holds(branch, goal.base) ||
           wits_span_holds(branch, goal.own) || has_lure(mesh, branch);
}
