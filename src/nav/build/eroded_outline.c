// Erodes a flat level for one radius and bins its edges into tiles, or has a level of triangles baked.
#include "nav/build/eroded_outline.h"

#include "base/error.h"
#include "geom/erode.h"
#include "nav/build/terrain_bake.h"
#include "nav/build/tile_size.h"
#include "nav/level/level.h"

static bool erode_boundaries(wits_eroded_outline* eroded) {
    const wits_level* level = eroded->level;
    wits_lattice_box box = level->box;
    bool can_fit = 2 * eroded->radius_steps < wits_mini(box.high.x - box.low.x, box.high.z - box.low.z);
    wits_boundary_edge style = {.beyond = WITS_NO_LAYER};
    eroded->layer_count = 1;
    return !can_fit ||
           wits_erode(&level->outlines, eroded->radius_steps, style, &level->allocator, &eroded->boundaries);
}

static bool bin_boundaries_into_tiles(wits_eroded_outline* eroded) {
    const wits_allocator* allocator = &eroded->level->allocator;
    wits_lattice_box* boxes = WITS_NEW(allocator, wits_lattice_box, eroded->boundaries.count);
    for (int i = 0; boxes && i < eroded->boundaries.count; i++) {
        // An edge on a tile border belongs to the tiles on both sides.
        boxes[i] = wits_boundary_edge_box(&eroded->boundaries.items[i]);
        boxes[i].low = (wits_lattice_point){boxes[i].low.x - 1, boxes[i].low.z - 1};
    }
    bool has_room = boxes && wits_buckets_fill(&eroded->tiles, allocator, eroded->box, wits_flat_tile_side(eroded),
                                               boxes, eroded->boundaries.count);
    eroded->tile_count = eroded->tiles.columns * eroded->tiles.rows;
    wits_release(allocator, boxes);
    return has_room;
}

// In each row of tiles, adds the edge's change of winding number to the first tile corner that lies past it.
static void note_winding_changes(wits_eroded_outline* eroded, const wits_boundary_edge* boundary) {
    wits_lattice_box squares = wits_buckets_squares(&eroded->tiles, wits_boundary_edge_box(boundary));
    for (int row = squares.low.z; row <= squares.high.z; row++) {
        int last = wits_mini(squares.high.x + 1, eroded->tiles.columns - 1);
        for (int column = squares.low.x, change = 0; column <= last && !change; column++) {
            wits_lattice_point square = {column, row};
            change = wits_winding_change(boundary->segment,
                                         wits_ray_from_outside(wits_buckets_box(&eroded->tiles, square).low));
            eroded->windings[wits_buckets_number(&eroded->tiles, square)] += change;
        }
    }
}

static bool find_corner_windings(wits_eroded_outline* eroded) {
    size_t count = (size_t)eroded->tile_count;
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
    wits_status status = WITS_OK;
    if (wits_is_baked(&level->geometry)) {
        eroded->unit = wits_maxf(2.5f * radius, level->geometry.settings.height / 2);
        eroded->slack = 1.6f * wits_maxf(radius, level->geometry.settings.height / 100); // A bake erodes a little more.
        status = wits_bake_terrain(eroded, error);
    } else if (!erode_boundaries(eroded) || !bin_boundaries_into_tiles(eroded) || !find_corner_windings(eroded)) {
        status = wits_fail_memory(error);
    }
    if (status) {
        wits_eroded_outline_destroy(eroded);
        return NULL;
    }
    return eroded;
}

void wits_drop_path_index(wits_eroded_outline* eroded) {
    if (eroded->index) {
        eroded->destroy_index(eroded->index, &eroded->level->allocator);
        eroded->index = NULL;
    }
}

void wits_eroded_outline_destroy(wits_eroded_outline* eroded) {
    if (!eroded) {
        return;
    }
    wits_drop_path_index(eroded);
    const wits_allocator* allocator = &eroded->level->allocator;
    wits_release(allocator, eroded->boundaries.items);
    wits_buckets_release(&eroded->tiles, allocator);
    wits_release(allocator, eroded->windings);
    wits_release_terrain(eroded);
    wits_release(allocator, eroded);
}

// A line may start or end on a wall, give or take rounding.
static bool goes_through(wits_segment wall, wits_segment line) {
    double margin = 2 * wits_offset_length((wits_offset){wall.to.x - wall.from.x, wall.to.z - wall.from.z});
    return wits_winding_change(wall, line) && fabs((double)wits_lattice_side(wall.from, wall.to, line.from)) > margin &&
           fabs((double)wits_lattice_side(wall.from, wall.to, line.to)) > margin;
}

bool wits_eroded_outline_blocks_line(const wits_eroded_outline* eroded, wits_vec2 from, wits_vec2 to) {
    wits_segment line = {wits_to_lattice(from, eroded->level->step), wits_to_lattice(to, eroded->level->step)};
    wits_lattice_box squares = wits_buckets_squares(&eroded->tiles, wits_lattice_box_of(line.from, line.to));
    bool is_blocked = false;
    WITS_EACH_SQUARE (square, squares) {
        wits_bucket bucket = wits_buckets_at(&eroded->tiles, square);
        for (int i = 0; !is_blocked && i < bucket.count; i++) {
            is_blocked = goes_through(eroded->boundaries.items[bucket.items[i]].segment, line);
        }
    }
    return is_blocked;
}
