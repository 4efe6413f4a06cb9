// Writes glTF files, and reads models back. In JSON here, ' stands for ".
#pragma once

#include "support/support.h"

#include <wits/load_level.h>

typedef struct gltf_view {
    const void* bytes;
    size_t size;
    int stride;
} gltf_view;

#define VIEW(type, ...) \
    { (const type[]){__VA_ARGS__}, sizeof((const type[]){__VA_ARGS__}), 0 }
#define VIEWS(...) ((const gltf_view[]){__VA_ARGS__, {0}})

/// An accessor of floats that has a view to itself.
#define FLOATS(view, type, count) "{'bufferView':" #view ",'componentType':5126,'type':'" #type "','count':" #count "}"

const char* write_bytes(const char* name, const void* bytes, size_t size);
const char* write_json(const char* name, const char* json);

/// A .glb with one buffer, which holds the views. `keys` are the rest of its JSON, and win over those that are made
/// here. `views` ends with an empty one.
const char* write_glb(const char* name, const gltf_view* views, const char* keys);

/// Each corner of a model's triangles as "x y z," with a ';' after a triangle, or else "error: " and the message.
/// It lasts until the next call. `options` may be NULL.
const char* read_corners(const char* path, const wits_load_level_options* options);
