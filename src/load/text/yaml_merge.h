// YAML's merge key: `<<: *other` gives a map the keys of another that it does not have itself.
#pragma once

#include "scene/value_tree.h"

/// The text "<<". A key merges only if it is this very pointer, since one in quotes is an ordinary key.
extern const char wits_yaml_merge_key[];

/// Puts the keys of a map, or of a list of maps, in the place of the merge key. The map's own values win, and then
/// those of earlier maps. A key stands where it first comes, so overriding the first state leaves it the initial one.
wits_status wits_yaml_merge(wits_value_tree* tree, wits_value* map, wits_error* error);
