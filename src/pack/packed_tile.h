// A baked tile as bytes.
#pragma once

#include "bake/baked_tile.h"
#include "base/serialize/serializer.h"

/// Reading fills an empty tile, which must be released after an error too, and checks all that baked_tile.h promises of
/// a tile in this box.
void wits_serialize_baked_tile(wits_serializer* stream, wits_baked_tile* tile, wits_lattice_box box);
