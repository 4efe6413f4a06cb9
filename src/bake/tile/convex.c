// Measures, compares and clips convex polygons.
#include "bake/tile/convex.h"

bool wits_insert_interval(wits_intervals* intervals, const wits_allocator* allocator, wits_interval range) {
    if (!WITS_PUSH(allocator, *intervals, range)) {
        return false;
    }
    for (int i = intervals->count - 1; i > 0 && intervals->items[i - 1].low > range.low; i--) {
        WITS_SWAP(intervals->items[i - 1], intervals->items[i]);
    }
    return true;
}

double wits_convex_width(wits_convex polygon) {
    wits_rect rect = wits_convex_rect(polygon);
    double area = fabs(wits_convex_area(polygon));
    return area > 0 ? 1.5 * area / wits_offset_length(wits_offset_sub(rect.high, rect.low)) : 0;
}

wits_offset wits_convex_inner_point(wits_convex polygon) {
    wits_offset sum = {0};
    double total = 0;
    for (int i = 0; i < polygon.count; i++) {
        double weight = 1 + 0.137 * i * i;
        sum = wits_offset_along(sum, polygon.corners[i], weight);
        total += weight;
    }
    return (wits_offset){sum.x / total, sum.z / total};
}

int wits_convex_clip_to_rect(wits_convex polygon, wits_rect rect, double tolerance,
                             wits_offset kept[WITS_CLIPPED_CORNERS]) {
    if (wits_rect_holds(rect, wits_convex_rect(polygon))) {
        memcpy(kept, polygon.corners, (size_t)polygon.count * sizeof *kept);
        return polygon.count;
    }
    wits_offset spare[WITS_CLIPPED_CORNERS];
    int count = wits_convex_clip(polygon, (wits_half_plane){{1, 0}, rect.low.x}, tolerance, spare);
    count = wits_convex_clip((wits_convex){spare, count}, (wits_half_plane){{-1, 0}, -rect.high.x}, tolerance, kept);
    count = wits_convex_clip((wits_convex){kept, count}, (wits_half_plane){{0, 1}, rect.low.z}, tolerance, spare);
    return wits_convex_clip((wits_convex){spare, count}, (wits_half_plane){{0, -1}, -rect.high.z}, tolerance, kept);
}

wits_interval wits_segment_in_rect(wits_offset from, wits_offset to, wits_rect rect) {
    wits_offset along = wits_offset_sub(to, from);
    wits_interval range = wits_interval_where((wits_interval){0, 1}, from.x - rect.low.x, along.x);
    range = wits_interval_where(range, rect.high.x - from.x, -along.x);
    range = wits_interval_where(range, from.z - rect.low.z, along.z);
    return wits_interval_where(range, rect.high.z - from.z, -along.z);
}

double wits_segment_gap_squared(wits_offset from, wits_offset to, wits_offset point) {
    wits_offset along = wits_offset_sub(to, from);
    double fraction = wits_offset_dot(along, wits_offset_sub(point, from)) / wits_offset_dot(along, along);
    return wits_offset_gap_squared(wits_offset_along(from, along,
                                                     fraction > 1   ? 1
                                                     : fraction > 0 ? fraction
                                                                    : 0),
                                   point);
}
