// Draws the solver's graph: a column for each distance from the start, with the shortest way on from here in gold.
#pragma once

#include "engine/ui.h"
#include "river/model.h"

void river_graph_draw(const river* model, ui* over, rect area);

/// The same over most of a small screen, where there is room for labels. It leaves the top right corner for a button.
void river_graph_draw_whole(const river* model, ui* over, rect area);
