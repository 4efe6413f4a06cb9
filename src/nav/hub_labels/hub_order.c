// Orders the hubs, and keeps their trees. The next hub is always the corner that is on the most paths that no hub
// covers yet, as judged by a sample of trees (Delling, Goldberg, Pajor and Werneck 2014, "Robust distance queries on
// massive networks").
#include "nav/hub_labels/pruned_dijkstra.h"

#include "base/heap.h"
#include "base/random.h"

enum {
    SAMPLED_VERTICES_PER_CORNER = 32,
    LESSER_HALF_WEIGHT = 16,
    // Roughly what building holds for each node, with its corner label and its vias.
    BYTES_PER_NODE = 125
};

// A vertex of a sampled tree. Each subtree is a range of these.
typedef struct sampled_vertex {
    int corner;
    int parent;
    int size;
    int half;
    int paths;       // How much of its subtree no hub covers, or 0 once it is covered itself.
    int same_corner; // The corner's previous vertex, or WITS_NO_NODE.
} sampled_vertex;

typedef struct corner_score {
    int64_t paths[2]; // In each half of the sample.
    int last_vertex;
} corner_score;

typedef struct hub_picker {
    wits_index_builder* builder;
    wits_pruned_dijkstra dijkstra;
    int corner_count, hub_count;
    int* shuffled; // The corners, in the order in which they are sampled.
    int next_sample;
    WITS_ARRAY(sampled_vertex) vertices;
    int uncovered; // How many of those vertices no hub covers.
    corner_score* scores;
    uint64_t* heap; // Of corners, by the scores that they had when they went in.
    int heap_count;
} hub_picker;

static bool add_hub(hub_picker* self, int corner) {
    wits_index_builder* builder = self->builder;
    wits_index* index = builder->index;
    if (!wits_pruned_dijkstra_run(&self->dijkstra, corner) ||
        !WITS_RESERVE(builder->allocator, index->nodes, (int64_t)index->nodes.count + self->dijkstra.vertices.count)) {
        return false;
    }
    const wits_tree_vertex* vertices = self->dijkstra.vertices.items;
    int first = index->nodes.count;
    for (int i = 0; i < self->dijkstra.vertices.count; i++) {
        wits_tree_vertex vertex = vertices[i];
        int parent = vertex.parent == WITS_NO_NODE ? WITS_NO_NODE : first + vertices[vertex.parent].place;
        index->nodes.items[first + vertex.place] = (wits_index_node){vertex.length, vertex.corner, parent};
        wits_corner_label corner_label = {vertex.length, 2 * corner + vertex.side, first + vertex.place, vertex.onward};
        if (!WITS_PUSH(builder->allocator, builder->info[vertex.corner].corner_labels, corner_label)) {
            return false;
        }
    }
    index->nodes.count += self->dijkstra.vertices.count;
    builder->info[corner].rank = ++self->hub_count;
    return true;
}

static bool sample_corner(hub_picker* self, int corner, int half) {
    if (!wits_pruned_dijkstra_run(&self->dijkstra, corner) ||
        !WITS_RESERVE(self->builder->allocator, self->vertices,
                      (int64_t)self->vertices.count + self->dijkstra.vertices.count)) {
        return false;
    }
    const wits_tree_vertex* vertices = self->dijkstra.vertices.items;
    int first = self->vertices.count;
    for (int i = 0; i < self->dijkstra.vertices.count; i++) {
        wits_tree_vertex vertex = vertices[i];
        corner_score* score = &self->scores[vertex.corner];
        int parent = vertex.parent == WITS_NO_NODE ? WITS_NO_NODE : first + vertices[vertex.parent].place;
        self->vertices.items[first + vertex.place] =
            (sampled_vertex){vertex.corner, parent, vertex.size, half, vertex.size, score->last_vertex};
        score->paths[half] += vertex.size;
        score->last_vertex = first + vertex.place;
    }
    self->vertices.count += self->dijkstra.vertices.count;
    return true;
}

// Returns how many corners it went past, or -1 on failure.
static int take_samples(hub_picker* self) {
    for (int i = 0; i < self->corner_count; i++) {
        self->scores[i] = (corner_score){.last_vertex = WITS_NO_NODE};
    }
    self->vertices.count = 0;
    int tried = 0;
    int most = SAMPLED_VERTICES_PER_CORNER * self->corner_count;
    for (; tried < self->corner_count && self->vertices.count < most; tried++) {
        int corner = self->shuffled[self->next_sample];
        self->next_sample = (self->next_sample + 1) % self->corner_count;
        if (!self->builder->info[corner].rank && !sample_corner(self, corner, tried % 2)) {
            return -1;
        }
    }
    self->uncovered = self->vertices.count;
    return tried;
}

static void cover_subtree(hub_picker* self, int top) {
    sampled_vertex* vertices = self->vertices.items;
    int paths = vertices[top].paths;
    for (int i = vertices[top].parent; paths && i != WITS_NO_NODE; i = vertices[i].parent) {
        vertices[i].paths -= paths;
        self->scores[vertices[i].corner].paths[vertices[i].half] -= paths;
        self->builder->steps_left -= 4;
    }
    for (int i = top; i < top + vertices[top].size;) {
        if (!vertices[i].paths) {
            i += vertices[i].size;
            continue;
        }
        self->scores[vertices[i].corner].paths[vertices[i].half] -= vertices[i].paths;
        vertices[i++].paths = 0;
    }
    self->uncovered -= paths;
}

// The best corner has the lowest key. A corner near a sample's root is on many of that sample's paths by luck, but
// seldom in both halves.
static uint64_t score_key(const hub_picker* self, int corner) {
    const int64_t* paths = self->scores[corner].paths;
    int64_t lesser = paths[0] < paths[1] ? paths[0] : paths[1];
    float worth = (float)(paths[0] + paths[1] + LESSER_HALF_WEIGHT * lesser);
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

// Tree size is roughly inverse to the number of hubs, so each doubling of the hubs adds about as many nodes as the
// last.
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
    if (!nodes_will_fit(self, self->vertices.count / wits_maxi(tried, 1))) {
        self->builder->is_too_large = true;
        return false;
    }
    self->heap_count = 0;
    for (int i = 0; i < self->corner_count; i++) {
        if (!self->builder->info[i].rank) {
            wits_heap_push(self->heap, self->heap_count++, score_key(self, i));
        }
    }
    while (self->heap_count > 0 && (tried == self->corner_count || self->uncovered >= self->vertices.count / 2)) {
        int corner = pop_best_corner(self);
        for (int i = self->scores[corner].last_vertex; i != WITS_NO_NODE; i = self->vertices.items[i].same_corner) {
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

bool wits_index_choose_hubs(wits_index_builder* builder) {
    int count = builder->index->corners.count;
    hub_picker self = {.builder = builder, .dijkstra = {.builder = builder}, .corner_count = count};
    self.shuffled = WITS_NEW(builder->allocator, int, count);
    self.scores = WITS_NEW(builder->allocator, corner_score, count);
    self.heap = WITS_NEW(builder->allocator, uint64_t, count + 1);
    bool is_going = self.shuffled && self.scores && self.heap && wits_pruned_dijkstra_init(&self.dijkstra);
    if (is_going) {
        shuffle_corners(self.shuffled, count);
    }
    while (is_going && self.hub_count < count) {
        is_going = pick_some_hubs(&self);
    }
    wits_pruned_dijkstra_release(&self.dijkstra);
    wits_release(builder->allocator, self.shuffled);
    wits_release(builder->allocator, self.scores);
    wits_release(builder->allocator, self.heap);
    wits_release(builder->allocator, self.vertices.items);
    return is_going;
}
