// A puzzle's entry is its builder's items. They are read through the builder's own calls, which check them.
#include "pack/pack.h"

#include "base/options.h"
#include "puzzle/builder.h"

typedef struct packed_item {
    wits_item_kind kind;
    wits_snippet name;
    wits_snippet keys[WITS_PUZZLE_KEYS];
} packed_item;

static void serialize_item(wits_serializer* stream, packed_item* item, const char* file) {
    WITS_SERIALIZE_WHOLE(stream, wits_item_kind, item->kind, 0, WITS_ITEM_STATEMENT);
    wits_serialize_name(stream, &item->name.text);
    wits_serialize_line_column(stream, &item->name.source, file);
    uint32_t present = 0;
    for (int key = 0; key < WITS_COUNT_OF(item->keys); key++) {
        present |= (uint32_t)(item->keys[key].text != NULL) << key;
    }
    wits_serialize_u32(stream, &present);
    wits_serializer_require(stream, present >> WITS_COUNT_OF(item->keys) == 0, "a puzzle has an unknown key");
    for (int key = 0; key < WITS_COUNT_OF(item->keys); key++) {
        if (present >> key & 1) {
            wits_serialize_name(stream, &item->keys[key].text);
            wits_serialize_line_column(stream, &item->keys[key].source, file);
        }
    }
}

void wits_write_packed_puzzle(wits_serializer* stream, const wits_puzzle_builder* builder, const char* file) {
    wits_serialize_name(stream, &file);
    wits_serialize_count(stream, &(int){builder->core.parts.count}, INT32_MAX);
    for (int i = 0; i < builder->core.parts.count; i++) {
        const wits_described* part = &builder->core.parts.items[i];
        packed_item item = {(wits_item_kind)part->kind, .name = part->name};
        for (int key = 0; key < WITS_PUZZLE_KEYS; key++) {
            item.keys[key] = wits_setting_snippet(&builder->core, part, key);
        }
        serialize_item(stream, &item, file);
    }
}

static void add_read_item(wits_puzzle_builder* builder, const packed_item* item) {
    wits_puzzle_builder_at(builder, item->name.source);
    switch (item->kind) {
    case WITS_ITEM_TOP: break;
    case WITS_ITEM_PARAM: wits_puzzle_add_param(builder, item->name.text, NULL); break;
    case WITS_ITEM_VAR: wits_puzzle_add_var(builder, item->name.text, NULL, NULL, NULL); break;
    case WITS_ITEM_MOVE: wits_puzzle_add_move(builder, item->name.text); break;
    case WITS_ITEM_ARGUMENT: wits_puzzle_add_argument(builder, item->name.text, NULL, NULL); break;
    case WITS_ITEM_STATEMENT: wits_puzzle_say(builder, WITS_PUZZLE_DO, item->name.text); break;
    }
    for (int key = 0; key < WITS_COUNT_OF(item->keys); key++) {
        if (item->keys[key].text) {
            wits_puzzle_builder_at(builder, item->keys[key].source);
            wits_puzzle_say(builder, (wits_puzzle_key)key, item->keys[key].text);
        }
    }
}

wits_puzzle_builder* wits_pack_puzzle_builder(const wits_pack* pack, const char* name, const wits_allocator* allocator,
                                              wits_error* error) {
    wits_block_reader reader;
    wits_serializer* stream = wits_pack_read_entry(&reader, pack, WITS_ENTRY_PUZZLE, name, allocator, error);
    wits_puzzle_builder* builder = NULL;
    const char* file = NULL;
    int count = 0;
    wits_serialize_name(stream, &file);
    wits_serialize_count(stream, &count, INT32_MAX);
    wits_serializer_require(stream, count > 0, "a puzzle has no items");
    for (int i = 0; !stream->status && i < count; i++) {
        packed_item item = {0};
        serialize_item(stream, &item, file);
        wits_serializer_require(stream, (item.kind == WITS_ITEM_TOP) == (i == 0), "a puzzle has a misplaced item");
        builder = i == 0 ? wits_puzzle_builder_create(item.name.text, allocator) : builder;
        wits_serializer_had_memory(stream, builder != NULL);
        add_read_item(builder, &item);
    }
    if (wits_block_reader_close(&reader)) {
        wits_puzzle_builder_destroy(builder);
        return NULL;
    }
    wits_puzzle_builder_at(builder, (wits_source){0});
    return builder;
}

wits_puzzle* wits_pack_puzzle(const wits_pack* pack, const char* name, const wits_puzzle_options* options,
                              wits_error* error) {
    wits_puzzle_options given = {0};
    if (wits_options_take(&given, sizeof given, options, "wits_puzzle_options", error)) {
        return NULL;
    }
    wits_puzzle_builder* builder = wits_pack_puzzle_builder(pack, name, given.allocator, error);
    wits_puzzle* puzzle = builder ? wits_puzzle_compile(builder, options, error) : NULL;
    wits_puzzle_builder_destroy(builder);
    return puzzle;
}
