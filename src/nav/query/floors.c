// Flood-fills the base polygons into floors, and ranks those by the walls round them. A level is played where its walls
// are: a roof has only ledges, and the ground outside an arena has only the arena's back.
#include "nav/query/floors.h"

#include "nav/build/tile_stitch.h"
#include "nav/level/level.h"
#include "nav/links.h"
#include "nav/polygon.h"
#include "nav/query/column.h"
#include "nav/query/locate.h"

// Areas, in squares of an agent's height.
#define AREA_OF_A_CELL 8.0
#define AREA_OF_A_BUILDING 64.0

#define PROBES_ROUND_A_FLOOR 48

typedef struct tiled_polygon {
    int polygon, tile;
} tiled_polygon;

typedef WITS_ARRAY(tiled_polygon) tiled_polygons;

// The stack has room for every polygon.
static void flood_floor(wits_floors* floors, tiled_polygon seed, tiled_polygons* stack) {
    const wits_mesh* mesh = floors->mesh;
    floors->by_polygon.items[seed.polygon] = floors->all.count - 1;
    for (stack->items[stack->count++] = seed; stack->count > 0;) {
        tiled_polygon here = stack->items[--stack->count];
        wits_polygon shape = mesh->polygons.items[here.polygon];
        for (int edge = shape.first_edge; edge < shape.first_edge + shape.edge_count; edge++) {
            tiled_polygon next = here;
            next.polygon = wits_base_polygon_beyond(mesh, here.polygon, edge, &next.tile);
            if (next.polygon != WITS_NO_POLYGON && floors->by_polygon.items[next.polygon] < 0) {
                floors->by_polygon.items[next.polygon] = floors->all.count - 1;
                stack->items[stack->count++] = next;
            }
        }
    }
}

static bool flood_floors(wits_floors* floors, const wits_allocator* allocator) {
    const wits_mesh* mesh = floors->mesh;
    tiled_polygons stack = {0};
    int count = mesh->polygon_spans.end;
    bool has_room = WITS_RESERVE(allocator, floors->by_polygon, count) && WITS_RESERVE(allocator, stack, count);
    for (int polygon = 0; has_room && polygon < count; polygon++) {
        floors->by_polygon.items[polygon] = -1;
    }
    floors->all.count = 0;
    for (int tile = 0; tile < mesh->eroded->tile_count; tile++) {
        wits_span polygons = mesh->tiles[tile].base.polygons;
        for (int polygon = polygons.first; has_room && polygon < wits_span_end(polygons); polygon++) {
            if (floors->by_polygon.items[polygon] >= 0) {
                continue;
            }
            wits_floor found = {floors->all.count, .box = WITS_EMPTY_BOX};
            found.height =
                wits_location_height(mesh, wits_location_in(mesh, polygon, wits_polygon_middle(mesh, polygon)));
            has_room = WITS_PUSH(allocator, floors->all, found);
            if (has_room) {
                flood_floor(floors, (tiled_polygon){polygon, tile}, &stack);
            }
        }
    }
    wits_release(allocator, stack.items);
    return has_room;
}

static int floor_of_polygon(const wits_floors* floors, int polygon) {
    wits_floor* all = floors->all.items;
    int floor = floors->by_polygon.items[polygon];
    while (all[floor].joined_to != floor) {
        floor = all[floor].joined_to = all[all[floor].joined_to].joined_to;
    }
    return floor;
}

int wits_floor_at(const wits_floors* floors, wits_location location) {
    const wits_mesh* mesh = floors->mesh;
    const wits_buckets* tiles = &mesh->eroded->tiles;
    int polygon = location.polygon;
    if (floors->by_polygon.items[polygon] < 0) {
        wits_lattice_point middle = wits_to_lattice(wits_polygon_middle(mesh, polygon), mesh->step);
        polygon = wits_base_polygon_at(mesh, wits_buckets_number(tiles, wits_buckets_square(tiles, middle)), location);
    }
    return polygon == WITS_NO_POLYGON ? -1 : floor_of_polygon(floors, polygon);
}

// Drops and jumps join nothing, or a kind that can jump would spawn on roofs.
static void join_by_links(wits_floors* floors) {
    const wits_mesh* mesh = floors->mesh;
    for (const wits_link* link = mesh->links.items + mesh->jump_count; link < mesh->links.items + mesh->links.count;
         link++) {
        bool has_way_back =
            wits_link_is_open(link) && wits_island_leads_to(mesh, wits_location_island(mesh, link->ends[1]),
                                                            wits_location_island(mesh, link->ends[0]));
        int from = has_way_back ? wits_floor_at(floors, link->ends[0]) : -1;
        int to = has_way_back ? wits_floor_at(floors, link->ends[1]) : -1;
        if (from >= 0 && to >= 0) {
            floors->all.items[wits_maxi(from, to)].joined_to = wits_mini(from, to);
        }
    }
}

// A flat level has no headroom, so its agents are taken to be as slim as people.
static double agent_height_on(const wits_mesh* mesh) {
    return mesh->terrain ? mesh->terrain->headroom : 5 * mesh->radius;
}

static void probe_edge(const wits_mesh* mesh, int polygon, int edge, double fraction, wits_floor* floor) {
    const wits_level* level = mesh->eroded->level;
    float headroom = mesh->terrain->headroom;
    wits_vec3 foot = wits_location_position(mesh, wits_location_on_edge(mesh, polygon, edge, fraction));
    wits_vec2 along = wits_sub(wits_edge_end(mesh, polygon, edge), mesh->edges.items[edge].start);
    float out = (1.5f * mesh->radius + headroom / 10) / wits_length(along);
    wits_vec3 chest = wits_lift(wits_ground(foot), foot.y + 0.75f * headroom);
    wits_vec3 beyond = wits_lift(wits_add_scaled(wits_ground(foot), (wits_vec2){along.z, -along.x}, out), chest.y);
    bool is_walled = !isinf(wits_static_raycast(level, chest, beyond));
    wits_column over = wits_column_through(level, chest);
    wits_column outside = wits_column_through(level, beyond);
    wits_column under = wits_column_through(level, wits_lift(wits_ground(foot), foot.y - headroom / 4));
    bool is_raised = !isinf(under.floor) || (!isinf(outside.floor) && outside.floor < foot.y - headroom / 4);
    floor->probe_count++;
    floor->wall_count += is_walled;
    floor->roof_count += is_raised && isinf(over.ceiling) && isinf(over.cover);
}

// The first pass finds each floor's perimeter, and the second spreads its probes evenly along that.
static void survey_polygon(wits_floors* floors, tiled_polygon at, bool is_probing) {
    const wits_mesh* mesh = floors->mesh;
    wits_floor* floor = &floors->all.items[floor_of_polygon(floors, at.polygon)];
    wits_polygon shape = mesh->polygons.items[at.polygon];
    if (!is_probing) {
        floor->area += wits_polygon_area(mesh, at.polygon);
        floor->box = wits_lattice_box_join(floor->box, wits_polygon_box(mesh, at.polygon));
    }
    double spacing = fmax(floor->perimeter / PROBES_ROUND_A_FLOOR, fmin(floor->perimeter / 4, agent_height_on(mesh)));
    for (int edge = shape.first_edge; edge < shape.first_edge + shape.edge_count; edge++) {
        if (wits_base_polygon_beyond(mesh, at.polygon, edge, &(int){at.tile}) != WITS_NO_POLYGON) {
            continue;
        }
        double length = wits_exact_distance(mesh->edges.items[edge].start, wits_edge_end(mesh, at.polygon, edge));
        *(is_probing ? &floor->unprobed : &floor->perimeter) += length;
        while (is_probing && floor->unprobed > spacing) {
            floor->unprobed -= spacing;
            probe_edge(mesh, at.polygon, edge, 1 - floor->unprobed / length, floor);
        }
    }
}

static void survey_floors(wits_floors* floors, bool is_probing) {
    for (int tile = 0; tile < floors->mesh->eroded->tile_count; tile++) {
        wits_span polygons = floors->mesh->tiles[tile].base.polygons;
        for (int polygon = polygons.first; polygon < wits_span_end(polygons); polygon++) {
            survey_polygon(floors, (tiled_polygon){polygon, tile}, is_probing);
        }
    }
}

static bool looks_like_roof(const wits_floor* floor) {
    return 2 * floor->roof_count > floor->probe_count;
}

// The length of its walls, and a little for its width. A slot between walls counts for less, and an arena for more.
static double rank_of_floor(const wits_floor* floor, double height) {
    double walled = floor->probe_count ? (double)floor->wall_count / floor->probe_count : 0;
    double rank = fmin(walled * floor->perimeter, floor->area / height) + sqrt(floor->area) / 4;
    bool is_arena = walled > 0.85 && floor->area > AREA_OF_A_BUILDING * height * height;
    return is_arena ? 2 * rank : looks_like_roof(floor) && walled < 0.15 ? rank / 4 : rank;
}

static void choose_main_floor(wits_floors* floors) {
    double best = -1;
    floors->main = -1;
    for (int i = 0; i < floors->all.count; i++) {
        const wits_floor* floor = &floors->all.items[i];
        double rank = floors->mesh->terrain ? rank_of_floor(floor, agent_height_on(floors->mesh)) : floor->area;
        if (floor->joined_to == i && rank > best) {
            best = rank;
            floors->main = i;
        }
    }
}

bool wits_floors_update(wits_floors* floors, const wits_mesh* mesh, const wits_allocator* allocator) {
    if (floors->mesh == mesh && floors->edit_count == mesh->edit_count) {
        return true;
    }
    floors->mesh = mesh;
    floors->edit_count = mesh->edit_count;
    if (!flood_floors(floors, allocator)) {
        floors->mesh = NULL;
        return false;
    }
    join_by_links(floors);
    floors->count = 0;
    for (int i = 0; i < floors->all.count; i++) {
        floors->count += floors->all.items[i].joined_to == i;
    }
    survey_floors(floors, false);
    if (mesh->terrain && floors->count > 1) {
        survey_floors(floors, true);
    }
    choose_main_floor(floors);
    return true;
}

void wits_floors_release(wits_floors* floors, const wits_allocator* allocator) {
    wits_release(allocator, floors->by_polygon.items);
    wits_release(allocator, floors->all.items);
}

bool wits_floor_is_roof(const wits_floors* floors, int floor) {
    return floor != floors->main && looks_like_roof(&floors->all.items[floor]);
}

bool wits_floor_could_be_main(const wits_floors* floors, int floor) {
    double height = agent_height_on(floors->mesh);
    double least = (wits_floor_is_roof(floors, floor) ? AREA_OF_A_BUILDING : AREA_OF_A_CELL) * height * height;
    return floors->all.items[floor].area > fmin(least, floors->all.items[floors->main].area / 2);
}
