// Runs a parallel job on a task system, either the game's or the library's own.
//
// Each worker starts on its own share of the ranges, so that from stage to stage it finds the same agents in its cache.
// It then steals from the other shares. The calling thread is a worker too, so a job ends however late its tasks run.
#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"
#include "base/options.h"
#include "base/platform/tasks.h"
#include "base/platform/threads.h"

#include <stdatomic.h>

typedef struct job_share {
    struct worker_pool* pool;
    atomic_int next;
    int end;
    char own_cache_line[112];
} job_share;

typedef struct worker_pool {
    wits_workers workers;
    wits_allocator allocator;
    wits_workers_options options;
    wits_threads* threads; // NULL if the game runs the tasks.
    const wits_job* job;
    int share_count;
    job_share shares[];
} worker_pool;

static void work_on_shares(void* task) {
    const job_share* own = task;
    worker_pool* pool = own->pool;
    int worker = (int)(own - pool->shares);
    for (int i = 0; i < pool->share_count; i++) {
        job_share* share = &pool->shares[(worker + i) % pool->share_count];
        for (int number = 0; (number = atomic_fetch_add(&share->next, 1)) < share->end;) {
            wits_job_run_range(pool->job, number, worker);
        }
    }
}

static void spread_job(wits_workers* workers, const wits_job* job) {
    worker_pool* pool = (worker_pool*)workers;
    int64_t range_count = wits_range_count(job->count, job->grain);
    int count = wits_mini(workers->count, (int)range_count);
    pool->job = job;
    pool->share_count = count;
    for (int i = 0; i < count; i++) {
        atomic_store(&pool->shares[i].next, (int)(range_count * i / count));
        pool->shares[i].end = (int)(range_count * (i + 1) / count);
    }
    void* handles[WITS_MAX_WORKERS];
    for (int i = 1; i < count; i++) {
        handles[i] = pool->options.start_task(work_on_shares, &pool->shares[i], pool->options.context);
    }
    work_on_shares(&pool->shares[0]);
    for (int i = 1; i < count; i++) {
        pool->options.finish_task(handles[i], pool->options.context);
    }
}

static const wits_workers_options default_workers = {.count = 1};

void wits_workers_options_fill(wits_workers_options* options, size_t size) {
    wits_options_give(options, size, &default_workers, sizeof default_workers);
}

static wits_status take_workers_options(wits_workers_options* ours, const wits_workers_options* theirs,
                                        wits_error* error) {
    *ours = default_workers;
    if (wits_options_take(ours, sizeof *ours, theirs, "wits_workers_options", error)) {
        return WITS_INVALID;
    }
    if (ours->count < 1 || ours->count > WITS_MAX_WORKERS) {
        return wits_fail(error, WITS_INVALID, "there can be 1 to %d threads, not %d", WITS_MAX_WORKERS, ours->count);
    }
    if (!ours->start_task != !ours->finish_task) {
        return wits_fail(error, WITS_INVALID, "a task system needs both start_task and finish_task");
    }
    return WITS_OK;
}

static bool start_own_threads(worker_pool* pool, wits_error* error) {
    pool->threads = wits_threads_create(pool->workers.count - 1, &pool->allocator, error);
    pool->options.start_task = wits_threads_start;
    pool->options.finish_task = wits_threads_finish;
    pool->options.context = pool->threads;
    return pool->threads != NULL;
}

wits_workers* wits_workers_create(const wits_workers_options* options, wits_error* error) {
    wits_workers_options given;
    if (take_workers_options(&given, options, error)) {
        return NULL;
    }
    wits_allocator allocator = wits_allocator_or_default(given.allocator);
    worker_pool* pool = wits_allocate(&allocator, 1, sizeof *pool + (size_t)given.count * sizeof(job_share));
    if (!pool) {
        wits_fail_memory(error);
        return NULL;
    }
    pool->workers = (wits_workers){given.count, spread_job};
    pool->allocator = allocator;
    pool->options = given;
    for (int i = 0; i < given.count; i++) {
        pool->shares[i].pool = pool;
        atomic_init(&pool->shares[i].next, 0);
    }
    if (!given.start_task && !start_own_threads(pool, error)) {
        wits_release(&allocator, pool);
        return NULL;
    }
    return &pool->workers;
}

void wits_workers_destroy(wits_workers* workers) {
    worker_pool* pool = (worker_pool*)workers;
    if (pool) {
        wits_threads_destroy(pool->threads, &pool->allocator);
        wits_release(&pool->allocator, pool);
    }
}
