// A scene's `agents`.
#include "load/scene.h"

#include "base/error.h"

#include <math.h>

typedef struct agent_entry {
    const wits_yaml* node;
    int kind;
    int count;
    wits_vec3 at, goal;
    wits_vec3 area[2];
    wits_spawn_options spawn;
    wits_chart* values; // Of its params, or NULL.
} agent_entry;

static wits_status read_reference(wits_scene_reader* reader, const wits_yaml* node,
                                  int (*find)(const wits_world*, const char*, wits_error*), int* number) {
    const char* name = NULL;
    wits_status status = wits_yaml_text(node, &name, reader->error);
    if (status || !node) {
        return status;
    }
    *number = find(reader->scene->world, name, reader->error);
    return *number < 0 ? wits_scene_blame(reader, node) : WITS_OK;
}

static wits_status read_placement(agent_entry* entry, wits_error* error) {
    const wits_yaml* at = wits_yaml_find(entry->node, "at");
    const wits_yaml* count = wits_yaml_find(entry->node, "count");
    const wits_yaml* area = wits_yaml_find(entry->node, "area");
    if (!at == !count || (at && area)) {
        return wits_yaml_fail(entry->node, error, "an agent needs either 'at', or 'count' with an optional 'area'");
    }
    if (area && (area->kind != WITS_YAML_LIST || area->count != 2 || area->items[0].kind != WITS_YAML_LIST)) {
        return wits_yaml_fail(area, error, "'area' must be two corners, such as [[1, 1], [9, 5]]");
    }
    wits_status status = wits_scene_point(at, &entry->at, error);
    for (int i = 0; !status && area && i < 2; i++) {
        status = wits_scene_point(&area->items[i], &entry->area[i], error);
    }
    return status ? status : wits_yaml_int(count, 0, WITS_MAX_AGENTS, &entry->count, error);
}

static wits_status read_entry(wits_scene_reader* reader, const wits_yaml* node, agent_entry* entry) {
    static const char* const keys[] = {"kind", "at", "count", "area", "goal", "route", "places", "params", NULL};
    static const char* const unsupported[] = {"places", NULL};
    wits_error* error = reader->error;
    *entry = (agent_entry){.node = node, .count = 1, .area = {{-INFINITY, 0, -INFINITY}, {INFINITY, 0, INFINITY}}};
    wits_spawn_options_init(&entry->spawn);
    bool is_wrong = wits_yaml_map(node, keys, error) || wits_scene_refuse_keys(node, unsupported, error) ||
                    wits_yaml_require(node, "kind", "an agent", error) ||
                    read_reference(reader, wits_yaml_find(node, "kind"), wits_world_find_kind, &entry->kind) ||
                    read_reference(reader, wits_yaml_find(node, "route"), wits_world_find_route, &entry->spawn.route) ||
                    read_placement(entry, error) || wits_scene_point(wits_yaml_find(node, "goal"), &entry->goal, error);
    return is_wrong ? error->status : WITS_OK;
}

static wits_status spawn_at(wits_scene_reader* reader, const agent_entry* entry, const wits_vec3* places) {
    wits_world* world = reader->scene->world;
    bool has_goal = wits_yaml_find(entry->node, "goal") != NULL;
    for (int i = 0; i < entry->count; i++) {
        wits_agent_id agent = wits_world_spawn(world, entry->kind, places[i], &entry->spawn, reader->error);
        if (!agent.generation ||
            wits_scene_give_params(reader, agent, wits_yaml_find(entry->node, "params"), entry->values)) {
            return wits_scene_blame(reader, entry->node);
        }
        if (has_goal) {
            wits_crowd_set_goal(wits_world_crowd(world), agent, entry->goal);
        }
    }
    return WITS_OK;
}

static wits_status place_entry(wits_scene_reader* reader, const agent_entry* entry) {
    if (wits_yaml_find(entry->node, "at")) {
        return spawn_at(reader, entry, &entry->at);
    }
    wits_vec3* places = WITS_NEW(&reader->scene->allocator, wits_vec3, entry->count);
    if (!places) {
        return wits_fail_memory(reader->error);
    }
    wits_status status = wits_world_find_room(reader->scene->world, entry->kind, entry->area[0], entry->area[1], places,
                                              entry->count, reader->error);
    status = status ? wits_scene_blame(reader, entry->node) : spawn_at(reader, entry, places);
    wits_release(&reader->scene->allocator, places);
    return status;
}

static wits_status spawn_entry(wits_scene_reader* reader, agent_entry* entry) {
    const wits_yaml* params = wits_yaml_find(entry->node, "params");
    entry->values = params ? wits_scene_compile_entry(reader, entry->kind, params, &(int){0}) : NULL;
    wits_status status = params && !entry->values ? reader->error->status : place_entry(reader, entry);
    wits_chart_destroy(entry->values);
    return status;
}

wits_status wits_scene_read_agents(wits_scene_reader* reader) {
    const wits_yaml* agents = wits_yaml_find(&reader->doc.root, "agents");
    wits_status status = wits_yaml_list(agents, reader->error);
    agent_entry entry;
    // Every entry is checked before any is spawned, so that a fault is found at once however large the scene.
    for (int i = 0, total = 0; !status && i < wits_yaml_count(agents); i++) {
        status = read_entry(reader, &agents->items[i], &entry);
        total += entry.count;
        if (!status && total > WITS_MAX_AGENTS) {
            status = wits_fail_at(reader->error, WITS_TOO_LARGE, entry.node->source, "a scene holds at most %d agents",
                                  WITS_MAX_AGENTS);
        }
    }
    for (int i = 0; !status && i < wits_yaml_count(agents); i++) {
        status = read_entry(reader, &agents->items[i], &entry);
        status = status ? status : spawn_entry(reader, &entry);
    }
    return status;
}
