// Serialization: the same calls write values as bytes, read them back, or hash them. One function therefore lists a
// struct's fields for saving, loading and hashing, and the three cannot disagree. docs/formats.md describes the bytes.
//
// Writing and hashing never change a value. Reading checks each value against its bounds. After the first error every
// read gives the lowest value allowed, and every count 0, so a caller checks the status once, before using what it
// read.
#pragma once

#include "base/hash.h"
#include "base/maths.h"
#include "base/serialize/buffer.h"
#include "base/slots.h"

#include <float.h>
#include <string.h>

/// A kind of file.
typedef struct wits_format {
    const char* name;  // Such as "save".
    const char* magic; // Of WITS_MAGIC_SIZE characters.
    int version;
} wits_format;

#define WITS_MAGIC_SIZE 8

/// By wits_file_type.
extern const wits_format wits_formats[];

typedef enum wits_serializer_mode {
    WITS_READING,
    WITS_WRITING,
    WITS_HASHING,
} wits_serializer_mode;

typedef struct wits_serializer {
    wits_serializer_mode mode;
    wits_buffer* out; // NULL unless writing.
    uint64_t hash;    // Of the values so far, when hashing.
    const uint8_t *at, *end;
    const wits_allocator* allocator; // For what is read.
    const char* name;                // Of the format, for messages.
    int version;                     // Of what is read or written.
    bool is_raw;                     // For a snapshot: plain arrays are copied as they lie in memory.
    bool omits_sources;              // Files, lines and columns are left out, as for a fingerprint.
    bool takes_other_level;          // A save may be of a level that differs from the present one.
    bool has_other_level;            // Its shape or its authored fixtures do differ.
    bool has_other_mesh;             // For that reason, or from another baker. Saved locations are then only points.
    wits_status status;
    wits_error* error; // May be NULL.
} wits_serializer;

/// Appends to a buffer, with no frame.
wits_serializer wits_serializer_onto(wits_buffer* buffer, wits_error* error);
wits_serializer wits_serializer_from(const void* bytes, size_t size, const char* name, const wits_allocator* allocator,
                                     wits_error* error);

/// Mixes values into a hash, which is the same on every machine. It has no buffer or allocator, and never fails.
wits_serializer wits_serializer_hashing(uint64_t seed);
uint64_t wits_serializer_hash(const wits_serializer* stream);

/// Empties a buffer, which may be NULL and is then refused, and opens a frame in it.
wits_serializer wits_serializer_begin(wits_buffer* buffer, const wits_format* format, wits_error* error);

/// Fills in four bytes that were written before the size of what follows them was known.
void wits_patch_size(wits_buffer* buffer, int offset, int size);

/// Closes the frame with its size and checksum, or empties the buffer after an error.
wits_status wits_serializer_end(wits_serializer* stream);

/// Checks the frame at the start of some bytes, and returns a reader of its contents. `rest` gets the number of bytes
/// after the frame. If it is NULL there must be none.
wits_serializer wits_serializer_open(const void* bytes, size_t size, size_t* rest, const wits_format* format,
                                     const wits_allocator* allocator, wits_error* error);

/// Whether some bytes open with a format's magic.
bool wits_has_magic(const void* bytes, size_t size, const wits_format* format);

/// Fails at `source` if the bytes do not open with the magic.
wits_status wits_require_magic(const void* bytes, size_t size, const wits_format* format, wits_source source,
                               wits_error* error);

/// Whether there are at least as many bytes as their frame header states.
bool wits_has_whole_frame(const uint8_t* bytes, size_t size);

/// Whether the end of a whole frame, and all that follows, has been replaced by zeros. A power cut leaves that when a
/// file's size has reached the disk and its last bytes have not.
bool wits_frame_ends_in_zeros(const uint8_t* bytes, size_t size);

/// Fails unless all has been read. Returns the status.
wits_status wits_serializer_close(wits_serializer* stream);

uint64_t wits_checksum(const uint8_t* bytes, size_t size);

static inline bool wits_is_reading(const wits_serializer* stream) {
    return stream->mode == WITS_READING;
}

static inline bool wits_is_hashing(const wits_serializer* stream) {
    return stream->mode == WITS_HASHING;
}

/// Wraps the call for a field that is saved but not hashed, such as a cache or a polygon hint.
#define WITS_UNHASHED(stream, call) (wits_is_hashing(stream) ? (void)0 : (void)(call))

/// Records an error unless there is one already. This and the next two return whether the stream has no error.
WITS_PRINTF(3, 4) bool wits_serializer_fail(wits_serializer* stream, wits_status status, const char* format, ...);

/// `what` says what is wrong with the bytes, if they are being read.
bool wits_serializer_require(wits_serializer* stream, bool holds, const char* what);

static inline bool wits_serializer_had_memory(wits_serializer* stream, bool has_memory) {
    if (!has_memory) {
        wits_serializer_fail(stream, WITS_NO_MEMORY, "%s", wits_status_text(WITS_NO_MEMORY));
    }
    return has_memory && !stream->status;
}

/// For a call that was given the serializer's error. Returns whether the stream has no error.
static inline bool wits_serializer_note(wits_serializer* stream, wits_status status) {
    stream->status = stream->status ? stream->status : status;
    return !stream->status;
}

void wits_serialize_bytes(wits_serializer* stream, void* bytes, size_t size);

// The reading and writing halves of the calls below. Hashing is inline, since a call would cost more than the mixing.
void wits_transfer_u64(wits_serializer* stream, uint64_t* value);
void wits_transfer_u32(wits_serializer* stream, uint32_t* value);
void wits_transfer_i64(wits_serializer* stream, int64_t* value, int64_t low, int64_t high);
void wits_transfer_int(wits_serializer* stream, int* value, int low, int high);
void wits_transfer_byte(wits_serializer* stream, uint8_t* value, int high);
void wits_transfer_bool(wits_serializer* stream, bool* value);
void wits_transfer_bits(wits_serializer* stream, uint64_t* value);
void wits_transfer_cell(wits_serializer* stream, void* cell);
void wits_transfer_float(wits_serializer* stream, float* value, float low, float high);

/// Each step can be undone, so two sequences that differ in one value always hash differently.
static inline void wits_serializer_mix(wits_serializer* stream, uint64_t value) {
    uint64_t product = (stream->hash ^ value) * WITS_GOLDEN;
    stream->hash = product << 31 | product >> 33;
}

static inline uint32_t wits_cell_bits(const void* cell) {
    uint32_t bits = 0;
    memcpy(&bits, cell, sizeof bits);
    return bits;
}

// Integers take seven bits to a byte, so small ones are short.

static inline void wits_serialize_u64(wits_serializer* stream, uint64_t* value) {
    wits_is_hashing(stream) ? wits_serializer_mix(stream, *value) : wits_transfer_u64(stream, value);
}

static inline void wits_serialize_u32(wits_serializer* stream, uint32_t* value) {
    wits_is_hashing(stream) ? wits_serializer_mix(stream, *value) : wits_transfer_u32(stream, value);
}

static inline void wits_serialize_i64(wits_serializer* stream, int64_t* value, int64_t low, int64_t high) {
    wits_is_hashing(stream) ? wits_serializer_mix(stream, (uint64_t)*value)
                            : wits_transfer_i64(stream, value, low, high);
}

static inline void wits_serialize_int(wits_serializer* stream, int* value, int low, int high) {
    wits_is_hashing(stream) ? wits_serializer_mix(stream, (uint32_t)*value)
                            : wits_transfer_int(stream, value, low, high);
}

static inline void wits_serialize_byte(wits_serializer* stream, uint8_t* value, int high) {
    wits_is_hashing(stream) ? wits_serializer_mix(stream, *value) : wits_transfer_byte(stream, value, high);
}

static inline void wits_serialize_bool(wits_serializer* stream, bool* value) {
    wits_is_hashing(stream) ? wits_serializer_mix(stream, *value) : wits_transfer_bool(stream, value);
}

/// For a field of any integer type, enums included.
#define WITS_SERIALIZE_WHOLE(stream, type, field, low, high) \
    do {                                                     \
        int64_t whole = (int64_t)(field);                    \
        wits_serialize_i64(stream, &whole, low, high);       \
        if (wits_is_reading(stream)) {                       \
            (field) = (type)whole;                           \
        }                                                    \
    } while (0)

/// Eight bytes, for a hash or the state of a random stream.
static inline void wits_serialize_bits(wits_serializer* stream, uint64_t* value) {
    wits_is_hashing(stream) ? wits_serializer_mix(stream, *value) : wits_transfer_bits(stream, value);
}

/// Any four bytes, NaN included.
static inline void wits_serialize_cell(wits_serializer* stream, void* cell) {
    wits_is_hashing(stream) ? wits_serializer_mix(stream, wits_cell_bits(cell)) : wits_transfer_cell(stream, cell);
}

static inline void wits_serialize_float(wits_serializer* stream, float* value, float low, float high) {
    wits_is_hashing(stream) ? wits_serializer_mix(stream, wits_cell_bits(value))
                            : wits_transfer_float(stream, value, low, high);
}

void wits_serialize_double(wits_serializer* stream, double* value);

static inline void wits_serialize_finite(wits_serializer* stream, float* value) {
    wits_serialize_float(stream, value, -FLT_MAX, FLT_MAX);
}

static inline void wits_serialize_vec2(wits_serializer* stream, wits_vec2* value) {
    wits_serialize_finite(stream, &value->x);
    wits_serialize_finite(stream, &value->z);
}

static inline void wits_serialize_vec3(wits_serializer* stream, wits_vec3* value) {
    wits_serialize_finite(stream, &value->x);
    wits_serialize_finite(stream, &value->y);
    wits_serialize_finite(stream, &value->z);
}

/// A moment or a duration, within what a world can run for.
static inline void wits_serialize_time(wits_serializer* stream, wits_time* value) {
    wits_serialize_i64(stream, value, -INT64_MAX / 2, INT64_MAX / 2);
}

/// The index and generation of any id.
#define WITS_SERIALIZE_ID(stream, id) \
    (wits_serialize_u32(stream, &(id).index), wits_serialize_u32(stream, &(id).generation))

/// A text or blob that is read points into the bytes. A text may be NULL.
void wits_serialize_text(wits_serializer* stream, const char** text);
void wits_serialize_blob(wits_serializer* stream, const void** bytes, size_t* size);

/// The same for a text that is never NULL. After an error it is "".
void wits_serialize_name(wits_serializer* stream, const char** name);

void wits_serialize_source(wits_serializer* stream, wits_source* source);

/// A count of items that take a byte or more each, so that a forged one cannot ask for much memory.
void wits_serialize_count(wits_serializer* stream, int* count, int most);

/// The count of a WITS_ARRAY. Reading makes room for its items, which the caller then serializes.
#define WITS_SERIALIZE_ARRAY(stream, array, most)                                                                  \
    do {                                                                                                           \
        int wanted = (array).count;                                                                                \
        wits_serialize_count(stream, &wanted, most);                                                               \
        if (wits_is_reading(stream)) {                                                                             \
            (array).count =                                                                                        \
                wits_serializer_had_memory(stream, WITS_RESERVE((stream)->allocator, array, wanted)) ? wanted : 0; \
        }                                                                                                          \
    } while (0)

/// In a snapshot, copies `count` items whole and is true. Otherwise it is false, and the caller serializes their
/// fields.
#define WITS_SERIALIZE_RAW(stream, items, count) \
    ((stream)->is_raw && (wits_serialize_bytes(stream, items, (size_t)(count) * sizeof *(items)), true))

void wits_serialize_slots(wits_serializer* stream, wits_slots* slots, int most);
