// Compiles a kind's chart with the params that the scene and the caller give, and keeps those for a reload.
//
// A param that an entry of `agents` sets is compiled as per-instance, so all agents of a kind share one chart.
#include "scene/scene.h"

#include "base/error.h"
#include "world/import.h"

#include <string.h>

static bool keep_in_scene(wits_scene* scene, const char** text) {
    if (!*text) {
        return true;
    }
    *text = wits_names_keep(&scene->texts, &scene->allocator, *text);
    return *text != NULL;
}

static wits_status add_override(wits_scene_reader* reader, wits_scene_kind* archetype, wits_override param) {
    wits_scene* scene = reader->scene;
    return keep_in_scene(scene, &param.name) && keep_in_scene(scene, &param.text) &&
                   keep_in_scene(scene, &param.source.file) && WITS_PUSH(&scene->allocator, archetype->overrides, param)
               ? WITS_OK
               : wits_fail_memory(reader->error);
}

static wits_status add_params(wits_scene_reader* reader, const wits_value* params, wits_scene_kind* archetype) {
    wits_status status = wits_value_map(params, NULL, reader->error);
    for (int i = 0; !status && i < wits_value_count(params); i++) {
        wits_override param = {.name = params->items[i].key, .source = params->items[i].key_source};
        status = wits_value_literal(&reader->tree, &params->items[i], &param.text, reader->error);
        status = status ? status : add_override(reader, archetype, param);
    }
    return status;
}

// The param that a caller's NAME or KIND.NAME means for a kind, or NULL.
static const char* param_for_kind(const char* name, const char* kind, const wits_chart_builder* builder) {
    size_t length = strlen(kind);
    if (name && strncmp(name, kind, length) == 0 && name[length] == '.') {
        name += length + 1;
    }
    return wits_chart_find_part(builder, WITS_PARAM, name).generation ? name : NULL;
}

static wits_status add_callers_params(wits_scene_reader* reader, int kind, wits_scene_kind* archetype) {
    wits_status status = WITS_OK;
    for (int i = 0; !status && i < reader->options.override_count; i++) {
        wits_override param = reader->options.overrides[i];
        param.name = param_for_kind(param.name, reader->kinds->items[kind].key, reader->builders[kind]);
        status = param.name ? add_override(reader, archetype, param) : WITS_OK;
    }
    return status;
}

static wits_status add_varying(wits_scene_reader* reader, wits_scene_kind* archetype, const char* name) {
    bool has_room = keep_in_scene(reader->scene, &name);
    for (int i = 0; i < archetype->varying.count; i++) {
        if (archetype->varying.items[i] == name) {
            return WITS_OK;
        }
    }
    return has_room && WITS_PUSH(&reader->scene->allocator, archetype->varying, name) ? WITS_OK
                                                                                      : wits_fail_memory(reader->error);
}

// A malformed entry is skipped here, and reported when it is read. False if there is no memory.
static bool index_entries_by_kind(wits_scene_reader* reader, const wits_value* agents) {
    const wits_allocator* allocator = &reader->scene->allocator;
    wits_names kinds = {0};
    reader->first_entries = WITS_NEW(allocator, int, reader->kinds->count);
    reader->next_entries = WITS_NEW(allocator, int, wits_value_count(agents));
    bool has_room = reader->first_entries && reader->next_entries;
    for (int kind = 0; has_room && kind < reader->kinds->count; kind++) {
        const char* name = reader->kinds->items[kind].key;
        has_room = wits_names_add(&kinds, allocator, name, strlen(name)) >= 0;
        reader->first_entries[kind] = -1;
    }
    for (int i = wits_value_count(agents) - 1; has_room && i >= 0; i--) {
        const wits_value* named = wits_value_find(&agents->items[i], "kind");
        int kind = named ? wits_names_find(&kinds, named->text, strlen(named->text)) : -1;
        if (kind >= 0) {
            reader->next_entries[i] = reader->first_entries[kind];
            reader->first_entries[kind] = i;
        }
    }
    wits_names_release(&kinds, allocator);
    return has_room;
}

static wits_status find_varying(wits_scene_reader* reader, int kind, wits_scene_kind* archetype) {
    const wits_value* agents = wits_value_find(&reader->tree.root, "agents");
    if (!reader->first_entries && !index_entries_by_kind(reader, agents)) {
        return wits_fail_memory(reader->error);
    }
    wits_status status = WITS_OK;
    for (int i = reader->first_entries[kind]; i >= 0; i = reader->next_entries[i]) {
        const wits_value* params = wits_value_find(&agents->items[i], "params");
        for (int k = 0; !status && k < wits_value_count(params); k++) {
            bool is_known = wits_chart_find_part(reader->builders[kind], WITS_PARAM, params->items[k].key).generation;
            status = is_known ? add_varying(reader, archetype, params->items[k].key) : WITS_OK;
        }
    }
    return status;
}

static wits_chart* compile_kind_chart(const wits_scene* scene, const wits_scene_kind* archetype,
                                      const wits_chart_builder* builder, wits_error* error) {
    wits_chart_options options;
    wits_chart_options_init(&options);
    options.allocator = &scene->allocator;
    options.overrides = archetype->overrides.items;
    options.override_count = archetype->overrides.count;
    options.varying_params = archetype->varying.items;
    options.varying_count = archetype->varying.count;
    return wits_chart_compile(builder, &options, error);
}

static wits_status refuse_params(wits_scene_reader* reader, int kind, const wits_value* params) {
    return wits_value_fail(params, reader->error, "the kind '%s' has no chart to take these params",
                           reader->kinds->items[kind].key);
}

wits_status wits_scene_read_chart(wits_scene_reader* reader, int kind) {
    const wits_value* file = wits_value_find(&reader->kinds->items[kind], "chart");
    const wits_value* params = wits_value_find(&reader->kinds->items[kind], "params");
    wits_scene_kind* archetype = &reader->scene->kinds[kind];
    if (!file) {
        return params ? refuse_params(reader, kind, params) : WITS_OK;
    }
    if (wits_scene_file(reader, file, &archetype->path)) {
        return reader->error->status;
    }
    if (!keep_in_scene(reader->scene, &archetype->path)) {
        return wits_fail_memory(reader->error);
    }
    reader->builders[kind] = reader->scene->source.read_chart(reader->scene, archetype->path, reader->error);
    if (!reader->builders[kind]) {
        return wits_error_at_reference(reader->error, file->source);
    }
    if (!add_params(reader, params, archetype) && !add_callers_params(reader, kind, archetype) &&
        !find_varying(reader, kind, archetype)) {
        archetype->chart = compile_kind_chart(reader->scene, archetype, reader->builders[kind], reader->error);
    }
    return archetype->chart ? WITS_OK : reader->error->status;
}

wits_chart* wits_scene_compile_entry(wits_scene_reader* reader, int kind, const wits_value* params,
                                     int* override_count) {
    wits_scene_kind* archetype = &reader->scene->kinds[kind];
    if (!archetype->chart) {
        refuse_params(reader, kind, params);
        return NULL;
    }
    int kept = archetype->overrides.count;
    bool is_listed =
        !params || (!add_params(reader, params, archetype) && !add_callers_params(reader, kind, archetype));
    wits_chart* chart =
        is_listed ? compile_kind_chart(reader->scene, archetype, reader->builders[kind], reader->error) : NULL;
    *override_count = archetype->overrides.count;
    archetype->overrides.count = kept;
    for (int i = 0; chart && i < wits_value_count(params); i++) {
        int param = wits_chart_find(chart, WITS_PARAM, params->items[i].key, NULL);
        int length = wits_chart_length(archetype->chart, WITS_PARAM, param);
        if (wits_chart_length(chart, WITS_PARAM, param) != length) {
            wits_value_fail(&params->items[i], reader->error,
                            "'%s' has %d values for every agent of this kind; for another length, make another kind",
                            params->items[i].key, length);
            wits_chart_destroy(chart);
            return NULL;
        }
    }
    return chart;
}

wits_status wits_scene_give_params(wits_scene_reader* reader, wits_agent_id agent, const wits_value* params,
                                   const wits_chart* values) {
    wits_instance_id id;
    wits_instances* instances = wits_world_instance(reader->scene->world, agent, &id);
    wits_status status = WITS_OK;
    for (int k = 0; k < wits_value_count(params); k++) {
        int param = wits_chart_find(values, WITS_PARAM, params->items[k].key, NULL);
        for (int i = 0; !status && (i == 0 || i < wits_chart_length(values, WITS_PARAM, param)); i++) {
            status = wits_instances_set(instances, id, WITS_PARAM, param, i,
                                        wits_chart_value(values, WITS_PARAM, param, i), reader->error);
        }
    }
    return status;
}

static wits_status check_override(wits_scene_reader* reader, const wits_override* param) {
    const wits_world* world = reader->scene->world;
    const char* name = param->name ? param->name : "";
    for (int kind = 0; kind < wits_world_kind_count(world); kind++) {
        if (param_for_kind(name, wits_world_kind_name(world, kind), reader->builders[kind])) {
            return WITS_OK;
        }
    }
    const char* dot = strrchr(name, '.');
    wits_guess kinds = {.wrong = name, .length = dot ? (size_t)(dot - name) : 0};
    wits_guess params = {.wrong = dot ? dot + 1 : name, .length = strlen(dot ? dot + 1 : name)};
    bool has_kind = !dot;
    for (int kind = 0; kind < wits_world_kind_count(world); kind++) {
        const char* kind_name = wits_world_kind_name(world, kind);
        const wits_chart* chart = wits_world_kind_chart(world, kind);
        bool is_meant = !dot || (strlen(kind_name) == kinds.length && strncmp(kind_name, name, kinds.length) == 0);
        has_kind |= is_meant;
        wits_guess_offer(&kinds, kind_name);
        for (int i = 0; is_meant && chart && i < wits_chart_count(chart, WITS_PARAM); i++) {
            wits_guess_offer(&params, wits_chart_name(chart, WITS_PARAM, i));
        }
    }
    if (has_kind && wits_scene_is_kind_key(params.wrong)) {
        return wits_fail_at(reader->error, WITS_INVALID, param->source,
                            "'%s' is a kind's setting, not a chart's param; change it in the scene's file",
                            params.wrong);
    }
    return wits_fail_unknown(reader->error, param->source, has_kind ? "param" : "kind", has_kind ? &params : &kinds);
}

wits_status wits_scene_check_overrides(wits_scene_reader* reader) {
    wits_status status = WITS_OK;
    for (int i = 0; !status && i < reader->options.override_count; i++) {
        status = check_override(reader, &reader->options.overrides[i]);
    }
    return status;
}

static wits_status check_weapons_and_places(const wits_scene* scene, int kind, const wits_chart* chart,
                                            wits_error* error) {
    wits_status status = wits_scene_check_weapons(scene, chart, error);
    for (int i = 0; !status && i < wits_world_index_count(scene->world); i++) {
        wits_agent_id agent = wits_world_agent_at(scene->world, i);
        status = wits_world_kind_of(scene->world, agent) == kind ? wits_scene_check_places(scene, chart, agent, error)
                                                                 : WITS_OK;
    }
    return status;
}

wits_chart* wits_scene_reread_chart(const wits_scene* scene, const wits_scene_kind* archetype, wits_error* error) {
    wits_chart_builder* builder = scene->source.read_chart(scene, archetype->path, error);
    wits_chart* chart = builder ? compile_kind_chart(scene, archetype, builder, error) : NULL;
    wits_chart_builder_destroy(builder);
    if (chart && check_weapons_and_places(scene, (int)(archetype - scene->kinds), chart, error)) {
        wits_error_place(error, (wits_source){.file = archetype->path});
        wits_chart_destroy(chart);
        return NULL;
    }
    return chart;
}

wits_status wits_scene_require_files(const wits_scene* scene, wits_error* error) {
    if (!scene) {
        return wits_fail(error, WITS_INVALID, "there is no scene to reload");
    }
    return scene->source.pack
               ? wits_fail(error, WITS_INVALID, "this scene came from a pack in memory, so it has no files to reload")
               : WITS_OK;
}

wits_status wits_scene_reload(wits_scene* scene, wits_error* error) {
    if (wits_scene_require_files(scene, error)) {
        return WITS_INVALID;
    }
    // The events of a reload are published by the next step, and last until the one after.
    while (scene->old_charts.count > 0 && wits_world_step_count(scene->world) >= scene->reloaded_at + 2) {
        wits_chart_destroy(scene->old_charts.items[--scene->old_charts.count]);
    }
    scene->reloaded_at = wits_world_step_count(scene->world);
    if (!WITS_RESERVE(&scene->allocator, scene->old_charts, scene->old_charts.count + scene->kind_count)) {
        return wits_fail_memory(error);
    }
    wits_error cause = {0};
    for (wits_scene_kind* archetype = scene->kinds; archetype < scene->kinds + scene->kind_count; archetype++) {
        archetype->edited =
            archetype->chart && !cause.status ? wits_scene_reread_chart(scene, archetype, &cause) : NULL;
    }
    bool is_valid = !cause.status;
    for (int kind = 0; kind < scene->kind_count; kind++) {
        wits_scene_kind* archetype = &scene->kinds[kind];
        if (is_valid && archetype->edited) {
            wits_world_reload(scene->world, kind, archetype->edited, &cause);
        }
        bool has_moved = archetype->edited && wits_world_kind_chart(scene->world, kind) == archetype->edited;
        if (has_moved) {
            scene->old_charts.items[scene->old_charts.count++] = archetype->chart;
            archetype->chart = archetype->edited;
        } else {
            wits_chart_destroy(archetype->edited);
        }
    }
    if (error && cause.status) {
        *error = cause;
    }
    return cause.status;
}
