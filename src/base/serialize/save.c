#include "base/serialize/save.h"

static const char* const save_kind_names[] = {"a world", "chart instances", "a crowd", "senses"};

wits_serializer wits_save_begin(const void* object, wits_save_kind kind, wits_buffer* save, wits_error* error) {
    wits_serializer stream = wits_serializer_begin(save, &wits_formats[WITS_SAVE_FILE], error);
    if (!object) {
        wits_serializer_fail(&stream, WITS_INVALID, "this save needs %s", save_kind_names[kind]);
    }
    wits_serialize_int(&stream, &(int){(int)kind}, 0, WITS_SAVE_OF_SENSES);
    return stream;
}

wits_serializer wits_save_open(const wits_allocator* allocator, wits_save_kind kind, const void* bytes, size_t size,
                               wits_error* error) {
    wits_serializer stream = wits_serializer_open(bytes, size, NULL, &wits_formats[WITS_SAVE_FILE], allocator, error);
    int saved = 0;
    wits_serialize_int(&stream, &saved, 0, WITS_SAVE_OF_SENSES);
    if (!allocator) {
        wits_serializer_fail(&stream, WITS_INVALID, "loading needs %s%s", save_kind_names[kind],
                             kind == WITS_SAVE_OF_WORLD ? "" : ", and not a world's");
    } else if (saved != (int)kind) {
        wits_serializer_fail(&stream, WITS_INVALID, "this is a save of %s, and not of %s", save_kind_names[saved],
                             save_kind_names[kind]);
    }
    return stream;
}

static void write_section(wits_serializer* stream, uint32_t tag, wits_section_fn* code, void* context) {
    wits_serialize_u32(stream, &tag);
    wits_serialize_cell(stream, &(uint32_t){0});
    int start = stream->out->bytes.count;
    code(stream, context);
    if (!stream->status) {
        wits_patch_size(stream->out, start - 4, stream->out->bytes.count - start);
    }
}

// Of the next section, or 0 if there is none.
static uint32_t peek_at_tag(const wits_serializer* stream) {
    wits_serializer ahead = *stream;
    ahead.error = NULL;
    uint32_t tag = 0;
    wits_serialize_u32(&ahead, &tag);
    return tag;
}

static void read_section(wits_serializer* stream, wits_section_fn* code, void* context) {
    uint32_t size = 0;
    wits_serialize_u32(stream, &(uint32_t){0});
    wits_serialize_cell(stream, &size);
    const uint8_t* start = stream->at;
    code(stream, context);
    wits_serializer_require(stream, (size_t)(stream->at - start) == size, "a section has the wrong size");
}

void wits_serialize_section(wits_serializer* stream, wits_section tag, bool has_content, wits_section_fn* code,
                            void* context) {
    if (wits_is_reading(stream)) {
        if (peek_at_tag(stream) == tag) {
            read_section(stream, code, context);
        }
    } else if (has_content && wits_is_hashing(stream)) {
        wits_serialize_u32(stream, &(uint32_t){tag});
        code(stream, context);
    } else if (has_content && !stream->status) {
        write_section(stream, tag, code, context);
    }
}

wits_status wits_save_close(wits_serializer* stream) {
    uint32_t tag = peek_at_tag(stream);
    if (tag >= WITS_SECTION_END && stream->version > 1) {
        wits_serializer_fail(stream, WITS_INVALID, "this save has a section %u, which needs a later Wits than %s",
                             (unsigned)tag, WITS_VERSION);
    }
    return wits_serializer_close(stream);
}
