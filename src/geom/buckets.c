// Bins bounding boxes into a uniform grid.
#include "geom/buckets.h"

#include "base/invariant.h"

#include <string.h>

int wits_buckets_side_for(wits_lattice_box area, int count) {
    double width = area.high.x - area.low.x;
    double depth = area.high.z - area.low.z;
    double fraction = 1.0 / wits_maxi(count, 1);
    double side = sqrt(width * depth * fraction);
    double along_a_strip = (width + depth) * fraction;
    return (int)(side > along_a_strip ? side : along_a_strip) + 1;
}

// A counting sort in two passes. Without `items`, it counts each square's boxes into its start, and returns the total.
// With `items`, it fills each square from its end, which leaves each start where it belongs.
static int64_t bin_boxes(wits_buckets* buckets, const wits_lattice_box* boxes, int count, int* items) {
    int64_t total = 0;
    for (int i = count - 1; i >= 0; i--) {
        wits_lattice_point low = wits_buckets_square(buckets, boxes[i].low);
        wits_lattice_point high = wits_buckets_square(buckets, boxes[i].high);
        for (int row = low.z; row <= high.z; row++) {
            int* starts = &buckets->starts.items[row * buckets->columns];
            for (int column = low.x; column <= high.x; column++, total++) {
                if (items) {
                    items[--starts[column]] = i;
                } else {
                    starts[column]++;
                }
            }
        }
    }
    return total;
}

bool wits_buckets_fill(wits_buckets* buckets, const wits_allocator* allocator, wits_lattice_box area, int side,
                       const wits_lattice_box* boxes, int count) {
    WITS_ASSERT(side > 0);
    wits_buckets grid = wits_buckets_grid(area, side);
    grid.starts = buckets->starts;
    grid.items = buckets->items;
    *buckets = grid;
    int squares = buckets->columns * buckets->rows;
    if (!WITS_RESERVE(allocator, buckets->starts, squares + 1)) {
        return false;
    }
    int* starts = memset(buckets->starts.items, 0, (size_t)(squares + 1) * sizeof(int));
    int64_t total = bin_boxes(buckets, boxes, count, NULL);
    if (!WITS_RESERVE(allocator, buckets->items, total + 1)) {
        return false;
    }
    for (int square = 1; square <= squares; square++) {
        starts[square] += starts[square - 1];
    }
    bin_boxes(buckets, boxes, count, buckets->items.items);
    return true;
}

void wits_buckets_release(wits_buckets* buckets, const wits_allocator* allocator) {
    wits_release(allocator, buckets->starts.items);
    wits_release(allocator, buckets->items.items);
}
