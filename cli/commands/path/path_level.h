// The level of `wits path`, read as its options say.
#pragma once

#include "common/command.h"

#include <wits/nav.h>

/// Also makes its mesh for a radius. NULL after printing an error.
wits_level* load_path_level(const arguments* args, wits_workers* workers, float radius, const wits_mesh** mesh);
