// The library's own thread pool, with one thread for each task. It has the same two calls as a game's task system.
#pragma once

#include "base/core.h"

typedef struct wits_threads wits_threads;

wits_threads* wits_threads_create(int count, const wits_allocator* allocator, wits_error* error);
void wits_threads_destroy(wits_threads* threads, const wits_allocator* allocator);

/// In both calls `context` is the wits_threads. There may be no more unfinished tasks than threads.
void* wits_threads_start(wits_task_fn* run, void* task, void* context);

/// A task that has not begun is dropped, because other workers have already taken all of its ranges.
void wits_threads_finish(void* handle, void* context);
