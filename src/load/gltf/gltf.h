// Triangles in glTF 2.0, as text (.gltf) or binary (.glb).
#pragma once

#include "load/level/model.h"

/// For each list in the JSON, such as `nodes`.
#define WITS_MAX_GLTF_ITEMS 1000000

/// For a .glb, for a file's buffers together, and for what they decompress to.
#define WITS_MAX_GLTF_BYTES (1 << 30)

wits_status wits_read_gltf(wits_model* model, const char* path);
