// Turns the result of an index query into a path finder's corners.
#pragma once

#include "nav/hub_labels/index.h"
#include "nav/path/path_finder.h"

/// Gives a finder the corners of the shortest walk. Its search must have begun, with ends that are on one island and
/// out of each other's sight. False if fixtures block the path or there is no memory, and the finder must then search
/// as usual.
bool wits_index_answer(const wits_index* index, wits_path_finder* finder);
