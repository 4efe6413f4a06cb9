// Compiles a kind's chart with the params that a scene, an entry of its agents and the caller give.
#include "load/scene.h"

#include "base/error.h"
#include "base/names.h"

#include <string.h>

typedef WITS_ARRAY(wits_override) override_list;

static wits_status add_params(wits_scene_reader* reader, const wits_yaml* params, override_list* list) {
    wits_status status = wits_yaml_map(params, NULL, reader->error);
    for (int i = 0; !status && i < wits_yaml_count(params); i++) {
        wits_override param = {.name = params->items[i].key, .source = params->items[i].key_source};
        status = wits_yaml_value(&reader->doc, &params->items[i], &param.text, reader->error);
        if (!status && !WITS_PUSH(&reader->scene->allocator, *list, param)) {
            status = wits_fail_memory(reader->error);
        }
    }
    return status;
}

// The param that a caller's NAME or KIND.NAME means for a kind, or NULL.
static const char* param_meant(const char* name, const char* kind, const wits_chart* chart) {
    size_t length = strlen(kind);
    if (name && strncmp(name, kind, length) == 0 && name[length] == '.') {
        name += length + 1;
    }
    return name && chart && wits_chart_find(chart, WITS_PARAM, name, NULL) >= 0 ? name : NULL;
}

static wits_status add_callers_params(wits_scene_reader* reader, int kind, const wits_chart* chart,
                                      override_list* list) {
    for (int i = 0; reader->options.overrides && i < reader->options.override_count; i++) {
        wits_override param = reader->options.overrides[i];
        param.name = param_meant(param.name, reader->kinds->items[kind].key, chart);
        if (param.name && !WITS_PUSH(&reader->scene->allocator, *list, param)) {
            return wits_fail_memory(reader->error);
        }
    }
    return WITS_OK;
}

static wits_chart* compile_with(wits_scene_reader* reader, int kind, const override_list* list) {
    wits_chart_options options;
    wits_chart_options_init(&options);
    options.allocator = reader->options.allocator;
    options.overrides = list->items;
    options.override_count = list->count;
    return wits_chart_compile(reader->builders[kind], &options, reader->error);
}

// Which of the caller's overrides a chart takes is known only once it has been compiled.
static wits_chart* compile_for_caller(wits_scene_reader* reader, int kind, override_list* list) {
    int own_count = list->count;
    wits_chart* chart = compile_with(reader, kind, list);
    if (!chart) {
        return NULL;
    }
    wits_status status = add_callers_params(reader, kind, chart, list);
    if (!status && list->count == own_count) {
        return chart;
    }
    wits_chart_destroy(chart);
    return status ? NULL : compile_with(reader, kind, list);
}

wits_status wits_scene_compile(wits_scene_reader* reader, int kind, const wits_yaml* params, const wits_chart** chart) {
    wits_scene* scene = reader->scene;
    const wits_yaml* own_params = wits_yaml_find(&reader->kinds->items[kind], "params");
    if (!reader->builders[kind]) {
        const wits_yaml* given = params ? params : own_params;
        return given ? wits_yaml_fail(given, reader->error, "the kind '%s' has no chart to take these params",
                                      reader->kinds->items[kind].key)
                     : WITS_OK;
    }
    if (!WITS_RESERVE(&scene->allocator, scene->charts, scene->charts.count + 1)) {
        return wits_fail_memory(reader->error);
    }
    override_list list = {0};
    bool is_listed = !add_params(reader, own_params, &list) && !add_params(reader, params, &list);
    wits_chart* compiled = is_listed ? compile_for_caller(reader, kind, &list) : NULL;
    wits_release(&scene->allocator, list.items);
    if (!compiled) {
        return reader->error->status;
    }
    scene->charts.items[scene->charts.count++] = compiled;
    *chart = compiled;
    return WITS_OK;
}

static wits_status check_override(wits_scene_reader* reader, const wits_override* param) {
    const wits_world* world = reader->scene->world;
    const char* name = param->name ? param->name : "";
    for (int kind = 0; kind < wits_world_kind_count(world); kind++) {
        if (param_meant(name, wits_world_kind_name(world, kind), wits_world_kind_chart(world, kind))) {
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
    return wits_fail_unknown(reader->error, param->source, has_kind ? "param" : "kind", has_kind ? &params : &kinds);
}

wits_status wits_scene_check_overrides(wits_scene_reader* reader) {
    wits_status status = WITS_OK;
    for (int i = 0; !status && reader->options.overrides && i < reader->options.override_count; i++) {
        status = check_override(reader, &reader->options.overrides[i]);
    }
    return status;
}
