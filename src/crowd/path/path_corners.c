// Appends to and compacts the array of all routes' corners.
#include "crowd/path/path_corners.h"

#include "crowd/crowd.h"

// Compacts the array. The spare room is in proportion to the work done, so the amortised cost per corner is constant.
static bool make_room_for_corners(wits_crowd* crowd, int wanted) {
    int slot_count = crowd->slots.generations.count;
    int64_t needed = wanted;
    for (int slot = 0; slot < slot_count; slot++) {
        needed += crowd->agents[slot].route.stop - crowd->agents[slot].route.first;
    }
    wits_route_corners kept = crowd->spare_corners;
    if (!WITS_RESERVE(&crowd->allocator, kept, needed + needed / 2 + slot_count / 4)) {
        return false;
    }
    kept.count = 0;
    for (int slot = 0; slot < slot_count; slot++) {
        wits_route* route = &crowd->agents[slot].route;
        int shift = kept.count - route->first;
        for (int i = route->first; i < route->stop; i++) {
            kept.items[kept.count++] = crowd->corners.items[i];
        }
        route->first += shift;
        route->next += shift;
        route->stop += shift;
    }
    crowd->spare_corners = crowd->corners;
    crowd->corners = kept;
    return true;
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
