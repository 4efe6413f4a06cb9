#include "support/nav/real_maps.h"

#include "support/support.h"

#include <wits/load_level.h>
#include <wits/load_queries.h>

#include <stdio.h>

static const char* grid_file(const char* name, const char* extension) {
    char file[64];
    snprintf(file, sizeof file, "grids/%s.%s", name, extension);
    return data_file(file);
}

wits_level* load_real_map(const char* name) {
    return wits_load_level(grid_file(name, "map"), NULL, NULL);
}

void assert_known_lengths(wits_path_finder* finder, const wits_mesh* mesh, const char* name) {
    wits_path_queries* queries = wits_load_path_queries(NULL, grid_file(name, "tsv"), true, NULL, NULL);
    assert_non_null(queries);
    assert_true(queries->count > 100);
    for (int i = 0; i < queries->count; i++) {
        const wits_path* path = wits_find_path(finder, mesh, queries->items[i].start, queries->items[i].goal, NULL);
        assert_int_equal(path->status, WITS_PATH_COMPLETE);
        assert_near(path->length, queries->items[i].length, 1e-6);
    }
    wits_path_queries_destroy(queries);
}
