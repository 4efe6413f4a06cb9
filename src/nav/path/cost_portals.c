// No search can find the cheapest way across regions exactly, so borders are crossed only at chosen points (Lanthier,
// Maheshwari and Sack 1997, "Approximating weighted shortest paths on polyhedral surfaces").
//
// Gates come in runs, each under a key. A vertex has one for each stretch of floor of one rate round it, since a way
// may turn there. Along a border, both sides share them: a way that comes back to the side of a cheaper one is no use.
#include "nav/path/cost_portals.h"

#include "nav/polygon.h"

#define GAPS_IN_A_PATH \
    48.0 // Gates are this share of the way from the start to the goal apart, or one unit of the plan.

enum {
    MOST_GAPS = 32,
    END_GATES = 2, // A border's nearest points to the start and to the goal, where a short path is likely to cross.
};

// The first gate of a run, or -1 if there is no memory. `is_new` says whether it has just been made.
static int run_of_gates(wits_polyanya* search, int key, int count, bool* is_new) {
    int* first = &search->first_gate.items[key];
    *is_new = *first >= search->gates.count || search->gates.items[*first].key != key;
    if (!*is_new) {
        return *first;
    }
    if (!WITS_RESERVE(search->allocator, search->gates, (int64_t)search->gates.count + count)) {
        return -1;
    }
    *first = search->gates.count;
    for (int i = 0; i < count; i++) {
        search->gates.items[search->gates.count++] = (wits_gate){.key = key};
    }
    return *first;
}

// A way to a gate, which costs `length` as far as `point`.
typedef struct gate_offer {
    wits_vec2 point;
    double length;
    int parent;
    int polygon; // Beyond the gate.
    wits_passage passage;
} gate_offer;

static bool offer_gate(wits_polyanya* search, int index, gate_offer offer) {
    wits_gate* gate = &search->gates.items[index];
    if ((gate->root && search->roots.items[gate->root].length <= offer.length) ||
        offer.length + search->mesh->least_rate * wits_exact_distance(offer.point, search->goal.point) >=
            search->best_length) {
        return true;
    }
    search->roots.items[gate->root].corner = WITS_NO_CORNER;
    gate->root = search->roots.count;
    float rate = search->mesh->polygons.items[offer.polygon].rate;
    wits_root root = {offer.point,   offer.length,          rate, offer.parent, WITS_AT_GATE,
                      offer.polygon, search->passages.count};
    return WITS_PUSH(search->allocator, search->passages, offer.passage) &&
           WITS_PUSH(search->allocator, search->roots, root);
}

static bool offer_only_gate(wits_polyanya* search, int key, gate_offer offer) {
    bool is_new = false;
    int gate = run_of_gates(search, key, 1, &is_new);
    return gate >= 0 && offer_gate(search, gate, offer);
}

// Of the edges from a vertex within floor of one rate, the first anticlockwise. There is a border or a wall there.
static int first_edge_of_sector(const wits_mesh* mesh, int polygon, int edge) {
    float rate = mesh->polygons.items[polygon].rate;
    for (int next = mesh->edges.items[edge].neighbour;
         next != WITS_NO_POLYGON && mesh->polygons.items[next].rate == rate; next = mesh->edges.items[edge].neighbour) {
        edge = wits_edge_after(mesh, next, mesh->edges.items[edge].twin);
    }
    return edge;
}

static bool pass_ends_of_border(wits_polyanya* search, wits_edge border, const wits_view* view) {
    const wits_mesh* mesh = search->mesh;
    wits_root parent = search->roots.items[view->root];
    bool has_room = true;
    for (int end = 0; has_room && end < 2; end++) {
        int edge = end ? wits_edge_after(mesh, border.neighbour, border.twin) : border.twin;
        wits_vec2 point = mesh->edges.items[edge].start;
        if (wits_view_holds(view, parent.point, point)) {
            gate_offer offer = {
                point, wits_length_by(&parent, point), view->root, border.neighbour, {NULL, border.twin, (float)end}};
            has_room = offer_only_gate(
                search, mesh->edge_spans.end + first_edge_of_sector(mesh, border.neighbour, edge), offer);
        }
    }
    return has_room;
}

// Returns the first of those between the ends of the cheaper side's edge, or -1 if there is no memory.
static int gates_along(wits_polyanya* search, int edge, int* count) {
    const wits_mesh* mesh = search->mesh;
    wits_vec2 from = mesh->edges.items[edge].start;
    wits_vec2 to = mesh->edges.items[mesh->edges.items[edge].twin].start;
    wits_vec2 ends[END_GATES] = {search->roots.items[0].point, search->goal.point};
    double spacing = fmax(mesh->plan->unit, wits_exact_distance(ends[0], ends[1]) / GAPS_IN_A_PATH);
    int even_count = (int)fmin(wits_exact_distance(from, to) / spacing, MOST_GAPS - 1);
    bool is_new = false;
    *count = even_count + END_GATES;
    int first = run_of_gates(search, edge, *count, &is_new);
    for (int i = 0; first >= 0 && is_new && i < *count; i++) {
        wits_gate* gate = &search->gates.items[first + i];
        gate->share =
            (float)(i < END_GATES ? wits_nearest_share(from, to, ends[i]) : (i - END_GATES + 1.0) / (even_count + 1));
        gate->point = wits_share_of_the_way(from, to, gate->share);
    }
    return first;
}

static bool pass_border(wits_polyanya* search, int edge, const wits_view* view) {
    wits_edge border = search->mesh->edges.items[edge];
    wits_root parent = search->roots.items[view->root];
    bool is_cheaper_beyond = search->mesh->polygons.items[border.neighbour].rate < parent.rate;
    int count = 0;
    int first = gates_along(search, is_cheaper_beyond ? border.twin : edge, &count);
    bool has_room = first >= 0;
    search->work += 1 + count / 8;
    for (int i = first; has_room && i < first + count; i++) {
        wits_gate gate = search->gates.items[i];
        if (gate.share > 0 && gate.share < 1 && wits_view_holds(view, parent.point, gate.point)) {
            wits_passage passage = {NULL, border.twin, is_cheaper_beyond ? gate.share : 1 - gate.share};
            has_room = offer_gate(
                search, i,
                (gate_offer){gate.point, wits_length_by(&parent, gate.point), view->root, border.neighbour, passage});
        }
    }
    return has_room && pass_ends_of_border(search, border, view);
}

static bool pass_link(wits_polyanya* search, int index, const wits_view* view) {
    const wits_mesh* mesh = search->mesh;
    const wits_link* link = &mesh->links.items[index];
    const wits_root* parent = &search->roots.items[view->root];
    wits_location end = link->ends[1];
    if (!wits_view_holds(view, parent->point, link->ends[0].point) ||
        !wits_island_leads_to(mesh, wits_location_island(mesh, end), wits_location_island(mesh, search->goal))) {
        return true;
    }
    double length = wits_length_by(parent, link->ends[0].point) + link->cost;
    return offer_only_gate(search, 2 * mesh->edge_spans.end + index,
                           (gate_offer){end.point, length, view->root, end.polygon, {link, -1, 0}});
}

bool wits_pass_gates(wits_polyanya* search, int polygon, const wits_view* view) {
    const wits_mesh* mesh = search->mesh;
    wits_polygon shape = mesh->polygons.items[polygon];
    bool has_room = true;
    for (int link = shape.first_link; has_room && link; link = mesh->links.items[link - 1].next) {
        has_room = pass_link(search, link - 1, view);
    }
    for (int edge = shape.first_edge; has_room && mesh->is_weighted && edge < shape.first_edge + shape.edge_count;
         edge++) {
        int beyond = mesh->edges.items[edge].neighbour;
        if (beyond != WITS_NO_POLYGON && mesh->polygons.items[beyond].rate != shape.rate) {
            has_room = pass_border(search, edge, view);
        }
    }
    return has_room;
}

wits_location wits_settle_gate(wits_polyanya* search, int root) {
    wits_root* own = &search->roots.items[root];
    wits_passage passage = search->passages.items[own->passage];
    if (!passage.link) {
        own->point = wits_location_on_edge(search->mesh, own->polygon, passage.edge, passage.share).point;
    }
    return wits_location_in(search->mesh, own->polygon, own->point);
}
