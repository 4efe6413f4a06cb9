#include "base/serialize/save.h"

static const char* const save_kind_names[] = {"a world", "chart instances", "a crowd", "senses"};

wits_coder wits_save_begin(const void* object, wits_save_kind kind, wits_buffer* save, wits_error* error) {
    wits_coder coder = wits_coder_begin(save, &wits_formats[WITS_SAVE_FILE], error);
    if (!object) {
        wits_coder_fail(&coder, WITS_INVALID, "this save needs %s", save_kind_names[kind]);
    }
    wits_code_int(&coder, &(int){(int)kind}, 0, WITS_SAVE_OF_SENSES);
    return coder;
}

wits_coder wits_save_open(const wits_allocator* allocator, wits_save_kind kind, const void* bytes, size_t size,
                          wits_error* error) {
    wits_coder coder = wits_coder_open(bytes, size, NULL, &wits_formats[WITS_SAVE_FILE], allocator, error);
    int saved = 0;
    wits_code_int(&coder, &saved, 0, WITS_SAVE_OF_SENSES);
    if (!allocator) {
        wits_coder_fail(&coder, WITS_INVALID, "loading needs %s%s", save_kind_names[kind],
                        kind == WITS_SAVE_OF_WORLD ? "" : ", and not a world's");
    } else if (saved != (int)kind) {
        wits_coder_fail(&coder, WITS_INVALID, "this is a save of %s, and not of %s", save_kind_names[saved],
                        save_kind_names[kind]);
    }
    return coder;
}

static void write_section(wits_coder* coder, uint32_t tag, wits_section_fn* code, void* context) {
    wits_code_u32(coder, &tag);
    wits_code_cell(coder, &(uint32_t){0});
    int start = coder->out->bytes.count;
    code(coder, context);
    if (!coder->status) {
        wits_patch_size(coder->out, start - 4, coder->out->bytes.count - start);
    }
}

// Of the next section, or 0 if there is none.
static uint32_t peek_at_tag(const wits_coder* coder) {
    wits_coder ahead = *coder;
    ahead.error = NULL;
    uint32_t tag = 0;
    wits_code_u32(&ahead, &tag);
    return tag;
}

static void read_section(wits_coder* coder, wits_section_fn* code, void* context) {
    uint32_t size = 0;
    wits_code_u32(coder, &(uint32_t){0});
    wits_code_cell(coder, &size);
    const uint8_t* start = coder->at;
    code(coder, context);
    wits_coder_require(coder, (size_t)(coder->at - start) == size, "a section has the wrong size");
}

void wits_code_section(wits_coder* coder, wits_section tag, bool has_content, wits_section_fn* code, void* context) {
    if (wits_is_reading(coder) && peek_at_tag(coder) == tag) {
        read_section(coder, code, context);
    } else if (!wits_is_reading(coder) && has_content && !coder->status) {
        write_section(coder, tag, code, context);
    }
}

wits_status wits_save_close(wits_coder* coder) {
    uint32_t tag = peek_at_tag(coder);
    if (tag >= WITS_SECTION_END && coder->version > 1) {
        wits_coder_fail(coder, WITS_INVALID, "this save has a section %u, which needs a later Wits than %s",
                        (unsigned)tag, WITS_VERSION);
    }
    return wits_coder_close(coder);
}
