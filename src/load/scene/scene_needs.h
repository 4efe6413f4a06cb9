// Finds the built-in names of a kind's chart that the scene gives nothing to work with.
#pragma once

#include "check/findings.h"
#include "scene/scene.h"

/// Adds a warning for each thing that the kind lacks. They are no faults, since a game may supply it from C.
void wits_check_kind_needs(wits_check* check, const wits_scene_reader* reader, int kind);
