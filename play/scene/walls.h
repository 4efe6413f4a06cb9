// The walls of a flat level, along the edges of its floor. Each looks like what it stops.
#pragma once

#include <wits/nav.h>

#include "engine/shapes.h"

/// `mesh` is the level's own of radius 0, and `unit` the length in it that is drawn as a metre.
void walls_add(const wits_level* level, const wits_mesh* mesh, float unit, shape* into);
