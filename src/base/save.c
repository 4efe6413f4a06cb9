#include "base/save.h"

// Raise the version with any change to what a save holds, and keep reading the earlier ones by the coder's `version`.
static const wits_format save_format = {"save", "WITSSAVE", 1};

static const char* const save_kind_names[] = {"a world", "chart instances", "a crowd", "senses"};

wits_coder wits_save_begin(const void* object, wits_save_kind kind, wits_buffer* save, wits_error* error) {
    wits_coder coder = wits_coder_begin(save, &save_format, error);
    if (!object) {
        wits_coder_fail(&coder, WITS_INVALID, "this save needs %s", save_kind_names[kind]);
    }
    wits_code_int(&coder, &(int){(int)kind}, 0, WITS_SAVE_OF_SENSES);
    return coder;
}

wits_coder wits_save_open(const wits_allocator* allocator, wits_save_kind kind, const void* bytes, size_t size,
                          wits_error* error) {
    wits_coder coder = wits_coder_open(bytes, size, NULL, &save_format, allocator, error);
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
