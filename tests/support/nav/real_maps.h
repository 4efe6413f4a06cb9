// The real grid maps, and the known shortest lengths that come with them.
#pragma once

#include <wits/level.h>
#include <wits/nav.h>

wits_level* load_real_map(const char* name);

/// `mesh` is that of the map `name`, for a point.
void assert_known_lengths(wits_path_finder* finder, const wits_mesh* mesh, const char* name);
