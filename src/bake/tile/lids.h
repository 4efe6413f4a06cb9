// A lid is the ground over a crack that agents walk across. Floor may show at the bottom of the crack, as it does
// between planks or open stairs, and neither its walls nor its height may count where it is on the lid's layer.
#pragma once

#include "bake/tile/tile_baker.h"

// Each returns false if there is no memory.

bool wits_list_lids(wits_tile_baker* baker);

/// Lists the fractions of an edge of a piece that are under lids.
bool wits_find_under_lids(wits_tile_baker* baker, const wits_piece* piece, wits_offset from, wits_offset to,
                          wits_intervals* covered);

/// Whether a piece is no wider than a crack, and somewhere under a lid.
bool wits_test_in_crack(wits_tile_baker* baker, const wits_piece* piece, bool* is_in);
