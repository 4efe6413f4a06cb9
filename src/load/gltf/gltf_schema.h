// The part of glTF's JSON that bears on a level's shape.
#pragma once

#include <wits/base.h>

#include <jansson.h>

/// Removes all else from a file's JSON, which was parsed with every number as a real. What is left has the right types
/// and the required keys, its references are in range, and its whole numbers are integers from 0.
wits_status wits_gltf_keep_geometry(json_t* root, wits_error* error);
