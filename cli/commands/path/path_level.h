// The level of `wits path`, read as its options say.
#pragma once

#include "common/command.h"

#include <wits/nav.h>

/// Also makes its mesh for a radius. NULL after printing what is wrong.
wits_level* load_path_level(const arguments* given, float radius, const wits_mesh** mesh);
