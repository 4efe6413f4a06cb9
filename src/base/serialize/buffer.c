// The growing byte buffer that saves, snapshots and packs are written into.
#include "base/serialize/buffer.h"

#include "base/error.h"

wits_buffer* wits_buffer_create(const wits_allocator* allocator, wits_error* error) {
    wits_allocator chosen = wits_allocator_or_default(allocator);
    wits_buffer* buffer = WITS_NEW(&chosen, wits_buffer, 1);
    if (!buffer) {
        wits_fail_memory(error);
        return NULL;
    }
    buffer->allocator = chosen;
    return buffer;
}

void wits_buffer_destroy(wits_buffer* buffer) {
    if (buffer) {
        wits_release(&buffer->allocator, buffer->bytes.items);
        wits_release(&buffer->allocator, buffer);
    }
}

const void* wits_buffer_bytes(const wits_buffer* buffer) {
    return buffer ? buffer->bytes.items : NULL;
}

size_t wits_buffer_size(const wits_buffer* buffer) {
    return buffer ? (size_t)buffer->bytes.count : 0;
}
