#include "geom/clip.h"

// `up` is the normal's part along y.
static int clip_by_plane(const wits_clip_point* corners, int count, wits_offset normal, double up, double least,
                         wits_clip_point* kept, int room) {
    int kept_count = 0;
    for (int i = 0; i < count && kept_count + 2 <= room; i++) {
        wits_clip_point a = corners[i];
        wits_clip_point b = corners[(i + 1) % count];
        double from = wits_offset_dot(a.at, normal) + a.y * up - least;
        double to = wits_offset_dot(b.at, normal) + b.y * up - least;
        if (from >= 0) {
            kept[kept_count++] = a;
        }
        if ((from > 0 && to < 0) || (from < 0 && to > 0)) {
            double share = from / (from - to);
            wits_offset at = {a.at.x + (b.at.x - a.at.x) * share, a.at.z + (b.at.z - a.at.z) * share};
            kept[kept_count++] = (wits_clip_point){at, a.y + (b.y - a.y) * share};
        }
    }
    return kept_count;
}

int wits_clip(const wits_clip_point* corners, int count, wits_offset normal, double least, wits_clip_point* kept,
              int room) {
    return clip_by_plane(corners, count, normal, 0, least, kept, room);
}

int wits_clip_to_left(const wits_clip_point* corners, int count, wits_vec2 from, wits_vec2 to, wits_clip_point* kept,
                      int room) {
    wits_offset along = wits_offset_to(from, to);
    wits_offset left = {-along.z, along.x};
    return wits_clip(corners, count, left, wits_offset_dot(left, (wits_offset){from.x, from.z}), kept, room);
}

int wits_clip_to_heights(wits_clip_point* corners, int count, double low, double high, wits_clip_point* spare,
                         int room) {
    count = clip_by_plane(corners, count, (wits_offset){0}, 1, low, spare, room);
    return clip_by_plane(spare, count, (wits_offset){0}, -1, -high, corners, room);
}

int wits_clip_to_box(wits_clip_point* corners, int count, wits_offset low, wits_offset high, wits_clip_point* spare,
                     int room) {
    count = wits_clip(corners, count, (wits_offset){1, 0}, low.x, spare, room);
    count = wits_clip(spare, count, (wits_offset){-1, 0}, -high.x, corners, room);
    count = wits_clip(corners, count, (wits_offset){0, 1}, low.z, spare, room);
    return wits_clip(spare, count, (wits_offset){0, -1}, -high.z, corners, room);
}
