// The library's own thread pool. The calling thread takes ranges too, so it never waits for a thread to wake.
#include "base/error.h"
#include "base/memory.h"
#include "base/options.h"
#include "base/tasks.h"

#include <pthread.h>

typedef struct pool_thread {
    struct worker_pool* pool;
    pthread_t handle;
    int number;
} pool_thread;

typedef struct worker_pool {
    wits_workers workers;
    wits_allocator allocator;
    pool_thread threads[WITS_MAX_WORKERS]; // From 1: worker 0 is the caller.

    pthread_mutex_t lock; // Guards all that follows.
    pthread_cond_t has_work;
    pthread_cond_t is_done;
    const wits_job* job;
    int range_count, taken_count, done_count;
    bool is_closing;
} worker_pool;

// Entered and left with the lock held.
static void take_ranges(worker_pool* pool, int worker) {
    while (pool->taken_count < pool->range_count) {
        const wits_job* job = pool->job;
        int number = pool->taken_count++;
        pthread_mutex_unlock(&pool->lock);
        wits_job_run_range(job, number, worker);
        pthread_mutex_lock(&pool->lock);
        if (++pool->done_count == pool->range_count) {
            pthread_cond_signal(&pool->is_done);
        }
    }
}

static void* serve_pool(void* argument) {
    pool_thread* thread = argument;
    worker_pool* pool = thread->pool;
    pthread_mutex_lock(&pool->lock);
    while (!pool->is_closing) {
        if (pool->taken_count < pool->range_count) {
            take_ranges(pool, thread->number);
        } else {
            pthread_cond_wait(&pool->has_work, &pool->lock);
        }
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

static void spread_over_pool(wits_workers* workers, const wits_job* job) {
    worker_pool* pool = (worker_pool*)workers;
    pthread_mutex_lock(&pool->lock);
    pool->job = job;
    pool->range_count = wits_range_count(job->count, job->grain);
    pool->taken_count = 0;
    pool->done_count = 0;
    pthread_cond_broadcast(&pool->has_work);
    take_ranges(pool, 0);
    while (pool->done_count < pool->range_count) {
        pthread_cond_wait(&pool->is_done, &pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
}

static const wits_workers_options default_workers = {.count = 1};

void wits_workers_options_fill(wits_workers_options* options, size_t size) {
    wits_options_give(options, size, &default_workers, sizeof default_workers);
}

wits_workers* wits_workers_create(const wits_workers_options* options, wits_error* error) {
    wits_workers_options given = default_workers;
    if (wits_options_take(&given, sizeof given, options, "wits_workers_options", error)) {
        return NULL;
    }
    if (given.count < 1 || given.count > WITS_MAX_WORKERS) {
        wits_fail(error, WITS_INVALID, "there can be 1 to %d threads, not %d", WITS_MAX_WORKERS, given.count);
        return NULL;
    }
    wits_allocator allocator = wits_allocator_or_default(given.allocator);
    worker_pool* pool = WITS_NEW(&allocator, worker_pool, 1);
    if (!pool) {
        wits_fail_memory(error);
        return NULL;
    }
    pool->allocator = allocator;
    pool->workers = (wits_workers){1, spread_over_pool};
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->has_work, NULL);
    pthread_cond_init(&pool->is_done, NULL);
    for (; pool->workers.count < given.count; pool->workers.count++) {
        pool_thread* thread = &pool->threads[pool->workers.count];
        *thread = (pool_thread){.pool = pool, .number = pool->workers.count};
        if (pthread_create(&thread->handle, NULL, serve_pool, thread) != 0) {
            wits_workers_destroy(&pool->workers);
            wits_fail(error, WITS_IO, "the system refused to start %d threads", given.count);
            return NULL;
        }
    }
    return &pool->workers;
}

void wits_workers_destroy(wits_workers* workers) {
    worker_pool* pool = (worker_pool*)workers;
    if (!pool) {
        return;
    }
    pthread_mutex_lock(&pool->lock);
    pool->is_closing = true;
    pthread_cond_broadcast(&pool->has_work);
    pthread_mutex_unlock(&pool->lock);
    for (int i = 1; i < workers->count; i++) {
        pthread_join(pool->threads[i].handle, NULL);
    }
    pthread_cond_destroy(&pool->is_done);
    pthread_cond_destroy(&pool->has_work);
    pthread_mutex_destroy(&pool->lock);
    wits_release(&pool->allocator, pool);
}
