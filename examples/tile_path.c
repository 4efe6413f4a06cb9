// The shortest path across the game's own array of tiles.
#include <stdio.h>
#include <wits/wits.h>

enum {
    WIDTH = 10,
    DEPTH = 5,
    WATER = 7,
};

static const short tiles[DEPTH][WIDTH] = {{0, 0, 0, 7, 0, 0, 0, 0, 0, 0},
                                          {0, 1, 0, 7, 0, 0, 7, 7, 0, 0},
                                          {0, 1, 0, 7, 0, 0, 7, 0, 0, 0},
                                          {0, 1, 1, 1, 1, 1, 7, 0, 0, 0},
                                          {0, 0, 0, 7, 0, 0, 7, 0, 0, 0}};

static bool is_water(const void* tile, void* context) {
    (void)context;
    return *(const short*)tile == WATER;
}

int main(void) {
    wits_level_options options;
    wits_level_options_init(&options);
    options.is_wall = is_water;
    wits_error error;
    wits_level* level = wits_level_from_tiles(tiles, sizeof tiles[0][0], WIDTH, DEPTH, &options, &error);
    const wits_mesh* mesh = level ? wits_level_mesh(level, 0, &error) : NULL; // For a point. Give a body its radius.
    wits_path_finder* finder = mesh ? wits_path_finder_create(NULL, &error) : NULL;
    wits_vec3 start = {0.5f, 0, 0.5f};
    wits_vec3 goal = {8.5f, 0, 4.5f};
    const wits_path* path = finder ? wits_find_path(finder, mesh, start, goal, &error) : NULL;
    if (path) {
        printf("%s, and %.2f long\n", wits_path_status_text(path->status), path->length);
        for (int i = 0; i < path->point_count; i++) {
            printf("%g, %g\n", path->points[i].x, path->points[i].z);
        }
    } else {
        puts(error.message);
    }
    wits_path_finder_destroy(finder);
    wits_level_destroy(level);
    return !path;
}

// It prints:
//     complete, and 12.90 long
//     0.5, 0.5
//     3, 3
//     4, 3
//     6, 1
//     8, 1
//     8.5, 4.5
