// Places a camera so that what matters is seen in the part of the screen that the panels leave.
#pragma once

#include "engine/ui.h"

/// Moves it, without turning it, until the box between two corners just fits in the middle of `room`.
void frame_box(camera* self, wits_vec3 low, wits_vec3 high, rect room);
