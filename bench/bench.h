// A benchmark runs Wits and a peer in turn on the same work, checks that both did it, and reports the ratio.
#pragma once

#include <wits/base.h>

#include <stdatomic.h>

#define BENCH_MAX_ROUNDS 15

typedef struct bench {
    const char* name;  ///< Of the benchmark that is running.
    const char* data;  ///< The folder that holds grids/, meshes/ and levels/.
    const char* level; ///< The one to run on, by its name without an extension. NULL for all.
    bool json;
} bench;

/// One side of a comparison.
typedef struct contender {
    /// Does one round of the work, and returns the seconds that count.
    double (*round)(void* context);
    void* context;
    double seconds[BENCH_MAX_ROUNDS]; ///< Of each round, once it has raced.
    int rounds;
} contender;

/// Processor time of this thread, so that other programs disturb it less.
double bench_seconds(void);

/// For work that has threads.
double bench_wall_seconds(void);

/// Puts the values in order.
double bench_median(double* values, int count);

/// Runs the sides in turn, `rounds` times after one round to warm up.
void bench_race(contender* sides, int count, int rounds);

/// The seconds of a side's median round.
double bench_time(const contender* side);

/// The median over the rounds of the peer's time over ours.
double bench_ratio(const contender* ours, const contender* peer);

/// An allocator that keeps count of the bytes that it has out.
wits_allocator bench_counting_allocator(atomic_size_t* bytes);

/// Releases the items of an array that has the default allocator.
void bench_release(void* items);

/// Prints the line for one peer. `variant` tells apart the kinds of work that it is given, and may be NULL.
void bench_report(const bench* run, const char* peer, const char* variant, double ratio);

/// Prints a line of detail for people. With --json it goes to stderr.
__attribute__((format(printf, 2, 3))) void bench_note(const bench* run, const char* format, ...);

/// Prints why a benchmark has no result, and returns false.
__attribute__((format(printf, 2, 3))) bool bench_fail(const bench* run, const char* format, ...);

bool bench_guards(const bench* run);
bool bench_events(const bench* run);
bool bench_paths(const bench* run);
bool bench_paths_index(const bench* run);
bool bench_paths_baked(const bench* run);
bool bench_rays(const bench* run);
bool bench_rays_baked(const bench* run);
bool bench_bake(const bench* run);
bool bench_regions(const bench* run);
bool bench_paths_costs(const bench* run);
bool bench_obstacles(const bench* run);
bool bench_orders(const bench* run);
bool bench_crowd(const bench* run);
bool bench_jams(const bench* run);
bool bench_horde(const bench* run);
bool bench_battle(const bench* run);
bool bench_snapshot(const bench* run);
bool bench_solve(const bench* run);
