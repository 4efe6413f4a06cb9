// The BVH of a soup, which is built once and cast at often.
#pragma once

#include "geom/bvh.h"

/// Fills an empty BVH with `count` triangles. False if there is no memory, and it must still be released.
bool wits_soup_tree_build(wits_bvh* bvh, const wits_allocator* allocator, const wits_vec3* corners, int count);
