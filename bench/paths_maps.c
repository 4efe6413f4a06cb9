#include "paths_maps.h"

#include <wits/load_level.h>

#include <glob.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void add_ratio(ratio_summary* summary, double ratio) {
    summary->sum_of_logs += log(ratio);
    summary->least = summary->count++ ? fmin(summary->least, ratio) : ratio;
    summary->most = fmax(summary->most, ratio);
}

double mean_ratio(const ratio_summary* summary) {
    return exp(summary->sum_of_logs / summary->count);
}

void report_ratios(const bench* run, const char* peer, const char* variant, const ratio_summary* summary) {
    bench_note(run, "The ratios are from %.3g to %.3g", summary->least, summary->most);
    bench_report(run, peer, variant, mean_ratio(summary));
}

bool load_queries_beside(const bench* run, const char* level_path, wits_path_queries** queries) {
    char path[4096];
    snprintf(path, sizeof path, "%.*s.tsv", (int)(strrchr(level_path, '.') - level_path), level_path);
    wits_error error = {.message = "there are no queries"};
    *queries = wits_load_path_queries(NULL, path, true, NULL, &error);
    return (*queries && (*queries)->count > 0) || bench_fail(run, "%s: %s", path, error.message);
}

static bool fill_grid(real_map* map, const wits_level* level, const wits_mesh* mesh) {
    wits_vec3 size;
    wits_level_bounds(level, NULL, &size);
    bool* walls = calloc((size_t)size.x * (size_t)size.z, sizeof(bool));
    map->grid = detour_grid_level(walls, (int)size.x, (int)size.z);
    map->walls = walls;
    for (int i = 0; walls && i < map->grid.width * map->grid.depth; i++) {
        int row = i / map->grid.width;
        wits_vec3 middle = {(float)(i % map->grid.width) + 0.5f, 0, (float)row + 0.5f};
        walls[i] = !wits_mesh_nearest_point(mesh, middle, 0, &middle);
        map->area += !walls[i];
    }
    return walls != NULL;
}

static bool open_map(const bench* run, const char* path, real_map* map) {
    *map = (real_map){0};
    snprintf(map->name, sizeof map->name, "%s", strrchr(path, '/') + 1);
    wits_error error = {.message = "out of memory"};
    wits_level* level = wits_load_level(path, NULL, &error);
    const wits_mesh* mesh = level ? wits_level_mesh(level, 0, &error) : NULL;
    bool is_open = (mesh && fill_grid(map, level, mesh)) || bench_fail(run, "%s: %s", path, error.message);
    wits_level_destroy(level);
    return is_open && load_queries_beside(run, path, &map->queries);
}

void close_map(real_map* map) {
    free(map->walls);
    wits_path_queries_destroy(map->queries);
}

wits_level* map_level(const real_map* map, const wits_allocator* allocator) {
    wits_level_options options;
    wits_level_options_init(&options);
    options.allocator = allocator;
    return wits_level_from_tiles(map->grid.walls, sizeof(bool), map->grid.width, map->grid.depth, &options, NULL);
}

static bool find_maps(const bench* run, glob_t* paths) {
    char pattern[4096];
    snprintf(pattern, sizeof pattern, "%s/grids/%s.map", run->data, run->level ? run->level : "*");
    return glob(pattern, 0, NULL, paths) == 0 || bench_fail(run, "nothing matches %s; see --data", pattern);
}

bool bench_each_map(const bench* run, const char* peer, const char* variant, map_benchmark* measure,
                    const void* context) {
    glob_t paths;
    bool is_going = find_maps(run, &paths);
    ratio_summary summary = {0};
    for (size_t i = 0; is_going && i < paths.gl_pathc; i++) {
        real_map map;
        double ratio = 1;
        is_going = open_map(run, paths.gl_pathv[i], &map) && measure(run, &map, &ratio, context);
        close_map(&map);
        add_ratio(&summary, ratio);
    }
    if (is_going) {
        report_ratios(run, peer, variant, &summary);
    }
    globfree(&paths);
    return is_going;
}

bool open_largest_map(const bench* run, real_map* largest) {
    *largest = (real_map){0};
    glob_t paths;
    bool is_going = find_maps(run, &paths);
    size_t found = 0;
    double most = 0;
    for (size_t i = 0; is_going && i < paths.gl_pathc; i++) {
        real_map map;
        is_going = open_map(run, paths.gl_pathv[i], &map);
        found = map.area > most ? i : found;
        most = fmax(map.area, most);
        close_map(&map);
    }
    is_going = is_going && open_map(run, paths.gl_pathv[found], largest);
    globfree(&paths);
    return is_going;
}
