// Attaches off-mesh links to polygons, and looks them up.
#include "nav/links.h"

#include "base/invariant.h"
#include "base/sort.h"
#include "nav/island_closure.h"
#include "nav/jumps/arc_fit.h"
#include "nav/jumps/find_jumps.h"
#include "nav/level/level.h"
#include "nav/occlusion.h"
#include "nav/path/teleporters.h"
#include "nav/query/locate.h"

bool wits_reserve_links(wits_mesh* mesh) {
    const wits_level* level = mesh->eroded->level;
    wits_links* links = mesh->has_staged_jumps ? &mesh->staged_jumps : &mesh->links;
    int jump_count = mesh->has_staged_jumps ? links->count : mesh->jump_count;
    int count = jump_count + 2 * level->fixtures.links.count;
    return WITS_RESERVE(&level->allocator, *links, count) && wits_reserve_closure(mesh, count);
}

// Ends are located on the base patches, so that an obstacle which covers one blocks the link and does not push it
// aside.
static void anchor_link(wits_mesh* mesh, int slot) {
    const wits_fixtures* fixtures = &mesh->eroded->level->fixtures;
    const wits_fixture* fixture = &fixtures->by_slot.items[slot];
    float unit_cost = wits_area_unit_cost(&mesh->rules, fixture->area, fixture->cost);
    wits_location from;
    wits_location to;
    if (!fixture->is_on || wits_area_unit_cost(&mesh->rules, fixture->area, 1) == 0 ||
        !wits_mesh_locate_on_base(mesh, fixture->ends[0], &from) ||
        !wits_mesh_locate_on_base(mesh, fixture->ends[1], &to)) {
        return;
    }
    wits_offset sides = {wits_exact_distance(from.point, to.point),
                         wits_location_height(mesh, to) - wits_location_height(mesh, from)};
    for (int arc = 0; arc <= fixture->is_two_way; arc++) {
        WITS_ASSERT(mesh->links.count < mesh->links.capacity);
        mesh->links.items[mesh->links.count++] = (wits_link){
            .id = {(uint32_t)slot, fixtures->slots.generations.items[slot]},
            .anchors = {arc ? to : from, arc ? from : to},
            .length = wits_offset_length(sides),
            .cost = unit_cost * wits_offset_length(sides),
            .distance = wits_minf(fixture->cost, 1) * wits_offset_length(sides),
            .capacity = fixture->capacity,
            .is_crossed_by_game = fixture->is_crossed_by_game,
        };
    }
}

// Its ends were taken from the floor of the base patches.
static void anchor_jump(const wits_mesh* mesh, wits_link* jump) {
    bool is_on_floor = wits_mesh_locate_on_base(mesh, jump->arc.from, &jump->anchors[0]) &&
                       wits_mesh_locate_on_base(mesh, jump->arc.to, &jump->anchors[1]);
    WITS_ASSERT(is_on_floor);
    (void)is_on_floor;
}

static void check_for_obstacles(const wits_mesh* mesh, wits_link* jump) {
    const wits_level* level = mesh->eroded->level;
    wits_lattice_box box = wits_lattice_box_of(wits_to_lattice(wits_ground(jump->arc.from), mesh->step),
                                               wits_to_lattice(wits_ground(jump->arc.to), mesh->step));
    box = wits_lattice_box_grow(box, mesh->eroded->radius_steps + 1);
    bool may_have_changed = !jump->is_placed;
    for (int i = 0; !may_have_changed && i < level->fixtures.pending.count; i++) {
        may_have_changed = wits_lattice_boxes_touch(level->fixtures.pending.items[i], box);
    }
    if (may_have_changed) {
        jump->is_obstructed = wits_is_arc_obstructed(level, mesh->radius, &jump->arc, box);
    }
}

static void update_link(const wits_mesh* mesh, wits_link* link, uint64_t version) {
    if (wits_is_found_link(link->id)) {
        check_for_obstacles(mesh, link);
        if (!link->is_placed) {
            anchor_jump(mesh, link);
        }
    }
    for (int end = 0; end < 2; end++) {
        if (!link->is_placed || wits_mesh_was_rebuilt_since(mesh, link->anchors[end].point, version - 1)) {
            link->ends[end] = link->anchors[end];
            wits_mesh_find_again(mesh, &link->ends[end]);
        }
    }
    link->is_placed = true;
}

static void attach_link(wits_mesh* mesh, int index) {
    wits_link* link = &mesh->links.items[index];
    int* first = &mesh->polygons.items[link->ends[0].polygon].first_link;
    link->next = *first;
    *first = index + 1;
    double length = wits_exact_distance(link->ends[0].point, link->ends[1].point);
    if (link->cost < (1 - 1e-9) * mesh->min_unit_cost * length) {
        mesh->min_link_unit_cost = fmin(mesh->min_link_unit_cost, link->cost / length);
        link->next_teleporter = mesh->first_teleporter;
        mesh->first_teleporter = index + 1;
        mesh->teleporter_count++;
    }
}

// Whether the update that is under way may affect the links that were found from a tile.
static bool is_near_staged_tile(const wits_mesh* mesh, int tile) {
    wits_lattice_box squares = wits_squares_near(mesh, wits_tile_box(mesh->eroded, tile));
    bool is_near = false;
    WITS_EACH_SQUARE (square, squares) {
        is_near |= mesh->tiles[wits_buckets_number(&mesh->eroded->tiles, square)].is_staged;
    }
    return is_near;
}

static void update_links(wits_mesh* mesh, uint64_t version) {
    mesh->first_teleporter = mesh->teleporter_count = 0;
    mesh->min_link_unit_cost = mesh->min_unit_cost;
    bool is_near = false;
    for (int i = 0, tile = -1; i < mesh->links.count; i++) {
        wits_link* link = &mesh->links.items[i];
        if (i < mesh->jump_count && wits_tile_of_link(link->id) != tile) {
            tile = wits_tile_of_link(link->id);
            is_near = is_near_staged_tile(mesh, tile);
        }
        if (is_near || i >= mesh->jump_count || !link->is_placed) {
            update_link(mesh, link, version);
        }
        if (wits_link_is_open(link)) {
            attach_link(mesh, i);
        }
    }
}

void wits_place_links(wits_mesh* mesh, bool have_links_changed, uint64_t version) {
    for (int i = 0; i < mesh->links.count; i++) {
        if (wits_link_is_open(&mesh->links.items[i])) {
            mesh->polygons.items[mesh->links.items[i].ends[0].polygon].first_link = 0;
        }
    }
    const wits_fixtures* fixtures = &mesh->eroded->level->fixtures;
    if (mesh->has_staged_jumps) {
        WITS_SWAP(mesh->links, mesh->staged_jumps);
        mesh->jump_count = mesh->links.count;
    }
    if (have_links_changed || mesh->has_staged_jumps) {
        mesh->links.count = mesh->jump_count;
        for (int i = 0; i < fixtures->links.count; i++) {
            anchor_link(mesh, fixtures->links.items[i]);
        }
    }
    update_links(mesh, version);
    wits_find_closure(mesh);
}

// The first link that was found from this tile or a later one.
static int first_jump_of(const wits_mesh* mesh, int tile) {
    int low = 0;
    WITS_BISECT(low, mesh->jump_count, i, wits_tile_of_link(mesh->links.items[i].id) < tile);
    return low;
}

static wits_span jumps_of_tiles(const wits_mesh* mesh, int first_tile, int last_tile) {
    int first = first_jump_of(mesh, first_tile);
    return (wits_span){first, first_jump_of(mesh, last_tile + 1) - first};
}

static wits_span added_links(const wits_mesh* mesh) {
    return (wits_span){mesh->jump_count, mesh->links.count - mesh->jump_count};
}

const wits_link* wits_find_link(const wits_mesh* mesh, wits_fixture_id id, wits_vec3 from) {
    const wits_link* found = NULL;
    float least = INFINITY;
    int tile = wits_tile_of_link(id);
    bool is_found = wits_is_found_link(id) && tile < mesh->eroded->tile_count;
    wits_span links = is_found ? jumps_of_tiles(mesh, tile, tile) : added_links(mesh);
    for (int i = links.first; i < wits_span_end(links); i++) {
        const wits_link* link = &mesh->links.items[i];
        if (link->id.index == id.index && link->id.generation == id.generation && wits_link_is_open(link)) {
            wits_vec3 start = wits_location_position(mesh, link->ends[0]);
            float distance = wits_distance(wits_ground(start), wits_ground(from)) + fabsf(start.y - from.y);
            found = !found || distance < least ? link : found;
            least = wits_minf(distance, least);
        }
    }
    return found;
}

wits_link_arc wits_arc_of_link(const wits_mesh* mesh, const wits_link* link) {
    return wits_is_found_link(link->id) ? link->arc
                                        : wits_fit_any_arc(&mesh->eroded->level->geometry, mesh->radius,
                                                           wits_location_position(mesh, link->ends[0]),
                                                           wits_location_position(mesh, link->ends[1]));
}

static bool may_one_beat(const wits_mesh* mesh, wits_span links, wits_vec2 start, wits_vec2 end, double cost) {
    for (int i = links.first; i < wits_span_end(links); i++) {
        const wits_link* link = &mesh->links.items[i];
        double walk = wits_exact_distance(start, link->ends[0].point) + wits_exact_distance(link->ends[1].point, end);
        if (wits_link_is_open(link) && link->cost + mesh->min_unit_cost * walk < cost) {
            return true;
        }
    }
    return false;
}

bool wits_may_link_beat(const wits_mesh* mesh, wits_vec2 start, wits_vec2 end, double cost) {
    bool may_beat = wits_cost_by_teleporters(mesh, start, end, wits_cost_from_teleporters(mesh, end)) < cost ||
                    may_one_beat(mesh, added_links(mesh), start, end, cost);
    if (may_beat || mesh->jump_count == 0) {
        return may_beat;
    }
    // A cheaper path stays in an ellipse, and so within its minor radius of the line between its foci.
    double longest = cost / mesh->min_unit_cost;
    double straight = wits_exact_distance(start, end);
    double margin = sqrt(fmax(longest * longest - straight * straight, 0)) / 2;
    wits_lattice_box box = wits_lattice_box_of(wits_to_lattice(start, mesh->step), wits_to_lattice(end, mesh->step));
    box = wits_lattice_box_grow(box, (int)fmin(margin / mesh->step, 2 * WITS_LATTICE_LIMIT));
    const wits_buckets* tiles = &mesh->eroded->tiles;
    wits_lattice_box squares = wits_squares_near(mesh, box);
    for (int row = squares.low.z; !may_beat && row <= squares.high.z; row++) {
        int first = wits_buckets_number(tiles, (wits_lattice_point){squares.low.x, row});
        may_beat =
            may_one_beat(mesh, jumps_of_tiles(mesh, first, first + squares.high.x - squares.low.x), start, end, cost);
    }
    return may_beat;
}
