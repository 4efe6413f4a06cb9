// Which islands lead to which: the transitive closure of a mesh's open links.
#pragma once

#include "nav/mesh.h"

/// After this, wits_find_closure needs no memory for this many links.
bool wits_reserve_closure(wits_mesh* mesh, int link_count);

/// Call it when the links are placed.
void wits_find_closure(wits_mesh* mesh);
