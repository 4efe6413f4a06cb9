// Single values.
#include "base/serialize/serializer.h"

#include "base/error.h"

#include <float.h>

wits_coder wits_coder_onto(wits_buffer* buffer, wits_error* error) {
    return (wits_coder){.out = buffer, .allocator = &buffer->allocator, .error = error};
}

wits_coder wits_coder_from(const void* bytes, size_t size, const char* name, const wits_allocator* allocator,
                           wits_error* error) {
    const uint8_t* start = bytes ? bytes : (const uint8_t*)"";
    return (wits_coder){.at = start, start + (bytes ? size : 0), allocator, name, .error = error};
}

bool wits_coder_fail(wits_coder* coder, wits_status status, const char* format, ...) {
    if (!coder->status) {
        va_list arguments;
        va_start(arguments, format);
        coder->status = wits_fail_with(coder->error, status, (wits_source){0}, format, arguments);
        va_end(arguments);
    }
    return false;
}

bool wits_coder_require(wits_coder* coder, bool holds, const char* what) {
    return holds || !wits_is_reading(coder)
               ? !coder->status
               : wits_coder_fail(coder, WITS_INVALID, "this %s is damaged: %s", coder->name, what);
}

// Where so many bytes are to be written, or NULL. The caller counts in those that it uses.
static uint8_t* room_to_write(wits_coder* coder, size_t size) {
    wits_buffer* out = coder->out;
    if (size > (size_t)(WITS_MAX_BUFFER_SIZE - out->bytes.count)) {
        wits_coder_fail(coder, WITS_TOO_LARGE, "this would take over %d bytes", WITS_MAX_BUFFER_SIZE);
    }
    bool has_room = !coder->status && (WITS_RESERVE(&out->allocator, out->bytes, out->bytes.count + (int)size) ||
                                       wits_coder_had_memory(coder, false));
    return has_room ? out->bytes.items + out->bytes.count : NULL;
}

// So many bytes that have been passed over, or NULL.
static const uint8_t* take_to_read(wits_coder* coder, size_t size) {
    if (coder->status || size > (size_t)(coder->end - coder->at)) {
        wits_coder_require(coder, false, "it ends too soon");
        return NULL;
    }
    coder->at += size;
    return coder->at - size;
}

void wits_code_bytes(wits_coder* coder, void* bytes, size_t size) {
    wits_buffer* out = coder->out;
    uint8_t* room = size && out ? room_to_write(coder, size) : NULL;
    const uint8_t* taken = size && !out ? take_to_read(coder, size) : NULL;
    if (room) {
        memcpy(room, bytes, size);
        out->bytes.count += (int)size;
    } else if (taken) {
        memcpy(bytes, taken, size);
    } else if (size && !out) {
        memset(bytes, 0, size);
    }
}

static uint64_t read_whole(wits_coder* coder) {
    uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        const uint8_t* byte = take_to_read(coder, 1);
        value |= byte ? (uint64_t)(*byte & 0x7F) << shift : 0;
        if (!byte || *byte < 0x80) {
            return byte ? value : 0;
        }
    }
    wits_coder_require(coder, false, "a number has no end");
    return 0;
}

void wits_code_u64(wits_coder* coder, uint64_t* value) {
    if (wits_is_reading(coder)) {
        *value = read_whole(coder);
        return;
    }
    uint8_t* room = room_to_write(coder, 10);
    int count = 0;
    for (uint64_t left = *value; room && (left || count == 0); left >>= 7) {
        room[count++] = (uint8_t)((left & 0x7F) | (left > 0x7F ? 0x80 : 0));
    }
    coder->out->bytes.count += count;
}

void wits_code_u32(wits_coder* coder, uint32_t* value) {
    uint64_t wide = coder->out ? *value : 0;
    wits_code_u64(coder, &wide);
    if (wits_is_reading(coder)) {
        *value = wits_coder_require(coder, wide <= UINT32_MAX, "a number is out of range") ? (uint32_t)wide : 0;
    }
}

// The sign is the lowest bit.
void wits_code_i64(wits_coder* coder, int64_t* value, int64_t low, int64_t high) {
    uint64_t folded = !coder->out ? 0 : *value < 0 ? ~((uint64_t)*value << 1) : (uint64_t)*value << 1;
    wits_code_u64(coder, &folded);
    if (wits_is_reading(coder)) {
        int64_t read = folded & 1 ? -(int64_t)(folded >> 1) - 1 : (int64_t)(folded >> 1);
        *value = wits_coder_require(coder, read >= low && read <= high, "a number is out of range") ? read : low;
    }
}

void wits_code_int(wits_coder* coder, int* value, int low, int high) {
    int64_t wide = coder->out ? *value : 0;
    wits_code_i64(coder, &wide, low, high);
    if (wits_is_reading(coder)) {
        *value = (int)wide;
    }
}

void wits_code_byte(wits_coder* coder, uint8_t* value, int high) {
    wits_code_bytes(coder, value, 1);
    if (wits_is_reading(coder) && !wits_coder_require(coder, *value <= high, "a number is out of range")) {
        *value = 0;
    }
}

void wits_code_bool(wits_coder* coder, bool* value) {
    uint8_t byte = coder->out && *value;
    wits_code_byte(coder, &byte, 1);
    if (wits_is_reading(coder)) {
        *value = byte;
    }
}

static uint64_t code_little_endian(wits_coder* coder, uint64_t value, int size) {
    uint8_t bytes[8];
    for (int i = 0; i < size; i++) {
        bytes[i] = (uint8_t)(value >> 8 * i);
    }
    wits_code_bytes(coder, bytes, (size_t)size);
    value = 0;
    for (int i = 0; i < size; i++) {
        value |= (uint64_t)bytes[i] << 8 * i;
    }
    return value;
}

void wits_code_bits(wits_coder* coder, uint64_t* value) {
    uint64_t read = code_little_endian(coder, coder->out ? *value : 0, 8);
    if (wits_is_reading(coder)) {
        *value = read;
    }
}

void wits_code_cell(wits_coder* coder, void* cell) {
    uint32_t bits = 0;
    if (coder->out) {
        memcpy(&bits, cell, sizeof bits);
    }
    bits = (uint32_t)code_little_endian(coder, bits, 4);
    if (wits_is_reading(coder)) {
        memcpy(cell, &bits, sizeof bits);
    }
}

void wits_code_float(wits_coder* coder, float* value, float low, float high) {
    wits_code_cell(coder, value);
    if (wits_is_reading(coder) &&
        !wits_coder_require(coder, *value >= low && *value <= high, "a number is out of range")) {
        *value = low > 0 ? low : 0;
    }
}

void wits_code_double(wits_coder* coder, double* value) {
    uint64_t bits = 0;
    if (coder->out) {
        memcpy(&bits, value, sizeof bits);
    }
    wits_code_bits(coder, &bits);
    if (wits_is_reading(coder)) {
        memcpy(value, &bits, sizeof bits);
    }
}

void wits_code_finite(wits_coder* coder, float* value) {
    wits_code_float(coder, value, -FLT_MAX, FLT_MAX);
}

void wits_code_vec2(wits_coder* coder, wits_vec2* value) {
    wits_code_finite(coder, &value->x);
    wits_code_finite(coder, &value->z);
}

void wits_code_vec3(wits_coder* coder, wits_vec3* value) {
    wits_code_finite(coder, &value->x);
    wits_code_finite(coder, &value->y);
    wits_code_finite(coder, &value->z);
}

void wits_code_time(wits_coder* coder, wits_time* value) {
    wits_code_i64(coder, value, -INT64_MAX / 2, INT64_MAX / 2);
}

void wits_code_blob(wits_coder* coder, const void** bytes, size_t* size) {
    uint64_t wide = coder->out ? *size : 0;
    wits_code_u64(coder, &wide);
    if (coder->out) {
        wits_code_bytes(coder, (void*)*bytes, *size);
        return;
    }
    *bytes = take_to_read(coder, wide < SIZE_MAX ? (size_t)wide : SIZE_MAX);
    *size = *bytes ? (size_t)wide : 0;
}

void wits_code_text(wits_coder* coder, const char** text) {
    const void* bytes = coder->out ? *text : NULL;
    size_t size = bytes ? strlen(bytes) + 1 : 0;
    wits_code_blob(coder, &bytes, &size);
    if (wits_is_reading(coder)) {
        bool is_ended = size == 0 || memchr(bytes, 0, size) == (const char*)bytes + size - 1;
        *text = wits_coder_require(coder, is_ended, "a text has no end") && size > 0 ? bytes : NULL;
    }
}

void wits_code_name(wits_coder* coder, const char** name) {
    wits_code_text(coder, name);
    if (wits_is_reading(coder) && !wits_coder_require(coder, *name != NULL, "a name is missing")) {
        *name = "";
    }
}

void wits_code_source(wits_coder* coder, wits_source* source) {
    if (!coder->omits_sources) {
        wits_code_text(coder, &source->file);
        wits_code_int(coder, &source->line, 0, INT32_MAX);
        wits_code_int(coder, &source->column, 0, INT32_MAX);
    }
}

void wits_code_count(wits_coder* coder, int* count, int most) {
    wits_code_int(coder, count, 0, most);
    if (wits_is_reading(coder) && !wits_coder_require(coder, *count <= coder->end - coder->at, "it ends too soon")) {
        *count = 0;
    }
}

// Each vacant slot may be listed once, which a mark in its generation's lowest bit shows.
static void check_slots(wits_coder* coder, wits_slots* slots) {
    uint32_t* generations = slots->generations.items;
    int marked = 0;
    for (; marked < slots->vacant.count && !(generations[slots->vacant.items[marked]] & 1); marked++) {
        generations[slots->vacant.items[marked]]++;
    }
    wits_coder_require(coder, marked == slots->vacant.count, "a slot is both free and in use");
    while (marked > 0) {
        generations[slots->vacant.items[--marked]]--;
    }
    slots->live_count = 0;
    for (int i = 0; i < slots->generations.count; i++) {
        slots->live_count += wits_slots_is_live(slots, i);
    }
}

void wits_code_slots(wits_coder* coder, wits_slots* slots, int most) {
    WITS_CODE_ARRAY(coder, slots->generations, most);
    if (!WITS_CODE_RAW(coder, slots->generations.items, slots->generations.count)) {
        for (int i = 0; i < slots->generations.count; i++) {
            wits_code_u32(coder, &slots->generations.items[i]);
        }
    }
    WITS_CODE_ARRAY(coder, slots->vacant, slots->generations.count);
    for (int i = 0; i < slots->vacant.count; i++) {
        wits_code_int(coder, &slots->vacant.items[i], 0, slots->generations.count - 1);
    }
    if (wits_is_reading(coder)) {
        check_slots(coder, slots);
    }
}
