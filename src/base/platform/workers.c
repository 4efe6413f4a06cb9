// Spreads a job over a task system, be it the game's or the library's own.
//
// Each worker has a share of the ranges, so that from stage to stage it finds the same agents in its cache. It then
// helps with the others' shares. The calling thread is a worker too, so a job ends however late its tasks are run.
#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"
#include "base/options.h"
#include "base/platform/tasks.h"
#include "base/platform/threads.h"

#include <stdatomic.h>

typedef struct job_share {
    struct work_force* force;
    atomic_int next;
    int end;
    char own_cache_line[112];
} job_share;

typedef struct work_force {
    wits_workers workers;
    wits_allocator allocator;
    wits_workers_options options;
    wits_threads* threads; // NULL if the game runs the tasks.
    const wits_job* job;
    int share_count;
    job_share shares[];
} work_force;

static void work_on_shares(void* task) {
    const job_share* own = task;
    work_force* force = own->force;
    int worker = (int)(own - force->shares);
    for (int i = 0; i < force->share_count; i++) {
        job_share* share = &force->shares[(worker + i) % force->share_count];
        for (int number = 0; (number = atomic_fetch_add(&share->next, 1)) < share->end;) {
            wits_job_run_range(force->job, number, worker);
        }
    }
}

static void spread_job(wits_workers* workers, const wits_job* job) {
    work_force* force = (work_force*)workers;
    int64_t range_count = wits_range_count(job->count, job->grain);
    int count = wits_mini(workers->count, (int)range_count);
    force->job = job;
    force->share_count = count;
    for (int i = 0; i < count; i++) {
        atomic_store(&force->shares[i].next, (int)(range_count * i / count));
        force->shares[i].end = (int)(range_count * (i + 1) / count);
    }
    void* handles[WITS_MAX_WORKERS];
    for (int i = 1; i < count; i++) {
        handles[i] = force->options.start_task(work_on_shares, &force->shares[i], force->options.context);
    }
    work_on_shares(&force->shares[0]);
    for (int i = 1; i < count; i++) {
        force->options.finish_task(handles[i], force->options.context);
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

static bool start_own_threads(work_force* force, wits_error* error) {
    force->threads = wits_threads_create(force->workers.count - 1, &force->allocator, error);
    force->options.start_task = wits_threads_start;
    force->options.finish_task = wits_threads_finish;
    force->options.context = force->threads;
    return force->threads != NULL;
}

wits_workers* wits_workers_create(const wits_workers_options* options, wits_error* error) {
    wits_workers_options given;
    if (take_workers_options(&given, options, error)) {
        return NULL;
    }
    wits_allocator allocator = wits_allocator_or_default(given.allocator);
    work_force* force = wits_allocate(&allocator, 1, sizeof *force + (size_t)given.count * sizeof(job_share));
    if (!force) {
        wits_fail_memory(error);
        return NULL;
    }
    force->workers = (wits_workers){given.count, spread_job};
    force->allocator = allocator;
    force->options = given;
    for (int i = 0; i < given.count; i++) {
        force->shares[i].force = force;
        atomic_init(&force->shares[i].next, 0);
    }
    if (!given.start_task && !start_own_threads(force, error)) {
        wits_release(&allocator, force);
        return NULL;
    }
    return &force->workers;
}

void wits_workers_destroy(wits_workers* workers) {
    work_force* force = (work_force*)workers;
    if (force) {
        wits_threads_destroy(force->threads, &force->allocator);
        wits_release(&force->allocator, force);
    }
}
