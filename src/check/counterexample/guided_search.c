// Guided search for a counterexample. A real instance seldom follows a trace that needs much luck, or that ignores
// time. So after each move this finds the instance's actual key, and plans again from there by the fewest moves.
#include "check/counterexample/replayer.h"

enum {
    MAX_GUIDED_MOVES = 1000, // With one seed.
    MAX_GUIDED_WORK = 2000000,
    WORK_OF_A_MOVE = 50,
    RANDOM_MOVE_ODDS = 6, // After the instance strays, one move in this many is random, to break cycles.
};

typedef struct guided_search {
    wits_replayer* replayer;
    const wits_checker* checker;
    int last_key, last_edge;
    int* first_edges; // By key: the first edge of the path to it, plus one. All 0 between searches.
    int* queue;
    int work;
    wits_random random;
} guided_search;

// Breadth-first search: the first edge of a shortest path from a key to the goal, or -1.
static int head_for_goal(guided_search* self, int from) {
    int count = 1;
    self->queue[0] = from;
    self->first_edges[from] = self->last_edge + 1;
    for (int taken = 0; taken < count && !self->first_edges[self->last_key]; taken++) {
        int key = self->queue[taken];
        for (wits_edge_iterator each = wits_edges_of_key(self->checker, key);
             wits_next_check_edge(self->checker, &each); self->work++) {
            int to = wits_check_edge_at(self->checker, each.edge)->key;
            if (to >= 0 && !self->first_edges[to]) {
                self->first_edges[to] = taken ? self->first_edges[key] : each.edge + 1;
                self->queue[count++] = to;
            }
        }
    }
    int edge = self->first_edges[self->last_key] - 1;
    while (count > 0) {
        self->first_edges[self->queue[--count]] = 0;
    }
    return edge;
}

static int any_edge_of_key(guided_search* self, int key) {
    int chosen = -1;
    uint64_t count = 0;
    for (wits_edge_iterator each = wits_edges_of_key(self->checker, key); wits_next_check_edge(self->checker, &each);
         self->work++) {
        bool goes_on = wits_check_edge_at(self->checker, each.edge)->key >= 0;
        chosen = goes_on && wits_random_below(&self->random, ++count) == 0 ? each.edge : chosen;
    }
    return chosen;
}

static bool try_seed(guided_search* self, wits_steps* steps, int start) {
    wits_replayer* replayer = self->replayer;
    bool has_strayed = false;
    for (int moves = 0, key = -1, edge = start; edge >= 0 && moves < MAX_GUIDED_MOVES && self->work < MAX_GUIDED_WORK;
         moves++) {
        wits_replayer_take(replayer, steps, key, edge, 0);
        self->work += WORK_OF_A_MOVE;
        if (!replayer->check->lacks_memory && wits_replayer_has_met_goal(replayer)) {
            return wits_replayer_replay(replayer, steps);
        }
        key = wits_replayer_key(replayer);
        has_strayed |= key != wits_check_edge_at(self->checker, edge)->key || edge == self->last_edge;
        bool is_random_move = has_strayed && wits_random_below(&self->random, RANDOM_MOVE_ODDS) == 0;
        edge = key < 0 ? -1 : is_random_move ? any_edge_of_key(self, key) : head_for_goal(self, key);
    }
    self->work += MAX_GUIDED_MOVES;
    return false;
}

bool wits_replayer_steer(wits_replayer* self, wits_steps* steps, int start, wits_check_trace trace) {
    const wits_checker* checker = self->checker;
    int* memory = trace.node < 0 ? NULL : WITS_NEW(&self->check->allocator, int, 2 * (int64_t)checker->key_facts.count);
    self->check->lacks_memory |= trace.node >= 0 && !memory;
    if (!memory) {
        return false;
    }
    guided_search search = {self,
                            checker,
                            wits_node_at(checker, trace.node)->key,
                            trace.edge,
                            memory,
                            memory + checker->key_facts.count,
                            .random = wits_random_stream(1, 0)};
    bool is_found = false;
    for (self->seed = 0; !is_found && search.work < MAX_GUIDED_WORK && !self->check->lacks_memory;) {
        self->seed++;
        is_found = try_seed(&search, steps, start);
    }
    wits_release(&self->check->allocator, memory);
    return is_found;
}
