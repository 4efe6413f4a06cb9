// Groups the front of the path queue into batches: by destination, and in a long queue then by near ends.
#include "crowd/crowd.h"

// In radii.
#define NEAR_GOALS 48.0f
#define NEAR_STARTS 192.0f

enum {
    SMALLEST_TABLE = 256
};

static const wits_crowd_agent* agent_in_queue(const wits_crowd* crowd, int position) {
    return &crowd->agents[crowd->path_queue.slots.items[position]];
}

// What the members of a batch have in common: their destination, or else the squares of their ends.
typedef struct batch_key {
    const wits_mesh* mesh;
    int layer;
    wits_vec2 end, start;
} batch_key;

static wits_vec2 square_of(wits_vec2 point, float side) {
    return (wits_vec2){floorf(point.x / side), floorf(point.z / side)};
}

static batch_key key_of(const wits_crowd_agent* agent, bool is_near_enough) {
    wits_location end = wits_agent_destination(agent);
    return is_near_enough ? (batch_key){agent->mesh, end.layer, square_of(end.point, NEAR_GOALS * agent->radius),
                                        square_of(agent->at.point, NEAR_STARTS * agent->radius)}
                          : (batch_key){agent->mesh, end.layer, end.point, {0, 0}};
}

static bool are_same_keys(batch_key a, batch_key b) {
    return a.mesh == b.mesh && a.layer == b.layer && wits_same_point(a.end, b.end) && wits_same_point(a.start, b.start);
}

// The hash table's entry for the last member of an agent's batch, or the free entry where that belongs.
static int* entry_of_batch(const wits_crowd* crowd, const wits_crowd_agent* agent, bool is_near_enough) {
    int* table = crowd->path_queue.last_in_batch.items;
    uint64_t mask = (uint64_t)crowd->path_queue.last_in_batch.count - 1;
    batch_key key = key_of(agent, is_near_enough);
    uint64_t entry =
        wits_hash_float(wits_hash_float(0, key.end.x + 0.37f * key.start.x), key.end.z + 0.37f * key.start.z) & mask;
    while (table[entry] >= 0 && !are_same_keys(key, key_of(agent_in_queue(crowd, table[entry]), is_near_enough))) {
        entry = (entry + 1) & mask;
    }
    return &table[entry];
}

// Joins the batches that have one member, where their keys agree.
static void merge_batches(wits_crowd* crowd, bool is_near_enough) {
    wits_path_queue* path_queue = &crowd->path_queue;
    int* heads = path_queue->batch_heads.items;
    int* next = path_queue->next_in_batch.items;
    memset(path_queue->last_in_batch.items, -1, (size_t)path_queue->last_in_batch.count * sizeof(int));
    int kept = 0;
    for (int i = 0; i < path_queue->batch_heads.count; i++) {
        int position = heads[i];
        const wits_crowd_agent* agent = agent_in_queue(crowd, position);
        int alone = -1;
        int* last =
            next[position] < 0 && wits_can_join_batch(agent) ? entry_of_batch(crowd, agent, is_near_enough) : &alone;
        *(*last < 0 ? &heads[kept++] : &next[*last]) = position;
        *last = position;
    }
    path_queue->batch_heads.count = kept;
}

bool wits_path_queue_form_batches(wits_crowd* crowd, int length) {
    wits_path_queue* path_queue = &crowd->path_queue;
    int table_size = SMALLEST_TABLE;
    while (table_size < 2 * length) {
        table_size *= 2;
    }
    if (!WITS_RESERVE(&crowd->allocator, path_queue->batch_heads, table_size / 2) ||
        !WITS_RESERVE(&crowd->allocator, path_queue->next_in_batch, table_size / 2) ||
        !WITS_RESERVE(&crowd->allocator, path_queue->last_in_batch, table_size)) {
        return false;
    }
    path_queue->last_in_batch.count = table_size;
    path_queue->batch_heads.count = 0;
    for (int position = 0; position < length; position++) {
        path_queue->next_in_batch.items[position] = -1;
        path_queue->batch_heads.items[path_queue->batch_heads.count] = position;
        path_queue->batch_heads.count += agent_in_queue(crowd, position)->wants_path;
    }
    merge_batches(crowd, false);
    if (!wits_path_queue_is_short(crowd)) {
        merge_batches(crowd, true);
    }
    return true;
}
