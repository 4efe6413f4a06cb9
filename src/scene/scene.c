// Builds a scene from its tree of values. Reads the top-level keys, the routes and the places.
#include "scene/scene.h"

#include "base/error.h"
#include "base/options.h"
#include "nav/level/import.h"
#include "nav/query/footing.h"
#include "world/import.h"

#include <wits/check.h>

#include <string.h>

static const wits_scene_options default_scene = {.seed = 1};

void wits_scene_options_fill(wits_scene_options* options, size_t size) {
    wits_options_give(options, size, &default_scene, sizeof default_scene);
}

wits_status wits_scene_locate_error(wits_scene_reader* reader, const wits_value* node) {
    wits_error_place(reader->error, node->source);
    return reader->error->status;
}

wits_status wits_scene_file(wits_scene_reader* reader, const wits_value* node, const char** path) {
    const char* name = NULL;
    if (wits_value_text(node, &name, reader->error)) {
        return reader->error->status;
    }
    char* beside = reader->prefix
                       ? wits_path_concat(&reader->tree.allocator, reader->prefix, (int)strlen(reader->prefix), name)
                       : wits_path_beside(&reader->tree.allocator, reader->path, name);
    if (!beside || !WITS_PUSH(&reader->tree.allocator, reader->tree.blocks, beside)) {
        wits_release(&reader->tree.allocator, beside);
        return wits_fail_memory(reader->error);
    }
    *path = beside;
    return WITS_OK;
}

wits_status wits_scene_point(const wits_value* node, wits_vec3* point, wits_error* error) {
    if (!node) {
        return WITS_OK;
    }
    if (node->kind != WITS_VALUE_LIST || node->count < 2 || node->count > 3) {
        return wits_value_fail(node, error, "a point of '%s' must be [x, z] or [x, y, z]", node->key);
    }
    *point = (wits_vec3){0};
    float* parts[] = {&point->x, node->count == 3 ? &point->y : &point->z, &point->z};
    wits_status status = WITS_OK;
    for (int i = 0; !status && i < node->count; i++) {
        status = wits_value_float(&node->items[i], -WITS_SCENE_LIMIT, WITS_SCENE_LIMIT, parts[i], error);
    }
    return status;
}

wits_status wits_scene_spot(const wits_scene_reader* reader, const wits_value* node, wits_vec3* point) {
    wits_status status = wits_scene_point(node, point, reader->error);
    if (!status && wits_value_count(node) == 2) {
        point->y = wits_default_height(reader->scene->level, wits_ground(*point));
    }
    return status;
}

// The list lasts as long as the tree.
static wits_status read_point_list(wits_scene_reader* reader, const wits_value* node, bool are_spots,
                                   const wits_vec3** points) {
    if (wits_value_list(node, reader->error)) {
        return WITS_INVALID;
    }
    wits_vec3* list = wits_value_tree_allocate(&reader->tree, ((size_t)node->count + 1) * sizeof *list);
    wits_status status = list ? WITS_OK : wits_fail_memory(reader->error);
    for (int i = 0; !status && i < node->count; i++) {
        status = are_spots ? wits_scene_spot(reader, &node->items[i], &list[i])
                           : wits_scene_point(&node->items[i], &list[i], reader->error);
    }
    *points = list;
    return status;
}

wits_status wits_scene_polygon(wits_scene_reader* reader, const wits_value* node, wits_shape* shape) {
    const wits_vec3* points = NULL;
    wits_status status = read_point_list(reader, node, false, &points);
    if (status) {
        return status;
    }
    if (node->count < 3) {
        return wits_value_fail(node, reader->error, "a polygon needs at least three points");
    }
    *shape = wits_polygon_shape(points, node->count);
    return WITS_OK;
}

static wits_status read_route(wits_scene_reader* reader, const wits_value* route) {
    const wits_vec3* points = NULL;
    wits_status status = read_point_list(reader, route, true, &points);
    if (!status && wits_world_add_route(reader->scene->world, route->key, points, route->count, reader->error) < 0) {
        return wits_scene_locate_error(reader, route);
    }
    return status;
}

static wits_status read_routes(wits_scene_reader* reader) {
    const wits_value* routes = wits_value_find(&reader->tree.root, "routes");
    wits_status status = wits_value_map(routes, NULL, reader->error);
    for (int i = 0; !status && i < wits_value_count(routes); i++) {
        status = read_route(reader, &routes->items[i]);
    }
    return status;
}

static wits_status read_places(wits_scene_reader* reader) {
    const wits_value* places = wits_value_find(&reader->tree.root, "places");
    wits_status status = wits_value_map(places, NULL, reader->error);
    for (int i = 0; !status && i < wits_value_count(places); i++) {
        wits_vec3 point = {0};
        status = wits_scene_spot(reader, &places->items[i], &point);
        status = status ? status
                        : wits_world_set_scene_place(reader->scene->world, places->items[i].key, point, reader->error);
    }
    return status;
}

static wits_status read_allowed_finding(const wits_value* node, uint32_t* allowed, wits_error* error) {
    wits_guess guess = {0};
    if (wits_value_text(node, &guess.wrong, error)) {
        return WITS_INVALID;
    }
    guess.length = strlen(guess.wrong);
    for (int kind = 0; kind <= WITS_FINDING_NO_EFFECT; kind++) {
        const char* name = wits_finding_kind_text((wits_finding_kind)kind);
        if (kind == WITS_FINDING_UNSOLVABLE) { // Only a puzzle has it.
            continue;
        }
        if (strcmp(name, guess.wrong) == 0) {
            *allowed |= 1U << kind;
            return WITS_OK;
        }
        wits_guess_offer(&guess, name);
    }
    return wits_fail_unknown(error, node->source, "kind of finding", &guess);
}

wits_status wits_scene_read_allowed(const wits_value* map, uint32_t* allowed, wits_error* error) {
    const wits_value* node = wits_value_find(map, "allow");
    wits_status status = node && node->kind != WITS_VALUE_LIST ? read_allowed_finding(node, allowed, error) : WITS_OK;
    for (int i = 0; !status && i < wits_value_count(node); i++) {
        status = read_allowed_finding(&node->items[i], allowed, error);
    }
    return status;
}

static wits_status read_heading(wits_scene_reader* reader) {
    static const char* const keys[] = {"scene", "level",  "obstacles", "doors",  "areas", "links", "teams",
                                       "kinds", "routes", "places",    "agents", "allow", NULL};
    const wits_value* root = &reader->tree.root;
    const char* title = "";
    if (wits_value_require_format(root, "scene", reader->error) || wits_value_map(root, keys, reader->error) ||
        wits_value_text(wits_value_find(root, "scene"), &title, reader->error) ||
        wits_scene_read_allowed(root, &reader->allowed, reader->error)) {
        return WITS_INVALID;
    }
    reader->scene->title = wits_copy_text(&reader->scene->allocator, title, strlen(title));
    return reader->scene->title ? WITS_OK : wits_fail_memory(reader->error);
}

static wits_status make_world(wits_scene_reader* reader) {
    wits_level_bake_with(reader->scene->level, reader->options.workers, reader->options.bake_progress,
                         reader->options.context);
    wits_world_options options;
    wits_world_options_init(&options);
    options.allocator = reader->options.allocator;
    options.workers = reader->options.workers;
    options.seed = reader->options.seed;
    reader->scene->world = wits_world_create(reader->scene->level, &options, reader->error);
    return reader->scene->world ? WITS_OK : reader->error->status;
}

static bool read_scene(wits_scene_reader* reader) {
    const wits_scene_source* source = &reader->scene->source;
    bool has_failed = source->read_tree(reader) || read_heading(reader) || source->read_level(reader) ||
                      wits_scene_read_fixtures(reader) || make_world(reader) || read_routes(reader) ||
                      read_places(reader) || wits_scene_read_kinds(reader) || wits_scene_check_overrides(reader) ||
                      wits_scene_read_agents(reader);
    if (!has_failed && reader->on_read) {
        reader->on_read(reader, reader->context);
    }
    for (int i = 0; reader->builders && i < wits_value_count(reader->kinds); i++) {
        wits_chart_builder_destroy(reader->builders[i]);
    }
    wits_release(&reader->scene->allocator, reader->builders);
    wits_release(&reader->scene->allocator, reader->first_entries);
    wits_release(&reader->scene->allocator, reader->next_entries);
    wits_value_tree_release(&reader->tree);
    return !has_failed;
}

wits_scene* wits_scene_read(wits_scene_source source, const char* path, const wits_scene_options* options,
                            void (*on_read)(wits_scene_reader* reader, void* context), void* context,
                            wits_error* error) {
    wits_error unread;
    wits_scene_reader reader = {
        .options = default_scene, .path = path, .error = error ? error : &unread, on_read, context};
    if (wits_options_take(&reader.options, sizeof reader.options, options, "wits_scene_options", error) ||
        wits_check_array("override_count", reader.options.overrides, reader.options.override_count, error) ||
        wits_check_array("solid_count", reader.options.solid, reader.options.solid_count, error)) {
        return NULL;
    }
    wits_allocator allocator = wits_allocator_or_default(reader.options.allocator);
    reader.scene = WITS_NEW(&allocator, wits_scene, 1);
    if (!reader.scene) {
        wits_fail_memory(error);
        return NULL;
    }
    reader.scene->allocator = allocator;
    reader.scene->source = source;
    if (reader.options.files) {
        reader.scene->files_copy = *reader.options.files;
        reader.scene->files = &reader.scene->files_copy;
    }
    if (!read_scene(&reader)) {
        wits_scene_destroy(reader.scene);
        return NULL;
    }
    return reader.scene;
}

void wits_scene_destroy(wits_scene* scene) {
    if (!scene) {
        return;
    }
    wits_world_destroy(scene->world);
    for (int i = 0; i < scene->kind_count; i++) {
        wits_chart_destroy(scene->kinds[i].chart);
        wits_release(&scene->allocator, scene->kinds[i].overrides.items);
        wits_release(&scene->allocator, scene->kinds[i].varying.items);
    }
    wits_level_destroy(scene->level);
    for (int i = 0; i < scene->old_charts.count; i++) {
        wits_chart_destroy(scene->old_charts.items[i]);
    }
    wits_release(&scene->allocator, scene->old_charts.items);
    wits_names_release(&scene->texts, &scene->allocator);
    wits_release(&scene->allocator, scene->kinds);
    wits_release(&scene->allocator, scene->title);
    wits_release(&scene->allocator, scene);
}

const char* wits_scene_title(const wits_scene* scene) {
    return scene ? scene->title : NULL;
}

wits_world* wits_scene_world(wits_scene* scene) {
    return scene ? scene->world : NULL;
}

wits_level* wits_scene_level(wits_scene* scene) {
    return scene ? scene->level : NULL;
}
