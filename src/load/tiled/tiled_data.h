// The tiles of a Tiled layer, in any of its encodings and compressions.
#pragma once

#include "load/tiled/tiled_node.h"

/// The node that says how a tile layer is encoded, and holds its tiles or its chunks.
wits_tiled_node wits_tiled_data(wits_tiled_node layer);

/// Reads the tiles of `region`, which is `data` or one of its chunks, as gids with their flip flags. NULL after an
/// error. Release the result.
uint32_t* wits_tiled_decode(wits_tiled_node data, wits_tiled_node region, int width, int height,
                            const wits_allocator* allocator);
