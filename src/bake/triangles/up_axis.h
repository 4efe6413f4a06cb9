// Detects a level that was exported with z up, whose walls would be baked as its floor.
#pragma once

#include "bake/triangles/source.h"

/// False if there is no memory.
bool wits_warn_if_z_is_up(wits_bake_source* source);
