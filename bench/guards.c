// 100,000 guards that patrol, chase or attack by their distance from a target.
#include "guards.h"
#include "bench.h"

#include "base/maths.h"
#include "base/random.h"

#include <stdlib.h>

enum {
    GUARD_ROUNDS = 15,
    TICKS_IN_A_ROUND = 20,
};

// A distance goes to and fro between 0 and this, changing the state twice each way.
#define FARTHEST 15.0f

static const guard_side* const sides[] = {&wits_guards, &switch_guards, &table_guards, &lua_guards};

enum {
    SIDE_COUNT = sizeof sides / sizeof sides[0]
};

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
            float distance = trial->distances[i] + trial->drifts[i];
            float beyond = distance - wits_clampf(distance, 0, FARTHEST);
            trial->distances[i] = distance - 2 * beyond;
            trial->drifts[i] *= beyond != 0 ? -1.0f : 1.0f;
        }
        seconds += run_tick(trial);
    }
    return seconds;
}

static bool begin_trial(guard_trial* trial, const guard_side* side, float changing_share) {
    trial->side = side;
    trial->self = side->create();
    if (!trial->self) {
        return false;
    }
    wits_random random = wits_random_stream(1, 0);
    for (int i = 0; i < GUARD_COUNT; i++) {
        float speed = (0.5f + wits_random_unit(&random)) * changing_share * FARTHEST / 2;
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

static bool compare_trials(const bench* run, guard_trial* trials, const char* variant) {
    contender racers[SIDE_COUNT];
    for (int i = 0; i < SIDE_COUNT; i++) {
        racers[i] = (contender){.round = run_round, .context = &trials[i]};
    }
    bench_race(racers, SIDE_COUNT, GUARD_ROUNDS);
    bench_note(run, "%.2f%% change each tick", 100.0 * (double)trials->tally.changes / trials->ticks / GUARD_COUNT);
    for (int i = 0; i < SIDE_COUNT; i++) {
        if (trials[i].has_failed || trials[i].tally.changes == 0 || trials[i].tally.hash != trials->tally.hash) {
            return bench_fail(run, "%s did not report the same changes as the others", sides[i]->name);
        }
        bench_note(run, "%-20s %6.2f ns a guard", sides[i]->name,
                   1e9 * bench_time(&racers[i]) / TICKS_IN_A_ROUND / GUARD_COUNT);
    }
    for (int i = 1; i < SIDE_COUNT; i++) {
        bench_report(run, sides[i]->name, variant, bench_ratio(&racers[0], &racers[i]));
    }
    return true;
}

static bool compare_at_rate(const bench* run, float changing_share, const char* variant) {
    guard_trial* trials = calloc(SIDE_COUNT, sizeof *trials);
    int begun = 0;
    while (trials && begun < SIDE_COUNT && begin_trial(&trials[begun], sides[begun], changing_share)) {
        begun++;
    }
    bool is_done = begun == SIDE_COUNT ? compare_trials(run, trials, variant)
                                       : bench_fail(run, "could not set up %s", sides[begun]->name);
    for (int i = 0; i < begun; i++) {
        sides[i]->destroy(trials[i].self);
    }
    free(trials);
    return is_done;
}

bool bench_guards(const bench* run) {
    return compare_at_rate(run, 0.005f, NULL) && compare_at_rate(run, 0.05f, "with 5% changing") &&
           compare_at_rate(run, 0.2f, "with 20% changing");
}
