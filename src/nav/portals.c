// Finds a mesh's corners, and lists each polygon's portals.
#include "nav/portals.h"

#include "base/invariant.h"
#include "nav/vertex_fan.h"

// A vertex is a corner if it is on a wall, and the floor goes more than half way round it.
static int corner_of_fan(const wits_mesh* mesh, wits_fan fan) {
    if (mesh->edges.items[fan.edge].neighbour != WITS_NO_POLYGON) {
        return WITS_NO_CORNER;
    }
    wits_vec2 vertex = mesh->edges.items[fan.edge].start;
    wits_vec2 wall_end = wits_edge_end(mesh, fan.polygon, fan.edge);
    bool is_past_half = false;
    for (; fan.polygon != WITS_NO_POLYGON; wits_fan_turn(mesh, &fan)) {
        double side =
            wits_side(vertex, wall_end, mesh->edges.items[wits_edge_before(mesh, fan.polygon, fan.edge)].start);
        if (side < 0 || is_past_half) {
            return fan.first_edge;
        }
        is_past_half = side == 0;
    }
    return WITS_NO_CORNER;
}

void wits_find_corner_at(wits_mesh* mesh, int polygon, int edge) {
    wits_fan fan = wits_fan_at(mesh, polygon, edge);
    for (int corner = corner_of_fan(mesh, fan); fan.polygon != WITS_NO_POLYGON; wits_fan_turn(mesh, &fan)) {
        mesh->corners.items[fan.edge] = corner;
    }
}

void wits_find_corners(wits_mesh* mesh, const wits_patch* patch) {
    for (int edge = patch->edges.first; edge < wits_span_end(patch->edges); edge++) {
        mesh->corners.items[edge] = WITS_NO_CORNER;
    }
    for (int polygon = patch->polygons.first; polygon < wits_span_end(patch->polygons); polygon++) {
        wits_polygon shape = mesh->polygons.items[polygon];
        for (int edge = shape.first_edge; edge < shape.first_edge + shape.edge_count; edge++) {
            if (mesh->edges.items[edge].neighbour == WITS_NO_POLYGON) {
                wits_find_corner_at(mesh, polygon, edge);
            }
        }
    }
}

static wits_portal portal_of_edge(const wits_mesh* mesh, int edge, int branch) {
    const wits_edge* edges = mesh->edges.items;
    const int* corners = mesh->corners.items;
    int beyond = edges[edge].neighbour;
    WITS_ASSERT(beyond != WITS_NO_POLYGON);
    int left = edges[edge].twin;
    int right = wits_edge_after(mesh, beyond, left);
    return (wits_portal){{edges[right].start, wits_edge_end(mesh, beyond, right), corners[right]},
                         {edges[left].start, edges[wits_edge_before(mesh, beyond, left)].start, corners[left]},
                         edge,
                         beyond,
                         branch};
}

// Returns one past the polygon's last portal.
static int list_portals_from(wits_mesh* mesh, int polygon, int first) {
    wits_polygon shape = mesh->polygons.items[polygon];
    wits_exits* exits = &mesh->exits.items[polygon];
    wits_portal* portals = mesh->portals.items;
    exits->first_portal = exits->first_branch_portal = exits->end_portal = first;
    for (int edge = shape.first_edge; edge < shape.first_edge + shape.edge_count; edge++) {
        int beyond = mesh->edges.items[edge].neighbour;
        if (beyond == WITS_NO_POLYGON) {
            continue;
        }
        bool is_through = !wits_span_holds(exits->own, mesh->exits.items[beyond].own.first);
        int branch = is_through ? -1 : mesh->exits.items[beyond].branch;
        exits->first_branch_portal += is_through;
        int place = exits->end_portal++;
        for (; place > first && portals[place - 1].branch > branch; place--) {
            portals[place] = portals[place - 1];
        }
        portals[place] = portal_of_edge(mesh, edge, branch);
    }
    return exits->end_portal;
}

void wits_list_portals(wits_mesh* mesh, const wits_patch* patch) {
    int end = patch->portals.first;
    for (int polygon = patch->polygons.first; polygon < wits_span_end(patch->polygons); polygon++) {
        end = list_portals_from(mesh, polygon, end);
    }
}

void wits_update_portals_at(wits_mesh* mesh, int polygon, int edge) {
    wits_vec2 vertex = mesh->edges.items[edge].start;
    for (wits_fan fan = wits_fan_at(mesh, polygon, edge); fan.polygon != WITS_NO_POLYGON; wits_fan_turn(mesh, &fan)) {
        const wits_exits* exits = &mesh->exits.items[fan.polygon];
        for (int i = exits->first_portal; i < exits->end_portal; i++) {
            wits_portal* portal = &mesh->portals.items[i];
            if (wits_same_point(portal->right.point, vertex)) {
                *portal = portal_of_edge(mesh, fan.edge, portal->branch);
            } else if (wits_same_point(portal->left.point, vertex)) {
                *portal = portal_of_edge(mesh, wits_edge_before(mesh, fan.polygon, fan.edge), portal->branch);
            }
        }
    }
}

void wits_for_border_vertices(wits_mesh* mesh, const wits_patch* patch, wits_vertex_fn* act) {
    for (const wits_border_edge* border = patch->border; border < patch->border + patch->border_count; border++) {
        act(mesh, border->polygon, border->edge);
        act(mesh, border->polygon, wits_edge_after(mesh, border->polygon, border->edge));
    }
}
