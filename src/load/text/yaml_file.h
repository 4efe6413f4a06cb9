// Reads a YAML file into a tree of values.
//
// Reading a file refuses what no format of ours allows: tags, repeated keys, keys that are not text, a second document,
// expressions that YAML cut short, and sizes past the tree's limits. Aliases are followed.
#pragma once

#include <wits/files.h>

#include "scene/value_tree.h"

#define WITS_MAX_YAML_ALIASED 4000000 // The most that aliases may repeat, in nodes and bytes of text.

/// `path` is borrowed by every source. On failure there is nothing to release.
wits_status wits_yaml_read(wits_value_tree* tree, const wits_files* files, const char* path,
                           const wits_allocator* allocator, wits_error* error);
