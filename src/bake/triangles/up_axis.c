// Guesses a level's up axis from the projected areas of its faces.
#include "bake/triangles/up_axis.h"

#include <math.h>

// The projected area along an axis: of the faces that point along it, and of those that point against it.
typedef struct facing_areas {
    double along, against;
} facing_areas;

static void add_area(facing_areas* areas, double twice_area) {
    *(twice_area > 0 ? &areas->along : &areas->against) += fabs(twice_area) / 2;
}

// The up axis is the odd one out. Walls come in pairs that face each other, while ground may have no ceiling to match
// it. A level also has more floor than wall, and is wider than it is tall.
static bool looks_z_up(const wits_bake_source* source, facing_areas x, facing_areas y, facing_areas z) {
    double open_y = fabs(y.along - y.against);
    double open_z = z.along - z.against;
    bool has_open_ground = z.along > y.along && open_z > 3 * open_y && open_z > y.along / 4;
    bool is_largest = z.along > y.along && z.along > x.along && open_y < y.along / 2;
    bool is_thinnest = 1.5 * ((double)source->high.z - source->low.z) < (double)source->high.y - source->low.y;
    return has_open_ground || (is_largest && is_thinnest);
}

bool wits_warn_if_z_is_up(wits_bake_source* source) {
    facing_areas x = {0}, y = {0}, z = {0};
    for (int i = 0; i < source->triangle_count; i++) {
        wits_face_normal normal = wits_normal_of_face(&source->corners[3 * i]);
        add_area(&x, normal.x);
        add_area(&y, normal.y);
        add_area(&z, normal.z);
    }
    return source->options.up != WITS_UP_UNSAID || !looks_z_up(source, x, y, z) ||
           wits_warn(&source->warnings, &source->allocator, (wits_source){0},
                     "this level seems to have z up, so that its walls are baked as its floor: an area of %.4g faces "
                     "along z, and %.4g along y; say which axis is up with --up z or --up y, or 'up' in a scene",
                     z.along, y.along);
}
