// Writes JSON into a buffer. A writer keeps its first failure, and writes nothing after it.
//
// Each call writes one value, with a comma before it if need be. `key` is NULL outside an object.
#pragma once

#include "base/serialize/buffer.h"

typedef struct wits_json {
    wits_buffer* buffer;
    bool needs_comma;
    wits_status status;
    wits_error* error;
} wits_json;

/// Empties the buffer. One that is NULL is a failure.
wits_json wits_json_begin(wits_buffer* buffer, wits_error* error);

/// Puts a 0 after the last byte, or after a failure empties the buffer.
wits_status wits_json_end(wits_json* json);

/// `bracket` is one of {} and [].
void wits_json_open(wits_json* json, const char* key, char bracket);
void wits_json_close(wits_json* json, char bracket);

/// Opens an object if `exists`, and otherwise writes null. Returns `exists`.
bool wits_json_open_if(wits_json* json, const char* key, bool exists);

/// NULL is written as null, and each byte that is not UTF-8 as U+FFFD.
void wits_json_text(wits_json* json, const char* key, const char* text);

void wits_json_bool(wits_json* json, const char* key, bool value);

/// With the fewest digits that read back as the same value. Infinity and NaN are written as null.
void wits_json_float(wits_json* json, const char* key, float value);
void wits_json_double(wits_json* json, const char* key, double value);
