// Writes JSON (RFC 8259) into a buffer.
#include "explain/json_writer.h"

#include "base/error.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

wits_json wits_json_begin(wits_buffer* buffer, wits_error* error) {
    wits_status status =
        buffer ? wits_buffer_assign(buffer, NULL, 0, error) : wits_fail(error, WITS_INVALID, "JSON needs a buffer");
    return (wits_json){.buffer = buffer, .status = status, .error = error};
}

static void json_put_bytes(wits_json* json, const char* bytes, size_t size) {
    wits_buffer* buffer = json->buffer;
    if (json->status) {
        return;
    }
    int64_t wanted = buffer->bytes.count + (int64_t)size;
    if (wanted > WITS_MAX_BUFFER_SIZE) {
        json->status = wits_fail(json->error, WITS_TOO_LARGE, "JSON can be up to %d bytes", WITS_MAX_BUFFER_SIZE);
    } else if (!WITS_RESERVE(&buffer->allocator, buffer->bytes, wanted)) {
        json->status = wits_fail_memory(json->error);
    } else {
        memcpy(buffer->bytes.items + buffer->bytes.count, bytes, size);
        buffer->bytes.count = (int)wanted;
    }
}

static void json_put(wits_json* json, const char* text) {
    json_put_bytes(json, text, strlen(text));
}

wits_status wits_json_end(wits_json* json) {
    json_put_bytes(json, "", 1);
    if (json->buffer) {
        json->buffer->bytes.count = json->status ? 0 : json->buffer->bytes.count - 1;
    }
    return json->status;
}

// The length of the character that opens a text, or 0 if it is not well-formed (Unicode, table 3-7).
static size_t utf8_character_length(const unsigned char* text) {
    unsigned lead = text[0];
    size_t length = lead < 0x80 ? 1 : lead < 0xC2 ? 0 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : lead < 0xF5 ? 4 : 0;
    unsigned low = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    unsigned high = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    for (size_t i = 1; i < length; i++, low = 0x80, high = 0xBF) {
        if (text[i] < low || text[i] > high) {
            return 0;
        }
    }
    return length;
}

static void json_put_quoted(wits_json* json, const char* text) {
    static const char escaped[] = "\"\\\b\f\n\r\t";
    static const char letters[] = "\"\\bfnrt";
    json_put(json, "\"");
    for (size_t length = 0; *text; text += length ? length : 1) {
        length = utf8_character_length((const unsigned char*)text);
        const char* special = strchr(escaped, *text);
        if (special) {
            json_put(json, (const char[]){'\\', letters[special - escaped], '\0'});
        } else if ((unsigned char)*text < ' ') {
            char code[8];
            snprintf(code, sizeof code, "\\u%04X", (unsigned char)*text);
            json_put(json, code);
        } else if (length) {
            json_put_bytes(json, text, length);
        } else {
            json_put(json, "\xEF\xBF\xBD");
        }
    }
    json_put(json, "\"");
}

static void json_start_value(wits_json* json, const char* key) {
    if (json->needs_comma) {
        json_put(json, ", ");
    }
    if (key) {
        json_put_quoted(json, key);
        json_put(json, ": ");
    }
    json->needs_comma = true;
}

void wits_json_open(wits_json* json, const char* key, char bracket) {
    json_start_value(json, key);
    json_put_bytes(json, &bracket, 1);
    json->needs_comma = false;
}

void wits_json_close(wits_json* json, char bracket) {
    json_put_bytes(json, &bracket, 1);
    json->needs_comma = true;
}

bool wits_json_open_if(wits_json* json, const char* key, bool exists) {
    if (exists) {
        wits_json_open(json, key, '{');
    } else {
        wits_json_text(json, key, NULL);
    }
    return exists;
}

void wits_json_text(wits_json* json, const char* key, const char* text) {
    json_start_value(json, key);
    if (text) {
        json_put_quoted(json, text);
    } else {
        json_put(json, "null");
    }
}

void wits_json_bool(wits_json* json, const char* key, bool value) {
    json_start_value(json, key);
    json_put(json, value ? "true" : "false");
}

static void json_shortest(wits_json* json, const char* key, double value, bool is_float) {
    if (!isfinite(value)) {
        wits_json_text(json, key, NULL);
        return;
    }
    char text[48];
    int digits = is_float ? FLT_DIG : DBL_DIG;
    do {
        snprintf(text, sizeof text, "%.*g", digits, value);
    } while ((is_float ? strtof(text, NULL) : strtod(text, NULL)) != value && ++digits <= DBL_DIG + 2);

    // The point is the only part of a number that a locale changes, and it may take several bytes.
    size_t whole = strspn(text, "-+e0123456789");
    json_start_value(json, key);
    json_put_bytes(json, text, whole);
    if (text[whole]) {
        json_put(json, ".");
        json_put(json, text + whole + strcspn(text + whole, "0123456789"));
    }
}

void wits_json_float(wits_json* json, const char* key, float value) {
    json_shortest(json, key, value, true);
}

void wits_json_double(wits_json* json, const char* key, double value) {
    json_shortest(json, key, value, false);
}
