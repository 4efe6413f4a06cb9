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

wits_status wits_buffer_assign(wits_buffer* buffer, const void* bytes, size_t size, wits_error* error) {
    if (buffer) {
        buffer->bytes.count = 0;
        buffer->is_snapshot = false;
    }
    if (!buffer || (!bytes && size > 0)) {
        return wits_fail(error, WITS_INVALID, "wits_buffer_assign needs a buffer and bytes");
    }
    if (size > WITS_MAX_BUFFER_SIZE) {
        return wits_fail(error, WITS_TOO_LARGE, "a buffer can hold up to %d bytes", WITS_MAX_BUFFER_SIZE);
    }
    if (!WITS_RESERVE(&buffer->allocator, buffer->bytes, (int64_t)size)) {
        return wits_fail_memory(error);
    }
    if (size > 0) {
        memmove(buffer->bytes.items, bytes, size); // They may be a part of its own.
    }
    buffer->bytes.count = (int)size;
    return WITS_OK;
}
