// Hands a YAML puzzle to a builder, key by key. Only the file's shape is checked here.
#include <wits/load_puzzle.h>

#include "base/error.h"
#include "base/options.h"
#include "load/pack_file.h"
#include "load/text/yaml_file.h"

typedef struct puzzle_reader {
    wits_value_tree tree;
    wits_puzzle_builder* builder;
    wits_error* error;
} puzzle_reader;

// `node` may be NULL.
static wits_status say_from(puzzle_reader* reader, wits_puzzle_key key, const wits_value* node) {
    if (!node) {
        return WITS_OK;
    }
    if (node->kind == WITS_VALUE_MAP && (key == WITS_PUZZLE_LABEL || key == WITS_PUZZLE_MOVE_LABEL)) {
        return wits_value_fail(node, reader->error,
                               "YAML reads a label that opens with a brace as a map; put quotes around it");
    }
    const char* text = NULL;
    wits_status status = key == WITS_PUZZLE_VALUE ? wits_value_literal(&reader->tree, node, &text, reader->error)
                                                  : wits_value_text(node, &text, reader->error);
    wits_puzzle_builder_at(reader->builder, node->source);
    wits_puzzle_say(reader->builder, key, text);
    return status;
}

static wits_status say_range(puzzle_reader* reader, const wits_value* range) {
    wits_status status = wits_value_range(range, reader->error);
    status = status || !range ? status : say_from(reader, WITS_PUZZLE_LOW, &range->items[0]);
    return status || !range ? status : say_from(reader, WITS_PUZZLE_HIGH, &range->items[1]);
}

static wits_status read_param(puzzle_reader* reader, const wits_value* node) {
    wits_puzzle_add_param(reader->builder, node->key, NULL);
    return say_from(reader, WITS_PUZZLE_VALUE, node);
}

static wits_status read_var(puzzle_reader* reader, const wits_value* node) {
    static const char* const keys[] = {"start", "range", "size", NULL};
    wits_puzzle_add_var(reader->builder, node->key, NULL, NULL, NULL);
    if (node->kind != WITS_VALUE_MAP) {
        return say_from(reader, WITS_PUZZLE_VALUE, node);
    }
    wits_status status = wits_value_map(node, keys, reader->error);
    status = status ? status : say_from(reader, WITS_PUZZLE_VALUE, wits_value_find(node, "start"));
    status = status ? status : say_from(reader, WITS_PUZZLE_SIZE, wits_value_find(node, "size"));
    return status ? status : say_range(reader, wits_value_find(node, "range"));
}

static wits_status read_argument(puzzle_reader* reader, const wits_value* node) {
    wits_puzzle_add_argument(reader->builder, node->key, NULL, NULL);
    return say_range(reader, node);
}

static wits_status read_each(puzzle_reader* reader, const wits_value* map,
                             wits_status (*read)(puzzle_reader*, const wits_value*)) {
    wits_status status = wits_value_map(map, NULL, reader->error);
    for (int i = 0; i < wits_value_count(map) && !status; i++) {
        wits_puzzle_builder_at(reader->builder, map->items[i].key_source);
        status = read(reader, &map->items[i]);
    }
    return status;
}

static wits_status read_move(puzzle_reader* reader, const wits_value* node) {
    static const char* const keys[] = {"for", "when", "cost", "do", "label", NULL};
    const wits_value* statements = wits_value_find(node, "do");
    wits_puzzle_add_move(reader->builder, node->key);
    wits_status status = wits_value_map(node, keys, reader->error);
    status = status ? status : read_each(reader, wits_value_find(node, "for"), read_argument);
    status = status ? status : say_from(reader, WITS_PUZZLE_WHEN, wits_value_find(node, "when"));
    status = status ? status : say_from(reader, WITS_PUZZLE_COST, wits_value_find(node, "cost"));
    status = status ? status : say_from(reader, WITS_PUZZLE_MOVE_LABEL, wits_value_find(node, "label"));
    if (statements && statements->kind != WITS_VALUE_LIST) {
        return status ? status : say_from(reader, WITS_PUZZLE_DO, statements);
    }
    for (int i = 0; statements && i < statements->count && !status; i++) {
        status = say_from(reader, WITS_PUZZLE_DO, &statements->items[i]);
    }
    return status;
}

static wits_status read_puzzle(puzzle_reader* reader, const wits_allocator* allocator) {
    static const char* const keys[] = {"puzzle", "params", "vars", "moves", "lose", "win", "label", NULL};
    const wits_value* root = &reader->tree.root;
    const char* title = NULL;
    if (wits_value_require_format(root, "puzzle", reader->error)) {
        return WITS_INVALID;
    }
    wits_status status = wits_value_map(root, keys, reader->error);
    status = status ? status : wits_value_text(wits_value_find(root, "puzzle"), &title, reader->error);
    reader->builder = status ? NULL : wits_puzzle_builder_create(title, allocator);
    if (!reader->builder) {
        return status ? status : wits_fail_memory(reader->error);
    }
    wits_puzzle_builder_at(reader->builder, root->source);
    status = read_each(reader, wits_value_find(root, "params"), read_param);
    status = status ? status : read_each(reader, wits_value_find(root, "vars"), read_var);
    status = status ? status : read_each(reader, wits_value_find(root, "moves"), read_move);
    status = status ? status : say_from(reader, WITS_PUZZLE_LOSE, wits_value_find(root, "lose"));
    status = status ? status : say_from(reader, WITS_PUZZLE_WIN, wits_value_find(root, "win"));
    return status ? status : say_from(reader, WITS_PUZZLE_LABEL, wits_value_find(root, "label"));
}

wits_puzzle_builder* wits_load_puzzle_builder_from(const wits_files* files, const char* path,
                                                   const wits_allocator* allocator, wits_error* error) {
    if (wits_is_pack(files, path)) {
        return wits_load_packed_puzzle(files, path, allocator, error);
    }
    puzzle_reader reader = {.error = error};
    if (wits_yaml_read(&reader.tree, files, path, allocator, error)) {
        return NULL;
    }
    wits_status status = read_puzzle(&reader, allocator);
    wits_value_tree_release(&reader.tree);
    if (status) {
        wits_puzzle_builder_destroy(reader.builder);
        return NULL;
    }
    // What the game adds to the builder was not written in the file.
    wits_puzzle_builder_at(reader.builder, (wits_source){0});
    return reader.builder;
}

wits_puzzle_builder* wits_load_puzzle_builder(const char* path, const wits_allocator* allocator, wits_error* error) {
    return wits_load_puzzle_builder_from(NULL, path, allocator, error);
}

wits_puzzle* wits_load_puzzle(const char* path, const wits_puzzle_options* options, wits_error* error) {
    wits_puzzle_options given = {0};
    if (wits_options_take(&given, sizeof given, options, "wits_puzzle_options", error)) {
        return NULL;
    }
    wits_puzzle_builder* builder = wits_load_puzzle_builder_from(given.files, path, given.allocator, error);
    wits_puzzle* puzzle = builder ? wits_puzzle_compile(builder, options, error) : NULL;
    wits_puzzle_builder_destroy(builder);
    return puzzle;
}
