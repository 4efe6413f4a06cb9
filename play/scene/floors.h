// What a mesh says of a level, as shapes: its floor in the colours of its areas, and its links.
#pragma once

#include <wits/nav.h>

#include "engine/shapes.h"

/// `unit` is the length in the level that becomes 1 in the shapes. The floor is raised by `lift` of those.
void floors_add(const wits_mesh* mesh, float unit, float lift, shape* flat, shape* standing);

/// A link that is straight is drawn and crossed as a leap, which clears a low wall.
wits_vec3 leap_between(wits_vec3 from, wits_vec3 to, float share, float unit);
