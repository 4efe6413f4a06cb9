// The frame of every binary file: a header with magic, version and size, and a checksum at the end.
#include "base/error.h"
#include "base/hash.h"
#include "base/serialize/serializer.h"

enum {
    SIZE_AT = WITS_MAGIC_SIZE + 4,
    FRAME_HEAD = SIZE_AT + 4,
    FRAME_SIZE = FRAME_HEAD + 8,
};

// New state goes into a section of a save. Raise a version only to change what is there, and keep reading the earlier
// ones by the serializer's `version`. `wits pack` copies another pack's entries as they are, so an entry says
// for itself which form it has.
const wits_format wits_formats[] = {
    [WITS_SAVE_FILE] = {"save", "WITSSAVE", 2},
    [WITS_RECORDING_FILE] = {"recording", "WITS_REC", 1},
    [WITS_PACK_FILE] = {"pack", "WITSPACK", 2},
};

static uint64_t little_endian_at(const uint8_t* bytes) {
    return (uint64_t)bytes[0] | (uint64_t)bytes[1] << 8 | (uint64_t)bytes[2] << 16 | (uint64_t)bytes[3] << 24 |
           (uint64_t)bytes[4] << 32 | (uint64_t)bytes[5] << 40 | (uint64_t)bytes[6] << 48 | (uint64_t)bytes[7] << 56;
}

uint64_t wits_checksum(const uint8_t* bytes, size_t size) {
    uint64_t sum = size;
    size_t done = 0;
    for (; size - done >= 8; done += 8) {
        sum = wits_mix(sum ^ little_endian_at(bytes + done));
    }
    for (; done < size; done++) {
        sum = wits_mix(sum ^ bytes[done]);
    }
    return sum;
}

wits_serializer wits_serializer_begin(wits_buffer* buffer, const wits_format* format, wits_error* error) {
    if (!buffer) {
        wits_serializer refused = wits_serializer_from(NULL, 0, format->name, NULL, error);
        wits_serializer_fail(&refused, WITS_INVALID, "a %s needs a buffer", format->name);
        return refused;
    }
    buffer->bytes.count = 0;
    buffer->is_snapshot = false;
    wits_serializer stream = wits_serializer_onto(buffer, error);
    stream.name = format->name;
    stream.version = format->version;
    wits_serialize_bytes(&stream, (void*)format->magic, WITS_MAGIC_SIZE);
    wits_serialize_cell(&stream, &(uint32_t){(uint32_t)format->version});
    wits_serialize_cell(&stream, &(uint32_t){0});
    return stream;
}

void wits_patch_size(wits_buffer* buffer, int offset, int size) {
    for (int i = 0; i < 4; i++) {
        buffer->bytes.items[offset + i] = (uint8_t)((uint32_t)size >> 8 * i);
    }
}

wits_status wits_serializer_end(wits_serializer* stream) {
    wits_buffer* out = stream->out;
    if (!stream->status) {
        wits_patch_size(out, SIZE_AT, out->bytes.count + 8);
        wits_serialize_bits(stream, &(uint64_t){wits_checksum(out->bytes.items, (size_t)out->bytes.count)});
    }
    if (stream->status && out) {
        out->bytes.count = 0;
    }
    return stream->status;
}

bool wits_has_magic(const void* bytes, size_t size, const wits_format* format) {
    return bytes && size >= WITS_MAGIC_SIZE && memcmp(bytes, format->magic, WITS_MAGIC_SIZE) == 0;
}

wits_status wits_require_magic(const void* bytes, size_t size, const wits_format* format, wits_source source,
                               wits_error* error) {
    return wits_has_magic(bytes, size, format)
               ? WITS_OK
               : wits_fail_at(error, WITS_INVALID, source, size ? "this is not a %s" : "this %s is empty",
                              format->name);
}

static size_t size_of_frame(const uint8_t* bytes) {
    return (size_t)(little_endian_at(bytes + WITS_MAGIC_SIZE) >> 32);
}

bool wits_has_whole_frame(const uint8_t* bytes, size_t size) {
    return size >= FRAME_SIZE && size_of_frame(bytes) <= size;
}

bool wits_frame_ends_in_zeros(const uint8_t* bytes, size_t size) {
    size_t framed = size_of_frame(bytes);
    size_t next = (framed < FRAME_SIZE ? FRAME_SIZE : framed) - 1;
    while (next < size && bytes[next] == 0) {
        next++;
    }
    // One sound frame in 256 ends in a zero too.
    return next == size &&
           (framed < FRAME_SIZE || wits_checksum(bytes, framed - 8) != little_endian_at(bytes + framed - 8));
}

static bool check_frame(wits_serializer* stream, const uint8_t* bytes, size_t size, const wits_format* format) {
    if (!wits_serializer_note(stream, wits_require_magic(bytes, size, format, (wits_source){0}, stream->error))) {
        return false;
    }
    size_t framed = wits_has_whole_frame(bytes, size) ? size_of_frame(bytes) : 0;
    if (!wits_serializer_require(stream, framed >= FRAME_SIZE, "it has been cut short") ||
        !wits_serializer_require(stream, wits_checksum(bytes, framed - 8) == little_endian_at(bytes + framed - 8),
                                 "its checksum is wrong")) {
        return false;
    }
    uint32_t version = (uint32_t)little_endian_at(bytes + WITS_MAGIC_SIZE);
    if (version < 1 || version > (uint32_t)format->version) {
        return wits_serializer_fail(stream, WITS_INVALID,
                                    "this %s is of format %u, and Wits %s reads only up to format %d", format->name,
                                    (unsigned)version, WITS_VERSION, format->version);
    }
    stream->version = (int)version;
    stream->at = bytes + FRAME_HEAD;
    stream->end = bytes + framed - 8;
    return true;
}

wits_serializer wits_serializer_open(const void* bytes, size_t size, size_t* rest, const wits_format* format,
                                     const wits_allocator* allocator, wits_error* error) {
    wits_serializer stream = wits_serializer_from(bytes, size, format->name, allocator, error);
    const uint8_t* end = stream.end;
    size_t after =
        check_frame(&stream, stream.at, (size_t)(end - stream.at), format) ? (size_t)(end - stream.end) - 8 : 0;
    wits_serializer_require(&stream, rest || after == 0, "something follows its end");
    if (rest) {
        *rest = after;
    }
    return stream;
}

wits_status wits_serializer_close(wits_serializer* stream) {
    wits_serializer_require(stream, stream->at == stream->end, "it holds more than it should");
    return stream->status;
}
