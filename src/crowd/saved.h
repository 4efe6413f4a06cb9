// A crowd's part of a save. It is read into a crowd of its own, which has only the columns that last from step to step.
#pragma once

#include "base/coder.h"
#include "crowd/crowd.h"

void wits_write_crowd(wits_coder* coder, wits_crowd* crowd);

/// Makes room in `crowd` for what it reads, and otherwise leaves that as it is. Destroy the result, which may be NULL
/// after a fault.
wits_crowd* wits_read_crowd(wits_coder* coder, wits_crowd* crowd);

/// Exchanges their agents. The level has the save's fixtures by now.
void wits_crowd_adopt(wits_crowd* crowd, wits_crowd* staged);

// saved_walker.c

/// Every field but its mesh and its bends' place in the store. Its polygons are hints.
void wits_code_walker(wits_coder* coder, wits_walker* walker, int slot_count);
void wits_code_bend(wits_coder* coder, const wits_mesh* mesh, wits_bend* bend);
void wits_code_crossing(wits_coder* coder, const wits_mesh* mesh, wits_crossing* crossing);
