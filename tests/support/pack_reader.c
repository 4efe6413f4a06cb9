#include "support/pack_reader.h"

#include "support/support.h"

#include <string.h>

static wits_status read_counted(uint64_t offset, void* bytes, size_t size, void* context) {
    pack_reader* reader = context;
    assert_true(offset <= reader->size && size <= reader->size - offset);
    if (++reader->calls == reader->refuse_call) {
        return WITS_IO;
    }
    reader->bytes_read += size;
    memcpy(bytes, reader->bytes + offset, size);
    return WITS_OK;
}

wits_pack* open_on_demand(pack_reader* reader, const wits_allocator* allocator, wits_error* error) {
    return wits_pack_open_from(read_counted, reader, reader->size, allocator, error);
}
