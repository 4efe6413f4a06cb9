// Places cost portals, and relaxes the paths through them.
//
// No search can find the cheapest path across weighted regions exactly, so area borders are crossed only at chosen
// points, the Steiner points of Lanthier, Maheshwari and Sack 1997, "Approximating weighted shortest paths on
// polyhedral surfaces".
//
// Cost portals come in runs, each under a key. A vertex has one for each sector of equal cost round it, since a path
// may turn there. Both sides of a border share the cost portals along it: a path is no use if it comes back to the side
// that a cheaper one came from.
#include "nav/path/cost_portals.h"

#include "base/invariant.h"
#include "nav/polygon.h"

#define GAPS_IN_A_PATH \
    48.0 // Cost portals are the distance from start to goal over this apart, but at least one `unit`.

enum {
    MOST_GAPS = 32,
    END_COST_PORTALS =
        2, // A border's nearest points to the start and to the goal, where a short path is likely to cross.
};

// The first cost portal of a run, or -1 if there is no memory. `is_new` says whether the run has just been made.
static int run_of_cost_portals(wits_polyanya* search, int key, int count, bool* is_new) {
    int* first = &search->first_cost_portal.items[key];
    *is_new = *first >= search->cost_portals.count || search->cost_portals.items[*first].key != key;
    if (!*is_new) {
        return *first;
    }
    if (!WITS_RESERVE(search->allocator, search->cost_portals, (int64_t)search->cost_portals.count + count)) {
        return -1;
    }
    *first = search->cost_portals.count;
    for (int i = 0; i < count; i++) {
        search->cost_portals.items[search->cost_portals.count++] = (wits_cost_portal){.key = key};
    }
    return *first;
}

// A path to a cost portal, which costs `length` as far as `point`.
typedef struct cost_portal_offer {
    wits_vec2 point;
    double length;
    int parent;
    int polygon; // Beyond the cost portal.
    wits_portal_crossing crossing;
} cost_portal_offer;

static bool offer_cost_portal(wits_polyanya* search, int index, cost_portal_offer offer) {
    wits_cost_portal* cost_portal = &search->cost_portals.items[index];
    if ((cost_portal->root && search->roots.items[cost_portal->root].length <= offer.length) ||
        offer.length + search->mesh->min_unit_cost * wits_exact_distance(offer.point, search->goal.point) >=
            search->best_length) {
        return true;
    }
    search->roots.items[cost_portal->root].corner = WITS_NO_CORNER;
    cost_portal->root = search->roots.count;
    float unit_cost = search->mesh->polygons.items[offer.polygon].unit_cost;
    wits_root root = {offer.point,   offer.length,           unit_cost, offer.parent, WITS_AT_COST_PORTAL,
                      offer.polygon, search->crossings.count};
    return WITS_PUSH(search->allocator, search->crossings, offer.crossing) &&
           WITS_PUSH(search->allocator, search->roots, root);
}

static bool offer_only_cost_portal(wits_polyanya* search, int key, cost_portal_offer offer) {
    bool is_new = false;
    int cost_portal = run_of_cost_portals(search, key, 1, &is_new);
    return cost_portal >= 0 && offer_cost_portal(search, cost_portal, offer);
}

// The first edge, going anticlockwise, of a sector of equal cost round a vertex. That edge is an area border or a wall.
static int first_edge_of_sector(const wits_mesh* mesh, int polygon, int edge) {
    float unit_cost = mesh->polygons.items[polygon].unit_cost;
    for (int next = mesh->edges.items[edge].neighbour;
         next != WITS_NO_POLYGON && mesh->polygons.items[next].unit_cost == unit_cost;
         next = mesh->edges.items[edge].neighbour) {
        edge = wits_edge_after(mesh, next, mesh->edges.items[edge].twin);
    }
    return edge;
}

static bool cross_border_ends(wits_polyanya* search, wits_edge border, const wits_search_node* node) {
    const wits_mesh* mesh = search->mesh;
    wits_root parent = search->roots.items[node->root];
    bool has_room = true;
    for (int end = 0; has_room && end < 2; end++) {
        int edge = end ? wits_edge_after(mesh, border.neighbour, border.twin) : border.twin;
        wits_vec2 point = mesh->edges.items[edge].start;
        if (wits_search_node_sees(node, parent.point, point)) {
            cost_portal_offer offer = {
                point, wits_length_by(&parent, point), node->root, border.neighbour, {NULL, border.twin, (float)end}};
            has_room = offer_only_cost_portal(
                search, mesh->edge_spans.end + first_edge_of_sector(mesh, border.neighbour, edge), offer);
        }
    }
    return has_room;
}

// Returns the first cost portal between the ends of the cheaper side's edge, or -1 if there is no memory.
static int cost_portals_along(wits_polyanya* search, int edge, int* count) {
    const wits_mesh* mesh = search->mesh;
    wits_vec2 from = mesh->edges.items[edge].start;
    wits_vec2 to = mesh->edges.items[mesh->edges.items[edge].twin].start;
    wits_vec2 ends[END_COST_PORTALS] = {search->roots.items[0].point, search->goal.point};
    double spacing = fmax(mesh->eroded->unit, wits_exact_distance(ends[0], ends[1]) / GAPS_IN_A_PATH);
    int even_count = (int)fmin(wits_exact_distance(from, to) / spacing, MOST_GAPS - 1);
    bool is_new = false;
    *count = even_count + END_COST_PORTALS;
    int first = run_of_cost_portals(search, edge, *count, &is_new);
    for (int i = 0; first >= 0 && is_new && i < *count; i++) {
        wits_cost_portal* cost_portal = &search->cost_portals.items[first + i];
        cost_portal->fraction = (float)(i < END_COST_PORTALS ? wits_nearest_fraction(from, to, ends[i])
                                                             : (i - END_COST_PORTALS + 1.0) / (even_count + 1));
        cost_portal->point = wits_point_along(from, to, cost_portal->fraction);
    }
    return first;
}

static bool cross_area_border(wits_polyanya* search, int edge, const wits_search_node* node) {
    wits_edge border = search->mesh->edges.items[edge];
    wits_root parent = search->roots.items[node->root];
    bool is_cheaper_beyond = search->mesh->polygons.items[border.neighbour].unit_cost < parent.unit_cost;
    int count = 0;
    int first = cost_portals_along(search, is_cheaper_beyond ? border.twin : edge, &count);
    bool has_room = first >= 0;
    search->work += 1 + count / 8;
    for (int i = first; has_room && i < first + count; i++) {
        wits_cost_portal cost_portal = search->cost_portals.items[i];
        if (cost_portal.fraction > 0 && cost_portal.fraction < 1 &&
            wits_search_node_sees(node, parent.point, cost_portal.point)) {
            wits_portal_crossing crossing = {NULL, border.twin,
                                             is_cheaper_beyond ? cost_portal.fraction : 1 - cost_portal.fraction};
            has_room =
                offer_cost_portal(search, i,
                                  (cost_portal_offer){cost_portal.point, wits_length_by(&parent, cost_portal.point),
                                                      node->root, border.neighbour, crossing});
        }
    }
    return has_room && cross_border_ends(search, border, node);
}

static bool cross_link(wits_polyanya* search, int index, const wits_search_node* node) {
    const wits_mesh* mesh = search->mesh;
    const wits_link* link = &mesh->links.items[index];
    const wits_root* parent = &search->roots.items[node->root];
    wits_location end = link->ends[1];
    if (!wits_search_node_sees(node, parent->point, link->ends[0].point) ||
        !wits_island_leads_to(mesh, wits_location_island(mesh, end), wits_location_island(mesh, search->goal))) {
        return true;
    }
    double length = wits_length_by(parent, link->ends[0].point) + link->cost;
    return offer_only_cost_portal(search, 2 * mesh->edge_spans.end + index,
                                  (cost_portal_offer){end.point, length, node->root, end.polygon, {link, -1, 0}});
}

bool wits_cross_cost_portals(wits_polyanya* search, int polygon, const wits_search_node* node) {
    const wits_mesh* mesh = search->mesh;
    wits_polygon shape = mesh->polygons.items[polygon];
    bool has_room = true;
    for (int link = shape.first_link; has_room && link; link = mesh->links.items[link - 1].next) {
        has_room = cross_link(search, link - 1, node);
    }
    for (int edge = shape.first_edge; has_room && mesh->is_weighted && edge < shape.first_edge + shape.edge_count;
         edge++) {
        int beyond = mesh->edges.items[edge].neighbour;
        if (beyond != WITS_NO_POLYGON && mesh->polygons.items[beyond].unit_cost != shape.unit_cost) {
            has_room = cross_area_border(search, edge, node);
        }
    }
    return has_room;
}

wits_location wits_settle_cost_portal(wits_polyanya* search, int root) {
    WITS_ASSERT(search->roots.items[root].crossing != WITS_NO_CROSSING);
    wits_root* own = &search->roots.items[root];
    wits_portal_crossing crossing = search->crossings.items[own->crossing];
    if (!crossing.link) {
        own->point = wits_location_on_edge(search->mesh, own->polygon, crossing.edge, crossing.fraction).point;
    }
    return wits_location_in(search->mesh, own->polygon, own->point);
}
