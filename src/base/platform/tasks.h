// A parallel for. Work is split into ranges that do not depend on the number of threads, so results do not either.
#pragma once

#include "base/core.h"

typedef struct wits_range {
    int begin, end;
    int number; // Which range this is. Store results by this number, and merge them in order.
    int worker; // Which thread runs it, below wits_workers_count. Use it only to pick scratch memory.
} wits_range;

typedef void wits_range_fn(void* context, wits_range range);

typedef struct wits_job {
    wits_range_fn* run;
    void* context;
    int count; // Items in all.
    int grain; // Items in a range.
} wits_job;

// The pool is reached through a pointer, so a game that makes none links no threads.
struct wits_workers {
    int count;
    void (*spread)(wits_workers* workers, const wits_job* job);
};

static inline int wits_workers_count(const wits_workers* workers) {
    return workers ? workers->count : 1;
}

static inline int wits_range_count(int count, int grain) {
    return (count + grain - 1) / grain;
}

static inline void wits_job_run_range(const wits_job* job, int number, int worker) {
    int begin = number * job->grain;
    int end = job->count - begin < job->grain ? job->count : begin + job->grain;
    job->run(job->context, (wits_range){begin, end, number, worker});
}

/// Runs every range and returns when all are done. `workers` may be NULL.
static inline void wits_parallel_for(wits_workers* workers, int count, int grain, wits_range_fn* run, void* context) {
    wits_job job = {run, context, count, grain};
    if (wits_workers_count(workers) > 1 && count > grain) {
        workers->spread(workers, &job);
        return;
    }
    for (int number = 0; number < wits_range_count(count, grain); number++) {
        wits_job_run_range(&job, number, 0);
    }
}
