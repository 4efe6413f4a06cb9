// Bakes one surface for each radius that a level asks for.
#pragma once

#include "bake/triangles/source.h"
#include "nav/level/surface.h"

/// The baker takes ownership of the source.
wits_baker wits_baker_of(wits_bake_source* source);
