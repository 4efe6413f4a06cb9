// Reads a tree's nodes as what a format expects them to be.
#include "scene/value_tree.h"

#include "base/error.h"
#include "base/text/names.h"
#include "base/text/number.h"

#include <float.h>
#include <stdalign.h>
#include <stdio.h>
#include <string.h>

enum {
    YAML_BLOCK_BYTES = 1 << 16
};

void* wits_yaml_allocate(wits_yaml_doc* doc, size_t size) {
    size = (size + alignof(wits_yaml) - 1) / alignof(wits_yaml) * alignof(wits_yaml);
    if (size > doc->spare_size || !doc->spare) {
        size_t block_size = size > YAML_BLOCK_BYTES ? size : YAML_BLOCK_BYTES;
        char* block = WITS_NEW(&doc->allocator, char, block_size);
        if (!block || !WITS_PUSH(&doc->allocator, doc->blocks, block)) {
            wits_release(&doc->allocator, block);
            return NULL;
        }
        doc->spare = block;
        doc->spare_size = block_size;
    }
    doc->spare += size;
    doc->spare_size -= size;
    return doc->spare - size;
}

void wits_yaml_release(wits_yaml_doc* doc) {
    for (int i = 0; i < doc->blocks.count; i++) {
        wits_release(&doc->allocator, doc->blocks.items[i]);
    }
    wits_release(&doc->allocator, doc->blocks.items);
    *doc = (wits_yaml_doc){0};
}

const wits_yaml* wits_yaml_find(const wits_yaml* map, const char* key) {
    for (int i = 0; map && map->kind == WITS_YAML_MAP && i < map->count; i++) {
        if (strcmp(map->items[i].key, key) == 0) {
            return &map->items[i];
        }
    }
    return NULL;
}

wits_status wits_yaml_fail(const wits_yaml* node, wits_error* error, const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    wits_fail_with(error, WITS_INVALID, node->source, format, arguments);
    va_end(arguments);
    return WITS_INVALID;
}

wits_status wits_yaml_require(const wits_yaml* map, const char* key, const char* owner, wits_error* error) {
    return wits_yaml_find(map, key) ? WITS_OK : wits_yaml_fail(map, error, "%s needs the key '%s'", owner, key);
}

typedef struct yaml_format {
    const char* key;
    const char* noun;
    const char* advice;
} yaml_format;

static const yaml_format yaml_formats[] = {
    {"chart", "a chart", "try it with wits step, or name it in a scene's 'kinds'"},
    {"puzzle", "a puzzle", "try it with wits solve"},
    {"waves", "a set of waves", "try it with wits waves"},
    {"scene", "a scene", "try it with wits run"},
};

wits_status wits_yaml_require_format(const wits_yaml* root, const char* key, wits_error* error) {
    if (wits_yaml_find(root, key)) {
        return WITS_OK;
    }
    const char* wanted = key;
    const yaml_format* found = NULL;
    for (int i = 0; i < WITS_COUNT_OF(yaml_formats); i++) {
        wanted = strcmp(yaml_formats[i].key, key) == 0 ? yaml_formats[i].noun : wanted;
        found = wits_yaml_find(root, yaml_formats[i].key) ? &yaml_formats[i] : found;
    }
    return found ? wits_fail_at(error, WITS_INVALID, wits_yaml_find(root, found->key)->key_source,
                                "this is %s, not %s; %s", found->noun, wanted, found->advice)
                 : wits_yaml_fail(root, error, "this is not %s: it has no line '%s: NAME'", wanted, key);
}

static wits_status fail_not_wanted(const wits_yaml* node, const char* wanted, wits_error* error) {
    const char* key_quote = node->key[0] ? "'" : "";
    const char* text_quote = node->text[0] ? "'" : "";
    const char* found = node->kind == WITS_YAML_LIST  ? "a list"
                        : node->kind == WITS_YAML_MAP ? "a map"
                        : node->text[0]               ? node->text
                                                      : "nothing";
    return wits_yaml_fail(node, error, "expected %s for %s%s%s, but found %s%s%s", wanted, key_quote,
                          node->key[0] ? node->key : "the file", key_quote, text_quote, found, text_quote);
}

static bool is_among(const char* text, const char* const* list) {
    while (*list && strcmp(*list, text) != 0) {
        list++;
    }
    return *list != NULL;
}

static bool has_no_value(const wits_yaml* node) {
    return node->kind == WITS_YAML_TEXT && is_among(node->text, (const char* const[]){"", "~", "null", NULL});
}

wits_status wits_yaml_map(const wits_yaml* node, const char* const* keys, wits_error* error) {
    if (node && node->kind != WITS_YAML_MAP && !has_no_value(node)) {
        return fail_not_wanted(node, "a map of 'key: value' pairs", error);
    }
    for (int i = 0; keys && i < wits_yaml_count(node); i++) {
        const wits_yaml* value = &node->items[i];
        if (!is_among(value->key, keys)) {
            wits_guess guess = {.wrong = value->key, .length = strlen(value->key)};
            for (const char* const* key = keys; *key; key++) {
                wits_guess_offer(&guess, *key);
            }
            return wits_fail_unknown(error, value->key_source, "key", &guess);
        }
    }
    return WITS_OK;
}

wits_status wits_yaml_list(const wits_yaml* node, wits_error* error) {
    return !node || node->kind == WITS_YAML_LIST || has_no_value(node) ? WITS_OK
                                                                       : fail_not_wanted(node, "a list", error);
}

wits_status wits_yaml_text(const wits_yaml* node, const char** value, wits_error* error) {
    if (node && !node->text[0]) {
        return fail_not_wanted(node, "a single value", error);
    }
    *value = node ? node->text : *value;
    return WITS_OK;
}

wits_status wits_yaml_bool(const wits_yaml* node, bool* value, wits_error* error) {
    if (!node) {
        return WITS_OK;
    }
    bool is_true = is_among(node->text, (const char* const[]){"true", "True", "TRUE", NULL});
    if (!is_true && !is_among(node->text, (const char* const[]){"false", "False", "FALSE", NULL})) {
        return fail_not_wanted(node, "true or false", error);
    }
    *value = is_true;
    return WITS_OK;
}

// A number that is all of the text. Otherwise its length is 0.
static wits_number read_signed(const char* text) {
    const char* digits = text + (text[0] == '-' || text[0] == '+');
    wits_number number = wits_number_read(digits);
    number.length = digits[number.length] ? 0 : number.length;
    if (text[0] == '-') {
        number.whole = -number.whole;
        number.real = -number.real;
    }
    return number;
}

wits_status wits_yaml_int(const wits_yaml* node, int low, int high, int* value, wits_error* error) {
    if (!node) {
        return WITS_OK;
    }
    wits_number number = read_signed(node->text);
    if (!number.length || !number.is_int || number.whole < low || number.whole > high) {
        char wanted[64];
        snprintf(wanted, sizeof wanted, "a whole number from %d to %d", low, high);
        return fail_not_wanted(node, wanted, error);
    }
    *value = (int)number.whole;
    return WITS_OK;
}

wits_status wits_yaml_float(const wits_yaml* node, float low, float high, float* value, wits_error* error) {
    if (!node) {
        return WITS_OK;
    }
    wits_number number = read_signed(node->text);
    if (!number.length) {
        return fail_not_wanted(node, "a number", error);
    }
    if (number.real < low || number.real > high || number.real < -FLT_MAX || number.real > FLT_MAX) {
        char wanted[64];
        snprintf(wanted, sizeof wanted, "a number from %g to %g", (double)low, (double)high);
        return fail_not_wanted(node, wanted, error);
    }
    *value = number.real;
    return WITS_OK;
}

wits_status wits_yaml_value(wits_yaml_doc* doc, const wits_yaml* node, const char** value, wits_error* error) {
    if (!node || node->kind != WITS_YAML_LIST) {
        return wits_yaml_text(node, value, error);
    }
    size_t size = sizeof "[]";
    for (int i = 0; i < node->count; i++) {
        if (!node->items[i].text[0]) {
            return fail_not_wanted(&node->items[i], "a single value", error);
        }
        size += strlen(node->items[i].text) + strlen(", ");
    }
    char* joined = wits_yaml_allocate(doc, size);
    if (!joined) {
        return wits_fail_memory(error);
    }
    size_t used = (size_t)snprintf(joined, size, "[");
    for (int i = 0; i < node->count; i++) {
        used += (size_t)snprintf(joined + used, size - used, "%s%s", i ? ", " : "", node->items[i].text);
    }
    snprintf(joined + used, size - used, "]");
    *value = joined;
    return WITS_OK;
}

wits_status wits_yaml_range(const wits_yaml* node, wits_error* error) {
    return !node || (node->kind == WITS_YAML_LIST && node->count == 2)
               ? WITS_OK
               : wits_yaml_fail(node, error, "'%s' takes two values, as in [0, 9]", node->key);
}
