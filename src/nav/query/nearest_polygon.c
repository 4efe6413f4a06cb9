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
        if (wits_is_reached_from(rings->mesh, rings->island, polygon)) {
            rings->visit(rings, polygon);
        }
    }
}

void wits_visit_rings_in(wits_ring_search* rings, int tile) {
    const wits_mesh* mesh = rings->mesh;
    rings->patch = rings->is_base ? &mesh->tiles[tile].base : wits_mesh_patch(mesh, tile);
    wits_lattice_box box = WITS_EMPTY_BOX;
    for (int i = rings->patch->parts.first; i < wits_span_end(rings->patch->parts); i++) {
        if (wits_island_leads_to(mesh, rings->island, mesh->parts.items[i].island)) {
            box = wits_lattice_box_join(box, mesh->parts.items[i].box);
        }
    }
    if (box.low.x <= box.high.x && is_near_enough(rings, box)) {
        visit_squares(rings, &rings->patch->buckets, box, visit_bucket);
    }
}

static void visit_tile(wits_ring_search* rings, wits_lattice_point square) {
    wits_visit_rings_in(rings, wits_buckets_number(&rings->mesh->eroded->tiles, square));
}

void wits_visit_rings(wits_ring_search* rings) {
    visit_squares(rings, &rings->mesh->eroded->tiles, rings->mesh->eroded->box, visit_tile);
}
