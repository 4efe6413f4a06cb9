// 100,000 guards that patrol, chase or attack by their distance from a target.
#include "guards.h"
#include "bench.h"

#include "base/random.h"

#include <stdlib.h>

enum {
    GUARD_ROUNDS = 15,
    TICKS_IN_A_ROUND = 20,
};

// A distance goes to and fro between 0 and this, changing the state twice each way.
#define FARTHEST 15.0f
#define CHANGING_SHARE 0.005f

typedef struct guard_trial {
    const guard_side* side;
    void* self;
    float distances[GUARD_COUNT];
    float drifts[GUARD_COUNT];
    guard_tally tally;
    int ticks;
    bool has_failed;
} guard_trial;

void tally_change(guard_tally* tally, int guard, int state) {
    tally->changes++;
    tally->hash = wits_hash_int(wits_hash_int(tally->hash, guard), state);
}

static double run_tick(guard_trial* trial) {
    trial->side->write(trial->self, trial->distances);
    double start = bench_seconds();
    trial->has_failed |= !trial->side->tick(trial->self);
    double seconds = bench_seconds() - start;
    trial->tally.hash = wits_hash_int(trial->tally.hash, ++trial->ticks);
    trial->side->read(trial->self, &trial->tally);
    return seconds;
}

static double run_round(void* context) {
    guard_trial* trial = context;
    double seconds = 0;
    for (int tick = 0; tick < TICKS_IN_A_ROUND; tick++) {
        for (int i = 0; i < GUARD_COUNT; i++) {
            float distance = trial->distances[i] += trial->drifts[i];
            trial->drifts[i] *= distance < 0 || distance > FARTHEST ? -1.0f : 1.0f;
        }
        seconds += run_tick(trial);
    }
    return seconds;
}

static bool begin_trial(guard_trial* trial, const guard_side* side) {
    trial->side = side;
    trial->self = side->create();
    if (!trial->self) {
        return false;
    }
    wits_random random = wits_random_stream(1, 0);
    for (int i = 0; i < GUARD_COUNT; i++) {
        float speed = (0.5f + wits_random_unit(&random)) * CHANGING_SHARE * FARTHEST / 2;
        trial->distances[i] = FARTHEST * wits_random_unit(&random);
        trial->drifts[i] = wits_random_below(&random, 2) ? speed : -speed;
    }
    // The peers take one transition a tick, so they need two to reach any state. Drift never calls for more than one.
    run_tick(trial);
    run_tick(trial);
    trial->tally = (guard_tally){0};
    trial->ticks = 0;
    return true;
}

static bool compare_trials(const bench* run, guard_trial* ours, guard_trial* peer) {
    comparison result = bench_compare((contender){run_round, ours}, (contender){run_round, peer}, GUARD_ROUNDS);
    if (ours->has_failed || peer->has_failed || ours->tally.changes == 0 || ours->tally.hash != peer->tally.hash) {
        return bench_fail(run, "Wits and %s did not report the same changes", peer->side->name);
    }
    double to_nanoseconds = 1e9 / TICKS_IN_A_ROUND / GUARD_COUNT;
    bench_report(run, peer->side->name, result.ratio);
    bench_note(run, "%.2f ns a guard against %.2f ns; %.2f%% change each tick", result.our_seconds * to_nanoseconds,
               result.peer_seconds * to_nanoseconds, 100.0 * (double)ours->tally.changes / ours->ticks / GUARD_COUNT);
    return true;
}

static bool compare_with(const bench* run, const guard_side* peer) {
    guard_trial* trials = calloc(2, sizeof *trials);
    bool is_done = trials && begin_trial(&trials[0], &wits_guards) && begin_trial(&trials[1], peer)
                       ? compare_trials(run, &trials[0], &trials[1])
                       : bench_fail(run, "could not set up Wits and %s", peer->name);
    for (int i = 0; trials && i < 2 && trials[i].self; i++) {
        trials[i].side->destroy(trials[i].self);
    }
    free(trials);
    return is_done;
}

bool bench_guards(const bench* run) {
    return compare_with(run, &switch_guards) && compare_with(run, &lua_guards);
}
