// An index's answer to a finder.
#pragma once

#include "nav/hub_labels/index.h"
#include "nav/path/path_finder.h"

/// Gives the corners of the shortest walk to a finder whose way has begun, and whose ends are on one island and out of
/// each other's sight. False if fixtures are in the way or there is no memory, and then it must search as usual.
bool wits_index_answer(const wits_index* index, wits_path_finder* finder);
