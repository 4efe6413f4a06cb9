// Opens Tiled's XML and JSON files, and reads the values of either.
#include "load/tiled/tiled_node.h"

#include "base/error.h"
#include "base/text/number.h"
#include "load/text/json_file.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum {
    POINTER_SIZE = 256
};

// Jansson keeps no line numbers, so an error's JSON pointer is found by a search. One that is too long is cut short.
static bool find_pointer(const json_t* from, const json_t* wanted, char pointer[POINTER_SIZE]) {
    size_t length = strlen(pointer);
    bool is_found = from == wanted;
    for (size_t i = 0; !is_found && i < json_array_size(from) && json_is_object(json_array_get(from, i)); i++) {
        snprintf(pointer + length, POINTER_SIZE - length, "/%zu", i);
        is_found = find_pointer(json_array_get(from, i), wanted, pointer);
    }
    for (void* at = json_object_iter((json_t*)from); !is_found && at; at = json_object_iter_next((json_t*)from, at)) {
        snprintf(pointer + length, POINTER_SIZE - length, "/%s", json_object_iter_key(at));
        is_found = find_pointer(json_object_iter_value(at), wanted, pointer);
    }
    return is_found;
}

bool wits_tiled_fail(wits_tiled_node node, wits_status status, const char* format, ...) {
    wits_error* error = node.file->error;
    if (error->status) {
        return false;
    }
    wits_source source = node.xml ? node.xml->source : (wits_source){.file = node.file->path};
    va_list arguments;
    va_start(arguments, format);
    wits_fail_with(error, status, source, format, arguments);
    va_end(arguments);
    char pointer[POINTER_SIZE] = "";
    if (node.json && find_pointer(node.file->json, node.json, pointer) && pointer[0]) {
        wits_error cause = *error;
        wits_fail_at(error, status, source, "at %s: %s", pointer, cause.message);
    }
    return false;
}

static bool is_named_as_json(const char* path) {
    static const char* const extensions[] = {".json", ".tmj", ".tsj", ".tj"};
    const char* dot = strrchr(path, '.');
    bool is_json = false;
    for (int i = 0; dot && i < WITS_COUNT_OF(extensions); i++) {
        is_json |= strcasecmp(dot, extensions[i]) == 0;
    }
    return is_json;
}

static void read_json(wits_tiled_file* file, const wits_allocator* allocator) {
    wits_text_file text;
    if (!wits_text_file_read(&text, file->files, file->path, allocator, file->error)) {
        file->json = wits_json_parse(&text, JSON_REJECT_DUPLICATES, "save large layers as base64", file->error);
        wits_release(allocator, text.text);
    }
}

// Before version 1.0, Tiled's JSON did not say what it was.
static const char* kind_of_root(wits_tiled_node root) {
    if (root.xml) {
        return root.xml->name;
    }
    const char* type = json_string_value(json_object_get(root.json, "type"));
    return type ? type : !wits_tiled_has(root, "tilewidth") ? "" : wits_tiled_has(root, "layers") ? "map" : "tileset";
}

wits_tiled_node wits_tiled_open(wits_tiled_file* file, const wits_files* files, const char* path, const char* kind,
                                const wits_allocator* allocator, wits_error* error) {
    *file = (wits_tiled_file){.files = files, .path = path, .error = error};
    if (is_named_as_json(path)) {
        read_json(file, allocator);
    } else if (wits_xml_read(&file->xml, files, path, NULL, allocator, error)) {
        file->xml = (wits_xml_doc){0};
    }
    if (error->status) {
        return (wits_tiled_node){0};
    }
    wits_tiled_node root = {.file = file, .xml = file->xml.root, .json = file->json};
    const char* found = kind_of_root(root);
    if (strcmp(found, kind) == 0) {
        return root;
    }
    if (strcmp(found, "map") == 0 || strcmp(found, "tileset") == 0 || strcmp(found, "template") == 0) {
        wits_tiled_fail(root, WITS_INVALID, "this is a Tiled %s, not a %s", found, kind);
    } else {
        wits_tiled_fail(root, WITS_INVALID,
                        root.xml ? "this XML is not a Tiled %s, which would open with <%s>"
                                 : "this JSON is not a Tiled %s, which would have \"type\": \"%s\"",
                        kind, kind);
    }
    return (wits_tiled_node){0};
}

void wits_tiled_close(wits_tiled_file* file) {
    json_decref(file->json);
    if (file->xml.root) {
        wits_xml_release(&file->xml);
    }
}

// The first item of a list from this one on.
static wits_tiled_node first_in_list(wits_tiled_node node) {
    while (node.xml && node.name && !wits_xml_is(node.xml, node.name)) {
        node.xml = node.xml->next;
    }
    node.json = json_array_get(node.list, node.index);
    return (node.xml || node.json) && !node.file->error->status ? node : (wits_tiled_node){0};
}

// NULL for null too.
static const json_t* member(wits_tiled_node node, const char* name) {
    const json_t* value = json_object_get(node.json, name);
    return json_is_null(value) ? NULL : value;
}

wits_tiled_node wits_tiled_first(wits_tiled_node node, const char* element, const char* key) {
    const json_t* list = member(node, key);
    bool is_valid = !list || json_is_array(list);
    for (size_t i = 0; i < json_array_size(list); i++) {
        is_valid &= json_is_object(json_array_get(list, i));
    }
    if (!is_valid) {
        wits_tiled_fail(node, WITS_INVALID, "'%s' must be a list of objects", key);
    }
    return first_in_list(
        (wits_tiled_node){node.file, node.xml ? node.xml->first_child : NULL, .name = element, .list = list});
}

wits_tiled_node wits_tiled_next(wits_tiled_node node) {
    node.xml = node.xml ? node.xml->next : NULL;
    node.index++;
    return first_in_list(node);
}

wits_tiled_node wits_tiled_part(wits_tiled_node node, const char* name) {
    const json_t* part = member(node, name);
    return node.xml               ? wits_tiled_first(node, name, name)
           : json_is_object(part) ? (wits_tiled_node){.file = node.file, .json = part}
                                  : (wits_tiled_node){0};
}

bool wits_tiled_has(wits_tiled_node node, const char* name) {
    return node.xml ? wits_xml_value(node.xml, name) || wits_tiled_part(node, name).file
                    : member(node, name) && !json_is_false(member(node, name));
}

bool wits_tiled_require(wits_tiled_node node, const char* name) {
    return wits_tiled_has(node, name) || wits_tiled_fail(node, WITS_INVALID, "'%s' is missing", name);
}

const char* wits_tiled_text(wits_tiled_node node, const char* name) {
    const char* text = node.xml ? wits_xml_value(node.xml, name) : json_string_value(member(node, name));
    if (!text && member(node, name)) {
        wits_tiled_fail(node, WITS_INVALID, "'%s' must be text", name);
    }
    return text ? text : "";
}

const char* wits_tiled_scan(const char* text, double* value) {
    text += strspn(text, WITS_XML_SPACES);
    const char* digits = text + (text[0] == '-' || text[0] == '+');
    wits_number number = wits_number_read(digits);
    *value = (text[0] == '-' ? -1 : 1) * (number.is_int ? (double)number.whole : (double)number.real);
    digits += number.length;
    return number.length ? digits + strspn(digits, WITS_XML_SPACES) : NULL;
}

// NaN for a value that is no number. Fractions go through a float in both formats, so that the two give one level.
static double value_of(wits_tiled_node node, const char* name, double absent) {
    const json_t* json = json_object_get(node.json, name);
    const char* text = node.xml ? wits_xml_value(node.xml, name) : json_string_value(json);
    double value = json_number_value(json);
    if (text) {
        const char* end = wits_tiled_scan(text, &value);
        return end && !*end ? value : NAN;
    }
    return !json                                                     ? absent
           : !json_is_number(json)                                   ? NAN
           : value == floor(value) || fabs(value) > WITS_TILED_LIMIT ? value
                                                                     : (float)value;
}

static void refuse_value(wits_tiled_node node, const char* name, wits_status status, const char* wanted) {
    char dump[64] = "";
    if (node.json &&
        json_dumpb(json_object_get(node.json, name), dump, sizeof dump - 1, JSON_ENCODE_ANY) >= sizeof dump) {
        memcpy(dump, "...", sizeof "...");
    }
    wits_tiled_fail(node, status, "'%s' must be %s, not '%s'", name, wanted,
                    node.xml ? wits_xml_value(node.xml, name) : dump);
}

double wits_tiled_number(wits_tiled_node node, const char* name, double absent) {
    double value = value_of(node, name, absent);
    if (value != absent && !(fabs(value) <= WITS_TILED_LIMIT)) {
        refuse_value(node, name, WITS_INVALID, "a number from -1e9 to 1e9");
        return absent;
    }
    return value;
}

int64_t wits_tiled_whole(wits_tiled_node node, const char* name, int64_t low, int64_t high, int64_t absent) {
    double value = value_of(node, name, (double)absent);
    if (wits_tiled_has(node, name) && !(value >= (double)low && value <= (double)high && value == floor(value))) {
        char wanted[80];
        snprintf(wanted, sizeof wanted, "a whole number from %" PRId64 " to %" PRId64, low, high);
        refuse_value(node, name, value > (double)high ? WITS_TOO_LARGE : WITS_INVALID, wanted);
        return absent;
    }
    return isnan(value) ? absent : (int64_t)value;
}
