// The library's own threads: a task system of the same two calls that a game may give, with one thread for each task.
#pragma once

#include "base/core.h"

typedef struct wits_threads wits_threads;

wits_threads* wits_threads_create(int count, const wits_allocator* allocator, wits_error* error);
void wits_threads_destroy(wits_threads* threads, const wits_allocator* allocator);

/// The context of both is the threads. No more than their count may be started and not yet finished.
void* wits_threads_start(wits_task_fn* run, void* task, void* context);

/// A task that no thread has begun by now is dropped, since its ranges have all been taken by others.
void wits_threads_finish(void* handle, void* context);
