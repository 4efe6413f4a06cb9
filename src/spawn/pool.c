// An object pool with generational ids, and a used list and a free list for each kind.
#include <wits/pool.h>

#include "base/chunk_array.h"
#include "base/error.h"
#include "base/hash.h"
#include "base/options.h"

#include <string.h>
#include <time.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#endif

enum {
    MOST_KINDS = 1 << 16,
    LARGEST_OBJECT = 1 << 30,
};

typedef struct pool_slot {
    uint64_t generation; // Odd while it is in use.
    int kind;
    int place; // Among its kind's members.
} pool_slot;

typedef struct pool_kind {
    WITS_ARRAY(int) members; // The used ones, and then the free.
    int used;
    int64_t reused;
} pool_kind;

struct wits_pool {
    wits_allocator allocator;
    wits_pool_options options;
    wits_chunk_array objects;
    WITS_ARRAY(pool_slot) slots;
    pool_kind* kinds;
    uint32_t tag;
};

static const wits_pool_options default_pool = {.kind_count = 1, .limit = 1024};

void wits_pool_options_fill(wits_pool_options* options, size_t size) {
    wits_options_give(options, size, &default_pool, sizeof default_pool);
}

// The tag includes the time, because a new pool often gets the address of one that was just destroyed.
static uint32_t tag_for(const wits_pool* pool) {
#ifdef _WIN32 // MinGW's C library has no timespec_get.
    LARGE_INTEGER now;
    QueryPerformanceCounter(&now);
    return (uint32_t)wits_hash_int((uintptr_t)pool, now.QuadPart);
#else
    struct timespec now = {0};
    timespec_get(&now, TIME_UTC);
    return (uint32_t)wits_hash_int(wits_hash_int((uintptr_t)pool, now.tv_sec), now.tv_nsec);
#endif
}

wits_pool* wits_pool_create(size_t object_size, const wits_pool_options* options, wits_error* error) {
    wits_pool_options given = default_pool;
    if (wits_options_take(&given, sizeof given, options, "wits_pool_options", error)) {
        return NULL;
    }
    if (object_size < 1 || object_size > LARGEST_OBJECT || given.kind_count < 1 || given.kind_count > MOST_KINDS ||
        given.limit < 1) {
        wits_fail(error, WITS_INVALID, "a pool needs objects of 1 byte to 1 GiB, 1 to %d kinds, and a limit above 0",
                  MOST_KINDS);
        return NULL;
    }
    wits_allocator allocator = wits_allocator_or_default(given.allocator);
    wits_pool* pool = WITS_NEW(&allocator, wits_pool, 1);
    pool_kind* kinds = pool ? WITS_NEW(&allocator, pool_kind, given.kind_count) : NULL;
    if (!kinds) {
        wits_release(&allocator, pool);
        wits_fail_memory(error);
        return NULL;
    }
    *pool = (wits_pool){allocator, given, wits_chunk_array_of(object_size), .kinds = kinds, tag_for(pool)};
    return pool;
}

void wits_pool_destroy(wits_pool* pool) {
    if (!pool) {
        return;
    }
    for (int i = 0; pool->options.dispose && i < pool->slots.count; i++) {
        pool->options.dispose(wits_chunk_array_at(&pool->objects, i), pool->slots.items[i].kind, pool->options.context);
    }
    for (int kind = 0; kind < pool->options.kind_count; kind++) {
        wits_release(&pool->allocator, pool->kinds[kind].members.items);
    }
    wits_chunk_array_release(&pool->objects, &pool->allocator);
    wits_release(&pool->allocator, pool->slots.items);
    wits_release(&pool->allocator, pool->kinds);
    wits_release(&pool->allocator, pool);
}

static bool pool_has_kind(const wits_pool* pool, int kind) {
    return pool && kind >= 0 && kind < pool->options.kind_count;
}

static wits_status make_object(wits_pool* pool, int kind, wits_error* error) {
    pool_kind* list = &pool->kinds[kind];
    if (list->members.count == pool->options.limit) {
        return wits_fail(error, WITS_TOO_LARGE, "all %d objects of kind %d are in use, which is the pool's limit",
                         list->used, kind);
    }
    if (!WITS_RESERVE(&pool->allocator, list->members, (int64_t)list->members.count + 1) ||
        !WITS_RESERVE(&pool->allocator, pool->slots, (int64_t)pool->slots.count + 1) ||
        !wits_chunk_array_add(&pool->objects, &pool->allocator)) {
        return wits_fail_memory(error);
    }
    pool->slots.items[pool->slots.count] = (pool_slot){0, kind, list->members.count};
    list->members.items[list->members.count++] = pool->slots.count++;
    return WITS_OK;
}

wits_pool_id wits_pool_acquire(wits_pool* pool, int kind, wits_error* error) {
    if (!pool_has_kind(pool, kind)) {
        wits_fail(error, WITS_INVALID, "the pool has no kind %d", kind);
        return (wits_pool_id){0};
    }
    pool_kind* list = &pool->kinds[kind];
    bool is_new = list->used == list->members.count;
    if (is_new && make_object(pool, kind, error)) {
        return (wits_pool_id){0};
    }
    int index = list->members.items[list->used++];
    list->reused += !is_new;
    if (pool->options.reset) {
        pool->options.reset(wits_chunk_array_at(&pool->objects, index), kind, is_new, pool->options.context);
    } else {
        memset(wits_chunk_array_at(&pool->objects, index), 0, pool->objects.item_size);
    }
    return (wits_pool_id){(uint32_t)index, pool->tag, ++pool->slots.items[index].generation};
}

static bool is_acquired(const wits_pool* pool, wits_pool_id id) {
    return pool && id.tag == pool->tag && id.index < (uint32_t)pool->slots.count && (id.generation & 1) &&
           pool->slots.items[id.index].generation == id.generation;
}

wits_status wits_pool_release(wits_pool* pool, wits_pool_id id, wits_error* error) {
    if (!is_acquired(pool, id)) {
        return wits_fail(error, WITS_STALE_ID, "%s",
                         !id.generation                 ? "the id is null"
                         : !pool || id.tag != pool->tag ? "the object is from another pool"
                                                        : "the object has already been released");
    }
    pool_slot* slot = &pool->slots.items[id.index];
    pool_kind* list = &pool->kinds[slot->kind];
    int last = list->members.items[--list->used];
    list->members.items[slot->place] = last;
    pool->slots.items[last].place = slot->place;
    list->members.items[list->used] = (int)id.index;
    slot->place = list->used;
    slot->generation++;
    return WITS_OK;
}

void* wits_pool_get(const wits_pool* pool, wits_pool_id id) {
    return is_acquired(pool, id) ? wits_chunk_array_at(&pool->objects, (int)id.index) : NULL;
}

int wits_pool_kind(const wits_pool* pool, wits_pool_id id) {
    return is_acquired(pool, id) ? pool->slots.items[id.index].kind : -1;
}

static int64_t pool_count_of(const pool_kind* list, wits_pool_tally tally) {
    switch (tally) {
    case WITS_POOL_USED: return list->used;
    case WITS_POOL_FREE: return list->members.count - list->used;
    case WITS_POOL_MADE: return list->members.count;
    case WITS_POOL_REUSED: return list->reused;
    default: return 0;
    }
}

int64_t wits_pool_count(const wits_pool* pool, int kind, wits_pool_tally tally) {
    int64_t count = pool_has_kind(pool, kind) ? pool_count_of(&pool->kinds[kind], tally) : 0;
    for (int each = 0; kind == WITS_ALL_KINDS && pool_has_kind(pool, each); each++) {
        count += pool_count_of(&pool->kinds[each], tally);
    }
    return count;
}

wits_pool_id wits_pool_used(const wits_pool* pool, int kind, int position) {
    if (kind == WITS_ALL_KINDS) {
        for (kind = 0; pool_has_kind(pool, kind) && position >= pool->kinds[kind].used; kind++) {
            position -= pool->kinds[kind].used;
        }
    }
    if (!pool_has_kind(pool, kind) || position < 0 || position >= pool->kinds[kind].used) {
        return (wits_pool_id){0};
    }
    int index = pool->kinds[kind].members.items[position];
    return (wits_pool_id){(uint32_t)index, pool->tag, pool->slots.items[index].generation};
}
