// The level's private calls for scenes and the file loaders.
#include "nav/level/import.h"

#include "base/error.h"
#include "base/maths.h"
#include "nav/level/fixture_floors.h"
#include "nav/level/level.h"
#include "nav/level/shape.h"
#include "nav/planar_parts.h"
#include "nav/query/locate.h"

void wits_level_swap_warnings(wits_level* level, wits_warnings* warnings) {
    WITS_SWAP(level->warnings, *warnings);
}

void wits_level_place_warnings(wits_level* level, const char* file) {
    for (int i = 0; i < level->warnings.count; i++) {
        wits_error_place(&level->warnings.items[i], (wits_source){.file = file});
    }
}

void wits_level_bake_with(wits_level* level, wits_workers* workers, bool (*progress)(int, int, void*), void* context) {
    level->bake_options.workers = workers;
    level->bake_options.progress = progress;
    level->bake_options.context = context;
}

wits_status wits_level_prepare_radius(wits_level* level, float radius, wits_error* error) {
    return wits_level_eroded_outline(level, radius, error) ? WITS_OK : error->status;
}

// The signed vertical gap from a shape's height range to the part of a triangle within a box. INFINITY if none is.
static double rise_to_triangle(const wits_vec3* corners, wits_vec2 low, wits_vec2 high, wits_region reach) {
    wits_planar_part part = {
        {wits_clip_point_at(corners[0]), wits_clip_point_at(corners[1]), wits_clip_point_at(corners[2])}, 3};
    wits_keep_in_box(&part, (wits_offset){low.x, low.z}, (wits_offset){high.x, high.z});
    double bottom = INFINITY;
    double top = -INFINITY;
    for (int i = 0; i < part.count; i++) {
        bottom = fmin(bottom, part.corners[i].y);
        top = fmax(top, part.corners[i].y);
    }
    return bottom > reach.high ? bottom - reach.high : fmin(top - reach.low, 0);
}

bool wits_level_misses_floor(const wits_level* level, const wits_shape* shape, double* floor_y) {
    int count = 0;
    const wits_vec3* corners = wits_level_triangles(level, &count);
    if (!corners) {
        return false;
    }
    wits_region reach = wits_region_reaching(shape, level->geometry.settings.height);
    wits_vec2 low = {INFINITY, INFINITY};
    wits_vec2 high = {-INFINITY, -INFINITY};
    wits_shape_bounds(shape, &low, &high);
    double least = INFINITY;
    for (const wits_vec3* c = corners; c < corners + count && least != 0; c += 3) {
        bool faces_up = wits_side(wits_ground(c[0]), wits_ground(c[1]), wits_ground(c[2])) < 0;
        double rise = faces_up ? rise_to_triangle(c, low, high, reach) : INFINITY;
        least = fabs(rise) < fabs(least) ? rise : least;
    }
    *floor_y = least + (least > 0 ? reach.high : reach.low);
    return least != 0 && !isinf(least);
}

bool wits_mesh_has_floor_near(const wits_mesh* mesh, wits_vec3 point) {
    return wits_mesh_locate_on_base(mesh, point, &(wits_location){0});
}

void wits_mesh_sample_islands(const wits_mesh* mesh, wits_vec3 low, wits_vec3 high,
                              bool (*visit)(wits_vec3 point, void* context), void* context) {
    wits_random random = wits_random_stream(1, 0);
    bool goes_on = true;
    for (int tile = 0; tile < mesh->eroded->tile_count; tile++) {
        wits_span parts = mesh->tiles[tile].parts;
        for (int part = parts.first; goes_on && part < wits_span_end(parts); part++) {
            wits_location spot;
            if (mesh->parts.items[part].island == part &&
                wits_mesh_random_location(mesh, low, high, part, &random, &spot)) {
                goes_on = visit(wits_location_position(mesh, spot), context);
            }
        }
    }
}
