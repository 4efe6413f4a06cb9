// Erodes or bakes a level for one radius, chooses the tile size, and bins the edges into tiles.
#include "nav/build/eroded_outline.h"

#include "base/error.h"
#include "geom/erode.h"
#include "nav/build/bevel_corners.h"
#include "nav/build/layers.h"
#include "nav/level/level.h"

// Tile borders add polygons, which slows search, but a tile can only be rebuilt whole. As a compromise, each tile gets
// about this many boundary edges.
#define BOUNDARIES_IN_A_TILE 1000.0
#define WIDEST_TILE_UNITS 128.0 // An empty tile may yet fill up with obstacles.
#define NARROWEST_TILE_STEPS 64.0
#define MOST_TILES 65536

static wits_status bake_boundaries(wits_eroded_outline* eroded, wits_error* error) {
    const wits_level* level = eroded->level;
    const wits_allocator* allocator = &level->allocator;
    wits_surface surface = {0};
    eroded->terrain = (wits_terrain){.step = level->step, .headroom = level->baker.headroom};
    wits_status status = level->baker.bake(level->baker.context, eroded->radius, allocator, &surface, error);
    if (!status && !wits_bevel_corners(&surface, level->baker.headroom / 100, allocator)) {
        status = wits_fail_memory(error);
    }
    status =
        status ? status : wits_split_into_layers(&surface, allocator, &eroded->boundaries, &eroded->terrain, error);
    eroded->layer_count = eroded->terrain.layers.count;
    eroded->slack += 1.5f * surface.error;
    eroded->unit = wits_maxf(eroded->unit, 2 * surface.error);
    for (int i = 0; i < eroded->boundaries.count; i++) {
        wits_lattice_point point = eroded->boundaries.items[i].segment.from;
        eroded->box = wits_lattice_box_add(eroded->box, point);
        eroded->digest = wits_hash_int(wits_hash_int(eroded->digest, point.x), point.z);
    }
    wits_surface_release(&surface, allocator);
    return status;
}

static wits_status erode_boundaries(wits_eroded_outline* eroded, wits_error* error) {
    const wits_level* level = eroded->level;
    wits_lattice_box box = level->box;
    bool can_fit = 2 * eroded->radius_steps < wits_mini(box.high.x - box.low.x, box.high.z - box.low.z);
    wits_boundary_edge style = {.beyond = WITS_NO_LAYER};
    eroded->layer_count = 1;
    return !can_fit || wits_erode(&level->outlines, eroded->radius_steps, style, &level->allocator, &eroded->boundaries)
               ? WITS_OK
               : wits_fail_memory(error);
}

static int choose_tile_side(const wits_eroded_outline* eroded) {
    const wits_level* level = eroded->level;
    double width = eroded->box.high.x - eroded->box.low.x;
    double depth = eroded->box.high.z - eroded->box.low.z;
    double longer = fmax(fmax(width, depth), 1);
    double side = level->patch_size / level->step;
    if (level->patch_size == WITS_AUTO) {
        side = fmin(sqrt(width * depth * BOUNDARIES_IN_A_TILE / (eroded->boundaries.count + 1)),
                    WIDEST_TILE_UNITS * eroded->unit / level->step);
        side = ceil(longer / fmax(round(longer / fmax(side, 1)), 1));
    }
    return (int)fmax(fmin(side, longer), fmax(wits_buckets_side_for(eroded->box, MOST_TILES), NARROWEST_TILE_STEPS));
}

static bool bin_boundaries_into_tiles(wits_eroded_outline* eroded) {
    const wits_allocator* allocator = &eroded->level->allocator;
    wits_lattice_box* boxes = WITS_NEW(allocator, wits_lattice_box, eroded->boundaries.count);
    for (int i = 0; boxes && i < eroded->boundaries.count; i++) {
        // An edge on a tile border belongs to the tiles on both sides.
        boxes[i] = wits_boundary_edge_box(&eroded->boundaries.items[i]);
        boxes[i].low = (wits_lattice_point){boxes[i].low.x - 1, boxes[i].low.z - 1};
    }
    bool has_room = boxes && wits_buckets_fill(&eroded->tiles, allocator, eroded->box, choose_tile_side(eroded), boxes,
                                               eroded->boundaries.count);
    eroded->tile_count = eroded->tiles.columns * eroded->tiles.rows;
    wits_release(allocator, boxes);
    return has_room;
}

// In each row of tiles, adds the edge's change of winding number to the first tile corner that lies past it.
static void note_winding_changes(wits_eroded_outline* eroded, const wits_boundary_edge* boundary) {
    int* windings = eroded->windings + (size_t)boundary->layer * (size_t)eroded->tile_count;
    wits_lattice_box squares = wits_buckets_squares(&eroded->tiles, wits_boundary_edge_box(boundary));
    for (int row = squares.low.z; row <= squares.high.z; row++) {
        int last = wits_mini(squares.high.x + 1, eroded->tiles.columns - 1);
        for (int column = squares.low.x, change = 0; column <= last && !change; column++) {
            wits_lattice_point square = {column, row};
            change = wits_winding_change(boundary->segment,
                                         wits_ray_from_outside(wits_buckets_box(&eroded->tiles, square).low));
            windings[wits_buckets_number(&eroded->tiles, square)] += change;
        }
    }
}

static bool find_corner_windings(wits_eroded_outline* eroded) {
    size_t count = (size_t)eroded->layer_count * (size_t)eroded->tile_count;
    eroded->windings = WITS_NEW(&eroded->level->allocator, int, count);
    if (!eroded->windings) {
        return false;
    }
    for (int i = 0; i < eroded->boundaries.count; i++) {
        note_winding_changes(eroded, &eroded->boundaries.items[i]);
    }
    for (size_t i = 0; i < count; i++) {
        eroded->windings[i] += i % (size_t)eroded->tiles.columns ? eroded->windings[i - 1] : 0;
    }
    return true;
}

wits_eroded_outline* wits_eroded_outline_create(const wits_level* level, float radius, wits_error* error) {
    wits_eroded_outline* eroded = WITS_NEW(&level->allocator, wits_eroded_outline, 1);
    if (!eroded) {
        wits_fail_memory(error);
        return NULL;
    }
    int extent = wits_maxi(level->box.high.x - level->box.low.x, level->box.high.z - level->box.low.z);
    *eroded = (wits_eroded_outline){
        .level = level,
        .radius = radius,
        .radius_steps = (int)fmin(ceil((double)radius / (double)level->step), 2 * WITS_LATTICE_LIMIT),
        .unit = level->cell_size > 0 ? level->cell_size : wits_maxf(2.5f * radius, (float)extent * level->step / 512),
        .slack = 1.5f * radius, // The corner of a room is 1.42 radii from the nearest place to stand.
        .box = level->box,
    };
    wits_status status = level->baker.bake ? bake_boundaries(eroded, error) : erode_boundaries(eroded, error);
    if (!status && (!bin_boundaries_into_tiles(eroded) || !find_corner_windings(eroded))) {
        status = wits_fail_memory(error);
    }
    if (status) {
        wits_eroded_outline_destroy(eroded);
        return NULL;
    }
    return eroded;
}

void wits_eroded_outline_destroy(wits_eroded_outline* eroded) {
    if (!eroded) {
        return;
    }
    if (eroded->index) {
        eroded->destroy_index(eroded->index, &eroded->level->allocator);
    }
    const wits_allocator* allocator = &eroded->level->allocator;
    wits_release(allocator, eroded->boundaries.items);
    wits_buckets_release(&eroded->tiles, allocator);
    wits_release(allocator, eroded->windings);
    wits_terrain_release(&eroded->terrain, allocator);
    wits_release(allocator, eroded);
}

// A line may start or end on a wall, give or take rounding.
static bool goes_through(wits_segment wall, wits_segment line) {
    double margin = 2 * wits_offset_length((wits_offset){wall.to.x - wall.from.x, wall.to.z - wall.from.z});
    return wits_winding_change(wall, line) && fabs((double)wits_lattice_side(wall.from, wall.to, line.from)) > margin &&
           fabs((double)wits_lattice_side(wall.from, wall.to, line.to)) > margin;
}

bool wits_eroded_outline_blocks_line(const wits_eroded_outline* eroded, int layer, wits_vec2 from, wits_vec2 to) {
    wits_segment line = {wits_to_lattice(from, eroded->level->step), wits_to_lattice(to, eroded->level->step)};
    wits_lattice_box squares = wits_buckets_squares(&eroded->tiles, wits_lattice_box_of(line.from, line.to));
    WITS_EACH_SQUARE (square, squares) {
        wits_bucket bucket = wits_buckets_at(&eroded->tiles, square);
        for (int i = 0; i < bucket.count; i++) {
            const wits_boundary_edge* boundary = &eroded->boundaries.items[bucket.items[i]];
            if (boundary->layer == layer && boundary->beyond == WITS_NO_LAYER &&
                goes_through(boundary->segment, line)) {
                return true;
            }
        }
    }
    return false;
}
