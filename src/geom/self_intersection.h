// Refuses a polygon that would take far longer to outline than its number of points suggests.
#pragma once

#include <wits/level.h>

#include "base/core.h"

/// Pairs of sides whose bounding boxes meet. Snap rounding tries each, whether or not they cross.
#define WITS_MAX_NEAR_SIDES 4000000

/// Its points are finite. It needs no memory, and stops as soon as a limit is passed. `what` is for the message.
wits_status wits_check_self_intersection(const wits_vec3* points, int count, const char* what, wits_error* error);
