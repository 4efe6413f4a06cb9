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

wits_vec3 land_ground(float x, float z) {
    return (wits_vec3){x, 6 * sinf(x / 90) * cosf(z / 70), z};
}

// It goes from under the ground to far above it.
static void add_block(triangle_soup* soup, float x0, float z0, float x1, float z1) {
    const wits_vec3 feet[] = {{x0, -10, z0}, {x1, -10, z0}, {x1, -10, z1}, {x0, -10, z1}};
    for (int i = 0; i < 4; i++) {
        add_wall(soup, feet[i], (wits_vec3){feet[(i + 1) % 4].x, 12, feet[(i + 1) % 4].z});
    }
    add_floor(soup, (wits_vec3){x0, 12, z0}, (wits_vec3){x1, 12, z1});
    add_quad(soup, feet[0], feet[1], feet[2], feet[3]);
}

triangle_soup make_land(int column, int row, land_contents contents) {
    triangle_soup soup = {0};
    float left = (float)column * LAND_SIDE, top = (float)row * LAND_SIDE, cell = LAND_SIDE / 5, half = LAND_SIDE / 2;
    for (int i = 0; contents != LAND_NOTHING && i < 5 * 5; i++) {
        int down = i / 5;
        float x = left + cell * (float)(i % 5), z = top + cell * (float)down;
        add_quad(&soup, land_ground(x, z), land_ground(x, z + cell), land_ground(x + cell, z + cell),
                 land_ground(x + cell, z));
        if (i % 2) {
            wits_vec3 post = {x + 5 + 4 * sinf(x + 3 * z), 0, z + 5 + 4 * sinf(5 * x + z)};
            add_block(&soup, post.x, post.z, post.x + 0.6f, post.z + 0.6f);
        }
    }
    if (contents == LAND_POSTS_AND_WALL) {
        add_block(&soup, left + half - 3, top + half - 0.2f, left + half + 3, top + half + 0.2f);
    }
    return soup;
}
