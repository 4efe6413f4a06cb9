// regions: a level of 2 km is baked, and then one region of it is replaced at a time, as streaming and destruction do.
#include "level_triangles.h"
#include "paths_maps.h"

#include <wits/bake.h>

#include <math.h>

enum {
    REGIONS_ACROSS = 40,
    SAMPLES = 25,
};

#define FRAME_SECONDS (1.0 / 60)

typedef struct land {
    wits_level* level;
    const wits_mesh* mesh;
    wits_error error;
} land;

// Returns the seconds that the level took over it, or NaN. A region in which there is nothing is removed.
static double set_region(land* self, int region, land_contents contents) {
    triangle_soup soup = make_land(region % REGIONS_ACROSS, region / REGIONS_ACROSS, contents);
    wits_triangles triangles = {.vertices = soup.corners.items, .vertex_count = soup.corners.count};
    self->error = soup.error;
    double begun = bench_seconds();
    bool is_set =
        !soup.error.status &&
        !wits_level_set_region(self->level, region, contents == LAND_NOTHING ? NULL : &triangles, &self->error);
    double seconds = bench_seconds() - begun;
    bench_release(soup.corners.items);
    return is_set ? seconds : NAN;
}

static bool bake_land(const bench* run, land* self, const wits_allocator* allocator, const atomic_size_t* bytes) {
    wits_bake_options bake;
    wits_bake_options_init(&bake);
    bake.low = (wits_vec3){0, -10, 0};
    bake.high = (wits_vec3){REGIONS_ACROSS * LAND_SIDE, 12, REGIONS_ACROSS * LAND_SIDE};
    wits_level_options options;
    wits_level_options_init(&options);
    options.allocator = allocator;
    double begun = bench_seconds();
    self->level = wits_bake_level(&(wits_triangles){0}, &bake, &options, &self->error);
    bool is_going = self->level != NULL;
    for (int region = 0; is_going && region < REGIONS_ACROSS * REGIONS_ACROSS; region++) {
        is_going = !isnan(set_region(self, region, LAND_POSTS));
    }
    self->mesh = is_going ? wits_level_mesh(self->level, AGENT_RADIUS, &self->error) : NULL;
    if (self->mesh) {
        bench_note(run, "The whole level is baked in %.1f s, and takes %.0f MB", bench_seconds() - begun,
                   1e-6 * (double)*bytes);
    }
    return self->mesh || bench_fail(run, "%s", self->error.message);
}

// Each sample is another region, and the change must open or shut the ground at its middle.
static bool time_change(const bench* run, land* self, const char* what, land_contents contents) {
    double seconds[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        int column = 5 + 7 * (i % 5), row = 5 + 7 * (i / 5);
        wits_vec3 middle = land_ground(((float)column + 0.5f) * LAND_SIDE, ((float)row + 0.5f) * LAND_SIDE);
        seconds[i] = set_region(self, row * REGIONS_ACROSS + column, contents);
        wits_vec3 nearest;
        bool is_open = wits_mesh_nearest_point(self->mesh, middle, 0.1f, &nearest) && fabsf(nearest.y - middle.y) < 1;
        if (isnan(seconds[i]) || is_open != (contents == LAND_POSTS)) {
            return bench_fail(run, "%s: %s", what, isnan(seconds[i]) ? self->error.message : "the mesh did not follow");
        }
    }
    double median = bench_median(seconds, SAMPLES);
    bench_note(run, "%-22s takes %.2f ms, and at worst %.2f ms", what, 1e3 * median, 1e3 * seconds[SAMPLES - 1]);
    bench_report(run, "a frame at 60 Hz", what, FRAME_SECONDS / median);
    return true;
}

bool bench_regions(const bench* run) {
    atomic_size_t bytes = 0;
    wits_allocator allocator = bench_counting_allocator(&bytes);
    land self = {0};
    bool is_done = bake_land(run, &self, &allocator, &bytes) &&
                   time_change(run, &self, "raising a wall", LAND_POSTS_AND_WALL) &&
                   time_change(run, &self, "removing a region", LAND_NOTHING) &&
                   time_change(run, &self, "adding a region", LAND_POSTS);
    wits_level_destroy(self.level);
    return is_done;
}
