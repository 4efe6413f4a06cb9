// Checks a scene as it is read, while its lines are still known: its charts with their params, and its places.
#include "load/scene.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/maths.h"
#include "check/findings.h"
#include "world/world.h"

#include <stdio.h>

typedef struct scene_review {
    wits_scene_reader* reader;
    wits_check* check;
    wits_path_finder* finder;
    WITS_ARRAY(uint64_t) checked; // A digest of each kind and params whose chart has been.
} scene_review;

static const char* setting_text(wits_check* check, const wits_override* param) {
    size_t size = strlen(param->name) + (param->text ? strlen(param->text) : 0) + 32;
    char* text = WITS_NEW(&check->allocator, char, size);
    if (text && param->text) {
        snprintf(text, size, "%s=%s", param->name, param->text);
    } else if (text) {
        snprintf(text, size, "%s=%.9g", param->name, param->number);
    }
    const char* kept = wits_check_keep(check, text);
    check->lacks_memory |= !text;
    wits_release(&check->allocator, text);
    return kept;
}

static bool is_first_with_params(scene_review* self, int kind, const wits_chart* chart) {
    uint64_t digest = wits_hash_int(0, kind);
    for (int param = 0; param < wits_chart_count(chart, WITS_PARAM); param++) {
        for (int i = 0; i == 0 || i < wits_chart_length(chart, WITS_PARAM, param); i++) {
            double value = wits_chart_value(chart, WITS_PARAM, param, i);
            digest =
                wits_hash_int(wits_hash_float(digest, (float)value), fabs(value) <= INT32_MAX ? (int64_t)value : 0);
        }
    }
    for (int i = 0; i < self->checked.count; i++) {
        if (self->checked.items[i] == digest) {
            return false;
        }
    }
    self->check->lacks_memory |= !WITS_PUSH(&self->check->allocator, self->checked, digest);
    return true;
}

// `params` are an entry's, or NULL for the kind's own.
static void check_chart_of(scene_review* self, int kind, const wits_yaml* params) {
    const wits_recipe* recipe = &self->reader->scene->recipes[kind];
    wits_check* check = self->check;
    int setting_count = 0;
    wits_chart* chart = recipe->chart ? wits_scene_compile_entry(self->reader, kind, params, &setting_count) : NULL;
    check->lacks_memory |= recipe->chart && !chart;
    const char** settings =
        chart && is_first_with_params(self, kind, chart) ? wits_check_list(check, setting_count) : NULL;
    for (int i = 0; settings && i < setting_count; i++) {
        settings[i] = setting_text(check, &recipe->overrides.items[i]);
    }
    if (settings) {
        check->owner = self->reader->kinds->items[kind].key;
        check->chart = recipe->path;
        check->settings = settings;
        check->setting_count = setting_count;
        wits_check_add_chart(check, chart);
        check->owner = check->chart = NULL;
        check->settings = NULL;
        check->setting_count = 0;
    }
    wits_chart_destroy(chart);
}

// Whether an agent can come within `tolerance` of a point, or as near as its own size lets it.
static bool can_reach(scene_review* self, const wits_actor* actor, wits_vec3 point, float tolerance) {
    const wits_walker* walker = &self->reader->scene->world->crowd->walkers[actor->id.index];
    const wits_path* path = wits_find_path(self->finder, walker->mesh, actor->home, point, NULL);
    self->check->lacks_memory |= !path;
    return !path || path->status == WITS_PATH_COMPLETE ||
           (path->status == WITS_PATH_PARTIAL &&
            wits_distance(wits_ground(path->points[path->point_count - 1]), wits_ground(point)) <= tolerance);
}

static void check_point(scene_review* self, const wits_actor* actor, const wits_yaml* node, const char* what,
                        float tolerance) {
    const char* kind = wits_world_kind_name(self->reader->scene->world, actor->kind);
    wits_vec3 point;
    if (node && !wits_scene_point(node, &point, NULL) && !can_reach(self, actor, point, tolerance)) {
        wits_check_add(self->check, (wits_finding){WITS_FINDING_UNREACHABLE, .state = kind, .source = node->source},
                       "an agent of the kind '%s' has no way from where it starts to the %s [%g, %g]", kind, what,
                       (double)point.x, (double)point.z);
    }
}

static void check_agent(scene_review* self, const wits_yaml* entry, const wits_actor* actor) {
    const wits_world* world = self->reader->scene->world;
    const wits_kind* kind = &world->kinds.items[actor->kind];
    if (wits_crowd_move(world->crowd, actor->id) == WITS_MOVE_OFF_MESH) {
        const char* name = wits_world_kind_name(world, actor->kind);
        wits_check_add(self->check, (wits_finding){WITS_FINDING_UNREACHABLE, .state = name, .source = entry->source},
                       "an agent of the kind '%s' starts at [%g, %g], where there is no floor with room for it", name,
                       (double)actor->home.x, (double)actor->home.z);
        return;
    }
    check_point(self, actor, wits_yaml_find(entry, "goal"), "goal", kind->body.stopping_distance);
    const wits_yaml* route =
        actor->route < 0 ? NULL : &wits_yaml_find(&self->reader->doc.root, "routes")->items[actor->route];
    for (int i = 0; i < wits_yaml_count(route); i++) {
        check_point(self, actor, &route->items[i], "waypoint", kind->waypoint_tolerance);
    }
}

// Agents of one entry that stand on one island can reach the same places.
static void check_entry(scene_review* self, const wits_yaml* entry, const wits_actor* actors, int count) {
    const wits_walker* walkers = self->reader->scene->world->crowd->walkers;
    WITS_ARRAY(int) islands = {0};
    for (const wits_actor* actor = actors; actor < actors + count; actor++) {
        const wits_walker* walker = &walkers[actor->id.index];
        int island = walker->move == WITS_MOVE_OFF_MESH ? -1 : wits_location_island(walker->mesh, walker->at);
        int same = 0;
        while (same < islands.count && islands.items[same] != island) {
            same++;
        }
        if (same == islands.count) {
            self->check->lacks_memory |= !WITS_PUSH(&self->check->allocator, islands, island);
            check_agent(self, entry, actor);
        }
    }
    wits_release(&self->check->allocator, islands.items);
    if (count > 0 && wits_yaml_find(entry, "params")) {
        check_chart_of(self, actors->kind, wits_yaml_find(entry, "params"));
    }
}

static void review_scene(wits_scene_reader* reader, void* check) {
    scene_review self = {reader, check, .finder = wits_path_finder_create(&((wits_check*)check)->allocator, NULL)};
    const wits_yaml* agents = wits_yaml_find(&reader->doc.root, "agents");
    self.check->lacks_memory |= !self.finder;
    for (int kind = 0; kind < reader->scene->recipe_count; kind++) {
        check_chart_of(&self, kind, NULL);
    }
    for (int i = 0, first = 0; self.finder && i < wits_yaml_count(agents); i++) {
        int count = 1;
        wits_yaml_int(wits_yaml_find(&agents->items[i], "count"), 0, WITS_MAX_AGENTS, &count, NULL);
        check_entry(&self, &agents->items[i], count ? &reader->scene->world->actors.items[first] : NULL, count);
        first += count;
    }
    wits_path_finder_destroy(self.finder);
    wits_release(&self.check->allocator, self.checked.items);
}

wits_check* wits_check_scene(const char* path, const wits_scene_options* scene_options,
                             const wits_check_options* options, wits_error* error) {
    wits_check* check = wits_check_begin(options, error);
    wits_scene* scene = check ? wits_scene_load(path, scene_options, review_scene, check, error) : NULL;
    if (!scene) {
        wits_check_destroy(check);
        return NULL;
    }
    wits_scene_destroy(scene);
    return wits_check_end(check, error);
}
