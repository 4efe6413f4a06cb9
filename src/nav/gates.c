// No search can find the cheapest way across regions exactly, so borders are crossed only at evenly spaced points
// (Lanthier, Maheshwari and Sack 1997, "Approximating weighted shortest paths on polyhedral surfaces").
#include "nav/gates.h"

#include "nav/polygon.h"

enum {
    MOST_GAPS = 32 // Between the gates of one edge. They are otherwise about one unit of the plan apart.
};

// Returns the first of an owner's gates, or -1 if there is no memory.
static int gates_of(wits_polyanya* search, int owner, int gap_count) {
    int* first = &search->first_gate.items[owner];
    if (*first < search->gates.count && search->gates.items[*first].owner == owner) {
        return *first;
    }
    if (!WITS_RESERVE(search->allocator, search->gates, (int64_t)search->gates.count + gap_count + 1)) {
        return -1;
    }
    *first = search->gates.count;
    for (int i = 0; i <= gap_count; i++) {
        search->gates.items[search->gates.count++] = (wits_gate){owner, 0, i ? (float)i / (float)gap_count : 0};
    }
    return *first;
}

static bool offer_gate(wits_polyanya* search, wits_root root) {
    wits_gate* gate = &search->gates.items[root.gate];
    if (gate->root && search->roots.items[gate->root].length <= root.length) {
        return true;
    }
    if (root.length + search->mesh->least_rate * wits_exact_distance(root.point, search->goal.point) >=
        search->best_length) {
        return true;
    }
    search->roots.items[gate->root].corner = WITS_NO_CORNER;
    gate->root = search->roots.count;
    return WITS_PUSH(search->allocator, search->roots, root);
}

static bool pass_border(wits_polyanya* search, wits_edge border, const wits_view* view) {
    const wits_mesh* mesh = search->mesh;
    wits_vec2 from = mesh->edges.items[border.twin].start;
    int gap_count = 1 + (int)fmin(wits_exact_distance(from, border.start) / mesh->plan->unit, MOST_GAPS - 1);
    int first = gates_of(search, border.twin, gap_count);
    wits_root parent = search->roots.items[view->root];
    bool has_room = first >= 0;
    search->work += gap_count / 4;
    for (int gate = first; has_room && gate <= first + gap_count; gate++) {
        wits_vec2 point = wits_share_of_the_way(from, border.start, search->gates.items[gate].share);
        if (wits_view_holds(view, parent.point, point)) {
            has_room = offer_gate(search, (wits_root){point, wits_length_by(&parent, point),
                                                      mesh->polygons.items[border.neighbour].rate, view->root,
                                                      WITS_AT_GATE, border.neighbour, gate});
        }
    }
    return has_room;
}

static bool pass_link(wits_polyanya* search, int index, const wits_view* view) {
    const wits_mesh* mesh = search->mesh;
    const wits_link* link = &mesh->links.items[index];
    wits_root parent = search->roots.items[view->root];
    wits_location end = link->ends[1];
    if (!wits_view_holds(view, parent.point, link->ends[0].point) ||
        !wits_island_leads_to(mesh, wits_location_island(mesh, end), wits_location_island(mesh, search->goal))) {
        return true;
    }
    int gate = gates_of(search, mesh->edge_spans.end + index, 0);
    return gate >= 0 &&
           offer_gate(search,
                      (wits_root){end.point, wits_length_by(&parent, link->ends[0].point) + link->cost,
                                  mesh->polygons.items[end.polygon].rate, view->root, WITS_AT_GATE, end.polygon, gate});
}

bool wits_pass_gates(wits_polyanya* search, int polygon, const wits_view* view) {
    const wits_mesh* mesh = search->mesh;
    wits_polygon shape = mesh->polygons.items[polygon];
    bool has_room = true;
    for (int link = shape.first_link; has_room && link; link = mesh->links.items[link - 1].next) {
        has_room = pass_link(search, link - 1, view);
    }
    for (int i = 0; has_room && mesh->is_weighted && i < shape.edge_count; i++) {
        wits_edge edge = mesh->edges.items[shape.first_edge + i];
        if (edge.neighbour != WITS_NO_POLYGON && mesh->polygons.items[edge.neighbour].rate != shape.rate) {
            has_room = pass_border(search, edge, view);
        }
    }
    return has_room;
}

wits_location wits_settle_gate(wits_polyanya* search, int root) {
    wits_root* own = &search->roots.items[root];
    if (!wits_link_to(search, own)) {
        wits_gate gate = search->gates.items[own->gate];
        own->point = wits_location_on_edge(search->mesh, own->polygon, gate.owner, gate.share).point;
    }
    return wits_location_in(search->mesh, own->polygon, own->point);
}
