// The frame that every kind of save shares.
#pragma once

#include "base/coder.h"

typedef enum wits_save_kind {
    WITS_SAVE_OF_WORLD,
    WITS_SAVE_OF_INSTANCES,
    WITS_SAVE_OF_CROWD,
    WITS_SAVE_OF_SENSES,
} wits_save_kind;

/// `object` is only tested for NULL, which is a fault.
wits_coder wits_save_begin(const void* object, wits_save_kind kind, wits_buffer* save, wits_error* error);

/// The allocator is the object's, or NULL if there is none or it is a world's part. Both are faults.
wits_coder wits_save_open(const wits_allocator* allocator, wits_save_kind kind, const void* bytes, size_t size,
                          wits_error* error);

#define WITS_SWAP(a, b)                 \
    do {                                \
        char spare[sizeof(a)];          \
        memcpy(spare, &(a), sizeof(a)); \
        (a) = (b);                      \
        memcpy(&(b), spare, sizeof(a)); \
    } while (0)
