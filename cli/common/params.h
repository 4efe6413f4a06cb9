// The repeatable option --set NAME=VALUE.
#pragma once

#include "common/command.h"

#include <wits/chart.h>
#include <wits/puzzle.h>

#define SET_OPTION \
    { "set", "NAME=VALUE", "Override a param; may be repeated" }

typedef struct param_list {
    wits_override* items; ///< In the order given, each with its value as text.
    int count;
} param_list;

/// False after printing an error, and then there is nothing to release.
bool option_params(const arguments* args, param_list* params);

void release_params(param_list* params);

/// Loads the chart that a command's first word names, with its --set, and hands it to `use`.
exit_status with_chart(const arguments* args, exit_status (*use)(const arguments* args, const wits_chart* chart));

/// The same for a puzzle.
exit_status with_puzzle(const arguments* args, exit_status (*use)(const arguments* args, const wits_puzzle* puzzle));
