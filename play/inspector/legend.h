// A panel that says what the rings and patches on the ground mean.
#pragma once

#include "engine/ui.h"
#include "inspector/model_marks.h"

/// Sets the meanings in rows, from the top of an area down, on a panel as tall as they need.
void legend_draw(ui* screen, rect area, const mark_style* marks, int count);
