// Gathers a file's triangles, scales them, picks its nodes by name, and makes the level.
#include "load/level/model.h"

#include "base/error.h"
#include "base/options.h"
#include "load/gltf/gltf.h"
#include "load/level/level.h"
#include "load/level/obj.h"
#include "nav/level/model_areas.h"

#include <math.h>
#include <string.h>

// A '*' stands for any run of characters, and nothing else is special, since names hold brackets and dots.
static bool matches(const char* pattern, const char* name) {
    const char* after_star = NULL;
    const char* retry = NULL;
    while (*name) {
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = name;
        } else if (*pattern == *name) {
            pattern++, name++;
        } else if (after_star) {
            pattern = after_star;
            name = ++retry;
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}

wits_status wits_model_name_node(wits_model* model, const char* name, size_t length, wits_node_role* role) {
    const wits_load_level_options* options = model->options;
    role->node = ++model->node_count;
    if (length == 0 || options->ignore_count + options->area_count == 0) {
        return WITS_OK;
    }
    int number = wits_names_add(&model->names, &model->allocator, name, length);
    if (number < 0) {
        return wits_fail_memory(model->error);
    }
    const char* kept = model->names.list.items[number];
    for (int i = 0; i < options->ignore_count; i++) {
        role->is_left_out |= matches(options->ignore[i], kept);
    }
    for (int i = 0; i < options->area_count; i++) {
        role->area = matches(options->areas[i].nodes, kept) ? i + 1 : role->area;
    }
    return WITS_OK;
}

static bool keep_corner(wits_model* model, wits_vec3 corner, wits_node_role role) {
    const wits_allocator* allocator = &model->allocator;
    wits_model_area* area = role.area ? &model->areas[role.area - 1] : NULL;
    if (!role.is_left_out || !area) {
        return WITS_PUSH(allocator, model->corners, corner) && (!area || WITS_PUSH(allocator, area->floor, corner));
    }
    bool is_new = area->last_volume != role.node;
    area->last_volume = role.node;
    return (!is_new || WITS_PUSH(allocator, area->volume_starts, area->volumes.count)) &&
           WITS_PUSH(allocator, area->volumes, corner);
}

wits_status wits_model_add_triangle(wits_model* model, const double corners[9], wits_node_role role) {
    if (++model->triangle_count > WITS_MAX_BAKE_TRIANGLES) {
        return wits_fail(model->error, WITS_TOO_LARGE, "at most %d triangles can be baked", WITS_MAX_BAKE_TRIANGLES);
    }
    double scale = model->options->scale == 0 ? 1 : model->options->scale;
    for (const double* at = corners; at < corners + 9; at += 3) {
        double x = scale * at[0], y = scale * at[1], z = scale * at[2];
        if (!(fabs(x) <= 1e9 && fabs(y) <= 1e9 && fabs(z) <= 1e9)) {
            return wits_fail(model->error, WITS_INVALID, "a vertex comes to %g, %g, %g; it must be within 1e9", x, y,
                             z);
        }
        if (!keep_corner(model, (wits_vec3){(float)x, (float)y, (float)z}, role)) {
            return wits_fail_memory(model->error);
        }
    }
    return WITS_OK;
}

static wits_status require_match(const wits_model* model, const char* pattern, const char* path) {
    for (int i = 0; i < model->names.list.count; i++) {
        if (matches(pattern, model->names.list.items[i])) {
            return WITS_OK;
        }
    }
    wits_guess guess = {.wrong = pattern, .length = strlen(pattern)};
    wits_guess_offer_all(&guess, &model->names);
    return wits_fail_unknown(model->error, (wits_source){.file = path}, "node", &guess);
}

static wits_status check_model(const wits_model* model, const char* path) {
    const wits_load_level_options* options = model->options;
    wits_status status = WITS_OK;
    for (int i = 0; !status && i < options->ignore_count; i++) {
        status = require_match(model, options->ignore[i], path);
    }
    for (int i = 0; !status && i < options->area_count; i++) {
        status = require_match(model, options->areas[i].nodes, path);
    }
    return status || model->corners.count > 0
               ? status
               : wits_fail(model->error, WITS_INVALID,
                           options->ignore_count ? "no triangle is left without the nodes that are ignored"
                                                 : "its scene has no triangles; export the level as a mesh");
}

static wits_status check_model_options(const wits_load_level_options* options, wits_error* error) {
    if (options->scale != 0 && !(options->scale >= 1e-6f && options->scale <= 1e6f)) {
        return wits_fail(error, WITS_INVALID, "'scale' must be from 1e-6 to 1e6, not %g", (double)options->scale);
    }
    bool is_sound = options->ignore_count >= 0 && options->ignore_count <= WITS_MAX_NODE_PATTERNS &&
                    options->area_count >= 0 && options->area_count <= WITS_MAX_NODE_PATTERNS;
    for (int i = 0; is_sound && i < options->ignore_count; i++) {
        is_sound = options->ignore && options->ignore[i];
    }
    for (int i = 0; is_sound && i < options->area_count; i++) {
        is_sound = options->areas && options->areas[i].nodes;
    }
    return is_sound ? WITS_OK
                    : wits_fail(error, WITS_INVALID, "'ignore' and 'areas' each take up to %d names, and no NULL",
                                WITS_MAX_NODE_PATTERNS);
}

wits_status wits_model_read(wits_model* model, const char* path, const wits_load_level_options* options,
                            wits_error* error) {
    wits_level_options taken;
    wits_level_options_init(&taken);
    wits_status status = wits_options_take(&taken, sizeof taken, options->level, "wits_level_options", error);
    *model = (wits_model){.allocator = wits_allocator_or_default(taken.allocator), .options = options, .error = error};
    status = status ? status : check_model_options(options, error);
    model->areas = status ? NULL : WITS_NEW(&model->allocator, wits_model_area, options->area_count + 1);
    status = status || model->areas ? status : wits_fail_memory(error);
    status =
        status ? status : (wits_format_of_level(path) == WITS_FORMAT_OBJ ? wits_read_obj : wits_read_gltf)(model, path);
    return status ? status : check_model(model, path);
}

void wits_model_release(wits_model* model) {
    wits_release(&model->allocator, model->corners.items);
    for (int i = 0; model->areas && i < model->options->area_count; i++) {
        wits_release(&model->allocator, model->areas[i].floor.items);
        wits_release(&model->allocator, model->areas[i].volumes.items);
        wits_release(&model->allocator, model->areas[i].volume_starts.items);
    }
    wits_release(&model->allocator, model->areas);
    wits_names_release(&model->names, &model->allocator);
}

// The baker has turned its own copy of the triangles.
static wits_status add_area_of(const wits_model* model, wits_level* level, const wits_node_area* area,
                               wits_vec3* corners, int corner_count, bool is_volume) {
    wits_bake_options bake = {0};
    wits_options_take(&bake, sizeof bake, model->options->bake, "wits_bake_options", NULL);
    for (int i = 0; bake.up == WITS_UP_Z && i < corner_count; i++) {
        corners[i] = (wits_vec3){corners[i].x, corners[i].z, 0 - corners[i].y};
    }
    wits_area_source source = {corners, corner_count / 3, is_volume, area->area, area->cost};
    return wits_level_add_model_area(level, &source, model->error);
}

static wits_status add_areas(const wits_model* model, wits_level* level) {
    wits_status status = WITS_OK;
    for (int i = 0; !status && i < model->options->area_count; i++) {
        const wits_model_area* area = &model->areas[i];
        const wits_node_area* given = &model->options->areas[i];
        status = add_area_of(model, level, given, area->floor.items, area->floor.count, false);
        for (int j = 0; !status && j < area->volume_starts.count; j++) {
            int start = area->volume_starts.items[j];
            int end = j + 1 < area->volume_starts.count ? area->volume_starts.items[j + 1] : area->volumes.count;
            status = add_area_of(model, level, given, area->volumes.items + start, end - start, true);
        }
    }
    return status;
}

wits_level* wits_load_model(const char* path, const wits_load_level_options* options, wits_error* error) {
    wits_error unwanted;
    wits_model model;
    wits_level* level = NULL;
    if (!wits_model_read(&model, path, options, error ? error : &unwanted)) {
        wits_triangles triangles = {.vertices = model.corners.items, .vertex_count = model.corners.count};
        level = wits_bake_level(&triangles, options->bake, options->level, error);
    }
    if (level && add_areas(&model, level)) {
        wits_level_destroy(level);
        level = NULL;
    }
    wits_model_release(&model);
    return level;
}
