// The corners of all routes, in one array. Routes are appended, and when there is no room those still in use are moved
// up.
#pragma once

#include "crowd/agent.h"

/// Copies a route's corners from `found` into the crowd's, and points it at them. False if there is no memory.
bool wits_crowd_store_corners(wits_crowd* crowd, wits_route* route, const wits_route_corner* found);
