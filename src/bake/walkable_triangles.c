// Collects the upward-facing triangles, and answers height and overlap queries on them.
#include "bake/walkable_triangles.h"

// Steeper than this, in rise over run, a triangle is a wall.
#define STEEPEST_WALKABLE 20
#define MOST_WALKABLE_BUCKETS 4096

static bool make_walkable(wits_walkable_triangle* walkable, const wits_voxel_frame* frame, const wits_vec3* corners) {
    wits_convex_polygon outline = {.count = 3};
    double y[3];
    for (int i = 0; i < 3; i++) {
        outline.corners[i] = (wits_offset){((double)corners[i].x - frame->origin.x) / frame->cell,
                                           ((double)corners[i].z - frame->origin.z) / frame->cell};
        y[i] = ((double)corners[i].y - frame->origin.y) / frame->cell_height;
    }
    double twice_area = 2 * wits_convex_area(&outline);
    if (twice_area < 1e-9) {
        return false;
    }
    const wits_offset* c = outline.corners;
    double along_x = ((c[1].z - c[0].z) * (y[2] - y[0]) - (c[2].z - c[0].z) * (y[1] - y[0])) / twice_area;
    double along_z = ((c[2].x - c[0].x) * (y[1] - y[0]) - (c[1].x - c[0].x) * (y[2] - y[0])) / twice_area;
    wits_offset low;
    wits_offset high;
    wits_convex_extent(&outline, &low, &high);
    *walkable = (wits_walkable_triangle){
        .height = {along_x, along_z, y[0] - along_x * c[0].x - along_z * c[0].z},
        .sides = {wits_edge_distance(c[0], c[1]), wits_edge_distance(c[1], c[2]), wits_edge_distance(c[2], c[0])},
        .low = {(float)low.x, (float)fmin(fmin(y[0], y[1]), y[2]), (float)low.z},
        .high = {(float)high.x, (float)fmax(fmax(y[0], y[1]), y[2]), (float)high.z}};
    // The longest side is the nearest to the corner that it faces.
    for (int i = 1; i < 3; i++) {
        int longest = walkable->longest_side;
        if (wits_plane_at(walkable->sides[i], c[(i + 2) % 3]) <
            wits_plane_at(walkable->sides[longest], c[(longest + 2) % 3])) {
            walkable->longest_side = i;
        }
    }
    return hypot(along_x, along_z) * frame->cell_height / frame->cell < STEEPEST_WALKABLE;
}

static wits_lattice_point column_under(wits_vec3 point) {
    return (wits_lattice_point){(int)point.x, (int)point.z};
}

bool wits_walkables_fill(wits_walkable_triangles* walkables, const wits_allocator* allocator,
                         const wits_bake_source* source, const wits_voxel_frame* frame) {
    for (int i = 0; i < source->triangle_count; i++) {
        wits_walkable_triangle walkable;
        if (make_walkable(&walkable, frame, &source->corners[3 * i]) &&
            !WITS_PUSH(allocator, walkables->all, walkable)) {
            return false;
        }
    }
    int count = walkables->all.count;
    wits_lattice_box* boxes = WITS_NEW(allocator, wits_lattice_box, count);
    if (!boxes) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        boxes[i] =
            (wits_lattice_box){column_under(walkables->all.items[i].low), column_under(walkables->all.items[i].high)};
    }
    wits_lattice_box area = {{0, 0}, {frame->settings.columns, frame->settings.rows}};
    int side = wits_maxi(wits_buckets_side_for(area, wits_clampi(count, 1, MOST_WALKABLE_BUCKETS)), 8);
    bool is_filled = wits_buckets_fill(&walkables->buckets, allocator, area, side, boxes, count);
    wits_release(allocator, boxes);
    return is_filled;
}

void wits_walkables_release(wits_walkable_triangles* walkables, const wits_allocator* allocator) {
    wits_release(allocator, walkables->all.items);
    wits_buckets_release(&walkables->buckets, allocator);
}

static bool walkable_touches(const wits_walkable_triangle* walkable, wits_vec3 low, wits_vec3 high) {
    return walkable->low.x <= high.x && walkable->low.y <= high.y && walkable->low.z <= high.z &&
           walkable->high.x >= low.x && walkable->high.y >= low.y && walkable->high.z >= low.z;
}

bool wits_walkables_find(wits_walkable_triangles* walkables, const wits_allocator* allocator, wits_vec3 low,
                         wits_vec3 high, wits_walkable_list* list) {
    int search = ++walkables->search_count;
    wits_lattice_point first = wits_buckets_square(&walkables->buckets, column_under(low));
    wits_lattice_point last = wits_buckets_square(&walkables->buckets, column_under(high));
    for (int z = first.z; z <= last.z; z++) {
        for (int x = first.x; x <= last.x; x++) {
            wits_bucket bucket = wits_buckets_at(&walkables->buckets, (wits_lattice_point){x, z});
            for (int i = 0; i < bucket.count; i++) {
                wits_walkable_triangle* walkable = &walkables->all.items[bucket.items[i]];
                bool is_wanted = walkable->listed_in != search && walkable_touches(walkable, low, high);
                walkable->listed_in = search;
                if (is_wanted && !WITS_PUSH(allocator, *list, bucket.items[i])) {
                    return false;
                }
            }
        }
    }
    return true;
}

void wits_walkable_part(const wits_walkable_triangle* walkable, const wits_convex_polygon* piece,
                        wits_convex_polygon* part) {
    wits_convex_polygon spare;
    wits_convex_clip(piece, walkable->sides[0], part);
    wits_convex_clip(part, walkable->sides[1], &spare);
    wits_convex_clip(&spare, walkable->sides[2], part);
}

double wits_walkable_distance(const wits_walkable_triangle* walkable, wits_offset point) {
    // Beyond a sharp corner both sides' lines are near, so the bounding box gives the distance there.
    double distance = fmax(fmax(walkable->low.x - point.x, point.x - walkable->high.x),
                           fmax(walkable->low.z - point.z, point.z - walkable->high.z));
    for (int i = 0; i < 3; i++) {
        distance = fmax(distance, -wits_plane_at(walkable->sides[i], point));
    }
    return fmax(distance, 0);
}

double wits_walkable_height(const wits_walkable_triangle* walkable, wits_offset point) {
    return fmin(fmax(wits_plane_at(walkable->height, point), walkable->low.y), walkable->high.y);
}
