// The options that say how a level's file is read.
#pragma once

#include "common/command.h"

#include <wits/bake.h>

// clang-format off
#define BAKE_OPTIONS \
    {"up", "y|z", "For .obj: the axis that is up in the file (y)"}, \
    {"height", "H", "For .obj: the headroom that an agent needs (2)"}, \
    {"climb", "H", "For .obj: the highest step that it can take (0.9)"}, \
    {"slope", "DEGREES", "For .obj: the steepest ground that it can walk on (45)"}, \
    {"cell", "SIZE", "For .obj: the side of a voxel (half the radius)"}, \
    {"cell-height", "SIZE", "For .obj: the height of a voxel (0.2)"}
// clang-format on

// Both are false after printing an error.

/// Whether --solid and each bake option that is given suits a file among the command's first words.
bool level_options_apply(const arguments* args, int file_count);

bool option_bake(const arguments* args, wits_bake_options* bake);
