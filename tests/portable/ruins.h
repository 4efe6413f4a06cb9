// A level of triangles that is generated from whole numbers, so that every machine bakes the same one.
#pragma once

#include <wits/wits.h>

/// Bakes it with drops and jumps, and gives a hash of its mesh and of some paths. False if anything fails.
bool hash_baked_ruins(wits_workers* workers, uint64_t* hash, wits_error* error);
