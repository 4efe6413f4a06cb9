// The fields of the public byte buffer.
#pragma once

#include <wits/buffer.h>

#include "base/memory.h"

/// Empty when zeroed but for its allocator.
struct wits_buffer {
    wits_allocator allocator;
    WITS_ARRAY(uint8_t) bytes;
    bool is_snapshot; // Only then may its bytes be trusted, and hold pointers.
};
