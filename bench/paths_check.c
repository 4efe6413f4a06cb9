#include "paths_check.h"

#include <math.h>

static wits_vec3 raised(wits_vec3 point, float by) {
    return (wits_vec3){point.x, point.y + by, point.z};
}

// A point may be just over a crack, so this looks a little to each side as well.
static bool has_floor(const wits_soup* soup, wits_vec3 point) {
    static const float aside[][2] = {{0, 0}, {0.1f, 0.2f}, {-0.2f, 0.1f}, {-0.1f, -0.2f}, {0.2f, -0.1f}};
    bool is_found = false;
    for (int i = 0; !is_found && i < WITS_COUNT_OF(aside); i++) {
        wits_vec3 at = {point.x + aside[i][0], point.y, point.z + aside[i][1]};
        is_found = wits_soup_raycast(soup, raised(at, 1), raised(at, -1)) <= 1;
    }
    return is_found;
}

static int count_on_floor(const wits_soup* soup, const wits_vec3* points, int count) {
    int on_floor = 0;
    for (int i = 0; i < count; i++) {
        on_floor += has_floor(soup, points[i]);
    }
    return on_floor;
}

bool path_has_heights(const wits_soup* soup, const wits_vec3* points, int count) {
    return count_on_floor(soup, points, count) == count;
}

bool path_has_most_heights(const wits_soup* soup, const wits_vec3* points, int count) {
    return 2 * count_on_floor(soup, points, count) >= count;
}

bool path_is_clear(const wits_soup* soup, const wits_vec3* points, int count) {
    bool is_clear = true;
    for (int i = 1; is_clear && i < count; i++) {
        is_clear = isinf(wits_soup_raycast(soup, raised(points[i - 1], 1), raised(points[i], 1))) &&
                   isinf(wits_soup_raycast(soup, raised(points[i - 1], 1.7f), raised(points[i], 1.7f)));
    }
    return is_clear;
}
