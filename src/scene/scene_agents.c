// Reads a scene's `agents`, and spawns them.
#include "scene/scene.h"

#include "base/error.h"
#include "base/maths.h"
#include "world/import.h"

#include <string.h>

typedef struct agent_entry {
    const wits_value* node;
    int kind;
    int count;
    wits_vec3 at, goal;
    wits_room area, goal_area;
    bool has_goal_area;
    wits_spawn_options spawn;
    wits_chart* values; // Of its params, or NULL.
} agent_entry;

static wits_status read_reference(wits_scene_reader* reader, const wits_value* node,
                                  int (*find)(const wits_world*, const char*, wits_error*), int* number) {
    const char* name = NULL;
    wits_status status = wits_value_text(node, &name, reader->error);
    if (status || !node) {
        return status;
    }
    *number = find(reader->scene->world, name, reader->error);
    return *number < 0 ? wits_scene_locate_error(reader, node) : WITS_OK;
}

static bool is_list_of_lists(const wits_value* node) {
    return node->kind == WITS_VALUE_LIST && node->count > 0 && node->items[0].kind == WITS_VALUE_LIST;
}

static wits_status read_corners(const wits_value* node, wits_room* room, wits_error* error) {
    if (!is_list_of_lists(node) || node->count != 2) {
        return wits_value_fail(node, error, "'%s' must be two corners, such as [[1, 1], [9, 5]]", node->key);
    }
    room->has_height = node->items[0].count == 3 || node->items[1].count == 3;
    wits_status status = wits_scene_point(&node->items[0], &room->corners[0], error);
    return status ? status : wits_scene_point(&node->items[1], &room->corners[1], error);
}

static wits_status read_placement(const wits_scene_reader* reader, agent_entry* entry) {
    wits_error* error = reader->error;
    const wits_value* at = wits_value_find(entry->node, "at");
    const wits_value* count = wits_value_find(entry->node, "count");
    const wits_value* area = wits_value_find(entry->node, "area");
    if (!at == !count || (at && area)) {
        return wits_value_fail(entry->node, error, "an agent needs either 'at', or 'count' with an optional 'area'");
    }
    bool has_failed = wits_scene_spot(reader, at, &entry->at) || (area && read_corners(area, &entry->area, error));
    return has_failed ? WITS_INVALID : wits_value_int(count, 0, WITS_MAX_AGENTS, &entry->count, error);
}

static wits_status read_goal(const wits_scene_reader* reader, agent_entry* entry) {
    const wits_value* goal = wits_value_find(entry->node, "goal");
    entry->has_goal_area = goal && is_list_of_lists(goal);
    return entry->has_goal_area ? read_corners(goal, &entry->goal_area, reader->error)
                                : wits_scene_spot(reader, goal, &entry->goal);
}

static wits_status read_facing(agent_entry* entry, wits_error* error) {
    const wits_value* facing = wits_value_find(entry->node, "facing");
    if (wits_scene_point(facing, &entry->spawn.facing, error)) {
        return WITS_INVALID;
    }
    return isnormal(wits_length(wits_ground(entry->spawn.facing)))
               ? WITS_OK
               : wits_value_fail(facing, error, "'facing' is a direction, such as [-1, 0], and cannot be 0");
}

// A point, or the name of one of the scene's places.
static wits_status read_own_place(wits_scene_reader* reader, const wits_value* node, wits_vec3* point) {
    const wits_value* places = wits_value_find(&reader->tree.root, "places");
    const char* name = NULL;
    if (node->kind == WITS_VALUE_LIST) {
        return wits_scene_spot(reader, node, point);
    }
    if (wits_value_text(node, &name, reader->error)) {
        return WITS_INVALID;
    }
    if (wits_world_place(reader->scene->world, (wits_agent_id){0}, name, point)) {
        return WITS_OK;
    }
    wits_guess guess = {.wrong = name, .length = strlen(name)};
    for (int i = 0; i < wits_value_count(places); i++) {
        wits_guess_offer(&guess, places->items[i].key);
    }
    return wits_fail_unknown(reader->error, node->source, "place", &guess);
}

wits_status wits_scene_check_places(const wits_scene* scene, const wits_chart* chart, wits_agent_id agent,
                                    wits_error* error) {
    for (int i = 0; i < wits_chart_count(chart, WITS_PLACE); i++) {
        const char* name = wits_chart_name(chart, WITS_PLACE, i);
        if (!wits_world_place(scene->world, agent, name, NULL)) {
            return wits_fail(error, WITS_INVALID,
                             "the chart '%s' needs the place '%s'; give it in the 'places' of the scene or of agent %u",
                             wits_chart_title(chart), name, (unsigned)agent.index);
        }
    }
    return WITS_OK;
}

static wits_status give_places(wits_scene_reader* reader, const agent_entry* entry, wits_agent_id agent) {
    const wits_value* places = wits_value_find(entry->node, "places");
    const wits_chart* chart = reader->scene->kinds[entry->kind].chart;
    for (int i = 0; i < wits_value_count(places); i++) {
        const wits_value* place = &places->items[i];
        wits_vec3 point = {0};
        if (!chart) {
            return wits_value_fail(places, reader->error, "'places' is only for a kind that has a chart");
        }
        if (wits_chart_find(chart, WITS_PLACE, place->key, reader->error) < 0) {
            wits_error_place(reader->error, place->key_source);
            return WITS_INVALID;
        }
        if (read_own_place(reader, place, &point) ||
            wits_world_set_place(reader->scene->world, agent, place->key, point, reader->error)) {
            return reader->error->status;
        }
    }
    return wits_scene_check_places(reader->scene, chart, agent, reader->error);
}

static wits_status read_entry(wits_scene_reader* reader, const wits_value* node, agent_entry* entry) {
    static const char* const keys[] = {"kind", "at",    "count",  "area",   "facing",
                                       "goal", "route", "places", "params", NULL};
    wits_error* error = reader->error;
    *entry =
        (agent_entry){.node = node, .count = 1, .area.corners = {{-INFINITY, 0, -INFINITY}, {INFINITY, 0, INFINITY}}};
    wits_spawn_options_init(&entry->spawn);
    bool has_failed =
        wits_value_map(node, keys, error) || wits_value_map(wits_value_find(node, "places"), NULL, error) ||
        wits_value_require(node, "kind", "an agent", error) ||
        read_reference(reader, wits_value_find(node, "kind"), wits_world_find_kind, &entry->kind) ||
        read_reference(reader, wits_value_find(node, "route"), wits_world_find_route, &entry->spawn.route) ||
        read_placement(reader, entry) || read_goal(reader, entry) || read_facing(entry, error);
    return has_failed ? error->status : WITS_OK;
}

static wits_status spawn_at(wits_scene_reader* reader, const agent_entry* entry, wits_vec3 start, wits_vec3 goal) {
    wits_world* world = reader->scene->world;
    wits_agent_id agent = wits_world_spawn(world, entry->kind, start, &entry->spawn, reader->error);
    if (!agent.generation || give_places(reader, entry, agent) ||
        wits_scene_give_params(reader, agent, wits_value_find(entry->node, "params"), entry->values)) {
        return reader->error->status;
    }
    return wits_value_find(entry->node, "goal") ? wits_crowd_set_goal(wits_world_crowd(world), agent, goal) : WITS_OK;
}

static wits_status place_entry(wits_scene_reader* reader, const agent_entry* entry) {
    wits_world* world = reader->scene->world;
    wits_vec3* starts = WITS_NEW(&reader->scene->allocator, wits_vec3, 2 * entry->count);
    if (!starts) {
        return wits_fail_memory(reader->error);
    }
    wits_vec3* goals = starts + entry->count;
    wits_status status = WITS_OK;
    if (wits_value_find(entry->node, "at")) {
        starts[0] = entry->at;
    } else {
        status = wits_world_find_room_in(world, entry->kind, &entry->area, starts, entry->count, reader->error);
    }
    if (!status && entry->has_goal_area) {
        wits_room room = entry->goal_area;
        room.destinations = starts;
        room.destination_count = entry->count;
        status = wits_world_find_room_in(world, entry->kind, &room, goals, entry->count, reader->error);
    }
    for (int i = 0; !status && i < entry->count; i++) {
        status = spawn_at(reader, entry, starts[i], entry->has_goal_area ? goals[i] : entry->goal);
    }
    wits_release(&reader->scene->allocator, starts);
    return status ? wits_scene_locate_error(reader, entry->node) : WITS_OK;
}

static wits_status spawn_entry(wits_scene_reader* reader, agent_entry* entry) {
    const wits_value* params = wits_value_find(entry->node, "params");
    entry->values = params ? wits_scene_compile_entry(reader, entry->kind, params, &(int){0}) : NULL;
    wits_status status = params && !entry->values ? reader->error->status : place_entry(reader, entry);
    wits_chart_destroy(entry->values);
    return status;
}

enum {
    MOST_LANDMARKS = 64
};

/// Points of a scene's entries, which show the floor that it is played on before any agent is there.
typedef struct scene_landmarks {
    wits_vec3 points[MOST_LANDMARKS];
    int count;
} scene_landmarks;

static bool has_goal_point(const agent_entry* entry) {
    return wits_value_find(entry->node, "goal") && !entry->has_goal_area;
}

static void note_landmarks(scene_landmarks* landmarks, const agent_entry* entry) {
    if (wits_value_find(entry->node, "at") && landmarks->count < MOST_LANDMARKS) {
        landmarks->points[landmarks->count++] = entry->at;
    }
    if (has_goal_point(entry) && landmarks->count < MOST_LANDMARKS) {
        landmarks->points[landmarks->count++] = entry->goal;
    }
}

wits_status wits_scene_read_agents(wits_scene_reader* reader) {
    const wits_value* agents = wits_value_find(&reader->tree.root, "agents");
    wits_status status = wits_value_list(agents, reader->error);
    agent_entry entry;
    scene_landmarks landmarks = {0};
    // Every entry is checked before any is spawned, so that an error is found at once however large the scene.
    for (int i = 0, total = 0; !status && i < wits_value_count(agents); i++) {
        status = read_entry(reader, &agents->items[i], &entry);
        total += entry.count;
        note_landmarks(&landmarks, &entry);
        if (!status && total > WITS_MAX_AGENTS) {
            status = wits_fail_at(reader->error, WITS_TOO_LARGE, entry.node->source, "a scene holds at most %d agents",
                                  WITS_MAX_AGENTS);
        }
    }
    for (int i = 0; !status && i < wits_value_count(agents); i++) {
        status = read_entry(reader, &agents->items[i], &entry);
        entry.area.destinations = &entry.goal;
        entry.area.destination_count = has_goal_point(&entry);
        entry.area.landmarks = landmarks.points;
        entry.area.landmark_count = landmarks.count;
        status = status ? status : spawn_entry(reader, &entry);
    }
    return status;
}
