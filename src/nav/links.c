// Attaches off-mesh links to polygons, and computes reachability between islands.
#include "nav/links.h"

#include "base/invariant.h"
#include "nav/jumps/arc_fit.h"
#include "nav/jumps/find_jumps.h"
#include "nav/level/level.h"
#include "nav/occlusion.h"
#include "nav/query/locate.h"

bool wits_reserve_links(wits_mesh* mesh) {
    const wits_level* level = mesh->eroded->level;
    const wits_allocator* allocator = &level->allocator;
    wits_closure* closure = &mesh->closure;
    wits_links* links = mesh->has_staged_jumps ? &mesh->staged_jumps : &mesh->links;
    int jump_count = mesh->has_staged_jumps ? links->count : mesh->jump_count;
    int most_arcs = jump_count + 2 * level->fixtures.links.count;
    int most_islands = wits_mini(most_arcs + jump_count, mesh->part_spans.end);
    return WITS_RESERVE(allocator, *links, most_arcs) && WITS_RESERVE(allocator, closure->islands, most_islands) &&
           WITS_RESERVE(allocator, closure->rows, (int64_t)most_islands * (most_islands / 64 + 1)) &&
           WITS_RESERVE(allocator, closure->scratch, 2 * most_islands + most_arcs);
}

// Ends are located on the base patches, so that an obstacle which covers one blocks the link and does not push it
// aside.
static void anchor_link(wits_mesh* mesh, int slot) {
    const wits_fixtures* fixtures = &mesh->eroded->level->fixtures;
    const wits_fixture* fixture = &fixtures->by_slot.items[slot];
    float unit_cost = wits_area_unit_cost(&mesh->rules, fixture->area, fixture->cost);
    wits_location from;
    wits_location to;
    if (!fixture->is_on || unit_cost == 0 || !wits_mesh_locate_on_base(mesh, fixture->ends[0], &from) ||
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

static void update_jump(const wits_mesh* mesh, wits_link* jump) {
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
    if (!jump->is_placed) {
        anchor_jump(mesh, jump);
    }
}

static void attach_link(wits_mesh* mesh, int index, uint64_t version) {
    wits_link* link = &mesh->links.items[index];
    for (int end = 0; end < 2; end++) {
        if (!link->is_placed || wits_mesh_was_rebuilt_since(mesh, link->anchors[end].point, version - 1)) {
            link->ends[end] = link->anchors[end];
            wits_mesh_find_again(mesh, &link->ends[end]);
        }
    }
    link->is_placed = true;
    if (wits_link_is_open(link)) {
        int* first = &mesh->polygons.items[link->ends[0].polygon].first_link;
        link->next = *first;
        *first = index + 1;
        double length = wits_exact_distance(link->ends[0].point, link->ends[1].point);
        mesh->min_unit_cost = link->cost < mesh->min_unit_cost * length ? link->cost / length : mesh->min_unit_cost;
    }
}

static int add_node_at(wits_mesh* mesh, wits_location location) {
    int island = wits_location_island(mesh, location);
    if (wits_island_node(mesh, island) < 0) {
        WITS_ASSERT(mesh->closure.islands.count < mesh->closure.islands.capacity);
        mesh->parts.items[island].node = mesh->closure.islands.count;
        mesh->closure.islands.items[mesh->closure.islands.count++] = island;
    }
    return mesh->parts.items[island].node;
}

// The links out of each node, as adjacency lists through `next_arc`. Arcs count from 1.
typedef struct island_graph {
    int *first_arc, *next_arc;
    int* pending;
} island_graph;

// The rows before this one are complete, so they are merged in and not searched again.
static void fill_reach_row(wits_mesh* mesh, island_graph graph, int node) {
    int row_size = mesh->closure.row_size;
    uint64_t* row = &mesh->closure.rows.items[node * row_size];
    memset(row, 0, (size_t)row_size * sizeof *row);
    row[node / 64] = (uint64_t)1 << node % 64;
    graph.pending[0] = node;
    for (int count = 1; count > 0;) {
        for (int arc = graph.first_arc[graph.pending[--count]]; arc; arc = graph.next_arc[arc - 1]) {
            int next = add_node_at(mesh, mesh->links.items[arc - 1].ends[1]);
            if (row[next / 64] >> next % 64 & 1) {
                continue;
            }
            row[next / 64] |= (uint64_t)1 << next % 64;
            for (int word = 0; next < node && word < row_size; word++) {
                row[word] |= mesh->closure.rows.items[next * row_size + word];
            }
            if (next > node) {
                graph.pending[count++] = next;
            }
        }
    }
}

static void find_closure(wits_mesh* mesh) {
    wits_closure* closure = &mesh->closure;
    closure->islands.count = 0;
    for (int i = 0; i < 2 * mesh->links.count; i++) {
        if (wits_link_is_open(&mesh->links.items[i / 2])) {
            add_node_at(mesh, mesh->links.items[i / 2].ends[i % 2]);
        }
    }
    int count = closure->islands.count;
    if (count == 0) {
        return;
    }
    closure->row_size = count / 64 + 1;
    island_graph graph = {closure->scratch.items, closure->scratch.items + 2 * count, closure->scratch.items + count};
    memset(graph.first_arc, 0, (size_t)count * sizeof(int));
    for (int i = 0; i < mesh->links.count; i++) {
        if (wits_link_is_open(&mesh->links.items[i])) {
            int node = add_node_at(mesh, mesh->links.items[i].ends[0]);
            graph.next_arc[i] = graph.first_arc[node];
            graph.first_arc[node] = i + 1;
        }
    }
    for (int node = 0; node < count; node++) {
        fill_reach_row(mesh, graph, node);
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
    for (int i = 0; i < mesh->links.count; i++) {
        if (i < mesh->jump_count) {
            update_jump(mesh, &mesh->links.items[i]);
        }
        attach_link(mesh, i, version);
    }
    find_closure(mesh);
}

// The first link that was found from this tile or a later one.
static int first_jump_of(const wits_mesh* mesh, int tile) {
    int low = 0;
    for (int high = mesh->jump_count; low < high;) {
        int middle = low + (high - low) / 2;
        bool is_before = wits_tile_of_link(mesh->links.items[middle].id) < tile;
        low = is_before ? middle + 1 : low;
        high = is_before ? high : middle;
    }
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
    bool may_beat = may_one_beat(mesh, added_links(mesh), start, end, cost);
    if (may_beat || mesh->jump_count == 0) {
        return may_beat;
    }
    // A cheaper path stays in an ellipse, and so within its minor radius of the line between its foci.
    double longest = cost / mesh->min_unit_cost;
    double straight = wits_exact_distance(start, end);
    double margin = sqrt(fmax(longest * longest - straight * straight, 0)) / 2 + wits_jump_margin(mesh);
    wits_lattice_box box = wits_lattice_box_of(wits_to_lattice(start, mesh->step), wits_to_lattice(end, mesh->step));
    box = wits_lattice_box_grow(box, (int)fmin(margin / mesh->step, 2 * WITS_LATTICE_LIMIT));
    const wits_buckets* tiles = &mesh->eroded->tiles;
    wits_lattice_box squares = wits_buckets_squares(tiles, box);
    for (int row = squares.low.z; !may_beat && row <= squares.high.z; row++) {
        int first = wits_buckets_number(tiles, (wits_lattice_point){squares.low.x, row});
        may_beat =
            may_one_beat(mesh, jumps_of_tiles(mesh, first, first + squares.high.x - squares.low.x), start, end, cost);
    }
    return may_beat;
}
