// The floor is flooded breadth first, in steps of one radius. Each step slides along the walls as an agent's does, so
// the flood gets into any gap that an agent can, however little room the mesh leaves there.
#include "crowd/refuge.h"

#define FLOOD_CELL 0.7f // Radii. A step in any direction leaves its cell.
// Of the sum of two radii. A body that comes nearer than this to a point goes through whoever stands there.
#define THROUGH 0.6f

enum {
    MOST_NODES = 512,
    FLOOD_SIDE = 192, // Cells. The longest trail stays within them.
    DIRECTION_COUNT = 8,
};

typedef struct flood_node {
    wits_location at;
    int16_t parent;
    int16_t depth;
} flood_node;

typedef struct flood {
    const wits_walker* walker;
    const wits_walker* obstacle; // Or NULL.
    const wits_vec2* barred;     // Or NULL. It keeps as far from this as from the obstacle.
    int count;
    flood_node nodes[MOST_NODES];
    uint8_t seen[FLOOD_SIDE * FLOOD_SIDE / 8];
} flood;

void wits_trail_of_route(wits_trail* trail, const wits_walker* walker, const wits_bend* bends) {
    const wits_route* route = &walker->route;
    trail->count = 0;
    trail->places[trail->count++] = walker->at;
    for (int i = route->next; i <= route->stop && trail->count < WITS_LONGEST_TRAIL; i++) {
        trail->places[trail->count++].point = i < route->stop ? bends[i].point : route->end.point;
    }
}

float wits_trail_distance(const wits_trail* trail, wits_vec2 point) {
    float least = wits_distance_squared(trail->places[0].point, point);
    for (int i = 1; i < trail->count; i++) {
        wits_vec2 from = trail->places[i - 1].point;
        wits_vec2 along = wits_sub(trail->places[i].point, from);
        float reached = wits_dot(wits_sub(point, from), along);
        if (reached > 0) {
            float share = wits_minf(reached / wits_dot(along, along), 1);
            least = wits_minf(wits_distance_squared(wits_add_scaled(from, along, share), point), least);
        }
    }
    return sqrtf(least);
}

// One that is touched is shoved aside, if the walls let it be.
static bool can_get_by(const flood* self, wits_vec2 point) {
    const wits_walker* other = self->obstacle;
    float radii = self->walker->radius + other->radius;
    float distance = wits_distance(point, other->at.point);
    if (distance < THROUGH * radii || (self->barred && wits_distance(point, *self->barred) < THROUGH * radii)) {
        return false;
    }
    if (distance >= radii) {
        return true;
    }
    wits_vec2 shove = wits_scale(wits_sub(other->at.point, point), 1.5f * (radii - distance) / distance);
    return wits_distance(point, wits_mesh_slide(other->mesh, other->at, shove).point) > 0.97f * radii;
}

static int cell_along(const flood* self, float offset) {
    return (int)wits_clampf(offset / (FLOOD_CELL * self->walker->radius) + 0.5f * (FLOOD_SIDE + 1), 0, FLOOD_SIDE - 1);
}

static void add_node(flood* self, flood_node node) {
    wits_vec2 offset = wits_sub(node.at.point, self->walker->at.point);
    int cell = cell_along(self, offset.z) * FLOOD_SIDE + cell_along(self, offset.x);
    uint8_t bit = (uint8_t)(1U << cell % 8);
    if (!(self->seen[cell / 8] & bit) && (node.depth == 0 || !self->obstacle || can_get_by(self, node.at.point))) {
        self->seen[cell / 8] |= bit;
        self->nodes[self->count++] = node;
    }
}

static void spread_from(flood* self, int parent) {
    static const wits_vec2 directions[DIRECTION_COUNT] = {
        {1, 0}, {0, 1}, {-1, 0}, {0, -1}, {0.71f, 0.71f}, {-0.71f, 0.71f}, {-0.71f, -0.71f}, {0.71f, -0.71f}};
    flood_node from = self->nodes[parent];
    for (int i = 0; i < DIRECTION_COUNT && self->count < MOST_NODES && from.depth + 1 < WITS_LONGEST_TRAIL; i++) {
        wits_location at =
            wits_mesh_slide(self->walker->mesh, from.at, wits_scale(directions[i], self->walker->radius));
        add_node(self, (flood_node){at, (int16_t)parent, (int16_t)(from.depth + 1)});
    }
}

static void trace_back(const flood* self, int node, wits_trail* way) {
    way->count = self->nodes[node].depth + 1;
    for (int i = way->count - 1; i >= 0; i--, node = self->nodes[node].parent) {
        way->places[i] = self->nodes[node].at;
    }
}

static bool is_free(const wits_crowd* crowd, const wits_walker* walker, wits_vec2 point) {
    const wits_body_columns* columns = &crowd->columns;
    for (wits_runs runs = wits_cells_around(&crowd->cells, point, walker->radius + crowd->longest_reach);
         wits_runs_next(&crowd->cells, &runs);) {
        for (int i = runs.begin; i < runs.end; i++) {
            float radii = walker->radius + columns->radius[i];
            if (wits_distance_squared(point, (wits_vec2){columns->x[i], columns->z[i]}) < radii * radii &&
                wits_crowd_walker(crowd, i) != walker) {
                return false;
            }
        }
    }
    return true;
}

bool wits_find_refuge(const wits_crowd* crowd, const wits_walker* walker, const wits_walker* other,
                      const wits_trail* passing, const wits_vec2* barred, wits_trail* way) {
    flood self = {.walker = walker, .obstacle = other, .barred = barred};
    add_node(&self, (flood_node){.at = walker->at});
    for (int node = 0; node < self.count; node++) {
        wits_vec2 point = self.nodes[node].at.point;
        if (wits_trail_distance(passing, point) >= wits_passing_room(walker, other) && is_free(crowd, walker, point)) {
            trace_back(&self, node, way);
            return true;
        }
        spread_from(&self, node);
    }
    return false;
}

bool wits_find_way_out(const wits_walker* walker, const wits_walker* other, wits_trail* way) {
    flood self = {.walker = walker};
    add_node(&self, (flood_node){.at = walker->at});
    bool is_through[MOST_NODES] = {false};
    int last = 0;
    for (int node = 0; node < self.count; node++) {
        float distance = wits_distance(self.nodes[node].at.point, other->at.point);
        is_through[node] = is_through[self.nodes[node].parent] || distance < THROUGH * (walker->radius + other->radius);
        last = is_through[node] ? node : last;
        spread_from(&self, node);
    }
    trace_back(&self, last, way);
    return last > 0;
}
