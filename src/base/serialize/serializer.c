// Single values.
#include "base/serialize/serializer.h"

#include "base/error.h"

#include <float.h>

wits_serializer wits_serializer_onto(wits_buffer* buffer, wits_error* error) {
    return (wits_serializer){.out = buffer, .allocator = &buffer->allocator, .error = error};
}

wits_serializer wits_serializer_from(const void* bytes, size_t size, const char* name, const wits_allocator* allocator,
                                     wits_error* error) {
    const uint8_t* start = bytes ? bytes : (const uint8_t*)"";
    return (wits_serializer){.at = start, start + (bytes ? size : 0), allocator, name, .error = error};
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

// Where so many bytes are to be written, or NULL. The caller counts in those that it uses.
static uint8_t* room_to_write(wits_serializer* stream, size_t size) {
    wits_buffer* out = stream->out;
    if (size > (size_t)(WITS_MAX_BUFFER_SIZE - out->bytes.count)) {
        wits_serializer_fail(stream, WITS_TOO_LARGE, "this would take over %d bytes", WITS_MAX_BUFFER_SIZE);
    }
    bool has_room = !stream->status && (WITS_RESERVE(&out->allocator, out->bytes, out->bytes.count + (int)size) ||
                                        wits_serializer_had_memory(stream, false));
    return has_room ? out->bytes.items + out->bytes.count : NULL;
}

// So many bytes that have been passed over, or NULL.
static const uint8_t* take_to_read(wits_serializer* stream, size_t size) {
    if (stream->status || size > (size_t)(stream->end - stream->at)) {
        wits_serializer_require(stream, false, "it ends too soon");
        return NULL;
    }
    stream->at += size;
    return stream->at - size;
}

void wits_serialize_bytes(wits_serializer* stream, void* bytes, size_t size) {
    wits_buffer* out = stream->out;
    uint8_t* room = size && out ? room_to_write(stream, size) : NULL;
    const uint8_t* taken = size && !out ? take_to_read(stream, size) : NULL;
    if (room) {
        memcpy(room, bytes, size);
        out->bytes.count += (int)size;
    } else if (taken) {
        memcpy(bytes, taken, size);
    } else if (size && !out) {
        memset(bytes, 0, size);
    }
}

static uint64_t read_whole(wits_serializer* stream) {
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

void wits_serialize_u64(wits_serializer* stream, uint64_t* value) {
    if (wits_is_reading(stream)) {
        *value = read_whole(stream);
        return;
    }
    uint8_t* room = room_to_write(stream, 10);
    int count = 0;
    for (uint64_t left = *value; room && (left || count == 0); left >>= 7) {
        room[count++] = (uint8_t)((left & 0x7F) | (left > 0x7F ? 0x80 : 0));
    }
    stream->out->bytes.count += count;
}

void wits_serialize_u32(wits_serializer* stream, uint32_t* value) {
    uint64_t wide = stream->out ? *value : 0;
    wits_serialize_u64(stream, &wide);
    if (wits_is_reading(stream)) {
        *value = wits_serializer_require(stream, wide <= UINT32_MAX, "a number is out of range") ? (uint32_t)wide : 0;
    }
}

// The sign is the lowest bit.
void wits_serialize_i64(wits_serializer* stream, int64_t* value, int64_t low, int64_t high) {
    uint64_t folded = !stream->out ? 0 : *value < 0 ? ~((uint64_t)*value << 1) : (uint64_t)*value << 1;
    wits_serialize_u64(stream, &folded);
    if (wits_is_reading(stream)) {
        int64_t read = folded & 1 ? -(int64_t)(folded >> 1) - 1 : (int64_t)(folded >> 1);
        *value = wits_serializer_require(stream, read >= low && read <= high, "a number is out of range") ? read : low;
    }
}

void wits_serialize_int(wits_serializer* stream, int* value, int low, int high) {
    int64_t wide = stream->out ? *value : 0;
    wits_serialize_i64(stream, &wide, low, high);
    if (wits_is_reading(stream)) {
        *value = (int)wide;
    }
}

void wits_serialize_byte(wits_serializer* stream, uint8_t* value, int high) {
    wits_serialize_bytes(stream, value, 1);
    if (wits_is_reading(stream) && !wits_serializer_require(stream, *value <= high, "a number is out of range")) {
        *value = 0;
    }
}

void wits_serialize_bool(wits_serializer* stream, bool* value) {
    uint8_t byte = stream->out && *value;
    wits_serialize_byte(stream, &byte, 1);
    if (wits_is_reading(stream)) {
        *value = byte;
    }
}

static uint64_t serialize_little_endian(wits_serializer* stream, uint64_t value, int size) {
    uint8_t bytes[8];
    for (int i = 0; i < size; i++) {
        bytes[i] = (uint8_t)(value >> 8 * i);
    }
    wits_serialize_bytes(stream, bytes, (size_t)size);
    value = 0;
    for (int i = 0; i < size; i++) {
        value |= (uint64_t)bytes[i] << 8 * i;
    }
    return value;
}

void wits_serialize_bits(wits_serializer* stream, uint64_t* value) {
    uint64_t read = serialize_little_endian(stream, stream->out ? *value : 0, 8);
    if (wits_is_reading(stream)) {
        *value = read;
    }
}

void wits_serialize_cell(wits_serializer* stream, void* cell) {
    uint32_t bits = 0;
    if (stream->out) {
        memcpy(&bits, cell, sizeof bits);
    }
    bits = (uint32_t)serialize_little_endian(stream, bits, 4);
    if (wits_is_reading(stream)) {
        memcpy(cell, &bits, sizeof bits);
    }
}

void wits_serialize_float(wits_serializer* stream, float* value, float low, float high) {
    wits_serialize_cell(stream, value);
    if (wits_is_reading(stream) &&
        !wits_serializer_require(stream, *value >= low && *value <= high, "a number is out of range")) {
        *value = low > 0 ? low : 0;
    }
}

void wits_serialize_double(wits_serializer* stream, double* value) {
    uint64_t bits = 0;
    if (stream->out) {
        memcpy(&bits, value, sizeof bits);
    }
    wits_serialize_bits(stream, &bits);
    if (wits_is_reading(stream)) {
        memcpy(value, &bits, sizeof bits);
    }
}

void wits_serialize_finite(wits_serializer* stream, float* value) {
    wits_serialize_float(stream, value, -FLT_MAX, FLT_MAX);
}

void wits_serialize_vec2(wits_serializer* stream, wits_vec2* value) {
    wits_serialize_finite(stream, &value->x);
    wits_serialize_finite(stream, &value->z);
}

void wits_serialize_vec3(wits_serializer* stream, wits_vec3* value) {
    wits_serialize_finite(stream, &value->x);
    wits_serialize_finite(stream, &value->y);
    wits_serialize_finite(stream, &value->z);
}

void wits_serialize_time(wits_serializer* stream, wits_time* value) {
    wits_serialize_i64(stream, value, -INT64_MAX / 2, INT64_MAX / 2);
}

void wits_serialize_blob(wits_serializer* stream, const void** bytes, size_t* size) {
    uint64_t wide = stream->out ? *size : 0;
    wits_serialize_u64(stream, &wide);
    if (stream->out) {
        wits_serialize_bytes(stream, (void*)*bytes, *size);
        return;
    }
    *bytes = take_to_read(stream, wide < SIZE_MAX ? (size_t)wide : SIZE_MAX);
    *size = *bytes ? (size_t)wide : 0;
}

void wits_serialize_text(wits_serializer* stream, const char** text) {
    const void* bytes = stream->out ? *text : NULL;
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

// Each vacant slot may be listed once, which a mark in its generation's lowest bit shows.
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
