// A baked level as format 1 has it: its triangles, and for each radius the walkable surface that voxels gave.
#pragma once

#include <wits/level.h>

#include "base/serialize/serializer.h"

/// A level of the same triangles, with the settings that the entry shows it to have had. NULL after an error.
wits_level* wits_read_level_of_surfaces(wits_serializer* stream, const wits_level_options* options);
