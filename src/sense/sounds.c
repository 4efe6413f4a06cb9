// Builds the tree of sounds by sorting them along a Morton curve, and searches it by branch and bound.
#include "sense/sounds.h"

#define SHOUT_KEY ((uint64_t)1 << 63)

enum {
    SOUND_KEY_BITS = 15, // For each of the two axes.
    MANY_SOUNDS = 256,
    LONGEST_SCANNED_RUN = 24,
};

// Noises come first, and then each team's shouts.
static uint64_t key_of_sound(const wits_cells* cells, const wits_sound* sound) {
    const float last = (1 << SOUND_KEY_BITS) - 1;
    float scale = last / (float)wits_maxi(cells->columns, cells->rows);
    wits_vec2 offset = wits_sub(wits_ground(sound->position), cells->origin);
    uint64_t x = (uint64_t)wits_minf(offset.x * cells->density.x * scale, last);
    uint64_t z = (uint64_t)wits_minf(offset.z * cells->density.z * scale, last);
    uint64_t group = SHOUT_KEY | (uint64_t)((int64_t)sound->team - INT32_MIN) << (2 * SOUND_KEY_BITS);
    return (sound->is_shout ? group : 0) | wits_spread_to_even_bits(z) << 1 | wits_spread_to_even_bits(x);
}

static wits_sound_node join_sound_nodes(const wits_sound_node* a, const wits_sound_node* b, int second) {
    return (wits_sound_node){
        {wits_minf(a->low.x, b->low.x), wits_minf(a->low.y, b->low.y), wits_minf(a->low.z, b->low.z)},
        {wits_maxf(a->high.x, b->high.x), wits_maxf(a->high.y, b->high.y), wits_maxf(a->high.z, b->high.z)},
        wits_maxf(a->size, b->size),
        wits_mini(a->first_team, b->first_team),
        wits_maxi(a->last_team, b->last_team),
        wits_mini(a->rank, b->rank),
        second};
}

// Returns the node's number, or -1 for no sounds. The depth is at most the bits of a key and of a count.
static int build_sound_node(wits_sound_tree* tree, const wits_sound* sounds, int begin, int end) {
    if (begin == end) {
        return -1;
    }
    wits_sound_node* nodes = tree->nodes.items;
    int number = tree->nodes.count++;
    if (end - begin == 1) {
        int rank = tree->sorter.list.items[begin].value;
        const wits_sound* sound = &sounds[tree->grid.order.items[rank]];
        nodes[number] =
            (wits_sound_node){sound->position, sound->position, sound->size, sound->team, sound->team, rank, 0};
        return number;
    }
    int split = wits_morton_split(tree->sorter.list.items, begin, end);
    build_sound_node(tree, sounds, begin, split);
    int second = build_sound_node(tree, sounds, split, end);
    nodes[number] = join_sound_nodes(&nodes[number + 1], &nodes[second], second);
    return number;
}

bool wits_sound_tree_build(wits_sound_tree* tree, const wits_allocator* allocator, const wits_sound* sounds,
                           int count) {
    tree->nodes.count = 0;
    if (count == 0 || !WITS_RESERVE(allocator, tree->points, count) ||
        !WITS_RESERVE(allocator, tree->sorter.list, count) ||
        !WITS_RESERVE(allocator, tree->nodes, 2 * (int64_t)count)) {
        return count == 0;
    }
    int noise_count = 0;
    for (int i = 0; i < count; i++) {
        tree->points.items[i] = wits_ground(sounds[i].position);
        noise_count += !sounds[i].is_shout;
    }
    tree->sorter.list.count = count;
    if (!wits_cells_sort(&tree->grid, allocator, NULL, tree->points.items, count, (wits_vec2){0, 0})) {
        return false;
    }
    for (int rank = 0; rank < count; rank++) {
        const wits_sound* sound = &sounds[tree->grid.order.items[rank]];
        tree->sorter.list.items[rank] = (wits_keyed){key_of_sound(&tree->grid, sound), rank};
    }
    if (!wits_sort(&tree->sorter, allocator)) {
        return false;
    }
    tree->roots[0] = build_sound_node(tree, sounds, 0, noise_count);
    tree->roots[1] = build_sound_node(tree, sounds, noise_count, count);
    return true;
}

void wits_sound_tree_release(wits_sound_tree* tree, const wits_allocator* allocator) {
    wits_release(allocator, tree->points.items);
    wits_release(allocator, tree->nodes.items);
    wits_cells_release(&tree->grid, allocator);
    wits_sorter_release(&tree->sorter, allocator);
}

// How far the loudest of a node's sounds may carry for a listener, or -1 if it ignores them all.
WITS_INLINE float reach_of_node(const wits_sound_node* node, int team, float hearing, bool is_shout) {
    if (is_shout) {
        return team >= node->first_team && team <= node->last_team ? node->size : -1;
    }
    return (team != node->first_team || team != node->last_team) && hearing * node->size > 0 ? hearing * node->size
                                                                                             : -1;
}

static bool holds_sound_for(const wits_sound_node* nodes, int number, int team, float hearing, bool is_shout) {
    return number >= 0 && reach_of_node(&nodes[number], team, hearing, is_shout) >= 0 &&
           (!nodes[number].second || holds_sound_for(nodes, number + 1, team, hearing, is_shout) ||
            holds_sound_for(nodes, nodes[number].second, team, hearing, is_shout));
}

bool wits_sound_tree_concerns(const wits_sound_tree* tree, int team, float hearing) {
    return tree->nodes.count > 0 && (holds_sound_for(tree->nodes.items, tree->roots[0], team, hearing, false) ||
                                     holds_sound_for(tree->nodes.items, tree->roots[1], team, hearing, true));
}

typedef struct sound_search {
    const wits_sound_tree* tree;
    const wits_sound* sounds;
    wits_listener listener;
    bool is_shout;
    const wits_sound* best;
    float least;
    int rank;
} sound_search;

WITS_INLINE float squared_to_sound_node(const wits_sound_node* node, wits_vec3 ear) {
    wits_vec3 nearest = {wits_clampf(ear.x, node->low.x, node->high.x), wits_clampf(ear.y, node->low.y, node->high.y),
                         wits_clampf(ear.z, node->low.z, node->high.z)};
    return wits_distance_squared_3d(nearest, ear);
}

WITS_INLINE bool may_improve(const sound_search* search, const wits_sound_node* node, float squared) {
    return (squared < search->least || (squared == search->least && node->rank < search->rank)) &&
           sqrtf(squared) <= reach_of_node(node, search->listener.team, search->listener.hearing, search->is_shout);
}

static void search_sound_node(sound_search* search, const wits_sound_node* node, float squared) {
    if (!node->second) {
        const wits_sound* sound = &search->sounds[search->tree->grid.order.items[node->rank]];
        if (sound->maker.index != search->listener.id.index ||
            sound->maker.generation != search->listener.id.generation) {
            search->best = sound;
            search->least = squared;
            search->rank = node->rank;
        }
        return;
    }
    const wits_sound_node* children[] = {node + 1, &search->tree->nodes.items[node->second]};
    float squares[] = {squared_to_sound_node(children[0], search->listener.ear),
                       squared_to_sound_node(children[1], search->listener.ear)};
    int nearer = squares[1] < squares[0];
    if (may_improve(search, children[nearer], squares[nearer])) {
        search_sound_node(search, children[nearer], squares[nearer]);
    }
    if (may_improve(search, children[!nearer], squares[!nearer])) {
        search_sound_node(search, children[!nearer], squares[!nearer]);
    }
}

// The grid's cells round the ear are far quicker to scan than the tree is to descend. They hold the answer if no sound
// carries further, and mostly do if the sounds are many. Returns whether they held it.
static bool scan_sounds_round_ear(sound_search* search, float carry) {
    const wits_cells* grid = &search->tree->grid;
    float reach = wits_minf(1.5f * grid->cell.x, 1.01f * carry);
    if (reach <= carry && grid->order.count < MANY_SOUNDS) {
        return false;
    }
    for (wits_runs runs = wits_cells_around(grid, wits_ground(search->listener.ear), reach);
         wits_runs_next(grid, &runs);) {
        if (runs.end - runs.begin > LONGEST_SCANNED_RUN) {
            return false;
        }
        for (int rank = runs.begin; rank < runs.end; rank++) {
            const wits_sound* sound = &search->sounds[grid->order.items[rank]];
            float squared = wits_distance_squared_3d(sound->position, search->listener.ear);
            wits_sound_node leaf = {
                .size = sound->size, .first_team = sound->team, .last_team = sound->team, .rank = rank};
            if (sound->is_shout == search->is_shout && may_improve(search, &leaf, squared)) {
                search_sound_node(search, &leaf, squared);
            }
        }
    }
    return reach > carry || search->least < 0.99f * reach * reach;
}

const wits_sound* wits_sound_tree_nearest(const wits_sound_tree* tree, const wits_sound* sounds,
                                          const wits_listener* listener, bool is_shout) {
    if (tree->nodes.count == 0 || tree->roots[is_shout] < 0) {
        return NULL;
    }
    sound_search search = {tree, sounds, *listener, is_shout, .least = INFINITY};
    const wits_sound_node* root = &tree->nodes.items[tree->roots[is_shout]];
    float squared = squared_to_sound_node(root, listener->ear);
    if (may_improve(&search, root, squared) &&
        !scan_sounds_round_ear(&search, reach_of_node(root, listener->team, listener->hearing, is_shout))) {
        search_sound_node(&search, root, squared);
    }
    return search.best;
}
