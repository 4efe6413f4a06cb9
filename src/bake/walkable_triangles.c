#include "bake/walkable_triangles.h"

#include <string.h>

// Steeper than this, in rise over run, a triangle is a wall.
#define STEEPEST_TREAD 20
#define MOST_TREAD_BUCKETS 4096

static bool make_tread(wits_tread* tread, const wits_voxel_frame* frame, const wits_vec3* corners) {
    wits_piece outline = {.count = 3};
    double y[3];
    for (int i = 0; i < 3; i++) {
        outline.corners[i] = (wits_offset){((double)corners[i].x - frame->origin.x) / frame->cell,
                                           ((double)corners[i].z - frame->origin.z) / frame->cell};
        y[i] = ((double)corners[i].y - frame->origin.y) / frame->cell_height;
    }
    double twice_area = 2 * wits_piece_area(&outline);
    if (twice_area < 1e-9) {
        return false;
    }
    const wits_offset* c = outline.corners;
    double along_x = ((c[1].z - c[0].z) * (y[2] - y[0]) - (c[2].z - c[0].z) * (y[1] - y[0])) / twice_area;
    double along_z = ((c[2].x - c[0].x) * (y[1] - y[0]) - (c[1].x - c[0].x) * (y[2] - y[0])) / twice_area;
    wits_offset low;
    wits_offset high;
    wits_piece_extent(&outline, &low, &high);
    *tread = (wits_tread){
        .height = {along_x, along_z, y[0] - along_x * c[0].x - along_z * c[0].z},
        .sides = {wits_edge_distance(c[0], c[1]), wits_edge_distance(c[1], c[2]), wits_edge_distance(c[2], c[0])},
        .low = {(float)low.x, (float)fmin(fmin(y[0], y[1]), y[2]), (float)low.z},
        .high = {(float)high.x, (float)fmax(fmax(y[0], y[1]), y[2]), (float)high.z}};
    // The longest side is the nearest to the corner that it faces.
    for (int i = 1; i < 3; i++) {
        int longest = tread->longest_side;
        if (wits_incline_at(tread->sides[i], c[(i + 2) % 3]) <
            wits_incline_at(tread->sides[longest], c[(longest + 2) % 3])) {
            tread->longest_side = i;
        }
    }
    return hypot(along_x, along_z) * frame->cell_height / frame->cell < STEEPEST_TREAD;
}

static wits_lattice_point column_under(wits_vec3 point) {
    return (wits_lattice_point){(int)point.x, (int)point.z};
}

bool wits_treads_fill(wits_treads* treads, const wits_allocator* allocator, const wits_bake_source* source,
                      const wits_voxel_frame* frame) {
    for (int i = 0; i < source->triangle_count; i++) {
        wits_tread tread;
        if (make_tread(&tread, frame, &source->corners[3 * i]) && !WITS_PUSH(allocator, treads->all, tread)) {
            return false;
        }
    }
    int count = treads->all.count;
    wits_lattice_box* boxes = WITS_NEW(allocator, wits_lattice_box, count);
    if (!boxes) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        boxes[i] = (wits_lattice_box){column_under(treads->all.items[i].low), column_under(treads->all.items[i].high)};
    }
    wits_lattice_box area = {{0, 0}, {frame->settings.columns, frame->settings.rows}};
    int side = wits_maxi(wits_buckets_side_for(area, wits_clampi(count, 1, MOST_TREAD_BUCKETS)), 8);
    bool is_filled = wits_buckets_fill(&treads->buckets, allocator, area, side, boxes, count);
    wits_release(allocator, boxes);
    return is_filled;
}

void wits_treads_release(wits_treads* treads, const wits_allocator* allocator) {
    wits_release(allocator, treads->all.items);
    wits_buckets_release(&treads->buckets, allocator);
}

static bool tread_touches(const wits_tread* tread, wits_vec3 low, wits_vec3 high) {
    return tread->low.x <= high.x && tread->low.y <= high.y && tread->low.z <= high.z && tread->high.x >= low.x &&
           tread->high.y >= low.y && tread->high.z >= low.z;
}

bool wits_treads_find(wits_treads* treads, const wits_allocator* allocator, wits_vec3 low, wits_vec3 high,
                      wits_tread_list* list) {
    int search = ++treads->search_count;
    wits_lattice_point first = wits_buckets_square(&treads->buckets, column_under(low));
    wits_lattice_point last = wits_buckets_square(&treads->buckets, column_under(high));
    for (int z = first.z; z <= last.z; z++) {
        for (int x = first.x; x <= last.x; x++) {
            wits_bucket bucket = wits_buckets_at(&treads->buckets, (wits_lattice_point){x, z});
            for (int i = 0; i < bucket.count; i++) {
                wits_tread* tread = &treads->all.items[bucket.items[i]];
                bool is_wanted = tread->listed_in != search && tread_touches(tread, low, high);
                tread->listed_in = search;
                if (is_wanted && !WITS_PUSH(allocator, *list, bucket.items[i])) {
                    return false;
                }
            }
        }
    }
    return true;
}

void wits_tread_part(const wits_tread* tread, const wits_piece* piece, wits_piece* part) {
    part->count = piece->count;
    memcpy(part->corners, piece->corners, (size_t)piece->count * sizeof piece->corners[0]);
    for (int i = 0; i < 3; i++) {
        wits_piece_cut(part, tread->sides[i]);
    }
}

double wits_tread_distance(const wits_tread* tread, wits_offset spot) {
    // The box stands in for the sides beyond a sharp corner, where they are both near.
    double distance =
        fmax(fmax(tread->low.x - spot.x, spot.x - tread->high.x), fmax(tread->low.z - spot.z, spot.z - tread->high.z));
    for (int i = 0; i < 3; i++) {
        distance = fmax(distance, -wits_incline_at(tread->sides[i], spot));
    }
    return fmax(distance, 0);
}

double wits_tread_height(const wits_tread* tread, wits_offset spot) {
    return fmin(fmax(wits_incline_at(tread->height, spot), tread->low.y), tread->high.y);
}
