// Expands one label: finds what it costs to each vertex of its polygon, and goes on through the edges where it is the
// cheapest so far, at an end or along the way.
#include "nav/dead_ends/exceptions.h"
#include "nav/weighted/border_walk.h"
#include "nav/weighted/labels.h"

#define SAMPLING_SLACK 0.2f // Of a stretch. The best point of a portal may lie between those that are tried.

enum {
    LABEL_WORK = 4,
};

// A polygon has these for each edge.
enum {
    RECORD_AT_START,
    RECORD_ALONG, // The first of those of its stretches.
    RECORDS_FOR_AN_EDGE
};

// A label as it is being expanded.
typedef struct expansion {
    wits_corridor_search* search;
    wits_corridor_label label;
    int number;
    wits_polygon shape;
    int first_record;
    float estimate;
    int apex, left; // Places in the search's funnel.
    wits_border_walk border;
} expansion;

// The paths to the two ends part at the apex. Both sides are listed from their ends, and so meet there.
static bool lay_out_funnel(expansion* self) {
    wits_corridor_search* search = self->search;
    const wits_turn* turns = search->turns.items;
    int count = 1;
    for (int right = self->label.right, left = self->label.left; right != left; count++) {
        *(right > left ? &right : &left) = turns[wits_maxi(right, left)].before;
    }
    if (!WITS_RESERVE(search->allocator, search->funnel, count)) {
        return false;
    }
    int ends[] = {self->label.right, self->label.left};
    int places[] = {0, count - 1};
    while (places[0] <= places[1]) {
        int side = ends[1] > ends[0];
        wits_turn turn = turns[ends[side]];
        self->apex = places[side];
        search->funnel.items[self->apex] = (wits_turn){turn.point, turn.cost, ends[side]};
        ends[side] = turn.before;
        places[side] += 1 - 2 * side;
    }
    self->left = count - 1;
    return true;
}

WITS_INLINE float side_of_turn(const wits_turn* from, const wits_turn* by, wits_vec2 point) {
    return wits_cross(wits_sub(by->point, from->point), wits_sub(point, from->point));
}

// The place in the funnel where the path to a point of the polygon last turns.
WITS_INLINE int last_turn(const expansion* self, wits_vec2 point) {
    const wits_turn* funnel = self->search->funnel.items;
    int place = self->apex;
    while (place > 0 && side_of_turn(&funnel[place], &funnel[place - 1], point) < 0) {
        place--;
    }
    while (place >= self->apex && place < self->left && side_of_turn(&funnel[place], &funnel[place + 1], point) > 0) {
        place++;
    }
    return place;
}

WITS_INLINE float cost_by(const expansion* self, int place, wits_vec2 point) {
    const wits_turn* turn = &self->search->funnel.items[place];
    return turn->cost + (self->border.depth_cost > 0 && place == self->apex
                             ? wits_border_walk_cost(&self->border, point)
                             : self->shape.unit_cost * wits_distance(turn->point, point));
}

WITS_INLINE float cost_to(const expansion* self, wits_vec2 point) {
    return cost_by(self, last_turn(self, point), point);
}

// No path costs less than one that it continues.
static void offer_anchor(const expansion* self, wits_corridor_label anchor, wits_vec2 point, float cost,
                         float distance) {
    anchor.parent = self->number;
    wits_corridor_open_anchor(self->search, anchor, point, cost,
                              wits_maxf(cost + wits_corridor_estimate(self->search, point, distance), self->estimate));
}

// A portal of the polygon that is being expanded.
typedef struct label_exit {
    const wits_portal* portal;
    int ends[2]; // The numbers of its right and left ends among the polygon's vertices.
    float length;
} label_exit;

WITS_INLINE int record_of(int first_record, int vertex, int kind) {
    return first_record + RECORDS_FOR_AN_EDGE * vertex + kind;
}

WITS_INLINE wits_vec2 point_on(const wits_portal* portal, float fraction) {
    return wits_add_scaled(portal->right.point, wits_sub(portal->left.point, portal->right.point), fraction);
}

// What the landmarks say of a point of a portal, from what they say of its ends.
WITS_INLINE float distance_between(const float distances[2], const label_exit* exit, float fraction) {
    return wits_maxf(distances[0] - fraction * exit->length, distances[1] - (1 - fraction) * exit->length);
}

// A long portal has a record for the middle of each of its stretches. Their first is -1 if there is no memory.
static wits_span records_along(const expansion* self, const label_exit* exit) {
    wits_corridor_search* search = self->search;
    int count = wits_corridor_stretches(search, exit->length);
    int record = record_of(self->first_record, exit->ends[0], RECORD_ALONG);
    if (search->records.items[record].cost == INFINITY) {
        int first = wits_corridor_add_records(search, count);
        search->records.items[record].first = first;
    }
    search->work += count / 8;
    int first = search->records.items[record].first;
    return (wits_span){first, first < 0 ? 0 : count};
}

// The least estimate of the stretches where a label is the best so far, or INFINITY.
static float win_stretches(const expansion* self, const label_exit* exit, const float distances[2]) {
    wits_span records = records_along(self, exit);
    float estimate = INFINITY;
    for (int i = 0; i < records.count; i++) {
        float fraction = ((float)i + 0.5f) / (float)records.count;
        wits_vec2 point = point_on(exit->portal, fraction);
        float cost = cost_to(self, point);
        if (wits_corridor_beats(self->search, records.first + i, cost)) {
            estimate = wits_minf(estimate, cost + wits_corridor_estimate(self->search, point,
                                                                         distance_between(distances, exit, fraction)));
        }
    }
    return estimate;
}

WITS_INLINE int turn_at_vertex(const expansion* self, int vertex, wits_vec2 point) {
    wits_corridor_search* search = self->search;
    wits_reached_vertex* reached = &search->vertices.items[vertex];
    if (reached->turn < 0) {
        reached->turn = wits_corridor_add_turn(
            search, (wits_turn){point, reached->cost, search->funnel.items[reached->place].before});
    }
    return reached->turn;
}

WITS_INLINE void pass_portal(const expansion* self, const label_exit* exit) {
    wits_corridor_search* search = self->search;
    const wits_portal* portal = exit->portal;
    const wits_reached_vertex* right = &search->vertices.items[exit->ends[0]];
    const wits_reached_vertex* left = &search->vertices.items[exit->ends[1]];
    float distances[] = {wits_corridor_landmark_distance(search, self->shape.first_edge + exit->ends[0]),
                         wits_corridor_landmark_distance(search, self->shape.first_edge + exit->ends[1])};
    float along = exit->length > search->spacing ? win_stretches(self, exit, distances) : INFINITY;
    float estimate = wits_minf(
        right->is_best ? right->cost + wits_corridor_estimate(search, portal->right.point, distances[0]) : along,
        left->is_best ? left->cost + wits_corridor_estimate(search, portal->left.point, distances[1]) : along);
    estimate =
        wits_minf(estimate, along) - SAMPLING_SLACK * self->shape.unit_cost * wits_minf(exit->length, search->spacing);
    if (estimate < search->best_cost) {
        int turns[2];
        turns[0] = turn_at_vertex(self, exit->ends[0], portal->right.point);
        turns[1] = turn_at_vertex(self, exit->ends[1], portal->left.point);
        wits_corridor_label next = {
            turns[0],
            turns[1],
            portal->polygon,
            self->number,
            search->mesh->edges.items[portal->edge].twin,
            self->label.border,
            .records = {right->is_best * record_of(self->first_record, exit->ends[0], RECORD_AT_START),
                        left->is_best * record_of(self->first_record, exit->ends[1], RECORD_AT_START)},
            .costs = {right->cost, left->cost}};
        if (along < INFINITY) {
            next.records[0] = 0;
            next.costs[0] = INFINITY;
        }
        wits_corridor_open(search, wits_maxf(estimate, 0), next);
    }
}

// The record of the polygons of one cost that lie side by side round the start of an edge. -1 if there is no memory.
static int record_of_sector(wits_corridor_search* search, int polygon, int edge) {
    const wits_mesh* mesh = search->mesh;
    float unit_cost = mesh->polygons.items[polygon].unit_cost;
    for (int next = mesh->edges.items[edge].neighbour;
         next != WITS_NO_POLYGON && mesh->polygons.items[next].unit_cost == unit_cost;
         next = mesh->edges.items[edge].neighbour) {
        edge = wits_edge_after(mesh, next, mesh->edges.items[edge].twin);
    }
    return wits_corridor_records_at(search, mesh->polygon_spans.end + mesh->links.count + edge, 1);
}

static void cross_at_end(const expansion* self, const label_exit* exit, int end) {
    wits_corridor_search* search = self->search;
    const wits_mesh* mesh = search->mesh;
    float cost = search->vertices.items[exit->ends[end]].cost;
    int beyond = exit->portal->polygon;
    int twin = mesh->edges.items[exit->portal->edge].twin;
    int edge = end ? twin : wits_edge_after(mesh, beyond, twin);
    int own = record_of_sector(search, self->label.polygon, self->shape.first_edge + exit->ends[end]);
    int record = record_of_sector(search, beyond, edge);
    if (own < 0 || record < 0) {
        return;
    }
    wits_corridor_beats(search, own, cost);
    if (wits_corridor_beats(search, record, cost)) {
        offer_anchor(self, (wits_corridor_label){.polygon = beyond, .border = twin, .records = {record}},
                     mesh->edges.items[edge].start, cost, wits_corridor_landmark_distance(search, edge));
    }
}

// Each stretch of the border keeps the best cost of its middle. A path leaves dearer ground as squarely as it can.
static void cross_between_ends(const expansion* self, const label_exit* exit) {
    wits_corridor_search* search = self->search;
    const wits_portal* portal = exit->portal;
    wits_span records = records_along(self, exit);
    int first = records.first;
    int count = records.count;
    float beyond_cost = search->mesh->polygons.items[portal->polygon].unit_cost;
    float square =
        (float)wits_nearest_fraction(portal->right.point, portal->left.point, search->funnel.items[self->apex].point);
    float distances[] = {wits_corridor_landmark_distance(search, self->shape.first_edge + exit->ends[0]),
                         wits_corridor_landmark_distance(search, self->shape.first_edge + exit->ends[1])};
    for (int i = 0; i < count; i++) {
        float middle = ((float)i + 0.5f) / (float)count;
        float fraction =
            beyond_cost < self->shape.unit_cost && fabsf(square - middle) * (float)count <= 0.5f ? square : middle;
        wits_vec2 point = point_on(portal, fraction);
        float cost = cost_to(self, point);
        if (wits_corridor_beats(search, first + i, cost + beyond_cost * exit->length * fabsf(fraction - middle))) {
            wits_corridor_label anchor = {.polygon = portal->polygon,
                                          .border = search->mesh->edges.items[portal->edge].twin,
                                          .records = {first + i}};
            offer_anchor(self, anchor, point, cost, distance_between(distances, exit, fraction));
        }
    }
}

static void take_links(const expansion* self) {
    wits_corridor_search* search = self->search;
    const wits_mesh* mesh = search->mesh;
    for (int i = self->shape.first_link; i; i = mesh->links.items[i - 1].next) {
        const wits_link* link = &mesh->links.items[i - 1];
        float cost = cost_to(self, link->ends[0].point) + (float)link->cost;
        int record = wits_corridor_records_at(search, mesh->polygon_spans.end + i - 1, 1);
        if (record >= 0 && wits_corridor_beats(search, record, cost) &&
            wits_island_leads_to(mesh, wits_location_island(mesh, link->ends[1]),
                                 wits_location_island(mesh, search->goal))) {
            offer_anchor(
                self,
                (wits_corridor_label){.polygon = link->ends[1].polygon, .border = -1, .link = i, .records = {record}},
                link->ends[1].point, cost, 0);
        }
    }
}

// The branches of an overlay's polygon have no marks for cheap ground.
WITS_INLINE bool is_worth_entering(const expansion* self, const wits_portal* portal) {
    const wits_corridor_search* search = self->search;
    const wits_mesh* mesh = search->mesh;
    if (portal->branch < 0 ||
        (self->label.polygon >= mesh->base_count && self->shape.unit_cost > search->least_unit_cost)) {
        return true;
    }
    wits_span branch = wits_branch_of(mesh, self->label.polygon, portal);
    return wits_branch_holds(branch, search->goal_ranks) || wits_has_dead_end_exception(mesh, branch);
}

static void reach_vertices(const expansion* self) {
    wits_corridor_search* search = self->search;
    const wits_turn* funnel = search->funnel.items;
    for (int i = 0; i < self->shape.edge_count; i++) {
        wits_vec2 point = search->mesh->edges.items[self->shape.first_edge + i].start;
        bool is_right = wits_same_point(point, funnel[0].point);
        bool is_end = is_right || wits_same_point(point, funnel[self->left].point);
        int place = is_right ? 0 : is_end ? self->left : last_turn(self, point);
        float cost = cost_by(self, place, point);
        search->vertices.items[i] =
            (wits_reached_vertex){cost, place, is_end ? funnel[place].before : -1,
                                  wits_corridor_beats(search, record_of(self->first_record, i, RECORD_AT_START), cost)};
    }
}

// An edge up to this long is tried at its ends alone. The more the costs differ across it, the more that could waste.
WITS_INLINE float longest_untried(const wits_corridor_search* search, float here, float beyond) {
    float allowed = 2 * wits_minf(wits_minf(here, beyond), search->plain_unit_cost);
    float step = fabsf(here - beyond);
    return step > allowed ? search->spacing * allowed / step : search->spacing;
}

static void leave_polygon(const expansion* self) {
    const wits_corridor_search* search = self->search;
    const wits_mesh* mesh = search->mesh;
    wits_portal_list portals = wits_portals_of(mesh, self->label.polygon);
    for (const wits_portal* portal = portals.begin; portal < portals.end; portal++) {
        int right = portal->edge - self->shape.first_edge;
        int left = right + 1 < self->shape.edge_count ? right + 1 : 0;
        float squared = wits_distance_squared(portal->right.point, portal->left.point);
        float beyond_cost = mesh->polygons.items[portal->polygon].unit_cost;
        float longest = longest_untried(search, self->shape.unit_cost, beyond_cost);
        bool is_long = squared > longest * longest;
        bool may_go_on = search->vertices.items[right].is_best | search->vertices.items[left].is_best | is_long;
        if (!(may_go_on & (portal->edge != self->label.entry)) || !is_worth_entering(self, portal)) {
            continue;
        }
        label_exit exit = {portal, {right, left}, sqrtf(squared)};
        if (beyond_cost == self->shape.unit_cost) {
            pass_portal(self, &exit);
            continue;
        }
        for (int end = 0; end < 2; end++) {
            if (search->vertices.items[exit.ends[end]].is_best) {
                cross_at_end(self, &exit, end);
            }
        }
        if (is_long) {
            cross_between_ends(self, &exit);
        }
    }
}

void wits_corridor_expand(wits_corridor_search* search, uint64_t key) {
    expansion self = {search, search->labels.items[~(uint32_t)key], (int)~(uint32_t)key,
                      .estimate = wits_float_of_bits((int32_t)(key >> 32))};
    bool holds_any = false;
    for (int i = 0; i < WITS_HELD_RECORDS; i++) {
        holds_any |= search->records.items[self.label.records[i]].cost == self.label.costs[i];
    }
    if (!holds_any) {
        return;
    }
    self.shape = search->mesh->polygons.items[self.label.polygon];
    self.first_record =
        wits_corridor_records_at(search, self.label.polygon, RECORDS_FOR_AN_EDGE * self.shape.edge_count);
    if (self.first_record < 0 || !WITS_RESERVE(search->allocator, search->vertices, self.shape.edge_count) ||
        !lay_out_funnel(&self)) {
        search->is_out_of_memory = true;
        return;
    }
    wits_find_border_walk(search, self.number, search->funnel.items[self.apex].before, &self.border);
    search->work += LABEL_WORK + self.shape.edge_count / 8;
    float cost = self.label.polygon == search->goal.polygon ? cost_to(&self, search->goal.point) : INFINITY;
    if (cost < search->best_cost) {
        search->best_cost = cost;
        search->best_label = self.number;
    }
    reach_vertices(&self);
    leave_polygon(&self);
    if (search->shortcuts.has_links) {
        take_links(&self);
    }
}
