// Shows a mind's lines under a title.
#pragma once

#include "engine/ui.h"
#include "inspector/model_mind.h"
#include "inspector/model_panes.h"

/// It is as tall as it needs, up to the room's height. Returns the tick of a line that was clicked, or -1.
int mind_panel_draw(float* scroll, ui* screen, rect room, const char* title, const char* aside, const mind_line* lines);
