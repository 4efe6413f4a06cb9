// A benchmark runs Wits and a peer in turn on the same work, checks that both did it, and reports the ratio.
#pragma once

#include <stdbool.h>

typedef struct bench {
    const char* name; ///< Of the benchmark that is running.
    const char* data; ///< The folder that holds grids/.
    bool json;
} bench;

/// One side of a comparison.
typedef struct contender {
    /// Does one round of the work, and returns the seconds that count.
    double (*round)(void* context);
    void* context;
} contender;

typedef struct comparison {
    double ratio;        ///< The median of the peer's time over ours.
    double our_seconds;  ///< Of the median round.
    double peer_seconds; ///< Of the median round.
} comparison;

/// Processor time of this thread, so that other programs disturb it less.
double bench_seconds(void);

/// For work that has threads.
double bench_wall_seconds(void);

/// Puts the values in order.
double bench_median(double* values, int count);

/// Runs both sides in turn, `rounds` times (at most 64) after one round to warm up.
comparison bench_compare(contender ours, contender peer, int rounds);

/// Prints the line for one peer.
void bench_report(const bench* run, const char* peer, double ratio);

/// Prints a line of detail for people. With --json it goes to stderr.
__attribute__((format(printf, 2, 3))) void bench_note(const bench* run, const char* format, ...);

/// Prints why a benchmark has no result, and returns false.
__attribute__((format(printf, 2, 3))) bool bench_fail(const bench* run, const char* format, ...);

bool bench_guards(const bench* run);
bool bench_events(const bench* run);
bool bench_paths(const bench* run);
bool bench_paths_index(const bench* run);
bool bench_obstacles(const bench* run);
bool bench_crowd(const bench* run);
bool bench_jams(const bench* run);
bool bench_horde(const bench* run);
bool bench_snapshot(const bench* run);
bool bench_solve(const bench* run);
