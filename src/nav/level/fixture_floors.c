// Flood-fills the base polygons under a fixture, from those at its own height.
#include "nav/level/fixture_floors.h"

#include "base/sort.h"
#include "nav/build/tile_stitch.h"
#include "nav/planar_parts.h"
#include "nav/polygon.h"

enum {
    OVERLAP_CORNERS = 64,
    SLIVER_STEPS = 2, // Cutting a tile again may move an edge by this much.
};

typedef struct fixture_floor_finder {
    wits_fixture_floors* floors;
    const wits_mesh* mesh;
    const wits_boundary_edges* loops;
    wits_lattice_box box;
    const wits_region* region;
    bool is_found; // Whether a planar part was at the fixture's height.
} fixture_floor_finder;

wits_region wits_region_reaching(const wits_shape* shape, float headroom) {
    float foot = shape->position.y;
    return (wits_region){.low = foot - 0.9f * headroom, .high = foot + wits_maxf(shape->height, headroom / 2)};
}

static bool is_partly_in_loops(const fixture_floor_finder* self, wits_segment line) {
    if (!wits_lattice_boxes_touch(wits_lattice_box_of(line.from, line.to), self->box)) {
        return false;
    }
    int winding = 0;
    for (int i = 0; i < self->loops->count; i++) {
        wits_segment boundary = self->loops->items[i].segment;
        if (wits_winding_change(boundary, line)) {
            return true;
        }
        winding += wits_winding_change(boundary, wits_ray_from_outside(line.from));
    }
    return winding != 0;
}

static wits_lattice_point clip_point_on_lattice(wits_clip_point point, float step) {
    return wits_to_lattice(wits_round_point(point.at.x, point.at.z), step);
}

static bool overlaps_loops(const fixture_floor_finder* self, const wits_clip_point* corners, int count) {
    bool holds_them = count > 0 && self->loops->count > 0;
    int64_t twice_area = 0;
    for (int i = 0; i < count; i++) {
        wits_segment side = {clip_point_on_lattice(corners[i], self->mesh->step),
                             clip_point_on_lattice(corners[(i + 1) % count], self->mesh->step)};
        if (is_partly_in_loops(self, side)) {
            return true;
        }
        int64_t inward = holds_them ? wits_lattice_side(side.from, side.to, self->loops->items[0].segment.from) : 0;
        holds_them &= inward >= 0;
        twice_area += inward;
    }
    return holds_them && twice_area > 0;
}

static void take_polygon(fixture_floor_finder* self, int tile, int polygon) {
    wits_fixture_floors* floors = self->floors;
    floors->is_taken.items[polygon] = true;
    floors->taken.list.items[floors->taken.list.count++] = (wits_keyed){(uint64_t)polygon, tile};
}

// Takes back all but the first `count`.
static void keep_taken(wits_fixture_floors* floors, int count) {
    while (floors->taken.list.count > count) {
        floors->is_taken.items[floors->taken.list.items[--floors->taken.list.count].key] = false;
    }
}

static void stand_on_part(void* context, wits_planar_part* part) {
    fixture_floor_finder* self = context;
    if (!self->is_found) {
        wits_keep_between_heights(part, self->region->low, self->region->high);
        self->is_found = overlaps_loops(self, part->corners, part->count);
    }
}

static void take_floor_at_own_height(fixture_floor_finder* self, int tile) {
    wits_span polygons = wits_base_patch(self->mesh, tile)->polygons;
    for (int polygon = polygons.first; polygon < wits_span_end(polygons); polygon++) {
        self->is_found = false;
        if (wits_lattice_boxes_touch(wits_polygon_box(self->mesh, polygon), self->box)) {
            wits_cut_into_planar_parts(self->mesh, tile, polygon, stand_on_part, self);
        }
        if (self->is_found) {
            take_polygon(self, tile, polygon);
        }
    }
}

static void spread_from(fixture_floor_finder* self, int tile, int polygon) {
    const wits_mesh* mesh = self->mesh;
    wits_polygon shape = mesh->polygons.items[polygon];
    for (int edge = shape.first_edge; edge < shape.first_edge + shape.edge_count; edge++) {
        int next_tile = tile;
        int next = wits_base_polygon_beyond(mesh, polygon, edge, &next_tile);
        wits_segment shared = {wits_to_lattice(mesh->edges.items[edge].start, mesh->step),
                               wits_to_lattice(wits_edge_end(mesh, polygon, edge), mesh->step)};
        if (next != WITS_NO_POLYGON && !self->floors->is_taken.items[next] && is_partly_in_loops(self, shared)) {
            take_polygon(self, next_tile, next);
        }
    }
}

static int clip_to_polygon(const wits_mesh* mesh, int polygon, wits_clip_point* corners, int count) {
    wits_polygon shape = mesh->polygons.items[polygon];
    wits_clip_point spare[OVERLAP_CORNERS];
    for (int edge = shape.first_edge; count > 0 && edge < shape.first_edge + shape.edge_count; edge++) {
        count = wits_clip_to_left(corners, count, mesh->edges.items[edge].start, wits_edge_end(mesh, polygon, edge),
                                  spare, OVERLAP_CORNERS);
        memcpy(corners, spare, (size_t)count * sizeof *spare);
    }
    return count;
}

// Whether one polygon passes over another within the loops.
static bool are_two_storeys(const fixture_floor_finder* self, int polygon, int other) {
    const wits_mesh* mesh = self->mesh;
    wits_vec2 low = wits_from_lattice(self->box.low, mesh->step);
    wits_vec2 high = wits_from_lattice(self->box.high, mesh->step);
    wits_clip_point shared[OVERLAP_CORNERS] = {
        {{low.x, low.z}, 0}, {{high.x, low.z}, 0}, {{high.x, high.z}, 0}, {{low.x, high.z}, 0}};
    int count = clip_to_polygon(mesh, other, shared, clip_to_polygon(mesh, polygon, shared, 4));
    wits_offset mean = {0};
    for (int i = 0; i < count; i++) {
        mean = (wits_offset){mean.x + shared[i].at.x / count, mean.z + shared[i].at.z / count};
    }
    return overlaps_loops(self, shared, count) &&
           !wits_is_same_floor(mesh, mesh->polygons.items[polygon].layer, mesh->polygons.items[other].layer,
                               wits_round_point(mean.x, mean.z));
}

// The taken polygons are sorted, so those of a tile lie together.
static bool passes_over_itself(const fixture_floor_finder* self) {
    const wits_mesh* mesh = self->mesh;
    const wits_keyed* taken = self->floors->taken.list.items;
    for (int i = 0; i < self->floors->taken.list.count; i++) {
        int polygon = (int)taken[i].key;
        wits_lattice_box box = wits_polygon_box(mesh, polygon);
        for (int j = i - 1; j >= 0 && taken[j].value == taken[i].value; j--) {
            int other = (int)taken[j].key;
            if (mesh->polygons.items[other].layer != mesh->polygons.items[polygon].layer &&
                wits_lattice_boxes_touch(wits_polygon_box(mesh, other), box) && are_two_storeys(self, polygon, other)) {
                return true;
            }
        }
    }
    return false;
}

static void take_floor(fixture_floor_finder* self, bool follows_slopes) {
    const wits_buckets* tiles = &self->mesh->eroded->tiles;
    wits_lattice_box squares = wits_buckets_squares(tiles, wits_lattice_box_grow(self->box, 1));
    keep_taken(self->floors, 0);
    WITS_EACH_SQUARE (square, squares) {
        take_floor_at_own_height(self, wits_buckets_number(tiles, square));
    }
    for (int i = 0; follows_slopes && i < self->floors->taken.list.count; i++) {
        spread_from(self, self->floors->taken.list.items[i].value, (int)self->floors->taken.list.items[i].key);
    }
}

typedef struct floor_cutter {
    const fixture_floor_finder* finder;
    const wits_allocator* allocator;
    wits_offset low, high; // Of the loops.
    int layer;
    bool has_room;
} floor_cutter;

static bool is_within_heights(const wits_mesh* mesh, const wits_region* region, int layer, wits_vec2 point) {
    float height = wits_layer_height(mesh, layer, point);
    return height >= region->low && height <= region->high;
}

// Cuts along each side of the part that has floor of another height beyond it: a contour, or the edge of a step.
static void cut_round_part(void* context, wits_planar_part* part) {
    floor_cutter* self = context;
    const wits_mesh* mesh = self->finder->mesh;
    const wits_region* region = self->finder->region;
    wits_keep_between_heights(part, region->low, region->high);
    wits_keep_in_box(part, self->low, self->high);
    for (int i = 0; self->has_room && i < part->count; i++) {
        wits_clip_point from = part->corners[i];
        wits_clip_point to = part->corners[(i + 1) % part->count];
        wits_segment side = {clip_point_on_lattice(from, mesh->step), clip_point_on_lattice(to, mesh->step)};
        if (side.from.x == side.to.x && side.from.z == side.to.z) {
            continue;
        }
        wits_offset along = {to.at.x - from.at.x, to.at.z - from.at.z};
        double out = SLIVER_STEPS * (double)mesh->step / sqrt(along.x * along.x + along.z * along.z);
        wits_vec2 beyond =
            wits_round_point(from.at.x + along.x / 2 + out * along.z, from.at.z + along.z / 2 - out * along.x);
        if (!is_within_heights(mesh, region, self->layer, beyond)) {
            self->has_room = WITS_PUSH(self->allocator, self->finder->floors->cuts, side);
        }
    }
}

static bool cut_at_heights(const fixture_floor_finder* finder, const wits_allocator* allocator) {
    const wits_mesh* mesh = finder->mesh;
    wits_lattice_box box = wits_boundary_edge_box(&finder->loops->items[0]);
    for (int i = 1; i < finder->loops->count; i++) {
        box = wits_lattice_box_add(box, finder->loops->items[i].segment.from);
    }
    wits_vec2 low = wits_from_lattice(box.low, mesh->step);
    wits_vec2 high = wits_from_lattice(box.high, mesh->step);
    floor_cutter self = {finder, allocator, {low.x, low.z}, {high.x, high.z}, 0, true};
    for (int i = 0; i < finder->floors->taken.list.count; i++) {
        wits_keyed taken = finder->floors->taken.list.items[i];
        self.layer = mesh->polygons.items[taken.key].layer;
        wits_cut_into_planar_parts(mesh, taken.value, (int)taken.key, cut_round_part, &self);
    }
    return self.has_room;
}

void wits_forget_fixture_floors(wits_fixture_floors* floors) {
    floors->round++;
    floors->polygons.count = 0;
    floors->cuts.count = 0;
}

bool wits_find_fixture_floor(wits_fixture_floors* floors, const wits_allocator* allocator, const wits_mesh* mesh,
                             const wits_boundary_edges* loops, wits_lattice_box box, const wits_region* region) {
    if (!WITS_RESERVE(allocator, floors->by_slot, region->slot + 1) ||
        !WITS_RESERVE(allocator, floors->is_taken, mesh->polygon_spans.end) ||
        !WITS_RESERVE(allocator, floors->taken.list, mesh->polygon_spans.end)) {
        return false;
    }
    if (floors->by_slot.items[region->slot].round == floors->round + 1) {
        return true;
    }
    fixture_floor_finder self = {floors, mesh, loops, box, region, false};
    take_floor(&self, true);
    bool has_room = wits_sort(&floors->taken, allocator);
    bool follows_slopes = has_room && !passes_over_itself(&self);
    int first_cut = floors->cuts.count;
    if (has_room && !follows_slopes) {
        take_floor(&self, false);
        has_room = wits_sort(&floors->taken, allocator) && cut_at_heights(&self, allocator);
    }
    wits_span cuts = {first_cut, floors->cuts.count - first_cut};
    wits_span polygons = {floors->polygons.count, floors->taken.list.count};
    for (int i = 0; has_room && i < polygons.count; i++) {
        has_room = WITS_PUSH(allocator, floors->polygons, (int)floors->taken.list.items[i].key);
    }
    floors->by_slot.items[region->slot] =
        (wits_fixture_floor){has_room ? floors->round + 1 : 0, polygons, cuts, follows_slopes};
    keep_taken(floors, 0);
    return has_room;
}

bool wits_add_fixture_cuts(const wits_fixture_floors* floors, const wits_allocator* allocator,
                           const wits_region* region, wits_boundary_edge style, wits_boundary_edges* loops) {
    wits_span cuts = floors->by_slot.items[region->slot].cuts;
    bool has_room = true;
    for (int i = cuts.first; has_room && i < wits_span_end(cuts); i++) {
        wits_boundary_edge back = style;
        style.segment = floors->cuts.items[i];
        back.segment = (wits_segment){style.segment.to, style.segment.from};
        has_room = WITS_PUSH(allocator, *loops, style) && WITS_PUSH(allocator, *loops, back);
    }
    return has_room;
}

// The part of the shared list that has a region's polygons in one tile.
static wits_span polygons_in_tile(const wits_fixture_floors* floors, const wits_mesh* mesh, const wits_region* region,
                                  int tile) {
    wits_span all = floors->by_slot.items[region->slot].polygons;
    wits_span own = wits_base_patch(mesh, tile)->polygons;
    int ends[2];
    for (int side = 0; side < 2; side++) {
        ends[side] = all.first;
        WITS_BISECT(ends[side], wits_span_end(all), i, floors->polygons.items[i] < own.first + side * own.count);
    }
    return (wits_span){ends[0], ends[1] - ends[0]};
}

bool wits_region_is_on_layer(const wits_fixture_floors* floors, const wits_mesh* mesh, const wits_region* region,
                             int tile, int layer) {
    wits_span span = polygons_in_tile(floors, mesh, region, tile);
    bool is_on = false;
    for (int i = span.first; !is_on && i < wits_span_end(span); i++) {
        is_on = mesh->polygons.items[floors->polygons.items[i]].layer == layer;
    }
    return is_on;
}

bool wits_region_reaches(const wits_fixture_floors* floors, const wits_mesh* mesh, const wits_region* region, int tile,
                         int layer, wits_lattice_point point) {
    wits_vec2 at = wits_from_lattice(point, mesh->step);
    bool reaches = is_within_heights(mesh, region, layer, at);
    if (reaches || !floors->by_slot.items[region->slot].follows_slopes) {
        return reaches;
    }
    double near = SLIVER_STEPS * (double)mesh->step;
    wits_span span = polygons_in_tile(floors, mesh, region, tile);
    for (int i = span.first; !reaches && i < wits_span_end(span); i++) {
        int polygon = floors->polygons.items[i];
        reaches = mesh->polygons.items[polygon].layer == layer &&
                  wits_polygon_closest(mesh, polygon, at).distance_squared <= near * near;
    }
    return reaches;
}

void wits_fixture_floors_release(wits_fixture_floors* floors, const wits_allocator* allocator) {
    wits_release(allocator, floors->by_slot.items);
    wits_release(allocator, floors->polygons.items);
    wits_release(allocator, floors->cuts.items);
    wits_release(allocator, floors->is_taken.items);
    wits_sorter_release(&floors->taken, allocator);
}
