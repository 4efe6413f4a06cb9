// Draws the solver's graph: a column for each distance from the start, with the shortest way on from here in gold.
#pragma once

#include "engine/ui.h"
#include "river/model.h"

void river_graph_draw(const river* model, ui* over, rect area);
