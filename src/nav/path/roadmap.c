// A* over points on the mesh's portals and round the discs, and then string pulling.
//
// A polygon is convex, so only the discs can come between two points in it.
#include "nav/path/roadmap.h"

#include "base/hash.h"
#include "base/heap.h"
#include "nav/links.h"
#include "nav/portals.h"
#include "nav/query/locate.h"
#include "nav/query/raycast.h"

#define RING_SCALE 1.08f // The sides of the ring's polygon then clear the disc.
#define RING_ARC 4.0f    // The longest line between two points of rings, in the sum of the discs' radii.

enum {
    RING_POINTS = 12,
    MOST_NODES = 1 << 16,
    TESTS_IN_A_UNIT = 24, // Of work.
    START_NODE = 0,
    GOAL_NODE = 1,
    FIRST_RING_NODE = 2,
};

typedef struct wits_roadmap_node {
    wits_location at;
    float height;
    float ring_radius;     // Or 0.
    const wits_link* link; // The one that leads here from the parent, or NULL.
    int key;
    int parent;
    float cost;
    bool is_closed;
} wits_roadmap_node;

typedef struct roadmap_search {
    wits_roadmap* map;
    const wits_allocator* allocator;
    const wits_mesh* mesh;
    int ring_end;
    int64_t test_count;
    bool has_memory;
} roadmap_search;

bool wits_keep_out_blocks(wits_keep_out disc, wits_vec3 from, wits_vec3 to, float floor_separation) {
    wits_vec2 line = wits_sub(wits_ground(to), wits_ground(from));
    wits_vec2 offset = wits_sub(wits_ground(disc.centre), wits_ground(from));
    float along = wits_dot(line, offset);
    float across = wits_cross(line, offset);
    float squared = wits_dot(line, line);
    // Between its ends, a line may follow the floor to any height that they span.
    return along > 0 && along < squared && across * across < disc.radius * disc.radius * squared &&
           disc.centre.y >= wits_minf(from.y, to.y) - floor_separation &&
           disc.centre.y <= wits_maxf(from.y, to.y) + floor_separation;
}

static wits_vec3 position_of_node(const wits_roadmap_node* node) {
    return wits_lift(node->at.point, node->height);
}

static bool clears_discs(roadmap_search* self, wits_vec3 from, wits_vec3 to) {
    const wits_roadmap* map = self->map;
    int clear = 0;
    while (clear < map->disc_count && !wits_keep_out_blocks(map->discs[clear], from, to, map->floor_separation)) {
        clear++;
    }
    self->test_count += clear + 1;
    return clear == map->disc_count;
}

static bool is_in_disc(roadmap_search* self, wits_vec3 point) {
    const wits_roadmap* map = self->map;
    self->test_count += map->disc_count;
    for (const wits_keep_out* disc = map->discs; disc < map->discs + map->disc_count; disc++) {
        if (wits_distance_squared(wits_ground(disc->centre), wits_ground(point)) < disc->radius * disc->radius &&
            fabsf(disc->centre.y - point.y) <= map->floor_separation) {
            return true;
        }
    }
    return false;
}

// One that is in a disc is closed from the start.
static int add_waypoint(roadmap_search* self, wits_location at, int key) {
    wits_roadmap_node node = {at, wits_location_height(self->mesh, at), .key = key, .parent = -1, .cost = INFINITY};
    node.is_closed = self->map->nodes.count >= FIRST_RING_NODE && is_in_disc(self, position_of_node(&node));
    self->has_memory = self->has_memory && WITS_PUSH(self->allocator, self->map->nodes, node);
    return self->has_memory ? self->map->nodes.count - 1 : START_NODE;
}

static int* entry_of_key(const wits_roadmap* map, int key) {
    uint64_t mask = (uint64_t)map->table.count - 1;
    uint64_t entry = wits_hash_int(0, key) & mask;
    while (map->table.items[entry] && map->nodes.items[map->table.items[entry] - 1].key != key) {
        entry = (entry + 1) & mask;
    }
    return &map->table.items[entry];
}

static bool resize_table(roadmap_search* self, int size) {
    wits_roadmap* map = self->map;
    if (!WITS_RESERVE(self->allocator, map->table, size)) {
        return false;
    }
    map->table.count = size;
    memset(map->table.items, 0, (size_t)size * sizeof *map->table.items);
    for (int node = self->ring_end; node < map->nodes.count; node++) {
        *entry_of_key(map, map->nodes.items[node].key) = node + 1;
    }
    return true;
}

static int node_for_key(roadmap_search* self, wits_location at, int key) {
    wits_roadmap* map = self->map;
    self->has_memory =
        self->has_memory && (2 * map->nodes.count < map->table.count || resize_table(self, 4 * map->table.count));
    int* entry = self->has_memory ? entry_of_key(map, key) : NULL;
    int node = !entry ? START_NODE : *entry ? *entry - 1 : add_waypoint(self, at, key);
    if (self->has_memory && entry) {
        *entry = node + 1;
    }
    return node;
}

static void add_ring(roadmap_search* self, wits_keep_out disc) {
    wits_vec2 turn = wits_rotation(2 * WITS_PI / RING_POINTS);
    wits_vec2 spoke = {RING_SCALE * disc.radius, 0};
    for (int i = 0; self->has_memory && i < RING_POINTS; i++, spoke = wits_rotate(spoke, turn)) {
        wits_vec3 point = wits_lift(wits_add(wits_ground(disc.centre), spoke), disc.centre.y);
        wits_location at;
        if (!is_in_disc(self, point) && wits_mesh_locate(self->mesh, point, disc.radius / 4, WITS_ANY_ISLAND, &at)) {
            int node = add_waypoint(self, at, 0);
            self->map->nodes.items[node].ring_radius = disc.radius;
        }
    }
}

static void open_waypoint(roadmap_search* self, int node, int parent, float cost, const wits_link* link) {
    wits_roadmap* map = self->map;
    wits_roadmap_node* own = &map->nodes.items[node];
    own->parent = parent;
    own->cost = cost;
    own->link = link;
    float estimate =
        cost + (float)self->mesh->min_unit_cost * wits_distance(own->at.point, map->nodes.items[GOAL_NODE].at.point);
    self->has_memory = self->has_memory && WITS_RESERVE(self->allocator, map->heap, map->heap.count + 1);
    if (self->has_memory) {
        wits_heap_push(map->heap.items, map->heap.count++, (uint64_t)wits_float_bits(estimate) << 32 | (uint32_t)node);
    }
}

static void try_walk(roadmap_search* self, int from, int to, bool may_meet_wall) {
    const wits_roadmap_node* start = &self->map->nodes.items[from];
    const wits_roadmap_node* end = &self->map->nodes.items[to];
    float cost = start->cost + self->mesh->polygons.items[start->at.polygon].unit_cost *
                                   wits_distance(start->at.point, end->at.point);
    if (!end->is_closed && cost < end->cost && clears_discs(self, position_of_node(start), position_of_node(end)) &&
        (!may_meet_wall || wits_mesh_sees(self->mesh, start->at, end->at))) {
        open_waypoint(self, to, from, cost, NULL);
    }
}

// The middle of a portal, and each end that a path could bend round. They belong to the polygon beyond.
static void try_portal(roadmap_search* self, int from, int edge) {
    const wits_mesh* mesh = self->mesh;
    int beyond = mesh->edges.items[edge].neighbour;
    int twin = mesh->edges.items[edge].twin;
    int after = wits_edge_after(mesh, beyond, twin);
    wits_vec2 start = mesh->edges.items[twin].start;
    wits_vec2 middle = wits_scale(wits_add(start, mesh->edges.items[after].start), 0.5f);
    wits_vec2 inward = {start.z - middle.z, middle.x - start.x};
    const wits_vec2 points[] = {start, mesh->edges.items[after].start,
                                wits_add_scaled(middle, inward, 4 * mesh->step / wits_length(inward))};
    const bool is_wanted[] = {mesh->corners.items[twin] != WITS_NO_CORNER, mesh->corners.items[after] != WITS_NO_CORNER,
                              wits_polygon_holds(mesh, beyond, points[2])};
    for (int i = 0; i < WITS_COUNT_OF(points); i++) {
        if (is_wanted[i]) {
            try_walk(self, from, node_for_key(self, wits_location_in(mesh, beyond, points[i]), 3 * edge + i), false);
        }
    }
}

static void try_link(roadmap_search* self, int from, int number) {
    const wits_link* link = &self->mesh->links.items[number - 1];
    int start = node_for_key(self, link->ends[0], -2 * number);
    if (start != from) {
        try_walk(self, from, start, false);
        return;
    }
    int end = node_for_key(self, link->ends[1], 1 - 2 * number);
    const wits_roadmap_node* nodes = self->map->nodes.items;
    if (!nodes[end].is_closed && nodes[from].cost + (float)link->cost < nodes[end].cost) {
        open_waypoint(self, end, from, nodes[from].cost + (float)link->cost, link);
    }
}

static void expand_waypoint(roadmap_search* self, int node) {
    const wits_mesh* mesh = self->mesh;
    const wits_roadmap_node own = self->map->nodes.items[node];
    wits_polygon shape = mesh->polygons.items[own.at.polygon];
    self->test_count += self->ring_end / 4;
    for (int other = GOAL_NODE; other < self->ring_end; other++) {
        const wits_roadmap_node* ring = &self->map->nodes.items[other];
        float arc = RING_ARC * (own.ring_radius + ring->ring_radius);
        bool is_near = node < self->ring_end && wits_distance_squared(own.at.point, ring->at.point) < arc * arc;
        if (is_near || ring->at.polygon == own.at.polygon) {
            try_walk(self, node, other, ring->at.polygon != own.at.polygon);
        }
    }
    for (int edge = shape.first_edge; edge < shape.first_edge + shape.edge_count; edge++) {
        if (mesh->edges.items[edge].neighbour != WITS_NO_POLYGON) {
            try_portal(self, node, edge);
        }
    }
    for (int link = shape.first_link; link; link = mesh->links.items[link - 1].next) {
        if (wits_link_is_open(&mesh->links.items[link - 1])) {
            try_link(self, node, link);
        }
    }
}

// Whether a straight line from one node to a later one is clear, and no dearer than the way that was found.
static bool can_cut(roadmap_search* self, const wits_roadmap_node* from, const wits_roadmap_node* to) {
    wits_location end;
    return clears_discs(self, position_of_node(from), position_of_node(to)) &&
           wits_mesh_cost_between(self->mesh, from->at, to->at, &end) <= 1.001 * (to->cost - from->cost);
}

// The earliest node of the path that leads straight to this one.
static const wits_roadmap_node* corner_before(roadmap_search* self, const wits_roadmap_node* node) {
    const wits_roadmap_node* nodes = self->map->nodes.items;
    const wits_roadmap_node* best = &nodes[node->parent];
    const wits_roadmap_node* tried = best;
    for (int misses = 0; !node->link && !tried->link && tried->parent >= 0 && misses < RING_POINTS;) {
        tried = &nodes[tried->parent];
        bool is_cut = can_cut(self, tried, node);
        best = is_cut ? tried : best;
        misses = is_cut ? 0 : misses + 1;
    }
    return best;
}

static void write_way_corners(roadmap_search* self) {
    wits_roadmap* map = self->map;
    const wits_roadmap_node* after = NULL;
    for (const wits_roadmap_node* node = &map->nodes.items[GOAL_NODE]; node->parent >= 0;) {
        const wits_roadmap_node* before = corner_before(self, node);
        wits_corner corner = {node->at.point, 0, node->at.layer, after ? after->link : NULL};
        if (after && !after->link) {
            corner.turn =
                wits_cross(wits_sub(node->at.point, before->at.point), wits_sub(after->at.point, node->at.point)) > 0
                    ? 1
                    : -1;
        }
        self->has_memory = self->has_memory && WITS_PUSH(self->allocator, map->corners, corner);
        after = node;
        node = before;
    }
    for (int i = 0; i < map->corners.count / 2; i++) {
        WITS_SWAP(map->corners.items[i], map->corners.items[map->corners.count - 1 - i]);
    }
}

bool wits_roadmap_search(wits_roadmap* roadmap, const wits_allocator* allocator, const wits_mesh* mesh,
                         wits_location start, wits_location goal, wits_mesh_path* path) {
    roadmap_search self = {roadmap, allocator, mesh, .has_memory = true};
    roadmap->nodes.count = roadmap->heap.count = roadmap->corners.count = 0;
    add_waypoint(&self, start, 0);
    add_waypoint(&self, goal, 0);
    // An end may be wedged between discs, with no clear line to their rings.
    add_ring(&self, (wits_keep_out){wits_location_position(mesh, start), mesh->radius});
    add_ring(&self, (wits_keep_out){wits_location_position(mesh, goal), mesh->radius});
    for (int i = 0; self.has_memory && i < roadmap->disc_count; i++) {
        add_ring(&self, roadmap->discs[i]);
    }
    self.ring_end = roadmap->nodes.count;
    if (!self.has_memory || !resize_table(&self, 1024)) {
        return false;
    }
    open_waypoint(&self, START_NODE, -1, 0, NULL);
    while (self.has_memory && roadmap->heap.count > 0 && roadmap->nodes.count < MOST_NODES &&
           !roadmap->nodes.items[GOAL_NODE].is_closed) {
        int node = (int)(uint32_t)wits_heap_pop(roadmap->heap.items, --roadmap->heap.count);
        if (!roadmap->nodes.items[node].is_closed) {
            roadmap->nodes.items[node].is_closed = true;
            expand_waypoint(&self, node);
        }
    }
    write_way_corners(&self);
    *path = (wits_mesh_path){WITS_PATH_COMPLETE, roadmap->corners.items, roadmap->corners.count, goal,
                             .work = 4 * roadmap->nodes.count + (int)(self.test_count / TESTS_IN_A_UNIT)};
    return self.has_memory;
}

void wits_roadmap_release(wits_roadmap* roadmap, const wits_allocator* allocator) {
    wits_release(allocator, roadmap->nodes.items);
    wits_release(allocator, roadmap->table.items);
    wits_release(allocator, roadmap->heap.items);
    wits_release(allocator, roadmap->corners.items);
}
