// Turns a search's roots into waypoints.
#include "nav/path/waypoints.h"

#include "base/invariant.h"

bool wits_list_waypoints(const wits_polyanya* search, wits_waypoints* waypoints) {
    WITS_ASSERT(search->best_root >= 0);
    const wits_mesh* mesh = search->mesh;
    const wits_root* roots = search->roots.items;
    int count = 2;
    for (int root = search->best_root; root > 0; root = roots[root].parent) {
        count += roots[root].link ? 2 : 1;
    }
    if (!WITS_RESERVE(search->allocator, *waypoints, count)) {
        return false;
    }
    waypoints->count = count;
    waypoints->items[--count] = (wits_waypoint){search->goal, NULL, false};
    for (int root = search->best_root; count > 0; root = roots[root].parent) {
        waypoints->items[--count] =
            (wits_waypoint){wits_location_in(mesh, roots[root].polygon, roots[root].point), NULL, false};
        if (roots[root].link) {
            const wits_link* link = &mesh->links.items[roots[root].link - 1];
            waypoints->items[--count] = (wits_waypoint){link->ends[0], link, false};
        }
    }
    return true;
}
