#include "nav/mesh.h"

#include "base/options.h"

enum {
    DRAWN_CORNERS = 64
};

// One with more corners than the buffer holds goes out as several that share its first corner.
static void draw_floor_polygon(const wits_mesh* mesh, wits_polygon polygon, const wits_draw* draw) {
    const wits_edge* edges = &mesh->edges.items[polygon.first_edge];
    wits_vec3 corners[DRAWN_CORNERS] = {wits_lift(edges[0].start, mesh->height)};
    for (int first = 1; first + 1 < polygon.edge_count; first += DRAWN_CORNERS - 2) {
        int count = 1 + wits_mini(polygon.edge_count - first, DRAWN_CORNERS - 1);
        for (int i = 1; i < count; i++) {
            corners[i] = wits_lift(edges[first + i - 1].start, mesh->height);
        }
        draw->polygon(corners, count, WITS_DRAW_FLOOR, draw->context);
    }
}

static void draw_polygon_edges(const wits_mesh* mesh, int polygon, const wits_draw* draw) {
    wits_polygon shape = mesh->polygons.items[polygon];
    for (int i = shape.first_edge; i < shape.first_edge + shape.edge_count; i++) {
        wits_edge edge = mesh->edges.items[i];
        if (edge.neighbour < polygon) {
            draw->line(wits_lift(edge.start, mesh->height), wits_lift(wits_edge_end(mesh, polygon, i), mesh->height),
                       edge.neighbour == WITS_NO_POLYGON ? WITS_DRAW_WALL : WITS_DRAW_PORTAL, draw->context);
        }
    }
}

wits_status wits_mesh_draw(const wits_mesh* mesh, const wits_draw* draw) {
    wits_draw taken = {0};
    if (!mesh || !draw || wits_options_take(&taken, sizeof taken, draw, "wits_draw", NULL)) {
        return WITS_INVALID;
    }
    for (int polygon = 0; taken.polygon && polygon < mesh->polygons.count; polygon++) {
        draw_floor_polygon(mesh, mesh->polygons.items[polygon], &taken);
    }
    for (int polygon = 0; taken.line && polygon < mesh->polygons.count; polygon++) {
        draw_polygon_edges(mesh, polygon, &taken);
    }
    return WITS_OK;
}
