// Digests of a level's shape, by which a save knows its level. Saves store them, so their values must never change.
#include "nav/level/level.h"

#include "base/hash.h"

static uint64_t hash_of_outlines(const wits_level* level, float step, wits_lattice_box box, float headroom) {
    uint64_t hash = wits_hash_float(wits_hash_float(wits_hash_float(0, step), level->cell_size), level->height);
    hash = wits_hash_int(wits_hash_int(hash, box.low.x), box.low.z);
    hash = wits_hash_int(wits_hash_int(hash, box.high.x), box.high.z);
    hash = wits_hash_float(wits_hash_float(hash, level->patch_size), headroom);
    return wits_outlines_hash(&level->outlines, hash);
}

// Nothing that the baker makes is in it, so it outlives a better baker. The order of the regions does not count.
static uint64_t hash_of_triangles(const wits_level* level) {
    const wits_geometry* geometry = &level->geometry;
    uint64_t sum = 0;
    for (int i = 0; i < geometry->soups.count; i++) {
        sum += geometry->soups.items[i].digest;
    }
    const float settings[] = {level->bake_options.height, level->bake_options.climb, level->bake_options.slope};
    return wits_hash_numbers(sum, NULL, 0, settings, WITS_COUNT_OF(settings));
}

static uint64_t hash_of_shape(const wits_level* level) {
    return wits_is_baked(&level->geometry) ? hash_of_triangles(level)
           : level->digest                 ? level->digest
                                           : hash_of_outlines(level, level->step, level->box, 0);
}

uint64_t wits_level_digest(wits_level* level) {
    return level->digest = hash_of_shape(level);
}

// The headroom was the height rounded up to whole cell heights. A pack of format 1 holds it rounded already.
bool wits_level_had_format_1_digest(const wits_level* level, uint64_t digest) {
    const wits_bake_options* bake = &level->bake_options;
    wits_vec2 low = wits_ground(level->geometry.bounds.low);
    wits_vec2 high = wits_ground(level->geometry.bounds.high);
    float step = wits_lattice_step_for(wits_maxf(wits_maxf(-low.x, high.x), wits_maxf(-low.z, high.z)));
    wits_lattice_box box = {wits_to_lattice(low, step), wits_to_lattice(high, step)};
    float cells = bake->cell_height > 0 ? (float)ceil((double)bake->height / bake->cell_height - 1e-4) : 0;
    return wits_is_baked(&level->geometry) && (digest == hash_of_outlines(level, step, box, bake->height) ||
                                               digest == hash_of_outlines(level, step, box, cells * bake->cell_height));
}

uint64_t wits_level_hash(const wits_level* level) {
    return wits_fixtures_hash(&level->fixtures, wits_covers_hash(&level->covers, hash_of_shape(level)));
}
