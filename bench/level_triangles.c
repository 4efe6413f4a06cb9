#include "level_triangles.h"

#include "base/error.h"
#include "load/level/model.h"

#include <math.h>

static void add_corner(triangle_soup* soup, wits_vec3 corner) {
    wits_allocator heap = wits_allocator_or_default(NULL);
    if (!WITS_PUSH(&heap, soup->corners, corner)) {
        wits_fail_memory(&soup->error);
    }
}

triangle_soup read_triangles(const char* path) {
    wits_load_level_options options;
    wits_load_level_options_init(&options);
    triangle_soup soup = {0};
    wits_model model;
    wits_model_read(&model, path, &options, &soup.error);
    for (int i = 0; !soup.error.status && i < model.corners.count; i++) {
        add_corner(&soup, model.corners.items[i]);
    }
    wits_model_release(&model);
    return soup;
}

static void add_quad(triangle_soup* soup, wits_vec3 a, wits_vec3 b, wits_vec3 c, wits_vec3 d) {
    const wits_vec3 corners[] = {a, b, c, a, c, d};
    for (int i = 0; i < 6; i++) {
        add_corner(soup, corners[i]);
    }
}

static wits_vec3 hill_point(int column, int row) {
    float x = 2 * (float)column;
    float z = 2 * (float)row;
    return (wits_vec3){x, 8 * sinf(x / 13) * sinf(z / 17) + 2.5f * sinf(x / 5 + z / 7), z};
}

triangle_soup make_hills(void) {
    triangle_soup soup = {0};
    for (int z = 0; z < 100; z++) {
        for (int x = 0; x < 100; x++) {
            add_quad(&soup, hill_point(x, z), hill_point(x, z + 1), hill_point(x + 1, z + 1), hill_point(x + 1, z));
        }
    }
    return soup;
}

// A floor between two corners, which slopes along z if their heights differ.
static void add_floor(triangle_soup* soup, wits_vec3 low, wits_vec3 high) {
    add_quad(soup, low, (wits_vec3){low.x, high.y, high.z}, high, (wits_vec3){high.x, low.y, low.z});
}

static void add_wall(triangle_soup* soup, wits_vec3 low, wits_vec3 high) {
    add_quad(soup, low, (wits_vec3){low.x, high.y, low.z}, high, (wits_vec3){high.x, low.y, high.z});
}

triangle_soup make_storeys(void) {
    triangle_soup soup = {0};
    for (int storey = 0; storey < 10; storey++) {
        float y = 4 * (float)storey;
        add_floor(&soup, (wits_vec3){0, y, 0}, (wits_vec3){40, y, 40});
        add_wall(&soup, (wits_vec3){13, y, 0}, (wits_vec3){13, y + 3, 30});
        add_wall(&soup, (wits_vec3){27, y, 10}, (wits_vec3){27, y + 3, 40});
        if (storey < 9) {
            float x = storey % 2 ? -4 : 40;
            add_floor(&soup, (wits_vec3){x, y, 0}, (wits_vec3){x + 4, y, 4});
            add_floor(&soup, (wits_vec3){x, y, 4}, (wits_vec3){x + 4, y + 4, 16});
            add_floor(&soup, (wits_vec3){x, y + 4, 16}, (wits_vec3){x + 4, y + 4, 20});
        }
    }
    return soup;
}
