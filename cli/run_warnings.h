#pragma once

#include <wits/world.h>

/// Prints what is no error, but looks like a fault in Wits until it is pointed out.
void warn_of_likely_mistakes(wits_world* world);
