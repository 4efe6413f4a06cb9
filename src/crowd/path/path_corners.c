#include "crowd/path/path_corners.h"

#include "crowd/crowd.h"

// Leaves room in proportion to what it reads, so that copying costs little for each bend.
static bool make_room_for_bends(wits_crowd* crowd, int wanted) {
    int slot_count = crowd->slots.generations.count;
    int64_t needed = wanted;
    for (int slot = 0; slot < slot_count; slot++) {
        needed += crowd->agents[slot].route.stop - crowd->agents[slot].route.first;
    }
    wits_bends kept = crowd->spare_bends;
    if (!WITS_RESERVE(&crowd->allocator, kept, needed + needed / 2 + slot_count / 4)) {
        return false;
    }
    kept.count = 0;
    for (int slot = 0; slot < slot_count; slot++) {
        wits_route* route = &crowd->agents[slot].route;
        int shift = kept.count - route->first;
        for (int i = route->first; i < route->stop; i++) {
            kept.items[kept.count++] = crowd->bends.items[i];
        }
        route->first += shift;
        route->next += shift;
        route->stop += shift;
    }
    crowd->spare_bends = crowd->bends;
    crowd->bends = kept;
    return true;
}

bool wits_crowd_store_bends(wits_crowd* crowd, wits_route* route, const wits_bend* found) {
    int count = route->stop - route->first;
    if (count > crowd->bends.capacity - crowd->bends.count && !make_room_for_bends(crowd, count)) {
        return false;
    }
    int first = crowd->bends.count;
    for (int i = route->first; i < route->stop; i++) {
        crowd->bends.items[crowd->bends.count++] = found[i];
    }
    route->first = route->next = first;
    route->stop = crowd->bends.count;
    return true;
}
