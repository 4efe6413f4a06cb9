#include "nav/build/eroded_outline.h"

#include "base/error.h"
#include "geom/erode.h"
#include "nav/build/bevel_corners.h"
#include "nav/build/layers.h"
#include "nav/level/level.h"

// Seams add polygons, which slows search; but a tile can only be cut again whole. So each gets about this many strokes.
#define STROKES_IN_A_TILE 1000.0
#define WIDEST_TILE_UNITS 128.0 // An empty tile may yet fill up with obstacles.
#define NARROWEST_TILE_STEPS 64.0
#define MOST_TILES 65536

static wits_status bake_strokes(wits_plan* plan, wits_error* error) {
    const wits_level* level = plan->level;
    const wits_allocator* allocator = &level->allocator;
    wits_surface surface = {0};
    plan->terrain = (wits_terrain){.step = level->step, .headroom = level->baker.headroom};
    wits_status status = level->baker.bake(level->baker.context, plan->radius, allocator, &surface, error);
    if (!status && !wits_blunt_tips(&surface, level->baker.headroom / 100, allocator)) {
        status = wits_fail_memory(error);
    }
    status = status ? status : wits_split_into_layers(&surface, allocator, &plan->strokes, &plan->terrain, error);
    plan->layer_count = plan->terrain.layers.count;
    plan->slack += 1.5f * surface.error;
    plan->unit = wits_maxf(plan->unit, 2 * surface.error);
    for (int i = 0; i < plan->strokes.count; i++) {
        wits_lattice_point point = plan->strokes.items[i].segment.from;
        plan->box = wits_lattice_box_add(plan->box, point);
        plan->digest = wits_hash_int(wits_hash_int(plan->digest, point.x), point.z);
    }
    wits_surface_release(&surface, allocator);
    return status;
}

static wits_status erode_strokes(wits_plan* plan, wits_error* error) {
    const wits_level* level = plan->level;
    wits_lattice_box box = level->box;
    bool can_fit = 2 * plan->radius_steps < wits_mini(box.high.x - box.low.x, box.high.z - box.low.z);
    wits_stroke style = {.beyond = WITS_NO_LAYER};
    plan->layer_count = 1;
    return !can_fit || wits_erode(&level->outlines, plan->radius_steps, style, &level->allocator, &plan->strokes)
               ? WITS_OK
               : wits_fail_memory(error);
}

static int choose_tile_side(const wits_plan* plan) {
    const wits_level* level = plan->level;
    double width = plan->box.high.x - plan->box.low.x;
    double depth = plan->box.high.z - plan->box.low.z;
    double longer = fmax(fmax(width, depth), 1);
    double side = level->patch_size / level->step;
    if (level->patch_size == WITS_AUTO) {
        side = fmin(sqrt(width * depth * STROKES_IN_A_TILE / (plan->strokes.count + 1)),
                    WIDEST_TILE_UNITS * plan->unit / level->step);
        side = ceil(longer / fmax(round(longer / fmax(side, 1)), 1));
    }
    return (int)fmax(fmin(side, longer), fmax(wits_buckets_side_for(plan->box, MOST_TILES), NARROWEST_TILE_STEPS));
}

static bool deal_strokes_to_tiles(wits_plan* plan) {
    const wits_allocator* allocator = &plan->level->allocator;
    wits_lattice_box* boxes = WITS_NEW(allocator, wits_lattice_box, plan->strokes.count);
    for (int i = 0; boxes && i < plan->strokes.count; i++) {
        // A seam belongs to the tiles on both sides of it.
        boxes[i] = wits_stroke_box(&plan->strokes.items[i]);
        boxes[i].low = (wits_lattice_point){boxes[i].low.x - 1, boxes[i].low.z - 1};
    }
    bool has_room = boxes && wits_buckets_fill(&plan->tiles, allocator, plan->box, choose_tile_side(plan), boxes,
                                               plan->strokes.count);
    plan->tile_count = plan->tiles.columns * plan->tiles.rows;
    wits_release(allocator, boxes);
    return has_room;
}

// In each row of tiles, notes the stroke's change at the first corner that lies past it.
static void note_winding_changes(wits_plan* plan, const wits_stroke* stroke) {
    int* windings = plan->windings + (size_t)stroke->layer * (size_t)plan->tile_count;
    wits_lattice_box squares = wits_buckets_squares(&plan->tiles, wits_stroke_box(stroke));
    for (int row = squares.low.z; row <= squares.high.z; row++) {
        int last = wits_mini(squares.high.x + 1, plan->tiles.columns - 1);
        for (int column = squares.low.x, change = 0; column <= last && !change; column++) {
            wits_lattice_point square = {column, row};
            change = wits_winding_change(stroke->segment, wits_way_in_to(wits_buckets_box(&plan->tiles, square).low));
            windings[wits_buckets_number(&plan->tiles, square)] += change;
        }
    }
}

static bool find_corner_windings(wits_plan* plan) {
    size_t count = (size_t)plan->layer_count * (size_t)plan->tile_count;
    plan->windings = WITS_NEW(&plan->level->allocator, int, count);
    if (!plan->windings) {
        return false;
    }
    for (int i = 0; i < plan->strokes.count; i++) {
        note_winding_changes(plan, &plan->strokes.items[i]);
    }
    for (size_t i = 0; i < count; i++) {
        plan->windings[i] += i % (size_t)plan->tiles.columns ? plan->windings[i - 1] : 0;
    }
    return true;
}

wits_plan* wits_plan_create(const wits_level* level, float radius, wits_error* error) {
    wits_plan* plan = WITS_NEW(&level->allocator, wits_plan, 1);
    if (!plan) {
        wits_fail_memory(error);
        return NULL;
    }
    int extent = wits_maxi(level->box.high.x - level->box.low.x, level->box.high.z - level->box.low.z);
    *plan = (wits_plan){
        .level = level,
        .radius = radius,
        .radius_steps = (int)fmin(ceil((double)radius / (double)level->step), 2 * WITS_LATTICE_LIMIT),
        .unit = level->cell_size > 0 ? level->cell_size : wits_maxf(2.5f * radius, (float)extent * level->step / 512),
        .slack = 1.5f * radius, // The corner of a room is 1.42 radii from the nearest place to stand.
        .box = level->box,
    };
    wits_status status = level->baker.bake ? bake_strokes(plan, error) : erode_strokes(plan, error);
    if (!status && (!deal_strokes_to_tiles(plan) || !find_corner_windings(plan))) {
        status = wits_fail_memory(error);
    }
    if (status) {
        wits_plan_destroy(plan);
        return NULL;
    }
    return plan;
}

void wits_plan_destroy(wits_plan* plan) {
    if (!plan) {
        return;
    }
    if (plan->index) {
        plan->destroy_index(plan->index, &plan->level->allocator);
    }
    const wits_allocator* allocator = &plan->level->allocator;
    wits_release(allocator, plan->strokes.items);
    wits_buckets_release(&plan->tiles, allocator);
    wits_release(allocator, plan->windings);
    wits_terrain_release(&plan->terrain, allocator);
    wits_release(allocator, plan);
}

// A line may start or end on a wall, give or take rounding.
static bool goes_through(wits_segment wall, wits_segment line) {
    double margin = 2 * wits_offset_length((wits_offset){wall.to.x - wall.from.x, wall.to.z - wall.from.z});
    return wits_winding_change(wall, line) && fabs((double)wits_lattice_side(wall.from, wall.to, line.from)) > margin &&
           fabs((double)wits_lattice_side(wall.from, wall.to, line.to)) > margin;
}

bool wits_plan_has_wall_between(const wits_plan* plan, int layer, wits_vec2 from, wits_vec2 to) {
    wits_segment line = {wits_to_lattice(from, plan->level->step), wits_to_lattice(to, plan->level->step)};
    wits_lattice_box squares = wits_buckets_squares(&plan->tiles, wits_lattice_box_of(line.from, line.to));
    WITS_EACH_SQUARE (square, squares) {
        wits_bucket bucket = wits_buckets_at(&plan->tiles, square);
        for (int i = 0; i < bucket.count; i++) {
            const wits_stroke* stroke = &plan->strokes.items[bucket.items[i]];
            if (stroke->layer == layer && stroke->beyond == WITS_NO_LAYER && goes_through(stroke->segment, line)) {
                return true;
            }
        }
    }
    return false;
}
