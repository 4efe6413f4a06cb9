// Joins patches along their rims, and finds the islands that this makes. Nothing here allocates.
#pragma once

#include "nav/mesh.h"

/// Gives each edge on the rim of a plot's present patch its twin, and the twin this edge.
void wits_stitch_plot(wits_mesh* mesh, int plot);

/// Lists the joins of a plot's present patch, once every rim is stitched.
void wits_list_joins(wits_mesh* mesh, int plot);

/// The plot and those beside it. Returns how many that is.
int wits_plots_around(const wits_mesh* mesh, int plot, int plots[5]);

/// Gives each part its island, and sums up the rates. This alone visits every plot, but only a few numbers of each.
void wits_find_islands(wits_mesh* mesh);
