// What the player is shown of the others' minds: cones and zones on the ground, and badges overhead.
#pragma once

#include "arena/view.h"

void arena_marks_draw(const arena_view* view, stage* on);

/// Only the monster's mood, for when the inspector draws the rest.
void arena_marks_draw_moods(const arena_view* view, stage* on);
