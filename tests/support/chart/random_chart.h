// Random charts that use every feature, for tests that compare two ways to one result.
#pragma once

#include "support/support.h"

#include <wits/chart_builder.h>

#include "base/random.h"

#define MOST_STATES 12

/// States s0 to s11, inputs x and flag, and events a and b. A bare one is mostly a flat machine.
wits_chart* random_chart(wits_random* random, bool is_bare);
