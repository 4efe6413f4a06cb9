#include "nav/path/waypoints.h"

#include "nav/polygon.h"
#include "nav/query/raycast.h"

enum {
    EASING_ROUNDS = 12,
    HALVINGS = 20,
};

static const wits_link* link_to(const wits_polyanya* search, const wits_root* root) {
    return root->passage == WITS_NO_PASSAGE ? NULL : search->passages.items[root->passage].link;
}

// A stop on a border is kept on its cheaper side, so that a leg along the border stays there.
static wits_stop stop_at_root(const wits_polyanya* search, const wits_root* root) {
    const wits_mesh* mesh = search->mesh;
    wits_stop stop = {wits_location_in(mesh, root->polygon, root->point), root->rate, -1, NULL};
    if (root->passage != WITS_NO_PASSAGE && !link_to(search, root)) {
        wits_passage passage = search->passages.items[root->passage];
        wits_edge edge = mesh->edges.items[passage.edge];
        stop.border = passage.edge;
        if (mesh->polygons.items[edge.neighbour].rate < root->rate) {
            stop.border = edge.twin;
            stop.at = wits_location_on_edge(mesh, edge.neighbour, edge.twin, 1.0 - passage.share);
        }
    }
    return stop;
}

bool wits_list_stops(const wits_polyanya* search, wits_stops* stops) {
    const wits_root* roots = search->roots.items;
    int count = 2;
    for (int root = search->best_root; root > 0; root = roots[root].parent) {
        count += link_to(search, &roots[root]) ? 2 : 1;
    }
    if (!WITS_RESERVE(search->allocator, *stops, count)) {
        return false;
    }
    stops->count = count;
    stops->items[--count] = (wits_stop){search->goal, 0, -1, NULL};
    for (int root = search->best_root; count > 0; root = roots[root].parent) {
        const wits_link* link = link_to(search, &roots[root]);
        stops->items[--count] = stop_at_root(search, &roots[root]);
        if (link) {
            stops->items[--count] = (wits_stop){link->ends[0], 0, -1, link};
        }
    }
    return true;
}

static double cost_of_leg(const wits_stop* stop) {
    return stop->link ? stop->link->cost : stop->rate * wits_exact_distance(stop->at.point, stop[1].at.point);
}

// How fast the cost of a leg grows as its end moves along a line.
static double pull_along(wits_vec2 anchor, double rate, wits_vec2 end, wits_offset along) {
    wits_offset leg = wits_offset_to(anchor, end);
    double length = wits_offset_length(leg);
    return length > 0 ? rate * wits_offset_dot(leg, along) / length : 0;
}

// The share of its border at which the two legs obey Snell's law, or the nearer end.
static double cheapest_crossing(const wits_mesh* mesh, const wits_stop* stop) {
    wits_vec2 from = mesh->edges.items[stop->border].start;
    wits_vec2 to = wits_edge_end(mesh, stop->at.polygon, stop->border);
    wits_offset along = wits_offset_to(from, to);
    double low = 0;
    double high = 1;
    for (int i = 0; i < HALVINGS; i++) {
        double middle = (low + high) / 2;
        wits_vec2 point = wits_share_of_the_way(from, to, middle);
        double pull = pull_along(stop[-1].at.point, stop[-1].rate, point, along) +
                      pull_along(stop[1].at.point, stop->rate, point, along);
        *(pull > 0 ? &high : &low) = middle;
    }
    return low == 0 ? 0 : high;
}

// Returns whether it moved. Its legs must stay clear, and on floor of their own rates.
static bool ease_stop(const wits_mesh* mesh, wits_stop* stop) {
    wits_location at = wits_location_on_edge(mesh, stop->at.polygon, stop->border, cheapest_crossing(mesh, stop));
    double wanted = stop[-1].rate * wits_exact_distance(stop[-1].at.point, at.point) +
                    stop->rate * wits_exact_distance(at.point, stop[1].at.point);
    if (wanted >= (1 - 1e-7) * (cost_of_leg(stop - 1) + cost_of_leg(stop))) {
        return false;
    }
    wits_location end;
    double found =
        wits_mesh_cost_between(mesh, stop[-1].at, at, &end) + wits_mesh_cost_between(mesh, at, stop[1].at, &end);
    if (fabs(found - wanted) > 1e-4 * wanted) {
        return false;
    }
    stop->at = at;
    return true;
}

double wits_ease_stops(const wits_mesh* mesh, wits_stops* stops) {
    bool has_moved = true;
    for (int round = 0; has_moved && round < EASING_ROUNDS; round++) {
        has_moved = false;
        for (wits_stop* stop = stops->items; stop < stops->items + stops->count; stop++) {
            has_moved |= stop->border >= 0 && ease_stop(mesh, stop);
        }
    }
    double cost = 0;
    for (int i = 0; i + 1 < stops->count; i++) {
        cost += cost_of_leg(&stops->items[i]);
    }
    return cost;
}
