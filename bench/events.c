// 100,000 monsters, each sent one random event a tick.
#include "events.h"
#include "bench.h"

#include "base/random.h"

#include <stdlib.h>

enum {
    EVENT_ROUNDS = 15,
    EVENT_TICKS = 16, // In a round. Each has its own events, which is too many for a processor to learn.
};

static const monster_side* const sides[] = {&wits_monsters, &wits_quiet_monsters, &switch_monsters, &table_monsters,
                                            &msm_monsters};

enum {
    FIRST_PEER = 2,
    SIDE_COUNT = sizeof sides / sizeof sides[0]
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

static bool compare_event_trials(const bench* run, event_trial* trials) {
    contender racers[SIDE_COUNT];
    for (int i = 0; i < SIDE_COUNT; i++) {
        racers[i] = (contender){.round = run_event_round, .context = &trials[i]};
    }
    bench_race(racers, SIDE_COUNT, EVENT_ROUNDS);
    bench_note(run, "%.0f%% are taken; Wits holds %.1f bytes an instance, or %.1f with no reports",
               100.0 * (double)trials->change_count / (EVENT_ROUNDS + 1) / EVENT_TICKS / MONSTER_COUNT,
               (double)wits_monster_bytes(trials[0].self) / MONSTER_COUNT,
               (double)wits_monster_bytes(trials[1].self) / MONSTER_COUNT);
    for (int i = 0; i < SIDE_COUNT; i++) {
        for (int monster = 0; monster < MONSTER_COUNT; monster++) {
            trials[i].hash = wits_hash_int(trials[i].hash, sides[i]->mood(trials[i].self, monster));
        }
        if (trials[i].has_failed || trials[i].change_count == 0 || trials[i].hash != trials->hash) {
            return bench_fail(run, "%s did not report the same changes and final states as the others", sides[i]->name);
        }
        bench_note(run, "%-20s %6.2f ns an event", sides[i]->name,
                   1e9 * bench_time(&racers[i]) / EVENT_TICKS / MONSTER_COUNT);
    }
    for (int i = FIRST_PEER; i < SIDE_COUNT; i++) {
        bench_report(run, sides[i]->name, NULL, bench_ratio(&racers[0], &racers[i]));
        bench_report(run, sides[i]->name, "with our reports off", bench_ratio(&racers[1], &racers[i]));
    }
    return true;
}

static bool compare_events(const bench* run, const int* events) {
    event_trial* trials = calloc(SIDE_COUNT, sizeof *trials);
    int begun = 0;
    for (; trials && begun < SIDE_COUNT; begun++) {
        trials[begun].side = sides[begun];
        trials[begun].events = events;
        trials[begun].self = sides[begun]->create();
        if (!trials[begun].self) {
            break;
        }
    }
    bool is_done = begun == SIDE_COUNT ? compare_event_trials(run, trials)
                                       : bench_fail(run, "could not set up %s", sides[begun]->name);
    for (int i = 0; i < begun; i++) {
        sides[i]->destroy(trials[i].self);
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
    bool is_done = compare_events(run, events);
    free(events);
    return is_done;
}
