#include "paths_maps.h"

#include <wits/load_level.h>

#include <glob.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void* allocate_and_count(size_t size, void* bytes) {
    *(size_t*)bytes += size;
    return malloc(size);
}

static void release_and_count(void* memory, size_t size, void* bytes) {
    *(size_t*)bytes -= size;
    free(memory);
}

static bool fill_grid(real_map* map) {
    wits_vec3 size;
    wits_level_bounds(map->level, NULL, &size);
    bool* walls = calloc((size_t)size.x * (size_t)size.z, sizeof(bool));
    map->grid = (detour_grid){walls, (int)size.x, (int)size.z};
    for (int i = 0; walls && i < map->grid.width * map->grid.depth; i++) {
        int row = i / map->grid.width;
        wits_vec3 middle = {(float)(i % map->grid.width) + 0.5f, 0, (float)row + 0.5f};
        walls[i] = !wits_mesh_nearest_point(map->mesh, middle, 0, &middle);
        map->area += !walls[i];
    }
    return walls != NULL;
}

static bool open_map(const bench* run, const char* path, real_map* map) {
    *map = (real_map){.name = strrchr(path, '/') + 1};
    map->allocator = (wits_allocator){allocate_and_count, release_and_count, &map->bytes};
    wits_level_options options;
    wits_level_options_init(&options);
    options.allocator = &map->allocator;
    char queries_path[4096];
    snprintf(queries_path, sizeof queries_path, "%.*s.tsv", (int)(strlen(path) - strlen(".map")), path);
    wits_error error = {.message = "there are no queries"};
    wits_load_level_options loading;
    wits_load_level_options_init(&loading);
    loading.level = &options;
    map->level = wits_load_level(path, &loading, &error);
    map->mesh = map->level ? wits_level_mesh(map->level, 0, &error) : NULL;
    if (!map->mesh || wits_load_queries(queries_path, true, &map->allocator, &map->queries, &error) ||
        map->queries.count == 0) {
        return bench_fail(run, "%s: %s", error.file[0] ? error.file : path, error.message);
    }
    return fill_grid(map) || bench_fail(run, "out of memory");
}

static void close_map(real_map* map) {
    free((bool*)map->grid.walls);
    wits_release(&map->allocator, map->queries.items);
    wits_level_destroy(map->level);
}

bool bench_each_map(const bench* run, map_benchmark* measure, void* context, double* mean_ratio) {
    char pattern[4096];
    snprintf(pattern, sizeof pattern, "%s/grids/*.map", run->data);
    glob_t paths;
    bool is_going = glob(pattern, 0, NULL, &paths) == 0 || bench_fail(run, "nothing matches %s; see --data", pattern);
    double sum_of_logs = 0;
    for (size_t i = 0; is_going && i < paths.gl_pathc; i++) {
        real_map map;
        double ratio = 1;
        is_going = open_map(run, paths.gl_pathv[i], &map) && measure(run, &map, &ratio, context);
        close_map(&map);
        sum_of_logs += log(ratio);
    }
    *mean_ratio = is_going ? exp(sum_of_logs / (double)paths.gl_pathc) : 0;
    globfree(&paths);
    return is_going;
}
