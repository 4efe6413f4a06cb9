// An index query: joins the labels of two cells. Its time goes mostly on cache misses and unpredictable branches, so
// each stage makes a list for the next, and prefetches what that stage will read.
#include "nav/hub_labels/index.h"

#include "nav/query/raycast.h"

enum {
    PAGES_AT_ONCE = 32,
    PAIRS_AT_ONCE = 64
};

typedef struct label_ref {
    const wits_label* label;
    int page_first_via;
} label_ref;

// The two trees of one hub, each of which reaches one end of the path.
typedef struct label_pair {
    label_ref start, goal;
} label_pair;

typedef struct page_pair {
    const wits_label_page *start, *goal;
} page_pair;

typedef struct label_join {
    const wits_index* index;
    wits_location start, goal;
    double length; // Of the best route so far.
    wits_index_route route;
    int count;
    label_pair pairs[PAIRS_AT_ONCE];
} label_join;

static bool sees_corner(const wits_mesh* mesh, wits_location from, const wits_index_corner* corner) {
    wits_trace trace = wits_mesh_trace(mesh, from, corner->point);
    wits_polygon shape = mesh->polygons.items[trace.polygon];
    for (int i = 0; trace.edge < 0 && i < shape.edge_count; i++) {
        if (mesh->corners.items[shape.first_edge + i] == corner->edge) {
            return true;
        }
    }
    return false;
}

static const wits_via* first_via_of(const wits_index* index, label_ref ref) {
    return &index->vias.items[ref.page_first_via + (uint16_t)(ref.label->first_via - ref.page_first_via)];
}

static int via_count_of(label_ref ref) {
    return (uint16_t)(ref.label[1].first_via - ref.label->first_via);
}

// Finds the label's shortest path to a location, and returns its length, or `limit` if none is shorter.
static double shortest_path(const wits_index* index, label_ref ref, wits_location end, double limit, int* last_node) {
    const wits_via* via = first_via_of(index, ref);
    for (const wits_via* stop = via + via_count_of(ref); via < stop; via++) {
        const wits_index_node* node = &index->nodes.items[via->node];
        const wits_index_corner* corner = &index->corners.items[node->corner];
        wits_offset line = wits_offset_to(corner->point, end.point);
        int turn = line.x == 0 && line.z == 0 ? 0 : (uint16_t)(wits_bearing_of(line) - via->arc.first);
        double length = node->length + wits_offset_length(line);
        if ((turn <= via->arc.span) & (length < limit) &&
            ((turn > 0 && turn < via->arc.span) || sees_corner(index->mesh, end, corner))) {
            limit = length;
            *last_node = via->node;
        }
    }
    return limit;
}

static int least_of_pair(const label_pair* pair) {
    return pair->start.label->least + pair->goal.label->least;
}

static void ask_for_nodes(const wits_index* index, label_ref ref) {
    const wits_via* via = first_via_of(index, ref);
    for (int i = 0; i < via_count_of(ref); i++) {
        WITS_PREFETCH(&index->nodes.items[via[i].node]);
    }
}

static void try_pair(label_join* join, const label_pair* pair) {
    const wits_index* index = join->index;
    ask_for_nodes(index, pair->start);
    ask_for_nodes(index, pair->goal);
    wits_index_route route = {WITS_NO_NODE, WITS_NO_NODE};
    double spare = join->length - pair->goal.label->least * index->unit;
    double to_start = shortest_path(index, pair->start, join->start, spare, &route.start_node);
    if (route.start_node == WITS_NO_NODE) {
        return;
    }
    double to_goal = shortest_path(index, pair->goal, join->goal, join->length - to_start, &route.goal_node);
    if (route.goal_node != WITS_NO_NODE) {
        join->length = to_start + to_goal;
        join->route = route;
    }
}

// The likeliest go first, so that most need no look at their vias.
static void try_pairs(label_join* join) {
    int keys[PAIRS_AT_ONCE];
    for (int i = 0; i < join->count; i++) {
        keys[i] = least_of_pair(&join->pairs[i]) * PAIRS_AT_ONCE + i;
        WITS_PREFETCH(first_via_of(join->index, join->pairs[i].start));
        WITS_PREFETCH(first_via_of(join->index, join->pairs[i].goal));
    }
    for (int left = join->count; left > 0; left--) {
        int best = INT32_MAX;
        for (int i = 0; i < join->count; i++) {
            best = wits_mini(best, keys[i]);
        }
        const label_pair* pair = &join->pairs[best % PAIRS_AT_ONCE];
        if (least_of_pair(pair) * join->index->unit >= join->length) {
            break;
        }
        keys[best % PAIRS_AT_ONCE] = INT32_MAX;
        try_pair(join, pair);
    }
    join->count = 0;
}

static uint64_t swap_sides(uint64_t trees) {
    return (trees & 0x5555555555555555U) << 1 | (trees >> 1 & 0x5555555555555555U);
}

static label_ref label_of_tree(const wits_index* index, const wits_label_page* page, uint64_t bit) {
    const wits_label* label = &index->labels.items[page->first_label + wits_count_bits(page->trees & (bit - 1))];
    WITS_PREFETCH(label);
    return (label_ref){label, page->first_via};
}

static uint64_t shared_trees(page_pair pages) {
    return pages.start->trees & swap_sides(pages.goal->trees);
}

static void join_pages(label_join* join, page_pair* pages, int count) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
        pages[kept] = pages[i];
        kept += shared_trees(pages[kept]) != 0;
    }
    for (int i = 0; i < kept; i++) {
        for (uint64_t shared = shared_trees(pages[i]); shared; shared &= shared - 1) {
            uint64_t bit = shared & (~shared + 1);
            join->pairs[join->count++] = (label_pair){label_of_tree(join->index, pages[i].start, bit),
                                                      label_of_tree(join->index, pages[i].goal, swap_sides(bit))};
            if (join->count == PAIRS_AT_ONCE) {
                try_pairs(join);
            }
        }
    }
}

bool wits_index_find(const wits_index* index, wits_location start, wits_location goal, wits_index_route* route) {
    label_join join; // Not zeroed, which would take longer than some queries.
    join.index = index;
    join.start = start;
    join.goal = goal;
    join.length = INFINITY;
    join.route = (wits_index_route){WITS_NO_NODE, WITS_NO_NODE};
    join.count = 0;
    const int* our_pages = &index->first_pages[wits_index_cell_at(index, start)];
    const int* their_pages = &index->first_pages[wits_index_cell_at(index, goal)];
    const uint16_t* numbers = index->page_numbers.items;
    page_pair matches[PAGES_AT_ONCE];
    int count = 0;
    for (int ours = our_pages[0], theirs = their_pages[0]; ours < our_pages[1] && theirs < their_pages[1];) {
        int lead = numbers[ours] - numbers[theirs];
        matches[count] = (page_pair){&index->pages.items[ours], &index->pages.items[theirs]};
        WITS_PREFETCH(matches[count].start);
        WITS_PREFETCH(matches[count].goal);
        count += lead == 0;
        ours += lead <= 0;
        theirs += lead >= 0;
        if (count == PAGES_AT_ONCE) {
            join_pages(&join, matches, count);
            count = 0;
        }
    }
    join_pages(&join, matches, count);
    try_pairs(&join);
    *route = join.route;
    return route->start_node != WITS_NO_NODE;
}
