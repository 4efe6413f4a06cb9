// Keeps few of a cell's candidates, as a greedy spanner does (Althöfer et al. 1993, "On sparse spanners of weighted
// graphs"). They are taken from the shortest up, and one is left out if walking, or a link that is already kept, is
// nearly as short.
#include "nav/jumps/find_jumps.h"

#include "base/error.h"
#include "base/platform/tasks.h"
#include "nav/jumps/arc_fit.h"
#include "nav/jumps/landings.h"
#include "nav/level/level.h"
#include "nav/path/polyanya.h"
#include "nav/query/raycast.h"

// How much longer another way may be, in headrooms. Links along a straight ledge are half of this apart.
#define ALLOWED_DETOUR 2.0f
#define LONGEST_RUN_UP 2.0f // In units.

typedef struct jump_finder {
    const wits_mesh* mesh;
    const wits_allocator* allocator;
    wits_jump_proposals proposals;
    wits_jump_candidates kept; // In the present cell.
    wits_sorter order;
    wits_polyanya search;
    wits_arc_fitter fitter;
    bool has_room;
} jump_finder;

uint64_t wits_hash_jump_rules(uint64_t hash, const wits_area_rules* rules) {
    const int64_t counts[] = {rules->are_jumps_crossed_by_game};
    const float limits[] = {rules->drop, rules->jump_height, rules->jump_distance};
    return wits_asks_for_jumps(rules) ? WITS_HASH_NUMBERS(hash, counts, limits) : hash;
}

wits_status wits_check_jump_distance(const wits_level* level, const wits_area_rules* rules, wits_error* error) {
    float most = WITS_MAX_JUMP_HEIGHTS * level->geometry.settings.height;
    return !wits_is_baked(&level->geometry) || rules->jump_distance <= most
               ? WITS_OK
               : wits_fail(error, WITS_TOO_LARGE,
                           "a jump's distance may be at most %g, which is %d times the level's "
                           "height for agents, not %g",
                           (double)most, WITS_MAX_JUMP_HEIGHTS, (double)rules->jump_distance);
}

static float allowed_detour(const wits_mesh* mesh) {
    return ALLOWED_DETOUR * mesh->terrain->headroom;
}

int wits_jump_margin(const wits_mesh* mesh) {
    float margin = wits_longest_candidate(mesh) + allowed_detour(mesh) + (LONGEST_RUN_UP + 1) * wits_jump_unit(mesh);
    return (int)wits_minf(margin / mesh->step, 2 * WITS_LATTICE_LIMIT) + 1;
}

static float candidate_span(const wits_jump_candidate* candidate) {
    return wits_distance(candidate->ends[0].point, candidate->ends[1].point);
}

// The length of the shortest walk, or INFINITY if that is not under `bound`.
static double walk_under(jump_finder* self, wits_location from, wits_location to, double bound) {
    double straight = wits_exact_distance(from.point, to.point);
    if (straight >= bound || wits_location_island(self->mesh, from) != wits_location_island(self->mesh, to)) {
        return INFINITY;
    }
    if (wits_mesh_sees(self->mesh, from, to)) {
        return straight;
    }
    wits_polyanya_begin(&self->search, self->mesh, from, to, false, bound);
    wits_polyanya_run(&self->search, INT64_MAX);
    self->has_room &= !self->search.is_out_of_memory;
    return self->search.best_root >= 0 ? self->search.best_length : INFINITY;
}

static bool has_link_near(jump_finder* self, const wits_jump_candidate* candidate) {
    double longest = candidate_span(candidate) + allowed_detour(self->mesh);
    for (int i = self->kept.count - 1; i >= 0; i--) {
        const wits_jump_candidate* other = &self->kept.items[i];
        double walks = longest - candidate_span(other);
        double after = wits_exact_distance(other->ends[1].point, candidate->ends[1].point);
        double before = after < walks ? walk_under(self, candidate->ends[0], other->ends[0], walks - after) : INFINITY;
        if (before < INFINITY && walk_under(self, other->ends[1], candidate->ends[1], walks - before) < INFINITY) {
            return true;
        }
    }
    return false;
}

// An end that lies far under the arc's top moves back from the wall, so that the arc need not be upright there.
static wits_vec3 end_with_run_up(const wits_mesh* mesh, const wits_jump_candidate* candidate, int end, float pass) {
    wits_location at = candidate->ends[end];
    float length = wits_minf((pass - candidate->positions[end].y) / 2, LONGEST_RUN_UP * wits_jump_unit(mesh));
    wits_vec2 back = wits_sub(at.point, candidate->ends[!end].point);
    wits_mesh_walk(mesh, at, wits_add_scaled(at.point, back, length / wits_length(back)), &at);
    return wits_location_position(mesh, at);
}

// The highest that the feet may go after taking off from a point.
static float highest_top(const jump_finder* self, wits_vec3 from) {
    return from.y + wits_maxf(self->mesh->rules.jump_height, self->fitter.geometry->settings.climb);
}

static wits_link_arc fit_between(jump_finder* self, const wits_vec3 ends[2], float pass, bool is_drop) {
    wits_arc_fitter_aim(&self->fitter, ends[0], ends[1]);
    return wits_fit_arc(&self->fitter, pass, is_drop ? pass : highest_top(self, ends[0]));
}

// A run-up on a slope changes the heights of the ends, which must stay within the limits.
static wits_link_arc fit_candidate(jump_finder* self, const wits_jump_candidate* candidate, float pass, bool is_drop) {
    const wits_mesh* mesh = self->mesh;
    wits_vec3 ends[] = {end_with_run_up(mesh, candidate, 0, pass), end_with_run_up(mesh, candidate, 1, pass)};
    bool is_allowed = wits_is_rise_allowed(mesh, ends[1].y - ends[0].y) && wits_is_rise_allowed(mesh, pass - ends[0].y);
    wits_link_arc arc = is_allowed ? fit_between(self, ends, pass, is_drop) : (wits_link_arc){0};
    return arc.is_curved ? arc : fit_between(self, candidate->positions, pass, is_drop);
}

// It costs what its arc is long, so a path does not jump where it can walk.
static wits_link link_along(const wits_mesh* mesh, const wits_link_arc* arc, int cell, wits_link_kind kind) {
    const float ends[] = {arc->from.x, arc->from.y, arc->from.z, arc->to.x, arc->to.y, arc->to.z};
    uint32_t hash = (uint32_t)wits_hash_numbers(0, NULL, 0, ends, WITS_COUNT_OF(ends));
    wits_arc_line line = wits_trace_arc(arc, arc->from);
    double length = wits_arc_line_length(&line);
    return (wits_link){
        .id = {WITS_FOUND_LINK | (uint32_t)cell, (hash & ~WITS_LINK_KIND_BITS) | (uint32_t)kind},
        .ends = {{.polygon = WITS_NO_POLYGON}, {.polygon = WITS_NO_POLYGON}},
        .length = length,
        .cost = mesh->rules.costs[0] * length,
        .distance = length,
        .is_crossed_by_game = mesh->rules.are_jumps_crossed_by_game,
        .arc = *arc,
    };
}

static void try_candidate(jump_finder* self, const wits_jump_candidate* candidate, wits_links* jumps) {
    const wits_mesh* mesh = self->mesh;
    float climb = self->fitter.geometry->settings.climb;
    float start = candidate->positions[0].y;
    if (has_link_near(self, candidate)) {
        return;
    }
    wits_arc_fitter_aim(&self->fitter, candidate->positions[0], candidate->positions[1]);
    float pass = wits_lowest_pass(&self->fitter, highest_top(self, candidate->positions[0]));
    double longest_walk = candidate_span(candidate) + allowed_detour(mesh);
    if (pass == INFINITY || walk_under(self, candidate->ends[0], candidate->ends[1], longest_walk) < INFINITY) {
        return;
    }
    bool is_drop = candidate->kind == WITS_LINK_DROP && pass <= start + climb;
    wits_link_arc arc = fit_candidate(self, candidate, pass, is_drop);
    if (arc.is_curved) {
        wits_link jump = link_along(mesh, &arc, candidate->cell, is_drop ? WITS_LINK_DROP : WITS_LINK_JUMP);
        self->has_room &=
            WITS_PUSH(self->allocator, self->kept, *candidate) && WITS_PUSH(self->allocator, *jumps, jump);
    }
}

// By cell, and then by length. Lengths are rounded, so that the preferred candidates of a ledge come before the rest.
static bool sort_candidates(jump_finder* self) {
    self->order.list.count = 0;
    for (int i = 0; i < self->proposals.candidates.count; i++) {
        const wits_jump_candidate* candidate = &self->proposals.candidates.items[i];
        uint32_t length = (uint32_t)(2 * candidate_span(candidate) / wits_jump_unit(self->mesh) + 0.25f);
        uint64_t key = (uint64_t)candidate->cell << 32 | length << 1 | !candidate->is_preferred;
        if (!WITS_PUSH(self->allocator, self->order.list, (wits_keyed){key, i})) {
            return false;
        }
    }
    return wits_sort(&self->order, self->allocator);
}

static void find_jumps_of_tile(jump_finder* self, int tile, wits_lattice_box area, wits_links* jumps) {
    self->has_room = wits_propose_jumps(&self->proposals, self->mesh, tile, area) && sort_candidates(self);
    for (int i = 0, cell = -1; self->has_room && i < self->order.list.count; i++) {
        const wits_jump_candidate* candidate = &self->proposals.candidates.items[self->order.list.items[i].value];
        self->kept.count = candidate->cell == cell ? self->kept.count : 0;
        cell = candidate->cell;
        try_candidate(self, candidate, jumps);
    }
}

static void release_jump_finder(jump_finder* self) {
    wits_jump_proposals_release(&self->proposals, self->allocator);
    wits_release(self->allocator, self->kept.items);
    wits_sorter_release(&self->order, self->allocator);
    wits_polyanya_release(&self->search);
}

typedef struct jump_job {
    const wits_lattice_box* areas;
    jump_finder* finders; // For each worker.
    wits_links* found;    // For each tile.
} jump_job;

static void find_jumps_in_range(void* context, wits_range range) {
    const jump_job* job = context;
    jump_finder* self = &job->finders[range.worker];
    for (int tile = range.begin; self->has_room && tile < range.end; tile++) {
        wits_lattice_box area = job->areas ? job->areas[tile] : wits_tile_box(self->mesh->eroded, tile);
        if (area.low.x <= area.high.x) {
            find_jumps_of_tile(self, tile, area, &job->found[tile]);
        }
    }
}

static bool run_jump_job(const wits_mesh* mesh, jump_job* job, wits_links* jumps) {
    const wits_level* level = mesh->eroded->level;
    const wits_allocator* allocator = &level->allocator;
    int worker_count = wits_workers_count(level->bake_options.workers);
    for (int i = 0; i < worker_count; i++) {
        job->finders[i] = (jump_finder){mesh, allocator, .search.allocator = allocator,
                                        .fitter = {&level->geometry, .radius = mesh->radius}, .has_room = true};
    }
    wits_parallel_for(level->bake_options.workers, mesh->eroded->tile_count, 1, find_jumps_in_range, job);
    bool has_room = true;
    for (int i = 0; i < worker_count; i++) {
        has_room &= job->finders[i].has_room;
        release_jump_finder(&job->finders[i]);
    }
    for (int tile = 0; tile < mesh->eroded->tile_count; tile++) {
        for (int i = 0; has_room && i < job->found[tile].count; i++) {
            has_room = WITS_PUSH(allocator, *jumps, job->found[tile].items[i]);
        }
        wits_release(allocator, job->found[tile].items);
    }
    return has_room;
}

bool wits_find_jumps(const wits_mesh* mesh, const wits_lattice_box* areas, wits_links* jumps) {
    const wits_level* level = mesh->eroded->level;
    if (!mesh->terrain || !wits_asks_for_jumps(&mesh->rules)) {
        return true;
    }
    jump_job job = {.areas = areas};
    job.finders = WITS_NEW(&level->allocator, jump_finder, wits_workers_count(level->bake_options.workers));
    job.found = WITS_NEW(&level->allocator, wits_links, mesh->eroded->tile_count);
    bool has_room = job.finders && job.found && run_jump_job(mesh, &job, jumps);
    wits_release(&level->allocator, job.finders);
    wits_release(&level->allocator, job.found);
    return has_room;
}
