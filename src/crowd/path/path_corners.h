// The corners of all routes, in one array. Routes are appended, and the array is compacted when it is full.
#pragma once

#include "crowd/agent.h"

/// Copies a route's corners from `found` into the crowd's array, and updates the route. False if there is no memory.
bool wits_crowd_store_corners(wits_crowd* crowd, wits_route* route, const wits_route_corner* found);
