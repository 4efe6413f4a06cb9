// What the player is shown of the others' minds: cones and zones on the ground, and badges overhead.
#pragma once

#include "arena/view.h"

void arena_marks_draw(const arena_view* view, stage* on);

/// Says what they mean, from the top of an area down.
void arena_marks_draw_legend(ui* screen, rect area);
