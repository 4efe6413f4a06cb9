// Turns a corridor into a path. Between two anchors the path is the shortest. Each anchor on a border then slides
// along it until the path bends there as light would, and the two alternate.
#include "nav/weighted/corridor.h"

#include "nav/polygon.h"

#define LEAST_SLIDING_GAIN 1e-6 // Of what the two legs cost.

enum {
    PULLS = 3,
    SLIDES_IN_A_PULL = 6,
    HALVINGS = 4,
};

typedef struct wits_taut_point {
    wits_vec2 point;
    int label;             // In whose polygon it is.
    float unit_cost;       // Of the leg that starts here.
    bool may_slide;        // It is its label's anchor, on a border.
    const wits_link* link; // That leaves from here, or NULL.
} taut_point;

static wits_corridor_label* label_in_chain(const wits_corridor_search* search, int place) {
    return &search->labels.items[search->chain.items[place]];
}

static wits_vec2* point_of(const wits_corridor_search* search, int turn) {
    return &search->turns.items[turn].point;
}

static bool list_chain(wits_corridor_search* search) {
    int count = 0;
    for (int label = search->best_label; label >= 0; label = search->labels.items[label].parent) {
        count++;
    }
    if (!WITS_RESERVE(search->allocator, search->chain, count) ||
        !WITS_RESERVE(search->allocator, search->gates, count) ||
        !WITS_RESERVE(search->allocator, search->taut, 2 * (int64_t)count + 1)) {
        return false;
    }
    search->chain.count = count;
    for (int label = search->best_label; label >= 0; label = search->labels.items[label].parent) {
        int polygon = search->labels.items[label].polygon;
        int entry = search->labels.items[label].entry;
        search->chain.items[--count] = label;
        if (entry != WITS_ANCHORED) {
            search->gates.items[count] =
                (wits_gate){{wits_edge_end(search->mesh, polygon, entry), search->mesh->edges.items[entry].start}};
        }
    }
    return true;
}

static void add_taut_point(wits_corridor_search* search, int place, wits_vec2 point, bool may_slide,
                           const wits_link* link) {
    float unit_cost = search->mesh->polygons.items[label_in_chain(search, place)->polygon].unit_cost;
    search->taut.items[search->taut.count++] =
        (taut_point){point, search->chain.items[place], unit_cost, may_slide, link};
}

static void pull_chain(wits_corridor_search* search) {
    search->taut.count = 0;
    for (int first = 0, end = 1; first < search->chain.count; first = end++) {
        while (end < search->chain.count && label_in_chain(search, end)->entry != WITS_ANCHORED) {
            end++;
        }
        const wits_corridor_label* next = end < search->chain.count ? label_in_chain(search, end) : NULL;
        const wits_link* link = next && next->link ? &search->mesh->links.items[next->link - 1] : NULL;
        wits_vec2 target = link ? link->ends[0].point : next ? *point_of(search, next->right) : search->goal.point;
        wits_vec2 apex = *point_of(search, label_in_chain(search, first)->right);
        add_taut_point(search, first, apex, label_in_chain(search, first)->border >= 0, NULL);
        for (int place = first; (place = wits_funnel_turn(search->gates.items, place + 1, end, target, &apex)) < end;) {
            add_taut_point(search, place, apex, false, NULL);
        }
        if (link || !next) {
            add_taut_point(search, end - 1, target, false, link);
        }
    }
}

static double cost_through(const taut_point* at, wits_vec2 point) {
    return at[-1].unit_cost * wits_exact_distance(at[-1].point, point) +
           at->unit_cost * wits_exact_distance(point, at[1].point);
}

// Newton's step for the fraction along a border.
static double step_along(const taut_point* at, wits_offset along) {
    double slope = 0;
    double curvature = 0;
    for (int side = 0; side < 2; side++) {
        wits_offset leg = wits_offset_to(at[2 * side - 1].point, at->point);
        double length = wits_offset_length(leg);
        double weight = length > 0 ? at[side - 1].unit_cost / length : 0;
        double across = length > 0 ? wits_offset_cross(leg, along) / length : 0;
        slope += weight * wits_offset_dot(leg, along);
        curvature += weight * across * across;
    }
    return fabs(slope) < curvature ? -slope / curvature : slope > 0 ? -1 : slope < 0;
}

// The dearer leg never slants by more than that. Newton's step alone overshoots far when that leg is short.
static double within_critical_angle(const taut_point* at, wits_vec2 from, wits_vec2 to, double fraction) {
    double dear = wits_maxf(at[-1].unit_cost, at->unit_cost);
    double cheap = wits_minf(at[-1].unit_cost, at->unit_cost);
    wits_offset along = wits_offset_to(from, to);
    wits_offset leg = wits_offset_to(from, at[at[-1].unit_cost > at->unit_cost ? -1 : 1].point);
    double foot = wits_offset_dot(leg, along) / wits_offset_dot(along, along);
    double depth = fabs(wits_offset_cross(leg, along)) / wits_offset_dot(along, along);
    double slant = dear > cheap ? depth * cheap / sqrt(dear * dear - cheap * cheap) : INFINITY;
    return fmin(fmax(fraction, foot - slant), foot + slant);
}

// The point stays on the cheaper side, so that a leg along the border does too.
static wits_location location_on_border(const wits_mesh* mesh, const wits_corridor_label* anchor, double fraction) {
    wits_edge edge = mesh->edges.items[anchor->border];
    return mesh->polygons.items[edge.neighbour].unit_cost < mesh->polygons.items[anchor->polygon].unit_cost
               ? wits_location_on_edge(mesh, edge.neighbour, edge.twin, 1 - fraction)
               : wits_location_on_edge(mesh, anchor->polygon, anchor->border, fraction);
}

// Returns whether it moved.
static bool slide_anchor(wits_corridor_search* search, taut_point* at) {
    wits_corridor_label* anchor = &search->labels.items[at->label];
    wits_vec2 from = search->mesh->edges.items[anchor->border].start;
    wits_vec2 to = wits_edge_end(search->mesh, anchor->polygon, anchor->border);
    double fraction = wits_nearest_fraction(from, to, at->point);
    double aim = within_critical_angle(at, from, to, fraction + step_along(at, wits_offset_to(from, to)));
    double step = fmin(fmax(aim, 0), 1) - fraction;
    double most = step == 0 ? 0 : (1 - LEAST_SLIDING_GAIN) * cost_through(at, at->point);
    for (int i = 0; i < HALVINGS && step != 0; i++, step /= 2) {
        wits_vec2 point = wits_point_along(from, to, fraction + step);
        if (cost_through(at, point) < most) {
            at->point = *point_of(search, anchor->right) = point;
            return true;
        }
    }
    return false;
}

static bool slide_anchors(wits_corridor_search* search) {
    int round = 0;
    for (bool has_moved = true; has_moved && round < SLIDES_IN_A_PULL; round += has_moved) {
        has_moved = false;
        for (int i = 0; i < search->taut.count; i++) {
            has_moved |= search->taut.items[i].may_slide && slide_anchor(search, &search->taut.items[i]);
        }
    }
    return round > 0;
}

static wits_location settle_anchor(const wits_mesh* mesh, const wits_corridor_label* anchor, wits_vec2 point) {
    wits_vec2 from = mesh->edges.items[anchor->border].start;
    wits_vec2 to = wits_edge_end(mesh, anchor->polygon, anchor->border);
    return location_on_border(mesh, anchor, wits_nearest_fraction(from, to, point));
}

bool wits_corridor_pull_taut(wits_corridor_search* search, wits_waypoints* waypoints, double* cost) {
    if (!list_chain(search)) {
        return false;
    }
    pull_chain(search);
    for (int pull = 1; pull < PULLS && slide_anchors(search); pull++) {
        pull_chain(search);
    }
    search->work += search->chain.count;
    if (!WITS_RESERVE(search->allocator, *waypoints, search->taut.count)) {
        return false;
    }
    *cost = 0;
    waypoints->count = search->taut.count;
    for (int i = 0; i < search->taut.count; i++) {
        const taut_point* at = &search->taut.items[i];
        const wits_corridor_label* label = &search->labels.items[at->label];
        wits_location location = at->may_slide ? settle_anchor(search->mesh, label, at->point)
                                               : wits_location_in(search->mesh, label->polygon, at->point);
        waypoints->items[i] = (wits_waypoint){location, at->link, at->may_slide};
        *cost += i + 1 == search->taut.count ? 0
                 : at->link                  ? at->link->cost
                                             : at->unit_cost * wits_exact_distance(at->point, at[1].point);
    }
    return true;
}
