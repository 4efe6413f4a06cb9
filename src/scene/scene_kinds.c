// Reads a scene's `kinds`, which are its archetypes of agent.
#include "scene/scene.h"

#include "base/error.h"
#include "base/maths.h"
#include "scene/settings.h"
#include "world/import.h"

#include <string.h>

#define DEFAULT_SCENE_NOTICE_TIME 2.0f

static bool read_body(const wits_value* node, wits_agent_options* body, wits_error* error) {
    wits_agent_options_init(body);
    return !read_setting(node, "radius", MIN_SCENE_SETTING, &body->radius, error) &&
           !read_setting(node, "speed", 0, &body->speed, error) &&
           !read_setting(node, "acceleration", MIN_SCENE_SETTING, &body->acceleration, error) &&
           !read_angle(node, "turn_rate", WITS_SCENE_LIMIT, &body->turn_rate, error) &&
           !read_setting(node, "stopping_distance", 0, &body->stopping_distance, error) &&
           !wits_value_int(wits_value_find(node, "priority"), 0, WITS_MAX_PRIORITY, &body->priority, error) &&
           !wits_value_bool(wits_value_find(node, "solid"), &body->is_solid, error) &&
           !wits_value_bool(wits_value_find(node, "moved_by_game"), &body->is_moved_by_game, error);
}

static bool read_jumps(const wits_value* kind, wits_area_rules* rules, wits_error* error) {
    static const char* const keys[] = {"height", "distance", NULL};
    const wits_value* jump = wits_value_find(kind, "jump");
    return !read_setting(kind, "drop", 0, &rules->drop, error) && !wits_value_map(jump, keys, error) &&
           !read_setting(jump, "height", 0, &rules->jump_height, error) &&
           !read_setting(jump, "distance", 0, &rules->jump_distance, error);
}

static bool read_sight(const wits_value* node, wits_perception* perception, wits_error* error) {
    static const char* const keys[] = {"range", "lose_range", "angle", NULL};
    if (wits_value_map(node, keys, error) || read_setting(node, "range", 0, &perception->sight_range, error)) {
        return false;
    }
    if (node && perception->sight_range == WITS_AUTO) {
        perception->sight_range = WITS_SCENE_LIMIT;
    }
    return !(wits_value_find(node, "lose_range") &&
             wits_value_require(node, "range", "a sight with a 'lose_range'", error)) &&
           !read_setting(node, "lose_range", perception->sight_range, &perception->lose_range, error) &&
           !read_angle(node, "angle", 360, &perception->sight_angle, error);
}

static bool read_awareness(const wits_value* node, wits_perception* perception, wits_error* error) {
    static const char* const keys[] = {"notice", "calm", NULL};
    perception->notice_time = node ? DEFAULT_SCENE_NOTICE_TIME : 0;
    return !wits_value_map(node, keys, error) && !read_setting(node, "notice", 0, &perception->notice_time, error) &&
           !read_setting(node, "calm", 0, &perception->calm_time, error);
}

static bool read_perception(wits_scene_reader* reader, int kind, wits_perception* perception) {
    const wits_value* node = &reader->kinds->items[kind];
    wits_perception_init(perception);
    return read_sight(wits_value_find(node, "sight"), perception, reader->error) &&
           !read_setting(node, "height", MIN_SCENE_SETTING, &perception->height, reader->error) &&
           !read_setting(node, "eye_height", MIN_SCENE_SETTING, &perception->eye_height, reader->error) &&
           !read_setting(node, "hearing", 0, &perception->hearing, reader->error) &&
           !read_seconds(node, "memory", 0, &perception->memory, reader->error) &&
           !wits_value_int(wits_value_find(node, "memories"), 1, WITS_MAX_MEMORIES, &perception->memory_count,
                           reader->error) &&
           read_awareness(wits_value_find(node, "awareness"), perception, reader->error) &&
           !wits_scene_read_team(reader, kind, &perception->team);
}

// clang-format off
static const char* const kind_keys[] = {
    "chart", "params", "allow", "health", "hunts", "waypoint_tolerance", "weapon", "weapons",
    "radius", "speed", "acceleration", "turn_rate", "stopping_distance", "priority", "solid", "avoids", "costs",
    "moved_by_game", "height", "eye_height",
    "drop", "jump", "team", "sight", "hearing", "memory", "footsteps",
    "retaliates", "near_radius", "target_score", "memories", "awareness", NULL};
// clang-format on

bool wits_scene_is_kind_key(const char* name) {
    const char* const* key = kind_keys;
    while (*key && strcmp(*key, name) != 0) {
        key++;
    }
    return *key != NULL;
}

static wits_status read_kind(wits_scene_reader* reader, int kind) {
    const wits_value* node = &reader->kinds->items[kind];
    wits_error* error = reader->error;
    wits_agent_options body;
    wits_area_rules areas;
    wits_scene_weapons weapons;
    wits_perception perception;
    wits_kind_options options;
    wits_kind_options_init(&options);
    options.body = &body;
    options.perception = &perception;
    if (wits_value_map(node, kind_keys, error) || !read_perception(reader, kind, &perception) ||
        read_setting(node, "footsteps", 0, &options.footsteps, error) || !read_body(node, &body, error) ||
        wits_scene_read_weapons(node, &weapons, &options, error) ||
        read_setting(node, "health", MIN_SCENE_SETTING, &options.health, error) ||
        wits_value_bool(wits_value_find(node, "retaliates"), &options.retaliates, error) ||
        read_setting(node, "near_radius", 0, &options.near_radius, error) ||
        read_setting(node, "waypoint_tolerance", 0, &options.waypoint_tolerance, error) ||
        wits_scene_read_area_rules(reader, node, &areas) || !read_jumps(node, &areas, error) ||
        wits_scene_read_allowed(node, &reader->scene->kinds[kind].allowed, error) ||
        wits_scene_read_chart(reader, kind)) {
        return error->status;
    }
    body.areas = &areas;
    wits_scene_kind* archetype = &reader->scene->kinds[kind];
    archetype->radius = body.radius;
    archetype->waypoint_tolerance = options.waypoint_tolerance;
    options.chart = archetype->chart;
    return wits_world_add_kind(reader->scene->world, node->key, &options, error) < 0
               ? wits_scene_locate_error(reader, node)
               : WITS_OK;
}

wits_status wits_scene_read_kinds(wits_scene_reader* reader) {
    reader->kinds = wits_value_find(&reader->tree.root, "kinds");
    int count = wits_value_count(reader->kinds);
    if (count > WITS_MAX_KINDS) {
        return wits_fail_at(reader->error, WITS_TOO_LARGE, reader->kinds->items[WITS_MAX_KINDS].key_source,
                            "there can be up to %d kinds of agent", WITS_MAX_KINDS);
    }
    reader->builders = WITS_NEW(&reader->scene->allocator, wits_chart_builder*, count);
    reader->scene->kinds = WITS_NEW(&reader->scene->allocator, wits_scene_kind, count);
    reader->scene->kind_count = reader->scene->kinds ? count : 0;
    wits_status status = reader->builders && reader->scene->kinds ? wits_value_map(reader->kinds, NULL, reader->error)
                                                                  : wits_fail_memory(reader->error);
    for (int kind = 0; !status && kind < count; kind++) {
        status = read_kind(reader, kind);
    }
    for (int kind = 0; !status && kind < count; kind++) {
        if (wits_scene_check_weapons(reader->scene, reader->scene->kinds[kind].chart, reader->error)) {
            status = wits_scene_locate_error(reader, &reader->kinds->items[kind]);
        }
    }
    return status ? status : wits_scene_read_hostility(reader);
}
