// Appends to and compacts the array of all routes' corners.
#include "crowd/path/path_corners.h"

#include "crowd/crowd.h"

// Compacts in place, by threading (Jonkers 1979): the first corner of each route lends its layer to name its agent.
static void thread_routes(wits_crowd* crowd) {
    for (int slot = 0; slot < crowd->slots.generations.count; slot++) {
        wits_route* route = &crowd->agents[slot].route;
        wits_route_corner* first = route->stop > route->first ? &crowd->corners.items[route->first] : NULL;
        route->next -= route->first;
        route->stop -= route->first;
        route->first = first ? first->layer : 0;
        if (first) {
            WITS_ASSERT(first->layer >= 0);
            first->layer = -1 - slot;
        }
    }
}

static void compact_corners(wits_crowd* crowd) {
    wits_route_corner* corners = crowd->corners.items;
    int kept = 0;
    thread_routes(crowd);
    for (int i = 0; i < crowd->corners.count; i++) {
        if (corners[i].layer < 0) {
            wits_route* route = &crowd->agents[-1 - corners[i].layer].route;
            corners[i].layer = route->first;
            memmove(corners + kept, corners + i, (size_t)route->stop * sizeof *corners);
            route->first = kept;
            route->next += kept;
            kept = route->stop += kept;
        }
    }
    crowd->corners.count = kept;
}

// The spare room is in proportion to the work of compacting, so the amortised cost for each corner is constant.
static bool make_room_for_corners(wits_crowd* crowd, int wanted) {
    compact_corners(crowd);
    int64_t needed = (int64_t)crowd->corners.count + wanted;
    return WITS_RESERVE(&crowd->allocator, crowd->corners, needed + needed / 8 + crowd->slots.generations.count / 8);
}

bool wits_crowd_store_corners(wits_crowd* crowd, wits_route* route, const wits_route_corner* found) {
    int count = route->stop - route->first;
    if (count > crowd->corners.capacity - crowd->corners.count && !make_room_for_corners(crowd, count)) {
        return false;
    }
    int first = crowd->corners.count;
    for (int i = route->first; i < route->stop; i++) {
        crowd->corners.items[crowd->corners.count++] = found[i];
    }
    route->first = route->next = first;
    route->stop = crowd->corners.count;
    return true;
}
