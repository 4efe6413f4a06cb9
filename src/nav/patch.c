#include "nav/patch.h"

#include <limits.h>

#define WINDING_UNKNOWN INT_MIN

static bool is_floor_edge(const wits_patcher* self, int edge) {
    return self->notes.items[edge].winding > 0;
}

static void set_face_winding(wits_patcher* self, int first, int winding) {
    int edge = first;
    do {
        self->notes.items[edge].winding = winding;
        edge = self->triangulation.edges.items[edge].next;
    } while (edge != first);
}

// The piece of the border that runs along x from a corner of the box.
static int border_edge_from(const wits_triangulation* triangulation, wits_lattice_point corner) {
    int edge = 0;
    while (!wits_lattice_equal(wits_half_edge_start(triangulation, edge), corner) ||
           wits_half_edge_end(triangulation, edge).z != corner.z) {
        edge++;
    }
    return edge;
}

// Floods the box from its low corner. What is outside the box counts as wall.
static void find_windings(wits_patcher* self, wits_lattice_box box, int* winding) {
    const wits_triangulation* triangulation = &self->triangulation;
    const wits_half_edge* edges = triangulation->edges.items;
    wits_face_note* notes = self->notes.items;
    for (int edge = 0; edge < triangulation->edges.count; edge++) {
        notes[edge] = (wits_face_note){WINDING_UNKNOWN, WITS_NO_POLYGON, 0};
    }
    for (int edge = 0; edge < triangulation->edges.count; edge++) {
        if (!wits_lattice_box_holds(box, wits_half_edge_start(triangulation, edge))) {
            set_face_winding(self, edge, 0);
        }
    }
    int first = border_edge_from(triangulation, box.low);
    set_face_winding(self, first, *winding + edges[first].weight);
    self->pending.items[0] = first;
    for (int count = 1; count > 0;) {
        int edge = self->pending.items[--count];
        for (int i = 0; i < 3; i++, edge = edges[edge].next) {
            if (notes[edge ^ 1].winding == WINDING_UNKNOWN) {
                set_face_winding(self, edge ^ 1, notes[edge].winding - edges[edge].weight);
                self->pending.items[count++] = edge ^ 1;
            }
        }
    }
    *winding = notes[border_edge_from(triangulation, (wits_lattice_point){box.low.x, box.high.z}) ^ 1].winding;
}

// Whether the corner at an edge's start would be convex without that edge.
static bool is_convex_without(const wits_triangulation* triangulation, int edge) {
    int in = triangulation->edges.items[edge].previous;
    int out = triangulation->edges.items[edge ^ 1].next;
    return in != (out ^ 1) &&
           wits_lattice_side(wits_half_edge_start(triangulation, in), wits_half_edge_start(triangulation, edge),
                             wits_half_edge_end(triangulation, out)) >= 0;
}

static void dissolve_edge(wits_patcher* self, int edge) {
    wits_triangulation* triangulation = &self->triangulation;
    const wits_half_edge* edges = triangulation->edges.items;
    wits_half_edges_link(triangulation, edges[edge].previous, edges[edge ^ 1].next);
    wits_half_edges_link(triangulation, edges[edge ^ 1].previous, edges[edge].next);
    self->notes.items[edge].winding = self->notes.items[edge ^ 1].winding = 0;
}

// Removes each edge that convexity does not need (Hertel and Mehlhorn 1983), the longest first.
static bool merge_triangles(wits_patcher* self) {
    const wits_triangulation* triangulation = &self->triangulation;
    self->sorter.list.count = 0;
    for (int edge = 0; edge < triangulation->edges.count; edge += 2) {
        if (!is_floor_edge(self, edge) || !is_floor_edge(self, edge ^ 1)) {
            continue;
        }
        int64_t dx = wits_half_edge_end(triangulation, edge).x - wits_half_edge_start(triangulation, edge).x;
        int64_t dz = wits_half_edge_end(triangulation, edge).z - wits_half_edge_start(triangulation, edge).z;
        if (!WITS_PUSH(self->allocator, self->sorter.list, (wits_keyed){~(uint64_t)(dx * dx + dz * dz), edge})) {
            return false;
        }
    }
    if (!wits_sort(&self->sorter, self->allocator)) {
        return false;
    }
    for (int i = 0; i < self->sorter.list.count; i++) {
        int edge = self->sorter.list.items[i].value;
        if (is_convex_without(triangulation, edge) && is_convex_without(triangulation, edge ^ 1)) {
            dissolve_edge(self, edge);
        }
    }
    return true;
}

static bool append_polygon(wits_patcher* self, int first, wits_mesh* mesh) {
    wits_polygon polygon = {.first_edge = mesh->edges.count};
    int edge = first;
    do {
        wits_face_note* note = &self->notes.items[edge];
        wits_face_note beyond = self->notes.items[edge ^ 1];
        note->polygon = mesh->polygons.count;
        note->edge = mesh->edges.count;
        wits_vec2 start = wits_from_lattice(wits_half_edge_start(&self->triangulation, edge), mesh->step);
        if (!WITS_PUSH(self->allocator, mesh->edges, (wits_edge){start, beyond.polygon, beyond.edge})) {
            return false;
        }
        if (beyond.polygon != WITS_NO_POLYGON) {
            mesh->edges.items[beyond.edge].neighbour = note->polygon;
            mesh->edges.items[beyond.edge].twin = note->edge;
        }
        polygon.edge_count++;
        edge = self->triangulation.edges.items[edge].next;
    } while (edge != first);
    return WITS_PUSH(self->allocator, mesh->polygons, polygon);
}

bool wits_add_patch(wits_patcher* patcher, wits_lattice_box box, int* winding, wits_mesh* mesh) {
    wits_triangulation* triangulation = &patcher->triangulation;
    if (!wits_snap(&patcher->snapper, box) || !wits_triangulate(triangulation, &patcher->snapper) ||
        !WITS_RESERVE(patcher->allocator, patcher->notes, triangulation->edges.count) ||
        !WITS_RESERVE(patcher->allocator, patcher->pending, triangulation->edges.count / 3)) {
        return false;
    }
    find_windings(patcher, box, winding);
    bool has_room = merge_triangles(patcher);
    for (int edge = 0; has_room && edge < triangulation->edges.count; edge++) {
        if (is_floor_edge(patcher, edge) && patcher->notes.items[edge].polygon == WITS_NO_POLYGON) {
            has_room = append_polygon(patcher, edge, mesh);
        }
    }
    return has_room;
}

void wits_patcher_release(wits_patcher* patcher) {
    wits_snapper_release(&patcher->snapper);
    wits_triangulation_release(&patcher->triangulation);
    wits_release(patcher->allocator, patcher->notes.items);
    wits_release(patcher->allocator, patcher->pending.items);
    wits_sorter_release(&patcher->sorter, patcher->allocator);
}
