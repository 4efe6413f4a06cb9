// Puts the tiles of a packed level into a level that has its settings.
#pragma once

#include "pack/pack.h"

/// Gives a level with no triangles all those of its entry, as region 0.
wits_status wits_read_every_tile(const wits_pack* pack, const wits_pack_entry* entry, wits_level* level,
                                 int triangle_count, wits_error* error);
