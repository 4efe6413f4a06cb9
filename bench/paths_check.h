// Holds a path against the triangles that its mesh was baked from.
#pragma once

#include "bake/soup.h"

/// Whether each point has a triangle within a step of its height, and whether most do.
bool path_has_heights(const wits_soup* soup, const wits_vec3* points, int count);
bool path_has_most_heights(const wits_soup* soup, const wits_vec3* points, int count);

/// Whether no triangle is in the way at the height of an agent's waist or of its head.
bool path_is_clear(const wits_soup* soup, const wits_vec3* points, int count);
