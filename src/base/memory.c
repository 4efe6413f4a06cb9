// Allocation through a game's allocator, and the growth of arrays.
#include "base/memory.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

// A header before each block holds the block's size, and how far it is from the start of what was allocated. It is
// large enough to preserve the allocator's alignment.
enum {
    BLOCK_HEADER = 16,
    CACHE_LINE = 64,
    LEAST_ALIGNED_BLOCK = 2048,
};

static void* system_allocate(size_t size, void* context) {
    (void)context;
    return malloc(size);
}

static void system_release(void* memory, size_t size, void* context) {
    (void)size;
    (void)context;
    free(memory);
}

wits_allocator wits_allocator_or_default(const wits_allocator* given) {
    return given && given->allocate && given->release ? *given
                                                      : (wits_allocator){system_allocate, system_release, NULL};
}

static size_t block_size(const void* block) {
    size_t size = 0;
    memcpy(&size, (const char*)block - BLOCK_HEADER, sizeof size);
    return size;
}

static size_t overhead_for(size_t size) {
    return size < LEAST_ALIGNED_BLOCK ? BLOCK_HEADER : BLOCK_HEADER + CACHE_LINE;
}

void* wits_allocate(const wits_allocator* allocator, size_t count, size_t item_size) {
    if (item_size && count > (SIZE_MAX / 2) / item_size) {
        return NULL;
    }
    size_t size = count * item_size;
    char* memory = allocator->allocate(size + overhead_for(size), allocator->context);
    if (!memory) {
        return NULL;
    }
    size_t offset = overhead_for(size);
    offset -= offset > BLOCK_HEADER ? ((uintptr_t)memory + offset) % CACHE_LINE : 0;
    memcpy(memory + offset - BLOCK_HEADER, &size, sizeof size);
    memory[offset - 1] = (char)offset;
    return memset(memory + offset, 0, size);
}

void wits_release(const wits_allocator* allocator, void* block) {
    if (block) {
        size_t size = block_size(block);
        allocator->release((char*)block - ((const char*)block)[-1], size + overhead_for(size), allocator->context);
    }
}

bool wits_resize(const wits_allocator* allocator, void* block_address, size_t count, size_t item_size) {
    void* block = wits_allocate(allocator, count, item_size);
    if (!block) {
        return false;
    }
    void* old = NULL;
    memcpy(&old, block_address, sizeof old);
    if (old) {
        memcpy(block, old, block_size(old) < block_size(block) ? block_size(old) : block_size(block));
        wits_release(allocator, old);
    }
    memcpy(block_address, &block, sizeof block);
    return true;
}

char* wits_copy_text(const wits_allocator* allocator, const char* text, size_t length) {
    char* copy = wits_allocate(allocator, length + 1, 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

bool wits_grow(const wits_allocator* allocator, void* items_address, int* capacity, int64_t wanted, size_t item_size) {
    // Small arrays grow fourfold, so that a small game soon stops allocating.
    int64_t roomy = *capacity < 256 ? 4 * (int64_t)*capacity + 32 : (int64_t)*capacity + *capacity / 2;
    roomy = roomy < INT_MAX ? roomy : INT_MAX;
    int64_t count = wanted > roomy ? wanted : roomy;
    if (count > INT_MAX || !wits_resize(allocator, items_address, (size_t)count, item_size)) {
        return false;
    }
    *capacity = (int)count;
    return true;
}
