// The tree's memory, and typed readers that say what they expected and what they found.
#include "scene/value_tree.h"

#include "base/error.h"
#include "base/text/names.h"
#include "base/text/number.h"

#include <float.h>
#include <stdalign.h>
#include <stdio.h>
#include <string.h>

enum {
    VALUE_BLOCK_BYTES = 1 << 16
};

void* wits_value_tree_allocate(wits_value_tree* tree, size_t size) {
    size = (size + alignof(wits_value) - 1) / alignof(wits_value) * alignof(wits_value);
    if (size > tree->spare_size || !tree->spare) {
        size_t block_size = size > VALUE_BLOCK_BYTES ? size : VALUE_BLOCK_BYTES;
        char* block = WITS_NEW(&tree->allocator, char, block_size);
        if (!block || !WITS_PUSH(&tree->allocator, tree->blocks, block)) {
            wits_release(&tree->allocator, block);
            return NULL;
        }
        tree->spare = block;
        tree->spare_size = block_size;
    }
    tree->spare += size;
    tree->spare_size -= size;
    return tree->spare - size;
}

void wits_value_tree_release(wits_value_tree* tree) {
    for (int i = 0; i < tree->blocks.count; i++) {
        wits_release(&tree->allocator, tree->blocks.items[i]);
    }
    wits_release(&tree->allocator, tree->blocks.items);
    *tree = (wits_value_tree){0};
}

const wits_value* wits_value_find(const wits_value* map, const char* key) {
    for (int i = 0; map && map->kind == WITS_VALUE_MAP && i < map->count; i++) {
        if (strcmp(map->items[i].key, key) == 0) {
            return &map->items[i];
        }
    }
    return NULL;
}

wits_status wits_value_fail(const wits_value* node, wits_error* error, const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    wits_fail_with(error, WITS_INVALID, node->source, format, arguments);
    va_end(arguments);
    return WITS_INVALID;
}

wits_status wits_value_require(const wits_value* map, const char* key, const char* owner, wits_error* error) {
    return wits_value_find(map, key) ? WITS_OK : wits_value_fail(map, error, "%s needs the key '%s'", owner, key);
}

typedef struct top_level_format {
    const char* key;
    const char* noun;
    const char* advice;
} top_level_format;

static const top_level_format top_level_formats[] = {
    {"chart", "a chart", "try it with wits step, or name it in a scene's 'kinds'"},
    {"puzzle", "a puzzle", "try it with wits solve"},
    {"waves", "a set of waves", "try it with wits waves"},
    {"scene", "a scene", "try it with wits run"},
};

wits_status wits_value_require_format(const wits_value* root, const char* key, wits_error* error) {
    if (wits_value_find(root, key)) {
        return WITS_OK;
    }
    const char* wanted = key;
    const top_level_format* found = NULL;
    for (int i = 0; i < WITS_COUNT_OF(top_level_formats); i++) {
        wanted = strcmp(top_level_formats[i].key, key) == 0 ? top_level_formats[i].noun : wanted;
        found = wits_value_find(root, top_level_formats[i].key) ? &top_level_formats[i] : found;
    }
    return found ? wits_fail_at(error, WITS_INVALID, wits_value_find(root, found->key)->key_source,
                                "this is %s, not %s; %s", found->noun, wanted, found->advice)
                 : wits_value_fail(root, error, "this is not %s: it has no line '%s: NAME'", wanted, key);
}

static wits_status fail_not_wanted(const wits_value* node, const char* wanted, wits_error* error) {
    const char* key_quote = node->key[0] ? "'" : "";
    const char* text_quote = node->text[0] ? "'" : "";
    const char* found = node->kind == WITS_VALUE_LIST  ? "a list"
                        : node->kind == WITS_VALUE_MAP ? "a map"
                        : node->text[0]                ? node->text
                                                       : "nothing";
    return wits_value_fail(node, error, "expected %s for %s%s%s, but found %s%s%s", wanted, key_quote,
                           node->key[0] ? node->key : "the file", key_quote, text_quote, found, text_quote);
}

static bool is_among(const char* text, const char* const* list) {
    while (*list && strcmp(*list, text) != 0) {
        list++;
    }
    return *list != NULL;
}

static bool has_no_value(const wits_value* node) {
    return node->kind == WITS_VALUE_TEXT && is_among(node->text, (const char* const[]){"", "~", "null", NULL});
}

wits_status wits_value_map(const wits_value* node, const char* const* keys, wits_error* error) {
    if (node && node->kind != WITS_VALUE_MAP && !has_no_value(node)) {
        return fail_not_wanted(node, "a map of 'key: value' pairs", error);
    }
    for (int i = 0; keys && i < wits_value_count(node); i++) {
        const wits_value* value = &node->items[i];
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

wits_status wits_value_list(const wits_value* node, wits_error* error) {
    return !node || node->kind == WITS_VALUE_LIST || has_no_value(node) ? WITS_OK
                                                                        : fail_not_wanted(node, "a list", error);
}

wits_status wits_value_text(const wits_value* node, const char** value, wits_error* error) {
    if (node && !node->text[0]) {
        return fail_not_wanted(node, "a single value", error);
    }
    *value = node ? node->text : *value;
    return WITS_OK;
}

wits_status wits_value_bool(const wits_value* node, bool* value, wits_error* error) {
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
static wits_number parse_signed_number(const char* text) {
    const char* digits = text + (text[0] == '-' || text[0] == '+');
    wits_number number = wits_number_read(digits);
    number.length = digits[number.length] ? 0 : number.length;
    if (text[0] == '-') {
        number.whole = -number.whole;
        number.real = -number.real;
    }
    return number;
}

wits_status wits_value_int(const wits_value* node, int low, int high, int* value, wits_error* error) {
    if (!node) {
        return WITS_OK;
    }
    wits_number number = parse_signed_number(node->text);
    if (!number.length || !number.is_int || number.whole < low || number.whole > high) {
        char wanted[64];
        snprintf(wanted, sizeof wanted, "a whole number from %d to %d", low, high);
        return fail_not_wanted(node, wanted, error);
    }
    *value = (int)number.whole;
    return WITS_OK;
}

wits_status wits_value_float(const wits_value* node, float low, float high, float* value, wits_error* error) {
    if (!node) {
        return WITS_OK;
    }
    wits_number number = parse_signed_number(node->text);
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

wits_status wits_value_literal(wits_value_tree* tree, const wits_value* node, const char** value, wits_error* error) {
    if (!node || node->kind != WITS_VALUE_LIST) {
        return wits_value_text(node, value, error);
    }
    size_t size = sizeof "[]";
    for (int i = 0; i < node->count; i++) {
        if (!node->items[i].text[0]) {
            return fail_not_wanted(&node->items[i], "a single value", error);
        }
        size += strlen(node->items[i].text) + strlen(", ");
    }
    char* joined = wits_value_tree_allocate(tree, size);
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

wits_status wits_value_range(const wits_value* node, wits_error* error) {
    return !node || (node->kind == WITS_VALUE_LIST && node->count == 2)
               ? WITS_OK
               : wits_value_fail(node, error, "'%s' takes two values, as in [0, 9]", node->key);
}
