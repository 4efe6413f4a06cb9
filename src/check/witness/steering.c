// A trail that needs much luck, or that ignores times, is seldom followed to its end. So after each move this looks at
// where the instance really is, and heads on from there by the fewest moves among the keys.
#include "check/witness/player.h"

enum {
    MOST_MOVES = 1000, // With one seed.
    MOST_WORK = 2000000,
    WORK_OF_A_MOVE = 50,
    WHIM = 6, // Once it has gone astray, one move in so many is made at random, so that it does not go round and round.
};

typedef struct homing {
    wits_player* player;
    const wits_checker* checker;
    int last_key, last_result;
    int* first_results; // By key: how the way to it from the instance begins, plus one. All 0 between searches.
    int* queue;
    int work;
    wits_random random;
} homing;

// The first result of a shortest way from a key, or -1.
static int head_for_goal(homing* self, int from) {
    int count = 1;
    self->queue[0] = from;
    self->first_results[from] = self->last_result + 1;
    for (int taken = 0; taken < count && !self->first_results[self->last_key]; taken++) {
        int key = self->queue[taken];
        for (wits_each_result each = wits_results_of(self->checker, key); wits_next_result(self->checker, &each);
             self->work++) {
            int to = wits_result_at(self->checker, each.result)->key;
            if (to >= 0 && !self->first_results[to]) {
                self->first_results[to] = taken ? self->first_results[key] : each.result + 1;
                self->queue[count++] = to;
            }
        }
    }
    int result = self->first_results[self->last_key] - 1;
    while (count > 0) {
        self->first_results[self->queue[--count]] = 0;
    }
    return result;
}

static int any_result(homing* self, int key) {
    int chosen = -1;
    uint64_t count = 0;
    for (wits_each_result each = wits_results_of(self->checker, key); wits_next_result(self->checker, &each);
         self->work++) {
        bool goes_on = wits_result_at(self->checker, each.result)->key >= 0;
        chosen = goes_on && wits_random_below(&self->random, ++count) == 0 ? each.result : chosen;
    }
    return chosen;
}

static bool try_seed(homing* self, wits_steps* steps, int start) {
    wits_player* player = self->player;
    bool has_strayed = false;
    for (int moves = 0, key = -1, result = start; result >= 0 && moves < MOST_MOVES && self->work < MOST_WORK;
         moves++) {
        wits_player_take(player, steps, key, result, 0);
        self->work += WORK_OF_A_MOVE;
        if (!player->check->lacks_memory && wits_player_has_met_goal(player)) {
            return wits_player_replay(player, steps);
        }
        key = wits_player_key(player);
        has_strayed |= key != wits_result_at(self->checker, result)->key || result == self->last_result;
        bool is_whim = has_strayed && wits_random_below(&self->random, WHIM) == 0;
        result = key < 0 ? -1 : is_whim ? any_result(self, key) : head_for_goal(self, key);
    }
    self->work += MOST_MOVES;
    return false;
}

bool wits_player_home(wits_player* self, wits_steps* steps, int start, wits_check_trail trail) {
    const wits_checker* checker = self->checker;
    int* memory = trail.node < 0 ? NULL : WITS_NEW(&self->check->allocator, int, 2 * (int64_t)checker->key_facts.count);
    self->check->lacks_memory |= trail.node >= 0 && !memory;
    if (!memory) {
        return false;
    }
    homing search = {self,
                     checker,
                     wits_node_at(checker, trail.node)->key,
                     trail.result,
                     memory,
                     memory + checker->key_facts.count,
                     .random = wits_random_stream(1, 0)};
    bool is_found = false;
    for (self->seed = 0; !is_found && search.work < MOST_WORK && !self->check->lacks_memory;) {
        self->seed++;
        is_found = try_seed(&search, steps, start);
    }
    wits_release(&self->check->allocator, memory);
    return is_found;
}
