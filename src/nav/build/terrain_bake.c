// Bakes a list of tiles in parallel, and swaps them into the terrain.
#include "nav/build/terrain_bake.h"

#include "base/error.h"
#include "base/platform/tasks.h"
#include "nav/level/level.h"

enum {
    REPORTS_OF_PROGRESS = 50,
    LEAST_TILES_FOR_A_WORKER = 4, // Between two reports, at which all the workers wait for the last.
};

typedef struct terrain_baker {
    const wits_eroded_outline* eroded;
    wits_bake_settings settings;
    wits_numbered_tile* tiles;
    wits_tile_baker* bakers[WITS_MAX_WORKERS];
    int failed_tiles[WITS_MAX_WORKERS]; // From 1. A worker stops at its first.
} terrain_baker;

static wits_bake_settings settings_for(const wits_eroded_outline* eroded) {
    wits_bake_settings settings = eroded->level->geometry.settings;
    settings.radius = eroded->radius;
    return settings;
}

static bool trim_baked_tile(wits_baked_tile* tile, const wits_allocator* allocator) {
    return WITS_TRIM(allocator, tile->boundaries, tile->boundaries.count) &&
           WITS_TRIM(allocator, tile->heights.roots, tile->heights.roots.count) &&
           WITS_TRIM(allocator, tile->heights.nodes, tile->heights.nodes.count);
}

static bool bake_numbered_tile(terrain_baker* self, int worker, wits_numbered_tile* tile) {
    const wits_level* level = self->eroded->level;
    wits_tile_baker** baker = &self->bakers[worker];
    *baker = *baker ? *baker : wits_tile_baker_create(&level->allocator);
    return *baker &&
           wits_geometry_bake_tile(&level->geometry, *baker, &self->settings, tile->number,
                                   wits_tile_box(self->eroded, tile->number), &level->allocator, &tile->baked) &&
           trim_baked_tile(&tile->baked, &level->allocator);
}

static void bake_tile_range(void* context, wits_range range) {
    terrain_baker* self = context;
    for (int i = range.begin; !self->failed_tiles[range.worker] && i < range.end; i++) {
        if (!bake_numbered_tile(self, range.worker, &self->tiles[i])) {
            self->failed_tiles[range.worker] = self->tiles[i].number + 1;
        }
    }
}

static wits_status note_failed_tiles(const terrain_baker* self, int worker_count, wits_eroded_outline* eroded) {
    bool has_failed = false;
    for (int worker = 0; worker < worker_count; worker++) {
        int tile = self->failed_tiles[worker];
        has_failed |= tile > 0;
        if (wits_tile_baker_gave_up(self->bakers[worker]) && (!eroded->tangled_tile || tile < eroded->tangled_tile)) {
            eroded->tangled_tile = tile;
        }
    }
    return eroded->tangled_tile ? WITS_TOO_LARGE : has_failed ? WITS_NO_MEMORY : WITS_OK;
}

static wits_status refuse_tangled_tile(const wits_eroded_outline* eroded, wits_error* error) {
    wits_lattice_box box = wits_tile_box(eroded, eroded->tangled_tile - 1);
    wits_vec2 low = wits_from_lattice(box.low, eroded->level->step);
    wits_vec2 high = wits_from_lattice(box.high, eroded->level->step);
    return wits_fail(error, WITS_TOO_LARGE,
                     "too many triangles cross or cover each other between [%.4g, %.4g] and [%.4g, %.4g]; leave out "
                     "foliage and debris, or bake a simpler shape in their place",
                     low.x, low.z, high.x, high.z);
}

wits_status wits_fail_update(const wits_level* level, wits_error* error) {
    for (int i = 0; i < level->eroded_outlines.count; i++) {
        if (level->eroded_outlines.items[i]->tangled_tile) {
            return refuse_tangled_tile(level->eroded_outlines.items[i], error);
        }
    }
    return wits_fail_memory(error);
}

// Fills the tiles that `replaced` lists. The workers' memory lasts only as long as this call.
static wits_status bake_listed_tiles(wits_eroded_outline* eroded, wits_bake_settings settings, bool reports) {
    const wits_bake_options* options = &eroded->level->bake_options;
    int count = eroded->replaced.count;
    int worker_count = wits_workers_count(options->workers);
    reports = reports && options->progress;
    int batch = reports ? wits_maxi(count / REPORTS_OF_PROGRESS, LEAST_TILES_FOR_A_WORKER * worker_count) : count;
    terrain_baker self = {.eroded = eroded, .settings = settings};
    wits_status status = WITS_OK;
    for (int done = 0; !status && done < count;) {
        self.tiles = &eroded->replaced.items[done];
        wits_parallel_for(options->workers, wits_mini(batch, count - done), 1, bake_tile_range, &self);
        done = wits_mini(done + batch, count);
        status = note_failed_tiles(&self, worker_count, eroded);
        status = !status && reports && !options->progress(done, count, options->context) ? WITS_CANCELLED : status;
    }
    for (int worker = 0; worker < worker_count; worker++) {
        wits_tile_baker_destroy(self.bakers[worker]);
    }
    return status;
}

// 0 for a tile with no floor.
static uint64_t digest_of_baked_tile(const wits_baked_tile* tile) {
    const wits_height_tree* tree = &tile->heights;
    uint64_t hash = 0;
    for (int i = 0; i < tile->boundaries.count; i++) {
        hash = wits_boundary_edge_hash(&tile->boundaries.items[i], hash);
    }
    for (int i = 0; i < tree->roots.count; i++) {
        hash = wits_hash_int(hash, tree->roots.items[i]);
    }
    for (int i = 0; i < tree->nodes.count; i++) {
        wits_height_split bits = tree->nodes.items[i].split; // A plane's too.
        hash = wits_hash_int(wits_hash_float(wits_hash_float(hash, bits.x), bits.z), bits.link);
    }
    return hash;
}

// Exchanges each listed tile with the terrain's, and takes those that are no different off the list.
static void exchange_listed_tiles(wits_eroded_outline* eroded) {
    int kept = 0;
    for (int i = 0; i < eroded->replaced.count; i++) {
        wits_numbered_tile listed = eroded->replaced.items[i];
        wits_baked_tile* present = &eroded->terrain.tiles[listed.number];
        uint64_t difference = digest_of_baked_tile(&listed.baked) ^ digest_of_baked_tile(present);
        if (difference) {
            eroded->digest ^= difference;
            eroded->replaced.items[kept++] = (wits_numbered_tile){listed.number, *present};
            *present = listed.baked;
        } else {
            wits_baked_tile_release(&listed.baked, &eroded->level->allocator);
        }
    }
    eroded->replaced.count = kept;
    eroded->layer_count = 1;
    for (int tile = 0; tile < eroded->tile_count; tile++) {
        eroded->layer_count = wits_maxi(eroded->layer_count, wits_layer_count_in(eroded, tile));
    }
}

static void release_listed_tiles(wits_eroded_outline* eroded) {
    for (int i = 0; i < eroded->replaced.count; i++) {
        wits_baked_tile_release(&eroded->replaced.items[i].baked, &eroded->level->allocator);
    }
    eroded->replaced.count = 0;
}

static wits_status bake_stale_tiles(wits_eroded_outline* eroded, wits_bake_settings settings, bool reports) {
    bool has_room = true;
    eroded->tangled_tile = 0;
    for (int tile = 0; has_room && tile < eroded->tile_count; tile++) {
        has_room = !eroded->is_stale[tile] ||
                   WITS_PUSH(&eroded->level->allocator, eroded->replaced, (wits_numbered_tile){.number = tile});
    }
    wits_status status = has_room ? bake_listed_tiles(eroded, settings, reports) : WITS_NO_MEMORY;
    if (status) {
        release_listed_tiles(eroded);
    }
    exchange_listed_tiles(eroded);
    return status;
}

bool wits_rebake_stale_tiles(wits_eroded_outline* eroded) {
    return !bake_stale_tiles(eroded, settings_for(eroded), false);
}

void wits_settle_terrain(wits_eroded_outline* eroded, bool keeps_new) {
    if (keeps_new) {
        memset(eroded->is_stale, 0, (size_t)eroded->tile_count * sizeof(bool));
    } else {
        exchange_listed_tiles(eroded);
    }
    release_listed_tiles(eroded);
}

static void mark_stale_in(wits_eroded_outline* eroded, wits_aabb box) {
    wits_bake_settings settings = settings_for(eroded);
    wits_lattice_box covered = {wits_to_lattice(wits_ground(box.low), settings.step),
                                wits_to_lattice(wits_ground(box.high), settings.step)};
    int margin = (int)wits_minf(wits_bake_margin(&settings) / settings.step, 2 * WITS_LATTICE_LIMIT) + 2;
    wits_lattice_box squares = wits_buckets_squares(&eroded->tiles, wits_lattice_box_grow(covered, margin));
    WITS_EACH_SQUARE (square, squares) {
        eroded->is_stale[wits_buckets_number(&eroded->tiles, square)] = true;
    }
}

void wits_mark_stale_tiles(wits_eroded_outline* eroded, const wits_vec3* corners) {
    mark_stale_in(eroded, wits_aabb_of_triangle(corners));
}

static wits_status check_baked_radius(const wits_level* level, float radius, wits_error* error) {
    wits_aabb bounds = level->geometry.bounds;
    double width = (double)bounds.high.x - bounds.low.x;
    double depth = (double)bounds.high.z - bounds.low.z;
    if (2.0 * radius >= fmin(width, depth)) {
        return wits_fail(error, WITS_INVALID,
                         "no floor is wide enough for a radius of %g, since the whole level is %g by %g; lower the "
                         "radius, or scale the level up",
                         radius, width, depth);
    }
    if (level->streaming.is_on && radius > level->streaming.widest_radius) {
        return wits_fail(error, WITS_INVALID,
                         "the parts of this streamed level serve a radius of up to %g; pack it again with --radius %g",
                         level->streaming.widest_radius, radius);
    }
    return WITS_OK;
}

static bool has_any_floor(const wits_eroded_outline* eroded) {
    bool has_floor = false;
    for (int tile = 0; !has_floor && tile < eroded->tile_count; tile++) {
        has_floor = eroded->terrain.tiles[tile].boundaries.count > 0;
    }
    return has_floor;
}

// A bake for a point tells whether the radius or the height is to blame.
static wits_status explain_lost_floor(wits_eroded_outline* eroded, wits_error* error) {
    wits_bake_settings settings = eroded->level->geometry.settings;
    if (eroded->radius > 0 && bake_stale_tiles(eroded, settings, false)) {
        return wits_fail_memory(error);
    }
    if (has_any_floor(eroded)) {
        return wits_fail(error, WITS_INVALID,
                         "no floor is wide enough for a radius of %g, where there is headroom for a height of %g; "
                         "lower one of those, or scale the level up",
                         eroded->radius, settings.height);
    }
    return wits_fail(error, WITS_INVALID,
                     "no floor has headroom for a height of %g, or every floor is inside a solid; lower the height, "
                     "scale the level up, or check the winding",
                     settings.height);
}

wits_status wits_bake_terrain(wits_eroded_outline* eroded, wits_error* error) {
    const wits_level* level = eroded->level;
    const wits_geometry* geometry = &level->geometry;
    wits_status status = check_baked_radius(level, eroded->radius, error);
    if (status) {
        return status;
    }
    if (!wits_buckets_fill(&eroded->tiles, &level->allocator, level->box, level->tile_side, NULL, 0)) {
        return wits_fail_memory(error);
    }
    eroded->tile_count = eroded->tiles.columns * eroded->tiles.rows;
    eroded->terrain = (wits_terrain){WITS_NEW(&level->allocator, wits_baked_tile, eroded->tile_count),
                                     geometry->settings.height, geometry->settings.climb};
    eroded->is_stale = WITS_NEW(&level->allocator, bool, eroded->tile_count);
    if (!eroded->terrain.tiles || !eroded->is_stale) {
        return wits_fail_memory(error);
    }
    for (int i = 0; i < geometry->soups.count; i++) {
        int64_t number = geometry->tags.items[i].number;
        if (wits_is_region_of_one_tile(number)) {
            eroded->is_stale[wits_tile_of_region(number)] = true;
        } else {
            mark_stale_in(eroded, geometry->soups.items[i].bounds);
        }
    }
    status = bake_stale_tiles(eroded, settings_for(eroded), true);
    if (status) {
        return status == WITS_CANCELLED   ? wits_fail(error, status, "the bake was cancelled")
               : status == WITS_TOO_LARGE ? refuse_tangled_tile(eroded, error)
                                          : wits_fail_memory(error);
    }
    if (!level->may_be_empty && !has_any_floor(eroded)) {
        return explain_lost_floor(eroded, error);
    }
    wits_settle_terrain(eroded, true);
    return WITS_TRIM(&level->allocator, eroded->replaced, 0) ? WITS_OK : wits_fail_memory(error);
}

void wits_release_terrain(wits_eroded_outline* eroded) {
    const wits_allocator* allocator = &eroded->level->allocator;
    release_listed_tiles(eroded);
    for (int tile = 0; eroded->terrain.tiles && tile < eroded->tile_count; tile++) {
        wits_baked_tile_release(&eroded->terrain.tiles[tile], allocator);
    }
    wits_release(allocator, eroded->terrain.tiles);
    wits_release(allocator, eroded->replaced.items);
    wits_release(allocator, eroded->is_stale);
}
