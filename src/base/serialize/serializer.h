// Writes values as bytes, or reads them back, by the same calls. So one function lists the fields of a struct for both,
// and the two cannot come to disagree. docs/formats.md says what the bytes are.
//
// Writing never changes a value. Reading checks each against its bounds. After the first fault every read gives the
// lowest value allowed, and every count 0, so a caller need only look at the status before it acts on what it has read.
#pragma once

#include "base/serialize/buffer.h"
#include "base/maths.h"
#include "base/slots.h"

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

typedef struct wits_coder {
    wits_buffer* out; // NULL when it reads.
    const uint8_t *at, *end;
    const wits_allocator* allocator; // For what is read.
    const char* name;                // Of the format.
    int version;                     // Of what is read or written.
    bool is_raw;                     // It is a snapshot: plain arrays are copied as they lie in memory.
    bool omits_sources;              // Files, lines and columns are left out, as for a fingerprint.
    bool takes_other_level;          // A save may be of a level that differs from the present one.
    bool has_other_level;            // And it is, so its places on the floor are mere points.
    wits_status status;
    wits_error* error; // May be NULL.
} wits_coder;

/// Appends to a buffer, with no frame.
wits_coder wits_coder_onto(wits_buffer* buffer, wits_error* error);
wits_coder wits_coder_from(const void* bytes, size_t size, const char* name, const wits_allocator* allocator,
                           wits_error* error);

/// Empties a buffer, which may be NULL and is then refused, and opens a frame in it.
wits_coder wits_coder_begin(wits_buffer* buffer, const wits_format* format, wits_error* error);

/// Fills in four bytes that were written before the size of what follows them was known.
void wits_patch_size(wits_buffer* buffer, int offset, int size);

/// Closes the frame with its size and checksum, or empties the buffer after a fault.
wits_status wits_coder_end(wits_coder* coder);

/// Checks the frame that opens some bytes, and reads what is in it. If `rest` is NULL nothing may follow it, and
/// otherwise that gets how many bytes do.
wits_coder wits_coder_open(const void* bytes, size_t size, size_t* rest, const wits_format* format,
                           const wits_allocator* allocator, wits_error* error);

/// Whether some bytes open with a format's magic.
bool wits_has_magic(const void* bytes, size_t size, const wits_format* format);

/// Fails, at `source`, unless they do.
wits_status wits_require_magic(const void* bytes, size_t size, const wits_format* format, wits_source source,
                               wits_error* error);

/// Whether some bytes are as many as the frame that opens them says that it has.
bool wits_has_whole_frame(const uint8_t* bytes, size_t size);

/// Of bytes that have a whole frame: whether zeros stand for its end and all that follows. A power cut leaves that when
/// a file's size has reached the disk and its last bytes have not.
bool wits_frame_ends_in_zeros(const uint8_t* bytes, size_t size);

/// Fails unless all has been read. Returns the status.
wits_status wits_coder_close(wits_coder* coder);

uint64_t wits_checksum(const uint8_t* bytes, size_t size);

static inline bool wits_is_reading(const wits_coder* coder) {
    return !coder->out;
}

/// Notes a fault unless there is one already. All three return whether there is none.
WITS_PRINTF(3, 4) bool wits_coder_fail(wits_coder* coder, wits_status status, const char* format, ...);

/// `what` says what is wrong with the bytes, if they are being read.
bool wits_coder_require(wits_coder* coder, bool holds, const char* what);

static inline bool wits_coder_had_memory(wits_coder* coder, bool has_memory) {
    if (!has_memory) {
        wits_coder_fail(coder, WITS_NO_MEMORY, "%s", wits_status_text(WITS_NO_MEMORY));
    }
    return has_memory && !coder->status;
}

/// For a call that was given the coder's error. Returns whether there is no fault.
static inline bool wits_coder_note(wits_coder* coder, wits_status status) {
    coder->status = coder->status ? coder->status : status;
    return !coder->status;
}

void wits_code_bytes(wits_coder* coder, void* bytes, size_t size);

// Whole numbers take seven bits to a byte, so small ones are short.
void wits_code_u64(wits_coder* coder, uint64_t* value);
void wits_code_u32(wits_coder* coder, uint32_t* value);
void wits_code_i64(wits_coder* coder, int64_t* value, int64_t low, int64_t high);
void wits_code_int(wits_coder* coder, int* value, int low, int high);
void wits_code_byte(wits_coder* coder, uint8_t* value, int high);
void wits_code_bool(wits_coder* coder, bool* value);

/// For a field of any whole type, enums included.
#define WITS_CODE_WHOLE(coder, type, field, low, high) \
    do {                                               \
        int64_t whole = (int64_t)(field);              \
        wits_code_i64(coder, &whole, low, high);       \
        if (wits_is_reading(coder)) {                  \
            (field) = (type)whole;                     \
        }                                              \
    } while (0)

/// Eight bytes, for a hash or the state of a random stream.
void wits_code_bits(wits_coder* coder, uint64_t* value);

/// Any four bytes, NaN included.
void wits_code_cell(wits_coder* coder, void* cell);

void wits_code_float(wits_coder* coder, float* value, float low, float high);
void wits_code_double(wits_coder* coder, double* value);

// These are finite.
void wits_code_finite(wits_coder* coder, float* value);
void wits_code_vec2(wits_coder* coder, wits_vec2* value);
void wits_code_vec3(wits_coder* coder, wits_vec3* value);

/// A moment or a span, within what a world can run for.
void wits_code_time(wits_coder* coder, wits_time* value);

/// The index and generation of any id.
#define WITS_CODE_ID(coder, id) (wits_code_u32(coder, &(id).index), wits_code_u32(coder, &(id).generation))

/// What is read points into the bytes. A text may be NULL.
void wits_code_text(wits_coder* coder, const char** text);
void wits_code_blob(wits_coder* coder, const void** bytes, size_t* size);

/// The same for a text that is never NULL. After a fault it is "".
void wits_code_name(wits_coder* coder, const char** name);

void wits_code_source(wits_coder* coder, wits_source* source);

/// A count of items that take a byte or more each, so that a forged one cannot ask for much memory.
void wits_code_count(wits_coder* coder, int* count, int most);

/// The count of a WITS_ARRAY. Reading makes room for its items, which the caller then codes.
#define WITS_CODE_ARRAY(coder, array, most)                                                                 \
    do {                                                                                                    \
        int wanted = (array).count;                                                                         \
        wits_code_count(coder, &wanted, most);                                                              \
        if (wits_is_reading(coder)) {                                                                       \
            (array).count =                                                                                 \
                wits_coder_had_memory(coder, WITS_RESERVE((coder)->allocator, array, wanted)) ? wanted : 0; \
        }                                                                                                   \
    } while (0)

/// In a snapshot, copies so many items whole and is true. Otherwise it is false, and the caller codes their fields.
#define WITS_CODE_RAW(coder, items, count) \
    ((coder)->is_raw && (wits_code_bytes(coder, items, (size_t)(count) * sizeof *(items)), true))

void wits_code_slots(wits_coder* coder, wits_slots* slots, int most);
