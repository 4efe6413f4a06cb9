// An object pool: a game acquires its objects from it, and releases them to be reused.
//
//     wits_pool* pool = wits_pool_create(sizeof(disc), NULL, &error);
//     wits_pool_id id = wits_pool_acquire(pool, 0, &error);
//     disc* thrown = wits_pool_get(pool, id);
//     wits_pool_release(pool, id, &error);
//
// Each kind has a list of used objects and a list of free ones. An object keeps its kind and its address for good.
#ifndef WITS_POOL_H
#define WITS_POOL_H

#include "base.h"

typedef struct wits_pool wits_pool;

/// A handle to one object of one pool, valid from its acquire to its release.
typedef struct wits_pool_id {
    uint32_t index; ///< Identifies the object, from 0.
    uint32_t tag;   ///< Identifies the pool. It differs from run to run.
    uint64_t generation;
} wits_pool_id;

/// The two functions must not call the pool.
typedef struct wits_pool_options {
    size_t size;
    const wits_allocator* allocator;
    int kind_count; ///< Default 1, and at most 65,536.
    int limit;      ///< The most objects of each kind. Default 1024.
    /// Prepares an object on every acquire. A new object is zeroed. A reused one is as it was when released, so it can
    /// keep what was costly to make. Default NULL: the object is zeroed each time.
    void (*reset)(void* object, int kind, bool is_new, void* context);
    /// Called for every object, used or free, when the pool is destroyed. May be NULL.
    void (*dispose)(void* object, int kind, void* context);
    void* context;
} wits_pool_options;

WITS_API void wits_pool_options_fill(wits_pool_options* options, size_t size);
#define wits_pool_options_init(options) wits_pool_options_fill(options, WITS_END_OF(wits_pool_options, context))

/// Objects are aligned as the allocator's blocks are, and may be up to 1 GiB. `options` may be NULL.
WITS_API wits_pool* wits_pool_create(size_t object_size, const wits_pool_options* options, wits_error* error);
WITS_API void wits_pool_destroy(wits_pool* pool);

/// Takes a free object of a kind, or else makes one. Returns a null id on failure: WITS_TOO_LARGE at the limit.
WITS_API wits_pool_id wits_pool_acquire(wits_pool* pool, int kind, wits_error* error);

/// WITS_STALE_ID if the id is null, has been released, or is another pool's. It needs no memory.
WITS_API wits_status wits_pool_release(wits_pool* pool, wits_pool_id id, wits_error* error);

/// NULL, and -1, unless the id is in use.
WITS_API void* wits_pool_get(const wits_pool* pool, wits_pool_id id);
WITS_API int wits_pool_kind(const wits_pool* pool, wits_pool_id id);

typedef enum wits_pool_tally {
    WITS_POOL_USED = 0,
    WITS_POOL_FREE = 1,
    WITS_POOL_MADE = 2,   ///< The used and the free together.
    WITS_POOL_REUSED = 3, ///< How often an acquire took a free one.
} wits_pool_tally;

#define WITS_ALL_KINDS (-1)

WITS_API int64_t wits_pool_count(const wits_pool* pool, int kind, wits_pool_tally tally);

/// One of the used objects of a kind or of WITS_ALL_KINDS, from 0, or a null id past the last. A release moves the last
/// into the gap, so a loop that releases should go backwards.
WITS_API wits_pool_id wits_pool_used(const wits_pool* pool, int kind, int position);

#endif
