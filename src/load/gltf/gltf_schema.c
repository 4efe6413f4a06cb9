// Checks and trims the JSON before TinyGLTF reads it. That library takes a value of the wrong type as absent, which
// would misplace a node without a word, and it opens and decodes images, which a level has no use for.
#include "load/gltf/gltf_schema.h"

#include "base/error.h"
#include "load/gltf/gltf.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef enum value_type {
    OBJECT,
    WHOLE,
    NUMBER,
    TEXT,
    FLAG
} value_type;

enum {
    ANY_LENGTH = -1,
    POINTER_SIZE = 200
};

typedef struct property {
    const char* key; // NULL ends an object's properties.
    value_type type;
    bool is_required;
    int length;                     // Of a list of that type. 0 for a single value.
    const char* refers_to;          // For a WHOLE that is an index: the root's list.
    const struct property* members; // Of an OBJECT.
} property;

#define MEMBERS(...) .members = ((const property[]){__VA_ARGS__, {0}})
#define EXTENSION(name, ...) \
    { "extensions", MEMBERS({name, MEMBERS(__VA_ARGS__)}) }
#define ACCESSOR(name) \
    { name, WHOLE, .refers_to = "accessors" }
#define VIEW_OF_SPARSE {"bufferView", WHOLE, true, .refers_to = "bufferViews"}, OPTIONAL("byteOffset", WHOLE)
#define RANGE_OF_BUFFER \
    {"buffer", WHOLE, true, .refers_to = "buffers"}, OPTIONAL("byteOffset", WHOLE), REQUIRED("byteLength", WHOLE)
#define OPTIONAL(name, kind) \
    { .key = (name), .type = (kind) }
#define REQUIRED(name, kind) \
    { .key = (name), .type = (kind), .is_required = true }

// clang-format off
static const property of_buffer[] = {
    OPTIONAL("uri", TEXT), REQUIRED("byteLength", WHOLE),
    EXTENSION("EXT_meshopt_compression", OPTIONAL("fallback", FLAG)), {0}};

static const property of_view[] = {
    RANGE_OF_BUFFER, OPTIONAL("byteStride", WHOLE),
    EXTENSION("EXT_meshopt_compression", RANGE_OF_BUFFER, REQUIRED("byteStride", WHOLE), REQUIRED("count", WHOLE),
              REQUIRED("mode", TEXT), OPTIONAL("filter", TEXT)), {0}};

static const property of_accessor[] = {
    {"bufferView", WHOLE, .refers_to = "bufferViews"}, OPTIONAL("byteOffset", WHOLE), REQUIRED("componentType", WHOLE),
    OPTIONAL("normalized", FLAG), REQUIRED("count", WHOLE), REQUIRED("type", TEXT),
    {"sparse", MEMBERS(REQUIRED("count", WHOLE),
                       {"indices", OBJECT, true, MEMBERS(VIEW_OF_SPARSE, REQUIRED("componentType", WHOLE))},
                       {"values", OBJECT, true, MEMBERS(VIEW_OF_SPARSE)})}, {0}};

static const property of_primitive[] = {
    {"attributes", OBJECT, true, MEMBERS(ACCESSOR("POSITION"), ACCESSOR("JOINTS_0"), ACCESSOR("WEIGHTS_0"),
                                         ACCESSOR("JOINTS_1"), ACCESSOR("WEIGHTS_1"))},
    ACCESSOR("indices"), OPTIONAL("mode", WHOLE), {"targets", OBJECT, .length = ANY_LENGTH, MEMBERS(ACCESSOR("POSITION"))},
    {0}};

static const property of_mesh[] = {
    OPTIONAL("name", TEXT), {"primitives", OBJECT, .length = ANY_LENGTH, .members = of_primitive},
    {"weights", NUMBER, .length = ANY_LENGTH}, {0}};

static const property of_node[] = {
    OPTIONAL("name", TEXT), {"children", WHOLE, .length = ANY_LENGTH, .refers_to = "nodes"},
    {"mesh", WHOLE, .refers_to = "meshes"}, {"skin", WHOLE, .refers_to = "skins"},
    {"matrix", NUMBER, .length = 16}, {"translation", NUMBER, .length = 3}, {"rotation", NUMBER, .length = 4},
    {"scale", NUMBER, .length = 3}, {"weights", NUMBER, .length = ANY_LENGTH},
    EXTENSION("EXT_mesh_gpu_instancing",
              {"attributes", MEMBERS(ACCESSOR("TRANSLATION"), ACCESSOR("ROTATION"), ACCESSOR("SCALE"))}), {0}};

static const property of_root[] = {
    {"asset", OBJECT, true, MEMBERS(REQUIRED("version", TEXT))},
    {"buffers", OBJECT, .length = ANY_LENGTH, .members = of_buffer},
    {"bufferViews", OBJECT, .length = ANY_LENGTH, .members = of_view},
    {"accessors", OBJECT, .length = ANY_LENGTH, .members = of_accessor},
    {"meshes", OBJECT, .length = ANY_LENGTH, .members = of_mesh},
    {"nodes", OBJECT, .length = ANY_LENGTH, .members = of_node},
    {"skins", OBJECT, .length = ANY_LENGTH,
     MEMBERS({"joints", WHOLE, true, ANY_LENGTH, .refers_to = "nodes"}, ACCESSOR("inverseBindMatrices"))},
    {"scenes", OBJECT, .length = ANY_LENGTH, MEMBERS({"nodes", WHOLE, .length = ANY_LENGTH, .refers_to = "nodes"})},
    {"scene", WHOLE, .refers_to = "scenes"}, {0}};
// clang-format on

typedef struct checker {
    const json_t* root;
    char pointer[POINTER_SIZE]; // To the value that is being checked.
    wits_error* error;
} checker;

static wits_status keep_members(checker* self, json_t* object, const property* members);

static wits_status check_whole(const checker* self, double number, const property* wanted) {
    if (number != floor(number) || number < 0 || number > INT32_MAX) {
        return wits_fail(self->error, WITS_INVALID, "at %s: %.12g is not a whole number from 0 to %d", self->pointer,
                         number, INT32_MAX);
    }
    size_t count = wanted->refers_to ? json_array_size(json_object_get(self->root, wanted->refers_to)) : SIZE_MAX;
    return (size_t)number < count
               ? WITS_OK
               : wits_fail(self->error, WITS_INVALID, "at %s: there is no /%s/%.0f; the file has %zu", self->pointer,
                           wanted->refers_to, number, count);
}

// A whole number may be written as 3.0 or as 3e0. `*whole` gets it as an integer, to be put in its place.
static wits_status check_value(checker* self, json_t* value, const property* wanted, json_t** whole) {
    static const char* const names[] = {"an object", "a whole number", "a number", "text", "true or false"};
    const bool is[] = {json_is_object(value), json_is_real(value), json_is_real(value), json_is_string(value),
                       json_is_boolean(value)};
    if (!is[wanted->type]) {
        return wits_fail(self->error, WITS_INVALID, "at %s: expected %s", self->pointer, names[wanted->type]);
    }
    if (wanted->type != WHOLE) {
        return wanted->type == OBJECT ? keep_members(self, value, wanted->members) : WITS_OK;
    }
    if (check_whole(self, json_real_value(value), wanted)) {
        return WITS_INVALID;
    }
    *whole = json_integer((json_int_t)json_real_value(value));
    return *whole ? WITS_OK : wits_fail_memory(self->error);
}

static wits_status check_list(checker* self, json_t* list, const property* wanted) {
    size_t count = json_array_size(list);
    if (!json_is_array(list) || (wanted->length > 0 && count != (size_t)wanted->length)) {
        return wanted->length > 0 ? wits_fail(self->error, WITS_INVALID, "at %s: expected a list of %d numbers",
                                              self->pointer, wanted->length)
                                  : wits_fail(self->error, WITS_INVALID, "at %s: expected a list", self->pointer);
    }
    if (count > WITS_MAX_GLTF_ITEMS) {
        return wits_fail(self->error, WITS_TOO_LARGE, "at %s: a list can have up to %d items", self->pointer,
                         WITS_MAX_GLTF_ITEMS);
    }
    wits_status status = WITS_OK;
    size_t length = strlen(self->pointer);
    for (size_t i = 0; !status && i < count; i++) {
        json_t* whole = NULL;
        snprintf(self->pointer + length, POINTER_SIZE - length, "/%zu", i);
        status = check_value(self, json_array_get(list, i), wanted, &whole);
        if (whole) {
            json_array_set_new(list, i, whole);
        }
    }
    return status;
}

static wits_status keep_members(checker* self, json_t* object, const property* members) {
    const char* key = NULL;
    json_t* value = NULL;
    void* next = NULL;
    json_object_foreach_safe(object, next, key, value) {
        const property* member = members;
        while (member->key && strcmp(member->key, key) != 0) {
            member++;
        }
        if (!member->key) {
            json_object_del(object, key);
        }
    }
    wits_status status = WITS_OK;
    size_t length = strlen(self->pointer);
    for (const property* member = members; !status && member->key; member++) {
        json_t* whole = NULL;
        value = json_object_get(object, member->key);
        snprintf(self->pointer + length, POINTER_SIZE - length, "/%s", member->key);
        if (value) {
            status = member->length ? check_list(self, value, member) : check_value(self, value, member, &whole);
        } else if (member->is_required) {
            status = wits_fail(self->error, WITS_INVALID, "%s is missing", self->pointer);
        }
        if (whole) {
            json_object_set_new(object, member->key, whole);
        }
    }
    return status;
}

static bool is_extension_supported(const char* name) {
    static const char* const read[] = {"KHR_mesh_quantization", "EXT_mesh_gpu_instancing", "EXT_meshopt_compression"};
    // What has one of these in its name only changes how a scene looks, sounds or moves.
    static const char* const harmless[] = {"_material", "_texture", "_light",     "_technique",
                                           "_audio",    "_xmp",     "_animation", "_packing_"};
    bool is_supported = false;
    for (int i = 0; i < WITS_COUNT_OF(read); i++) {
        is_supported |= strcmp(name, read[i]) == 0;
    }
    for (int i = 0; i < WITS_COUNT_OF(harmless); i++) {
        is_supported |= strstr(name, harmless[i]) != NULL;
    }
    return is_supported;
}

wits_status wits_gltf_keep_geometry(json_t* root, wits_error* error) {
    const char* version = json_string_value(json_object_get(json_object_get(root, "asset"), "version"));
    if (!version || version[0] != '2') {
        return version ? wits_fail(error, WITS_INVALID, "this is glTF %.20s; export it as glTF 2.0", version)
                       : wits_fail(error, WITS_INVALID, "this is not glTF 2.0: /asset/version is missing");
    }
    const json_t* required = json_object_get(root, "extensionsRequired");
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char* name = json_string_value(json_array_get(required, i));
        if (name && !is_extension_supported(name)) {
            return wits_fail(error, WITS_INVALID,
                             "it needs the extension %.80s, which is not read; export it without %s", name,
                             strstr(name, "_compression") ? "compression" : "that");
        }
    }
    checker self = {.root = root, .error = error};
    return keep_members(&self, root, of_root);
}
