// Debug drawing of a mesh. In a level with heights, each polygon is drawn as its planar parts.
#include "base/options.h"
#include "nav/level/level.h"
#include "nav/links.h"
#include "nav/planar_parts.h"
#include "nav/query/height.h"

#include <limits.h>

enum {
    DRAWN_CORNERS = 64
};

static wits_draw_role role_of_floor(const wits_mesh* mesh, int polygon) {
    float unit_cost = mesh->polygons.items[polygon].unit_cost;
    float plain = mesh->rules.costs[0];
    return unit_cost > plain ? WITS_DRAW_DEAR_FLOOR : unit_cost < plain ? WITS_DRAW_CHEAP_FLOOR : WITS_DRAW_FLOOR;
}

typedef struct floor_drawer {
    const wits_mesh* mesh;
    const wits_draw* draw;
    wits_draw_role role;
} floor_drawer;

static void draw_planar_part(void* context, wits_planar_part* part) {
    const floor_drawer* drawer = context;
    wits_vec3 corners[WITS_PLANAR_CORNERS];
    double twice_area = 0;
    for (int i = 0; i < part->count; i++) {
        wits_clip_point point = part->corners[i];
        corners[i] = wits_lift(wits_round_point(point.at.x, point.at.z), (float)point.y);
        twice_area +=
            i < 2 ? 0 : wits_side(wits_ground(corners[0]), wits_ground(corners[i - 1]), wits_ground(corners[i]));
    }
    if (twice_area > 1e-6 * drawer->mesh->eroded->unit * drawer->mesh->eroded->unit) {
        drawer->draw->polygon(corners, part->count, drawer->role, drawer->draw->context);
    }
}

// A polygon with more corners than the buffer holds is drawn as several that share its first corner.
static void draw_flat_polygon(const wits_mesh* mesh, int polygon, const wits_draw* draw) {
    wits_polygon shape = mesh->polygons.items[polygon];
    const wits_edge* edges = &mesh->edges.items[shape.first_edge];
    wits_vec3 corners[DRAWN_CORNERS] = {wits_lift(edges[0].start, mesh->height)};
    for (int first = 1; first + 1 < shape.edge_count; first += DRAWN_CORNERS - 2) {
        int count = 1 + wits_mini(shape.edge_count - first, DRAWN_CORNERS - 1);
        for (int i = 1; i < count; i++) {
            corners[i] = wits_lift(edges[first + i - 1].start, mesh->height);
        }
        draw->polygon(corners, count, role_of_floor(mesh, polygon), draw->context);
    }
}

static void draw_floor_of_tile(const wits_mesh* mesh, int tile, const wits_draw* draw) {
    for (wits_tile_walk walk = wits_walk_tile(mesh, tile); wits_tile_walk_next(mesh, &walk);) {
        int polygon = walk.polygon;
        if (mesh->terrain) {
            floor_drawer drawer = {mesh, draw, role_of_floor(mesh, polygon)};
            wits_cut_into_planar_parts(mesh, tile, polygon, draw_planar_part, &drawer);
        } else {
            draw_flat_polygon(mesh, polygon, draw);
        }
    }
}

typedef struct line_drawer {
    const wits_draw* draw;
    wits_draw_role role;
    wits_vec3 at;
} line_drawer;

static void draw_line_to(void* context, wits_vec3 point) {
    line_drawer* drawer = context;
    drawer->draw->line(drawer->at, point, drawer->role, drawer->draw->context);
    drawer->at = point;
}

static void draw_polygon_edges(const wits_mesh* mesh, int polygon, const wits_draw* draw) {
    wits_polygon shape = mesh->polygons.items[polygon];
    for (int i = shape.first_edge; i < shape.first_edge + shape.edge_count; i++) {
        wits_edge edge = mesh->edges.items[i];
        if (edge.neighbour < polygon) {
            wits_location from = wits_location_in(mesh, polygon, edge.start);
            line_drawer drawer = {draw, edge.neighbour == WITS_NO_POLYGON ? WITS_DRAW_WALL : WITS_DRAW_PORTAL,
                                  wits_location_position(mesh, from)};
            wits_vec2 to = wits_edge_end(mesh, polygon, i);
            float height = drawer.at.y;
            if (mesh->terrain) {
                wits_follow_heights(mesh, &from, &height, to, draw_line_to, &drawer);
            }
            draw_line_to(&drawer, wits_lift(to, height));
        }
    }
}

static void draw_edges_of_tile(const wits_mesh* mesh, int tile, const wits_draw* draw) {
    for (wits_tile_walk walk = wits_walk_tile(mesh, tile); wits_tile_walk_next(mesh, &walk);) {
        draw_polygon_edges(mesh, walk.polygon, draw);
    }
}

static void draw_mesh_link(const wits_mesh* mesh, const wits_link* link, const wits_draw* draw) {
    wits_link_arc arc = draw->arc ? wits_arc_of_link(mesh, link) : (wits_link_arc){0};
    if (arc.is_curved) {
        wits_arc_line line = wits_trace_arc(&arc, arc.from);
        draw->arc(line.points, line.count, WITS_DRAW_LINK, draw->context);
    } else if (draw->line) {
        draw->line(wits_location_position(mesh, link->ends[0]), wits_location_position(mesh, link->ends[1]),
                   WITS_DRAW_LINK, draw->context);
    }
}

static void draw_cover(const wits_level* level, const wits_outlines* outlines, float base, wits_cover cover,
                       const wits_draw* draw) {
    float y = base + wits_maxf(cover.sight, 0);
    for (int point = 0, loop = 0; point < outlines->points.count; point++) {
        wits_segment edge = wits_next_loop_edge(outlines, point, &loop);
        draw->line(wits_lift(wits_from_lattice(edge.from, level->step), y),
                   wits_lift(wits_from_lattice(edge.to, level->step), y), WITS_DRAW_COVER, draw->context);
    }
}

static void draw_covers(const wits_level* level, const wits_draw* draw) {
    for (int i = 0; i < level->covers.walls.count; i++) {
        draw_cover(level, &level->covers.walls.items[i].outlines, level->height, level->covers.walls.items[i].cover,
                   draw);
    }
    for (int slot = 0; slot < level->fixtures.slots.generations.count; slot++) {
        const wits_fixture* fixture = &level->fixtures.by_slot.items[slot];
        if (fixture->is_on && fixture->has_cover) {
            float base = wits_is_baked(&level->geometry) ? fixture->shape.position.y : level->height;
            draw_cover(level, &fixture->outlines, base, fixture->cover, draw);
        }
    }
}

wits_status wits_mesh_draw(const wits_mesh* mesh, const wits_draw* draw) {
    wits_draw taken = {0};
    if (!mesh || !draw || wits_options_take(&taken, sizeof taken, draw, "wits_draw", NULL)) {
        return WITS_INVALID;
    }
    for (int tile = 0; taken.polygon && tile < mesh->eroded->tile_count; tile++) {
        draw_floor_of_tile(mesh, tile, &taken);
    }
    for (int tile = 0; taken.line && tile < mesh->eroded->tile_count; tile++) {
        draw_edges_of_tile(mesh, tile, &taken);
    }
    if (taken.line) {
        draw_covers(mesh->eroded->level, &taken);
    }
    for (int i = 0; (taken.line || taken.arc) && i < mesh->links.count; i++) {
        if (wits_link_is_open(&mesh->links.items[i])) {
            draw_mesh_link(mesh, &mesh->links.items[i], &taken);
        }
    }
    return WITS_OK;
}

typedef struct corner_list {
    wits_vec3* corners;
    int capacity;
    int count;
} corner_list;

static void list_corners(corner_list* list, const wits_vec3* corners, int count) {
    if (list->corners && list->count <= list->capacity - count) {
        memcpy(list->corners + list->count, corners, (size_t)count * sizeof *corners);
    }
    list->count += list->count <= INT_MAX - count ? count : 0;
}

// Turning from x towards z is clockwise to someone who looks down along y.
static void list_triangles(const wits_vec3* corners, int count, wits_draw_role role, void* list) {
    (void)role;
    for (int i = 2; i < count; i++) {
        if (wits_side(wits_ground(corners[0]), wits_ground(corners[i - 1]), wits_ground(corners[i])) > 0) {
            list_corners(list, (wits_vec3[]){corners[0], corners[i], corners[i - 1]}, 3);
        }
    }
}

static void list_wall(wits_vec3 from, wits_vec3 to, wits_draw_role role, void* list) {
    if (role == WITS_DRAW_WALL) {
        list_corners(list, (wits_vec3[]){from, to}, 2);
    }
}

int wits_mesh_triangles(const wits_mesh* mesh, wits_vec3* corners, int capacity) {
    corner_list list = {corners, wits_maxi(capacity, 0), 0};
    wits_mesh_draw(mesh, &(wits_draw){sizeof(wits_draw), &list, .polygon = list_triangles});
    return list.count;
}

int wits_mesh_lines(const wits_mesh* mesh, wits_vec3* corners, int capacity) {
    corner_list list = {corners, wits_maxi(capacity, 0), 0};
    wits_mesh_draw(mesh, &(wits_draw){sizeof(wits_draw), &list, .line = list_wall});
    return list.count;
}
