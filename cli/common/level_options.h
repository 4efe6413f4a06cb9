// The options that say how a level's file is read.
#pragma once

#include "common/command.h"

#include <wits/load_level.h>

// clang-format off
#define BAKE_OPTIONS \
    {"up", "y|z", "For a model: the axis that is up in the file (y)"}, \
    {"scale", "F", "For a model: what to multiply its positions by, such as 0.01 for centimetres (1)"}, \
    {"ignore", "NODES", "For a model: leave out the nodes of this name, in which * is any text; may be repeated"}, \
    {"area", "NODES=N,COST", "For a model: make these nodes area N, with this cost; may be repeated"}, \
    {"height", "H", "For a model: the headroom that an agent needs (2)"}, \
    {"climb", "H", "For a model: the highest step that it can take (0.9)"}, \
    {"slope", "DEGREES", "For a model: the steepest ground that it can walk on (45)"}, \
    {"cell", "SIZE", "No effect, since a bake is exact"}, \
    {"cell-height", "SIZE", "No effect, since a bake is exact"}
// clang-format on

/// What --solid and the bake options come to. It may not be moved once it is read.
typedef struct level_options {
    wits_load_level_options load;
    wits_bake_options bake;
    const char* ignored[WITS_MAX_NODE_PATTERNS];
    wits_node_area areas[WITS_MAX_NODE_PATTERNS];
} level_options;

/// Each option that is given must suit a file among the command's first words. False after printing an error.
/// Release the options in either case.
bool option_level(const arguments* args, int file_count, level_options* options);
void release_level_options(level_options* options);
