// Refuses a polygon that would take far longer to outline than its number of points suggests.
#pragma once

#include <wits/level.h>

#include "base/core.h"

/// Pairs of sides whose bounding boxes meet. Snap rounding tests each pair, whether or not the sides cross.
#define WITS_MAX_NEAR_SIDES 4000000

/// The points must be finite. It allocates nothing, and stops as soon as a limit is passed. `what` is for the message.
wits_status wits_check_self_intersection(const wits_vec3* points, int count, const char* what, wits_error* error);
