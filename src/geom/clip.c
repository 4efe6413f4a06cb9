// The Sutherland-Hodgman loop, and the planes that callers clip by.
#include "geom/clip.h"

#include <string.h>

WITS_INLINE wits_clip_point clip_corner_at(const void* corners, size_t size, int index) {
    wits_clip_point corner = {0};
    memcpy(&corner, (const char*)corners + (size_t)index * size, size);
    return corner;
}

// Each corner takes `size` bytes: a wits_clip_point, or only the wits_offset that one starts with.
WITS_INLINE int clip_polygon(const void* corners, size_t size, int count, wits_half_space keep, double tolerance,
                             void* kept, int room) {
    if (count == 0) {
        return 0;
    }
    int kept_count = 0;
    wits_clip_point b = clip_corner_at(corners, size, 0);
    double to = wits_half_space_depth(keep, b);
    for (int i = 0; i < count && kept_count + 2 <= room; i++) {
        wits_clip_point a = b;
        double from = to;
        b = clip_corner_at(corners, size, i + 1 < count ? i + 1 : 0);
        to = wits_half_space_depth(keep, b);
        if (from >= -tolerance) {
            memcpy((char*)kept + (size_t)kept_count++ * size, &a, size);
        }
        if ((from > tolerance && to < -tolerance) || (from < -tolerance && to > tolerance)) {
            double fraction = from / (from - to);
            wits_clip_point crossing = {{a.at.x + (b.at.x - a.at.x) * fraction, a.at.z + (b.at.z - a.at.z) * fraction},
                                        a.y + (b.y - a.y) * fraction};
            memcpy((char*)kept + (size_t)kept_count++ * size, &crossing, size);
        }
    }
    return kept_count;
}

int wits_clip_to_half_space(const wits_clip_point* corners, int count, wits_half_space keep, wits_clip_point* kept,
                            int room) {
    return clip_polygon(corners, sizeof *corners, count, keep, 0, kept, room);
}

int wits_clip(const wits_clip_point* corners, int count, wits_offset normal, double least, wits_clip_point* kept,
              int room) {
    return wits_clip_to_half_space(corners, count, (wits_half_space){normal, 0, least}, kept, room);
}

int wits_clip_flat(const wits_offset* corners, int count, wits_offset normal, double least, double tolerance,
                   wits_offset* kept, int room) {
    return clip_polygon(corners, sizeof *corners, count, (wits_half_space){normal, 0, least}, tolerance, kept, room);
}

int wits_clip_to_left(const wits_clip_point* corners, int count, wits_vec2 from, wits_vec2 to, wits_clip_point* kept,
                      int room) {
    wits_offset along = wits_offset_to(from, to);
    wits_offset left = {-along.z, along.x};
    return wits_clip(corners, count, left, wits_offset_dot(left, (wits_offset){from.x, from.z}), kept, room);
}

int wits_clip_to_heights(wits_clip_point* corners, int count, double low, double high, wits_clip_point* spare,
                         int room) {
    count = wits_clip_to_half_space(corners, count, (wits_half_space){{0, 0}, 1, low}, spare, room);
    return wits_clip_to_half_space(spare, count, (wits_half_space){{0, 0}, -1, -high}, corners, room);
}

int wits_clip_to_box(wits_clip_point* corners, int count, wits_offset low, wits_offset high, wits_clip_point* spare,
                     int room) {
    count = wits_clip(corners, count, (wits_offset){1, 0}, low.x, spare, room);
    count = wits_clip(spare, count, (wits_offset){-1, 0}, -high.x, corners, room);
    count = wits_clip(corners, count, (wits_offset){0, 1}, low.z, spare, room);
    return wits_clip(spare, count, (wits_offset){0, -1}, -high.z, corners, room);
}
