// Ranks the corners, and keeps their trees. The next hub is always the corner that is on the most ways that no hub is
// on yet, as judged by a sample of trees (Delling, Goldberg, Pajor and Werneck 2014, "Robust distance queries on
// massive networks").
#include "nav/hub_labels/pruned_dijkstra.h"

#include "base/heap.h"
#include "base/random.h"

enum {
    SAMPLED_TWIGS_PER_CORNER = 32,
    LESSER_HALF_WEIGHT = 16,
    // Roughly what building holds for each node, with its mark and its vias.
    BYTES_PER_NODE = 125
};

// The samples' subtrees are ranges.
typedef struct sampled_twig {
    int corner;
    int parent;
    int size;
    int half;
    int ways;        // How much of its subtree no hub covers, or 0 once it is covered itself.
    int same_corner; // The corner's twig before this one, or WITS_NO_NODE.
} sampled_twig;

typedef struct corner_score {
    int64_t ways[2]; // In each half of the sample.
    int last_twig;
} corner_score;

typedef struct hub_picker {
    wits_index_builder* builder;
    wits_grower grower;
    int corner_count, hub_count;
    int* shuffled; // The corners, in the order in which they are sampled.
    int next_sample;
    WITS_ARRAY(sampled_twig) twigs;
    int uncovered; // Of those twigs.
    corner_score* scores;
    uint64_t* heap; // Of corners, by the scores that they had when they went in.
    int heap_count;
} hub_picker;

static bool add_hub(hub_picker* self, int corner) {
    wits_index_builder* builder = self->builder;
    wits_index* index = builder->index;
    if (!wits_grow_trees(&self->grower, corner) ||
        !WITS_RESERVE(builder->allocator, index->nodes, (int64_t)index->nodes.count + self->grower.twigs.count)) {
        return false;
    }
    const wits_twig* twigs = self->grower.twigs.items;
    int first = index->nodes.count;
    for (int i = 0; i < self->grower.twigs.count; i++) {
        wits_twig twig = twigs[i];
        int parent = twig.parent == WITS_NO_NODE ? WITS_NO_NODE : first + twigs[twig.parent].place;
        index->nodes.items[first + twig.place] = (wits_index_node){twig.length, twig.corner, parent};
        wits_index_mark mark = {twig.length, 2 * corner + twig.side, first + twig.place, twig.onward};
        if (!WITS_PUSH(builder->allocator, builder->notes[twig.corner].marks, mark)) {
            return false;
        }
    }
    index->nodes.count += self->grower.twigs.count;
    builder->notes[corner].rank = ++self->hub_count;
    return true;
}

static bool sample_corner(hub_picker* self, int corner, int half) {
    if (!wits_grow_trees(&self->grower, corner) ||
        !WITS_RESERVE(self->builder->allocator, self->twigs, (int64_t)self->twigs.count + self->grower.twigs.count)) {
        return false;
    }
    const wits_twig* twigs = self->grower.twigs.items;
    int first = self->twigs.count;
    for (int i = 0; i < self->grower.twigs.count; i++) {
        wits_twig twig = twigs[i];
        corner_score* score = &self->scores[twig.corner];
        int parent = twig.parent == WITS_NO_NODE ? WITS_NO_NODE : first + twigs[twig.parent].place;
        self->twigs.items[first + twig.place] =
            (sampled_twig){twig.corner, parent, twig.size, half, twig.size, score->last_twig};
        score->ways[half] += twig.size;
        score->last_twig = first + twig.place;
    }
    self->twigs.count += self->grower.twigs.count;
    return true;
}

// Returns how many corners it went past, or -1 on failure.
static int take_samples(hub_picker* self) {
    for (int i = 0; i < self->corner_count; i++) {
        self->scores[i] = (corner_score){.last_twig = WITS_NO_NODE};
    }
    self->twigs.count = 0;
    int tried = 0;
    int most = SAMPLED_TWIGS_PER_CORNER * self->corner_count;
    for (; tried < self->corner_count && self->twigs.count < most; tried++) {
        int corner = self->shuffled[self->next_sample];
        self->next_sample = (self->next_sample + 1) % self->corner_count;
        if (!self->builder->notes[corner].rank && !sample_corner(self, corner, tried % 2)) {
            return -1;
        }
    }
    self->uncovered = self->twigs.count;
    return tried;
}

static void cover_subtree(hub_picker* self, int top) {
    sampled_twig* twigs = self->twigs.items;
    int ways = twigs[top].ways;
    for (int i = twigs[top].parent; ways && i != WITS_NO_NODE; i = twigs[i].parent) {
        twigs[i].ways -= ways;
        self->scores[twigs[i].corner].ways[twigs[i].half] -= ways;
        self->builder->steps_left -= 4;
    }
    for (int i = top; i < top + twigs[top].size;) {
        if (!twigs[i].ways) {
            i += twigs[i].size;
            continue;
        }
        self->scores[twigs[i].corner].ways[twigs[i].half] -= twigs[i].ways;
        twigs[i++].ways = 0;
    }
    self->uncovered -= ways;
}

// The best corner has the least key. One that is near a sample's root is on many of its ways by mere luck, but seldom
// in both halves.
static uint64_t score_key(const hub_picker* self, int corner) {
    const int64_t* ways = self->scores[corner].ways;
    int64_t lesser = ways[0] < ways[1] ? ways[0] : ways[1];
    float worth = (float)(ways[0] + ways[1] + LESSER_HALF_WEIGHT * lesser);
    uint32_t bits = 0;
    memcpy(&bits, &worth, sizeof bits);
    return (uint64_t)~bits << 32 | (uint32_t)corner;
}

static int pop_best_corner(hub_picker* self) {
    for (;;) {
        uint64_t key = wits_heap_pop(self->heap, --self->heap_count);
        int corner = (int)(uint32_t)key;
        uint64_t fresh = score_key(self, corner);
        if (fresh <= key) {
            return corner;
        }
        wits_heap_push(self->heap, self->heap_count++, fresh);
    }
}

// Trees shrink about as the hubs grow in number, so each doubling of those adds about as many nodes as the last.
static bool nodes_will_fit(const hub_picker* self, int mean_tree_size) {
    uint64_t nodes = (uint64_t)self->builder->index->nodes.count;
    for (int hubs = 2 * self->hub_count; hubs > 0 && hubs < self->corner_count; hubs *= 2) {
        nodes += (uint64_t)self->hub_count * (uint64_t)mean_tree_size / 2;
    }
    return nodes <= self->builder->most_bytes / BYTES_PER_NODE;
}

// Samples are good for choosing hubs until half of them are covered, or to the end if every corner was sampled.
static bool pick_some_hubs(hub_picker* self) {
    int tried = take_samples(self);
    if (tried < 0) {
        return false;
    }
    if (!nodes_will_fit(self, self->twigs.count / wits_maxi(tried, 1))) {
        self->builder->is_too_large = true;
        return false;
    }
    self->heap_count = 0;
    for (int i = 0; i < self->corner_count; i++) {
        if (!self->builder->notes[i].rank) {
            wits_heap_push(self->heap, self->heap_count++, score_key(self, i));
        }
    }
    while (self->heap_count > 0 && (tried == self->corner_count || self->uncovered >= self->twigs.count / 2)) {
        int corner = pop_best_corner(self);
        for (int i = self->scores[corner].last_twig; i != WITS_NO_NODE; i = self->twigs.items[i].same_corner) {
            cover_subtree(self, i);
        }
        if (!add_hub(self, corner)) {
            return false;
        }
    }
    return true;
}

static void shuffle_corners(int* corners, int count) {
    wits_random random = wits_random_stream(0, 0);
    for (int i = 0; i < count; i++) {
        int other = (int)wits_random_below(&random, (uint64_t)i + 1);
        corners[i] = corners[other];
        corners[other] = i;
    }
}

bool wits_index_grow_hubs(wits_index_builder* builder) {
    int count = builder->index->corners.count;
    hub_picker self = {.builder = builder, .grower = {.builder = builder}, .corner_count = count};
    self.shuffled = WITS_NEW(builder->allocator, int, count);
    self.scores = WITS_NEW(builder->allocator, corner_score, count);
    self.heap = WITS_NEW(builder->allocator, uint64_t, count + 1);
    bool is_going = self.shuffled && self.scores && self.heap && wits_grower_prepare(&self.grower);
    if (is_going) {
        shuffle_corners(self.shuffled, count);
    }
    while (is_going && self.hub_count < count) {
        is_going = pick_some_hubs(&self);
    }
    wits_grower_release(&self.grower);
    wits_release(builder->allocator, self.shuffled);
    wits_release(builder->allocator, self.scores);
    wits_release(builder->allocator, self.heap);
    wits_release(builder->allocator, self.twigs.items);
    return is_going;
}
