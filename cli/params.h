// The repeatable option --set NAME=VALUE.
#pragma once

#include "command.h"

#include <wits/chart.h>

#define SET_OPTION \
    { "set", "NAME=VALUE", "Override a param; may be repeated" }

typedef struct param_list {
    wits_override* items; ///< In the order given, each with its value as text.
    int count;
} param_list;

/// False after printing what is wrong, and then there is nothing to release.
bool option_params(const arguments* given, param_list* params);

void release_params(param_list* params);
