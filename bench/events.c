// 100,000 monsters, each sent one random event a tick.
#include "events.h"
#include "bench.h"

#include "base/random.h"

#include <stdlib.h>

enum {
    EVENT_ROUNDS = 15,
    EVENT_TICKS = 16, // In a round. Each has its own events, which is too many for a processor to learn.
};

typedef struct event_trial {
    const monster_side* side;
    void* self;
    const int* events;
    wits_change changes[MONSTER_COUNT];
    int64_t change_count;
    uint64_t hash; // Of every change, and at the end of every mood.
    bool has_failed;
} event_trial;

static double run_event_round(void* context) {
    event_trial* trial = context;
    double seconds = 0;
    for (int tick = 0; tick < EVENT_TICKS; tick++) {
        double start = bench_seconds();
        int count = trial->side->tick(trial->self, &trial->events[tick * MONSTER_COUNT], trial->changes);
        seconds += bench_seconds() - start;
        trial->has_failed |= count < 0;
        trial->change_count += count;
        for (const wits_change* change = trial->changes; change < trial->changes + count; change++) {
            trial->hash = wits_hash_int(trial->hash, (int64_t)change->index << 16 | change->from << 8 | change->to);
        }
    }
    return seconds;
}

static bool compare_event_trials(const bench* run, event_trial* ours, event_trial* peer) {
    comparison result =
        bench_compare((contender){run_event_round, ours}, (contender){run_event_round, peer}, EVENT_ROUNDS);
    for (int i = 0; i < MONSTER_COUNT; i++) {
        ours->hash = wits_hash_int(ours->hash, ours->side->mood(ours->self, i));
        peer->hash = wits_hash_int(peer->hash, peer->side->mood(peer->self, i));
    }
    if (ours->has_failed || peer->has_failed || ours->change_count == 0 || ours->hash != peer->hash) {
        return bench_fail(run, "Wits and %s did not report the same changes and final states", peer->side->name);
    }
    double to_nanoseconds = 1e9 / EVENT_TICKS / MONSTER_COUNT;
    bench_report(run, peer->side->name, result.ratio);
    bench_note(run, "%.2f ns an event against %.2f ns; %.0f%% are taken; %.2f bytes an instance",
               result.our_seconds * to_nanoseconds, result.peer_seconds * to_nanoseconds,
               100.0 * (double)ours->change_count / (EVENT_ROUNDS + 1) / EVENT_TICKS / MONSTER_COUNT,
               (double)wits_monster_bytes() / MONSTER_COUNT);
    return true;
}

static bool compare_events_with(const bench* run, const int* events, const monster_side* peer) {
    const monster_side* sides[] = {&wits_monsters, peer};
    event_trial* trials = calloc(2, sizeof *trials);
    for (int i = 0; trials && i < 2; i++) {
        trials[i].side = sides[i];
        trials[i].self = sides[i]->create();
        trials[i].events = events;
    }
    bool is_done = trials && trials[0].self && trials[1].self
                       ? compare_event_trials(run, &trials[0], &trials[1])
                       : bench_fail(run, "could not set up Wits and %s", peer->name);
    for (int i = 0; trials && i < 2; i++) {
        if (trials[i].self) {
            sides[i]->destroy(trials[i].self);
        }
    }
    free(trials);
    return is_done;
}

bool bench_events(const bench* run) {
    int* events = malloc(sizeof *events * EVENT_TICKS * MONSTER_COUNT);
    if (!events) {
        return bench_fail(run, "out of memory");
    }
    wits_random random = wits_random_stream(1, 0);
    for (int i = 0; i < EVENT_TICKS * MONSTER_COUNT; i++) {
        events[i] = (int)wits_random_below(&random, MONSTER_EVENT_COUNT);
    }
    bool is_done =
        compare_events_with(run, events, &switch_monsters) && compare_events_with(run, events, &msm_monsters);
    free(events);
    return is_done;
}
