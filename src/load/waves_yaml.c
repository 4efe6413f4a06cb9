// Hands a YAML waves file to a builder, in the order that it was written. Only the file's shape is checked here.
#include "load/waves_yaml.h"

#include <wits/load_waves.h>

#include "base/error.h"
#include "base/options.h"
#include "load/pack_file.h"
#include "load/text/yaml_file.h"

#include <string.h>

typedef struct waves_reader {
    wits_value_tree tree;
    wits_waves_builder* builder;
    wits_error* error;
} waves_reader;

typedef void single_setter(wits_waves_builder* builder, const char* text);

// `node` may be NULL.
static wits_status set_single(waves_reader* reader, const wits_value* node, single_setter* set) {
    const char* text = NULL;
    wits_status status = wits_value_text(node, &text, reader->error);
    if (node && !status) {
        wits_waves_builder_at(reader->builder, node->source);
        set(reader->builder, text);
    }
    return status;
}

// One expression, or a range of two.
static wits_status read_ends(waves_reader* reader, const wits_value* node, const char* ends[2]) {
    wits_waves_builder_at(reader->builder, node->source);
    if (node->kind != WITS_VALUE_LIST) {
        return wits_value_text(node, &ends[0], reader->error);
    }
    wits_status status = wits_value_range(node, reader->error);
    status = status ? status : wits_value_text(&node->items[0], &ends[0], reader->error);
    return status ? status : wits_value_text(&node->items[1], &ends[1], reader->error);
}

// `kind` is NULL for the values of all kinds.
static wits_status read_values(waves_reader* reader, const wits_value* map, const char* kind) {
    wits_status status = wits_value_map(map, NULL, reader->error);
    for (int i = 0; !status && i < map->count; i++) {
        const wits_value* node = &map->items[i];
        const char* ends[2] = {NULL, NULL};
        status = read_ends(reader, node, ends);
        if (strcmp(node->key, "weight") != 0) {
            wits_waves_set_value(reader->builder, kind, node->key, ends[0], ends[1]);
        } else if (kind && !ends[1]) {
            wits_waves_set_weight(reader->builder, kind, ends[0]);
        } else {
            status =
                wits_value_fail(node, reader->error,
                                "'weight' is a kind's share of the launches, and is one expression under that kind");
        }
    }
    return status;
}

static wits_status read_wave_kinds(waves_reader* reader, const wits_value* map) {
    wits_status status = wits_value_map(map, NULL, reader->error);
    for (int i = 0; !status && i < map->count; i++) {
        wits_waves_builder_at(reader->builder, map->items[i].key_source);
        wits_waves_set_weight(reader->builder, map->items[i].key, NULL);
        status = read_values(reader, &map->items[i], map->items[i].key);
    }
    return status;
}

static wits_status read_wave_rule(waves_reader* reader, const wits_value* rule, bool is_first) {
    static const char* const keys[] = {"from", "trials", "launches", "kinds", "values", NULL};
    wits_status status = wits_value_map(rule, keys, reader->error);
    status = status || is_first ? status : wits_value_require(rule, "from", "a rule after the first", reader->error);
    if (!status && !wits_value_find(rule, "from")) {
        wits_waves_add_rule(reader->builder, "1");
    }
    status = status ? status : set_single(reader, wits_value_find(rule, "from"), wits_waves_add_rule);
    for (int i = 0; !status && i < rule->count; i++) {
        const wits_value* node = &rule->items[i];
        bool is_trials = strcmp(node->key, "trials") == 0;
        if (is_trials || strcmp(node->key, "launches") == 0) {
            const char* ends[2] = {NULL, NULL};
            status = read_ends(reader, node, ends);
            (is_trials ? wits_waves_set_trials : wits_waves_set_launches)(reader->builder, ends[0], ends[1]);
        } else if (strcmp(node->key, "kinds") == 0) {
            status = read_wave_kinds(reader, node);
        } else if (strcmp(node->key, "values") == 0) {
            status = read_values(reader, node, NULL);
        }
    }
    return status;
}

static wits_status read_wave_params(waves_reader* reader, const wits_value* map) {
    wits_status status = wits_value_map(map, NULL, reader->error);
    for (int i = 0; !status && i < wits_value_count(map); i++) {
        const char* value = NULL;
        status = wits_value_literal(&reader->tree, &map->items[i], &value, reader->error);
        wits_waves_builder_at(reader->builder, map->items[i].source);
        wits_waves_add_param(reader->builder, map->items[i].key, value);
    }
    return status;
}

static wits_status read_waves(waves_reader* reader, const wits_allocator* allocator) {
    static const char* const keys[] = {"waves", "params", "rounds", "rules", NULL};
    const wits_value* root = &reader->tree.root;
    const wits_value* rules = wits_value_find(root, "rules");
    const char* title = NULL;
    if (wits_value_require_format(root, "waves", reader->error)) {
        return WITS_INVALID;
    }
    wits_status status = wits_value_map(root, keys, reader->error);
    status = status ? status : wits_value_text(wits_value_find(root, "waves"), &title, reader->error);
    reader->builder = wits_waves_builder_create(title, allocator);
    wits_waves_builder_at(reader->builder, root->source);
    status = status ? status : read_wave_params(reader, wits_value_find(root, "params"));
    status = status ? status : set_single(reader, wits_value_find(root, "rounds"), wits_waves_set_rounds);
    status = status ? status : wits_value_list(rules, reader->error);
    for (int i = 0; !status && i < wits_value_count(rules); i++) {
        status = read_wave_rule(reader, &rules->items[i], i == 0);
    }
    return status;
}

wits_waves_builder* wits_load_waves_builder(const wits_files* files, const char* path, const wits_allocator* allocator,
                                            wits_error* error) {
    if (wits_is_pack(files, path)) {
        return wits_load_packed_waves(files, path, allocator, error);
    }
    waves_reader reader = {.error = error};
    if (wits_yaml_read(&reader.tree, files, path, allocator, error)) {
        return NULL;
    }
    wits_status status = read_waves(&reader, allocator);
    wits_value_tree_release(&reader.tree);
    if (status) {
        wits_waves_builder_destroy(reader.builder);
        return NULL;
    }
    if (!reader.builder) {
        wits_fail_memory(error);
    }
    return reader.builder;
}

wits_waves* wits_load_waves(const char* path, const wits_waves_options* options, wits_error* error) {
    wits_waves_options given = {0};
    if (wits_options_take(&given, sizeof given, options, "wits_waves_options", error)) {
        return NULL;
    }
    wits_waves_builder* builder = wits_load_waves_builder(given.files, path, given.allocator, error);
    wits_waves* waves = builder ? wits_waves_compile(builder, options, error) : NULL;
    wits_waves_builder_destroy(builder);
    return waves;
}
