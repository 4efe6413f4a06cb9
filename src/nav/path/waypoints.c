// Turns a search's roots into waypoints, and optimizes where they cross area borders.
#include "nav/path/waypoints.h"

#include "base/invariant.h"
#include "nav/polygon.h"
#include "nav/query/raycast.h"

enum {
    RELAXATION_ROUNDS = 12,
    HALVINGS = 20,
};

static const wits_link* link_to(const wits_polyanya* search, const wits_root* root) {
    return root->crossing == WITS_NO_CROSSING ? NULL : search->crossings.items[root->crossing].link;
}

// A waypoint on an area border is kept on the cheaper side, so that a leg along the border stays there.
static wits_waypoint waypoint_at_root(const wits_polyanya* search, const wits_root* root) {
    const wits_mesh* mesh = search->mesh;
    wits_waypoint waypoint = {wits_location_in(mesh, root->polygon, root->point), root->unit_cost, -1, NULL};
    if (root->crossing != WITS_NO_CROSSING && !link_to(search, root)) {
        wits_portal_crossing crossing = search->crossings.items[root->crossing];
        wits_edge edge = mesh->edges.items[crossing.edge];
        waypoint.border = crossing.edge;
        if (mesh->polygons.items[edge.neighbour].unit_cost < root->unit_cost) {
            waypoint.border = edge.twin;
            waypoint.at = wits_location_on_edge(mesh, edge.neighbour, edge.twin, 1.0 - crossing.fraction);
        }
    }
    return waypoint;
}

bool wits_list_waypoints(const wits_polyanya* search, wits_waypoints* waypoints) {
    WITS_ASSERT(search->best_root >= 0);
    const wits_root* roots = search->roots.items;
    int count = 2;
    for (int root = search->best_root; root > 0; root = roots[root].parent) {
        count += link_to(search, &roots[root]) ? 2 : 1;
    }
    if (!WITS_RESERVE(search->allocator, *waypoints, count)) {
        return false;
    }
    waypoints->count = count;
    waypoints->items[--count] = (wits_waypoint){search->goal, 0, -1, NULL};
    for (int root = search->best_root; count > 0; root = roots[root].parent) {
        const wits_link* link = link_to(search, &roots[root]);
        waypoints->items[--count] = waypoint_at_root(search, &roots[root]);
        if (link) {
            waypoints->items[--count] = (wits_waypoint){link->ends[0], 0, -1, link};
        }
    }
    return true;
}

static double cost_of_leg(const wits_waypoint* waypoint) {
    return waypoint->link ? waypoint->link->cost
                          : waypoint->unit_cost * wits_exact_distance(waypoint->at.point, waypoint[1].at.point);
}

// How fast the cost of a leg grows as its end moves along a line.
static double cost_gradient_along(wits_vec2 anchor, double unit_cost, wits_vec2 end, wits_offset along) {
    wits_offset leg = wits_offset_to(anchor, end);
    double length = wits_offset_length(leg);
    return length > 0 ? unit_cost * wits_offset_dot(leg, along) / length : 0;
}

// The fraction along its border at which a waypoint's two legs obey Snell's law, or else the nearer end.
static double cheapest_crossing(const wits_mesh* mesh, const wits_waypoint* waypoint) {
    wits_vec2 from = mesh->edges.items[waypoint->border].start;
    wits_vec2 to = wits_edge_end(mesh, waypoint->at.polygon, waypoint->border);
    wits_offset along = wits_offset_to(from, to);
    double low = 0;
    double high = 1;
    for (int i = 0; i < HALVINGS; i++) {
        double middle = (low + high) / 2;
        wits_vec2 point = wits_point_along(from, to, middle);
        double pull = cost_gradient_along(waypoint[-1].at.point, waypoint[-1].unit_cost, point, along) +
                      cost_gradient_along(waypoint[1].at.point, waypoint->unit_cost, point, along);
        *(pull > 0 ? &high : &low) = middle;
    }
    return low == 0 ? 0 : high;
}

// Returns whether the waypoint moved. Its legs must stay clear, and on floor of their own unit costs.
static bool relax_waypoint(const wits_mesh* mesh, wits_waypoint* waypoint) {
    wits_location at =
        wits_location_on_edge(mesh, waypoint->at.polygon, waypoint->border, cheapest_crossing(mesh, waypoint));
    double wanted = waypoint[-1].unit_cost * wits_exact_distance(waypoint[-1].at.point, at.point) +
                    waypoint->unit_cost * wits_exact_distance(at.point, waypoint[1].at.point);
    if (wanted >= (1 - 1e-7) * (cost_of_leg(waypoint - 1) + cost_of_leg(waypoint))) {
        return false;
    }
    wits_location end;
    double found = wits_mesh_cost_between(mesh, waypoint[-1].at, at, &end) +
                   wits_mesh_cost_between(mesh, at, waypoint[1].at, &end);
    if (fabs(found - wanted) > 1e-4 * wanted) {
        return false;
    }
    waypoint->at = at;
    return true;
}

double wits_relax_waypoints(const wits_mesh* mesh, wits_waypoints* waypoints) {
    bool has_moved = true;
    for (int round = 0; has_moved && round < RELAXATION_ROUNDS; round++) {
        has_moved = false;
        for (wits_waypoint* waypoint = waypoints->items; waypoint < waypoints->items + waypoints->count; waypoint++) {
            has_moved |= waypoint->border >= 0 && relax_waypoint(mesh, waypoint);
        }
    }
    double cost = 0;
    for (int i = 0; i + 1 < waypoints->count; i++) {
        cost += cost_of_leg(&waypoints->items[i]);
    }
    return cost;
}
