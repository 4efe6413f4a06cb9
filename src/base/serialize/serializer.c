// The byte encodings of single values, texts and slots.
#include "base/serialize/serializer.h"

#include "base/error.h"

wits_serializer wits_serializer_onto(wits_buffer* buffer, wits_error* error) {
    return (wits_serializer){.mode = WITS_WRITING, .out = buffer, .allocator = &buffer->allocator, .error = error};
}

wits_serializer wits_serializer_from(const void* bytes, size_t size, const char* name, const wits_allocator* allocator,
                                     wits_error* error) {
    const uint8_t* start = bytes ? bytes : (const uint8_t*)"";
    return (wits_serializer){.at = start, start + (bytes ? size : 0), allocator, name, .error = error};
}

wits_serializer wits_serializer_hashing(uint64_t seed) {
    return (wits_serializer){.mode = WITS_HASHING, .hash = wits_hash_int(0, (int64_t)seed)};
}

uint64_t wits_serializer_hash(const wits_serializer* stream) {
    return wits_mix(stream->hash);
}

bool wits_serializer_fail(wits_serializer* stream, wits_status status, const char* format, ...) {
    if (!stream->status) {
        va_list arguments;
        va_start(arguments, format);
        stream->status = wits_fail_with(stream->error, status, (wits_source){0}, format, arguments);
        va_end(arguments);
    }
    return false;
}

bool wits_serializer_require(wits_serializer* stream, bool holds, const char* what) {
    return holds || !wits_is_reading(stream)
               ? !stream->status
               : wits_serializer_fail(stream, WITS_INVALID, "this %s is damaged: %s", stream->name, what);
}

// Returns room for `size` bytes, or NULL. The caller adds the bytes that it uses to the count.
static uint8_t* room_to_write(wits_serializer* stream, size_t size) {
    wits_buffer* out = stream->out;
    if (size > (size_t)(WITS_MAX_BUFFER_SIZE - out->bytes.count)) {
        wits_serializer_fail(stream, WITS_TOO_LARGE, "this would take over %d bytes", WITS_MAX_BUFFER_SIZE);
    }
    bool has_room = !stream->status && (WITS_RESERVE(&out->allocator, out->bytes, out->bytes.count + (int)size) ||
                                        wits_serializer_had_memory(stream, false));
    return has_room ? out->bytes.items + out->bytes.count : NULL;
}

// Consumes `size` bytes and returns them, or NULL.
static const uint8_t* take_to_read(wits_serializer* stream, size_t size) {
    if (stream->status || size > (size_t)(stream->end - stream->at)) {
        wits_serializer_require(stream, false, "it ends too soon");
        return NULL;
    }
    stream->at += size;
    return stream->at - size;
}

void wits_serialize_bytes(wits_serializer* stream, void* bytes, size_t size) {
    if (size == 0) {
        return;
    }
    if (wits_is_hashing(stream)) {
        wits_serializer_mix(stream, wits_checksum(bytes, size));
    } else if (wits_is_reading(stream)) {
        const uint8_t* taken = take_to_read(stream, size);
        (void)(taken ? memcpy(bytes, taken, size) : memset(bytes, 0, size));
    } else {
        uint8_t* room = room_to_write(stream, size);
        if (room) {
            memcpy(room, bytes, size);
            stream->out->bytes.count += (int)size;
        }
    }
}

// LEB128.
static uint64_t read_varint(wits_serializer* stream) {
    uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        const uint8_t* byte = take_to_read(stream, 1);
        value |= byte ? (uint64_t)(*byte & 0x7F) << shift : 0;
        if (!byte || *byte < 0x80) {
            return byte ? value : 0;
        }
    }
    wits_serializer_require(stream, false, "a number has no end");
    return 0;
}

static void write_varint(wits_serializer* stream, uint64_t value) {
    uint8_t* room = room_to_write(stream, 10);
    int count = 0;
    for (uint64_t left = value; room && (left || count == 0); left >>= 7) {
        room[count++] = (uint8_t)((left & 0x7F) | (left > 0x7F ? 0x80 : 0));
    }
    stream->out->bytes.count += count;
}

// Zigzag encoding: the sign is the lowest bit.
static int64_t read_signed(wits_serializer* stream, int64_t low, int64_t high) {
    uint64_t zigzag = read_varint(stream);
    int64_t value = zigzag & 1 ? -(int64_t)(zigzag >> 1) - 1 : (int64_t)(zigzag >> 1);
    return wits_serializer_require(stream, value >= low && value <= high, "a number is out of range") ? value : low;
}

static void write_signed(wits_serializer* stream, int64_t value) {
    write_varint(stream, value < 0 ? ~((uint64_t)value << 1) : (uint64_t)value << 1);
}

static inline uint64_t read_little_endian(wits_serializer* stream, int size) {
    const uint8_t* bytes = take_to_read(stream, (size_t)size);
    uint64_t value = 0;
    for (int i = 0; bytes && i < size; i++) {
        value |= (uint64_t)bytes[i] << 8 * i;
    }
    return value;
}

static void write_little_endian(wits_serializer* stream, uint64_t value, int size) {
    uint8_t* room = room_to_write(stream, (size_t)size);
    if (room) {
        for (int i = 0; i < size; i++) {
            room[i] = (uint8_t)(value >> 8 * i);
        }
        stream->out->bytes.count += size;
    }
}

void wits_transfer_u64(wits_serializer* stream, uint64_t* value) {
    if (wits_is_reading(stream)) {
        *value = read_varint(stream);
    } else {
        write_varint(stream, *value);
    }
}

void wits_transfer_u32(wits_serializer* stream, uint32_t* value) {
    if (wits_is_reading(stream)) {
        uint64_t wide = read_varint(stream);
        *value = wits_serializer_require(stream, wide <= UINT32_MAX, "a number is out of range") ? (uint32_t)wide : 0;
    } else {
        write_varint(stream, *value);
    }
}

void wits_transfer_i64(wits_serializer* stream, int64_t* value, int64_t low, int64_t high) {
    if (wits_is_reading(stream)) {
        *value = read_signed(stream, low, high);
    } else {
        write_signed(stream, *value);
    }
}

void wits_transfer_int(wits_serializer* stream, int* value, int low, int high) {
    if (wits_is_reading(stream)) {
        *value = (int)read_signed(stream, low, high);
    } else {
        write_signed(stream, *value);
    }
}

void wits_transfer_byte(wits_serializer* stream, uint8_t* value, int high) {
    if (wits_is_reading(stream)) {
        uint8_t byte = (uint8_t)read_little_endian(stream, 1);
        *value = wits_serializer_require(stream, byte <= high, "a number is out of range") ? byte : 0;
    } else {
        write_little_endian(stream, *value, 1);
    }
}

void wits_transfer_bool(wits_serializer* stream, bool* value) {
    uint8_t byte = !wits_is_reading(stream) && *value;
    wits_transfer_byte(stream, &byte, 1);
    if (wits_is_reading(stream)) {
        *value = byte;
    }
}

void wits_transfer_bits(wits_serializer* stream, uint64_t* value) {
    if (wits_is_reading(stream)) {
        *value = read_little_endian(stream, 8);
    } else {
        write_little_endian(stream, *value, 8);
    }
}

void wits_transfer_cell(wits_serializer* stream, void* cell) {
    if (wits_is_reading(stream)) {
        uint32_t bits = (uint32_t)read_little_endian(stream, 4);
        memcpy(cell, &bits, sizeof bits);
    } else {
        write_little_endian(stream, wits_cell_bits(cell), 4);
    }
}

void wits_transfer_float(wits_serializer* stream, float* value, float low, float high) {
    wits_transfer_cell(stream, value);
    if (wits_is_reading(stream) &&
        !wits_serializer_require(stream, *value >= low && *value <= high, "a number is out of range")) {
        *value = low > 0 ? low : 0;
    }
}

void wits_serialize_double(wits_serializer* stream, double* value) {
    uint64_t bits = 0;
    if (!wits_is_reading(stream)) {
        memcpy(&bits, value, sizeof bits);
    }
    wits_serialize_bits(stream, &bits);
    if (wits_is_reading(stream)) {
        memcpy(value, &bits, sizeof bits);
    }
}

void wits_serialize_blob(wits_serializer* stream, const void** bytes, size_t* size) {
    uint64_t wide = wits_is_reading(stream) ? 0 : *size;
    wits_serialize_u64(stream, &wide);
    if (!wits_is_reading(stream)) {
        wits_serialize_bytes(stream, (void*)*bytes, *size);
        return;
    }
    *bytes = take_to_read(stream, wide < SIZE_MAX ? (size_t)wide : SIZE_MAX);
    *size = *bytes ? (size_t)wide : 0;
}

void wits_serialize_text(wits_serializer* stream, const char** text) {
    const void* bytes = wits_is_reading(stream) ? NULL : *text;
    size_t size = bytes ? strlen(bytes) + 1 : 0;
    wits_serialize_blob(stream, &bytes, &size);
    if (wits_is_reading(stream)) {
        bool is_ended = size == 0 || memchr(bytes, 0, size) == (const char*)bytes + size - 1;
        *text = wits_serializer_require(stream, is_ended, "a text has no end") && size > 0 ? bytes : NULL;
    }
}

void wits_serialize_name(wits_serializer* stream, const char** name) {
    wits_serialize_text(stream, name);
    if (wits_is_reading(stream) && !wits_serializer_require(stream, *name != NULL, "a name is missing")) {
        *name = "";
    }
}

void wits_serialize_source(wits_serializer* stream, wits_source* source) {
    if (!stream->omits_sources) {
        wits_serialize_text(stream, &source->file);
        wits_serialize_int(stream, &source->line, 0, INT32_MAX);
        wits_serialize_int(stream, &source->column, 0, INT32_MAX);
    }
}

void wits_serialize_count(wits_serializer* stream, int* count, int most) {
    wits_serialize_int(stream, count, 0, most);
    if (wits_is_reading(stream) &&
        !wits_serializer_require(stream, *count <= stream->end - stream->at, "it ends too soon")) {
        *count = 0;
    }
}

// A vacant slot may be listed only once. Its generation's lowest bit serves as a temporary mark.
static void check_slots(wits_serializer* stream, wits_slots* slots) {
    uint32_t* generations = slots->generations.items;
    int marked = 0;
    for (; marked < slots->vacant.count && !(generations[slots->vacant.items[marked]] & 1); marked++) {
        generations[slots->vacant.items[marked]]++;
    }
    wits_serializer_require(stream, marked == slots->vacant.count, "a slot is both free and in use");
    while (marked > 0) {
        generations[slots->vacant.items[--marked]]--;
    }
    slots->live_count = 0;
    for (int i = 0; i < slots->generations.count; i++) {
        slots->live_count += wits_slots_is_live(slots, i);
    }
}

void wits_serialize_slots(wits_serializer* stream, wits_slots* slots, int most) {
    WITS_SERIALIZE_ARRAY(stream, slots->generations, most);
    if (!WITS_SERIALIZE_RAW(stream, slots->generations.items, slots->generations.count)) {
        for (int i = 0; i < slots->generations.count; i++) {
            wits_serialize_u32(stream, &slots->generations.items[i]);
        }
    }
    WITS_SERIALIZE_ARRAY(stream, slots->vacant, slots->generations.count);
    for (int i = 0; i < slots->vacant.count; i++) {
        wits_serialize_int(stream, &slots->vacant.items[i], 0, slots->generations.count - 1);
    }
    if (wits_is_reading(stream)) {
        check_slots(stream, slots);
    }
}
