// What every kind of level shares, and the meshes that it keeps.
#include "nav/level/level.h"

#include "base/error.h"
#include "base/options.h"
#include "nav/build/mesh_build.h"
#include "nav/jumps/find_jumps.h"
#include "nav/level/shape.h"
#include "nav/path/landmarks.h"
#include "nav/update/tile_update.h"

static const wits_level_options default_level = {.cell_size = 1, .patch_size = WITS_AUTO};

void wits_level_options_fill(wits_level_options* options, size_t size) {
    wits_options_give(options, size, &default_level, sizeof default_level);
}

wits_status wits_level_options_take(wits_level_options* ours, const wits_level_options* theirs, wits_error* error) {
    *ours = default_level;
    wits_status status = wits_options_take(ours, sizeof *ours, theirs, "wits_level_options", error);
    if (!status && !(ours->patch_size > 0 && isfinite(ours->patch_size)) && ours->patch_size != WITS_AUTO) {
        return wits_fail(error, WITS_INVALID, "patch_size must be finite and above 0, or WITS_AUTO, not %g",
                         (double)ours->patch_size);
    }
    status = status ? status : wits_check_array("wall_count", ours->walls, ours->wall_count, error);
    status = status ? status : wits_check_array("legend_count", ours->legend, ours->legend_count, error);
    for (int i = 0; !status && i < ours->legend_count; i++) {
        status = ours->legend[i].name ? wits_check_cover(ours->legend[i].cover, error)
                                      : wits_fail(error, WITS_INVALID, "entry %d of the legend has no name", i + 1);
    }
    for (int i = 0; !status && ours->wall_covers && i < ours->wall_count; i++) {
        status = wits_check_cover(ours->wall_covers[i], error);
    }
    return status ? status : wits_check_shapes(ours->walls, ours->wall_count, "wall", error);
}

wits_level* wits_level_begin(const wits_level_options* options, float step, wits_error* error) {
    wits_allocator allocator = wits_allocator_or_default(options->allocator);
    wits_level* level = WITS_NEW(&allocator, wits_level, 1);
    if (!level) {
        wits_fail_memory(error);
        return NULL;
    }
    *level = (wits_level){allocator, .step = step, .patch_size = options->patch_size};
    wits_face_classifier_init(&level->tile_builder.classifier, &level->allocator);
    return level;
}

bool wits_has_wall_covers(const wits_level_options* options) {
    bool has_any = false;
    for (int i = 0; options->wall_covers && i < options->wall_count; i++) {
        has_any |= !wits_is_opaque(options->wall_covers[i]);
    }
    return has_any;
}

static bool outline_wall(wits_level* level, const wits_shape* wall, wits_outlines* outlines) {
    return outlines && wits_outline_shapes(&level->tile_builder.classifier, wall, 1, level->step, false, outlines);
}

wits_level* wits_level_finish(wits_level* level, bool has_room, const wits_level_options* options, wits_error* error) {
    wits_covers* covers = &level->covers;
    bool has_covers = covers->walls.count > 0 || wits_has_wall_covers(options);
    for (int i = 0; has_room && i < options->wall_count; i++) {
        has_room = outline_wall(level, &options->walls[i], &level->outlines);
        if (has_room && has_covers) {
            bool is_opaque = !options->wall_covers || wits_is_opaque(options->wall_covers[i]);
            has_room = outline_wall(level, &options->walls[i],
                                    is_opaque ? &covers->opaque
                                              : wits_covers_add(covers, &level->allocator, options->wall_covers[i]));
        }
    }
    has_room = has_room && wits_level_index_walls(level);
    if (!has_room) {
        wits_level_destroy(level);
        wits_fail_memory(error);
    }
    return has_room ? level : NULL;
}

void wits_level_destroy(wits_level* level) {
    if (!level) {
        return;
    }
    for (int i = 0; i < level->meshes.count; i++) {
        wits_mesh_destroy(level->meshes.items[i]);
    }
    for (int i = 0; i < level->eroded_outlines.count; i++) {
        wits_eroded_outline_destroy(level->eroded_outlines.items[i]);
    }
    for (int i = 0; i < level->rule_sets.count; i++) {
        wits_release(&level->allocator, level->rule_sets.items[i]);
    }
    wits_release(&level->allocator, level->rule_sets.items);
    wits_geometry_release(&level->geometry, &level->allocator);
    wits_fixtures_release(&level->fixtures, &level->allocator);
    wits_authored_fixtures_release(&level->authored, &level->allocator);
    wits_tile_builder_release(&level->tile_builder);
    wits_overlay_builder_release(&level->overlay_builder, &level->allocator);
    wits_wall_index_release(&level->walls, &level->allocator);
    wits_covers_release(&level->covers, &level->allocator);
    wits_outlines_release(&level->outlines, &level->allocator);
    wits_release(&level->allocator, level->meshes.items);
    wits_release(&level->allocator, level->eroded_outlines.items);
    wits_release(&level->allocator, level->warnings.items);
    wits_release(&level->allocator, level);
}

const wits_error* wits_level_warning(const wits_level* level, int number) {
    return level ? wits_warning_at(&level->warnings, number) : NULL;
}

void wits_level_bounds(const wits_level* level, wits_vec3* low, wits_vec3* high) {
    wits_vec3 corners[2] = {{0}};
    if (level) {
        corners[0] = wits_lift(wits_from_lattice(level->box.low, level->step), level->height);
        corners[1] = wits_lift(wits_from_lattice(level->box.high, level->step), level->height);
    }
    if (low) {
        *low = level && wits_is_baked(&level->geometry) ? level->geometry.bounds.low : corners[0];
    }
    if (high) {
        *high = level && wits_is_baked(&level->geometry) ? level->geometry.bounds.high : corners[1];
    }
}

static bool has_too_many_meshes(int count, wits_error* error) {
    return count >= WITS_MAX_MESHES &&
           wits_fail(error, WITS_TOO_LARGE, "a level holds at most %d meshes; use fewer radii and sets of area rules",
                     WITS_MAX_MESHES);
}

wits_eroded_outline* wits_level_eroded_outline(wits_level* level, float radius, wits_error* error) {
    if (!level) {
        wits_fail(error, WITS_INVALID, "there is no level to make a mesh of");
        return NULL;
    }
    if (!(radius >= 0) || !isfinite(radius)) {
        wits_fail(error, WITS_INVALID, "a radius must be finite and at least 0, not %g", (double)radius);
        return NULL;
    }
    if (level->cell_size > 0 && radius > WITS_MAX_RADIUS_CELLS * level->cell_size) {
        wits_fail(error, WITS_TOO_LARGE, "a radius may be at most %d cells, and %g is %g cells of this level",
                  WITS_MAX_RADIUS_CELLS, (double)radius, (double)(radius / level->cell_size));
        return NULL;
    }
    for (int i = 0; i < level->eroded_outlines.count; i++) {
        if (level->eroded_outlines.items[i]->radius == radius) {
            return level->eroded_outlines.items[i];
        }
    }
    if (wits_require_precision(level, radius, error) || has_too_many_meshes(level->eroded_outlines.count, error)) {
        return NULL;
    }
    if (!WITS_RESERVE(&level->allocator, level->eroded_outlines, level->eroded_outlines.count + 1)) {
        wits_fail_memory(error);
        return NULL;
    }
    wits_eroded_outline* eroded = wits_eroded_outline_create(level, radius, error);
    level->eroded_outlines.items[level->eroded_outlines.count] = eroded;
    level->eroded_outlines.count += eroded != NULL;
    return eroded;
}

static wits_area_rules default_rules(void) {
    wits_area_rules rules = {sizeof rules, .mask = UINT32_MAX};
    for (int area = 0; area < WITS_MAX_AREAS; area++) {
        rules.costs[area] = 1;
    }
    return rules;
}

void wits_area_rules_fill(wits_area_rules* rules, size_t size) {
    wits_area_rules defaults = default_rules();
    wits_options_give(rules, size, &defaults, sizeof defaults);
}

wits_status wits_area_rules_take(wits_area_rules* ours, const wits_area_rules* theirs, wits_error* error) {
    *ours = default_rules();
    wits_status status = wits_options_take(ours, sizeof *ours, theirs, "wits_area_rules", error);
    for (int area = 0; theirs && !status && area < WITS_MAX_AREAS; area++) {
        status = wits_check_area(area, ours->costs[area], WITS_LEAST_COST, error);
    }
    status = status ? status : wits_check_setting("drop", ours->drop, 0, error);
    status = status ? status : wits_check_setting("jump_height", ours->jump_height, 0, error);
    status = status ? status : wits_check_setting("jump_distance", ours->jump_distance, 0, error);
    ours->are_jumps_crossed_by_game &= wits_asks_for_jumps(ours);
    ours->size = sizeof *ours;
    return status;
}

static bool are_same_rules(const wits_area_rules* a, const wits_area_rules* b) {
    bool are_same = a->mask == b->mask && a->drop == b->drop && a->jump_height == b->jump_height &&
                    a->jump_distance == b->jump_distance &&
                    a->are_jumps_crossed_by_game == b->are_jumps_crossed_by_game;
    for (int area = 0; area < WITS_MAX_AREAS; area++) {
        are_same &= a->costs[area] == b->costs[area];
    }
    return are_same;
}

static bool keep_rules(wits_level* level, wits_mesh* mesh) {
    for (int i = 0; i < level->rule_sets.count; i++) {
        if (are_same_rules(level->rule_sets.items[i], &mesh->rules)) {
            mesh->lasting_rules = level->rule_sets.items[i];
            return true;
        }
    }
    wits_area_rules* copy = WITS_NEW(&level->allocator, wits_area_rules, 1);
    if (!copy || !WITS_PUSH(&level->allocator, level->rule_sets, copy)) {
        wits_release(&level->allocator, copy);
        return false;
    }
    *copy = mesh->rules;
    mesh->lasting_rules = copy;
    return true;
}

const wits_mesh* wits_level_mesh_for(wits_level* level, float radius, const wits_area_rules* rules, wits_error* error) {
    wits_area_rules given;
    const wits_eroded_outline* eroded =
        wits_area_rules_take(&given, rules, error) ? NULL : wits_level_eroded_outline(level, radius, error);
    if (!eroded || wits_check_jump_distance(level, &given, error)) {
        return NULL;
    }
    for (int i = 0; i < level->meshes.count; i++) {
        if (level->meshes.items[i]->eroded == eroded && are_same_rules(&level->meshes.items[i]->rules, &given)) {
            return level->meshes.items[i];
        }
    }
    if (has_too_many_meshes(level->meshes.count, error)) {
        return NULL;
    }
    wits_mesh* mesh = wits_mesh_build(eroded, &given, &level->tile_builder);
    if (!mesh || !keep_rules(level, mesh) || !wits_place_landmarks(mesh) || !wits_apply_fixtures(level, mesh) ||
        !WITS_PUSH(&level->allocator, level->meshes, mesh)) {
        wits_mesh_destroy(mesh);
        wits_fail_memory(error);
        return NULL;
    }
    if (mesh->terrain) {
        // A whole level may be one tile, whose scratch memory would outweigh the mesh.
        wits_tile_builder_release(&level->tile_builder);
        level->tile_builder = (wits_tile_builder){0};
        wits_face_classifier_init(&level->tile_builder.classifier, &level->allocator);
    }
    return mesh;
}

const wits_mesh* wits_level_mesh(wits_level* level, float radius, wits_error* error) {
    return wits_level_mesh_for(level, radius, NULL, error);
}

// An eroded outline goes with the last mesh or index that needs it.
static void release_unused_outlines(wits_level* level) {
    int kept = 0;
    for (int i = 0; i < level->eroded_outlines.count; i++) {
        wits_eroded_outline* eroded = level->eroded_outlines.items[i];
        bool is_used = eroded->index != NULL;
        for (int k = 0; !is_used && k < level->meshes.count; k++) {
            is_used = level->meshes.items[k]->eroded == eroded;
        }
        level->eroded_outlines.items[kept] = eroded;
        kept += is_used;
        wits_eroded_outline_destroy(is_used ? NULL : eroded);
    }
    level->eroded_outlines.count = kept;
}

wits_status wits_level_release_mesh(wits_level* level, const wits_mesh* mesh, wits_error* error) {
    int place = 0;
    while (level && place < level->meshes.count && level->meshes.items[place] != mesh) {
        place++;
    }
    if (!level || place == level->meshes.count) {
        return wits_fail(error, WITS_INVALID, "only a mesh of the level can be released, and only once");
    }
    wits_mesh** own = &level->meshes.items[place];
    int agent_count = atomic_load(&(*own)->agent_count);
    if (agent_count > 0) {
        return wits_fail(error, WITS_INVALID,
                         "the mesh of radius %g cannot be released while agents are on it: there are %d",
                         (double)mesh->radius, agent_count);
    }
    wits_mesh_destroy(*own);
    memmove(own, own + 1, (size_t)(--level->meshes.count - place) * sizeof(wits_mesh*));
    release_unused_outlines(level);
    return WITS_OK;
}

wits_status wits_level_release_index(wits_level* level, float radius) {
    if (!level) {
        return WITS_INVALID;
    }
    for (int i = 0; i < level->eroded_outlines.count; i++) {
        if (level->eroded_outlines.items[i]->radius == radius) {
            wits_drop_path_index(level->eroded_outlines.items[i]);
        }
    }
    release_unused_outlines(level);
    return WITS_OK;
}
