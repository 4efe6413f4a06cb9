// Finds which triangles of a soup form closed solids.
#pragma once

#include "base/memory.h"

/// Fills `rims` as wits_soup describes them. False if there is no memory.
bool wits_find_shell_rims(const wits_vec3* corners, int triangle_count, const wits_allocator* allocator, float* rims);
