// A YAML file as a tree in which each node knows where it was written, and readers that say what is wrong with one.
#pragma once

#include "base/memory.h"

#define WITS_MAX_YAML_DEPTH 160
#define WITS_MAX_YAML_NODES 4000000
#define WITS_MAX_YAML_ALIASED 4000000 // What aliases may repeat in all, in nodes and bytes of text.

typedef enum wits_yaml_kind {
    WITS_YAML_TEXT, // Any scalar. With no value at all, its text is "".
    WITS_YAML_LIST,
    WITS_YAML_MAP,
} wits_yaml_kind;

typedef struct wits_yaml {
    wits_yaml_kind kind;
    int count;                     // Of a list's items or a map's values. 0 for text.
    const char* text;              // "" for a list or a map.
    const struct wits_yaml* items; // A list's items or a map's values, in the file's order.
    const char* key;               // For a map's value, its key. For a list's item, the list's key. Otherwise "".
    wits_source source;
    wits_source key_source;
} wits_yaml;

typedef struct wits_yaml_doc {
    wits_yaml root;
    wits_allocator allocator;
    WITS_ARRAY(char*) blocks; // They hold all nodes and text.
    char* spare;              // The unused end of one of them.
    size_t spare_size;
} wits_yaml_doc;

void wits_yaml_release(wits_yaml_doc* doc);

/// The value of a key, or NULL. `map` may be NULL, or not a map.
const wits_yaml* wits_yaml_find(const wits_yaml* map, const char* key);

/// 0 for NULL, so that `for (i = 0; i < wits_yaml_count(node); i++)` serves a key that may be absent.
static inline int wits_yaml_count(const wits_yaml* node) {
    return node ? node->count : 0;
}

/// Fails with WITS_INVALID at a node.
WITS_PRINTF(3, 4) wits_status wits_yaml_fail(const wits_yaml* node, wits_error* error, const char* format, ...);

/// Fails if `map` lacks the key. `owner` is for the message, such as "an agent".
wits_status wits_yaml_require(const wits_yaml* map, const char* key, const char* owner, wits_error* error);

/// Fails unless the file has `key`, which is "chart", "puzzle", "waves" or "scene", and says if it is one of the
/// others.
wits_status wits_yaml_require_format(const wits_yaml* root, const char* key, wits_error* error);

// Each reader below takes a NULL node, for a key that is absent, and then succeeds and leaves `value` as it is.

/// A map, or no value at all. `keys` ends with NULL and lists the keys that it may have; if it is NULL, any will do.
wits_status wits_yaml_map(const wits_yaml* node, const char* const* keys, wits_error* error);

/// A list, or no value at all.
wits_status wits_yaml_list(const wits_yaml* node, wits_error* error);

/// A list of two values.
wits_status wits_yaml_range(const wits_yaml* node, wits_error* error);

/// Text that is not empty. It lasts as long as the document.
wits_status wits_yaml_text(const wits_yaml* node, const char** value, wits_error* error);

wits_status wits_yaml_bool(const wits_yaml* node, bool* value, wits_error* error);
wits_status wits_yaml_int(const wits_yaml* node, int low, int high, int* value, wits_error* error);
wits_status wits_yaml_float(const wits_yaml* node, float low, float high, float* value, wits_error* error);

/// A scalar's text, or a list of scalars as "[a, b]": the form that wits_override and wits_chart_declare take.
wits_status wits_yaml_value(wits_yaml_doc* doc, const wits_yaml* node, const char** value, wits_error* error);

/// Memory that lasts as long as the document, or NULL.
void* wits_yaml_allocate(wits_yaml_doc* doc, size_t size);
