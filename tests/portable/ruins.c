// Rough ground, with leaning blocks in and over it.
#include "ruins.h"

#include <stdlib.h>
#include <string.h>

enum {
    SIDE = 30, // Squares of ground.
    BLOCK_COUNT = 120,
    CORNER_COUNT = 6 * SIDE * SIDE + 36 * BLOCK_COUNT,
    PATH_COUNT = 50,
};

// From 0 to 1,023, in a way that looks random.
static int scatter(int number) {
    uint32_t bits = (uint32_t)number * 2654435761U;
    return (int)((bits ^ bits >> 15) * 2246822519U >> 22);
}

static wits_vec3 from_millimetres(int x, int y, int z) {
    return (wits_vec3){(float)x / 1000, (float)y / 1000, (float)z / 1000};
}

static wits_vec3* add_quad(wits_vec3* next, wits_vec3 a, wits_vec3 b, wits_vec3 c, wits_vec3 d) {
    const wits_vec3 corners[] = {a, b, c, a, c, d};
    return (wits_vec3*)memcpy(next, corners, sizeof corners) + 6;
}

static wits_vec3 ground_at(int column, int row) {
    return from_millimetres(1300 * column, scatter(column * 100 + row), 1300 * row);
}

static wits_vec3* add_block(wits_vec3* next, int seed) {
    int ahead = 3 * scatter(seed) + 200;
    int aside = 3 * scatter(seed + 1) - 1500;
    int tilt = scatter(seed + 2) / 2;
    wits_vec3 c[8];
    for (int i = 0; i < 8; i++) {
        int u = i & 1, up = i >> 1 & 1, v = i >> 2;
        c[i] = from_millimetres(35 * scatter(seed + 3) + u * ahead - v * aside + up * tilt,
                                3 * scatter(seed + 4) - 500 + up * (scatter(seed + 5) + 100) + u * tilt,
                                35 * scatter(seed + 6) + u * aside + v * ahead);
    }
    static const int faces[6][4] = {{2, 6, 7, 3}, {0, 1, 5, 4}, {0, 4, 6, 2}, {1, 3, 7, 5}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    for (int i = 0; i < 6; i++) {
        next = add_quad(next, c[faces[i][0]], c[faces[i][1]], c[faces[i][2]], c[faces[i][3]]);
    }
    return next;
}

static void hash_points(uint64_t* hash, const wits_vec3* points, int count) {
    for (size_t i = 0; i < (size_t)count * sizeof *points; i++) {
        *hash = (*hash ^ ((const unsigned char*)points)[i]) * 0x100000001B3U;
    }
}

static bool hash_mesh(const wits_mesh* mesh, uint64_t* hash, wits_error* error) {
    int count = wits_mesh_triangles(mesh, NULL, 0);
    wits_vec3* corners = calloc((size_t)count + 1, sizeof *corners);
    wits_path_finder* finder = corners ? wits_path_finder_create(NULL, error) : NULL;
    bool is_done = finder && count > 0;
    if (is_done) {
        hash_points(hash, corners, wits_mesh_triangles(mesh, corners, count));
    }
    for (int i = 0; is_done && i < PATH_COUNT; i++) {
        const wits_path* path = wits_find_path(finder, mesh, corners[scatter(i) * count / 1024],
                                               corners[scatter(-i - 1) * count / 1024], error);
        is_done = path != NULL;
        hash_points(hash, path ? path->points : NULL, path ? path->point_count : 0);
    }
    wits_path_finder_destroy(finder);
    free(corners);
    return is_done;
}

bool hash_baked_ruins(wits_workers* workers, uint64_t* hash, wits_error* error) {
    static wits_vec3 corners[CORNER_COUNT];
    wits_vec3* next = corners;
    for (int i = 0; i < SIDE * SIDE; i++) {
        int x = i % SIDE, z = i / SIDE;
        next = add_quad(next, ground_at(x, z), ground_at(x, z + 1), ground_at(x + 1, z + 1), ground_at(x + 1, z));
    }
    for (int i = 0; i < BLOCK_COUNT; i++) {
        next = add_block(next, 10000 + 7 * i);
    }
    wits_bake_options bake;
    wits_bake_options_init(&bake);
    bake.workers = workers;
    wits_level_options options;
    wits_level_options_init(&options);
    options.patch_size = 15;
    wits_area_rules rules;
    wits_area_rules_init(&rules);
    rules.drop = 3;
    rules.jump_height = 1.2f;
    rules.jump_distance = 2;
    wits_level* level =
        wits_bake_level(&(wits_triangles){.vertices = corners, .vertex_count = CORNER_COUNT}, &bake, &options, error);
    const wits_mesh* mesh = level ? wits_level_mesh_for(level, 0.4f, &rules, error) : NULL;
    bool is_done = mesh && hash_mesh(mesh, hash, error);
    wits_level_destroy(level);
    return is_done;
}
