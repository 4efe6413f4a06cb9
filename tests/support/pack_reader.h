// A pack's bytes behind a wits_read_fn that counts and refuses.
#pragma once

#include <wits/pack.h>

typedef struct pack_reader {
    const uint8_t* bytes;
    size_t size;
    int calls;
    int refuse_call; ///< Which call fails, from 1. With 0, none does.
    size_t bytes_read;
} pack_reader;

/// The reader outlives the pack. A read past its end fails the test.
wits_pack* open_on_demand(pack_reader* reader, const wits_allocator* allocator, wits_error* error);
