// paths-baked: paths with heights on levels baked from triangles, against Detour on Recast's usual settings.
#include "baked_levels.h"

static bool compare_paths(const bench* run, const path_work* work, double* ratio, void* context) {
    (void)context;
    return race_paths(run, work, ratio);
}

bool bench_paths_baked(const bench* run) {
    return bench_each_level(run, "Detour", compare_paths, NULL);
}
