// Mirroring a mesh reverses its winding, so its floors face down and would be left out of the bake.
#pragma once

#include "bake/triangles/source.h"

/// Flips the faces that can only be mirrored floors, and warns of those that may be. False if there is no memory.
bool wits_flip_mirrored_floors(wits_bake_source* source);
