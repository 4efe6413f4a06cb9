// A tree of maps, lists and text, read from a YAML file or a pack. Each value keeps its file, line and column, so the
// typed readers below can point at a mistake.
#pragma once

#include "base/memory.h"

#define WITS_MAX_VALUE_DEPTH 160
#define WITS_MAX_VALUE_NODES 4000000

typedef enum wits_value_kind {
    WITS_VALUE_TEXT, // Any scalar. With no value at all, its text is "".
    WITS_VALUE_LIST,
    WITS_VALUE_MAP,
} wits_value_kind;

typedef struct wits_value {
    wits_value_kind kind;
    int count;                      // Of a list's items or a map's values. 0 for text.
    const char* text;               // "" for a list or a map.
    const struct wits_value* items; // A list's items or a map's values, in the file's order.
    const char* key;                // For a map's value, its key. For a list's item, the list's key. Otherwise "".
    wits_source source;
    wits_source key_source;
} wits_value;

typedef struct wits_value_tree {
    wits_value root;
    wits_allocator allocator;
    WITS_ARRAY(char*) blocks; // They hold all nodes and text.
    char* spare;              // The unused end of one of them.
    size_t spare_size;
} wits_value_tree;

void wits_value_tree_release(wits_value_tree* tree);

/// The value of a key, or NULL. `map` may be NULL, or not a map.
const wits_value* wits_value_find(const wits_value* map, const char* key);

/// 0 for NULL, so that `for (i = 0; i < wits_value_count(node); i++)` serves a key that may be absent.
static inline int wits_value_count(const wits_value* node) {
    return node ? node->count : 0;
}

/// Fails with WITS_INVALID at a node.
WITS_PRINTF(3, 4) wits_status wits_value_fail(const wits_value* node, wits_error* error, const char* format, ...);

/// Fails if `map` lacks the key. `owner` is for the message, such as "an agent".
wits_status wits_value_require(const wits_value* map, const char* key, const char* owner, wits_error* error);

/// Fails unless the file has `key`, which is "chart", "puzzle", "waves" or "scene", and says if it is one of the
/// others.
wits_status wits_value_require_format(const wits_value* root, const char* key, wits_error* error);

// Each reader below takes a NULL node, for a key that is absent, and then succeeds and leaves `value` as it is.

/// A map, or no value at all. `keys` ends with NULL and lists the keys that it may have; if it is NULL, any will do.
wits_status wits_value_map(const wits_value* node, const char* const* keys, wits_error* error);

/// A list, or no value at all.
wits_status wits_value_list(const wits_value* node, wits_error* error);

/// A list of two values.
wits_status wits_value_range(const wits_value* node, wits_error* error);

/// Text that is not empty. It lasts as long as the tree.
wits_status wits_value_text(const wits_value* node, const char** value, wits_error* error);

wits_status wits_value_bool(const wits_value* node, bool* value, wits_error* error);
wits_status wits_value_int(const wits_value* node, int low, int high, int* value, wits_error* error);
wits_status wits_value_float(const wits_value* node, float low, float high, float* value, wits_error* error);

/// A scalar's text, or a list of scalars as "[a, b]": the form that wits_override and wits_chart_declare take.
wits_status wits_value_literal(wits_value_tree* tree, const wits_value* node, const char** value, wits_error* error);

/// Memory that lasts as long as the tree, or NULL.
void* wits_value_tree_allocate(wits_value_tree* tree, size_t size);
