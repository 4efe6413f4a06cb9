// One depth-first search of the polygons finds both the islands and the branches, which are the subtrees under its
// articulation points (Hopcroft and Tarjan 1973).
#include "nav/portals.h"

#include "nav/fan.h"

typedef struct polygon_visit {
    int order;  // From 1, or 0 before it is visited.
    int lowest; // The lowest order that its subtree has an edge to.
    int parent; // Or WITS_NO_POLYGON.
    int edges_tried;
    int size;     // Of its subtree.
    int branch;   // The polygon at the head of the smallest branch that it is in.
    int free_end; // The ranks of its subtree that are not yet given out end here.
} polygon_visit;

static void visit_island(wits_mesh* mesh, polygon_visit* visits, int root, wits_island* island) {
    for (int polygon = root, parent = WITS_NO_POLYGON; polygon != WITS_NO_POLYGON;) {
        polygon_visit* visit = &visits[polygon];
        wits_polygon* shape = &mesh->polygons.items[polygon];
        if (!visit->order) {
            mesh->by_island[island->first + island->count++] = polygon;
            *visit = (polygon_visit){.order = island->count, .lowest = island->count, .parent = parent, .size = 1};
            shape->island = mesh->islands.count;
        }
        if (visit->edges_tried < shape->edge_count) {
            int next = mesh->edges.items[shape->first_edge + visit->edges_tried++].neighbour;
            if (next != WITS_NO_POLYGON && visits[next].order) {
                visit->lowest = wits_mini(visit->lowest, visits[next].order);
            } else if (next != WITS_NO_POLYGON) {
                parent = polygon;
                polygon = next;
            }
            continue;
        }
        polygon = visit->parent;
        if (polygon != WITS_NO_POLYGON) {
            visits[polygon].lowest = wits_mini(visits[polygon].lowest, visit->lowest);
            visits[polygon].size += visit->size;
        }
    }
}

// Each subtree has a range of ranks. Its root takes the first, its root's branches the next, and the rest the last.
static void rank_island(wits_mesh* mesh, polygon_visit* visits, wits_island island) {
    for (int place = island.first; place < island.first + island.count; place++) {
        int polygon = mesh->by_island[place];
        polygon_visit* visit = &visits[polygon];
        int rank = place;
        visit->branch = polygon;
        if (visit->parent != WITS_NO_POLYGON && visit->lowest >= visits[visit->parent].order) {
            wits_ranks* parents = &mesh->exits[visit->parent].own;
            rank = parents->first + parents->count;
            parents->count += visit->size;
        } else if (visit->parent != WITS_NO_POLYGON) {
            rank = visits[visit->parent].free_end -= visit->size;
            visit->branch = visits[visit->parent].branch;
        }
        mesh->exits[polygon].own = (wits_ranks){rank, 1};
        visit->free_end = rank + visit->size;
    }
}

static bool find_islands(wits_mesh* mesh, const wits_allocator* allocator, polygon_visit* visits) {
    for (int polygon = 0, placed = 0; polygon < mesh->polygons.count; polygon++) {
        if (visits[polygon].order) {
            continue;
        }
        wits_island island = {.first = placed};
        visit_island(mesh, visits, polygon, &island);
        rank_island(mesh, visits, island);
        placed += island.count;
        if (!WITS_PUSH(allocator, mesh->islands, island)) {
            return false;
        }
    }
    return true;
}

// Whether the wall that starts with `edge` juts into the floor there.
static bool starts_at_corner(const wits_mesh* mesh, int polygon, int edge) {
    wits_fan last = wits_fan_at(mesh, polygon, edge);
    for (wits_fan fan = last; fan.polygon != WITS_NO_POLYGON; wits_fan_turn(mesh, &fan)) {
        last = fan;
    }
    wits_vec2 before = mesh->edges.items[wits_edge_before(mesh, last.polygon, last.edge)].start;
    return wits_side(before, mesh->edges.items[edge].start, wits_edge_end(mesh, polygon, edge)) < 0;
}

// Gives each edge the id of the corner that it starts at, and returns the number of portals.
static int number_corners(wits_mesh* mesh, int* corners) {
    int portal_count = 0;
    for (int edge = 0; edge < mesh->edges.count; edge++) {
        corners[edge] = WITS_NO_CORNER;
        portal_count += mesh->edges.items[edge].neighbour != WITS_NO_POLYGON;
    }
    for (int edge = 0, polygon = -1; edge < mesh->edges.count; edge++) {
        polygon += polygon + 1 < mesh->polygons.count && mesh->polygons.items[polygon + 1].first_edge == edge;
        if (mesh->edges.items[edge].neighbour != WITS_NO_POLYGON || !starts_at_corner(mesh, polygon, edge)) {
            continue;
        }
        for (wits_fan fan = wits_fan_at(mesh, polygon, edge); fan.polygon != WITS_NO_POLYGON;
             wits_fan_turn(mesh, &fan)) {
            corners[fan.edge] = mesh->corner_count;
        }
        mesh->corner_count++;
    }
    return portal_count;
}

static wits_portal portal_of_edge(const wits_mesh* mesh, const int* corners, int edge, int branch) {
    const wits_edge* edges = mesh->edges.items;
    int beyond = edges[edge].neighbour;
    int left = edges[edge].twin;
    int right = wits_edge_after(mesh, beyond, left);
    return (wits_portal){{edges[right].start, wits_edge_end(mesh, beyond, right), corners[right]},
                         {edges[left].start, edges[wits_edge_before(mesh, beyond, left)].start, corners[left]},
                         beyond,
                         branch};
}

static void list_portals(wits_mesh* mesh, const polygon_visit* visits, const int* corners, int polygon) {
    wits_polygon shape = mesh->polygons.items[polygon];
    wits_exits* exits = &mesh->exits[polygon];
    int end = exits->first_branch_portal = exits->first_portal;
    for (int edge = shape.first_edge; edge < shape.first_edge + shape.edge_count; edge++) {
        int beyond = mesh->edges.items[edge].neighbour;
        if (beyond == WITS_NO_POLYGON) {
            continue;
        }
        bool is_through = visits[visits[beyond].branch].parent != polygon;
        int branch = is_through ? -1 : mesh->exits[visits[beyond].branch].own.first;
        exits->first_branch_portal += is_through;
        int place = end++;
        for (; place > exits->first_portal && mesh->portals[place - 1].branch > branch; place--) {
            mesh->portals[place] = mesh->portals[place - 1];
        }
        mesh->portals[place] = portal_of_edge(mesh, corners, edge, branch);
    }
    exits[1].first_portal = end;
}

bool wits_connect_polygons(wits_mesh* mesh, const wits_allocator* allocator) {
    int count = mesh->polygons.count;
    polygon_visit* visits = WITS_NEW(allocator, polygon_visit, count);
    int* corners = WITS_NEW(allocator, int, mesh->edges.count);
    mesh->by_island = WITS_NEW(allocator, int, count);
    mesh->exits = WITS_NEW(allocator, wits_exits, count + 1);
    if (visits && corners && mesh->by_island && mesh->exits && find_islands(mesh, allocator, visits)) {
        mesh->portals = WITS_NEW(allocator, wits_portal, number_corners(mesh, corners));
        for (int polygon = 0; mesh->portals && polygon < count; polygon++) {
            list_portals(mesh, visits, corners, polygon);
        }
    }
    wits_release(allocator, visits);
    wits_release(allocator, corners);
    return mesh->portals != NULL;
}
