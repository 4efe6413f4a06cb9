// Visits tiles and buckets in rings round a point.
#include "nav/query/nearest_polygon.h"

#include "nav/polygon.h"

typedef void square_visitor(wits_ring_search* rings, wits_lattice_point square);

static double gap_to_span(double value, double low, double high) {
    return value < low ? low - value : value > high ? value - high : 0;
}

static bool is_near_enough(const wits_ring_search* rings, wits_lattice_box box) {
    double step = rings->mesh->step;
    wits_offset gap = {gap_to_span(rings->point.x, step * box.low.x, step * box.high.x),
                       gap_to_span(rings->point.z, step * box.low.z, step * box.high.z)};
    return wits_offset_dot(gap, gap) <= rings->limit;
}

WITS_INLINE void visit_squares(wits_ring_search* rings, const wits_buckets* grid, wits_lattice_box box,
                               square_visitor* visit) {
    wits_lattice_box squares = wits_buckets_squares(grid, box);
    wits_lattice_point centre = wits_buckets_square(grid, wits_to_lattice(rings->point, rings->mesh->step));
    centre.x = wits_clampi(centre.x, squares.low.x, squares.high.x);
    centre.z = wits_clampi(centre.z, squares.low.z, squares.high.z);
    int last_ring = wits_maxi(squares.high.x - squares.low.x, squares.high.z - squares.low.z);
    for (int ring = 0; ring <= last_ring; ring++) {
        int low = centre.x - ring;
        int high = centre.x + ring;
        for (int z = wits_maxi(centre.z - ring, squares.low.z); z <= wits_mini(centre.z + ring, squares.high.z); z++) {
            bool is_whole_row = z == centre.z - ring || z == centre.z + ring;
            int first = is_whole_row ? wits_maxi(low, squares.low.x) : low >= squares.low.x ? low : high;
            for (int x = first; x <= wits_mini(high, squares.high.x); x += is_whole_row ? 1 : 2 * ring) {
                if (is_near_enough(rings, wits_buckets_box(grid, (wits_lattice_point){x, z}))) {
                    visit(rings, (wits_lattice_point){x, z});
                }
            }
        }
        double next_ring_gap = (double)ring * grid->side * rings->mesh->step;
        if (next_ring_gap * next_ring_gap > rings->limit) {
            break;
        }
    }
}

static void visit_bucket(wits_ring_search* rings, wits_lattice_point square) {
    wits_bucket bucket = wits_buckets_at(&rings->patch->buckets, square);
    for (int i = 0; i < bucket.count; i++) {
        int polygon = rings->patch->polygons.first + bucket.items[i];
        if (rings->is_base ||
            (wits_is_in_use(rings->mesh, polygon) && wits_is_reached_from(rings->mesh, rings->island, polygon))) {
            rings->visit(rings, polygon);
        }
    }
}

static void visit_patch(wits_ring_search* rings, const wits_patch* patch, wits_lattice_box wanted) {
    wits_lattice_box box = wits_lattice_box_meet(patch->box, wanted);
    if (box.low.x <= box.high.x && box.low.z <= box.high.z && patch->polygons.count > 0 && is_near_enough(rings, box)) {
        rings->patch = patch;
        visit_squares(rings, &patch->buckets, box, visit_bucket);
    }
}

void wits_visit_rings_in(wits_ring_search* rings, int number) {
    const wits_mesh* mesh = rings->mesh;
    const wits_tile* tile = &mesh->tiles[number];
    if (rings->is_base) {
        visit_patch(rings, &tile->base, tile->base.box);
        return;
    }
    wits_lattice_box box = WITS_EMPTY_BOX;
    for (int i = tile->parts.first; i < wits_span_end(tile->parts); i++) {
        if (wits_island_leads_to(mesh, rings->island, mesh->parts.items[i].island)) {
            box = wits_lattice_box_join(box, mesh->parts.items[i].box);
        }
    }
    WITS_EACH_PATCH (patch, tile) {
        visit_patch(rings, patch, box);
    }
}

static void visit_tile(wits_ring_search* rings, wits_lattice_point square) {
    wits_visit_rings_in(rings, wits_buckets_number(&rings->mesh->eroded->tiles, square));
}

void wits_visit_rings(wits_ring_search* rings) {
    visit_squares(rings, &rings->mesh->eroded->tiles, rings->mesh->eroded->box, visit_tile);
}
