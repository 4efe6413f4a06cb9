#include "nav/level.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/options.h"
#include "nav/build.h"

void wits_level_options_fill(wits_level_options* options, size_t size) {
    wits_options_give(options, size, &(wits_level_options){.cell_size = 1}, sizeof(wits_level_options));
}

void wits_level_destroy(wits_level* level) {
    if (!level) {
        return;
    }
    for (int i = 0; i < level->meshes.count; i++) {
        wits_mesh_destroy(level->meshes.items[i], &level->allocator);
    }
    wits_release(&level->allocator, level->meshes.items);
    wits_release(&level->allocator, level->outlines.points.items);
    wits_release(&level->allocator, level->outlines.ends.items);
    wits_release(&level->allocator, level);
}

void wits_level_bounds(const wits_level* level, wits_vec3* low, wits_vec3* high) {
    if (low) {
        *low = level ? wits_lift(wits_from_lattice(level->box.low, level->step), level->height) : (wits_vec3){0};
    }
    if (high) {
        *high = level ? wits_lift(wits_from_lattice(level->box.high, level->step), level->height) : (wits_vec3){0};
    }
}

const wits_mesh* wits_level_mesh(wits_level* level, float radius, wits_error* error) {
    if (!level) {
        wits_fail(error, WITS_INVALID, "there is no level to make a mesh of");
        return NULL;
    }
    if (!(radius >= 0) || !isfinite(radius)) {
        wits_fail(error, WITS_INVALID, "a radius must be finite and at least 0, not %g", (double)radius);
        return NULL;
    }
    if (radius > WITS_MAX_RADIUS_CELLS * level->cell_size) {
        wits_fail(error, WITS_TOO_LARGE, "a radius may be at most %d cells, and %g is %g cells of this level",
                  WITS_MAX_RADIUS_CELLS, (double)radius, (double)(radius / level->cell_size));
        return NULL;
    }
    for (int i = 0; i < level->meshes.count; i++) {
        if (level->meshes.items[i]->radius == radius) {
            return level->meshes.items[i];
        }
    }
    wits_mesh* mesh = wits_mesh_build(level, radius);
    if (!mesh || !WITS_PUSH(&level->allocator, level->meshes, mesh)) {
        wits_mesh_destroy(mesh, &level->allocator);
        wits_fail_memory(error);
        return NULL;
    }
    return mesh;
}

uint64_t wits_level_hash(const wits_level* level) {
    const wits_outlines* outlines = &level->outlines;
    uint64_t hash = wits_hash_float(wits_hash_float(wits_hash_float(0, level->step), level->cell_size), level->height);
    hash = wits_hash_int(wits_hash_int(hash, level->box.low.x), level->box.low.z);
    hash = wits_hash_int(wits_hash_int(hash, level->box.high.x), level->box.high.z);
    for (int i = 0; i < outlines->points.count; i++) {
        hash = wits_hash_int(wits_hash_int(hash, outlines->points.items[i].x), outlines->points.items[i].z);
    }
    for (int i = 0; i < outlines->ends.count; i++) {
        hash = wits_hash_int(hash, outlines->ends.items[i]);
    }
    return hash;
}
