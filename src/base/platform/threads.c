// The library's own thread pool, on POSIX threads.
#include "base/platform/threads.h"

#include "base/error.h"
#include "base/memory.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

enum {
    // The stages of a step follow each other closely, and waking from sleep takes as long as a small stage. So a thread
    // spins for about half a millisecond before it sleeps.
    YIELDS_BEFORE_SLEEP = 1000
};

typedef enum thread_state {
    THREAD_FREE = 1,
    THREAD_POSTED = 2,
    THREAD_RUNNING = 4,
    THREAD_CLOSING = 8,
} thread_state;

typedef struct own_thread {
    atomic_int state;
    wits_task_fn* run;
    void* task;
    pthread_t handle;
    pthread_mutex_t lock;
    pthread_cond_t has_changed;
} own_thread;

struct wits_threads {
    int count;
    int started_count;
    own_thread threads[];
};

static void set_thread_state(own_thread* thread, thread_state state) {
    pthread_mutex_lock(&thread->lock);
    atomic_store(&thread->state, (int)state);
    pthread_cond_broadcast(&thread->has_changed);
    pthread_mutex_unlock(&thread->lock);
}

static void await_thread_state(own_thread* thread, int wanted) {
    for (int i = 0; i < YIELDS_BEFORE_SLEEP; i++) {
        if (atomic_load(&thread->state) & wanted) {
            return;
        }
        sched_yield();
    }
    pthread_mutex_lock(&thread->lock);
    while (!(atomic_load(&thread->state) & wanted)) {
        pthread_cond_wait(&thread->has_changed, &thread->lock);
    }
    pthread_mutex_unlock(&thread->lock);
}

static bool claim_posted_task(own_thread* thread, thread_state next) {
    int posted = THREAD_POSTED;
    return atomic_compare_exchange_strong(&thread->state, &posted, (int)next);
}

static void* serve_tasks(void* argument) {
    own_thread* thread = argument;
    while (atomic_load(&thread->state) != THREAD_CLOSING) {
        await_thread_state(thread, THREAD_POSTED | THREAD_CLOSING);
        if (claim_posted_task(thread, THREAD_RUNNING)) {
            thread->run(thread->task);
            set_thread_state(thread, THREAD_FREE);
        }
    }
    return NULL;
}

void* wits_threads_start(wits_task_fn* run, void* task, void* context) {
    wits_threads* threads = context;
    own_thread* thread = &threads->threads[threads->started_count++];
    thread->run = run;
    thread->task = task;
    set_thread_state(thread, THREAD_POSTED);
    return thread;
}

void wits_threads_finish(void* handle, void* context) {
    wits_threads* threads = context;
    if (!claim_posted_task(handle, THREAD_FREE)) {
        await_thread_state(handle, THREAD_FREE);
    }
    threads->started_count--;
}

static void release_thread(own_thread* thread) {
    pthread_cond_destroy(&thread->has_changed);
    pthread_mutex_destroy(&thread->lock);
}

wits_threads* wits_threads_create(int count, const wits_allocator* allocator, wits_error* error) {
    wits_threads* threads = wits_allocate(allocator, 1, sizeof *threads + (size_t)count * sizeof(own_thread));
    if (!threads) {
        wits_fail_memory(error);
        return NULL;
    }
    for (; threads->count < count; threads->count++) {
        own_thread* thread = &threads->threads[threads->count];
        atomic_init(&thread->state, THREAD_FREE);
        pthread_mutex_init(&thread->lock, NULL);
        pthread_cond_init(&thread->has_changed, NULL);
        if (pthread_create(&thread->handle, NULL, serve_tasks, thread) != 0) {
            release_thread(thread);
            wits_threads_destroy(threads, allocator);
            wits_fail(error, WITS_IO, "the system refused to start %d threads", count);
            return NULL;
        }
    }
    return threads;
}

void wits_threads_destroy(wits_threads* threads, const wits_allocator* allocator) {
    for (int i = 0; threads && i < threads->count; i++) {
        set_thread_state(&threads->threads[i], THREAD_CLOSING);
        pthread_join(threads->threads[i].handle, NULL);
        release_thread(&threads->threads[i]);
    }
    wits_release(allocator, threads);
}
